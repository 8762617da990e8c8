"""Slips that a designer makes in theme.toml, and what they are told."""

import pytest

from studio.common.errors import Refused
from ui.graphics.checks.file_warnings import theme_warnings
from ui.graphics.engine.sprites import LoadedTheme


def load(folder, text):
    (folder / "theme.toml").write_text(text)
    return LoadedTheme(folder)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[colours]\n[captions]\n[colours]", "is there twice"),
        ("[captions]\nwon = 'a'\nwon = 'b'", "is there twice"),
        ("layouts.full.win.mine = { box = [0, 0, 8, 8], picture = 'art/crest.svg' }", 'Write picture = "crest"'),
        ("layouts.full.win.mine = { box = [0, 0, 8, 8], picture = 'boat.png' }", "no art/boat.png or .svg"),
    ],
)
def test_a_slip_is_told_with_its_cure(tmp_path, text, told):
    with pytest.raises(Refused, match=told):
        load(tmp_path, text)


def test_the_check_warns_of_an_element_that_is_off_the_canvas(qapp, tmp_path):
    [warning] = theme_warnings(load(tmp_path, "layouts.full.game.bank.box = [2500, 200, 300, 100]"))
    assert "outside its 1920x1080 canvas, and cannot be seen: bank." in warning
