"""The application's icon and version, in the forms that Windows and macOS want."""

import importlib.metadata
import io
from pathlib import Path

import resvg_py
from PIL import Image

from studio.common.resources import ICON

VERSION = importlib.metadata.version("mmc-studio")
MAC_PROPERTIES = {
    "LSBackgroundOnly": False,
    "NSMicrophoneUsageDescription": "mmc-studio reads the house's timecode from an audio input.",
    "NSLocalNetworkUsageDescription": "mmc-studio talks to its boards, remotes and lights.",
}


def write_icon(folder: Path) -> Path:
    """Writes icon.ico into `folder`, and returns its path. PyInstaller converts it for macOS."""
    picture = resvg_py.svg_to_bytes(svg_path=str(ICON), width=256, height=256)
    Image.open(io.BytesIO(picture)).save(folder / "icon.ico")
    return folder / "icon.ico"


def windows_version() -> object:
    """Builds the version record that Explorer shows under the program's Properties."""
    from PyInstaller.utils.win32 import versioninfo  # It loads only on Windows.

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "mmc-studio",
        "FileDescription": "mmc-studio",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
    }
    table = versioninfo.StringTable("040904B0", [versioninfo.StringStruct(*text) for text in texts.items()])
    language = versioninfo.VarStruct("Translation", [0x0409, 0x04B0])  # American English, in Unicode
    return versioninfo.VSVersionInfo(
        ffi=versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[versioninfo.StringFileInfo([table]), versioninfo.VarFileInfo([language])],
    )
