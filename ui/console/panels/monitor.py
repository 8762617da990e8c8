"""The board's picture, inside the console."""

from studio.show.public_view import View
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.compose import Framing, read_state
from ui.outputs.frame_clock import FrameClock
from ui.outputs.screen import Screen
from ui.widgets import style

_FPS = 30


class Monitor(Screen):
    def __init__(self, loaded_theme: LoadedTheme, background: str = style.WINDOW_BACKGROUND) -> None:
        super().__init__(FrameClock(loaded_theme, Framing(name="Console", rests=True), _FPS), background=background)
        self.frame_clock.setParent(self)
        self.setMinimumHeight(90)
        self._cuts = 0

    def follow(self, view: View) -> None:
        self.frame_clock.show_state(read_state(view))

    def cut_to(self, view: View) -> None:
        """For a preview, which is at rest and carries no rehearsal mark."""
        self._cuts += 1
        self.follow(view | {"beat_id": self._cuts, "cause": "ruling", "mode": "live"})
