"""Tells which files in a folder are papers that `studio report` wrote, and from which record.

A set of papers has a list of its files and their hashes. A set with no list, as the first release wrote them, is known
by its as-run log.
"""

import contextlib
import csv
import functools
import hashlib
import io
import json
import re
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from studio.common.errors import Refused
from studio.common.files.user_files import FORMAT, FileModel, Format
from studio.paperwork.editor.package import LIST_NAME, LIST_START
from studio.paperwork.replacing import HeldEntries

MANIFEST = "mmc-studio-papers.json"
SUBFOLDERS = ("seals", "markers-by-timeline")
OUT_OF_DATE = "OUT-OF-DATE-"  # It goes before the name of a paper that the record has left behind.
NOTICE = "OUT-OF-DATE.txt"
_AS_RUN = "as-run.csv"
_PAPERS_NAME = re.compile(
    rf"{re.escape(MANIFEST)}|{re.escape(NOTICE)}|markers(\.edl|\.xml|-avid\.txt)"
    rf"|({OUT_OF_DATE})?((as-run|prizes|dice)\.csv|day\.pdf|game-(?P<game>\d{{3,}})\.pdf)"
    r"|seals/SHA256SUMS|seals/game-\d{3,}-seal-\d+\.txt"
    r"|markers-by-timeline/\d{2,}-(?P<day>\d{4}-\d\d-\d\d)(\.edl|-avid\.txt)",
    re.IGNORECASE,  # On some disks, day.pdf would take the place of Day.PDF.
)
_OUR_PDF = b"/Creator (\xfe\xff" + "mmc-studio".encode("utf-16-be")
_CURE = "Give another --out, or move or rename that folder."


class Manifest(FileModel):
    format: Format = FORMAT
    show: str
    entries: int
    head: str
    files: dict[str, str]  # the SHA-256 of each, by its name
    marked: tuple[str, ...] = ()  # the SHA-256 of each file that has been written since, to say that it is out of date

    def knows(self, name: str, content: bytes) -> bool:
        """Says whether a file is as it was written or marked."""
        return sha256_of(content) in (self.files.get(name.removeprefix(OUT_OF_DATE)), *self.marked)

    def as_bytes(self) -> bytes:
        fields = self.model_dump(exclude=None if self.marked else {"marked"})  # An earlier release refuses that key.
        return (json.dumps(fields, indent=1) + "\n").encode()


class _AsRun(NamedTuple):
    hashes: list[str]  # of each entry, in order
    games: set[int]
    text: str


def sha256_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_our_untouched_pdf(content: bytes, title: str = "") -> bool:
    """Says whether a PDF is one that we wrote, with a title that begins so. Signing a PDF adds to its end."""
    has_title = b"/Title (\xfe\xff" + title.encode("utf-16-be") in content
    return _OUR_PDF in content and has_title and content.count(b"%%EOF") == 1


def game_of_sheet(name: str) -> int:
    """Gives the number of the game whose sheet has this name, or 0."""
    parts = _PAPERS_NAME.fullmatch(name)
    return int(parts["game"] or 0) if parts else 0


def manifest_for(folder: Path) -> Manifest | None:
    """Gives the manifest of the folder's papers, if any. One is made up, with no show, for the first release's."""
    if manifest := _read_manifest(folder):
        return manifest
    as_run = folder / _AS_RUN
    return _manifest_from_as_run(folder, as_run.stat().st_mtime_ns) if as_run.exists() else None


def named_like_papers(folder: Path) -> list[str]:
    """Lists whatever in the folder has the name of a paper, whoever wrote it. The manifest comes last."""
    paths = [*folder.glob("*"), *(path for name in SUBFOLDERS for path in (folder / name).glob("*"))]
    names = (path.relative_to(folder).as_posix() for path in paths)
    return sorted(filter(_PAPERS_NAME.fullmatch, names), key=lambda name: (name == MANIFEST, name))


