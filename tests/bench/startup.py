"""A batch, starting and restarting, a board joining and a device returning: `python -m tests.bench.startup`."""

import contextlib
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from studio.games.game import Game, Phase
from studio.games.rule_files import load_rules
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.show.commands import Propose, Start, Take
from tests.hardware.test_driver import show_with_device
from tests.processes import LOCAL, address_of, running, x_server
from tests.support import STUDIO, Peer, Table, until

GAMES, RUNS, IN_THE_JOURNAL = 45_000, 10, 10_000
BOARDWALK_TILE = 4 * (692 * 1920 + 918) + 2  # the red of a pixel that is gold only when the street is up


def random_line(rules, dice):
    loading = rules.draw_loading(dice.shuffle)
    game, moves = Game.start(rules, loading), []
    while game.phase is not Phase.OVER:
        choices = [choice.move for choice in game.pieces.choices() if choice.available]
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


def long_record(folder):
    """An empty show and a long one, turn about."""
    (folder / "long").mkdir()
    with contextlib.closing(Table(folder / "long/live.sqlite", live=True)) as table:
        table.journal._db.execute("PRAGMA synchronous = OFF")  # only to make it sooner
        dice = random.Random(1)
        for number in range(IN_THE_JOURNAL):
            table.do(Start(("boardwalk", "chest")[number % 2]))
            while (prompts := table.snapshot.prompts).prospects:
                moves = [choice.move for choice in prompts.choices if choice.available]
                move = "continue" if "continue" in prompts.available_commands else dice.choice(moves)
                table.do(*[Propose(move)] * ("take" not in prompts.available_commands), Take())
            table.published.clear()
        entries = table.view["seq"]
    seconds = {"empty": [], "long": []}
    for name in ("empty", "long") * RUNS:
        peer, began = Peer(), time.perf_counter()
        with running(
            *STUDIO, "console", "--headless", "--live", "--show", folder / name, *LOCAL, "--send", peer.address
        ):
            peer.next_json("/studio/state")
            seconds[name].append(time.perf_counter() - began)
    report("An empty show, to on air", seconds["empty"])
    report(f"{IN_THE_JOURNAL:,} games in {entries:,} entries, to on air", seconds["long"])


def unplugging(folder):
    """Unplugging a socket closes it. Unplugging a pseudo-terminal only silences it."""
    for name, pty in (("Unplugged", False), ("Silent", True)):
        with (
            contextlib.closing(SimulatedDevice(pty=pty)) as device,
            show_with_device(folder / name, url=device.url) as running_show,
        ):
            seconds = {"bad": [], "good": []}
            until(lambda: running_show.health()[-1].light == "good")
            for light in ("bad", "good") * RUNS:
                began = time.perf_counter()
                device.set_fault("unplug", light == "bad")
                until(lambda light=light: running_show.health()[-1].light == light)
                seconds[light].append(time.perf_counter() - began)
        report(f"{name} device, to its showing", seconds["bad"])
        report(f"{name} device returned, to its answering", seconds["good"])


if __name__ == "__main__":
    batch()
    with tempfile.TemporaryDirectory() as scratch, x_server(scratch) as display:
        recovery_and_joining(Path(scratch), display)
        long_record(Path(scratch))
        unplugging(Path(scratch))
