"""Paints the timeline's tracks: the names on the left, and the bars under the ruler."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ui.graphics.scenes.entrances import Passage
from ui.graphics.theme.motions import WAYS
from ui.preview.controls.ease_curves import paint_curve
from ui.preview.controls.icons import icon
from ui.preview.controls.look import GUIDE, WAY_COLOURS, spoken
from ui.preview.picture.selection_marks import paint_tag
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.ruler import PLAYHEAD, REVEAL
from ui.preview.timeline.time_scale import NAMES_WIDTH
from ui.preview.timeline.track_places import EASE_WIDTH, ROW_HEIGHT, TrackPlaces
from ui.preview.timeline.tracks import target_of
from ui.widgets import style

_SELECTED_ROW = "#1d2c4a"
_USUAL_ALPHA = 60  # of 255, for the inside of a bar that is not the element's own
_IDLE_OPACITY = 0.45
_NARROWEST_FOR_A_CURVE = 12
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def figures_of(bar: Passage) -> str:
    figures = f"delay {bar.motion.delay:.2f} s  ·  lasts {bar.motion.seconds:.2f} s"
    return figures if bar.pace == 1 else f"{figures}  ·  plays {bar.pace:.1f} times as fast here, to fit"


@dataclass(frozen=True)
class TrackPainter:
    painter: QPainter
    motions: MotionEditor
    places: TrackPlaces
    area: QRect

    def paint(self, playhead: float, hovered: Passage | None) -> None:
        painter, places = self.painter, self.places
        first = places.scrolled // ROW_HEIGHT
        rows = range(first, min(len(places.tracks), first + self.area.height() // ROW_HEIGHT + 2))
        lanes = self.area.adjusted(NAMES_WIDTH, 0, 0, 0)
        painter.fillRect(lanes, QColor(style.WINDOW_BACKGROUND))
        painter.setFont(style.font(14))
        selected = self.motions.targets
        for row in rows:
            self._paint_row(row, places.tracks[row].target in selected)
        painter.setClipRect(lanes)
        for seconds in places.scale.labelled_times():
            self._paint_line(seconds, style.DISABLED_CONTROL)
        for seconds in self.motions.game_times.takes:
            self._paint_line(seconds, style.LINE)
        for seconds in self.motions.game_times.reveals:
            self._paint_line(seconds, REVEAL, Qt.PenStyle.DotLine)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for row in rows:
            painter.setOpacity(_IDLE_OPACITY if places.tracks[row].target in self.motions.idle else 1)
            for bar in places.tracks[row].bars:
                self._paint_bar(row, bar, target_of(bar) in selected and bar.way == self.motions.way, bar == hovered)
        painter.setOpacity(1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._paint_line(playhead, PLAYHEAD)
        self._paint_drag()

    def _paint_row(self, row: int, is_selected: bool) -> None:
        painter, tracks = self.painter, self.places.tracks
        target, top = tracks[row].target, self.places.top_of(row)
        if is_selected:
            painter.fillRect(0, top, self.area.width(), ROW_HEIGHT, QColor(_SELECTED_ROW))
        starts_a_scene = row == 0 or tracks[row - 1].target.scene != target.scene
        painter.setPen(QColor(style.LINE if starts_a_scene else style.PANEL))
        painter.drawLine(0, top, self.area.width(), top)

        element = self.motions.editor.element(target)
        kind = "picture" if element.picture else "text" if element.text else "element"
        icon(kind, style.MUTED).paint(painter, QRect(10, top + 4, 14, 14))
        words = QRect(30, top, NAMES_WIDTH - 38 - len(WAYS) * EASE_WIDTH, ROW_HEIGHT)
        is_idle = target in self.motions.idle
        scene = target.scene if len({track.target.scene for track in tracks}) > 1 else ""
        painter.setPen(QColor(style.DIMMED))
        painter.drawText(words, _MIDDLE | Qt.AlignmentFlag.AlignRight, scene)
        room = words.width() - painter.fontMetrics().horizontalAdvance(scene) - 4
        name = painter.fontMetrics().elidedText(element.text or spoken(target.name), Qt.TextElideMode.ElideRight, room)
        painter.setPen(QColor(style.DIMMED if is_idle else style.TEXT))
        painter.drawText(words, _MIDDLE, name)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for way in WAYS:
            if bar := tracks[row].bar_for(way):
                button = self.places.area_of_ease(row, way).adjusted(1, 1, -1, -1)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(style.CONTROL))
                painter.drawRoundedRect(button, 3, 3)
                colour = QColor(WAY_COLOURS[way]).lighter(150).name()
                paint_curve(painter, bar.motion.ease, button.adjusted(4, 4, -4, -4), colour, falls=way == "leave")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_bar(self, row: int, bar: Passage, is_chosen: bool, is_hovered: bool) -> None:
        """Paints a bar with its ease in it, and a thread back to its cue that is as long as its delay."""
        painter = self.painter
        area = self.places.area_of_bar(row, bar)
        colour = QColor(WAY_COLOURS[bar.way]).lighter(118 if is_hovered else 100)
        cue, middle = self.places.x_of(bar.at), area.center().y() + 0.5
        painter.setPen(colour.darker(150))
        painter.drawLines([QLineF(cue, middle, area.left(), middle), QLineF(cue, middle - 3, cue, middle + 3)])
        painter.setPen(QPen(QColor(style.TEXT), 1.5) if is_chosen else QPen(colour))
        if self.motions.is_usual(bar):
            colour.setAlpha(_USUAL_ALPHA)
        painter.setBrush(colour)
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        if area.width() >= _NARROWEST_FOR_A_CURVE:
            paint_curve(painter, bar.motion.ease, area.adjusted(3, 4, -3, -4), "#c0ffffff", falls=bar.way == "leave")

    def _paint_line(self, seconds: float, colour: str, line: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        x = round(self.places.x_of(seconds))
        self.painter.setPen(QPen(QColor(colour), 1, line))
        self.painter.drawLine(x, 0, x, self.area.height())

    def _paint_drag(self) -> None:
        """Paints the lines that the dragged bar has snapped to, and its figures on the side that has room."""
        drag = self.motions.drag
        targets = [track.target for track in self.places.tracks]
        if not drag or not drag.now or target_of(drag.now) not in targets:
            return
        for seconds in drag.guides:
            self._paint_line(seconds, GUIDE)
        area = self.places.area_of_bar(targets.index(target_of(drag.now)), drag.now)
        self.painter.setFont(style.font(13, 600))
        figures = figures_of(drag.now)
        width = self.painter.fontMetrics().horizontalAdvance(figures) + 24
        left = area.right() + 12 if area.right() + width < self.area.width() else area.left() - width
        paint_tag(self.painter, figures, QPointF(max(NAMES_WIDTH, left), area.bottom() + 7), above=True)
