"""Keeps the layout editor told of what the picture shows."""

from PySide6.QtCore import QObject, QTimer

from ui.graphics.scenes.compose import elements_shown
from ui.graphics.theme.layouts import EVERY_GAME
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.editing.on_screen import OnScreen
from ui.preview.picture.viewport import Viewport

_STILL_FOR_MS = 120


class ElementFinder(QObject):
    """Tells the editor which elements are in the picture, and what each draws.

    Listing them is quick. Finding out what each one draws is not, and waits until the picture is still.
    """

    def __init__(self, viewport: Viewport, editor: LayoutEditor) -> None:
        super().__init__(viewport)
        self._viewport = viewport
        self._editor = editor
        self._still = QTimer(self, singleShot=True, interval=_STILL_FOR_MS)
        self._still.timeout.connect(self.look_closely)

    def look(self) -> None:
        viewport = self._viewport
        found = elements_shown(viewport.loaded_theme.theme, viewport.moment, viewport.stage) if viewport.moment else []
        shown = [Target(scene, name) for scene, name, _ in found]
        self._editor.show(shown, shown[-1].scene if shown else EVERY_GAME)
        self._still.start()

    def look_closely(self) -> None:
        viewport = self._viewport
        if viewport.moment and viewport.can_draw_layout:
            on_screen = OnScreen(viewport.loaded_theme, viewport.moment, viewport.stage)
            if on_screen != self._editor.on_screen:
                self._editor.use_picture(on_screen)
