"""A real running show, its mirror on a real disk, and a real spare."""

import json
import os
import shutil
import threading

import pytest

from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.failover import mirror_writer as mirroring
from studio.failover.mirror_format import setup_path
from studio.failover.mirror_reader import MirrorReader
from studio.failover.rivals import NotInCharge
from studio.failover.spare.spare_console import SpareConsole
from studio.failover.spare.spare_watch import report_path
from studio.osc.board.follower import StateFollower, StateHeader
from studio.osc.transport.port import Port
from studio.settings.show_settings import OscSettings, Settings, load_settings
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take
from studio.show.rulings import Award
from tests.support import ANY_PORT, Clock, Peer, entries_in, pick, rules, until


def settings(mirror=None, send=()):
    return Settings(mirror=mirror, osc=OscSettings(listen=ANY_PORT, send=send))


def light(role):
    return next(row for row in role.health() if row.name == "Mirror")


def mirrored(path):
    lines = path.read_bytes().split(b"\n") if path.exists() else []
    return [json.loads(line)["entry"] for line in lines[1:-1]]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick/mirror.jsonl"


@pytest.fixture
def main(tmp_path, file, closing):
    running_show = closing(RunningShow(tmp_path / "main", settings(file), live=True))
    for command in (Start("chest", "Zoë Example"), Propose(3), Take()):
        running_show.submit(command).result()
    until(lambda: len(mirrored(file)) == 3)
    return running_show


@pytest.fixture
def spare(tmp_path, file, closing):
    return closing(SpareConsole(tmp_path / "spare", settings(), file))


def is_level(file, running_show):
    return mirrored(file) == json.loads(json.dumps(entries_in(running_show.folder / "live.sqlite")))


def test_a_pulled_stick_warns_play_goes_on_and_it_catches_up(main, file, tmp_path):
    file.parent.rename(tmp_path / "pulled")
    main.submit(Press.HOLD).result()
    until(lambda: "cannot be written" in light(main).advice)
    main.submit(Press.RESUME).result()
    (tmp_path / "pulled").rename(file.parent)
    until(lambda: is_level(file, main) and light(main).light == "good")
    assert b"loading=" not in file.read_bytes()


