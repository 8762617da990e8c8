"""Says which pick's cards belong in the physical chests, and records whether an opened one matched the board."""

from studio.show.asides import CheckChestCard
from studio.show.commands import Submit
from studio.show.for_operator.physical_chests import call_for_cards
from studio.show.game_history import Beat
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
        super().__init__()
        self.next_step = FittedLabel(17, 600, height=40)
        self.matched = KeyButton("It matches", keys.CHEST_CARD_MATCHED, 16, 44)
        self.differed = KeyButton("It differs", keys.CHEST_CARD_DIFFERED, 16, 44)
        self.matched.clicked.connect(lambda: submit(CheckChestCard(True)))
        self.differed.clicked.connect(lambda: submit(CheckChestCard(False)))
        self.add(self.next_step, row(self.matched, self.differed))

    def present(self, snapshot: Snapshot) -> None:
        history = snapshot.state.history
        self.setVisible(bool(history and history.physical))
        opening = history.latest_opening if history and history.physical else None
        verdict = history.chest_cards_matched.get(opening.seq) if history and opening else None
        can_check = bool(history and opening and not history.differing_card)
        self.matched.present(can_check, style.GOOD if verdict else style.CONTROL)
        self.differed.present(can_check, style.BAD if verdict is False else style.CONTROL)
        text, colour = _next_step(snapshot, opening if verdict is None else None)
        self.next_step.setText(text)
        self.next_step.set_colours(colour)


def _next_step(snapshot: Snapshot, unchecked: Beat | None) -> tuple[str, str]:
    """Gives what is to be done next, and its colour. `unchecked` opened a chest whose card has not been checked."""
    state = snapshot.state
    in_hand = (state.in_hand().number,) if state.history else ()
    if any(card.games == in_hand for card in snapshot.played_index.differing_cards):
        return f"The producer must rule, on the Settle page ({SettlePage.key}).", style.BAD_TEXT
    if state.awaits_refilling:
        return f"The officer must print again, on the Chests page ({ChestsPage.key}).", style.ATTENTION_TEXT
    if unchecked:
        return f"{unchecked.game.pieces.describe_played()}. Does its card match?", style.ATTENTION_TEXT
    cards = call_for_cards(state)
    return (cards, style.ATTENTION_TEXT) if cards else ("No chest's card needs checking.", style.MUTED)
