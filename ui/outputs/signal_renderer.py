"""Lets any export be of the fill, of the key, or of the graphics over a background, as the preview can show them."""

from PySide6.QtGui import QImage

from ui.graphics.art.images import PIXEL_FORMAT
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.outputs.keying import VideoSignal, signal_of


class SignalRenderer(Renderer):
    """Turns another renderer's pictures into opaque ones: a fill, a key, or the graphics over a background."""

    def __init__(self, graphics: Renderer, signal: VideoSignal, background: QImage | None) -> None:
        opaque = graphics.framing._replace(transparent=False)
        super().__init__(graphics.loaded_theme, opaque, graphics.size, graphics.sprites)
        self._graphics = graphics
        self._signal = signal
        self._background = background
        self._convert()

    def paint(self, moment: Moment[BoardState] | None) -> bool:
        changed = self._graphics.paint(moment)
        if changed:
            self._convert()
        return changed

    def _convert(self) -> None:
        self.image = signal_of(self._graphics.image, self._signal, self._background).convertToFormat(PIXEL_FORMAT)
