"""What the console shows of the network, and its test of a cue."""

from collections.abc import Callable

from studio.app.readiness.proofs import NoteProved, destination_proof
from studio.cues.cue_map import Cue
from studio.cues.cue_player import CuePlayer
from studio.osc.console.sender import OscSender
from studio.osc.console.traffic import TrafficItem
from studio.settings.show_settings import Settings
from studio.show.snapshot import Snapshot


class ControlRoom:
    """Nothing here waits, since a packet is sent without blocking."""

    def __init__(
        self,
        sender: OscSender,
        cue_player: CuePlayer,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        note_proved: NoteProved,
    ) -> None:
        self.address = sender.port.address
        self._traffic = sender.traffic
        self._cue_player = cue_player
        self._settings = settings
        self._snapshot = snapshot
        self._note_proved = note_proved

    def test_cue(self, cue: Cue) -> None:
        self._cue_player.test(cue, self._snapshot())
        self._note_proved(destination_proof(self._settings(), cue.to))

    def traffic_after(self, number: int, with_repeats: bool) -> list[TrafficItem]:
        return self._traffic.after(number, with_repeats)
