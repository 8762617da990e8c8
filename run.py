#!/usr/bin/env python3
"""Sets mmc-studio up if need be, and runs it. This file needs only the standard library.

python3 run.py              a rehearsal: the console, the board and simulated hardware
python3 run.py test [...]   the linter, the type checker, the import rules and the tests
python3 run.py package      builds the application for this platform, in dist/mmc-studio
python3 run.py companion    builds the module and the page for Bitfocus Companion, in dist
python3 run.py ...          anything else goes to `studio`; try --help
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")

# What Linux must provide, each with its Debian package: a library, a program, or a file.
FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_OPENING_WINDOWS = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxcb-present.so.0": "libxcb-present0",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libwayland-egl.so.1": "libwayland-egl1",
}
FOR_SOUND = {"libpulse.so.0": "libpulse0"}
FOR_PACKAGING = {"objdump": "binutils"}
FOR_COMPANION = {"node": "nodejs", "npm": "npm"}
FOR_TESTS = {
    **FOR_COMPANION,
    "chromium": "chromium",
    "ffprobe": "ffmpeg",
    "pulseaudio": "pulseaudio",
    "parec": "pulseaudio-utils",
    "libltc.so.11": "libltc11",
    "xrandr": "x11-xserver-utils",
    "ip": "iproute2",
    "gcc": "gcc",
    "/usr/include/stdio.h": "libc6-dev",
    "arduino-builder": "arduino-builder",
    "avr-gcc": "gcc-avr",
    "/usr/lib/avr/include/avr/io.h": "avr-libc",
    "/usr/share/arduino/hardware/arduino/avr/boards.txt": "arduino-core-avr",
    "/usr/include/simavr/sim_avr.h": "libsimavr-dev",
    "/usr/include/libelf.h": "libelf-dev",
    "dbus-daemon": "dbus-daemon",
    "Xvfb": "xvfb",
    "sway": "sway",
    "grim": "grim",
    "libEGL_mesa.so.0": "libegl-mesa0",  # Mesa's software OpenGL. The second depends on its drivers.
    "libGLX_mesa.so.0": "libglx-mesa0",
    "xdotool": "xdotool",
    "setxkbmap": "x11-xkb-utils",
    "oscsend": "liblo-tools",
    "faketime": "faketime",
    "setpriv": "util-linux",
    "pdftotext": "poppler-utils",
    "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf": "fonts-noto-core",
}
# The optional dependencies, each with a test of whether a command-line argument needs it.
EXTRAS: dict[str, Callable[[str], bool]] = {
    "ndi": lambda argument: argument.startswith("--ndi"),
}
NO_DISPLAY = """There is no display here, so the rehearsal's windows cannot open. These work without one:
  python3 run.py play boardwalk 6 5 continue 2                (studio play)
  python3 run.py render boardwalk 6 5 --out board.png         (studio render)"""


def fail(text: str) -> NoReturn:
    print(f"run.py: {text}", file=sys.stderr)
    sys.exit(2)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def is_present(need: str) -> bool:
    """Says whether this machine has `need`: a shared library's name, a program's name, or a file's full path."""
    if ".so." not in need:
        return bool(shutil.which(need)) or (need.startswith("/") and Path(need).exists())
    try:
        ctypes.CDLL(need)
    except OSError:
        return False
    return True


def system_needs(arguments: list[str]) -> dict[str, str]:
    command = arguments[0]
    if command == "test":
        return {**FOR_DRAWING, **FOR_OPENING_WINDOWS, **FOR_SOUND, **FOR_TESTS}
    if "--help" in arguments or "--headless" in arguments:
        return {}
    if command == "companion":
        return FOR_COMPANION
    if command == "package":
        return {**FOR_DRAWING, **FOR_OPENING_WINDOWS, **FOR_SOUND, **FOR_PACKAGING, **FOR_COMPANION}
    if command in ("rehearse", "console", "board", "preview", "sim"):
        return {**FOR_DRAWING, **FOR_OPENING_WINDOWS, **FOR_SOUND}
    return FOR_DRAWING if command in ("render", "check") else {}


def user_agrees(question: str) -> bool:
    return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")


def install_system_packages(missing: dict[str, str]) -> None:
    if not shutil.which("apt-get"):
        fail(f"This system lacks {', '.join(missing)}. Install them with its package manager, then try again.")
    packages = sorted(set(missing.values()))
    manual_command = f"sudo apt-get install {' '.join(packages)}"
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if sys.platform != "win32" and os.geteuid() != 0:
        can_ask = sys.stdin.isatty() and shutil.which("sudo")
        if not can_ask or not user_agrees(f"Some system packages are needed. Run `{manual_command}`?"):
            fail(f"Some system packages are missing. Run `{manual_command}`, then try again.")
        apt.insert(0, "sudo")
    say(f"Installing {', '.join(packages)}")
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    if subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr):
        fail(f"The system packages could not be installed. Check the network, or run `{manual_command}`.")


def install_what_the_system_lacks(arguments: list[str]) -> None:
    needs = system_needs(arguments) if sys.platform == "linux" else {}
    missing = {need: package for need, package in needs.items() if not is_present(need)}
    if missing:
        install_system_packages(missing)


def make_venv() -> None:
    if PYTHON.exists() and any(SCRIPTS.glob("pip*")):
        return
    if sys.platform == "linux" and importlib.util.find_spec("ensurepip") is None:
        install_system_packages({"Python's venv module": "python3-venv"})
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        fail(f"{VENV} could not be made. Check that this folder can be written to.")


