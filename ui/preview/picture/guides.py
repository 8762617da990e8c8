"""The guides that can be laid over the picture: where each applies, the areas that it marks, and how it is painted."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from ui.graphics.checks.text_fit import TITLE_SAFE_SHARE
from ui.graphics.theme.layouts import Layout, Rectangle
from ui.preview.editing.geometry import safe_area
from ui.widgets import style

_ACTION_SAFE_SHARE = 0.93
_WIDEST_TELEVISION = 2.0  # times its height. Anything wider is a wall.

# Closed captions have 15 rows in the middle 80% of the picture, and usually stand in the lowest four.
_CAPTIONS_TOP = 0.9 - 0.8 * 4 / 15

_VEIL = QColor(0, 0, 0, 120)
_LABEL_GROUND = QColor(0, 0, 0, 190)


class Area(NamedTuple):
    box: Rectangle
    label: str = ""
    is_lost: bool = False  # whether viewers may not see what is in it
    label_corner: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class Guide(NamedTuple):
    label: str
    colour: str
    areas: Callable[[Layout], list[Area]]  # It gives none for a layout to which the guide does not apply.


def _part_of(layout: Layout, left: float, top: float, right: float, bottom: float) -> Rectangle:
    """Gives the box between four edges, each a share of the canvas."""
    x, y = round(left * layout.width), round(top * layout.height)
    return x, y, round(right * layout.width) - x, round(bottom * layout.height) - y


def _is_for_television(layout: Layout) -> bool:
    return layout.kind != "host" and 1 < layout.width / layout.height <= _WIDEST_TELEVISION


def _title_safe(layout: Layout) -> list[Area]:
    return [Area(safe_area(layout.width, layout.height, TITLE_SAFE_SHARE), "Title safe")]


def _action_safe(layout: Layout) -> list[Area]:
    corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
    return [Area(safe_area(layout.width, layout.height, _ACTION_SAFE_SHARE), "Action safe", label_corner=corner)]


def _centre_cut(layout: Layout) -> list[Area]:
    side = (1 - layout.height * 4 / 3 / layout.width) / 2
    if side <= 0 or not _is_for_television(layout):
        return []
    corner = Qt.AlignmentFlag.AlignCenter
    return [Area(_part_of(layout, left, 0, left + side, 1), "Cut at 4:3", True, corner) for left in (0, 1 - side)]


def _captions(layout: Layout) -> list[Area]:
    area = Area(_part_of(layout, 0.1, _CAPTIONS_TOP, 0.9, 0.9), "Subtitles", is_lost=True)
    return [area] if _is_for_television(layout) else []


def _phone_apps(layout: Layout) -> list[Area]:
    """Gives what Reels, TikTok and Shorts may cover: Meta's margins for Reels, and the column of buttons."""
    if layout.kind == "host" or layout.height <= layout.width:
        return []
    top, bottom, side, buttons_top, buttons_left = 0.14, 0.65, 0.06, 0.365, 0.82
    middle = Qt.AlignmentFlag.AlignCenter
    return [
        Area(_part_of(layout, 0, 0, 1, top), "App’s header", True, middle),
        Area(_part_of(layout, 0, bottom, 1, 1), "App’s caption and menu", True, middle),
        Area(_part_of(layout, buttons_left, buttons_top, 1, bottom), "Buttons", True, middle),
        Area(_part_of(layout, 0, top, side, bottom), is_lost=True),
        Area(_part_of(layout, 1 - side, top, 1, buttons_top), is_lost=True),
    ]


TITLE_SAFE = Guide("Title safe", "#00e5ff", _title_safe)
GUIDES = (
    TITLE_SAFE,
    Guide("Action safe", "#ffe600", _action_safe),
    Guide("4:3 centre cut", "#ff9d2e", _centre_cut),
    Guide("Subtitles and closed captions", "#7dff8a", _captions),
    Guide("What phone apps cover", "#ff8ad8", _phone_apps),
)


def paint_guides(painter: QPainter, guides: Iterable[Guide], layout: Layout, canvas_to_widget: QTransform) -> None:
    marked = [
        (QColor(guide.colour), area, canvas_to_widget.mapRect(QRectF(*area.box)))
        for guide in guides
        for area in guide.areas(layout)
    ]
    for _, area, frame in marked:
        if area.is_lost:
            painter.fillRect(frame, _VEIL)
    for colour, _, frame in marked:
        for pen in (QPen(_VEIL), QPen(colour, 1, Qt.PenStyle.DashLine)):  # The dark line shows on a light theme.
            painter.setPen(pen)
            painter.drawRect(frame)
    painter.setFont(style.font(12, 600))
    for colour, area, frame in marked:
        if area.label:
            words = painter.boundingRect(frame.adjusted(4, 1, -3, 0), area.label_corner, area.label)
            painter.fillRect(words.adjusted(-3, 0, 3, 0), _LABEL_GROUND)
            painter.setPen(colour)
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, area.label)
