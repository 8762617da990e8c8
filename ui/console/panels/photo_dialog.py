"""Adds, changes or removes a contestant's photo. A new one is seen as the board will crop it before it is used."""

from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from studio.app.services.contestant_editor import ContestantEditor
from studio.common.errors import Refused
from studio.show.for_operator.alternates import Contestant
from ui.console.panels.asking_dialog import AskingDialog
from ui.console.panels.photo import PhotoThumbnail
from ui.widgets.controls import Button, Note, row
from ui.widgets.threads.background import when_done
from ui.widgets.zoom import zoomed

_SIDE = 200
_KINDS = "Photos (*.jpg *.jpeg *.png *.webp);;All files (*)"


class PhotoDialog(AskingDialog):
    def __init__(self, contestant: Contestant, editor: ContestantEditor, parent: QWidget) -> None:
        super().__init__(f"The photo of {contestant.name}", parent)
        self._contestant = contestant
        self._editor = editor
        self._reading: Future[str] | None = None
        self._new_photo_id = ""
        self.thumbnail = PhotoThumbnail(_SIDE, editor.load_photo)
        self.about = Note(17)
        self.about.setMinimumHeight(zoomed(self, _SIDE))
        self.about.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.remove = Button("&No photo", lambda: self._change_to(""))
        self.remove.setEnabled(bool(contestant.booking.photo_id))
        self.use = Button("&Use it", lambda: self._change_to(self._new_photo_id))
        self.use.setEnabled(False)
        choose = Button("&Choose a file…", self._ask_for_a_file)
        self.lay_out(row(self.thumbnail, self.about, wide=self.about), answers=(self.remove, choose, self.use))
        self._show_present_photo()

    def read(self, file: Path) -> None:
        self._reading = self._editor.read_new_photo(file)
        self.use.setEnabled(False)
        self.message.show_message(f"Reading {file.name}… It is safe to cancel.")
        when_done(self._reading, self, self._show_new_photo)

    def _ask_for_a_file(self) -> None:
        chooser = QFileDialog(self, self.windowTitle(), "", _KINDS)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.fileSelected.connect(lambda name: self.read(Path(name)))
        chooser.open()

    def _show_present_photo(self) -> None:
        photo_id = self._contestant.booking.photo_id
        self._show(photo_id, "This is the present photo." if photo_id else "There is none. Choose a JPEG, PNG or WebP.")

    def _show_new_photo(self, reading: Future[str]) -> None:
        if reading is not self._reading:
            return
        try:
            self._new_photo_id = reading.result()
        except Refused as refusal:
            self.message.show_message(str(refusal), fault=True)
            self._show_present_photo()
            return
        self.message.show_message("")
        self._show(self._new_photo_id, f"Is this {self._contestant.name}?")
        self.use.setEnabled(True)

    def _show(self, photo_id: str, words: str) -> None:
        self.thumbnail.show_photo(photo_id)
        self.about.setText(words + ("\nA change goes to the board at once." if self._contestant.game else ""))

    def _change_to(self, photo_id: str) -> None:
        self.accept_once_done(self._editor.change_photo(self._contestant, photo_id))
