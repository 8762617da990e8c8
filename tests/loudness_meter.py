"""FFmpeg's BS.1770 meter, which shares nothing with the product's own estimate."""

from typing import NamedTuple

import av
import numpy as np

RATE = 48_000


class Reading(NamedTuple):
    integrated: float  # LUFS
    momentary: float  # the loudest 400 ms
    short_term: float  # the loudest 3 s
    true_peak: float  # dBFS


def measure(samples):
    """Of 16-bit stereo. Silence is put round it, so that a short sound fills the meter's windows."""
    padded = np.pad(samples, ((RATE * 3 // 10, 3 * RATE), (0, 0)))
    frame = av.AudioFrame.from_ndarray(padded.reshape(1, -1), format="s16", layout="stereo")
    frame.sample_rate, frame.pts = RATE, 0
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="s16", sample_rate=RATE, layout="stereo")
    graph.link_nodes(source, graph.add("ebur128", "metadata=1:peak=true"), graph.add("abuffersink")).configure()
    graph.push(frame)
    graph.push(None)
    readings = []
    while True:
        try:
            readings.append(graph.pull().metadata)
        except av.EOFError:
            break

    def values(key):
        return [float(reading[f"lavfi.r128.{key}"]) for reading in readings if f"lavfi.r128.{key}" in reading]

    true_peak = 20 * np.log10(max(values("true_peak")) + 1e-9)
    return Reading(values("I")[-1], max(values("M")), max(values("S")), true_peak)


def share_below(samples, hertz):
    """Of the sound's energy."""
    power = np.abs(np.fft.rfft(samples.sum(axis=1, dtype=float))) ** 2
    return power[: round(hertz * len(samples) / RATE)].sum() / power.sum()
