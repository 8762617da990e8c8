"""Checks that a show has one currency: in its rule files, in the games that it has played and in its themes."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from studio.app.readiness.files import read_theme_file
from studio.common.errors import Refused
from studio.common.money import DOLLARS, Currency
from studio.common.text import counted, listed
from studio.games.registry import GAMES, title_of
from studio.journal.kinds import kinds_that_begin_a_game
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import journal_path
from studio.settings.show_settings import rule_files_needed
from studio.show.booking import Booking
from studio.show.rule_files import RuleFiles

_KEPT_APART = "Totals will keep them apart, and a recap will show only one."


def currencies_of_rules(rule_files: RuleFiles, bookings: Sequence[Booking]) -> dict[str, Currency]:
    """Gives the currency of each game's rules, by its title, and of each file that the rundown names."""
    own_files = [(game, own_file) for game, own_file in rule_files_needed(bookings) if own_file]
    found = {}
    for game, own_file in (*((game, "") for game in GAMES), *own_files):
        with contextlib.suppress(Refused):  # A broken file has a check of its own.
            found[own_file or title_of(game)] = rule_files.load(game, own_file).currency
    return found


def check_rules_agree(currencies: Mapping[str, Currency]) -> str:
    """Says how amounts are written, or refuses if the rules do not all write them alike."""
    users: dict[str, list[str]] = defaultdict(list)
    for name, currency in currencies.items():
        users[_as_seen(currency)].append(name)
    if len(users) == 1:
        return f"Amounts are written like {next(iter(users))}"
    cause = "; ".join(f"{example} in {listed(names)}" for example, names in users.items())
    effect = f" {_KEPT_APART}" if len({way.sign for way in currencies.values()}) > 1 else ""
    cure = "Change the odd one on the Rules page, or give each rule file the same [currency]."
    raise Refused(f"The rules write amounts differently: {cause}.{effect} {cure}")


def warning_of_earlier_games(folder: Path, currency: Currency) -> str:
    """Says if the live record has games that were played for another currency, or gives ""."""
    path = journal_path(folder, live=True)
    if not journal_exists(path):
        return ""
    with contextlib.suppress(Refused), contextlib.closing(JournalReader(path)) as journal:
        starts = journal.fields_of_kinds(kinds_that_begin_a_game(), ["detail.rules.currency.pattern"])
        signs = [Currency.model_construct(pattern=pattern or DOLLARS.pattern).sign for *_, pattern in starts]
        if others := [sign or "plain numbers" for sign in signs if sign != currency.sign]:
            cause = f"This show has {counted(len(others), 'live game')} in {listed(dict.fromkeys(others))}"
            cure = "Change the rules back, start a new show, or waive this."
            return f"{cause}, and the rules now write {currency.example}. {_KEPT_APART} {cure}"
    return ""


def warnings_of_themes(names: Sequence[str], folder: Path, currency: Currency) -> Iterator[tuple[str, str]]:
    """Yields the name of each theme whose own currency is not the rules', with the cause and the cure."""
    for name in names:
        own = _own_currency(name, folder)
        if own and _as_seen(own) != _as_seen(currency):
            cause = (
                f"The theme {name} has its own [currency], so its boards write {own.example} "
                f"where the console and the papers write {currency.example}."
            )
            yield name, f"{cause} Take that table out of its theme.toml, or choose that currency on the Rules page."


def _as_seen(currency: Currency) -> str:
    """Gives an example in which every kind of space is the same, as it is to the eye."""
    return " ".join(currency.example.split())


def _own_currency(name: str, folder: Path) -> Currency | None:
    """Gives a theme's currency, unchecked, since a theme may write amounts in ways that a rule file may not."""
    try:
        table = read_theme_file(name, folder).get("currency")
    except Refused:  # A broken theme has a check of its own.
        return None
    if not isinstance(table, dict) or not table:
        return None
    return DOLLARS.model_copy(update={key: str(table[key]) for key in Currency.model_fields if key in table})
