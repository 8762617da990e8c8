# PyInstaller runs this file, and gives it the names in capitals. application/build.py starts it.
import sys
from pathlib import Path

from application import contents, licences, marks

work = Path(workpath)
icon = str(marks.write_icon(work))
version = marks.windows_version() if sys.platform == "win32" else None

found = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    pathex=[str(contents.CHECKOUT)],
    datas=contents.data_files(),
    binaries=contents.system_libraries(),
    hiddenimports=contents.modules_imported_by_name(),
    excludes=contents.UNUSED_MODULES,
)
found.binaries = contents.without_unused(found.binaries)
found.datas = contents.without_unused(found.datas)
licences.write_licences([Path(source) for _, source, _ in found.pure + found.binaries + found.datas], work / "licences")

archive = PYZ(found.pure)


def program(name, console):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, version=version)


programs = [program("studio", console=True)]
if sys.platform == "win32":  # There, a program either prints in a terminal or opens without one.
    programs.append(program("mmc-studio", console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name="mmc-studio")
if sys.platform == "darwin":
    BUNDLE(folder, name="mmc-studio.app", icon=icon, version=marks.VERSION, info_plist=marks.MAC_PROPERTIES)
