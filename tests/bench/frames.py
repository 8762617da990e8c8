"""How long a 1080p frame takes: `python -m tests.bench.frames`. Run it on an otherwise idle machine.

Every moment of the gallery is played at 59.94 fps through the board's own player, on one core. A frame's time
includes the planning and baking that the board does after it.
"""

import gc
import os
import statistics
import sys
import time

from tests.graphics.watched_sprites import WatchedSpriteCache
from ui.cli.qt import start_qt
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.player import AHEAD_SECONDS, Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import LAYOUTS, Framing, read_state
from ui.graphics.theme.reading import find_theme

FPS = 60_000 / 1001
FRAME = 1 / FPS
MEDIAN_MS, P99_MS = 4, 8
REPEATS = 200


def milliseconds(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return (time.perf_counter() - began) * 1000, result


def paint(player, now):
    player.advance(now)
    return player.renderer.paint_plan(player.plan)


def rest(player):
    while player.work_ahead(1):
        pass


def play(player, item, now):
    """Yields each moving frame's time, its time with the baking after it, and whether it baked a sprite itself."""
    clip, sprites = item.clip(player.renderer.timings), player.renderer.sprites
    views = [view | {"show": item.name} for view in item.played[-len(clip.starts) :]]
    player.show(read_state(views[0] | {"phase": "idle", "beat_id": 0}), now - 1000)
    paint(player, now - 500)
    for view, start in zip(views, clip.starts, strict=True):
        at = (frame := round((now + start) * FPS)) / FPS
        if start == 0 and len(item.played) > item.views:
            player.show(read_state(view), at - 100)
            paint(player, at)
            rest(player)
        else:
            player.show(read_state(view), at)
        while player.moving:
            baked = sprites.baked
            painting, changed = milliseconds(paint, player, at)
            late = sprites.baked > baked
            baking, _ = milliseconds(player.work_ahead, AHEAD_SECONDS)
            if changed:
                yield painting, painting + baking, late, (item, at - now)
            at = (frame := frame + 1) / FPS
        rest(player)


def spread(times):
    return statistics.median(times), statistics.quantiles(times, n=100)[98]


def repeat(renderer, item, at):
    """One frame again and again, each time after the frame before it."""
    clip = item.clip(renderer.timings)
    while True:
        renderer.paint(clip.moment(at - FRAME))
        yield milliseconds(renderer.paint, clip.moment(at))[0]


def measure(loaded_theme, framing):
    renderer = Renderer(loaded_theme, framing, sprites=WatchedSpriteCache(loaded_theme))
    player = Player(renderer, FPS)
    paint(player, 0)
    rest(player)
    gc.freeze()  # as the board does once it is up
    frames = [frame for index, each in enumerate(gallery_items(), 1) for frame in play(player, each, index * 10_000)]
    # One timing can be noise, so the slowest sixty frames are timed again to find the truly busiest.
    slowest = [frame[3] for frame in sorted(frames, key=lambda frame: frame[0])[-60:]]
    item, at = max(
        slowest, key=lambda which: min(ms for _, ms in zip(range(5), repeat(renderer, *which), strict=False))
    )
    busiest = spread([ms for _, ms in zip(range(REPEATS), repeat(renderer, item, at), strict=False)])
    late = [frame[0] for frame in frames if frame[2]]
    overruns = [frame for frame in frames if frame[1] > FRAME * 1000]
    print(f"{framing.layout}, {'keyed' if framing.transparent else 'opaque'}: {len(frames)} moving frames")
    print("  all frames     median {:.2f} ms, p99 {:.2f} ms".format(*spread([frame[1] for frame in frames])))
    print("  busiest frame  median {:.2f} ms, p99 {:.2f} ms".format(*busiest), f"({item.name} at {at:.2f} s)")
    _, worst, _, (where, when) = max(frames, key=lambda frame: frame[1])
    print(f"  worst frame    {worst:.1f} ms ({where.name} at {when:.2f} s); {len(overruns)} overran")
    print(f"  sprites        {len(late)} frames baked their own (the slowest took {max(late, default=0):.1f} ms)")
    print(f"  cache          {renderer.sprites.bytes / 2**20:.0f} MB")
    return busiest[0] <= MEDIAN_MS and busiest[1] <= P99_MS and not overruns


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    start_qt(windows=False)
    loaded_theme = LoadedTheme(find_theme(sys.argv[1] if sys.argv[1:] else "default"))
    met = [measure(loaded_theme, Framing(layout, keyed)) for layout in LAYOUTS for keyed in (False, True)]
    print("Targets met." if all(met) else "A target was missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
