"""The set's lights on screen: a lamp for each section or chest, and the line check's walk through the fixtures."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.app.services.set_lights import Fixture, SetLights
from studio.common.errors import Refused
from studio.show.snapshot import Snapshot
from ui.console.panels.studio.device import TickGrid
from ui.console.panels.studio.part import PartPanel
from ui.widgets import style
from ui.widgets.controls import Button, Note, row
from ui.widgets.zoom import fix_size

_REFRESH_MS = 33
_LIGHT_LAMP = 0.5  # A lamp that is brighter than this has a dark number.


class LampStrip(QWidget):
    """A row of lamps in the colours of the set's lights. It takes no room in a show that has no fixtures."""

    def __init__(self, lights: SetLights) -> None:
        super().__init__()
        self._lights = lights
        self.colours: dict[int, tuple[int, int, int]] = {}
        fix_size(self, height=26)
        self.setToolTip("The set's lights")
        self.setHidden(True)
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        left = self.height() * 3
        width = (self.width() - left) / max(1, len(self.colours))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(style.font(self.height() // 2, 600))
            painter.setPen(QColor(style.MUTED))
            painter.drawText(
                self.rect(),
                Qt.AlignmentFlag.AlignVCenter,
                "SET'S LIGHTS" if self.colours else "THE SET'S LIGHTS ARE DARK",
            )
            for place, (number, rgb) in enumerate(self.colours.items()):
                lamp = QRectF(left + place * width, 0, width, self.height()).adjusted(2, 1, -2, -1)
                colour = QColor(*rgb)
                painter.setPen(QColor(style.LINE))
                painter.setBrush(colour)
                painter.drawRoundedRect(lamp, 5, 5)
                painter.setPen(QColor(style.WINDOW_BACKGROUND if colour.greenF() > _LIGHT_LAMP else style.TEXT))
                painter.drawText(lamp, Qt.AlignmentFlag.AlignCenter, str(number))

    def _refresh(self) -> None:
        self.setVisible(bool(self._lights.fixtures))
        colours = self._lights.colours()
        if colours != self.colours:
            self.colours = colours
            self.update()


class FixturesPanel(PartPanel):
    def __init__(self, lights: SetLights, show_refusal: Callable[[Refused], None]) -> None:
        super().__init__()
        self._lights = lights
        self._show_refusal = show_refusal
        self.walk = Button("&Walk through the fixtures", self._start_or_stop_walk, checkable=True)
        self.lit = Note(15)
        self.ticks = TickGrid(columns=6)
        self._names: dict[Fixture, str] = {}
        for fixture in lights.fixtures:
            name = f"{fixture.game.capitalize()} {fixture.number}"
            self._names[fixture] = (
                f"{name} ({fixture.universe}/{fixture.address})" if name in self.ticks.boxes else name
            )
            self.ticks.box(self._names[fixture]).clicked.connect(functools.partial(self._light_or_put_out, fixture))
        self.lay_out(row(self.lit, self.walk, wide=self.lit), self.ticks)

    def stop(self) -> None:
        self._lights.stop()

    def tick(self, snapshot: Snapshot) -> None:
        lights = self._lights
        lights.step()
        lit = lights.singled_out
        self.walk.setChecked(lights.is_walking)
        self.lit.show_message(
            self._describe(lit) if lit else "Click each fixture, or walk through them, and watch the set."
        )
        for fixture, name in self._names.items():
            self.ticks.mark(name, fixture in lights.walked and fixture != lit, is_next=fixture == lit)

    def _describe(self, fixture: Fixture) -> str:
        name = self._names[fixture]
        if self._lights.reaches(fixture):
            return f"{name} should be white: {fixture.to}, universe {fixture.universe}, address {fixture.address}."
        if fixture.to:
            return f"{name} is not being sent, because {fixture.to} has a fault or does not hear rehearsals."
        return f"{name} has no destination, so it is only shown on screen."

    def _start_or_stop_walk(self) -> None:
        self._attempt(self._lights.stop if self._lights.is_walking else self._lights.start_walk)

    def _light_or_put_out(self, fixture: Fixture, _checked: bool = False) -> None:
        is_lit = fixture == self._lights.singled_out
        self._attempt(self._lights.stop if is_lit else lambda: self._lights.light_only(fixture))

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Refused as refusal:
            self._show_refusal(refusal)
