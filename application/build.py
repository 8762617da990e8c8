"""Runs PyInstaller on studio.spec, and puts the licences and the manual beside the program."""

import re
import shutil
import tempfile
from pathlib import Path

import PyInstaller.__main__

from application.contents import CHECKOUT
from studio.app.services.stream_deck import has_stream_deck_files

DIST = CHECKOUT / "dist"


def copy_manual(folder: Path) -> None:
    """Copies the manual into `folder`, and points its links to our example files at where PyInstaller puts them."""
    shutil.copytree(CHECKOUT / "docs", folder / "docs")
    shutil.copy(CHECKOUT / "README.md", folder)
    for page in (folder / "docs").rglob("*.md"):
        page.write_text(re.sub(r"\.\./(assets|config)/", r"../_internal/\1/", page.read_text("utf-8")), "utf-8")


def build() -> None:
    folder = DIST / "mmc-studio"
    with tempfile.TemporaryDirectory() as work:
        spec = Path(__file__).with_name("studio.spec")
        PyInstaller.__main__.run(
            [str(spec), "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={work}"]
        )
        shutil.copytree(Path(work, spec.stem, "licences"), folder / "licences")
    copy_manual(folder)
    megabytes = sum(file.lstat().st_size for file in folder.rglob("*")) // 1_000_000
    print(f"The application is in {folder} ({megabytes} MB). Copy the whole folder to wherever it is to run.")
    if not has_stream_deck_files():
        print("It lacks the Stream Deck's files, which need Node.js. Install that, and build it again.")


if __name__ == "__main__":
    build()
