"""OSC over TCP, in both framings."""

import json
import socket
import struct
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.osc.transport import tcp_connections
from studio.osc.transport.packets import Malformed, parse
from studio.osc.transport.tcp_framing import StreamBroken, TcpFraming
from tests.support import PATIENCE, packet, pick, until

AWKWARD = packet("/studio/start/boardwalk", "\u06c0 Example")  # DB 80: it begins with SLIP's escape
PACKETS = [AWKWARD, packet("/studio/level", -64), packet("/studio/roll/4")]  # -64 ends with SLIP's END


def escaped(raw):
    return raw.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")


FRAMINGS = {
    "length": lambda raw: struct.pack(">I", len(raw)) + raw,
    "double END": lambda raw: b"\xc0" + escaped(raw) + b"\xc0",
    "single END": lambda raw: escaped(raw) + b"\xc0",
}


@pytest.mark.parametrize("framing", FRAMINGS)
def test_a_stream_split_anywhere_gives_the_same_packets(framing):
    stream = b"".join(map(FRAMINGS[framing], PACKETS))
    for cut in range(1, len(stream) + 1):
        reader = TcpFraming()
        assert reader.feed(stream[:cut]) + reader.feed(stream[cut:]) == PACKETS


@given(
    st.sampled_from([b"\0", b"\xc0"]), st.lists(st.binary(max_size=40) | st.sampled_from([b"\xc0", b"\xdb", bytes(3)]))
)
@settings(max_examples=300)
def test_no_stream_raises(first, reads):
    reader = TcpFraming()
    assert all(isinstance(packet, bytes | Malformed) for read in (first, *reads) for packet in reader.feed(read))


def test_an_endless_frame_costs_bounded_memory_and_the_next_is_read():
    reader = TcpFraming()
    assert [packet for _ in range(500) for packet in reader.feed(b"/" * 4096)] == []
    long, after = reader.feed(b"\xc0" + FRAMINGS["single END"](AWKWARD))
    assert (8192 < len(long) < 17_000, after) == (True, AWKWARD)


@pytest.mark.parametrize("opening", [b"POST / HTTP/1.1\r\n\r\n\xc0", b"\0\1\0\0"])
def test_a_web_request_or_an_absurd_length_ends_the_connection(running_show, closing, opening):
    assert isinstance(TcpFraming().feed(opening)[0], StreamBroken)
    client = closing(connect(running_show))
    client.sendall(opening + FRAMINGS["double END"](packet("/studio/hold")))
    assert (client.recv(99), running_show.snapshot.view["seq"]) == (b"", 0)


def connect(running_show):
    return socket.create_connection((running_show.address.host, running_show.address.port), PATIENCE)


def replies(client, count):
    reader, packets = TcpFraming(), []
    while len(packets) < count:
        packets += reader.feed(client.recv(4096))
    return [json.loads(parse(packet)[0].arguments[0]) for packet in packets]


@pytest.mark.parametrize("framing", FRAMINGS)
def test_commands_are_obeyed_logged_with_their_sender_and_answered_in_the_same_framing(running_show, closing, framing):
    client = closing(connect(running_show))
    client.sendall(b"".join(map(FRAMINGS[framing], [AWKWARD, b"/bad", PACKETS[2]])))
    client.shutdown(socket.SHUT_WR)
    assert client.recv(1, socket.MSG_PEEK) == (b"\0" if framing == "length" else b"\xc0")
    assert [reply["status"] for reply in replies(client, 2)] == ["ok", "ok"]
    assert pick(running_show.snapshot.view, "contestant pending") == ("\u06c0 Example", 4)
    assert running_show.log.after(0)[-1].source == f"OSC 127.0.0.1:{client.getsockname()[1]} TCP"


@pytest.mark.linux("liblo's tools")
@pytest.mark.parametrize("transport", ["udp", "tcp"])
def test_liblo_plays_a_move(running_show, transport):
    for seq, message in enumerate((["start/boardwalk", "s", "Zoë"], ["roll", "h", "6"], ["take", "T"]), 1):
        subprocess.run(
            ["oscsend", f"osc.{transport}://{running_show.address}", f"/studio/{message[0]}", *message[1:]], check=True
        )
        until(lambda seq=seq: running_show.snapshot.view["seq"] == seq)
    assert pick(running_show.snapshot.view, "contestant bank") == ("Zoë", 6000)


def test_dead_connections_cannot_lock_a_sender_out(running_show, closing):
    idle = [closing(connect(running_show)) for _ in range(tcp_connections.MAX_CONNECTIONS_PER_HOST)]
    fresh = closing(connect(running_show))
    fresh.sendall(FRAMINGS["length"](packet("/studio/ping")))
    assert (replies(fresh, 1)[0]["status"], idle[0].recv(9)) == ("ok", b"")


def test_a_subscriber_that_never_reads_is_dropped_and_delays_nothing(running_show, closing, peer, monkeypatch):
    monkeypatch.setattr(tcp_connections, "MAX_UNREAD", 1000)
    deaf = closing(socket.socket())
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.settimeout(PATIENCE)
    deaf.connect((running_show.address.host, running_show.address.port))
    asking = FRAMINGS["length"](packet("/studio/subscribe")) * 50
    with pytest.raises(ConnectionError):
        until(lambda: deaf.sendall(asking))
    assert peer.ask(running_show.address, "/studio/hold")["status"] == "ok"
