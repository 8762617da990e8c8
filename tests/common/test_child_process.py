"""Both ends of the wire, and the supervisor, with real children."""

import io
import os
import signal
import subprocess
import sys

import pytest

from studio.common.processes import supervisor
from studio.common.processes.child_process import ChildProcess, Ended, Started
from studio.common.processes.supervisor import Supervisor
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import Logged, Printed, Ready, Warned, encode, read_messages
from tests.support import PATIENCE, is_running, until

PATIENT = Patience(PATIENCE, PATIENCE)
IMPATIENT = Patience(0.5, PATIENCE)
IMPORTS = """
import os, subprocess, sys, time
from studio.common.processes.parent_process import parent
from studio.common.processes.wire import *
"""
PULSES = "parent().pulse(); parent().tell(Ready())\nwhile True: parent().pulse(); time.sleep(0.01)"


def command(script):
    return [sys.executable, "-c", IMPORTS + script]


@pytest.fixture
def start(closing):
    return lambda script, patience=PATIENT: closing(ChildProcess(command(script), patience))


def next_of(kind, child):
    return until(lambda: message if isinstance(message := child.receive(), kind) else None)


def all_from(child):
    messages = []
    while not child.ended:
        messages.append(child.receive())
    return [message for message in messages if message]


def test_messages_are_told_from_printing_even_in_mid_line():
    pipe = io.BytesIO(b"one\r\ntw\xff" + encode(Warned("a\nb")) + b"three\n" + encode(Warned("cut short"))[:-5])
    assert [(type(message), message.text) for message in read_messages(pipe)] == [
        (Printed, "one"),
        (Printed, "tw\ufffd"),
        (Warned, "a\nb"),
        (Printed, "three"),
    ]


def test_a_large_order_goes_there_and_back(start):
    child = start("parent().tell(next(parent().orders))")
    order = os.urandom(3_000_000)
    child.send(order)
    assert all_from(child) == [Started(child.pid), order, Ended("done", "ended")]


@pytest.mark.parametrize(
    ("script", "ended"),
    [
        ("parent().tell(Refusal('No.')); sys.exit(2)", Ended("refused", "No.")),
        ("sys.exit(3)", Ended("failed", "failed (status 3)")),
        ("1 / 0", Ended("failed", "failed (ZeroDivisionError: division by zero)")),
        ("parent().serve(lambda: [][0], print)", Ended("failed", "failed (IndexError: list index out of range)")),
        pytest.param(
            "os.kill(os.getpid(), 9)", Ended("killed", "was ended by signal 9"), marks=pytest.mark.posix("signals")
        ),
    ],
)
def test_the_last_message_says_how_it_ended(start, script, ended):
    assert all_from(start(script))[-1] == ended


def test_standard_error_is_for_the_log(start):
    assert next_of(Logged, start("print('oh', file=sys.stderr)")).text == "oh"


def test_a_child_that_cannot_start_has_ended_and_may_be_used_like_any_other(tmp_path):
    child = ChildProcess([str(tmp_path / "gone")], PATIENT)
    child.send("an order")
    child.close()
    assert child.receive().how == "not started"
    assert str(tmp_path / "gone") in child.ended.cause


@pytest.mark.linux("/proc")
def test_a_frozen_child_holds_up_no_order_and_is_killed_with_its_own_children(start):
    child = start("parent().tell(subprocess.Popen(['sleep', '600']).pid); time.sleep(600)")
    grandchild = next_of(int, child)
    os.kill(child.pid, signal.SIGSTOP)
    for _ in range(2000):
        child.send(bytes(10_000))
    child.set_patience(IMPATIENT)
    assert next_of(Ended, child) == Ended("frozen", "froze")
    until(lambda: not is_running(child.pid) and not is_running(grandchild))


def test_a_child_that_is_asked_to_stop_tidies_up(start):
    script = (
        "parent().end_with_it()\ntry:\n parent().tell(Ready())\n while True: time.sleep(0.01)\nfinally: print('tidy')"
    )
    child = start(script)
    next_of(Ready, child)
    child.ask_to_stop()
    assert next_of(Printed, child).text == "tidy"


@pytest.mark.posix("pipes that do not block")
@pytest.mark.parametrize("parent_is", ["frozen", "gone"])
def test_a_child_that_never_waits_goes_on_without_its_parent(parent_is):
    script = """
import contextlib
parent().never_wait_for_it()
for _ in range(5000):
    parent().tell(Logged('x' * 1000))
    with contextlib.suppress(OSError):
        os.write(2, b'x' * 1000)
"""
    with subprocess.Popen(command(script), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        if parent_is == "gone":
            child.stdout.close()
            child.stderr.close()
        assert child.wait(PATIENCE) == 0


@pytest.mark.linux("/proc")
@pytest.mark.parametrize(("signal_name", "how"), [("SIGKILL", "killed"), ("SIGSTOP", "frozen")])
def test_a_supervisor_replaces_its_child_and_ends_the_last(monkeypatch, closing, signal_name, how):
    monkeypatch.setattr(supervisor, "RUNNING", Patience(1.5, PATIENCE))
    heard = []
    keeper = closing(Supervisor("test", lambda: ChildProcess(command(PULSES), PATIENT), heard.append, 0))
    keeper.start()
    until(lambda: len(heard) == 2)
    os.kill(heard[0].pid, signal.Signals[signal_name])
    until(lambda: len(heard) == 5)
    keeper.close()
    assert [type(message) for message in heard] == [Started, Ready, Ended, Started, Ready]
    assert heard[2].how == how
    assert not is_running(heard[3].pid)


def test_a_supervisor_keeps_trying_a_child_that_cannot_start(tmp_path, closing):
    heard = []
    closing(Supervisor("test", lambda: ChildProcess([str(tmp_path / "gone")], PATIENT), heard.append, 0.05)).start()
    until(lambda: len(heard) > 1)
    assert {message.how for message in heard} == {"not started"}
