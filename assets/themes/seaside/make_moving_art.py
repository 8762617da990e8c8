"""Draws this theme's backdrop video and its two stings. Run it from the repository after changing it.

A designer would export the same files from After Effects. Everything in the backdrop moves by a whole number of its own
periods in one loop, so that the last frame leads into the first. The stings keep to the lower half of the picture,
because they also play over a camera.
"""

import math
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import Colorspace
from av.video.stream import VideoStream
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen

ART = Path(__file__).parent / "art"
WIDTH, HEIGHT = 1920, 1080
FPS = 30
HORIZON = 560
SUN = QPointF(330, 190)
WHEEL = QPointF(1560, 370)
WHEEL_RADIUS = 150
CARS = 12
BRIGHTS = ("#ff5d52", "#ffd93b", "#19bfc2")
SEA = ("#35cfd0", "#19b4c8", "#1096ba", "#0f7aab", "#135f98")

Draw = Callable[[QPainter, float], None]
"""Draws one frame, given the share of the clip that has passed."""


class Encoding(NamedTuple):
    codec: str
    pixel_format: str
    height: int
    options: dict[str, str]


OPAQUE = Encoding("libx264", "yuv420p", 1080, {"crf": "27", "preset": "slow", "tune": "animation", "g": "60"})
WITH_ALPHA = Encoding("libvpx-vp9", "yuva420p", 540, {"crf": "38", "b": "0", "g": "30"})


def colour(name: str, opacity: float = 1) -> QColor:
    result = QColor(name)
    result.setAlphaF(min(1.0, max(0.0, opacity)))
    return result


