"""Lays out the timeline and takes its keys. Folded, it is only the transport and the ruler."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollBar, QVBoxLayout, QWidget

from ui.preview.controls.icons import icon
from ui.preview.controls.look import bar, icon_button
from ui.preview.picture.playback import Playback
from ui.preview.picture.transport import Transport
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.retiming import Part
from ui.preview.timeline.ruler import Ruler
from ui.preview.timeline.time_scale import CONTROL_KEYS, NAMES_WIDTH, TimeScale
from ui.preview.timeline.track_list import TrackList

_HEAD_HEIGHT = 60
_ANY_HEIGHT = 10_000
_SCROLL_BAR_WIDTH = 10
_STEPS_IN_A_SECOND = 1000  # of the bar that scrolls sideways
_ROOM_SECONDS = 0.4  # beyond the last bar
_LONG_WAIT_SECONDS = 2
_LONG_NUDGE_FRAMES = 10
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_Minus: 1 / 1.5}
_NUDGES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class TimelinePanel(QFrame):
    def __init__(self, motions: MotionEditor, playback: Playback, transport: Transport) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.scale = TimeScale(self)
        self.ruler = Ruler(motions, transport, self.scale)
        self.tracks = TrackList(motions, transport, self.scale)
        self.fold_button = icon_button("fold", "Fold the timeline, or open it (T)", self.fold_or_open)
        self.zoom_button = icon_button(
            "zoom", "Zoom in on the bars, or show the whole clip (Z)", self._zoom_or_fit, True
        )
        self._sideways = QScrollBar(Qt.Orientation.Horizontal)
        self._body = QWidget()
        self._motions = motions
        self._playback = playback
        self._transport = transport
        self._was_folded = False
        self._followed = 0.0  # the playhead's last time
        self._lay_out()
        self._sideways.valueChanged.connect(lambda steps: self.scale.scroll_to(steps / _STEPS_IN_A_SECOND))
        self.scale.changed.connect(self._on_scaled)
        transport.moved.connect(self._on_moved)
        motions.changed.connect(self._on_tracks_changed)
        playback.started.connect(self._start_afresh)

    def _lay_out(self) -> None:
        self._transport.setFixedSize(NAMES_WIDTH, _HEAD_HEIGHT)
        head = QGridLayout()
        head.addWidget(self._transport, 0, 0)
        buttons = bar(self.zoom_button, self.fold_button, margins=(2, 2))
        buttons.setSpacing(0)
        head.addLayout(buttons, 0, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        head.addWidget(self.ruler, 0, 1)
        self.tracks.scroll_bar.setFixedWidth(_SCROLL_BAR_WIDTH)
        self._sideways.setFixedHeight(_SCROLL_BAR_WIDTH)
        body = QGridLayout(self._body)
        body.addWidget(self.tracks, 0, 0, 1, 2)
        body.addWidget(self.tracks.scroll_bar, 0, 2)
        body.addWidget(self._sideways, 1, 1)
        for grid in (head, body):
            grid.setColumnMinimumWidth(0, NAMES_WIDTH)
            grid.setColumnMinimumWidth(2, _SCROLL_BAR_WIDTH)
            grid.setColumnStretch(1, 1)
        whole = QVBoxLayout(self)
        whole.addLayout(head)
        whole.addWidget(self._body, 1)
        for layout in (head, body, whole):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self.tracks.scroll_bar.hide()
        self.tracks.scroll_bar.rangeChanged.connect(lambda _, most: self.tracks.scroll_bar.setVisible(most > 0))

    @property
    def is_folded(self) -> bool:
        return self._body.isHidden()

    def fold_or_open(self) -> None:
        self._body.setVisible(self.is_folded)
        self.setMaximumHeight(_HEAD_HEIGHT if self.is_folded else _ANY_HEIGHT)
        self.fold_button.setIcon(icon("unfold" if self.is_folded else "fold"))
        self._motions.give_up_the_keys()

    def make_room(self, is_needed: bool) -> None:
        """Folds while the room is needed for something else, and afterwards is as it was."""
        if is_needed:
            self._was_folded = self.is_folded
        if self.is_folded != (is_needed or self._was_folded):
            self.fold_or_open()

    def take_key(self, event: QKeyEvent) -> bool:
        """Acts on a key that is the timeline's, and says whether it was."""
        motions, key = self._motions, Qt.Key(event.key())
        buttons = {Qt.Key.Key_T: self.fold_button, Qt.Key.Key_Z: self.zoom_button}
        has_bars = motions.has_the_keys and bool(motions.targets)
        if key in _ZOOM_KEYS:
            self.scale.bring_into_view(self._transport.time)
            self.scale.zoom_by(_ZOOM_KEYS[key], self._transport.time)
        elif key in _NUDGES and has_bars:
            frames = _NUDGES[key] * (_LONG_NUDGE_FRAMES if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
            motions.nudge(Part.END if event.modifiers() & Qt.KeyboardModifier.AltModifier else Part.WHOLE, frames)
        elif key in _STEPS and has_bars:
            self.tracks.choose_next(_STEPS[key])
        elif key in buttons and not event.modifiers() & CONTROL_KEYS:
            buttons[key].click()
        else:
            return False
        return True

    def _start_afresh(self) -> None:
        """Shows the scene that is in the picture, and leaves out a long wait at the end, such as a win's."""
        last = max([self._transport.time, *self._motions.edges]) + _ROOM_SECONDS
        is_waiting = not self._transport.playing and self.scale.length - last > _LONG_WAIT_SECONDS
        self.scale.zoom_to(0, last if is_waiting else self.scale.length)
        self.tracks.scroll_to_scene()

    def _zoom_or_fit(self) -> None:
        """Zooms in on the bars of the selection's scene, or of every scene if nothing is selected."""
        motions = self._motions
        scenes = {target.scene for target in motions.targets}
        bars = [one for one in motions.bars if not scenes or (one.scene in scenes and one.way == motions.way)]
        if self.scale.is_fitted and bars:
            self.scale.zoom_to(
                min(one.at for one in bars) - _ROOM_SECONDS / 4, max(one.end for one in bars) + _ROOM_SECONDS
            )
        else:
            self.scale.zoom_to(0, self.scale.length)

    def _on_tracks_changed(self) -> None:
        clip = self._playback.clip
        for widget in (self.ruler, self.tracks):
            widget.setEnabled(clip is not None)
        if clip and clip.length != self.scale.length and not self._motions.drag:  # The scale is still under a drag.
            self.scale.set_length(clip.length)
        self.ruler.update()

    def _on_moved(self) -> None:
        """Keeps a playhead that has moved in view, until it is past all that there is to see."""
        time = self._transport.time
        if time != self._followed and time <= max(self._motions.edges, default=0) and not self._motions.drag:
            self.scale.bring_into_view(time)
        self._followed = time
        self.ruler.update()
        self.tracks.update()

    def _on_scaled(self) -> None:
        scale = self.scale
        with QSignalBlocker(self._sideways):
            self._sideways.setMaximum(round((scale.length - scale.span) * _STEPS_IN_A_SECOND))
            self._sideways.setPageStep(round(scale.span * _STEPS_IN_A_SECOND))
            self._sideways.setValue(round(scale.start * _STEPS_IN_A_SECOND))
        self._sideways.setVisible(not scale.is_fitted)
        self.zoom_button.setChecked(not scale.is_fitted)
        self.ruler.update()
        self.tracks.update()
