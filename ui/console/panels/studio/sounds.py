"""Plays each of the theme's sounds on the boards, and ticks off those that a board has played."""

from collections.abc import Iterable

from studio.app.services.line_check import LineCheck
from studio.show.commands import AdjustOutputs, Submit
from studio.show.snapshot import Snapshot
from ui.console.panels.studio.device import TickGrid
from ui.console.panels.studio.part import PartPanel
from ui.widgets.controls import Note


class SoundsPanel(PartPanel):
    def __init__(self, submit: Submit, line_check: LineCheck, sounds: Iterable[str]) -> None:
        super().__init__()
        self._submit = submit
        self._line_check = line_check
        self._clicked: str | None = None  # the sound that was asked for last
        self.ticks = TickGrid(columns=6)
        for name in sorted(sounds):
            self.ticks.box(name).clicked.connect(lambda _, name=name: self._audition(name))
        about = Note(16)
        self.lay_out(about, self.ticks)
        about.show_message("Click each sound, and listen. A tick says only that a board played it.")

    def tick(self, snapshot: Snapshot) -> None:
        if snapshot.state.carried_over.outputs.audition == self._clicked:
            self._line_check.note_if_sounding(self._clicked)
        played = self._line_check.sounds_played()
        for name, box in self.ticks.boxes.items():
            self.ticks.mark(name, name in played)
            box.setEnabled(not snapshot.live_game_in_play)

    def _audition(self, name: str) -> None:
        self._clicked = name
        self._submit(AdjustOutputs("audition", ""))  # A board plays the sound when the name changes.
        self._submit(AdjustOutputs("audition", name))
