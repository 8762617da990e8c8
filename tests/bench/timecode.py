"""How far entries land from the source's timecode: `python -m tests.bench.timecode`. Over one frame is an error.

libltc's signal goes through a PulseAudio source into a live show: low, inverted and noisy, and over midnight. The
cable is pulled for a second in the middle. Each entry's line in the as-run log is compared with the source.
"""

import contextlib
import math
import os
import random
import sys
import tempfile
import time
from pathlib import Path

from studio.app.running_show import RunningShow
from studio.common.timecode import RATES, frame_of, frames_in_day, ltc_rate_for
from studio.journal.entries import jam_in
from studio.journal.reader import JournalReader
from studio.ltc.settings import LtcSettings
from studio.paperwork.ledger_reader import read_ledger
from studio.settings.show_settings import OscSettings, Settings
from studio.show.asides import Note
from tests.ltc_source import PulseSource, libltc_signal, spoilt
from tests.processes import sound_server
from tests.support import ANY_PORT, until

ENTRIES = 100
PULLED = range(40, 60)


def measure(folder, env, rate):
    """How far each entry is from the source: its label in frames, and its clock in milliseconds."""
    ltc_rate = ltc_rate_for(rate)
    signal = libltc_signal(ltc_rate, "23:59:56:00", seconds=30)
    settings = Settings(
        timecode=rate, osc=OscSettings(listen=ANY_PORT, send=()), ltc=LtcSettings(input="House", channel=2)
    )
    pauses = random.Random(1)
    with contextlib.closing(PulseSource(folder, env, "House", spoilt(signal.samples))) as source:
        with RunningShow(folder / rate, settings, live=True) as show:
            until(lambda: show.timecode_input.state == "locked")
            for number in range(ENTRIES):
                source.has_cable = number not in PULLED
                show.submit(Note("now")).result()
                time.sleep(pauses.uniform(0, 0.1))
        source.unplug()
    day = frames_in_day(rate)
    first = frame_of(signal.labels[0], ltc_rate) * round(RATES[rate] / RATES[ltc_rate])

    def frames_ahead(label, at):
        source_frame = first + (at.timestamp() - source.began_at) * RATES[rate]
        return (frame_of(label, rate) - source_frame + day / 2) % day - day / 2

    with contextlib.closing(JournalReader(folder / rate / "live.sqlite")) as journal:
        lines = read_ledger(journal).lines
        jams = [jam_in(entry) for entry in journal.latest(len(lines))]
    frames = [math.ceil(frames_ahead(line.timecode, line.at)) for line in lines]
    milliseconds = [1000 * frames_ahead(jam.timecode, jam.at) / RATES[rate] for jam in jams]
    return frames, milliseconds


worst = 0
with tempfile.TemporaryDirectory() as scratch, sound_server(Path(scratch)) as server:
    os.environ["PULSE_SERVER"] = server["PULSE_SERVER"]
    for show_rate in sorted(RATES):
        errors, offsets = measure(Path(scratch), server, show_rate)
        worst = max(worst, *map(abs, errors))
        print(
            f"{show_rate:15} {errors.count(0)} of {len(errors)} on the frame, {max(map(abs, errors))} off at worst;"
            f" the clock was {min(offsets):+.1f} to {max(offsets):+.1f} ms from the source"
        )
sys.exit(worst > 1)
