"""Colours have roles, a brand derives them all, and a theme in the old names keeps its colours."""

import itertools
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from studio.common.errors import Refused
from studio.settings.theme_files import DEFAULT, SHIPPED
from tests.pictures import picture, pixels
from ui.graphics.engine.sprite_kinds import Art, Composite, Silhouette
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.brand import MIN_CONTRAST, READ_ON, Brand, derived_roles
from ui.graphics.theme.oklch import Oklch, contrast
from ui.graphics.theme.old_colours import OLD_COLOURS
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme.roles import ROLES

STORED = Path(__file__).parents[1] / "fixtures" / "themes"
LIGHT = '[brand]\nbackground = "#fff4e0"\nprimary = "#00857c"\naccent = "#ff7a45"\n'
AWKWARD = ("#000", "#fff", "#8e8e8e", "#959595", "#ff0000", "#ffe000", "#00ff00", "#0000ff", "#3b0a45")
OLD_DEFAULTS = dict(
    pair.split("=")
    for pair in re.findall(
        r"\S+",
        """night=#040820 navy=#0a1850 royal=#1736a6 azure=#3f7bff ice=#c3d6ff gold_light=#fff6cf gold=#f6c445
        gold_dark=#b5761a gold_deep=#55320a paper=#fffaea paper_dark=#e6d8b0 ink=#0d1b4d safe=#22c07c safe_dark=#085c3c
        fatal=#ff4557 fatal_dark=#4a0a18 chest=#a8481c chest_dark=#3a1208 amber=#ff9a3c white=#fffffe mark=#7b3fe4""",
    )
)


def test_the_default_and_each_kind_of_brand_colour_every_role(loaded_theme):
    defaults = loaded_theme.theme.design.roles
    assert {f"{group}.{name}" for group in defaults for name in defaults[group]} == ROLES.keys()
    assert derived_roles(Brand()).keys() == derived_roles(Brand(background="#fff")).keys() == ROLES.keys()


def test_an_old_name_sets_just_the_roles_that_had_its_colour(loaded_theme):
    colour = loaded_theme.theme.colour
    with_that_colour = {name: {role for role in ROLES if colour(role) == old} for name, old in OLD_DEFAULTS.items()}
    for name, role in (("ice", "token.body"), ("azure", "token.shade"), ("royal", "token.deep")):
        with_that_colour[name].add(role)  # The default's token has since been given a colour of its own.
    assert {name: set(roles) for name, roles in OLD_COLOURS.items()} == with_that_colour


def test_each_colour_in_the_default_art_names_a_role_that_has_it(loaded_theme):
    for file in (DEFAULT / "art").rglob("*.svg"):
        for colour, role in re.findall(r'(#[0-9a-f]{6})"(?: data-[\w-]+="([\w.]+)")?', file.read_text()):
            if role:
                assert loaded_theme.theme.colour(role) == colour, file.name
            else:
                assert colour in ("#ff00ff", "#000000") or file.stem in ("lineup", "lineup-mark"), file.name


@pytest.mark.parametrize("layout", ["full", "strip", "host"])
def test_the_scenes_name_only_roles(loaded_theme, layout):
    renderer = Renderer(loaded_theme, Framing(layout), 18)
    clips = [item.clip(renderer.timings) for item in gallery_items() if not item.is_awkward_case]
    moments = [moment for clip in clips for moment in clip.moments(0.8, rehearsal_mark=True)]
    sprites = {draw.sprite for moment in moments for draw in renderer.draw_list(moment)}
    sprites |= {part.sprite for one in sprites if isinstance(one, Composite) for part in loaded_theme.parts_of(one)}
    tints = {one.tint for one in sprites if isinstance(one, Art) and one.tint}
    assert set() < tints | {one.colour for one in sprites if isinstance(one, Silhouette)} <= ROLES.keys()


