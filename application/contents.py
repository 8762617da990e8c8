"""What goes into the application that PyInstaller would not find by following imports, and what stays out."""

import importlib.metadata
import sys
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import resolve_library_path
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

from studio.app.services import stream_deck

CHECKOUT = Path(__file__).resolve().parents[1]

UNUSED_MODULES = ["hypothesis", "mypy", "pytest", "readline", "setuptools", "tkinter", "PySide6.QtNetwork"]
# Qt's plugins for things that we never do, and the libraries that only they need.
_UNUSED_FILES = (
    *("Qt6EglFS*", "Qt6Pdf*", "Qt6Qml*", "Qt6Quick*", "Qt6VirtualKeyboard*", "opengl32sw*"),
    *("qpdf*", "qeglfs*", "qlinuxfb*", "qminimalegl*", "qvkkhrdisplay*", "qvnc*", "qtvirtualkeyboard*"),
    *("qgtk3*", "gtk-3*", "gdk-3*"),  # A GTK of our own would clash with the desktop's. File dialogs use its portal.
)
_UNUSED_FOLDERS = {"egldeviceintegrations", "generic", "translations"}
# Qt will not load without these. PyInstaller leaves them to the desktop, which a machine that only exports may lack.
# They only pass calls on to the machine's own graphics driver, which the GPU painter uses.
_LINUX_LIBRARIES = ("libEGL.so.1", "libGL.so.1", "libGLX.so.0", "libGLdispatch.so.0", "libxcb.so.1")


def modules_imported_by_name() -> list[str]:
    """Lists the modules that are loaded by name: our commands and children, and the plug-ins of our libraries."""
    ours = [
        file.relative_to(CHECKOUT).with_suffix("")
        for top in ("studio", "ui")
        for file in (CHECKOUT / top).rglob("*.py")
    ]
    modules = [".".join(file.parts).removesuffix(".__init__") for file in ours]
    for package in ("cyndilib", "serial.urlhandler", "wakepy", *_font_packages()):
        modules += collect_submodules(package)
    return [*modules, "_cffi_backend"]


def data_files() -> list[tuple[str, str]]:
    """Lists the data to bundle, as pairs of a file or a folder and the folder that it goes into."""
    files = [(str(CHECKOUT / "studio/paperwork/templates"), "studio/paperwork/templates")]
    for top in ("assets", "config"):
        for file in (CHECKOUT / top).rglob("*"):
            place = file.relative_to(CHECKOUT)
            if file.is_file() and not {"node_modules", "__pycache__"} & set(place.parts):
                files.append((str(file), str(place.parent)))
    if stream_deck.has_stream_deck_files():
        files += [(str(file), stream_deck.BUILT_FOLDER.name) for file in stream_deck.built_files()]
    for package in _font_packages():
        files += collect_data_files(package) + copy_metadata(package)
    return [*files, *copy_metadata("mmc-studio"), *copy_metadata("resvg_py")]


def system_libraries() -> list[tuple[str, str]]:
    libraries: list[tuple[str, str]] = collect_dynamic_libs("cyndilib") if sys.platform != "linux" else []
    if sys.platform == "linux":
        libraries += [(resolve_library_path(name), ".") for name in _LINUX_LIBRARIES]
    return libraries


def without_unused(files: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Drops the files that we never use from a list of PyInstaller's.

    Each item is a file's place in the application, where it comes from, and its kind.
    """
    return [file for file in files if not _is_unused(PurePath(file[0]))]


def _is_unused(place: PurePath) -> bool:
    if place.name == "direct_url.json":  # It names the folder that the application was built in.
        return True
    name = PurePath(place.name.removeprefix("lib"))
    in_unused_folder = "PySide6" in place.parts and bool(_UNUSED_FOLDERS & set(place.parts))
    return in_unused_folder or any(map(name.match, _UNUSED_FILES))


def _font_packages() -> list[str]:
    return [family.module for family in importlib.metadata.entry_points(group="fontpkg.family")]
