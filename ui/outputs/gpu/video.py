"""Converts and scales the frames of a backdrop or a sting on the GPU, for which their decoder has left them.

A frame's planes are uploaded once, and a shader turns them into a premultiplied picture of the video's own size. That
is then scaled into each frame in which it shows. These are the CPU's steps too, so the two pictures agree.
"""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QOpenGLContext, QPainter, QVector2D, QVector4D
from PySide6.QtOpenGL import QOpenGLPaintDevice, QOpenGLPixelTransferOptions, QOpenGLTexture

from ui.graphics.video.deferred import DeferredFrame
from ui.graphics.video.planes import Plane, Planes
from ui.outputs.gpu import gl
from ui.outputs.gpu.shader import Shader, framebuffer_of

_PLANES = ("luma", "blue", "red", "alpha")
_CONVERTING_SHADER = """
uniform lowp sampler2D luma, blue, red, alpha;
uniform highp vec2 luma_used, colour_used, alpha_used;
uniform highp vec4 to_red, to_green, to_blue;
uniform mediump float least_alpha;
varying highp vec2 place;
void main() {
    highp vec2 down = vec2(place.x, 1.0 - place.y);
    highp vec4 coded = vec4(
        texture2D(luma, down * luma_used).r,
        texture2D(blue, down * colour_used).r,
        texture2D(red, down * colour_used).r,
        1.0
    );
    mediump vec3 colour = clamp(vec3(dot(coded, to_red), dot(coded, to_green), dot(coded, to_blue)), 0.0, 1.0);
    gl_FragColor = vec4(colour, 1.0) * max(least_alpha, texture2D(alpha, down * alpha_used).r);
}
"""
_SCALING_SHADER = """
uniform lowp sampler2D picture;
uniform mediump float opacity, least_alpha;
varying highp vec2 place;
void main() {
    mediump vec4 pixel = texture2D(picture, place);
    gl_FragColor = vec4(pixel.rgb, max(least_alpha, pixel.a)) * opacity;
}
"""


def _texture_for(plane: Plane) -> QOpenGLTexture:
    """Makes a texture as wide as a plane's rows with their padding, since OpenGL ES 2 cannot skip that."""
    texture = QOpenGLTexture(QOpenGLTexture.Target.Target2D)
    texture.setFormat(QOpenGLTexture.TextureFormat.LuminanceFormat)
    texture.setSize(plane.row_bytes, plane.rows)
    texture.setMinMagFilters(QOpenGLTexture.Filter.Nearest, QOpenGLTexture.Filter.Nearest)
    texture.setWrapMode(QOpenGLTexture.WrapMode.ClampToEdge)
    texture.allocateStorage(QOpenGLTexture.PixelFormat.Luminance, QOpenGLTexture.PixelType.UInt8)
    return texture


class _Converter:
    """The textures for one frame at a time, of one shape."""

    def __init__(self, planes: Planes, shader: Shader) -> None:
        self.shape = planes.shape
        self.picture = framebuffer_of(QSize(planes.width, planes.height))
        self._shader = shader
        self._textures = [_texture_for(plane) for plane in planes.planes]
        self._unaligned = QOpenGLPixelTransferOptions()
        self._unaligned.setAlignment(1)

    def convert(self, planes: Planes) -> None:
        for texture, plane in zip(self._textures, planes.planes, strict=True):
            pixels: Any = plane.pixels  # PySide takes any buffer, though it asks for an address.
            texture.setData(
                QOpenGLTexture.PixelFormat.Luminance, QOpenGLTexture.PixelType.UInt8, pixels, self._unaligned
            )
        ids = [texture.textureId() for texture in self._textures]
        used = [QVector2D(*planes.share_used(plane)) for plane in planes.planes]
        to_red, to_green, to_blue = (QVector4D(*row) for row in planes.matrix)
        self.picture.bind()
        self._shader.draw(
            QRect(0, 0, planes.width, planes.height),
            [*ids[:3], ids[-1]],
            luma_used=used[0],
            colour_used=used[1],
            alpha_used=used[-1],
            to_red=to_red,
            to_green=to_green,
            to_blue=to_blue,
            least_alpha=float(not planes.has_alpha),
        )


class VideoTextures:
    def __init__(self) -> None:
        self._converting = Shader(_CONVERTING_SHADER, _PLANES)
        self._scaling = Shader(_SCALING_SHADER, ["picture"])
        self._held: dict[int, tuple[Planes, _Converter]] = {}  # by the id of the planes, which this keeps alive

    def hold(self, images: Iterable[QImage]) -> None:
        """Converts the planes of any of these that are new, and lets go of all others. It binds other framebuffers."""
        sources = (image.source for image in images if type(image) is DeferredFrame)
        wanted = {id(source): source for source in sources if isinstance(source, Planes)}
        free = [self._held.pop(key)[1] for key in self._held.keys() - wanted.keys()]
        for key in wanted.keys() - self._held.keys():
            planes = wanted[key]
            converter = next((converter for converter in free if converter.shape == planes.shape), None)
            if converter:
                free.remove(converter)
            converter = converter or _Converter(planes, self._converting)
            converter.convert(planes)
            self._held[key] = (planes, converter)

    def draw(self, frame: DeferredFrame, planes: Planes, opacity: float) -> None:
        """Blends a frame whose planes are held over the whole of the bound framebuffer."""
        functions = QOpenGLContext.currentContext().functions()
        functions.glEnable(gl.BLEND)
        functions.glBlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
        if frame.is_opaque and opacity == 1:
            functions.glDisable(gl.BLEND)
        kept, width, height = frame.kept, planes.width, planes.height
        part = QRectF(kept.x() / width, 1 - kept.bottom() / height, kept.width() / width, kept.height() / height)
        texture = self._held[id(planes)][1].picture.texture()
        self._scaling.draw(frame.area, [texture], part, opacity=opacity, least_alpha=float(frame.is_opaque))


class VideoPainter(QPainter):
    """A painter that can also draw a `DeferredFrame`, which always fills the picture."""

    def __init__(self, device: QOpenGLPaintDevice, videos: VideoTextures) -> None:
        super().__init__(device)
        self._videos = videos

    def drawImage(self, *arguments: Any) -> None:
        frame = arguments[-1]
        if type(frame) is not DeferredFrame:
            super().drawImage(*arguments)
        elif isinstance(frame.source, Planes):
            self.beginNativePainting()
            self._videos.draw(frame, frame.source, self.opacity())
            self.endNativePainting()
        else:
            self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            super().drawImage(QRectF(frame.area), frame.source, frame.kept)
