"""What the preview has to say: a line at the foot of the window, and a notice over the picture that must be read."""

import os
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from ui.preview.controls.look import bar, main_button, quiet_label
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.theme_editor import why_never_changed
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button

_NOTICE_WIDTH = 460
_LOADING = "Loading the theme"


def shortened(text: str, open_theme: OpenTheme) -> str:
    """Takes the theme's folder off the front of each of its files that `text` names."""
    return text.replace(f"{open_theme.folder}{os.sep}", "")


class StatusLine(QFrame):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.message = quiet_label(elastic=True)
        self.hint = quiet_label()
        self.work = quiet_label()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(160, 6)
        layout = bar(self.work, self.progress, self.message, self.hint, margins=(14, 4))
        layout.setSpacing(10)
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self._is_loading = False
        self.show_progress("")
        open_theme.told.connect(self.message.setText)
        open_theme.refused.connect(self.message.clear)
        open_theme.busy.connect(self.show_progress)
        open_theme.loading.connect(self._on_loading)

    def show_progress(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Shows what is being done, and how far it has got.

        With no total, the bar only shows that work is going on. With no `doing`, it hides.
        """
        self._job = doing, done, total
        self._refresh()

    def _on_loading(self, is_loading: bool) -> None:
        self._is_loading = is_loading
        self._refresh()

    def _refresh(self) -> None:
        doing, done, total = self._job
        doing = doing or (_LOADING if self._is_loading else "")
        self.work.setText(doing)
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        for widget in (self.work, self.progress):
            widget.setVisible(bool(doing))


class Notice(QFrame):
    """A message over the picture. It stays until it is closed, or until an edit has been made."""

    def __init__(self, open_theme: OpenTheme, ask_to_copy: Callable[[], None], over: QWidget) -> None:
        super().__init__(over)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._open_theme = open_theme
        self._over = over
        self.text = Label(size=15)
        self.text.setWordWrap(True)
        self.copy_button = main_button("Make a copy…", ask_to_copy)
        layout = bar(self.text, 8, self.copy_button, Button("Close", self.hide), margins=(14, 10))
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        open_theme.refused.connect(self.show_refusal)
        open_theme.copy_needed.connect(self._offer_a_copy)
        open_theme.told.connect(self.hide)
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._centre()
        return False

    def show_refusal(self, text: str) -> None:
        self._show(shortened(text, self._open_theme), style.BAD_TEXT, offers_copy=False)

    def _offer_a_copy(self) -> None:
        folder = self._open_theme.folder
        text = f"{folder.name} is {why_never_changed(folder)}. Make your own copy, and this change goes into it."
        self._show(text, style.TEXT, offers_copy=True)

    def _show(self, text: str, colour: str, offers_copy: bool) -> None:
        self.text.setText(text)
        self.text.set_colours(colour)
        self.copy_button.setVisible(offers_copy)
        self.show()
        self.resize(_NOTICE_WIDTH, self.heightForWidth(_NOTICE_WIDTH))
        self._centre()

    def _centre(self) -> None:
        self.move((self._over.width() - self.width()) // 2, 12)
