"""The top of the console: live or rehearsal, the game in hand, the clock, and the banner for trouble."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.common.health import Health
from studio.common.log import LogLine
from studio.show.public_view import View
from ui.widgets import style
from ui.widgets.basic import Label

_NOTICE_STAYS = {"refused": timedelta(seconds=4), "warning": timedelta(seconds=10)}
_TIME_TO_READ = timedelta(seconds=2)


class Header(QWidget):
    """The banner takes the title's place, so that no control ever moves."""

    def __init__(self, role: str) -> None:
        super().__init__()
        self.setFixedHeight(50)
        badge = Label(role, 24, 700)
        badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
        badge.setFixedWidth(170)
        badge.paint(style.TEXT, {"LIVE": style.RED, "REHEARSAL": style.VIOLET}.get(role, style.LINE))
        self.title = Label(size=22, elastic=True)
        self.banner = Label(size=16, weight=600, elastic=True)
        self.banner.setWordWrap(True)
        self.banner.hide()
        self.flags = Label(size=20, weight=700)
        self._clock = Label(size=28)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(badge)
        for label in (self.title, self.banner, self.flags, self._clock):
            label.setContentsMargins(16, 0, 16, 0)
            label.paint(style.TEXT, style.PANEL)
            row.addWidget(label, int(label in (self.title, self.banner)))
        self.flags.paint(style.ROOM, style.AMBER)
        self._notice: LogLine | None = None
        self._since: dict[str, datetime] = {}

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

    def notice(self, lines: Sequence[LogLine]) -> None:
        for line in lines:
            if line.level in _NOTICE_STAYS:
                self._notice = line
            elif line.level == "done" and (notice := self._notice):  # the show has moved on
                self._notice = notice if notice.level == "warning" and line.at - notice.at < _TIME_TO_READ else None

    def tick(self, now: datetime, health: Sequence[Health], clock: str) -> None:
        self._clock.setText(clock)
        if self._notice and abs(now - self._notice.at) > _NOTICE_STAYS[self._notice.level]:
            self._notice = None
        # A grave fault stays up until it is mended. A warning has its say, and then stays in the line check.
        self._since = {row.advice: self._since.get(row.advice, now) for row in health if row.advice}
        standing = (row for row in health if row.advice)
        fresh = (
            row for row in standing if row.light == "bad" or now - self._since[row.advice] < _NOTICE_STAYS["warning"]
        )
        troubles = sorted(fresh, key=lambda row: row.light != "bad")
        # A stopped journal outranks everything. Otherwise news comes before a standing fault.
        if troubles and (not self._notice or troubles[0] is health[0]):
            more = f" ({len(troubles) - 1} more in the line check.)" if len(troubles) > 1 else ""
            text, grave = troubles[0].advice + more, troubles[0].light == "bad"
        else:
            text, grave = self._notice.text if self._notice else "", False
        self.banner.setText(text)
        self.banner.paint(*((style.ROOM, style.LOSS_TEXT) if grave else (style.ROOM, style.AMBER)))
        self.title.setVisible(not text)
        self.banner.setVisible(bool(text))
