"""Every frame of seeded games, in each layout and each shipped theme in turn: `python -m tests.bench.truth [GAMES]`."""

import functools
import os
import sys
from concurrent.futures import ProcessPoolExecutor

from PySide6.QtGui import QGuiApplication

from studio.settings.theme_files import SHIPPED, shipped_themes
from tests.truth import LAYOUTS, Viewer, chests_given_away, untrue_amounts
from ui.graphics.engine.sprites import LoadedTheme

GAMES = 200


@functools.cache
def application():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return QGuiApplication([])


@functools.cache
def loaded(theme):
    application()
    return LoadedTheme(SHIPPED / theme)


def watch(seed):
    themes = shipped_themes()
    theme = themes[seed // 6 % len(themes)]  # Six seeds in a row play each game by each kind of rules.
    frames, lines = 0, []
    for layout in LAYOUTS:
        viewer = Viewer(loaded(theme), layout)
        count, untrue = untrue_amounts(viewer, seed)
        frames += count
        given_away = chests_given_away(viewer, seed) if seed % 2 else []
        lines += [f"{theme}, {layout}: {line}" for line in (*untrue, *given_away)]
    return frames, lines


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    frames = faults = 0
    with ProcessPoolExecutor() as pool:
        for count, lines in pool.map(watch, range(games)):
            frames += count
            faults += len(lines)
            print(*lines, sep="\n", end="\n" if lines else "")
    print(f"{games} games in {len(LAYOUTS)} layouts, {frames:,} frames: {faults} beats were not true")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
