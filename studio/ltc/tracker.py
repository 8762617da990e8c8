"""Works out from a stream of audio what the timecode's rate is, and when each frame began.

LTC has no checksum, so one frame proves nothing. Only a *run* is believed: half a second or more of frames, evenly
spaced, each with the label after the last. LTC does not state its rate either, apart from the drop-frame flag. So we
measure it in samples over the run. 23.976 is a thousandth slower than 24, and a sound card errs by far less.

Audio can reach us late, and never early. So of all the frames in the run, the one that came soonest sets the time.
"""

from collections import deque
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.timecode import RATES, frame_of, frames_in_day, read_timecode
from studio.ltc.decoder import SAMPLE_RATE, Decoder, Frame, Samples
from studio.ltc.reports import Report

NO_SIGNAL = "The input is silent. Check the cable, the channel and the generator."
NOT_TIMECODE = "The input has sound, but no timecode that can be read. Check the channel and the level."
STOPPED = "The timecode is standing still. Set its generator running."
BACKWARDS = "The timecode is running backwards. Check its source."
OFF_SPEED = "The timecode is not running at a standard rate. Check its generator."

_LTC_RATES = ("23.976", "24", "25", "29.97 non-drop", "30")
_DROP_FRAME_RATE = "29.97"
_SHORTEST_RUN, _LONGEST_RUN = 15, 60  # frames
_SHORTEST_RUN_SECONDS = 0.4  # on the clock, since a backlog of audio arrives all at once
_UNEVEN_SAMPLES = 10
_SPEED_TOLERANCE = 0.0004
_FAULT_AFTER_SAMPLES = SAMPLE_RATE // 5


class _HeardFrame(NamedTuple):
    frame: int  # counted from 00:00:00:00
    counted_at: str  # a rate that has the same labels
    end: int  # in samples
    ended_at: float  # on the steady clock, at the latest
    arrived_at: float


class Tracker:
    def __init__(self) -> None:
        self._decoder = Decoder()
        self._run: deque[_HeardFrame] = deque(maxlen=_LONGEST_RUN)
        self._last_frame_end = 0
        self._fault = ""  # of the latest frame

    def hear(self, samples: Samples, arrived_at: float) -> Report:
        """Decodes more audio, and reports the timecode or what is wrong with it.

        `arrived_at` is when the last of the samples came, on the steady clock.
        """
        frames = self._decoder.decode(samples)
        for frame in frames:
            self._take_frame(frame, arrived_at)
        if self._decoder.position - self._last_frame_end > _FAULT_AFTER_SAMPLES:
            return Report(fault=NO_SIGNAL if self._decoder.is_silent else NOT_TIMECODE)
        run = self._run
        is_long_enough = len(run) >= _SHORTEST_RUN and run[-1].arrived_at - run[0].arrived_at >= _SHORTEST_RUN_SECONDS
        return self._read_run() if frames and is_long_enough else Report(fault=self._fault)

    def _take_frame(self, frame: Frame, arrived_at: float) -> None:
        self._last_frame_end = frame.end
        counted_at = _nearest_rate(SAMPLE_RATE / (frame.end - frame.start), frame.is_drop_frame, ("24", "25", "30"))
        try:
            number = frame_of(read_timecode(frame.label, counted_at), counted_at)
        except Refused:
            number = None
        if frame.is_backwards or number is None:
            self._fault = BACKWARDS if frame.is_backwards else NOT_TIMECODE
            self._run.clear()
            return
        ended_at = arrived_at - (self._decoder.position - frame.end) / SAMPLE_RATE
        heard = _HeardFrame(number, counted_at, frame.end, ended_at, arrived_at)
        self._fault = STOPPED if self._run and self._run[-1].frame == number else ""
        if self._run and not self._continues_run(heard):
            self._run.clear()
        self._run.append(heard)

    def _continues_run(self, heard: _HeardFrame) -> bool:
        last = self._run[-1]
        if heard.counted_at != last.counted_at or heard.frame != (last.frame + 1) % frames_in_day(last.counted_at):
            return False
        return len(self._run) < 2 or abs(heard.end - last.end - self._samples_per_frame()) <= _UNEVEN_SAMPLES

    def _samples_per_frame(self) -> float:
        return (self._run[-1].end - self._run[0].end) / (len(self._run) - 1)

    def _read_run(self) -> Report:
        last = self._run[-1]
        measured = SAMPLE_RATE / self._samples_per_frame()
        rate = _nearest_rate(measured, last.counted_at == _DROP_FRAME_RATE, _LTC_RATES)
        if abs(measured / RATES[rate] - 1) > _SPEED_TOLERANCE:
            return Report(fault=OFF_SPEED)
        ended_at = min(heard.ended_at + (last.end - heard.end) / SAMPLE_RATE for heard in self._run)
        return Report(rate, last.frame, ended_at - 1 / measured)


def _nearest_rate(measured: float, is_drop_frame: bool, among: tuple[str, ...]) -> str:
    return _DROP_FRAME_RATE if is_drop_frame else min(among, key=lambda rate: abs(float(RATES[rate]) - measured))
