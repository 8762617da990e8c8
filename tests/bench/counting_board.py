"""`studio board`, whose acks also count the videos' own frames: those that were due, and those not ready by then."""

from collections import Counter

import ui.graphics.video.playback
import ui.outputs.board
from ui.cli.main import main

counts = Counter(video_frames=0, video_late=0)


class CountingDecoder(ui.graphics.video.playback.Decoder):
    def _count(self, index, is_ready):
        if index != self._last_shown:
            counts.update(video_frames=1, video_late=not is_ready)
        super()._count(index, is_ready)


class CountingBoard(ui.outputs.board.Board):
    def report(self):
        return super().report() | counts


if __name__ == "__main__":
    ui.graphics.video.playback.Decoder = CountingDecoder
    ui.outputs.board.Board = CountingBoard
    main()
