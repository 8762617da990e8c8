"""What needs a network that can break. Each scenario runs in a network namespace of its own, as a child process."""

import json
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from studio.app.running_show import RunningShow
from studio.common.files.network_shares import is_on_a_share
from studio.common.files.user_files import check_model
from studio.osc.transport.network import BOARD_ADDRESS, Address, read_destination
from studio.settings.show_settings import Settings
from studio.show.commands import Start
from tests.support import CHECKOUT, PATIENCE, STUDIO, UNSHARE, Peer, until

CARD = "192.0.2.5"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def show_with(folder, **tables):
    osc = {"listen": "127.0.0.1:0", "send": []}
    return RunningShow(folder, check_model(Settings, {"osc": osc, **tables}, "show.toml"), False)


def health_of(show, name):
    return next(health for health in show.health() if health.name == name)


def listener(port):
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.settimeout(PATIENCE)
    udp.bind(("", port))
    return udp


def gear_loses_power_and_comes_back(folder):
    """Taking its address away loses every packet, and sends no FIN or reset."""
    tray, mixer = (socket.create_server((CARD, port)) for port in (4001, 8099))
    device = {"url": f"socket://{CARD}:4001", "name": "Tray", "driver": "lines", "text": {"PING": "nothing"}}
    destination = {"mixer": {"protocol": "text", "address": f"{CARD}:8099", "rehearsal": True}}
    cue = {"on": "start", "to": "mixer", "send": "NAME {contestant}"}
    with show_with(folder, device=[device], destination=destination, cue=[cue]) as show:

        def lights():
            return {health_of(show, name).light for name in ("Tray", "mixer")}

        def accept_both():
            connections = tray.accept()[0], mixer.accept()[0]
            until(lambda: connections[0].send(b"PING\n") and lights() == {"good"})
            return connections

        old_connections = accept_both()
        ip(f"address del {CARD}/24 dev lo")
        show.submit(Start("chest", "Too Late"))
        until(lambda: lights() == {"bad"})
        assert any("may have missed NAME" in line.text for line in show.log.after(0))
        ip(f"address add {CARD}/24 broadcast + dev lo")
        _, new = accept_both()
        show.submit(Start("boardwalk", "In Time"))
        assert new.recv(99) == b"NAME In Time\r\n"
        old_connections[1].setblocking(False)
        with pytest.raises((BlockingIOError, ConnectionResetError)):  # Nothing arrived there late.
            old_connections[1].recv(99)


def broadcast_and_multicast_are_sent(folder):
    osc, art_net, sacn = listener(8000), listener(6454), listener(5568)
    sacn.setsockopt(
        socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton("239.255.1.44") + socket.inet_aton(CARD)
    )
    destinations = {
        "desk": {"address": "192.0.2.255:8000", "rehearsal": True},
        "node": {"protocol": "artnet", "address": "192.0.2.255", "rehearsal": True},
        "rig": {"protocol": "sacn", "address": "multicast", "interface": CARD, "rehearsal": True},
    }
    fixtures = [{"game": "chest", "to": name, "universe": 300} for name in ("node", "rig")]
    cue = {"on": "start", "to": "desk", "send": "/go"}
    with show_with(folder, destination=destinations, fixture=fixtures, cue=[cue]) as show:
        show.submit(Start("chest"))
        assert osc.recv(999).startswith(b"/go")
        assert art_net.recv(999).startswith(b"Art-Net")
        assert b"ASC-E1.17" in sacn.recv(999)


def a_console_on_a_network_card_reaches_its_own_board(folder):
    board = '[[board]]\nname = "Wall"\nlisten = "127.0.0.1:9301"\nscreen = "none"'
    (folder / "show.toml").write_text(f'[osc]\nlisten = "{CARD}:9300"\nallow = ["192.0.2.0/24"]\n{board}')
    with subprocess.Popen([*STUDIO, "console", "--headless", "--show", folder], stdout=subprocess.PIPE) as console:
        try:
            console.stdout.readline()
            remote, watcher = Peer(CARD), Peer()
            seq = remote.ask(Address(CARD, 9300), "/studio/start/chest")["seq"]

            def board_has_it():
                watcher.send(BOARD_ADDRESS, "/studio/query")
                return any(json.loads(ack)["seq"] == seq for _, ack in watcher.waiting())

            until(board_has_it)
        finally:
            console.terminate()


def only_an_allowed_remote_can_subscribe_to_feedback(folder):
    ip("address add 192.0.2.6/24 dev lo")
    console = Address(CARD, 9300)
    settings = check_model(Settings, {"osc": {"listen": str(console), "allow": [CARD], "send": []}}, "show.toml")
    with RunningShow(folder, settings, False):
        allowed, stranger = Peer(CARD), Peer("192.0.2.6")
        replies = [remote.ask(console, "/studio/subscribe", "feedback") for remote in (stranger, allowed)]
        assert [reply["status"] for reply in replies] == ["denied", "ok"]
        until(lambda: any(address == "/studio/now/complete" for address, _ in allowed.waiting()))
        assert stranger.waiting() == []


SCENARIOS = [
    only_an_allowed_remote_can_subscribe_to_feedback,
    gear_loses_power_and_comes_back,
    broadcast_and_multicast_are_sent,
    a_console_on_a_network_card_reaches_its_own_board,
]


@pytest.mark.linux("network namespaces")
@pytest.mark.parametrize("scenario", [scenario.__name__ for scenario in SCENARIOS])
def test_in_a_network_of_its_own(scenario):
    command = [*UNSHARE, sys.executable, "-m", "tests.system.test_real_network", scenario]
    subprocess.run(command, cwd=CHECKOUT, check=True, timeout=4 * PATIENCE)


def test_a_zero_padded_address_is_decimal_as_desks_show_it():
    assert str(read_destination("127.000.000.020:8000")) == "127.0.0.20:8000"


@pytest.mark.posix("Windows names a share in the path itself")
def test_the_nearest_mount_says_whether_a_folder_is_on_a_share(monkeypatch):
    mounts = [("/", "ext4"), ("/mnt/office", "cifs"), ("/mnt/office/stick", "vfat")]
    partitions = [SimpleNamespace(mountpoint=where, fstype=kind) for where, kind in mounts]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: partitions)
    folders = ["/mnt/office/show", "/mnt/office/stick/show", "/mnt/office-copy"]
    assert [is_on_a_share(Path(folder)) for folder in folders] == [True, False, False]


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))] == [], "needs its own network"
    ip("link set lo up multicast on")
    ip(f"address add {CARD}/24 broadcast + dev lo")
    with tempfile.TemporaryDirectory() as folder:
        globals()[sys.argv[1]](Path(folder))
