"""One caption on the Wording page: its label, the default's words, and a field for the theme's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from ui.graphics.theme.captions import CAPTIONS
from ui.preview.controls.look import bar, note, quiet_label
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.wording import fault_in, meaning_of
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Note


class _Words(QLineEdit):
    entered = Signal()  # It has been clicked or tabbed into.
    escaped = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.entered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)


class CaptionRow(QWidget):
    """Words that cannot be saved stay in the field, with the reason, until they are mended or Esc is pressed."""

    grew = Signal()

    def __init__(self, key: str, open_theme: OpenTheme, is_in_english: Callable[[], bool]) -> None:
        super().__init__()
        self._key = key
        self._open_theme = open_theme
        self._is_in_english = is_in_english
        self._usual = open_theme.editor.default.design.captions[key]
        self.words = _Words()
        self.words.setAccessibleName(CAPTIONS[key].label)
        self.mark = Label("", 13, 600)
        self.fault = Note()
        self.fault.hide()
        usual = quiet_label(self._usual, elastic=True)
        usual.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        usual.setToolTip("The default's words")
        names = bar(Label(CAPTIONS[key].label, 14), 6, usual)
        names.setStretchFactor(usual, 1)

        self.blanks = {
            blank: Button(f"{{{blank}}}", partial(self.words.insert, f"{{{blank}}}")) for blank in CAPTIONS[key].blanks
        }
        self.keep = Button("Keep these words", self._save)
        self.reset = Button("Use the default's", self._reset)
        self.details = QWidget(visible=False)  # It is shown for the caption that was last gone to.
        details = QVBoxLayout(self.details)
        details.setContentsMargins(0, 2, 0, 4)
        details.setSpacing(4)
        for blank, button in self.blanks.items():
            button.setToolTip("Put it in at the cursor")
            line = bar(button, 4, note(meaning_of(key, blank)))
            line.setStretch(2, 1)
            details.addLayout(line)
        details.addLayout(bar(self.keep, self.reset, None))

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        column.addLayout(names)
        column.addLayout(bar(self.words, self.mark))
        column.addWidget(self.fault)
        column.addWidget(self.details)
        self.words.editingFinished.connect(self._on_finished)
        self.words.returnPressed.connect(self._on_enter)
        self.words.escaped.connect(self._abandon)

    def refresh(self) -> None:
        saved = self._open_theme.theme.design.captions[self._key]
        if self.words.text() == saved:
            self.words.setModified(False)
        elif not self.words.isModified():
            self.words.setText(saved)
            self.words.setCursorPosition(0)
        if not self.words.isModified():
            self.fault.hide()
        is_in_english = self._is_in_english()
        self.mark.setText("In English" if is_in_english else "From the rules" if "{title}" in saved else "")
        self.mark.set_colours(style.ATTENTION_TEXT if is_in_english else style.MUTED)
        self.mark.setVisible(bool(self.mark.text()))
        self.keep.setVisible(is_in_english)
        self.reset.setVisible(saved != self._usual)

    def _on_finished(self) -> None:
        if self.words.isModified():
            self._save()

    def _on_enter(self) -> None:
        """Leaves the field, which saves it. Words that are still the default's are kept as the theme's own."""
        if fault_in(self._key, self.words.text()):
            return
        if self._is_in_english() and not self.words.isModified():
            self._save()
        self.words.clearFocus()

    def _save(self) -> None:
        fault = fault_in(self._key, self.words.text())
        if not fault:
            self._change(self.words.text())
        if self.words.isModified():  # If the theme refused good words, the notice over the picture says why.
            self.fault.show_message(f"Not saved. {fault or 'Press Enter here to try again.'}", fault=True)
            self.grew.emit()

    def _reset(self) -> None:
        self._abandon()
        self._change(None)

    def _abandon(self) -> None:
        self.words.setModified(False)
        self.words.clearFocus()
        self.refresh()

    def _change(self, words: str | None) -> None:
        self._open_theme.change(f"reword “{self._usual}”", {("captions", self._key): words})
