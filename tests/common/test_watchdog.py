"""Real processes, judged by a clock that the test moves."""

import contextlib
import sys

import psutil
import pytest

from studio.common.processes.watchdog import Patience, Watchdog, kill_family
from studio.common.processes.wire import Logged, Pulse, StepsDone, Warned
from tests.processes import running
from tests.support import Clock, freeze, until

pytestmark = pytest.mark.linux("the states of processes")

PATIENCE = Patience(idle_seconds=5, busy_seconds=30)
SLEEPS = "print(flush=True); time.sleep(600)"
SPINS = "print(flush=True)\nwhile True: pass"
ONLY_A_THREAD_WORKS = f"""
threading.Thread(target=hashlib.pbkdf2_hmac, args=('sha256', b'', b'', 2**31 - 1)).start()
{SLEEPS}"""
ONLY_ITS_CHILD_WORKS = f"subprocess.run([sys.executable, '-c', {SPINS!r}])"


class Watched:
    def __init__(self, process, patience):
        self.process, self.clock = process, Clock()
        self.watchdog = Watchdog(process.pid, patience, self.clock)

    def after(self, seconds):
        """The first verdict in that time."""
        for _ in range(4 * seconds):
            self.clock.now += 0.25
            if hang := self.watchdog.look():
                return hang
        return None


@pytest.fixture
def watch():
    with contextlib.ExitStack() as stack:

        def start(script, patience=PATIENCE):
            script = f"import hashlib, subprocess, sys, threading, time\n{script}"
            process = stack.enter_context(running(sys.executable, "-c", script))
            stack.callback(kill_family, process.pid)
            process.stdout.readline()
            if "time.sleep(600)" in script:
                until(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
            return Watched(process, patience)

        yield start


def test_a_child_that_does_nothing_is_frozen_once_its_time_is_up(watch):
    child = watch(SLEEPS)
    assert child.after(5) is None
    assert child.after(1) == "frozen"


def test_a_stopped_child_is_frozen(watch):
    child = watch(SPINS)
    freeze(child.process)
    assert child.after(6) == "frozen"


@pytest.mark.parametrize("has_pulse", [False, True])
def test_time_spent_waiting_for_a_core_is_not_counted(watch, has_pulse):
    """This clock runs so fast that the child gets next to none of it, as on a machine that is far too busy."""
    child = watch(SPINS)
    child.watchdog.hear(Pulse(child.process.pid) if has_pulse else None)
    assert child.after(60) is None


def test_a_child_that_works_for_ever_is_overdue(watch):
    child = watch(SPINS, Patience(idle_seconds=0.6, busy_seconds=0.5))
    child.watchdog.hear(Pulse(child.process.pid))
    assert until(lambda: child.after(1)) == "overdue"


@pytest.mark.parametrize("script", [ONLY_A_THREAD_WORKS, ONLY_ITS_CHILD_WORKS], ids=["thread", "child"])
def test_work_by_any_part_of_a_job_counts(watch, script):
    child = watch(script)
    child.after(2)
    for _ in range(20):
        wait_for_more_work(child.process.pid)
        assert child.after(1) is None


def wait_for_more_work(pid):
    def cpu_seconds():
        process = psutil.Process(pid)
        return sum(sum(member.cpu_times()[:2]) for member in (process, *process.children()))

    before = cpu_seconds()
    until(lambda: cpu_seconds() > before)


def test_after_a_pulse_neither_other_threads_nor_their_messages_count(watch):
    child = watch(ONLY_A_THREAD_WORKS)
    child.watchdog.hear(Pulse(child.process.pid))
    child.after(4)
    child.watchdog.hear(Warned("from another thread"))
    assert child.after(2) == "frozen"


@pytest.mark.parametrize(("message", "verdict"), [(StepsDone(1, 2), None), (Logged("a library complains"), "frozen")])
def test_progress_is_a_sign_of_life_and_noise_is_not(watch, message, verdict):
    child = watch(SLEEPS)
    child.after(4)
    child.watchdog.hear(message)
    assert child.after(4) == verdict


def test_a_night_for_which_the_parent_was_frozen_or_asleep_is_not_counted(watch):
    child = watch(SLEEPS)
    child.after(2)
    child.clock.now += 8 * 3600
    assert child.after(2) is None


def test_a_child_that_the_system_will_not_describe_is_given_the_longer_limit(watch, monkeypatch):
    def refuse(process):
        raise OSError(22, "Invalid function")

    child = watch(SLEEPS)
    monkeypatch.setattr(psutil.Process, "status", refuse)
    assert child.after(29) is None
    assert child.after(2) == "overdue"
