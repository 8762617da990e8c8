"""The timeline and the Motion tab, worked with the mouse and the keys."""

import tomllib

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.pictures import differing
from tests.preview.designer import (
    ALT,
    CONTROL,
    SHIFT,
    Canvas,
    click,
    click_tab,
    press,
    seen,
    selected,
    text_of,
    write_theme,
)
from ui.preview.editing.mirroring import mirroring
from ui.preview.editing.new_layout import new_layout, putting_its_art_aside
from ui.preview.editing.theme_editor import Edit, ThemeEditor
from ui.preview.sign_off.differences import compare_themes

THEME = """\
format = 2
idle_motion = false

[timings]
title_card = 3

[layouts.plain]
canvas = [1920, 1080]

[layouts.plain.title]
plate = { box = [400, 200, 1000, 500], picture = "panel" }
name = { box = [500, 550, 800, 90], enter = { move = [-300, 40], turn = 10, delay = 1.61 } }  # from the wings

[layouts.plain.title.title]
box = [500, 250, 800, 250]

[layouts.plain.title.title.enter]
opacity = 0
delay = 0.4  # on the downbeat
seconds = 0.6

[layouts.plain.boardwalk]
bank = { box = [700, 440, 400, 200] }
"""


@pytest.fixture
def theme_folder(tmp_path):
    return write_theme(tmp_path / "mine", THEME)


class Bars(Canvas):
    """The mouse over the timeline. A place is an element's name, or None for the ruler, and a time."""

    def _in_window(self, place):
        name, seconds = place
        timeline = self.window.timeline
        if name is None:
            return timeline.ruler.mapTo(self.window, QPoint(round(timeline.scale.x_of(seconds)), 10))
        places = timeline.tracks.places
        point = QPoint(round(places.x_of(seconds)), places.top_of(self.row_of(name)) + 10)
        return timeline.tracks.mapTo(self.window, point)

    def row_of(self, name):
        return [track.target.name for track in self.window.motions.tracks].index(name)

    def click(self, place, keys=Qt.KeyboardModifier.NoModifier):
        click(self.window, self._in_window(place), keys)


@pytest.fixture
def bars(window, wait):
    """The timeline of a game's open, at 25 frames a second."""
    wait(lambda: window.viewport.loaded_theme.theme.folder == window.theme.folder)
    window.transport.fps.setCurrentText("25")
    window.transport.sound.setChecked(False)
    click_tab(window.layouts.tabs, "Plain")
    return Bars(window)


def written(window, name, way="enter", scene="title"):
    return tomllib.loads(text_of(window))["layouts"]["plain"][scene][name].get(way)


def type_in(window, field, text):
    click(field)
    field.selectAll()
    QTest.keyClicks(field, text)
    press(window, Qt.Key.Key_Return)


def test_a_bar_and_its_ends_are_dragged_each_as_one_step_that_keeps_the_comments(window, bars):
    bars.hold(("title", 0.7), ("title", 0.91))
    assert (selected(window), text_of(window)) == (["title"], THEME)
    bars.let_go(("title", 0.91))
    assert text_of(window) == THEME.replace("delay = 0.4 ", "delay = 0.6 ")  # on a frame

    bars.drag(("title", 1.2), ("title", 1.59))
    assert written(window, "title")["seconds"] == 1.01  # Its end has snapped to the start of the name's bar.
    bars.drag(("title", 0.6), ("title", -1))
    assert written(window, "title") == {"opacity": 0, "seconds": 1.61}
    bars.drag(("title", 1.61), ("title", -0.05))
    assert written(window, "title") == {"opacity": 0, "seconds": 0}

    before = text_of(window)
    bars.hold(("name", 1.8), ("name", 2.5))
    press(window, Qt.Key.Key_Escape)
    bars.let_go(("name", 2.5))
    assert text_of(window) == before
    for _ in range(4):
        press(window, Qt.Key.Key_Z, CONTROL)
    assert (text_of(window), window.theme_bar.undo_button.isEnabled()) == (THEME, False)


