"""A small dialog that asks the operator one thing."""

from concurrent.futures import Future

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QVBoxLayout, QWidget

from studio.common.errors import Refused
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Note, row
from ui.widgets.threads.background import when_done
from ui.widgets.zoom import zoom_fixed_sizes, zoom_of, zoomed

_WIDTH = 680
_KEYS = "While this is open, the only keys that reach the show are Hold and Clear."


class AskingDialog(QDialog):
    """Open it only in direct answer to a key or a click, so that it never takes the keyboard by surprise.

    Neither Space nor Enter answers it, since an operator's hand goes to those by habit.
    """

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setProperty("zoom", zoom_of(parent))
        self.setMinimumWidth(zoomed(self, _WIDTH))
        self.title = Label(title, 24, 600, elastic=True)
        self.message = Note(16)
        self.message.hide()
        self._answers: tuple[Button, ...] = ()

    def lay_out(self, *parts: QWidget | QLayout, answers: tuple[Button, ...], tall: QWidget | None = None) -> None:
        """Puts the parts one below another, over the message and a row of Cancel and the `answers`."""
        self._answers = answers
        buttons = (Button("Cancel (Esc)", self.reject), *answers)
        for button in buttons:
            button.setAutoDefault(False)
        about_keys = Label(_KEYS, 14)
        about_keys.set_colours(style.MUTED)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(18, 14, 18, 14)
        whole.setSpacing(style.GAP)
        for part in (self.title, *parts, self.message, row(*buttons), about_keys):
            if isinstance(part, QLayout):
                whole.addLayout(part)
            else:
                whole.addWidget(part, 1 if part is tall else 0)
        zoom_fixed_sizes(self)
        self.setFocus()

    def accept_once_done(self, work: Future[None]) -> None:
        """Closes when the work is done, so that no TAKE can overtake it, or else shows why it was refused.

        Meanwhile the answers are disabled, and Esc still closes it.
        """
        answers = [button for button in self._answers if button.isEnabled()]

        def finish(done: Future[None]) -> None:
            for button in answers:
                button.setEnabled(True)
            try:
                done.result()
            except Refused as refusal:
                self.message.show_message(str(refusal), fault=True)
            else:
                self.accept()

        for button in answers:
            button.setEnabled(False)
        when_done(work, self, finish)
