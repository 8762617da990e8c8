"""The arrangements for a game's open, timed to the default's. Times are seconds from the title card's start.

The band's part is the same for every game. Each game lays its own tune and props over it, and has a sound for the
building of its board, which plays whenever the title card ends.
"""

import instruments as band
from phrases import Voicing, accent, c_pentatonic, coins, drum_roll, harp_run, sparkle, tutti
from signals import Stage, between

_WHEEL_SPINS = 0.4
_EMBLEM_LANDS = 0.45
_TITLE_LANDS = 0.85
_GLINT = 1.0
_DICE_STRIKE = (0.75, 0.94, 1.05)
_NAME_COMES = 1.35
_BEAT = 0.25  # of the tunes, which end just before the board builds


def start() -> Stage:
    """Arranges a game's start: a roll rises to the emblem, and three chords slide home as the title lands."""
    stage = Stage(3.6)
    stage.play(0, band.timpani(43, 0.3), -7)
    stage.play(0, band.whoosh(_EMBLEM_LANDS + 0.1, 400, 5000), -7)
    drum_roll(stage, 0, _EMBLEM_LANDS, -20, -9)
    stage.play(_EMBLEM_LANDS, band.bass_drum(49, 0.16), -2, hall=0.1)
    lead_in = (
        (_EMBLEM_LANDS, Voicing((77, 72, 69), (50, 60), 38)),
        (_EMBLEM_LANDS + 0.15, Voicing((79, 74, 71), (53, 59), 43)),
        (_EMBLEM_LANDS + 0.26, Voicing((80, 75, 71), (49, 53, 59), 37)),
    )
    for at, chord in lead_in:
        tutti(stage, at, chord, 0.05)
        stage.play(at, band.snare(), -8)
        stage.play(at, band.double_bass(chord.bass, 0.14), -4, hall=0.1)
    tutti(stage, _TITLE_LANDS, Voicing((81, 79, 76, 74), (48, 55, 64), 36), 0.45, fall=4)
    accent(stage, _TITLE_LANDS, 36, 2)
    stage.play(_TITLE_LANDS, band.strings([72, 79, 88], 1.5, 0.1), -12)
    harp_run(stage, _GLINT, c_pentatonic(67, 98), 0.7, -13)
    for beat, note in enumerate((36, 40, 41, 42, 43)):
        stage.play(_NAME_COMES + beat * _BEAT, band.double_bass(note, _BEAT), -3, hall=0.1)
        stage.play(_NAME_COMES + beat * _BEAT, band.brush(0.16, 0.004), -10 if beat % 2 else -15, 0.2)
    return stage


def boardwalk() -> Stage:
    """Arranges Boardwalk's open: towers climb, two dice land, and the saxophones stroll along the front."""
    stage = Stage(3.4)
    for index, note in enumerate((55, 62, 67, 74, 79, 86)):
        stage.play(0.15 + index * 0.08, band.marimba(note), -7, index * 0.3 - 0.75)
    for bounce, at in enumerate(_DICE_STRIKE):
        for late, side in ((0, -0.6), (0.012, 0.6)):
            stage.play(at + late, band.wood(between(1100, 1600), 0.014), -2 - 3 * bounce, side, 0.25)
            stage.play(at + late, band.wood(between(170, 210), 0.03), -6 - 3 * bounce, side, 0.2)
    tune = ((0, 0.5, (76, 72, 67)), (0.67, 0.25, (79, 76, 69)), (1.67, 0.9, (81, 77, 72)), (3, 0.5, (75, 72, 69)))
    for beat, length, notes in (*tune, (3.67, 0.9, (74, 71, 65))):
        stage.play(_NAME_COMES + beat * _BEAT, band.saxophones(notes, length * _BEAT), -4, hall=0.3)
        stage.play(_NAME_COMES + beat * _BEAT, band.glockenspiel(notes[0] + 12, 0.2), -15, 0.5)
    return stage


def boardwalk_builds() -> Stage:
    """Arranges the street's building: a run up the marimba, as its lights come on from one end to the other."""
    stage = Stage(2.0)
    stage.play(0, band.whoosh(0.45, 3500, 600), -4)
    stage.play(0, band.bass_drum(65, 0.14), -4, hall=0.1)
    stage.play(0, band.double_bass(36, 0.6), -3, hall=0.1)
    notes = c_pentatonic(60, 88)
    for index, note in enumerate(notes):
        share = index / len(notes)
        stage.play(0.05 + 0.85 * share, band.marimba(note), -5, share * 1.4 - 0.7)
    sparkle(stage, 0.92, (91, 98), 0.08, -9)
    return stage


def chest() -> Stage:
    """Arranges the Chest's open: a vault's wheel spins and stops, coins burst out, and a vibraphone tiptoes."""
    stage = Stage(3.6)
    for index in range(11):
        at = _WHEEL_SPINS + 0.42 * (index / 10) ** 1.3
        stage.play(at, band.wood(2300 if index % 2 else 1900, 0.007), -2, 0.3 if index % 2 else -0.3, 0.2)
    coins(stage, _TITLE_LANDS, 0.7, 26, -5)
    for beat, note in ((0, 79), (0.67, 76), (1, 72), (2, 81), (3, 75), (3.67, 74), (4, 79)):
        stage.play(_NAME_COMES + beat * _BEAT, band.vibraphone(note, 0.22), -4, 0.3, 0.5)
        stage.play(_NAME_COMES + beat * _BEAT, band.pizzicato(note - 12), -5, -0.3)
    return stage


def chest_builds() -> Stage:
    """Arranges the vault's opening: its bolts are drawn, its door swings, and the harp sets out the chests."""
    stage = Stage(2.2)
    for at, pitch in ((0, 310), (0.07, 260)):
        stage.play(at, band.wood(pitch, 0.035), -1, hall=0.6)
        stage.play(at, band.cymbal(0.06, 900, 5000), -7)
    stage.play(0.07, band.bass_drum(49, 0.2), -4, hall=0.1)
    stage.play(0.1, band.whoosh(0.6, 250, 1800), -6)
    harp_run(stage, 0.25, c_pentatonic(55, 86), 0.7, -7)
    return stage
