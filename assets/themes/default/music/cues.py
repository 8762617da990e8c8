"""The arrangement of each sound that plays once.

The home key is C. Everything that waits or asks sits on G, its dominant, so that a safe move, a stop and a win each
resolve the bed before them, and a loss sinks to C minor. Notes are MIDI numbers, where 60 is middle C.
"""

from collections.abc import Sequence
from typing import NamedTuple

import instruments as band
from signals import Stage, between, hertz

_DIE_LANDS_SECONDS = 0.61  # with the usual reveal of 1.8 s


class Voicing(NamedTuple):
    trumpets: Sequence[int]  # The saxophones double them an octave lower.
    trombones: Sequence[int]
    bass: int


C_SIX_NINE = Voicing((84, 81, 79, 76), (48, 55, 62, 64), 36)


def _tutti(stage: Stage, at: float, chord: Voicing, seconds: float, swell: float = 0, fall: float = 0) -> None:
    stage.play(at, band.trumpets(chord.trumpets, seconds, 1, swell, fall), -1, hall=0.27)
    stage.play(at, band.saxophones([note - 12 for note in chord.trumpets], seconds), -6, hall=0.22)
    stage.play(at, band.trombones(chord.trombones, seconds, 1.1, swell, fall), -3, hall=0.22)
    stage.play(at, band.trombones([chord.bass], seconds, 0.6), -8, hall=0.15)


def _accent(stage: Stage, at: float, note: int, decibels: float = 0) -> None:
    """Strikes the timpani, bass drum and cymbal together. Under C, the drum is tuned to the G below."""
    stage.play(at, band.timpani(note), decibels - 3, -0.15)
    stage.play(at, band.bass_drum(hertz(31 if note == 36 else note - 12), 0.28), decibels - 3, hall=0.1)
    stage.play(at, band.cymbal(), decibels - 3)


def _harp_run(stage: Stage, at: float, notes: Sequence[int], seconds: float, decibels: float) -> None:
    for index, note in enumerate(notes):
        share = index / len(notes)
        stage.play(at + share * seconds, band.harp(note), decibels, share * 1.2 - 0.6, 0.6)


def _sparkle(stage: Stage, at: float, notes: Sequence[int], gap: float, decibels: float) -> None:
    for index, note in enumerate(notes):
        stage.play(at + index * gap, band.glockenspiel(note), decibels, between(-0.7, 0.7), 0.7)


def _scale(pitch_classes: Sequence[int], lowest: int, highest: int) -> list[int]:
    return [note for note in range(lowest, highest + 1) if note % 12 in pitch_classes]


def _c_pentatonic(lowest: int, highest: int) -> list[int]:
    return _scale((0, 2, 4, 7, 9), lowest, highest)


def start() -> Stage:
    """Arranges a game's start: three chords slide down on to the home chord as the title lands."""
    stage = Stage(3.4)
    lead_in = (
        (0.0, Voicing((77, 72, 69), (50, 60), 38)),
        (0.2, Voicing((79, 74, 71), (53, 59), 43)),
        (0.33, Voicing((80, 75, 71), (49, 53, 59), 37)),
    )
    for at, chord in lead_in:
        _tutti(stage, at, chord, 0.09)
        stage.play(at, band.snare(), -7)
        stage.play(at, band.double_bass(chord.bass, 0.18), -4, hall=0.1)
    _tutti(stage, 0.53, Voicing((81, 79, 76, 74), (48, 55, 64), 36), 0.95, swell=0.2, fall=4)
    _accent(stage, 0.53, 36)
    stage.play(0.53, band.strings([72, 79, 88], 1.1, 0.1), -10)
    _harp_run(stage, 0.55, _c_pentatonic(60, 96), 0.6, -13)
    return stage


