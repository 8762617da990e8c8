"""Real keyboards on a real X server: held keys on a busy machine, other alphabets and the keypad."""

import re
import signal
import socket
import subprocess
import time

import pytest

from tests.processes import LOCAL
from tests.support import PATIENCE, STUDIO, Peer, freeze, pick, until

pytestmark = pytest.mark.linux("an X server")

KEY_CODES = {"C": 54, "U": 30, "P": 33, "keypad 3": 89}  # X11's, which name a place and no letter


@pytest.fixture
def console(launch, desktop, peer, closing, tmp_path):
    def run(*command):
        subprocess.run(list(map(str, command)), env=desktop, check=True, timeout=PATIENCE, stdout=subprocess.DEVNULL)

    def start(layout="us"):
        run("setxkbmap", layout)
        process = launch("console", "--show", tmp_path, *LOCAL, "--send", closing(Peer()).address, env=desktop)
        run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Rehearsal console", "windowfocus", "--sync")
        process.xdotool = lambda *arguments: run("xdotool", *arguments)
        process.reaches = lambda **fields: until(lambda: peer.state(process.address).items() >= fields.items())
        return process

    return start


@pytest.mark.parametrize("layout", ["ru", "gr", "il"])
def test_letters_and_shortcuts_work_by_their_place(console, layout):
    process = console(layout)
    process.xdotool("key", "F6")
    process.reaches(game="chest")
    process.xdotool("key", KEY_CODES["C"])
    process.reaches(pending=3)
    process.xdotool("keydown", "Control_L", "key", KEY_CODES["U"], "keyup", "Control_L")
    process.xdotool("keydown", "Alt_L", "key", KEY_CODES["P"], "keyup", "Alt_L")
    process.reaches(cause="pickup")


def test_the_keypad_gives_its_digit_with_num_lock_off(console, peer):
    process = console()
    process.xdotool("key", "F5", KEY_CODES["keypad 3"])
    process.reaches(seq=2)
    assert pick(peer.state(process.address), "pending level") == (3, 0)


def test_a_key_that_is_held_on_a_busy_machine_acts_once(console, peer):
    process = console()
    process.xdotool("key", "F5", "6")
    process.reaches(pending=6)  # Or the Space would wait behind the 6, and the hold could stop it.
    process.xdotool("keydown", "space")
    for _ in range(150):  # The console is starved of time while the key repeats.
        freeze(process)
        time.sleep(0.013)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.001)
    process.xdotool("keyup", "space", "key", "F9")
    process.reaches(hold=True)
    assert pick(peer.state(process.address), "position phase") == (6, "reveal")


def test_f8_rolls_the_die_of_a_simulator_that_runs_alone(spawn, desktop):
    simulator = spawn(*STUDIO, "sim", "--driver", "lines", *LOCAL, env=desktop)
    url = next(line for line in simulator.stdout if "socket://" in line)
    with socket.create_connection(("127.0.0.1", int(re.search(r":(\d+)", url)[1])), PATIENCE) as console:
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Simulated hardware"]
        subprocess.run([*search, "windowfocus", "--sync", "key", "F8"], env=desktop, check=True, timeout=PATIENCE)
        until(lambda: re.search(rb"[1-6]", console.recv(1000)))
