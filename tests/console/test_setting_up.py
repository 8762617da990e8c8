"""Setting a studio up, getting ready and wrapping, in the real window."""

import threading
import zipfile

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.failover.copy_notes import add_to_notes
from studio.ltc.inputs import AudioInput
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import day_sheet, game_sheet, loading_sheet
from studio.settings.items import Item
from studio.settings.settings_file import new_show, save_settings
from studio.settings.show_settings import OscSettings, Settings, load_settings
from studio.show.commands import Start
from studio.show.console_commands import GiveReason
from studio.show.rulings import Award
from tests.ordeals import RealLookingDevice
from tests.support import ANY_PORT, entries_in, pick
from ui.console.panels.studio import machine_offers
from ui.widgets.monitors.this_machine import identify_monitors


@pytest.fixture
def at_set_up(console, tmp_path):
    def open_page(live=False):
        new_show(tmp_path)
        operator = console(tmp_path, live)
        operator().press("Ctrl+S")
        operator().wait(lambda: operator().window.page.editor.form and operator().window.page.rows.rows)
        return operator

    return open_page


def fill_and_save(operator, **texts):
    page = operator.window.page
    for key, text in texts.items():
        page.editor.form.set_text(key, text)
    form = page.editor.form
    operator.wait(page.editor.save.isEnabled)
    operator.press("Alt+S")
    operator.wait(lambda: page.editor.form not in (None, form) or page.note.text())


def test_a_device_is_added_heard_and_mapped_by_pressing_and_no_other_is_disturbed(at_set_up, closing, tmp_path):
    operator = at_set_up()()
    page, show = operator.window.page, operator.running_show
    devices = [closing(RealLookingDevice()) for _ in range(2)]
    drivers = []
    for place, device in enumerate(devices):
        operator.press("Alt+D")
        fill_and_save(operator, url=device.url, name=f"Box {place}")
        operator.wait(lambda place=place: page.part and page.part.status.text() == "In the line check")
        drivers.append(show.drivers[place])
    operator.wait(lambda: drivers[0].health().detail == "answering")  # Only the open one is being tested.
    page.part.action.setCurrentText("hold")
    operator.click(page.part.map_button)
    devices[1].press(7)
    operator.wait(lambda: "7 = hold" in page.editor.form.shown["buttons"] and "BTN" in page.part.saying.text())
    assert (show.drivers, page.editor.use_file.isVisible(), operator.view["hold"]) == (drivers, False, False)
    assert load_settings(tmp_path).device[1].buttons[7] == "hold"


def test_a_cue_is_made_from_lists_and_tested_and_a_wrong_value_is_explained_beside_its_field(at_set_up, peer):
    operator = at_set_up()()
    page = operator.window.page
    operator.press("Alt+O")
    fill_and_save(operator, name="lights", address="nowhere")
    assert "not an address" in page.editor.form.faults["address"].text()
    fill_and_save(operator, address=str(peer.address), rehearsal="yes")
    operator.press("Alt+C")
    for key, value in (("on", "win"), ("on", "start"), ("args", "{top_prize}")):
        assert value in page.editor.form.controls[key].offers()
        page.editor.form.controls[key].choose(value)
    fill_and_save(operator, send="/go")
    operator.wait(page.test.isEnabled)
    operator.press("Alt+T F5")
    assert peer.waiting() == [("/go", 100_000)] * 2


def test_a_change_that_needs_the_show_reopened_comes_back_to_the_page(at_set_up):
    operator = at_set_up()
    operator().window.page.editor.form.set_text("timecode", "25")
    operator().wait(operator().window.page.editor.save.isEnabled)
    with operator.changing_role():
        operator().hit("Alt+S")
    assert (operator().running_show.snapshot.identity.timecode_rate, operator().window.page.title) == ("25", "Studio")


def test_a_change_on_disk_is_noticed_and_waits_for_a_live_game_to_end(at_set_up, tmp_path):
    operator = at_set_up(live=True)()
    page, show = operator.window.page, operator.running_show
    show.submit(Start("boardwalk")).result()
    save_settings(tmp_path, {"producer": "Pat Example"})
    operator.wait(lambda: page.editor.use_file.isVisible() and page.editor.form.shown["producer"] == "Pat Example")
    assert (page.editor.use_file.isEnabled(), page.editor.form.isEnabled(), show.settings.producer) == (
        False,
        False,
        "",
    )
    show.submit(Award(1)).result()
    operator.wait(page.editor.use_file.isEnabled)
    operator.press("Alt+U")
    operator.wait(lambda: show.settings.producer == "Pat Example" and not page.editor.use_file.isVisible())


