"""Arranging a layout in the preview: the marquee, panels, mirroring, guides, footage and advice."""

import tomllib

import av
import numpy
import pytest
from PySide6.QtCore import Qt

from tests.pictures import differing
from tests.preview.designer import ALT, SHIFT, click, click_tab, drop, press, seen, selected, text_of, write_theme
from ui.graphics.theme.reading import read_theme
from ui.outputs.keying import VideoSignal
from ui.preview.editing.layout_editor import Target
from ui.preview.editing.mirroring import mirroring
from ui.preview.editing.theme_editor import Edit, ThemeEditor
from ui.preview.panels.export import ExportKind

THEME = """\
# The brand book, page 4
format = 2
idle_motion = false

[offsets]
strip = [12, 0]

[layouts.strip.game]
name = { box = [108, 804, 432, 84], align = "left" }  # as the default has it, for now

[layouts.second]
like = "strip"

[layouts.plain]
canvas = [1920, 1080]

[layouts.plain.boardwalk]
plate = { box = [400, 200, 1000, 500], picture = "panel" }
name = { box = [500, 250, 300, 60] }
bank = { box = [900, 400, 400, 200], during = "play" }
odds = { box = [900, 400, 400, 200], during = "offer" }
street = { box = [100, 800, 1700, 200], shape = "line" }
"""


@pytest.fixture
def theme_folder(tmp_path):
    return write_theme(tmp_path / "mine", THEME)


def lefts(window):
    elements = tomllib.loads(text_of(window))["layouts"]["plain"]["boardwalk"]
    return {name: keys["box"][0] for name, keys in elements.items()}


def test_a_marquee_selects_what_it_touches_but_not_what_it_began_over(window, canvas):
    canvas.drag((200, 100), (600, 280))
    assert selected(window) == ["plate", "name"]
    canvas.drag((50, 1060), (300, 900), SHIFT)
    assert selected(window) == ["plate", "name", "street"]
    canvas.hold((1800, 100), (1700, 900))
    assert selected(window) == ["street"]
    press(window, Qt.Key.Key_Escape)
    canvas.let_go((1700, 900))
    assert selected(window) == ["plate", "name", "street"]

    press(window, Qt.Key.Key_M)
    canvas.drag((450, 650), (1000, 280))
    assert selected(window) == ["name", "bank"]
    assert not window.view.marquee.isChecked()
    assert text_of(window) == THEME


def test_a_panel_takes_along_what_sits_on_it_unless_it_is_told_not_to(window, canvas):
    before = lefts(window)

    def moved():
        distances = {name: left - before[name] for name, left in lefts(window).items() if left != before[name]}
        assert len(set(distances.values())) == 1
        window.theme.undo()
        assert text_of(window) == THEME
        return list(distances)

    everything = ["plate", "name", "bank", "odds"]
    canvas.drag((500, 600), (700, 600))
    assert window.inspector.out_of_sight.text().endswith("out of sight now: odds.")
    assert moved() == everything
    press(window, Qt.Key.Key_Right)
    window.editor.save_draft()
    assert moved() == everything
    click(window.inspector.align_buttons["left"])
    assert moved() == everything

    canvas.drag((400, 450), (300, 450))  # by its edge
    assert moved() == ["plate"]
    canvas.drag((500, 600), (700, 600), ALT)
    assert moved() == ["plate"]
    click(window.inspector.carries)
    canvas.drag((500, 600), (700, 600))
    assert moved() == ["plate"]


def test_a_panel_is_taken_before_the_picture_that_lines_it(window, canvas):
    lining = {"box": [420, 220, 960, 460], "picture": "sunrise"}
    window.theme.change("line it", {("layouts", "plain", "boardwalk", "lining"): lining})
    for name in ("plate", "lining"):
        canvas.click((500, 600))
        assert selected(window) == [name]
    assert window.editor.riders == []


