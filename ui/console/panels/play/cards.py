"""Brings the name super, the slate and the recap in and out."""

from studio.show.cards import CARD_COMMANDS
from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row

_LABELS = {"card/name": "Name", "card/slate": "Slate", "card/recap": "Recap", "card/off": "Out"}


class CardsPanel(Panel):
    def __init__(self, submit: Submit) -> None:
        super().__init__("Cards")
        self.buttons = {name: KeyButton(label, keys.CARDS[name], 16, 44) for name, label in _LABELS.items()}
        for name, button in self.buttons.items():
            button.clicked.connect(lambda _, name=name: submit(CARD_COMMANDS[name]))
        self.add(row(*self.buttons.values()))

    def present(self, snapshot: Snapshot) -> None:
        on_air = f"card/{snapshot.view['card']}"
        for name, button in self.buttons.items():
            colour = style.ATTENTION if name == on_air else style.CONTROL
            button.present(name in snapshot.prompts.available_commands, colour)
