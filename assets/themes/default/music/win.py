"""The arrangement of a win, timed to the default's card. Times are seconds from the reveal."""

import instruments as band
from phrases import C_SIX_NINE, Voicing, accent, c_pentatonic, coins, drum_roll, harp_run, sparkle, tutti
from signals import Stage

_CARD_COMES = 0.3
_AMOUNT_LANDS = 0.45
_CONFETTI = 1.8
_FIREWORKS = (2.3, 2.7, 3.1)


def win() -> Stage:
    """Arranges a win: a blow on the dominant for the impact, a call from the trumpets, and then the whole band."""
    stage = Stage(8.05)
    stage.play(0, band.timpani(43, 0.16), 1)
    stage.play(0, band.bass_drum(49, 0.13), 1, hall=0.1)
    stage.play(0, band.cymbal(0.2), -2)
    stage.play(0, band.trombones((31, 43, 50, 55, 62), 0.14, 1.3), 3, hall=0.15)
    stage.play(0, band.saxophones((65, 67, 72, 74), 0.1), -2, hall=0.15)
    drum_roll(stage, 0.2, _AMOUNT_LANDS - 0.22, -18, -9)
    for at, note in ((_CARD_COMES, 79), ((_CARD_COMES + _AMOUNT_LANDS) / 2, 83)):
        stage.play(at, band.trumpets((note, note - 5), 0.02, 1.2), -4, hall=0.27)
    stage.play(_CONFETTI, band.bass_drum(65, 0.1), -3, hall=0.3)
    for side in (-0.8, 0.8):
        stage.play(_CONFETTI, band.brush(0.35, 0.002), -2, side, 0.6)
    for at, side in zip(_FIREWORKS, (-0.6, 0.6, 0), strict=True):
        stage.play(at, band.brush(0.25, 0.002), -7, side, 0.9)
        sparkle(stage, at, (103, 100, 96), 0.04, -15)
    stage.starts_at = _AMOUNT_LANDS
    _fanfare(stage)
    return stage


def on_boardwalk() -> Stage:
    """Arranges the token's landing on Boardwalk: the last and highest of its hops, and the bells of a clock tower."""
    stage = Stage(2.2)
    stage.play(0, band.wood(392, 0.04), 0, hall=0.3)
    for note in (79, 86, 91):
        stage.play(0, band.marimba(note), -3, (note - 86) / 12, 0.4)
    for index, note in enumerate((67, 74, 79)):
        stage.play(index * 0.09, band.tubular_bell(note), -6, index * 0.5 - 0.5, 0.6)
    return stage


def in_a_chest() -> Stage:
    """Arranges the gold that pours from the chest with the top prize."""
    stage = Stage(1.8)
    coins(stage, 0, 1.1, 60, -3)
    sparkle(stage, 0, (91, 95, 98, 103), 0.05, -4)
    return stage


def _fanfare(stage: Stage) -> None:
    """Plays a shout chorus, which climbs by A flat and B flat to a long last chord."""
    beat = 0.4  # The amount, the headline and the name land on its first three.
    chorus = (  # when and for how long, in beats
        (0, 0.7, C_SIX_NINE),
        (1, 0.65, C_SIX_NINE),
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
        tutti(stage, at * beat, chord, length * beat - 0.05)
        stage.play(at * beat, band.bass_drum(55, 0.06), -8, hall=0.1)
        stage.play(at * beat, band.glockenspiel(chord.trumpets[0] + 12, 0.25), -16, 0.5)
    for at, note in enumerate((36, 40, 43, 40, 33, 38, 41, 31, 32, 34)):
        stage.play(at * beat, band.double_bass(note, beat), -4, hall=0.1)
        stage.play(at * beat, band.cymbal(0.2, 2500), -10)
        if at % 2:
            stage.play(at * beat, band.snare(), -3, 0.15)
            stage.play((at + 0.67) * beat, band.cymbal(0.12, 2500), -13)
    for at, note in ((0, 36), (7.67, 44), (9, 46), (10, 36)):
        accent(stage, at * beat, note, 1 if note == 36 else -3)

    last_chord, button = 10 * beat, 14 * beat
    tutti(stage, last_chord, C_SIX_NINE, 1.35, swell=0.2)
    stage.play(last_chord, band.double_bass(36, 1.5), -2, hall=0.1)
    for stroke in range(2, 21):
        stage.play(last_chord + stroke * 0.07, band.timpani(36, 0.2), -20 + stroke * 0.5, -0.15)
    stage.play(button - 1.4, band.swelling_cymbal(1.4), -8)
    tutti(stage, button, C_SIX_NINE, 0.16)
    accent(stage, button, 36, 1)
    for at, seconds in ((0, 0.8), (last_chord, 1.4)):
        stage.play(at, band.strings((76, 84, 88, 91), seconds, 0.04, 0.3, 0.5), -9, hall=0.6)
        harp_run(stage, at, c_pentatonic(60, 98), 0.6, -12)
        sparkle(stage, at + 0.1, c_pentatonic(88, 105), 0.06, -16)
    for index, note in enumerate((72, 67, 64, 60)):
        stage.play(last_chord + index * beat, band.tubular_bell(note), -10, -0.5, 0.6)
