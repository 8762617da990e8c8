"""One board: a frame clock, and the outputs that the board's settings ask for.

States from the console go to the frame clock, which turns them into frames. Every output (each window, NDI, the
browser source and the sound) listens to that one clock, so they all show the same frame. The board also follows its
theme: each save in a rehearsal, and in a live show the look that is on air.

An output that goes wrong does not stop the others. It describes the problem in its `fault`. A timer gathers those
faults, warns of each new one, and keeps them for `report`, which goes to the console with every ack.
"""

import contextlib
import functools
import logging
import os
import time
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer

from studio.games.game import Outcome
from studio.looks.forwarding import take_forwarding
from studio.looks.store import look_at
from studio.osc.board.follower import StateHeader
from studio.settings.board_settings import RATES, BoardSettings
from studio.show.public_view import view_with_no_game
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import size_named
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.theme_follower import ThemeFollower
from ui.outputs.board_windows import has_windows, make_windows, show_windows, window_sets_frame_size
from ui.outputs.frame_clock import SMALLEST_HEIGHT, FrameClock
from ui.outputs.keep_awake import KeepAwake
from ui.outputs.ndi import NdiOutput
from ui.outputs.own_look import NOT_KNOWN, OwnLook
from ui.outputs.pacing.display_follower import DisplayFollower
from ui.outputs.painter_choice import PainterChoice

if TYPE_CHECKING:
    from ui.outputs.audio.board_sound import BoardSound
    from ui.outputs.browser.server import WebServer

_COLLECT_FAULTS_MS = 250
_MAX_FAULT_CHARACTERS = 400
_FROZEN_SECONDS = 3
_CHANGE_SECONDS = 10


class _Trouble(Enum):
    """A kind of fault. Its value is what the console's line check displays."""

    FROZEN = "frozen"
    MONITOR = "no monitor"
    DRAWING = "cannot draw"
    THEME = "theme broken"
    VIDEO = "moving art"
    SOUND = "no sound"
    LETTERS = "letters missing"
    RATE = "monitor's rate"


