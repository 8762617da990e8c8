"""A dance band, an orchestra's strings and percussion, and a few props, made of sine waves and noise.

Each function returns one note, chord or stroke. At 0 dB they are all about as loud as one another.
"""

from collections.abc import Callable, Sequence

import numpy as np
from signals import SAMPLE_RATE, Samples, between, eased, ended, hertz, hump, noise, panned, times, wander

_HIGHEST_HERTZ = 13_000

Partials = Sequence[tuple[float, float, float]]
"""For each sine wave of a struck sound: its frequency as a ratio to the pitch, its level, and its decay in seconds."""

Body = Callable[[Samples], Samples]
"""How strongly an instrument sounds at each frequency, whatever the note is."""


def _held_note(note: float, bend: Samples, body: Body, slope: float, brightness: Samples) -> Samples:
    """Builds a held note from a stack of harmonics.

    `bend` is in semitones. Harmonics above `brightness` hertz fall away quickly.
    """
    phase = 2 * np.pi * np.cumsum(hertz(note) * 2 ** (bend / 12)) / SAMPLE_RATE
    numbers = np.arange(1, min(60, int(_HIGHEST_HERTZ / hertz(note))) + 1, dtype=np.float64)
    levels = body(numbers * hertz(note)) / numbers**slope
    tone = np.zeros(len(phase))
    power = 0.0
    for number, level in zip(numbers, levels, strict=True):
        opened = 1 / (1 + ((number - 1) * hertz(note) / brightness) ** 2.6)
        tone += level * opened * np.sin(number * phase + between(0, 2 * np.pi))
        power += (level * opened.max()) ** 2
    return np.asarray(tone / power**0.5)


def _vibrato(time: Samples, semitones: float, delay: float = 0.25) -> Samples:
    cycles = np.cumsum(between(5, 6.2) + 0.25 * wander(time, 2)) / SAMPLE_RATE + between(0, 1)
    return np.asarray(semitones * np.sin(2 * np.pi * cycles) * eased(time - delay, 0.4))


def _section(
    notes: Sequence[float], players: int, left: float, right: float, play: Callable[[float], Samples]
) -> Samples:
    """Plays each note on several instruments, and mixes them to stereo.

    The players sit between `left` and `right`, a little out of tune and out of time with one another.
    """
    latest = round(0.012 * SAMPLE_RATE)
    parts = []
    for note in notes:
        for _ in range(players):
            late = int(between(0, latest))
            part = np.pad(play(note + between(-0.07, 0.07)), (late, latest - late))
            parts.append(panned(part, between(left, right)))
    return np.asarray(np.sum(parts, axis=0) / len(parts) ** 0.5)


def _brass(note: float, seconds: float, force: float, bell_hertz: float, swell: float, fall: float) -> Samples:
    """Plays one brass note, which brightens as it grows louder, scoops up to its pitch, and rasps as the lips start."""
    release = 0.3 if fall else 0.08
    time = times(seconds + release)
    tongued = 0.68 + 0.32 * np.exp(-time / 0.11) + swell * (time / seconds).clip(0, 1) ** 2
    breath = eased(time, 0.028) * tongued * (1 - eased(time - seconds, release)) * (1 + 0.04 * wander(time, 9))
    bend = -0.55 * np.exp(-time / 0.022) + 0.025 * wander(time, 14) + _vibrato(time, 0.13, 0.35)
    bend += 0.3 * wander(time, 300) * np.exp(-time / 0.025) - fall * ((time - seconds) / release).clip(0, 1) ** 1.5

    def body(frequencies: Samples) -> Samples:
        return 0.45 + hump(frequencies, bell_hertz, 1.0) + 0.35 * hump(frequencies, bell_hertz * 2.3, 0.5)

    tone = _held_note(note, bend, body, 0.55, 120 + 2.5 * bell_hertz * force * breath**2)
    return np.asarray((tone + 0.012 * noise(time, bell_hertz * 2)) * breath)


def trumpets(notes: Sequence[float], seconds: float, force: float = 1, swell: float = 0, fall: float = 0) -> Samples:
    """Plays a chord on the trumpets.

    `swell` is how much louder they grow, and `fall` how many semitones they drop as they leave the note.
    """
    return _section(notes, 2, -0.1, 0.7, lambda note: _brass(note, seconds, force, 1250, swell, fall))


def trombones(notes: Sequence[float], seconds: float, force: float = 1, swell: float = 0, fall: float = 0) -> Samples:
    return _section(notes, 2, -0.5, 0.3, lambda note: _brass(note, seconds, force, 560, swell, fall))


