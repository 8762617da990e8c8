"""Writes a reel's sound, as a WAV file or as a track of a movie. It is mixed a piece at a time, however long it is."""

from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import av
import numpy as np
from av.container import OutputContainer
from numpy.typing import NDArray

from ui.graphics.audio.clip_mix import ClipMix
from ui.graphics.audio.sample_format import SAMPLE_RATE
from ui.graphics.theme.model import Theme
from ui.outputs.export.drafts import Progress, exporting_to
from ui.outputs.export.reel import Reel

SoundCodec = Literal["pcm_s16le", "aac"]

_AAC_BITS_PER_SECOND = 256_000
_AAC_PACKET_SAMPLES = 1024
_PIECE_SAMPLES = 16 * _AAC_PACKET_SAMPLES
_TIME_BASE = Fraction(1, SAMPLE_RATE)


def export_sound(theme: Theme, reel: Reel, path: Path, progress: Progress) -> None:
    """Writes a reel's sound as a Broadcast WAV, whose time stamp lets an editor put it at its timecode."""
    with exporting_to(path) as draft, av.open(str(draft), "w", format="wav", options={"write_bext": "1"}) as wav:
        wav.metadata["time_reference"] = str(round(reel.first_label / reel.rate.per_second * SAMPLE_RATE))
        sound = SoundTrack(wav, "pcm_s16le", theme, reel)
        seconds = int(reel.seconds) + 1
        for second in range(1, seconds + 1):
            sound.write_until(min(Fraction(second), reel.seconds))
            progress(second, seconds)
        sound.finish(reel.seconds)


class SoundTrack:
    """Writes a reel's sound into an open file.

    Make it before the file's first packet is written, and call `write_until` as the frames are written.
    """

    def __init__(self, file: OutputContainer, codec: SoundCodec, theme: Theme, reel: Reel) -> None:
        self._file = file
        self._clip_mix = ClipMix(theme, reel.clip)
        self._first = round(reel.start * SAMPLE_RATE)
        self._stream = file.add_stream(codec, SAMPLE_RATE, layout="stereo")
        self._is_aac = codec == "aac"
        if self._is_aac:
            self._stream.codec_context.bit_rate = _AAC_BITS_PER_SECOND
        self._mixed = 0  # samples
        self._encoded = 0
        self._repeated = 0
        self._next_packet_at = 0  # in the file, where the packets that were repeated have made the sound longer
        self._silent_packet = b""  # the last AAC packet, if it came from a whole piece of silence

    def write_until(self, seconds: Fraction) -> None:
        """Writes the sound up to `seconds`, in whole pieces. Less than a piece may be left for next time."""
        while self._mixed + _PIECE_SAMPLES <= seconds * SAMPLE_RATE:
            self._write(_PIECE_SAMPLES)

    def finish(self, seconds: Fraction) -> None:
        self.write_until(seconds)
        if remaining := round(seconds * SAMPLE_RATE) - self._mixed:
            self._write(remaining)
        self._mux(self._stream.encode(None))

    def _write(self, count: int) -> None:
        samples = self._clip_mix.samples(self._first + self._mixed, count)
        is_silent_aac = self._is_aac and count == _PIECE_SAMPLES and not samples.any()
        if is_silent_aac and self._silent_packet:  # Encoding an hour of silence would take a minute.
            for _ in range(count // _AAC_PACKET_SAMPLES):
                self._repeat_silence()
        else:
            packets = self._encode(samples)
            self._silent_packet = bytes(packets[-1]) if is_silent_aac else b""
            self._mux(packets)
        self._mixed += count

    def _encode(self, samples: NDArray[np.int16]) -> list["av.Packet[Any]"]:
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="s16", layout="stereo")
        frame.sample_rate = SAMPLE_RATE
        frame.time_base = _TIME_BASE
        frame.pts = self._encoded
        self._encoded += len(samples)
        return self._stream.encode(frame)

    def _mux(self, packets: list["av.Packet[Any]"]) -> None:
        for packet in packets:
            packet.pts = packet.dts = (packet.pts or 0) + self._repeated
            self._next_packet_at = packet.pts + (packet.duration or 0)
            self._file.mux(packet)

    def _repeat_silence(self) -> None:
        packet = av.Packet(self._silent_packet)
        packet.stream = self._stream
        packet.time_base = _TIME_BASE
        packet.is_keyframe = True
        packet.pts = packet.dts = self._next_packet_at
        packet.duration = _AAC_PACKET_SAMPLES
        self._file.mux(packet)
        self._next_packet_at += _AAC_PACKET_SAMPLES
        self._repeated += _AAC_PACKET_SAMPLES