def as_listed(folder: Path) -> list[str]:
    """Lists the folder's papers that are just as its manifest says, and then the manifest. It may have none."""
    manifest = _read_manifest(folder)
    if manifest is None:
        return []
    files = (name for name in named_like_papers(folder) if (folder / name).is_file())
    return [*(name for name in files if manifest.knows(name, (folder / name).read_bytes())), MANIFEST]


def papers_to_replace(folder: Path, held: HeldEntries) -> list[str]:
    """Lists the papers in the folder, and refuses unless new ones from this record may replace them all."""
    names = named_like_papers(folder)
    if not names:
        return []
    if _is_an_editors_package(folder):
        raise Refused(f"{folder} is an editor's package, and was left as it is. Give another --out.")
    if manifest := _read_manifest(folder):
        is_ours = manifest.show == held.show if manifest.show else manifest.head in held.hashes
        _refuse_unless_ours(folder, is_ours, held.describe_lack_of(manifest.entries, manifest.head))
        written = as_listed(folder)
    elif as_run := _read_as_run(folder):
        if hashes := as_run.hashes:
            _refuse_unless_ours(folder, hashes[0] in held.hashes, held.describe_lack_of(len(hashes), hashes[-1]))
        written = [name for name in names if _goes_with(as_run, folder, name)]
    else:
        written = []
    if strays := sorted(set(names) - set(written)):
        more = f" (like {len(strays) - 1} more)" if len(strays) > 1 else ""
        raise Refused(
            f"{folder / strays[0]}{more} has the name of a paper, but is not as this show's report wrote it, "
            "so nothing was replaced. Rename it, move it, or give another --out."
        )
    return names


def _refuse_unless_ours(folder: Path, is_this_show: bool, fuller_record: str) -> None:
    if not is_this_show:
        raise Refused(f"{folder} has another show's papers, which were left as they are. {_CURE}")
    if fuller_record:
        raise Refused(f"{folder} has papers from {fuller_record}, so they were left as they are. {_CURE}")


def _is_an_editors_package(folder: Path) -> bool:
    with contextlib.suppress(OSError), (folder / LIST_NAME).open("rb") as contents:
        return contents.readline(len(LIST_START)) == LIST_START.encode()
    return False


def _read_manifest(folder: Path) -> Manifest | None:
    with contextlib.suppress(FileNotFoundError, ValidationError):
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    return None


@functools.lru_cache(maxsize=8)
def _manifest_from_as_run(folder: Path, _changed_at: int) -> Manifest | None:
    as_run = None if _is_an_editors_package(folder) else _read_as_run(folder)
    if as_run is None or not as_run.hashes:
        return None
    names = (name for name in named_like_papers(folder) if _goes_with(as_run, folder, name))
    files = {name: sha256_of((folder / name).read_bytes()) for name in names}
    return Manifest(show="", entries=len(as_run.hashes), head=as_run.hashes[-1], files=files)


def _read_as_run(folder: Path) -> _AsRun | None:
    with contextlib.suppress(FileNotFoundError, ValueError, csv.Error):
        text = (folder / _AS_RUN).read_bytes().decode("utf-8-sig")
        table = csv.DictReader(io.StringIO(text, newline=""))
        if {"hash", "game_number"} <= set(table.fieldnames or ()):
            rows = list(table)
            games = {int(row["game_number"]) for row in rows if row["game_number"]}
            return _AsRun([row["hash"] for row in rows], games, text)
    return None


def _goes_with(as_run: _AsRun, folder: Path, name: str) -> bool:
    """Says whether a file is of the same set as the as-run log. The first release could mix two shows in a folder."""
    parts = _PAPERS_NAME.fullmatch(name)
    if parts is None or name == MANIFEST or not (folder / name).is_file():
        return False
    content = (folder / name).read_bytes()
    if name.lower().endswith(".pdf"):
        return is_our_untouched_pdf(content) and (not parts["game"] or int(parts["game"]) in as_run.games)
    if name == "seals/SHA256SUMS":
        return all(line[:64] in as_run.text for line in content.decode(errors="replace").splitlines())
    if name.startswith("seals/"):
        return sha256_of(content) in as_run.text
    return not parts["day"] or f"{parts['day']}T" in as_run.text
