"""Describes each caption of a theme, for the reader, the check and the preview. The words are in theme.toml."""

from typing import Any, NamedTuple

from studio.games.registry import GAMES

BEFORE, AFTER = -1, 1
"""The sides of a figure on which words may stand: above it or to its left, and below it or to its right."""


class Caption(NamedTuple):
    group: str
    label: str
    blanks: tuple[str, ...] = ()  # all that it may hold, without their braces
    figure: str = ""  # The blank for a figure that is always shown with it. Holding that blank chooses their order.
    usual_side: int = BEFORE  # where its words stand if it does not hold that blank


def _beside(group: str, label: str, figure: str, usual_side: int, *other_blanks: str) -> Caption:
    return Caption(group, label, (*other_blanks, figure), figure, usual_side)


_STREET = "Advance to Boardwalk"
_CHESTS = "Community Chest"
_OFFER = "An offer"
_ENDING = "Endings"
_CARDS = "Cards and tags"
_HOST = "The host's monitor"

CAPTIONS = {
    "title_boardwalk": Caption(_STREET, "Game's title", ("title",)),
    "start": Caption(_STREET, "Start tile"),
    "dead_end": Caption(_STREET, "Last tile"),
    "boardwalk": Caption(_STREET, "Prize tile"),
    "rolled": _beside(_STREET, "Last roll", "roll", AFTER),
    "to_go": _beside(_STREET, "Distance", "count", AFTER),
    "roll": Caption(_STREET, "Ask for a roll"),
    "turn_back": Caption(_STREET, "Reversal"),
    "gone": Caption(_STREET, "Removal", ("amount",)),
    "stop_or_roll": Caption(_STREET, "Question"),
    "or_roll": Caption(_STREET, "Odds heading"),
    "title_chest": Caption(_CHESTS, "Game's title", ("title",)),
    "pick": Caption(_CHESTS, "Ask for a pick"),
    "chosen": Caption(_CHESTS, "Chosen chest", ("label",)),
    "first": Caption(_CHESTS, "First chest"),
    "traded_up": Caption(_CHESTS, "Higher amount"),
    "raising": Caption(_CHESTS, "While the amounts are raised"),
    "tie": Caption(_CHESTS, "Same amount"),
    "safe_count": Caption(_CHESTS, "Safe chests", ("safe", "left")),
    "multiplier": Caption(_CHESTS, "Multiplier", ("multiplier",)),
    "jump": _beside(_CHESTS, "Jump", "amount", BEFORE),
    "jump_reaches": _beside(_CHESTS, "Reaching the jump", "amount", BEFORE),
    "jump_passes": _beside(_CHESTS, "Passing the jump", "amount", BEFORE),
    "jump_count": Caption(_CHESTS, "Several that jump", ("count",)),
    "to_beat": _beside(_CHESTS, "Amount to beat", "amount", BEFORE),
    "keep_or_trade": Caption(_CHESTS, "Question"),
    "or_trade": Caption(_CHESTS, "Odds heading"),
    "keep": _beside(_OFFER, "Amount kept", "amount", BEFORE),
    "odds": Caption(_OFFER, "Chance", ("count", "total")),
    "odds_top": Caption(_OFFER, "Top prize", ("amount",)),
    "odds_safe": Caption(_OFFER, "Safe"),
    "odds_play_on": Caption(_OFFER, "Playing on", ("amount",)),
    "odds_up_to": Caption(_OFFER, "Best trade", ("amount",)),
    "odds_fatal": Caption(_OFFER, "Losing"),
    "won": Caption(_ENDING, "Win"),
    "lost": Caption(_ENDING, "Loss"),
    "stopped": Caption(_ENDING, "Stop"),
    "demo_won": Caption(_ENDING, "Demo win"),
    "demo_lost": Caption(_ENDING, "Demo loss"),
    "demo_stopped": Caption(_ENDING, "Demo stop"),
    "demo_title": Caption(_ENDING, "Demo title"),
    "show_title": Caption(_CARDS, "Show's title"),
    "slate": Caption(_CARDS, "Holding slate"),
    "recap": Caption(_CARDS, "Recap heading"),
    "recap_one": Caption(_CARDS, "Recap of one"),
    "recap_total": _beside(_CARDS, "Recap total", "amount", BEFORE),
    "recap_more": _beside(_CARDS, "Total of more", "amount", BEFORE, "count"),
    "recap_empty": Caption(_CARDS, "No winners"),
    "demo": Caption(_CARDS, "Demo tag", ("winnings",)),
    "rehearsal": Caption(_CARDS, "Rehearsal tag"),
    "host_offer": Caption(_HOST, "Make the offer", ("bank",)),
    "host_wait": Caption(_HOST, "Wait"),
    "host_on": Caption(_HOST, "Going forward"),
    "host_back": Caption(_HOST, "Going back"),
    "host_top": _beside(_HOST, "Would win", "count", AFTER),
    "host_safe": _beside(_HOST, "Would be safe", "count", AFTER),
    "host_fatal": _beside(_HOST, "Would lose", "count", AFTER),
}

_STAND_INS = {"recap_one": "recap"}


def with_stand_ins(own: dict[str, Any]) -> dict[str, Any]:
    """Adds to a theme's own captions. Where it lacks one but rewords a near relation, those words serve for both."""
    return {key: own[relation] for key, relation in _STAND_INS.items() if relation in own} | own


TITLE_CAPTIONS = {game: f"title_{game}" for game in GAMES}
"""The caption that holds each game's title. Its {title} is the one that the rules give."""
