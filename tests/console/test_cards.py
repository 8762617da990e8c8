import pytest

from studio.rundown.store import load_rundown
from studio.show.commands import UseRundown
from tests.photo_files import import_with_photos, noise
from tests.support import pick
from ui.graphics.art.photos import PHOTOS


@pytest.fixture
def booking(operator, tmp_path):
    (booking,) = import_with_photos(tmp_path / "office", tmp_path, noise(100, seed=9)).bookings
    operator.running_show.submit(UseRundown((booking,))).result()
    return booking


@pytest.mark.parametrize("is_live", [True])
def test_the_keys_and_buttons_bring_cards_in_and_out_but_never_over_a_game(operator, booking):
    window = operator.window
    operator.press("Ctrl+G Ctrl+8 Ctrl+G")
    assert operator.view["card"] == ""
    operator.press("Ctrl+8")
    assert (operator.view["card"], window.tabs.flags.text()) == ("slate", "SLATE ON AIR")
    operator.click(window.play.cards.buttons["card/name"])
    assert operator.view["name_card"]["name"] == "Person A"
    operator.wait(lambda: booking.photo_id in PHOTOS)  # for the console's own monitor

    operator.press("N Space Ctrl+8 Ctrl+9")
    assert pick(operator.view, "card phase pending") == ("", "input", None)
    operator.wait(lambda: "would hide it" in window.header.banner.text())
    operator.press("6 Space Space 5 Space Space S Space Ctrl+9")
    assert operator.view["recap"]["total"] == 17_000
    operator.press("Ctrl+0")
    assert operator.view["card"] == ""

    operator.press("F7 Ctrl+8")
    assert operator.view["card"] == ""
    operator.wait(lambda: window.second_press.confirmation.awaits_second_press)
    operator.press("Ctrl+8")
    assert operator.view["card"] == "slate"


def test_a_photo_can_be_taken_off_a_line(operator, booking, tmp_path):
    operator.press("Ctrl+R")
    operator.confirm(operator.window.page.photo)
    operator.wait(lambda: load_rundown(tmp_path) == (booking.without_photo(),))
