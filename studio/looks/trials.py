"""Finds out whether a look can be drawn, and what the theme check makes of it. Both need Qt, so a child does them.

A look never changes, so what is found out about it is kept beside it.
"""

import contextlib
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.money import DOLLARS, Currency
from studio.common.processes.child_process import ChildProcess, studio_command
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import Findings, StepsDone
from studio.looks.store import LookStore

_PATIENCE = Patience(idle_seconds=20, busy_seconds=300)
_TIDYING_SECONDS = 3.0  # for a child that is stopped to remove a video that it had half converted

Watch = Callable[[float], None]
"""The type of a callback that hears what share of the work is done, a few times a second. It may raise, to stop it."""


class Unfinished(Refused):
    """The child died or froze. That says nothing against the look."""


class Trial(BaseModel):
    """What came of loading a look."""

    layouts: tuple[str, ...]
    damage: dict[str, str]  # a sentence for each file that is damaged and has been left out, by its name


class Fault(BaseModel):
    check: str
    problem: str
    where: str


class Report(BaseModel):
    """What the theme check found. Making it also converts the look's videos."""

    faults: tuple[Fault, ...]
    warnings: tuple[str, ...]
    currency: Currency = DOLLARS

    def by_check(self) -> dict[str, list[str]]:
        """Gives the findings of each check, with the warnings last."""
        found: dict[str, list[str]] = {}
        for fault in self.faults:
            found.setdefault(fault.check, []).append(f"{fault.problem} ({fault.where})")
        return found | ({"files": list(self.warnings)} if self.warnings else {})


class Changes(BaseModel):
    """How an offered look differs from the one on air, in words."""

    by_group: dict[str, list[str]]


Answer = TypeVar("Answer", Trial, Report, Changes)


def first_new_damage(damage: Mapping[str, str], before: Mapping[str, str]) -> str:
    """Describes a file that is damaged and was not before, or gives "".

    Only that keeps a theme off the boards, so one that was stored with a damaged file airs as it always has.
    """
    return next((sentence for name, sentence in sorted(damage.items()) if name not in before), "")


def picture_of(store: LookStore, look: str) -> Path:
    """Names the still of a look, which its trial draws."""
    return store.path_for(look, "png")


def known(kind: type[Answer], store: LookStore, look: str) -> Answer | None:
    with contextlib.suppress(OSError, ValueError):
        return kind.model_validate_json(store.path_for(look, kind.__name__.lower()).read_bytes())
    return None


def try_look(store: LookStore, look: str, currency: Currency, watch: Watch) -> Trial:
    """Loads a look as a board would, and refuses if a board would."""
    if trial := known(Trial, store, look):
        return trial
    still = [f"--picture={picture_of(store, look).absolute()}", f"--currency={currency.model_dump_json()}"]
    return _keep(_answer(Trial, store, look, ["try-look", *still], watch), store, look)


def check_look(store: LookStore, look: str, currency: Currency, watch: Watch) -> Report:
    """Runs the theme check with amounts as the show writes them, since some are wider than others."""
    if (report := known(Report, store, look)) and report.currency == currency:
        return report
    report = _answer(Report, store, look, ["check", f"--currency={currency.example}"], watch)
    return _keep(report.model_copy(update={"currency": currency}), store, look)


def compare_looks(store: LookStore, look: str, on_air: str, watch: Watch) -> Changes:
    return _answer(Changes, store, look, ["try-look", f"--against={store.open(on_air).absolute()}"], watch)


def _keep(answer: Answer, store: LookStore, look: str) -> Answer:
    save_text(store.path_for(look, type(answer).__name__.lower()), answer.model_dump_json())
    return answer


def _answer(kind: type[Answer], store: LookStore, look: str, command: list[str], watch: Watch) -> Answer:
    folder, text, done = store.open(look).absolute(), "", 0.0
    child = ChildProcess(studio_command(*command, f"--theme={folder}"), _PATIENCE)
    try:
        while not child.ended:
            match child.receive():
                case Findings(found):
                    text = found
                case StepsDone(steps, total) if total:
                    done = steps / total
            watch(done)
    finally:
        child.close(_TIDYING_SECONDS)
    prefix = f"{folder}{os.sep}"  # It is left out, since people know a file by its place in the theme.
    if child.ended.how == "refused":
        raise Refused(child.ended.cause.replace(prefix, ""))
    if not text:
        raise Unfinished(f"The program that tests a look {child.ended.cause}. Close other programs.")
    return kind.model_validate_json(text.replace(json.dumps(prefix)[1:-1], ""))
