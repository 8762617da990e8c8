"""A taped game as H.264 at 1080p29.97, and what a stop-down adds: `python -m tests.bench.export`."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

from studio.show.commands import Press, Propose, Start, Take
from tests.support import STUDIO
from tests.taping import Taping

STOP_DOWN_SECONDS = 3600
SECONDS_BETWEEN_STEPS = 2.5  # A brisk game, with little rest, costs the most for each second.


def tape(folder, stop_down):
    taping = Taping(folder, rate="29.97")
    taping.do(Start("boardwalk", "Alex Example"))
    for step in (Propose("6"), Take(), Take(), Propose("5"), Take(), Take(), Press.HOLD, Press.RESUME):
        taping.wait(stop_down if step is Press.RESUME else SECONDS_BETWEEN_STEPS)
        taping.do(step)
    taping.play("stop")
    taping.close()


def export(folder, *flags):
    """The clip's length, the time that the whole command took, and its CPU time, all in seconds."""
    out = folder / "game.mp4"
    cpu_before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    subprocess.run(
        [*STUDIO, "render", "--show", folder, "--taped", "1", "--as-taped", "--out", out, *flags], check=True
    )
    took, cpu = time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before
    with av.open(str(out)) as movie:
        return movie.duration / av.time_base, took, cpu


def main():
    with tempfile.TemporaryDirectory() as brisk, tempfile.TemporaryDirectory() as stopped:
        tape(Path(brisk), 0)
        tape(Path(stopped), STOP_DOWN_SECONDS)
        export(Path(brisk), "--to", "10:00:05;00")  # The theme's art is drawn once, and then kept on disk.
        length, took, cpu = export(Path(brisk), "--burn-timecode")
        print(f"{length:.0f} s of H.264 at 1080p29.97 in {took:.1f} s ({cpu:.1f} s of CPU)")
        print(f"That is {length / took:.2f} times real time. The target is 1.")
        _, took_longer, more_cpu = export(Path(stopped), "--burn-timecode")
        print(f"An hour's stop-down adds {took_longer - took:.1f} s ({more_cpu - cpu:.1f} s of CPU). The target is 60.")
    return took > length or took_longer - took > 60


if __name__ == "__main__":
    sys.exit(main())
