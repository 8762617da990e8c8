"""A ProRes 4444 track, in which only what has changed since the frame before is encoded.

No frame depends on another, and nor does any slice of a frame, which is 128 by 16 pixels. So the track keeps each
slice's bytes, and a frame is those put together. The result is byte for byte what the encoder would make of the whole
frame. In a game, about four slices in five are the same as in the frame before.
"""

import itertools
import os
from collections import deque
from concurrent.futures import Future

from av.container import OutputContainer

from studio.common.processes.threads import JobQueue
from ui.graphics.renderer import Renderer
from ui.outputs.export.frames import Run
from ui.outputs.export.prores_slices import PRORES, Slices, TileEncoder, frame_of
from ui.outputs.export.reel import Reel
from ui.outputs.export.shared_frames import PLACEHOLDER
from ui.outputs.export.tiles import TileGrid
from ui.outputs.export.track import Track

_MOST_THREADS = 8  # Painting cannot keep more busy.
_FRAMES_PAINTED_AHEAD = 6  # Some frames are slow to paint and others to encode, and neither side should wait.


class ProResTrack(Track):
    def __init__(self, movie: OutputContainer, renderer: Renderer, reel: Reel) -> None:
        super().__init__(movie, renderer, reel, PRORES, "pcm_s16le")
        self._size = renderer.width, renderer.height
        self._grid = TileGrid(renderer.width, renderer.height, fields=2 if reel.rate.interlaced else 1)
        self._threads = [JobQueue("export") for _ in range(min(os.cpu_count() or 1, _MOST_THREADS))]
        encoders = [TileEncoder(reel.rate, renderer.framing.transparent) for _ in self._threads]
        self._turns = itertools.cycle(zip(self._threads, encoders, strict=True))
        self._waiting: deque[tuple[Future[Slices], int]] = deque()  # what each run changes, and its length
        self._slices = Slices(b"", {})  # of the frame that was written last

    def add(self, run: Run) -> None:
        thread, encoder = next(self._turns)
        changes = [] if run.image is None else self._grid.changes_in(run.image)
        self._waiting.append((thread.submit(encoder.encode, changes), run.length))
        if len(self._waiting) > len(self._threads) + _FRAMES_PAINTED_AHEAD:
            self._write_next()

    def close(self) -> None:
        for thread in self._threads:
            thread.cancel_waiting()
            thread.close(None)

    def _write_the_rest(self) -> None:
        while self._waiting:
            self._write_next()

    def _write_next(self) -> None:
        encoding, length = self._waiting.popleft()
        changed = encoding.result()
        self._slices = Slices(changed.header or self._slices.header, self._slices.tiles | changed.tiles)
        self._write(frame_of(self._slices, *self._size), is_keyframe=True)
        for _ in range(length - 1):
            self._write(PLACEHOLDER, is_keyframe=True)
