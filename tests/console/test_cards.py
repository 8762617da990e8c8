import pytest
from PySide6.QtWidgets import QApplication

from studio.common.files.stored_photos import photos_folder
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
    assert (operator.view["card"], window.flags.raised) == ("slate", ["SLATE ON AIR"])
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


def test_the_operator_sees_a_photo_before_it_is_on_air_and_is_told_of_a_missing_one(operator, booking, tmp_path):
    stored = photos_folder(tmp_path) / f"{booking.photo_id}.jpg"
    jpeg = stored.read_bytes()
    stored.write_bytes(jpeg[:100])
    operator.press("Ctrl+R")
    in_rundown = operator.window.page.thumbnail
    operator.wait(lambda: in_rundown.is_missing and in_rundown.isVisible())
    stored.write_bytes(jpeg)
    operator.press("Esc N")
    standing_by = operator.window.play.contestant.photo
    operator.wait(lambda: standing_by.picture is not None and standing_by.isVisible())
    assert standing_by.picture == PHOTOS.round_picture(booking.photo_id, standing_by.picture.width())
    assert operator.view["photo"] == ""
    operator.press("Ctrl+R")
    operator.wait(lambda: in_rundown.picture == standing_by.picture)


def test_a_photo_can_be_taken_off_a_line(operator, booking, tmp_path):
    operator.press("Ctrl+R")
    operator.click(operator.window.page.photo)
    operator.click(QApplication.activeModalWidget().remove)
    operator.wait(lambda: load_rundown(tmp_path) == (booking.without_photo(),))
    operator.wait(operator.window.page.thumbnail.isHidden)
