"""A whole running show, driven over real UDP."""

import json

import pytest

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.osc.transport.network import Address
from studio.settings.show_settings import OscSettings, Settings
from tests.osc.test_packets import bundle
from tests.support import IN_ORDER, Peer, packet, pick, until


@pytest.fixture
def ask(running_show, peer):
    return lambda *message: peer.ask(running_show.address, *message)


@pytest.mark.parametrize(
    "message",
    [("/studio/roll", 4), ("/studio/roll", 4.0), ("/studio/roll", "4"), ("/studio/roll/4",), ("/studio/roll/4", 1.0)],
)
def test_a_roll_in_each_of_its_forms(running_show, ask, message):
    ask("/studio/start/boardwalk", "Zoë Example")
    assert ask(*message) == {"address": message[0], "status": "ok", "seq": 2}
    assert pick(running_show.snapshot.view, "pending contestant") == (4, "Zoë Example")


def test_every_command_address_plays_its_part(running_show, ask, peer):
    script = [
        (("/studio/start/chest", "", ",".join(map(str, IN_ORDER))), "phase", "input"),
        (("/studio/pick/7", True), "pending", 7),
        (("/studio/reject", 1), "pending", None),
        (("/studio/pick", "c"), "pending", 3),
        (("/studio/take",), "bank", 3000),
        (("/studio/take-at", 5), "phase", "offer"),
        (("/studio/continue",), "pending", "continue"),
        (("/studio/stop",), "pending", "stop"),
        (("/studio/hold",), "hold", True),
        (("/studio/resume",), "hold", False),
        (("/studio/clear",), "visible", False),
        (("/studio/show",), "visible", True),
        (("/studio/take",), "winnings", 3000),
        (("/studio/demo",), "demo", True),
        (("/studio/host-text", "Stretch"), "host_text", "Stretch"),
        (("/studio/level", -6.0), "level", -6),
        (("/studio/mute",), "mute", True),
        (("/studio/unmute",), "mute", False),
        (("/studio/ping",), "seq", 18),
    ]
    for message, key, value in script:
        assert ask(*message)["status"] == "ok"
        states = [json.loads(heard[1]) for heard in peer.heard if heard[0] == "/studio/state"]
        assert states[-1][key] == value, message


@pytest.mark.parametrize(
    "message",
    [
        ("/studio/*",),
        ("/studio/" + "*" * 30 + "x",),
        ("/studio/{take,hold}",),
        ("/studio/roll/?",),
        ("/studio/hold/",),
        ("/studio/hold", 2),
        ("/studio/hold", "1"),
        ("/studio/roll",),
        ("/studio/roll", 4.5),
        ("/studio/roll", float("nan")),
        ("/studio/roll", True),
        ("/studio/roll", 7),
        ("/studio/roll", 4, 5),
        ("/studio/pick", 4),
        ("/studio/take-at", "soon"),
        ("/studio/start/chest", "Sam", "1,2,3"),
        ("/studio/start/boardwalk", "Sam", "1000"),
        ("/studio/start/boardwalk", 5),
    ],
)
def test_a_bad_command_is_answered_with_its_error_and_changes_nothing(running_show, ask, message):
    ask("/studio/start/boardwalk")
    reply = ask(*message)
    assert pick(reply, "address status seq") == (message[0], "error", 1)
    assert reply["error"]
    assert running_show.snapshot.view["seq"] == 1


@pytest.mark.parametrize(
    "message",
    [
        *(("/studio/hold", release) for release in (0, 0.0, False)),
        ("/studio/start/chest", 0.0),
        ("/studio/roll/4", 0),
        *(
            (address, "{}")
            for address in ("/studio/reply", "/studio/ack", "/studio/state", "/studio/cue/win", "/studio/now/bank")
        ),
        (bundle(packet("/studio/hold"), b"junk"),),
    ],
)
def test_releases_malformed_packets_and_our_own_addresses_get_no_answer(running_show, ask, peer, message):
    peer.send(running_show.address, *message)
    assert pick(ask("/studio/ping"), "address seq") == ("/studio/ping", 0)


def test_a_bundle_runs_in_order_at_once_and_a_doubled_take_acts_once(running_show, peer):
    addresses = ["/studio/start/boardwalk", "/studio/roll/6", "/studio/take", "/studio/take"]
    peer.send(running_show.address, bundle(*map(packet, addresses), when=2**64 - 1))
    assert [peer.next_json("/studio/reply")["status"] for _ in addresses] == ["ok", "ok", "ok", "error"]
    assert running_show.snapshot.view["phase"] == "reveal"


def test_a_subscriber_gets_the_state_and_changes_nothing(running_show, closing):
    assert pick(closing(Peer()).state(running_show.address), "seq phase game") == (0, "idle", None)


def test_a_board_is_green_only_once_it_answers(running_show, peer):
    assert (running_show.health()[1].light, running_show.health()[1].detail) == ("unknown", "sent, no reply")
    ack = json.dumps({"name": "Wall", "show": running_show.snapshot.view["show"], "epoch": 1, "seq": 0})
    until(lambda: peer.send(running_show.address, "/studio/ack", ack) or running_show.health()[1].light == "good")
    assert running_show.health()[1].name == "Wall"


def test_listening_beyond_loopback_needs_a_list_of_senders(tmp_path):
    with pytest.raises(Refused, match="--allow"):
        RunningShow(tmp_path, Settings(osc=OscSettings(listen=Address("0.0.0.0", 0), send=())), live=False)


def test_a_port_in_use_is_named_and_the_folder_is_let_go(tmp_path, peer):
    for _ in range(2):
        with pytest.raises(Refused, match=f"{peer.address} is in use"):
            RunningShow(tmp_path, Settings(osc=OscSettings(listen=peer.address, send=())), live=False)
