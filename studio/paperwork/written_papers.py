"""Tells which files in a folder are papers that `studio report` wrote, and from which record.

A set of papers has a list of its files and their hashes. A set with no list, as the first release wrote them, is known
by its as-run log.
"""

import contextlib
import csv
import hashlib
import io
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from studio.common.errors import Refused
from studio.common.files.user_files import FORMAT, FileModel, Format
from studio.paperwork.editor.package import LIST_NAME, LIST_START
from studio.paperwork.replacing import HeldEntries

MANIFEST = "mmc-studio-papers.json"
SUBFOLDERS = ("seals", "markers-by-timeline")
_AS_RUN = "as-run.csv"
_PAPERS_NAME = re.compile(
    rf"{re.escape(MANIFEST)}|(as-run|prizes|dice)\.csv|day\.pdf|game-(?P<game>\d{{3,}})\.pdf|markers(\.edl|\.xml|-avid\.txt)"
    r"|seals/SHA256SUMS|seals/game-\d{3,}-seal-\d+\.txt"
    r"|markers-by-timeline/\d{2,}-(?P<day>\d{4}-\d\d-\d\d)(\.edl|-avid\.txt)",
    re.IGNORECASE,  # On some disks, day.pdf would take the place of Day.PDF.
)
_OUR_PDF = b"/Creator (\xfe\xff" + "mmc-studio".encode("utf-16-be")
_CURE = "Give another --out, or move or rename that folder."


class _Manifest(FileModel):
    format: Format = FORMAT
    show: str
    entries: int
    head: str
    files: dict[str, str]  # the SHA-256 of each, by its name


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


def manifest_of(show: str, entries: int, head: str, files: Mapping[str, str]) -> bytes:
    manifest = _Manifest(show=show, entries=entries, head=head, files=dict(files))
    return (json.dumps(manifest.model_dump(), indent=1) + "\n").encode()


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
    return [*(name for name in files if sha256_of((folder / name).read_bytes()) == manifest.files.get(name)), MANIFEST]


def papers_to_replace(folder: Path, held: HeldEntries) -> list[str]:
    """Lists the papers in the folder, and refuses unless new ones from this record may replace them all."""
    names = named_like_papers(folder)
    if not names:
        return []
    if _is_an_editors_package(folder):
        raise Refused(f"{folder} is an editor's package, and was left as it is. Give another --out.")
    if manifest := _read_manifest(folder):
        _refuse_unless_ours(folder, manifest.show == held.show, held.describe_lack_of(manifest.entries, manifest.head))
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


def _read_manifest(folder: Path) -> _Manifest | None:
    with contextlib.suppress(FileNotFoundError, ValidationError):
        return _Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    return None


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
