"""Every benchmark, or those named: `python -m tests.bench [NAME...]`. Run it on an otherwise idle machine."""

import os
import subprocess
import sys
import tempfile

NAMES = (
    "speed",
    "startup",
    "frames",
    "late_frames",
    "memory",
    "faults",
    "histories",
    "timecode",
    "endurance",
    "export",
    "install",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Use any of: {', '.join(NAMES)}.")
with tempfile.TemporaryDirectory() as keys:  # and not this machine's
    statuses = []
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}", flush=True)
        statuses.append(
            subprocess.call([sys.executable, "-um", f"tests.bench.{name}"], env=os.environ | {"XDG_CONFIG_HOME": keys})
        )
sys.exit(any(statuses))
