"""The moments that an editor wants marked, placed on timelines.

A marker repeats only what the as-run log says of its entry, so it can say nothing of an unopened chest.

Timecode is a label and not a date, so one record may use the same label twice. A *timeline* is a stretch in which it
does not: it has one rate, and it runs forwards, through midnight if need be. The next timeline begins after a night's
break, when the rate changes, or when the clock is set back.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from studio.common.timecode import ANOTHER_DAY, RATES, frame_of, frames_in_day, label_of
from studio.paperwork.ledger import LedgerLine, TapedGame
from studio.show.asides import Incident, Note
from studio.show.commands import SealedStart
from studio.show.console_commands import PickUp, RecallGame
from studio.show.throws import KeepThrow, SetAside

_SECONDS_OF_CORRECTION = 60  # A clock that is set back by less than this has only been corrected.


class Kind(IntEnum):
    """What a marker marks. Where markers share a frame, the highest kind gives the colour."""

    UNCOUNTED_BEAT = 1  # undone, voided or a demonstration
    BEAT = 2
    INCIDENT = 3
    NOTE = 4
    GAME = 5
    PICK_UP = 6
    RULING = 7


class Marker(NamedTuple):
    frame: int  # counted from the 00:00:00:00 before its timeline began, so it goes on rising past midnight
    kind: Kind
    name: str
    comment: str


@dataclass
class Timeline:
    day: str  # on which it began
    rate: str
    markers: list[Marker] = field(default_factory=list)  # in order, and one to a frame

    def label(self, frame: int) -> str:
        return label_of(frame, self.rate)


def timelines_of(lines: Sequence[LedgerLine], games: Sequence[TapedGame]) -> list[Timeline]:
    game_of_number = {game.history.number: game for game in games}
    last_entries = {play[-1].n for game in games if (play := _lines_of_play(game))}
    timelines: list[Timeline] = []
    previous: LedgerLine | None = None
    frame = 0
    for line in lines:
        marks = list(_marks_of(line, game_of_number.get(line.game), line.n in last_entries))
        if not marks:
            continue
        step = _frames_between(previous, line) if previous else None
        if step is None or frame + step - timelines[-1].markers[0].frame >= frames_in_day(line.rate):
            timelines.append(Timeline(line.at.date().isoformat(), line.rate))
            frame = frame_of(line.timecode, line.rate)
        else:
            frame += step
        comment = _comment_on(line)
        timelines[-1].markers += [Marker(frame, kind, name, comment) for kind, name in marks]
        previous = line
    for timeline in timelines:
        timeline.markers = _one_to_a_frame(timeline.markers)
    return timelines


def _lines_of_play(game: TapedGame) -> list[LedgerLine]:
    """Lists a game's start, beats and rulings, until it was left. One that was counted from another copy has none."""
    if game.adoption:
        return []
    until_recalled = itertools.takewhile(lambda line: not isinstance(line.action, RecallGame), game.lines)
    return [line for line in until_recalled if line.has_new_picture and line.traits.about == "game"]


def _marks_of(line: LedgerLine, game: TapedGame | None, is_last_of_game: bool) -> Iterator[tuple[Kind, str]]:
    if isinstance(line.action, SealedStart) and game:
        yield Kind.GAME, f"Game {line.game} in: {game.describe()}"
    elif line.traits.is_beat:
        if line.status in ("undone", "voided"):
            yield Kind.UNCOUNTED_BEAT, f"{line.status.capitalize()}: {line.summary}"
        else:
            yield Kind.BEAT if line.status == "official" else Kind.UNCOUNTED_BEAT, line.summary
    elif line.traits.about == "pick-up":
        yield Kind.PICK_UP, line.summary
    elif line.traits.is_ruling:
        yield Kind.RULING, f"Ruling: {line.summary}"
    elif isinstance(line.action, Note):
        yield Kind.NOTE, line.summary
    elif isinstance(line.action, Incident | KeepThrow | SetAside):  # The cameras may have seen such a throw.
        yield Kind.INCIDENT, line.summary
    if is_last_of_game and game:
        yield Kind.GAME, f"Game {line.game} out" + ("" if game.status == "official" else f" ({game.status})")


def _comment_on(line: LedgerLine) -> str:
    parts = [f"Entry {line.n}"]
    # The later steps of a pick-up are filed under the game in hand, and not the one shown.
    if line.game and (line.traits.about != "pick-up" or isinstance(line.action, PickUp)):
        parts.append(f"game {line.game}")
    if line.by:
        parts.append(f"ruled by {line.by}")
    return ", ".join(parts) + (f": {line.why}" if line.why else "")


def _frames_between(earlier: LedgerLine, later: LedgerLine) -> int | None:
    """Counts the frames between two lines, the shorter way round the clock.

    Gives None if they cannot share a timeline.
    """
    rate = later.rate
    if earlier.rate != rate or later.at - earlier.at > ANOTHER_DAY:
        return None
    day = frames_in_day(rate)
    step = (frame_of(later.timecode, rate) - frame_of(earlier.timecode, rate) + day // 2) % day - day // 2
    return step if step > -_SECONDS_OF_CORRECTION * RATES[rate] else None


def _one_to_a_frame(markers: list[Marker]) -> list[Marker]:
    """Joins the markers that share a frame.

    Resolve keeps only one on a frame, and moving one would falsify its time.
    """
    joined = []
    in_order = sorted(markers, key=lambda marker: marker.frame)
    for frame, group in itertools.groupby(in_order, key=lambda marker: marker.frame):
        together = list(group)
        name = " + ".join(marker.name for marker in together)
        comment = " + ".join(dict.fromkeys(marker.comment for marker in together))
        joined.append(Marker(frame, max(marker.kind for marker in together), name, comment))
    return joined
