"""Lettering as a command draws it on this system. The other tests draw on Qt's offscreen platform."""

import os
import subprocess
import sys

PRINT_INK_OF_THIN_AND_BOLD = """
import fontpkg, numpy
from pathlib import Path
from PySide6.QtGui import QPainter
from ui.cli.shared.qt import start_qt
from ui.graphics.art.images import blank
from ui.graphics.engine.lettering import load_font

app = start_qt(windows=False)
for weight in (100, 700):
    font, image = load_font(Path(fontpkg.path("Josefin Sans")), weight), blank(400, 120)
    font.setPixelSize(100)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.drawText(0, 100, "STOP")
    print(numpy.frombuffer(image.constBits(), numpy.uint8).sum())
"""


def test_a_variable_font_is_drawn_at_the_weight_that_is_asked_for():
    environment = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
    printed = subprocess.check_output([sys.executable, "-c", PRINT_INK_OF_THIN_AND_BOLD], env=environment)
    thin, bold = map(int, printed.split())
    assert bold > 4 * thin > 0  # An engine that only thickens the thin face gives about twice the ink.
