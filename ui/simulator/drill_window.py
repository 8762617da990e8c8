"""A drill's own window: its briefing, then each call, and at last its debrief. It never takes the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.rehearsal.coach import Coach, DrillEvent
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button, row
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.row_list import RowList


class DrillWindow(QWidget):
    def __init__(self, begin_again: Callable[[], None], beside_console: QRect, over_console: QRect) -> None:
        """Builds the window, which stands beside the console until its debrief needs more room."""
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        self.setWindowTitle("Drill · mmc-studio")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._beside_console = beside_console
        self._over_console = over_console
        self._shown: object = None
        self.heading = Label(size=22, weight=700, elastic=True)
        self.words = FittedLabel(24)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.debrief: RowList[int] = RowList("What happened", "What you did", "Time", "What the manual says")
        self.again = Button("Run it again", begin_again)
        self.dismiss = Button("Close", self.hide)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 12, 16, 12)
        column.addWidget(self.heading)
        column.addWidget(self.words, 1)
        column.addWidget(self.debrief, 1)
        column.addLayout(row(None, self.again, self.dismiss))

    def present(self, coach: Coach | None) -> None:
        """Shows how the drill stands. A window that has been closed comes back when there is something new to say."""
        shown = (coach, coach.stage, coach.call_text) if coach else None
        if shown == self._shown:
            return
        self._shown = shown
        if coach is None:
            self.hide()
            return
        is_debrief = coach.stage == "debrief"
        names = {"briefing": "Briefing", "playing": "Drill", "debrief": "Debrief"}
        self.heading.setText(f"{names[coach.stage]}: {coach.drill.title}")
        self.words.setText(coach.briefing if coach.stage == "briefing" else coach.call_text)
        self.words.set_colours(style.ATTENTION if coach.call else style.TEXT)
        self.words.setVisible(not is_debrief)
        for part in (self.debrief, self.again):
            part.setVisible(is_debrief)
        if is_debrief:
            events = dict(enumerate(coach.debrief()))
            missed = {place: style.ATTENTION for place, event in events.items() if event.seconds is None}
            self.debrief.fill({place: _cells_of(event) for place, event in events.items()}, missed)
        self.setGeometry(self._over_console if is_debrief else self._beside_console)
        self.setVisible(coach.stage != "playing" or coach.call is not None)
        self.raise_()


def _cells_of(event: DrillEvent) -> tuple[str, ...]:
    time = "" if event.seconds is None else f"{event.seconds:.1f} s"
    return event.happened, "; ".join(event.done) or "Nothing", time, event.manual
