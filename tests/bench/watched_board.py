"""`studio board`, which also prints each beat's id and the time at which the X server had its first frame.

The time is on Linux's monotonic clock, which all processes share.
"""

import time

from PySide6.QtGui import QCursor

import ui.outputs.board
from ui.cli.main import main


class WatchedBoard(ui.outputs.board.Board):
    def show(self):
        super().show()
        self._beat_id = None
        self.frame_clock.painted.connect(self._tell_of_a_new_beat)  # The windows were connected first.

    def _tell_of_a_new_beat(self):
        state = self.frame_clock.player.state
        if state and state.beat_id != self._beat_id:
            self._beat_id = state.beat_id
            QCursor.pos()  # The X server answers this only after it has dealt with the frame.
            print(state.beat_id, time.perf_counter(), flush=True)


if __name__ == "__main__":
    ui.outputs.board.Board = WatchedBoard
    main()
