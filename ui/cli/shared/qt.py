"""Starts Qt, or says plainly why it cannot start."""

import contextlib
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from studio.common.errors import Refused
from studio.common.files.user_folders import user_folder
from studio.common.log import rotating_file_handler
from studio.common.processes.parent_process import parent
from studio.common.processes.threads import run_in_daemon_thread
from ui.cli.shared import telling
from ui.graphics.engine.heap import share_one_heap_among_threads

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

Result = TypeVar("Result")

_NO_WINDOW = "Run this on a desktop, or use `studio play`, `studio render` or `studio console --headless`."
_SIGNAL_POLL_MS = 200
_CTRL_C = 130
SWITCH_SECONDS = 0.0005  # the longest that drawing may keep the show's thread waiting, or the other way round

_qt_log = logging.getLogger("studio.qt")


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def require_display() -> None:
    if not has_display():
        raise Refused(f"There is no display to open a window on. {_NO_WINDOW}")


def start_qt(windows: bool = True) -> "QApplication":
    if windows:
        require_display()
    try:
        from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise Refused(
            f"Qt cannot load: {error}. Install that library. From the source folder, `python3 run.py` does it for you."
        ) from None

    started = QApplication.instance()
    if isinstance(started, QApplication):  # The front door has started Qt already.
        return started

    share_one_heap_among_threads()
    # Qt would share each large sprite among threads, which costs more than it saves at these sizes.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    if sys.platform == "win32":
        # FreeType draws letters as on Linux. The default engine, under Wine, ignores a variable font's weight.
        os.environ.setdefault("QT_QPA_PLATFORM", "windows:fontengine=freetype")
    messages: list[str] = []

    def on_message_while_starting(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        messages.append(text)
        _qt_log.warning("Qt: %s", text)
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort, with a core dump and a page of plugin names.
            telling.tell_refusal(f"A window cannot be opened: {messages[0]}. {_NO_WINDOW}")
            os._exit(2)

    if not telling.is_child():
        _keep_qt_messages_in_a_file()
    qInstallMessageHandler(on_message_while_starting)
    # On Windows the offscreen platform sees none of the system's fonts, which a name in another script needs.
    offscreen = [] if windows or sys.platform == "win32" else ["-platform", "offscreen"]
    app = QApplication(["mmc-studio", *offscreen])
    qInstallMessageHandler(lambda kind, context, text: _qt_log.warning("Qt: %s", text))
    return app


def _keep_qt_messages_in_a_file() -> None:
    """Sends Qt's messages to qt.log, because on the terminal they would bury our own one-line messages.

    A console's also go to its show's console.log.
    """
    _qt_log.addHandler(logging.NullHandler())  # With no handler at all, Python would print them.
    with contextlib.suppress(OSError):
        folder = user_folder("log")
        folder.mkdir(parents=True, exist_ok=True)
        _qt_log.addHandler(rotating_file_handler(folder / "qt.log", delay=True))


def on_stop_signal(action: Callable[[bool], object]) -> None:
    """Has `action` called with True for Ctrl-C, which a person pressed, and with False for the system's signal."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, frame: action(received == signal.SIGINT))


def with_windows_alive(work: Callable[[], Result]) -> Result:
    """Does `work` and gives its result. Any window that is open meanwhile, such as the front door, goes on painting."""
    widgets = sys.modules.get("PySide6.QtWidgets")  # It is not loaded just to find that there are none.
    if not (widgets and widgets.QApplication.instance()):
        return work()
    from ui.widgets.threads.background import wait_with_windows_alive
    from ui.widgets.threads.garbage_collector import GarbageCollector

    with contextlib.closing(GarbageCollector()):
        outcome = run_in_daemon_thread(work)
        wait_with_windows_alive(outcome)
        return outcome.result()


def run(app: "QApplication") -> bool:
    """Runs until the last window closes, or until a signal. Returns whether that was Ctrl-C."""
    from PySide6.QtCore import QTimer

    sys.setswitchinterval(SWITCH_SECONDS)
    on_stop_signal(lambda is_ctrl_c: app.exit(_CTRL_C if is_ctrl_c else 0))
    waker = QTimer(app, interval=_SIGNAL_POLL_MS)  # Python sees signals only while it is running
    waker.timeout.connect(lambda: parent().pulse() if telling.is_child() else None)
    waker.start()
    gc.freeze()  # a full collection would walk all that has been imported, which takes longer than a frame
    code = app.exec()
    waker.stop()
    return code == _CTRL_C
