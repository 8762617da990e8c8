import threading

import pytest

from studio.common.processes.threads import JobQueue, Worker
from tests.support import until


def test_a_worker_goes_on_after_a_pass_fails_and_reports_it_once(monkeypatch):
    reported, passes = [], []
    monkeypatch.setattr(threading, "excepthook", lambda failure: reported.append(failure.exc_type))

    def make_pass():
        passes.append(None)
        if len(passes) <= 2:
            worker.wake()
            raise KeyError("a fault of our own")
        return 60.0

    worker = Worker("test", make_pass)
    worker.start()
    until(lambda: len(passes) == 3)
    worker.close(5)
    assert reported == [KeyError]


def test_jobs_are_done_in_order_and_one_that_fails_stops_no_other():
    jobs, done = JobQueue("test"), []
    futures = [jobs.submit(done.append, 1), jobs.submit(int, "x"), jobs.submit(done.append, 2)]
    jobs.close(5)
    assert done == [1, 2]
    with pytest.raises(ValueError, match="invalid literal"):
        futures[1].result()


def test_closing_a_queue_does_not_wait_for_a_hung_job_and_cancels_those_behind_it():
    jobs, let_go = JobQueue("test"), threading.Event()
    hung, behind = jobs.submit(let_go.wait, 30), jobs.submit(print)
    until(hung.running)
    jobs.close(0)
    assert (hung.running(), behind.cancelled(), jobs.submit(print).cancelled()) == (True, True, True)
    let_go.set()
    assert hung.result(5)
