"""The sound process: it obeys orders, mixes, and keeps one audio device supplied.

The device holds only a few hundredths of a second, so that a TAKE is heard at once.

When its device stops taking samples, it says so and ends. Its parent then starts another. Its memory counts as its
board's, so it loads neither Qt nor pydantic, and is not a `studio` command.
"""

import sys
import time
from collections.abc import Generator

import miniaudio

from studio.common.audio_backends import backends
from studio.common.errors import Refused
from studio.common.processes.parent_process import end_process, parent
from ui.graphics.audio.sample_format import SAMPLE_RATE
from ui.outputs.audio.devices import find_device
from ui.outputs.audio.live_mix import LiveMix
from ui.outputs.audio.orders import SoundReport

_PERIOD_MS = 40  # how much the device asks for at a time
_DEVICE_SECONDS = 0.03  # how long after it is given a sample is heard
_REPORT_SECONDS = 0.5
_WAKING_SECONDS = 3  # A device that was asleep can take two seconds to start.
_STALLED_SECONDS = 1


class DevicePlayer:
    def __init__(self, level_db: float) -> None:
        self.mix = LiveMix(level_db, _DEVICE_SECONDS)
        self.fed_at = time.perf_counter()

    def feed(self) -> Generator[bytes, int, None]:
        """Supplies the device: its thread sends this generator a count, and is given that many samples."""
        count = yield b""
        while True:
            self.fed_at = time.perf_counter()
            count = yield self.mix.take(count)


def _play_when_there_is_a_device(player: DevicePlayer, device_name: str) -> None:
    while True:
        try:
            device = find_device(device_name)
            break
        except Refused as refusal:
            _report(str(refusal))
            time.sleep(_REPORT_SECONDS)
    feed = player.feed()
    next(feed)
    try:
        output = miniaudio.PlaybackDevice(
            sample_rate=SAMPLE_RATE,
            buffersize_msec=_PERIOD_MS,
            device_id=device.id,
            backends=backends(),
            app_name="mmc-studio",
        )
        output.start(feed)
    except miniaudio.MiniaudioError:
        _report(f"{device.name} cannot be opened. Close any program that has it to itself.")
        end_process()
    player.fed_at = time.perf_counter()
    mix = player.mix
    while time.perf_counter() - player.fed_at < (_STALLED_SECONDS if mix.is_flowing else _WAKING_SECONDS):
        if mix.loading_fault or (mix.sounds and mix.is_flowing):
            _report(mix.loading_fault)
        time.sleep(_REPORT_SECONDS)
    _report(f"{device.name} is not taking the sound. Check its cable and its driver. The sound returns by itself.")
    end_process()


def _report(fault: str) -> None:
    parent().pulse()
    parent().tell(SoundReport(" ".join(fault.split())))


def main(device_name: str, level_db: str) -> None:
    player = DevicePlayer(float(level_db))
    parent().serve(lambda: _play_when_there_is_a_device(player, device_name), player.mix.send)


if __name__ == "__main__":
    main(*sys.argv[1:])
