import pytest

from studio.common.log import Log
from studio.hardware.buttons import DEFAULT_BUTTONS, lit_buttons
from studio.hardware.dialects.interface import DeviceContext
from studio.hardware.dialects.native import NativeDialect
from studio.hardware.dialects.native_protocol import Alive, Button, Die, Hello, Lamp, Who
from studio.show.commands import LateThrow, Propose, Start
from studio.show.for_operator.prompts import prompts_for
from studio.show.state import ShowState

IDLE = prompts_for(ShowState(), live=False)
HELLO = Hello("tray-a", "7f3a", False)


class Bench:
    def __init__(self, *lines, live=False, wanted_id=None):
        self.sent, self.log = [], Log()
        context = DeviceContext(
            "Tray", live, lambda command, source: self.sent.append(getattr(command, "value", command)), self.log
        )
        self.dialect = NativeDialect(context, DEFAULT_BUTTONS, lambda: IDLE, wanted_id)
        self.hear(*lines)

    def hear(self, *lines, now=0.0):
        for line in lines:
            self.dialect.receive(line, now)

    @property
    def warnings(self):
        return [line.text for line in self.log.after(0) if line.level == "warning"]


def test_it_asks_who_every_half_second_until_answered():
    bench = Bench()
    assert [bench.dialect.lines_due(frozenset(), now) for now in (0, 0.4, 0.5)] == [[Who()], [], [Who()]]
    bench.hear(HELLO, now=1)
    assert Who() not in bench.dialect.lines_due(frozenset(), 1.1)


def test_lines_before_hello_are_dropped():
    assert Bench(Die(1, 0, "4"), HELLO, Die(2, 0, "5")).sent == [5]


def test_a_repeat_is_dropped_even_after_a_reconnection():
    bench = Bench(HELLO, Die(1, 0, "4"), Die(1, 0, "4"))
    bench.dialect.connected(0)
    bench.hear(HELLO, Die(1, 0, "4"), Die(2, 0, "5"))
    assert (bench.sent, bench.warnings) == ([4, 5], [])


@pytest.mark.parametrize(("line", "sent"), [(Die(4, 0, "5"), [4, 5]), (Alive(3, 0), [4])])
def test_a_gap_warns_the_operator_once(line, sent):
    bench = Bench(HELLO, Die(1, 0, "4"), line, Alive(line.n, 0))
    assert bench.sent == sent
    assert [text[:8] for text in bench.warnings] == ["Missed 2"]


def test_a_new_boot_counts_from_one_again():
    assert Bench(HELLO, Die(7, 0, "4"), Hello("tray-a", "0001", False), Die(1, 0, "5")).sent == [4, 5]


def test_a_restart_whose_greeting_was_lost_is_noticed():
    assert Bench(HELLO, Die(7, 0, "4"), Alive(0, 0)).dialect.lines_due(frozenset(), 0) == [Who()]


def test_rolling_and_cocked_propose_nothing_and_cocked_warns():
    bench = Bench(HELLO, Die(1, 0, "rolling"), Die(2, 0, "cocked"))
    assert bench.sent == []
    assert "cocked" in bench.warnings[0]


def test_the_default_buttons_and_no_hardware_take():
    presses = [Button(n, 0, n, True) for n in range(1, 14)]
    assert Bench(HELLO, *presses).sent == [*range(1, 11), "stop", "continue"]


@pytest.mark.parametrize("hello", [Hello("x", "1", simulated=True), Hello("x", "1", False, version=2)])
def test_a_simulator_or_another_protocol_is_refused_when_live(hello):
    bench = Bench(hello, Die(1, 0, "4"), live=True)
    assert (bench.sent, bench.dialect.health(0).detail) == ([], "refused")


def test_a_device_with_another_id_is_named_and_cannot_play():
    bench = Bench(HELLO, Die(1, 0, "4"), wanted_id="tray-b")
    assert (bench.sent, bench.dialect.health(0).detail, bench.dialect.is_wrong_device(0)) == ([], "wrong device", True)


def test_silence_and_a_stuck_button_are_named():
    bench = Bench(HELLO, Button(1, 0, 7, True))
    assert bench.dialect.health(0.5).light == "good"
    assert bench.dialect.health(1).detail == "silent 1 s"
    bench.hear(Alive(1, 0), now=6)
    assert bench.dialect.health(6).detail == "button 7 stuck"


def test_lamps_light_the_buttons_that_count_and_only_changes_are_sent(table):
    def lit():
        return lit_buttons(DEFAULT_BUTTONS, table.snapshot.prompts)

    table.do(Start("chest"))
    table.play("3")
    assert lit() == {11, 12}
    dialect = Bench(HELLO).dialect
    assert len(dialect.lines_due(lit(), 0)) == 12
    table.do(Propose("continue"))
    assert dialect.lines_due(lit(), 0) == [Lamp(11, False), Lamp(12, False)]
    table.play("continue")
    assert lit() == {1, 2, 4, 5, 6, 7, 8, 9, 10}


def test_noise_is_logged_but_only_now_and_then():
    bench = Bench(None, HELLO, *[None] * 1000)
    bench.hear(None, now=6)
    assert [line.text.partition(".")[0] for line in bench.log.after(1)] == [
        "Garbled line number 1",
        "Garbled line number 1001",
    ]


def keep_alive(bench, seconds, rate=1.0):
    for quarter in range(int(seconds * 4) + 1):
        bench.hear(Alive(0, int(quarter * 250 * rate)), now=quarter / 4)


def test_a_roll_that_was_held_up_only_waits_with_a_warning_and_the_next_is_not():
    bench = Bench(HELLO)
    keep_alive(bench, 2)
    bench.hear(Die(1, 2100, "4"), Alive(1, 2250), Alive(1, 9900), Die(2, 9950, "5"), now=10)
    assert bench.sent == [LateThrow(Propose(4, "roll")), 5]
    assert bench.warnings == ["The roll (4) from Tray came 8 s late, and was not played. Check it with the floor."]


@pytest.mark.parametrize("rate", [0, 0.995, 1.005])
def test_a_device_whose_clock_is_stopped_slow_or_fast_is_still_heard(rate):
    bench = Bench(HELLO)
    keep_alive(bench, 3600, rate)
    bench.hear(Die(1, int(3_600_100 * rate), "4"), now=3600.1)
    assert bench.sent == [4]
