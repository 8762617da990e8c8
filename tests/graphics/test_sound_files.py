"""Sounds as audio tools export them."""

import wave
from pathlib import Path

import numpy as np
import pytest
import soundfile

from studio.common.errors import Refused
from studio.settings.theme_files import DEFAULT
from ui.graphics.checks.theme_warnings import theme_warnings
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import read_theme

SAMPLES = Path(__file__).parents[1] / "fixtures" / "themes"


def tone(rate, level=0.25, hertz=440):
    return level * np.sin(np.arange(rate) * 2 * np.pi * hertz / rate)


def as_played(folder):
    with wave.open(str(read_theme(folder).sounds["win"])) as sound:
        assert (sound.getframerate(), sound.getnchannels(), sound.getsampwidth()) == (48_000, 2, 2)
        return np.frombuffer(sound.readframes(sound.getnframes()), "<i2").reshape(-1, 2) / 32768


@pytest.mark.parametrize(
    ("name", "rate", "channels", "kind", "subtype"),
    [
        ("win.wav", 96_000, 2, "WAVEX", "PCM_24"),
        ("win.wav", 44_100, 1, "WAV", "FLOAT"),
        ("win.wav", 8_000, 1, "WAV", "PCM_U8"),
        ("win.wav", 44_100, 2, "MP3", None),
        ("Win.AIF", 44_100, 2, "AIFF", "PCM_24"),
        ("win.aiff", 22_050, 1, "AIFF", "PCM_16"),
        ("win.flac", 192_000, 2, "FLAC", "PCM_24"),
        ("win.mp3", 44_100, 2, "MP3", None),
        ("win.ogg", 48_000, 2, "OGG", "VORBIS"),
    ],
)
def test_it_keeps_its_pitch_length_and_level(theme, name, rate, channels, kind, subtype):
    soundfile.write(theme() / "sounds" / name, np.tile(tone(rate), (channels, 1)).T, rate, subtype, format=kind)
    played = as_played(theme())
    assert len(played) == pytest.approx(48_000, abs=2400)
    assert np.abs(np.fft.rfft(played[:, 0], 48_000)).argmax() == 440
    assert played.std(axis=0) == pytest.approx([0.25 / 2**0.5] * 2, rel=0.06)


@pytest.mark.parametrize("channels", [3, 4, 6, 8, 12])
def test_every_channel_of_a_surround_sound_is_heard(theme, channels):
    pitches = [200 + 100 * channel for channel in range(channels)]
    soundfile.write(theme() / "sounds/win.wav", np.array([tone(48_000, 0.6, hertz) for hertz in pitches]).T, 48_000)
    left, right = np.abs(np.fft.rfft(as_played(theme()), axis=0)).T
    assert min((left + right)[pitches]) > 1000
    assert left[200] > 100 * right[200]


@pytest.mark.parametrize("sample", ["wav-24bit", "jpg-and-mp3"])
def test_ffmpegs_own_files(sample):
    assert read_theme(SAMPLES / sample).sounds["win"] != read_theme(DEFAULT).sounds["win"]
    assert as_played(SAMPLES / sample).std() > 0.01


def test_a_sound_that_does_not_give_its_length_is_never_cut_short_in_silence(theme):
    mp3, flac = theme() / "sounds/win.mp3", theme() / "sounds/lose.flac"
    loud_then_quiet = np.concatenate([np.random.default_rng(1).uniform(-0.5, 0.5, 9000), *[tone(44_100)] * 3])
    soundfile.write(mp3, loud_then_quiet, 44_100, bitrate_mode="VARIABLE", compression_level=0)
    content = mp3.read_bytes()
    second_frame = content.index(content[:2], content.index(b"Xing"))
    mp3.write_bytes(content[second_frame:])
    soundfile.write(flac, tone(44_100), 44_100)
    content = flac.read_bytes()
    flac.write_bytes(content[:22] + bytes(4) + content[26:])  # as an encoder that writes to a pipe leaves the count
    assert ["does not say how long it is" in warning for warning in LoadedTheme(theme()).warnings] == [True, True]


def test_a_bad_wav_is_refused_and_a_bad_file_of_another_kind_is_a_warning(theme):
    (theme() / "sounds" / "lose.mp3").write_bytes(b"not a sound")
    assert "lose.mp3 is not a sound that can be read" in LoadedTheme(theme()).warnings[0]
    soundfile.write(theme() / "sounds" / "win.wav", np.zeros(31 * 8000), 8000)
    with pytest.raises(Refused, match=r"win\.wav lasts 31 s"):
        read_theme(theme())


@pytest.mark.parametrize(
    ("samples", "subtype", "clips"),
    [
        (np.clip(tone(48_000, 1.5), -1, 1), "PCM_16", True),
        (tone(48_000, 1.2), "FLOAT", True),
        (tone(48_000, 0.9999, 100), "PCM_24", False),
    ],
)
def test_the_check_warns_of_a_sound_that_clips(theme, samples, subtype, clips):
    soundfile.write(theme() / "sounds" / "win.wav", samples, 48_000, subtype)
    assert ["win.wav clips" in warning for warning in theme_warnings(LoadedTheme(theme()))] == [True] * clips
