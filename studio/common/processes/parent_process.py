"""The child's end: tells the parent how we are getting on, hears its orders, and ends when it does.

The parent holds our standard input open, so we learn of its end however that comes. This module loads little, because
a child's memory and its time to start both count.
"""

import contextlib
import functools
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from studio.common.processes.background_writer import BackgroundWriter, background_writer_for
from studio.common.processes.standard_input import take_standard_input
from studio.common.processes.threads import daemon_thread
from studio.common.processes.wire import Pulse, encode, read_messages

_PULSE_SECONDS = 0.5
_WINDOWS_IDLE_PRIORITY = 0x40


class ParentProcess:
    """The child's link to its parent. Get the only one from `parent`. Any thread may call `tell`."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")  # Our own copy, so that standard output may be sent elsewhere.
        self._writing = threading.Lock()
        self._background: BackgroundWriter | None = None
        self._pulsed_at = -float("inf")

    def tell(self, message: object) -> None:
        if self._background:
            self._background.write(encode(message))
            return
        with self._writing, contextlib.suppress(OSError):  # The parent may have crashed.
            self._pipe.write(encode(message))
            self._pipe.flush()

    def pulse(self) -> None:
        """Tells the parent that we are alive. If the calls stop, the parent replaces us.

        Call it from the main thread's loop, at least once a second.
        """
        if time.perf_counter() - self._pulsed_at > _PULSE_SECONDS:
            self._pulsed_at = time.perf_counter()
            self.tell(Pulse(os.getpid()))

    def never_wait_for_it(self) -> None:
        """Moves our writing to a thread, so that from now on a frozen parent loses messages and holds nothing up."""
        self._background = background_writer_for(self._pipe.fileno())
        if sys.platform != "win32" or sys.version_info >= (3, 12):
            os.set_blocking(2, False)  # Libraries write to standard error by themselves.

    @functools.cached_property
    def orders(self) -> Iterator[Any]:
        """Yields each order, until the parent ends or asks us to stop."""
        return read_messages(os.fdopen(take_standard_input(), "rb"))

    def end_with_it(self) -> None:
        """Has this process stop, as if by Ctrl-C, when the parent ends or asks it to stop.

        Stopping in that way removes any unfinished file.
        """

        def wait(orders: Iterator[object]) -> None:
            for _ in orders:
                pass
            signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
        daemon_thread("parent", wait, self.orders).start()

    def serve(self, work: Callable[[], None], obey: Callable[[Any], None]) -> NoReturn:
        """Does `work` on this thread and obeys orders on another. The process ends as soon as either is over."""

        def obey_all(orders: Iterator[object]) -> None:
            for order in orders:
                obey(order)

        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, with which we end.
        daemon_thread("orders", _end_process_after, functools.partial(obey_all, self.orders)).start()
        _end_process_after(work)


parent = functools.cache(ParentProcess)


def end_process(status: int = 0) -> NoReturn:
    """Ends this process with nothing tidied up, because closing an audio device that has gone can hang."""
    os._exit(status)


def _end_process_after(work: Callable[[], None]) -> NoReturn:
    try:
        work()
        end_process()
    except Exception:
        traceback.print_exc()
    finally:
        end_process(1)


def give_way_to_the_show() -> None:
    """Gives this process a low priority. The threads and processes that it starts from now on inherit that."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(10)  # Any lower, and it would hardly run at all on a busy machine.
