"""Sends the cue map's messages, each at its time."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.text import counted
from studio.cues.cue_map import Cue, CueDestination, reveal_seconds
from studio.osc.console.feedback import example_facts, facts_of
from studio.osc.console.sender import OscSender
from studio.show.snapshot import Snapshot

MAX_WAITING = 1000


@dataclass
class _Waiting:
    cue: Cue
    packet: bytes
    counted_from: float

    @property
    def due(self) -> float:
        return self.counted_from + self.cue.delay_ms / 1000


class CuePlayer:
    def __init__(
        self,
        sender: OscSender,
        cues: Sequence[Cue],
        destinations: Mapping[str, CueDestination],
        live: bool,
        log: Log,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._sender, self.cues, self._live, self._log, self._clock = sender, cues, live, log, clock
        self._hearing = {
            name: sender.destination(each.address) for name, each in destinations.items() if live or each.rehearsal
        }
        self._waiting: list[_Waiting] = []
        self._beat_id: int | None = None
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="cues", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def hear(self, snapshot: Snapshot, beats: tuple[str, ...]) -> None:
        view = snapshot.view
        ruled, self._beat_id = view["beat_id"] != self._beat_id and not beats, view["beat_id"]
        if ruled or view["hold"]:
            self.cancel()
        if not beats or not self.cues:
            return
        with self._changed:
            now = self._clock()
            if beats == ("start",):  # the last game's result will never be shown now
                self._waiting = [each for each in self._waiting if each.counted_from <= now]
            for each in self._waiting:  # the board has cut to this beat, so the last result is out
                each.counted_from = min(each.counted_from, now)
            wanted = [cue for beat in beats for cue in self.cues if beat in cue.on and cue.game in (None, view["game"])]
            facts, reveal = facts_of(snapshot) if wanted else {}, reveal_seconds(view, beats)
            for cue in wanted:
                if cue.to in self._hearing and len(self._waiting) < MAX_WAITING:
                    self._waiting.append(_Waiting(cue, cue.packet(facts), now + reveal * (cue.at == "reveal")))
            self.tick()
            self._changed.notify()

    def cancel(self) -> None:
        with self._changed:
            if cancelled := len(self._waiting):
                self._log.write("note", f"Cancelled {counted(cancelled, 'cue')} that had not gone yet", "cue map")
            self._waiting = []

    def test(self, cue: Cue, snapshot: Snapshot) -> None:
        """Sends it now, with the game's values, or an example's if there is no game."""
        if self._live and snapshot.state.unfinished:
            raise Refused("A live game is on air. Finish it before testing a cue.")
        if (destination := self._hearing.get(cue.to)) is None:
            raise Refused(f"{cue.to} does not hear rehearsals. Give it `rehearsal = true`, or test between live games.")
        self._sender.send_to(
            destination, cue.packet(example_facts() | (facts_of(snapshot) if snapshot.state.history else {}))
        )
        if destination.fault or destination.peer is None:
            raise Refused(f"Nothing could be sent to {cue.to}: {destination.fault or 'looking up'}. Check its address.")
        self._log.write("note", f"Tested {cue.send} on {cue.to}", "cue map")

    def tick(self) -> None:
        with self._changed:
            now = self._clock()
            for each in sorted((each for each in self._waiting if each.due <= now), key=lambda each: each.due):
                self._sender.send_to(self._hearing[each.cue.to], each.packet)
            self._waiting = [each for each in self._waiting if each.due > now]

    def health(self) -> list[Health]:
        return [
            Health(name, "bad", each.fault, f"No cue can be sent to {name}: {each.fault}. Check its address.")
            if each.fault
            else Health(name, "unknown", "sent, no reply")
            for name, each in self._hearing.items()
        ]

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        with self._changed:
            while not self._closing:
                self.tick()
                soonest = min((each.due for each in self._waiting), default=None)
                self._changed.wait(None if soonest is None else soonest - self._clock())
