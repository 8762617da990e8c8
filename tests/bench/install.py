"""A wheel and a git install, each in a new environment outside the checkout: `python -m tests.bench.install`.

Two more parts need root, and make a minimal Debian with debootstrap. `debian` runs both of the README's commands there,
which takes about a quarter of an hour. `application` builds the application and tries it there, with no Python.
DEBIAN_MIRROR names a mirror, and CARRY_OVER lists files that the new system needs to reach packages.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import running, x_server
from tests.support import PATIENCE
from tests.trial import rehearse, try_program

CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def assert_board_is_lit(folder):
    pixels = (folder / "Xvfb_screen0").read_bytes()[-1920 * 1080 * 4 :]
    assert len(set(pixels[4 * 1500 : 4 * 1920 * 200 : 4 * 1920])) > 20, "the board's window is blank"


def packages(folder, desktop):
    run("git", "clone", "-q", CHECKOUT, clone := folder / "clone")
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, clone)
    data = sorted(
        path.relative_to(clone) for top in ("assets", "config") for path in (clone / top).rglob("*") if path.is_file()
    )
    for name, source in (("A wheel", next(folder.glob("*.whl"))), ("A git install", f"git+{CHECKOUT.as_uri()}")):
        run(sys.executable, "-m", "venv", "--clear", home := folder / "venv")
        run(home / "bin/pip", "install", "-q", "--no-compile", source)
        (shipped,) = home.glob("lib/*/site-packages/mmc_studio_data")
        assert [file for file in data if (shipped / file).read_bytes() != (clone / file).read_bytes()] == []
        rehearse([home / "bin/studio"], lambda: assert_board_is_lit(folder), env=desktop, cwd="/")
        run(home / "bin/studio", "render", "chest", 3, "--theme", "seaside", "--out", folder / "still.png", cwd="/")
        print(f"{name} has all {len(data)} files of art, sound and rules, and runs a rehearsal")


def make_debian(root, packages):
    """Returns the start of a command that runs a program inside it, in its folder /studio."""
    mirror = os.environ.get("DEBIAN_MIRROR", "").split()
    run(
        "debootstrap",
        "--variant=minbase",
        f"--include={packages}",
        "bookworm",
        root,
        *mirror,
        stdout=subprocess.DEVNULL,
    )
    mounts = f"mount -t proc proc {root}/proc && mount --rbind /dev {root}/dev && mount --rbind /sys {root}/sys"
    return ["unshare", "--mount", "sh", "-c", f'{mounts} && exec unshare --root={root} --wd=/studio "$@"', "-"]


def debian(folder, desktop):
    enter = make_debian(root := folder / "debian", "python3,ca-certificates")
    for setting in os.environ.get("CARRY_OVER", "").split():  # how this machine reaches its packages
        run("cp", "-rL", "--parents", setting, root)
    run("git", "clone", "-q", CHECKOUT, root / "studio")
    (root / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # no service is to start
    (root / "usr/sbin/policy-rc.d").chmod(0o755)
    inside = [*enter, "env", "PATH=/usr/sbin:/usr/bin", "HOME=/root", "python3", "run.py"]
    rehearse(inside, lambda: assert_board_is_lit(folder), env=desktop)
    run(*inside, "test", "-q")
    print("In a minimal Debian, `python3 run.py test` passes")


def application(folder, desktop):
    run(sys.executable, CHECKOUT / "run.py", "package")
    enter = make_debian(root := folder / "debian", "ca-certificates")
    assert not list(root.glob("usr/bin/python*"))
    shutil.copytree(CHECKOUT / "dist/mmc-studio", root / "opt/mmc studio", symlinks=True)
    (root / "studio").mkdir()
    program = [*enter, "env", "-i", "HOME=/root", f"DISPLAY={desktop['DISPLAY']}", "/opt/mmc studio/studio"]
    with running(*program):
        search = ("xdotool", "search", "--sync", "--onlyvisible", "--name", "mmc-studio")
        run(*search, env=desktop, timeout=PATIENCE, stdout=subprocess.DEVNULL)
    print("With no arguments, it opens the front door")
    try_program(program, root / "studio", lambda: assert_board_is_lit(folder))


if __name__ == "__main__":
    parts = {"packages": packages, "debian": debian, "application": application}
    with tempfile.TemporaryDirectory() as scratch, x_server(scratch) as display:
        parts[sys.argv[1] if sys.argv[1:] else "packages"](Path(scratch), display)
