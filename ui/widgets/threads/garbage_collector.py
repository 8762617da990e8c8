"""Makes Python collect its garbage only on Qt's thread.

Python frees objects that refer to one another, such as a closed window and its children, by garbage collection. It
normally does that on whichever thread happens to be allocating memory at the time. But Qt crashes if a widget is
destroyed on any thread except its own. So we turn automatic collection off, and a timer on Qt's thread collects
whenever Python's own thresholds say that it is due.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_CHECK_MS = 50  # Any longer, and collecting so much at once would make a frame of the console's monitor late.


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
        counts = gc.get_count()
        thresholds = gc.get_threshold()
        # Collecting a generation collects the younger ones too, so we want the oldest that is due.
        for generation in reversed(range(len(counts))):
            if counts[generation] > thresholds[generation]:
                gc.collect(generation)
                return
