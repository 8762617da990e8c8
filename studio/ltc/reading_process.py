"""The process that listens to one audio input, and sends the console a `Report` many times a second.

It is a process so that neither decoding nor a sound driver that hangs can hold up the console. When its input stops
giving samples, it says so and ends, and the console starts another.
"""

import queue
import sys
import time
from datetime import datetime
from typing import NoReturn

import numpy as np

from studio.common.errors import Refused
from studio.common.processes.parent_process import end_process, parent
from studio.ltc.capture import start_capture
from studio.ltc.decoder import SAMPLE_RATE, Samples
from studio.ltc.inputs import SIMULATOR, AudioInput, find_input
from studio.ltc.reports import Order, Report
from studio.ltc.simulated_generator import SimulatedGenerator
from studio.ltc.tracker import Tracker

_BATCH_SAMPLES = SAMPLE_RATE // 16
_LOOK_AGAIN_SECONDS = 1
_WAKING_SECONDS = 3  # A device that was asleep can take two seconds to start.
_STALLED_SECONDS = 1

Blocks = queue.SimpleQueue[tuple[Samples, float]]
"""A queue of blocks of audio, each with the time at which it arrived."""


def _capture(name: str, channel: int) -> NoReturn:
    found = _wait_for_input(name, channel)
    blocks: Blocks = queue.SimpleQueue()

    def receive(interleaved: bytes) -> None:
        blocks.put((np.frombuffer(interleaved, np.float32)[channel - 1 :: found.channels], time.perf_counter()))

    try:
        _kept_open = start_capture(found, receive)
    except Refused as refusal:
        _report(Report(fault=str(refusal)))
    else:
        _decode_until_stalled(blocks)
        _report(Report(fault=f"{found.name} is giving no audio. Check that it is plugged in."))
    end_process()


def _wait_for_input(name: str, channel: int) -> AudioInput:
    while True:
        try:
            return find_input(name, channel)
        except Refused as refusal:
            _report(Report(fault=str(refusal)))
            time.sleep(_LOOK_AGAIN_SECONDS)


def _decode_until_stalled(blocks: Blocks) -> None:
    tracker = Tracker()
    patience = _WAKING_SECONDS
    while True:
        batch = []
        count = 0
        began_at = float("inf")  # at the latest, going by whichever block was delayed least
        while count < _BATCH_SAMPLES or not blocks.empty():
            try:
                samples, arrived_at = blocks.get(timeout=patience)
            except queue.Empty:
                return
            batch.append(samples)
            count += len(samples)
            began_at = min(began_at, arrived_at - count / SAMPLE_RATE)
        patience = _STALLED_SECONDS
        _report(tracker.hear(np.concatenate(batch), began_at + count / SAMPLE_RATE))


def _simulate(show_rate: str, orders: queue.SimpleQueue[Order]) -> None:
    tracker = Tracker()
    due_at = time.perf_counter()
    generator = SimulatedGenerator(show_rate, datetime.now())
    while True:
        while not orders.empty():
            generator.obey(orders.get())
        samples = np.concatenate([generator.next_frame() for _ in range(3)])
        due_at += len(samples) / SAMPLE_RATE
        time.sleep(max(0, due_at - time.perf_counter()))
        _report(tracker.hear(samples, due_at))


def _report(report: Report) -> None:
    parent().pulse()
    parent().tell(report)


def main(name: str, channel: str, show_rate: str) -> None:
    orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
    if name.casefold() == SIMULATOR:
        parent().serve(lambda: _simulate(show_rate, orders), orders.put)
    else:
        parent().serve(lambda: _capture(name, int(channel)), orders.put)


if __name__ == "__main__":
    main(*sys.argv[1:])
