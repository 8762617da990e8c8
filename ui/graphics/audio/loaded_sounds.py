"""Opens a theme's sounds, and works out the gain at which each is played."""

import functools
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile

from studio.common.errors import Refused
from ui.graphics.audio.loudness import STEP_SECONDS, loudest_moment, power_of_each_step
from ui.graphics.audio.mapped_samples import MappedSamples
from ui.graphics.audio.sample_format import SAMPLE_RATE, is_bed
from ui.graphics.audio.sound_set import SoundSet

_MOST_RAISED_DB = 12  # Matching would otherwise turn a nearly silent file into loud hiss.
_TAIL_BELOW_DB = 12  # Once a cue has fallen this far for good, the bed comes back.


@dataclass(frozen=True)
class LoadedSound:
    samples: MappedSamples
    loudness: float  # of the file's loudest moment, in LUFS
    body_seconds: float  # its length without its dying tail
    gain: float = 1.0


@dataclass(frozen=True)
class LoadedSounds:
    by_name: dict[str, LoadedSound]  # Those that the theme silences are left out.
    duck_db: float
    peak_db: float


def load_sounds(sound_set: SoundSet) -> LoadedSounds:
    """Opens each sound, and sets its gain. Raises `Refused` if a file has gone since the theme was read."""
    by_name = {}
    for name, (path, decibels, as_loud_as) in sound_set.files.items():
        sound = _load(path, is_bed(name))
        if sound is None:
            continue
        if as_loud_as and (replaced := _load(as_loud_as, is_bed(name))):
            decibels += min(replaced.loudness - sound.loudness, _MOST_RAISED_DB)
        by_name[name] = replace(sound, gain=10 ** (decibels / 20))
    return LoadedSounds(by_name, sound_set.duck_db, sound_set.peak_db)


def _load(path: Path, loops: bool) -> LoadedSound | None:
    try:
        # A converted copy is named after its content, and its time changes whenever it is used.
        return _read(path, path.stat().st_size, loops)
    except (OSError, soundfile.SoundFileError) as error:
        raise Refused(
            f"The sound {path} cannot be loaded ({error}). Free some disk space, and save the theme again."
        ) from None


@functools.lru_cache(maxsize=40)  # A theme is read again each time that it is saved, and its sounds seldom change.
def _read(path: Path, size: int, loops: bool) -> LoadedSound | None:
    """Decodes a sound and measures it, or gives None if it is silent. `size` is only part of the cache's key."""
    samples = MappedSamples(path, loops)
    seconds = (samples.read(at, min(SAMPLE_RATE, len(samples) - at)) for at in range(0, len(samples), SAMPLE_RATE))
    powers = np.array([power for second in seconds for power in power_of_each_step(second)])
    if not powers.any():
        return None
    body_steps = np.flatnonzero(powers >= powers.max() * 10 ** (-_TAIL_BELOW_DB / 10))[-1] + 1
    return LoadedSound(samples, loudest_moment(powers), float(body_steps * STEP_SECONDS))
