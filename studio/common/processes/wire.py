"""What a parent and its child say to each other, on the child's standard input and output.

A message is a mark followed by a pickle, which is safe because both ends are our own program. Whatever else is on
the pipe was printed, and is read as lines of text. The messages here are those that any child may send. One with a job
of its own adds its own, such as a drawing and the order for it.
"""

import contextlib
import pickle
from collections.abc import Iterator
from typing import IO, NamedTuple

_MARK = b"\0message\n"


class Pulse(NamedTuple):
    """Says that the child's main thread is still going round its loop."""

    pid: int  # On Windows the process that was started may be only a launcher of this one.


class Ready(NamedTuple):
    text: str = ""  # such as where it is listening


class StepsDone(NamedTuple):
    done: int
    total: int


class KeyPressed(NamedTuple):
    """A key that was pressed in a board's window, as Qt numbers it."""

    key: int
    modifiers: int


class Printed(NamedTuple):
    text: str  # a line of standard output


class Logged(NamedTuple):
    text: str  # a line for the parent's log, or of standard error


class Warned(NamedTuple):
    text: str


class Refusal(NamedTuple):
    text: str  # why the child is stopping, with the cure


class Findings(NamedTuple):
    text: str  # the result of a check, as JSON


def encode(message: object) -> bytes:
    return _MARK + pickle.dumps(message)


def read_messages(pipe: IO[bytes]) -> Iterator[object]:
    """Yields each message until the pipe is closed, even if that is in the middle of one."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        for line in pipe:
            if printed := line.removesuffix(_MARK):
                yield Printed(printed.decode(errors="replace").strip())
            if line.endswith(_MARK):
                yield pickle.load(pipe)
