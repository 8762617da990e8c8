"""A progress bar for a person, or lines of numbers for the program that started us."""

import contextlib
from collections.abc import Callable, Iterator

import click


@contextlib.contextmanager
def progress_bar(label: str, for_parent: bool = False) -> Iterator[Callable[[int, int], None]]:
    if for_parent:
        yield lambda done, total: click.echo(f"{done} {total}")
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    terminal = Console(stderr=True)
    with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
        task = bar.add_task(escape(label))
        yield lambda done, total: bar.update(task, completed=done, total=total)
