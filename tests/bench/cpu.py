"""CPU for a 1080p frame, beside an HTML template in Chromium: `python -m tests.bench.cpu`.

The same seeded games are played by a board in a window, and then by the template in a window on the same X server.
The template is played with and without a compositor layer for each image, and the cheaper is the one to beat.
"""

import contextlib
import itertools
import sys
import time

from tests.bench.late_frames import WARM_UP_SECONDS, endless_play
from tests.bench.speed import run_each
from tests.bench.template import write_template
from tests.browser import Browser
from tests.pictures import differing
from tests.processes import FULL_SIZE, LOCAL, address_of, cpu_seconds, running, x_server
from tests.support import STUDIO, Peer, until
from ui.cli.shared.qt import start_qt

GAMES = 4
TARGET = 0.25


def seeded_beats():
    games = itertools.groupby(endless_play(), lambda beat: beat[0]["game"])
    return [beat for _, game in itertools.islice(games, GAMES) for beat in game]


def tell(name, seconds_of_cpu, drawn, due):
    milliseconds = seconds_of_cpu * 1000 / drawn
    print(f"  {name}: {milliseconds:.2f} ms of CPU for a frame. It drew {drawn:,} of {due:,}.", flush=True)
    return milliseconds


def play_on_a_board(beats, desktop):
    with running(*STUDIO, "board", *LOCAL, *FULL_SIZE, env=desktop) as board:
        peer, address = Peer(), address_of(board)
        peer.show(address, beats[0][0])
        time.sleep(WARM_UP_SECONDS)
        before, cpu_before = peer.query(address), cpu_seconds(board.pid)
        for view, seconds in beats:
            peer.show(address, view)
            time.sleep(seconds)
        after, cpu = peer.query(address), cpu_seconds(board.pid) - cpu_before
    due, late = after["frames"] - before["frames"], after["late"] - before["late"]
    return tell("The board", cpu, due - late, due)


def play_in_chromium(name, url, last_picture, desktop, profile):
    with contextlib.closing(Browser(profile, desktop)) as browser:
        browser.open(url)
        time.sleep(WARM_UP_SECONDS)
        due, seconds = browser.value("[motion.frames.length, motion.frames.length / motion.fps]")
        cpu_before = cpu_seconds(browser.process.pid)
        browser.value("play()")
        time.sleep(seconds)
        until(lambda: browser.value("counts.played") == due)
        cpu = cpu_seconds(browser.process.pid) - cpu_before
        seen = browser.picture()
        assert seen.width() >= 1919 and seen.height() >= 1079  # With no window manager, it keeps one pixel clear.
        wanted = last_picture.copy(seen.rect())
        assert differing(seen, wanted, 24) < 0.01 * 3 * 1920 * 1080, "the template's picture is not the board's"
        return tell(name, cpu, browser.value("counts.drawn"), due)


def cpu(stack, folder):
    start_qt(windows=False)
    desktop, beats = stack.enter_context(x_server(folder)), seeded_beats()
    page, last_picture = write_template(folder, beats)
    ours = play_on_a_board(beats, desktop)
    theirs = min(
        play_in_chromium("The template", page.as_uri(), last_picture, desktop, folder / "plain"),
        play_in_chromium("With layers", f"{page.as_uri()}?layers", last_picture, desktop, folder / "layers"),
    )
    met = ours <= TARGET * theirs
    print(f"The board takes {ours / theirs:.2f} of the cheaper template's CPU\n  {'met' if met else 'MISSED'}")
    return met


if __name__ == "__main__":
    run_each([cpu], sys.argv[1:])
