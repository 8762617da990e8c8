"""NDI announces itself by multicast, so all that uses it runs inside a network namespace with only loopback.

`python -m tests.ndi OUT.png THEME` sends a keyed board, and saves what a real receiver gets. The picture's texts hold
its frame rate, the peak of a beat's sound, and the tally that the board reported before it was put on air.
"""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QImage

from tests.support import PATIENCE, STUDIO, UNSHARE, Peer, played, until

VIEW = played("chest", "C") | {"mode": "live"}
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
        self._source = self._finder.get_source(found[0])
        self._receiver.set_source(self._source)

    def capture(self):
        self._receiver.frame_sync.capture_video()
        return bytes(memoryview(self.frame)) if self.frame.xres else b""

    def peaks(self):
        """Of each block of sound, as it arrives."""
        import cyndilib

        listener, sound = cyndilib.Receiver(bandwidth=cyndilib.RecvBandwidth.audio_only), cyndilib.AudioRecvFrame()
        listener.set_audio_frame(sound)
        listener.set_source(self._source)
        while True:
            until(
                lambda: (
                    listener.receive(cyndilib.receiver.ReceiveFrameType.recv_audio, 100) and sound.get_buffer_depth()
                )
            )
            yield float(abs(sound.get_all_read_data()[0]).max())

    def put_on_air(self):
        self._receiver.set_source_tally_program(True)

    def close(self):
        self._finder.close()


def peak_of_a_cue(console, board, peaks):
    """The beat is given again until it is heard, because a board misses the cues that come before its sounds load."""
    console.show(board, VIEW | {"hold": True, "seq": 9})  # A hold stops the bed.
    until(lambda: not any(list(itertools.islice(peaks, BLOCKS_A_SECOND // 2))))
    for number in range(10, 10 + PATIENCE):
        console.show(
            board, played("chest", "C continue") | {"mode": "live", "hold": True, "seq": number, "beat_id": number}
        )
        if peak := max(itertools.islice(peaks, BLOCKS_A_SECOND)):
            return max(peak, *itertools.islice(peaks, BLOCKS_A_SECOND // 2))
    return 0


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
            image.setText("tally before", console.query(BOARD_ADDRESS)["tally"])
            receiver.put_on_air()
            until(lambda: console.query(BOARD_ADDRESS)["tally"] == "program")
            image.setText("peak", str(peak_of_a_cue(console, BOARD_ADDRESS, receiver.peaks())))
            image.save(out)
            receiver.close()
        finally:
            board.terminate()
        assert board.wait(PATIENCE) == 0


if __name__ == "__main__":
    main(*sys.argv[1:])