def hash_of(*dependency_lists: str) -> str:
    contents = b"".join((ROOT / name).read_bytes() for name in dependency_lists)
    return hashlib.sha256(contents + os.fsencode(ROOT)).hexdigest()


def install_project(extras: str) -> None:
    """Installs the project into .venv, unless that has been done already, in which case no network is needed.

    A stamp file holds a hash of the dependency lists and of this folder's path. If either changes, we install again.
    """
    current_hash = hash_of("pyproject.toml", "constraints.txt")
    stamp = VENV / f"installed-{extras or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == current_hash:
        return
    say("Installing mmc-studio into .venv. This happens once, and needs the network.")
    make_venv()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    if subprocess.call([*pip, "--no-compile", "-e", f".[{extras}]" if extras else "."], cwd=ROOT, stdout=sys.stderr):
        fail("The Python packages could not be installed. Check the network, then try again.")
    # This compiles on every core, where pip would use one.
    subprocess.call([str(PYTHON), "-m", "compileall", "-qq", "-j0", "studio", "ui", str(VENV)], cwd=ROOT)
    for stamp_file in (stamp, VENV / "installed-base"):
        stamp_file.write_text(current_hash)


def npm(*arguments: str) -> list[str]:
    program = shutil.which("npm")
    if program is None:
        fail("This needs Node.js, version 18 or later. Install it, then try again.")
    return [program, *arguments]


def install_node_packages() -> None:
    """Installs the Companion module's tools, and the receivers that the tests check our packets with."""
    current_hash = hash_of("package.json", "assets/companion/package.json")
    stamp = ROOT / "node_modules" / ".installed"
    if not stamp.exists() or stamp.read_text() != current_hash:
        if subprocess.call(npm("install"), cwd=ROOT, stdout=sys.stderr):
            fail("The npm packages could not be installed. Check the network, then try again.")
        stamp.write_text(current_hash)


def build_for_companion() -> None:
    install_node_packages()
    if subprocess.call(npm("run", "build", "--workspaces", "--silent"), cwd=ROOT):
        fail("The Companion module could not be built. The lines above say why.")


def install_for_tests() -> None:
    """Installs all that the tests need. pip runs beside apt and npm, since each spends much of its time waiting."""
    make_venv()
    with ThreadPoolExecutor(1) as background:
        python_packages = background.submit(install_project, "dev")
        install_what_the_system_lacks(["test"])
        if shutil.which("npm"):  # On Linux npm has just been installed.
            install_node_packages()
        python_packages.result()


def run_tests(pytest_arguments: list[str]) -> int:
    """Runs pytest, and returns its exit status. On a first run the tests are compiled once, and not by each worker."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    pytest = [str(SCRIPTS / "pytest")]
    if not (ROOT / "tests" / "__pycache__").exists():
        subprocess.call([*pytest, "--collect-only"], cwd=ROOT, env=environment, stdout=subprocess.DEVNULL)
    # Many tests mostly wait for a process or a timer, so four at once suit even two cores.
    workers = ("--numprocesses=4", "--dist=worksteal")
    return subprocess.call([*pytest, *workers, *pytest_arguments], cwd=ROOT, env=environment)


def run_checks(pytest_arguments: list[str]) -> int:
    """Runs the tests and the static checks side by side, and returns the exit status.

    The static checks' output is printed after the tests'.
    """
    mypy_for_windows = "mypy --platform=win32 --cache-dir=.mypy_cache/win32"  # One cache holds only one platform.
    python_checks = ("ruff check", "ruff format --check", "mypy", mypy_for_windows, "lint-imports")
    static_checks = {name: [str(SCRIPTS / name.split()[0]), *name.split()[1:]] for name in python_checks}
    if shutil.which("npm"):
        static_checks["the Companion module's linter and types"] = npm("run", "check", "--workspaces")
    else:
        say("Node.js is not installed, so the Companion module will not be checked.")

    def run_quietly(command: list[str]) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)

    with ThreadPoolExecutor(1) as background:
        results = background.map(run_quietly, static_checks.values())
        failed = ["pytest"] if run_tests(pytest_arguments) else []
        for check, result in zip(static_checks, results, strict=True):
            say(f"\n== {check}\n{result.stdout.decode(errors='replace')}")
            if result.returncode:
                failed.append(check)
    say(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed.")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        fail(f"This is Python {sys.version.split()[0]}. Run it with Python 3.11 or later.")
    display_names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    has_display = sys.platform != "linux" or any(map(os.environ.get, display_names))
    if not arguments and not has_display:
        install_project("")
        fail(NO_DISPLAY)
    arguments = arguments or ["rehearse"]
    if arguments[0] == "test":
        install_for_tests()
        return run_checks(arguments[1:])
    install_what_the_system_lacks(arguments)
    if arguments[0] == "companion":
        build_for_companion()
        return 0
    if arguments[0] == "package":
        install_project("package")
        if shutil.which("npm"):  # Without it, the application takes any files that were built elsewhere.
            build_for_companion()
        return subprocess.call([str(PYTHON), "-m", "application.build", *arguments[1:]], cwd=ROOT)
    install_project("")
    for extra, is_asked_for in EXTRAS.items():
        if any(map(is_asked_for, arguments)):
            install_project(extra)
    command = [str(PYTHON), "-P", "-m", "ui.cli", *arguments]
    if os.name != "nt":  # Replace this process with the program, so that signals reach it directly.
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
