"""Stops a TAKE that was pressed twice, or that would commit something which its sender has not seen."""

from studio.common.errors import Refused
from studio.show.commands import AdjustOutputs, Command, EndPickUp, Press, Propose, Source, Take

DOUBLE_PRESS_SECONDS = 0.4
_BESIDE_THE_GAME = (Press.HOLD, Press.RESUME, Press.CLEAR, Press.SHOW)


class TakeGuard:
    def __init__(self, seq: int) -> None:
        self._last_take: float | None = None
        self._console_needs = seq  # the oldest picture from which the operator knows what TAKE will do

    def check(self, take: Take, source: Source, seq: int, now: float) -> None:
        from_console = source.kind == "console"
        if take.at is not None and not from_console:
            if take.at != seq:
                raise Refused(f"The show has moved on from seq {take.at} to {seq}. Look, then take again.")
            return
        if self._last_take is not None and now - self._last_take < DOUBLE_PRESS_SECONDS:
            raise Refused("That TAKE came within 400 ms of the last, so it counts as a double press.")
        if take.at is not None and not self._console_needs <= take.at <= seq:
            raise Refused("Something changed just as you pressed TAKE. Read the button, then press again.")

    def accepted(self, action: Command, source: Source, seq: int, now: float) -> None:
        if isinstance(action, Take | EndPickUp):  # the same key gives both
            self._last_take = now
        elif isinstance(action, Propose):
            self._last_take = None
        if (
            isinstance(action, AdjustOutputs) or action in _BESIDE_THE_GAME
        ):  # so that no stream of them blocks the operator
            return
        if source.kind != "console" or isinstance(action, Take):
            self._console_needs = seq
        elif isinstance(action, Propose):  # what the operator has just typed counts as seen
            self._console_needs = 0