def pen(paint: QColor, width: float) -> QPen:
    return QPen(paint, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def towards(centre: QPointF, turns: float, distance: float) -> QPointF:
    return centre + QPointF(math.cos(turns * math.tau), math.sin(turns * math.tau)) * distance


def fill_circle(painter: QPainter, centre: QPointF, radius: float, paint: QColor) -> None:
    circle = QPainterPath()
    circle.addEllipse(centre, radius, radius)
    painter.fillPath(circle, paint)


def draw_wave(painter: QPainter, top: float, length: float, height: float, phase: float, paint: str) -> None:
    """Draws a wave with a crest of foam, and fills the picture below it."""
    wave = QPainterPath(QPointF(-20, HEIGHT + 20))
    for x in range(-20, WIDTH + 30, 10):
        wave.lineTo(x, top + height * math.sin((x / length + phase) * math.tau))
    wave.lineTo(WIDTH + 20, HEIGHT + 20)
    painter.fillPath(wave, colour(paint))
    painter.strokePath(wave, pen(colour("#ffffff", 0.75), 2 + height / 3))


def draw_sky(painter: QPainter, share: float) -> None:
    sky = QLinearGradient(0, 0, 0, HORIZON)
    for position, name in ((0, "#1583d8"), (0.6, "#4fbdf0"), (1, "#ffe9c4")):
        sky.setColorAt(position, colour(name))
    painter.fillRect(0, 0, WIDTH, HEIGHT, QBrush(sky))
    rays = 18
    for ray in range(rays):
        beam = QPainterPath(SUN)
        beam.lineTo(towards(SUN, (ray + share) / rays, 2400))
        beam.lineTo(towards(SUN, (ray + share + 0.5) / rays, 2400))
        painter.fillPath(beam, colour("#ffffff", 0.07))
    for x, y, size in ((60, 470, 1.0), (760, 500, 0.7), (1240, 440, 0.9), (1760, 110, 0.8)):
        cloud = QPainterPath()
        cloud.setFillRule(Qt.FillRule.WindingFill)
        left = x + 24 * size * math.sin((share + x / 700) * math.tau)
        for puff_x, puff_y, width, height in ((0, 0, 260, 56), (40, -44, 100, 100), (116, -26, 82, 82)):
            puff = QRectF(left + puff_x * size, y + puff_y * size, width * size, height * size)
            cloud.addRoundedRect(puff, puff.height() / 2, puff.height() / 2)
        painter.fillPath(cloud, colour("#ffffff", 0.7))


def draw_wheel(painter: QPainter, share: float) -> None:
    """Draws the big wheel. In one loop, each car reaches the place of the next one of its colour."""
    painter.setPen(pen(colour("#ffffff"), 4))
    painter.drawEllipse(WHEEL, WHEEL_RADIUS, WHEEL_RADIUS)
    painter.drawEllipse(WHEEL, WHEEL_RADIUS * 0.6, WHEEL_RADIUS * 0.6)
    for car in range(CARS):
        rim = towards(WHEEL, (car + share * len(BRIGHTS)) / CARS, WHEEL_RADIUS)
        painter.drawLine(WHEEL, rim)
        fill_circle(painter, rim + QPointF(0, 10), 15, colour(BRIGHTS[car % len(BRIGHTS)]))
    painter.setPen(pen(colour("#ffffff"), 9))
    for side in (-1, 1):
        painter.drawLine(WHEEL, QPointF(WHEEL.x() + 80 * side, HORIZON))
    painter.drawLine(1300, HORIZON - 8, WIDTH, HORIZON - 8)


def draw_backdrop(painter: QPainter, share: float) -> None:
    draw_sky(painter, share)
    draw_wheel(painter, share)
    for row, paint in enumerate(SEA):
        direction = 1 if row % 2 else -1
        top = HORIZON + 30 * row + 22 * row**2 + 3 * row * math.sin((share + row / 4) * math.tau)
        draw_wave(painter, top, 110 + 90 * row, 3 + 5 * row, direction * share, paint)


def draw_tide_going_out(painter: QPainter, share: float) -> None:
    """Draws the sting for a start, in which the sea leaps up and drains away."""
    for row, paint in enumerate(SEA[:3]):
        level = math.sin(min(1.0, share * (1 + 0.18 * row)) ** 0.45 * math.pi)
        draw_wave(painter, HEIGHT + 70 - level * (540 - 140 * row), 760 - 140 * row, 44, share * 1.5 + row / 3, paint)


def draw_fireworks(painter: QPainter, share: float) -> None:
    """Draws the sting for a win. The fireworks keep to the sides, so the prize can be read from the first frame."""
    chance = random.Random(1)
    bursts = 8
    for burst in range(bursts):
        centre = QPointF((190, 1730)[burst % 2], 930)
        centre += QPointF(chance.uniform(-150, 150), chance.uniform(-70, 70))
        radius = chance.uniform(170, 260)
        age = (share - 0.6 * burst / bursts) / 0.4
        if 0 < age < 1:
            painter.setPen(pen(colour(("#ff5d52", "#1096ba", "#ffffff")[burst % 3], 3 * (1 - age)), 16 - 10 * age))
            for spark in range(16):
                head = towards(centre, spark / 16, radius * (1 - (1 - age) ** 3))
                painter.drawLine(towards(centre, spark / 16, radius * age**1.3), head)


def write(name: str, seconds: float, draw: Draw, encoding: Encoding) -> None:
    frames = round(seconds * FPS)
    image = QImage(encoding.height * 16 // 9, encoding.height, QImage.Format.Format_RGBA8888)
    with av.open(str(ART / name), "w") as movie:
        stream = movie.add_stream(encoding.codec, FPS, encoding.options)
        assert isinstance(stream, VideoStream)
        stream.width, stream.height, stream.pix_fmt = image.width(), image.height(), encoding.pixel_format
        stream.codec_context.colorspace = Colorspace.ITU709
        for number in range(frames):
            image.fill(0)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(encoding.height / HEIGHT, encoding.height / HEIGHT)
                draw(painter, number / frames)
            pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
            frame = av.VideoFrame.from_ndarray(pixels, "rgba")
            movie.mux(stream.encode(frame.reformat(format=encoding.pixel_format, dst_colorspace=Colorspace.ITU709)))
        movie.mux(stream.encode())


if __name__ == "__main__":
    write("backdrop.mp4", 6, draw_backdrop, OPAQUE)
    write("sting-start.webm", 0.9, draw_tide_going_out, WITH_ALPHA)
    write("sting-win.webm", 2.4, draw_fireworks, WITH_ALPHA)
