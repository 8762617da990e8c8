"""How soon the console answers, beside a reference: `python -m tests.bench.speed [command|serial|flood]`."""

import contextlib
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

from studio.app.running_show import RunningShow
from studio.hardware.dialects.native_protocol import Alive, Button, Die, Hello, encode
from studio.osc.transport.packets import parse
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Press
from tests.bench import references
from tests.bench.late_frames import WARM_UP_SECONDS
from tests.ordeals import next_command, obeyed
from tests.processes import LOCAL, address_of, running, usage_of, x_server
from tests.support import ANY_PORT, STUDIO, Peer, packet
from ui.cli.shared import qt

REFERENCE = (sys.executable, references.__file__)
FRAME_MS = 1001 / 60
COMMANDS, LINES, FLOODS = 3000, 500, 5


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
    return report(f"Command in to state out ({ratio:.2f} times)", ours, bare, spread(ours)[1] < FRAME_MS)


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
    verdicts = []
    for number in range(1, FLOODS + 1):
        with running(*REFERENCE, "flood", running_show.address.port, 20) as flooder:
            address_of(flooder)
            flooded = [press() for _ in range(300)]
            assert flooder.poll() is None, "the flood ended before the commands did"
        what = f"The operator's command in flood {number}, beside none"
        verdicts.append(report(what, flooded, quiet, spread(flooded)[1] < FRAME_MS))
    return all(verdicts)


def run_each(measures, names):
    """Those that are named, or all. Each gets an exit stack and a folder, and returns whether its target was met."""
    by_name = {measure.__name__: measure for measure in measures}
    if unknown := set(names) - set(by_name):
        sys.exit(f"There is no part called {unknown.pop()}. Use any of: {', '.join(by_name)}.")
    verdicts = []
    for name in names or by_name:
        print(f"Measuring {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as parts:
            verdicts.append(by_name[name](parts, Path(scratch)))
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    run_each((command, serial, flood), sys.argv[1:])
