"""NDI announces itself by multicast, so all that uses it runs inside a network namespace with only loopback.

`python -m tests.ndi OUT.png THEME` sends a keyed board, and saves what a real receiver gets.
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
        self._receiver.set_source(self._finder.get_source(found[0]))

    def capture(self):
        self._receiver.frame_sync.capture_video()
        return bytes(memoryview(self.frame)) if self.frame.xres else b""

    def close(self):
        self._finder.close()


def main(out, theme):
    from studio.osc.transport.network import BOARD_ADDRESS

    flags = ["--screen", "none", "--ndi", "Test board", "--layout", "strip", "--transparent", "--theme", theme]
    with subprocess.Popen([*STUDIO, "board", *flags], stdout=subprocess.PIPE) as board:
        try:
            board.stdout.readline()
            Peer().show(BOARD_ADDRESS, VIEW)
            receiver = Receiver("Test board")
            pixels = until(lambda: any((seen := receiver.capture())[3::4]) and seen)
            image = QImage(pixels, receiver.frame.xres, receiver.frame.yres, QImage.Format.Format_ARGB32)
            image.setText("rate", str(receiver.frame.get_frame_rate()))
            image.save(out)
            receiver.close()
        finally:
            board.terminate()
        assert board.wait(PATIENCE) == 0


if __name__ == "__main__":
    main(*sys.argv[1:])
