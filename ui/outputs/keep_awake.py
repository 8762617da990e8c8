"""Stops the screen saver and sleep, so that a long break in taping does not blank an output."""

import threading
from collections.abc import Callable

from studio.common.processes.threads import daemon_thread

_START_DELAY_SECONDS = 1


class KeepAwake:
    """Keeps the desktop awake until it is closed. Asking can take a while, so that is done on a thread of its own."""

    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self._closing = threading.Event()
        daemon_thread("awake", self._stay_awake, on_failure).start()

    def close(self) -> None:
        self._closing.set()

    def _stay_awake(self, on_failure: Callable[[str], None]) -> None:
        # The wait keeps the loading of wakepy from competing for the CPU with a restarted board's first picture.
        if self._closing.wait(_START_DELAY_SECONDS):
            return
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            if not mode.active:
                on_failure("This desktop cannot be asked to stay awake. Turn its screen saver and sleep off yourself.")
            self._closing.wait()
