"""The sound of a whole clip."""

import numpy as np
from numpy.typing import NDArray

from ui.graphics.audio.loaded_sounds import load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.sample_format import SAMPLE_RATE
from ui.graphics.clip import Clip
from ui.graphics.soundtrack import score_of, sound_set_of
from ui.graphics.theme.model import Theme


class ClipMix:
    def __init__(self, theme: Theme, clip: Clip) -> None:
        self.length = round(clip.length * SAMPLE_RATE)  # in samples
        self._sounds = load_sounds(sound_set_of(theme))
        self._score = score_of(clip, theme.design.timings)

    def samples(self, first: int, count: int) -> NDArray[np.int16]:
        """Beyond the clip's end they are silent."""
        return mix(self._score, self._sounds, first, count)
