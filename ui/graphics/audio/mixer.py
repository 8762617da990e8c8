"""Turns a score into samples. A board, the preview and an export all use it, so they all sound the same.

It keeps nothing between calls: a sample depends only on the score and on its own time. So any stretch can be mixed in
any order, and mixed again when the score changes. Nor does a sample depend on anything later than itself. A bed does
not duck ahead of a cue, and the limiter looks ahead only by delaying the whole mix by 5 ms, so the result's sound
cannot be foretold from what comes before it.
"""

import numpy as np
from numpy.typing import NDArray

from ui.graphics.audio.loaded_sounds import LoadedSounds
from ui.graphics.audio.sample_format import SAMPLE_RATE, TONE
from ui.graphics.audio.score import Score, Voice

_DUCK_SECONDS = 0.04
_RECOVER_SECONDS = 0.9

_BETWEEN_SAMPLES_DB = 0.8  # How far the true peak is expected to rise above the highest sample.
_LIMITER_DELAY = 256  # samples, over which its gain moves
_LIMITER_HOLD = 2048  # samples; a power of two, and longer than the lowest note's period

_TONE_HERTZ = 1000
_TONE_DB = -20  # SMPTE's alignment level, of its peaks

Stereo = NDArray[np.float32]
Curve = NDArray[np.float64]


def mix(score: Score, sounds: LoadedSounds, first: int, count: int, level_db: float = 0) -> NDArray[np.int16]:
    """Mixes `count` rows of left and right, starting `first` samples after the score's time 0."""
    history = _LIMITER_HOLD + _LIMITER_DELAY - 2
    summed = _sum_voices(score, sounds, first - history, count + history)
    tone = _tone(score, first, count)
    if not (summed.any() or tone.any()):
        return np.zeros((count, 2), np.int16)
    limited = _limit(summed, 32768 * 10 ** ((sounds.peak_db - _BETWEEN_SAMPLES_DB) / 20), count)
    fader_times, fader_gains = zip(*score.fader, strict=True)
    gain = np.interp(_times(first, count), fader_times, fader_gains) * 10 ** (level_db / 20)
    return np.asarray(np.round((limited + tone[:, None]) * gain[:, None]), np.int16)


def _times(first: int, count: int) -> Curve:
    return np.arange(first, first + count, dtype=np.float64) / SAMPLE_RATE


def _sum_voices(score: Score, sounds: LoadedSounds, first: int, count: int) -> Stereo:
    summed = np.zeros((count, 2), np.float32)
    for voice in score.voices:
        sound = sounds.by_name.get(voice.name)
        if sound is None or voice.silent_after * SAMPLE_RATE < first:
            continue
        start = round(voice.start * SAMPLE_RATE)
        begin = max(first, start)
        end = first + count if voice.loops else min(first + count, start + len(sound.samples))
        if begin >= end:
            continue
        times = _times(begin, end - begin)
        gain = sound.gain * _fades(voice, times)
        if voice.ducks:
            gain *= _ducking(score, sounds, times)
        samples = sound.samples.read(begin - start, end - begin)
        summed[begin - first : end - first] += samples * gain.astype(np.float32)[:, None]
    return summed


def _tone(score: Score, first: int, count: int) -> NDArray[np.float32]:
    """Gives the line-up's tone. It is added after the limiter, whose ceiling a theme may set below it."""
    tone = np.zeros(count, np.float32)
    for voice in score.voices:
        if voice.name == TONE:
            times = _times(first, count)
            tone += 32768 * 10 ** (_TONE_DB / 20) * _fades(voice, times) * np.sin(2 * np.pi * _TONE_HERTZ * times)
    return tone


def _ramp(seconds_in: Curve, seconds: float) -> Curve:
    """Gives a curve that rises from 0 to 1 over `seconds`, easing at both ends."""
    progress = np.clip(seconds_in / seconds, 0, 1)
    return np.asarray(progress * progress * (3 - 2 * progress))


def _fades(voice: Voice, times: Curve) -> Curve:
    gain = np.ones(len(times))
    if voice.fade_in and times[0] < voice.start + voice.fade_in:
        gain *= _ramp(times - voice.start, voice.fade_in)
    if times[-1] > voice.end:
        gain *= 1 - _ramp(times - voice.end, voice.fade_out)
    return gain


def _ducking(score: Score, sounds: LoadedSounds, times: Curve) -> Curve:
    """Gives a bed's gain at each time. It falls as any cue starts, and recovers as that cue dies away."""
    depth = np.zeros(len(times))
    for cue in score.voices:
        if cue.loops or cue.name not in sounds.by_name:
            continue
        over_at = min(cue.end, cue.start + sounds.by_name[cue.name].body_seconds)
        if cue.start <= times[-1] and times[0] < over_at + _RECOVER_SECONDS:
            under_cue = _ramp(times - cue.start, _DUCK_SECONDS) * (1 - _ramp(times - over_at, _RECOVER_SECONDS))
            depth = np.maximum(depth, under_cue)
    return np.asarray(1 - depth * (1 - 10 ** (sounds.duck_db / 20)))


def _limit(summed: Stereo, ceiling: float, count: int) -> Stereo:
    """Gives the last `count` samples, delayed, and turned down smoothly around any that would pass the ceiling."""
    delayed = summed[-count - _LIMITER_DELAY + 1 : -_LIMITER_DELAY + 1]
    levels = np.abs(summed)
    if levels.max() <= ceiling:
        return delayed
    highest = np.maximum(np.maximum(levels[:, 0], levels[:, 1]), ceiling).astype(np.float64)
    span = 1
    while span < _LIMITER_HOLD:  # Each pass doubles the span of samples of which each value is the highest.
        highest = np.maximum(highest[span:], highest[:-span])
        span *= 2
    totals = np.concatenate(([0], np.cumsum(ceiling / highest)))
    gain = (totals[_LIMITER_DELAY:] - totals[:-_LIMITER_DELAY]) / _LIMITER_DELAY
    return np.asarray(delayed * gain[:, None], np.float32)
