"""The figures in docs/sounds.md. Run this file with -s to print them."""

from dataclasses import replace

import numpy as np
import pytest

from studio.settings.theme_files import DEFAULT
from tests.loudness_meter import RATE, measure, share_below
from ui.graphics.audio.clip_mix import ClipMix
from ui.graphics.audio.loaded_sounds import load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.sample_format import is_bed
from ui.graphics.audio.score import Score, Voice
from ui.graphics.gallery import gallery_items
from ui.graphics.soundtrack import score_of, sound_set_of
from ui.graphics.theme.reading import read_theme

BEDS = ("bed-input", "bed-offer", "bed-move")
MOMENT = RATE * 4 // 10


@pytest.fixture(scope="module")
def default():
    return read_theme(DEFAULT)


@pytest.fixture(scope="module")
def sounds(default):
    return load_sounds(sound_set_of(default))


@pytest.fixture(scope="module")
def clips(default):
    """One gallery item for each different series of sounds."""
    timings = default.design.timings
    all_clips = [item.clip(timings) for item in gallery_items()]
    return list({tuple(voice.name for voice in score_of(clip, timings).voices): clip for clip in all_clips}.values())


def alone(sounds, name, times=1):
    score = Score()
    score.voices, score.fader = [Voice(name, 0, loops=times > 1)], [(0, 1)]
    return mix(score, sounds, 0, times * len(sounds.by_name[name].samples))


def test_the_win_is_the_loudest_by_6_lu_and_nothing_is_faint_or_peaks_over_minus_9(sounds):
    readings = {name: measure(alone(sounds, name)) for name in sounds.by_name}
    for name, reading in readings.items():
        print(name, *(f"{figure:.1f}" for figure in reading), f"{share_below(alone(sounds, name), 100):.0%}")
        assert reading.true_peak < -9, name
        assert reading.momentary > (-36 if "-" in name else -30.5), name  # A bed or a part is never heard alone.
        assert sounds.by_name[name].loudness == pytest.approx(reading.momentary, abs=0.5), name
    win = readings.pop("win")
    for name, reading in readings.items():
        assert min(np.subtract(win, reading)[:3]) >= 6, name


@pytest.mark.parametrize("name", ["win", "lose", "stop", "start", "offer", *BEDS])
def test_it_has_weight_below_100_hz_and_survives_a_mix_to_mono(sounds, name):
    samples = alone(sounds, name)
    assert 0.1 < share_below(samples, 100) < 0.6
    assert np.corrcoef(samples.T)[0, 1] > 0.3


def test_the_win_strikes_at_once_and_its_fanfare_is_at_full_strength_as_the_amount_lands(sounds):
    win = alone(sounds, "win")
    loudest = measure(win).momentary
    assert measure(win[:MOMENT]).momentary > loudest - 4
    assert measure(win[RATE * 45 // 100 :][:MOMENT]).momentary > loudest - 1.5


def test_in_the_mix_the_win_is_still_on_top_and_true_peaks_stay_under_minus_9(default, clips):
    wins, others = [], []
    for clip in clips:
        clip_mix = ClipMix(default, clip)
        has_win = any(voice.name == "win" for voice in score_of(clip, default.design.timings).voices)
        (wins if has_win else others).append(measure(clip_mix.samples(0, clip_mix.length)))
    margin = min(win.momentary for win in wins) - max(other.momentary for other in others)
    true_peak = max(reading.true_peak for reading in (*wins, *others))
    print(f"margin {margin:.1f} LU, true peak {true_peak:.1f} dBFS")
    assert margin >= 6
    assert true_peak < -9


def test_even_two_wins_at_once_stay_under_minus_9(sounds):
    score = Score()
    score.voices, score.fader = [Voice("win", 0), Voice("win", 0.2)], [(0, 1)]
    assert -10.5 < measure(mix(score, sounds, 0, 2 * RATE)).true_peak < -9


def test_every_sound_is_used_and_every_cue_stands_clear_of_the_bed_under_it(default, sounds, clips):
    margins = {}
    for clip in clips:
        score = score_of(clip, default.design.timings)
        # Cues that are turned right down still duck the beds.
        only_beds = {name: sound if is_bed(name) else replace(sound, gain=0) for name, sound in sounds.by_name.items()}
        for voice in score.voices:
            sound = sounds.by_name[voice.name]
            span = round(voice.start * RATE), round(sound.body_seconds * RATE)
            bed = mix(score, replace(sounds, by_name=only_beds), *span)
            margin = np.inf if voice.loops or not bed.any() else sound.loudness - measure(bed).momentary
            margins[voice.name] = min(margin, margins.get(voice.name, np.inf))
    print({name: round(margin, 1) for name, margin in margins.items()})
    assert set(margins) == set(default.sounds)
    assert min(margins.values()) >= 6


@pytest.mark.parametrize("name", BEDS)
def test_a_bed_loops_with_no_click_and_no_gap(sounds, name):
    twice = alone(sounds, name, times=2).astype(float)
    seam = len(twice) // 2 + 255  # after the mixer's delay
    bends = np.abs(np.diff(twice, 2, axis=0)).max(axis=1)  # A click is a sharp bend in the wave.
    assert bends[seam - 4 : seam + 4].max() <= max(
        bends[seam - 960 : seam - 4].max(), bends[seam + 4 : seam + 960].max()
    )
    tenths = twice[seam % 4800 :][: len(twice) * 3 // 4 // 4800 * 4800].reshape(-1, 9600).std(axis=1)
    assert twice[seam - 2400 : seam + 2400].std() > np.percentile(tenths, 10)
