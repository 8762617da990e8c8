"""Writes a theme that is far heavier than usual: as many layouts as it may have, big pictures, and video."""

import itertools

import numpy as np
from PIL import Image

from studio.settings.theme_files import DEFAULT
from tests.bench.video_theme import RATE, backdrop_frames
from tests.videos import write_video
from ui.graphics.theme.layouts import MAX_LAYOUTS
from ui.preview.editing.new_layout import new_layout
from ui.preview.editing.theme_editor import Edit, ThemeEditor

PICTURE_SIZE = (3840, 2160)
PICTURES = ("backdrop-chest", "sunrise", "sea", "pier", "crest", "cartouche")
VIDEO_FRAMES = 30


def write_big_picture(path):
    width, height = PICTURE_SIZE
    coarse = np.random.default_rng(1).integers(0, 120, (height // 40, width // 40, 3), np.uint8)
    Image.fromarray(coarse).resize(PICTURE_SIZE, Image.Resampling.BILINEAR).save(path, compress_level=1)
    return path


def write_empty_theme(folder):
    """The default, as a designer's new copy of it is."""
    (folder / "art").mkdir(parents=True)
    (folder / "theme.toml").write_text("format = 2\n")
    return folder


def write_heavy_theme(folder):
    art = write_empty_theme(folder) / "art"
    picture = write_big_picture(art / f"{PICTURES[0]}.png").read_bytes()
    for number, name in enumerate(PICTURES[1:], 1):
        (art / f"{name}.png").write_bytes(picture + bytes(number))  # Pictures that were the same would be drawn once.
    write_video(art / "backdrop-boardwalk", itertools.islice(backdrop_frames(), VIDEO_FRAMES), "delivery", RATE)
    default, keys = ThemeEditor(DEFAULT).theme, {}
    for number in range(1, MAX_LAYOUTS - len(default.layouts) + 1):
        canvas = 1920 + 32 * number, 1080 + 18 * number
        keys |= new_layout(default, f"screen-{number}", default.layout("full"), *canvas)[1]
    ThemeEditor(folder).apply(Edit("add layouts", keys))
    return folder
