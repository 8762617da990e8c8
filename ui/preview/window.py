"""The preview's window, which lays out the panels and keeps the picture in step with them.

The viewport in the middle draws one moment, which is a state and a time. This window decides which. For an item of
the gallery or a typed game, the source panel gives a clip and the transport gives the position in it. While a console
is being followed there is no clip. Its states go to a playhead, as they do on a board, and a timer redraws the picture
until the animation comes to rest. The transport and the exports are disabled meanwhile.

The theme panel supplies the theme, and the view panel sets the viewport's options directly. An export is made by
`studio render`, so this window also turns what is on screen into that command's arguments.
"""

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
from ui.preview.export_panel import ExportKind, ExportPanel
from ui.preview.source import SourcePanel
from ui.preview.theme_panel import ThemePanel
from ui.preview.transport import Transport
from ui.preview.view_panel import ViewPanel
from ui.preview.viewport import Viewport
from ui.widgets.controls import Note

_REDRAW_MS = 15
_KEYS_HINT = "Space plays and pauses · ← → step a frame · ↑ ↓ change moment · Home goes to the start"


class PreviewWindow(QWidget):
    def __init__(self, theme: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self.setWindowTitle("Preview · mmc-studio")
        self._clock = clock
        self._playhead = Playhead()
        self.viewport = Viewport(LoadedTheme())
        self.fault = Note()
        self.transport = Transport(clock)
        self.source = SourcePanel()
        self.view = ViewPanel(self.viewport)
        self.theme = ThemePanel(self.fault)
        self.exports = ExportPanel(self._render_arguments)
        self._clip = self.source.clip(self._timings)
        self._redraw_timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._lay_out()
        self._redraw_timer.timeout.connect(self._show_current_moment)
        self.transport.moved.connect(self._show_current_moment)
        self.source.changed.connect(self._on_source_changed)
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
        self._on_source_changed()

    def _lay_out(self) -> None:
        hint = Note()
        hint.show_message(_KEYS_HINT)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = QVBoxLayout()
        middle.addWidget(self.fault)
        middle.addWidget(self.viewport, 1)
        middle.addWidget(self.transport)
        middle.addWidget(hint)
        right = QVBoxLayout()
        right.addWidget(self.view)
        right.addWidget(self.theme)
        right.addWidget(self.exports, 1)
        for panel in (self.view, self.theme, self.exports):
            panel.setFixedWidth(290)
        self.source.setFixedWidth(260)
        row = QHBoxLayout(self)
        row.addWidget(self.source)
        row.addLayout(middle, 1)
        row.addLayout(right)
        largest_that_fits = self.screen().availableSize() - QSize(8, 48)  # This leaves room for the window's frame.
        self.resize(largest_that_fits.boundedTo(QSize(1760, 860)))

    @property
    def _timings(self) -> Timings:
        return self.viewport.loaded_theme.theme.design.timings

    def _on_source_changed(self) -> None:
        following = self.source.watcher is not None
        self._playhead = Playhead()
        self.transport.setEnabled(not following)
        self.exports.setEnabled(not following)
        self._load_clip()
        if following:
            self.transport.pause()
        else:
            self.transport.play(0)

    def _on_theme_loaded(self, loaded_theme: LoadedTheme) -> None:
        self.viewport.loaded_theme = loaded_theme
        self._load_clip()  # The theme's timings decide the clip's length.

    def _load_clip(self) -> None:
        self._clip = self.source.clip(self._timings)
        self.transport.set_length(self._clip.length)

    def _on_state(self, state: BoardState) -> None:
        self._playhead.show(state, self._clock(), self._timings)
        self._show_current_moment()

    def _show_current_moment(self) -> None:
        if self.source.watcher:
            now = self._clock()
            self.viewport.moment = self._playhead.moment(now, self._timings)
            if now < self._playhead.rests_at(self._timings):
                self._redraw_timer.start()
        else:
            self.viewport.moment = self._clip.moment(self.transport.time)
        self.viewport.update()

    def _render_arguments(self, kind: ExportKind) -> list[str]:
        framing = self.viewport.framing
        fps = self.transport.fps.currentText()
        arguments = [f"--theme={self.theme.folder}", "--layout", framing.layout, "--fps", fps]
        if framing.transparent:
            arguments.append("--transparent")
        if kind is ExportKind.SHEET:
            return [*arguments, "--gallery"]
        if kind is ExportKind.STILL:
            arguments += ["--at", str(self.transport.time)]
        elif kind is ExportKind.SEQUENCE:
            arguments.append("--sequence")
        return arguments + self.source.arguments

    def closeEvent(self, event: QCloseEvent) -> None:
        self.transport.pause()
        self.source.stop_following()
        self.exports.job.finish()
