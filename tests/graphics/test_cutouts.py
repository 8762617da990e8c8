"""Art without its transparent margin, and the unpacked copies of it that a board keeps on disk."""

import errno

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from ui.graphics.art.cutouts import cut_out
from ui.graphics.art.images import blank
from ui.graphics.art.picture import Picture

TOKEN = (80, 100, False, "")


def with_a_patch(side, patch):
    image = blank(side, side)
    with QPainter(image) as painter:
        painter.fillRect(patch, QColor(200, 100, 50, 128))
    return image


@pytest.mark.parametrize("side", [40, 600], ids=["in the heap", "in memory of its own"])
def test_a_cutout_keeps_a_margin_of_one_pixel_and_gives_the_whole_image_back(qapp, side):
    image = with_a_patch(side, QRect(5, 9, 10, side - 20))
    cutout = cut_out(image)
    assert (cutout.left, cutout.top, cutout.image.width(), cutout.image.height()) == (4, 8, 12, side - 18)
    assert cutout.whole() == image


@pytest.fixture
def token(loaded_theme, monkeypatch, tmp_path):
    """A picture as a board has it, with an empty cache."""
    monkeypatch.setenv("MMC_STUDIO_CACHE_FOLDER", str(tmp_path))
    monkeypatch.setattr(Picture, "keeps_drawings_unpacked", True)
    return loaded_theme.artwork.pictures["token"]


def test_an_unpacked_drawing_is_the_same_and_needs_no_png(token, tmp_path):
    decoded = cut_out(token.image(*TOKEN))
    token.cutout(*TOKEN)
    (png,) = tmp_path.glob("themes/*.png")
    png.unlink()
    assert token.cutout(*TOKEN) == decoded
    assert not png.exists()


@pytest.mark.parametrize("kept_bytes", [3, 1000])
def test_an_unpacked_drawing_that_was_cut_short_is_not_used_and_is_made_again(token, tmp_path, kept_bytes):
    first = token.cutout(*TOKEN)
    (entry,) = tmp_path.glob("themes/*.cutout")
    whole = entry.read_bytes()
    entry.write_bytes(whole[:kept_bytes])
    assert [token.cutout(*TOKEN), token.cutout(*TOKEN)] == [first, first]
    assert entry.read_bytes() == whole


def test_a_full_disk_does_not_keep_a_drawing_off_the_air(token, monkeypatch):
    def write_to_a_full_disk(cutout, path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("ui.graphics.art.picture.write_unpacked", write_to_a_full_disk)
    assert token.cutout(*TOKEN) == cut_out(token.image(*TOKEN))