DAMAGE = {
    "cut in a line": lambda raw: raw[:-40],
    "cut in its heading": lambda raw: raw[:30],
    "zeros after a power cut": lambda raw: raw + bytes(300),
    "altered in the middle": lambda raw: raw.replace(b"Proposed pick C", b"Proposed pick ?!"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_mirror_is_mended_and_the_spare_gets_it_all(main, file, tmp_path, closing, damage):
    whole = file.read_bytes()
    (draft := tmp_path / "draft").write_bytes(DAMAGE[damage](whole))
    draft.replace(file)
    spare = closing(SpareConsole(tmp_path / "spare", settings(), file))
    until(lambda: file.read_bytes() == whole and spare.view == main.snapshot.view)


@pytest.mark.parametrize("place", [5, 200, -60])
def test_a_mirror_that_is_damaged_in_place_is_noticed_and_mended(main, file, place):
    whole = file.read_bytes()
    with file.open("r+b") as opened:
        opened.seek(place % len(whole))
        opened.write(bytes(20))
    until(lambda: any("has been mended" in line.text for line in main.log.after(0)) and file.read_bytes() == whole)


def test_a_share_that_hangs_delays_nothing_and_warns(main, file, monkeypatch):
    back = threading.Event()
    monkeypatch.setattr(mirroring, "SLOW_SECONDS", 0)
    until(lambda: light(main).light == "good")  # the lines so far are synced, as well as written
    monkeypatch.setattr(os, "fsync", lambda descriptor: back.wait())
    for press in (Press.HOLD, Press.RESUME):
        main.submit(press).result()
    assert (light(main).light, light(main).detail) == ("warning", "2 entries behind")
    back.set()
    until(lambda: is_level(file, main))


def test_a_file_that_is_not_this_shows_mirror_is_left_alone(main, file, tmp_path, closing):
    (letter := tmp_path / "letter.txt").write_text("Dear producer\n")
    before = file.read_bytes()
    for name, path, live, said in (
        ("a", letter, True, "not a mirror"),
        ("b", file, True, "another live show"),
        ("c", file, False, "kept for"),
    ):
        other = closing(RunningShow(tmp_path / name, settings(path), live))
        other.submit(Start("boardwalk")).result()
        until(lambda other=other, said=said: said in light(other).advice + light(other).detail)
    assert (letter.read_text(), file.read_bytes()) == ("Dear producer\n", before)


def test_the_spare_follows_a_rehearsal_and_then_the_live_show(tmp_path, file, spare):
    with pytest.raises(Refused, match="no record here"):
        spare.close_for_take_over()
    for live in (False, True):
        with RunningShow(tmp_path / "main", settings(file), live) as running_show:
            running_show.submit(Start("boardwalk")).result()
            until(lambda: spare.view == running_show.snapshot.view)
    assert spare.live


def test_the_spare_plays_on_with_the_rundown_the_rules_and_the_settings_as_they_were_last(main, spare, file, closing):
    main.close()
    main = closing(RunningShow(main.folder, settings(file).model_copy(update={"physical_chests": True}), live=True))
    Services(main).rundown_editor().add(Booking(game="boardwalk", contestant="Renamed Example"), None).result()
    new = rules("boardwalk", version="v5", top_prize=250_000)
    Services(main).rules_editor().save(new, "Pat Example", "An example").result()
    main.submit(Press.RESUME)
    main.submit(Award(1)).result()
    until(lambda: spare.settings.rule_files(spare.folder).load("boardwalk").version == "v5")
    until(lambda: spare.settings.physical_chests and spare.view == main.snapshot.view)
    order = spare.close_for_take_over()
    new = closing(RunningShow(spare.folder, spare.settings, True, take_over=order))
    new.submit(Press.NEXT).result()
    assert pick(new.snapshot.view, "contestant top_prize") == ("Renamed Example", 250_000)
    assert load_settings(spare.folder).physical_chests


def test_a_spare_without_the_key_says_so_beforehand(main, spare, monkeypatch, tmp_path):
    until(lambda: [row for row in spare.health() if row.detail == "held"])
    monkeypatch.setenv("MMC_STUDIO_CONFIG_FOLDER", str(tmp_path / "another machine"))
    assert until(lambda: [row.name for row in spare.health() if row.detail == "missing"]) == ["Chests' key"]


def test_the_old_console_learns_of_a_take_over_from_the_mirror_and_can_become_the_spare(main, spare, file, closing):
    until(lambda: spare.view == main.snapshot.view)
    new = closing(RunningShow(spare.folder, settings(file), True, take_over=spare.close_for_take_over()))
    assert pick(new.snapshot.view, "epoch seq hold opened") == (2, 4, True, [3])
    until(lambda: main.snapshot.stood_down)
    with pytest.raises(Refused, match="taken the show over"):
        main.submit(Take()).result()
    main.close()
    with pytest.raises(NotInCharge):
        RunningShow(main.folder, settings(), True)
    again = closing(SpareConsole(main.folder, settings(), file))
    until(lambda: again.view == new.snapshot.view)


def test_a_record_that_strayed_is_set_aside_and_never_deleted(main, spare, file, closing):
    until(lambda: spare.view == main.snapshot.view)
    order = spare.close_for_take_over()
    main.submit(Press.CLEAR).result()  # which the spare never gets
    main.close()
    new = closing(RunningShow(spare.folder, settings(file), True, take_over=order))
    until(lambda: is_level(file, new))
    assert mirrored(file.with_name("mirror.jsonl.old1"))[-1]["kind"] == "clear"
    again = closing(SpareConsole(main.folder, settings(), file))
    until(lambda: again.view == new.snapshot.view)
    assert entries_in(main.folder / "live.sqlite.old1")[-1]["kind"] == "clear"


def test_a_copy_that_no_board_is_following_just_resumes(main, tmp_path, closing, peer):
    main.close()
    shutil.copytree(main.folder, tmp_path / "copy")
    assert closing(RunningShow(tmp_path / "copy", settings(send=(peer.address,)), False)).snapshot.view["epoch"] == 1


def test_only_a_board_that_we_send_to_can_oust_a_console_and_not_with_an_unsaved_hold(tmp_path, closing, peer):
    running_show, stranger = closing(RunningShow(tmp_path, settings(send=(peer.address,)), True)), closing(Peer())
    ack = {"name": "Wall", "show": running_show.snapshot.view["show"], "epoch": 1, "seq": 0}
    for sender, more in ((stranger, {"epoch": 9}), (peer, {"seq": 2, "unsaved": 2}), (peer, {"show": "x", "epoch": 9})):
        sender.send(running_show.address, "/studio/ack", json.dumps(ack | more))
    assert (peer.ask(running_show.address, "/studio/ping")["status"], running_show.snapshot.stood_down) == ("ok", None)
    peer.send(running_show.address, "/studio/ack", json.dumps(ack | {"seq": 5}))
    assert "restored copy" in peer.ask(running_show.address, "/studio/hold")["error"]


def test_a_spare_complains_of_a_missing_rundown_once_it_has_had_time(main, file, tmp_path, closing, monkeypatch):
    main.submit(Press.HOLD).result()
    until(setup_path(file).exists)
    may_look, read_setup = threading.Event(), MirrorReader._read_setup
    monkeypatch.setattr(MirrorReader, "_read_setup", lambda *given: may_look.wait(60) and read_setup(*given))
    monkeypatch.setattr("studio.failover.mirror_reader._START_SECONDS", 3600)
    spare = closing(SpareConsole(tmp_path / "spare", settings(), file))

    def row():
        return next(row for row in spare.health() if row.name == "Rundown and rules")

    until(lambda: spare.view)
    spare._report_to_main(file)
    assert (row().light, row().advice, report_path(file).exists()) == ("unknown", "", False)
    monkeypatch.setattr("studio.failover.mirror_reader._START_SECONDS", 0)
    until(report_path(file).exists)
    assert "have not come yet" in row().advice
    may_look.set()
    until(lambda: row().detail == "copied")


def test_a_board_that_missed_a_take_over_is_no_invitation_to_take_over_again(main, file, tmp_path, closing):
    clock, ports = Clock(), [closing(Port(ANY_PORT)) for _ in range(2)]
    for name, port in zip(("Wall", "Host"), ports, strict=True):
        StateFollower(port, name, StateHeader.model_validate, lambda state: None, clock=clock).start()
        closing(Peer()).show(port.address, main.snapshot.view)
    clock.now += 5
    spare = closing(SpareConsole(tmp_path / "spare", settings(send=[port.address for port in ports]), file))

    def advice():
        return next((row.advice for row in spare.health() if row.name == "Host"), "")

    until(lambda: "ready to take over" in advice())
    closing(Peer()).show(ports[0].address, main.snapshot.view | {"epoch": 2})
    until(lambda: "does not hear the console that took over" in advice())
