"""Qt's thread never waits for the show or the disk, and nothing is lost or misapplied while they are slow."""

import contextlib
import os
import threading

import pytest

from studio.journal.writer import JournalWriter
from studio.rundown.store import load_rundown
from tests.support import PATIENCE, pick
from ui.console.pages.play import PlayPage


@pytest.fixture
def stalled_disk(monkeypatch):
    """Within it, no entry and no file gets written. Had Qt's thread waited for one, leaving it fails the test."""

    @contextlib.contextmanager
    def stall():
        released = threading.Event()
        waits = []

        def slow(write):
            return lambda *arguments: waits.append(released.wait(PATIENCE)) or write(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(JournalWriter, "append", slow(JournalWriter.append))
            patch.setattr(os, "fsync", slow(os.fsync))
            yield
            released.set()
        assert all(waits)

    return stall


def test_every_page_opens_and_a_ruling_is_made_while_the_disk_is_stalled(operator, stalled_disk):
    operator.press("F5 6 Space Ctrl+U")
    rulings = operator.window.page
    with stalled_disk():
        rulings.amount.setText("2500")
        operator.confirm(rulings.award)
        for page in operator.window.tabs.tabs:
            operator.hit(page.key)
            assert isinstance(operator.window.page, page)
        assert operator.view["winnings"] is None
    operator.settle()
    assert operator.view["winnings"] == 2500


def test_a_line_is_added_typed_in_and_started_before_any_of_it_is_saved(operator, stalled_disk, tmp_path):
    operator.press("Ctrl+R")
    with stalled_disk():
        operator.hit("Alt+A")
        operator.type("101\tAlex Example\t")
        operator.hit("Alt+S")
        assert operator.view["seq"] == 0
    operator.wait(lambda: isinstance(operator.window.page, PlayPage))
    assert [(booking.episode, booking.contestant) for booking in load_rundown(tmp_path)] == [("101", "Alex Example")]
    assert pick(operator.view, "game contestant") == ("boardwalk", "Alex Example")


def test_no_ruling_can_be_made_until_the_earlier_game_that_was_chosen_has_been_read(operator):
    operator.press("F5 6 Space F6 Ctrl+U")
    page = operator.window.page
    reading = threading.Event()
    operator.running_show.in_background(reading.wait, PATIENCE)
    operator.hit("Alt+G")
    assert (page.games.currentData(), page.award.isEnabled(), page.throw_out.isEnabled()) == (1, False, False)
    reading.set()
    operator.settle()
    assert (page.award.isEnabled(), next(iter(page.position.fields))) == (True, "position")
