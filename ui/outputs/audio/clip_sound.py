"""Plays a clip's sound through this machine's default audio device, for the preview."""

import time

from PySide6.QtCore import QCoreApplication

from studio.common.errors import Refused
from ui.graphics.audio.score import Score
from ui.graphics.clip import Clip
from ui.graphics.soundtrack import score_of, sound_set_of
from ui.graphics.theme.model import Theme
from ui.outputs.audio.devices import DEFAULT_DEVICE, find_device
from ui.outputs.audio.orders import Order, PlayScore
from ui.outputs.audio.sound_process import SoundProcess


class ClipSound:
    def __init__(self) -> None:
        self._process: SoundProcess | None = None
        self._orders: list[Order] = []

    def play(self, theme: Theme, clip: Clip, from_seconds: float) -> None:
        """Plays in place of whatever was playing. Raises `Refused` if nothing can be heard.

        The first time, the sound joins the picture a second or so late, because its process has to start.
        """
        self.stop()
        if self._process is None:
            self._start_process()
        elif self._process.fault:
            raise Refused(self._process.fault)
        score = score_of(clip, theme.design.timings)
        self._orders = [sound_set_of(theme), PlayScore(score, from_seconds, time.perf_counter())]
        self._send_orders()

    def stop(self) -> None:
        self._orders = [PlayScore(Score(), 0, time.perf_counter())]
        self._send_orders()

    def _start_process(self) -> None:
        find_device(DEFAULT_DEVICE)
        self._process = SoundProcess(DEFAULT_DEVICE, 0, self._send_orders)
        application = QCoreApplication.instance()
        assert application
        application.aboutToQuit.connect(self._process.close)

    def _send_orders(self) -> None:
        if self._process:
            for order in self._orders:
                self._process.send(order)
