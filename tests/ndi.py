"""NDI announces itself by multicast, so all that uses it runs inside a network namespace with only loopback.

`python -m tests.ndi OUT.png THEME KEY.png` sends a keyed board, and saves what a real receiver gets once it has that
key. It fails unless the receiver hears a cue, and the board hears the receiver's tally.
"""

import itertools
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import soundfile
from PySide6.QtGui import QImage

from studio.settings.theme_files import DEFAULT
from tests.support import PATIENCE, STUDIO, UNSHARE, Peer, played, until

VIEW = played("chest", "C") | {"mode": "live"}
BLOCK = 960  # samples
BLOCKS_A_SECOND = 50


def in_a_namespace(folder, *python_arguments, timeout=4 * PATIENCE):
    (Path(folder) / "ndi-config.v1.json").write_text(json.dumps({"ndi": {"networks": {"ips": "127.0.0.1"}}}))
    unshare = [*UNSHARE, "sh", "-c", 'ip link set lo up && exec "$@"', "-"]
    command = [*unshare, sys.executable, *map(str, python_arguments)]
    subprocess.run(command, env=os.environ | {"NDI_CONFIG_DIR": str(folder)}, check=True, timeout=timeout)


class Receiver:
    def __init__(self, name):
        assert os.environ["NDI_CONFIG_DIR"], "this must run through in_a_namespace"
        import cyndilib

        self._finder = cyndilib.Finder()
        self._finder.open()
        found = until(lambda: [source for source in self._finder.update_sources() if name in source])
        self._receiver = cyndilib.Receiver(
            color_format=cyndilib.RecvColorFormat.BGRX_BGRA, bandwidth=cyndilib.RecvBandwidth.highest
        )
        self.frame = cyndilib.VideoFrameSync()
        self._receiver.frame_sync.set_video_frame(self.frame)
        self._receiver.set_source(self._finder.get_source(found[0]))

    def capture(self):
        self._receiver.frame_sync.capture_video()
        return bytes(memoryview(self.frame)) if self.frame.xres else b""

    def peaks(self):
        """Of each block of sound, as it arrives."""
        import cyndilib

        sync, sound = self._receiver.frame_sync, cyndilib.AudioFrameSync()
        sound.sample_rate, sound.num_channels = BLOCK * BLOCKS_A_SECOND, 2  # Left unset, they give only silence.
        sync.set_audio_frame(sound)
        while True:
            until(lambda: sync.audio_samples_available() >= 2 * BLOCK)
            sync.capture_audio(BLOCK)
            yield float(abs(sound.get_array()).max())

    def put_on_air(self):
        self._receiver.set_source_tally_program(True)

    def close(self):
        self._finder.close()


def hear_a_cue_at_its_level(console, board, peaks):
    """The beat is given again until it is heard whole. A board misses the cues that come before its sounds have
    loaded, and a receiver on a busy machine skips some of what it is sent."""
    in_the_file = abs(soundfile.read(DEFAULT / "sounds" / "continue.ogg")[0]).max()
    view = played("chest", "C continue") | {"mode": "live", "hold": True, "level": -6}  # A hold stops the bed.
    numbers = itertools.count(10)

    def decibels_heard():
        console.show(board, view | dict.fromkeys(("seq", "beat_id"), next(numbers)))
        return 20 * math.log10(max(1e-6, *itertools.islice(peaks, BLOCKS_A_SECOND)) / in_the_file)

    until(lambda: abs(decibels_heard() + 6) < 0.5)


def picture_with_key(receiver, key):
    """Gives None until it comes. On a busy machine, a board's first pictures may have stand-ins for its art."""
    from tests.pictures import differing
    from ui.outputs.keying import key_of

    if pixels := receiver.capture():
        image = QImage(pixels, receiver.frame.xres, receiver.frame.yres, QImage.Format.Format_ARGB32)
        return image if differing(key_of(image), key, 16) == 0 else None
    return None


def main(out, theme, key):
    from studio.osc.transport.network import BOARD_ADDRESS

    flags = ["--screen", "none", "--ndi", "Test board", "--layout", "strip", "--transparent", "--theme", theme]
    with subprocess.Popen([*STUDIO, "board", *flags], stdout=subprocess.PIPE) as board:
        try:
            board.stdout.readline()
            console = Peer()
            console.show(BOARD_ADDRESS, VIEW)
            receiver = Receiver("Test board")
            image = until(lambda: picture_with_key(receiver, QImage(key)))
            image.setText("rate", str(receiver.frame.get_frame_rate()))
            image.setText("tally before", console.query(BOARD_ADDRESS)["tally"])
            receiver.put_on_air()
            until(lambda: console.query(BOARD_ADDRESS)["tally"] == "program")
            hear_a_cue_at_its_level(console, BOARD_ADDRESS, receiver.peaks())
            image.save(out)
            receiver.close()
        finally:
            board.terminate()
        assert board.wait(PATIENCE) == 0


if __name__ == "__main__":
    main(*sys.argv[1:])
