"""Each simulator against its real driver, faults and all."""

import subprocess
import tomllib

import pytest

from studio.app.running_show import Rig
from studio.hardware.checklist import Checklist
from studio.hardware.dialects.interface import Control
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.settings.show_settings import load_settings
from studio.show.commands import Press, Start
from tests.hardware.test_driver import dropped, rig_with, start_game
from tests.support import PATIENCE, STUDIO, until

KINDS = [{}, {"pty": True}, {"kind": "lines"}, {"kind": "lines", "pty": True}, {"kind": "gpi"}]


def logged(rig, words):
    return [line for line in rig.log.after(0) if words in line.text]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_each_simulator_plays_a_rehearsal_and_cannot_touch_a_live_game(tmp_path, closing, kind):
    device = closing(SimulatedDevice(**kind))
    with rig_with(tmp_path / "rehearsal", **device.settings) as rig:
        start_game(rig, "chest")
        device.press(2)
        until(lambda: rig.snapshot.view["pending"] == 2)
    with rig_with(tmp_path / "live", live=True, **device.settings) as rig:
        rig.submit(Start("chest"))
        until(lambda: rig.snapshot.view["game"] and rig.health()[-1].detail == "refused")
        device.press(2)
        until(lambda: [line for line in dropped(rig) if "live show" in line.text])
        assert rig.snapshot.view["seq"] == 1


@pytest.fixture
def device(closing):
    return closing(SimulatedDevice())


@pytest.fixture
def rig(tmp_path, device):
    with rig_with(tmp_path, url=device.url) as rig:
        start_game(rig, "chest")
        yield rig


@pytest.mark.parametrize(("fault", "drops"), [("bounce", 4), ("double", 1), ("delay", 0), ("noise", 0), ("reboot", 0)])
def test_through_a_fault_one_press_is_one_proposal(rig, device, fault, drops):
    device.set_fault(fault)
    device.press(3)
    device.die("cocked")  # which comes last, and so shows that all the rest has arrived
    until(lambda: logged(rig, "cocked") and rig.snapshot.view["pending"] and len(dropped(rig)) == drops)
    assert (rig.snapshot.view["pending"], rig.snapshot.view["seq"]) == (3, 2)
    assert (len(logged(rig, "Restarted")), logged(rig, "Missed")) == (fault == "reboot", [])


def test_a_press_while_unplugged_is_reported_missing_and_never_played_late(rig, device):
    device.die("cocked")  # so that the driver knows where the count stands
    until(lambda: logged(rig, "cocked"))
    device.set_fault("unplug")
    until(lambda: rig.health()[-1].detail == "unplugged")
    device.button(3, True)
    device.set_fault("unplug", False)
    until(lambda: logged(rig, "Missed 1"))
    assert rig.snapshot.view["pending"] is None


def test_a_stuck_button_presses_once(rig, device):
    device.set_fault("stuck")
    until(lambda: rig.snapshot.view["pending"] == 1)
    rig.submit(Press.REJECT)
    until(lambda: rig.snapshot.view["pending"] is None)
    for index in (1, 4):
        device.press(index)
    assert until(lambda: rig.snapshot.view["pending"]) == 4


def test_a_device_that_is_switched_off_is_logged_and_dropped(rig, device):
    rig.switch(rig.drivers[0], off=True)
    device.press(3)
    assert "button 3" in until(lambda: dropped(rig))[0].source
    until(lambda: not device.lamps)
    assert (rig.snapshot.view["seq"], rig.health()[-1].detail) == (1, "switched off")


@pytest.mark.parametrize("table", ["", '[device.buttons]\n3 = "pick 3"\n'])
def test_a_mapping_plays_at_once_and_is_saved_with_the_files_comments(tmp_path, device, table):
    text = f'# Ours\n[osc]\nlisten = "127.0.0.1:0"\nsend = []\n[[device]]\nurl = "{device.url}"\n{table}'
    (tmp_path / "show.toml").write_text(text)
    with Rig(tmp_path, before := load_settings(tmp_path), live=False) as rig:
        start_game(rig, "chest")
        checklist = Checklist(rig.drivers[0].dialect, lambda *mapping: rig.remap(rig.drivers[0], *mapping))
        checklist.mapping = "hold"
        device.press(20)
        until(lambda: Control("buttons", "20") in checklist.heard)
        assert rig.snapshot.view["seq"] == 1
        checklist.close()
        device.press(20)
        until(lambda: rig.snapshot.view["hold"])
    assert load_settings(tmp_path).device[0].buttons == before.device[0].buttons | {20: Press.HOLD}
    assert (tmp_path / "show.toml").read_text().startswith("# Ours\n")


@pytest.mark.parametrize("flags", ["--listen 127.0.0.1:0", "--pty --driver lines"])
def test_a_script_plays_through_studio_sim(tmp_path, flags):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*STUDIO, "sim", "--headless", *flags.split()], text=True, **pipes) as sim:
        (settings,) = tomllib.loads("".join(iter(sim.stdout.readline, "# Ready.\n")))["device"]
        with rig_with(tmp_path, **settings) as rig:
            start_game(rig, "boardwalk")
            print("juggle\nRoll 4", file=sim.stdin, flush=True)
            until(lambda: rig.snapshot.view["pending"] == 4)
        assert "'juggle' is not an order" in sim.communicate(timeout=PATIENCE)[1]
    assert sim.returncode == 2
