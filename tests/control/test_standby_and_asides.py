"""Standing by, notes, incidents and corrected names, as a remote and the record see them."""

import csv
import io

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.hardware.devices import DeviceSettings
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import day_sheet, game_sheet
from studio.paperwork.tables import plain_files
from studio.settings.show_settings import OscSettings, Settings
from studio.show.asides import CorrectName, Incident, Note
from studio.show.booking import Booking
from studio.show.commands import AdjustOutputs, LoadNextGame, Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import PickUp
from studio.show.for_operator.host_lines import lines_for_host
from studio.show.rulings import Award, Undo
from studio.show.sources import AUTOMATIC
from tests.ordeals import RealLookingDevice
from tests.support import ANY_PORT, OSC, TRAY, Table, entries_in, pick, until

ALEX = Booking(id="a", game="boardwalk", contestant="Alex Example")
SAM = Booking(id="s", game="chest", contestant="Sam Example")
SETTINGS = Settings(osc=OscSettings(listen=ANY_PORT, send=()))


def test_a_remote_stands_by_takes_and_makes_a_note(tmp_path, closing, peer):
    show = closing(RunningShow(tmp_path, SETTINGS, live=True))
    show.submit(UseRundown((ALEX, SAM))).result()
    for _ in range(2):
        assert peer.ask(show.address, "/studio/standby")["status"] == "ok"
    assert pick(peer.state(show.address), "phase contestant standby") == ("idle", "", True)
    assert peer.ask(show.address, "/studio/take")["status"] == "ok"
    assert pick(peer.state(show.address), "phase contestant") == ("input", "Alex Example")
    assert "being played" in peer.ask(show.address, "/studio/standby")["error"]
    statuses = [
        peer.ask(show.address, "/studio/note", *text)["status"] for text in ([], [" "], [1], ["x" * 501], ["=hi"])
    ]
    assert (statuses, entries_in(tmp_path / "live.sqlite")[-1]["text"]) == ([*["error"] * 4, "ok"], "Note: =hi")


def test_standing_by_outlasts_a_restart_refuses_moves_and_does_not_change_what_next_does(live):
    live.do(UseRundown((ALEX, SAM)), Press.NEXT, Award(1), LoadNextGame())
    live.restart()
    live.do(UseRundown((ALEX, SAM)))
    assert "standing by" in live.send(Propose(1), OSC).error
    live.do(Press.NEXT, source=OSC)
    assert (live.view["contestant"], "standby" in live.view) == ("Sam Example", False)


def test_a_line_that_is_removed_while_standing_by_is_not_started(live):
    live.do(UseRundown((ALEX, SAM)), LoadNextGame(), UseRundown((SAM,)))
    assert "no longer in the rundown" in live.send(Take()).error


def test_unprinted_physical_chests_are_refused_at_the_stand_by_and_not_at_the_take(tmp_path, closing):
    live = closing(Table(tmp_path / "live.sqlite", live=True, physical=True))
    live.do(UseRundown((SAM,)))
    assert "print their loading" in live.send(LoadNextGame()).error


def test_the_hosts_line_is_cleared_by_the_next_contestants_start(live):
    live.do(AdjustOutputs("host_text", "Welcome"), Start("boardwalk"))
    assert live.view["host_text"] == "Welcome"
    live.do(Award(1), Start("chest"))
    assert live.view["host_text"] == ""


@pytest.mark.parametrize("word", ["word ", "言葉", "😀"])
def test_every_line_for_the_host_fits_and_none_of_the_notes_is_left_out(table, word):
    booking = Booking(game="chest", notes=word * 100)
    lines = lines_for_host(booking)
    table.do(*(AdjustOutputs("host_text", line) for line in lines))
    assert "".join(lines).replace(" ", "") == booking.notes.replace(" ", "")


def test_a_note_or_an_incident_spoils_nobodys_take(live):
    live.do(Start("boardwalk"), Propose(6))
    seq = live.view["seq"]
    live.do(Note("Boom in shot"), source=OSC)
    live.do(Incident("An example"), source=AUTOMATIC)
    live.do(Take(seq), source=OSC)
    assert "moved on" in live.send(Take(seq), OSC).error


def test_a_corrected_name_stays_through_a_restart_a_pick_up_and_a_later_ruling(live):
    live.do(Start("boardwalk", "Alex Exmaple"), Award(1), Start("boardwalk", "Sam Example"))
    live.do(CorrectName(1, "Alex Example"), Award(2), PickUp(1))
    assert live.view["contestant"] == "Alex Example"
    live.do(Undo(game=1))
    live.restart()
    assert live.view["contestant"] == "Alex Example"
    files = dict(plain_files(read_ledger(live.journal)))
    assert ("Exmaple" in files["prizes.csv"], "from Alex Exmaple to Alex Example" in files["as-run.csv"]) == (
        False,
        True,
    )


def test_a_restored_roll_is_counted_once_and_a_late_one_is_on_the_sheet(live):
    live.do(Start("boardwalk"))
    live.do(Propose(4), source=TRAY)
    live.do(Propose(3), Press.REJECT, Take(), Take(), Propose(2))
    live.send(Propose(5), TRAY)
    live.do(Take())
    ledger = read_ledger(live.journal)
    assert [(line.entered, line.floor_read) for line in ledger.lines if line.entered] == [
        ("floor", ""),
        ("typed", "roll 5"),
    ]
    assert {key: dict(faces) for key, faces in ledger.dice.items() if key[0] == "tray"} == {
        ("tray", "official"): {4: 1},
        ("tray", "not taken"): {5: 1},
    }


def test_cocked_dice_lost_devices_and_crashes_are_incidents_on_the_sheets_and_in_the_log(tmp_path, closing):
    device = closing(RealLookingDevice())
    settings = SETTINGS.model_copy(update={"device": (DeviceSettings(url=device.url, name="Tray"),)})

    def recorded(words):
        return until(lambda: any(words in entry["text"] for entry in entries_in(tmp_path / "live.sqlite")))

    console = RoleSwitcher(lambda folder: settings, tmp_path, live=True)
    console.role.submit(Start("boardwalk")).result()
    until(lambda: console.role.drivers[0].health().light == "good")
    device.die("cocked")
    recorded("cocked")
    for is_unplugged, words in ((True, "Tray was lost"), (False, "Tray is back")):
        device.set_fault("unplug", is_unplugged)
        recorded(words)
    Services(console.role).device_checks().connected()[0].switch(off=True)
    recorded("Tray switched off by the operator")
    console.close()  # which is how a crash leaves the folder
    RoleSwitcher(lambda folder: settings, tmp_path, live=False).end_and_close()
    RoleSwitcher(lambda folder: settings, tmp_path, live=True).end_and_close()

    ledger = read_ledger(closing(Table(tmp_path / "live.sqlite", live=True)).journal)
    as_run = csv.DictReader(io.StringIO(dict(plain_files(ledger))["as-run.csv"]))
    incidents = [row["event"] for row in as_run if row["kind"] == "incident"]
    assert [text.split()[-1] for text in incidents] == ["Tray", "(unplugged)", "back", "operator", "hold"]
    assert all(text in game_sheet(ledger.games[0]) and text in day_sheet(ledger) for text in incidents)
