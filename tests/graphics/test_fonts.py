"""The face that a theme names, capitals in its language, and letters that no font has."""

import shutil

import fontpkg
import pytest
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from PySide6.QtGui import QFontDatabase, QRawFont

from studio.common.errors import Refused
from studio.common.money import COMMON_CURRENCIES, Currency
from studio.rundown.store import load_rundown
from tests.rundown.spreadsheet_files import save_csv
from tests.support import studio
from ui.graphics.engine.lettering import load_font
from ui.graphics.engine.sprite_kinds import Text
from ui.graphics.engine.sprites import LoadedTheme

FAMILY = fontpkg.path("Barlow Semi Condensed", 700).parent
UNDRAWABLE = "\U00030001 Example"


@pytest.mark.parametrize(
    ("cut", "suffix"), [("BoldItalic", "ttf"), ("Thin", "ttf"), ("Italic", "ttc"), ("Light", "woff")]
)
def test_a_font_file_gives_that_very_face_though_its_family_is_on_the_machine(theme, cut, suffix):
    for other in ("Regular", "Bold"):
        QFontDatabase.addApplicationFont(str(FAMILY / f"BarlowSemiCondensed-{other}.ttf"))
    original = FAMILY / f"BarlowSemiCondensed-{cut}.ttf"
    folder = theme(f'[fonts]\nplain = {{ family = "brand.{suffix}" }}')
    saved = TTFont(original, recalcBBoxes=False)
    if suffix == "ttc":
        collection = TTCollection()
        collection.fonts = [saved]
        saved = collection
    elif suffix == "woff":
        saved.flavor = "woff"
    saved.save(folder / f"brand.{suffix}")
    font = load_font(LoadedTheme(folder).theme.faces["plain"], 700)
    font.setPixelSize(200)
    used, wanted = QRawFont.fromFont(font), QRawFont(str(original), 200)
    (letter,) = wanted.glyphIndexesForString("R")
    used_box, wanted_box = (face.pathForGlyph(letter).boundingRect().getRect() for face in (used, wanted))
    assert used_box == pytest.approx(wanted_box, abs=1)  # So it is neither slanted, straightened nor thickened.


def test_a_themes_own_font_does_not_change_another_themes(theme, loaded_theme):
    name = Text("Alex Example", "name", 60, 900, False)
    before = loaded_theme.lettering.bake(name, 1)
    folder = theme('[fonts]\nplain = { family = "brand.ttf" }')
    shutil.copy(FAMILY / "BarlowSemiCondensed-BoldItalic.ttf", folder / "brand.ttf")
    assert LoadedTheme(folder).lettering.bake(name, 1) != before
    assert LoadedTheme().lettering.bake(name, 1) == before


def test_a_damaged_font_is_named(theme):
    (theme() / "brand.otf").write_bytes(b"OTTO and no more")
    with pytest.raises(Refused, match=r"brand\.otf is not a font"):
        LoadedTheme(theme('[fonts]\nplain = { family = "brand.otf" }'))


@pytest.mark.parametrize(
    ("language", "name", "capitals"),
    [
        ("tr", "Çiğdem Işık", "ÇİĞDEM IŞIK"),
        ("tr-TR", "Çiğdem", "ÇİĞDEM"),
        ("Turkish", "Çiğdem", "ÇİĞDEM"),
        ("en", "Çiğdem", "ÇIĞDEM"),
        ("de", "Groß", "GROSS"),
    ],
)
def test_capitals_follow_the_themes_language(theme, language, name, capitals):
    lettering = LoadedTheme(theme(f'language = "{language}"')).lettering
    assert lettering.fit(Text(name, "name", 40, 900, False)).text == capitals


def test_an_unknown_language_is_refused(theme):
    with pytest.raises(Refused, match="language: 'zzz' is not a language"):
        LoadedTheme(theme('language = "zzz"'))


@pytest.mark.linux("Debian's Noto fonts")
def test_only_letters_that_no_font_has_are_reported(loaded_theme):
    warning_of = loaded_theme.lettering.warning_of_missing_letters
    assert [warning_of(name) for name in ("Zoë Example", "مثال · דוגמה", "Nguye\u0302\u0303n\u200e Example")] == [
        ""
    ] * 3
    assert f"No font here can draw {UNDRAWABLE}: \U00030001 (U+30001) would show" in warning_of(UNDRAWABLE)


@pytest.mark.linux("Debian's Noto fonts")
def test_only_a_currency_whose_sign_no_font_has_is_reported(loaded_theme):
    warning_of = loaded_theme.lettering.warning_of_missing_sign
    assert not any(map(warning_of, (*COMMON_CURRENCIES, Currency.like("฿12,500"))))
    assert "(U+30001) would show as boxes" in warning_of(Currency.like("12500 \U00030001"))


def test_render_warns_of_them(tmp_path):
    result = studio("render", "chest", "--contestant", UNDRAWABLE, "--size", "720p", "--out", tmp_path / "a.png")
    assert result.returncode == 0
    assert f"Warning: No font here can draw {UNDRAWABLE}" in result.stderr


def test_an_import_and_the_check_warn_of_them_by_the_fonts_of_the_show(tmp_path):
    rundown = save_csv(tmp_path, f"Episode,Game,Contestant,Hometown\n1,chest,{UNDRAWABLE},Española")
    show = tmp_path / "show"
    made = studio("init", show, "--rundown", rundown)
    assert (made.returncode, made.stderr.count("Warning")) == (0, 1)
    assert f"Warning: No font here can draw {UNDRAWABLE}" in made.stderr
    (show / "show.toml").write_text('[osc]\nlisten = "127.0.0.1:0"\nsend = []')
    assert f"note  Fonts: No font here can draw {UNDRAWABLE}" in studio("check", "--show", show).stdout

    with_that_letter = TTFont(FAMILY / "BarlowSemiCondensed-Bold.ttf", recalcBBoxes=False)
    letters = CmapSubtable.newSubtable(12)
    letters.platformID, letters.platEncID, letters.language = 3, 10, 0
    letters.cmap = with_that_letter.getBestCmap() | {ord(UNDRAWABLE[0]): "A"}
    with_that_letter["cmap"].tables.append(letters)
    (show / "look").mkdir()
    with_that_letter.save(show / "look/brand.ttf")
    (show / "look/theme.toml").write_text('[fonts.brand]\nfamily = "brand.ttf"\n[text.name]\nfont = "brand"')
    (show / "show.toml").write_text('theme = "look"')
    assert studio("rundown", rundown, "--into", show).stderr == ""


def test_a_missing_theme_does_not_stop_an_import(tmp_path):
    (tmp_path / "show.toml").write_text('theme = "gone"')
    rundown = save_csv(tmp_path, "Episode,Game,Contestant,Hometown\n1,chest,Zoë Example,Erie")
    result = studio("rundown", rundown, "--into", tmp_path)
    assert (result.returncode, load_rundown(tmp_path)[0].contestant) == (0, "Zoë Example")
    assert "The names were not tried in the board's fonts. There is no theme at" in result.stderr
