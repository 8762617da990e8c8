"""The top of the console: its state, the game in hand, the clock, and the banner for trouble."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.common.health import Health
from studio.common.log import LogLine
from studio.ltc.house_clock import LockState
from studio.show.in_charge import ConsoleState
from studio.show.public_view import View
from ui.console.panels.tables import LIGHTS
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.zoom import fix_size

_NOTICE_STAYS = {"refused": timedelta(seconds=4), "warning": timedelta(seconds=10)}
_TIME_TO_READ = timedelta(seconds=4)


class Badge(NamedTuple):
    text: str
    colour: str


_TALLY_LAMPS = {
    "program": Badge("ON AIR", style.ON_AIR),
    "preview": Badge("PREVIEW", style.NEXT),
    "off": Badge("OFF AIR", style.CONTROL),
    "unknown": Badge("NO TALLY", style.CONTROL),
}


class Header(QWidget):
    """The banner has a place of its own, so that it hides nothing and no control ever moves.

    It shows one thing at a time. A fault that stops play comes first. Next is a *notice*, which is the log's latest
    refusal or warning. Last comes advice from the line check: a bad light's until it is mended, and a warning's for a
    few seconds.
    """

    def __init__(self, state: ConsoleState) -> None:
        super().__init__()
        fix_size(self, height=50)
        self.badge = role = Label(state.value.label, 24, 700)
        role.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fix_size(role, width=150)
        role.set_colours(
            style.TEXT, style.ON_AIR if state.is_on_air else style.PRACTICE if state.is_rehearsing else style.LINE
        )
        self.title = FittedLabel(20)
        self.banner = FittedLabel(18, 600)
        self._clock = Label(size=28)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(role)
        for label, stretch in ((self.title, 1), (self.banner, 2), (self._clock, 0)):
            label.setContentsMargins(16, 0, 16, 0)
            label.set_colours(style.TEXT, style.PANEL)
            row.addWidget(label, stretch)
        self.ltc = Label(size=14, weight=700)
        self.ltc.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fix_size(self.ltc, width=128)
        row.addWidget(self.ltc)
        self.ltc.hide()
        self.tally = Label(size=20, weight=700)
        self.tally.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fix_size(self.tally, width=120)
        row.addWidget(self.tally)
        self.tally.hide()
        self._notice: LogLine | None = None
        self._has_moved_on = False  # since the notice
        self._advice_first_seen: dict[str, datetime] = {}

    def present(self, view: View) -> None:
        self.title.setText(" · ".join(filter(None, (view["title"], view["contestant"]))) or "No game yet")

    def present_ltc(self, state: LockState | None, health: Sequence[Health]) -> None:
        """Shows the state of the LTC input. With no such input there is no state and no health, and the lamp hides."""
        self.ltc.setVisible(bool(state and health))
        if state and health:
            light = health[0].light
            is_wrong_rate = state == "locked" and light == "warning"
            self.ltc.setText("LTC locked\nwrong rate" if is_wrong_rate else f"LTC\n{state}")
            _, colour = LIGHTS[light]
            self.ltc.set_colours(colour, style.PANEL)

    def present_tally(self, tally: str) -> None:
        """Lights the tally lamp. A show that sends no NDI has no lamp."""
        lamp = _TALLY_LAMPS.get(tally)
        self.tally.setVisible(lamp is not None)
        if lamp:
            self.tally.setText(lamp.text)
            self.tally.set_colours(style.MUTED if lamp.colour == style.CONTROL else style.TEXT, lamp.colour)

    def notice(self, new_lines: Sequence[LogLine]) -> None:
        for line in new_lines:
            if line.level in _NOTICE_STAYS:
                self._notice = line
                self._has_moved_on = False
            elif line.level == "done":
                self._has_moved_on = True

    def tick(self, now: datetime, health: Sequence[Health], clock: str) -> None:
        self._clock.setText(clock)
        if self._notice and abs(now - self._notice.at) >= self._time_to_stay(self._notice):
            self._notice = None
        troubles = self._troubles_to_show(now, health)
        text = self._notice.text if self._notice else ""
        colour = style.ATTENTION
        if troubles and (troubles[0].stops_play or not self._notice):
            text = troubles[0].advice
            if len(troubles) > 1:
                text += f" ({len(troubles) - 1} more in the line check.)"
            if troubles[0].light == "bad":
                colour = style.BAD_TEXT
        self.banner.setText(text)
        self.banner.set_colours(style.WINDOW_BACKGROUND, colour if text else style.PANEL)

    def _time_to_stay(self, notice: LogLine) -> timedelta:
        """Gives how long a notice stays in the banner.

        It goes when the show moves on, except that a warning which is still true stays until it could have been read.
        """
        if not self._has_moved_on:
            return _NOTICE_STAYS[notice.level]
        return _TIME_TO_READ if notice.level == "warning" and not notice.passing else timedelta(0)

    def _troubles_to_show(self, now: datetime, health: Sequence[Health]) -> list[Health]:
        """Picks the rows of the line check whose advice belongs in the banner now, with the gravest first."""
        troubles = [row for row in health if row.advice]
        first_seen = {row.advice: self._advice_first_seen.get(row.advice, now) for row in troubles}
        self._advice_first_seen = first_seen
        shown = [
            row for row in troubles if row.light == "bad" or now - first_seen[row.advice] < _NOTICE_STAYS["warning"]
        ]
        return sorted(shown, key=lambda row: (not row.stops_play, row.light != "bad"))
