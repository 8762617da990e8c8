"""Runs the product's own consoles and boards on one thread, with a clock and a network that a history controls.

Journals, mirrors, settings and keys are real files. What is replaced is only what would make a history unrepeatable:
each thread becomes a *task* that its machine runs when told to, and each UDP port becomes an entry in a table.
"""

import contextlib
import itertools
import time
import types
from collections import deque
from concurrent.futures import Future
from datetime import UTC, datetime, timedelta

from studio.app import devices, role_switcher, running_show
from studio.app.services import jobs
from studio.common import log
from studio.common.processes import threads
from studio.control import show_thread, stall_guard
from studio.cues.cue_player import CuePlayer
from studio.failover import mirror_reader, standby, take_over
from studio.failover.mirror_writer import MirrorWriter
from studio.osc.board import poller
from studio.osc.console.publisher import Publisher
from studio.osc.console.remote_limits import RemoteLimits
from studio.osc.transport import port
from studio.osc.transport.network import Address, Peer
from studio.osc.transport.packets import parse
from studio.sealing import dealer
from ui.cli.shared import whole_record

FIRST_MORNING = datetime(2030, 1, 7, 9, tzinfo=UTC)


class Machine:
    def __init__(self, name):
        self.name = name
        self.tasks = {}  # by the object whose thread it would be
        self.inbox = deque()  # what the system holds for a frozen process
        self.is_frozen = False
        self.is_dying = False  # It is being killed, so nothing that it would do on closing happens.
        self.dialect = None  # of its serial port


class World:
    def __init__(self, chance):
        self.chance = chance
        self.now = 1000.0
        self.running = None  # the machine whose code is running
        self.ports = {}
        self.cut_links = set()
        self.on_packet = lambda sender, receiver, message: None
        self._port_numbers = itertools.count(20_000)

    def clock(self):
        return self.now

    def time_of_day(self):
        return FIRST_MORNING + timedelta(seconds=self.now)

    def sleep(self, seconds):
        """While one thread sleeps, the machine's other threads run."""
        self.now += seconds
        self.empty_inbox(self.running)
        self.run_tasks(self.running, skip=show_thread.ShowThread)

    @contextlib.contextmanager
    def on(self, machine):
        before, self.running = self.running, machine
        try:
            yield
        finally:
            self.running = before

    def can_reach(self, one, other):
        return frozenset((one.name, other.name)) not in self.cut_links

    def hand_to(self, machine, deliver):
        machine.inbox.append(deliver)
        if not machine.is_frozen:
            self.empty_inbox(machine)

    def empty_inbox(self, machine):
        with self.on(machine):
            while machine.inbox:
                machine.inbox.popleft()()

    def run_tasks(self, machine, skip=()):
        """Threads run in no particular order."""
        owners = [owner for owner in machine.tasks if not isinstance(owner, skip)]
        self.chance.shuffle(owners)
        with self.on(machine):
            for owner in owners:
                if owner in machine.tasks and not machine.is_frozen:
                    machine.tasks[owner]()

    def run_show_thread(self, machine):
        with self.on(machine):
            for owner, task in list(machine.tasks.items()):
                if isinstance(owner, show_thread.ShowThread) and not machine.is_frozen:
                    task()

    def open_port(self, address):
        return TablePort(self, address if address.port else Address(address.host, next(self._port_numbers)))


class TablePort:
    def __init__(self, world, address):
        assert address.port not in world.ports, f"{address} was never closed"
        world.ports[address.port] = self
        self.world, self.address, self.machine = world, address, world.running
        self.malformed_count = 0
        self.on_message = None

    def accept_connections(self, senders):
        pass

    def start(self, on_message, on_malformed=None):
        self.on_message = on_message

    def send(self, packet, peer):
        world, receiver = self.world, self.world.ports.get(peer.port)
        if receiver and not self.machine.is_dying and world.can_reach(self.machine, receiver.machine):
            (message,) = parse(packet)
            world.on_packet(self.machine, receiver.machine, message)
            sender = Peer(self.address.host, self.address.port)
            world.hand_to(receiver.machine, lambda: receiver.on_message and receiver.on_message(message, sender))
        return ""

    def stop_reading(self):
        self.on_message = None

    def close(self):
        self.stop_reading()
        self.world.ports.pop(self.address.port, None)


