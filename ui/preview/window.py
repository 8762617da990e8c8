"""The preview's window: lays the panels out and keeps the picture in step with them."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.playhead import Playhead
from ui.graphics.scenes.shared.state import BoardState
from ui.graphics.theme.model import Timings
from ui.preview import export_panel
from ui.preview.source import SourcePanel
from ui.preview.transport import Transport
from ui.preview.view_panel import ThemePanel, ViewPanel
from ui.preview.viewport import Viewport
from ui.widgets.controls import Note

_FOLLOW_MS = 15
_KEYS = "Space plays and pauses · ← → step a frame · ↑ ↓ change moment · Home goes to the start"


class PreviewWindow(QWidget):
    def __init__(self, theme: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self.setWindowTitle("Preview · mmc-studio")
        self._clock = clock
        self._playhead = Playhead()
        self.viewport, self.fault, self.transport = Viewport(LoadedTheme()), Note(), Transport(clock)
        self.source, self.view, self.theme = SourcePanel(), ViewPanel(self.viewport), ThemePanel(self.fault)
        self.exports = export_panel.ExportPanel(self._render_arguments)
        self._clip = self.source.clip(self._timings)
        self._following = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._lay_out()
        self._following.timeout.connect(self._show)
        self.transport.moved.connect(self._show)
        self.source.changed.connect(self._on_source)
        self.source.arrived.connect(self._on_state)
        self.theme.loaded.connect(self._on_theme_loaded)
        shortcuts: dict[str, Callable[[], None]] = {
            "Space": self.transport.toggle,
            "Left": lambda: self.transport.step(-1),
            "Right": lambda: self.transport.step(1),
            "Home": lambda: self.transport.step(-self.transport.slider.value()),
            "Up": lambda: self.source.move_in_gallery(-1),
            "Down": lambda: self.source.move_in_gallery(1),
        }
        for key, action in shortcuts.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)
        self.theme.open(theme)
        self._on_source()

    def _lay_out(self) -> None:
        middle, right, hint = QVBoxLayout(), QVBoxLayout(), Note()
        hint.say(_KEYS)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for part in (self.fault, self.viewport, self.transport, hint):
            middle.addWidget(part, int(part is self.viewport))
        for panel in (self.view, self.theme, self.exports):
            panel.setFixedWidth(290)
            right.addWidget(panel, int(panel is self.exports))
        self.source.setFixedWidth(260)
        row = QHBoxLayout(self)
        row.addWidget(self.source)
        row.addLayout(middle, 1)
        row.addLayout(right)
        self.resize((self.screen().availableSize() - QSize(8, 48)).boundedTo(QSize(1760, 860)))

    @property
    def _timings(self) -> Timings:
        return self.viewport.loaded_theme.theme.design.timings

    def _on_source(self) -> None:
        following = self.source.watcher is not None
        self._playhead = Playhead()
        self.transport.setEnabled(not following)
        self.exports.setEnabled(not following)
        self._on_theme_loaded(self.viewport.loaded_theme)
        if following:
            self.transport.pause()
        else:
            self.transport.play(0)

    def _on_theme_loaded(self, loaded_theme: LoadedTheme) -> None:
        self.viewport.loaded_theme = loaded_theme
        self._clip = self.source.clip(self._timings)
        self.transport.set_length(self._clip.length)

    def _on_state(self, state: BoardState) -> None:
        self._playhead.show(state, self._clock(), self._timings)
        self._show()

    def _show(self) -> None:
        if self.source.watcher:
            now = self._clock()
            self.viewport.moment = self._playhead.moment(now, self._timings)
            if now < self._playhead.rests_at(self._timings):
                self._following.start()
        else:
            self.viewport.moment = self._clip.moment(self.transport.time)
        self.viewport.update()

    def _render_arguments(self, kind: str) -> list[str]:
        framing = self.viewport.framing
        return [
            *(f"--theme={self.theme.folder}", "--layout", framing.layout, "--fps", self.transport.fps.currentText()),
            *(["--transparent"] if framing.transparent else []),
            *{export_panel.STILL: ["--at", str(self.transport.time)], export_panel.SEQUENCE: ["--sequence"]}.get(
                kind, []
            ),
            *(["--gallery"] if kind == export_panel.SHEET else self.source.arguments),
        ]

    def closeEvent(self, event: QCloseEvent) -> None:
        self.transport.pause()
        self.source.stop_following()
        self.exports.job.finish()
