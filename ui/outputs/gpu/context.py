"""An OpenGL context that needs no window, and can tell whether it is a real GPU's and whether it has been lost."""

from PySide6.QtGui import QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from ui.outputs.gpu import gl

# These are parts of the names of renderers that are really the CPU, which our own painter beats many times over.
_SOFTWARE_RENDERERS = (
    *("llvmpipe", "softpipe", "lavapipe", "swrast", "swr ", "swiftshader"),
    *("basic render", "gdi generic", "software", "mesa x11", "mesa offscreen"),
)
_RESET_EXTENSIONS = (b"GL_ARB_robustness", b"GL_KHR_robustness", b"GL_EXT_robustness")
_BITS_PER_COLOUR = 8


class GpuFailed(Exception):
    """The GPU cannot be used. The message says why, as a sentence without its full stop."""


def is_software(renderer: str) -> bool:
    return any(part in f"{renderer.lower()} " for part in _SOFTWARE_RENDERERS)


def surface_format() -> QSurfaceFormat:
    """Gives the format of our context and of each window's. To share textures, all must ask to hear of a reset."""
    wanted = QSurfaceFormat.defaultFormat()
    wanted.setOption(QSurfaceFormat.FormatOption.ResetNotification)
    wanted.setRedBufferSize(_BITS_PER_COLOUR)
    wanted.setGreenBufferSize(_BITS_PER_COLOUR)
    wanted.setBlueBufferSize(_BITS_PER_COLOUR)
    return wanted


class Context(QOpenGLContext):
    def __init__(self) -> None:
        """Opens the context and makes it current, or raises `GpuFailed`."""
        super().__init__()
        self.setFormat(surface_format())
        if not self.create():
            raise GpuFailed("There is no OpenGL here")
        self._surface = QOffscreenSurface()
        self._surface.setFormat(self.format())
        self._surface.create()
        if not self.makeCurrent(self._surface):
            raise GpuFailed("OpenGL could not be started")
        self.renderer_name = self.functions().glGetString(gl.RENDERER)
        self.is_software = is_software(self.renderer_name)
        self._tells_of_resets = any(map(self.hasExtension, _RESET_EXTENSIONS))

    def make_current(self) -> None:
        """Makes this the context that OpenGL's calls go to, and checks it."""
        if not self.makeCurrent(self._surface):
            raise self._lost()
        self.check()

    def check(self) -> None:
        """Raises `GpuFailed` if what has been painted cannot be trusted. The context must be current."""
        if self._tells_of_resets and self.extraFunctions().glGetGraphicsResetStatus():
            raise self._lost()
        error = self.functions().glGetError()
        if error == gl.CONTEXT_LOST:
            raise self._lost()
        if error == gl.OUT_OF_MEMORY:
            raise GpuFailed(f"The GPU ({self.renderer_name}) has run out of memory")

    def _lost(self) -> GpuFailed:
        return GpuFailed(f"The GPU ({self.renderer_name}) was reset or lost")
