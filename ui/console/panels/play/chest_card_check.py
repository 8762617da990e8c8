"""Records whether a physical chest's card had the amount that the board showed."""

from studio.show.asides import CheckChestCard
from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row
from ui.widgets.fitted_label import FittedLabel


class ChestCardCheckPanel(Panel):
    def __init__(self, submit: Submit) -> None:
        super().__init__("Does the card match?")
        self.opened = FittedLabel(18, 600, height=24)
        self.matched = KeyButton("It matches", keys.CHEST_CARD_MATCHED, 16, 44)
        self.differed = KeyButton("It differs", keys.CHEST_CARD_DIFFERED, 16, 44)
        self.matched.clicked.connect(lambda: submit(CheckChestCard(True)))
        self.differed.clicked.connect(lambda: submit(CheckChestCard(False)))
        self.add(self.opened, row(self.matched, self.differed))

    def present(self, snapshot: Snapshot) -> None:
        history = snapshot.state.history
        self.setVisible(bool(history and history.physical))
        opening = history.latest_opening if history and history.physical else None
        verdict = history.chest_cards_matched.get(opening.seq) if history and opening else None
        self.opened.setText(opening.game.pieces.describe_played() if opening else "No chest is open yet")
        self.opened.set_colours(style.AMBER if opening and verdict is None else style.MUTED)
        self.matched.present(opening is not None, style.GREEN if verdict else style.CONTROL)
        self.differed.present(opening is not None, style.RED if verdict is False else style.CONTROL)
