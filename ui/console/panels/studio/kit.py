"""Writes the kit from which a spare console sets itself up."""

from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.app.services.kit_writer import KitWriter, KitWriting
from studio.app.services.setup_editor import KIT_SUFFIX
from studio.common.errors import Refused
from ui.widgets.controls import Button, Note, ask_to_save, labelled, row
from ui.widgets.field import secret_field
from ui.widgets.progress_note import ProgressNote
from ui.widgets.threads.background import when_done

_ABOUT = (
    "1.  Choose a passphrase, and write the kit to a stick. It holds the chests' key and all of this set-up.\n\n"
    "2.  On the spare's machine, start mmc-studio, choose Be the spare, and open the kit.\n\n"
    "From then on the spare keeps up with every change through the mirror."
)


class KitPanel(QWidget):
    def __init__(self, write_kit: KitWriter, show_name: str) -> None:
        super().__init__()
        self._write_kit = write_kit
        self._suggested = Path.home() / f"{show_name}{KIT_SUFFIX}"
        about = Note(17)
        self.passphrase = secret_field()
        self.again = secret_field()
        self.write = Button("Write the &kit…", self._write)
        self.note = ProgressNote(16)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 8, 0)
        column.addWidget(about)
        column.addLayout(row(labelled("&Passphrase", self.passphrase), labelled("Again", self.again)))
        column.addLayout(row(self.write, None))
        column.addWidget(self.note)
        column.addStretch()
        about.show_message(_ABOUT)
        self._follow_the_latest()

    def choose_file(self) -> Path | None:
        return ask_to_save(self, "Write the spare's kit", self._suggested, KIT_SUFFIX)

    def _write(self) -> None:
        passphrase = self.passphrase.text()
        if not passphrase or passphrase != self.again.text():
            self.note.stop_following()
            self.note.show_message("Type the same passphrase twice.", fault=True)
            return
        self.window().setFocus()
        path = self.choose_file()
        if path:
            self._write_kit(path, passphrase)
            self._follow_the_latest()

    def _follow_the_latest(self) -> None:
        if writing := self._write_kit.latest:
            self.note.follow("Writing the kit", writing.progress)
            when_done(writing.outcome, self, lambda _: self._say_how_it_went(writing))

    def _say_how_it_went(self, writing: KitWriting) -> None:
        if writing is not self._write_kit.latest:
            return
        self.note.stop_following()
        try:
            writing.outcome.result()
        except Refused as refusal:
            self.note.show_message(str(refusal), fault=True)
            return
        self.note.show_message(f"Wrote {writing.path}. Delete it once the spare has it.")
        for field in (self.passphrase, self.again):
            field.setText("")
