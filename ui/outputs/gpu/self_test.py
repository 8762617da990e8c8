"""Paints a test picture on the GPU and on the CPU, to catch a driver that paints wrongly before anything airs.

The picture has each thing that a board asks of a painter: images that are opaque, translucent, faded, turned, scaled
and between pixels, and a video's planes. Each feed is compared. It also has Qt compile its shaders in good time.
"""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient

from ui.graphics.art.images import blank
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.planner import Layer, Plan, PreparedFrame
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.video.deferred import DeferredFrame
from ui.graphics.video.planes import REC_709, Plane, Planes, matrix_of
from ui.outputs.gpu.canvas import Canvas
from ui.outputs.gpu.context import GpuFailed
from ui.outputs.keying import fill_of, key_of, straight_fill_of
from ui.outputs.pane import Feed

_SIZE = QSize(96, 54)
_BALL_RADIUS = 16
_VIDEO_CODED, _VIDEO_COLOUR = (63, 102, 240, 128), QColor(255, 0, 0, 128)  # a half-clear red, in Rec. 709
_BALLS = (  # x, y, scale across, scale down, rotation and opacity
    (20, 20, 1, 1, 0, 1),
    (36, 30, 1, 1, 0, 0.5),
    (56.5, 20.25, 1, 1, 0, 1),
    (72, 34, 1.3, 0.8, 30, 0.75),
)
_MOST_LEVELS_APART = 16  # Drivers round and smooth in their own ways, and a straight fill magnifies that.


def check_picture(canvas: Canvas) -> None:
    """Raises `GpuFailed` unless the canvas paints what the CPU does. It leaves the canvas clear."""
    video = _video()
    plan = _plan_over(video)
    canvas.paint(plan, _SIZE)
    video.finish()
    picture = blank(_SIZE.width(), _SIZE.height())
    with QPainter(picture) as painter:
        plan.paint(painter, QColor(Qt.GlobalColor.transparent))
    for feed, convert in ((Feed.PICTURE, fill_of), (Feed.STRAIGHT_FILL, straight_fill_of), (Feed.KEY, key_of)):
        if _levels_apart(canvas.image(feed, QColor(Qt.GlobalColor.black)), convert(picture)) > _MOST_LEVELS_APART:
            raise GpuFailed(f"The GPU ({canvas.context.renderer_name}) painted a test picture wrongly")
    # A window shows the canvas from the moment that it opens, and a keyed board paints nothing until there is a game.
    canvas.paint(Plan(PreparedFrame(), PreparedFrame()), _SIZE)


def _plan_over(video: DeferredFrame) -> Plan:
    sprite = Art("test", 0, 0, "")
    filling = Baked(video, 0, 0, _SIZE.width(), _SIZE.height(), opaque=False)
    ball = Baked(_ball(), -_BALL_RADIUS, -_BALL_RADIUS, _BALL_RADIUS, _BALL_RADIUS, opaque=False)
    layers = [Layer(Draw(sprite, 0, 0, 1, 1, 0, 1), filling, 1)]
    layers += [Layer(Draw(sprite, *place), ball, 1) for place in _BALLS]
    return Plan(PreparedFrame(), PreparedFrame(layers=layers, video_indexes=[0]), images=layers)


def _ball() -> QImage:
    """Draws a ball that is lit from one side, so that it looks wrong if it is flipped, and that fades to its edge."""
    centre = QPointF(_BALL_RADIUS, _BALL_RADIUS)
    shading = QRadialGradient(centre, _BALL_RADIUS - 1, centre - QPointF(3, 5))
    shading.setStops([(0, QColor("gold")), (0.5, QColor("teal")), (1, QColor(0, 0, 255, 0))])
    ball = blank(2 * _BALL_RADIUS, 2 * _BALL_RADIUS)
    with QPainter(ball) as painter:
        painter.fillRect(ball.rect(), shading)
    return ball


def _video() -> DeferredFrame:
    def on_cpu() -> QImage:
        image = blank(_SIZE.width(), _SIZE.height())
        image.fill(_VIDEO_COLOUR)
        return image

    planes = tuple(Plane(memoryview(bytes([level])), 1, 1) for level in _VIDEO_CODED)
    source = Planes(1, 1, planes, matrix_of(REC_709, is_full_range=False))
    return DeferredFrame(source, QRectF(0, 0, 1, 1), QRect(0, 0, _SIZE.width(), _SIZE.height()), False, on_cpu)


def _levels_apart(one: QImage, other: QImage) -> int:
    one, other = (image.convertToFormat(QImage.Format.Format_RGB32) for image in (one, other))
    return max(abs(a - b) for a, b in zip(bytes(one.constBits()), bytes(other.constBits()), strict=True))
