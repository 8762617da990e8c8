"""The Files tab's numbered pictures, layouts' own art and moving pictures."""

import pytest
from PIL import Image

from tests.preview.designer import choose, click, click_tab, drop, place_of_row
from tests.videos import flat, numbered, write_video
from ui.preview.editing.dropped_files import WaitingRoom, filling
from ui.preview.editing.slots import Slot, SlotKind
from ui.preview.editing.theme_editor import ThemeEditor


@pytest.fixture
def theme_folder(tmp_path):
    (tmp_path / "theme" / "art").mkdir(parents=True)
    (tmp_path / "theme" / "theme.toml").write_text("format = 2\nidle_motion = false\n")
    return tmp_path / "theme"


def saved(path):
    Image.new("RGB", (40, 20), "red").save(path)
    return path


def numbered_rows(window):
    return [row.key for row in window.files.slots.rows if isinstance(row, Slot) and row.numbering]


def test_a_number_and_a_layout_are_chosen_for_a_dropped_picture(window, wait, theme_folder, tmp_path):
    files, slots = window.files, window.files.slots
    click_tab(window.tabs.tabBar(), "Files")
    assert numbered_rows(window) == ["section-1", "chest-1"]
    click(slots.viewport(), place_of_row(slots, "section-1"))
    choose(files.number, "12")
    choose(files.only_for, "Wall only")
    assert window.viewport.framing.layout == "wall"
    drop(slots.viewport(), place_of_row(slots, "section-12"), saved(tmp_path / "Pier.png"))
    wait((theme_folder / "art/wall/section-12.png").exists)
    choose(files.number, "13")
    assert numbered_rows(window) == ["wall/section-12", "wall/section-13", "wall/chest-1"]


def test_several_sections_dropped_on_a_row_are_not_taken_for_a_sequence(window, wait, theme_folder, tmp_path):
    slots = window.files.slots
    click_tab(window.tabs.tabBar(), "Files")
    pictures = [saved(tmp_path / f"Section_0{number}.png") for number in (2, 3)]
    drop(slots.viewport(), place_of_row(slots, "section-1"), *pictures)
    wait(lambda: numbered_rows(window) == ["section-1", "section-2", "section-3", "chest-1"])


@pytest.mark.parametrize(("first_alpha", "left"), [(255, ["logo.webm"]), (0, ["logo.png", "logo.webm"])])
def test_a_clip_replaces_the_still_unless_it_starts_empty(qapp, theme_folder, tmp_path, first_alpha, left):
    saved(theme_folder / "art" / "logo.png")
    editor = ThemeEditor(theme_folder)
    clip = write_video(tmp_path / "Comp 1", [flat((0, 0, 0, first_alpha)), *numbered(9)], "vp9")
    arrival = WaitingRoom(theme_folder).receive(Slot(SlotKind.PICTURE, "logo"), [clip])
    editor.apply(filling(editor.theme, [arrival], "put in logo", {}))
    assert sorted(file.name for file in (theme_folder / "art").iterdir()) == left
