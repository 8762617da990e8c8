"""Who may, and how much."""

import contextlib
import json
import shutil
import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.common.errors import Denied
from studio.common.log import Log
from studio.control.show_thread import ShowThread
from studio.osc.console import remote_limits, routes
from studio.osc.console.remote_limits import RemoteLimits
from studio.osc.transport import network
from studio.osc.transport.network import read_sender
from studio.osc.transport.packets import Malformed, parse
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import ConsoleCommand, LockRemotes
from studio.show.sources import CONSOLE, Source
from tests.osc.command_addresses import COMMAND_ADDRESSES
from tests.osc.test_packets import bundle
from tests.support import OSC, UNSHARE, Clock, packet, pick, until


def admitted(door, peer, tries):
    count = 0
    for _ in range(tries):
        with contextlib.suppress(Denied):
            door.admit(peer)
            count += 1
    return count


def test_each_sender_has_its_own_rate_and_loopback_has_thousands_a_second(tmp_path):
    door = RemoteLimits([read_sender("10.0.0.0/24")], tmp_path, clock := Clock())
    hosts = [network.Peer(host, 1) for host in ("127.0.0.1", "10.0.0.5", "10.0.0.6", "10.0.1.5")]
    assert [admitted(door, host, 11_000) for host in hosts] == [10_000, 200, 200, 0]
    clock.now += 1
    assert [admitted(door, host, 6000) for host in hosts] == [5000, 100, 100, 0]
    assert admitted(door, network.Peer("10.0.0.5", 2), 9) == 0
    assert sum(door.may_answer(hosts[-1]) for _ in range(99)) == 20


def test_a_flood_of_good_commands_leaves_the_last_of_the_disk(tmp_path, monkeypatch):
    door = RemoteLimits([], tmp_path)
    monkeypatch.setattr(remote_limits, "LEAST_FREE_MB", shutil.disk_usage(tmp_path).total)
    for _ in range(remote_limits.COMMANDS_BEFORE_DISK_CHECKS - 1):
        door.admit_to_journal()
    with pytest.raises(Denied, match="Free some space"):
        door.admit_to_journal()
    door.admit_to_journal(urgent=True)
    monkeypatch.setattr(remote_limits, "LEAST_FREE_MB", 0)
    door.admit_to_journal()


def test_a_flood_of_refusals_is_logged_within_bounds_and_hides_nobody_elses():
    log = Log()
    for port in range(20_000):
        remote = Source("osc", f"OSC 10.0.0.5:{port}")
        log.write("dropped", "No", remote, remote.sender)
    log.write("dropped", "The die", "Tray die 4")
    *flood, last = log.after(0)
    assert (len(flood) < 400, last.text.startswith("The die"), "more were dropped" in last.text) == (True, True, True)


def test_the_floor_and_then_other_remotes_go_ahead_of_a_flood_which_keeps_its_own_order(table):
    runner, served = ShowThread(table.controller, table.log), []
    flooder, deck = Source("osc", "flooder"), Source("osc", "deck")
    with pytest.raises(Denied, match="Too many"):
        for number in range(9999):
            runner.submit(Press.PING, flooder, lambda reply, number=number: served.append(number))
    for source in (deck, CONSOLE):
        runner.submit(Press.PING, source, lambda reply, source=source: served.append(source))
    runner.start()
    runner.close()
    assert served == [CONSOLE, *range(64), deck, *range(64, 4096)]


def test_a_stream_of_harmless_commands_cannot_make_the_operators_take_stale(table):
    table.do(Start("boardwalk"), Propose(6), source=OSC)
    seen = table.view["seq"]
    table.do(Press.SHOW, Press.RESUME, source=OSC)
    table.do(Take(seen))


