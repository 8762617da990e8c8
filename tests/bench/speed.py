"""Latency, CPU and memory, each beside its reference: `python -m tests.bench.speed [command|serial|flood|...]`."""

import contextlib
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tty
from pathlib import Path

import numpy as np

from studio.app.running_show import RunningShow
from studio.hardware.dialects.native_protocol import Alive, Button, Die, Hello, encode
from studio.osc.transport.network import read_address
from studio.osc.transport.packets import parse
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Press
from tests.bench import references
from tests.bench.late_frames import WARM_UP_SECONDS, endless_play
from tests.browser import Browser
from tests.ordeals import next_command, obeyed
from tests.pictures import STILL_THEME
from tests.processes import FULL_SIZE, LOCAL, address_of, cpu_seconds, running, usage_of, x_server
from tests.support import ANY_PORT, STUDIO, Peer, packet
from ui.cli import qt

REFERENCE = (sys.executable, references.__file__)
FRAME_MS = 1001 / 60
COMMANDS, LINES, TAKES, CPU_GAMES = 3000, 500, 100, 4


def spread(times):
    return statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[98]


def report(what, ours, bare, met):
    figures = "median {:.2f} ms, p99 {:.2f} ms"
    print(f"{what}: {figures.format(*spread(ours))}; reference {figures.format(*spread(bare))}; {len(ours)} each")
    print(f"  {'met' if met else 'MISSED'}")
    return met


def timed(peer, act, state=None):
    """Milliseconds from `act` to the next packet; or, given a state, to a later one, which is returned too."""
    peer.waiting()
    peer.heard.clear()
    peer.socket.settimeout(10)
    began = time.perf_counter()
    act()
    while True:
        raw, took = peer.socket.recv(65536), (time.perf_counter() - began) * 1000
        if state is None:
            return took
        if raw.startswith(b"/studio/state") and (new := json.loads(parse(raw)[0].arguments[0]))["seq"] > state["seq"]:
            return took, new


def live_console(stack, folder, peer, *flags, **options):
    command = (*STUDIO, "console", "--live", "--show", folder / "show", *LOCAL, "--send", peer.address, *flags)
    process = stack.enter_context(running(*command, **options))
    return process, address_of(process), peer.next_json("/studio/state")


def command(stack, folder):
    """The same packets of real games, turn about. Each finds its process asleep, as an operator's would."""
    peer, other, dice, ours, bare = Peer(), Peer(), random.Random(1), [], []
    echo = address_of(stack.enter_context(running(*REFERENCE, "commit", folder / "bare.sqlite")))
    _, console, state = live_console(stack, folder, peer, "--headless")
    for _ in range(COMMANDS):
        raw = packet(*next_command(state, dice))
        time.sleep(0.002)
        took, state = timed(peer, lambda raw=raw: peer.send(console, raw), state)
        ours.append(took)
        time.sleep(0.002)
        bare.append(timed(other, lambda raw=raw: other.send(echo, raw)))
    ratio = statistics.median(ours) / statistics.median(bare)
    return report(f"Command in to state out ({ratio:.2f} times)", ours, bare, ratio <= 2)


def serial(stack, folder):
    """Each line comes soon after a TAKE, so the console's monitor is moving and its odds are being worked out."""
    peer, other, dice, ours, bare = Peer(), Peer(), random.Random(1), [], []
    (line, far_end), (bare_line, bare_end) = os.openpty(), os.openpty()
    tty.setraw(bare_end)
    os.set_blocking(line, False)
    address_of(
        stack.enter_context(running(*REFERENCE, "serial", folder / "b", os.ttyname(bare_end), other.address.port))
    )
    desktop = stack.enter_context(x_server(folder))
    process, console, state = live_console(stack, folder, peer, "--device", os.ttyname(far_end), env=desktop)
    time.sleep(WARM_UP_SECONDS)
    os.write(line, encode(Hello("bench", "1", False)))
    while len(ours) < LINES:
        address, *move = message = next_command(state, dice)
        if address.startswith(("/studio/start", "/studio/take")):
            state = obeyed(peer, console, state, message)
            continue
        n, buttons = len(ours) * 2 + 1, {"/studio/stop": 11, "/studio/continue": 12}
        button = buttons.get(address) or move[0]
        said = Die(n, 0, str(button)) if address == "/studio/roll" else Button(n, 0, button, True)
        with contextlib.suppress(BlockingIOError):
            os.read(line, 65536)
        os.write(line, encode(Alive(n - 1, 0)))
        time.sleep(dice.uniform(0.005, 0.08))
        took, state = timed(peer, lambda said=said: os.write(line, encode(said)), state)
        ours.append(took)
        os.write(line, encode(Button(n + 1, 0, button, False)))
        time.sleep(0.01)
        bare.append(timed(other, lambda said=said: os.write(bare_line, encode(said))))
    for key in "ruhpemko":
        search = ["xdotool", "search", "--name", "LIVE console", "windowfocus", "--sync", "key", f"ctrl+{key}"]
        subprocess.run(search, env=desktop, check=True)
        time.sleep(2 if key in "ue" else 0.3)
    peak = usage_of(process.pid)["peak MB"]
    print(f"Console's peak memory, with every page opened: {peak} MB\n  {'met' if peak < 300 else 'MISSED'}")
    return report("Serial line to state out", ours, bare, spread(ours)[1] < FRAME_MS) and peak < 300


