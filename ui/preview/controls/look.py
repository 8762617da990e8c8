"""How the preview looks. It is used at a desk, so its controls are smaller and quieter than the console's."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from studio.common.resources import ASSETS
from ui.preview.controls.icons import icon
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Note
from ui.widgets.style import CONTROL, DIMMED, DISABLED_CONTROL, LINE, MUTED, NEXT, PANEL, TEXT, WINDOW_BACKGROUND

ACCENT = "#4d9bff"  # what is selected
GUIDE = "#ff4fa3"
WAY_COLOURS = {"enter": "#3f82e0", "leave": "#b9693c"}

_DROP_DOWN = (ASSETS / "preview" / "drop-down.svg").as_posix()

STYLE_SHEET = f"""
QLineEdit, QComboBox, QPushButton, QAbstractSpinBox, QCheckBox, QAbstractItemView, QTabBar, QMenu {{ font-size: 14px; }}
QFrame#side, QFrame#bar {{ background: {PANEL}; }}
QFrame#popup {{ background: {PANEL}; border: 1px solid {LINE}; border-radius: 6px; }}
QLabel#heading {{ font-size: 12px; }}
QLineEdit, QComboBox, QPushButton, QAbstractSpinBox {{
    border: 1px solid transparent; border-radius: 4px; padding: 0 8px; min-height: 26px; max-height: 26px;
}}
QLineEdit, QAbstractSpinBox {{ background: {WINDOW_BACKGROUND}; border-color: {CONTROL}; padding: 0 5px; }}
QLineEdit:hover, QAbstractSpinBox:hover, QComboBox:hover {{ border-color: {LINE}; }}
QLineEdit:focus, QAbstractSpinBox:focus {{ border-color: {ACCENT}; }}
QPushButton:disabled {{ background: {DISABLED_CONTROL}; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox QAbstractItemView {{ background: {CONTROL}; border: 1px solid {LINE}; padding: 4px; outline: none; }}
QPushButton::menu-indicator {{ image: url("{_DROP_DOWN}"); subcontrol-position: right center; right: 4px; }}
QPushButton#menu {{ padding-right: 20px; }}
QPushButton#icon::menu-indicator {{ image: none; width: 0; }}
QMenu {{ padding: 4px; }}
QMenu::item {{ padding: 4px 14px 4px 8px; }}
QMenu::indicator {{ margin-left: 6px; }}
QPushButton#icon {{ background: transparent; padding: 0; min-width: 28px; max-width: 28px; }}
QPushButton#icon:hover {{ background: {LINE}; }}
QPushButton#icon:checked, QPushButton#main:enabled {{ background: {NEXT}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {CONTROL}; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ background: transparent; color: {MUTED}; padding: 9px 11px 7px; border-bottom: 2px solid transparent; }}
QTabWidget#crowded > QTabBar::tab {{ padding: 9px 7px 7px; }}
QTabBar::tab:hover {{ color: {TEXT}; }}
QTabBar::tab:selected {{ color: {TEXT}; border-color: {ACCENT}; }}
QScrollArea > QWidget > QWidget {{ background: transparent; }}
QListWidget {{ outline: none; }}
QListWidget::item:hover:!selected {{ background: {DISABLED_CONTROL}; }}
QSlider::groove:horizontal {{ height: 4px; background: {LINE}; border-radius: 2px; }}
QSlider::sub-page:horizontal:enabled {{ background: {ACCENT}; border-radius: 2px; }}
QSlider::handle:horizontal {{ background: {TEXT}; width: 12px; margin: -4px 0; border-radius: 6px; }}
QSlider::handle:horizontal:disabled {{ background: {DIMMED}; }}
QCheckBox::indicator, QMenu::indicator {{
    width: 8px; height: 8px; border: 3px solid {LINE}; border-radius: 4px; background: {LINE};
}}
QCheckBox::indicator:checked, QMenu::indicator:checked {{ background: {TEXT}; border-color: {NEXT}; }}
QProgressBar {{ background: {LINE}; }}
QProgressBar::chunk {{ background: {ACCENT}; }}
QSplitter::handle {{ background: {CONTROL}; }}
QToolTip {{ background: {CONTROL}; color: {TEXT}; border: 1px solid {LINE}; padding: 3px; font-size: 14px; }}
"""


def icon_button(name: str, tip: str, action: Callable[[], object], checkable: bool = False) -> Button:
    button = Button("", action, checkable)
    button.setObjectName("icon")
    button.setIcon(icon(name))
    button.setIconSize(QSize(20, 20))
    button.setToolTip(tip)
    button.setAccessibleName(tip)
    return button


def main_button(text: str, action: Callable[[], object]) -> Button:
    button = Button(text, action)
    button.setObjectName("main")
    return button


def spoken(name: str) -> str:
    """Turns a name in theme.toml into a label."""
    return name.replace("_", " ").capitalize()


def heading(text: str) -> Label:
    label = Label(text.upper(), 12)
    label.setObjectName("heading")
    return label


def quiet_label(text: str = "", elastic: bool = False) -> Label:
    label = Label(text, 14, elastic=elastic)
    label.set_colours(MUTED)
    return label


def note(text: str) -> Note:
    made = Note()
    made.setText(text)  # `show_message` would show it at once, as a window of its own that takes the keys.
    made.set_colours(MUTED)
    return made


def bar(*parts: QWidget | QLayout | int | None, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    """Puts the parts side by side at their own widths. A number is a gap, and None takes the width left over."""
    layout = QHBoxLayout()
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(4)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
