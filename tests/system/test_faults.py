"""Real processes in trouble. The benchmarks run the first three at length."""

import os
import subprocess

import pytest

from tests.ordeals import Floor, RealLookingDevice, kill_at_random, play_over_a_bad_network
from tests.processes import LOCAL, address_of
from tests.support import AS_A_PLAIN_USER, PATIENCE, STUDIO, assert_refused, entries_in, pick, studio, until


def test_kill_9_at_random_loses_no_acknowledged_command(tmp_path):
    assert kill_at_random(tmp_path, rounds=12, seed=1) > 12
    assert studio("verify", "--show", tmp_path).returncode == 0


def test_over_a_bad_network_the_board_never_steps_back_and_catches_up(tmp_path):
    _, fates = play_over_a_bad_network(tmp_path, bursts=15, seed=1)
    assert min(fates["dropped"], fates["repeated"], fates["delayed"]) > 10


def test_a_device_that_keeps_breaking_gives_no_wrong_amount(launch, closing, peer, tmp_path):
    device = closing(RealLookingDevice())
    process = launch(
        "console", "--headless", "--live", "--show", tmp_path, *LOCAL, "--send", peer.address, "--device", device.url
    )
    floor = Floor(device, peer, process.address, seed=1, fault_rate=0.15)
    for _ in range(16):
        floor.play_a_game()
    assert floor.counts["from the device"] > 10
    assert f"${floor.paid:,} in prizes" in studio("report", "--show", tmp_path, "--out", tmp_path / "out").stdout
    assert "Traceback" not in (tmp_path / "console.log").read_text()


@pytest.fixture
def console(launch, tmp_path, peer):
    flags = ("console", "--headless", "--live", "--show", tmp_path / "show", *LOCAL, "--send", peer.address)
    return lambda *more, **options: launch(*flags, *more, stdin=subprocess.PIPE, stderr=subprocess.PIPE, **options)


@pytest.mark.posix("file permissions")
def test_a_read_only_folder_is_refused_in_words_and_can_still_be_verified(console, peer, tmp_path):
    process = console()
    peer.ask(process.address, "/studio/start/boardwalk")
    process.terminate()
    process.wait()
    show = tmp_path / "show"
    for path in (*show.rglob("*"), show):
        path.chmod(0o555)
    before = {path: path.read_bytes() for path in show.rglob("*") if path.is_file()}
    plain = {"capture_output": True, "text": True}
    started = subprocess.run([*AS_A_PLAIN_USER, *STUDIO, "console", "--headless", "--show", show, *LOCAL], **plain)
    assert_refused(started, "a folder that you can write to")
    assert subprocess.run([*AS_A_PLAIN_USER, *STUDIO, "verify", "--show", show], **plain).stdout.startswith(
        "The record is intact: 1 entry"
    )
    assert {path: path.read_bytes() for path in show.rglob("*") if path.is_file()} == before


@pytest.mark.linux("faketime")
def test_a_clock_that_jumps_back_is_reported_and_recorded_and_play_goes_on(console, peer, tmp_path):
    (offset := tmp_path / "offset").write_text("+0")
    library = subprocess.check_output(["faketime", "-m", "now", "printenv", "LD_PRELOAD"], text=True).strip()
    fake = {"FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_NO_CACHE": "1", "DONT_FAKE_MONOTONIC": "1"}
    process = console(env=os.environ | fake | {"LD_PRELOAD": library, "FAKETIME_FORCE_MONOTONIC_FIX": "0"})
    for message in (["start/boardwalk"], ["roll", 6], ["take"]):
        peer.ask(process.address, f"/studio/{message[0]}", *message[1:])
    (draft := tmp_path / "draft").write_text("-3600")
    draft.replace(offset)
    assert "clock jumped 3,600 s back. Play is not affected" in process.stderr.readline()
    assert peer.ask(process.address, "/studio/take")["status"] == "ok"
    assert [entry["kind"] for entry in entries_in(tmp_path / "show/live.sqlite")][-2:] == ["remark", "take"]
    assert studio("verify", "--show", tmp_path / "show").returncode == 0


def test_a_journal_that_is_cut_off_says_so_and_the_mirror_gives_it_all_back(console, peer, tmp_path):
    mirror, log = tmp_path / "mirror", tmp_path / "show/live.sqlite-wal"
    process = console("--mirror", mirror)
    for message in (["start/chest"], ["pick", 6], ["take"], ["hold"]):
        peer.ask(process.address, f"/studio/{message[0]}", *message[1:])
    before = peer.state(process.address)
    until(lambda: mirror.exists() and mirror.read_bytes().count(b"\n") == 5)
    process.kill()
    process.wait()
    os.truncate(log, log.stat().st_size - 100)
    assert "entry 4 and all after it" in studio("verify", "--show", tmp_path / "show").stdout
    process = console()
    assert "was cut off: it had 4 entries, and has 3" in process.stderr.readline()
    process.kill()
    process.wait()
    process = console("--standby", mirror)
    until(lambda: peer.ask(process.address, "/studio/ping")["seq"] == 4)
    print("take over", file=process.stdin, flush=True)
    after = peer.next_json("/studio/state", lambda state: state["epoch"] == 2)
    assert pick(after, "bank opened seq") == (before["bank"], [6], 5)


@pytest.mark.linux("the size of a pipe")
@pytest.mark.parametrize("output", ["closed", "full"])
def test_a_console_goes_on_when_nobody_reads_its_warnings(spawn, peer, closing, tmp_path, output):
    import fcntl

    device = closing(RealLookingDevice())
    reading_end, writing_end = os.pipe()
    if output == "closed":
        os.close(reading_end)
    else:
        closing(os.fdopen(reading_end, "rb"))
        os.write(writing_end, bytes(fcntl.fcntl(writing_end, fcntl.F_GETPIPE_SZ)))
    flags = ("--show", tmp_path, *LOCAL, "--send", peer.address, "--device", device.url)
    process = spawn(*STUDIO, "console", "--headless", *flags, stderr=writing_end)
    os.close(writing_end)
    address = address_of(process)
    peer.ask(address, "/studio/start/boardwalk")
    log = tmp_path / "console.log"
    until(lambda: "Connected as" in log.read_text())
    device.die("cocked")
    until(lambda: "The die is cocked" in log.read_text())
    assert peer.ask(address, "/studio/roll", 6)["status"] == "ok"
    process.terminate()
    assert process.wait(PATIENCE) == 0
