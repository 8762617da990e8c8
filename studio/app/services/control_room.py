"""What the Control room page shows of the network, and its test of a cue."""

from studio.app.readiness.checks import destination_proof
from studio.app.running_show import RunningShow
from studio.cues.cue_map import Cue
from studio.osc.console.traffic import TrafficItem


class ControlRoom:
    """Nothing here waits, since a packet is sent without blocking."""

    def __init__(self, show: RunningShow) -> None:
        self._show = show
        self.address = show.address
        self.allowed_senders = show.settings.osc.allow
        self.cues = show.settings.cue

    def test_cue(self, cue: Cue) -> None:
        self._show.cue_player.test(cue, self._show.snapshot)
        self._show.in_background(self._show.proofs.note_proved, destination_proof(self._show.settings, cue.to))

    def traffic_after(self, number: int, with_repeats: bool) -> list[TrafficItem]:
        return self._show.sender.traffic.after(number, with_repeats)
