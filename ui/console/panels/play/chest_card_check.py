"""Says which pick's cards belong in the physical chests, and records whether an opened one matched the board."""

from studio.show.asides import CheckChestCard
from studio.show.commands import Submit
from studio.show.for_operator.physical_chests import call_for_cards
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.chests import ChestsPage
from ui.console.pages.settle import SettlePage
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
        self.next_step = FittedLabel(15, 600, height=34)
        self.matched.clicked.connect(lambda: submit(CheckChestCard(True)))
        self.differed.clicked.connect(lambda: submit(CheckChestCard(False)))
        self.add(self.opened, row(self.matched, self.differed), self.next_step)

    def present(self, snapshot: Snapshot) -> None:
        history = snapshot.state.history
        self.setVisible(bool(history and history.physical))
        opening = history.latest_opening if history and history.physical else None
        verdict = history.chest_cards_matched.get(opening.seq) if history and opening else None
        can_check = bool(history and opening and not history.differing_card)
        self.opened.setText(opening.game.pieces.describe_played() if opening else "No chest is open yet")
        self.opened.set_colours(style.AMBER if opening and verdict is None else style.MUTED)
        self.matched.present(can_check, style.GREEN if verdict else style.CONTROL)
        self.differed.present(can_check, style.RED if verdict is False else style.CONTROL)
        text, colour = _next_step(snapshot)
        self.next_step.setText(text)
        self.next_step.set_colours(colour)


def _next_step(snapshot: Snapshot) -> tuple[str, str]:
    state = snapshot.state
    in_hand = (state.in_hand().number,) if state.history else ()
    if any(card.games == in_hand for card in snapshot.played_index.differing_cards):
        return f"The producer must rule, on the Settle page ({SettlePage.key}).", style.LOSS_TEXT
    if state.awaits_refilling:
        return f"The officer must print again, on the Chests page ({ChestsPage.key}).", style.AMBER
    return call_for_cards(state), style.AMBER
