"""Runs a board with a GPU window and NDI: `python -m tests.gpu.beside_ndi THEME`, through `ndi.in_a_namespace`.

It fails unless a real receiver gets the theme's backdrop, which must be of numbered frames.
"""

import sys

from PySide6.QtGui import QImage

from tests.ndi import VIEW, Receiver
from tests.processes import LOCAL, address_of, running
from tests.support import STUDIO, Peer, until
from tests.videos import number_shown


def main(theme):
    flags = ("--painter", "gpu", "--screen", "window", "--geometry", "192x108", "--size", "192x108", "--theme", theme)
    with running(*STUDIO, "board", *LOCAL, *flags, "--ndi", "Test board", "--no-ndi-sound") as board:
        address, console = address_of(board), Peer()
        console.show(address, VIEW | {"visible": False})
        receiver, numbers = Receiver("Test board"), set()

        def has_received_ten_frames():
            if pixels := receiver.capture():
                numbers.add(number_shown(QImage(pixels, 192, 108, QImage.Format.Format_RGB32)))
            return len(numbers) > 10

        until(has_received_ten_frames)
        assert console.query(address)["painter"] == "gpu"
        receiver.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
