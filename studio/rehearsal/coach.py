"""Follows one run of a drill, from its briefing to its debrief.

It hears the journal's entries and the time, and does nothing by itself. Whatever asks something of the operator is an
*event*: a move from the floor, a fault, or one of the drill's calls. The debrief lists them.
"""

from dataclasses import dataclass, field
from typing import Literal

from studio.common.money import DOLLARS
from studio.common.text import counted
from studio.games.game import Outcome
from studio.games.picture import currency_in
from studio.journal.entries import Entry, action_in
from studio.rehearsal.calls import Call
from studio.rehearsal.drills import Drill
from studio.show.commands import Propose, SealedStart, Take
from studio.show.console_commands import EndPickUp, PickUp
from studio.show.throws import KeepThrow

CALL_SECONDS = 90.0
"""How long a call waits for its answer before it is given up."""

_USUAL_BRIEFING = "A simulated contestant plays, and you operate."
_HOW_TO_BEGIN = "To begin, press N to stand the next contestant by, and then Space."
_MANUAL_FOR_A_MOVE = "Read what TAKE will do, and press Space on the director's call."
_FAULTS = {
    "bounce": ("A button bounced", "Only its first press counts. Read TAKE, and press Space."),
    "double": ("Two buttons were pressed at once", "The first is pending. Check it, and set the second aside."),
    "stuck": ("A button stuck", "Have it freed, and type the move meanwhile."),
    "delay": ("The device's link was slow", "A move that comes over a second late only waits. Use it if it stands."),
    "unplug": ("The device was unplugged", "Type the move. The device reconnects by itself."),
    "cocked": ("The die was cocked", "Have it rolled again. Nothing was proposed."),
    "noise": ("There was noise on the line", "Check the last roll or press with the floor before you TAKE."),
    "reboot": ("The device restarted", "It reconnects by itself. Type the move if it was missed."),
    "board": ("The board crashed", "It comes back by itself, straight to the present picture. Play on."),
}

Stage = Literal["briefing", "playing", "debrief"]


@dataclass
class DrillEvent:
    happened: str
    manual: str
    began: float
    done: list[str] = field(default_factory=list)  # by the operator
    seconds: float | None = None  # until it was dealt with. It stays None if it never was.


class Coach:
    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.stage: Stage = "briefing"
        self.call: Call | None = None  # the one that is waiting for its answer
        self._calls_to_come = list(drill.call)
        self._events: list[DrillEvent] = []
        self._plain_move_seconds: list[float] = []  # of the moves that needed only a TAKE
        self._of_call: DrillEvent | None = None
        self._until_take: list[DrillEvent] = []  # the moves and faults that the next TAKE will have dealt with
        self._takes = 0  # since the last call
        self._bank = 0
        self._currency = DOLLARS
        self._is_over = False
        self._picked_up_a_move = False

    @property
    def briefing(self) -> str:
        return self.drill.briefing or f"{_USUAL_BRIEFING} {_HOW_TO_BEGIN}"

    @property
    def call_text(self) -> str:
        return self._of_call.happened if self._of_call else ""

    def hear(self, entry: Entry, now: float) -> None:
        result = entry["result"]
        self._currency = currency_in(result)
        if self.stage == "briefing" and entry["kind"] == SealedStart.traits.kind:
            if not self.drill.moves or result["game"] in self.drill.moves:
                self.stage = "playing"
        elif self.stage == "playing":
            self._bank = result["bank"]
            self._is_over = result["outcome"] != Outcome.PLAYING
            self._hear_in_play(entry, now)

    def hear_fault(self, fault: str, now: float) -> None:
        if self.stage == "playing":
            self._events.append(DrillEvent(*_FAULTS[fault], now))
            self._until_take.append(self._events[-1])

    def hear_refusal(self, text: str, now: float) -> None:
        """Notes that the console refused something that the operator pressed. `text` says what to do instead."""
        if self.stage == "playing":
            what, _, advice = text.partition(": ")
            self._events.append(DrillEvent("A press was refused", advice, now, [what]))

    def tick(self, now: float) -> None:
        if self._of_call and now - self._of_call.began > CALL_SECONDS:
            self._close_call()
        if self.stage != "playing" or self.call:
            return
        self._make_call_if_due(now)
        if self._is_over and not self.call:
            self.stage = "debrief"

    def debrief(self) -> list[DrillEvent]:
        events = list(self._events)
        if self._plain_move_seconds:
            happened = f"{counted(len(self._plain_move_seconds), 'move')} came from the floor"
            done = ["TAKE. The time is that of the slowest."]
            events.insert(0, DrillEvent(happened, _MANUAL_FOR_A_MOVE, 0.0, done, max(self._plain_move_seconds)))
        if self._calls_to_come:
            happened = f"The game ended with {counted(len(self._calls_to_come), 'call')} still to come"
            events.append(DrillEvent(happened, "Run the drill again, and do only what is called for.", 0.0))
        return events

    def _hear_in_play(self, entry: Entry, now: float) -> None:
        action = action_in(entry)
        is_the_operators = entry["source"].kind == "console"
        if is_the_operators and not isinstance(action, KeepThrow):  # That only comes with something else that they did.
            for event in filter(None, (self._of_call, *self._until_take)):
                event.done.append(entry.get("summary", entry["text"]))
        if isinstance(action, PickUp):
            self._picked_up_a_move = action.picture is not None and action.picture["phase"] in ("reveal", "over")
        is_wrong_pick_up = isinstance(action, EndPickUp) and not self._picked_up_a_move
        if self.call and self._of_call and self.call.is_answered_by(action) and not is_wrong_pick_up:
            self._of_call.seconds = now - self._of_call.began
            self._close_call()
            self._make_call_if_due(now)  # One key may answer two calls, as a ready-made reason does.
        elif is_wrong_pick_up and self.call:
            self._events.append(DrillEvent("The wrong beat was picked up", "Choose the move itself in the list.", now))
        elif action.traits.is_ruling and self.drill.call:
            advice = "Only the producer decides a ruling. Read what the first press says before the second."
            self._events.append(DrillEvent("A ruling that nobody had asked for", advice, now, [entry["text"]]))
        elif isinstance(action, Propose) and not is_the_operators:
            self._until_take.append(DrillEvent(entry["text"], _MANUAL_FOR_A_MOVE, now))
        elif isinstance(action, Take):
            self._takes += 1
            self._close_moves_and_faults(now)

    def _make_call_if_due(self, now: float) -> None:
        if self._calls_to_come and self._takes >= self._calls_to_come[0].after:
            self.call = self._calls_to_come.pop(0)
            self._of_call = DrillEvent(self.call.words(self._bank, self._currency), self.call.manual, now)
            self._events.append(self._of_call)

    def _close_call(self) -> None:
        self.call = self._of_call = None
        self._takes = 0

    def _close_moves_and_faults(self, now: float) -> None:
        for event in self._until_take:
            event.seconds = now - event.began
            if event.manual != _MANUAL_FOR_A_MOVE:
                continue
            if len(event.done) > 1:
                self._events.append(event)
            else:
                self._plain_move_seconds.append(event.seconds)
        self._until_take = []
