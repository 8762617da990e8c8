"""A taped game at 1080p29.97, as H.264 and as ProRes, and what a stop-down adds: `python -m tests.bench.export`.

Each time is that of the whole command. ProRes encodes only what has changed, so a video backdrop is its worst case.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

from studio.show.commands import Press, Propose, Start, Take
from tests.bench.video_theme import write_video_theme
from tests.support import STUDIO
from tests.taping import Taping

STOP_DOWN_SECONDS = 3600
PRORES_TIMES_REAL_TIME = 2
SECONDS_BETWEEN_STEPS = 2.5  # A brisk game, with little rest, costs the most for each second.


def tape(folder, stop_down):
    taping = Taping(folder, rate="29.97")
    taping.do(Start("boardwalk", "Alex Example"))
    for step in (Propose("6"), Take(), Take(), Propose("5"), Take(), Take(), Press.HOLD, Press.RESUME):
        taping.wait(stop_down if step is Press.RESUME else SECONDS_BETWEEN_STEPS)
        taping.do(step)
    taping.play("stop")
    taping.close()


def timed(out, *arguments):
    """The length of the clip `out`, the time that the command to write it took, and its CPU time, all in seconds."""
    cpu_before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    subprocess.run([*STUDIO, *arguments], check=True, stdout=subprocess.DEVNULL)
    took, cpu = time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before
    (clip,) = out.glob("*.mov") if out.is_dir() else [out]
    with av.open(str(clip)) as movie:
        length = movie.duration / av.time_base
    clip.unlink()
    return length, took, cpu


def export(folder, *flags, name="game.mp4"):
    return timed(
        folder / name, "render", "--show", folder, "--taped", "1", "--as-taped", "--out", folder / name, *flags
    )


def deliver(folder, out, *flags):
    return timed(out, "deliver", "--show", folder, "--out", out, *flags)


def h264_misses(brisk, stopped):
    length, took, cpu = export(brisk, "--burn-timecode")
    print(f"{length:.0f} s of H.264 at 1080p29.97 in {took:.1f} s ({cpu:.1f} s of CPU)")
    print(f"That is {length / took:.2f} times real time. The target is 1.")
    _, took_longer, more_cpu = export(stopped, "--burn-timecode")
    print(f"An hour's stop-down adds {took_longer - took:.1f} s ({more_cpu - cpu:.1f} s of CPU). The target is 60.")
    return took > length or took_longer - took > 60


def prores_misses(brisk, scratch):
    print(f"ProRes 4444 at 1080p29.97. The target is {PRORES_TIMES_REAL_TIME} times real time.")
    video_theme = write_video_theme(scratch / "video")
    cases = {
        "studio render": lambda: export(brisk, name="game.mov"),
        "studio render --transparent": lambda: export(brisk, "--transparent", name="game.mov"),
        "studio deliver, the clip alone": lambda: deliver(brisk, scratch / "a", "--without=review", "--without=sound"),
        "studio render, with a video backdrop": lambda: export(brisk, "--theme", video_theme, name="game.mov"),
    }
    misses = []
    for name, run in cases.items():
        length, took, cpu = run()
        misses.append(length / took < PRORES_TIMES_REAL_TIME)
        verdict = "MISSED" if misses[-1] else "met"
        print(f"  {name}: {length:.0f} s in {took:.1f} s ({cpu:.1f} s of CPU), {length / took:.2f} times: {verdict}")
    length, took, cpu = deliver(brisk, scratch / "b")
    print(f"The whole package, with its review copy and WAV: {length:.0f} s in {took:.1f} s ({cpu:.1f} s of CPU)")
    return any(misses)


def main():
    with tempfile.TemporaryDirectory() as folder:
        brisk, stopped = Path(folder, "brisk"), Path(folder, "stopped")
        for show, stop_down in ((brisk, 0), (stopped, STOP_DOWN_SECONDS)):
            show.mkdir()
            tape(show, stop_down)
        export(brisk, "--to", "10:00:05;00")  # The theme's art is drawn once, and then kept on disk.
        return any([h264_misses(brisk, stopped), prores_misses(brisk, Path(folder))])


if __name__ == "__main__":
    sys.exit(main())
