"""The show's periodic work goes on however busy its queue is."""

import contextlib
import threading
from datetime import timedelta

import pytest

from studio.common.log import local_now
from studio.control.show_thread import ShowThread
from studio.show.commands import Press, Start
from tests.support import OSC, until, write_locked


@contextlib.contextmanager
def never_idle(table):
    """Each ping is answered with another, so the queue is never empty."""
    show_thread = ShowThread(table.controller, table.log)
    stopping = threading.Event()

    def ping(reply=None):
        if not stopping.is_set():
            show_thread.submit(Press.PING, OSC, ping)

    ping()
    show_thread.start()
    try:
        yield
    finally:
        stopping.set()
        show_thread.close()


def test_a_failed_journal_is_tried_again(table):
    with write_locked(table.path):
        table.send(Start("boardwalk"))
    assert table.snapshot.journal_fault
    with never_idle(table):
        until(lambda: not table.snapshot.journal_fault)


@pytest.mark.parametrize(("hours", "words"), [(1, "3,600 s forward"), (-1, "3,600 s back")])
def test_a_jump_of_the_clock_is_recorded(table, hours, words):
    jumps = []
    table.log.now = lambda: local_now() + timedelta(hours=sum(jumps))
    with never_idle(table):
        jumps.append(hours)
        until(lambda: table.view["seq"] == 1)
    assert words in table.journal.entry(1)["text"]
