"""Has light copies made by another process, one video after another.

That process gives way to every other, so a conversion takes no time from a live picture. It ends when we do. One that
dies or freezes is started again. Unpacked copies are then read once, so that the system has them in its file cache.
"""

import threading
from collections.abc import Iterable
from typing import NamedTuple

from studio.common.processes.child_process import ChildProcess, Ended, studio_command
from studio.common.processes.threads import daemon_thread
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import StepsDone
from ui.graphics.video.light_copy import light_copy_of, read_unpacked_copies
from ui.graphics.video.model import Video

_PATIENCE = Patience(idle_seconds=20, busy_seconds=300)
_TRIES = 3


class Progress(NamedTuple):
    video: Video
    done: int  # frames, of all the videos together
    total: int


class Converter:
    """Has each video's light copy made, starting at once, on a thread of its own.

    Any thread may read its public fields.
    """

    def __init__(self, videos: Iterable[Video]) -> None:
        self.progress: Progress | None = None  # None unless a video is being converted
        self.copies: dict[str, Video] = {}  # by name. It is replaced, and never changed in place.
        self.fault = ""
        self.finished = threading.Event()
        self._cancelled = False
        daemon_thread("converter", self._convert_all, list(videos)).start()

    def cancel(self) -> None:
        self._cancelled = True

    def _convert_all(self, videos: list[Video]) -> None:
        try:
            lacking = [video for video in videos if not self._collect_copy(video)]
            total = sum(video.frames for video in lacking)
            done = 0
            for video in lacking:
                if not self._cancelled:
                    self.progress = Progress(video, done, total)
                    self._convert(self.progress)
                    done += video.frames
        finally:
            self.progress = None
            self.finished.set()
        for _ in read_unpacked_copies(videos):
            if self._cancelled:
                return

    def _collect_copy(self, video: Video) -> bool:
        if copy := light_copy_of(video):
            self.copies = self.copies | {video.name: copy}
        return copy is not None

    def _convert(self, start: Progress) -> None:
        for _ in range(_TRIES):
            ended = self._run_child(start)
            if self._cancelled or self._collect_copy(start.video):
                return
            if ended.how in ("done", "refused"):
                break
        self.fault = _describe_failure(start.video, ended)

    def _run_child(self, start: Progress) -> Ended:
        child = ChildProcess(studio_command("convert"), _PATIENCE)
        child.send(start.video)
        while not child.ended:
            if isinstance(message := child.receive(), StepsDone):
                self.progress = start._replace(done=start.done + message.done)
            if self._cancelled:
                child.ask_to_stop()
        return child.ended


def _describe_failure(video: Video, ended: Ended) -> str:
    failure = f"{video.path} could not be converted for playing live"
    if ended.how == "refused":
        return ended.cause
    if ended.how == "done":  # It fell back on a temporary folder, which went with it.
        return f"{failure}: the cache folder cannot be written to. Free some disk space, or check its permissions."
    return f"{failure} in {_TRIES} tries: the converter {ended.cause}. Close other programs, or export it again."
