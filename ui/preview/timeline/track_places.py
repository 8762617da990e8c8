"""Says where each track, bar and ease button is in the list of tracks, and which is under the mouse."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from ui.graphics.scenes.entrances import Passage
from ui.graphics.theme.motions import WAYS, Way
from ui.preview.timeline.retiming import Part
from ui.preview.timeline.time_scale import NAMES_WIDTH, TimeScale
from ui.preview.timeline.tracks import Track

ROW_HEIGHT = 22
EASE_WIDTH = 24

_BAR_MARGIN = 3
_NARROWEST_BAR = 4  # A cut takes no time, and can still be seen and held.
_END_REACH = 5


@dataclass(frozen=True)
class TrackPlaces:
    tracks: list[Track]
    scale: TimeScale
    scrolled: int  # pixels

    def x_of(self, seconds: float) -> float:
        return NAMES_WIDTH + self.scale.x_of(seconds)

    def top_of(self, row: int) -> int:
        return row * ROW_HEIGHT - self.scrolled

    def row_at(self, y: float) -> int | None:
        row = int((y + self.scrolled) // ROW_HEIGHT)
        return row if 0 <= row < len(self.tracks) else None

    def area_of_bar(self, row: int, bar: Passage) -> QRectF:
        left, right = self.x_of(bar.start), self.x_of(bar.end)
        top = self.top_of(row) + _BAR_MARGIN
        return QRectF(left, top, max(_NARROWEST_BAR, right - left), ROW_HEIGHT - 2 * _BAR_MARGIN)

    def area_of_ease(self, row: int, way: Way) -> QRectF:
        left = NAMES_WIDTH - 4 - (len(WAYS) - WAYS.index(way)) * EASE_WIDTH
        return QRectF(left, self.top_of(row) + 1, EASE_WIDTH, ROW_HEIGHT - 2)

    def ease_at(self, point: QPointF) -> Passage | None:
        """Finds the bar whose ease button is at a point."""
        if (row := self.row_at(point.y())) is None:
            return None
        return next((bar for bar in self.tracks[row].bars if self.area_of_ease(row, bar.way).contains(point)), None)

    def part_at(self, point: QPointF) -> tuple[Passage, Part] | None:
        """Finds the bar at a point, and the part of it. A short bar's ends are held from just outside it."""
        row, x = self.row_at(point.y()), point.x()
        if row is None or x < NAMES_WIDTH:
            return None
        areas = [(bar, self.area_of_bar(row, bar)) for bar in self.tracks[row].bars]
        for reach in (0, _END_REACH):
            for bar, area in areas:
                if area.left() - reach <= x <= area.right() + reach:
                    inside = min(_END_REACH, max(0, area.width() / 2 - _END_REACH))
                    is_start, is_end = x < area.left() + inside, x > area.right() - inside
                    return bar, Part.START if is_start else Part.END if is_end else Part.WHOLE
        return None
