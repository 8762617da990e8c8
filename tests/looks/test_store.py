"""A store of looks: what a look holds, what looks share, and what is done about damage."""

import json
import os
import shutil

import pytest

from studio.looks import store as store_module
from studio.looks.hashes import look_id
from studio.looks.store import DamagedLook, LookStore, StillChanging, look_at
from studio.settings.theme_files import DEFAULT
from tests.themes import write_jpeg, write_theme
from tests.videos import numbered, write_video
from ui.graphics.theme.reading import read_theme


@pytest.fixture
def store(tmp_path):
    return LookStore(tmp_path / "looks")


@pytest.fixture
def theme(tmp_path):
    write_jpeg(write_theme(tmp_path / "brand") / "art/backdrop.jpg")
    return tmp_path / "brand"


def bytes_on_disk(folder):
    return sum({file.stat().st_ino: file.stat().st_size for file in folder.rglob("*") if file.is_file()}.values())


def test_a_look_stays_as_it_was_when_its_theme_is_written_over_and_removed(store, theme):
    folder = store.open(look := store.freeze(theme))
    (theme / "art/backdrop.jpg").write_bytes(b"over")
    shutil.rmtree(theme)
    assert (look_id(folder), look_at(folder)) == (look, look)


def test_a_day_of_edits_keeps_one_copy_of_what_did_not_change(store, theme):
    (theme / "art/backdrop.mov").write_bytes(os.urandom(2 * 2**20))
    for number in range(20):
        store.open(store.freeze(write_theme(theme, f"Take {number}")))
    assert bytes_on_disk(store.folder) < 2.2 * 2**20


def test_only_the_looks_that_aired_or_are_the_latest_are_kept(store, theme):
    aired, passing, latest = (store.freeze(write_theme(theme, word)) for word in ("aired", "passing", "latest"))
    store.open(passing)
    store.keep_for_good(aired)
    store.note_latest({"brand": latest})
    store.remove_unwanted()
    assert [store.has(look) for look in (aired, passing, latest)] == [True, False, True]
    assert not any(b"passing" in file.read_bytes() for file in store.folder.rglob("*") if file.is_file())
    assert look_id(store.open(aired)) == aired


def test_a_theme_that_somebody_keeps_in_the_stores_folder_is_left_alone(store):
    own = write_theme(store.folder / "daytime")
    store.remove_unwanted()
    assert (own / "theme.toml").exists()


def test_the_hash_ignores_times_and_files_that_the_theme_does_not_use(theme):
    before = look_id(theme)
    os.utime(theme / "theme.toml", (0, 0))
    for name in ("contact-sheet.png", "art/._backdrop.jpg", "notes.txt", "replaced/backdrop.png"):
        (theme / name).parent.mkdir(exist_ok=True)
        (theme / name).write_text("litter")
    assert look_id(theme) == before


def test_a_theme_that_changes_while_it_is_copied_makes_no_look(store, theme, monkeypatch):
    hashes_of = store_module.hashes_of
    monkeypatch.setattr(store_module, "hashes_of", lambda *given: (hashes_of(*given), write_theme(theme, "Later"))[0])
    with pytest.raises(StillChanging):
        store.freeze(theme)
    assert list(store.folder.glob("*.json")) == []


def test_a_font_from_outside_the_themes_folder_is_in_the_look(store, theme, qapp):
    font = shutil.copy(read_theme(DEFAULT).font_files["display"], theme.with_name("House.ttf"))
    (theme / "theme.toml").write_text('[fonts]\ndisplay = { family = "../House.ttf" }')
    folder = store.open(look := store.freeze(theme))
    font.unlink()
    assert read_theme(folder).font_files["display"].is_relative_to(folder)
    assert look_id(folder) == look


def test_a_video_is_converted_once_for_the_theme_and_all_its_looks(store, theme, qapp):
    write_video(theme / "art/sting-win", numbered(3, alpha=200), "prores")
    folders = [theme, *(store.open(store.freeze(write_theme(theme, word))) for word in ("One", "Two"))]
    assert len({read_theme(folder).videos["sting-win"].version for folder in folders}) == 1


def test_a_look_whose_open_file_was_replaced_is_mended(store, theme):
    folder = store.open(look := store.freeze(theme))
    write_theme(folder, "Tampered")
    store.check_is_whole(look)
    assert look_id(folder) == look


def test_a_look_that_was_edited_in_place_is_refused_until_its_theme_is_frozen_again(store, theme):
    folder = store.open(look := store.freeze(theme))
    for file in (folder / "theme.toml", store.folder / "files" / store.files_of(look)["theme.toml"]):
        file.chmod(0o644)
        file.write_text("# Tampered")
    with pytest.raises(DamagedLook, match=r"edited: see its theme\.toml"):
        store.check_is_whole(look)
    store.check_is_whole(store.freeze(theme))
    assert look_id(folder) == look


def test_a_look_opens_on_a_disk_that_has_no_links(store, theme, monkeypatch):
    def refuse(*paths):
        raise OSError("Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    assert look_id(store.open(look := store.freeze(theme))) == look


@pytest.mark.parametrize("name", ["../escaped.toml", "/escaped.toml", "C:\\escaped.toml", "art\\..\\..\\escaped.toml"])
def test_a_look_that_names_a_file_outside_itself_is_no_look(store, theme, name):
    files = {name: store.files_of(store.freeze(theme))["theme.toml"]}
    store.path_for(look := store_module.id_of(files), "json").write_text(json.dumps({"files": files}))
    assert not store.has(look)
