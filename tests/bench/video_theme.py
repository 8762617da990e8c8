"""Writes themes with moving art of the size and weight that a show would use, and converts them as the check would."""

from fractions import Fraction

import numpy as np

from tests.videos import write_video
from ui.graphics.theme.reading import read_theme
from ui.graphics.video.converter import Converter

WIDTH, HEIGHT = 1920, 1080
RATE = Fraction(30000, 1001)
BACKDROP_FRAMES, STING_FRAMES, PICTURE_FRAMES = 120, 45, 30
PICTURES = {"logo": (800, 400), "panel": (400, 200), "token": (120, 200), "section-3": (200, 300)}
STING_BEATS = ("land", "open", "win", "lose")

_Y, _X = np.ogrid[:HEIGHT, :WIDTH]


def backdrop_frames():
    """Every pixel moves, and there is grain, so that it is not too easy to decode."""
    grain = np.random.default_rng(1)
    for frame in range(BACKDROP_FRAMES):
        turn = frame / BACKDROP_FRAMES * 2 * np.pi
        waves = np.sin(_X / 90 + turn).astype(np.float32) * np.cos(_Y / 70 - turn).astype(np.float32)
        level = (60 + 30 * waves).astype(np.uint8) + grain.integers(0, 8, (HEIGHT, WIDTH), np.uint8)
        yield np.dstack([level // 3, level, level + 50, np.full_like(level, 255)])


def sting_frames():
    """A soft gold ring, which spreads from the middle until it has left the picture."""
    distance = np.hypot(_X - WIDTH / 2, _Y - HEIGHT / 2).astype(np.float32)
    for frame in range(STING_FRAMES):
        radius = frame / STING_FRAMES * 1700 - 250
        pixels = np.full((HEIGHT, WIDTH, 4), (255, 200, 60, 0), np.uint8)
        pixels[..., 3] = np.clip(300 - abs(distance - radius) * 1.2, 0, 255)
        yield pixels


def picture_frames(width, height):
    """A rounded plate, across which bands of light travel."""
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    for frame in range(PICTURE_FRAMES):
        light = 1 + np.sin((x + y / 3) * 6 + frame / PICTURE_FRAMES * 2 * np.pi)
        yield np.dstack([20 + 50 * light, 40 + 45 * light, 120 + 40 * light, _plate(x, y)]).astype(np.uint8)


def _plate(x, y):
    return np.clip((1 - x**8 - y**8) * 1000, 0, 255)


def write_video_theme(folder):
    write_video(folder / "art" / "backdrop", backdrop_frames(), "delivery", RATE)
    return _finished_with_stings(folder)


def write_pictures_theme(folder):
    for name, size in PICTURES.items():
        write_video(folder / "art" / name, picture_frames(*size), "prores", RATE)
    return _finished_with_stings(folder)


def _finished_with_stings(folder):
    art = folder / "art"
    first = write_video(art / f"sting-{STING_BEATS[0]}", sting_frames(), "prores", RATE)
    for beat in STING_BEATS[1:]:
        (art / f"sting-{beat}.mov").symlink_to(first.name)
    (folder / "theme.toml").touch()
    converter = Converter(read_theme(folder).videos.values())
    converter.finished.wait()
    assert not converter.fault
    return folder
