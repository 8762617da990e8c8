"""Runs a fragment shader over a rectangle, and makes the framebuffers that it reads and writes.

Shaders are written in the GLSL that OpenGL 2.1 and OpenGL ES 2 share, which every driver has.
"""

import struct
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QOpenGLContext, QVector2D, QVector4D
from PySide6.QtOpenGL import QOpenGLBuffer, QOpenGLFramebufferObject, QOpenGLShader, QOpenGLShaderProgram

from ui.outputs.gpu import gl
from ui.outputs.gpu.context import GpuFailed

Uniform = float | QVector2D | QVector4D

_WHOLE = QRectF(0, 0, 1, 1)
_CORNERS = struct.pack("8f", 0, 0, 1, 0, 0, 1, 1, 1)
_VERTEX_SHADER = """
attribute highp vec2 corner;
uniform highp vec4 part;
varying highp vec2 place;
void main() {
    place = part.xy + corner * part.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
"""


class Shader:
    def __init__(self, source: str, samplers: Sequence[str]) -> None:
        """Compiles a fragment shader, whose `place` runs from 0 to 1, rightwards and upwards, across its textures."""
        self._program = program = QOpenGLShaderProgram()
        program.addShaderFromSourceCode(QOpenGLShader.ShaderTypeBit.Vertex, _VERTEX_SHADER)
        is_compiled = program.addShaderFromSourceCode(QOpenGLShader.ShaderTypeBit.Fragment, source)
        program.bindAttributeLocation(b"corner", 0)
        if not (is_compiled and program.link()):
            raise GpuFailed("This OpenGL cannot run the board's shaders")
        program.bind()
        for unit, name in enumerate(samplers):
            program.setUniformValue1i(program.uniformLocation(name), unit)
        self._corners = QOpenGLBuffer()
        self._corners.create()
        self._corners.bind()
        self._corners.allocate(_CORNERS, len(_CORNERS))
        self._corners.release()

    def draw(self, area: QRect, textures: Sequence[int], part: QRectF = _WHOLE, **uniforms: Uniform) -> None:
        """Fills `area` of the bound framebuffer, measured from its bottom left, from `part` of the textures."""
        functions = QOpenGLContext.currentContext().functions()
        program = self._program
        program.bind()
        uniforms["part"] = QVector4D(part.x(), part.y(), part.width(), part.height())
        for name, value in uniforms.items():
            if isinstance(value, QVector2D | QVector4D):
                program.setUniformValue(program.uniformLocation(name), value)
            else:
                program.setUniformValue1f(program.uniformLocation(name), value)
        for unit in reversed(range(len(textures))):  # QPainter expects the first unit to be the active one.
            functions.glActiveTexture(gl.TEXTURE0 + unit)
            functions.glBindTexture(gl.TEXTURE_2D, textures[unit])
        functions.glViewport(area.x(), area.y(), area.width(), area.height())
        self._corners.bind()
        program.enableAttributeArray(0)
        program.setAttributeBuffer(0, gl.FLOAT, 0, 2)
        functions.glDrawArrays(gl.TRIANGLE_STRIP, 0, 4)
        program.disableAttributeArray(0)
        self._corners.release()


def framebuffer_of(size: QSize) -> QOpenGLFramebufferObject:
    """Makes a framebuffer whose texture is smoothed when it is scaled."""
    framebuffer = QOpenGLFramebufferObject(size)
    if not framebuffer.isValid():
        raise GpuFailed(f"The GPU cannot hold a picture of {size.width()}x{size.height()}")
    functions = QOpenGLContext.currentContext().functions()
    functions.glBindTexture(gl.TEXTURE_2D, framebuffer.texture())
    functions.glTexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
    functions.glTexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
    return framebuffer
