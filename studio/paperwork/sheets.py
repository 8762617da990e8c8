"""The papers that are signed, as the simple HTML that Qt can print. Their words and layout are in templates/.

The templates escape every value, so whatever a user typed stays text.
"""

import jinja2

from studio.common.text import counted, listed
from studio.games.game import DEMO_PREFIX
from studio.games.interface import DIE_FACES, Rules
from studio.games.rule_files import describe_rules
from studio.paperwork.ledger import Ledger, Payout, TapedGame
from studio.paperwork.tables import dice_rows
from studio.paperwork.unplayed import NONE_UNPLAYED, Unplayed
from studio.sealing.officer import LoadingSheet
from studio.show.booking import Booking
from studio.show.comparison import NO_MIRROR, Comparison
from studio.show.console_commands import ReplaceOfficer
from studio.show.game_history import Beat

_PICKS_IN_A_TABLE = 8
_CHEST_CARDS_ON_A_PAGE = 10

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("studio.paperwork"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(counted=counted, listed=listed)


def footer(ledger: Ledger, comparison: Comparison) -> str:
    mirror = ""
    if comparison.is_uncompared:
        mirror = "NOT COMPARED WITH THE MIRROR · "
    elif comparison.compared_at:
        mirror = f"Compared with the mirror {comparison.compared_at:%Y-%m-%d %H:%M %z} · "
    return f"{mirror}Show {ledger.show} · the record has {ledger.head.n:,} entries, and its head is\n{ledger.head.hash}"


def game_heading(taped: TapedGame) -> str:
    """Says whose sheet it is and for how much, for the top of each page and for the lines to sign."""
    name = taped.history.booking.contestant or "No name given"
    heading = f"{name} · Game {taped.history.number}, {taped.day} · {taped.written_prize}"
    return heading if taped.is_payable else f"{heading} · NOT PAYABLE"


def game_sheet(taped: TapedGame, comparison: Comparison = NO_MIRROR) -> str:
    lines = sorted((*taped.lines, *taped.other_lines), key=lambda line: line.n)
    moves = [line for line in taped.lines if line.listed_in == "moves" or line.traits.is_ruling]
    return _templates.get_template("game.html").render(
        taped=taped,
        signed_for=game_heading(taped),
        comparison=comparison,
        officer_replacements=taped.officer_replacements,
        booking=taped.history.booking,
        game=taped.history.game,
        moves=[line for line in moves if not line.is_of_a_demonstration],
        demonstration=[line for line in moves if line.is_of_a_demonstration],
        demonstrated={beat.seq: _describe_demonstrated(beat) for beat in taped.history.beats if beat.game.demo},
        notes=[line for line in lines if line.listed_in == "notes"],
        decisions=[line for line in lines if line.question],
        rules_in_force=describe_rules(taped.history.game.rules),
    )


def _describe_demonstrated(beat: Beat) -> str:
    """Words a beat of a demonstration so that nobody can take it for a prize."""
    game = beat.game
    first, last = (name.removeprefix(DEMO_PREFIX) for name in (game.beats[0], game.beats[-1]))
    if first == game.rules.move_beat:
        ending = {"win": ". That would have won", "lose": ". That would have lost"}.get(last, "")
        return game.pieces.describe_played() + ending
    return game.pieces.describe_settled() if first == game.rules.settle_beat else beat.text


def day_heading(ledger: Ledger) -> str:
    """Says which days the day sheet is for and what they come to, as `game_heading` does for a game."""
    days = sorted(ledger.days())
    span = " to ".join(dict.fromkeys(days[:1] + days[-1:])) or "no games"
    payout = Payout.of(ledger.games)
    heading = f"Prizes, {span} · {payout.total} in all"
    return f"{heading} · {payout.not_payable} NOT PAYABLE" if payout.flag else heading


def day_sheet(ledger: Ledger, comparison: Comparison = NO_MIRROR, unplayed: Unplayed = NONE_UNPLAYED) -> str:
    return _templates.get_template("day.html").render(
        ledger=ledger,
        signed_for=day_heading(ledger),
        comparison=comparison,
        payout_of=Payout.of,
        unfinished=[game for game in ledger.games if game.status == "unfinished"],
        unplayed=unplayed,
        decisions=[line for line in ledger.lines if line.question],
        officer_replacements=[line for line in ledger.lines if isinstance(line.action, ReplaceOfficer)],
        other_lines=[line for line in ledger.lines if line.listed_in == "day sheet" and not line.question],
        notes=[line for line in ledger.lines if line.listed_in == "notes"],
        faces=DIE_FACES,
        dice=dice_rows(ledger),
    )


def briefing_sheet(booking: Booking, rules: Rules) -> str:
    who = booking.contestant or "The contestant"
    return _templates.get_template("briefing.html").render(
        booking=booking, rules=rules, briefing=rules.briefing(), signed_for=f"{who} has read and understood this page."
    )


def loading_sheet(sheet: LoadingSheet) -> str:
    return _templates.get_template("loading.html").render(
        sheet=sheet, picks_in_a_table=_PICKS_IN_A_TABLE, cards_on_a_page=_CHEST_CARDS_ON_A_PAGE
    )
