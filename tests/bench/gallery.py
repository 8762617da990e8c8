"""From a TAKE's packet to its state, while the gallery's page has viewers: `python -m tests.bench.gallery`.

Each console has the longest rundown that there can be. The reference is one that serves no page, timed turn about.
"""

import contextlib
import itertools
import random
import socket
import sys
import time

from websockets.sync.client import connect

from studio.gallery.messages import MAX_VIEWERS
from studio.osc.transport.network import read_address
from studio.rundown.store import MAX_GAMES, save_rundown
from studio.show.booking import Booking
from tests.bench.speed import FRAME_MS, live_console, report, run_each, spread, timed
from tests.ordeals import next_command, obeyed
from tests.processes import address_of, running
from tests.support import Peer

TAKES = 300
IDLE_CONNECTIONS = 80
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22 + "=="
)


class TimedConsole:
    def __init__(self, stack, folder, *flags):
        (folder / "show").mkdir(parents=True)
        lines = [Booking(episode=str(at // 5), game="chest", contestant=f"Example {at}") for at in range(MAX_GAMES)]
        save_rundown(folder / "show", lines)
        self.times, self._peer, self._dice = [], Peer(), random.Random(1)
        self.process, self._address, self._state = live_console(stack, folder, self._peer, "--headless", *flags)

    def time_a_take(self):
        while (message := next_command(self._state, self._dice))[0] != "/studio/take-at":
            self._state = obeyed(self._peer, self._address, self._state, message)
        time.sleep(self._dice.uniform(0.005, 0.06))
        took, self._state = timed(self._peer, lambda: self._peer.send(self._address, *message), self._state)
        self.times.append(took)


def time_takes(stack, folder, viewers, what):
    served = TimedConsole(stack, folder / "served", "--web", "127.0.0.1:0")
    bare = TimedConsole(stack, folder / "bare")
    command = (sys.executable, "-um", "tests.bench.gallery", "--viewers", viewers, address_of(served.process))
    crowd = stack.enter_context(running(*command))
    crowd.stdout.readline()
    for _ in range(TAKES):
        served.time_a_take()
        bare.time_a_take()
    assert crowd.poll() is None
    return report(f"TAKE in to state out, {what}", served.times, bare.times, spread(served.times)[1] < FRAME_MS)


def full(stack, folder):
    return time_takes(stack, folder, "reading", f"with {MAX_VIEWERS} viewers")


def stuck(stack, folder):
    what = f"with {MAX_VIEWERS} stuck viewers, {IDLE_CONNECTIONS} idle connections and 50 reloads a second"
    return time_takes(stack, folder, "stuck", what)


def be_reading_viewers(address):
    with contextlib.ExitStack() as stack:
        viewers = [stack.enter_context(connect(f"ws://{address}/updates", proxy=None)) for _ in range(MAX_VIEWERS)]
        print("ready")
        for viewer in itertools.cycle(viewers):
            viewer.recv()


def be_stuck_viewers(address):
    """The server drops them after some seconds, so they come again."""

    def ask(request):
        connection = socket.create_connection((address.host, address.port))
        connection.sendall(request.encode())
        return connection

    while True:
        with contextlib.ExitStack() as stack:
            for _ in range(MAX_VIEWERS):
                stack.enter_context(ask(f"GET /updates HTTP/1.1\r\nHost: {address}\r\n{_UPGRADE}\r\n\r\n"))
            for _ in range(IDLE_CONNECTIONS):
                stack.enter_context(ask(""))
            print("ready")
            for _ in range(250):
                with ask(f"GET /font-700.ttf HTTP/1.1\r\nHost: {address}\r\n\r\n"):
                    time.sleep(0.02)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--viewers"]:
        {"reading": be_reading_viewers, "stuck": be_stuck_viewers}[sys.argv[2]](read_address(sys.argv[3]))
    else:
        run_each((full, stuck), sys.argv[1:])
