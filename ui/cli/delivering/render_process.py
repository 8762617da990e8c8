"""Runs `studio render` as a child, and follows its progress. A renderer that dies or freezes gets one more try."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

from studio.common.errors import Refused
from studio.common.processes.child_process import ChildProcess, Ended, studio_command
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import StepsDone, Warned

_PATIENCE = Patience(idle_seconds=20, busy_seconds=300)
_WATCH_SECONDS = 0.1


def run_render(
    arguments: Sequence[str], out: Path, watch: Callable[[float], None], warn: Callable[[str], None]
) -> None:
    """Renders the file `out`, in a folder that nobody else is writing to. If this raises, the caller must remove that.

    `watch` is given the fraction that is done, ten times a second or more. If it raises, the child is killed.
    """
    command = studio_command("render", *arguments, f"--out={out}")
    files_before = set(out.parent.glob("*"))
    ended = _run(command, watch, warn)
    if ended.how not in ("done", "refused"):
        warn(f"The renderer of {out.name} {ended.cause}, so it was started again.")
        for unfinished in set(out.parent.glob("*")) - files_before:
            unfinished.unlink()
        ended = _run(command, watch, warn)
    if ended.how == "refused":
        raise Refused(ended.cause)
    if ended.how != "done":
        raise Refused(
            f"The renderer of {out.name} {ended.cause} on a second try, so nothing was written. "
            "Close other programs, and try again."
        )


def _run(command: list[str], watch: Callable[[float], None], warn: Callable[[str], None]) -> Ended:
    fraction = 0.0
    with contextlib.closing(ChildProcess(command, _PATIENCE)) as child:
        while not child.ended:
            match child.receive(_WATCH_SECONDS):
                case StepsDone(done, total) if total:
                    fraction = max(fraction, done / total)
                case Warned(text):
                    warn(text)
            watch(fraction)
        return child.ended
