"""Synthesises the default theme's sounds. It needs numpy, and rewrites the .wav files in this folder.

The first part builds a few instruments from sine waves and noise. The second has a function for each sound, which
arranges those instruments in time. Notes are MIDI numbers, where 60 is middle C. The music is all in C, so that sounds
which overlap are in tune with each other.

The random numbers come from a fixed seed, so every run writes the same files. They are drawn in order, so a change to
one sound can slightly change those that are made after it.
"""

import wave
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 48_000
RANDOM = np.random.default_rng(1935)
C_MAJOR = [48, 60, 64, 67, 72]
SILENCE = 3e-4  # a sound is cut off where it falls below this level for good
FADE_OUT_SAMPLES = 960

Samples = NDArray[np.float64]


class Partial(NamedTuple):
    """One of the sine waves that make up a struck sound."""

    ratio: float  # of its frequency to the pitch
    level: float
    decay: float  # seconds


def sample_times(seconds: float) -> Samples:
    return np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Adds sounds together. Each part is a start time in seconds, and a sound."""
    mixed = np.zeros(max(int(start * SAMPLE_RATE) + len(sound) for start, sound in parts))
    for start, sound in parts:
        first = int(start * SAMPLE_RATE)
        mixed[first : first + len(sound)] += sound
    return mixed


def struck(pitch: float, seconds: float, partials: list[Partial]) -> Samples:
    time = sample_times(seconds)
    tones = [
        level * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time / decay) for ratio, level, decay in partials
    ]
    fade_in = np.minimum(1, time / 0.002)
    fade_out = np.minimum(1, (seconds - time) / 0.03)
    return np.asarray(np.sum(tones, axis=0) * fade_in * fade_out)


def bell(note: float, decay: float = 0.35) -> Samples:
    overtones = [Partial(2.001, 0.35, decay / 2), Partial(2.76, 0.22, decay / 4), Partial(5.4, 0.08, decay / 8)]
    return struck(hertz(note), decay * 5, [Partial(1, 1, decay), *overtones])


def bell_run(notes: list[int], gap: float, decay: float = 0.25) -> Samples:
    return mix(*((index * gap, bell(note, decay)) for index, note in enumerate(notes)))


def sparkle() -> Samples:
    return bell_run([84, 88, 91, 96, 100], 0.06)


def wood_block(pitch: float) -> Samples:
    return struck(pitch, 0.16, [Partial(1, 1, 0.028), Partial(2.57, 0.5, 0.012), Partial(4.2, 0.25, 0.006)])


def hiss(seconds: float, centre_hertz: float, decay: float) -> Samples:
    """Noise that is filtered to about an octave either side of a frequency, and dies away."""
    time = sample_times(seconds)
    frequencies = np.maximum(np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE), 1)
    octaves_from_centre = np.log2(frequencies / centre_hertz)
    spectrum = np.fft.rfft(RANDOM.standard_normal(len(time))) * np.exp(-(octaves_from_centre**2))
    noise = np.fft.irfft(spectrum, len(time))
    fade_out = np.minimum(1, (seconds - time) / 0.02)
    return np.asarray(noise / np.abs(noise).max() * np.exp(-time / decay) * fade_out)


def drum(note: float, decay: float = 0.25) -> Samples:
    """A tone that starts sharp and drops to its pitch, with a burst of noise for the stick."""
    time = sample_times(decay * 6)
    frequency = hertz(note) * (1 + 0.5 * np.exp(-time / 0.02))
    phase = 2 * np.pi * np.cumsum(frequency) / SAMPLE_RATE
    tone = (np.sin(phase) + 0.3 * np.sin(1.5 * phase)) * np.exp(-time / decay)
    return mix((0, tone), (0, 0.3 * hiss(0.1, 900, 0.015)))


def brass(notes: list[int], seconds: float, sag: float = 0) -> Samples:
    """A chord with three slightly detuned players on each note. By its end they have gone `sag` semitones flat."""
    release = 0.15
    time = sample_times(seconds + release)
    attack = np.minimum(1, time / 0.03)
    accent = 0.75 + 0.25 * np.exp(-time / 0.12)
    loudness = attack * accent * np.clip((seconds + release - time) / release, 0, 1)
    brightness_hertz = 500 + 3200 * loudness**2  # louder playing has more high harmonics
    chord = np.zeros(len(time))
    for note in notes:
        for cents in (-7, 0, 6):
            bend = cents / 100 - 0.3 * np.exp(-time / 0.03) - sag * (time / seconds) ** 2
            vibrato = 0.08 * np.sin(2 * np.pi * RANDOM.uniform(5, 6) * time) * np.minimum(1, time / 0.5)
            frequency = hertz(note) * 2 ** ((bend + vibrato) / 12)
            phase = 2 * np.pi * (np.cumsum(frequency) / SAMPLE_RATE + RANDOM.random())
            for harmonic in range(1, 18):
                chord += np.sin(harmonic * phase) / harmonic * np.exp(-harmonic * hertz(note) / brightness_hertz)
    return np.asarray(chord * loudness / np.abs(chord).max())


def with_stereo_reverb(dry: Samples, reverb: float) -> Samples:
    """Adds a second of reverberation, which is different in each channel, by convolving the sound with noise."""
    length = len(dry) + SAMPLE_RATE
    channels = []
    for _ in range(2):
        echo = np.fft.irfft(np.fft.rfft(dry, length) * np.fft.rfft(hiss(1, 1800, 0.2), length), length)
        channels.append(np.pad(dry, (0, SAMPLE_RATE)) + reverb * echo * np.abs(dry).max() / np.abs(echo).max())
    return np.stack(channels, axis=1)


def save(name: str, dry: Samples, peak_db: float, reverb: float = 0.25) -> None:
    sound = with_stereo_reverb(dry, reverb)
    sound *= 10 ** (peak_db / 20) / np.abs(sound).max()
    audible = np.flatnonzero(np.abs(sound).max(axis=1) > SILENCE)
    sound = sound[: audible[-1]]
    sound[-FADE_OUT_SAMPLES:] *= np.linspace(1, 0, FADE_OUT_SAMPLES)[:, None]
    with wave.open(str(Path(__file__).parent / "sounds" / f"{name}.wav"), "wb") as file:
        file.setnchannels(2)
        file.setsampwidth(2)
        file.setframerate(SAMPLE_RATE)
        file.writeframes(np.round(sound * 32767).astype("<i2").tobytes())


def start_sound(cymbal: Samples) -> Samples:
    lead_in = [(index * 0.13, 0.7 * brass([note, note - 12], 0.09)) for index, note in enumerate((67, 69, 71))]
    return mix(*lead_in, (0.4, brass([*C_MAJOR, 69], 1)), (0.4, drum(36)), (0.4, cymbal), (0.5, 0.2 * sparkle()))


def roll_sound() -> Samples:
    """Eight bounces of a die, each sooner and quieter than the last."""
    bounces = [(0.5 * (1 - 0.66**index), 0.8**index * wood_block(RANDOM.uniform(900, 1500))) for index in range(8)]
    return mix(*bounces)


def bank_sound() -> Samples:
    coins = [(0.08 + index * 0.055, 0.25 * bell(RANDOM.choice([96, 100, 103, 108]), 0.04)) for index in range(11)]
    return mix((0, bell_run([79, 84], 0.07)), *coins)


def remove_sound() -> Samples:
    """A shutter rattles down and shuts, and then the cross lands on it."""
    slats = [(0.36 * (index / 9) ** 0.6, 0.3 * hiss(0.06, 1600, 0.012)) for index in range(9)]
    return mix(*slats, (0.36, 0.6 * drum(38, 0.08)), (0.62, drum(31, 0.14)), (0.62, 0.5 * brass([43, 49], 0.15)))


def rattle_sound() -> Samples:
    """A second of shakes that grow louder."""
    starts = [index / 24 for index in range(24)]
    return mix(*((start, (0.15 + start**2) * hiss(0.09, 2400, 0.03)) for start in starts))


def open_sound() -> Samples:
    return mix((0, wood_block(260)), (0, 0.4 * hiss(0.5, 4500, 0.12)))


def raise_sound() -> Samples:
    return bell_run([60, 64, 67, 69, 72, 76, 79, 81, 84, 88], 0.11, 0.16)


def jump_sound() -> Samples:
    return mix((0, brass([67, 72, 76], 0.3)), (0, 0.6 * sparkle()))


def offer_sound() -> Samples:
    return mix((0, 0.5 * brass([43, 55, 60, 65], 0.9)), (0, bell(74)), (0.2, bell(79, 0.45)))


def continue_sound() -> Samples:
    return mix((0, brass([55, 62], 0.07)), (0.12, brass([60, 67], 0.2)), (0.12, 0.6 * drum(36, 0.1)))


def stop_sound() -> Samples:
    return mix((0, 0.8 * brass([53, 60, 65, 69], 0.25)), (0.32, brass(C_MAJOR, 0.9)), (0.32, 0.3 * sparkle()))


def lose_sound() -> Samples:
    falling_notes = [(index * 0.3, 0.8 * brass([note, note - 12], 0.22)) for index, note in enumerate((58, 57))]
    return mix((0, drum(29, 0.35)), *falling_notes, (0.6, brass([56, 50, 44], 1.1, sag=1.5)))


def win_sound(cymbal: Samples) -> Samples:
    drums = [(start, 0.7 * drum(note)) for start, note in ((0, 36), (0.7, 32), (1.05, 34), (1.4, 36))]
    sparkles = [(1.4 + index * 0.55, 0.22 * sparkle()) for index in range(4)]
    fanfare = [
        (0, brass([60, 64, 67], 0.3)),
        (0.42, brass([60, 64, 67], 0.08)),
        (0.56, brass([62, 65, 69], 0.08)),
        (0.7, brass([56, 63, 68, 72], 0.26)),
        (1.05, brass([58, 65, 70, 74], 0.26)),
        (1.4, brass([*C_MAJOR, 76, 79], 2.2)),
    ]
    return mix(*fanfare, *drums, (1.4, cymbal), *sparkles)


def main() -> None:
    """The peak levels are low enough for the sounds of one beat to play together."""
    cymbal = 0.35 * hiss(2, 7000, 0.5)
    save("start", start_sound(cymbal), peak_db=-11)
    save("roll", roll_sound(), peak_db=-15, reverb=0.1)
    save("hop", wood_block(hertz(79)), peak_db=-19, reverb=0.1)
    save("bank", bank_sound(), peak_db=-14)
    save("remove", remove_sound(), peak_db=-12)
    save("rattle", rattle_sound(), peak_db=-18, reverb=0.12)
    save("open", open_sound(), peak_db=-20)
    save("raise", raise_sound(), peak_db=-16)
    save("jump", jump_sound(), peak_db=-15)
    save("offer", offer_sound(), peak_db=-16)
    save("continue", continue_sound(), peak_db=-14)
    save("stop", stop_sound(), peak_db=-13)
    save("lose", lose_sound(), peak_db=-13)
    save("win", win_sound(cymbal), peak_db=-11.5)


if __name__ == "__main__":
    main()
