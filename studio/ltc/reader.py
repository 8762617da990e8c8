"""Keeps the reading process running, and passes its reports to the house clock. Nothing else ever waits for it."""

import contextlib
import json
import os
import subprocess
import time

from studio.common.log import Log
from studio.common.processes.child_process import module_command
from studio.common.processes.threads import Worker, daemon_thread
from studio.ltc.house_clock import HouseClock
from studio.ltc.reports import Order, Report
from studio.ltc.settings import LtcSettings

_CHECK_SECONDS = 0.25
_START_SECONDS = 30  # for its first word, on a busy machine
_HUNG_SECONDS = 5
_RESTART_SECONDS = 3  # from one start to the next
_CLOSE_SECONDS = 2


class LtcReader:
    def __init__(self, settings: LtcSettings, show_rate: str, house_clock: HouseClock, log: Log) -> None:
        self._arguments = [settings.input, str(settings.channel), show_rate]
        self._house_clock = house_clock
        self._log = log
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = -float("inf")
        self._heard_by = float("inf")  # It has hung if it says nothing until then.
        self._has_said_why = False
        self._is_closing = False
        self._worker = Worker("ltc", self._check)
        self._worker.start()

    def send(self, order: Order) -> None:
        """An order is dropped while there is no process."""
        process = self._process
        if process and process.stdin:
            with contextlib.suppress(OSError, ValueError):
                process.stdin.write(f"{order}\n".encode())

    def close(self) -> None:
        self._is_closing = True
        self._worker.close(_CLOSE_SECONDS)

    def _check(self) -> float:
        with self._log.catching_failures("Reading timecode"):
            now = time.perf_counter()
            process = self._process
            if process and (self._is_closing or now > self._heard_by or process.poll() is not None):
                self._end(process)
            if not self._is_closing:
                self._house_clock.record_if_lost()
                if self._process is None and now > self._started_at + _RESTART_SECONDS:
                    self._start(now)
        return _CHECK_SECONDS

    def _start(self, now: float) -> None:
        self._started_at = now
        self._heard_by = now + _START_SECONDS
        self._has_said_why = False
        self._process = subprocess.Popen(
            module_command("studio.ltc.reading_process", *self._arguments),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # numpy would keep an idle thread for each core.
        )
        self._listener = daemon_thread("ltc reports", self._listen, self._process)
        self._listener.start()

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        self._process = None
        with process:
            process.kill()
            self._listener.join()
        if not self._has_said_why:
            self._house_clock.hear(Report(fault="The timecode reader stopped, and is being started again."))

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        with (
            self._log.catching_failures("Reading timecode"),
            open(process.stdout.fileno(), "rb", closefd=False) as pipe,
        ):
            for line in pipe:
                report = Report(*json.loads(line))
                self._heard_by = time.perf_counter() + _HUNG_SECONDS
                self._has_said_why = bool(report.fault)
                self._house_clock.hear(report)
