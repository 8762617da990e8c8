"""The theme's sound, for an NDI source. A thread of its own sends it in real time, silence included."""

import threading
import time
from typing import Any

import numpy as np
from cyndilib.audio_frame import AudioSendFrame

from ui.graphics.audio.sample_format import SAMPLE_RATE
from ui.outputs.audio.board_sound import order_for_state, order_for_theme
from ui.outputs.audio.live_mix import LiveMix
from ui.outputs.frame_clock import FrameClock

_BLOCK_SAMPLES = SAMPLE_RATE // 50
_CHANNELS = 2
_FULL_SCALE = 32768


class NdiSound:
    def __init__(self, sender: Any, sending: threading.Lock, level_db: float, frame_clock: FrameClock) -> None:
        """Make it before the sender is opened, and start it afterwards.

        `sending` is held for each use of the sender, because cyndilib touches the picture's buffers as it sends sound.
        """
        self._sending = sending
        self._sender = sender
        self._frame_clock = frame_clock
        self._mix = LiveMix(level_db, latency_seconds=0)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._send_blocks, name="ndi sound", daemon=True)
        frame = AudioSendFrame(_BLOCK_SAMPLES)
        frame.sample_rate = SAMPLE_RATE
        frame.num_channels = _CHANNELS
        sender.set_audio_frame(frame)

    @property
    def fault(self) -> str:
        return self._mix.loading_fault

    def start(self) -> None:
        self._frame_clock.arrived.connect(self._follow_state)
        self._frame_clock.restyled.connect(self._follow_theme)
        self._follow_theme()
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _follow_theme(self) -> None:
        self._mix.send(order_for_theme(self._frame_clock))
        self._follow_state()

    def _follow_state(self) -> None:
        if order := order_for_state(self._frame_clock):
            self._mix.send(order)

    def _send_blocks(self) -> None:
        due_at = time.perf_counter()
        while not self._closing.wait(due_at - time.perf_counter()):
            interleaved = np.frombuffer(self._mix.take(_BLOCK_SAMPLES), np.int16).reshape(-1, _CHANNELS)
            samples = np.ascontiguousarray(interleaved.T, np.float32) / _FULL_SCALE
            with self._sending:
                self._sender.write_audio(samples)
            due_at += _BLOCK_SAMPLES / SAMPLE_RATE
