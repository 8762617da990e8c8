"""The arrangements for the die and for a section's removal.

Each blow is a sound of its own, which the board plays at the instant that its picture shows, at any speed.
"""

import instruments as band
from signals import Stage, between


def _knock(stage: Stage, at: float, pitch: float, decibels: float, pan: float) -> None:
    """Strikes the table with the die: its own hard click, a second corner just after, and the table's thump."""
    stage.play(at, band.wood(pitch, 0.012), decibels, pan, 0.25)
    stage.play(at + 0.017, band.wood(pitch * 1.5, 0.007), decibels - 8, pan, 0.25)
    stage.play(at, band.wood(pitch / 7.5, 0.035), decibels - 1, pan, 0.2)


def throw() -> Stage:
    """Arranges the die's leaving the cup, and its flight."""
    stage = Stage(0.8)
    stage.play(0, band.whoosh(0.2, 700, 3200), -2, -0.5)
    for at in (0, 0.028, 0.06):
        stage.play(at, band.wood(between(600, 850), 0.012), -7 - at * 80, -0.6, 0.25)
    stage.play(0, band.pizzicato(55), -7, -0.3)
    return stage


def bounce() -> Stage:
    stage = Stage(0.6)
    _knock(stage, 0, 1250, 0, -0.4)
    stage.play(0, band.bass_drum(73, 0.06), -3, hall=0.1)
    return stage


def skip() -> Stage:
    stage = Stage(0.5)
    _knock(stage, 0, 1560, 0, -0.15)
    return stage


def landing() -> Stage:
    """Arranges the die's falling flat, and the chatter as it rocks. The strings mark it, and stay on the dominant."""
    stage = Stage(0.9)
    _knock(stage, 0, 980, 0, 0)
    stage.play(0, band.bass_drum(65, 0.09), -2, hall=0.1)
    for note in (55, 62, 67):
        stage.play(0, band.pizzicato(note), -7, between(-0.4, 0.4))
    stage.play(0.17, band.wood(1400, 0.008), -15, hall=0.2)
    return stage


def removal() -> Stage:
    """Arranges the start of a removal: the mains are thrown, and the building's hum runs down."""
    stage = Stage(1.7)
    stage.play(0, band.wood(150, 0.05), -3, hall=0.5)
    stage.play(0, band.wood(1300, 0.012), -9, hall=0.5)
    stage.play(0, band.timpani(43, 0.12), -5)
    stage.play(0, band.power_down(55, 1.1), -13, hall=0.25)
    stage.play(0, band.strings((43, 44), 0.7, 0.25, 0.25, 0.6), -21)
    return stage


def light_out() -> Stage:
    """Arranges one floor's going dark: a heavy switch, in an empty hall."""
    stage = Stage(0.7)
    stage.play(0, band.wood(1700, 0.007), -5, 0.2, 0.6)
    stage.play(0.012, band.wood(233, 0.03), 0, hall=0.5)
    stage.play(0.012, band.bass_drum(78, 0.04), -5, hall=0.1)
    return stage


def sign_dies() -> Stage:
    """Arranges a neon sign's stutter: it drops out, strikes again, and dies."""
    stage = Stage(0.6)
    stage.play(0, band.buzz(0.025), -3, 0.15, 0.3)
    stage.play(0.075, band.buzz(0.075), 0, 0.15, 0.3)
    stage.play(0.15, band.wood(2600, 0.008), -3, 0.15, 0.5)
    return stage


def stamp() -> Stage:
    """Arranges the cross that slams on to a dark building."""
    stage = Stage(1.4)
    stage.play(0, band.wood(150, 0.05), -3)
    stage.play(0, band.trombones((43, 50, 56), 0.16, 1.2), -2)
    stage.play(0, band.timpani(43, 0.25), -5)
    stage.play(0, band.bass_drum(49, 0.2), -3, hall=0.1)
    stage.play(0, band.cymbal(0.2, 200, 3500), -9)
    return stage
