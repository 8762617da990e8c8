"""Keeps a package from filling a disk, and above all the disk that the journal is on."""

import shutil
from pathlib import Path

from studio.common.errors import Refused

KEPT_FOR_THE_JOURNAL = 2 * 10**9
KEPT_ON_ANOTHER_DISK = 10**8


def describe_bytes(count: float) -> str:
    return f"{count / 10**9:,.1f} GB" if count >= 10**9 else f"{max(1, round(count / 10**6))} MB"


class DiskSpace:
    def __init__(self, out: Path, show: Path) -> None:
        self._out = out
        self._on_disk = next(folder for folder in (out, *out.parents) if folder.exists())
        self._has_the_journal = self._on_disk.stat().st_dev == show.stat().st_dev
        self._kept = KEPT_FOR_THE_JOURNAL if self._has_the_journal else KEPT_ON_ANOTHER_DISK

    def check_room_for(self, estimate: float) -> None:
        if estimate > self._room():
            raise Refused(
                f"The package needs about {describe_bytes(estimate)}, and {self._describe()}. "
                "Choose another disk, free some space, or deliver less."
            )

    def check_not_full(self) -> None:
        """Refuses once the disk is down to the space that must stay free.

        An estimate can be wrong, and other programs write too, so this is asked all the while.
        """
        if self._room() < 0:
            raise Refused(f"The package was given up, because {self._describe()}. Choose another disk, or free space.")

    def _room(self) -> int:
        return shutil.disk_usage(self._on_disk).free - self._kept

    def _describe(self) -> str:
        kept = f"{describe_bytes(self._kept)} must stay free" + (" for the journal" if self._has_the_journal else "")
        return f"the disk of {self._out} has {describe_bytes(self._room() + self._kept)} free, of which {kept}"
