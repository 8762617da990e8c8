"""Sizes a window's type and controls. Sizes in the code are for a window of 1366 by 740.

A larger window first shows more: only one that is larger than 1600 by 860 is magnified.

Qt's own widgets and our labels are enlarged by a style sheet on the window, which also reaches those made later. A
widget that paints its own text asks `zoom_of`.
"""

from PySide6.QtWidgets import QWidget

_ROOMY_WIDTH = 1600
_ROOMY_HEIGHT = 860
_LABEL_SIZES = range(13, 35)


def zoom_of(widget: QWidget) -> float:
    return float(widget.window().property("zoom") or 1)


def zoomed(widget: QWidget, pixels: float) -> int:
    return round(pixels * zoom_of(widget))


def is_roomy(window: QWidget) -> bool:
    """Says whether a window is wide enough to show a further column."""
    return window.width() >= _ROOMY_WIDTH * zoom_of(window)


def fix_size(widget: QWidget, width: int = 0, height: int = 0) -> None:
    """Fixes a widget's size as `setFixedWidth` and `setFixedHeight` do, but lets it grow with the window."""
    widget.setProperty("plainWidth", width)
    widget.setProperty("plainHeight", height)
    _apply_fixed_size(widget)


def zoom_to_fit(window: QWidget) -> None:
    """Sets a window's zoom to suit its size. Call this when that size changes."""
    zoom = max(1.0, int(10 * min(window.width() / _ROOMY_WIDTH, window.height() / _ROOMY_HEIGHT)) / 10)
    if zoom != zoom_of(window):
        window.setProperty("zoom", zoom)
        window.setStyleSheet(_style_sheet(zoom) if zoom > 1 else "")
        zoom_fixed_sizes(window)


def zoom_fixed_sizes(parent: QWidget) -> None:
    """Applies the zoom to each fixed size under `parent`. Call this when widgets have been added to a window."""
    for widget in parent.findChildren(QWidget):
        _apply_fixed_size(widget)


def _apply_fixed_size(widget: QWidget) -> None:
    if widget.property("plainWidth"):
        widget.setFixedWidth(zoomed(widget, widget.property("plainWidth")))
    if widget.property("plainHeight"):
        widget.setFixedHeight(zoomed(widget, widget.property("plainHeight")))


def _style_sheet(zoom: float) -> str:
    sizes = {
        "QLineEdit, QComboBox, QPushButton, QAbstractItemView, QMenu, QLabel": 16,
        "QLabel#heading, QHeaderView, QHeaderView::section": 13,
        **{f'*[textSize="{size}"], QLabel[textSize="{size}"]': size for size in _LABEL_SIZES},
    }
    rules = [f"{selector} {{ font-size: {round(size * zoom)}px; }}" for selector, size in sizes.items()]
    padding = f"QLineEdit, QComboBox, QPushButton {{ padding: {round(5 * zoom)}px {round(8 * zoom)}px; }}"
    return "\n".join([padding, *rules])
