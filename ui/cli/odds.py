"""`studio odds`: what a rule file, a season or a rundown will cost."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from studio.common.errors import Refused
from studio.common.text import to_json
from studio.common.user_files import read_toml
from studio.games.interface import Rules, read_prize
from studio.games.odds.calculator import Odds, odds_of
from studio.games.registry import read_game_name, require_game
from studio.games.rule_files import load_rules, rules_from
from ui.cli import options

_MAX_GAMES = 10_000

Season = Counter[Rules]


@click.command()
@click.argument("game", required=False, metavar="GAME")
@click.option("--rules", type=options.PATH, metavar="FILE", help="A rule file, in place of the shipped one.")
@click.option("--compare", type=options.PATH, metavar="FILE", help="A second rule file, to set beside the first.")
@click.option(
    "--stop-at", type=options.Read("AMOUNT", read_prize), help="Also a contestant who takes this much or more."
)
@click.option("--games", type=click.IntRange(1, _MAX_GAMES), metavar="N", help="Budget a season of so many games.")
@click.option("--rundown", type=options.PATH, metavar="FILE", help="Budget this rundown, in place of GAME.")
@click.option("--show", type=options.PATH, metavar="DIR", help="Use this show's rule files.")
@click.option("--prizes", is_flag=True, help="List the chance of every prize and every length. JSON always does.")
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
def odds(
    game: str | None,
    rules: Path | None,
    compare: Path | None,
    stop_at: int | None,
    games: int | None,
    rundown: Path | None,
    show: Path | None,
    prizes: bool,
    as_json: bool,
) -> None:
    """Work out the prizes that a game pays, for best play and for other ways of playing.

    \b
    studio odds boardwalk --stop-at 20000 --prizes
    studio odds chest --compare richer.toml --games 65
    studio odds --rundown monday.xlsx
    """
    if rundown and (game or games):
        raise Refused("--rundown says which games, and how many. Leave out GAME and --games.")
    name = None if rundown else read_game_name(require_game(game))
    first = [_rules_in(rules, name)] if rules else []
    choices = [first, *([[*first, _rules_in(compare, name)]] if compare else [])]
    seasons = [_season(name, games or 1, rundown, show, {each.game: each for each in given}) for given in choices]
    work_out = functools.cache(lambda each: odds_of(each, stop_at))
    answers = [[work_out(each) for each in season] for season in seasons]
    budgets = [_budgets(season, work_out) for season in seasons] if games or rundown else []
    if not as_json:
        from ui.cli.odds_tables import print_odds

        print_odds(answers, budgets, prizes)
        return
    told: list[dict[str, Any]] = [
        {"games": [each.told() | {"count": season[each.rules]} for each in answer]} if rundown else answer[0].told()
        for season, answer in zip(seasons, answers, strict=True)
    ]
    for each, budget in zip(told, budgets, strict=False):
        each["budget"] = budget
    click.echo(to_json(told[0] | ({"compare": told[1]} if compare else {})))


def _rules_in(path: Path, game: str | None) -> Rules:
    return load_rules(game, path) if game else rules_from(read_toml(path), path)


def _season(game: str | None, count: int, rundown: Path | None, show: Path | None, given: dict[str, Rules]) -> Season:
    from studio.rundown.reading import read_rundown, rule_file
    from studio.settings.show_settings import load_settings

    if show and not show.is_dir():
        raise Refused(f"--show: {show} is not a folder. Name the show's folder.")

    @functools.cache
    def usual(name: str) -> Rules:
        return given.get(name) or (load_settings(show).rules_for(name, show) if show else load_rules(name))

    if rundown is None:
        return Counter({usual(require_game(game)): count})
    folders = [rundown.parent, *([show] if show else [])]
    bookings = read_rundown(rundown, show).bookings
    if not bookings:
        raise Refused(f"{rundown} lists no games. Add some.")
    return Counter(
        load_rules(each.game, rule_file(each, folders)) if each.rules else usual(each.game) for each in bookings
    )


def _budgets(season: Season, work_out: Callable[[Rules], Odds]) -> dict[str, dict[str, Any]]:
    from studio.games.odds.budget import budget_for

    ways: Sequence[str] = list(work_out(next(iter(season))).ways)
    return {
        way: asdict(budget_for([(work_out(each).ways[way], count) for each, count in season.items()])) for way in ways
    }