def test_an_unsaved_change_is_not_lost_to_another_item_or_to_going_live(at_set_up):
    operator = at_set_up()()
    page = operator.window.page
    page.editor.form.set_text("physical_chests", "yes")
    operator.press("Down Alt+B")
    assert (page.rows.chosen, page.editor.form.typed()["physical_chests"]) == (Item("show"), "yes")
    operator.press("Esc Ctrl+O")
    assert ("not saved" in page.note.text(), page.ready.switch.isVisible()) == (True, False)


def test_identify_puts_its_name_on_each_monitor(operator):
    signs = identify_monitors(operator.window)
    assert [(sign.text(), sign.isVisible()) for sign in signs] == [
        (screen.name(), True) for screen in QApplication.screens()
    ]


def test_ready_lists_what_was_not_proved_and_a_waiver_goes_in_the_live_record(console, closing, tmp_path):
    device = closing(RealLookingDevice())
    (tmp_path / "show.toml").write_text(f'producer = "Pat Example"\n[[device]]\nurl = "{device.url}"\nname = "Tray"')
    operator = console(tmp_path)
    operator().press("Ctrl+O")
    checks = operator().window.page.ready.readiness
    operator().wait(lambda: checks.unproved == ["Boards", "Sound", "Tray", "Mirror", "Spare", "Rundown"])

    operator().press("Ctrl+K")
    operator().wait(lambda: device.lamps)
    for index in range(1, 13):
        device.press(index)
    for face in range(1, 7):
        device.die(face)
    operator().wait(lambda: operator().window.page.part.next_step.text() == "Everything answered.")
    operator().press("Ctrl+O")
    operator().wait(lambda: "Tray" not in checks.unproved)
    checks.rows.choose("spare")
    checks.why.setText("It is being mended")
    operator().press("Alt+V")
    operator().wait(lambda: "Spare" not in checks.unproved)

    with operator.changing_role():
        operator().confirm(operator().window.page.ready.switch)
    operator().wait(lambda: operator().view["seq"])
    operator().press("Ctrl+O")
    operator().wait(lambda: operator().window.page.ready.readiness.unproved == ["Boards", "Sound", "Mirror", "Rundown"])
    assert [entry["text"] for entry in entries_in(tmp_path / "live.sqlite")] == [
        'Pat Example waived "Spare": It is being mended'
    ]


def test_another_shows_mirror_is_caught_before_going_live(console, tmp_path):
    mirror = tmp_path / "mirror"
    with RunningShow(tmp_path / "monday", Settings(mirror=mirror, osc=OscSettings(listen=ANY_PORT, send=())), True):
        pass
    save_settings(tmp_path / "tuesday", {"mirror": str(mirror)})
    operator = console(tmp_path / "tuesday")()
    operator.press("Ctrl+O")
    page = operator.window.page
    operator.wait(lambda: page.ready.readiness.checks)
    operator.confirm(page.ready.switch)
    operator.wait(lambda: "another show's mirror" in page.note.text())
    assert "another show's mirror" in page.ready.readiness.checks["mirror"].text


def test_going_live_again_does_not_put_the_last_contestant_back_on_air(console, tmp_path):
    with RunningShow(tmp_path, Settings(osc=OscSettings(listen=ANY_PORT, send=())), live=True) as show:
        show.submit(Start("boardwalk", "Yesterday Example"))
        show.submit(Award(500)).result()
    operator = console(tmp_path)
    operator().press("Ctrl+O")
    operator().wait(lambda: operator().window.page.ready.readiness.checks)
    with operator.changing_role():
        operator().confirm(operator().window.page.ready.switch)
    assert pick(operator().view, "mode visible") == ("live", False)


def test_the_wrap_walks_through_reasons_seals_papers_audit_and_backup(console, tmp_path):
    operator = console(tmp_path / "monday", live=True)()
    operator.running_show.submit(Start("boardwalk", "Alex Example"))
    operator.running_show.submit(Award(500))
    operator.press("Ctrl+P")
    page = operator.window.page
    page.choose_backup_file = lambda: tmp_path / "monday.zip"
    operator.wait(lambda: page.wrap.step == "settle")
    operator.press("Alt+N")
    assert operator.window.page.title == "Settle"
    operator.running_show.submit(GiveReason(2, "Pat Example", "An example"))
    operator.press("Ctrl+P")
    for step in ("papers", "audit", "backup"):
        operator.wait(lambda step=step: page.wrap.step == step and page.wrap.next.isEnabled())
        operator.press("Alt+N")
    operator.wait(lambda: page.wrap.what.text() == "That is a wrap.")
    assert "paperwork/game-001.pdf" in zipfile.ZipFile(tmp_path / "monday.zip").namelist()
    operator.running_show.submit(Start("boardwalk", "Sam Example"))
    operator.running_show.submit(Award(1, by="Pat Example", why="An example"))
    operator.wait(lambda: page.wrap.step == "papers")


