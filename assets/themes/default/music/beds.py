"""The arrangement of each sound that loops. All three sit on G, and leave room for speech above the bass."""

import instruments as band
import numpy as np
from signals import Stage, between


def waiting_for_a_move() -> Stage:
    """Arranges eight bars of quiet swing: a walking bass, brushes, and the vibraphone over held strings."""
    beat = 0.5
    stage = Stage(32 * beat, loops=True)
    phrases = (  # two bars each: a chord, the bass line, and the vibraphone's answer
        ((58, 62, 65, 69), (31, 38, 43, 38, 31, 34, 36, 38), (74, 77, 81)),
        ((58, 62, 63, 67), (31, 39, 43, 39, 31, 34, 39, 38), (74, 75, 79)),
        ((58, 62, 64, 69), (31, 38, 43, 40, 31, 34, 38, 37), (74, 76, 81)),
        ((56, 60, 62, 65), (38, 36, 32, 36, 31, 38, 36, 32), (77, 74, 72)),
    )
    for index, (chord, bass_line, answer) in enumerate(phrases):
        start = index * 8 * beat
        stage.play(start - 0.3, band.strings(chord, 8 * beat - 0.2, 0.7, 0.8), -18, hall=0.7)
        for step, note in enumerate(bass_line):
            stage.play(start + step * beat, band.double_bass(note, beat), between(-9, -7), hall=0.08)
        for at in (0, 1.67):
            for note in chord:
                stage.play(start + at * beat + between(0, 0.015), band.vibraphone(note, 0.35), -20, 0.4, 0.6)
        for at, note in zip((4, 4.67, 5.67), answer, strict=True):
            stage.play(start + at * beat, band.vibraphone(note, 0.5), -15, -0.4, 0.8)
    for step in range(32):
        stage.play(step * beat, band.cymbal(0.14, 3000), between(-21, -19))
        if step % 2:
            stage.play(step * beat, band.brush(0.16, 0.004), -14, -0.25)
            stage.play((step + 0.67) * beat, band.cymbal(0.1, 3000), -24)
        else:
            stage.play(step * beat, band.brush(beat, 0.2), -26, 0.25)
    return stage


def waiting_for_a_decision() -> Stage:
    """Arranges a heartbeat and a clock over a held low G. The trembling strings climb, and never resolve."""
    beat = 0.625
    stage = Stage(24 * beat, loops=True)
    chords = ((60, 63, 74), (60, 68, 75), (62, 68, 77), (59, 65, 80))
    for index, chord in enumerate(chords):
        start = index * 6 * beat
        stage.play(start - 0.5, band.strings(chord, 6 * beat - 0.1, 1.1, 1.2, 0.75), -15 + index * 0.8, hall=0.8)
        stage.play(start - 0.8, band.strings((31, 43), 6 * beat, 1.5, 1.5), -15, hall=0.2)
        stage.play(start, band.timpani(43), -11)
        stage.play(start + 3 * beat, band.trombones((43, chord[0] - 12), 2.6 * beat, 0.3, swell=0.7), -20, hall=0.7)
        stage.play(start, band.glockenspiel(chord[-1] + 12, 0.7), -27, 0.5, 1)
    for step in range(24):
        stage.play(step * beat, band.bass_drum(49, 0.11), 0, hall=0.08)
        stage.play(step * beat + 0.19, band.bass_drum(55, 0.08), -5, hall=0.08)
        stage.play(step * beat, band.wood(2100, 0.008), -12, -0.5)
        stage.play((step + 0.5) * beat, band.wood(1570, 0.008), -14, 0.5)
        stage.play((step + 0.5) * beat, band.pizzicato(56 if step % 6 == 5 else 55), -16, -0.3)
    return stage


def waiting_for_the_reveal() -> Stage:
    """Arranges a roll on the timpani and the snare drum. The mixer makes it swell."""
    seconds = 3
    stage = Stage(seconds, loops=True)
    for at in np.arange(0, seconds, 1 / 14):
        stage.play(at + between(0, 0.012), band.timpani(43 + between(-0.1, 0.1), 0.16), between(-3, 0), -0.1)
        stage.play(at + between(0, 0.02), band.bass_drum(49, 0.08), between(-13, -10), hall=0.1)
    for stroke, at in enumerate(np.arange(0, seconds, 1 / 28)):
        stage.play(at + between(0, 0.006), band.snare(), between(-7, -5) - 2 * (stroke % 2), 0.2, 0.5)
    return stage
