"""Each simulator against its real driver, faults and all."""

import subprocess
import tomllib

import pytest

from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.hardware.dialects.interface import Control
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.settings.show_settings import load_settings
from studio.show.commands import Press, Start
from tests.hardware.test_driver import dropped, show_with_device, start_game
from tests.support import PATIENCE, STUDIO, until

NEEDS_PTY = pytest.mark.posix("a pseudo-terminal")
KINDS = [{}, {"kind": "lines"}, {"kind": "gpi"}]
KINDS += [pytest.param(kind, marks=NEEDS_PTY) for kind in ({"pty": True}, {"kind": "lines", "pty": True})]


def logged(running_show, words):
    return [line for line in running_show.log.after(0) if words in line.text]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_each_simulator_plays_a_rehearsal_and_cannot_touch_a_live_game(tmp_path, closing, kind):
    device = closing(SimulatedDevice(**kind))
    with show_with_device(tmp_path / "rehearsal", **device.settings) as running_show:
        start_game(running_show, "chest")
        device.press(2)
        until(lambda: running_show.snapshot.view["pending"] == 2)
    with show_with_device(tmp_path / "live", live=True, **device.settings) as running_show:
        running_show.submit(Start("chest"))
        until(lambda: running_show.snapshot.view["game"] and running_show.health()[-1].detail == "refused")
        device.press(2)
        until(lambda: [line for line in dropped(running_show) if "live show" in line.text])
        assert running_show.snapshot.view["seq"] == 1


@pytest.fixture
def device(closing):
    return closing(SimulatedDevice())


@pytest.fixture
def running_show(tmp_path, device):
    with show_with_device(tmp_path, url=device.url) as running_show:
        start_game(running_show, "chest")
        yield running_show


@pytest.mark.parametrize(("fault", "drops"), [("bounce", 4), ("delay", 0), ("noise", 0), ("reboot", 0)])
def test_through_a_fault_one_press_is_one_proposal(running_show, device, fault, drops):
    device.set_fault(fault)
    device.press(3)
    device.die("cocked")  # which comes last, and so shows that all the rest has arrived
    until(
        lambda: (
            logged(running_show, "cocked")
            and running_show.snapshot.view["pending"]
            and len(dropped(running_show)) == drops
        )
    )
    assert (running_show.snapshot.view["pending"], running_show.snapshot.view["seq"]) == (3, 2)
    assert (len(logged(running_show, "Restarted")), logged(running_show, "Missed")) == (fault == "reboot", [])


def test_of_two_presses_at_once_the_first_is_pending_and_the_second_waits(running_show, device):
    device.set_fault("double")
    device.press(3)
    assert len(until(lambda: running_show.snapshot.state.waiting_throws)) == 1
    assert running_show.snapshot.view["pending"] == 3


def test_a_press_while_unplugged_is_reported_missing_and_never_played_late(running_show, device):
    device.die("cocked")  # so that the driver knows where the count stands
    until(lambda: logged(running_show, "cocked"))
    device.set_fault("unplug")
    until(lambda: running_show.health()[-1].detail == "unplugged")
    device.button(3, True)
    device.set_fault("unplug", False)
    until(lambda: logged(running_show, "Missed 1"))
    assert running_show.snapshot.view["pending"] is None


def test_a_stuck_button_presses_once(running_show, device):
    device.set_fault("stuck")
    until(lambda: running_show.snapshot.view["pending"] == 1)
    running_show.submit(Press.REJECT)
    until(lambda: running_show.snapshot.view["pending"] is None)
    for index in (1, 4):
        device.press(index)
    assert until(lambda: running_show.snapshot.view["pending"]) == 4


def test_a_device_that_is_switched_off_is_logged_and_dropped(running_show, device):
    Services(running_show).device_checks().connected()[0].switch(off=True)
    device.press(3)
    assert "button 3" in until(lambda: dropped(running_show))[0].source
    until(lambda: not device.lamps)
    assert (running_show.snapshot.view["seq"], running_show.health()[-1].detail) == (1, "switched off")


@pytest.mark.parametrize("table", ["", '[device.buttons]\n3 = "pick 3"\n'])
def test_a_mapping_plays_at_once_and_is_saved_with_the_files_comments(tmp_path, device, table):
    text = f'# Ours\n[osc]\nlisten = "127.0.0.1:0"\nsend = []\n[[device]]\nurl = "{device.url}"\n{table}'
    (tmp_path / "show.toml").write_text(text)
    before = load_settings(tmp_path)
    with RunningShow(tmp_path, before, live=False) as running_show:
        start_game(running_show, "chest")
        checklist = Services(running_show).device_checks().connected()[0].checklist
        checklist.open()
        checklist.action_to_map = "hold"
        device.press(20)
        until(lambda: Control("buttons", "20") in checklist.heard)
        assert running_show.snapshot.view["seq"] == 1
        checklist.close()
        device.press(20)
        until(lambda: running_show.snapshot.view["hold"])
    assert load_settings(tmp_path).device[0].buttons == before.device[0].buttons | {20: Press.HOLD}
    assert (tmp_path / "show.toml").read_text().startswith("# Ours\n")


@pytest.mark.parametrize("flags", ["--listen 127.0.0.1:0", pytest.param("--pty --driver lines", marks=NEEDS_PTY)])
def test_a_script_plays_through_studio_sim(tmp_path, flags):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*STUDIO, "sim", "--headless", *flags.split()], text=True, **pipes) as sim:
        (settings,) = tomllib.loads("".join(iter(sim.stdout.readline, "# Ready.\n")))["device"]
        with show_with_device(tmp_path, **settings) as running_show:
            start_game(running_show, "boardwalk")
            print("juggle\nRoll 4", file=sim.stdin, flush=True)
            until(lambda: running_show.snapshot.view["pending"] == 4)
        assert "'juggle' is not an order" in sim.communicate(timeout=PATIENCE)[1]
    assert sim.returncode == 2
