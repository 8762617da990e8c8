"""Shows a throw that is waiting or was set aside, with the buttons that deal with it."""

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from studio.show.for_operator.throw_prompts import ThrowPrompt
from studio.show.questions import Kind
from ui.console import keys
from ui.console.throw_actions import ThrowActions
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.zoom import fix_size


class ThrowLine(QWidget):
    """What the throw is, with Use and Set aside while it waits."""

    def __init__(self, actions: ThrowActions) -> None:
        super().__init__()
        self.headline = FittedLabel(21, 700, height=25)
        self.headline.set_colours(style.ATTENTION_TEXT)
        self.advice = FittedLabel(16, height=19)
        self.use = KeyButton("Use it", keys.USE_THROWS[0], 17, 44)
        self.set_aside = KeyButton("Set aside", keys.SET_THROW_ASIDE, 17, 44)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.headline)
        words.addWidget(self.advice)
        line = row(words, self.use, self.set_aside, wide=self.headline)
        line.setStretch(0, 1)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for button, action in ((self.use, actions.use), (self.set_aside, actions.set_aside)):
            fix_size(button, width=84)
            button.pressed.connect(action)  # By the time of the release, another throw could be shown.

    def present(self, prompt: ThrowPrompt) -> None:
        self.headline.setText(prompt.headline)
        self.advice.setText(prompt.advice)
        self.use.present(prompt.is_due, style.ATTENTION if prompt.is_due else style.CONTROL)
        for button in (self.use, self.set_aside):
            button.setVisible(prompt.waiting is not None)


class ThrowPanel(QWidget):
    """The throw and its ready-made reasons. It has the place of the contestant's notes, so that no control moves."""

    def __init__(self, actions: ThrowActions) -> None:
        super().__init__()
        self.line = ThrowLine(actions)
        self.reasons = [
            KeyButton(why, key, 15, 38) for key, why in zip(keys.READY_REASONS, Kind.THROW.ready_reasons, strict=False)
        ]
        buttons = row(*self.reasons)
        for place, button in enumerate(self.reasons):
            button.pressed.connect(lambda why=button.label: actions.give_reason(why))
            buttons.setStretch(place, len(button.label))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(3)
        column.addWidget(self.line)
        column.addLayout(buttons)


def mark_waiting(panel: Panel, prompt: ThrowPrompt | None) -> None:
    """Frames a panel in orange while a throw is waiting. The frame is always there, unseen, so that nothing shifts."""
    colour = style.ATTENTION if prompt and prompt.waiting else "transparent"
    sheet = f"QFrame#panel {{ border: 3px solid {colour}; }}"
    if sheet != panel.styleSheet():
        panel.setStyleSheet(sheet)
