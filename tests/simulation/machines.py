"""Runs the product's own consoles and boards on one thread, with a clock and a network that a history controls.

Journals, mirrors, settings and keys are real files. Each console is given a `Computer` that replaces only what would
make a history unrepeatable: a thread becomes a *task* that runs when told to, and a UDP port an entry in a table.
"""

import contextlib
import errno
import itertools
from collections import deque
from concurrent.futures import Future
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from studio.common.health import Health
from studio.common.processes.runtime import Runtime
from studio.common.processes.threads import run_into
from studio.computer import Computer
from studio.osc.transport.network import Address, Peer
from studio.osc.transport.outlets import Outlets
from studio.osc.transport.packets import parse

FIRST_MORNING = datetime(2030, 1, 7, 9, tzinfo=UTC)
SHOW_THREAD, ROLES_THREAD = "show", "roles"
_THOSE_THAT_SLEEP = (SHOW_THREAD, ROLES_THREAD)
ARP_SECONDS = 3.0  # for which a packet for a dead host stays charged to its socket
SOCKET_PACKETS = 256  # About this many small ones fill a socket on Linux.


def run_at_once(work):
    run_into(future := Future(), work)
    return future


class Machine:
    def __init__(self, name):
        self.name = name
        self.tasks = []
        self.inbox = deque()  # what the system holds for a frozen process
        self.is_frozen = False
        self.is_dying = False  # It is being killed, so nothing that it would do on closing happens.
        self.dialect = None  # of its serial port
        self.zone = ZoneInfo("America/New_York")


class World:
    def __init__(self, chance):
        self.chance = chance
        self.now = 1000.0
        self.running = None  # the machine whose code is running
        self.ports = {}
        self.cut_links = set()
        self.dead_hosts = set()  # the IP addresses that are switched off
        self.on_packet = lambda sender, receiver, message: None
        self.is_in_a_job = False
        self.computers = []  # the machines that run consoles
        self._asleep = set()
        self._port_numbers = itertools.count(20_000)

    def clock(self):
        return self.now

    def time_of_day(self, machine):
        return (FIRST_MORNING + timedelta(seconds=self.now)).astimezone(machine.zone)

    def sleep(self, seconds):
        """While one thread sleeps, the machine's other threads run, and the other consoles keep going."""
        sleeper = self.running
        self.now += seconds
        self._asleep.add(sleeper)
        self.empty_inbox(sleeper)
        self._run(sleeper, self._shuffled(task for task in sleeper.tasks if task.name not in _THOSE_THAT_SLEEP))
        for other in self.computers:
            if other not in self._asleep:
                self.run_show_thread(other)
                self.run_thread(other, "mirror")
        self._asleep.remove(sleeper)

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

    def run_tasks(self, machine):
        self._run(machine, self._shuffled(machine.tasks))

    def _shuffled(self, tasks):
        """Threads run in no particular order."""
        tasks = list(tasks)
        self.chance.shuffle(tasks)
        return tasks

    def run_thread(self, machine, name):
        self._run(machine, [task for task in machine.tasks if task.name == name])

    def run_show_thread(self, machine):
        self.run_thread(machine, SHOW_THREAD)

    def _run(self, machine, tasks):
        with self.on(machine):
            for task in tasks:
                if task in machine.tasks and not machine.is_frozen:
                    task.run()

    def run_job_at_once(self, work):
        before, self.is_in_a_job = self.is_in_a_job, True
        future = run_at_once(work)
        self.is_in_a_job = before
        return future

    def computer_for(self, machine):
        runtime = Runtime(
            clock=self.clock,
            clock_including_sleep=self.clock,
            time_of_day=partial(self.time_of_day, machine),
            zone_name=lambda: machine.zone.key,
            sleep=self.sleep,
            wait_for_event=lambda event, seconds: event.is_set(),  # Any answer to a packet has come already.
            worker=partial(WorkerTask, self, machine),
            job_queue=partial(QueueTask, self, machine),
            run_once=self.run_job_at_once,
        )
        return Computer(
            runtime, self.open_port, partial(SerialDriver, self, machine), contextlib.nullcontext, self.chance
        )

    def open_port(self, address):
        return TablePort(self, address if address.port else Address(address.host, next(self._port_numbers)))


