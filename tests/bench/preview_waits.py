"""Runs `studio preview` on a theme, works it as a designer does, and prints each wait. `preview` runs this."""

import statistics
import sys
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressBar

from studio.settings.theme_files import SHIPPED
from tests.bench.stalls import StallMeter
from tests.bench.wait_table import print_wait
from tests.preview.designer import LEFT, NO_KEYS, drop
from ui.cli.preview import preview
from ui.cli.shared import qt
from ui.preview.editing.layout_editor import Target
from ui.preview.sign_off.other_side import OtherSide
from ui.preview.window import PreviewWindow

LOOK_EVERY_MS = 10
SETTLE_MS = 200  # What a change puts off until the picture is still counts towards its stall.
PATIENCE_SECONDS = 90
MOVES = 40
MOMENTS = ("chest-open", "boardwalk-win", "boardwalk-offer")


def let_qt_run(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Session:
    def __init__(self, window, picture):
        self.window, self.picture = window, picture
        self.meter = StallMeter()
        self.bars = window.findChildren(QProgressBar)
        self.verdicts = []

    def shows_progress(self):
        verdict = self.window.comparison.differences.verdict
        is_comparing = verdict.isVisible() and verdict.text() == "Comparing…"
        has_a_bar = any(bar.isVisible() and (bar.value() >= 0 or not bar.maximum()) for bar in self.bars)
        return has_a_bar or self.window.viewport.tells_of_waiting or is_comparing

    def is_drawn(self):
        window = self.window
        is_loaded = window.viewport.loaded_theme.theme.folder == window.theme.folder
        return is_loaded and window.viewport.is_up_to_date

    def wait(self, action, is_done):
        """Gives the wait, the longest part of it that showed no progress, and its stalls."""
        self.meter.begin()
        began = explained_at = time.perf_counter()
        unexplained = 0.0
        action()
        while True:
            let_qt_run(LOOK_EVERY_MS)
            now = time.perf_counter()
            unexplained = max(unexplained, now - explained_at)
            explained_at = now if self.shows_progress() else explained_at
            if is_done() and self.is_drawn():
                break
            assert now - began < PATIENCE_SECONDS and not self.window.notice.isVisible(), self.window.notice.text.text()
        let_qt_run(SETTLE_MS)
        return now - began, unexplained, *self.meter.end()[1:]

    def time(self, what, *actions, is_done=lambda: True):
        """Prints the worst of these actions."""
        waits = [self.wait(action, is_done) for action in actions]
        self.verdicts.append(print_wait(what, *map(max, zip(*waits, strict=True))))

    def time_edit(self, what, action):
        before = self.window.viewport.loaded_theme.artwork
        self.time(what, action, is_done=lambda: self.window.viewport.loaded_theme.artwork is not before)

    def drag(self, what, widget, start, step, is_an_edit=True):
        handle, start = self.window.windowHandle(), widget.mapTo(self.window, start)
        places = [start + step * move for move in range(2, MOVES + 2)]
        self.time(f"{what}: pressing", lambda: QTest.mousePress(handle, LEFT, NO_KEYS, start))
        costs = []
        for place in places:
            began = time.thread_time()
            QTest.mouseMove(handle, place)
            let_qt_run(0)
            QApplication.processEvents()
            costs.append(1000 * (time.thread_time() - began))
        print(f"{what}: each move, {statistics.median(costs):.1f} ms of CPU, and {max(costs):.1f} ms at worst")
        time_it = self.time_edit if is_an_edit else self.time
        time_it(f"{what}: letting go", lambda: QTest.mouseRelease(handle, LEFT, NO_KEYS, places[-1]))

    def open(self):
        self.time("From its window to its picture", lambda: None, is_done=lambda: not self.window.theme.is_shipped)

    def look_around(self):
        window = self.window
        self.time("Changing moment", *(lambda name=name: window.source.show_moment(name) for name in MOMENTS))
        layouts = window.layouts.tabs
        self.time("Changing layout", *(lambda at=at: layouts.setCurrentIndex(at) for at in (1, layouts.count() - 1, 0)))
        tabs = reversed(range(window.tabs.count()))
        self.time("Changing tab", *(lambda at=at: window.tabs.setCurrentIndex(at) for at in tabs))

    def edit(self):
        window, timeline = self.window, self.window.timeline
        left, top, width, height = window.editor.box(Target("boardwalk", "bank"))
        middle = window.viewport.canvas_to_widget.map(QPoint(left + width // 2, top + height // 2))
        self.drag("A box", window.viewport, middle, QPoint(-3, 2))
        self.drag("The playhead", timeline.ruler, QPoint(20, 10), QPoint(8, 0), is_an_edit=False)
        timeline.tracks.scroll_bar.setValue(0)
        bar = timeline.tracks.places.area_of_bar(0, window.motions.tracks[0].bars[0])
        self.drag("A bar", timeline.tracks, bar.center().toPoint(), QPoint(8, 0))
        window.tabs.setCurrentWidget(window.style_pages)
        brand = next(iter(window.styles.colours.rows))
        self.time_edit("Changing a colour", lambda: window.theme.change("recolour", {("brand", brand): "#7a1f5c"}))
        self.time_edit("Undoing it", window.theme.undo)
        self.time_edit("Dropping a big picture", lambda: drop(window.viewport, middle, self.picture))

    def sign_off(self):
        window, folder = self.window, self.window.theme.folder
        window.tabs.setCurrentWidget(window.checks)
        self.time("Checking this layout", window.checks.this_layout.click, is_done=lambda: not window.checks.job.doing)
        window.tabs.setCurrentWidget(window.exports)
        exports = window.exports
        for kind, what in (("This frame (PNG)", "a still"), ("Clip (ProRes 4444)", "a clip")):
            exports.kinds.setCurrentText(kind)
            self.time(
                f"Exporting {what}", lambda: exports.export(folder.with_name("export")), is_done=self.has_exported
            )
        packed = folder.with_suffix(".mmctheme")
        self.time("Packing", lambda: window.theme_bar.pack(packed), is_done=self.has_said("Packed"))
        copy = folder.with_name(f"{folder.name}-copy")
        self.time("Making a copy", lambda: window.theme_bar.copy_to(copy), is_done=lambda: window.theme.folder == copy)
        other = OtherSide(SHIPPED / "seaside", "seaside", "a shipped theme")
        self.time("Comparing", lambda: window.comparison.compare_with(other), is_done=self.has_compared)

    def has_said(self, words):
        return lambda: self.window.status.message.text().startswith(words)

    def has_exported(self):
        return self.window.exports.job.note.text().startswith("Wrote")

    def has_compared(self):
        comparison = self.window.comparison
        other = comparison.picture.viewport
        return comparison.differences.verdict.text() != "Comparing…" and other.isVisible() and other.is_up_to_date


def main(theme, picture):
    app = qt.start_qt()
    verdicts = [False]

    def work():
        shown = [widget for widget in app.topLevelWidgets() if isinstance(widget, PreviewWindow) and widget.isVisible()]
        if not shown:
            QTimer.singleShot(LOOK_EVERY_MS, work)
            return
        try:
            session = Session(shown[0], Path(picture))
            for part in (session.open, session.look_around, session.edit, session.sign_off):
                part()
            verdicts[:] = session.verdicts
        except Exception:
            traceback.print_exc()
        app.quit()

    QTimer.singleShot(0, work)
    preview.main(["--theme", theme], standalone_mode=False)
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
