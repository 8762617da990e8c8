"""What many tests share: typed games, a show on a fake clock, and a plain UDP peer."""

import contextlib
import itertools
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from typing import get_args

from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import OscMessageBuilder

from studio.common.errors import Refused
from studio.common.files.user_folders import Kind, variable_for
from studio.common.log import Log, local_now
from studio.control.controller import Controller
from studio.games.game import play_through
from studio.games.rule_files import load_rules, rules_from
from studio.journal.reader import JournalReader
from studio.journal.writer import JournalWriter
from studio.osc.transport.network import Address
from studio.osc.transport.port import listen_on
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.sealing.dealer import Dealer
from studio.show.commands import Propose, Take
from studio.show.public_view import ShowIdentity, offline_view
from studio.show.rule_files import RuleFiles
from studio.show.sources import CONSOLE, Source

PATIENCE = 30  # seconds before a condition that never comes fails its test
OSC = Source("osc", "a remote")
TRAY = Source("hardware", "tray")
IN_ORDER = tuple(range(1000, 10_001, 1000))
STUDIO = [sys.executable, "-m", "ui.cli"]
CHECKOUT = Path(__file__).parents[1]
NODE_MODULES = CHECKOUT / "node_modules"
IS_ROOT = os.name == "posix" and os.geteuid() == 0
# Root can open anything, unless it gives that power up.
AS_A_PLAIN_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if IS_ROOT else []
# A program that is started through this ends when its parent does, even if the parent is killed.
TIED_TO_PARENT = ["setpriv", "--pdeathsig=KILL"] if sys.platform == "linux" else []
UNSHARE = ["unshare", "--net" if IS_ROOT else "-rn"]  # into a network of its own
ANY_PORT = Address("127.0.0.1", 0)
_PORT_PLACES = itertools.cycle(place for place in range(1500) if place % 20 < 10)


def free_address():
    """Gives an address that stays free while its program is starting or restarting.

    The system may give a port that it chose itself to another test meanwhile, so these are below all of those. Each
    worker has its own, and a spare's is 10 above its console's.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 8
    for place in itertools.islice(_PORT_PLACES, 750):
        with contextlib.suppress(Refused):
            address = Address("127.0.0.1", 20_000 + 1500 * worker + place)
            listen_on(address, (), tcp=True).close()
            return address
    raise AssertionError("no port is free")


def user_folders_in(home):
    """The environment variables that keep our programs from the user's real key, settings and logs."""
    return {variable_for(kind): str(home / kind) for kind in get_args(Kind)}


def rules(game, **changes):
    return rules_from(load_rules(game).model_dump() | changes, "test")


def steps(game, moves="", loading=(), **changes):
    return list(play_through(rules(game, **changes), loading, moves.split()))


def played(game, moves="", loading=(), **changes):
    """The public view after a typed game. By default chest n holds n thousand dollars."""
    all_steps = steps(game, moves, loading, **changes)
    return offline_view(all_steps[-1], len(all_steps))


def pick(view, keys):
    return tuple(view[key] for key in keys.split())


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return result


def studio(*arguments, **options):
    command = [*STUDIO, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=240, **options)


def children_of(process):
    return [
        int(pid) for task in Path(f"/proc/{process.pid}/task").glob("*/children") for pid in task.read_text().split()
    ]


def freeze(process):
    """Stops a process, and waits until it has stopped: its threads run on for a moment after the signal is sent."""
    process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.pid, os.WSTOPPED)


def is_running(pid):
    return Path(f"/proc/{pid}/exe").exists()


def assert_refused(result, *words):
    assert result.returncode == 2, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for word in words:
        assert word in result.stderr


@contextlib.contextmanager
def write_locked(path):
    """Another program has the journal open for writing."""
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def entries_in(path):
    with contextlib.closing(JournalReader(path)) as record:
        record.check_latest_rows()
        return record.latest(10**9)


class WatchedDevice(SimulatedDevice):
    """A simulator that notes whether a console has asked who it is."""

    greeted = False

    def _send(self, data):
        super()._send(data)
        self.greeted |= data.startswith(b"HELLO")


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


class Table:
    """A controller on a real journal. A second passes before each command, unless told otherwise."""

    def __init__(self, path, live=False, shuffle=None, physical=False, clock=local_now, **settings):
        self.clock, self.settings = clock, settings
        self.path, self.live, self.shuffle, self.physical, self.now = path, live, shuffle, physical, 0.0
        self.open()

    def open(self):
        self.journal, self.log, self.cues, self.published = JournalWriter(self.path), Log(self.clock), [], []
        identity = ShowIdentity(self.journal.show, self.live, **self.settings)
        self.dealer = Dealer(self.live, self.shuffle, self.physical)
        self.controller = Controller(self.journal, identity, self.dealer, self.log, RuleFiles(self.path.parent, {}))
        self.controller.listen(lambda snapshot, cues: (self.published.append(snapshot), self.cues.extend(cues)))

    def close(self):
        self.journal.close()

    def restart(self):
        self.close()
        self.open()

    @property
    def snapshot(self):
        return self.controller.snapshot

    @property
    def view(self):
        return self.snapshot.view

    @property
    def loading(self):
        return self.dealer.loading_of(self.snapshot.state.history.seals[-1])

    def send(self, command, source=CONSOLE, after=1.0):
        self.now += after
        return self.controller.execute(command, source, self.now)

    def do(self, *commands, source=CONSOLE):
        for command in commands:
            reply = self.send(command, source)
            assert reply.status == "ok", reply

    def play(self, moves):
        for move in moves.split():
            self.do(Propose(move), Take())
            if self.view["phase"] == "reveal":
                self.do(Take())


def packet(address, *arguments):
    builder = OscMessageBuilder(address)
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build().dgram


class Peer:
    """Somebody else's OSC program."""

    def __init__(self, host="127.0.0.1"):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind((host, 0))
        self.address = Address(*self.socket.getsockname())
        self.heard = []

    def close(self):
        self.socket.close()

    def send(self, to, address, *arguments):
        self.socket.sendto(address if isinstance(address, bytes) else packet(address, *arguments), (to.host, to.port))

    def _receive(self, seconds):
        self.socket.settimeout(seconds)
        message = OscMessage(self.socket.recv(65536))
        self.heard.append((message.address, *message.params))
        return self.heard[-1]

    def waiting(self):
        """All that has arrived and not been read."""
        messages = []
        with contextlib.suppress(BlockingIOError):
            while True:
                messages.append(self._receive(0))
        return messages

    def next_json(self, address, where=lambda body: True):
        deadline = time.monotonic() + PATIENCE
        while True:
            heard = self._receive(max(0.001, deadline - time.monotonic()))
            if heard[0] == address and where(body := json.loads(heard[1])):
                return body
            assert time.monotonic() < deadline

    def ask(self, to, address, *arguments):
        self.send(to, address, *arguments)
        return self.next_json("/studio/reply")

    def show(self, board, view):
        """Plays the console to a board, and returns its ack."""
        self.send(board, "/studio/state", json.dumps(view))
        return self.next_json("/studio/ack")

    def query(self, board):
        self.send(board, "/studio/query")
        return self.next_json("/studio/ack")

    def state(self, to):
        self.waiting()
        self.send(to, "/studio/subscribe")
        seq = self.next_json("/studio/reply")["seq"]
        return self.next_json("/studio/state", lambda state: state["seq"] >= seq)
