"""Puts a new set of papers in the place of the old, and touches nothing else in the folder.

The folder itself cannot be swapped, because it may be a whole disk or hold the user's own files. So:

1. The new set is written in a hidden draft.
2. The old set is copied to a folder whose name says that the work is unfinished.
3. All of the old set is removed, and only then is the new set moved in.
4. The copy is removed.

A fault in step 3 puts the old set back. After a crash there it is whole in its copy, and the next report puts it back.
"""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.saving import DRAFT_PREFIX
from studio.paperwork.ledger import Ledger
from studio.paperwork.replacing import HeldEntries, only_writer_of
from studio.paperwork.written_papers import (
    MANIFEST,
    SUBFOLDERS,
    Manifest,
    as_listed,
    named_like_papers,
    papers_to_replace,
    sha256_of,
)
from studio.show.comparison import Comparison

PREVIOUS = "UNFINISHED-previous-papers"
_DRAFT = f"{DRAFT_PREFIX}papers"
_LOCK_SECONDS = 0.5  # A console that is marking the papers is done sooner.
_TOTALS = ("prizes.csv", "day.pdf")  # These leave first and arrive last, so that part of a set never has them.


def replace_papers(
    out: Path,
    papers: Iterable[tuple[str, bytes]],
    ledger: Ledger,
    comparison: Comparison,
    before_swap: Callable[[], None] = lambda: None,
) -> None:
    """Writes the papers, each a name and its content. If it refuses, the old ones are as they were."""
    held = HeldEntries.in_ledger(ledger, comparison)
    new = out / _DRAFT / "new"
    try:
        out.mkdir(parents=True, exist_ok=True)
        with only_writer_of_papers(out):
            papers_to_replace(out, held)  # so that a refusal comes before the slow work
            _write_set(new, papers, ledger)
            old_names = papers_to_replace(out, held)
            before_swap()
            _swap(out, old_names, new)
    except FileExistsError as error:
        raise Refused(f"{error.filename} is a file, where the papers need a folder. Give another --out.") from None
    except OSError as error:
        where = f"The earlier papers are whole in {PREVIOUS} there. " if os.access(out / PREVIOUS, os.F_OK) else ""
        raise Refused(
            f"The papers cannot be written in {out}: {error.strerror or error}. {where}"
            "Close any that are open and check the disk's space, or give another --out."
        ) from None


@contextlib.contextmanager
def only_writer_of_papers(out: Path) -> Iterator[None]:
    """Has the folder to itself while the block runs. A swap that was cut short is undone, before it and after it."""
    with only_writer_of(out, out / f"{_DRAFT}.lock", _LOCK_SECONDS):
        try:
            _undo_any_unfinished(out)
            yield
        finally:
            _undo_any_unfinished(out)


def _write_set(folder: Path, papers: Iterable[tuple[str, bytes]], ledger: Ledger) -> None:
    hashes = {}
    for name, content in papers:
        _write(folder / name, content)
        hashes[name] = sha256_of(content)
    _write(
        folder / MANIFEST,
        Manifest(show=ledger.show, entries=ledger.head.n, head=ledger.head.hash, files=hashes).as_bytes(),
    )


def _swap(out: Path, old_names: list[str], new: Path) -> None:
    copy = out / _DRAFT / "old"
    copy.mkdir()
    for name in old_names:
        _write(copy / name, (out / name).read_bytes())
    _move(copy, out / PREVIOUS)
    _remove(out, old_names)
    for name in reversed(_totals_first(named_like_papers(new))):
        _move(new / name, out / name)
    _move(out / PREVIOUS, copy)


def _undo_any_unfinished(out: Path) -> None:
    """Puts the old set back if a swap has been cut short, and removes the draft."""
    previous, draft = out / PREVIOUS, out / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    if previous.is_dir():
        if _content_of(out / MANIFEST) != _content_of(previous / MANIFEST):  # The new set had begun to arrive.
            _remove(out, as_listed(out))
        for name in reversed(_totals_first(named_like_papers(previous))):
            if not (out / name).exists():
                _write(draft / name, (previous / name).read_bytes())
                _move(draft / name, out / name)
        _move(previous, draft / "old")
        shutil.rmtree(draft, ignore_errors=True)


def _totals_first(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: name not in _TOTALS)


def _content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _move(source: Path, destination: Path) -> None:
    destination.parent.mkdir(exist_ok=True)
    retry_while_busy(lambda: source.replace(destination))


def _remove(out: Path, names: list[str]) -> None:
    for name in _totals_first(names):
        retry_while_busy(partial(os.unlink, out / name))
    for name in SUBFOLDERS:
        with contextlib.suppress(OSError):  # It stays if the user has a file in it.
            (out / name).rmdir()
