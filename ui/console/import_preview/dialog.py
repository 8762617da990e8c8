"""Shows what importing a spreadsheet would do. Nothing changes until the operator presses Import.

The dialog is modal, so of the console's keys only Hold and Clear reach the show. Neither Space nor Enter imports, since
an operator's hand goes to those by habit. The show can still move on, from a remote or the floor, and the preview is
then made again.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from studio.app.services.rundown_importer import ImportPreview, RundownImporter
from studio.common.errors import Refused
from studio.common.progress import Progress
from studio.show.booking import names_to_be_drawn
from studio.show.for_operator.same_person import NO_ANSWERS, Answers, SamePersonQuestion
from studio.show.snapshot import Snapshot
from ui.console.import_preview.choices_form import ChoicesForm
from ui.console.import_preview.lines import LineList, SentenceList, differences_in, summary_of
from ui.console.import_preview.same_person import SamePersonDialog
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Note, row
from ui.widgets.threads.background import when_done

_SHARE_OF_WINDOW = 0.9
_ROWS_MOVED_BY: dict[int, int] = {
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_PageUp: -10,
    Qt.Key.Key_PageDown: 10,
}
_PROGRESS_MS = 200
_SLOW_MS = 5000
_SLOW = "The file is slow to read. If it is on a share or a stick, check that. It is safe to cancel."
_GAME_IN_PLAY = "A game is in play. While this is open, the only keys that reach it are Hold and Clear."


class ImportDialog(QDialog):
    imported = Signal(list)  # carries the notes that the preview did not show

    def __init__(
        self, path: Path, importer: RundownImporter, warning_of_missing_letters: Callable[[str], str], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import a rundown")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._path = path
        self._importer = importer
        self._warning_of_missing_letters = warning_of_missing_letters
        self._preview: ImportPreview | None = None  # the one that is shown
        self._awaited: Future[ImportPreview] | None = None
        self._is_importing = False
        self._skipped: dict[int, str | None] = {}  # the name that each skipped row had
        self._answers = NO_ANSWERS  # those given so far, since one question can lead to another
        self.question: SamePersonDialog | None = None

        self.summary = Note(18)
        self.form = ChoicesForm()
        self.form.changed.connect(self.read)
        self.lines = LineList()
        self.lines.picked.connect(self._show_skip_button)
        self.lines.itemDoubleClicked.connect(self._skip_or_bring_back)
        self.skip_button = Button("&Skip this row", self._skip_or_bring_back)
        self.differences = SentenceList("What differs from the present rundown")
        self.notes = SentenceList("Left out, or to be checked")
        self._sentences = QWidget(visible=False)  # It holds those two lists.
        self.message = Note(16)
        self.game_in_play = Label(size=16, elastic=True)
        self.game_in_play.set_colours(style.ATTENTION)
        self.import_button = Button("&Import", self._import)
        self.slow_timer = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self.slow_timer.timeout.connect(lambda: self.summary.show_message(_SLOW, fault=True))
        self._progress = Progress()  # of the latest reading
        self._photos_shown = 0
        self._progress_timer = QTimer(self, interval=_PROGRESS_MS)
        self._progress_timer.timeout.connect(self._show_progress)
        self.finished.connect(self._stop_reading)
        self._lay_out()
        self.resize(parent.window().size() * _SHARE_OF_WINDOW)
        self.setFocus()
        self.read()

    def _lay_out(self) -> None:
        menus = QScrollArea(widgetResizable=True)
        menus.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        menus.setSizeAdjustPolicy(QScrollArea.SizeAdjustPolicy.AdjustToContents)
        menus.setWidget(self.form)
        self.form.setAutoFillBackground(False)
        lists = QVBoxLayout()
        lists.addWidget(self.lines, 5)
        sentences = QHBoxLayout(self._sentences)
        sentences.setContentsMargins(0, 0, 0, 0)
        sentences.addWidget(self.differences, 2)
        sentences.addWidget(self.notes, 3)
        lists.addWidget(self._sentences, 4)
        middle = QHBoxLayout()
        middle.setSpacing(2 * style.GAP)
        middle.addWidget(menus, 1)
        middle.addLayout(lists, 3)
        read_again, cancel = Button("&Read the file again", self.read), Button("Cancel (Esc)", self.reject)
        buttons = (self.skip_button, read_again, cancel, self.import_button)
        for button in buttons:
            button.setAutoDefault(False)
            button.setMinimumWidth(150)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(18, 14, 18, 14)
        whole.setSpacing(style.GAP)
        whole.addWidget(Label(f"Import {self._path.name}", 24, 600, elastic=True))
        whole.addWidget(self.summary)
        whole.addLayout(middle, 1)
        whole.addWidget(self.message)
        whole.addLayout(row(self.game_in_play, *buttons, wide=self.game_in_play))

    def present(self, snapshot: Snapshot) -> None:
        self.game_in_play.setText(_GAME_IN_PLAY if snapshot.state.unfinished else "")
        if self._is_idle and self._preview and self._preview.is_out_of_date(snapshot):
            self.read("The show has moved on, so this preview was made again.")

    def read(self, reason: str = "") -> None:
        if self._is_importing:
            return
        if self.question:
            self.question.reject()
        choices = replace(self.form.choices, skipped_rows=frozenset(self._skipped))
        self._progress.cancel()
        self._progress, self._photos_shown = Progress(), 0
        self._awaited = self._importer.preview(self._path, choices, self._progress)
        self._progress_timer.start()
        self._show_skip_button()
        self.import_button.setEnabled(False)
        self.summary.show_message("Reading the file…")
        self.slow_timer.start()
        self.message.show_message(reason)
        when_done(self._awaited, self, self._show_preview)

    def reject(self) -> None:
        if not self._is_importing:  # Once the import has begun it is too late to cancel, and the outcome must be shown.
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Moves among the names with the arrow keys and the page keys, since their list never has the focus."""
        if event.key() in _ROWS_MOVED_BY:
            self.lines.step(_ROWS_MOVED_BY[event.key()])
        else:
            super().keyPressEvent(event)

    @property
    def _is_idle(self) -> bool:
        return self._awaited is None and not self._is_importing

    def _show_progress(self) -> None:
        done, total = self._progress.steps
        if done != self._photos_shown:
            self._photos_shown = done
            self.summary.show_message(f"Reading the photos: {done} of {total}.")
            self.slow_timer.start()

    def _stop_reading(self) -> None:
        self._progress.cancel()
        self._importer.forget_photos()

    def _show_preview(self, done: Future[ImportPreview]) -> None:
        if done is not self._awaited:  # Another choice has been made since.
            return
        self._awaited = None
        self.slow_timer.stop()
        self._progress_timer.stop()
        try:
            preview = done.result()
        except Refused as refusal:
            self._preview = None
            self.summary.show_message(str(refusal), fault=True)
            return
        self._preview = preview
        reading = preview.reading
        self.form.present(reading)
        self.lines.present(preview)
        if any(self.lines.name_in(row) != name for row, name in self._skipped.items()):
            self._skipped.clear()
            self.read("The rows have changed, so none is skipped any more.")
            return
        self._show_skip_button()
        self.differences.present(differences_in(preview))
        font_warnings = map(self._warning_of_missing_letters, names_to_be_drawn(reading.bookings))
        self.notes.present([*filter(None, font_warnings), *preview.notes])
        self._sentences.setVisible(bool(self.differences.rows or self.notes.rows))
        self.import_button.setEnabled(not reading.fault)
        if reading.fault:
            self.summary.show_message(reading.fault.replace(str(self._path), self._path.name), fault=True)
        else:
            self.summary.show_message(f"{summary_of(preview)} Nothing changes until you press Import.")
            self.summary.set_colours(style.TEXT)

    def _show_skip_button(self) -> None:
        row = self.lines.chosen_row
        self.skip_button.setEnabled(row is not None and not self._is_importing)
        self.skip_button.setText("Un&skip this row" if row in self._skipped else "&Skip this row")

    def _skip_or_bring_back(self) -> None:
        row = self.lines.chosen_row
        if row is None or self._is_importing:
            return
        if row in self._skipped:
            del self._skipped[row]
        else:
            self._skipped[row] = self.lines.name_in(row)
        self.read()

    def _import_as_answered(self, answers: Answers) -> None:
        self._import(self._answers.followed_by(answers))

    def _import(self, answers: Answers = NO_ANSWERS) -> None:
        if self._is_idle and self._preview:
            self._answers = answers
            self._set_importing(True)
            when_done(self._importer.confirm(self._preview, answers), self, self._finish_importing)

    def _finish_importing(self, done: Future[list[str]]) -> None:
        self._set_importing(False)
        try:
            notes = done.result()
        except SamePersonQuestion as question:
            self.question = SamePersonDialog(question, self._import_as_answered, self)
            self.question.finished.connect(self._forget_question)
            self.question.open()
        except Refused as refusal:
            self.read()
            self.message.show_message(str(refusal), fault=True)
        else:
            self.imported.emit(notes)
            self.accept()

    def _set_importing(self, is_importing: bool) -> None:
        self._is_importing = is_importing
        self.message.show_message("Importing…" if is_importing else "")
        self.form.setEnabled(not is_importing)
        self.import_button.setEnabled(not is_importing)
        self._show_skip_button()

    def _forget_question(self) -> None:
        self.question = None
