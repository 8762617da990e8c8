"""A real Wayland compositor with no screen: sway, whose outputs stand side by side and can be photographed."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage

from tests.support import IS_ROOT, until

NOBODY = 65534


class Compositor:
    def __init__(self, folder):
        socket = until(lambda: next(folder.glob("wayland-?"), None))
        self.env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | {
            "XDG_RUNTIME_DIR": str(folder),
            "WAYLAND_DISPLAY": socket.name,
            "SWAYSOCK": str(until(lambda: next(folder.glob("sway-ipc.*"), None))),
            "QT_QPA_PLATFORM": "wayland",
        }
        self.tell("nop")  # It answers once its outputs are ready.

    def _run(self, *command):
        return subprocess.run(command, env=self.env, check=True, capture_output=True).stdout

    def tell(self, command):
        self._run("swaymsg", command)

    def picture_of(self, output):
        return QImage.fromData(self._run("grim", "-t", "ppm", "-o", output, "-"))

    def window_titles(self):
        def titles_in(node):
            own = [node["name"]] if node.get("pid") else []
            return own + [title for child in node["nodes"] + node["floating_nodes"] for title in titles_in(child)]

        return titles_in(json.loads(self._run("swaymsg", "-t", "get_tree")))


@contextlib.contextmanager
def compositor(*modes):
    """Each mode, such as "960x540@50Hz", makes an output. They are HEADLESS-1, HEADLESS-2 and so on."""
    with tempfile.TemporaryDirectory() as name:  # A socket's path must be short, and sway's user must reach it.
        folder, left, lines = Path(name), 0, ["xwayland disable", "swaybg_command -", "default_border none"]
        for number, mode in enumerate(modes, 1):
            lines.append(f"output HEADLESS-{number} mode --custom {mode} position {left} 0")
            left += int(mode.partition("x")[0])
        (folder / "config").write_text("\n".join(lines))
        user = []
        if IS_ROOT:  # sway refuses to run as root.
            os.chown(folder, NOBODY, NOBODY)
            user = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
        env = {
            "PATH": os.environ["PATH"],
            "XDG_RUNTIME_DIR": name,
            "WLR_BACKENDS": "headless",
            "WLR_RENDERER": "pixman",
            "WLR_HEADLESS_OUTPUTS": str(len(modes)),
        }
        command = ["setpriv", *user, "--pdeathsig=KILL", "sway", "--unsupported-gpu", "-c", folder / "config"]
        with subprocess.Popen(command, env=env, cwd=folder, stderr=subprocess.DEVNULL) as sway:
            try:
                yield Compositor(folder)
            finally:
                sway.kill()
