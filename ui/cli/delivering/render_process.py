"""Runs `studio render` as a child, and follows its progress."""

import queue
import subprocess
from collections.abc import Callable, Iterable, Sequence

from studio.common.errors import Refused
from studio.common.processes.child_process import read_event, studio_command
from studio.common.processes.threads import daemon_thread

_WATCH_SECONDS = 0.1


def run_render(arguments: Sequence[str], watch: Callable[[float], None], warn: Callable[[str], None]) -> None:
    """`watch` is given the fraction that is done, ten times a second or more. If it raises, the child is ended.

    The child is killed and not asked to stop, so the caller must remove whatever it had begun to write.
    """
    pipe = subprocess.PIPE
    command = studio_command("render", *arguments)
    lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    fraction = 0.0
    refusal = last_words = ""
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
    ) as child:
        try:
            daemon_thread("render", _pass_on, child.stdout, lines).start()
            while (line := _next_line(lines)) is not None:
                event = read_event(line)
                if event is None:
                    last_words = line.strip() or last_words
                elif event.kind == "progress" and event.total:
                    fraction = max(fraction, event.done / event.total)
                elif event.kind == "warning":
                    warn(event.text)
                elif event.kind == "refused":
                    refusal = event.text
                watch(fraction)
            status = child.wait()
        finally:
            child.kill()
    if status != 0:
        cause = last_words or f"status {status}"
        raise Refused(refusal or f"Rendering stopped ({cause}), so nothing was written. Try again.")


def _pass_on(output: Iterable[str], lines: queue.SimpleQueue[str | None]) -> None:
    try:
        for line in output:
            lines.put(line)
    except ValueError:  # The pipe was closed, because the child has been killed.
        pass
    finally:
        lines.put(None)


def _next_line(lines: queue.SimpleQueue[str | None]) -> str | None:
    """Empty if the child has been silent for a moment, and None once it has ended."""
    try:
        return lines.get(timeout=_WATCH_SECONDS)
    except queue.Empty:
        return ""
