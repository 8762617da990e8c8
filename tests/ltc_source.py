"""LTC made by Debian's libltc, and a PulseAudio source that plays it in real time."""

import ctypes
import os
import subprocess
import threading
import time
from typing import NamedTuple

import numpy as np

from studio.common.timecode import RATES

SAMPLE_RATE = 48_000
LTC_RATES = ("23.976", "24", "25", "29.97", "29.97 non-drop", "30")
_BLOCK = 120  # samples that the source gives at a time


class Signal(NamedTuple):
    samples: np.ndarray
    labels: list[str]  # of each frame, as libltc counts them


def libltc_signal(rate, first="10:00:00:00", seconds=1.5, motion="forwards"):
    libltc = ctypes.CDLL("libltc.so.11")
    libltc.ltc_encoder_create.restype = ctypes.c_void_p
    fps = float(RATES[rate])
    standard = {25: 1, 24: 3}.get(round(fps), 0)
    encoder = ctypes.c_void_p(
        libltc.ltc_encoder_create(ctypes.c_double(SAMPLE_RATE), ctypes.c_double(fps), standard, 0)
    )
    bits = (ctypes.c_ubyte * 16)()
    libltc.ltc_encoder_get_frame(encoder, bits)
    bits[1] = bits[1] & ~4 | 4 * (rate == "29.97")  # the drop-frame flag
    libltc.ltc_encoder_set_frame(encoder, bits)
    timecode = (ctypes.c_ubyte * 13)(*b"+0000\0", 0, 1, 1, *map(int, first.split(":")))
    libltc.ltc_encoder_set_timecode(encoder, timecode)
    buffer = (ctypes.c_ubyte * 4096)()
    frames, labels = [], []
    for _ in range(round(seconds * fps)):
        libltc.ltc_encoder_get_timecode(encoder, timecode)
        labels.append("{:02}:{:02}:{:02}{}{:02}".format(*timecode[9:12], ";" if rate == "29.97" else ":", timecode[12]))
        libltc.ltc_encoder_encode_frame(encoder)
        length = libltc.ltc_encoder_copy_buffer(encoder, buffer)
        frames.append((np.array(buffer, np.float32)[:length] - 128) / 128)
        if motion != "stopped":
            libltc.ltc_encoder_inc_timecode(encoder)
    libltc.ltc_encoder_free(encoder)
    samples = np.concatenate(frames)
    return Signal(samples[::-1] if motion == "backwards" else samples, labels)


def spoilt(samples):
    """Upside down, 40 dB too low, and with noise 12 dB below that."""
    noise = np.random.default_rng(1).normal(0, samples.std() / 4, len(samples))
    return ((noise - samples) / 100).astype(np.float32)


class PulseSource:
    """An input with LTC on its last channel, and noise on the others. `began_at` is on the wall clock."""

    def __init__(self, folder, env, name, samples, channels=2):
        self._channels = channels
        self.has_cable = True
        self._env, self._name, self._path = env, name, folder / f"{name}.fifo"
        noise = np.random.default_rng(2).uniform(-0.5, 0.5, (len(samples), channels - 1))
        self._audio = np.column_stack([noise, samples]).astype("<f4")
        self._closed = threading.Event()
        self._pipes = []
        self.plug_in()
        self.began_at = time.time()
        self._thread = threading.Thread(target=self._play, args=[time.monotonic()])
        self._thread.start()

    def plug_in(self):
        self._module = self.pactl(
            *("load-module", "module-pipe-source", f"source_name={self._name}", f"file={self._path}"),
            *("format=float32le", "rate=48000", f"channels={self._channels}"),
            f"source_properties=device.description={self._name}",
        )
        self._pipes.append(os.open(self._path, os.O_RDWR | os.O_NONBLOCK))

    def unplug(self):
        """The whole interface goes, and not only its cable."""
        self.pactl("unload-module", self._module)

    def pactl(self, *words):
        return subprocess.run(
            ["pactl", *words], env=self._env, capture_output=True, text=True, check=True
        ).stdout.strip()

    def close(self):
        self._closed.set()
        self._thread.join()
        for pipe in self._pipes:
            os.close(pipe)

    def _play(self, began):
        for end in range(_BLOCK, len(self._audio), _BLOCK):
            if self._closed.wait(began + end / SAMPLE_RATE - time.monotonic()):
                return
            try:
                os.write(self._pipes[-1], (self._audio[end - _BLOCK : end] * self.has_cable).tobytes())
            except BlockingIOError:  # The interface is unplugged, so nothing empties the pipe.
                continue
