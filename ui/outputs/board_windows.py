"""The windows that a board's settings ask for: what each shows, where it goes, and which sets the frames' size."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication

from studio.settings.board_settings import NONE, WINDOW, BoardSettings
from ui.outputs.frame_clock import FrameClock
from ui.outputs.pane import Feed
from ui.outputs.window import OutputWindow
from ui.widgets.monitors.monitor_names import describe_risk_of_swapping


class _WantedWindow(NamedTuple):
    title: str
    feeds: tuple[Feed, ...]  # from left to right
    place: str  # a monitor's name, or WINDOW for an ordinary window
    background: str = "black"


def _wanted_windows(settings: BoardSettings) -> list[_WantedWindow]:
    fill = Feed.STRAIGHT_FILL if settings.straight else Feed.PICTURE
    windows = []
    if settings.screen is not None:
        windows.append(_WantedWindow(settings.name, (Feed.PICTURE,), settings.screen, settings.chroma or "black"))
    if settings.fill_key is not None:
        windows.append(_WantedWindow(f"{settings.name} fill and key", (fill, Feed.KEY), settings.fill_key))
    if settings.fill is not None:
        windows.append(_WantedWindow(f"{settings.name} fill", (fill,), settings.fill))
    if settings.key is not None:
        windows.append(_WantedWindow(f"{settings.name} key", (Feed.KEY,), settings.key))
    return [window for window in windows if window.place != NONE]


def has_windows(settings: BoardSettings) -> bool:
    return bool(_wanted_windows(settings))


def window_sets_frame_size(settings: BoardSettings) -> bool:
    """Says whether frames take the first window's size, as they do unless a size is set or NDI needs a standard one."""
    return has_windows(settings) and not settings.size and not settings.ndi


def make_windows(settings: BoardSettings, frame_clock: FrameClock) -> list[OutputWindow]:
    wanted_windows = _wanted_windows(settings)
    windows = []
    for index, wanted in enumerate(wanted_windows):
        sets_frame_size = index == 0 and window_sets_frame_size(settings)
        windows.append(OutputWindow(wanted.title, frame_clock, wanted.feeds, wanted.background, sets_frame_size))
    feeds = [feed for wanted in wanted_windows for feed in wanted.feeds]
    if feeds == [Feed.PICTURE] and not settings.ndi:
        windows[0].is_only_output = True
    return windows


def show_windows(windows: Sequence[OutputWindow], settings: BoardSettings, warn: Callable[[str], None]) -> None:
    """Puts each of the windows that `make_windows` gave in its place."""
    for index, (window, wanted) in enumerate(zip(windows, _wanted_windows(settings), strict=True)):
        if wanted.place == WINDOW:
            _apply_geometry(window, settings.geometry or "", index)
            window.show()
        else:
            window.fill_monitor(wanted.place)
            if risk := describe_risk_of_swapping(wanted.place, QGuiApplication.screens()):
                warn(risk)
    # Nothing is painted until the frames have a size, so another window gives one if the first has no monitor yet.
    shown = [window for window in windows if window.isVisible()]
    if shown and window_sets_frame_size(settings):
        shown[0].make_frames_fit()


def _apply_geometry(window: OutputWindow, geometry: str, index: int) -> None:
    """Sizes and places an ordinary window by WxH or WxH+X+Y. With a position, several stand side by side from there."""
    numbers = [int(number) for number in re.findall(r"-?\d+", geometry)]
    if not numbers:
        return
    width, height, *position = numbers
    window.resize(width, height)
    if len(position) == 2:
        left, top = position
        window.move(left + index * width, top)
