"""The dark colours, the font and the style sheet that the console, the simulator and the preview share."""

import functools
import json
from pathlib import Path

import fontpkg
from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QIcon,
    QPalette,
    qt_set_sequence_auto_mnemonic,
)
from PySide6.QtWidgets import QApplication

from studio.common.resources import ASSETS, ICON

# Backgrounds, from the darkest to the lightest.
WINDOW_BACKGROUND = "#0e1014"  # behind everything in a window
PANEL = "#191c23"
DISABLED_CONTROL = "#1f232b"
CONTROL = "#2b303b"
LINE = "#3a4150"

# Text, from the strongest to the faintest.
TEXT = "#eef1f7"
MUTED = "#9aa3b5"
DIMMED = "#6b7486"

# Each of these has one meaning, the same as on the Stream Deck and the gallery's page. The first of a pair fills a
# button or a lamp. The second is for text, which must be lighter to be read on a dark background.
_MEANINGS = json.loads((ASSETS / "colours.json").read_bytes())


def _fill_and_text(meaning: str) -> tuple[str, str]:
    return _MEANINGS[meaning]["fill"], _MEANINGS[meaning]["text"]


ON_AIR, ON_AIR_TEXT = _fill_and_text("on-air")
NEXT, NEXT_TEXT = _fill_and_text("next")
GOOD, GOOD_TEXT = _fill_and_text("good")
WIN, WIN_TEXT = _fill_and_text("win")
BAD, BAD_TEXT = _fill_and_text("bad")
ATTENTION, ATTENTION_TEXT = _fill_and_text("attention")
HELD, HELD_TEXT = _fill_and_text("held")
PRACTICE, PRACTICE_TEXT = _fill_and_text("practice")
CONFIRM = _MEANINGS["confirm"]["fill"]

GAP = 10
FAMILY = "Barlow Semi Condensed"
_FAMILY_OF_MARKS = "Inter"  # It has the ticks, stars and arrows that Barlow lacks, and that a system may lack too.
_STYLE_SHEET = f"""
QFrame#panel {{ background: {PANEL}; border-radius: 8px; }}
QDialog {{ background: {PANEL}; border: 2px solid {LINE}; }}
QFileDialog QToolButton:enabled {{ background: {MUTED}; border-radius: 4px; }}
QLabel#heading {{ color: {MUTED}; font-size: 13px; font-weight: 600; letter-spacing: 1px; }}
QLineEdit, QComboBox, QPushButton {{
    background: {CONTROL}; border: 2px solid transparent; border-radius: 6px; padding: 5px 8px;
}}
QLineEdit {{ background: {WINDOW_BACKGROUND}; border-color: {CONTROL}; }}
QLineEdit:focus {{ border-color: {NEXT_TEXT}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url("{(ASSETS / "preview" / "drop-down.svg").as_posix()}"); }}
QComboBox:disabled {{ color: {DIMMED}; }}
QPushButton:hover {{ background: {LINE}; }}
QPushButton:checked {{ background: {NEXT}; }}
QPushButton:disabled, QLineEdit:disabled {{ color: {DIMMED}; }}
QPushButton:checked:disabled {{ background: {LINE}; color: {MUTED}; }}
QTreeWidget {{ background: {WINDOW_BACKGROUND}; border: none; border-radius: 6px; outline: none; }}
QTreeWidget::item {{ padding: 3px 8px 3px 4px; }}
QTreeWidget::item:selected {{ background: {NEXT}; color: {TEXT}; }}
QHeaderView::section {{
    background: {WINDOW_BACKGROUND}; color: {MUTED}; border: none; padding: 4px 7px; font-size: 13px;
}}
QMenu {{ background: {CONTROL}; border: 1px solid {LINE}; menu-scrollable: 1; }}
QMenu::item:selected {{ background: {NEXT}; }}
QProgressBar {{ background: {WINDOW_BACKGROUND}; border: none; }}
QProgressBar::chunk {{ background: {NEXT}; }}
QListWidget, QTextEdit, QScrollArea {{ background: transparent; border: none; }}
QListWidget::item {{ padding: 3px 6px; border-radius: 4px; }}
QListWidget::item:selected {{ background: {NEXT}; color: {TEXT}; }}
QScrollBar:vertical {{ background: transparent; width: 8px; }}
QScrollBar::handle:vertical {{ background: {LINE}; border-radius: 4px; min-height: 24px; }}
QScrollBar:horizontal {{ background: transparent; height: 8px; }}
QScrollBar::handle:horizontal {{ background: {LINE}; border-radius: 4px; min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


@functools.cache
def load_fonts() -> None:
    for weight in (500, 600, 700):
        QFontDatabase.addApplicationFont(str(Path(fontpkg.path(FAMILY, weight))))
    QFontDatabase.addApplicationFont(str(Path(fontpkg.path(_FAMILY_OF_MARKS))))


def apply_style(app: QApplication) -> None:
    if app.styleSheet() == _STYLE_SHEET:  # Qt would restyle every widget that there is.
        return
    load_fonts()
    # These two make the keys the same on macOS, where Alt with a letter would do nothing and Ctrl+H would hide us.
    qt_set_sequence_auto_mnemonic(True)
    app.setAttribute(Qt.ApplicationAttribute.AA_MacDontSwapCtrlAndMeta)
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # The system's own would swallow Hold and Clear.
    app.setWindowIcon(QIcon(str(ICON)))
    app.setStyle("Fusion")
    palette = QPalette(QColor(CONTROL), QColor(WINDOW_BACKGROUND))
    roles = QPalette.ColorRole
    palette.setColor(roles.Base, QColor(WINDOW_BACKGROUND))
    palette.setColor(roles.Highlight, QColor(NEXT))
    palette.setColor(roles.PlaceholderText, QColor(MUTED))
    for role in (roles.WindowText, roles.Text, roles.ButtonText, roles.HighlightedText):
        palette.setColor(role, QColor(TEXT))
    app.setPalette(palette)
    app.setFont(font(16))
    app.setStyleSheet(_STYLE_SHEET)


def font(size: int, weight: int = 500) -> QFont:
    face = QFont([FAMILY, _FAMILY_OF_MARKS])
    face.setPixelSize(size)
    face.setWeight(QFont.Weight(weight))
    face.setFeature(QFont.Tag("tnum"), 1)  # Digits are all one width, so a changing number does not jiggle.
    return face