def roll() -> Stage:
    """Arranges the sound of a die that is thrown, bounces across a table, and lands."""
    stage = Stage(1.4)
    stage.play(0, band.whoosh(0.3, 700, 3200), -9, -0.5)
    # The loud ones are where the picture's die meets the table, and the others are its corners.
    bounces = ((0.01, -10), (0.204, -2), (0.25, -11), (0.476, -4), (0.52, -11), (0.565, -10))
    for index, (at, level) in enumerate(bounces):
        pan = index * 0.1 - 0.55
        stage.play(at, band.wood(between(1150, 1750), 0.012), level, pan, 0.25)
        stage.play(at + 0.017, band.wood(between(1900, 2500), 0.007), level - 7, pan, 0.25)
        stage.play(at, band.wood(between(170, 210), 0.03), level - 5, pan, 0.2)
    stage.play(_DIE_LANDS_SECONDS, band.wood(980), -2)
    stage.play(_DIE_LANDS_SECONDS, band.bass_drum(65, 0.09), -3, hall=0.1)
    for note in (55, 62, 67):
        stage.play(_DIE_LANDS_SECONDS, band.pizzicato(note), -10, between(-0.4, 0.4))
    return stage


def hop() -> Stage:
    stage = Stage(0.7)
    stage.play(0, band.marimba(79), 0, 0.1, 0.3)
    stage.play(0.003, band.marimba(86), -9, 0.3, 0.3)
    stage.play(0.002, band.pizzicato(67), -5, -0.2, 0.3)
    stage.play(0, band.bass_drum(98, 0.04), -7, hall=0)
    return stage


def bank() -> Stage:
    """Arranges a rise in the bank: a bright, short answer, and coins for as long as the bank counts up."""
    stage = Stage(2.2)
    stage.play(0, band.trumpets((76, 72, 69), 0.2, 0.7), -5)
    stage.play(0, band.saxophones((67, 64, 60, 55), 0.24), -6)
    stage.play(0, band.double_bass(36, 0.7), -4, hall=0.1)
    stage.play(0, band.bass_drum(65, 0.14), -6, hall=0.1)
    for index, note in enumerate((72, 76, 79, 86)):
        stage.play(index * 0.055, band.vibraphone(note, 0.35), -9, index * 0.3 - 0.45)
    _sparkle(stage, 0.16, (91, 96), 0.08, -11)
    for index in range(12):
        stage.play(0.14 + index * 0.055 + between(0, 0.02), band.coin(), -13 - index * 0.5, between(-0.7, 0.7))
    return stage


def remove() -> Stage:
    """Arranges a section's removal: a shutter rattles down and shuts, and the low brass stamps on it."""
    stage = Stage(2.0)
    stage.play(0, band.whoosh(0.38, 2800, 500), -8)
    for index in range(10):
        stage.play(0.36 * (index / 10) ** 0.7, band.wood(900 - 45 * index, 0.012), -10, between(-0.3, 0.3))
    stage.play(0.36, band.wood(150, 0.05), -3)
    stage.play(0.36, band.bass_drum(58, 0.1), -4, hall=0.1)
    stage.play(0.62, band.trombones((43, 50, 56), 0.16, 1.2), -3)
    stage.play(0.62, band.timpani(43, 0.25), -5)
    stage.play(0.62, band.bass_drum(49, 0.2), -3, hall=0.1)
    return stage


def rattle() -> Stage:
    """Arranges the wait for a chest: its lid shakes harder and harder for 1.1 s, while the violins climb."""
    stage = Stage(1.6)
    for index in range(16):
        share = index / 16
        at = 1.08 * share**0.8
        side = 0.35 if index % 2 else -0.35
        stage.play(at, band.wood(between(210, 290), 0.025), -12 + 11 * share, side, 0.25)
        stage.play(at + 0.012, band.wood(between(1500, 2100), 0.01), -16 + 11 * share, -side, 0.25)
        stage.play(at + 0.02, band.coin(), -30 + 11 * share, side)
    for index, note in enumerate((74, 75, 77, 78)):
        stage.play(index * 0.27, band.strings([note, note - 7], 0.25, 0.06, 0.06, 0.7), -19 + 3.5 * index)
    stage.play(0, band.swelling_cymbal(1.1), -11)
    return stage


def open_lid() -> Stage:
    """Arranges a lid's opening. It has no pitch, because it is heard together with a win, a loss or a safe pick."""
    stage = Stage(1.3)
    stage.play(0, band.wood(1900, 0.012), -4, 0.2)
    stage.play(0.02, band.wood(230, 0.06), -1)
    stage.play(0.02, band.bass_drum(62, 0.12), -3, hall=0.1)
    stage.play(0, band.whoosh(0.42, 900, 7000), -1, hall=0.6)
    return stage


