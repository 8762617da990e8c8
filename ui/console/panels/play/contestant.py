"""All that the rundown says of the contestant who is on the floor, whole."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from studio.app.services.contestant_editor import ContestantEditor
from studio.show.for_operator.alternates import Contestant, contestant_on_the_floor
from studio.show.for_operator.throw_prompts import ThrowPrompt
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.panels.name_field import NameField
from ui.console.panels.photo import PhotoThumbnail
from ui.console.panels.photo_dialog import PhotoDialog
from ui.console.panels.play.throws import ThrowPanel, mark_waiting
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import Note, row
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.zoom import fix_size


class ContestantPanel(Panel):
    def __init__(self, name_field: NameField, editor: ContestantEditor, throws: ThrowPanel, note: Note) -> None:
        super().__init__()
        self._editor = editor
        self._throws = throws
        self._note = note
        self._contestant: Contestant | None = None
        self.name = FittedLabel(32, 700, height=44)
        self.name_field = name_field
        self.origin = FittedLabel(17)
        self.origin.set_colours(style.MUTED)
        self.pronunciation = FittedLabel(20, 700)
        self.photo = PhotoThumbnail(80, editor.load_photo)
        self.notes = FittedLabel(18)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.correct = KeyButton("Respell", keys.CORRECT_NAME, 15, 44)
        self.correct.clicked.connect(name_field.correct)
        self.alternate = KeyButton("Replace", keys.ALTERNATE, 15, 44)
        self.alternate.clicked.connect(name_field.replace_contestant)
        self.photo_button = KeyButton("Photo", keys.PHOTO, 15, 44)
        self.photo_button.clicked.connect(self.change_photo)
        self._lay_out()

    def _lay_out(self) -> None:
        buttons = (self.correct, self.alternate, self.photo_button)
        for button in buttons:
            fix_size(button, 68, 44)
        self.name_field.setFont(style.font(24, 600))
        self.name_field.setProperty("textSize", 24)
        top = row(self.name, self.name_field, *buttons, wide=self.name)
        top.setStretch(1, 1)
        fix_size(self.origin, height=28)
        words = QVBoxLayout()
        words.setSpacing(0)
        for part, share in ((row(self.origin, self.pronunciation), 0), (row(self._note), 0), (row(self.notes), 1)):
            words.addLayout(part, share)
        beside_the_photo = row(self.photo, words, wide=self.notes)
        beside_the_photo.setSpacing(12)
        beside_the_photo.setStretch(1, 1)
        self._about = QWidget()
        self._about.setLayout(beside_the_photo)
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._about_or_throw = QStackedWidget()
        self._about_or_throw.addWidget(self._about)
        self._about_or_throw.addWidget(self._throws)
        self.column.setContentsMargins(11, 4, 7, 4)
        self.column.setSpacing(0)
        self.add(top, self._about_or_throw, tall=self._about_or_throw)

    def present_throw(self, prompt: ThrowPrompt | None) -> None:
        self._about_or_throw.setCurrentWidget(self._throws if prompt else self._about)
        mark_waiting(self, prompt)
        if prompt:
            self._throws.line.present(prompt)

    def change_photo(self) -> None:
        if self._contestant:
            PhotoDialog(self._contestant, self._editor, self.window()).open()

    def present(self, snapshot: Snapshot) -> None:
        booking = snapshot.present_booking
        self._contestant = contestant_on_the_floor(snapshot)
        self.name_field.offer(self._contestant)
        self.name.set_colours(style.NEXT_TEXT if snapshot.standing_by else style.TEXT if booking else style.DIMMED)
        self.name.setText((booking.contestant or "No name") if booking else "Nobody is on the floor yet")
        self.pronunciation.setText(f"Say: {booking.pronunciation}" if booking and booking.pronunciation else "")
        self.pronunciation.setVisible(bool(self.pronunciation.text()))
        about = (
            (_standing(snapshot), booking.episode and f"Episode {booking.episode}", booking.hometown) if booking else ()
        )
        self.origin.setText(" · ".join(filter(None, about)))
        self.photo.show_photo(booking.photo_id if booking else "")
        self.notes.setText(booking.notes if booking else "")
        for button in (self.correct, self.alternate, self.photo_button):
            button.present(booking is not None)


def _standing(snapshot: Snapshot) -> str:
    if snapshot.standing_by:
        return "Standing by, not on air"
    return "Playing" if snapshot.state.unfinished else "Has played"
