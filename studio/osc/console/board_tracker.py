"""Which boards are answering, and whether they show what we sent."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from studio.common.health import Health
from studio.common.text import counted
from studio.osc.board.ack import Ack
from studio.osc.console.page_count import PageCount
from studio.osc.transport.network import Destination, Peer
from studio.osc.transport.outlets import AWAY
from studio.show.looks import DEFAULT_LOOK, Looks, describe_looks, look_shown
from studio.show.public_view import View

SILENT_SECONDS = 1.0
MAX_BOARDS = 64
_MAX_TROUBLE = 20  # characters
_MAX_FAULT = 400


@dataclass(frozen=True, slots=True)
class _LatestAck:
    ack: Ack
    heard_at: float
    keeping_up_at: float  # when the board last had our state, or was on its way to it
    pages: PageCount


class BoardTracker:
    """Keeps each board's latest ack, and judges its health from that.

    Acks arrive on a port's thread. Other threads read a copy of them, and so need no lock.
    """

    def __init__(
        self, view: Callable[[], View], clock: Callable[[], float], looks: Callable[[], Looks] = tuple
    ) -> None:
        self._view = view
        self._looks = looks
        self._clock = clock
        self._latest: dict[Peer, _LatestAck] = {}
        self._held_at = self._abandoned_at = -math.inf
        self.removed: frozenset[Peer | None] = frozenset()  # from the settings, so their silence is no fault

    def note_ack(self, ack: Ack, peer: Peer) -> None:
        now = self._clock()
        view = self._view()
        self._note_if_held(ack)
        before = self._latest.get(peer)
        if before and now - before.heard_at > SILENT_SECONDS:  # This is another board, where a removed one was.
            self.removed -= {peer}
        in_step = (ack.show, ack.epoch, ack.seq) == (view["show"], view["epoch"], view["seq"])
        keeping_up_at = now if before is None or in_step or ack.seq > before.ack.seq else before.keeping_up_at
        pages = before.pages if before and ack.pages is not None else PageCount()
        self._latest[peer] = _LatestAck(ack, now, keeping_up_at, pages.after_hearing(ack.pages or 0, now))
        if len(self._latest) > MAX_BOARDS:
            latest = self._latest.copy()
            self._latest.pop(min(latest, key=lambda peer: latest[peer].heard_at), None)

    def health(self, destinations: Sequence[Destination], subscribers: Sequence[Peer]) -> list[Health]:
        """Gives a row for each destination, with its address as the key, and for each subscriber that is a board."""
        heard_since = self._clock() - SILENT_SECONDS
        latest = {
            peer: latest
            for peer, latest in self._latest.copy().items()
            if peer not in self.removed or latest.heard_at >= heard_since
        }
        rows = {}
        for destination in destinations:
            name = str(destination.address)
            is_a_silent_board = destination.fault == AWAY and destination.peer in latest  # Its row keeps its name.
            if destination.fault and not is_a_silent_board:
                advice = f"Nothing can be sent to {name}: {destination.fault}. Check its address and the network."
                rows[name] = Health(name, "bad", destination.fault, advice)
            elif destination.peer in latest:
                rows[name] = self._health_of(latest.pop(destination.peer), destination.address.port)
            else:  # It may be listed twice, for the state and for feedback.
                rows.setdefault(name, Health(name, "unknown", _describe_silence(destination)))
        for peer in filter(latest.__contains__, subscribers):
            rows[f"subscriber {peer}"] = self._health_of(latest[peer], peer.port)
        return [replace(row, key=key) for key, row in rows.items()]

    def tally(self) -> str:
        """Gives the highest tally that any board has from NDI.

        It is "unknown" if one has gone silent and none is on program, and "" if none sends NDI.
        """
        heard_since = self._clock() - SILENT_SECONDS
        tallies = {
            latest.ack.tally if latest.heard_at >= heard_since else "unknown"
            for peer, latest in self._latest.copy().items()
            if latest.ack.tally and peer not in self.removed and latest.ack.show == self._view()["show"]
        }
        return next((tally for tally in ("program", "unknown", "preview", "off") if tally in tallies), "")

    def note_answers(self, acks: Iterable[Ack]) -> None:
        """Notes what the boards said when they were asked, before anything was sent to them."""
        for ack in acks:
            self._note_if_held(ack)

    def is_any_held(self) -> bool:
        """Says whether a board is held by another show, which is live and has not been ended."""
        return self._clock() - self._held_at < SILENT_SECONDS

    def can_be_claimed(self) -> bool:
        """Says whether a board is held by a live show whose console it no longer hears."""
        return self._clock() - self._abandoned_at < SILENT_SECONDS

    def _note_if_held(self, ack: Ack) -> None:
        if ack.held and ack.show != self._view()["show"]:
            self._held_at = self._clock()
            if ack.quiet:
                self._abandoned_at = self._held_at

    def is_sounding(self) -> bool:
        """Says whether a board that plays the sound has the present state, and the sound is not muted."""
        view = self._view()
        acks = [latest.ack for latest in self._latest.copy().values()]
        in_step = any(ack.sound and (ack.show, ack.seq) == (view["show"], view["seq"]) for ack in acks)
        return in_step and not view["mute"]

    def _health_of(self, latest: _LatestAck, port: int) -> Health:
        ack = latest.ack
        now = self._clock()
        answering = [other for other in self._latest.copy().values() if now - other.heard_at <= SILENT_SECONDS]
        has_namesake = sum(other.ack.name == ack.name for other in answering) > 1
        name = f"{ack.short_name} {port}" if has_namesake else ack.short_name
        if now - latest.heard_at > SILENT_SECONDS:
            advice = f"{name} has stopped answering. Restart it or check its network; it will catch up by itself."
            return Health(name, "bad", f"silent {now - latest.heard_at:.0f} s", advice)
        if ack.show != self._view()["show"]:
            advice = f"{name} is showing another show, whose console is still sending to it. Close that one."
            if ack.held:
                cure = "Leave it be."
                if ack.quiet:
                    cure = "Its console has gone. Start that again, or claim the boards on the Studio page."
                advice = f"{name} is held by another live show, so this console leaves the studio to it. {cure}"
            return Health(name, "warning", "on another show", advice)
        if now - latest.keeping_up_at > SILENT_SECONDS:
            advice = f"{name} shows seq {ack.seq}, not {self._view()['seq']}. Restart the board."
            return Health(name, "warning", "out of step", advice)
        if (gone := latest.pages.gone(now)) and not ack.off_air:
            advice = (
                f"{counted(gone, 'page that was', 'pages that were')} watching {name}'s browser source "
                f"{'has' if gone == 1 else 'have'} gone. Check the source in OBS, vMix or CasparCG, and its network."
            )
            return Health(name, "warning", f"{counted(gone, 'page')} gone, {ack.pages} watching", advice)
        if ack.fault:
            detail = ack.trouble[:_MAX_TROUBLE] or "fault"
            return Health(name, "bad" if ack.off_air else "warning", detail, f"{name}: {ack.fault[:_MAX_FAULT]}")
        looks = self._looks_for(ack.layout)
        if ack.held and ack.look and ack.look not in ([aired.look for aired in looks] or [DEFAULT_LOOK]):
            first = look_shown(looks).look
            theme = first if first == DEFAULT_LOOK else f"the show's folder looks/open/{first}"
            advice = (
                f"{name} has the look {ack.look}, and the show's is {describe_looks(looks)}. If it was started by "
                f"hand, start it again between games, with {theme} as its theme."
            )
            return Health(name, "warning", "another look", advice)
        if ack.sound and sum(other.ack.sound for other in answering) > 1:
            return Health(name, "warning", "sound doubled", "Two boards are playing the sound. Take it off one.")
        on_gpu = ", GPU" if ack.painter == "gpu" else ""
        late = f", {ack.late} late" if ack.late else ""
        watching = "" if ack.pages is None else f", {counted(ack.pages, 'page')} watching"
        return Health(name, "good", f"in step{on_gpu}{late}{watching}")

    def _looks_for(self, layout: str) -> Looks:
        """Gives the looks that a board with this layout may have: any, unless the console has such a board too."""
        looks = self._looks()
        return tuple(aired for aired in looks if layout in aired.layouts) or looks


def _describe_silence(destination: Destination) -> str:
    if destination.peer is None:
        return "looking up"
    return "sent, no reply" if destination.has_been_sent_to else "nothing sent yet"
