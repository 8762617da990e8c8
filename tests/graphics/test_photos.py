import pytest
from PIL import Image

from studio.common.files.stored_photos import photos_folder
from studio.show.commands import Press, UseRundown
from studio.show.rulings import Award
from tests.photo_files import import_with_photos
from ui.cli.rendering.taped_game import read_taped_game
from ui.graphics.clip import views_of
from ui.graphics.engine.sprites import SpriteCache


def draws_of(loaded_theme, photo_id):
    return loaded_theme.draw_list_builder.draws_of(lambda canvas: canvas.photo(photo_id, 200), ())


def test_the_example_is_always_there_and_an_unknown_photo_draws_nothing(loaded_theme):
    assert [len(draws_of(loaded_theme, photo_id)) for photo_id in ("example", "", "0" * 12)] == [1, 0, 0]


def test_a_taped_game_has_its_round_photo_and_its_cards(loaded_theme, live, tmp_path):
    (booking,) = import_with_photos(tmp_path / "office", tmp_path, Image.new("RGB", (300, 400), "lime")).bookings
    live.do(UseRundown((booking,)), Press.NEXT, Award(500))
    taped = read_taped_game(tmp_path, 1, "")
    (view,) = taped.with_contestant(views_of([taped.history.game]))
    (draw,) = draws_of(loaded_theme, view["photo"])
    baked = SpriteCache(loaded_theme, 2)[draw.sprite]
    assert (baked.left, baked.top, baked.right, baked.bottom) == (-200, -200, 200, 200)
    assert baked.image.pixelColor(200, 5).getRgb() == pytest.approx((0, 255, 0, 255), abs=3)
    assert baked.image.pixelColor(50, 50).alpha() == 0
    assert taped.views_of_card("name")[-1]["name_card"]["hometown"] == "Testville"
    assert taped.views_of_card("recap")[-1]["recap"]["total"] == 500


def test_a_taped_game_whose_photo_is_missing_says_so(live, tmp_path, capsys):
    (booking,) = import_with_photos(tmp_path / "office", tmp_path, Image.new("RGB", (100, 100), "teal")).bookings
    live.do(UseRundown((booking,)), Press.NEXT)
    (photos_folder(tmp_path) / f"{booking.photo_id}.jpg").unlink()
    read_taped_game(tmp_path, 1, "")
    assert f"Put {booking.photo_id}.jpg back" in capsys.readouterr().err
