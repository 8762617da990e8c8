"""Collects Python's garbage on Qt's thread alone. A closed window that another thread freed would crash Qt."""

import gc

from PySide6.QtCore import QObject, QTimer

_CHECK_MS = 200


class GarbageCollector(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._was_automatic = gc.isenabled()
        gc.disable()
        self._timer = QTimer(self, interval=_CHECK_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        gc.collect()
        if self._was_automatic:
            gc.enable()

    def _collect(self) -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        if due := [generation for generation, (count, limit) in enumerate(counts) if count > limit]:
            gc.collect(due[-1])
