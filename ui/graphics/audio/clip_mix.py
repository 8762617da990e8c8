"""The sound of a whole clip."""

import numpy as np
from numpy.typing import NDArray

from ui.graphics.audio.loaded_sounds import load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.sample_format import SAMPLE_RATE
from ui.graphics.clip import EASE_SECONDS, Clip
from ui.graphics.soundtrack import score_of, sound_set_of
from ui.graphics.theme.model import Theme


class ClipMix:
    def __init__(self, theme: Theme, clip: Clip) -> None:
        self.length = round(clip.length * SAMPLE_RATE)  # in samples
        self._sounds = load_sounds(sound_set_of(theme))
        self._score = score_of(clip, theme.design.timings)
        self._stop_downs = clip.stop_downs

    def samples(self, first: int, count: int) -> NDArray[np.int16]:
        """Mixes `count` samples of the clip's sound, from number `first`. Beyond the clip's end they are silent."""
        start, end = first / SAMPLE_RATE, (first + count) / SAMPLE_RATE
        if any(stop_down.start <= start and end <= stop_down.end for stop_down in self._stop_downs):
            return np.zeros((count, 2), np.int16)
        samples = mix(self._score, self._sounds, first, count)
        for silent_from, silent_until in self._stop_downs:
            fade_times = (silent_from - EASE_SECONDS, silent_from, silent_until, silent_until + EASE_SECONDS)
            if start < fade_times[-1] and end > fade_times[0]:
                gain = np.interp(np.arange(first, first + count) / SAMPLE_RATE, fade_times, (1, 0, 0, 1))
                samples = np.asarray(np.round(samples * gain[:, None]), np.int16)
        return samples