def test_mirroring_changes_every_scene_of_one_layout_and_twice_gives_the_original(theme_folder):
    def elements(name):
        scenes = read_theme(theme_folder).layouts[name].scenes
        return {(scene, name): one.model_dump() for scene in scenes for name, one in scenes[scene].items()}

    editor = ThemeEditor(theme_folder)
    before = elements("strip")
    editor.apply(Edit("mirror", mirroring(editor, "strip")))
    for key, element in elements("strip").items():
        left, top, width, height = before[key]["box"]
        align = {"left": "right", "right": "left", "centre": "centre"}[before[key]["align"]]
        motions = {
            way: motion | {"move": (-motion["move"][0], motion["move"][1]), "turn": -motion["turn"]}
            for way in ("enter", "leave")
            if (motion := before[key][way])
        }
        assert element == before[key] | {"box": (1920 - left - width, top, width, height), "align": align} | motions
    assert editor.theme.design.offsets["strip"] == (-12, 0)
    assert elements("second") == before

    editor.apply(Edit("mirror", mirroring(editor, "strip")))
    assert elements("strip") == elements("second") == before
    assert "# as the default has it, for now" in editor.text
    assert list(editor.own["layouts"]["strip"]) == ["game"]


def test_a_line_that_is_drawn_as_rows_says_why_and_is_cured(window, canvas, wait):
    inspector = window.inspector
    canvas.click((200, 900))
    assert inspector.shape_advice.text().startswith("Drawn as 2 rows")
    assert "The canvas has only 1920" in inspector.shape_advice.text()
    assert not inspector.cure_shape.isVisible()

    window.theme.change("widen", {("layouts", "plain", "canvas"): [3840, 1080]})
    wait(inspector.cure_shape.isVisible)
    click(inspector.cure_shape)
    assert not inspector.shape_advice.isVisible()
    inspector.fields["Size"].stepDown()
    assert inspector.shape_advice.isVisible()


def test_a_part_that_a_layout_lacks_is_added_and_removed(window, canvas):
    window.layers.parts.aboutToShow.emit()
    next(action for action in window.layers.parts.actions() if action.text() == "Prompt").trigger()
    assert window.editor.selected == [Target("boardwalk", "prompt")]
    press(window, Qt.Key.Key_Delete)
    assert text_of(window) == THEME


def test_each_guide_is_offered_where_it_applies(window):
    safe = ["Title safe", "Action safe"]
    television = [*safe, "4:3 centre cut", "Subtitles and closed captions"]
    for layout, labels in {
        "wall": safe,
        "host": safe,
        "strip": television,
        "tall": [*safe, "What phone apps cover"],
    }.items():
        window.editor.choose_layout(layout)
        offered = [action for action in window.view.guides.values() if action.isVisible()]
        assert [action.text() for action in offered] == labels
    before = seen(window)
    offered[-1].trigger()
    assert differing(seen(window), before)


def write_clip(path, colours):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("png", rate=1, width=64, height=36, pix_fmt="rgb24")
        for colour in colours:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(numpy.full((36, 64, 3), colour, "uint8"))))
        container.mux(stream.encode())


def test_dropped_footage_plays_behind_a_keyed_layout_and_is_never_saved_or_exported(window, canvas, wait, tmp_path):
    def sky_at(seconds):
        window.transport.pause_at(seconds)
        return seen(window).pixelColor(50, 50).name()

    write_clip(tmp_path / "camera.mov", [(255, 0, 0), (0, 0, 255)])
    (tmp_path / "broken.mov").write_text("not a clip")
    click_tab(window.layouts.tabs, "Strip")
    drop(window.viewport, canvas.point(900, 900), tmp_path / "camera.mov")
    wait(lambda: window.view.backgrounds.currentText() == "Over camera.mov")
    assert [sky_at(seconds) for seconds in (0.5, 1.5, 2.5)] == ["#ff0000", "#0000ff", "#ff0000"]
    assert "camera" not in " ".join(window._render_arguments(ExportKind.STILL))
    assert [path.name for path in window.theme.folder.rglob("*")] == ["theme.toml"]
    assert text_of(window) == THEME

    drop(window.viewport, canvas.point(900, 900), tmp_path / "broken.mov")
    wait(lambda: "broken.mov is damaged" in window.notice.text.text())
    assert window.view.backgrounds.currentText() == "Over camera.mov"

    click(window.view.signals.buttons[VideoSignal.KEY])  # which does not read the footage
    window.view.use_footage((tmp_path / "camera.mov").rename(tmp_path / "gone.mov"))
    wait(lambda: window.view.backgrounds.currentText() == "Over gone.mov")
    (tmp_path / "gone.mov").unlink()
    click(window.view.signals.buttons[VideoSignal.COMPOSITE])
    wait(lambda: "gone.mov is damaged, or has been moved" in window.notice.text.text())
    assert window.view.backgrounds.currentText() == "Transparent"
