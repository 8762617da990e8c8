"""Decides which moment the picture shows, and plays its sound.

A moment is a state and a time. For an item of the gallery or a typed game, the source panel gives a clip and the
transport gives the position in it. While a console is being followed there is no clip. Its states go to a playhead, as
they do on a board, and a timer redraws the picture for as long as it moves. That is silent, as the show has its own
speakers.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from studio.common.errors import Refused
from ui.graphics.clip import Clip
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.playhead import Playhead
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.moving_art import sting_starts
from ui.graphics.scenes.shared.state import BoardState
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import Way
from ui.outputs.audio.clip_sound import ClipSound
from ui.preview.editing.layout_editor import Target
from ui.preview.editing.motions import WAY_WORDS
from ui.preview.editing.slots import Slot, SlotKind
from ui.preview.panels.source import SourcePanel
from ui.preview.picture.draft_theme import DraftTheme, timings_with
from ui.preview.picture.scene_finder import SceneChoice, find_scene
from ui.preview.picture.transport import Transport
from ui.preview.picture.viewport import Viewport
from ui.preview.timeline.motion_finder import find_motion

_REDRAW_MS = 15


class Playback(QObject):
    moved = Signal()  # The viewport has been given another moment.
    started = Signal()  # Another source has been chosen.
    clip_changed = Signal()
    told = Signal(str)

    def __init__(
        self, source: SourcePanel, transport: Transport, viewport: Viewport, clock: Callable[[], float]
    ) -> None:
        super().__init__(viewport)
        self.sound = ClipSound()
        self._source = source
        self._transport = transport
        self._viewport = viewport
        self._clock = clock
        self._playhead = Playhead()
        self._is_rehearsal = False  # whether the picture has the rehearsal's tag, so that its words can be seen
        self._clip = source.clip(self._timings)
        self._redraw_timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw_timer.timeout.connect(self._show_current_moment)
        transport.moved.connect(self._show_current_moment)
        transport.starting.connect(self._start_sound)
        transport.paused.connect(self.sound.stop)
        source.changed.connect(self.start)
        source.currency_changed.connect(self._redraw_clip)
        source.arrived.connect(self._on_state)

    @property
    def _timings(self) -> Timings:
        return self._viewport.loaded_theme.theme.design.timings

    @property
    def clip(self) -> Clip | None:
        return None if self._source.watcher else self._clip

    def start(self) -> None:
        following = self._source.watcher is not None
        self._playhead = Playhead()
        self._is_rehearsal = False
        self._transport.setEnabled(not following)
        self._load_clip()
        if following:
            self._transport.pause()
        elif (poster := self._source.poster_time(self._clip)) is not None:
            self._transport.open_on_poster(poster)
        else:
            self._transport.play(0)
        self.started.emit()

    def show_moment(self, name: str, time: float | None = None) -> None:
        """Shows a moment of the gallery, paused at `time` or else on its poster frame."""
        self._source.show_moment(name)
        if time is not None:
            self._transport.pause_at(time)

    def show_rehearsal_tag(self) -> None:
        """Shows the tag until another moment is chosen."""
        self._is_rehearsal = True
        self._show_current_moment()

    def play_moment(self, name: str) -> None:
        self._source.show_moment(name)
        self._transport.play(0)

    def use_theme(self, loaded_theme: LoadedTheme) -> None:
        self._viewport.loaded_theme = loaded_theme
        self._allow_for_motions()
        self._load_clip()  # The theme's timings decide the clip's length.
        if self._transport.is_on_poster and (poster := self._source.poster_time(self._clip)) is not None:
            self._transport.open_on_poster(poster)
        self._transport.restart()

    def use_layout(self, layout: Layout) -> None:
        is_new = layout is not self._viewport.board_layout
        self._viewport.show_layout(layout)
        if is_new and self._allow_for_motions():
            self._load_clip()

    def _allow_for_motions(self) -> bool:
        """Gives the picture timings that cover the motions of the layout on screen. Says whether they have changed."""
        viewport = self._viewport
        timings = timings_with(viewport.loaded_theme, viewport.board_layout)
        if timings == self._timings:
            return False
        viewport.loaded_theme = DraftTheme(viewport.loaded_theme, timings)
        return True

    def show_motion(self, target: Target, way: Way) -> None:
        """Goes to a moment that plays an element's way in or out."""
        viewport = self._viewport
        game = viewport.moment.state.game if viewport.moment else None
        if found := find_motion(target, way, viewport.board_layout, self._timings, game):
            self.show_moment(found.name)
        else:
            self.told.emit(f"No moment of the gallery plays the {WAY_WORDS[way]} of {target.name} in this layout.")

    def show_scene(self, wanted: SceneChoice) -> None:
        viewport = self._viewport
        game = viewport.moment.state.game if viewport.moment else None
        if found := find_scene(wanted, viewport.loaded_theme.theme, viewport.stage, game):
            self.show_moment(found.name)
        else:
            self.told.emit(f"The {viewport.board_layout.name} layout has no {wanted.label.lower()}.")
            self.moved.emit()

    def play_slot(self, slot: Slot) -> None:
        """Plays the first moment of the gallery that has this sound or this sting."""
        from ui.graphics.soundtrack import score_of

        for item in gallery_items():
            clip = item.clip(self._timings)
            if slot.kind is SlotKind.SOUND:
                names = [voice.name for voice in score_of(clip, self._timings).voices]
            else:
                states = map(read_state, item.played[-item.views :])
                names = [name for state in states for name in sting_starts(state, self._timings)]
            if slot.name in names:
                self._transport.sound.setChecked(True)
                self.play_moment(item.name)
                return
        self.told.emit(f"No moment of the gallery has {slot.name}. Type a game that does.")

    def _load_clip(self) -> None:
        self._clip = self._source.clip(self._timings)
        self._transport.set_length(self._clip.length)
        self.clip_changed.emit()

    def _redraw_clip(self) -> None:
        self._load_clip()
        self._show_current_moment()

    def _start_sound(self, seconds: float) -> None:
        self.sound.stop()
        if self._transport.sound.isChecked():
            try:
                self.sound.play(self._viewport.loaded_theme.theme, self._clip, seconds)
            except Refused as refusal:
                self._transport.sound.setChecked(False)
                self.told.emit(str(refusal))

    def _on_state(self, state: BoardState) -> None:
        self._playhead.show(state, self._clock(), self._timings)
        self._show_current_moment()

    def _show_current_moment(self) -> None:
        viewport = self._viewport
        if self._source.watcher:
            viewport.time = now = self._clock()
            viewport.moment = self._playhead.moment(now, self._timings)
            if now < self._playhead.rests_at(self._timings) or viewport.keeps_moving:
                self._redraw_timer.start()
        else:
            viewport.time = self._transport.time
            viewport.moment = self._clip.moment(viewport.time, self._is_rehearsal)
        viewport.update()
        self.moved.emit()
