"""A board's row counts the pages of its browser source, and warns of one that has gone."""

import pytest

from studio.osc.board.ack import Ack
from studio.osc.console.board_tracker import BoardTracker
from studio.osc.console.page_count import CLOSED_ON_PURPOSE_SECONDS
from studio.osc.transport.network import Peer
from studio.show.public_view import view_with_no_game
from tests.support import Clock

BOARD = Peer("127.0.0.1", 9301)


@pytest.fixture
def rows_while():
    """Has a board ack with so many pages for so long, and gives the row after each ack."""
    clock, view = Clock(), view_with_no_game()
    tracker = BoardTracker(lambda: view, clock)

    def rows(pages, seconds):
        seen = []
        for _ in range(round(seconds * 4)):
            clock.now += 0.25
            tracker.note_ack(Ack(name="Strip", show=view["show"], epoch=1, seq=0, pages=pages), BOARD)
            seen += tracker.health([], [BOARD])
        return seen

    return rows


def lights_of(rows):
    return {row.light for row in rows}


def test_the_row_counts_the_pages_of_a_board_that_serves_any(rows_while):
    details = [rows_while(pages, 10)[-1].detail for pages in (None, 0, 1, 2)]
    assert details == ["in step", "in step, 0 pages watching", "in step, 1 page watching", "in step, 2 pages watching"]


def test_the_only_page_is_missed_until_it_is_back(rows_while):
    rows_while(1, 0.25)
    row = rows_while(0, 10 * CLOSED_ON_PURPOSE_SECONDS)[-1]
    assert (row.light, row.detail) == ("warning", "1 page gone, 0 watching")
    assert "that was watching Strip's browser source has gone" in row.advice
    assert lights_of(rows_while(1, 1)) == {"good"}


def test_neither_a_reload_nor_a_page_that_is_briefly_there_twice_gives_a_warning(rows_while):
    rows = [*rows_while(1, 10), *rows_while(0, 2), *rows_while(1, 1), *rows_while(0, 2), *rows_while(1, 1)]
    rows += [*rows_while(2, 0.5), *rows_while(1, 10)]
    assert lights_of(rows) == {"good"}


def test_one_page_of_two_is_missed_for_a_while(rows_while):
    rows_while(2, 10)
    assert rows_while(1, 10)[-1].detail == "1 page gone, 1 watching"
    assert rows_while(1, CLOSED_ON_PURPOSE_SECONDS)[-1].detail == "in step, 1 page watching"


def test_a_board_that_no_longer_serves_misses_no_page(rows_while):
    rows_while(1, 10)
    assert lights_of(rows_while(None, 10)) == {"good"}
