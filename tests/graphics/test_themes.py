import shutil

import pytest
from PySide6.QtGui import QColor, QImage

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.money import Currency
from studio.settings.theme_files import SHIPPED, shipped_themes
from tests.pictures import differing, picture
from tests.support import PATIENCE, assert_refused, played, studio
from ui.graphics.checks.flashes import FlashMeter
from ui.graphics.checks.playthrough import whole_amounts_builder
from ui.graphics.checks.text_fit import readable_texts, text_faults
from ui.graphics.checks.theme_check import audit
from ui.graphics.engine.sprite_kinds import Art, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, compose, read_state
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme_reloader import ThemeReloader

OFFER = played("boardwalk", "6 5")
PULSES = "[text]\nmoney = { scale = 0.5 }\n[finale]\npulses_per_second = "  # a small amount hides little of the light
WHITE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="#fff"/></svg>'


def test_what_a_theme_leaves_out_comes_from_the_default(theme, loaded_theme):
    assert differing(picture(LoadedTheme(theme()), OFFER), picture(loaded_theme, OFFER), 0) == 0


def test_the_second_theme_looks_clearly_different(loaded_theme):
    assert differing(picture(LoadedTheme(SHIPPED / "seaside"), OFFER), picture(loaded_theme, OFFER), 30) > 640 * 360


def test_a_changed_colour_recolours_the_inherited_art(theme):
    tile = LoadedTheme(theme('[colours]\nnavy = "#102030"\nnight = "#102030"')).artwork.bake(Art("tile", 240, 188), 1)
    assert tile.pixelColor(130, 60).getRgb() == pytest.approx((0x10, 0x20, 0x30, 255), abs=1)  # It has two layers.


def test_captions_and_currency(theme):
    loaded_theme = LoadedTheme(
        theme('[currency]\npattern = "{amount} €"\nthousands = "."\n[captions]\nstop_or_roll = "Weiter?"')
    )
    draws = Renderer(loaded_theme, Framing(), 18).draw_list(Moment(read_state(OFFER)))
    assert {"Weiter?", "11.500 €"} <= {text.text for text, _, _ in readable_texts(loaded_theme, draws)}


def test_png_art_and_a_font_file_of_the_themes_own(theme, loaded_theme):
    folder = theme('[fonts]\ndisplay = { family = "mine.ttf" }')
    shutil.copy(loaded_theme.theme.font_files["plain"], folder / "mine.ttf")
    backdrop = QImage(16, 9, QImage.Format.Format_RGB32)
    backdrop.fill(QColor("#336699"))
    backdrop.save(str(folder / "art" / "Backdrop.PNG"), "PNG")
    assert picture(LoadedTheme(folder), played("boardwalk"), 1.0).pixelColor(2, 2).name() == "#336699"


@pytest.mark.parametrize(
    ("text", "art", "message"),
    [
        ("[colors]", {}, "theme.toml: colors: no such key. Did you mean 'colours'?"),
        ('[colours]\ngold = "shiny"', {}, "theme.toml: colours.gold: 'shiny' is not a colour"),
        ("[timings]\ncount = 0", {}, "theme.toml: timings.count: '0' will not do"),
        ("[timings]\ncount = nan", {}, "theme.toml: timings.count"),
        ('[text]\nname = { fill = ["gould"] }', {}, "theme.toml: text.name.fill: 'gould'"),
        ('[text]\nname = { font = "big" }', {}, "theme.toml: text.name.font: 'big' is not in [fonts]"),
        ("[text]\nname = { scael = 2 }", {}, "theme.toml: text.name.scael: no such key. Did you mean 'scale'?"),
        ('[fonts]\nplain = { family = "Nowhere Sans" }', {}, "theme.toml: fonts.plain.family"),
        ('[fonts]\nplain = { family = "theme.otf" }', {}, "theme.toml: fonts.plain.family: there is no"),
        ('[captions]\nwin = "Yes"', {}, "theme.toml: captions.win: no such key"),
        ('[captions]\nwon = "{name.__class__}"', {}, "theme.toml: captions.won"),
        ('[currency]\npattern = "$"', {}, "theme.toml: currency.pattern"),
        ("gold = ", {}, "theme.toml is not valid TOML"),
        ("", {"token": "<svg"}, "token.svg is not a picture"),
    ],
)
def test_a_broken_theme_names_the_file_and_the_key(theme, text, art, message):
    with pytest.raises(Refused) as refusal:
        LoadedTheme(theme(text, **art))
    assert message in str(refusal.value)


