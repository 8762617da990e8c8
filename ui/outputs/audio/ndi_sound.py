"""The theme's sound, for an NDI source. It flows in real time, silence included."""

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
    def __init__(self, sender: Any, level_db: float, frame_clock: FrameClock) -> None:
        """Adds sound to an NDI sender, which must not have been opened yet."""
        self._sender = sender
        self._frame_clock = frame_clock
        self._mix = LiveMix(level_db, latency_seconds=0)
        self._due_at = time.perf_counter()
        frame = AudioSendFrame(_BLOCK_SAMPLES)
        frame.sample_rate = SAMPLE_RATE
        frame.num_channels = _CHANNELS
        sender.set_audio_frame(frame)
        frame_clock.arrived.connect(self._follow_state)
        frame_clock.restyled.connect(self._follow_theme)
        self._follow_theme()

    @property
    def fault(self) -> str:
        return self._mix.loading_fault

    def send_what_is_due(self) -> None:
        """Sends the blocks of sound whose time has come.

        The thread that sends the picture calls this, because cyndilib cannot send the two at once.
        """
        while self._due_at <= time.perf_counter():
            interleaved = np.frombuffer(self._mix.take(_BLOCK_SAMPLES), np.int16).reshape(-1, _CHANNELS)
            self._sender.write_audio(np.ascontiguousarray(interleaved.T, np.float32) / _FULL_SCALE)
            self._due_at += _BLOCK_SAMPLES / SAMPLE_RATE

    def _follow_theme(self) -> None:
        self._mix.send(order_for_theme(self._frame_clock))
        self._follow_state()

    def _follow_state(self) -> None:
        if order := order_for_state(self._frame_clock):
            self._mix.send(order)
