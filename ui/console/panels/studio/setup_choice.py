"""Asks which version to keep of a setting that both consoles have changed, one setting at a time."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QVBoxLayout

from studio.app.services.show_setup import Choice
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import row
from ui.widgets.two_press_button import TwoPressButton


class SetupChoicePanel(Panel):
    def __init__(self, choose: Callable[[str, bool], object]) -> None:
        """Makes the panel, hidden until there is something to choose. `choose` gets a key, and True for theirs."""
        super().__init__()
        self._choose = choose
        self._choice: Choice | None = None
        self.question = Label(size=21, weight=600, elastic=True)
        self.question.setWordWrap(True)
        self.question.set_colours(style.ATTENTION)
        self.ours, self.theirs = (Label(size=18, elastic=True) for _ in range(2))
        self.keep = self._button("&Keep this console's", use_theirs=False)
        self.use = self._button("&Use the other console's", use_theirs=True)
        columns = []
        for label, button in ((self.ours, self.keep), (self.theirs, self.use)):
            label.setWordWrap(True)
            columns.append(QVBoxLayout())
            columns[-1].addWidget(label, 1)
            columns[-1].addWidget(button)
        self.add(self.question, row(*columns))
        self.hide()

    def present(self, choices: Sequence[Choice]) -> None:
        self._choice = choice = choices[0] if choices else None
        self.setVisible(choice is not None)
        if choice:
            more = f" ({len(choices) - 1} more after this.)" if len(choices) > 1 else ""
            self.question.setText(f"The two consoles differ in {choice.what}. Which is right?{more}")
            self.ours.setText(f"Here: {choice.ours}")
            self.theirs.setText(f"There: {choice.theirs}")

    def _button(self, text: str, use_theirs: bool) -> TwoPressButton:
        def describe() -> str:
            choice = self._choice
            return (
                f"For {choice.what}, both consoles will have: {choice.theirs if use_theirs else choice.ours}."
                if choice
                else ""
            )

        return TwoPressButton(text, lambda: self._choice and self._choose(self._choice.key, use_theirs), describe)
