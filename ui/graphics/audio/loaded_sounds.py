"""Reads a theme's sounds into memory, and works out the gain at which each is played."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from studio.common.errors import Refused
from ui.graphics.audio.loudness import STEP_SECONDS, loudest_moment, power_of_each_step
from ui.graphics.audio.sound_set import SoundSet
from ui.graphics.theme.model import SILENT_DB
from ui.graphics.theme.sounds import is_bed

_MOST_RAISED_DB = 12  # Matching would otherwise turn a nearly silent file into loud hiss.
_TAIL_BELOW_DB = 12  # Once a cue has fallen this far for good, the bed comes back.
_SEAM_SAMPLES = 240
_SEAM_NEIGHBOURS = 16


@dataclass(frozen=True)
class LoadedSound:
    samples: NDArray[np.int16]  # a row for each instant, with its left and its right
    loudness: float  # of the file's loudest moment, in LUFS
    body_seconds: float  # its length without its dying tail
    gain: float = 1.0


@dataclass(frozen=True)
class LoadedSounds:
    by_name: dict[str, LoadedSound]  # Those that the theme silences are left out.
    duck_db: float
    peak_db: float


def load_sounds(sound_set: SoundSet) -> LoadedSounds:
    """Raises `Refused` if a file has gone since the theme was read."""
    settings = sound_set.settings
    by_name = {}
    for name, path in sound_set.files.items():
        decibels = settings.levels.get(name, 0.0)
        if decibels <= SILENT_DB:
            continue
        sound = _load(path, is_bed(name))
        if settings.match_loudness and name in sound_set.replaced:
            replaced = _load(sound_set.replaced[name], is_bed(name))
            decibels += min(replaced.loudness - sound.loudness, _MOST_RAISED_DB)
        if sound.samples.any():
            by_name[name] = replace(sound, gain=10 ** (decibels / 20))
    return LoadedSounds(by_name, settings.duck, settings.peak)


def _load(path: Path, loops: bool) -> LoadedSound:
    try:
        # A converted copy is named after its content, and its time changes whenever it is used.
        return _read(path, path.stat().st_size, loops)
    except (OSError, soundfile.SoundFileError):
        raise Refused(f"The sound {path} can no longer be read. Save the theme again, or restart the board.") from None


@functools.lru_cache(maxsize=40)  # A theme is read again each time that it is saved, and its sounds seldom change.
def _read(path: Path, size: int, loops: bool) -> LoadedSound:
    samples, _ = soundfile.read(path, dtype="int16", always_2d=True)
    if loops:
        _close_seam(samples)
    powers = power_of_each_step(samples)
    body_steps = np.flatnonzero(powers >= powers.max() * 10 ** (-_TAIL_BELOW_DB / 10))[-1] + 1
    return LoadedSound(samples, loudest_moment(powers), float(body_steps * STEP_SECONDS))


def _close_seam(samples: NDArray[np.int16]) -> None:
    """Bends a bed's last 5 ms to meet its beginning, so that even a careless cut loops with no click and keeps time."""
    if len(samples) < _SEAM_SAMPLES:
        return
    ending = samples[-_SEAM_SAMPLES:].astype(np.float64)
    usual_step = np.abs(np.diff(ending[-_SEAM_NEIGHBOURS:], axis=0)).max(axis=0)
    step = samples[0] - ending[-1]
    excess = step - np.clip(step, -usual_step, usual_step)
    bent = ending + np.linspace(0, 1, _SEAM_SAMPLES)[:, None] * excess
    samples[-_SEAM_SAMPLES:] = np.clip(np.round(bent), -32768, 32767)