class TablePort:
    def __init__(self, world, address):
        assert address.port not in world.ports, f"{address} was never closed"
        world.ports[address.port] = self
        self.world, self.address, self.machine = world, address, world.running
        self.malformed_count = 0
        self.on_message = None
        own_socket = TableSocket(self)
        self.outlets = Outlets(self._open_host_socket, own_socket.sendto, world.clock)

    def _open_host_socket(self, host):
        """Other loopback addresses stand for other machines."""
        return None if host == "127.0.0.1" else TableSocket(self, host)

    def prepare_multicast(self, interface):
        return ""

    def accept_connections(self, senders):
        pass

    def start(self, on_message, on_malformed=None):
        self.on_message = on_message

    def send(self, packet, peer):
        return self.outlets.send(packet, peer.host, peer.port)

    def deliver(self, packet, port):
        world, receiver = self.world, self.world.ports.get(port)
        if receiver and not self.machine.is_dying and world.can_reach(self.machine, receiver.machine):
            (message,) = parse(packet)
            world.on_packet(self.machine, receiver.machine, message)
            sender = Peer(self.address.host, self.address.port)
            world.hand_to(receiver.machine, lambda: receiver.on_message and receiver.on_message(message, sender))

    def stop_reading(self):
        self.on_message = None

    def close(self):
        self.stop_reading()
        self.world.ports.pop(self.address.port, None)


class TableSocket:
    """A port's own socket, or one that it has for a single host."""

    def __init__(self, port, host=None):
        self.port, self.world, self.host = port, port.world, host
        self._charged_until = deque()

    def sendto(self, packet, address):
        if self.holds_packets() and len(self._charged_until) >= SOCKET_PACKETS:
            raise BlockingIOError(errno.EAGAIN, "Resource temporarily unavailable")
        if address[0] in self.world.dead_hosts:
            self._charged_until.append(self.world.now + ARP_SECONDS)
        else:
            self.port.deliver(packet, address[1])

    def send(self, packet, port):
        self.sendto(packet, (self.host, port))

    def holds_packets(self):
        while self._charged_until and self._charged_until[0] <= self.world.now:
            self._charged_until.popleft()
        return bool(self._charged_until)

    def close(self):
        pass


class WorkerTask:
    def __init__(self, world, machine, name, make_pass):
        self.world, self.machine, self.name, self.run = world, machine, name, make_pass

    def start(self):
        self.machine.tasks.append(self)

    def wake(self):
        if self.name == SHOW_THREAD and self.world.is_in_a_job:  # The job is about to wait for the show's answer.
            self.world.run_show_thread(self.machine)

    def close(self, seconds):
        if self in self.machine.tasks:
            self.machine.tasks.remove(self)
            if not self.machine.is_dying:
                self.run()


class QueueTask:
    """A change of role waits for its turn. A service's job is done at once."""

    def __init__(self, world, machine, name):
        self.world, self.machine, self.name = world, machine, name
        self._jobs = deque()
        if name == ROLES_THREAD:
            machine.tasks.append(self)

    def submit(self, work, *arguments):
        if self.name != ROLES_THREAD:
            return self.world.run_job_at_once(partial(work, *arguments))
        self._jobs.append((future := Future(), partial(work, *arguments)))
        return future

    def run(self):
        while self._jobs:
            self.world.run_job_at_once(partial(run_into, *self._jobs.popleft()))

    def cancel_waiting(self):
        self._jobs.clear()

    def close(self, seconds):
        if self in self.machine.tasks:
            self.machine.tasks.remove(self)


class SerialDriver:
    def __init__(self, world, machine, url, baud, dialect):
        self.world, self.machine, self.dialect = world, machine, dialect

    def start(self):
        self.machine.dialect = self.dialect
        self.dialect.connected(self.world.now)

    def health(self):
        return Health("Tray", "good", "connected")

    def close(self):
        self.machine.dialect = None
