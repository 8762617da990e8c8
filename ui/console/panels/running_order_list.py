"""The running order as a list, and the words for where one of its lines stands."""

from collections.abc import Mapping

from studio.show.for_operator.rundown_lines import Line, Standing
from ui.widgets import style
from ui.widgets.row_list import RowList

_COLOURS = {
    Standing.PLAYING: style.ON_AIR_TEXT,
    Standing.STANDING_BY: style.NEXT_TEXT,
    Standing.NEXT: style.NEXT_TEXT,
    Standing.PLAYED: style.MUTED,
    Standing.REPLACED: style.MUTED,
    Standing.DID_NOT_PLAY: style.MUTED,
    Standing.ALTERNATE: style.MUTED,
}
_SENTENCES = {
    Standing.PLAYING: "is playing.",
    Standing.STANDING_BY: "is standing by.",
    Standing.NEXT: "is next.",
    Standing.TO_PLAY: "is still to play.",
    Standing.DID_NOT_PLAY: "did not play, and is passed over.",
    Standing.ALTERNATE: "is an alternate. To give them a game, choose its line and press Replace.",
}


class RunningOrderList(RowList[str]):
    def __init__(self) -> None:
        super().__init__("", "Episode", "Game", "Contestant", "About them")

    def present(self, lines: Mapping[str, Line]) -> None:
        colours = {key: _COLOURS[line.standing] for key, line in lines.items() if line.standing in _COLOURS}
        colours |= {key: style.ATTENTION_TEXT for key, line in lines.items() if line.warning}
        self.fill({key: _cells_of(line) for key, line in lines.items()}, colours)


def describe_line(line: Line) -> str:
    name = line.booking.contestant or "This line"
    if line.warning:
        return f"▲ {line.warning} A second prize needs the producer's ruling."
    if line.standing is Standing.PLAYED:
        return f"{name} has had game {line.game}."
    if line.standing is Standing.REPLACED:
        return f"{name} was replaced by {line.replaced_by}."
    place = f" They have the place of {line.in_place_of}." if line.in_place_of else ""
    return f"{name} {_SENTENCES[line.standing]}{place}"


def _cells_of(line: Line) -> tuple[str, ...]:
    booking = line.booking
    about = (
        booking.hometown,
        booking.pronunciation and f"say {booking.pronunciation}",
        booking.photo_id and (booking.photo or "photo"),
        booking.rules,
        booking.notes,
    )
    details = (
        f"Replaced by {line.replaced_by}" if line.standing is Standing.REPLACED else " · ".join(filter(None, about))
    )
    mark = f"▲ {line.standing.value or 'twice?'}" if line.warning else line.standing.value
    place = ("", "") if booking.alternate else (booking.episode, booking.game.capitalize())
    return mark, *place, booking.contestant, details
