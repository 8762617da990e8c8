"""An on-screen die tray and button box. They work a simulated device, which the real driver reads as serial lines."""

import functools
import random
from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from studio.games.interface import DIE_FACES
from studio.hardware.buttons import DEFAULT_BUTTONS
from studio.ltc.reports import Order
from studio.rehearsal.autoplayer import Autoplayer
from studio.rehearsal.simulated_device import CONTACTS, SimulatedDevice
from studio.show.commands import Propose
from ui.graphics.engine.motion import shake
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.engine.sprites import LoadedTheme
from ui.simulator.panels import AutoplayerPanel, FaultsPanel, TimecodePanel
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel

ROLL_KEY = "F8"
_TUMBLE_MS = 700
_DIE_SIZE = 64
_FACES_PER_TUMBLE = 9  # How many faces flash past before the die settles.
_REFRESH_MS = 50


class Tray(QAbstractButton):
    def __init__(self, device: SimulatedDevice, loaded_theme: LoadedTheme, dice: random.Random) -> None:
        super().__init__()
        self._device = device
        self._dice = dice
        self._face_images = [
            loaded_theme.artwork.bake(Art(f"die-{face}", _DIE_SIZE, _DIE_SIZE), 2) for face in DIE_FACES
        ]
        self._result = 6
        self._tumble = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_TUMBLE_MS)
        self._tumble.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._tumble.valueChanged.connect(lambda _: self.update())
        self._tumble.finished.connect(lambda: device.die(self._result))
        self.setFixedSize(120, 96)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self.roll)

    def roll(self) -> None:
        self.throw(self._dice.choice(DIE_FACES))

    def throw(self, result: int) -> None:
        if self._tumble.state() != QVariantAnimation.State.Running:
            self._result = result
            self._device.die("rolling")
            self._tumble.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        tumbling = self._tumble.state() == QVariantAnimation.State.Running
        remaining = 1 - self._tumble.currentValue() if tumbling else 0  # This falls from 1 to 0 as the die settles.
        face_index = (self._result - 1 + int(remaining * _FACES_PER_TUMBLE)) % len(self._face_images)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor("#0d4a30"))
            painter.drawRoundedRect(self.rect(), 10, 10)
            painter.translate(self.width() / 2 + 22 * shake(1 - remaining, 2), self.height() / 2)
            painter.rotate(540 * remaining)
            painter.drawImage(
                QRectF(-_DIE_SIZE / 2, -_DIE_SIZE / 2, _DIE_SIZE, _DIE_SIZE), self._face_images[face_index]
            )


class SimulatorWindow(QWidget):
    def __init__(
        self,
        device: SimulatedDevice,
        loaded_theme: LoadedTheme,
        dice: random.Random,
        parent: QWidget | None = None,
        autoplayer: Autoplayer | None = None,
        order_timecode: Callable[[Order], None] | None = None,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._device = device
        self.setWindowTitle("Simulated hardware · mmc-studio")
        self.tray = Tray(device, loaded_theme, dice)
        self.throws: dict[int, KeyButton] = {}
        self.buttons: dict[int, KeyButton] = {}
        self.faults = FaultsPanel(device)
        die_panel = self._die_panel()
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        if autoplayer:
            column.addWidget(AutoplayerPanel(autoplayer))
        column.addWidget(die_panel)
        column.addWidget(self._button_panel())
        column.addWidget(self.faults)
        if order_timecode:
            column.addWidget(TimecodePanel(order_timecode))
        column.addStretch()
        die_panel.setHidden(device.kind == "gpi")  # A GPI box has only contacts, and cannot read a die.
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(page)
        QVBoxLayout(self).addWidget(scroll)
        self._refresh_timer = QTimer(self, interval=_REFRESH_MS)
        self._refresh_timer.timeout.connect(self._show_faults_and_lamps)
        self._refresh_timer.start()
        self.resize(480, 500)

    def _die_panel(self) -> Panel:
        panel = Panel("Die tray")
        grid = QGridLayout()
        grid.setSpacing(5)
        roll = KeyButton("Roll the die", ROLL_KEY, height=48)
        roll.present(True, style.NEXT)
        roll.clicked.connect(self.tray.roll)
        grid.addWidget(roll, 0, 0, 1, 6)
        for column, result in enumerate(DIE_FACES):
            key = KeyButton(str(result), size=16, height=32)
            self.throws[result] = key
            key.clicked.connect(functools.partial(self.tray.throw, result))
            grid.addWidget(key, 1, column)
        row = QHBoxLayout()
        row.addWidget(self.tray)
        row.addLayout(grid, 1)
        panel.column.addLayout(row)
        return panel

    def _button_panel(self) -> Panel:
        panel = Panel("Button box")
        grid = QGridLayout()
        grid.setSpacing(5)
        for index, command in DEFAULT_BUTTONS.items():
            assert isinstance(command, Propose)
            key = KeyButton(str(command.value).capitalize(), height=38)
            self.buttons[index] = key
            key.pressed.connect(functools.partial(self._device.button, index, True))
            key.released.connect(functools.partial(self._device.button, index, False))
            key.setEnabled(self._device.kind != "gpi" or index in CONTACTS)
            # The grid has ten columns: five numbered buttons fill a row, and so do Stop and Continue.
            row, column = divmod(index - 1, 5)
            span = 2 if command.kind else 5
            grid.addWidget(key, row, column * span, 1, span)
        panel.column.addLayout(grid)
        return panel

    def _show_faults_and_lamps(self) -> None:
        self.faults.present()
        for index, key in self.buttons.items():
            colour = style.ATTENTION if index in self._device.lamps else style.CONTROL
            if colour != key.colour:
                key.present(key.isEnabled(), colour)
