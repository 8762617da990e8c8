"""Qt's thread never waits for the show or the disk, and nothing is lost or misapplied while they are slow."""

import contextlib
import os
import threading

import pytest

from studio.app.services.jobs import Topic
from studio.journal.writer import JournalWriter
from studio.rundown.store import load_rundown
from tests.support import PATIENCE, pick
from ui.console.pages.play import PlayPage
from ui.console.places import PAGES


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


@contextlib.contextmanager
def busy_services(operator):
    released = threading.Event()
    for topic in Topic:
        operator.running_show.jobs.in_turn(topic, released.wait, PATIENCE)
    yield
    released.set()


def test_every_page_opens_and_a_ruling_is_made_while_the_disk_is_stalled(operator, stalled_disk):
    operator.press("F5 6 Space Ctrl+U")
    rulings = operator.window.page
    with stalled_disk():
        rulings.amount.setText("2500")
        operator.confirm(rulings.award)
        for page in PAGES:
            operator.hit(page.key)
            assert isinstance(operator.window.page, page)
        assert operator.view["winnings"] is None
    operator.settle()
    assert operator.view["winnings"] == 2500


def test_a_line_is_added_typed_in_and_stood_by_before_any_of_it_is_saved(operator, stalled_disk, tmp_path):
    operator.press("Ctrl+R")
    with stalled_disk():
        operator.hit("Alt+A")
        operator.type("101\tAlex Example\t")
        operator.hit("Alt+Y")
        assert operator.view["seq"] == 0
    operator.wait(lambda: isinstance(operator.window.page, PlayPage))
    assert [(booking.episode, booking.contestant) for booking in load_rundown(tmp_path)] == [("101", "Alex Example")]
    operator.settle()
    operator.press("Space")
    assert pick(operator.view, "game contestant") == ("boardwalk", "Alex Example")


def test_no_ruling_can_be_made_until_the_earlier_game_that_was_chosen_has_been_read(operator):
    operator.press("F5 6 Space F6 J Space Space P Space A Space Ctrl+U")
    page = operator.window.page
    with busy_services(operator):
        operator.hit("Alt+G")
        assert (page.games.currentData(), page.award.isEnabled(), page.throw_out.isEnabled()) == (1, False, False)
    operator.settle()
    assert (page.award.isEnabled(), next(iter(page.position.fields))) == (True, "position")


def test_a_line_is_not_started_when_a_change_to_it_is_refused(operator):
    operator.press("Ctrl+R Alt+A")
    operator.type("\t\t\tgone.toml")
    with busy_services(operator):
        operator.hit("Alt+Y")
    operator.settle()
    assert ("gone.toml cannot be read" in operator.window.page.note.text(), operator.view["seq"]) == (True, 0)


def test_every_press_that_changes_a_lines_game_counts(operator, tmp_path):
    operator.press("Ctrl+R Alt+A")
    with busy_services(operator):
        for _ in range(2):
            operator.hit("Alt+G")
    operator.settle()
    assert load_rundown(tmp_path)[0].game == "boardwalk"
