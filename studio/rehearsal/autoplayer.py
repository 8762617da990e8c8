"""Plays the contestant in a rehearsal, and can also play the operator and cause faults.

The autoplayer has no thread. Its owner calls `step` a few times a second with the latest snapshot, of which it reads
only the public view and the prompts. After each change of state it pauses as a person would, and then does one thing.
If the state has not changed a few seconds later, it tries again. It does nothing in a live show.

A move comes from the drill while the game follows the drill's script, and otherwise from chance and the temperament.
It is made on the simulated device, so that it passes through the real driver. If the device has no control for it, it
is proposed directly. With `hands_off` the autoplayer also starts the games and gives each TAKE.
"""

import random
from collections.abc import Callable
from typing import Literal, NamedTuple

from studio.games.game import Move
from studio.games.interface import DIE_MOVE
from studio.games.registry import GAMES, game_after
from studio.rehearsal.drills import Drill
from studio.rehearsal.simulated_device import LASTING_FAULTS, PASSING_FAULTS, SimulatedDevice
from studio.show.commands import Command, Propose, Start, Take
from studio.show.public_view import View
from studio.show.snapshot import Snapshot
from studio.show.sources import Source

Temperament = Literal["bold", "cautious", "random"]
TEMPERAMENTS: tuple[Temperament, ...] = ("bold", "cautious", "random")
AUTOPILOT = Source("hardware", "Autopilot", simulated=True)

Submit = Callable[[Command, Source], object]

_PAUSE_AFTER_BEAT_SECONDS = 2.5
_PAUSE_AFTER_ENDING_SECONDS = 8.0
_PAUSE_BEFORE_TAKE_SECONDS = 1.0
_RETRY_SECONDS = 4.0
_FAULT_SECONDS = 8.0  # A fault is mended this long after the first retry.
_FAULT_CHANCE = 0.5
_RANDOM_STOP_CHANCE = 0.3
_CAUTIOUS_STOPS_AT = 10_000


class _ActiveFault(NamedTuple):
    name: str
    mend_at: float


class Autoplayer:
    """Plays a rehearsal, one `step` at a time. Its public fields may be set at any time."""

    def __init__(self, device: SimulatedDevice, seed: int | None = None) -> None:
        self.temperament: Temperament | None = None
        self.drill: Drill | None = None
        self.hands_off = False
        self.throw: Callable[[int], None] = device.die  # A window replaces this, to show the die tumbling.
        self.crash_board: Callable[[], None] | None = None
        self.on_fault: Callable[[str], None] = lambda fault: None
        self._device = device
        self._play_random = random.Random(seed)
        self._loading_random = random.Random(seed)
        self._last_game: str | None = None
        self._seq_seen = -1
        self._act_at = 0.0
        self._fault: _ActiveFault | None = None

    def shuffle(self, values: list[int]) -> None:
        """Draws a rehearsal's loading: at random, or as the drill needs it."""
        self._loading_random.shuffle(values)
        if self.drill:
            values[:] = self.drill.loading_for(tuple(values))

    def step(self, snapshot: Snapshot, submit: Submit, now: float) -> None:
        view = snapshot.view
        if self._fault and now >= self._fault.mend_at:
            self._device.set_fault(self._fault.name, False)
            self._fault = None
        if view["seq"] != self._seq_seen:
            self._seq_seen = view["seq"]
            self._act_at = now + _pause_seconds(view)
        if now < self._act_at or view["hold"] or view["mode"] == "live":
            return
        self._act_at = now + _RETRY_SECONDS  # What we do now may be lost to a cocked die or a pulled cable.
        if "take" in snapshot.prompts.available_commands:
            if self.hands_off:
                submit(Take(view["seq"]), AUTOPILOT)
        elif view["phase"] in ("idle", "over"):
            if self.hands_off:
                submit(Start(self._next_game(), "Alex Example"), AUTOPILOT)
        elif self.temperament or self.drill or self.hands_off:
            self._play_contestant(snapshot, submit)

    def _next_game(self) -> str:
        """Chooses the next game, taking them in turn.

        A drill that has moves limits them to the games it has moves for.
        """
        wanted = self.drill.moves if self.drill and self.drill.moves else GAMES
        game = game_after(self._last_game) if self._last_game else next(iter(GAMES))
        while game not in wanted:
            game = game_after(game)
        self._last_game = game
        return game

    def _play_contestant(self, snapshot: Snapshot, submit: Submit) -> None:
        may_cause_fault = self.drill and self.drill.faults and not self._fault
        if may_cause_fault and self._play_random.random() < _FAULT_CHANCE:
            replaced_the_move = self._cause_fault()
            if replaced_the_move:
                return
        self._make_move(self._choose_move(snapshot), snapshot.prompts.move_name, submit)

    def _make_move(self, move: Move, move_name: str, submit: Submit) -> None:
        if isinstance(move, str):
            proposal = Propose(move)
        elif move_name == DIE_MOVE:
            self.throw(move)
            return
        else:
            proposal = Propose(move, move_name)
        button = self._device.button_for(proposal)
        if button is None:
            submit(proposal, AUTOPILOT)
        else:
            self._device.press(button)

    def _cause_fault(self) -> bool:
        """Causes a fault at random. Returns whether it took the place of the contestant's move."""
        fault = self._play_random.choice([*LASTING_FAULTS, *PASSING_FAULTS, *(["board"] if self.crash_board else [])])
        if self.crash_board and fault == "board":
            self.crash_board()
        else:
            self._device.set_fault(fault)
            self._fault = _ActiveFault(fault, self._act_at + _FAULT_SECONDS)
        self.on_fault(fault)
        return fault == "cocked"

    def _choose_move(self, snapshot: Snapshot) -> Move:
        scripted_move = self.drill.move_at(snapshot.view) if self.drill else None
        if scripted_move:
            return scripted_move
        if snapshot.view["phase"] == "input":
            return self._play_random.choice([choice.move for choice in snapshot.prompts.choices if choice.available])
        return "stop" if self._wants_to_stop(snapshot.view["bank"]) else "continue"

    def _wants_to_stop(self, bank: int) -> bool:
        # This is drawn even when it is not needed, so that the temperament does not change what the seed draws next.
        stops_by_chance = self._play_random.random() < _RANDOM_STOP_CHANCE
        if self.temperament == "bold":
            return False
        if self.temperament == "cautious":
            return bank >= _CAUTIOUS_STOPS_AT
        return stops_by_chance


def _pause_seconds(view: View) -> float:
    """Gives how long to wait, after the state has become `view`, before acting on it."""
    if view["pending"] is not None or view["phase"] == "idle":
        return _PAUSE_BEFORE_TAKE_SECONDS
    pause = _PAUSE_AFTER_ENDING_SECONDS if view["phase"] == "over" else _PAUSE_AFTER_BEAT_SECONDS
    if view["phase"] in ("reveal", "over") or view["beat"] == "start":
        pause += view["reveal_ms"] / 1000
    return pause
