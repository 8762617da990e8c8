"""Writes a clip's sound, as a WAV file or as a track of a movie. It is mixed a piece at a time, however long it is."""

import wave
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ui.graphics.audio.clip_mix import ClipMix
from ui.graphics.audio.sample_format import SAMPLE_RATE
from ui.graphics.clip import Clip
from ui.graphics.theme.model import Theme

if TYPE_CHECKING:
    from av.container import OutputContainer

_AAC_BITS_PER_SECOND = 256_000


def write_wav(theme: Theme, clip: Clip, path: Path, progress: Callable[[int, int], None]) -> None:
    clip_mix = ClipMix(theme, clip)
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setnchannels(2)
        wav.setsampwidth(2)
        wav.setframerate(SAMPLE_RATE)
        for first in range(0, clip_mix.length, SAMPLE_RATE):
            count = min(SAMPLE_RATE, clip_mix.length - first)
            wav.writeframes(clip_mix.samples(first, count).tobytes())
            progress(first + count, clip_mix.length)


class MovieSound:
    """Make it before the movie's first packet is written, and call `write_until` after each frame."""

    def __init__(self, movie: "OutputContainer", codec: Literal["pcm_s16le", "aac"], theme: Theme, clip: Clip) -> None:
        self._movie = movie
        self._clip_mix = ClipMix(theme, clip)
        self._stream = movie.add_stream(codec, SAMPLE_RATE, layout="stereo")
        if codec == "aac":
            self._stream.bit_rate = _AAC_BITS_PER_SECOND
        self._written = 0

    def write_until(self, seconds: Fraction) -> None:
        import av

        end = round(seconds * SAMPLE_RATE)
        samples = self._clip_mix.samples(self._written, end - self._written)
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="s16", layout="stereo")
        frame.sample_rate = SAMPLE_RATE
        frame.time_base = Fraction(1, SAMPLE_RATE)
        frame.pts = self._written
        self._movie.mux(self._stream.encode(frame))
        self._written = end

    def finish(self) -> None:
        self._movie.mux(self._stream.encode(None))
