"""Tells a board that its console has opened another show, in whose folder its looks now are.

A board can outlive the console that started it, and its pipe with it. So the word is left in the folder that it knows.
"""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_text


def forward(port: int, old: Path, new: Path) -> None:
    take_forwarding(port, new)  # A word that was left there earlier would send the board back.
    with contextlib.suppress(Refused):
        save_text(old / f"board-{port}.moved", str(new.resolve()), make_folder=False)


def take_forwarding(port: int, show: Path) -> Path | None:
    """Gives the show to which the board on this port has moved, if it has, and takes the word away."""
    with contextlib.suppress(OSError, ValueError):
        moved_to = Path((path := show / f"board-{port}.moved").read_text("utf-8"))
        path.unlink()
        return moved_to
    return None
