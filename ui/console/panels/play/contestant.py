"""All that the rundown says of the contestant who is on the floor, whole."""

from PySide6.QtCore import Qt

from studio.app.services.contestant_editor import ContestantEditor
from studio.show.commands import AdjustOutputs, Submit
from studio.show.for_operator.alternates import Contestant, contestant_on_the_floor
from studio.show.for_operator.host_lines import lines_for_host
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.panels.name_field import NameField
from ui.console.panels.photo import PhotoThumbnail
from ui.console.panels.photo_dialog import PhotoDialog
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row
from ui.widgets.fitted_label import FittedLabel


class ContestantPanel(Panel):
    def __init__(self, submit: Submit, name_field: NameField, editor: ContestantEditor) -> None:
        super().__init__("Contestant")
        self._submit = submit
        self._editor = editor
        self._contestant: Contestant | None = None
        self._next_line = ""
        self.column.setSpacing(4)
        self.name = FittedLabel(30, 700, height=42)
        self.name_field = name_field
        self.pronunciation = FittedLabel(20, 600, height=28)
        self.pronunciation.set_colours(style.WIN_TEXT)
        for label in (self.name, self.pronunciation):
            label.setMinimumHeight(16)  # In a small window they give way to a waiting throw, so that no button moves.
        self.origin = FittedLabel(17, height=56)
        self.photo = PhotoThumbnail(56, editor.load_photo)
        self.notes = FittedLabel(17)
        self.notes.set_colours(style.NEXT_TEXT)
        for label in (self.origin, self.notes):
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.correct = KeyButton("Respell", keys.CORRECT_NAME, 15, 44)
        self.correct.clicked.connect(name_field.correct)
        self.alternate = KeyButton("Replace", keys.ALTERNATE, 15, 44)
        self.alternate.clicked.connect(name_field.replace_contestant)
        self.photo_button = KeyButton("Photo", keys.PHOTO, 15, 44)
        self.photo_button.clicked.connect(self.change_photo)
        self.to_host = KeyButton("Host", keys.TELL_HOST, 15, 44)
        self.to_host.clicked.connect(self.tell_host)
        origin_and_photo = row(self.origin, self.photo, wide=self.origin)
        self.add(self.name, name_field, self.pronunciation, origin_and_photo, self.notes, tall=self.notes)
        self.add(row(self.correct, self.alternate, self.photo_button, self.to_host))

    def change_photo(self) -> None:
        if self._contestant:
            PhotoDialog(self._contestant, self._editor, self.window()).open()

    def tell_host(self) -> None:
        """Sends the next line about the contestant to the host's monitor. The press after the last line clears it."""
        if self.to_host.isEnabled():
            self._submit(AdjustOutputs("host_text", self._next_line))

    def present(self, snapshot: Snapshot) -> None:
        booking = snapshot.present_booking
        self._contestant = contestant_on_the_floor(snapshot)
        self.name_field.offer(self._contestant)
        self.heading.setText(_heading(snapshot))
        self.name.set_colours(style.ATTENTION if snapshot.standing_by else style.TEXT)
        self.name.setText((booking.contestant or "No name") if booking else "")
        self.pronunciation.setText(f"Say: {booking.pronunciation}" if booking and booking.pronunciation else "")
        self.pronunciation.setVisible(bool(self.pronunciation.text()))
        episode = f"Episode {booking.episode}" if booking and booking.episode else ""
        self.origin.setText(" · ".join(filter(None, (episode, booking.hometown if booking else ""))))
        self.photo.show_photo(booking.photo_id if booking else "")
        self.notes.setText(booking.notes if booking else "")
        for button in (self.correct, self.alternate, self.photo_button):
            button.present(booking is not None)
        self._present_lines(lines_for_host(booking) if booking else [], snapshot.view["host_text"])

    def _present_lines(self, lines: list[str], on_monitor: str) -> None:
        lines = list(dict.fromkeys(lines))
        place = lines.index(on_monitor) + 1 if on_monitor in lines else 0
        self._next_line = [*lines, ""][place]
        count = f" {place + 1}/{len(lines)}" if len(lines) > 1 else ""
        self.to_host.present(bool(lines), label="Clear host" if place and not self._next_line else f"Host{count}")


def _heading(snapshot: Snapshot) -> str:
    if snapshot.standing_by:
        return "STANDING BY: NOT ON AIR"
    if snapshot.state.history is None:
        return "CONTESTANT"
    return "PLAYING" if snapshot.state.unfinished else "HAS PLAYED"
