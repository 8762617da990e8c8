"""A file that is cut short is damaged, and one that only looks odd is not."""

import numpy as np
import pytest
import soundfile

from tests.themes import write_jpeg, write_theme
from ui.graphics.art.artwork import Artwork
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme_damage import damage_in


@pytest.fixture
def theme(tmp_path, qapp):
    (write_theme(tmp_path) / "sounds").mkdir()
    return tmp_path


def damaged(theme):
    return list(damage_in(Artwork(read_theme(theme))))


def write_sound(path, **options):
    soundfile.write(path, np.random.default_rng(1).normal(0, 0.1, (48_000, 2)), 48_000, **options)
    return path.read_bytes()


@pytest.mark.parametrize("share", [0.33, 0.9, 1])
@pytest.mark.parametrize("name", ["win.wav", "win.aiff", "win.flac", "win.ogg", "win.mp3"])
def test_a_sound_that_is_cut_short_is_not_played(theme, name, share):
    content = write_sound(path := theme / "sounds" / name)
    path.write_bytes(content[: int(len(content) * share)])
    assert (damaged(theme), list(read_theme(theme).own_sounds)) == (([name], []) if share < 1 else ([], ["win"]))


def test_a_long_form_wav_that_is_cut_short_is_damaged(theme):
    content = write_sound(path := theme / "sounds/win.wav", format="RF64")
    path.write_bytes(content[: len(content) // 2])
    assert damaged(theme) == ["win.wav"]


def test_a_wav_that_was_written_to_a_pipe_is_whole(theme):
    content = write_sound(path := theme / "sounds/win.wav")
    path.write_bytes(content[:4] + 4 * b"\xff" + content[8:40] + 4 * b"\xff" + content[44:])
    assert damaged(theme) == []


@pytest.mark.parametrize("share", [0.33, 0.98])
def test_a_jpeg_that_is_cut_short_is_not_drawn(theme, share):
    write_jpeg(theme / "art/backdrop.jpg", share)
    assert damaged(theme) == ["backdrop.jpg"]


def test_a_jpeg_with_more_after_its_end_is_whole(theme):
    write_jpeg(path := theme / "art/backdrop.jpg")
    path.write_bytes(path.read_bytes() + b"a phone's own data \xff\xda")
    assert damaged(theme) == []


def test_an_empty_theme_file_is_damaged_and_still_opens(theme):
    (theme / "theme.toml").write_text("\n")
    assert damaged(theme) == ["theme.toml"]
