"""Stands in for the contestant, and perhaps the operator and bad luck too. It sees only the public view."""

import itertools
import random
from collections.abc import Callable
from typing import Literal

from studio.games.game import Move
from studio.games.registry import GAMES
from studio.rehearsal.drills import Drill
from studio.rehearsal.simulated_device import LASTING_FAULTS, PASSING_FAULTS, SimulatedDevice
from studio.show.commands import Command, Source, Start, Take
from studio.show.snapshot import Snapshot

Temperament = Literal["bold", "cautious", "random"]
TEMPERAMENTS: tuple[Temperament, ...] = ("bold", "cautious", "random")
AUTOPILOT = Source("hardware", "Autopilot", simulated=True)

_THINK_SECONDS = 2.5  # from one beat until the next thing is done
_ADMIRE_SECONDS = 8.0  # after an ending
_CONFIRM_SECONDS = 1.0  # from a proposal to its TAKE
_RETRY_SECONDS = 4.0
_FAULT_SECONDS = 8.0
_ENOUGH = 10_000  # for a cautious contestant
_DECISION_BUTTONS = {"stop": 11, "continue": 12}


class Autoplayer:
    """Set its public fields at any time, and call `step` a few times a second."""

    def __init__(self, device: SimulatedDevice, seed: int | None = None) -> None:
        self.temperament: Temperament | None = None
        self.drill: Drill | None = None
        self.hands_off = False
        self.throw: Callable[[int], None] = device.die
        self.other_faults: list[Callable[[], None]] = []
        self._device, self._dice, self._dealer = device, random.Random(seed), random.Random(seed)
        self._games = itertools.cycle(GAMES)
        self._seq, self._due = -1, 0.0
        self._broken: tuple[str, float] | None = None

    def shuffle(self, values: list[int]) -> None:
        """Loads a rehearsal's chests: at random, or as the drill needs them."""
        self._dealer.shuffle(values)
        if self.drill:
            values[:] = self.drill.loading_for(tuple(values))

    def step(self, snapshot: Snapshot, submit: Callable[[Command, Source], None], now: float) -> None:
        view, prompts = snapshot.view, snapshot.prompts
        if self._broken and now >= self._broken[1]:
            self._device.set_fault(self._broken[0], False)
            self._broken = None
        if view["seq"] != self._seq:
            self._seq, self._due = view["seq"], now + self._pause(snapshot)
        if now < self._due or view["hold"] or view["mode"] == "live":
            return
        self._due = now + _RETRY_SECONDS  # a cocked die or a pulled cable may swallow what is done now
        if "take" in prompts.available_commands:
            if self.hands_off:
                submit(Take(view["seq"]), AUTOPILOT)
        elif view["phase"] in ("idle", "over"):
            if self.hands_off:
                wanted = self.drill.moves if self.drill and self.drill.moves else GAMES
                submit(Start(next(game for game in self._games if game in wanted), "Alex Example"), AUTOPILOT)
        elif self.temperament or self.drill or self.hands_off:
            self._play(snapshot)

    def _pause(self, snapshot: Snapshot) -> float:
        view = snapshot.view
        if view["pending"] is not None or view["phase"] == "idle":
            return _CONFIRM_SECONDS
        revealing = view["reveal_ms"] / 1000 if view["phase"] in ("reveal", "over") or view["beat"] == "start" else 0
        return float(revealing + (_ADMIRE_SECONDS if view["phase"] == "over" else _THINK_SECONDS))

    def _play(self, snapshot: Snapshot) -> None:
        if self.drill and self.drill.faults and not self._broken and self._dice.random() < 0.5 and self._break():
            return
        move = (self.drill and self.drill.move_at(snapshot.view)) or self._choose(snapshot)
        if isinstance(move, str):
            self._device.press(_DECISION_BUTTONS[move])
        elif snapshot.prompts.move_name == "roll":
            self.throw(move)
        else:
            self._device.press(move)

    def _break(self) -> bool:
        """Returns whether the fault took the place of the contestant's move."""
        faults: list[str | Callable[[], None]] = [*LASTING_FAULTS, *PASSING_FAULTS, *self.other_faults]
        if isinstance(fault := self._dice.choice(faults), str):
            self._device.set_fault(fault)
            self._broken = (fault, self._due + _FAULT_SECONDS)
        else:
            fault()
        return fault == "cocked"

    def _choose(self, snapshot: Snapshot) -> Move:
        if snapshot.view["phase"] == "input":
            return self._dice.choice([choice.move for choice in snapshot.prompts.choices if choice.available])
        stops = {"bold": False, "cautious": snapshot.view["bank"] >= _ENOUGH}
        return "stop" if stops.get(self.temperament or "", self._dice.random() < 0.3) else "continue"
