"""The board's picture, inside the console."""

import functools
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from studio.common.files.stored_photos import load_photo, photos_folder
from studio.common.processes.threads import run_in_daemon_thread
from studio.show.public_view import View, photos_in, view_with_no_game
from studio.show.snapshot import Snapshot
from ui.graphics.art.photos import PHOTOS
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.compose import Framing, read_state
from ui.outputs.frame_clock import FrameClock
from ui.outputs.screen import Screen
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import row
from ui.widgets.threads.background import when_done
from ui.widgets.zoom import fix_size, zoomed

_FPS = 30
_SETTLING_MS = 5000  # Baking for later beats would compete with the window's first pages, and with a starting board.
_CAPTION_HEIGHT = 24


class Monitor(Screen):
    def __init__(self, loaded_theme: LoadedTheme, background: str = style.WINDOW_BACKGROUND) -> None:
        super().__init__(FrameClock(loaded_theme, Framing(name="Console", rests=True), _FPS), background=background)
        self.frame_clock.setParent(self)
        self.setMinimumHeight(90)
        self.show_folder: Path | None = None  # Without it, no photo is shown.
        self._view = view_with_no_game()
        self._cuts = 0
        self.frame_clock.player.bakes_ahead = False
        QTimer.singleShot(_SETTLING_MS, self, self._start_baking_ahead)

    def _start_baking_ahead(self) -> None:
        self.frame_clock.player.bakes_ahead = True
        self.frame_clock.wake()

    def second_screen(self) -> Screen:
        """Gives another widget with this monitor's picture, for a page on which this one is hidden."""
        return Screen(self.frame_clock, background=style.PANEL)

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


class CaptionedScreen(QWidget):
    """A picture under a coloured caption."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self.caption = Label(size=15, weight=700, elastic=True)
        self.caption.setContentsMargins(8, 0, 8, 0)
        fix_size(self.caption, height=_CAPTION_HEIGHT)
        screen.setMinimumHeight(40)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.caption)
        column.addWidget(screen, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)


class Programme(CaptionedScreen):
    """What is on air."""

    def present(self, snapshot: Snapshot) -> None:
        if snapshot.is_on_air:
            words, colour = "ON AIR", style.ON_AIR
        else:
            words, colour = ("OFF AIR", style.LINE) if snapshot.live else ("REHEARSAL", style.PRACTICE)
        self.caption.setText(f"PROGRAMME · {words}")
        self.caption.set_colours(style.TEXT, colour)


class ScreenRow(QWidget):
    """Pictures side by side, no taller than their width needs."""

    def __init__(self, *screens: CaptionedScreen) -> None:
        super().__init__()
        self._count = len(screens)
        side_by_side = row(*screens)
        side_by_side.setSpacing(style.GAP)
        self.setLayout(side_by_side)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._limit_height)  # Done now, that would resize it in the middle of a resize.

    def _limit_height(self) -> None:
        width = (self.width() + style.GAP) // self._count - style.GAP
        self.setMaximumHeight(zoomed(self, _CAPTION_HEIGHT) + max(0, width) * 9 // 16)
