"""The chords and flourishes that the arrangements share.

The home key is C. Everything that waits or asks sits on G, its dominant, so that a safe move, a stop and a win each
resolve the bed before them, and a loss sinks to C minor. Notes are MIDI numbers, where 60 is middle C.
"""

from collections.abc import Sequence
from typing import NamedTuple

import instruments as band
from signals import Stage, between, hertz


class Voicing(NamedTuple):
    trumpets: Sequence[int]  # The saxophones double them an octave lower.
    trombones: Sequence[int]
    bass: int


C_SIX_NINE = Voicing((84, 81, 79, 76), (48, 55, 62, 64), 36)


def tutti(stage: Stage, at: float, chord: Voicing, seconds: float, swell: float = 0, fall: float = 0) -> None:
    stage.play(at, band.trumpets(chord.trumpets, seconds, 1, swell, fall), -1, hall=0.27)
    stage.play(at, band.saxophones([note - 12 for note in chord.trumpets], seconds), -6, hall=0.22)
    stage.play(at, band.trombones(chord.trombones, seconds, 1.1, swell, fall), -3, hall=0.22)
    stage.play(at, band.trombones([chord.bass], seconds, 0.6), -8, hall=0.15)


def accent(stage: Stage, at: float, note: int, decibels: float = 0) -> None:
    """Strikes the timpani, bass drum and cymbal together. Under C, the drum is tuned to the G below."""
    stage.play(at, band.timpani(note), decibels - 3, -0.15)
    stage.play(at, band.bass_drum(hertz(31 if note == 36 else note - 12), 0.28), decibels - 3, hall=0.1)
    stage.play(at, band.cymbal(), decibels - 3)


def harp_run(stage: Stage, at: float, notes: Sequence[int], seconds: float, decibels: float) -> None:
    for index, note in enumerate(notes):
        share = index / len(notes)
        stage.play(at + share * seconds, band.harp(note), decibels, share * 1.2 - 0.6, 0.6)


def sparkle(stage: Stage, at: float, notes: Sequence[int], gap: float, decibels: float) -> None:
    for index, note in enumerate(notes):
        stage.play(at + index * gap, band.glockenspiel(note), decibels, between(-0.7, 0.7), 0.7)


def scale(pitch_classes: Sequence[int], lowest: int, highest: int) -> list[int]:
    return [note for note in range(lowest, highest + 1) if note % 12 in pitch_classes]


def c_pentatonic(lowest: int, highest: int) -> list[int]:
    return scale((0, 2, 4, 7, 9), lowest, highest)


def drum_roll(stage: Stage, at: float, seconds: float, from_decibels: float, to_decibels: float) -> None:
    strokes = round(seconds / 0.045)
    for stroke in range(strokes):
        share = stroke / strokes
        level = from_decibels + (to_decibels - from_decibels) * share + between(-1, 1)
        stage.play(at + share * seconds, band.snare(), level, 0.2 if stroke % 2 else 0.05)


def coins(stage: Stage, at: float, seconds: float, count: int, decibels: float) -> None:
    """Spills coins, thickest and loudest at first."""
    for index in range(count):
        share = index / count
        stage.play(at + seconds * share**1.6, band.coin(), decibels - 9 * share + between(-2, 2), between(-0.8, 0.8))
