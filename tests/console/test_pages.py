"""A taping day's pages, in the real window."""

import subprocess

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPdfWriter
from PySide6.QtWidgets import QApplication

from studio.app.running_show import RunningShow
from studio.common.resources import CONFIG
from studio.failover.spare.spare_console import SpareConsole
from studio.journal.show_folder import ShowFolder
from studio.rundown.store import load_rundown
from studio.settings.items import Item
from studio.settings.show_settings import OscSettings, Settings
from studio.show.booking import Booking
from studio.show.commands import Propose, Start, Take, UseRundown
from tests.support import ANY_PORT, entries_in, pick

TO_THE_OFFER = "F5 6 Space Space 5 Space Space"


def test_the_rundown_is_imported_edited_and_played_with_one_key(operator, tmp_path):
    operator.press("Ctrl+R")
    page = operator.window.page
    page.import_file(CONFIG / "rundown.csv")
    operator.settle()
    operator.click(page.preview.import_button)
    operator.wait(lambda: operator.window.activateWindow() or operator.window.isActiveWindow())
    operator.press("Down Alt+A")
    operator.type("102b\t<b>Walk-on</b>\t")
    operator.press("Return Alt+G Alt+U Alt+U")
    assert [(booking.episode, booking.game, booking.contestant) for booking in load_rundown(tmp_path)[:2]] == [
        ("102b", "chest", "<b>Walk-on</b>"),
        ("101", "boardwalk", "Alex Example"),
    ]
    assert operator.view["seq"] == 0
    operator.press("Esc N Space N")
    assert pick(operator.view, "contestant game seq") == ("<b>Walk-on</b>", "chest", 2)
    assert operator.window.start_panel.next.label == "Alex Example"


def test_a_rule_file_that_is_not_there_is_not_saved(operator, tmp_path):
    operator.press("Ctrl+R Alt+A")
    operator.type("\t\t\tgone.toml")
    operator.press("Return")
    assert "gone.toml cannot be read" in operator.window.page.note.text()
    assert load_rundown(tmp_path)[0].rules == ""


def test_undo_is_one_key_and_its_reason_comes_afterwards(operator, tmp_path):
    operator.press("F6 C Space Z")
    assert operator.view["opened"] == []
    operator.wait(lambda: "seen what chest C holds" in operator.window.header.banner.text())
    assert operator.tab_of("Settle").label == "Settle (1)"
    seal = operator.window.snapshot.state.history.seal_in_force
    operator.press("Ctrl+I Alt+W")
    operator.type("Pat Example\tShe said B")
    operator.press("Alt+V Ctrl+D")
    assert operator.window.snapshot.state.history.seal_in_force != seal
    explained, redrawn = (entry["detail"] for entry in entries_in(tmp_path / "rehearsal.sqlite")[-2:])
    assert (explained, redrawn["by"]) == ({"ruling": 4, "by": "Pat Example", "why": "She said B"}, "Pat Example")


def test_a_beat_is_previewed_off_air_then_picked_up_or_rewound_to(operator):
    operator.press(f"{TO_THE_OFFER} Ctrl+U Up Up")
    page = operator.window.page
    assert (page.preview.frame_clock.player.state.bank, operator.view["bank"]) == (6000, 17_000)
    operator.press("Alt+P Space")
    assert (operator.view["cause"], operator.window.take_bar.take.label) == ("pickup", "Back to the game")
    operator.press("Space")
    assert pick(operator.view, "phase bank") == ("offer", 17_000)
    operator.press("Alt+R")
    assert pick(operator.view, "phase bank") == ("input", 6000)


def test_the_pieces_are_checked_as_they_are_typed_and_a_double_click_confirms_nothing(operator):
    operator.press(f"{TO_THE_OFFER} Ctrl+U Alt+E")
    page = operator.window.page
    operator.type("14")
    assert "which is removed" in page.consequence.text()
    operator.hit("Backspace")
    operator.type("5")
    operator.qtbot.mouseDClick(page.disqualify, Qt.MouseButton.LeftButton)
    operator.confirm(page.set_pieces)
    operator.settle()
    assert pick(operator.view, "position outcome") == (15, "playing")
    page.amount.setText("$2,500")
    operator.confirm(page.award)
    operator.settle()
    assert operator.view["winnings"] == 2500


