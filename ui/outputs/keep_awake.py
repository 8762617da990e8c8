"""Holds the screen saver and sleep off, so that a long stop-down does not blank an output."""

import threading
from collections.abc import Callable


class KeepAwake:
    """Asking the desktop can take a while, so it is done on a thread."""

    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self._closing = threading.Event()
        threading.Thread(target=self._hold, args=(on_failure,), name="awake", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _hold(self, on_failure: Callable[[str], None]) -> None:
        if self._closing.wait(1):  # the picture comes first
            return
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            if not mode.active:
                on_failure("This desktop cannot be asked to stay awake. Turn its screen saver and sleep off yourself.")
            self._closing.wait()
