"""Beds, ducking and levels, heard through a theme whose sounds are tones."""

import numpy as np
import pytest
import soundfile

from studio.common.errors import Refused
from studio.games.typed_games import play_words
from studio.settings.theme_files import DEFAULT
from tests.loudness_meter import RATE, measure
from tests.support import played
from ui.graphics.audio.loaded_sounds import load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.score import Score
from ui.graphics.clip import views_of
from ui.graphics.playhead import Playhead
from ui.graphics.scenes.compose import read_state
from ui.graphics.soundtrack import bed_for, sound_of, sound_set_of, soundtrack
from ui.graphics.theme.reading import read_theme

PITCHES = {"bed-input": 200, "bed-offer": 300, "continue": 1000, "lose": 2000, "win": 3000}
AS_THEY_ARE = "[sound]\nmatch_loudness = false\n"
OFFER = played("chest", "5")
INPUT = played("chest", "5 continue")
LOSS = played("chest", "5 continue 1")


def tone(hertz, seconds=1.0, level=0.1):
    return level * np.sin(np.arange(round(seconds * RATE)) * 2 * np.pi * hertz / RATE)


class Listener:
    def __init__(self, folder):
        self.theme = read_theme(folder)
        self.sounds, self.score, self.playhead = load_sounds(sound_set_of(self.theme)), Score(), Playhead()

    def show(self, view, at):
        timings = self.theme.design.timings
        self.playhead.show(read_state(view), at, timings)
        self.score.follow(sound_of(self.playhead.moment(at, timings), timings), at)
        return self

    def samples(self, start, seconds):
        return mix(self.score, self.sounds, round(start * RATE), round(seconds * RATE))

    def level(self, name, at):
        """Of that sound's tone over a tenth of a second, as a share of the file's."""
        spectrum = np.abs(np.fft.rfft(self.samples(at, 0.1)[:, 0] / 32768))
        return round(spectrum[PITCHES[name] // 10] / 2400 / 0.1, 2)


@pytest.fixture
def listener(theme):
    for name, hertz in PITCHES.items():
        soundfile.write(theme() / "sounds" / f"{name}.wav", tone(hertz), RATE)
    silenced = "".join(f"{name} = -60\n" for name in read_theme(DEFAULT).sounds if name not in PITCHES)
    return lambda levels="": Listener(theme(f"{AS_THEY_ARE}[sound.levels]\n{silenced}{levels}"))


@pytest.mark.parametrize("sound", ["", "[sound]\npeak = -30\nduck = -20\n"])
def test_the_line_up_is_a_pure_tone_at_alignment_level_in_any_theme(theme, sound):
    heard = Listener(theme(sound)).show(OFFER | {"lineup": True}, 0).show(OFFER | {"lineup": True, "mute": True}, 3)
    wanted = tone(1000, level=3276.8)
    assert np.abs(heard.samples(1, 1) - wanted[:, None]).max() <= 1
    assert not heard.samples(3.1, 1).any()


def test_a_start_ends_the_line_ups_tone_at_once(listener):
    heard = listener().show(OFFER | {"lineup": True}, 0).show(OFFER, 2)
    assert (heard.level("continue", 1.8), heard.level("continue", 2.05)) == (1, 0)  # which has the tone's pitch


def test_a_board_that_joins_fades_in_the_bed_of_the_state_and_plays_no_cue(listener):
    heard = listener().show(INPUT, 0)
    assert 0 < heard.level("bed-input", 0.1) < heard.level("bed-input", 0.5) < heard.level("bed-input", 3600) == 1
    assert heard.level("continue", 0.1) == heard.level("bed-offer", 2) == 0
    assert not listener().show(LOSS, 0).samples(0, 3).any()


def test_one_bed_gives_way_to_the_next_which_ducks_under_the_cue(listener):
    heard = listener().show(OFFER, 0).show(INPUT, 5)
    assert [heard.level("bed-offer", at) for at in (4.9, 5.6)] == [1, 0]
    assert heard.level("continue", 5.1) == 1
    assert [heard.level("bed-input", at) for at in (5.9, 7)] == [pytest.approx(10 ** (-9 / 20), abs=0.02), 1]


@pytest.mark.parametrize(
    "change", [{"hold": True}, {"visible": False}, {"mute": True}, {"waiting": True}, {"card": "slate"}]
)
def test_the_bed_leaves_and_returns_with_no_click(listener, change):
    heard = listener().show(OFFER, 0).show(OFFER | change, 2.001).show(OFFER, 4.001)
    assert not heard.samples(2.6, 1.4).any()
    assert heard.level("bed-offer", 5.1) == 1
    steps = np.abs(np.diff(heard.samples(0, 6)[:, 0]))
    assert steps.max() <= steps[-RATE // 2 :].max() + 2


@pytest.mark.parametrize("change", [OFFER | {"cause": "ruling", "beat_id": 99}, LOSS | {"visible": False}])
def test_an_undo_or_a_clear_before_the_reveal_keeps_the_result_from_sounding(listener, change):
    assert listener().show(INPUT, 0).show(LOSS, 2).level("lose", 4) == 1
    heard = listener().show(INPUT, 0).show(LOSS, 2).show(change, 3)
    assert heard.level("lose", 4) == 0
    assert heard.level("bed-offer", 6) == change["visible"]


def test_a_state_that_changes_nothing_heard_leaves_the_samples_alone_however_they_are_cut_up(listener):
    plain = listener().show(OFFER, 0).show(INPUT, 1)
    busy = listener().show(OFFER, 0).show(INPUT, 1).show(INPUT | {"pending": 2}, 1.5).show(INPUT | {"seq": 9}, 2.5)
    pieces = [busy.samples(index / 8, 1 / 8) for index in range(32)]
    assert np.array_equal(np.concatenate(pieces), plain.samples(0, 4))


def test_a_score_that_runs_all_day_does_not_grow(listener):
    heard, sizes = listener(), []
    for second in range(200):
        heard.score.forget_before(second - 2)
        heard.show((OFFER, INPUT)[second % 2] | {"beat_id": second, "level": -(second % 3)}, second)
        sizes.append(len(heard.score.voices) + len(heard.score.fader))
    assert max(sizes[100:]) <= max(sizes[:20])


@pytest.mark.parametrize("reveal_ms", [300, 1800])
def test_every_sample_before_the_reveal_is_the_same_whatever_the_chest_holds(reveal_ms):
    safe = played("chest", "5 continue 6") | {"beat": "open", "phase": "reveal"}
    results = [
        Listener(DEFAULT).show(INPUT, 0).show(view | {"reveal_ms": reveal_ms}, 2)
        for view in (LOSS, safe, LOSS | {"beat": "win"})
    ]
    reveal = 2 + reveal_ms / 1000
    assert len({heard.samples(0, reveal).tobytes() for heard in results}) == 1
    assert len({heard.samples(reveal, 0.05).tobytes() for heard in results}) == 3


def test_the_amount_in_the_chest_changes_no_cue_before_the_reveal():
    timings = read_theme(DEFAULT).design.timings
    heard, amounts = set(), set()
    for chest in "1234678":
        views = views_of(play_words(["chest", "5", "continue", chest]))
        opening = next(view for view in reversed(views) if read_state(view).moved)
        state = read_state(opening)
        amounts.add(opening["bank"])
        early_cues = tuple(cue for cue in soundtrack(state, timings) if cue[0] < state.reveal)
        heard.add((early_cues, bed_for(state, timings), state.reveal))
    assert len(amounts) > 3 and len(heard) == 1


def test_a_sound_with_no_samples_is_silent(theme):
    soundfile.write(theme() / "sounds" / "bed-offer.wav", np.zeros(0), RATE)
    assert not Listener(theme()).show(OFFER, 0).samples(0, 2).any()


def test_each_sound_has_a_level_under_the_operators(listener):
    heard = listener("bed-offer = -6\ncontinue = 6").show(OFFER, 0).show(INPUT | {"level": -20}, 3)
    assert (heard.level("bed-offer", 2), heard.level("continue", 3.1)) == (0.5, 0.2)


@pytest.mark.parametrize(
    ("line", "words"),
    [("winn = -3", "Did you mean 'win'"), ("win = 13", "sound.levels.win"), ('win = "loud"', "sound.levels.win")],
)
def test_a_wrong_level_is_refused(theme, line, words):
    with pytest.raises(Refused, match=words):
        read_theme(theme(f"[sound.levels]\n{line}"))


def test_a_themes_own_sounds_are_brought_to_the_loudness_of_those_that_they_replace(theme):
    for name, level in (("win", 0.05), ("continue", 0.95), ("lose", 0)):
        soundfile.write(theme() / "sounds" / f"{name}.wav", tone(PITCHES[name], level=level), RATE)
    for name in ("win", "continue"):
        own, default = (
            measure(Listener(folder).show(LOSS, 0).show(LOSS | {"audition": name}, 0).samples(0, 5)).momentary
            for folder in (theme(), DEFAULT)
        )
        assert own == pytest.approx(default, abs=0.5)
    assert "lose" not in Listener(theme()).sounds.by_name


@pytest.mark.parametrize("rate", [22_050, 44_100, 96_000])
@pytest.mark.parametrize("seconds", [1, 1.0025])  # a perfect loop, and a careless cut
def test_a_bed_at_another_rate_loops_with_no_click(theme, rate, seconds):
    wave = 0.1 * np.cos(np.arange(round(seconds * rate)) * 2 * np.pi * 100 / rate)
    soundfile.write(theme() / "sounds" / "bed-offer.wav", wave, rate)
    heard = Listener(theme(AS_THEY_ARE)).show(OFFER, 0)
    assert len(heard.sounds.by_name["bed-offer"].samples) == round(seconds * RATE)
    assert 40 < np.abs(np.diff(heard.samples(1.5, 1)[:, 0])).max() < 80


def test_a_long_bed_that_was_cut_carelessly_loops_with_no_click_and_a_longer_one_is_refused(theme):
    soundfile.write(theme() / "sounds" / "bed-offer.wav", tone(100, 31.0025), RATE)  # It ends on a crest.
    wave = Listener(theme(AS_THEY_ARE)).show(OFFER, 0).samples(30.5, 1)[:, 0]
    assert np.abs(np.diff(wave)).max() < 60 < wave.max() / 50
    soundfile.write(theme() / "sounds" / "bed-offer.wav", np.zeros(91 * 8000), 8000)
    with pytest.raises(Refused, match=r"bed-offer\.wav lasts 91 s. Cut it to 90 s"):
        read_theme(theme())
