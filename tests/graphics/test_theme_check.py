"""The theme check finds what a designer would, says it once, and leaves good themes alone."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from studio.settings.theme_files import DEFAULT, THEME_FILE
from tests.videos import flat, write_video
from ui.graphics.checks import scene_flashes
from ui.graphics.checks.captions import untranslated_captions
from ui.graphics.checks.flashes import FlashMeter
from ui.graphics.checks.playthrough import FPS, GLANCE_GAPS
from ui.graphics.checks.theme_check import audit
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.graphics.theme.reading import read_theme

LIGHT_IN_OLD_NAMES = Path(__file__).parents[1] / "fixtures" / "themes" / "light-in-old-names"
PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
NO_PANEL = "[layouts.full.slate]\npanel = { hidden = true }\nsunrise = { hidden = true }\ntitle = { hidden = true }\n"


def faults_of(folder, *moments, layout="full"):
    items = [find_gallery_item(name) for name in moments]
    return [fault for faults in audit(LoadedTheme(folder), items, layout) for fault in faults]


def place_of(fault):
    return fault.moment, fault.layout, fault.scene, fault.element


def svg(shapes):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 120">{shapes}</svg>'


def square(colour, more=""):
    return svg(f'<rect width="120" height="120" fill="{colour}" {more}/>')


def dice(faces, pip, spacing=30, radius=10, under_pips=""):
    def circles(places):
        centres = [(60 + spacing * (place % 3 - 1), 60 + spacing * (place // 3 - 1)) for place in places]
        return "".join(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{pip}"/>' for x, y in centres)

    return {
        f"die-{number}": svg(f'<rect width="120" height="120" fill="{face}"/>{under_pips}{circles(PIPS[number])}')
        for number, face in zip(PIPS, faces, strict=True)
    }


def test_a_street_over_the_offer_is_one_finding_that_names_all_that_it_covers(theme):
    folder = theme('[layouts.full.boardwalk]\nstreet = { box = [96, 640, 1728, 386], shape = "rows" }')
    (fault,) = faults_of(folder, "boardwalk-offer", "boardwalk-continue")
    assert (fault.check, fault.key) == ("overlap", "layouts.full.boardwalk.street")
    assert "part of '$17,000'" in fault.problem
    assert "most of 'Lose it all'" in fault.problem
    assert place_of(fault) == ("boardwalk-offer", "full", "boardwalk", "street")


@pytest.mark.parametrize(
    ("art", "keys", "checks"),
    [
        (square("#000"), "layer = 9", ["overlap"]),
        (square("#000"), "layer = -9", []),
        (square("none", 'stroke="#000" stroke-width="4"'), "layer = 9", []),
        (square("#000"), "layer = 9, opacity = 0.1", []),
    ],
    ids=["over", "behind", "a frame with a clear middle", "a faint veil"],
)
def test_overlap_is_judged_by_pixels_and_not_by_boxes(theme, art, keys, checks):
    folder = theme(f'[layouts.full.slate]\nbug = {{ box = [760, 750, 400, 400], picture = "bug", {keys} }}', bug=art)
    assert [fault.check for fault in faults_of(folder, "slate")] == checks


def test_text_on_text_is_found_on_a_title_card_that_never_comes_to_rest(theme):
    folder = theme("[layouts.full.title]\nname = { box = [380, 400, 1160, 104] }")
    (fault,) = faults_of(folder, "boardwalk-title")
    assert place_of(fault) == ("boardwalk-title", "full", "title", "name")
    assert 0.8 < fault.time < 1.6


def test_a_sponsor_that_is_covered_is_found(theme):
    folder = theme("[layouts.full.slate]\nsponsor = { box = [800, 480, 320, 110], layer = -1 }", sponsor=square("red"))
    (fault,) = faults_of(folder, "slate")
    assert "all of the sponsor" in fault.problem


def test_dark_green_on_green_is_one_finding_in_every_layout(theme):
    (fault,) = faults_of(theme('[text]\nlabel = { fill = ["#0b4d2c"] }'), "boardwalk-offer", layout=None)
    assert (fault.check, fault.key, fault.element) == ("contrast", "text.label", "odds")
    assert "on art/rung-safe" in fault.problem


def test_one_bad_colour_in_several_styles_is_one_finding(theme):
    styles = "".join(f'{style} = {{ fill = ["moss"] }}\n' for style in ("label", "rung", "prompt"))
    (fault,) = faults_of(theme(f'[colours]\nmoss = "#1d3b2a"\n[text]\n{styles}'), "boardwalk-offer")
    assert fault.key == "colours.moss"


@pytest.mark.parametrize(
    ("ground", "style", "fails"),
    [
        ("#fff", 'fill = ["#8f8f8f"]', False),  # 3.2 to 1
        ("#fff", 'fill = ["#9a9a9a"]', True),  # 2.8 to 1
        ("#fff", 'fill = ["#fff"], edge = "#000"', False),
        ("#fff", 'fill = ["#fff"], edge = "#999"', True),
        ("#fff", 'fill = ["#fff"], shadow = 1', True),
        ("#989898", 'fill = ["#fff"]', True),
        ("#989898", 'fill = ["#fff"], shadow = 1', False),
    ],
)
def test_an_edge_and_a_shadow_count_for_what_they_give(theme, ground, style, fails):
    words = f'line = {{ style = "own" }}\n[text]\nown = {{ font = "plain", {style} }}\n'
    faults = faults_of(theme(NO_PANEL + words, backdrop=square(ground)), "slate")
    assert any(fault.key == "text.own" for fault in faults) == fails


def test_an_element_that_the_designer_has_faded_is_still_judged(theme):
    (fault,) = faults_of(theme("[layouts.full.slate]\nline = { opacity = 0.25 }"), "slate")
    assert "Raise the element's opacity" in fault.problem


@pytest.mark.parametrize(("later", "keys"), [(20, []), (230, ["text.caption"])])
def test_text_is_judged_over_the_whole_of_a_moving_backdrop(theme, later, keys):
    folder = theme(NO_PANEL)
    frames = [flat((20, 20, 20, 255))] * 8 + [flat((later, later, later, 255))] * 2
    write_video(folder / "art" / "backdrop", frames, "animation", 1)
    assert [fault.key for fault in faults_of(folder, "slate") if fault.scene == "slate"] == keys


@pytest.mark.parametrize(
    ("style", "camera"),
    [('fill = ["#fff"]', "bright"), ('fill = ["#000"]', "dark"), ('fill = ["#fff"], edge = "#000"', None)],
)
def test_bare_text_in_a_keyed_layout_must_suit_any_camera(theme, style, camera):
    words = '[layouts.strip.slate]\nwords = { box = [200, 600, 600, 100], text = "Next", style = "own" }\n'
    faults = faults_of(theme(f'{words}[text]\nown = {{ font = "plain", {style} }}'), "slate", layout="strip")
    assert [f"over a {camera} camera" in fault.problem for fault in faults] == [True] * bool(camera)


@pytest.mark.parametrize(
    ("art", "fails"),
    [
        (dice(["#fff"] * 6, "#ffe9a0"), True),
        (dice(["#fff"] * 6, "#fff"), True),
        (dice(["#fff"] * 6, "#111", under_pips='<circle cx="60" cy="60" r="18" fill="#222"/>'), True),
        (dice(["#fff"] * 6, "#111", spacing=20, radius=7), False),
        (dice(["#c02", "#06c", "#063", "#609", "#840", "#333"], "#fff"), False),
    ],
    ids=["pale pips", "no pips", "a smudge", "small pips", "a colour for each face"],
)
def test_pips_must_stand_out_from_their_face(theme, art, fails):
    faults = faults_of(theme(**art), "boardwalk-remove")
    assert [(fault.check, fault.element) for fault in faults] == [("contrast", "die")] * fails


def test_a_stored_light_palette_that_smudges_the_dice_is_found(qapp):
    faults = faults_of(LIGHT_IN_OLD_NAMES, "boardwalk-start")
    assert any(fault.problem.startswith("The die is hard to read") for fault in faults)


def german_but_for(*keys):
    english = read_theme(DEFAULT).design.captions
    captions = "".join(f'{key} = "Ja"\n' for key in english if key not in keys)
    return f'language = "de"\n[captions]\n{captions}'


def test_each_caption_left_in_english_is_found_where_it_shows(theme):
    places = {
        "odds_fatal": ("boardwalk-offer", "full", "boardwalk", "odds"),
        "odds_safe": ("boardwalk-offer", "full", "boardwalk", "odds"),
        "dead_end": ("boardwalk-offer", "wall", "boardwalk", "street"),
        "host_safe": ("boardwalk-offer", "host", "boardwalk", "outcomes"),
        "jump": ("chest-jump", "full", "chest", "jump"),
        "slate": ("slate", "full", "slate", "line"),
        "stopped": ("slate", "full", "stop", "headline"),
    }
    faults = faults_of(theme(german_but_for(*places)), "boardwalk-offer", "chest-jump", "slate", layout=None)
    assert {fault.key.removeprefix("captions."): place_of(fault) for fault in faults} == places


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (german_but_for("start") + 'start = "Start"', []),
        (german_but_for("multiplier"), []),
        ('language = "en-GB"', []),
        (german_but_for("start"), ["start"]),
    ],
    ids=["set on purpose", "no words", "English", "left out"],
)
def test_what_counts_as_translated(theme, text, left):
    assert untranslated_captions(read_theme(theme(text))) == left


def test_a_copy_of_the_defaults_file_has_not_chosen_its_english(theme):
    copied = (DEFAULT / THEME_FILE).read_text("utf-8").replace('language = "en"', 'language = "de"')
    assert "odds_fatal" in untranslated_captions(read_theme(theme(copied)))


@pytest.mark.parametrize(
    ("rows", "alpha", "layout", "fails"),
    [
        (slice(6, 16), 255, "strip", True),
        (slice(6, 16), 255, "full", False),
        (slice(6, 16), 60, "strip", False),
        (slice(19, 36), 255, "strip", False),
    ],
    ids=["over the faces", "not keyed", "a glow", "in the lower half"],
)
def test_a_sting_must_leave_the_faces_clear(theme, rows, alpha, layout, fails):
    folder = theme()
    burst = flat((0, 0, 0, 0))
    burst[rows, 18:46] = (255, 200, 0, alpha)
    write_video(folder / "art" / "sting-stop", [flat((0, 0, 0, 0))] * 5 + [burst] * 5, "animation", 10)
    found = [(fault.check, fault.key, fault.moment, fault.time) for fault in faults_of(folder, "slate", layout=layout)]
    starts_at = find_gallery_item("boardwalk-stop").clip(read_theme(folder).design.timings).starts[-1]
    assert found == [("stings", "art/sting-stop.mov", "boardwalk-stop", pytest.approx(starts_at + 0.55))] * fails


@pytest.mark.parametrize("hertz", [3.5, 4, 5, 6.25, 7.14, 8.33, 10, 12.5, 15])
def test_the_glances_suspect_the_faintest_second_of_flashing_that_would_fail(hertz):
    """The rates include those that would keep in step with even glances."""
    picture = QImage(32, 18, QImage.Format.Format_RGB32)
    numbers = np.cumsum(GLANCE_GAPS * 5)
    for start in np.linspace(0.3, 0.3 + sum(GLANCE_GAPS) / FPS, 9):
        meter = FlashMeter(scene_flashes.SUSPECT_SWING, scene_flashes.SUSPECT_SWINGS)
        for time in numbers / FPS:
            light = 0.11 * np.sin(np.pi * hertz * np.clip(time - start, 0, 1)) ** 2
            picture.fill(QColor.fromRgbF(*[light ** (1 / 2.2)] * 3))
            meter.add(picture, time)
        assert meter.worst > scene_flashes.SUSPECT_SHARE, start
