"""How likely each size of prize is, for a draft of the rules beside those in force."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.common.text import percent
from studio.games.odds.summary import Summary
from ui.widgets import style

_MOST_BANDS = 6
_TEXT = 18
_ROUND_WIDTHS = tuple(digit * 10**power for power in range(8) for digit in (1, 2, 5))


def _short(amount: int) -> str:
    return f"{amount / 1000:g}k" if amount >= 1000 else str(amount)


class PrizeChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(100)
        self.bars: dict[str, tuple[float, float]] = {}  # each band's chance now, and in the draft

    def present(self, now: tuple[Summary, int], draft: tuple[Summary, int]) -> None:
        """Each comes with its top prize."""
        between = [{p: float(c) for p, c in summary.prizes.items() if 0 < p < top} for summary, top in (now, draft)]
        highest = max((prize for prizes in between for prize in prizes), default=1)
        width = next(each for each in _ROUND_WIDTHS if each * _MOST_BANDS >= highest)
        self.bars = {"Nothing": (float(now[0].prizes.get(0, 0)), float(draft[0].prizes.get(0, 0)))}
        for low in range(0, highest, width):
            first, second = (sum(c for p, c in prizes.items() if low < p <= low + width) for prizes in between)
            self.bars[f"to ${_short(low + width)}"] = (first, second)
        self.bars["Top prize"] = (float(now[0].prizes.get(now[1], 0)), float(draft[0].prizes.get(draft[1], 0)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        pitch, floor = self.width() / len(self.bars), self.height() - _TEXT
        scale = (floor - _TEXT) / max(max(pair) for pair in self.bars.values())
        with QPainter(self) as painter:
            painter.setFont(style.font(13))
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(style.LINE))
            for index, (name, pair) in enumerate(self.bars.items()):
                for side, (chance, colour) in enumerate(zip(pair, (style.MUTED, style.AMBER), strict=True)):
                    bar = QRectF(
                        (index + 0.08 + 0.43 * side) * pitch, floor - chance * scale, 0.41 * pitch, chance * scale
                    )
                    painter.fillRect(bar, QColor(colour))
                    painter.setPen(QColor(colour))
                    over = QRectF(bar.center().x() - 30, bar.top() - _TEXT, 60, _TEXT)
                    painter.drawText(over, Qt.AlignmentFlag.AlignCenter, percent(chance))
                painter.setPen(QColor(style.TEXT))
                painter.drawText(QRectF(index * pitch, floor + 1, pitch, _TEXT), Qt.AlignmentFlag.AlignCenter, name)