@pytest.mark.linux("pdftotext")
def test_the_officer_prints_the_loading_and_the_screen_never_shows_it(operator, tmp_path):
    operator.press("Ctrl+H Alt+O")
    page = operator.window.page
    operator.type("Lee Example\tan example phrase\tan example phrase")
    operator.press("Alt+E Alt+L")
    operator.type("Sam Example")
    operator.press("Alt+P")
    page.choose_paper = lambda: QPdfWriter(str(tmp_path / "loading.pdf"))
    operator.type("an example phrase")
    operator.press("Alt+R")
    printed = subprocess.check_output(["pdftotext", "-layout", tmp_path / "loading.pdf", "-"], text=True)
    assert "A $1,000 B $2,000" in " ".join(printed.split())
    assert (page.passphrase.text(), "$" in page.officer.text() + page.printed.text() + page.note.text()) == ("", False)


def test_a_page_that_fails_is_shown_and_the_show_goes_on(operator, monkeypatch):
    monkeypatch.setattr(operator.window.side.prospects, "present", lambda snapshot: 1 / 0)
    operator.press("F5 6 Space")
    operator.wait(lambda: "ZeroDivisionError" in operator.window.header.banner.text())
    assert operator.window.play.take_panel.take.label == "TAKE: remove $12,500"


def test_a_new_show_goes_live_deliberately_and_its_paperwork_is_written(console, tmp_path):
    operator = console(tmp_path / "first")
    operator().press("Ctrl+O")
    show = tmp_path / "monday"
    with operator.changing_role():
        operator().window.page.ready.make_and_open(show)
    checks = operator().window.page.ready.readiness
    operator().wait(lambda: {"Rundown", "Mirror"} <= set(checks.unproved))
    with operator.changing_role():
        page = operator().window.page
        operator().confirm(page.ready.switch)
        assert not page.ready.switch.isEnabled()
    operator().press("F2")
    operator().type("Alex Example")
    operator().press("F5 6 Space Z Ctrl+O")
    assert (operator().view["mode"], operator().window.page.ready.switch.isEnabled()) == ("live", False)
    operator().window.page.choose(Item("ltc"))
    operator().press("Alt+H")
    operator().type("01:00:00:00")
    operator().press("Return Ctrl+P Alt+W")
    operator().wait(lambda: "written to" in operator().window.page.job.note.text())
    last_row = (show / "paperwork/as-run.csv").read_text("utf-8").splitlines()[-1]
    assert ",Timecode set to 01:00:00;00," in last_row
    assert ",01:00:" in last_row  # The clock has run on by the time that the entry is stamped.


def test_a_change_of_show_says_what_it_cut_short(console, tmp_path):
    operator = console(tmp_path / "mine")
    operator().press("Ctrl+P Alt+O")
    page = operator().window.page
    assert page.note.text() == "There is no paperwork yet. Write it first."
    page.job.start(["render", "chest", "A", f"--out={tmp_path / 'a.mov'}"], "Writing a.mov")
    operator().press("Ctrl+O")
    with operator.changing_role():
        operator().window.page.ready.make_and_open(tmp_path / "next")
    operator().wait(lambda: "Writing a.mov was cut short" in operator().window.header.banner.text())
    assert not list(tmp_path.glob("*.mov*"))


def test_a_name_that_no_font_can_draw_is_named_before_going_live(console, tmp_path):
    operator = console(tmp_path / "mine")
    names = ("Zoë Example", "\U00030001 Example")
    operator().running_show.submit(UseRundown(tuple(Booking(game="chest", contestant=name) for name in names)))
    operator().press("Ctrl+O")
    rows = operator().window.page.ready.readiness.rows
    operator().wait(lambda: f"No font here can draw {names[1]}" in " ".join(text for _, text in rows.rows.values()))
    assert names[0] not in repr(rows.rows)


def test_a_show_that_cannot_be_opened_leaves_the_present_one_running(console, tmp_path, closing):
    closing(ShowFolder(tmp_path / "busy"))
    operator = console(tmp_path / "mine")
    operator().press("F5 Ctrl+O")
    with operator.changing_role():
        operator().window.page.ready.open(tmp_path / "busy")
    assert (operator().running_show.folder.name, operator().view["game"]) == ("mine", "boardwalk")
    operator().wait(lambda: "Another console" in operator().window.header.banner.text())


