"""What takes long says how far it has come, and does no work twice."""

import math
import os
import random
import subprocess
import threading
import zipfile
from concurrent.futures import Future

import pytest
from PySide6.QtCore import Qt

from studio.app.role_switcher import RoleSwitcher
from studio.app.services.jobs import STUCK_SECONDS, Jobs
from studio.common.errors import Refused
from studio.common.processes.runtime import Runtime
from studio.common.progress import Progress
from studio.paperwork.backup import back_up
from studio.rundown.photos import PhotoReader
from studio.rundown.reading import read_rundown
from studio.settings.show_settings import load_settings
from tests.photo_files import noise, rundown_naming
from tests.support import PATIENCE, Clock, until
from tests.themes import write_theme
from ui.cli.shared import sheet_printers
from ui.cli.shared.sheet_printers import Sheet, pdfs_of
from ui.graphics.theme.reading import read_theme
from ui.widgets.row_list import RowList


@pytest.fixture
def with_photos(tmp_path):
    path = rundown_naming(tmp_path, "0.png", "", "1.png", "2.png")
    for number in range(3):
        noise(100, number).save(tmp_path / f"{number}.png")
    return path


def test_an_import_counts_its_photos(with_photos):
    steps = []
    read_rundown(with_photos, photos=PhotoReader(lambda *step: steps.append(step)))
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_a_second_reading_encodes_only_the_photo_that_has_changed(with_photos, tmp_path):
    reader = PhotoReader()
    first = read_rundown(with_photos, photos=reader).photos
    noise(110).save(tmp_path / "1.png")
    second = read_rundown(with_photos, photos=reader).photos
    assert [jpeg is first.get(photo_id) for photo_id, jpeg in second.items()] == [True, False, True]


def test_a_cancelled_reading_stops(with_photos):
    (progress := Progress()).cancel()
    with pytest.raises(Refused, match="cancelled"):
        read_rundown(with_photos, photos=PhotoReader(progress.note_steps))


@pytest.mark.posix("a pipe, on which a job can wait")
def test_a_long_job_is_stuck_only_while_its_progress_stands_still(closing):
    clock, (reading, writing) = Clock(), os.pipe()
    jobs, progress = closing(Jobs(Runtime(clock=clock))), Progress(clock)
    job = jobs.alone("Reading", os.read, reading, 1, progress=progress)
    clock.now += STUCK_SECONDS + 1
    until(jobs.health)
    progress.note_steps(1, 2)
    assert jobs.health() == []
    os.write(writing, b".")
    job.result()


def test_a_backup_goes_steadily_forward_and_compresses_only_what_shrinks(tmp_path):
    (show := tmp_path / "show").mkdir()
    (show / "notes.txt").write_text("A note. " * 5000)
    (show / "clip.mov").write_bytes(random.Random(1).randbytes(40_000))
    shares = []
    back_up(show, tmp_path / "show.zip", note_steps=lambda done, total: shares.append(done / total))
    assert len(set(shares)) == 4  # Each file is written, and read back.
    assert shares == sorted(shares)
    with zipfile.ZipFile(tmp_path / "show.zip") as archive:
        assert archive.getinfo("notes.txt").compress_type == zipfile.ZIP_DEFLATED
        assert archive.getinfo("clip.mov").compress_type == zipfile.ZIP_STORED


@pytest.mark.linux("pdftotext")
def test_sheets_that_several_processes_print_come_back_in_order(monkeypatch):
    monkeypatch.setattr(sheet_printers, "SHEETS_WORTH_A_PROCESS", 2)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    pdfs = pdfs_of([Sheet(f"Zoë {number}", "Title", "foot", "head") for number in range(5)])
    texts = [subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode().split()[:4] for pdf in pdfs]
    assert texts == [["head", "Zoë", str(number), "foot"] for number in range(5)]


def test_a_printing_process_that_fails_is_a_refusal(monkeypatch):
    monkeypatch.setattr(sheet_printers, "SHEETS_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    with pytest.raises(Refused, match="The program that prints sheets failed"):
        list(pdfs_of([None, None]))


def test_going_live_says_that_it_is_trying_a_new_theme(tmp_path, closing):
    (tmp_path / "show.toml").write_text('theme = "brand"\n[osc]\nlisten = "127.0.0.1:0"\nsend = []')
    write_theme(tmp_path / "brand", "First")
    heard = []
    closing(RoleSwitcher(load_settings, tmp_path, live=True, on_wait=heard.append))
    assert heard[-2:] == ["Trying the theme brand.", ""]


def test_the_studio_page_says_that_it_is_going_live_and_asks_nothing_of_the_closed_show(console, tmp_path):
    operator = console(tmp_path)()
    operator.press("Ctrl+O")
    page = operator.window.page
    page.ready._begin_change("Going live", Future())
    operator.running_show.jobs.close()
    page.editor._read_at = page.ready._checked_at = -math.inf
    page.tick()
    operator.settle()
    assert page.note.text() == "Going live…"
    assert "has stopped" not in page.editor.on_disk.text()


def test_the_old_window_lives_while_a_theme_is_read_and_gives_way_to_the_latest_show(
    console, window_switchers, qtbot, tmp_path, monkeypatch
):
    console(tmp_path / "first")
    (switcher,) = window_switchers
    first_window, readers, may_finish = switcher.window, [], threading.Event()

    def read_slowly(folder):
        readers.append(threading.current_thread())
        may_finish.wait(PATIENCE)
        return read_theme(folder)

    monkeypatch.setattr("ui.graphics.theme_follower.read_theme", read_slowly)
    for count, name in enumerate(("second", "third"), 1):
        switcher._role_switcher.open_show(tmp_path / name).result()
        qtbot.waitUntil(lambda count=count: len(readers) >= count, timeout=PATIENCE * 1000)
    assert threading.main_thread() not in readers
    assert switcher.window is first_window
    may_finish.set()
    qtbot.waitUntil(lambda: switcher.window is not first_window, timeout=PATIENCE * 1000)
    assert switcher.role.folder == tmp_path / "third"


def test_a_list_whose_rows_stay_changes_only_their_words_and_colours(qtbot):
    qtbot.addWidget(rows := RowList("Name", "Standing"))
    rows.fill({1: ("Ann", "next"), 2: ("Ben", "")}, {1: "#ff0000"})
    rows.choose(2)
    first = rows.topLevelItem(0)
    rows.fill({1: ("Ann", "played"), 2: ("Ben", "next")}, {2: "#00ff00"})
    assert rows.topLevelItem(0) is first
    assert [rows.topLevelItem(place).text(1) for place in (0, 1)] == ["played", "next"]
    assert first.data(0, Qt.ItemDataRole.ForegroundRole) is None
    assert rows.topLevelItem(1).foreground(1).color().name() == "#00ff00"
    assert rows.chosen == 2
