"""From a TAKE's packet to the first frame of its beat at the X server: `python -m tests.bench.take [still|moving]`.

Both parts go through a live console and a 1080p board in a window.
"""

import itertools
import random
import sys
import time

import numpy as np

from tests.bench.late_frames import WARM_UP_SECONDS
from tests.bench.speed import FRAME_MS, REFERENCE, live_console, report, run_each, spread
from tests.ordeals import next_command, obeyed
from tests.pictures import STILL_THEME
from tests.processes import FULL_SIZE, LOCAL, address_of, running, x_server
from tests.support import STUDIO, Peer

TARGET_MS = FRAME_MS + 3
TAKES_FROM_STILL, TAKES_WHILE_MOVING = 100, 300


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


def bare_window_times(desktop, glass):
    peer, colours = Peer(), itertools.cycle((b"red", b"blue"))
    with running(*REFERENCE, "window", env=desktop) as window:
        address, times = address_of(window), []
        time.sleep(1)
        for _ in range(100):
            glass.still(0.05)
            times.append(glass.until_changed(lambda: peer.send(address, next(colours))))
    return times


def time_takes(stack, folder, board, count, time_one):
    """Plays random games. `time_one(state, take)` calls `take`, and returns the milliseconds until it was seen."""
    peer, dice, times = Peer(), random.Random(1), []
    _, console, state = live_console(stack, folder, peer, "--headless", "--send", board)
    time.sleep(WARM_UP_SECONDS)
    while len(times) < count:
        message = next_command(state, dice)
        if message[0] != "/studio/take-at":
            state = obeyed(peer, console, state, message)
            continue
        took = time_one(state, lambda message=message: peer.send(console, *message))
        state = peer.next_json("/studio/state", lambda new, seq=state["seq"]: new["seq"] > seq)
        times.append((took, state["beat"]))
        if len(times) % 50 == 0:
            print(f"  {len(times)} of {count}", flush=True)
    print("  The slowest:", ", ".join(f"{beat} {took:.1f} ms" for took, beat in sorted(times, reverse=True)[:6]))
    return [took for took, _ in times]


def still(stack, folder):
    """The look has no idle motion, so the first pixel that changes in the X server's memory is the beat's."""
    desktop, glass, dice = stack.enter_context(x_server(folder)), Glass(folder), random.Random(1)
    bare = bare_window_times(desktop, glass)
    board = stack.enter_context(running(*STUDIO, "board", *LOCAL, *FULL_SIZE, "--theme", STILL_THEME, env=desktop))
    (folder / "show").mkdir()
    (folder / "show/show.toml").write_text("reveal_ms = 200")  # only to make the run shorter

    def time_one(state, take):
        glass.still(0.6 if state["beat"] == "start" or state["phase"] == "reveal" else 0.25)
        time.sleep(dice.uniform(0, FRAME_MS / 1000))
        return glass.until_changed(take)

    ours = time_takes(stack, folder, address_of(board), TAKES_FROM_STILL, time_one)
    return report("TAKE from a still picture", ours, bare, spread(ours)[1] < TARGET_MS)


def moving(stack, folder):
    """The default look, with each TAKE in the middle of the animation before it.

    The pixels are always changing, so the board itself says when the X server has had the first frame of each beat.
    """
    desktop, dice = stack.enter_context(x_server(folder)), random.Random(1)
    bare = bare_window_times(desktop, Glass(folder))
    command = (sys.executable, "-m", "tests.bench.watched_board", "board", *LOCAL, *FULL_SIZE)
    board = stack.enter_context(running(*command, env=desktop))

    def time_one(state, take):
        time.sleep(dice.uniform(0.2, 0.7))
        began = time.perf_counter()
        take()
        while True:
            beat_id, shown_at = board.stdout.readline().split()
            if int(beat_id) > state["beat_id"]:
                assert float(shown_at) > began
                return (float(shown_at) - began) * 1000

    ours = time_takes(stack, folder, address_of(board), TAKES_WHILE_MOVING, time_one)
    return report("TAKE in mid-animation", ours, bare, spread(ours)[1] < TARGET_MS)


if __name__ == "__main__":
    run_each((still, moving), sys.argv[1:])
