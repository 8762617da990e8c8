"""The officer's choice of whose loading to print, and a card that differs, in the real window."""

import pytest
from PySide6.QtGui import QPdfWriter

from studio.sealing.dealer import Dealer
from studio.sealing.officer import hash_passphrase
from studio.show.booking import Booking
from studio.show.commands import Press, UseRundown
from studio.show.console_commands import AppointOfficer, GiveReason, PrintLoading

pytestmark = pytest.mark.parametrize("is_live", [True])
RUNDOWN = tuple(Booking(game="chest", contestant=name, id=name[:3]) for name in ("Alex Example", "Sam Placeholder"))


def give(operator, *commands):
    for command in commands:
        operator.running_show.submit(command).result()
    operator.settle()


def test_the_officer_chooses_whose_loading_and_confirms_before_one_is_discarded(operator, tmp_path):
    def printed_for():
        return operator.running_show.snapshot.state.carried_over.ahead_is_for.name

    give(operator, UseRundown(RUNDOWN), AppointOfficer("Lee Example", hash_passphrase("an example phrase")))
    operator.press("Ctrl+H Down Down Alt+R")
    page = operator.window.page
    page.choose_paper = lambda: QPdfWriter(str(tmp_path / "cards.pdf"))
    assert "walk-on's name" in page.note.text()
    operator.press("Up Alt+A Alt+P")
    operator.type("an example phrase")
    operator.press("Alt+R")
    assert printed_for() == "Sam Placeholder"
    operator.press("Alt+L")
    operator.type("Kim Stand-In")
    operator.press("Alt+P")
    operator.type("an example phrase")
    operator.press("Alt+R")
    assert "for Sam Placeholder is discarded" in page.print_next.notice.text()
    operator.wait(lambda: page.print_next.awaits_second_press)
    operator.press("Alt+R")
    assert printed_for() == "Kim Stand-In"


def test_a_card_that_differs_greys_take_and_keeps_its_alarm_until_the_producer_rules(operator, peer):
    show, play = operator.running_show, operator.window.play
    give(operator, UseRundown(RUNDOWN), AppointOfficer("Lee Example", "a hash"), PrintLoading(ahead=True), Press.NEXT)
    lowest = Dealer(live=True).loading_of(show.snapshot.state.history.seal_in_force).index(1000)
    operator.press(f"{'ABCDEFGHIJ'[lowest]} Space")
    assert operator.window.side.card_check.next_step.text().endswith("$1,000. Does its card match?")
    operator.press("Ctrl+Y")
    assert operator.window.side.card_check.next_step.text() == "Change the cards to pick 2's."
    operator.press("Ctrl+N Space F10 Space Ctrl+Y")
    assert [peer.ask(show.address, f"/studio/{name}")["status"] for name in ("resume", "take")] == ["error", "error"]
    assert (operator.view["phase"], play.take_panel.take.isEnabled()) == ("reveal", False)
    assert "Settle page (Ctrl+I)" in operator.window.side.card_check.next_step.text()
    assert "did not match" in show.snapshot.card_alarm
    give(operator, GiveReason(show.snapshot.questions[0].entries[0], "Pat Example", "The board stands"))
    operator.press("F10 Space")
    assert (operator.view["phase"], show.snapshot.card_alarm) == ("offer", "")
