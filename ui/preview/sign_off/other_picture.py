"""The picture of the theme that is being compared. It shows whatever the open theme's does, and cannot be edited."""

import bisect
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QStackedWidget

from ui.graphics.clip import Clip
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.preview.panels.source import SourcePanel
from ui.preview.picture.transport import Transport
from ui.preview.picture.viewport import Viewport
from ui.widgets.controls import Note


class _FollowingViewport(Viewport):
    def __init__(self, leader: Viewport) -> None:
        self._leader = leader
        super().__init__(leader.loaded_theme)

    @property
    def picture_area(self) -> QRectF:
        """It is zoomed and panned as the leader is, unless their canvases differ."""
        ours, leaders = self.board_layout, self._leader.board_layout
        is_alike = (ours.width, ours.height) == (leaders.width, leaders.height)
        return self._leader.picture_area if is_alike else super().picture_area


class OtherPicture(QStackedWidget):
    def __init__(self, leader: Viewport, source: SourcePanel, transport: Transport) -> None:
        super().__init__()
        self.viewport = _FollowingViewport(leader)
        self.note = Note(16)  # It stands in for the picture.
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setContentsMargins(20, 20, 20, 20)
        self.addWidget(self.note)
        self.addWidget(self.viewport)
        self._leader = leader
        self._source = source
        self._transport = transport
        self._name = ""
        self._loaded_theme: LoadedTheme | None = None
        self._clips: dict[LoadedTheme, Clip] = {}
        source.changed.connect(self._clips.clear)

    def show_theme(self, loaded_theme: LoadedTheme, name: str) -> None:
        self._loaded_theme, self._name = loaded_theme, name
        self.follow()

    def show_words(self, words: str, fault: bool = False) -> None:
        """Takes the theme away, and says why."""
        self._loaded_theme = None
        self.note.show_message(words, fault)
        self.setCurrentWidget(self.note)

    def follow(self) -> None:
        leader, viewport, loaded_theme = self._leader, self.viewport, self._loaded_theme
        if loaded_theme is None:
            return
        layout = loaded_theme.theme.layouts.get(leader.board_layout.name)
        if layout is None:
            self.note.show_message(f"{self._name} has no {leader.board_layout.name} layout.")
            self.setCurrentWidget(self.note)
            return
        viewport.loaded_theme = loaded_theme
        viewport.signal, viewport.background, viewport.guides = leader.signal, leader.background, leader.guides
        viewport.moment, viewport.time = self._moment(loaded_theme), leader.time
        viewport.show_layout(layout)
        self.setCurrentWidget(viewport)

    def _moment(self, loaded_theme: LoadedTheme) -> Moment[BoardState] | None:
        """Gives the leader's state, as long after its TAKE, as this theme's own timings would show it."""
        moment, themes = self._leader.moment, (self._leader.loaded_theme, loaded_theme)
        if moment is None or self._source.watcher:
            return moment
        for theme in self._clips.keys() - themes:
            del self._clips[theme]
        for theme in themes - self._clips.keys():
            self._clips[theme] = self._source.clip(theme.theme.design.timings)
        leaders, ours = (self._clips[theme] for theme in themes)
        view = max(0, bisect.bisect_right(leaders.starts, self._transport.time) - 1)
        own_moment = ours.moment_of_view(view, self._transport.time - leaders.starts[view])
        return own_moment and replace(own_moment, clock=moment.clock)
