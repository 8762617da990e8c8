"""Makes a stand-in for a Windows machine in one folder, and runs programs on it.

The folder holds a minimal Debian 13, because Debian 12's Wine cannot open a Qt window. That system's Wine has the
Windows build of Python, a folder of Windows wheels and a copy of this project. Programs run in namespaces of their own:
they have no network but loopback, and whatever they leave running ends with them.
"""

import re
import shutil
import subprocess
import sys

import run
from tests.support import TIED_TO_PARENT

DEBIAN_PACKAGES = (
    *("wine", "wine64", "fonts-wine", "fonts-liberation", "libfreetype6", "libfontconfig1"),
    *("libxrandr2", "libxcursor1", "libxi6", "libxrender1", "libxfixes3", "libxcomposite1", "libxinerama1"),
)
# The pinned Qt and NumPy call functions that Wine 10 lacks.
OLDER_PINS = {"PySide6_Essentials": "6.8.3", "shiboken6": "6.8.3", "numpy": "1.26.4"}
# Pip decides what a package needs by the system that it is running on, so it would not fetch these.
ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes")
PROJECT = "mmc studio"  # with a space, as many Windows folders have
PYTHON = r"C:\Python\python.exe"
PROJECT_PYTHON = rf"C:\{PROJECT}\.venv\Scripts\python.exe"

_ENTER = """
set -e
root=$1; shift
ip link set lo up
mount --rbind /dev "$root/dev"
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/tmp"
mkdir "$root/tmp/.X11-unix"
mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
chroot "$root" "$@"
"""


def call(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def output_of(*command, **options):
    return call(*command, stdout=subprocess.PIPE, text=True, **options).stdout


class WineMachine:
    def __init__(self, folder, display):
        self.root = folder / "debian"
        self.drive = self.root / "wine/drive_c"
        self.project = self.drive / PROJECT
        self._display = display

    def run(self, *command):
        """Runs a Windows program in the project's folder, and returns its exit status."""
        environment = {
            "PATH": "/usr/bin",
            "HOME": "/root",
            "LANG": "C.UTF-8",
            "DISPLAY": self._display,
            "WINEPREFIX": "/wine",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # no downloads and no dialogs
            "WINEPATH": r"C:\Python\Library\bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
            "PYTHONUNBUFFERED": "1",
        }
        start_in = f"/wine/drive_c/{PROJECT}" if self.project.exists() else "/"
        env = ["env", "-i", "-C", start_in, *(f"{name}={value}" for name, value in environment.items())]
        namespaces = ["unshare", "--mount", "--net", "--pid", "--kill-child"]
        inside = [*namespaces, "sh", "-c", _ENTER, "sh", str(self.root), *env, "wine", *command]
        # The Windows build of Python cannot start with a Linux file as its output, so it is given pipes.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([*TIED_TO_PARENT, "nice", *inside], **pipes) as process:
            try:
                while printed := process.stdout.read1():
                    sys.stdout.buffer.write(printed)
                    sys.stdout.buffer.flush()
                return process.wait()
            finally:
                process.kill()

    def install_wine(self):
        if not (self.root / "usr/lib/wine").exists():
            query = ("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
            mirrors = output_of(*query).split()
            if not mirrors:
                sys.exit("This machine knows no Debian mirror. Run `apt-get update`, then try again.")
            call("debootstrap", "--variant=minbase", "trixie", self.root, mirrors[0])
            apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "--no-install-recommends")
            call("chroot", self.root, *apt, *DEBIAN_PACKAGES)
        if not self.drive.exists():
            self.run("wineboot", "--init")
            self.run("wineboot", "--shutdown")

    def install_python(self):
        python = self.drive / "Python"
        if not (python / "python.exe").exists():
            call("micromamba", "create", "-yq", "-p", python, "--platform=win-64", "-c", "conda-forge", "python=3.11")
            shutil.rmtree(python / "lib", ignore_errors=True)  # Wine would confuse it with Lib.

    def copy_project(self):
        """Copies the working tree, as it is now, over any earlier copy. The copy's .venv is kept."""
        for old in self.project.glob("*"):
            if old.name != ".venv":
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        names = output_of("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=run.ROOT)
        for name in names.split("\0"):
            if (run.ROOT / name).is_file():
                (self.project / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(run.ROOT / name, self.project / name)
        pins = (self.project / "constraints.txt").read_text()
        for package, version in OLDER_PINS.items():
            pins = re.sub(rf"(?im)^{package}==[^\s;]+", f"{package}=={version}", pins)
        (self.project / "constraints.txt").write_text(pins)

    def fetch_wheels(self):
        """Everything that is pinned, what pip needs to build the project, and timecode, which has no wheel."""
        wheels = self.drive / "wheels"
        pins = self.project / "constraints.txt"
        fetched = wheels / "constraints.txt"
        if fetched.exists() and fetched.read_text() == pins.read_text():
            return
        pip = (sys.executable, "-m", "pip", "-qq")
        call(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, "-c", pins, "timecode")
        for_windows = ("--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:", "--no-deps")
        wanted = ("-r", pins, "editables", "setuptools", *ONLY_ON_WINDOWS)
        call(*pip, "download", *for_windows, "--find-links", wheels, "--dest", wheels, *wanted)
        shutil.copy(pins, fetched)
