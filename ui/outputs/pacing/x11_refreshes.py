"""Hears of a monitor's refreshes from the X server's Present extension, on a connection of its own."""

import ctypes
import time
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_uint8, c_uint32, c_uint64, c_void_p

from PySide6.QtCore import QSocketNotifier

_COMPLETE_NOTIFY_MASK = 2
_GENERIC_EVENT = 35  # An extension's events have this type, and errors have 0.
_KIND_NOTIFY_MSC = 1  # The other kind is OpenGL's swaps in the same window, which we hear of too.
_ASK_AGAIN_SECONDS = 2.0  # For a window that is on no monitor, the server answers once a second.


class _CompleteNotify(ctypes.Structure):
    """The start of `xcb_present_complete_notify_event_t`."""

    _fields_ = (("response_type", c_uint8), ("unread", c_uint8 * 9), ("kind", c_uint8))


class X11Refreshes:
    def __init__(self, window_id: int, on_refresh: Callable[[], None]) -> None:
        """Raises `OSError` if the library or the server cannot be reached."""
        self._xcb, self._present, self._libc = _load_libraries()
        self._window_id = window_id
        self._on_refresh = on_refresh
        self._asked_at: float | None = None
        self._connection = c_void_p(self._xcb.xcb_connect(None, None))
        if not self._xcb.xcb_connection_has_error(self._connection):
            event_id = self._xcb.xcb_generate_id(self._connection)
            self._present.xcb_present_select_input(self._connection, event_id, window_id, _COMPLETE_NOTIFY_MASK)
        if self._xcb.xcb_connection_has_error(self._connection):  # as it has if the server lacks the extension
            self._xcb.xcb_disconnect(self._connection)
            raise OSError("The X server does not tell of refreshes.")
        self._notifier = QSocketNotifier(self._xcb.xcb_get_file_descriptor(self._connection), QSocketNotifier.Type.Read)
        self._notifier.activated.connect(self._read_events)

    def ask(self) -> None:
        if self._asked_at is None or time.perf_counter() - self._asked_at > _ASK_AGAIN_SECONDS:
            self._asked_at = time.perf_counter()
            # Refresh 0 has passed, so this means the next one whose number divides by 1.
            self._present.xcb_present_notify_msc(self._connection, self._window_id, 0, 0, 1, 0)
            self._xcb.xcb_flush(self._connection)

    def close(self) -> None:
        self._notifier.setEnabled(False)
        self._xcb.xcb_disconnect(self._connection)

    def _read_events(self) -> None:
        has_refreshed = False
        while address := self._xcb.xcb_poll_for_event(self._connection):
            event = _CompleteNotify.from_address(address)
            has_refreshed |= (event.response_type, event.kind) == (_GENERIC_EVENT, _KIND_NOTIFY_MSC)
            self._libc.free(address)
        if self._xcb.xcb_connection_has_error(self._connection):  # A closed socket is always ready to be read.
            self._notifier.setEnabled(False)
        if has_refreshed:
            self._asked_at = None
            self._on_refresh()


def _load_libraries() -> tuple[ctypes.CDLL, ctypes.CDLL, ctypes.CDLL]:
    xcb, present, libc = ctypes.CDLL("libxcb.so.1"), ctypes.CDLL("libxcb-present.so.0"), ctypes.CDLL(None)
    xcb.xcb_connect.argtypes = (c_char_p, ctypes.POINTER(c_int))
    xcb.xcb_connect.restype = xcb.xcb_poll_for_event.restype = c_void_p
    xcb.xcb_generate_id.restype = c_uint32
    present.xcb_present_select_input.argtypes = (c_void_p, c_uint32, c_uint32, c_uint32)
    present.xcb_present_notify_msc.argtypes = (c_void_p, c_uint32, c_uint32, c_uint64, c_uint64, c_uint64)
    libc.free.argtypes = (c_void_p,)
    return xcb, present, libc
