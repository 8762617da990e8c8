"""`studio odds`: what a rule file, a season or a rundown will cost."""

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from studio.common.errors import Refused
from studio.common.files.user_files import read_toml
from studio.common.text import listed, to_json
from studio.games.interface import Rules, read_prize
from studio.games.odds.calculator import Odds, odds_of
from studio.games.registry import read_game_name, require_game
from studio.games.rule_files import load_rules, rules_from
from ui.cli.shared import options

_MAX_GAMES = 10_000

Season = Counter[Rules]
"""How many games are played under each set of rules."""
BookedGame = tuple[str, Path | None]  # the game, and any rule file of its own


@click.command()
@click.argument("game", required=False, metavar="GAME")
@click.option("--rules", type=options.PATH, metavar="FILE", help="A rule file, in place of the shipped one.")
@click.option("--compare", type=options.PATH, metavar="FILE", help="A second rule file, to set beside the first.")
@click.option("--stop-at", metavar="AMOUNT", help="Also a contestant who takes this much or more.")
@click.option("--games", type=click.IntRange(1, _MAX_GAMES), metavar="N", help="Budget a season of so many games.")
@click.option("--rundown", type=options.PATH, metavar="FILE", help="Budget this rundown, in place of GAME.")
@options.spreadsheet_choices
@click.option("--show", type=options.PATH, metavar="DIR", help="Use this show's rule files.")
@click.option("--prizes", is_flag=True, help="List the chance of every prize and every length. JSON always does.")
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
def odds(
    game: str | None,
    rules: Path | None,
    compare: Path | None,
    stop_at: str | None,
    games: int | None,
    rundown: Path | None,
    sheet: str,
    encoding: str,
    skip: tuple[int, ...],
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
    game_name = None if rundown else read_game_name(require_game(game))
    if show and not show.is_dir():
        raise Refused(f"--show: {show} is not a folder. Name the show's folder.")
    booked = _read_booked_games(rundown, show, sheet, encoding, skip) if rundown or sheet or encoding or skip else []
    seasons = [
        _season(game_name, games or 1, booked, show, overrides)
        for overrides in _overrides_to_compare(game_name, rules, compare)
    ]
    for season in seasons:
        _refuse_several_currencies(season)
    stopping_amount = None if stop_at is None else _read_stop_at(stop_at, next(iter(seasons[0])))

    @functools.cache
    def odds_for(game_rules: Rules) -> Odds:
        return odds_of(game_rules, stopping_amount)

    odds_by_season = [[odds_for(game_rules) for game_rules in season] for season in seasons]
    budgets = [_budgets(season, odds_for) for season in seasons] if games or rundown else []
    if not as_json:
        from ui.cli.shared.odds_tables import print_odds

        print_odds(odds_by_season, budgets, prizes)
        return
    documents = [_season_as_json(season, odds_for, list_games=rundown is not None) for season in seasons]
    for document, budget in zip(documents, budgets, strict=False):
        document["budget"] = budget
    if compare:
        documents[0]["compare"] = documents[1]
    click.echo(to_json(documents[0]))


def _read_stop_at(typed: str, rules: Rules) -> int:
    try:
        return read_prize(typed, rules.currency)
    except Refused as refusal:
        raise Refused(f"--stop-at: {refusal}") from None


def _refuse_several_currencies(season: Season) -> None:
    by_sign = {rules.currency.sign: rules for rules in season}
    if len(by_sign) > 1:
        pays = listed(f"{one.title} pays {one.currency.write(one.top_prize)}" for one in by_sign.values())
        raise Refused(f"A budget cannot add up currencies: {pays}. Give their rule files the same [currency].")


def _overrides_to_compare(game: str | None, rules: Path | None, compare: Path | None) -> list[dict[str, Rules]]:
    """Gives, for each side of the comparison, the rules to use in place of the usual ones, by game.

    Without --compare there is one side. With it, the second side is the first with that file's rules added.
    """
    first_side = {}
    if rules:
        given = _read_rules(rules, game)
        first_side[given.game] = given
    if not compare:
        return [first_side]
    compared = _read_rules(compare, game)
    return [first_side, first_side | {compared.game: compared}]


def _read_rules(path: Path, game: str | None) -> Rules:
    return load_rules(game, path) if game else rules_from(read_toml(path), path)


def _read_booked_games(
    rundown: Path | None, show: Path | None, sheet: str, encoding: str, skip: tuple[int, ...]
) -> list[BookedGame]:
    from studio.rundown.reading import read_rundown
    from studio.rundown.store import rule_file
    from ui.cli.shared.rundown_file import choices_for, print_notes

    choices = choices_for(rundown, sheet, encoding, skip)
    assert rundown
    reading = read_rundown(rundown, show, replace(choices, wants_photos=False))
    bookings = [booking for booking in reading.bookings if booking.is_in_the_order]
    if not bookings:
        raise Refused(f"{rundown} lists no games. Add some.")
    print_notes(reading)
    folders = [rundown.parent, show] if show else [rundown.parent]
    return [(booking.game, rule_file(booking, folders) if booking.rules else None) for booking in bookings]


def _season(
    game: str | None, count: int, booked: list[BookedGame], show: Path | None, overrides: dict[str, Rules]
) -> Season:
    """Counts the games under each set of rules: the rundown's, or with no rundown, `count` games of `game`."""
    from studio.settings.show_settings import load_settings

    @functools.cache
    def usual_rules(game_name: str) -> Rules:
        if game_name in overrides:
            return overrides[game_name]
        if show:
            return load_settings(show).rule_files(show).load(game_name)
        return load_rules(game_name)

    if not booked:
        return Counter({usual_rules(require_game(game)): count})
    return Counter(load_rules(name, own_rules) if own_rules else usual_rules(name) for name, own_rules in booked)


def _budgets(season: Season, odds_for: Callable[[Rules], Odds]) -> dict[str, dict[str, Any]]:
    """Works out the season's budget for each way of playing."""
    from studio.games.odds.budget import budget_for

    first_rules = next(iter(season))
    budgets = {}
    for way in odds_for(first_rules).by_strategy:
        games = [(odds_for(rules).by_strategy[way], count) for rules, count in season.items()]
        budgets[way] = asdict(budget_for(games))
    return budgets


def _season_as_json(season: Season, odds_for: Callable[[Rules], Odds], list_games: bool) -> dict[str, Any]:
    if list_games:
        return {"games": [odds_for(rules).as_json() | {"count": count} for rules, count in season.items()]}
    (only_rules,) = season
    return odds_for(only_rules).as_json()
