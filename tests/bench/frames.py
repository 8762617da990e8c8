"""The CPU time of each frame: `python -m tests.bench.frames [THEME] [LAYOUT[-keyed]...]`.

Every moment of the gallery is played at 59.94 fps through the board's own player, and then a game waits for a move and
for a decision. A frame's time includes the planning and baking that the board does after it. It leaves out the window
system and the decoding of videos, which `late_frames` includes.
"""

import gc
import statistics
import sys
import time

from studio.settings.theme_files import find_theme
from tests.graphics.watched_sprites import WatchedSpriteCache
from tests.support import played
from ui.cli.shared.qt import start_qt
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.player import Player, seconds_to_work_ahead
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state

FPS = 60_000 / 1001
FRAME_MS = 1000 / FPS
MAX_LATE_SHARE = 0.001
IDLE_SECONDS = 5
PICTURES = ("full", "full-keyed", "strip-keyed", "wall", "tall")
WAITING = {"boardwalk": ("", "6 5"), "chest": ("", "A")}


def frame_times(player, start, goes_on):
    """The milliseconds that each frame takes, for as long as `goes_on(seconds since the start)`."""
    times = []
    frame = round(start * FPS)
    while goes_on(frame / FPS - start):
        began = time.thread_time()
        player.advance(frame / FPS)
        player.renderer.paint_plan(player.plan)
        player.work_ahead(seconds_to_work_ahead(1 / FPS - (time.thread_time() - began)))
        times.append((time.thread_time() - began) * 1000)
        frame += 1
    return times


def cut_to(player, view, now):
    player.show(read_state(view), now - 100)
    player.advance(now)
    player.renderer.paint_plan(player.plan)


def play_item(player, item, now):
    views = [view | {"show": item.name} for view in item.played[-item.views - 1 :]]
    cut_to(player, views.pop(0) if len(views) > item.views else views[0] | {"phase": "idle", "beat_id": 0}, now)
    times = []
    for view in views:
        start = round((now + len(times) / FPS + 1) * FPS) / FPS
        player.show(read_state(view), start)
        times += frame_times(player, start, lambda seconds: player.animating)
    return times


def play_everything(player):
    """Yields the name of each thing that is played, and the times of its frames."""
    now = 0
    for item in gallery_items():
        now += 1000
        yield item.name, play_item(player, item, now)
    for game, lines in WAITING.items():
        for moves in lines:
            now += 1000
            view = played(game, moves) | {"show": f"{game} {moves}"}
            cut_to(player, view, now)
            yield f"{game}-idle-{view['phase']}", frame_times(player, now, lambda seconds: seconds < IDLE_SECONDS)


def measure(loaded_theme, picture):
    framing = Framing(picture.removesuffix("-keyed"), picture.endswith("-keyed"))
    sprites = WatchedSpriteCache(loaded_theme)
    player = Player(Renderer(loaded_theme, framing, sprites=sprites), FPS)
    while player.work_ahead(1):
        player.skip_frame(0)
    gc.freeze()  # as the board does once it is up
    baked_at_start = sprites.baked
    print(f"{picture:28} frames  median     p99   worst  over {FRAME_MS:.1f} ms")
    every_time = []
    for name, times in play_everything(player):
        print_row(name, times)
        every_time += times
    print_row("all", every_time)
    print(f"  {sprites.baked - baked_at_start} sprites were baked in play. The cache has {sprites.bytes >> 20} MB.")
    return count_over(every_time) <= MAX_LATE_SHARE * len(every_time)


def count_over(times):
    return sum(milliseconds > FRAME_MS for milliseconds in times)


def print_row(name, times):
    p99 = sorted(times)[len(times) * 99 // 100]
    figures = f"{len(times):6} {statistics.median(times):7.1f} {p99:7.1f} {max(times):7.1f} {count_over(times):5}"
    print(f"  {name:26} {figures}", flush=True)


def main(theme="default", *pictures):
    start_qt(windows=False)
    loaded_theme = LoadedTheme(find_theme(theme))
    met = [measure(loaded_theme, picture) for picture in pictures or PICTURES]
    print("Targets met." if all(met) else "A target was missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