def test_the_spare_shows_the_game_takes_over_when_confirmed_and_stands_down_in_its_turn(console, tmp_path, closing):
    settings = Settings(mirror=tmp_path / "mirror", osc=OscSettings(listen=ANY_PORT, send=()))
    with RunningShow(tmp_path / "main", settings, live=True) as main:
        for command in (Start("boardwalk"), Propose(6), Take()):
            main.submit(command).result()
    (tmp_path / "spare").mkdir()
    (tmp_path / "spare/show.toml").write_text('mirror = "../mirror"')
    spare = console(tmp_path / "spare", standby=tmp_path / "mirror")
    spare().wait(lambda: getattr(spare().window.monitor.frame_clock.player.state, "bank", 0) == 6000)
    with spare.changing_role():
        spare().confirm(spare().window.take_over)
    spare().press("F10")
    assert pick(spare().view, "epoch mode hold bank") == (2, "live", False, 6000)

    third = closing(SpareConsole(tmp_path / "main", settings, tmp_path / "mirror"))
    spare().wait(lambda: third.view == spare().view)
    closing(RunningShow(tmp_path / "main", settings, True, take_over=third.close_for_take_over()))
    spare().wait(lambda: spare().window.windowTitle().startswith("Spare"))
    assert "taken the show over" in spare().window.why.text()


def test_the_studio_page_tests_a_cue_locks_remotes_out_and_shows_why(console, tmp_path, peer):
    cue = '[[cue]]\non = "win"\nto = "desk"\nsend = "/go"'
    (tmp_path / "show.toml").write_text(f'[destination.desk]\naddress = "{peer.address}"\nrehearsal = true\n{cue}')
    operator = console(tmp_path)()
    operator.press("Ctrl+K Ctrl+K Alt+T Ctrl+M Ctrl+B")
    page = operator.window.page.part
    assert (peer.waiting(), operator.window.flags.raised) == ([("/go",)], ["REMOTES LOCKED"])
    assert peer.ask(operator.running_show.address, "/studio/start/chest")["status"] == "denied"
    operator.wait(lambda: any(cells[-1].startswith("The operator has locked") for cells in page.traffic.rows.values()))


def test_closing_during_a_live_game_asks_first(console, tmp_path):
    operator = console(tmp_path, live=True)()
    operator.running_show.submit(Start("boardwalk")).result()
    asked = []

    def cancel():
        asked.append((box := QApplication.activeModalWidget()).text())
        box.reject()

    QTimer.singleShot(0, cancel)
    operator.window.windowHandle().close()
    assert ("A live game is being played" in asked[0], operator.window.isVisible()) == (True, True)


def test_a_scene_that_fails_is_shown_and_the_next_beat_is_drawn(operator, monkeypatch):
    frame_clock, log = operator.window.play.monitor.frame_clock, operator.running_show.log
    with monkeypatch.context() as broken:
        broken.setattr("ui.graphics.renderer.compose", lambda *_: 1 / 0)
        operator.press("F5")
        for name in ("monitor", "preview"):
            operator.wait(lambda name=name: any(f"The {name} failed" in line.text for line in log.after(0)))
        operator.wait(lambda: "failed (ZeroDivisionError)" in operator.window.header.banner.text())  # the later one
    frames = frame_clock.frames
    operator.press("6 Space")
    operator.wait(lambda: frame_clock.frames > frames and not frame_clock.fault)


@pytest.mark.parametrize("is_live", [True])
def test_the_editors_package_is_offered_for_what_was_taped_and_can_be_cancelled(operator, tmp_path):
    operator.press("Ctrl+P")
    package = operator.window.page.package
    assert not package.write.isEnabled()
    operator.running_show.submit(Start("boardwalk", booking=Booking(game="boardwalk", episode="1/A")))
    operator.wait(package.write.isEnabled)
    assert (package.what.currentText(), package.what.itemText(1)[:6]) == ("Episode 1/A", "Day 20")
    package.choose_folder = lambda suggested: tmp_path / "edit" / suggested.name
    operator.press("Alt+E")
    assert operator.window.page.busy_with == "Writing the editor's package for episode 1/A"
    operator.press("Alt+A")
    operator.wait(lambda: package.job.note.text() == "Cancelled. Nothing was written.")
    assert package.write.isEnabled()
    assert not list(tmp_path.glob("edit/*"))