def raise_amounts() -> Stage:
    """Arranges the rise of the amounts: the harp and the strings climb with the ladder."""
    stage = Stage(2.6)
    _harp_run(stage, 0, _scale((7, 10, 0, 2, 5), 55, 91), 1.1, -4)
    stage.play(0, band.double_bass(31, 0.9), -1, hall=0.1)
    for index, notes in enumerate(((55, 62), (58, 65), (60, 67), (62, 70), (67, 74))):
        stage.play(index * 0.22, band.strings(notes, 0.22, 0.08, 0.2), -11 + index)
    stage.play(0.2, band.swelling_cymbal(1.0), -15)
    return stage


def jump() -> Stage:
    """Arranges an amount's jump to the top prize. The chord has no third, since the offer follows close behind."""
    stage = Stage(2.0)
    stage.play(0, band.trumpets((74, 67), 0.06), -2)
    stage.play(0.1, band.trumpets((79, 74, 72), 0.28, 1.1), 0)
    stage.play(0.1, band.trombones((43, 55, 62), 0.28), -3)
    stage.play(0, band.snare(), -7)
    stage.play(0, band.timpani(43, 0.25), -5)
    stage.play(0.1, band.bass_drum(49, 0.2), -3, hall=0.1)
    stage.play(0.1, band.cymbal(0.35), -8)
    _sparkle(stage, 0.1, (86, 91, 96, 98, 103), 0.05, -10)
    return stage


def offer() -> Stage:
    """Arranges the offer: a dark chord over a deep drum, and three notes that rise like a question."""
    stage = Stage(3.2)
    stage.play(0, band.bass_drum(49, 0.45), 0, hall=0.1)
    stage.play(0, band.timpani(43), -4)
    stage.play(0, band.trombones((43, 51, 56, 60), 0.8, 0.7, swell=0.25), -3)
    stage.play(0, band.strings((67, 72, 75), 1.0, 0.05, 0.8, 0.8), -9)
    for index, note in enumerate((72, 79, 86)):
        stage.play(0.2 + index * 0.2, band.vibraphone(note, 0.5), -6, index * 0.4 - 0.4, 0.6)
    return stage


def play_on() -> Stage:
    """Arranges the decision to play on: the band kicks off again."""
    stage = Stage(1.7)
    _tutti(stage, 0, Voicing((72, 69, 65), (53, 60), 41), 0.07)
    _tutti(stage, 0.14, Voicing((74, 70, 67), (55, 62), 43), 0.2, fall=3)
    stage.play(0, band.snare(), -5)
    stage.play(0.14, band.bass_drum(49, 0.18), -2, hall=0.1)
    stage.play(0.14, band.double_bass(31, 0.5), -4, hall=0.1)
    stage.play(0.14, band.cymbal(0.25), -9)
    return stage


def stop() -> Stage:
    """Arranges a stop: a warm cadence from F, through F minor, to C, for saxophones and strings.

    The trumpets are kept for a win.
    """
    stage = Stage(4.4)
    chords = (
        (0.0, 0.36, (57, 60, 64, 67), 41),
        (0.42, 0.36, (56, 60, 62, 65), 34),
        (0.84, 1.5, (55, 57, 62, 64, 67), 36),
    )
    for (at, seconds, notes, bass), tune in zip(chords, (76, 74, 79), strict=True):
        stage.play(at, band.saxophones(notes, seconds, 0.55), -1)
        stage.play(at, band.strings((tune, tune - 12), seconds, 0.08, seconds * 0.6), -5, hall=0.6)
        stage.play(at, band.double_bass(bass, seconds + 0.1), 1, hall=0.1)
        stage.play(at, band.vibraphone(tune, 0.6), -9, 0.4)
    stage.play(0.84, band.trombones((48, 55), 1.4, 0.35), -7)
    stage.play(0.84, band.timpani(36), -7)
    stage.play(0.84, band.cymbal(0.7), -19)
    _harp_run(stage, 0.86, _c_pentatonic(60, 91), 0.7, -11)
    return stage


