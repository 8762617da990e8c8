"""Tells the Studio page which look is on air and which is offered, and changes between them."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from studio.looks.standing import Standing as Standing
from studio.looks.standing import ThemeStanding as ThemeStanding
from studio.looks.store import LookStore
from studio.looks.trials import picture_of
from studio.show.looks import Looks


class LookService(NamedTuple):
    standing: Callable[[], Standing]
    accept: Callable[[Looks], Future[None]]  # Each of these two takes the looks that the operator was shown.
    go_back: Callable[[Looks], Future[None]]
    store: LookStore

    def picture_of(self, look: str) -> Path:
        """Names a look's still, which may not have been drawn yet."""
        return picture_of(self.store, look)
