"""Which boards are answering, and whether they show what we sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from studio.common.health import Health, Light
from studio.osc.board.ack import Ack
from studio.osc.transport.network import Destination, Peer
from studio.show.public_view import View

SILENT_SECONDS = 1.0
MAX_BOARDS = 64


@dataclass(frozen=True, slots=True)
class _Heard:
    ack: Ack
    at: float
    in_step_at: float


class BoardTracker:
    def __init__(self, view: Callable[[], View], clock: Callable[[], float]) -> None:
        self._view, self._clock = view, clock
        self._heard: dict[Peer, _Heard] = {}

    def heard(self, ack: Ack, peer: Peer) -> None:
        now, view = self._clock(), self._view()
        before = self._heard.get(peer)
        in_step = (ack.show, ack.epoch, ack.seq) == (view["show"], view["epoch"], view["seq"])
        advancing = before is None or ack.seq > before.ack.seq
        self._heard[peer] = _Heard(ack, now, before.in_step_at if before and not (in_step or advancing) else now)
        if len(self._heard) > MAX_BOARDS:
            self._heard.pop(min(self._heard.copy().items(), key=lambda item: item[1].at)[0], None)

    def health(self, destinations: Sequence[Destination], subscribers: Sequence[Peer]) -> list[Health]:
        heard = self._heard.copy()
        rows = []
        for destination in destinations:
            name = str(destination.address)
            if destination.fault:
                advice = f"Nothing can be sent to {name}: {destination.fault}. Check its address and the network."
                rows.append(Health(name, "bad", destination.fault, advice))
            elif destination.peer in heard:
                rows.append(self._judge(heard.pop(destination.peer)))
            else:
                rows.append(Health(name, "unknown", "sent, no reply" if destination.peer else "looking up"))
        return rows + [self._judge(heard[peer]) for peer in subscribers if peer in heard]

    def is_sounding(self) -> bool:
        """A board that plays the sound has the present state, and is not muted."""
        view = self._view()
        acks = (each.ack for each in self._heard.copy().values())
        return not view["mute"] and any(
            ack.sound and (ack.show, ack.seq) == (view["show"], view["seq"]) for ack in acks
        )

    def _judge(self, heard: _Heard) -> Health:
        name, now = heard.ack.name[:40], self._clock()
        if now - heard.at > SILENT_SECONDS:
            advice = f"{name} has stopped answering. Restart it or check its network; it will catch up by itself."
            return Health(name, "bad", f"silent {now - heard.at:.0f} s", advice)
        if heard.ack.show != self._view()["show"]:
            advice = f"{name} is following another show. Finish or close that one, or restart the board."
            return Health(name, "warning", "on another show", advice)
        if now - heard.in_step_at > SILENT_SECONDS:
            advice = f"{name} shows seq {heard.ack.seq}, not {self._view()['seq']}. Restart the board."
            return Health(name, "warning", "out of step", advice)
        if heard.ack.fault:
            light: Light = "bad" if heard.ack.trouble == "no monitor" else "warning"
            return Health(name, light, heard.ack.trouble[:20] or "fault", f"{name}: {heard.ack.fault[:400]}")
        sounding = [each for each in self._heard.copy().values() if each.ack.sound and now - each.at <= SILENT_SECONDS]
        if heard.ack.sound and len(sounding) > 1:
            return Health(name, "warning", "sound doubled", "Two boards are playing the sound. Take --sound off one.")
        return Health(name, "good", f"in step, {heard.ack.late} late" if heard.ack.late else "in step")
