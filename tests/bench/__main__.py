"""Every benchmark, or those named: `python -m tests.bench [NAME...]`. Run it on an otherwise idle machine."""

import os
import subprocess
import sys
import tempfile

from studio.common.files.user_folders import variable_for
from tests.support import TIED_TO_PARENT

NAMES = (
    "speed",
    "dead_hosts",
    "take",
    "evenness",
    "gallery",
    "cpu",
    "startup",
    "frames",
    "late_frames",
    "gpu",
    "memory",
    "kit",
    "rundown",
    "waits",
    "faults",
    "histories",
    "truth",
    "timecode",
    "endurance",
    "export",
    "preview",
    "install",
    "lowest_versions",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Use any of: {', '.join(NAMES)}.")
with tempfile.TemporaryDirectory() as keys:  # and not this machine's
    statuses = []
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}", flush=True)
        command = [*TIED_TO_PARENT, sys.executable, "-um", f"tests.bench.{name}"]
        statuses.append(subprocess.call(command, env=os.environ | {variable_for("config"): keys}))
sys.exit(any(statuses))
