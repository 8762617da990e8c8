"""Decodes one video for a live picture, on a thread of its own, a few frames ahead of the one that was last wanted.

Nothing here waits for that thread. If a frame is not ready in time, the latest one before it is shown. The thread ends,
and frees its frames, when none has been wanted for a while.
"""

import atexit
import contextlib
import os
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable

from studio.common.errors import Refused
from studio.common.processes.threads import daemon_thread
from ui.graphics.engine.painter import Baked
from ui.graphics.video.light_copy import quickest_copy_of
from ui.graphics.video.model import Video
from ui.graphics.video.reader import Reader

FRAMES_AHEAD = 2  # Each takes 8 MB at 1080p.
_IDLE_SECONDS = 4.0
_CUT_SHORT_SECONDS = 0.25  # A sting that has not been shown for so long is no longer playing.
_NICENESS = 8
_LONGEST_FREEZE_SECONDS = 0.5  # A sting that falls further behind is hidden, so that it cannot stand over the game.

# A video is slow if it misses this many of the frames that were last wanted. A backdrop that is joined in the middle
# may first have to be decoded from its start, so it is given time to catch up.
_JUDGED_FRAMES, _TOO_MANY_MISSED = 60, 15
_CATCHING_UP_FRAMES = 150

_decoders: "weakref.WeakSet[Decoder]" = weakref.WeakSet()


class Decoder:
    def __init__(self, video: Video, open_reader: Callable[[Video], Reader], index: int) -> None:
        """Starts to decode at frame `index`. `open_reader` opens the video, or a copy of it, at the wanted size."""
        self.video = video
        self._open_reader = open_reader
        self.damage = ""  # why it has stopped for good
        self.has_ended = False
        self._changed = threading.Condition()  # It guards the next three.
        self._wanted = index
        self._ready: dict[int, Baked] = {}  # the wanted frame and those after it
        self._latest_passed: tuple[int, Baked] | None = None  # the index and the frame to show if that one is not ready
        self._last_shown = -1
        self._shown_at = 0.0
        self._frames_to_catch_up = _CATCHING_UP_FRAMES if video.loops else 0
        self._missed: deque[bool] = deque(maxlen=_JUDGED_FRAMES)
        self._thread = daemon_thread("video", self._run)
        self._thread.start()
        _decoders.add(self)

    @property
    def is_slow(self) -> bool:
        return sum(self._missed) >= _TOO_MANY_MISSED

    @property
    def is_left_over(self) -> bool:
        """Whether it is of a sting that has ended or been cut short, and is not waiting to play again."""
        has_stopped = self._wanted == self._last_shown and time.perf_counter() - self._shown_at > _CUT_SHORT_SECONDS
        return self.video.is_sting and has_stopped

    def want(self, index: int) -> bool:
        """Makes `index` the frame to decode ahead from, and returns whether that frame is ready."""
        with self._changed:
            if index != self._wanted:
                self._wanted = index
                self._drop_passed_frames()
            self._changed.notify()
            return index in self._ready

    def frame_to_show(self, index: int) -> Baked | None:
        with self._changed:
            is_ready = self.want(index)
            self._count(index, is_ready)
            self._shown_at = time.perf_counter()
            if is_ready:
                self._latest_passed = None
                return self._ready[index]
            if self._latest_passed is None:
                return None
            passed_index, passed = self._latest_passed
            is_recent = 0 < index - passed_index <= _LONGEST_FREEZE_SECONDS * self.video.fps
            return passed if is_recent or self.video.loops else None

    def stop(self) -> None:
        with self._changed:
            self.has_ended = True
            self._ready.clear()
            self._latest_passed = None
            self._changed.notify()

    def _count(self, index: int, is_ready: bool) -> None:
        if index != self._last_shown:
            self._last_shown = index
            self._frames_to_catch_up = 0 if is_ready else max(0, self._frames_to_catch_up - 1)
            if not self._frames_to_catch_up:
                self._missed.append(not is_ready)

    def _coming_frames(self) -> list[int]:
        indexes = range(self._wanted, self._wanted + FRAMES_AHEAD + 1)
        frames = self.video.frames
        return [index % frames for index in indexes if index < frames or self.video.loops]

    def _drop_passed_frames(self) -> None:
        coming = self._coming_frames()
        for index in [index for index in self._ready if index not in coming]:  # in the order of their decoding
            self._latest_passed = (index, self._ready.pop(index))

    def _next_to_decode(self) -> int | None:
        """Waits for a frame that needs decoding. Gives None if the decoder has been stopped, or idle for too long."""
        with self._changed:
            while not self.has_ended:
                for index in self._coming_frames():
                    if index not in self._ready:
                        return index
                if not self._changed.wait(_IDLE_SECONDS):
                    self.stop()
            return None

    def _give_way_if_costly(self) -> None:
        """Lowers this thread's priority if it is one of many, or may never rest. Only Linux can do that for one thread.

        Otherwise it keeps the painter's, since a thread that is kept waiting may be holding Python's lock.
        """
        is_costly = self.video.is_picture or (self.video.is_heavy and not quickest_copy_of(self.video))
        if sys.platform == "linux" and is_costly:
            os.nice(_NICENESS)

    def _run(self) -> None:
        self._give_way_if_costly()
        try:
            with contextlib.ExitStack() as opened:
                reader = None
                while (index := self._next_to_decode()) is not None:
                    # A heavy video plays as well as it can until its light copy has been made.
                    copy = quickest_copy_of(self.video) if (reader.video if reader else self.video).is_heavy else None
                    if reader is None or copy:
                        opened.close()
                        reader = opened.enter_context(self._open_reader(copy or self.video))
                    self._store(index, reader.baked(index))
        except Refused as fault:
            self.damage = str(fault)
        finally:
            self.stop()

    def _store(self, index: int, frame: Baked) -> None:
        with self._changed:
            self._ready[index] = frame
            self._drop_passed_frames()


@atexit.register
def _stop_all() -> None:
    """Stops every decoder at exit, because Python can crash if it exits while a thread is inside Qt or FFmpeg."""
    for decoder in list(_decoders):
        decoder.stop()
        decoder._thread.join(1)
