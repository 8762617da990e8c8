"""Lists whose work is in the application, with each one's licence, from the files that were really bundled."""

import importlib.metadata
import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from application.contents import CHECKOUT
from studio.app.services.stream_deck import has_stream_deck_files

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON_LICENCES = Path("/usr/share/common-licenses")  # Debian's copies of the GPL, the LGPL and others
_INTRODUCTION = Path(__file__).with_name("licences.md")


class Component(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[Path]
    libraries: list[str]  # others' libraries that it carries


def write_licences(bundled: list[Path], folder: Path) -> None:
    """Writes README.md, with a row for each component, and a folder of texts for each."""
    unclaimed = {file.resolve() for file in bundled if file.is_absolute()}
    components = [_python(), *_python_packages(unclaimed), *_companion_library()]
    unclaimed = {file for file in unclaimed if not _is_ours_or_pythons(file)}
    components += _debian_packages(unclaimed)
    folder.mkdir(parents=True)
    if _COMMON_LICENCES.is_dir():
        shutil.copytree(_COMMON_LICENCES, folder / _COMMON_LICENCES.name)
    rows = []
    for component in components:
        for number, text in enumerate(component.texts, 1):
            (folder / component.name).mkdir(exist_ok=True)
            shutil.copy(text, folder / component.name / f"{number}-{text.name}")
        rows.append(
            f"| {component.name} | {component.version} | {component.licence} | {', '.join(component.libraries)} |\n"
        )
    if unclaimed:
        names = ", ".join(sorted({file.name for file in unclaimed}))
        rows.append(f"\nThese came from the system that built the application, which has their licences: {names}.\n")
    (folder / "README.md").write_text(_INTRODUCTION.read_text("utf-8") + "".join(rows), "utf-8")


def _python() -> Component:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [text for place in places for text in place.glob("LICENSE*")]
    return Component("Python", platform.python_version(), "PSF-2.0", texts, [])


def _companion_library() -> list[Component]:
    """Lists Bitfocus's library, which is the only work of others inside our Companion module."""
    if not has_stream_deck_files():
        return []
    ours = json.loads((CHECKOUT / "assets/companion/package.json").read_bytes())
    return [Component("companion-module-base", ours["dependencies"]["@companion-module/base"], "MIT", [], [])]


def _is_ours_or_pythons(file: Path) -> bool:
    pythons = Path(sysconfig.get_path("stdlib")).resolve()
    return (
        file.is_relative_to(CHECKOUT)
        or file.is_relative_to(pythons)
        or file.name.startswith(("libpython", "base_library"))
    )


def _python_packages(unclaimed: set[Path]) -> list[Component]:
    """Lists the Python packages that were bundled, and takes their files out of `unclaimed`.

    PyInstaller is listed too, for its program that starts Python.
    """
    components = []
    for package in importlib.metadata.distributions():
        files = {Path(str(file.locate())).resolve(): file for file in package.files or ()}
        used = unclaimed & files.keys()
        unclaimed -= used
        if package.name != "mmc-studio" and (used or package.name == "pyinstaller"):
            texts = [path for path, file in files.items() if _is_licence_text(file)]
            carried = {
                re.split(r"[-.]", path.name)[0] for path in used if path.parent.name.endswith((".libs", ".dylibs"))
            }
            components.append(Component(package.name, package.version, _licence_name(package), texts, sorted(carried)))
    return sorted(components, key=lambda component: component.name.casefold())


def _is_licence_text(file: importlib.metadata.PackagePath) -> bool:
    return bool(_LICENCE_FILE.search(str(file))) and file.suffix not in (".py", ".pyc")


def _licence_name(package: importlib.metadata.Distribution) -> str:
    """Gives the name of a package's licence.

    It is in one of three fields, and some packages put the whole text in the last.
    """
    fields = package.metadata
    classifiers = [text.split(" :: ")[-1] for text in fields.get_all("Classifier", []) if text.startswith("License")]
    names = fields.get_all("License-Expression") or classifiers or fields.get_all("License") or ["See its folder"]
    return ", ".join(name.strip().partition("\n")[0] for name in names)


def _debian_packages(unclaimed: set[Path]) -> list[Component]:
    """Lists the Debian packages that were bundled, and takes their files out of `unclaimed`.

    A system with no dpkg claims nothing.
    """
    if not shutil.which("dpkg-query"):
        return []
    owners = set()
    for file in sorted(unclaimed):
        owner = _ask_dpkg("--search", f"*/{file.parent.name}/{file.name}").partition(": ")[0]
        if owner:
            owners.add(owner)
            unclaimed.remove(file)
    components = []
    for owner in sorted(owners):
        name, version = _ask_dpkg("--show", "--showformat=${Package} ${Version}", owner).split()
        texts = list(Path("/usr/share/doc", name).glob("copyright"))
        components.append(Component(name, version, "See its folder", texts, []))
    return components


def _ask_dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout
