import shutil

import fontpkg
import pytest
from PySide6.QtGui import QColor, QImage

from studio.common.errors import Refused
from studio.common.progress import Progress
from studio.looks.store import looks_of
from studio.settings.theme_files import DEFAULT, SHIPPED
from ui.preview.editing.copying import copy_theme
from ui.preview.editing.dropped_files import WaitingRoom, emptying, filling
from ui.preview.editing.slots import Slot, SlotKind, slot_named_by
from ui.preview.editing.theme_editor import Edit, ThemeEditor

TEXT = "# Our brand\n[colours]\ngold  =  '#111111'   # from the brand book\n"
LOGO = Slot(SlotKind.PICTURE, "logo")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "theme" / "art").mkdir(parents=True)
    (tmp_path / "theme" / "theme.toml").write_text(TEXT)
    return tmp_path / "theme" / "theme.toml"


@pytest.fixture
def editor(path):
    return ThemeEditor(path.parent)


def colour(name, value):
    return Edit(f"change {name}", {("colours", name): value})


def saved_picture(path, colour="red"):
    image = QImage(40, 20, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    image.save(str(path))
    return path


def drop(editor, slot, *paths):
    arrival = WaitingRoom(editor.folder).receive(slot, paths)
    editor.apply(filling(editor.theme, [arrival], "drop", {}))


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_edit_keeps_comments_and_line_ends_and_undo_restores_every_byte(path, editor, line_end):
    before = TEXT.replace("\n", line_end).encode()
    path.write_bytes(before)
    editor.apply(colour("gold", "#222222"))
    after = before.replace(b"#111111", b"#222222")
    assert (path.read_bytes(), editor.theme.colour("gold")) == (after, "#222222")
    editor.undo()
    assert (path.read_bytes(), editor.undo_label, editor.redo_label) == (before, "", "change gold")
    editor.redo()
    assert path.read_bytes() == after
    editor.undo()
    editor.apply(colour("ice", "#333333"))
    assert editor.redo_label == ""


def test_a_change_on_disk_to_another_key_survives_edit_undo_and_redo(path, editor):
    path.write_text(TEXT + "ice = '#444444' # typed meanwhile\n")
    editor.apply(colour("gold", "#222222"))
    path.write_text(path.read_text() + "ink = '#555555'\n")
    for step, gold in [(editor.undo, "#111111"), (editor.redo, "#222222")]:
        step()
        assert [editor.theme.colour(name) for name in ("gold", "ice", "ink")] == [gold, "#444444", "#555555"]
        assert "# typed meanwhile" in path.read_text()


def test_a_change_on_disk_to_the_same_key_is_never_overwritten(path, editor):
    editor.apply(colour("ice", "#333333"))
    editor.apply(colour("gold", "#222222"))
    theirs = path.read_text().replace("#222222", "#999999")
    path.write_text(theirs)
    for step in (lambda: editor.apply(colour("gold", "#000000")), editor.undo):
        with pytest.raises(Refused, match=r"colours\.gold has been changed in another program"):
            step()
        assert path.read_text() == theirs
    editor.undo()
    assert (editor.theme.colour("gold"), "ice" in path.read_text()) == ("#999999", False)


def test_an_edit_that_would_break_the_theme_or_meets_a_broken_file_changes_nothing(path, editor):
    with pytest.raises(Refused, match="not a colour"):
        editor.apply(colour("gold", "plaid"))
    assert (path.read_text(), editor.undo_label) == (TEXT, "")
    path.write_text("[colours\n")
    with pytest.raises(Refused, match="not valid TOML"):
        editor.apply(colour("gold", "#222222"))
    assert path.read_text() == "[colours\n"


@pytest.mark.posix("symbolic links")
def test_a_shipped_theme_is_never_edited_even_through_a_link(tmp_path):
    (tmp_path / "theme.toml").symlink_to(SHIPPED / "seaside" / "theme.toml")
    for folder in (DEFAULT, SHIPPED / "seaside", tmp_path):
        with pytest.raises(Refused, match="shipped theme"):
            ThemeEditor(folder).apply(Edit("nothing"))


def test_a_shows_look_is_never_edited_but_a_copy_of_it_is(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "theme.toml").write_text("idle_motion = false\n")
    (tmp_path / "show").mkdir()
    looks = looks_of(tmp_path / "show")
    look = looks.open(looks.freeze(tmp_path / "mine"))
    edit = Edit("move", {("idle_motion",): True})
    with pytest.raises(Refused, match="frozen look"):
        ThemeEditor(look).apply(edit)
    copy_theme(look, tmp_path / "copy", Progress())
    assert ThemeEditor(tmp_path / "copy").apply(edit)
    assert (look / "theme.toml").read_text() == "idle_motion = false\n"


def test_a_copy_looks_like_its_source_and_replaces_nothing(tmp_path):
    for source in (DEFAULT, SHIPPED / "seaside"):
        copy_theme(source, tmp_path / source.name, Progress())
        copy, original = ThemeEditor(tmp_path / source.name).theme, ThemeEditor(source).theme
        assert (copy.design.colours, copy.art.keys()) == (original.design.colours, original.art.keys())
    assert ThemeEditor(tmp_path / "default").theme.art["panel"].is_relative_to(DEFAULT)  # so it can be recoloured
    with pytest.raises(Refused, match="is there already"):
        copy_theme(DEFAULT, tmp_path / "seaside", Progress())
    with pytest.raises(Refused, match="being copied from"):
        copy_theme(tmp_path / "seaside", tmp_path / "seaside" / "inner", Progress())


def test_a_dropped_file_takes_the_place_of_every_rival_and_can_be_undone(qapp, editor, tmp_path):
    art = editor.folder / "art"
    saved_picture(art / "Logo.png")
    saved_picture(art / "logo.webp")
    before = files_in(art)
    new = saved_picture(tmp_path / "Final v3@2x.JPG", "blue")
    drop(editor, LOGO, new)
    assert files_in(art) == {"logo@2x.jpg": new.read_bytes()}
    assert sorted(files_in(editor.folder / "replaced").values()) == sorted(before.values())
    editor.undo()
    assert files_in(art) == before
    editor.redo()
    assert editor.theme.art["logo"] == art / "logo@2x.jpg"
    editor.apply(emptying(editor.theme, LOGO))
    assert "logo" not in editor.theme.art


def test_undo_leaves_a_file_that_was_exported_again_meanwhile(qapp, editor, tmp_path):
    drop(editor, LOGO, saved_picture(tmp_path / "first.png"))
    theirs = saved_picture(editor.folder / "art" / "logo.png", "#123456").read_bytes()
    with pytest.raises(Refused, match=r"logo\.png has been changed in another program"):
        editor.undo()
    assert files_in(editor.folder / "art") == {"logo.png": theirs}


@pytest.mark.parametrize(
    ("slot", "name", "told"),
    [
        (LOGO, "logo.psd", "logo.psd will not do for logo. Give it a picture"),
        (LOGO, "mine.png", "^mine.png is not a picture"),
        (LOGO, "mine.jpg", "^mine.jpg is not a picture"),
        (Slot(SlotKind.SOUND, "win"), "mine.wav", "^mine.wav is not a sound"),
        (Slot(SlotKind.SOUND, "win"), "mine.aiff", "^mine.aiff is not a sound"),
        (Slot(SlotKind.FONT, "display"), "mine.otf", "^mine.otf is not a font"),
    ],
)
def test_a_bad_file_is_refused_by_its_own_name_and_leaves_nothing(qapp, editor, tmp_path, slot, name, told):
    (tmp_path / name).write_text("This is not what its name says.")
    with pytest.raises(Refused, match=told):
        drop(editor, slot, tmp_path / name)
    assert sorted(entry.name for entry in editor.folder.rglob("*")) == ["art", "theme.toml"]


def test_two_fonts_with_one_file_name_are_both_kept(qapp, editor, tmp_path):
    for name, weight in [("display", 900), ("plain", 300), ("figures", 900)]:
        shutil.copyfile(fontpkg.path("Barlow Semi Condensed", weight), tmp_path / "Brand.ttf")
        drop(editor, Slot(SlotKind.FONT, name), tmp_path / "Brand.ttf")
    assert editor.own["fonts"] == {
        "display": {"family": "fonts/Brand.ttf", "weight": 900},
        "plain": {"family": "fonts/Brand 2.ttf", "weight": 300},
        "figures": {"family": "fonts/Brand.ttf", "weight": 900},
    }


def test_a_file_finds_the_slot_that_it_is_named_after(editor, tmp_path):
    found = [slot_named_by(tmp_path / name, editor.theme) for name in ("LOGO@2x.png", "win.mp3", "win.png")]
    assert found == [LOGO, Slot(SlotKind.SOUND, "win"), None]
