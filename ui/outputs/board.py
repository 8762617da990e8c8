"""One board: a stage, and the outputs that its settings ask for."""

import contextlib
import logging
import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QTimer

from studio.settings.board_settings import NONE, RATES, SIZES, WINDOW, BoardSettings
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.reading import find_theme
from ui.graphics.theme_reloader import Reloader
from ui.outputs.frame_clock import FrameClock
from ui.outputs.keep_awake import KeepAwake
from ui.outputs.ndi import NdiOutput
from ui.outputs.screen import Feed
from ui.outputs.sound import Sound
from ui.outputs.window import OutputWindow

if TYPE_CHECKING:
    from ui.outputs.browser.server import WebServer

_FAULTS_MS = 250

Output = TypeVar("Output", NdiOutput, Sound, KeepAwake)


class Board:
    def __init__(self, settings: BoardSettings, warn: Callable[[str], None]) -> None:
        self._settings, self._warn = settings, warn
        self._faults: dict[str, str] = {}
        self._theme_fault = ""
        feeds: dict[Feed, str | None] = {
            "straight" if settings.straight else "picture": settings.fill,
            "key": settings.key,
        }
        wanted: list[tuple[str, Feed, str | None, str | None]] = [
            (settings.name, "picture", settings.screen, settings.chroma)
        ]
        wanted += [
            (f"{settings.name} {'key' if feed == 'key' else 'fill'}", feed, at, None) for feed, at in feeds.items()
        ]
        wanted = [each for each in wanted if each[2] not in (None, NONE)]
        # Frames take the size of the first window, unless one is given or NDI needs a standard one.
        fitted = bool(wanted) and not (settings.size or settings.ndi)
        folder = find_theme(settings.theme)
        framing = Framing(settings.layout, settings.keyed, settings.name, settings.lineup)
        self.frame_clock = FrameClock(
            LoadedTheme(folder), framing, float(RATES[settings.fps]), 18 if fitted else SIZES[settings.size or "1080p"]
        )
        self.frame_clock.failed.connect(
            lambda error: logging.getLogger("studio").error("A scene failed", exc_info=error)
        )
        self.frame_clock.paints = bool(wanted or settings.ndi)
        self._places = [str(place) for _, _, place, _ in wanted]
        self.windows = [
            OutputWindow(title, self.frame_clock, feed, ground or "black", fitted and index == 0)
            for index, (title, feed, _, ground) in enumerate(wanted)
        ]
        if [feed for _, feed, _, _ in wanted] == ["picture"] and not settings.ndi:
            self.windows[0].is_only_output = True
        with contextlib.ExitStack() as self._parts:
            self.web = self._serve()
            self._ndi = (
                self._keep(NdiOutput(settings.ndi, self.frame_clock, RATES[settings.fps])) if settings.ndi else None
            )
            self._sound = (
                self._keep(Sound(settings.sound, settings.level, self.frame_clock)) if settings.sound else None
            )
            self._parts = self._parts.pop_all()
        reloader = Reloader(folder, self.frame_clock)
        reloader.loaded.connect(self._on_theme_loaded)
        reloader.failed.connect(lambda fault: setattr(self, "_theme_fault", f"Keeping the last good theme. {fault}"))
        self._watch = QTimer(self.frame_clock, interval=_FAULTS_MS)
        self._watch.timeout.connect(self._collect_faults)
        self._watch.start()

    def show(self) -> None:
        numbers = [int(part) for part in re.findall(r"-?\d+", self._settings.geometry or "")]
        for index, (window, place) in enumerate(zip(self.windows, self._places, strict=True)):
            if place != WINDOW:
                window.fill_monitor(place)
                continue
            if numbers:
                window.resize(*numbers[:2])
            if len(numbers) == 4:  # several windows stand in a row
                window.move(numbers[2] + index * numbers[0], numbers[3])
            window.show()
        on_a_monitor = any(window.monitor for window in self.windows)
        self._keep(KeepAwake(self._warn if on_a_monitor else lambda text: None))

    def report(self) -> dict[str, Any]:
        """What this board tells the console with each ack. Any thread may ask."""
        late = self.frame_clock.late + (self._ndi.late if self._ndi else 0)
        sound = bool(self._sound and self._sound.playing)
        trouble, fault = next(iter(self._faults.items()), ("", ""))
        return {
            "pid": os.getpid(),
            "frames": self.frame_clock.frames,
            "late": late,
            "sound": sound,
            "trouble": trouble,
            "fault": fault[:400],
        }

    def close(self) -> None:
        self._parts.close()

    def _keep(self, output: Output) -> Output:
        self._parts.callback(output.close)
        return output

    def _serve(self) -> "WebServer | None":
        if self._settings.web is None:
            return None
        from ui.outputs.browser.feed import WebFeed  # the server's library is slow to load, so only if it is wanted
        from ui.outputs.browser.server import WebServer

        server = WebServer(self._settings.web, self._settings.allow, self.frame_clock.renderer.framing)
        WebFeed(self.frame_clock, server)
        self._parts.callback(server.close)
        return server

    def _on_theme_loaded(self, loaded_theme: LoadedTheme) -> None:
        self._theme_fault = ""
        self.frame_clock.restyle(loaded_theme)

    def _collect_faults(self) -> None:
        faults = {
            "no monitor": " ".join(filter(None, (window.fault for window in self.windows))),
            "cannot draw": self.frame_clock.fault,
            "theme broken": self._theme_fault,
            "no sound": self._sound.fault if self._sound else "",
        }
        for trouble, fault in faults.items():
            if fault and fault != self._faults.get(trouble):
                self._warn(fault)
        self._faults = {trouble: fault for trouble, fault in faults.items() if fault}
