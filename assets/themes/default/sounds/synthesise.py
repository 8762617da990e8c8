"""Makes the default theme's sounds from nothing but arithmetic. It needs numpy, and rewrites the .wav files here."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
Wave = NDArray[np.float64]
DICE = np.random.default_rng(1935)


def times(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """MIDI numbers: 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def partials(pitch: float, seconds: float, *ratio_level_decay: tuple[float, float, float]) -> Wave:
    t = times(seconds)
    ringing = [
        level * np.sin(2 * np.pi * pitch * ratio * t) * np.exp(-t / decay) for ratio, level, decay in ratio_level_decay
    ]
    return np.asarray(np.sum(ringing, axis=0) * np.minimum(1, t / 0.002) * np.minimum(1, (seconds - t) / 0.03))


def bell(note: float, ring: float = 0.35) -> Wave:
    return partials(
        hertz(note), ring * 5, (1, 1, ring), (2.001, 0.35, ring / 2), (2.76, 0.22, ring / 4), (5.4, 0.08, ring / 8)
    )


def wood(pitch: float) -> Wave:
    return partials(pitch, 0.16, (1, 1, 0.028), (2.57, 0.5, 0.012), (4.2, 0.25, 0.006))


def hiss(seconds: float, centre: float, decay: float) -> Wave:
    t = times(seconds)
    octaves_off = np.log2(np.maximum(np.fft.rfftfreq(len(t), 1 / RATE), 1) / centre)
    noise = np.fft.irfft(np.fft.rfft(DICE.standard_normal(len(t))) * np.exp(-(octaves_off**2)), len(t))
    return np.asarray(noise / np.abs(noise).max() * np.exp(-t / decay) * np.minimum(1, (seconds - t) / 0.02))


def drum(note: float, decay: float = 0.25) -> Wave:
    t = times(decay * 6)
    phase = 2 * np.pi * np.cumsum(hertz(note) * (1 + 0.5 * np.exp(-t / 0.02))) / RATE
    return mix((0, (np.sin(phase) + 0.3 * np.sin(1.5 * phase)) * np.exp(-t / decay)), (0, 0.3 * hiss(0.1, 900, 0.015)))


def brass(notes: list[int], seconds: float, sag: float = 0) -> Wave:
    """A section of three players to a note, brighter as they blow harder. `sag` bends them flat, in semitones."""
    t = times(seconds + 0.15)
    breath = np.minimum(1, t / 0.03) * (0.75 + 0.25 * np.exp(-t / 0.12)) * np.clip((seconds + 0.15 - t) / 0.15, 0, 1)
    section = np.zeros(len(t))
    for note in notes:
        for cents in (-7, 0, 6):
            bend = cents / 100 - 0.3 * np.exp(-t / 0.03) - sag * (t / seconds) ** 2
            vibrato = 0.08 * np.sin(2 * np.pi * DICE.uniform(5, 6) * t) * np.minimum(1, t / 0.5)
            phase = 2 * np.pi * (np.cumsum(hertz(note) * 2 ** ((bend + vibrato) / 12)) / RATE + DICE.random())
            for harmonic in range(1, 18):
                section += (
                    np.sin(harmonic * phase) / harmonic * np.exp(-harmonic * hertz(note) / (500 + 3200 * breath**2))
                )
    return np.asarray(section * breath / np.abs(section).max())


def mix(*parts: tuple[float, Wave]) -> Wave:
    whole = np.zeros(max(int(at * RATE) + len(part) for at, part in parts))
    for at, part in parts:
        whole[int(at * RATE) : int(at * RATE) + len(part)] += part
    return whole


def run(notes: list[int], gap: float, ring: float = 0.25) -> Wave:
    return mix(*((index * gap, bell(note, ring)) for index, note in enumerate(notes)))


def in_a_hall(dry: Wave, wet: float) -> Wave:
    """Stereo: each side hears its own echo."""
    size = len(dry) + RATE
    sides = []
    for _ in range(2):
        echo = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(hiss(1, 1800, 0.2), size), size)
        sides.append(np.pad(dry, (0, RATE)) + wet * echo * np.abs(dry).max() / np.abs(echo).max())
    return np.stack(sides, axis=1)


