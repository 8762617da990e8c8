"""The painter that lets other threads run."""

import random
import sys
import threading
import time

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter

from studio.common.processes.threads import run_in_daemon_thread
from ui.graphics.art.images import blank
from ui.graphics.engine.unlocked_painter import UnlockedPainter

PATIENCE_SECONDS = 20
NOISE = random.Random(1).randbytes(4 * 300 * 200)
each_way = pytest.mark.parametrize(
    ("place", "part"), [(QPoint(3, 5), []), (QRectF(1, 2, 350, 280), [QRectF(4.5, 6, 200, 100)])], ids=["at", "scaled"]
)


def noise():
    return QImage(NOISE, 300, 200, QImage.Format.Format_RGB888)


@each_way
def test_it_paints_what_an_ordinary_painter_does(place, part):
    ours, theirs = blank(400, 300), blank(400, 300)
    for painter in (UnlockedPainter(ours), QPainter(theirs)):
        with painter:
            painter.drawImage(place, noise(), *part)
    assert ours == theirs != blank(400, 300)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it is an ordinary painter.")
@each_way
def test_another_thread_runs_while_it_paints(place, part):
    target, image, painting = blank(400, 300), noise(), threading.Event()
    other = run_in_daemon_thread(painting.wait)
    usual_seconds = sys.getswitchinterval()
    sys.setswitchinterval(10 * PATIENCE_SECONDS)  # Python itself then hands its lock to nobody.
    try:
        with UnlockedPainter(target) as painter:
            painting.set()
            deadline = time.perf_counter() + PATIENCE_SECONDS
            while not other.done() and time.perf_counter() < deadline:
                painter.drawImage(place, image, *part)
            assert other.done()
    finally:
        sys.setswitchinterval(usual_seconds)
