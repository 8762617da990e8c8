"""The eight laws of docs/record.md, over random histories of a whole studio."""

import pytest

from tests.simulation.faults import FAULTS
from tests.simulation.histories import (
    Step,
    describe_shrunk,
    first_failure,
    history_from,
    play_history,
    shrink,
)

pytestmark = pytest.mark.posix("symbolic links, which stand for a network share")

HISTORIES = 200
_IN_EACH_TEST = 10


@pytest.mark.parametrize("first", range(0, HISTORIES, _IN_EACH_TEST))
def test_the_laws_hold(first):
    seed, failure = first_failure(range(first, first + _IN_EACH_TEST))
    assert failure is None, describe_shrunk(seed, failure)


def test_new_rules_are_refused_whole_by_a_console_that_has_just_been_taken_over():
    history = [Step("partition", 3202183661), Step("take_over", 3775395538), Step("change_the_rules", 1086738997)]
    failure = play_history(history)
    assert failure is None, str(failure)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_that_is_put_back_is_caught(name, monkeypatch):
    fault = FAULTS[name]
    fault.put_back(monkeypatch)
    _, failure = first_failure(range(fault.first_seed, fault.first_seed + HISTORIES))
    assert failure
    assert failure.law == fault.law, str(failure)


def test_a_failure_shrinks_to_the_steps_that_matter(monkeypatch):
    FAULTS["a frozen console plays what waited"].put_back(monkeypatch)
    history = [*history_from(0)[:4], Step("play_a_little", 1), Step("restart_a_board", 1), Step("freeze", 1)]
    shrunk, failure = shrink(history, play_history(history))
    assert (len(shrunk) <= 2, failure.law) == (True, 4)
