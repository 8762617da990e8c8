"""NDI announces itself by multicast, so all that uses it runs inside a network namespace with only loopback.

`python -m tests.ndi OUT.png THEME` sends a keyed board, and saves what a real receiver gets. The picture's texts hold
its frame rate, the peak of a beat's sound, and the tally that the board reported before it was put on air.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QImage

from tests.support import PATIENCE, STUDIO, UNSHARE, Peer, played, until

VIEW = played("chest", "C") | {"mode": "live"}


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
        self._sound = cyndilib.AudioFrameSync()
        self._receiver.frame_sync.set_audio_frame(self._sound)
        self._receiver.set_source(self._finder.get_source(found[0]))

    def capture(self):
        self._receiver.frame_sync.capture_video()
        return bytes(memoryview(self.frame)) if self.frame.xres else b""

    def peak(self):
        """Of the next 5 ms of sound."""
        if not self._receiver.frame_sync.capture_audio(240):
            return 0
        return float(abs(self._sound.get_array()).max())

    def put_on_air(self):
        self._receiver.set_source_tally_program(True)

    def close(self):
        self._finder.close()


def main(out, theme):
    from studio.osc.transport.network import BOARD_ADDRESS

    flags = ["--screen", "none", "--ndi", "Test board", "--layout", "strip", "--transparent", "--theme", theme]
    with subprocess.Popen([*STUDIO, "board", *flags], stdout=subprocess.PIPE) as board:
        try:
            board.stdout.readline()
            console = Peer()
            console.show(BOARD_ADDRESS, VIEW)
            receiver = Receiver("Test board")
            pixels = until(lambda: any((seen := receiver.capture())[3::4]) and seen)
            image = QImage(pixels, receiver.frame.xres, receiver.frame.yres, QImage.Format.Format_ARGB32)
            image.setText("rate", str(receiver.frame.get_frame_rate()))
            receiver.peak()  # NDI starts to queue sound when it is first asked for some.
            image.setText("tally before", console.query(BOARD_ADDRESS)["tally"])
            receiver.put_on_air()
            until(lambda: console.query(BOARD_ADDRESS)["tally"] == "program")
            console.show(BOARD_ADDRESS, VIEW | {"seq": 9, "beat_id": 9, "beat": "continue", "hold": True})
            first = until(receiver.peak)
            image.setText("peak", str(max(first, *(until(receiver.peak) for _ in range(40)))))
            image.save(out)
            receiver.close()
        finally:
            board.terminate()
        assert board.wait(PATIENCE) == 0


if __name__ == "__main__":
    main(*sys.argv[1:])
