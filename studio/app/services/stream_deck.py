"""Gives the operator the two files that Bitfocus Companion needs to drive a Stream Deck: our module, and its page."""

import json
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_bytes
from studio.common.resources import ASSETS

BUILT_FOLDER = ASSETS.parent / "dist"
"""Where `run.py companion` puts them. The application carries them at the same place."""


def built_files() -> list[Path]:
    """Lists where this release's module and page are, once they have been built."""
    version = json.loads((ASSETS / "companion/package.json").read_bytes())["version"]
    return [BUILT_FOLDER / f"mmc-studio-companion-{version}.{ending}" for ending in ("tgz", "companionconfig")]


def has_stream_deck_files() -> bool:
    return all(file.is_file() for file in built_files())


def save_stream_deck_files(folder: Path) -> list[Path]:
    """Copies the module and then the page into `folder`, which must exist, and gives the copies' paths."""
    try:
        copies = {folder / file.name: file.read_bytes() for file in built_files()}
    except OSError:
        cure = "Run `python3 run.py companion` in the source folder, or use the application, which carries them."
        raise Refused(f"The Stream Deck's files have not been built. {cure}") from None
    if not folder.is_dir():
        raise Refused(f"{folder} is not a folder. Choose another, or plug its drive in again.")
    for path, content in copies.items():
        save_bytes(path, content, make_folder=False)
    return list(copies)
