"""Works the real `studio` through a day, from its front door, and times each wait. waits.py runs this.

The day is a generator, which a timer on Qt's thread resumes. So the product runs its own event loop, and imports its
own modules when it would. That is why the console's are imported only once it has opened.
"""

import itertools
import random
import sys
import time
import traceback
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.common.processes.threads import run_in_daemon_thread
from tests.bench.stalls import StallMeter
from tests.bench.wait_table import print_wait
from ui.cli.main import studio
from ui.cli.shared import qt

PATIENCE_SECONDS = 90
SETTLING_SECONDS = 0.2  # What follows a wait, such as painting its result, counts towards its stall.
HEAVY_MEGABYTES = 1024


def window_called(name):
    return next((one for one in QApplication.topLevelWidgets() if type(one).__name__ == name and one.isVisible()), None)


def until(condition):
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not condition():
        assert time.perf_counter() < deadline, "the condition never came true"
        yield


def pause(seconds):
    end = time.perf_counter() + seconds
    yield from until(lambda: time.perf_counter() > end)


class Day:
    def __init__(self, root):
        self.root = root
        self.meter = StallMeter()
        self.verdicts = []

    @property
    def window(self):
        return window_called("ConsoleWindow")

    def measure(self, act, is_done, shows_progress=lambda: False):
        """Gives a wait's seconds, the longest without progress, and the stall."""
        self.meter.begin()
        began = explained_at = time.perf_counter()
        unexplained = 0.0
        act()
        yield
        for _ in until(is_done):
            if shows_progress():
                unexplained, explained_at = max(unexplained, time.perf_counter() - explained_at), time.perf_counter()
            yield
        ended = time.perf_counter()
        yield from pause(SETTLING_SECONDS)
        return ended - began, max(unexplained, ended - explained_at), *self.meter.end()[1:]

    def time(self, what, *how):
        self.verdicts.append(print_wait(what, *(yield from self.measure(*how))))

    def press(self, name):
        key = QKeySequence(name)[0]
        QTest.keyClick(self.window, key.key(), key.keyboardModifiers())

    def run(self):
        yield from until(lambda: window_called("FrontDoor"))
        yield from pause(2)  # Somebody reads the door first.
        door = window_called("FrontDoor")
        yield from self.time(
            "Opening the show from the front door",
            door.open.click,
            lambda: self.window,
            lambda: door.isVisible() and door.note.text(),
        )
        from ui.console.places import PAGES

        yield from self.change_mode("Going live", lambda ready: ready.switch)
        for page in (*PAGES[1:], PAGES[0]):
            yield from self.time(
                f"Turning to the {page.title} page",
                lambda page=page: self.press(page.key),
                lambda page=page: isinstance(self.window.page, page) and not self.window._show.jobs.unfinished(),
            )
            yield from self.play_a_game(page.title)
        yield from self.import_the_workbook()
        yield from self.wrap()
        yield from self.change_mode("Going back to rehearsal", lambda ready: ready.rehearse)
        yield from self.go_live_with_a_heavy_theme()
        yield from self.write_the_kit()

    def change_mode(self, what, button_of):
        self.press("Ctrl+O")
        before = self.window
        button = button_of(before.page.ready)
        while not button.awaits_second_press:  # A first press is forgotten if a check ends, and changes its words.
            button.click()
            yield from pause(QApplication.doubleClickInterval() / 1000 + SETTLING_SECONDS)
        yield from self.time(
            what,
            button.click,
            lambda: self.window not in (before, None),
            lambda: before.page.note.text(),
        )

    def play_a_game(self, title):
        """Times each command of a short game until the window shows it, and prints the worst."""
        from studio.show.commands import LoadNextGame, Press, Propose, Take
        from studio.show.rulings import Award

        window, waits = self.window, []
        line = window.snapshot.next_to_play or window.snapshot.rundown[0].model_copy(update={"id": ""})
        ending = Award(1000, by="Pat Producer", why="Time ran out")
        for command in (LoadNextGame(line), Take(), Propose(1), Take(), ending, Press.CLEAR):
            seq = window.snapshot.state.seq
            wait = yield from self.measure(
                lambda command=command: window._show.submit(command).add_done_callback(lambda done: done.result()),
                lambda seq=seq: window.taking.reading_time.seq_shown > seq,
            )
            waits.append(wait)
        self.verdicts.append(print_wait("  A TAKE or a ruling there", *map(max, zip(*waits, strict=True))))

    def import_the_workbook(self):
        self.press("Ctrl+R")
        page = self.window.page
        yield from pause(SETTLING_SECONDS)
        for what, act in (
            ("Previewing the workbook, with photos", lambda: page.import_file(self.root / "office/rundown.xlsx")),
            ("  Reading it again", lambda: page.preview.read()),
        ):
            yield from self.time(
                what, act, lambda: page.preview.import_button.isEnabled(), lambda: page.preview.summary.text()
            )
        yield from self.time(
            "  Importing it",
            page.preview.import_button.click,
            lambda: page.preview is None,
            lambda: page.preview.message.text(),
        )

    def wrap(self):
        self.press("Ctrl+P")
        page = self.window.page
        yield from pause(SETTLING_SECONDS)
        succeeded, bar = [], page.job.progress
        page.job.succeeded.connect(lambda: succeeded.append(True))
        page.choose_backup_file = lambda: self.root / "from the console.zip"
        jobs = {"Writing the papers": page.write.click, "Verifying": page.verify.click, "Backing up": page._back_up}
        for what, act in jobs.items():
            yield from self.time(what, act, lambda: not page.job.doing, lambda: bar.value() > 0 or not bar.maximum())
            assert succeeded and succeeded.pop(), page.job.note.text()

    def go_live_with_a_heavy_theme(self):
        """The theme is named just before, so none of it has been copied or tried."""
        written = run_in_daemon_thread(lambda: write_heavy_theme(self.root / "heavy"))
        yield from until(written.done)
        written.result()
        settings = self.root / "show/show.toml"
        settings.write_text(f'theme = "../heavy"\n{settings.read_text()}')
        yield from self.change_mode("Going live with a new theme of 1 GB", lambda ready: ready.switch)

    def write_the_kit(self):
        from studio.app.services.readiness import SPARE

        self.press("Ctrl+O")
        self.window.page.choose(SPARE)
        kit = self.window.page.part.kit
        kit.choose_file = lambda: self.root / "spare.kit"
        for field in (kit.passphrase, kit.again):
            field.setText("an example phrase")
        yield from pause(SETTLING_SECONDS)
        yield from self.time(
            "Writing the kit, with that theme", kit.write.click, lambda: not kit.again.text(), kit.note.text
        )


def write_heavy_theme(folder):
    """Writes a theme whose backdrop is a short video, padded to the weight of a long one."""
    from tests.bench.video_theme import backdrop_frames
    from tests.videos import write_video

    video = write_video(folder / "art/backdrop", itertools.islice(backdrop_frames(), 10), "delivery")
    noise = random.Random(1).randbytes(2**20)
    with video.open("ab") as file:
        file.write((HEAVY_MEGABYTES * 2**20 + 8).to_bytes(4) + b"free")
        file.writelines(itertools.repeat(noise, HEAVY_MEGABYTES))
    (folder / "theme.toml").touch()


def main(root):
    app = qt.start_qt()
    day = Day(root)
    steps = day.run()

    def go_on():
        try:
            next(steps)
        except Exception as ending:
            if not isinstance(ending, StopIteration):
                traceback.print_exc()
                day.verdicts.append(False)
            day.meter.timer.stop()
            app.exit()

    day.meter.timer.timeout.connect(go_on)
    studio.main([], standalone_mode=False)
    sys.exit(not all(day.verdicts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
