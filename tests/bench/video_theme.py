"""Writes a theme with moving art of the size and weight that a show would use, and converts it as the check would."""

from fractions import Fraction

import numpy as np

from tests.videos import write_video
from ui.graphics.theme.reading import read_theme
from ui.graphics.video.converter import Converter

WIDTH, HEIGHT = 1920, 1080
RATE = Fraction(30000, 1001)
BACKDROP_FRAMES, STING_FRAMES = 120, 45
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


def write_video_theme(folder):
    art = folder / "art"
    write_video(art / "backdrop", backdrop_frames(), "delivery", RATE)
    first = write_video(art / f"sting-{STING_BEATS[0]}", sting_frames(), "prores", RATE)
    for beat in STING_BEATS[1:]:
        (art / f"sting-{beat}.mov").symlink_to(first.name)
    (folder / "theme.toml").touch()
    converter = Converter(read_theme(folder).videos.values())
    converter.finished.wait()
    assert not converter.fault
    return folder