def test_a_sound_that_cannot_be_read_is_named(theme):
    sounds = theme() / "sounds"
    (sounds / "win.wav").write_bytes(b"ID3 really an MP3")
    with pytest.raises(Refused, match=r"win\.wav is not a sound"):
        LoadedTheme(sounds.parent)


def test_a_save_reloads_and_a_broken_save_only_complains(qtbot, theme):
    reloader = ThemeReloader(theme())
    heard = []
    reloader.loaded.connect(lambda loaded_theme: heard.append(loaded_theme.theme.caption("won")))
    reloader.failed.connect(lambda fault: heard.append("failed"))
    for count, text in enumerate(('[captions]\nwon = "One"', "[captions", '[captions]\nwon = "Three"'), 1):
        save_text(reloader.folder / "theme.toml", text)
        qtbot.waitUntil(lambda count=count: len(heard) == count, timeout=PATIENCE * 1000)
    assert heard == ["One", "failed", "Three"]


@pytest.mark.parametrize("name", shipped_themes())
def test_the_shipped_themes_pass_the_check(name):
    result = studio("check", "--theme", name)
    assert (result.returncode, result.stdout.count("\npass ")) == (0, 9), result.stdout


@pytest.mark.parametrize(
    ("text", "art", "check"),
    [
        ("[offsets]\nstrip = [0, 80]", {}, "title-safe"),
        ("[text]\nrung = { scale = 0.7 }", {}, "text size"),
        ('[captions]\nrolled = "The number that came up on the die"', {}, "overflow"),
        ("[text]\nprize = { scale = 3 }\n[layouts.full.win]\namount = { box = [110, 500, 1700, 60] }", {}, "overflow"),
        (PULSES + "5", {"limelight": WHITE}, "flashes"),
        (PULSES + "2.8\n[timings]\nfinale = 12", {"limelight": WHITE}, None),
        (PULSES + "5", {"limelight": WHITE.replace('rect width="9"', 'rect width="2"')}, None),
    ],
)
def test_a_bad_theme_fails_its_own_check_and_no_other(theme, text, art, check):
    layout = "strip" if "strip" in text else "full"
    (faults,) = audit(LoadedTheme(theme(text, **art)), [find_gallery_item("boardwalk-win")], layout)
    assert {fault.check for fault in faults} == ({check} if check else set())


