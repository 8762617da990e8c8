"""How likely each size of prize is, for a draft of the rules beside those in force."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.common.text import percent
from studio.games.odds.calculator import Odds
from ui.widgets import style
from ui.widgets.zoom import zoomed

_MOST_BANDS = 6
_TEXT_HEIGHT = 18
_ROUND_AMOUNTS = tuple(digit * 10**power for power in range(8) for digit in (1, 2, 5))


class PrizeChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(100)
        self.bars: list[tuple[str, float, float]] = []  # each band's name, its chance now, and its chance in the draft

    def present(self, in_force: Odds, draft: Odds) -> None:
        """Charts both sets of odds. Prizes between nothing and the top prize are grouped in bands of a round width."""
        highest = max([*_middling_prizes(in_force), *_middling_prizes(draft)], default=1)
        width = next(amount for amount in _ROUND_AMOUNTS if amount * _MOST_BANDS >= highest)
        best_now = in_force.by_strategy["best"]
        best_in_draft = draft.by_strategy["best"]
        self.bars = [("Nothing", float(best_now.chance_of_nothing), float(best_in_draft.chance_of_nothing))]
        for low in range(0, highest, width):
            high = low + width
            name = "to " + draft.rules.currency.around(f"{high // 1000}k" if high % 1000 == 0 else str(high))
            self.bars.append((name, _chance_between(in_force, low, high), _chance_between(draft, low, high)))
        self.bars.append(("Top prize", float(best_now.chance_of_top), float(best_in_draft.chance_of_top)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        text_height = zoomed(self, _TEXT_HEIGHT)
        band_width = self.width() / len(self.bars)
        baseline = self.height() - text_height
        scale = (baseline - text_height) / max(max(now, draft) for _, now, draft in self.bars)
        with QPainter(self) as painter:
            painter.setFont(style.font(zoomed(self, 13)))
            painter.fillRect(QRectF(0, baseline, self.width(), 1), QColor(style.LINE))
            for index, (name, now, draft) in enumerate(self.bars):
                left = index * band_width
                for chance, offset, colour in ((now, 0.08, style.MUTED), (draft, 0.51, style.NEXT_TEXT)):
                    height = chance * scale
                    bar = QRectF(left + offset * band_width, baseline - height, 0.41 * band_width, height)
                    painter.fillRect(bar, QColor(colour))
                    painter.setPen(QColor(colour))
                    above = QRectF(bar.center().x() - band_width / 2, bar.top() - text_height, band_width, text_height)
                    painter.drawText(above, Qt.AlignmentFlag.AlignCenter, percent(chance))
                painter.setPen(QColor(style.TEXT))
                below = QRectF(left, baseline + 1, band_width, text_height)
                painter.drawText(below, Qt.AlignmentFlag.AlignCenter, name)


def _middling_prizes(odds: Odds) -> dict[int, float]:
    """Gives the chance, with best play, of each prize that is neither nothing nor the top prize."""
    prizes = odds.by_strategy["best"].prizes
    return {prize: float(chance) for prize, chance in prizes.items() if 0 < prize < odds.rules.top_prize}


def _chance_between(odds: Odds, low: int, high: int) -> float:
    return sum(chance for prize, chance in _middling_prizes(odds).items() if low < prize <= high)