def test_a_stored_theme_keeps_its_old_names_and_its_own():
    theme = read_theme(STORED / "light-in-old-names")
    assert {theme.colour(name) for name in ("white", "text.main", "die.highlight")} == {"#123"}
    assert [theme.colour(name) for name in theme.design.text["caption"].fill] == ["#006655", "#35506b"]
    assert theme.colour("panel.face") == "#fdf8ee"  # and not its own colour called "panel"
    assert not theme.is_light


def test_what_a_stored_theme_left_out_is_still_the_old_default(tmp_path):
    folder = shutil.copytree(STORED / "second-seaside", tmp_path / "seaside")
    shutil.copytree(SHIPPED / "seaside" / "art", folder / "art", ignore=shutil.ignore_patterns("*.mp4", "*.webm"))
    theme = read_theme(folder)
    assert [theme.colour(name) for name in ("chest.body", "white", "safe.plate")] == ["#ff5d52", "#fffffe", "#085c3c"]


def test_a_role_comes_before_an_old_name_and_that_before_the_brand(theme):
    colour = read_theme(theme(LIGHT + '[colours]\nsafe = "#111"\nfatal = "#222"\n[roles]\nfatal.line = "#333"')).colour
    assert [colour(role) for role in ("fatal.line", "fatal.lost", "panel.face")] == ["#333", "#222", "#ffffff"]


def test_every_brand_is_readable_and_keeps_the_meaning_of_its_colours():
    for background, primary, accent in itertools.product(AWKWARD, AWKWARD[::2], AWKWARD[1::2]):
        brand = Brand(background=background, primary=primary, accent=accent)
        roles = derived_roles(brand)
        for role, grounds in READ_ON.items():
            assert min(contrast(roles[role], roles[ground]) for ground in grounds) >= MIN_CONTRAST, (brand, role)
        assert 140 < Oklch.of(roles["safe.line"]).hue < 170
        assert 10 < Oklch.of(roles["fatal.line"]).hue < 35
        assert Oklch.of(roles["dark.dimming"]).lightness < 0.3


def test_colours_are_measured_as_the_standards_say():
    assert Oklch.of("#f00") == pytest.approx((0.628, 0.2577, 29.23), abs=0.005)
    assert contrast("#767676", "#fff") == pytest.approx(4.54, abs=0.005)
    assert Oklch.of("#3f7bff").hex == "#3f7bff"


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
def test_a_light_look_stays_light_in_an_offer_and_goes_dark_at_a_loss(theme, game):
    def brightness(moment):
        thumbnail = picture(light, find_gallery_item(f"{game}-{moment}").played[-1], height=54)
        return np.frombuffer(pixels(thumbnail), np.uint8).reshape(-1, 4)[:, :3].mean()

    light = LoadedTheme(theme(LIGHT))
    assert brightness("offer") > 170
    assert brightness("loss") < 100


def test_the_colour_of_text_and_of_panels_does_not_touch_the_die(theme, loaded_theme):
    changed = LoadedTheme(theme('[roles]\ntext.main = "#000"\npanel.face = "#fff"'))
    die, panel = Art("die-5", 60, 60), Art("panel", 200, 100)
    assert changed.artwork.bake(die, 1) == loaded_theme.artwork.bake(die, 1)
    assert changed.artwork.bake(panel, 1).pixelColor(100, 60).name() == "#ffffff"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[brand]\naccent = "shiny"', "brand.accent: 'shiny' is not a colour"),
        ('[brand]\nacent = "#fff"', "brand.acent: no such key. Did you mean 'accent'?"),
        ('[roles]\ndie.pip = "#fff"', "roles.die.pip: no such role. Did you mean 'die.pips'?"),
        ('[roles]\ndie.pips = "black"', "roles.die.pips: 'black' is not a colour"),
        ('[roles]\npips = "#fff"', "roles.pips: no such role"),
        ('[roles]\n"die.pips" = "#fff"', "without quotes"),
        ('[colours]\ndie.pips = "#fff"', "Move it under [roles]"),
    ],
)
def test_a_slip_in_the_colours_is_explained(theme, text, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read_theme(theme(text))
