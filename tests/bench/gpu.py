"""The GPU painter at 2160p, with no window: `python -m tests.bench.gpu [SECONDS]`. On Linux it needs no display either.

The games of `late_frames` are played in real time at 59.94 fps through the board's own player, first with the default
theme and then with a video backdrop and stings. Each frame is painted, and drawn again as a window would draw it. Its
time runs from choosing the frame until the GPU has finished. Its CPU is the whole process's, with the planning, baking
and uploading for later frames, and without the wait for the GPU. A software OpenGL gets figures and no verdict.
"""

import gc
import math
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor

from tests.bench.frames import FPS
from tests.bench.late_frames import endless_play
from tests.bench.video_theme import write_video_theme
from tests.gpu.headless import start_qt_with_opengl
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.player import Player, seconds_to_work_ahead
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.outputs.gpu.context import GpuFailed
from ui.outputs.gpu.painter import open_canvas
from ui.outputs.gpu.shader import framebuffer_of
from ui.outputs.gpu.uploader import Uploader
from ui.outputs.pane import Feed

WIDTH, HEIGHT = 3840, 2160
TARGET_P99_MS, TARGET_CPU_MS = 8, 2


def play(canvas, loaded_theme, seconds):
    """Gives each frame's milliseconds, the mean milliseconds of CPU, and any fault of a video."""
    player = Player(Renderer(loaded_theme, Framing(), (WIDTH, HEIGHT), live=True), FPS)
    player.renderer.sprites.videos.deferral.begin()
    uploader, sprites = Uploader(canvas), player.renderer.sprites
    while player.work_ahead(1) | uploader.work(sprites, 1):
        player.skip_frame(0)
    gc.freeze()  # as the board does once it is up
    canvas.context.make_current()
    window = framebuffer_of(QSize(WIDTH, HEIGHT))
    beats, next_beat_at, times, waiting_cpu = endless_play(loaded_theme.theme.folder), 0, [], 0
    start, cpu_at_start = time.perf_counter(), time.process_time()
    while (now := time.perf_counter() - start) < seconds:
        frame = math.floor(now * FPS) + 1
        time.sleep(frame / FPS - now)
        began = time.perf_counter()
        if now >= next_beat_at:
            view, moving_seconds = next(beats)
            player.show(read_state(view), (frame - 1) / FPS)
            next_beat_at = now + moving_seconds
        player.advance(frame / FPS)
        canvas.paint_frame(player.renderer, player.plan.after)
        window.bind()
        canvas.draw(Feed.PICTURE, QColor("black"), QRect(0, 0, WIDTH, HEIGHT))
        cpu_before_waiting = time.thread_time()
        canvas.context.functions().glFinish()
        waiting_cpu += time.thread_time() - cpu_before_waiting
        times.append((time.perf_counter() - began) * 1000)
        share = seconds_to_work_ahead(start + (frame + 1) / FPS - time.perf_counter()) / 2
        player.work_ahead(share)
        uploader.work(sprites, share)
    if fault := sprites.videos.fault:
        print(f"  {fault}")
    return sorted(times), (time.process_time() - cpu_at_start - waiting_cpu) * 1000 / len(times), fault


def measure(name, canvas, loaded_theme, seconds):
    times, cpu, fault = play(canvas, loaded_theme, seconds)
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    print(f"{name}: {len(times)} frames, median {median:.1f} ms, p99 {p99:.1f} ms, CPU {cpu:.1f} ms a frame")
    return p99, cpu, fault


def main(seconds=120):
    start_qt_with_opengl()
    try:
        canvas = open_canvas(takes_software=True)
    except GpuFailed as failure:
        print(f"{failure}, so nothing was measured.")
        return 1
    print(f"Renderer: {canvas.context.renderer_name}")
    _, cpu, _ = measure("Without video", canvas, LoadedTheme(), float(seconds))
    with tempfile.TemporaryDirectory() as folder:
        p99, _, fault = measure("With video", canvas, LoadedTheme(write_video_theme(Path(folder))), float(seconds))
    print(f"The targets are {TARGET_CPU_MS} ms of CPU without video, and {TARGET_P99_MS} ms at p99 with it.")
    if canvas.context.is_software:
        print("This OpenGL is software, so there is no verdict.")
        return 0
    is_met = cpu <= TARGET_CPU_MS and p99 <= TARGET_P99_MS and not fault
    print("Targets met." if is_met else "A target was missed.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
