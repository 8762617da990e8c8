"""The dark look that the console, the simulator and the preview share, and their common widgets."""

import functools
from pathlib import Path

import fontpkg
from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QPalette,
    qt_set_sequence_auto_mnemonic,
)
from PySide6.QtWidgets import QApplication

ROOM, PANEL, CONTROL, LINE = "#0e1014", "#191c23", "#2b303b", "#3a4150"
TEXT, MUTED, DIMMED = "#eef1f7", "#9aa3b5", "#565e6e"
GREEN, AMBER, RED, BLUE, VIOLET = "#178a4c", "#ffb020", "#d0283a", "#2a5cc8", "#6d3fd0"
SAFE_TEXT, WIN_TEXT, LOSS_TEXT = "#4cd890", "#ffd34d", "#ff8591"

GAP = 10
FAMILY = "Barlow Semi Condensed"
_SHEET = f"""
QFrame#panel {{ background: {PANEL}; border-radius: 8px; }}
QLabel#heading {{ color: {MUTED}; font-size: 13px; font-weight: 600; letter-spacing: 1px; }}
QLineEdit, QComboBox, QPushButton {{
    background: {CONTROL}; border: 2px solid transparent; border-radius: 6px; padding: 5px 8px;
}}
QLineEdit {{ background: {ROOM}; border-color: {CONTROL}; }}
QLineEdit:focus {{ border-color: {AMBER}; }}
QPushButton:hover {{ background: {LINE}; }}
QPushButton:checked {{ background: {BLUE}; }}
QPushButton:disabled, QLineEdit:disabled {{ color: {DIMMED}; }}
QTreeWidget {{ background: {ROOM}; border: none; border-radius: 6px; outline: none; }}
QTreeWidget::item {{ padding: 3px 8px 3px 4px; }}
QTreeWidget::item:selected {{ background: {BLUE}; color: {TEXT}; }}
QHeaderView::section {{ background: {ROOM}; color: {MUTED}; border: none; padding: 4px 7px; font-size: 13px; }}
QProgressBar {{ background: {ROOM}; border: none; }}
QProgressBar::chunk {{ background: {BLUE}; }}
QListWidget, QTextEdit, QScrollArea {{ background: transparent; border: none; }}
QListWidget::item {{ padding: 3px 6px; border-radius: 4px; }}
QListWidget::item:selected {{ background: {BLUE}; color: {TEXT}; }}
QScrollBar:vertical {{ background: transparent; width: 8px; }}
QScrollBar::handle:vertical {{ background: {LINE}; border-radius: 4px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


@functools.cache
def load_fonts() -> None:
    for weight in (500, 600, 700):
        QFontDatabase.addApplicationFont(str(Path(fontpkg.path(FAMILY, weight))))


def apply_style(app: QApplication) -> None:
    load_fonts()
    # On macOS, so that the Alt letters work and Ctrl+H is not Hide.
    qt_set_sequence_auto_mnemonic(True)
    app.setAttribute(Qt.ApplicationAttribute.AA_MacDontSwapCtrlAndMeta)
    app.setStyle("Fusion")
    palette = QPalette(QColor(CONTROL), QColor(ROOM))
    role = QPalette.ColorRole
    for part, colour in {role.Base: ROOM, role.Highlight: BLUE, role.PlaceholderText: MUTED}.items():
        palette.setColor(part, QColor(colour))
    for part in (role.WindowText, role.Text, role.ButtonText, role.HighlightedText):
        palette.setColor(part, QColor(TEXT))
    app.setPalette(palette)
    app.setFont(font(16))
    app.setStyleSheet(_SHEET)


def font(size: int, weight: int = 500) -> QFont:
    face = QFont(FAMILY)
    face.setPixelSize(size)
    face.setWeight(QFont.Weight(weight))
    face.setFeature(QFont.Tag("tnum"), 1)
    return face
