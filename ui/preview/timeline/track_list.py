"""The timeline's tracks as a widget, in which bars are chosen, dragged and given an ease."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from ui.graphics.scenes.entrances import Passage
from ui.preview.controls.ease_curves import EaseMenu, ease_label
from ui.preview.editing.layout_editor import Target
from ui.preview.editing.motions import WAY_WORDS
from ui.preview.picture.transport import Transport
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.retiming import Part
from ui.preview.timeline.time_scale import CONTROL_KEYS, NAMES_WIDTH, TimeScale
from ui.preview.timeline.track_painter import TrackPainter, figures_of
from ui.preview.timeline.track_places import ROW_HEIGHT, TrackPlaces
from ui.preview.timeline.tracks import target_of
from ui.widgets import style

_SNAP_REACH = 5
_DRAG_STARTS_AFTER = 3
_WHEEL_FOR_A_PIXEL = 2
_NO_TRACKS = "Nothing comes in or goes out here. Choose a title, an offer, an ending or a card under Moments."
_NO_TRACKS_FOR_THE_HOST = "Nothing comes in or goes out on the host's monitor."
_NO_TRACKS_LIVE = "A console is being followed. Choose a moment to see its timeline."


class TrackList(QWidget):
    bar_chosen = Signal()

    def __init__(self, motions: MotionEditor, transport: Transport, scale: TimeScale) -> None:
        super().__init__()
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical)  # The panel lays it out.
        self.ease_menu = EaseMenu(self, self._chosen_ease, motions.set_ease)
        self._motions = motions
        self._transport = transport
        self._scale = scale
        self._hovered: Passage | None = None
        self._pressed_at = 0.0  # in the clip's seconds
        self._revealed: list[Target] = []  # the selection that was last scrolled to
        self.setMouseTracking(True)
        self.setMinimumHeight(2 * ROW_HEIGHT)
        self.scroll_bar.setSingleStep(ROW_HEIGHT)
        self.scroll_bar.valueChanged.connect(lambda: self.update())
        motions.changed.connect(self._on_changed)

    @property
    def places(self) -> TrackPlaces:
        return TrackPlaces(self._motions.tracks, self._scale, self.scroll_bar.value())

    def choose_next(self, rows: int) -> None:
        """Chooses the track so many below the selected one."""
        tracks, selected = self._motions.tracks, self._motions.targets
        row = next((row for row, track in enumerate(tracks) if track.target in selected), None)
        if row is not None:
            track = tracks[max(0, min(len(tracks) - 1, row + rows))]
            self._motions.choose([track.target], track.bar_for(self._motions.way) or track.bars[0])

    def scroll_to_scene(self) -> None:
        """Puts the first selected track at the top, or else the first of the scene that is in the picture."""
        motions = self._motions
        targets = [track.target for track in motions.tracks if track.target not in motions.idle]
        selected = [row for row, target in enumerate(targets) if target in motions.targets]
        in_picture = [row for row, target in enumerate(targets) if target.scene == motions.editor.scene]
        self.scroll_bar.setValue(ROW_HEIGHT * (selected or in_picture or [0])[0])

    def _chosen_ease(self) -> str:
        return next((bar.motion.ease for bar in self._motions.chosen_bars), "")

    def _on_changed(self) -> None:
        self._fit_scroll_bar()
        selected = self._motions.targets
        if selected != self._revealed:
            newly = [target for target in selected if target not in self._revealed]
            self._revealed = selected
            for row in [row for row, track in enumerate(self._motions.tracks) if track.target in newly][:1]:
                lowest = (row + 1) * ROW_HEIGHT - self.height()
                self.scroll_bar.setValue(min(row * ROW_HEIGHT, max(lowest, self.scroll_bar.value())))
        self.update()

    def _fit_scroll_bar(self) -> None:
        self.scroll_bar.setPageStep(self.height())
        self.scroll_bar.setMaximum(max(0, len(self._motions.tracks) * ROW_HEIGHT - self.height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        motions, point = self._motions, event.position()
        if motions.drag:  # Another button has been pressed as well.
            return
        row, held, eased = self.places.row_at(point.y()), self.places.part_at(point), self.places.ease_at(point)
        if row is None:
            motions.editor.select([])
            return
        track = motions.tracks[row]
        bar = held[0] if held else eased or track.bar_for(motions.way) or track.bars[0]
        motions.choose(self._selection_after_click(row, event.modifiers(), keeps_others=bool(held or eased)), bar)
        self.bar_chosen.emit()
        if track.target not in motions.targets:
            return
        if eased or event.button() == Qt.MouseButton.RightButton:
            self.ease_menu.popup(event.globalPosition().toPoint())
        elif held and event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = self._seconds_at(point)
            motions.begin_drag(*held)

    def _selection_after_click(self, row: int, keys: Qt.KeyboardModifier, keeps_others: bool) -> list[Target]:
        """Shift selects a run of tracks. Ctrl adds one or takes it out, but on a selected bar it begins a free drag."""
        targets, selected = [track.target for track in self._motions.tracks], self._motions.targets
        target = targets[row]
        if keys & Qt.KeyboardModifier.ShiftModifier:
            rows = [row, *(targets.index(other) for other in selected if other in targets)]
            return targets[min(rows) : max(rows) + 1]
        if keeps_others:
            return selected if target in selected else [target]
        if keys & CONTROL_KEYS:
            return [other for other in selected if other != target] if target in selected else [*selected, target]
        return [target]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, pixels_per_second = self._motions.drag, self._scale.pixels_per_second
        if drag is None:
            self._hover(event.position())
            return
        seconds = self._seconds_at(event.position()) - self._pressed_at
        if drag.now or abs(seconds) * pixels_per_second >= _DRAG_STARTS_AFTER:
            is_free = event.modifiers() & CONTROL_KEYS
            self._motions.drag_by(seconds, None if is_free else _SNAP_REACH / pixels_per_second)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._motions.drag
        if drag and event.button() == Qt.MouseButton.LeftButton:
            was_a_click = drag.now is None
            self._motions.finish_drag()
            if was_a_click and not event.modifiers():
                self._motions.choose([target_of(drag.bars[0])], drag.bars[0])
            self._hover(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._scale.take_wheel(event, event.position().x() - NAMES_WIDTH):
            self.scroll_bar.setValue(self.scroll_bar.value() - event.angleDelta().y() // _WHEEL_FOR_A_PIXEL)

    def _seconds_at(self, point: QPointF) -> float:
        return self._scale.seconds_at(point.x() - NAMES_WIDTH)

    def _hover(self, point: QPointF) -> None:
        held, eased = self.places.part_at(point), self.places.ease_at(point)
        cursor, tip = Qt.CursorShape.ArrowCursor, ""
        if held:
            bar, part = held
            cursor = Qt.CursorShape.OpenHandCursor if part is Part.WHOLE else Qt.CursorShape.SizeHorCursor
            whose = "The usual" if self._motions.is_usual(bar) else "Its"
            tip = f"{whose} {WAY_WORDS[bar.way]}: {figures_of(bar)}"
        elif eased:
            cursor = Qt.CursorShape.PointingHandCursor
            tip = f"{ease_label(eased.motion.ease)}, on its {WAY_WORDS[eased.way]}. Click for another."
        self.setCursor(cursor)
        self.setToolTip(tip)
        if (hovered := held[0] if held else None) != self._hovered:
            self._hovered = hovered
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._motions.tracks:
                TrackPainter(painter, self._motions, self.places, self.rect()).paint(
                    self._transport.time, self._hovered
                )
                return
            is_host = self._motions.editor.layout.kind == "host"
            words = _NO_TRACKS_LIVE if not self.isEnabled() else _NO_TRACKS_FOR_THE_HOST if is_host else _NO_TRACKS
            painter.setFont(style.font(14))
            painter.setPen(QColor(style.DIMMED))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, words)
