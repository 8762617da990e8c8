"""Odds and budgets as tables for a terminal."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from studio.common.text import counted, dollars, percent
from studio.games.odds.calculator import Odds
from studio.games.odds.summary import Summary

Budgets = dict[str, dict[str, Any]]


def print_odds(answers: Sequence[Sequence[Odds]], budgets: Sequence[Budgets], every_prize: bool) -> None:
    """`answers` has the odds of each kind of game, for each of the one or two things that are being compared."""
    terminal, every = Console(), list({each.rules: each for answer in answers for each in answer}.values())
    for game in dict.fromkeys(each.rules.game for each in every):
        compared = [each for each in every if each.rules.game == game]
        terminal.print(_figures(compared))
        if every_prize:
            terminal.print(_chances(compared, "Prize", lambda summary: summary.prizes, dollars))
            terminal.print(
                _chances(compared, f"{compared[0].rules.move_name.capitalize()}s", lambda summary: summary.lengths, str)
            )
    if budgets:
        terminal.print(_budgets(budgets, every[0]))
    for each in (each for each in every if each.samples):
        caveat = (
            f"Rules {each.rules.version} have too many positions to list, so {each.samples:,} games were simulated. "
            "Each ± holds 19 times in 20. Best play is the best that was found; the true best may pay more."
        )
        terminal.print(Text(caveat))
    if not any(each.samples for each in every):
        terminal.print("Exact: every way that the game can go was counted.")


def _table(title: str, first: str, headings: Iterable[str]) -> Table:
    columns = (Column(Text(heading), justify="right", overflow="fold") for heading in headings)
    return Table(first, *columns, title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD)


def _name(way: str, odds: Odds) -> str:
    return {"best": "Best play", "never_stop": "Never stops"}.get(way, f"Stops at {dollars(odds.stop_at or 0)}")


def _version(odds: Odds, compared: Sequence[Odds]) -> str:
    """Two files may give one version."""
    same = [each for each in compared if each.rules.version == odds.rules.version]
    return odds.rules.version + f" (file {compared.index(odds) + 1})" * (len(same) > 1)


def _figures(compared: Sequence[Odds]) -> Table:
    moves = f"{compared[0].rules.move_name}s"
    figures: dict[str, Callable[[Summary], str]] = {
        "mean prize": lambda each: f"${float(each.mean):,.2f}" + f" ±{each.error['mean']:,.0f}" * bool(each.samples),
        "top prize": lambda each: percent(each.top, 2) + f" ±{each.error['top']:.2%}" * bool(each.samples),
        "nothing": lambda each: percent(each.nothing, 2) + f" ±{each.error['nothing']:.2%}" * bool(each.samples),
        f"{moves}, mean (longest)": lambda each: f"{float(each.length):.2f} ({max(each.lengths)})",
    }
    table = _table(compared[0].rules.title, "", (_version(each, compared) for each in compared))
    for way in compared[0].ways:
        table.add_row(Text(_name(way, compared[0]), "bold"))
        for name, figure in figures.items():
            table.add_row(f"  {name}", *(figure(each.ways[way]) for each in compared))
    return table


def _chances(
    compared: Sequence[Odds],
    what: str,
    chances_of: Callable[[Summary], dict[int, Fraction]],
    word: Callable[[int], str],
) -> Table:
    columns = [(each, way) for way in compared[0].ways for each in compared]
    headings = (_name(way, each) + f"\n{_version(each, compared)}" * (len(compared) > 1) for each, way in columns)
    table, chances = _table("", what, headings), [chances_of(each.ways[way]) for each, way in columns]
    for value in sorted({value for each in chances for value in each}):
        table.add_row(word(value), *(percent(each[value], 3) if value in each else "" for each in chances))
    return table


def _budgets(budgets: Sequence[Budgets], odds: Odds) -> Table:
    names = {"mean": "expected", "p95": "95th percentile", "p99": "99th percentile", "most": "most possible"}
    title = f"Payout over {counted(budgets[0]['best']['games'], 'game')}"
    table = _table(title, "", ("As they are", "Compared") if len(budgets) > 1 else ("Dollars",))
    for way in budgets[0]:
        table.add_row(Text(_name(way, odds), "bold"))
        for key, name in names.items():
            table.add_row(f"  {name}", *(dollars(round(each[way][key])) for each in budgets))
    if step := max(each[way]["step"] for each in budgets for way in each):
        table.caption = f"For the percentiles, prizes were taken in steps of {dollars(step)}."
    return table