def saxophones(notes: Sequence[float], seconds: float, force: float = 1) -> Samples:
    def body(frequencies: Samples) -> Samples:
        return (
            0.3 + hump(frequencies, 600, 0.7) + 0.8 * hump(frequencies, 1650, 0.3) + 0.6 * hump(frequencies, 2900, 0.3)
        )

    def play(note: float) -> Samples:
        time = times(seconds + 0.14)
        breath = eased(time, 0.04) * (1 - eased(time - seconds, 0.14)) * (0.85 + 0.15 * np.exp(-time / 0.2))
        bend = -0.5 * np.exp(-time / 0.04) + 0.02 * wander(time, 10) + _vibrato(time, 0.17, 0.12)
        return (_held_note(note, bend, body, 0.85, 300 + 3200 * force * breath) + 0.02 * noise(time, 2600)) * breath

    return _section(notes, 2, -0.8, 0.0, play)


def strings(
    notes: Sequence[float], seconds: float, attack: float = 0.3, release: float = 0.6, tremolo: float = 0
) -> Samples:
    """Plays a chord on bowed strings. `tremolo` runs from 0, for long bows, to 1."""

    def body(frequencies: Samples) -> Samples:
        wood = 0.9 * hump(frequencies, 290, 0.3) + hump(frequencies, 480, 0.3) + 0.9 * hump(frequencies, 2600, 0.6)
        return np.asarray((0.55 + wood) * (1 + 0.35 * np.sin(frequencies / between(55, 75))))

    def play(note: float) -> Samples:
        time = times(seconds + release)
        strokes = np.abs(np.sin(np.pi * np.cumsum(between(11, 14) + wander(time, 3)) / SAMPLE_RATE))
        bow = eased(time, attack) * (1 - eased(time - seconds, release)) * (1 + 0.08 * wander(time, 3))
        bend = 0.035 * wander(time, 7) + _vibrato(time, 0.12, 0)
        tone = _held_note(note, bend, body, 1.05, 1200 + 2600 * bow.clip(0, 1)) + 0.015 * noise(time, 3500)
        return np.asarray(tone * bow * (1 - tremolo + 1.4 * tremolo * strokes))

    width = 0.85 if min(notes) > 48 else 0.2  # Bass stays in the middle, so that it survives a mix to mono.
    return _section(notes, 4, -width, width, play)


def _struck(pitch: float, partials: Partials, attack: float = 0.001, seconds: float = 0) -> Samples:
    time = times(seconds or 6 * max(decay for _, _, decay in partials))
    tone = np.zeros(len(time))
    for ratio, level, decay in partials:
        if pitch * ratio < SAMPLE_RATE / 2.6:
            tone += level * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time / decay)
    return ended(tone, attack, 0.05)


def _with_knock(tone: Samples, centre: float, level: float, decay: float) -> Samples:
    time = times(len(tone) / SAMPLE_RATE)
    return tone + ended(level * noise(time, centre) * np.exp(-time / decay), 0.0004)


def double_bass(note: float, seconds: float = 0.45) -> Samples:
    partials = [(n, abs(np.sin(n * 0.55)) * 1.6 / n**1.05, 0.42 / n**0.6) for n in range(1, 22)]
    return ended(_with_knock(_struck(hertz(note), partials, 0.005, seconds), 700, 0.12, 0.012), release=seconds / 3)


def harp(note: float) -> Samples:
    return _struck(hertz(note), [(n, 1 / n**1.7, 0.42 / n**0.7) for n in range(1, 10)], 0.002)


def pizzicato(note: float) -> Samples:
    return _with_knock(
        _struck(hertz(note), [(n, 1 / n**1.1, 0.1 / n**0.6) for n in range(1, 12)], 0.003), 900, 0.08, 0.01
    )


def vibraphone(note: float, decay: float = 0.8) -> Samples:
    tone = _struck(hertz(note), [(1, 1, decay), (4, 0.3, decay / 4), (10.1, 0.06, decay / 14)], 0.002)
    return np.asarray(tone * (0.8 + 0.2 * np.cos(2 * np.pi * 4.8 * times(len(tone) / SAMPLE_RATE))))


def marimba(note: float) -> Samples:
    return _with_knock(
        _struck(hertz(note), [(1, 1, 0.075), (3.98, 0.45, 0.025), (9.2, 0.14, 0.009)]), 2200, 0.14, 0.004
    )


def glockenspiel(note: float, decay: float = 0.4) -> Samples:
    return _struck(hertz(note), [(1, 1, decay), (2.76, 0.28, decay / 3), (5.4, 0.12, decay / 8)])


