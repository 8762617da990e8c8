import binascii
import sys

import pytest

from studio.hardware.dialects.native_protocol import Alive, Button, Die, Framer, Hello, Lamp, Who, decode, encode

EXAMPLES = {
    b"WHO*E610": Who(),
    b"HELLO 1 tray-a 7f3a real*FF4F": Hello("tray-a", "7f3a", False),
    b"DIE 12 48211 4*1AAA": Die(12, 48211, "4"),
    b"BTN 13 50102 11 down*63B4": Button(13, 50102, 11, True),
    b"ALIVE 13 50500*9D25": Alive(13, 50500),
    b"LAMP 11 on*B2ED": Lamp(11, True),
}


def signed(body):
    return b"%s*%04X" % (body, binascii.crc_hqx(body, 0))


@pytest.mark.parametrize(("raw", "line"), EXAMPLES.items())
def test_the_documented_lines(raw, line):
    assert encode(line) == raw + b"\n"
    assert decode(raw) == decode(raw + b"\r") == line


def test_no_single_flipped_bit_passes_for_another_line():
    raw = b"DIE 12 48211 4*1AAA"
    for bit in range(8 * len(raw)):
        flipped = (int.from_bytes(raw) ^ 1 << bit).to_bytes(len(raw))
        assert decode(flipped) in (None, EXAMPLES[raw])


@pytest.mark.parametrize(
    "body", [b"DIE 1 2 7", b"DIE -1 2 3", b"DIE 1 2", b"BTN 1 2 x down", b"HELLO 1 a b fake", b"\xff"]
)
def test_a_well_signed_line_that_makes_no_sense_is_dropped(body):
    assert decode(signed(body)) is None


def test_a_line_is_80_bytes_at_most():
    longest = encode(Hello("x" * 59, "b", False))
    assert len(longest) == 80
    assert Framer().feed(longest + encode(Hello("x" * 60, "b", False))) == [Hello("x" * 59, "b", False), None]


def test_lines_may_be_split_anywhere():
    stream = b"\r\n".join(EXAMPLES) + b"\n"
    for cut in range(len(stream)):
        framer = Framer()
        assert framer.feed(stream[:cut]) + framer.feed(stream[cut:]) == list(EXAMPLES.values())


def test_endless_noise_costs_bounded_memory_and_the_next_line_is_read():
    framer = Framer()
    for _ in range(1000):
        framer.feed(b"x" * 4096)
    assert sum(map(sys.getsizeof, vars(framer).values())) < 200
    assert framer.feed(b"\nWHO*E610\n") == [None, Who()]