@pytest.mark.parametrize(
    ("dark", "light", "hertz", "fails"),
    [
        ("#000", "#fff", 3, False),
        ("#000", "#fff", 4, True),
        ("#000", "#444", 10, False),
        ("#000", "#a00000", 4, True),
        ("#eee", "#fff", 10, False),
    ],
)
def test_what_counts_as_flashing(dark, light, hertz, fails):
    meter = FlashMeter()
    frame = QImage(192, 108, QImage.Format.Format_RGB32)
    for index in range(144):
        frame.fill(QColor(light if index * 2 * hertz // 48 % 2 else dark))
        meter.add(frame, index / 48 * 1.001)
    assert meter.worst == fails


def test_the_check_exits_1_on_a_fault_and_2_on_a_broken_theme(theme):
    result = studio("check", "--theme", theme("[text]\ntile = { scale = 0.7 }"), "--layout", "strip")
    assert result.returncode == 1
    assert "FAIL  text size\n      text.tile:" in result.stdout
    assert_refused(studio("check", "--theme", theme("[text]\ntile = 1")), "theme.toml: text.tile")


def test_an_invisible_mark_in_the_currency_takes_no_room_in_the_bank(theme):
    def bank(pattern):
        loaded_theme = LoadedTheme(theme(f'[currency]\npattern = "{pattern}"'))
        return picture(loaded_theme, played("boardwalk", "6"), framing=Framing("strip", True)).copy(0, 280, 186, 70)

    assert bank("\\u200e{amount} kr") == bank("{amount} kr")


@pytest.mark.parametrize("pattern", ["{amount} €", "€ {amount}"])
def test_a_theme_in_euros_passes(theme, pattern):
    names = ("boardwalk-widest-amount", "boardwalk-long-street", "chest-sixteen", "chest-jump")
    widest = [find_gallery_item(name) for name in names]
    loaded_theme = LoadedTheme(theme(f'[currency]\npattern = "{pattern}"\nthousands = "."'))
    assert list(audit(loaded_theme, widest)) == [[], [], [], []]


@pytest.mark.parametrize("words", ["10.000 €", "10\u00a0000\u00a0€"])
def test_an_amount_is_set_closer_before_it_is_made_too_small_whether_or_not_it_counts(theme, words):
    lettering = LoadedTheme(theme()).lettering
    roomy, cramped = (Text(words, "money", 48, width, True) for width in (200, 150))
    assert not lettering.fit(roomy).is_set_close
    assert lettering.fit(cramped).size == 48 and lettering.width_of(cramped) <= 150
    assert {lettering.fit(character).size for character, _ in lettering.split_amount(cramped)} == {48}


@pytest.mark.parametrize("words", ["CHF 10'000", "10'000 CHF"])
def test_a_sign_that_is_a_word_is_set_small_before_the_figures_are_whether_or_not_they_count(theme, words):
    lettering = LoadedTheme(theme()).lettering
    roomy, cramped = (Text(words, "money", 48, width, True) for width in (220, 156))
    assert lettering.bake(roomy, 1).width() > 200
    assert lettering.fit(cramped).size == 48
    assert lettering.bake(cramped, 1).width() < 156 + 24  # with the shadow's margins
    sizes = {character.text: character.size for character, _ in lettering.split_amount(cramped)}
    assert (sizes["1"], sizes["C"]) == (48, 22)


@pytest.mark.parametrize("name", shipped_themes())
def test_the_shipped_themes_hold_the_widest_word_and_the_widest_sign_of_the_common_currencies(qapp, name):
    loaded_theme = LoadedTheme(SHIPPED / name)
    builder = whole_amounts_builder(loaded_theme)
    stages = [Renderer(loaded_theme, Framing(layout), 18).stage for layout in loaded_theme.theme.layouts]
    currencies = [Currency.like("CHF 12'500"), Currency.like("12.500 €")]
    views = [item.in_currency(currency).played[-1] for currency in currencies for item in gallery_items()]
    faults = {
        fault.problem
        for view in views
        for stage in stages
        for placed in readable_texts(loaded_theme, builder.draws_of(compose, (Moment(read_state(view)), stage)))
        for fault in text_faults(loaded_theme, stage.layout, *placed)
    }
    assert not faults


def test_an_overflow_names_the_whole_of_a_counting_amount(theme):
    loaded_theme = LoadedTheme(theme('[currency]\npattern = "{amount} Example Dollars"'))
    (faults,) = audit(loaded_theme, [find_gallery_item("chest-offer")])
    assert any(fault.key == "text.money" and "'18,000 Example Dollars'" in fault.problem for fault in faults)


def test_a_caption_that_is_too_long_is_refused_in_plain_words(theme):
    with pytest.raises(Refused, match="will not do: it should have at most 60 characters"):
        LoadedTheme(theme(f'[captions]\nwon = "{"Win " * 20}"'))
