"""The decoder and the tracker, with libltc as the generator."""

from datetime import datetime

import numpy as np
import pytest

from studio.common.timecode import RATES, label_of
from studio.ltc import tracker
from studio.ltc.decoder import Decoder
from studio.ltc.simulated_generator import SimulatedGenerator
from tests.ltc_source import LTC_RATES, SAMPLE_RATE, libltc_signal, spoilt

BATCH = 3000
CONDITIONS = {
    "clean": lambda samples: samples,
    "inverted": lambda samples: -samples,
    "at -50 dBFS": lambda samples: samples / np.abs(samples).max() / 316,
    "off centre": lambda samples: samples / 10 + 0.2,
    "low, inverted and noisy": spoilt,
}


def reports_on(samples, lateness=lambda end: 0):
    follower = tracker.Tracker()
    ends = range(BATCH, len(samples), BATCH)
    return [follower.hear(samples[end - BATCH : end], end / SAMPLE_RATE + lateness(end)) for end in ends]


def assert_follows(reports, signal, rate):
    assert all(report.rate == rate for report in reports[12:])
    for report in filter(lambda report: report.rate, reports):
        place = signal.labels.index(label_of(report.frame, rate))
        assert report.began_at == pytest.approx(float(place / RATES[rate]), abs=0.001)


@pytest.mark.linux("libltc")
@pytest.mark.parametrize("condition", CONDITIONS)
@pytest.mark.parametrize("rate", LTC_RATES)
def test_every_rate_is_told_apart_and_followed_over_midnight(rate, condition):
    signal = libltc_signal(rate, "23:59:59:00")
    samples = CONDITIONS[condition](signal.samples)
    assert_follows(reports_on(samples), signal, rate)
    labels = [frame.label for frame in Decoder().decode(samples)]
    assert labels[-30:] == [label.replace(";", ":") for label in signal.labels[-31:-1]]


@pytest.mark.linux("libltc")
@pytest.mark.parametrize("first", ["01:00:59:00", "01:09:59:00"])
def test_drop_frame_stays_locked_over_a_minute(first):
    signal = libltc_signal("29.97", first)
    assert_follows(reports_on(signal.samples), signal, "29.97")


@pytest.mark.linux("libltc")
def test_audio_that_mostly_comes_late_does_not_make_the_clock_late():
    signal = libltc_signal("25")
    assert_follows(reports_on(signal.samples, lambda end: 0.05 * bool(end % (4 * BATCH))), signal, "25")


def played_at(speed, samples):
    return np.interp(np.arange(0, len(samples), speed), np.arange(len(samples)), samples).astype(np.float32)


@pytest.mark.linux("libltc")
@pytest.mark.parametrize("speed", [0.9998, 1.0002])
@pytest.mark.parametrize("rate", ["23.976", "24", "29.97 non-drop", "30"])
def test_a_sound_card_that_is_a_little_off_does_not_change_the_rate(rate, speed):
    assert {report.rate for report in reports_on(played_at(speed, libltc_signal(rate).samples))} == {"", rate}


@pytest.mark.linux("libltc")
@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: np.zeros(SAMPLE_RATE), tracker.NO_SIGNAL),
        (lambda: libltc_signal("25").samples / 3000, tracker.NO_SIGNAL),
        (lambda: np.random.default_rng(1).normal(0, 0.2, SAMPLE_RATE), tracker.NOT_TIMECODE),
        (lambda: np.sin(np.arange(SAMPLE_RATE) * 2 * np.pi / 48), tracker.NOT_TIMECODE),
        (lambda: libltc_signal("25", motion="stopped").samples, tracker.STOPPED),
        (lambda: libltc_signal("25", motion="backwards").samples, tracker.BACKWARDS),
        (lambda: played_at(1.01, libltc_signal("25").samples), tracker.OFF_SPEED),
    ],
)
def test_what_is_not_running_timecode_gives_no_reading_and_says_why(make, fault):
    reports = reports_on(make())
    assert not any(report.rate for report in reports)
    assert reports[-1].fault == fault


@pytest.mark.linux("libltc")
def test_a_few_frames_with_the_wrong_label_are_not_believed():
    samples = libltc_signal("25", seconds=3).samples
    samples[25 * 1920 : 30 * 1920] = libltc_signal("25", "15:00:00:00").samples[: 5 * 1920]
    assert {label_of(report.frame, "25")[:2] for report in reports_on(samples) if report.rate} == {"10"}


@pytest.mark.parametrize("rate", LTC_RATES)
def test_the_simulator_makes_ltc_at_every_rate(rate):
    generator = SimulatedGenerator(rate, datetime(2026, 1, 1, 0, 0, 30))
    last = reports_on(np.concatenate([generator.next_frame() for _ in range(30)]))[-1]
    assert (last.rate, float(last.frame / RATES[rate]) - last.began_at) == (rate, pytest.approx(30, abs=0.05))