def test_the_wrap_comes_back_to_papers_that_were_written_without_the_mirror(console, tmp_path):
    operator = console(tmp_path / "monday", live=True)()
    operator.running_show.submit(Start("boardwalk", "Alex Example"))
    operator.running_show.submit(Award(500, by="Pat Example", why="An example")).result()
    add_to_notes(
        tmp_path / "monday/live.sqlite", operator.running_show.snapshot.identity.show, mirror=tmp_path / "gone"
    )
    operator.press("Ctrl+P")
    page = operator.window.page
    page.choose_backup_file = lambda: tmp_path / "monday.zip"
    for step in ("papers", "audit", "backup"):
        operator.wait(lambda step=step: page.wrap.step == step and page.wrap.next.isEnabled())
        operator.press("Alt+N")
    operator.wait(lambda: page.wrap.step == "papers")
    assert "without the mirror" in page.wrap.what.text()


def test_a_forgotten_passphrase_is_replaced_by_a_ruling_that_voids_the_loading_and_flags_later_sheets(
    console, tmp_path
):
    operator = console(tmp_path, live=True)()
    show = operator.running_show
    compliance = Services(show).compliance()
    compliance.appoint("Lee Example", "a forgotten phrase").result()
    for command in (Start("boardwalk"), Award(1)):
        show.submit(command).result()
    before = compliance.unlock("a forgotten phrase", ahead=True).result()
    operator.press("Ctrl+H Alt+O")
    operator.type("Kim Example\ta fresh phrase\ta fresh phrase\tPat Example\tIt was forgotten")
    operator.confirm(operator.window.page.replace_forgotten)
    operator.wait(lambda: show.snapshot.state.carried_over.ahead is None)

    after = compliance.unlock("a fresh phrase", ahead=True).result()
    for command in (Start("chest"), Award(1)):
        show.submit(command).result()
    with open_live_journal(tmp_path) as journal:
        ledger = read_ledger(journal)
    sheets = [
        loading_sheet(before),
        game_sheet(ledger.games[0]),
        loading_sheet(after),
        game_sheet(ledger.games[1]),
        day_sheet(ledger),
    ]
    assert ["PASSPHRASE WAS REPLACED" in sheet for sheet in sheets] == [False, False, True, True, True]
    assert after.digest == ledger.games[1].seals[0].digest != before.digest


def test_a_sound_system_that_hangs_does_not_freeze_the_console(at_set_up, monkeypatch):
    answers = threading.Event()
    monkeypatch.setattr(machine_offers, "audio_inputs", lambda: answers.wait(10) and [AudioInput("Desk", 2, None)])
    operator = at_set_up()()
    operator.window.page.rows.choose(Item("ltc"))
    control = operator.window.page.editor.form.controls["input"]
    control.button.click()
    menu = control.findChild(QMenu)
    assert [action.text() for action in menu.actions()] == ["Looking…"]
    answers.set()
    operator.wait(lambda: len(menu.actions()) == 2)
    menu.actions()[0].trigger()
    menu.close()
    assert control.field.text() == "Desk"


def test_ltc_is_chosen_on_the_page_and_the_header_shows_it(at_set_up, tmp_path):
    operator = at_set_up()()
    header = operator.window.header
    assert not header.ltc.isVisible()
    operator.window.page.rows.choose(Item("ltc"))
    assert "simulator" in operator.window.page.editor.form.controls["input"].offers().result(10)
    fill_and_save(operator, input="simulator")
    assert load_settings(tmp_path).ltc.input == "simulator"
    operator.wait(lambda: header.ltc.isVisible() and header.ltc.text() == "LTC\nlocked")
    operator.window._show.timecode_input.order_simulator("wrong rate")
    page = operator.window.page.part
    operator.wait(lambda: page.basis.text() == "25 fps, from LTC." and ";" not in page.timecode.text())
    fill_and_save(operator, input="")
    operator.wait(lambda: not header.ltc.isVisible())
