"""Follows each proposal and each throw to the TAKE that commits it, if one does, and counts the dice."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from studio.games.game import Move
from studio.games.interface import DIE_MOVE
from studio.games.registry import GAMES
from studio.paperwork.audit import CheckedEntry
from studio.paperwork.ledger import LedgerLine, Status
from studio.show.commands import Press, Propose, Take
from studio.show.console_commands import RestoreReading
from studio.show.sources import Source
from studio.show.state import ShowState
from studio.show.throws import KeepThrow, SetAside, UseThrow


@dataclass(slots=True)
class _Value:
    """A move or an answer that somebody gave."""

    line: LedgerLine  # that first recorded it
    status_if_taken: Status
    move: Move
    name: str
    source: Source
    is_a_roll: bool
    taken_at: LedgerLine | None = None


class MoveFollower:
    def __init__(self) -> None:
        self._values: dict[int, _Value] = {}  # by the entry that first recorded each
        self._since_beat: list[_Value] = []  # those that the next TAKE commits or passes over
        self._mentions: list[tuple[LedgerLine, _Value]] = []  # later lines that have a throw wait, or use it

    def follow(self, line: LedgerLine, checked: CheckedEntry) -> None:
        before, after = checked.before, checked.step.state
        match line.action:
            case Propose() if after.pending and after.pending.seq == line.n:
                self._since_beat.append(self._add(line, after.pending.move, line.source, after))
            case KeepThrow(throw) if throw.seq == line.n:
                self._add(line, throw.move, throw.source, after, throw.name)
            case KeepThrow(throw) | UseThrow(throw) if throw:
                self._mentions.append((line, self._values[throw.seq]))
            case SetAside(throw) if throw and line.action.instead:
                self._since_beat.append(self._values[throw.seq])
            case RestoreReading(move, source):
                self._restore(line, move, source, after)
            case Press.REJECT if before.pending:
                line.status = "not taken"
            case Take(floor_read=read_late) if before.pending:
                self._take(line, self._values[before.pending.seq], read_late)
        if isinstance(line.action, SetAside):
            line.status = "not taken"
        if after.beat_id != before.beat_id and not before.pickup and not after.pickup:
            self._since_beat = []

    def mark_what_became_of_throws(self) -> None:
        """Gives each line about a throw the status of its TAKE, if any. Call it last, as `count_dice` is."""
        for line, value in (*self._mentions, *((value.line, value) for value in self._values.values())):
            if isinstance(line.action, KeepThrow | UseThrow):
                line.status = value.taken_at.status if value.taken_at else "not taken"

    def count_dice(self) -> dict[tuple[str, str], Counter[int]]:
        """Counts the faces by die and status. Call it last, since a ruling can undo any TAKE."""
        dice: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        for value in self._values.values():
            if value.is_a_roll and isinstance(value.move, int):
                status = value.taken_at.status if value.taken_at else "not taken"
                dice[_name_of_die(value.source), status][value.move] += 1
        return dict(dice)

    def _add(self, line: LedgerLine, move: Move, source: Source, state: ShowState, name: str = "") -> _Value:
        booking = state.standing_by.booking if state.standing_by else state.in_hand().booking
        is_a_roll = GAMES[booking.game].move_name == DIE_MOVE
        self._values[line.n] = _Value(line, line.status, move, name or state.name_move(move), source, is_a_roll)
        line.status = "not taken"
        return self._values[line.n]

    def _restore(self, line: LedgerLine, move: Move, source: Source, state: ShowState) -> None:
        """Notes a value that has come back. It has an entry of its own already, unless it came after one was typed."""
        earlier = [value for value in self._since_beat if (value.move, value.source) == (move, source)]
        if earlier:
            self._values[line.n] = self._values.pop(
                next(n for n, value in self._values.items() if value is earlier[-1])
            )
        else:
            self._since_beat.append(self._add(line, move, source, state))

    def _take(self, line: LedgerLine, taken: _Value, read_late: str) -> None:
        taken.taken_at = line
        taken.line.status = taken.status_if_taken
        line.entered = {"console": "typed", "osc": "remote"}.get(taken.source.kind, "floor")
        passed_over = {
            value.line.n: value.name
            for value in self._since_beat
            if value is not taken and value.source.kind == "hardware"
        }
        names = [name for _, name in sorted(passed_over.items())]
        line.floor_read = ", ".join(names + ([read_late] if read_late and names[-1:] != [read_late] else []))


def _name_of_die(source: Source) -> str:
    return {"console": "Typed at the console", "osc": "Sent over OSC"}.get(source.kind, source.name)