def finished(work):
    future = Future()
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future


def take_the_place_of_threads(world, patch):
    """`patch` is a pytest MonkeyPatch, which puts everything back afterwards."""

    def as_task(kind, run, on_close=lambda owner: None):
        def close(owner, *limit):
            machine = world.running
            if machine.tasks.pop(owner, None) and not machine.is_dying:
                on_close(owner)

        patch.setattr(kind, "start", lambda owner: world.running.tasks.__setitem__(owner, lambda: run(owner)))
        patch.setattr(kind, "close", close)

    def empty_queue(thread):
        while thread.do_next():
            pass

    class Executor(contextlib.nullcontext):
        def __init__(self, *limits):
            super().__init__(self)
            self.jobs = deque()
            world.running.tasks[self] = self.run_jobs

        def submit(self, work, *arguments):
            future = Future()
            self.jobs.append((future, lambda: work(*arguments)))
            return future

        def run_jobs(self):
            while self.jobs:
                future, work = self.jobs.popleft()
                done = finished(work)
                future.set_exception(done.exception()) if done.exception() else future.set_result(done.result())

        def cancel_waiting(self):
            pass

        def close(self, seconds):
            world.running.tasks.pop(self, None)

    class SerialDriver:
        def __init__(self, url, baud, dialect):
            self.dialect = dialect

        def start(self):
            world.running.dialect = self.dialect
            self.dialect.connected(world.now)

        def close(self):
            world.running.dialect = None

    as_task(threads.Worker, lambda owner: owner.make_pass(), lambda owner: owner.make_pass())
    as_task(show_thread.ShowThread, empty_queue, empty_queue)
    as_task(Publisher, Publisher.tick)
    as_task(CuePlayer, CuePlayer.tick)
    patch.setattr(role_switcher, "JobQueue", Executor)
    patch.setattr(jobs, "JobQueue", lambda name: AtOnce())
    patch.setattr(jobs, "run_in_daemon_thread", finished)
    patch.setattr(devices, "Driver", SerialDriver)
    for module in (running_show, standby):
        patch.setattr(module, "log_file", contextlib.nullcontext)
    patch.setattr(take_over, "run_in_daemon_thread", finished)
    patch.setattr(whole_record, "run_in_daemon_thread", finished)
    patch.setattr(port, "Port", world.open_port)
    patch.setattr(poller.BoardPoller, "wait", lambda boards, seconds: boards.ask() or boards.answers())
    patch.setattr(dealer, "secrets", types.SimpleNamespace(SystemRandom=lambda: world.chance))

    real_submit = running_show.RunningShow.submit

    def submit_and_run(show, *arguments):
        """A service waits for the show's answer, so the show's thread must have its turn first."""
        future = real_submit(show, *arguments)
        if AtOnce.is_running:
            world.run_show_thread(world.running)
        return future

    patch.setattr(running_show.RunningShow, "submit", submit_and_run)

    for module in (show_thread, mirror_reader, poller):
        patch.setattr(module, "time", types.SimpleNamespace(perf_counter=world.clock))
    stand_ins = {
        time.perf_counter: world.clock,
        time.sleep: world.sleep,
        stall_guard.clock_including_sleep: world.clock,
        log.local_now: world.time_of_day,
    }
    for kind in (
        running_show.RunningShow,
        Publisher,
        CuePlayer,
        MirrorWriter,
        RemoteLimits,
        stall_guard.StallGuard,
        log.Log,
    ):
        defaults = tuple(stand_ins.get(default, default) for default in kind.__init__.__defaults__)
        patch.setattr(kind.__init__, "__defaults__", defaults)


class AtOnce:
    """The services' thread."""

    is_running = False

    def close(self, seconds):
        pass

    def submit(self, work, *arguments):
        AtOnce.is_running = True
        try:
            return finished(lambda: work(*arguments))
        finally:
            AtOnce.is_running = False
