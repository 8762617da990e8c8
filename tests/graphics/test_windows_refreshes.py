"""Windows's word of refreshes, against stand-ins for its two libraries. No real driver is asked."""

import ctypes
import runpy
import sys
import threading
from concurrent.futures import Future
from unittest.mock import Mock

import pytest

from tests.support import PATIENCE

SUCCESS, FAILURE = 0, -1


@pytest.fixture
def windows(monkeypatch):
    """Stands for both gdi32 and user32."""
    library = Mock()
    library.MonitorFromWindow.return_value = library.CreateDCW.return_value = 1
    library.D3DKMTOpenAdapterFromHdc.return_value = library.D3DKMTWaitForVerticalBlankEvent.return_value = SUCCESS
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: library, raising=False)
    return library


@pytest.fixture
def listen(windows, qapp, closing):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        module = runpy.run_module("ui.outputs.pacing.windows_refreshes")
    return lambda on_refresh: closing(module["WindowsRefreshes"](1, on_refresh))


def test_a_refresh_can_be_asked_for_before_the_thread_has_finished_with_the_last(listen, qtbot, monkeypatch):
    heard, has_asked_again = [], threading.Event()
    finish = Future.set_result
    monkeypatch.setattr(Future, "set_result", lambda *given: (has_asked_again.wait(PATIENCE), finish(*given)))

    def hear():
        heard.append(True)
        if len(heard) == 1:
            source.ask()
            has_asked_again.set()

    source = listen(hear)
    source.ask()
    qtbot.waitUntil(lambda: len(heard) == 2)


def test_a_sleeping_monitor_is_not_heard_until_it_wakes(listen, windows, qtbot):
    wait = windows.D3DKMTWaitForVerticalBlankEvent
    wait.side_effect = [FAILURE, FAILURE, SUCCESS]
    heard_after = []
    source = listen(lambda: heard_after.append(wait.call_count))
    qtbot.waitUntil(lambda: bool(heard_after or source.ask()))
    assert heard_after == [3]
