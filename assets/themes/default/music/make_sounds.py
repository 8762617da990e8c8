"""Makes the default theme's sounds, and writes them to ../sounds/. Give it names to make only those.

    .venv/bin/python assets/themes/default/music/make_sounds.py [NAME ...]

`cues.py`, `opens.py`, `props.py`, `win.py` and `beds.py` are the arrangements. This file masters them: it brings each
to its loudness, and holds its peaks down. Every run gives the same samples.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import beds
import cues
import numpy as np
import opens
import props
import soundfile
import win
from signals import SAMPLE_RATE, Chance, Samples, Stage, ended, filtered, gain_of

from ui.graphics.audio.loudness import loudest_moment, power_of_each_step

# Each sound, and the loudness of its loudest moment in LUFS.
SOUNDS: dict[str, tuple[Callable[[], Stage], float]] = {
    "win": (win.win, -16.9),
    "win-boardwalk": (win.on_boardwalk, -25),
    "win-chest": (win.in_a_chest, -27),
    "start": (opens.start, -25.3),
    "start-boardwalk": (opens.boardwalk, -29),
    "start-boardwalk-build": (opens.boardwalk_builds, -29),
    "start-chest": (opens.chest, -29),
    "start-chest-build": (opens.chest_builds, -29),
    "stop": (cues.stop, -25.3),
    "lose": (cues.lose, -25.3),
    "jump": (cues.jump, -26),
    "jump-rise": (cues.jump_rise, -29),
    "offer": (cues.offer, -26),
    "bank": (cues.bank, -26.5),
    "continue": (cues.play_on, -26.5),
    "remove": (props.removal, -27.5),
    "remove-light": (props.light_out, -32.5),
    "remove-sign": (props.sign_dies, -34),
    "remove-stamp": (props.stamp, -27.5),
    "raise": (cues.raise_amounts, -28.5),
    "raise-rung": (cues.rung, -35.5),
    "rattle": (cues.rattle, -28),
    "roll": (props.throw, -29),
    "roll-bounce": (props.bounce, -32.5),
    "roll-skip": (props.skip, -34.5),
    "roll-land": (props.landing, -29.5),
    "open": (cues.open_lid, -29.5),
    "open-lift": (cues.lift, -32),
    "hop": (cues.hop, -29.5),
    "bed-offer": (beds.waiting_for_a_decision, -31),
    "bed-input": (beds.waiting_for_a_move, -33.5),
    "bed-move": (beds.waiting_for_the_reveal, -35),
}

_CEILING_DB = -10.6  # It leaves room for what the encoder adds.
_LIMITER_SAMPLES = 1024
_COMPRESSION = 0.3  # libsndfile's scale, from 0 for the largest file to 1
_LAST_FADE_SHARE = 0.25


def _tone(frequencies: Samples) -> Samples:
    """Gives the mastering filter's gain at each frequency: it takes out rumble, and lifts the top by up to 5 dB."""
    lift = 1 + 0.8 * frequencies**2 / (frequencies**2 + 5000**2)
    return np.asarray(lift * frequencies**4 / (frequencies**4 + 26**4))


def _limited(sound: Samples) -> Samples:
    """Turns the sound down smoothly around each peak that would pass the ceiling."""
    needed = np.minimum(1, gain_of(_CEILING_DB) / np.maximum(np.abs(sound).max(axis=1), 1e-9))
    padded = np.pad(needed, _LIMITER_SAMPLES // 2, mode="edge")
    lowest = np.lib.stride_tricks.sliding_window_view(padded, _LIMITER_SAMPLES // 2 + 1).min(axis=1)
    window = np.hanning(_LIMITER_SAMPLES // 2 + 1)
    return np.asarray(sound * np.convolve(lowest, window / window.sum(), "valid")[:, None])


def _mastered(stage: Stage, loudness: float) -> Samples:
    if stage.loops:
        sound = filtered(stage.heard(), _tone)
    else:
        heard = stage.heard()
        sound = filtered(np.pad(heard, ((0, SAMPLE_RATE), (0, 0))), _tone)[: len(heard)]
        sound = ended(sound, release=_LAST_FADE_SHARE * len(sound) / SAMPLE_RATE)
    sound *= gain_of(_CEILING_DB) / np.abs(sound).max()
    for _ in range(6):  # Limiting takes back some of each rise.
        measured = loudest_moment(power_of_each_step(np.round(_limited(sound) * 32768).astype(np.int16)))
        sound *= gain_of(loudness - measured)
    return _limited(sound)


def main(names: list[str]) -> None:
    for name in names or SOUNDS:
        arrangement, loudness = SOUNDS[name]
        Chance.seed(name)
        path = Path(__file__).parents[1] / "sounds" / f"{name}.ogg"
        soundfile.write(path, _mastered(arrangement(), loudness), SAMPLE_RATE, compression_level=_COMPRESSION)
        print(path)


if __name__ == "__main__":
    main(sys.argv[1:])