def tubular_bell(note: float) -> Samples:
    partials = [
        (0.61, 0.2, 0.9),
        (1.22, 0.3, 0.8),
        (2, 0.8, 0.8),
        (2.99, 0.6, 0.6),
        (4.16, 0.45, 0.4),
        (5.43, 0.2, 0.2),
    ]
    return _with_knock(_struck(hertz(note), partials), 3000, 0.15, 0.006)


def timpani(note: float, decay: float = 0.55) -> Samples:
    modes = [(0.62, 0.5, 0.07), (1, 1, decay), (1.5, 0.55, decay * 0.8), (1.98, 0.35, decay * 0.6)]
    modes += [(2.44, 0.2, decay * 0.4), (2.9, 0.12, decay * 0.3), (3.36, 0.07, decay * 0.2)]
    return _with_knock(_struck(hertz(note), modes, 0.002), 420, 0.25, 0.022)


def bass_drum(pitch: float = 49, decay: float = 0.3) -> Samples:
    """Strikes the bass drum. Its second and third partials let a small loudspeaker hint at it."""
    time = times(decay * 6)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + 0.8 * np.exp(-time / 0.025))) / SAMPLE_RATE
    overtones = 0.35 * np.sin(2 * phase) + 0.15 * np.sin(3.1 * phase)
    tone = np.sin(phase) * np.exp(-time / decay) + overtones * np.exp(-2.5 * time / decay)
    return _with_knock(ended(tone, 0.002), 260, 0.16, 0.015)


def snare() -> Samples:
    head = _struck(between(186, 194), [(1, 0.7, 0.045), (1.74, 0.4, 0.03), (2.3, 0.25, 0.02)], seconds=0.35)
    return _with_knock(head, 3200, 0.42, 0.06)


def brush(seconds: float, attack: float) -> Samples:
    time = times(seconds)
    return ended(0.5 * noise(time, 4200, 1.3) * np.exp(-4 * (time - attack).clip(0) / seconds), attack)


def cymbal(decay: float = 0.9, lowest: float = 420, highest: float = 13_000) -> Samples:
    """Strikes a cymbal, made of 160 unrelated partials in each ear. With a lower range it is a gong."""
    time = times(decay * 5)
    ears = []
    for _ in range(2):
        ringing = np.zeros(len(time))
        for _ in range(160):
            pitch = lowest + (highest - lowest) * between(0, 1) ** 1.5
            lasts = decay * between(0.5, 1.2) * (highest / 4 / pitch) ** 0.2
            ringing += between(0.2, 1) * np.sin(2 * np.pi * pitch * time + between(0, 7)) * np.exp(-time / lasts)
        wash = noise(time, highest / 2.4, 1.2) * np.exp(-time / (decay * 0.7))
        ears.append(0.06 * ringing + 0.3 * wash)
    return ended(np.stack(ears, axis=1), 0.001, decay)


def swelling_cymbal(seconds: float) -> Samples:
    sound = cymbal(seconds / 2.5)[: round(seconds * SAMPLE_RATE)][::-1]
    return ended(sound, seconds / 3, 0.05)


def wood(pitch: float, decay: float = 0.02) -> Samples:
    partials = [(1, 1, decay), (1.58, 0.6, decay * 0.7), (2.57, 0.45, decay / 2), (4.2, 0.25, decay / 4)]
    return _with_knock(_struck(pitch, partials, 0.0004, decay * 5 + 0.06), pitch * 2.5, 0.25, 0.003)


def coin() -> Samples:
    return _struck(between(2900, 4600), [(1, 1, 0.045), (1.004, 0.6, 0.06), (1.73, 0.6, 0.035), (2.33, 0.5, 0.025)])


def whoosh(seconds: float, from_hertz: float, to_hertz: float) -> Samples:
    time = times(seconds)
    air = np.zeros(len(time))
    for share in np.linspace(0, 1, 7):
        band = noise(time, from_hertz * (to_hertz / from_hertz) ** share, 0.6)
        air += band * np.exp(-(((time / seconds - share) / 0.16) ** 2))
    return ended(0.4 * air, seconds * 0.4, seconds * 0.5)


def power_down(note: float, seconds: float) -> Samples:
    """Makes the hum of a generator that runs down by an octave and a half."""
    time = times(seconds)
    progress = time / seconds
    hum = _held_note(note, -18 * progress**0.8, np.ones_like, 1.0, 60 + 900 * (1 - progress) ** 3)
    return ended(hum, 0.01, seconds * 0.7)


def buzz(seconds: float) -> Samples:
    """Makes the rasp of an arc: noise that is chopped a hundred times a second."""
    time = times(seconds)
    sparks = np.abs(np.sin(np.pi * 98 * time)) ** 6
    return ended(sparks * (noise(time, 3000, 1.4) + 2) - 0.6, 0.002, 0.006)
