"""The frame as a texture, from which a shader makes each feed: the picture over a colour, a straight fill or a key.

Every frame is painted whole. Clipping to what has changed would need a stencil buffer and a pass to write it, and
would save only pixels, which a GPU has to spare.

Qt keeps a texture for each image that it has painted, up to 1 GB of them, and frees it when the image goes. So a sprite
is uploaded once, and leaves the GPU when it leaves the sprite cache.
"""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QVector4D
from PySide6.QtOpenGL import QOpenGLPaintDevice

from ui.graphics.engine.planner import Plan, PreparedFrame
from ui.graphics.renderer import Renderer
from ui.outputs.gpu.context import Context
from ui.outputs.gpu.shader import Shader, framebuffer_of
from ui.outputs.gpu.video import VideoPainter, VideoTextures
from ui.outputs.pane import Feed

_TRANSPARENT = QColor(0, 0, 0, 0)

_FEED_SHADER = """
uniform lowp sampler2D picture;
uniform mediump vec4 background;
varying highp vec2 place;
void main() {
    mediump vec4 pixel = texture2D(picture, place);
    gl_FragColor = vec4(%s, 1.0);
}
"""
_COLOUR_OF_FEED = {  # These match keying.py.
    Feed.PICTURE: "pixel.rgb + background.rgb * (1.0 - pixel.a)",
    Feed.STRAIGHT_FILL: "pixel.rgb / max(pixel.a, 1.0 / 255.0)",
    Feed.KEY: "pixel.aaa",
}


class Canvas:
    """Making one, and painting on it, raise `GpuFailed` if the GPU cannot be used."""

    def __init__(self, context: Context) -> None:
        self.context = context
        context.make_current()
        self._shaders = {feed: Shader(_FEED_SHADER % colour, ["picture"]) for feed, colour in _COLOUR_OF_FEED.items()}
        self._videos = VideoTextures()
        self._framebuffer = framebuffer_of(QSize(1, 1))
        self._scratch = framebuffer_of(QSize(1, 1))
        self._device = QOpenGLPaintDevice()

    def upload(self, image: QImage) -> None:
        """Makes an image's texture ahead of its first frame. Qt does that only for an image that it paints."""
        self.context.make_current()
        self._scratch.bind()
        self._device.setSize(self._scratch.size())
        with QPainter(self._device) as painter:
            painter.drawImage(0, 0, image)

    def paint_frame(self, renderer: Renderer, frame: PreparedFrame) -> None:
        self.paint(renderer.planner.between(PreparedFrame(), frame), QSize(renderer.width, renderer.height))

    def paint(self, plan: Plan, size: QSize) -> None:
        """Paints a plan that starts from an empty frame."""
        self.context.make_current()
        if self._framebuffer.size() != size:
            self._framebuffer = framebuffer_of(size)
        frame = plan.after
        video_images = [frame.layers[index].image for index in frame.video_indexes if index >= frame.hidden]
        self._videos.hold(video_images)
        self._framebuffer.bind()
        self._device.setSize(size)
        # Looking at each image to see whether it is a video's would add a third to the CPU that painting takes.
        with VideoPainter(self._device, self._videos) if video_images else QPainter(self._device) as painter:
            plan.paint(painter, _TRANSPARENT)
        self.context.functions().glFlush()  # The windows' contexts may now read it.
        self.context.check()

    def draw(self, feed: Feed, background: QColor, area: QRect) -> None:
        """Draws a feed on the current context's framebuffer, in `area`, which is measured from the bottom left."""
        colour = QVector4D(background.redF(), background.greenF(), background.blueF(), 1)
        self._shaders[feed].draw(area, [self._framebuffer.texture()], background=colour)

    def image(self, feed: Feed, background: QColor) -> QImage:
        """Reads a feed back, to check it."""
        self.context.make_current()
        target = framebuffer_of(self._framebuffer.size())
        target.bind()
        self.draw(feed, background, QRect(0, 0, target.width(), target.height()))
        return target.toImage()
