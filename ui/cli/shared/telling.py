"""Tells whoever started this program how it is getting on.

A person gets sentences and a progress bar. One of our own programs, which starts us with `--child`, gets typed events.
"""

import contextlib
import logging
import sys
from collections.abc import Callable, Iterator

import click

from studio.common.processes.background_writer import BackgroundWriter
from studio.common.processes.child_process import ChildEvent, tell_parent

_is_child = False
_printers: list[BackgroundWriter] = []  # for standard output and standard error, once they must never be waited for


class _LogToParent(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell_parent(ChildEvent(kind="log", text=self.format(record)))


def become_child() -> None:
    """From now on our parent is told everything, and our log is written in its log."""
    global _is_child
    _is_child = True
    logger = logging.getLogger("studio")
    logger.setLevel(logging.INFO)
    logger.addHandler(_LogToParent())


def never_wait_for_output() -> None:
    """From now on, a terminal or a pipe that is full, closed or gone loses lines and holds nothing up."""
    _printers[:] = [BackgroundWriter(sys.stdout), BackgroundWriter(sys.stderr)]


def is_child() -> bool:
    return _is_child


def tell_listening(text: str) -> None:
    _tell(ChildEvent(kind="listening", text=text), text, is_error=False)


def tell_warning(text: str) -> None:
    _tell(ChildEvent(kind="warning", text=text), f"Warning: {text}", is_error=True)


def tell_refusal(text: str) -> None:
    one_line = " ".join(text.split())
    _tell(ChildEvent(kind="refused", text=one_line), f"studio: {one_line}", is_error=True)


def _tell(event: ChildEvent, for_a_person: str, is_error: bool) -> None:
    if _is_child:
        tell_parent(event)
        return
    if _printers:
        _printers[is_error].print(for_a_person)
        return
    with contextlib.suppress(OSError):  # The terminal may have gone, and the show must go on.
        click.echo(for_a_person, err=is_error)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the number of steps done and their total."""
    if _is_child:
        yield lambda done, total: tell_parent(ChildEvent(kind="progress", done=done, total=total))
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    terminal = Console(stderr=True)
    with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
        task = bar.add_task(escape(label))
        yield lambda done, total: bar.update(task, completed=done, total=total)
