"""Odds and budgets as tables for a terminal."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from studio.common.money import BLANK, Currency
from studio.common.text import counted, percent
from studio.games.odds.calculator import Odds
from studio.games.odds.summary import Summary

Budgets = dict[str, dict[str, Any]]
"""The fields of a Budget, for each way of playing."""

_WAY_LABELS = {"best": "Best play", "never_stop": "Never stops"}
_BUDGET_LABELS = {"mean": "expected", "p95": "95th percentile", "p99": "99th percentile", "most": "most possible"}


def print_odds(odds_by_season: Sequence[Sequence[Odds]], budgets: Sequence[Budgets], every_prize: bool) -> None:
    """Prints the tables for one season, or for two that are being compared.

    Each season has the odds for every set of rules that it uses.
    """
    terminal = Console()
    odds_by_rules = {odds.rules: odds for season in odds_by_season for odds in season}
    all_odds = list(odds_by_rules.values())
    odds_by_game: dict[str, list[Odds]] = {}
    for odds in all_odds:
        odds_by_game.setdefault(odds.rules.game, []).append(odds)

    for compared in odds_by_game.values():
        terminal.print(_summary_table(compared))
        if every_prize:
            moves_heading = f"{compared[0].rules.move_name.capitalize()}s"
            write = _shared_currency(compared).write
            terminal.print(_chances_table(compared, "Prize", lambda summary: summary.prizes, write))
            terminal.print(_chances_table(compared, moves_heading, lambda summary: summary.lengths, str))
    if budgets:
        terminal.print(_budget_table(budgets, [season[0] for season in odds_by_season]))

    simulated = [odds for odds in all_odds if odds.samples]
    for odds in simulated:
        caveat = (
            f"Rules {odds.rules.version} have too many positions to list, so {odds.samples:,} games were simulated. "
            "Each ± holds 19 times in 20. Best play is the best that was found; the true best may pay more."
        )
        terminal.print(Text(caveat))
    if not simulated:
        terminal.print("Exact: every way that the game can go was counted.")


def _empty_table(title: str, first_heading: str, headings: Iterable[str]) -> Table:
    columns = (Column(Text(heading), justify="right", overflow="fold") for heading in headings)
    return Table(first_heading, *columns, title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD)


def _shared_currency(compared: Sequence[Odds]) -> Currency:
    """Gives the currency for an amount that stands beside all of these. It has no sign if theirs differ."""
    first = compared[0].rules.currency
    is_shared = all(odds.rules.currency.sign == first.sign for odds in compared)
    return first if is_shared else Currency(pattern=BLANK, thousands=first.thousands)


def _way_label(way: str, compared: Sequence[Odds]) -> str:
    return _WAY_LABELS.get(way, f"Stops at {_shared_currency(compared).write(compared[0].stop_at or 0)}")


def _version_label(odds: Odds, compared: Sequence[Odds]) -> str:
    """Names a column by its rules' version. Two rule files that claim the same version are told apart by number."""
    version = odds.rules.version
    versions = [other.rules.version for other in compared]
    if versions.count(version) > 1:
        return f"{version} (file {compared.index(odds) + 1})"
    return version


def _mean_prize(summary: Summary, currency: Currency) -> str:
    text = currency.write_average(float(summary.mean))
    if summary.samples:
        text += f" ±{currency.write(round(summary.error['mean']))}"
    return text


def _top_prize_chance(summary: Summary) -> str:
    text = percent(summary.chance_of_top, 2)
    if summary.samples:
        text += f" ±{summary.error['top']:.2%}"
    return text


def _nothing_chance(summary: Summary) -> str:
    text = percent(summary.chance_of_nothing, 2)
    if summary.samples:
        text += f" ±{summary.error['nothing']:.2%}"
    return text


def _game_length(summary: Summary) -> str:
    return f"{float(summary.length):.2f} ({max(summary.lengths)})"


def _summary_table(compared: Sequence[Odds]) -> Table:
    """Tabulates the main figures of one game, with a column for each set of rules."""
    first = compared[0]
    rows = (
        ("top prize", _top_prize_chance),
        ("nothing", _nothing_chance),
        (f"{first.rules.move_name}s, mean (longest)", _game_length),
    )
    table = _empty_table(first.rules.title, "", (_version_label(odds, compared) for odds in compared))
    for way in first.by_strategy:
        table.add_row(Text(_way_label(way, compared), "bold"))
        means = (_mean_prize(odds.by_strategy[way], odds.rules.currency) for odds in compared)
        table.add_row("  mean prize", *map(Text, means))
        for label, figure_of in rows:
            table.add_row(f"  {label}", *(figure_of(odds.by_strategy[way]) for odds in compared))
    return table


def _chances_table(
    compared: Sequence[Odds],
    first_heading: str,
    chances_of: Callable[[Summary], dict[int, Fraction]],
    format_value: Callable[[int], str],
) -> Table:
    """Tabulates the chance of each prize or length, with a column for each way of playing under each set of rules."""
    headings = []
    columns = []
    for way in compared[0].by_strategy:
        for odds in compared:
            heading = _way_label(way, [odds])
            if len(compared) > 1:
                heading += f"\n{_version_label(odds, compared)}"
            headings.append(heading)
            columns.append(chances_of(odds.by_strategy[way]))
    table = _empty_table("", first_heading, headings)
    for value in sorted({value for chances in columns for value in chances}):
        cells = [percent(chances[value], 3) if value in chances else "" for chances in columns]
        table.add_row(Text(format_value(value)), *cells)
    return table


def _budget_table(budgets: Sequence[Budgets], compared: Sequence[Odds]) -> Table:
    """Tabulates each season's budget. `compared` has the odds of one game from each, which give its currency."""
    seasons = [(budget, odds.rules.currency) for budget, odds in zip(budgets, compared, strict=True)]
    title = f"Payout over {counted(budgets[0]['best']['games'], 'game')}"
    table = _empty_table(title, "", ("As they are", "Compared") if len(budgets) > 1 else ("Amount",))
    for way in budgets[0]:
        table.add_row(Text(_way_label(way, compared), "bold"))
        for key, label in _BUDGET_LABELS.items():
            table.add_row(
                f"  {label}", *(Text(currency.write(round(season[way][key]))) for season, currency in seasons)
            )
    step = max(budget["step"] for season in budgets for budget in season.values())
    if step:
        written = _shared_currency(compared).write(step)
        table.caption = Text(f"For the percentiles, prizes were taken in steps of {written}.", "table.caption")
    return table