def test_the_ruler_scrubs_and_the_picture_follows_a_drag_past_every_other_motion(window, bars):
    bars.drag((None, 0.2), (None, 2.6))
    assert window.viewport.moment.time == pytest.approx(2.6)
    click_tab(window.tabs.tabBar(), "Export")  # The Motion tab would outline the pose over the picture.
    bars.click(("name", 1.8))
    at_rest = seen(window)
    bars.hold(("name", 1.8), ("name", 2.75))
    assert window.viewport.moment.time == pytest.approx(2.6)
    assert differing(seen(window), at_rest) > 0

    press(window, Qt.Key.Key_Escape)
    bars.let_go(("name", 2.75))
    bars.hold(("title", 0.7), ("title", 0.9))
    assert 0.6 < window.viewport.moment.time < 1.2  # The playhead visits a bar that is dragged far from it.
    bars.let_go(("title", 0.9))
    assert window.viewport.moment.time == pytest.approx(2.6)


def test_the_arrows_move_bars_that_were_chosen_on_the_timeline_and_boxes_otherwise(window, bars):
    bars.click(("title", 0.7))
    bars.click(("name", 1.8), SHIFT)
    for keys in (SHIFT, ALT):
        press(window, Qt.Key.Key_Right, keys)
    window.editor.save_draft()
    delays = sorted(written(window, name)["delay"] for name in ("title", "name"))
    assert delays == pytest.approx([0.8, 2.01], abs=0.011)
    assert written(window, "title")["seconds"] == pytest.approx(0.64, abs=0.011)

    press(window, Qt.Key.Key_Escape)
    Canvas(window).click((450, 220))
    assert [bar.element for bar in window.motions.chosen_bars] == ["plate"]
    press(window, Qt.Key.Key_Right)
    assert (window.editor.selected_bounds[0], written(window, "plate")) == (401, None)


def test_a_usual_motion_becomes_the_elements_own_is_shaped_and_is_reset(window, bars):
    page = window.motion_page
    bars.click(("plate", 0.1))
    assert page.remark.text().startswith("This is the usual motion")
    usual = window.motions.chosen_bars[0].motion
    bars.drag(("plate", usual.seconds / 2), ("plate", usual.seconds / 2 + 1.2))
    timing = {"seconds": round(usual.seconds, 3), "delay": 1.2}
    assert written(window, "plate") == {"opacity": 0, "move": list(usual.move), **timing}

    tracks = window.timeline.tracks
    click(tracks, tracks.places.area_of_ease(bars.row_of("plate"), "enter").center().toPoint())
    click(tracks.ease_menu.tiles["bounce"])
    assert written(window, "plate")["ease"] == "bounce"

    click(page.starting_points["Pop"])
    assert window.transport.playing
    for label, text in (("Turn", "-15"), ("Scale", "250"), ("Length", "99")):
        type_in(window, page.fields[label], text)
    wanted = {"opacity": 0, "scale": 2.5, "turn": -15, "seconds": 20, "delay": 1.2, "ease": "overshoot"}
    assert written(window, "plate") == wanted

    type_in(window, page.fields["Delay"], "9")
    assert page.remark.text().startswith("It has left before")

    click(page.copy)
    click(page.ways.buttons["leave"])
    click(page.paste)
    assert written(window, "plate", "leave")["scale"] == 2.5
    for way in ("leave", "enter"):
        click(page.ways.buttons[way])
        click(page.reset)
    assert text_of(window) == THEME


def test_a_pose_is_dragged_in_the_picture_and_used_in_every_layout(window, bars):
    bars.click(("name", 1.8))
    Canvas(window).drag((600, 635), (900, 295))
    assert written(window, "name")["move"] == [0, pytest.approx(-300, abs=5)]
    assert window.editor.selected_bounds == (500, 550, 800, 90)
    click(window.motion_page.everywhere)
    layouts = window.theme.theme.layouts
    assert layouts["full"].scenes["title"]["name"].enter == layouts["plain"].scenes["title"]["name"].enter


