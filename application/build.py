"""Runs PyInstaller on studio.spec, and puts the licences and the manual beside the program."""

import shutil
import tempfile
from pathlib import Path

import PyInstaller.__main__

from application.contents import CHECKOUT

DIST = CHECKOUT / "dist"


def build() -> None:
    folder = DIST / "mmc-studio"
    with tempfile.TemporaryDirectory() as work:
        spec = Path(__file__).with_name("studio.spec")
        PyInstaller.__main__.run(
            [str(spec), "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={work}"]
        )
        shutil.copytree(Path(work, spec.stem, "licences"), folder / "licences")
    shutil.copytree(CHECKOUT / "docs", folder / "docs")
    shutil.copy(CHECKOUT / "README.md", folder)
    megabytes = sum(file.lstat().st_size for file in folder.rglob("*")) // 1_000_000
    print(f"The application is in {folder} ({megabytes} MB). Copy the whole folder to wherever it is to run.")


if __name__ == "__main__":
    build()
