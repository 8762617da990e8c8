"""Comparing the open theme with another, and packing it."""

import contextlib
import zipfile
from pathlib import Path

import fontpkg
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage

from studio.common.errors import Refused
from studio.common.progress import Progress
from studio.looks.hashes import look_id
from studio.looks.store import looks_of
from studio.settings.theme_files import DEFAULT
from studio.show.looks import AiredLook, AirLooks
from tests.preview.designer import seen
from tests.support import Table
from ui.graphics.theme.reading import read_theme
from ui.preview.sign_off import packing
from ui.preview.sign_off.differences import compare_themes
from ui.preview.sign_off.other_side import as_it_is_now, on_air_anywhere
from ui.preview.sign_off.packing import pack_for_handover

STILL = "idle_motion = false\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{}</svg>'


def make_theme(folder, text=STILL, files=()):
    for name, content in {"theme.toml": text, **dict(files)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def put_on_air(show, theme):
    look = looks_of(show).freeze(theme)
    with contextlib.closing(Table(show / "live.sqlite", live=True)) as table:
        table.do(AirLooks((AiredLook("themes/brand", look),), "offered"))
    return look


@pytest.fixture
def theme_folder(tmp_path):
    return make_theme(tmp_path / "monday/themes/brand")


def pictures(window):
    left, viewport = seen(window), window.comparison.picture.viewport
    right = viewport.grab(viewport.picture_area.toRect()).toImage()
    return viewport.isVisible() and viewport.is_up_to_date and ("equal" if left == right else "unequal")


def test_the_look_on_air_is_found_and_compared_as_the_theme_and_the_air_change(window, wait, theme_folder, tmp_path):
    comparison, show = window.comparison, tmp_path / "monday"
    verdict, choices = comparison.differences.verdict, comparison.button.choices
    first = put_on_air(show, theme_folder)
    window.source.show_moment("boardwalk-offer")
    comparison.button.click()
    wait(lambda: choices.actions()[0].text() == "The look on air in monday: brand")
    choices.actions()[0].trigger()
    choices.close()
    wait(lambda: verdict.text().startswith("Identical") and pictures(window) == "equal")
    assert comparison.left.name.text() == comparison.right.name.text() == f"brand  ·  {first}"

    window.theme.change("reword it", {("captions", "keep"): "Behalten"})
    assert verdict.text() == "Comparing…"
    wait(lambda: verdict.text() == "1 difference" and pictures(window) == "unequal")
    assert comparison.left.name.text() == f"brand  ·  {look_id(theme_folder)}"
    assert comparison.right.name.text() == f"brand  ·  {first}"
    looks_of(show).check_is_whole(first)

    put_on_air(show, theme_folder)
    window.editor.choose_layout("strip")
    window.transport.pause_at(1.2)
    window.viewport.zoom_by(1.5, QPointF(40, 150))
    wait(lambda: verdict.text().startswith("Identical") and pictures(window) == "equal")

    comparison.stop_button.click()
    wait(lambda: window.viewport.size() == comparison.size())


def test_each_side_keeps_its_own_timings_and_layouts(window, wait, tmp_path):
    comparison, picture = window.comparison, window.comparison.picture
    comparison.button.choose_folder(make_theme(tmp_path / "slow", "timings = { count = 9, out = 4 }"))
    window.source.show_moment("boardwalk-out")
    window.transport.pause_at(0.7 + 1)  # a second after it is cleared
    wait(lambda: picture.viewport.moment and picture.viewport.moment.visibility == pytest.approx(0.75, abs=0.01))
    assert window.viewport.moment.visibility == 0

    window.layouts.add_layout("side", 640, 640)
    wait(lambda: picture.note.isVisible() and picture.note.text() == "slow has no side layout.")

    (tmp_path / "slow/theme.toml").write_text("[timings")
    wait(lambda: "cannot be compared" in comparison.differences.verdict.text())
    wait(lambda: picture.note.text() == "slow does not load.")


def test_a_look_is_sought_in_the_themes_own_show_first_and_says_when_it_leaves_the_air(theme_folder, tmp_path):
    for name in ("monday", "tuesday", "rehearsal"):
        (tmp_path / name).mkdir(exist_ok=True)
    put_on_air(tmp_path / "monday", theme_folder)
    put_on_air(tmp_path / "tuesday", theme_folder)
    found = on_air_anywhere(theme_folder, [tmp_path / name for name in ("gone", "rehearsal", "tuesday", "monday")])
    assert [side.about for side in found] == ["on air in monday", "on air in tuesday"]
    for file in tmp_path.glob("monday/live.sqlite*"):
        file.unlink()
    assert as_it_is_now(found[0]).about == "no longer on air in monday"


def test_what_differs_is_listed_in_words(tmp_path):
    text = """
    roles.die.pips = "#123456"
    timings.count = 1.5
    text.title.capitals = false
    layouts.full.game.bank.opacity = 0.5
    layouts.side = { canvas = [640, 640], like = "full" }
    """
    left = make_theme(tmp_path / "a", text, {"art/logo.svg": "1", "art/old/1.png": "", "art/old/2.png": ""})
    right = make_theme(tmp_path / "b", "", {"art/logo.svg": "2", "art/sponsor.svg": ""})
    assert compare_themes(left, right).differences == [
        ("Colours", "Die", "Pips", "#123456", read_theme(right).colour("die.pips")),
        ("Text", "title", "capitals", "no", "yes"),
        ("Text", "lockup", "capitals", "no", "yes"),  # which follows the title
        ("Timings", "count", "", "1.5", "0.8"),
        ("Full layout", "bank", "opacity in every game", "0.5", "1"),
        ("Side layout", "canvas", "", "640 × 640, screen", "no such layout"),
        ("Files", "art/logo.svg", "", "its own", "a different one"),
        ("Files", "art/old/ (2 files)", "", "its own", "none"),
        ("Files", "art/sponsor.svg", "", "none", "its own"),
    ]


def test_a_theme_that_only_repeats_the_default_has_no_differences_but_is_not_identical(tmp_path):
    compared = compare_themes(make_theme(tmp_path, "timings.count = 0.8"), DEFAULT)
    assert (compared.differences, compared.is_identical) == ([], False)


def test_a_theme_is_packed_compared_with_its_file_and_opened_from_it(window, wait, theme_folder, tmp_path):
    window.theme_bar.pack(tmp_path / "handover")
    assert window.status.work.text() == "Packing handover.mmctheme"
    wait(lambda: window.status.message.text().endswith(f"Its hash is {look_id(theme_folder)}."))
    window.comparison.button.choose_packed(tmp_path / "handover.mmctheme")
    wait(lambda: window.comparison.differences.verdict.text().startswith("Identical"))
    window.theme_bar.open_packed(tmp_path / "handover.mmctheme")
    wait(lambda: window.theme.folder == tmp_path / "handover")

    (tmp_path / "cut.mmctheme").write_bytes((tmp_path / "handover.mmctheme").read_bytes()[:50])
    window.theme_bar.open_packed(tmp_path / "cut.mmctheme")
    wait(lambda: window.notice.isVisible() and "cut short" in window.notice.text.text())


def test_fonts_and_linked_pictures_go_with_it(qapp, tmp_path):
    theme = make_theme(
        tmp_path / "brand",
        'fonts.plain.family = "../House.ttf"',
        {"art/logo.svg": SVG.format('<image href="../photos/pier.png"/>'), "photos/unused.png": ""},
    )
    QImage(8, 8, QImage.Format.Format_RGB32).save(str(theme / "photos/pier.png"))
    (tmp_path / "House.ttf").write_bytes(Path(fontpkg.path("Bungee")).read_bytes())
    pack_for_handover(theme, tmp_path / "packed", Progress())
    with zipfile.ZipFile(tmp_path / "packed") as archive:
        assert {Path(name).name for name in archive.namelist()} == {"theme.toml", "logo.svg", "pier.png", "House.ttf"}


@pytest.mark.parametrize("said", ["idle_notion", "logo.svg is not a picture", "would not be found", "does not come"])
def test_a_theme_that_would_not_load_or_would_look_different_elsewhere_is_not_packed(qapp, tmp_path, monkeypatch, said):
    theme = make_theme(tmp_path / "brand", f"{said} = 1" if said == "idle_notion" else 'fonts.plain.family = "Bungee"')
    if said == "does not come":
        needs = [need for need in packing.importlib.metadata.requires("mmc-studio") if "bungee" not in need]
        monkeypatch.setattr(packing.importlib.metadata, "requires", lambda package: needs)
    link = SVG.format(f'<image href="{theme / "pier.png"}"/>')
    make_theme(theme, (theme / "theme.toml").read_text(), {"art/logo.svg": "<svg" if "logo" in said else link})
    QImage(8, 8, QImage.Format.Format_RGB32).save(str(theme / "pier.png"))
    with pytest.raises(Refused, match=f"Nothing was packed.*{said}"):
        pack_for_handover(theme, tmp_path / "packed", Progress())
    assert not list(tmp_path.glob("*packed")) + list(tmp_path.glob(".unfinished*"))