def save(name: str, dry: Wave, peak_db: float, wet: float = 0.25) -> None:
    sound = in_a_hall(dry, wet)
    sound *= 10 ** (peak_db / 20) / np.abs(sound).max()
    sound = sound[: np.nonzero(np.abs(sound).max(axis=1) > 3e-4)[0][-1]]
    sound[-960:] *= np.linspace(1, 0, 960)[:, None]
    with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(sound * 32767).astype("<i2").tobytes())


def main() -> None:
    """All in C, so that sounds which overlap agree. The levels leave room for those that play together."""
    major, cymbal = [48, 60, 64, 67, 72], 0.35 * hiss(2, 7000, 0.5)
    sparkle = run([84, 88, 91, 96, 100], 0.06)
    pickup = [(index * 0.13, 0.7 * brass([note, note - 12], 0.09)) for index, note in enumerate((67, 69, 71))]
    save(
        "start", mix(*pickup, (0.4, brass([*major, 69], 1)), (0.4, drum(36)), (0.4, cymbal), (0.5, 0.2 * sparkle)), -11
    )
    save("roll", mix(*((0.5 * (1 - 0.66**n), 0.8**n * wood(DICE.uniform(900, 1500))) for n in range(8))), -15, 0.1)
    save("hop", wood(hertz(79)), -19, 0.1)
    coins = [(0.08 + n * 0.055, 0.25 * bell(DICE.choice([96, 100, 103, 108]), 0.04)) for n in range(11)]
    save("bank", mix((0, run([79, 84], 0.07)), *coins), -14)
    slats = [(0.36 * (n / 9) ** 0.6, 0.3 * hiss(0.06, 1600, 0.012)) for n in range(9)]
    save(
        "remove",
        mix(*slats, (0.36, 0.6 * drum(38, 0.08)), (0.62, drum(31, 0.14)), (0.62, 0.5 * brass([43, 49], 0.15))),
        -12,
    )
    save("rattle", mix(*((n / 24, (0.15 + (n / 24) ** 2) * hiss(0.09, 2400, 0.03)) for n in range(24))), -18, 0.12)
    save("open", mix((0, wood(260)), (0, 0.4 * hiss(0.5, 4500, 0.12))), -20)
    save("raise", run([60, 64, 67, 69, 72, 76, 79, 81, 84, 88], 0.11, 0.16), -16)
    save("jump", mix((0, brass([67, 72, 76], 0.3)), (0, 0.6 * sparkle)), -15)
    save("offer", mix((0, 0.5 * brass([43, 55, 60, 65], 0.9)), (0, bell(74)), (0.2, bell(79, 0.45))), -16)
    save("continue", mix((0, brass([55, 62], 0.07)), (0.12, brass([60, 67], 0.2)), (0.12, 0.6 * drum(36, 0.1))), -14)
    save("stop", mix((0, 0.8 * brass([53, 60, 65, 69], 0.25)), (0.32, brass(major, 0.9)), (0.32, 0.3 * sparkle)), -13)
    falls = [(n * 0.3, 0.8 * brass([note, note - 12], 0.22)) for n, note in enumerate((58, 57))]
    save("lose", mix((0, drum(29, 0.35)), *falls, (0.6, brass([56, 50, 44], 1.1, sag=1.5))), -13)
    calls = [
        (0, [60, 64, 67], 0.3),
        (0.42, [60, 64, 67], 0.08),
        (0.56, [62, 65, 69], 0.08),
        (0.7, [56, 63, 68, 72], 0.26),
    ]
    calls += [(1.05, [58, 65, 70, 74], 0.26), (1.4, [*major, 76, 79], 2.2)]
    beats = [(at, 0.7 * drum(note)) for at, note in ((0, 36), (0.7, 32), (1.05, 34), (1.4, 36))]
    showers = [(1.4 + n * 0.55, 0.22 * sparkle) for n in range(4)]
    save("win", mix(*((at, brass(notes, held)) for at, notes, held in calls), *beats, (1.4, cymbal), *showers), -11.5)


if __name__ == "__main__":
    main()
