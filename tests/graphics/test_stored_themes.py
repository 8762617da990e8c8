"""A theme of format 1 was laid out on the classic arrangement, and still looks as its designer left it."""

import shutil
import tomllib
from pathlib import Path

import pytest

from studio.common.errors import Refused
from studio.settings.theme_files import SHIPPED
from ui.graphics.checks.captions import untranslated_captions
from ui.graphics.checks.theme_warnings import theme_warnings
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import read_theme
from ui.preview.editing.theme_editor import Edit, ThemeEditor

STORED = Path(__file__).parents[1] / "fixtures" / "themes"
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'
MOVED_BANK = "bank = { box = [600, 400, 700, 200] }"


def boxes(theme, layout, scene):
    return {name: element.box for name, element in theme.layout(layout).elements_of(scene).items()}


def test_a_rearranged_scene_keeps_the_boxes_that_lay_beneath_it_and_gains_no_others(tmp_path):
    folder = shutil.copytree(STORED / "second-seaside", tmp_path / "seaside")
    shutil.copytree(SHIPPED / "seaside" / "art", folder / "art", ignore=shutil.ignore_patterns("*.mp4", "*.webm"))
    stored = read_theme(folder)
    street = boxes(stored, "full", "boardwalk")
    assert street["street"] == (96, 666, 1728, 360)  # its own
    assert street["photo"] == (370, 310, 130, 130)  # the default's, when it was stored
    assert set(boxes(stored, "full", "slate")) == {
        *("panel", "sunrise", "crest", "bulbs", "title", "line", "sponsor", "marks", "banner")
    }


@pytest.mark.parametrize(
    ("text", "classic"),
    [
        ('brand = { background = "#102030", primary = "#20a0a0", accent = "#ffd040" }', {}),
        ('layouts.full.chest.bug = { box = [9, 9, 90, 90], text = "TV" }', {}),
        ("layouts.full.chest.bank.enter = { opacity = 0 }", {}),
        (f"layouts.full.chest.{MOVED_BANK}", {"full": ("chest",)}),
        (f"format = 1\nlayouts.tall.game.{MOVED_BANK}", {"tall": ("boardwalk", "chest")}),
        (f'layouts.one.like = "wall"\nlayouts.two = {{ like = "one", chest.{MOVED_BANK} }}', {"wall": ("chest",)}),
        (f'format = "1"\nlayouts.full.chest.{MOVED_BANK}', {"full": ("chest",)}),
        (f"format = 2\nlayouts.full.chest.{MOVED_BANK}", {}),
    ],
)
def test_only_the_scenes_that_it_rearranges_are_classic(theme, text, classic):
    assert read_theme(theme(text)).design.classic == classic


def test_the_check_names_the_scenes_that_are_classic_for_want_of_a_format(theme):
    folder = theme(f"layouts.full.game.{MOVED_BANK}\nlayouts.tall.chest.{MOVED_BANK}")
    (warning,) = theme_warnings(LoadedTheme(folder))
    assert "boardwalk and chest in full; chest in tall." in warning
    assert "format = 2 for today's arrangement, or format = 1 to keep the classic" in warning


@pytest.mark.parametrize(
    "text",
    [
        f"format = 1\nlayouts.full.chest.{MOVED_BANK}",
        f"format = 2\nlayouts.full.chest.{MOVED_BANK}",
        f'classic.full = ["chest"]\nlayouts.full.chest.{MOVED_BANK}',
        'captions.won = "Jackpot!"',
    ],
)
def test_the_check_does_not_ask_for_a_format_that_is_given_or_would_change_no_scene(theme, text):
    assert theme_warnings(LoadedTheme(theme(text))) == []


def test_its_own_tiles_are_still_on_the_street(theme):
    street = read_theme(theme("format = 1", tile=SQUARE)).layout("full").elements_of("boardwalk")["street"]
    assert street.shape == "ring"


def test_a_translated_theme_shows_no_english(qapp):
    assert untranslated_captions(read_theme(STORED / "german-rearranged")) == []


def test_a_theme_that_rewords_a_little_gets_the_new_captions_in_english(qapp):
    assert read_theme(STORED / "first-seaside").caption("to_beat") == "To beat"


def test_the_preview_saves_what_is_classic_before_a_box_moves_and_undo_restores_the_file(tmp_path, qapp):
    folder = shutil.copytree(STORED / "german-rearranged", tmp_path / "theme")
    stored = (folder / "theme.toml").read_bytes()
    editor = ThemeEditor(folder)
    before = editor.theme
    assert "win" not in before.design.classic["full"]

    editor.apply(Edit("move the amount", {("layouts", "full", "win", "amount", "box"): [200, 300, 1500, 400]}))
    assert tomllib.loads((folder / "theme.toml").read_text("utf-8"))["format"] == 2
    after = read_theme(folder)
    assert (after.design.classic, after.design.captions) == (before.design.classic, before.design.captions)
    assert boxes(after, "full", "win") == boxes(before, "full", "win") | {"amount": (200, 300, 1500, 400)}

    editor.undo()
    assert (folder / "theme.toml").read_bytes() == stored


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 3", "reads format 2, not 3. Upgrade"),
        ('format = 2\nclassic.ful = ["chest"]', "classic.ful: .*Did you mean 'full'"),
        ('format = 2\nclassic.full = ["chests"]', "classic.full: .*Did you mean 'chest'"),
    ],
)
def test_a_mistake_is_named_with_its_cure(theme, text, message):
    with pytest.raises(Refused, match=message):
        read_theme(theme(text))
