import contextlib
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.osc.transport.packets import Malformed, Message, build, parse
from tests.support import packet

TAKE = packet("/studio/take")


def bundle(*elements, when=1):
    return b"#bundle\0" + struct.pack(">Q", when) + b"".join(struct.pack(">i", len(e)) + e for e in elements)


def nested(depth):
    return bundle(nested(depth - 1)) if depth else TAKE


def test_a_bundle_is_read_in_order_whatever_its_time_tags():
    messages = parse(bundle(bundle(packet("/a", 1), when=2**63), packet("/b", "é", 0.5, True), when=2**62))
    assert messages == [Message("/a", (1,)), Message("/b", ("é", 0.5, True))]


def test_an_address_with_no_type_tags_has_no_arguments():
    assert parse(b"/studio/take\0\0\0\0") == [Message("/studio/take")]


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b"#bundle\0",
        bundle() + struct.pack(">i", -4),
        bundle() + struct.pack(">i", 400) + TAKE,
        bundle(TAKE, b"junk"),
        bundle(*[packet("/a")] * 257),
        nested(9),
        packet("/a", 4)[:-4],
        packet("/a", 4.0)[:-2],
        packet("/a", 4) + b"more",
        b"/a\0\0,Q\0\0",
        b"/a\0\0i\0\0\0\0\0\0\1",
        b"/a\0\0,s\0\0\xff\xfe\0\0",
        b"/a\0\0,s\0\0abcd",
        b"/a\0\0,b\0\0\xff\xff\xff\xfc",
        packet("/a", "x" * 9000),
    ],
    ids=range(16),
)
def test_a_malformed_packet_gives_no_message_at_all(raw):
    with pytest.raises(Malformed):
        parse(raw)


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 255)), max_size=4), st.integers(0, 25))
@settings(max_examples=1500)
def test_no_corruption_raises_anything_else(edits, words):
    raw = bytearray(bundle(packet("/studio/roll", 4, "x", b"ab", 1.5), bundle(TAKE)))
    for at, byte in edits:
        raw[at % len(raw)] = byte
    for candidate in (raw, raw[: 4 * words], raw[20:]):
        with contextlib.suppress(Malformed):
            assert all(message.address.startswith("/") for message in parse(bytes(candidate)))


def test_we_send_only_ints_and_strings():
    assert b",isi\0" in build("/a", 7, "x", True)
