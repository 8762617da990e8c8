"""Which changes a folder's set-up has had, so that two consoles can tell whose value of a setting is the later.

Each time that a folder finds its own value of a key changed, by a page or by hand, it gives that change a random name.
A value travels with the names of all the changes that led to it. One that has every name of the other's is the later.
If each has a name that the other lacks, both consoles changed it, and only a person can choose. No clock is compared,
and it does not matter how long a console was away or which was on air.
"""

import contextlib
import hashlib
import json
import secrets
from collections.abc import Collection
from enum import Enum, auto
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError

from studio.common.files.saving import save_text
from studio.common.files.user_files import FORMAT, FileModel, Format
from studio.failover.setup.machine_names import Instead
from studio.failover.setup.shared_setup import SharedSetup

FILE_NAME = "set-up-history.json"


class Later(Enum):
    """Says which of two consoles' values of a key is the later."""

    OURS = auto()
    THEIRS = auto()
    BOTH_CHANGED = auto()
    NEITHER_CHANGED = auto()  # If they differ, it is by a flag, or from before either folder kept a history.


class SetupHistory(FileModel):
    format: Format = FORMAT
    changes: dict[str, list[str]] = Field(default_factory=dict)  # by key
    seen: dict[str, str] = Field(default_factory=dict)  # a digest of this folder's value when last looked at, by key
    equipment: dict[str, Any] = Field(default_factory=dict)  # in the main console's terms, by key
    instead: Instead = Field(default_factory=dict)  # what this machine has for those, beyond the answers to a kit
    undecided: list[str] = Field(default_factory=list)  # keys whose choice was still open in the show before this
    missed: SharedSetup | None = None  # one with changes that this console found only after it had gone on air

    @classmethod
    def load(cls, folder: Path) -> Self:
        with contextlib.suppress(OSError, ValidationError):
            return cls.model_validate_json((folder / FILE_NAME).read_bytes())
        return cls()

    def save(self, folder: Path) -> None:
        save_text(folder / FILE_NAME, self.model_dump_json() + "\n")

    def has_seen(self, key: str, value: object) -> bool:
        return self.seen.get(key, _digest(None)) == _digest(value)

    def note_seen(self, key: str, value: object) -> None:
        self.seen[key] = _digest(value)

    def note_change(self, key: str, after: Collection[str] = ()) -> None:
        """Notes a change that was made here. With `after`, it was made in sight of those changes of another console."""
        self.changes[key] = [*dict.fromkeys([*self.changes.get(key, ()), *after]), secrets.token_hex(4)]

    def note_decided(self, key: str) -> None:
        self.undecided[:] = [other for other in self.undecided if other != key]

    def changes_lacking(self, theirs: SharedSetup) -> list[str]:
        changed = (key for key, changes in theirs.changes.items() if not set(changes) <= set(self.changes.get(key, ())))
        return list(filter(theirs.speaks_of, changed))

    def which_is_later(self, key: str, their_changes: Collection[str]) -> Later:
        ours, theirs = set(self.changes.get(key, ())), set(their_changes)
        if key in self.undecided:
            return Later.BOTH_CHANGED
        if ours == theirs:
            return Later.NEITHER_CHANGED
        return Later.OURS if ours > theirs else Later.THEIRS if ours < theirs else Later.BOTH_CHANGED


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