def test_a_way_that_this_moment_lacks_is_found_and_the_games_moves_are_marked(window, bars):
    bars.click(("bank", 0.1))
    assert (selected(window), window.editor.scene) == (["bank"], "boardwalk")
    click(window.motion_page.ways.buttons["leave"])
    assert [(bar.element, bar.way) for bar in window.motions.chosen_bars] == [("bank", "leave")]

    window.playback.show_moment("boardwalk-roll")
    times = window.motions.game_times
    assert [move.label for move in times.moves] == ["Throw", "Hops", "Landing"]
    window.transport.glance_at(*times.reveals)
    assert window.viewport.moment.since_reveal == pytest.approx(0)

    height = window.viewport.height()
    press(window, Qt.Key.Key_T)
    seen(window)
    assert window.viewport.height() > height + 100
    assert window.timeline.ruler.isVisible()


def test_a_drag_gives_way_to_a_change_made_in_a_text_editor(window, bars, theme_folder):
    bars.hold(("title", 0.7), ("title", 0.9))
    theirs = THEME.replace("delay = 0.4 ", "delay = 0.1 ")
    (theme_folder / "theme.toml").write_text(theirs)
    bars.let_go(("title", 0.9))
    assert text_of(window) == theirs
    assert "changed in another program" in window.notice.text.text()


def test_a_mirror_turns_a_motion_round_and_a_smaller_layout_shortens_its_move(theme_folder):
    (theme_folder / "theme.toml").write_text(THEME.replace("opacity = 0", "turn = 5"))
    editor = ThemeEditor(theme_folder)
    _, keys = new_layout(editor.theme, "half", editor.theme.layouts["plain"], 960, 540)
    editor.apply(Edit("add", keys))
    editor.apply(Edit("mirror", mirroring(editor, "plain")))
    motions = [editor.theme.layouts[name].scenes["title"]["name"].enter for name in ("plain", "half")]
    assert [(motion.move, motion.turn) for motion in motions] == [((300, 40), -10), ((-150, 20), 10)]
    assert "# on the downbeat" in editor.text


def test_a_removed_layouts_art_is_put_aside(theme_folder):
    for layout in ("plain", "wall"):
        (theme_folder / "art" / layout).mkdir(parents=True)
    moves = putting_its_art_aside(ThemeEditor(theme_folder).theme, "plain")
    assert [(move.source.name, move.destination.parent.name) for move in moves] == [("plain", "replaced")]


def test_motions_place_names_and_a_layouts_art_are_compared_in_words(theme_folder, tmp_path):
    other = tmp_path / "other"
    (other / "art" / "plain").mkdir(parents=True)
    for name in ("logo", "sponsor"):
        (other / "art" / "plain" / f"{name}.svg").write_text("")
    without_motion = THEME.replace(", enter = { move = [-300, 40], turn = 10, delay = 1.61 }", "")
    (other / "theme.toml").write_text(without_motion + '[street]\nnames = ["", "Pier Head"]')
    motion = {
        "pose": "from 300 px left, 40 px down, 10° clockwise",
        "timing": "waits 1.61 s, then takes 0.4 s",
        "ease": "ease out",
    }
    assert compare_themes(theme_folder, other).differences == [
        ("Street", "section 2", "place name", "none", "Pier Head"),
        *(
            ("Plain layout", "name", f"entrance {part} in the title card", words, "the usual one")
            for part, words in motion.items()
        ),
        ("Files", "art/plain/logo.svg", "for the plain layout alone", "none", "its own"),
        ("Files", "art/plain/sponsor.svg", "for the plain layout alone", "none", "its own"),
    ]