def flood(stack, folder):
    """The operator's own command, to its being on disk and on air, with and without a flood on loopback."""
    running_show = stack.enter_context(
        RunningShow(folder, Settings(osc=OscSettings(listen=ANY_PORT, send=())), live=True)
    )
    sys.setswitchinterval(qt.SWITCH_SECONDS)

    def press():
        time.sleep(0.02)
        began = time.perf_counter()
        running_show.submit(Press.RESUME).result()
        return (time.perf_counter() - began) * 1000

    quiet = [press() for _ in range(300)]
    address_of(stack.enter_context(running(*REFERENCE, "flood", running_show.address.port, 20)))
    flooded = [press() for _ in range(300)]
    return report("The operator's command in a flood, beside none", flooded, quiet, spread(flooded)[1] < FRAME_MS)


class Glass:
    """Every eighth row of the X server's own frame."""

    def __init__(self, folder):
        pixels = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")[-1920 * 1080 * 4 :]
        self._rows = pixels.view(np.uint64).reshape(1080, -1)[::8]

    def still(self, seconds=0.25):
        seen, since = self._rows.copy(), time.monotonic()
        while time.monotonic() - since < seconds:
            time.sleep(0.03)
            if not np.array_equal(seen, self._rows):
                seen, since = self._rows.copy(), time.monotonic()

    def until_changed(self, act):
        seen, began = self._rows.copy(), time.perf_counter()
        act()
        while np.array_equal(seen, self._rows) and time.perf_counter() - began < 2:
            time.sleep(0.0005)
        return (time.perf_counter() - began) * 1000


def take(stack, folder):
    """From the TAKE's packet to the X server, through a live console and a 1080p board whose picture is still."""
    peer, dice, ours = Peer(), random.Random(1), []
    desktop, glass = stack.enter_context(x_server(folder)), Glass(folder)
    with running(*REFERENCE, "window", env=desktop) as window:
        address, colours = address_of(window), itertools.cycle((b"red", b"blue"))
        time.sleep(1)
        bare = [
            glass.still(0.05) or glass.until_changed(lambda: peer.send(address, next(colours))) for _ in range(TAKES)
        ]
    flags = (*LOCAL, *FULL_SIZE, "--theme", STILL_THEME)
    board = address_of(stack.enter_context(running(*STUDIO, "board", *flags, env=desktop)))
    (folder / "show").mkdir()
    (folder / "show/show.toml").write_text("reveal_ms = 200")  # only to make the run shorter
    _, console, state = live_console(stack, folder, peer, "--headless", "--send", board)
    time.sleep(WARM_UP_SECONDS)
    slowest = (0, "")
    while len(ours) < TAKES:
        if (message := next_command(state, dice))[0] != "/studio/take-at":
            state = obeyed(peer, console, state, message)
            continue
        glass.still(0.6 if state["beat"] == "start" or state["phase"] == "reveal" else 0.25)
        time.sleep(dice.uniform(0, FRAME_MS / 1000))
        ours.append(glass.until_changed(lambda message=message: peer.send(console, *message)))
        state = peer.next_json("/studio/state", lambda new, seq=state["seq"]: new["seq"] > seq)
        slowest = max(slowest, (ours[-1], state["beat"]))
    what = "TAKE to the first changed frame (slowest {:.1f} ms, at {})".format(*slowest)
    return report(what, ours, bare, spread(ours)[1] < 2 * FRAME_MS)


def cpu(stack, folder):
    """Seeded games on a headless board, on one in a window, and in headless Chromium. They take turns at each beat."""
    peer, desktop = Peer(), stack.enter_context(x_server(folder))

    def board(platform):
        process = stack.enter_context(
            running(*STUDIO, "board", *LOCAL, *FULL_SIZE, env=desktop | {"QT_QPA_PLATFORM": platform})
        )
        address = address_of(process)
        return address, process.pid, lambda: (ack := peer.query(address))["frames"] - ack["late"]

    server = stack.enter_context(running(*STUDIO, "board", *LOCAL, "--screen", "none", "--web", "127.0.0.1:0"))
    words = server.stdout.readline().replace(",", "").split()
    browser = stack.enter_context(contextlib.closing(Browser(folder / "profile")))
    browser.open(words[-1])
    page = (read_address(words[4]), browser.process.pid, lambda: browser.value("counts.drawn"))
    sides, play, spent = [board("offscreen"), board("xcb"), page], endless_play(), np.zeros((3, 2))
    first = next(play)[0]
    for address, _, _ in sides:
        peer.show(address, first)
    time.sleep(2 * WARM_UP_SECONDS)
    for _, game in itertools.islice(itertools.groupby(play, lambda beat: beat[0]["game"]), CPU_GAMES):
        for (view, moves_for), (side, (address, pid, frames)) in itertools.product(game, enumerate(sides)):
            spent[side, 1] -= frames()
            spent[side, 0] -= cpu_seconds(pid)
            peer.show(address, view)
            time.sleep(moves_for + 2 * FRAME_MS / 1000)
            spent[side] += cpu_seconds(pid), frames()
    headless, window, theirs = spent[:, 0] * 1000 / spent[:, 1]
    print(f"CPU for a 1080p frame, over {spent[0, 1]:.0f}: headless Chromium {theirs:.2f} ms")
    for name, ours in (("a headless board", headless), ("a board in a window, which Chromium has not", window)):
        print(f"  {name}: {ours:.2f} ms ({ours / theirs:.3f} times)")
    print(f"  {'met' if headless <= theirs / 4 else 'MISSED'}")
    return headless <= theirs / 4


if __name__ == "__main__":
    verdicts = []
    for measure in [globals()[name] for name in sys.argv[1:]] or (command, serial, flood, take, cpu):
        with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as parts:
            verdicts.append(measure(parts, Path(scratch)))
    sys.exit(not all(verdicts))