def lose() -> Stage:
    """Arranges a loss: a breaker slams, the power runs down, and the low brass sinks to C minor under a gong."""
    stage = Stage(4.6)
    stage.play(0, band.wood(120, 0.07), -1, hall=0.8)
    stage.play(0, band.wood(1300, 0.015), -6, hall=0.8)
    stage.play(0, band.bass_drum(41, 0.55), 2, hall=0.15)
    stage.play(0, band.cymbal(0.9, 70, 2600), -7)
    stage.play(0, band.trumpets((73, 67, 66), 0.16, 1, fall=7), -4)
    stage.play(0, band.power_down(48, 1.9), -5, hall=0.2)
    chords = ((0.0, 0.45, (42, 49, 55, 60)), (0.6, 0.42, (44, 50, 53, 59)), (1.15, 1.3, (36, 43, 51, 55)))
    for (at, seconds, notes), force in zip(chords, (1.2, 0.75, 0.45), strict=True):
        stage.play(at, band.trombones(notes, seconds, force), -3)
    stage.play(1.15, band.timpani(36, 0.6), -5)
    stage.play(1.15, band.strings((36, 48), 1.2, 0.2, 1.6), -8)
    return stage


def win() -> Stage:
    """Arranges a win.

    The whole band hits at once, swings a shout chorus, and climbs by A flat and B flat to a long last chord.
    """
    beat = 0.4
    stage = Stage(8.0)
    chorus = (  # when and for how long, in beats
        (0, 1.7, C_SIX_NINE),
        (2, 0.5, Voicing((76, 72, 69, 67), (48, 55, 60), 36)),
        (2.67, 0.22, Voicing((79, 76, 72, 69), (52, 57, 60), 40)),
        (3, 0.5, Voicing((81, 79, 76, 72), (52, 55, 60), 43)),
        (3.67, 1.15, Voicing((82, 79, 76, 73), (45, 55, 61), 33)),
        (5, 0.5, Voicing((81, 77, 76, 72), (50, 57, 60), 38)),
        (5.67, 1.1, Voicing((77, 74, 72, 69), (50, 53, 60), 38)),
        (7, 0.5, Voicing((76, 71, 69, 65), (43, 53, 59), 31)),
        (7.67, 1.1, Voicing((80, 77, 75, 72), (44, 51, 60), 32)),
        (9, 0.8, Voicing((82, 79, 77, 74), (46, 53, 62), 34)),
    )
    for at, length, chord in chorus:
        _tutti(stage, at * beat, chord, length * beat - 0.05)
        stage.play(at * beat, band.bass_drum(55, 0.06), -8, hall=0.1)
        stage.play(at * beat, band.glockenspiel(chord.trumpets[0] + 12, 0.25), -16, 0.5)
    for at, note in enumerate((36, 40, 43, 40, 33, 38, 41, 31, 32, 34)):
        stage.play(at * beat, band.double_bass(note, beat), -4, hall=0.1)
        stage.play(at * beat, band.cymbal(0.2, 2500), -10)
        if at % 2:
            stage.play(at * beat, band.snare(), -3, 0.15)
            stage.play((at + 0.67) * beat, band.cymbal(0.12, 2500), -13)
    for at, note in ((0, 36), (7.67, 44), (9, 46), (10, 36)):
        _accent(stage, at * beat, note, 1 if note == 36 else -3)

    last_chord, button = 10 * beat, 15 * beat
    _tutti(stage, last_chord, C_SIX_NINE, 1.75, swell=0.2)
    stage.play(last_chord, band.double_bass(36, 1.9), -2, hall=0.1)
    for stroke in range(2, 27):
        stage.play(last_chord + stroke * 0.07, band.timpani(36, 0.2), -20 + stroke * 0.4, -0.15)
    stage.play(button - 1.4, band.swelling_cymbal(1.4), -8)
    _tutti(stage, button, C_SIX_NINE, 0.16)
    _accent(stage, button, 36, 1)
    for at, seconds in ((0, 0.8), (last_chord, 1.8)):
        stage.play(at, band.strings((76, 84, 88, 91), seconds, 0.04, 0.3, 0.5), -9, hall=0.6)
        _harp_run(stage, at, _c_pentatonic(60, 98), 0.6, -12)
        _sparkle(stage, at + 0.1, _c_pentatonic(88, 105), 0.06, -16)
    for index, note in enumerate((72, 67, 64, 60)):
        stage.play(last_chord + index * beat, band.tubular_bell(note), -10, -0.5, 0.6)
    return stage
