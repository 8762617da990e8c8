"""The board's picture, inside the console."""

import functools
from pathlib import Path

from studio.common.files.stored_photos import load_photo, photos_folder
from studio.common.processes.threads import run_in_daemon_thread
from studio.show.public_view import View, photos_in, view_with_no_game
from ui.graphics.art.photos import PHOTOS
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.compose import Framing, read_state
from ui.outputs.frame_clock import FrameClock
from ui.outputs.screen import Screen
from ui.widgets import style
from ui.widgets.threads.background import when_done

_FPS = 30


class Monitor(Screen):
    def __init__(self, loaded_theme: LoadedTheme, background: str = style.WINDOW_BACKGROUND) -> None:
        super().__init__(FrameClock(loaded_theme, Framing(name="Console", rests=True), _FPS), background=background)
        self.frame_clock.setParent(self)
        self.setMinimumHeight(90)
        self.show_folder: Path | None = None  # Without it, no photo is shown.
        self._view = view_with_no_game()
        self._cuts = 0

    def follow(self, view: View) -> None:
        new_photos = set(photos_in(view)) - set(photos_in(self._view))
        self._view = view
        self._show_view()
        if self.show_folder:
            for photo_id in new_photos:
                loading = run_in_daemon_thread(functools.partial(load_photo, photos_folder(self.show_folder), photo_id))
                when_done(loading, self, lambda loaded: self._add_photo(loaded.result()))

    def cut_to(self, view: View) -> None:
        """Cuts to `view` as a preview, which is at rest and carries no rehearsal mark."""
        self._cuts += 1
        self.follow({**view, "beat_id": self._cuts, "cause": "ruling", "mode": "live"})

    def _add_photo(self, jpeg: bytes) -> None:
        PHOTOS.add(jpeg)
        self._show_view()

    def _show_view(self) -> None:
        self.frame_clock.show_state(read_state(PHOTOS.without_those_lacking(self._view)))
