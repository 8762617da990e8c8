"""Has light copies made by another process, one video after another.

That process gives way to every other, so a conversion takes no time from a live picture. It ends when we do.
"""

import contextlib
import pickle
import subprocess
import threading
from collections.abc import Iterable
from typing import NamedTuple

from studio.common.processes.child_process import read_event, studio_command
from studio.common.processes.threads import daemon_thread
from ui.graphics.video.light_copy import light_copy_of
from ui.graphics.video.model import Video


class Progress(NamedTuple):
    video: Video
    done: int  # frames, of all the videos together
    total: int


class Converter:
    """It starts at once, and works on a thread of its own. Any thread may read its public fields."""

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

    def _collect_copy(self, video: Video) -> bool:
        if copy := light_copy_of(video):
            self.copies = self.copies | {video.name: copy}
        return copy is not None

    def _convert(self, start: Progress) -> None:
        video = start.video
        fault = f"{video.path} could not be converted for playing live. Free some disk space, or export it again."
        pipe = subprocess.PIPE
        with (
            contextlib.suppress(OSError),
            subprocess.Popen(studio_command("convert"), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
        ):  # Leaving this block closes the child's input, which tells it to stop.
            assert child.stdin and child.stdout
            pickle.dump(video, child.stdin)
            child.stdin.flush()
            for event in filter(None, (read_event(line.decode(errors="replace")) for line in child.stdout)):
                if self._cancelled:
                    return
                if event.kind == "progress":
                    self.progress = start._replace(done=start.done + event.done)
                elif event.kind == "refused":
                    fault = event.text
        if not self._collect_copy(video):
            self.fault = fault
