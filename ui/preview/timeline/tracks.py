"""Lists what a clip's timeline shows: a track for each element that comes or goes, and the game's fixed moves."""

from collections.abc import Iterator
from typing import NamedTuple

from studio.games.hops import DIE_LANDS, TOKEN_LEAVES
from ui.graphics.clip import Clip
from ui.graphics.scenes.entrances import Passage, passages
from ui.graphics.scenes.shared.state import IMPACT_SECONDS, RESULT_SECONDS, BoardState, Moment
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import Way
from ui.preview.editing.layout_editor import Target

_FIXED_BY_THE_REVEAL = "The game times it to the reveal, which is set for the show on the console."
_FIXED_BY_TIMINGS = "Its length is under Style, Timing."


class Track(NamedTuple):
    target: Target
    bars: list[Passage]  # Their times are the clip's.

    @property
    def enters_too_late(self) -> bool:
        """Whether its first entrance is cued before its exit, and yet begins only when that is over."""
        enter, leave = self.bar_for("enter"), self.bar_for("leave")
        return enter is not None and leave is not None and enter.at < leave.at and leave.end <= enter.start

    def bar_for(self, way: Way, near: float = 0.0) -> Passage | None:
        """Finds the bar for that way whose cue is nearest a time. A whole game plays an offer's several times."""
        return min((bar for bar in self.bars if bar.way == way), key=lambda bar: abs(bar.at - near), default=None)


class FixedMove(NamedTuple):
    label: str
    start: float
    end: float
    why_fixed: str = _FIXED_BY_THE_REVEAL


class GameTimes(NamedTuple):
    """The times in a clip that no element's motion can change."""

    takes: list[float]
    reveals: list[float]
    moves: list[FixedMove]

    @property
    def edges(self) -> list[float]:
        return [*self.takes, *self.reveals, *(time for move in self.moves for time in (move.start, move.end))]


def target_of(bar: Passage) -> Target:
    return Target(bar.scene, bar.element)


def tracks_of(clip: Clip, layout: Layout) -> list[Track]:
    """Lists the tracks scene by scene, in the order in which the scenes play. In each, the one in front is first."""
    bars: dict[Target, list[Passage]] = {}
    for start, moment in _first_moments(clip):
        for passage in passages(moment, clip.timings, layout):
            bars.setdefault(target_of(passage), []).append(passage._replace(at=start + passage.at))
    cues: dict[str, float] = {}
    for target, own in bars.items():
        cues[target.scene] = min(cues.get(target.scene, own[0].at), *(bar.at for bar in own))

    def place(target: Target) -> tuple[float, str, int]:
        return cues[target.scene], target.scene, -list(layout.elements_of(target.scene)).index(target.name)

    return [Track(target, bars[target]) for target in sorted(bars, key=place)]


def game_times_of(clip: Clip) -> GameTimes:
    times = GameTimes(list(clip.starts), [], [])
    for start, moment in _first_moments(clip):
        if moment.time == 0:  # Otherwise the view only adds a pending move, a card or a clear to the last beat.
            moves = _fixed_moves(moment.state, clip.timings)
            times.moves.extend(move._replace(start=start + move.start, end=start + move.end) for move in moves)
            if moment.state.moved:
                times.reveals.append(start + moment.state.reveal)
    return times


def _first_moments(clip: Clip) -> Iterator[tuple[float, Moment[BoardState]]]:
    for index, start in enumerate(clip.starts):
        if moment := clip.moment_of_view(index, 0):
            yield start, moment


def _fixed_moves(state: BoardState, timings: Timings) -> list[FixedMove]:
    """Lists the moves of one beat, in seconds from its TAKE."""
    reveal = state.reveal
    is_street = state.game == "boardwalk"
    if state.settled:
        return [FixedMove("Removal" if is_street else "Climb", 0, state.settling_seconds(timings), _FIXED_BY_TIMINGS)]
    if not state.moved:
        return []
    result_ends = reveal + (IMPACT_SECONDS if state.beat == "win" else RESULT_SECONDS)
    if is_street:
        throw, hops = FixedMove("Throw", 0, DIE_LANDS * reveal), FixedMove("Hops", TOKEN_LEAVES * reveal, reveal)
        return [throw, hops, FixedMove("Landing", reveal, result_ends)]
    return [FixedMove("Suspense", 0, reveal), FixedMove("Lid", reveal, result_ends)]