def test_the_lock_denies_remotes_but_not_the_floor_and_outlasts_a_game_and_a_restart(table):
    table.do(LockRemotes(True), Start("boardwalk"))
    table.restart()
    assert [table.send(command, OSC).status for command in (Propose(6), Press.HOLD, Press.PING)] == [
        "denied",
        "denied",
        "ok",
    ]
    assert table.send(LockRemotes(False), OSC).status == "denied"
    table.do(Propose(6), LockRemotes(False))
    table.do(Take(), source=OSC)


def test_no_address_reaches_a_ruling_or_a_loading():
    for address in COMMAND_ADDRESSES:
        for arguments in ((), (1,), ("undo",)):
            with contextlib.suppress(routes.Refused):
                command = routes.command_for(routes.Message(address.replace("/N", "/1"), arguments))
                assert not isinstance(command, ConsoleCommand)


BEYOND_LOOPBACK = """
import json, subprocess, sys
from studio.osc.transport.network import Address
from tests.support import STUDIO, Peer, played
for setup in ("link set lo up", *(f"addr add 10.9.0.{n}/32 dev lo" for n in (1, 2, 3))):
    subprocess.run(["ip", *setup.split()], check=True)
console, board = Address("10.9.0.1", 9300), Address("10.9.0.1", 9301)
friend, stranger = Peer("10.9.0.2"), Peer("10.9.0.3")
start = lambda *flags: subprocess.Popen([*STUDIO, *flags, "--allow", "10.9.0.2"], stdout=-1, stderr=-2, text=True)
desk = start("console", "--headless", "--show", sys.argv[1], "--listen", str(console), "--send", "127.0.0.1:1")
wall = start("board", "--screen", "none", "--listen", str(board))
try:
    desk.stdout.readline(), wall.stdout.readline()
    addresses = ("/studio/hold", "/studio/subscribe")
    asked = [sender.ask(console, address)["status"] for address in addresses for sender in (stranger, friend)]
    stranger.send(board, "/studio/state", json.dumps(played("chest")))
    print(json.dumps([asked, friend.query(board)["show"], wall.stdout.readline(), stranger.waiting()]))
finally:
    desk.kill(), wall.kill()
"""


@pytest.mark.linux("network namespaces")
def test_beyond_loopback_only_listed_senders_are_obeyed_and_the_rest_are_denied_and_logged(tmp_path):
    alone = [*UNSHARE, sys.executable, "-c", BEYOND_LOOPBACK, tmp_path]
    asked, shown, warning, leaked = json.loads(subprocess.check_output(alone, timeout=90))
    assert (asked, shown, leaked) == (["denied", "ok", "denied", "ok"], None, [])
    assert "Denied 10.9.0.3" in warning
    assert "10.9.0.3 is not an allowed sender" in (tmp_path / "console.log").read_text()


SEEDS = [bundle(packet("/studio/roll", 4), bundle(packet("/studio/take"))), packet("/studio/start/chest", "Sam", "1,2")]
corrupted = st.builds(
    lambda seed, edits, cut: bytes(dict(edits).get(at, byte) for at, byte in enumerate(seed))[: len(seed) - cut],
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 80), st.integers(0, 255)), min_size=1, max_size=4),
    st.sampled_from([0, 0, 1, 4, 8]),
)


def test_no_packet_that_fails_the_check_hangs_the_listener_or_changes_a_game(running_show, peer):
    running_show.submit(Start("boardwalk")).result()
    before, threads = running_show.snapshot.view, set(threading.enumerate())

    @given(corrupted | st.binary(max_size=200) | st.binary(max_size=64).map(lambda raw: b"#bundle\0" + raw))
    @settings(max_examples=1000)
    def fuzz(raw):
        try:
            parse(raw)
        except Malformed:
            peer.send(running_show.address, raw)
            sent.append(raw)

    sent = []
    fuzz()
    until(lambda: running_show.sender.port.malformed_count == len(sent))
    assert (len(sent) > 500, pick(peer.ask(running_show.address, "/studio/ping"), "status")) == (True, ("ok",))
    assert running_show.snapshot.view == before
    assert set(threading.enumerate()) <= threads
