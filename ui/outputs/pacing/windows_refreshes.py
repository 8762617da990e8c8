"""Hears of a monitor's refreshes from Windows's display driver. Waiting for one blocks, so a thread does that."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import byref, wintypes

from PySide6.QtCore import QObject, Signal

from studio.common.processes.threads import JobQueue

assert sys.platform == "win32"

_MONITOR_DEFAULTTONEAREST = 2


class _MonitorInfo(ctypes.Structure):
    """`MONITORINFOEXW`"""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("area", wintypes.RECT),
        ("work_area", wintypes.RECT),
        ("flags", wintypes.DWORD),
        ("device", wintypes.WCHAR * 32),
    )


class _OpenAdapter(ctypes.Structure):
    """`D3DKMT_OPENADAPTERFROMHDC`"""

    _fields_ = (
        ("context", wintypes.HDC),
        ("adapter", wintypes.UINT),
        ("luid", wintypes.DWORD * 2),
        ("source", wintypes.UINT),
    )


class _Wait(ctypes.Structure):
    """`D3DKMT_WAITFORVERTICALBLANKEVENT`"""

    _fields_ = (("adapter", wintypes.UINT), ("device", wintypes.UINT), ("source", wintypes.UINT))


class WindowsRefreshes(QObject):
    _refreshed = Signal()  # from the waiting thread to Qt's

    def __init__(self, window_id: int, on_refresh: Callable[[], None]) -> None:
        """Raises `OSError` if the window's monitor has no driver to ask, as over Remote Desktop."""
        super().__init__()
        self._gdi = ctypes.WinDLL("gdi32")
        if not hasattr(self._gdi, "D3DKMTWaitForVerticalBlankEvent"):
            raise OSError("This Windows does not tell of refreshes.")
        self._wait = self._open_adapter(_device_of(window_id))
        self._on_refresh = on_refresh
        self._jobs = JobQueue("refresh")
        self._is_waiting = False
        self._refreshed.connect(self._tell)

    def ask(self) -> None:
        if not self._is_waiting:
            self._is_waiting = True
            self._jobs.submit(self._wait_for_refresh)

    def close(self) -> None:
        self._refreshed.disconnect(self._tell)
        self._jobs.close(0)
        self._gdi.D3DKMTCloseAdapter(byref(wintypes.UINT(self._wait.adapter)))

    def _open_adapter(self, device: str) -> _Wait:
        self._gdi.CreateDCW.restype = wintypes.HDC
        context = wintypes.HDC(self._gdi.CreateDCW(device, device, None, None))
        opened = _OpenAdapter(context)
        status = self._gdi.D3DKMTOpenAdapterFromHdc(byref(opened))
        self._gdi.DeleteDC(context)
        if status:
            raise OSError(f"{device} has no adapter.")
        return _Wait(opened.adapter, 0, opened.source)

    def _wait_for_refresh(self) -> None:
        status = self._gdi.D3DKMTWaitForVerticalBlankEvent(byref(self._wait))
        self._is_waiting = False  # Once Qt's thread has heard, it may ask again before this one runs any further.
        if status == 0:  # It fails while the monitor sleeps.
            self._refreshed.emit()

    def _tell(self) -> None:
        self._on_refresh()


def _device_of(window_id: int) -> str:
    user = ctypes.WinDLL("user32")
    user.MonitorFromWindow.restype = wintypes.HMONITOR
    monitor = wintypes.HMONITOR(user.MonitorFromWindow(wintypes.HWND(window_id), _MONITOR_DEFAULTTONEAREST))
    info = _MonitorInfo(ctypes.sizeof(_MonitorInfo))
    if not user.GetMonitorInfoW(monitor, byref(info)):
        raise OSError("The window is on no monitor.")
    return str(info.device)
