"""OpenGL with no display at all, through EGL. Qt's offscreen platform has OpenGL only on an X server."""

import os

from PySide6.QtGui import QSurfaceFormat

from ui.cli.shared.qt import has_display, start_qt

NO_DISPLAY = {
    "QT_QPA_PLATFORM": "eglfs",
    "QT_QPA_EGLFS_INTEGRATION": "none",
    "QT_QPA_EGLFS_FB": "/dev/null",  # It insists on a framebuffer device, which it only measures.
    "QT_QPA_EGLFS_DISABLE_INPUT": "1",
    "QT_QPA_EGLFS_HIDECURSOR": "1",
    "QT_QPA_NO_SIGNAL_HANDLER": "1",
    "QT_QPA_PRESERVE_CONSOLE_STATE": "1",
    "QT_QPA_ENABLE_TERMINAL_KEYBOARD": "1",
    "EGL_PLATFORM": "surfaceless",
}


def start_qt_with_opengl(kind="OpenGL"):
    """Starts Qt on the desktop if there is one. `kind` is OpenGL or OpenGLES."""
    if not has_display():
        os.environ.update(NO_DISPLAY | os.environ)
    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType[kind])
    QSurfaceFormat.setDefaultFormat(wanted)
    return start_qt()
