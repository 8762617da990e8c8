import pytest

from studio.show.public_view import view_with_no_game
from tests.pictures import differing, picture
from ui.graphics.scenes.compose import Framing

LINED_UP = view_with_no_game() | {"lineup": True}
BARS = ["#bfbfbf", "#bfbf00", "#00bfbf", "#00bf00", "#bf00bf", "#bf0000", "#0000bf", "#000000"]


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_the_whole_pattern_is_seen_in_any_shape_with_its_mark_where_the_key_is_clear(loaded_theme, layout):
    image = picture(loaded_theme, LINED_UP, framing=Framing(layout), clock=0.5)
    width, height = image.width(), image.height()
    assert [image.pixelColor(width * (2 * bar + 1) // 16, height // 8).name() for bar in range(8)] == BARS
    assert image.pixelColor(width // 2, height * 9 // 10).name() == "#ffe600"
    assert image.pixelColor(width * 3 // 4, height * 9 // 10).alpha() == 0


def test_the_mark_stands_still_on_the_consoles_monitor(loaded_theme):
    early, late = (picture(loaded_theme, LINED_UP, framing=Framing(rests=True), clock=clock) for clock in (0.2, 0.7))
    assert differing(early, late) == 0
