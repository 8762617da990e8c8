"""Compiles the firmware, runs it in simavr, works its pins, and reads it with the real driver."""

import math
import os
import subprocess
from pathlib import Path

import pytest

from studio.app.running_show import RunningShow
from studio.common.resources import ASSETS
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects import native
from studio.hardware.dialects.native_protocol import Alive, Button, Die, Framer, Hello, Who, encode
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Start, Take
from tests.support import ANY_PORT, PATIENCE, Clock, pick, until

pytestmark = pytest.mark.linux("Debian's AVR compiler and simulator")

FIRMWARE = ASSETS / "firmware"
PINS = {**{n: f"D {n}" for n in range(2, 8)}, **{n: f"B {n - 8}" for n in range(8, 13)}, 13: "C 3"}
"""Button or face n is on pin n + 1, except button 12, which is on A3."""
TRAY = 7


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    subprocess.run(
        ["gcc", "-O2", Path(__file__).with_name("uno.c"), "-o", folder / "uno", "-lsimavr", "-lelf"], check=True
    )
    for sketch in ("button_box", "die_reader"):
        (folder / sketch).mkdir()
        flags = "-hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin"
        flags += " -fqbn arduino:avr:uno -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"
        places = [
            "-libraries",
            FIRMWARE / "libraries",
            "-build-path",
            folder / sketch,
            FIRMWARE / sketch / f"{sketch}.ino",
        ]
        subprocess.run(["arduino-builder", "-compile", *flags.split(), *places], check=True)
    return folder


class Uno:
    def __init__(self, built, sketch):
        import tty

        its_end, self.wire = os.openpty()
        tty.setraw(self.wire)
        command = [built / "uno", built / sketch / f"{sketch}.ino.elf", str(its_end)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, pass_fds=[its_end]
        )
        os.close(its_end)
        self.lamps, self._framer = set(), Framer()
        self.do(100)

    def do(self, *steps):
        """Each step is milliseconds to wait, or the inputs to close (n) and open (-n) as a tuple."""
        for step in steps:
            if isinstance(step, tuple):
                self.process.stdin.writelines(f"pin {PINS[abs(n) + 1]} {int(n < 0)}\n" for n in step)
            else:
                self.process.stdin.write(f"wait {round(step * 1000)}\n")
        print("mark", file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith("lamps"):
                self.lamps = {n for n in range(1, 17) if int(line.split()[1], 16) >> n - 1 & 1}
            if line == "mark\n":
                return self
        raise AssertionError("the firmware crashed")

    def said(self, kind):
        os.set_blocking(self.wire, False)
        return [line for line in self._framer.feed(os.read(self.wire, 65536)) if isinstance(line, kind)]

    def press(self, button):
        bounce = [(button,), 1, (-button,), 0.6, (button,), 2, (-button,), 0.4]
        return self.do(*bounce, (button,), 60, *bounce, 60)

    def throw(self, face):
        lifted = tuple(-n for n in range(1, 8))
        return self.do(lifted, 60, (TRAY, 1), 90, (-1, 3), 150, (-3, face), 500)

    def close(self):
        self.process.communicate(timeout=PATIENCE)
        os.close(self.wire)


@pytest.fixture
def box(built, closing):
    return closing(Uno(built, "button_box"))


@pytest.fixture
def tray(built, closing):
    return closing(Uno(built, "die_reader"))


def test_it_greets_at_power_up_and_on_a_sound_who_and_keeps_saying_alive(box):
    (hello,) = box.said(Hello)
    assert (hello.device, hello.simulated) == ("buttons", False)
    os.write(box.wire, b"x" * 300 + b"\nWHO*0000\n" + encode(Who()))
    assert box.do(300).said(Hello) == [hello]
    first, second, *_ = box.do(600).said(Alive)
    assert second.ms - first.ms == pytest.approx(250, abs=3)


def test_each_bouncing_button_is_one_press_and_a_spike_is_none(box):
    box.do((5,), 5, (-5,), 40)
    for button in range(1, 13):
        box.press(button)
    lines = box.said(Button)
    assert [(line.index, line.down) for line in lines] == [(n, down) for n in range(1, 13) for down in (True, False)]
    assert [line.n for line in lines] == list(range(1, 25))


def test_of_two_presses_the_earlier_is_reported_first(box):
    assert [line.index for line in box.do((9,), 1.5, (2,), 60).said(Button)] == [9, 2]


def test_the_die_is_reported_once_it_has_settled_and_a_knock_is_no_roll(tray):
    tray.throw(5).do((-5,), 10, (5,), 600).throw(5)
    assert [line.face for line in tray.said(Die)] == ["rolling", "5", "rolling", "5"]


def test_a_die_on_its_edge_is_cocked_but_one_in_the_hand_is_not(tray):
    tray.do((TRAY, 2, 3), 1600, (-TRAY, -2, -3), 1700)
    assert [line.face for line in tray.said(Die)] == ["rolling", "cocked", "rolling"]


def test_a_live_game_through_the_real_driver_with_lamps(box, tray, tmp_path, monkeypatch):
    # An emulated Uno's clock runs only while the test steps it, so on a busy machine it would seem late or silent.
    monkeypatch.setattr(native, "STALE_SECONDS", math.inf)
    monkeypatch.setattr(native, "SILENT_SECONDS", math.inf)
    devices = tuple(DeviceSettings(url=os.ttyname(uno.wire)) for uno in (box, tray))
    settings = Settings(osc=OscSettings(listen=ANY_PORT, send=()), device=devices)
    clock = Clock()
    with RunningShow(tmp_path, settings, live=True, clock=clock) as running_show:

        def take(pending, times):
            until(lambda: running_show.snapshot.view["pending"] == pending)
            for _ in range(times):
                clock.now += 1
                running_show.submit(Take())
            until(
                lambda: (
                    running_show.snapshot.view["pending"] is None and running_show.snapshot.view["phase"] != "reveal"
                )
            )

        running_show.submit(Start("boardwalk"))
        until(lambda: all(driver.health().light == "good" for driver in running_show.drivers))
        for face in (6, 5):
            tray.throw(face)
            take(face, 2)
        until(lambda: box.do(20).lamps == {11, 12})
        box.press(12)
        take("continue", 1)
        until(lambda: box.do(20).lamps == set())
        tray.throw(2)
        take(2, 1)
        assert pick(running_show.snapshot.view, "outcome winnings") == ("won", 100_000)
        assert [line.text for line in running_show.log.after(0) if line.level not in ("done", "note")] == []
