"""A batch, recovery from kill -9, a board joining and a device returning: `python -m tests.bench.startup`."""

import contextlib
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from studio.games.game import Game, Phase
from studio.games.rulefiles import load_rules
from studio.hardware.simulator import SimulatedDevice
from studio.osc.network import read_address
from tests.hardware.test_driver import rig_with
from tests.support import STUDIO, Peer, until

GAMES, RUNS = 45_000, 10
BOARDWALK_TILE = 4 * (66 * 1920 + 960) + 2  # the red of a pixel that is gold only when the street is up


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def x_server(folder, size="1920x1080"):
    with running("Xvfb", "-displayfd", 1, "-screen", 0, f"{size}x24", "-noreset", "-fbdir", folder) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()
        server.wait()


def address_of(process):
    return read_address(re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0])


def random_line(rules, dice):
    loading = rules.draw(dice.shuffle)
    game, moves = Game.start(rules, loading), []
    while game.phase is not Phase.OVER:
        choices = [choice.move for choice in game.pieces.choices() if choice.open]
        moves.append("continue" if game.phase is Phase.OFFER else dice.choice(choices))
        game = game.play(moves[-1])
        game = game.settle() if game.phase is Phase.REVEAL else game
    return " ".join(map(str, [rules.game, *moves, *(["--loading", ",".join(map(str, loading))] if loading else [])]))


def batch():
    dice, both = random.Random(1), [load_rules("boardwalk"), load_rules("chest")]
    lines = "\n".join(random_line(both[index % 2], dice) for index in range(GAMES))
    began = time.perf_counter()
    states = subprocess.check_output([*STUDIO, "play", "--batch", "-", "--json"], input=lines, text=True)
    assert states.count('"phase":"over"') == GAMES
    print(f"{GAMES:,} games: {time.perf_counter() - began:.1f} s")


def report(what, seconds):
    print(f"{what}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


def recovery_and_joining(folder, desktop):
    peer, on_air, window, joined = Peer(), [], [], []
    (spare := Peer()).close()
    console = [*STUDIO, "console", "--show", folder / "show", "--live", "--listen", "127.0.0.1:0"]
    console += ["--send", peer.address, "--send", spare.address]
    with running(*console, "--headless") as first:
        peer.ask(address_of(first), "/studio/start/boardwalk")
    for _ in range(RUNS):
        peer.waiting()
        began = time.perf_counter()
        with running(*console, env=desktop):
            peer.next_json("/studio/state", lambda state: state["hold"])
            on_air.append(time.perf_counter() - began)
            search = ["xdotool", "search", "--onlyvisible", "--name", "LIVE console"]
            until(lambda: subprocess.run(search, env=desktop, capture_output=True).stdout)  # noqa: B023
            window.append(time.perf_counter() - began)

    def lit():
        with (folder / "Xvfb_screen0").open("rb") as screen:
            screen.seek(BOARDWALK_TILE - 1920 * 1080 * 4, os.SEEK_END)
            return screen.read(1)[0] > 200

    with running(*console, "--headless"):
        for _ in range(RUNS):
            until(lambda: not lit())
            began = time.perf_counter()
            with running(*STUDIO, "board", "--listen", spare.address, "--geometry", "1920x1080+0+0", env=desktop):
                until(lit)
                joined.append(time.perf_counter() - began)
    report("Console started after kill -9, to the state on air", on_air)
    report("Console started after kill -9, to its window", window)
    report("Board started mid-game, to the game's pixels", joined)


def unplugging(folder):
    """Unplugging a socket closes it. Unplugging a pseudo-terminal only silences it."""
    for name, pty in (("Unplugged", False), ("Silent", True)):
        with contextlib.closing(SimulatedDevice(pty=pty)) as device, rig_with(folder / name, url=device.url) as rig:
            seconds = {"bad": [], "good": []}
            until(lambda: rig.health()[-1].light == "good")
            for light in ("bad", "good") * RUNS:
                began = time.perf_counter()
                device.set_fault("unplug", light == "bad")
                until(lambda light=light: rig.health()[-1].light == light)
                seconds[light].append(time.perf_counter() - began)
        report(f"{name} device, to its showing", seconds["bad"])
        report(f"{name} device returned, to its answering", seconds["good"])


if __name__ == "__main__":
    batch()
    with tempfile.TemporaryDirectory() as scratch, x_server(scratch) as display:
        recovery_and_joining(Path(scratch), display)
        unplugging(Path(scratch))
