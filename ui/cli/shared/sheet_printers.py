"""Prints many sheets as PDFs on several cores. Qt holds Python's lock while it prints, so that takes processes.

This module is also the program that each of those children runs.
"""

import contextlib
import itertools
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.processes.child_process import ChildProcess, Ended, module_command
from studio.common.processes.parent_process import parent
from studio.common.processes.watchdog import Patience
from ui.cli.shared import qt, telling

SHEETS_WORTH_A_PROCESS = 50  # It takes about as long to start as these take to print.
_MOST_PROCESSES = 4
_PATIENCE = Patience(idle_seconds=20, busy_seconds=3600)


class Sheet(NamedTuple):
    html: str
    title: str
    footer: str
    header: str


def pdfs_of(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    """Yields each sheet's PDF, in order. Qt must have been started."""
    processes = min(len(sheets) // SHEETS_WORTH_A_PROCESS, os.cpu_count() or 1, _MOST_PROCESSES)
    if processes < 2:
        yield from map(_pdf_of, sheets)
        return
    with contextlib.ExitStack() as running:
        children = []
        for first in range(processes):
            child = ChildProcess(module_command(__name__), _PATIENCE)
            running.callback(child.close)
            child.send(sheets[first::processes])
            children.append(child)
        yield from map(_next_pdf_from, itertools.islice(itertools.cycle(children), len(sheets)))


def _pdf_of(sheet: Sheet) -> bytes:
    from ui.widgets.printing import pdf_of

    return pdf_of(*sheet)


def _next_pdf_from(child: ChildProcess) -> bytes:
    while not isinstance(message := child.receive(), bytes):
        if isinstance(message, Ended):
            cause = message.cause if message.how == "refused" else f"The program that prints sheets {message.cause}."
            raise Refused(f"No papers were written. {cause} Try again.")
    return message


def _print_for_parent() -> None:
    telling.become_child()
    qt.start_qt(windows=False)
    sheets: Sequence[Sheet] = next(parent().orders, ())

    def print_all() -> None:
        for sheet in sheets:
            parent().tell(_pdf_of(sheet))

    parent().serve(print_all, lambda order: None)


if __name__ == "__main__":
    _print_for_parent()
