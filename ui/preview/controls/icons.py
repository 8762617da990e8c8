"""The preview's icons, each a line drawing on a grid of 20 by 20."""

import functools

from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ui.widgets import style

_PIXELS = 60
_EYE = "M2 10c2-3.6 4.8-5.5 8-5.5s6 1.9 8 5.5c-2 3.6-4.8 5.5-8 5.5S4 13.6 2 10z"
_SPEAKER = "M3 8h3l4-3.5v11L6 12H3z"
_PATHS = {
    "undo": "M7 4L3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8",
    "redo": "M13 4l3.5 3.5L13 11M16 7.5H8a4.25 4.25 0 0 0 0 8.5h4",
    "play": "M6 4l10 6-10 6z",
    "pause": "M7 4.5v11M13 4.5v11",
    "step-back": "M5 5v10M15 5l-7 5 7 5z",
    "step-on": "M15 5v10M5 5l7 5-7 5z",
    "loop": "M13.5 3L16 5.5 13.5 8M16 5.5H7A3.5 3.5 0 0 0 3.5 9M6.5 17L4 14.5 6.5 12M4 14.5h9a3.5 3.5 0 0 0 3.5-3.5",
    "sound": f"{_SPEAKER}M13 7.5a3.5 3.5 0 0 1 0 5M15.3 5.3a6.6 6.6 0 0 1 0 9.4",
    "shown": f"{_EYE}M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
    "hidden": f"{_EYE}M4 17L16 3",
    "text": "M4.5 6.5v-2h11v2M10 4.5v11M7.5 15.5h5",
    "picture": "M3 4h14v12H3zM3 13.5l4-4 4 4 2-2 4 4M13 7.5h.1",
    "element": "M4 5h12v10H4z",
    "clip": "M3 4h14v12H3zM8.5 7.5l4 2.5-4 2.5z",
    "add": "M10 4.5v11M4.5 10h11",
    "forward": "M10 16V4.5M5.5 9L10 4.5 14.5 9",
    "backward": "M10 4v11.5M5.5 11l4.5 4.5 4.5-4.5",
    "fold": "M5.5 8l4.5 4.5L14.5 8",
    "unfold": "M5.5 12L10 7.5l4.5 4.5",
    "zoom": "M8.5 3.5a5 5 0 1 0 0 10 5 5 0 0 0 0-10M12.2 12.2l4.3 4.3M6.5 8.5h4M8.5 6.5v4",
    "lock": "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
    "snap": "M4.5 4v6a5.5 5.5 0 0 0 11 0V4H12v6a2 2 0 0 1-4 0V4zM4.5 7H8M12 7h3.5",
    "marquee": "M3 6V3h3M14 3h3v3M17 14v3h-3M6 17H3v-3M9 3h2M9 17h2M3 9v2M17 9v2",
    "left": "M3.5 3v14M6.5 6h10v2.5h-10zM6.5 11.5h6V14h-6z",
    "centre": "M10 3v3M10 8.5v3M10 14v3M4.5 6h11v2.5h-11zM7 11.5h6V14H7z",
    "right": "M16.5 3v14M3.5 6h10v2.5h-10zM7.5 11.5h6V14h-6z",
    "top": "M3 3.5h14M6 6.5v10h2.5v-10zM11.5 6.5v6H14v-6z",
    "middle": "M3 10h3M8.5 10h3M14 10h3M6 4.5v11h2.5v-11zM11.5 7v6H14V7z",
    "bottom": "M3 16.5h14M6 3.5v10h2.5v-10zM11.5 7.5v6H14v-6z",
}


@functools.cache
def icon(name: str, colour: str = style.TEXT) -> QIcon:
    drawn = QIcon(_pixmap(name, colour))
    drawn.addPixmap(_pixmap(name, style.LINE), QIcon.Mode.Disabled)
    return drawn


def _pixmap(name: str, colour: str) -> QPixmap:
    svg = (
        f'<svg viewBox="0 0 20 20"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" stroke-width="1.4" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill("transparent")
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    return pixmap
