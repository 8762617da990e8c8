"""A wheel and a git install, each in a new environment outside the checkout: `python -m tests.bench.install`.

With `debian`, as root, it runs both of the README's commands in a minimal Debian made by debootstrap.
DEBIAN_MIRROR names a mirror, and CARRY_OVER lists files that it needs to reach packages. Both test what is committed.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from studio.osc.transport.network import read_address
from tests.processes import running, x_server
from tests.support import Peer, until

CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def rehearses(command, screen, **options):
    """A game is started from the example rundown, and the board is in step and lit."""
    with running(*command, **options) as rehearsal, contextlib.closing(Peer()) as peer:
        words = next(line for line in rehearsal.stdout if "is listening" in line).replace(",", "").split()
        console, board = read_address(words[5]), read_address(words[-1])
        assert peer.ask(console, "/studio/next")["status"] == "ok"
        until(lambda: peer.send(board, "/studio/query") or any('"seq":1,' in message[1] for message in peer.waiting()))
        time.sleep(6)
        shades = len(set(screen.read_bytes()[-1920 * 1080 * 4 :][4 * 1500 : 4 * 1920 * 200 : 4 * 1920]))
        assert shades > 20, "the board's window is blank"
        rehearsal.terminate()
        assert rehearsal.wait() == 0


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
        rehearses([home / "bin/studio", "rehearse"], folder / "Xvfb_screen0", env=desktop, cwd="/")
        run(home / "bin/studio", "render", "chest", 3, "--theme", "seaside", "--out", folder / "still.png", cwd="/")
        print(f"{name} has all {len(data)} files of art, sound and rules, and runs a rehearsal")


def debian(folder, desktop):
    root = folder / "debian"
    mirror = os.environ.get("DEBIAN_MIRROR", "").split()
    run(
        "debootstrap",
        "--variant=minbase",
        "--include=python3,ca-certificates",
        "bookworm",
        root,
        *mirror,
        stdout=subprocess.DEVNULL,
    )
    for setting in os.environ.get("CARRY_OVER", "").split():  # how this machine reaches its packages
        run("cp", "-rL", "--parents", setting, root)
    run("git", "clone", "-q", CHECKOUT, root / "studio")
    (root / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # no service is to start
    (root / "usr/sbin/policy-rc.d").chmod(0o755)
    mounts = f"mount -t proc proc {root}/proc && mount --rbind /dev {root}/dev && mount --rbind /sys {root}/sys"
    enter = ["unshare", "--mount", "sh", "-c", f'{mounts} && exec unshare --root={root} --wd=/studio "$@"', "-"]
    inside = [*enter, "env", "PATH=/usr/sbin:/usr/bin", "HOME=/root", "python3", "run.py"]
    rehearses(inside, folder / "Xvfb_screen0", env=desktop)
    print("In a minimal Debian, `python3 run.py` installs what it needs and runs a rehearsal")
    run(*inside, "test", "-q")
    print("In a minimal Debian, `python3 run.py test` passes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, x_server(scratch) as display:
        (debian if sys.argv[1:] == ["debian"] else packages)(Path(scratch), display)
