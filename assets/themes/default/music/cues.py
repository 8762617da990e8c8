"""The arrangements for the moves and decisions of a game. `phrases.py` gives the key and the notation."""

import instruments as band
from phrases import Voicing, c_pentatonic, drum_roll, harp_run, scale, sparkle, tutti
from signals import Stage, between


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
    sparkle(stage, 0.16, (91, 96), 0.08, -11)
    for index in range(12):
        stage.play(0.14 + index * 0.055 + between(0, 0.02), band.coin(), -13 - index * 0.5, between(-0.7, 0.7))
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


def lift() -> Stage:
    """Arranges a figure's lifting out of its chest. Like the lid it has no key, and is the same for any amount."""
    stage = Stage(1.1)
    stage.play(0, band.whoosh(0.24, 2200, 9000), -3, hall=0.7)
    for index in range(9):  # a bell tree
        stage.play(index * 0.018, band.glockenspiel(97.5 + index * 1.7, 0.12), -12, index * 0.1 - 0.4, 0.7)
    return stage


def raise_amounts() -> Stage:
    """Arranges the rise of the amounts: the harp and the strings climb with the ladder."""
    stage = Stage(2.6)
    harp_run(stage, 0, scale((7, 10, 0, 2, 5), 55, 91), 1.1, -4)
    stage.play(0, band.double_bass(31, 0.9), -1, hall=0.1)
    for index, notes in enumerate(((55, 62), (58, 65), (60, 67), (62, 70), (67, 74))):
        stage.play(index * 0.22, band.strings(notes, 0.22, 0.08, 0.2), -11 + index)
    stage.play(0.2, band.swelling_cymbal(1.0), -15)
    return stage


def rung() -> Stage:
    """Arranges one rung's turning over, like a flap on a station's board: a tick as it lets go, and a slap."""
    stage = Stage(0.35)
    stage.play(0, band.wood(2100, 0.006), -9, 0.2, 0.15)
    stage.play(0.004, band.brush(0.04, 0.02), -12, hall=0.1)
    stage.play(0.04, band.wood(784, 0.016), 0, -0.1, 0.2)
    stage.play(0.04, band.wood(294, 0.022), -4, hall=0.1)
    return stage


def jump_rise() -> Stage:
    """Arranges the hold at the threshold: a bell as the amount gets there, and a roll that swells until it jumps."""
    hold = 0.95  # It ends a breath before the default's jump.
    stage = Stage(1.6)
    stage.play(0, band.vibraphone(86, 0.25), -4, 0.3)
    stage.play(0, band.timpani(38, 0.2), -6)
    drum_roll(stage, 0.1, hold - 0.14, -24, -4)
    for index, note in enumerate((74, 76, 77, 78)):
        chord = band.strings((note, note - 12), 0.2, 0.04, 0.05, 0.8)
        stage.play(0.1 + index * 0.2, chord, -19 + 3.5 * index)
    stage.play(0, band.swelling_cymbal(hold), -9)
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
    sparkle(stage, 0.1, (86, 91, 96, 98, 103), 0.05, -10)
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
    tutti(stage, 0, Voicing((72, 69, 65), (53, 60), 41), 0.07)
    tutti(stage, 0.14, Voicing((74, 70, 67), (55, 62), 43), 0.2, fall=3)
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
    harp_run(stage, 0.86, c_pentatonic(60, 91), 0.7, -11)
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
