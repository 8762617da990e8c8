"""Tells whoever started this program how it is getting on.

A person gets sentences and a progress bar. One of our own programs, which starts us with `--child`, gets the
messages of `processes/wire.py`.
"""

import contextlib
import logging
import signal
import sys
from collections.abc import Iterator

import click

from studio.common.processes.background_writer import BackgroundWriter, background_writer_for
from studio.common.processes.parent_process import parent
from studio.common.processes.wire import Logged, Ready, Refusal, StepsDone, Warned
from studio.common.progress import NoteSteps, ignore_steps
from studio.common.rate_limiter import RateLimiter

_progress_limiter = RateLimiter(per_second=1.25, burst=1)
_is_child = False
_writers: list[BackgroundWriter | None] = []  # for standard output and error, once they must never be waited for


class _LogToParent(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        parent().tell(Logged(self.format(record)))


def become_child() -> None:
    """Sends all that this program tells, and its log, to its parent from now on."""
    global _is_child
    _is_child = True
    logger = logging.getLogger("studio")
    logger.setLevel(logging.INFO)
    logger.addHandler(_LogToParent())


def never_wait_for_output() -> None:
    """Moves printing to background threads, so that a full, closed or lost terminal or pipe holds nothing up.

    Lines that it cannot take are lost.
    """
    streams = (sys.stdout, sys.stderr)  # Python gives None for one that was closed before it started.
    _writers[:] = [background_writer_for(stream.fileno()) if stream else None for stream in streams]


def is_child() -> bool:
    return _is_child


def end_with_any_parent() -> None:
    """Makes this program stop when its parent ends or cancels the job, if that parent is one of our own programs."""
    if _is_child:
        parent().end_with_it()


def stop_tidily_when_asked() -> None:
    """Makes SIGTERM, or a parent that ends or cancels, stop this program as Ctrl-C does, which removes any draft."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    end_with_any_parent()


def tell_listening(text: str) -> None:
    _tell(Ready(text), text, is_error=False)


def tell_progress(text: str) -> None:
    """Says in a terminal what is being waited for, about once a second. Unlike a bar, it need not wait for that."""
    if text and not _is_child and _has_terminal() and _progress_limiter.try_acquire():
        _tell(None, text, is_error=True)


def tell_warning(text: str) -> None:
    _tell(Warned(text), f"Warning: {text}", is_error=True)


def tell_refusal(text: str) -> None:
    one_line = " ".join(text.split())
    _tell(Refusal(one_line), f"studio: {one_line}", is_error=True)


def _has_terminal() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


def _tell(message: object, for_a_person: str, is_error: bool) -> None:
    if _is_child:
        parent().tell(message)
        return
    if _writers:
        if writer := _writers[is_error]:
            writer.write(f"{for_a_person}\n".encode(errors="replace"))
        return
    with contextlib.suppress(OSError):  # The terminal may have gone, and the show must go on.
        click.echo(for_a_person, err=is_error)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[NoteSteps]:
    """Gives a function to call with the number of steps done and their total."""
    if _is_child:
        parent().tell(StepsDone(0, 0))  # Until the first step, the bar only shows that work is going on.
        yield lambda done, total: parent().tell(StepsDone(done, total))
        return
    if not _has_terminal():
        yield ignore_steps
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
