"""A running console uses rundown.toml as it is now, and never saves over a change that it has not seen."""

import pytest

from studio.app import rundown_watch
from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown, save_rundown
from studio.settings.show_settings import load_settings
from studio.show.booking import Booking
from tests.rundown.spreadsheet_files import save_csv
from tests.support import PATIENCE, until

ANN = Booking(id="a", game="chest", episode="101", contestant="Ann Example")
BOB = Booking(id="b", game="chest", episode="102", contestant="Bob Example")
BROKEN = "[[booking]]\ngame = chest"


@pytest.fixture
def show(tmp_path, closing, monkeypatch):
    monkeypatch.setattr(rundown_watch, "_PASS_SECONDS", 0.02)
    (tmp_path / "show.toml").write_text('[osc]\nlisten = "127.0.0.1:0"\nsend = []')
    save_rundown(tmp_path, [ANN])
    return closing(RoleSwitcher(load_settings, tmp_path, live=True)).role


@pytest.fixture
def editor(show):
    return Services(show).rundown_editor()


def names(bookings):
    return [booking.contestant for booking in bookings]


def warnings(show):
    return [row.advice for row in show.health() if row.name == "Rundown"]


def log_of(show):
    return (show.folder / "console.log").read_text("utf-8")


def test_an_import_beside_the_console_is_used_and_logged(show, tmp_path):
    import_rundown(save_csv(tmp_path, "Episode,Game,Contestant\n102,chest,Bob Example"), tmp_path)
    until(lambda: "rundown.toml was changed" in log_of(show))
    assert names(show.snapshot.rundown) == ["Bob Example"]


def test_an_edit_is_made_on_top_of_a_change_that_was_not_yet_seen(show, editor, tmp_path):
    show.rundown_watch.close()
    save_rundown(tmp_path, [ANN, BOB])
    editor.change("a", "hometown", "Erie").result(PATIENCE)
    assert load_rundown(tmp_path) == show.snapshot.rundown == (ANN.model_copy(update={"hometown": "Erie"}), BOB)


def test_an_edit_gives_way_to_a_change_that_is_made_at_the_same_moment(show, tmp_path):
    def change(bookings):
        bookings.clear()
        save_rundown(tmp_path, [BOB])

    show.rundown_watch.close()
    with pytest.raises(Refused, match="at the same moment"):
        show.rundown_watch.edit(change)
    assert load_rundown(tmp_path) == (BOB,)


def test_a_broken_file_warns_and_is_neither_used_nor_saved_over_until_it_is_mended(show, editor, tmp_path):
    (tmp_path / "rundown.toml").write_text(BROKEN)
    until(lambda: any("not valid TOML" in advice for advice in warnings(show)))
    assert "Not saved" in str(editor.remove("a").exception(PATIENCE))
    assert (show.snapshot.rundown, (tmp_path / "rundown.toml").read_text()) == ((ANN,), BROKEN)
    save_rundown(tmp_path, [BOB])
    until(lambda: not warnings(show))
    assert show.snapshot.rundown == (BOB,)


def test_a_file_that_has_gone_is_saved_again_by_the_next_edit(show, editor, tmp_path):
    (tmp_path / "rundown.toml").unlink()
    until(lambda: warnings(show))
    editor.add(BOB, None).result(PATIENCE)
    assert (load_rundown(tmp_path), warnings(show)) == ((ANN, BOB), [])


def test_a_preview_cannot_be_imported_over_a_change_that_it_did_not_show(show, editor, tmp_path):
    preview = editor.importer.preview(save_csv(tmp_path, "Episode,Game,Contestant\n1,chest,Cy Example"))
    preview.result(PATIENCE)
    save_rundown(tmp_path, [BOB])
    assert "moved on" in str(editor.importer.confirm(preview.result()).exception(PATIENCE))
