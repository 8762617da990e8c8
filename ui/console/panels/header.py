"""The top of the console: live or rehearsal, the game in hand, the clock, and the banner for trouble."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.common.health import Health
from studio.common.log import LogLine
from studio.show.public_view import View
from ui.widgets import style
from ui.widgets.basic import Label

_NOTICE_STAYS = {"refused": timedelta(seconds=4), "warning": timedelta(seconds=10)}
_TIME_TO_READ = timedelta(seconds=2)


class Badge(NamedTuple):
    text: str
    colour: str


LIVE = Badge("LIVE", style.RED)
REHEARSAL = Badge("REHEARSAL", style.VIOLET)
STANDBY = Badge("STANDBY", style.LINE)


class Header(QWidget):
    """The banner takes the title's place, so that no control ever moves.

    It shows one thing at a time. A fault that stops play comes first. Next is a *notice*, which is the log's latest
    refusal or warning. Last comes advice from the line check: a bad light's until it is mended, and a warning's for a
    few seconds.
    """

    def __init__(self, badge: Badge) -> None:
        super().__init__()
        self.setFixedHeight(50)
        role = Label(badge.text, 24, 700)
        role.setAlignment(Qt.AlignmentFlag.AlignCenter)
        role.setFixedWidth(170)
        role.set_colours(style.TEXT, badge.colour)
        self.title = Label(size=22, elastic=True)
        self.banner = Label(size=16, weight=600, elastic=True)
        self.banner.setWordWrap(True)
        self.banner.hide()
        self.flags = Label(size=20, weight=700)
        self._clock = Label(size=28)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(role)
        for label, stretch in ((self.title, 1), (self.banner, 1), (self.flags, 0), (self._clock, 0)):
            label.setContentsMargins(16, 0, 16, 0)
            label.set_colours(style.TEXT, style.PANEL)
            row.addWidget(label, stretch)
        self.flags.set_colours(style.WINDOW_BACKGROUND, style.AMBER)
        self._notice: LogLine | None = None
        self._advice_first_seen: dict[str, datetime] = {}

    def present(self, view: View, locked: bool = False) -> None:
        self.title.setText(" · ".join(filter(None, (view["title"], view["contestant"]))) or "No game yet")
        flags = {
            "ON HOLD": view["hold"],
            "GRAPHICS CLEARED": not view["visible"],
            "DEMONSTRATION": view["demo"],
            "PICK-UP": view["cause"] == "pickup",
            "LINE-UP ON AIR": view["lineup"],
            "REMOTES LOCKED": locked,
        }
        self.flags.setText(" · ".join(flag for flag, raised in flags.items() if raised))
        self.flags.setVisible(any(flags.values()))

    def notice(self, new_lines: Sequence[LogLine]) -> None:
        """A notice is taken down when the show moves on, unless it is a warning that could not yet have been read."""
        for line in new_lines:
            if line.level in _NOTICE_STAYS:
                self._notice = line
            elif line.level == "done" and self._notice:
                unread_warning = self._notice.level == "warning" and line.at - self._notice.at < _TIME_TO_READ
                if not unread_warning:
                    self._notice = None

    def tick(self, now: datetime, health: Sequence[Health], clock: str) -> None:
        self._clock.setText(clock)
        if self._notice and abs(now - self._notice.at) > _NOTICE_STAYS[self._notice.level]:
            self._notice = None
        troubles = self._troubles_to_show(now, health)
        text = self._notice.text if self._notice else ""
        colour = style.AMBER
        if troubles and (troubles[0].stops_play or not self._notice):
            text = troubles[0].advice
            if len(troubles) > 1:
                text += f" ({len(troubles) - 1} more in the line check.)"
            if troubles[0].light == "bad":
                colour = style.LOSS_TEXT
        self.banner.setText(text)
        self.banner.set_colours(style.WINDOW_BACKGROUND, colour)
        self.title.setVisible(not text)
        self.banner.setVisible(bool(text))

    def _troubles_to_show(self, now: datetime, health: Sequence[Health]) -> list[Health]:
        """The gravest comes first."""
        troubles = [row for row in health if row.advice]
        first_seen = {row.advice: self._advice_first_seen.get(row.advice, now) for row in troubles}
        self._advice_first_seen = first_seen
        shown = [
            row for row in troubles if row.light == "bad" or now - first_seen[row.advice] < _NOTICE_STAYS["warning"]
        ]
        return sorted(shown, key=lambda row: (not row.stops_play, row.light != "bad"))