class Board:
    def __init__(self, settings: BoardSettings, warn: Callable[[str], None], show: Path | None = None) -> None:
        """`show` is the folder of the console that started this board, if one did."""
        self._settings = settings
        self._warn = warn
        self._faults: dict[_Trouble, str] = {}
        self._is_live: bool | None = None
        self._live_since = 0.0
        self._look = ""

        self._own_look = None if show else OwnLook(settings)
        store = self._own_look.store if self._own_look else None
        self.follower = ThemeFollower(lambda: settings.theme, show or Path(), settings.layout, store)
        if show:
            self.follower.forwarding = functools.partial(take_forwarding, settings.listen.port)
        loaded_theme = self.follower.load_first()
        self._theme_fault = self.follower.first_fault
        self._warn_of_unused_files(loaded_theme)
        self.frame_clock = self._make_frame_clock(loaded_theme)
        self.windows = make_windows(settings, self.frame_clock)
        with contextlib.ExitStack() as opened:  # If one output cannot open, those before it are closed again.
            self._painter = PainterChoice(settings, self.frame_clock, self.windows, warn)
            opened.callback(self._painter.close)
            self._display = DisplayFollower(self.frame_clock, self.windows)
            opened.callback(self._display.close)
            self.web = self._open_browser_source(opened)
            self._ndi = self._open_ndi(opened)
            self._sound = self._open_sound(opened)
            self._to_close = opened.pop_all()

        self.follower.setParent(self.frame_clock)
        self.frame_clock.arrived.connect(self._note_if_live)
        self._keep_copy_of(loaded_theme)
        self.follower.loaded.connect(self._on_theme_loaded)
        self.follower.failed.connect(self._on_theme_failed)
        if self.web:
            self.follower.converts_every_video = True
            self.follower.converted.connect(self.web.set_videos)
        self.follower.convert_videos(loaded_theme.theme)
        self._fault_timer = QTimer(self.frame_clock, interval=_COLLECT_FAULTS_MS)
        self._fault_timer.timeout.connect(self._collect_faults)
        self._fault_timer.start()
        self._qt_ran_at = time.perf_counter()

    def show(self) -> None:
        show_windows(self.windows, self._settings, self._warn)
        on_a_monitor = any(window.monitor for window in self.windows)
        keep_awake = KeepAwake(self._warn if on_a_monitor else lambda text: None)
        self._to_close.callback(keep_awake.close)
        self._qt_ran_at = time.perf_counter()

    def report(self) -> dict[str, Any]:
        """Gives what this board tells the console with each ack. Any thread may call it."""
        faults = self._faults  # Qt's thread replaces this dictionary, and never changes it in place.
        stalled = int(time.perf_counter() - self._qt_ran_at)
        if stalled >= _FROZEN_SECONDS:
            faults = {_Trouble.FROZEN: "Its picture has frozen. Restart it, unless the console does so."}
        first_trouble = next(iter(faults), None)
        late = self.frame_clock.late
        if self._ndi:
            late += self._ndi.late
        return {
            "pid": os.getpid(),
            "frames": self.frame_clock.frames,
            "late": late,
            "fps": round(self.frame_clock.pace.grid.fps, 3),
            "paced_by": "display" if self.frame_clock.pace.follows_display else "timer",
            "look": self._look,
            "layout": self._settings.layout,
            "painter": self._painter.name,
            "sound": self._sound is not None and self._sound.playing,
            **({"tally": self._ndi.tally} if self._ndi else {}),
            **({"pages": self.web.page_count} if self.web else {}),
            **({"stalled": stalled} if stalled else {}),
            "off_air": first_trouble in (_Trouble.FROZEN, _Trouble.MONITOR),
            "trouble": first_trouble.value if first_trouble else "",
            "fault": faults[first_trouble][:_MAX_FAULT_CHARACTERS] if first_trouble else "",
        }

    def close(self) -> None:
        self._to_close.close()
        if self._own_look:
            state = self.frame_clock.player.state
            self._own_look.close(stays_held=state is not None and state.outcome == Outcome.PLAYING)

    def _make_frame_clock(self, loaded_theme: LoadedTheme) -> FrameClock:
        settings = self._settings
        framing = Framing(settings.layout, settings.keyed, settings.name, settings.lineup)
        layout = loaded_theme.theme.layout(settings.layout)
        size = size_named(settings.size, layout) or (layout.width, layout.height)
        frame_clock = FrameClock(
            loaded_theme,
            framing,
            float(RATES[settings.fps]),
            SMALLEST_HEIGHT if window_sets_frame_size(settings) else size,
        )
        frame_clock.needs_pixels = has_windows(settings) or bool(settings.ndi)
        frame_clock.repaints_for_a_beat = not settings.ndi  # An NDI receiver expects one picture for each frame.
        if settings.lineup:  # With no state there is no time, and the pattern's mark and tone need no console.
            frame_clock.show_state(read_state(view_with_no_game()))
        frame_clock.pace.keeps_show_rate = bool(settings.ndi or settings.web)
        frame_clock.failed.connect(_log_scene_failure)
        return frame_clock

    def _open_browser_source(self, opened: contextlib.ExitStack) -> "WebServer | None":
        if self._settings.web is None:
            return None
        # The websockets library is slow to load, and a board must have its picture up within a second.
        from ui.outputs.browser.feed import WebFeed
        from ui.outputs.browser.server import WebServer

        framing = self.frame_clock.renderer.framing
        server = WebServer(self._settings.web, self._settings.allow, framing, self._settings.web_name)
        WebFeed(self.frame_clock, server)  # The frame clock is its Qt parent, and keeps it alive.
        opened.callback(server.close)
        return server

    def _open_ndi(self, opened: contextlib.ExitStack) -> NdiOutput | None:
        if not self._settings.ndi:
            return None
        level_db = self._settings.level if self._settings.ndi_sound else None
        ndi = NdiOutput(self._settings.ndi, self.frame_clock, RATES[self._settings.fps], level_db)
        opened.callback(ndi.close)
        return ndi

    def _open_sound(self, opened: contextlib.ExitStack) -> "BoardSound | None":
        if not self._settings.sound:
            return None
        from ui.outputs.audio.board_sound import BoardSound  # Most boards are silent, and need not wait for it to load.

        sound = BoardSound(self._settings.sound, self._settings.level, self.frame_clock)
        opened.callback(sound.close)
        return sound

    def _note_if_live(self, state: StateHeader) -> None:
        if state.is_on_air != self._is_live:
            self._is_live = self.follower.is_held = state.is_on_air
            self._live_since = time.perf_counter()
            if self._own_look:
                self._own_look.hold(state.is_on_air)

    def _look_of(self, loaded_theme: LoadedTheme) -> str:
        """Gives the id of what is showing. A board gets a few seconds to find that out, or to change to the look."""
        look = look_at(loaded_theme.theme.folder) or (self._own_look.id if self._own_look else "")
        is_overdue = self._is_live and time.perf_counter() - self._live_since > _CHANGE_SECONDS
        return look or (NOT_KNOWN if is_overdue else "")

    def _keep_copy_of(self, loaded_theme: LoadedTheme) -> None:
        folder = loaded_theme.theme.folder
        if self._own_look and (stamp := self.follower.stamp_when_read(folder)):
            self._own_look.keep_copy(folder, stamp)

    def _on_theme_loaded(self, loaded_theme: LoadedTheme) -> None:
        for name, video in self.frame_clock.wanted_renderer.loaded_theme.theme.videos.items():
            if name not in loaded_theme.theme.videos and not video.path.exists():
                self._warn(f"{video.path} has gone, so it is no longer played.")
        self.frame_clock.change_theme_or_size(loaded_theme)
        self._keep_copy_of(loaded_theme)
        self._theme_fault = ""
        self._warn_of_unused_files(loaded_theme)

    def _warn_of_unused_files(self, loaded_theme: LoadedTheme) -> None:
        video_faults = loaded_theme.theme.video_faults  # These are told with the other faults.
        if warnings := [warning for warning in loaded_theme.warnings if warning not in video_faults]:
            others = f" `studio check --theme` lists {len(warnings) - 1} more." if len(warnings) > 1 else ""
            folder = loaded_theme.theme.folder  # A look's file is known to people by its place in the theme.
            self._warn((warnings[0].replace(f"{folder}{os.sep}", "") if look_at(folder) else warnings[0]) + others)

    def _on_theme_failed(self, fault: str) -> None:
        self._theme_fault = f"Keeping the last good theme. {fault}"

    def _video_fault(self) -> str:
        renderer = self.frame_clock.renderer
        converter = self.follower.converter
        if converter and converter.fault:
            return converter.fault
        if progress := converter and converter.progress:
            return (
                f"{progress.video.path} is being converted, which is done once, and may stutter or be missing until "
                "then. `studio check --theme` does that beforehand."
            )
        return renderer.sprites.videos.fault or " ".join(renderer.loaded_theme.theme.video_faults)

    def _collect_faults(self) -> None:
        self._qt_ran_at = time.perf_counter()
        loaded_theme = self.frame_clock.renderer.loaded_theme
        self._look = self._look_of(loaded_theme)
        state = self.frame_clock.player.state
        contestant = state.contestant if state else ""
        faults = {  # The gravest comes first, because an ack has room for only one.
            _Trouble.MONITOR: " ".join(window.fault for window in self.windows if window.fault),
            _Trouble.DRAWING: self.frame_clock.fault,
            _Trouble.THEME: self._theme_fault or loaded_theme.artwork.fault,
            _Trouble.VIDEO: self._video_fault(),
            _Trouble.SOUND: " ".join(output.fault for output in (self._sound, self._ndi) if output and output.fault),
            _Trouble.LETTERS: loaded_theme.lettering.warning_of_missing_letters(contestant or ""),
            _Trouble.RATE: self._display.fault,
        }
        for trouble, fault in faults.items():
            if fault and fault != self._faults.get(trouble):
                self._warn(fault)
        self._faults = {trouble: fault for trouble, fault in faults.items() if fault}


def _log_scene_failure(error: Exception) -> None:
    logging.getLogger("studio").error("A scene failed", exc_info=error)
