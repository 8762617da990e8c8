"""The whole day in one list: each episode with its total, the games played, the one on air and who is to come."""

from datetime import datetime
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from studio.show.booking import Booking
from studio.show.for_operator.day import EpisodeOfTheDay, LineOfTheDay, running_day, running_time
from studio.show.for_operator.rundown_lines import Standing
from studio.show.snapshot import Snapshot
from ui.widgets import style
from ui.widgets.zoom import zoomed

_ROW_HEIGHT = 29
_EMPTY = "The running order appears here. Import it on the Rundown page (Ctrl+R)."
_WORDS_FOR = {Standing.NEXT: "Next", Standing.STANDING_BY: "Standing by"}
_ON_THE_FLOOR = (Standing.PLAYING, Standing.STANDING_BY, Standing.NEXT)
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class Row(NamedTuple):
    episode: EpisodeOfTheDay
    line: LineOfTheDay | None = None  # An episode's heading has none.

    @property
    def key(self) -> object:
        """Tells the row from the others, however they move."""
        if self.line is None:
            return self.episode.title, self.episode.lines[0].number
        return self.line.number or (self.line.booking.id if self.line.booking else "")

    @property
    def name(self) -> str:
        return (self.line.contestant or "No name") if self.line else self.episode.title

    @property
    def booking(self) -> Booking | None:
        """Gives the line of the rundown that could be stood by from this row."""
        booking = self.line.booking if self.line else None
        return booking if booking and booking.id and booking.is_in_the_order else None

    @property
    def recapped_game(self) -> int:
        """Gives a game of the episode whose heading this is, or 0 for a line or an episode that has not begun."""
        return 0 if self.line else self.episode.latest_game

    def figure(self, now: datetime) -> str:
        """Gives what stands at the row's right: a total, a prize, a running time or a word."""
        line = self.line
        if line is None:
            return "" if self.episode.total is None else str(self.episode.total)
        if line.standing is Standing.PLAYING and line.result:
            return running_time(line.result, now)
        return _WORDS_FOR.get(line.standing) or f"{'▲ ' if line.is_in_question else ''}{line.ending}"


class RunningOrder(QListView):
    """A click or an arrow key *chooses* a row, to stand it by or to recap it. The choice lapses as the show goes on."""

    choice_changed = Signal()
    stand_by_wanted = Signal()

    def __init__(self, now: datetime) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.chosen: Row | None = None
        self.now = now
        self.colour_in_play = style.ON_AIR
        self._listed: tuple[object, ...] = ()
        self._moment: object = None
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setItemDelegate(_RowPainter(self))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerItem)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.setMinimumHeight(_ROW_HEIGHT)

    def present(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        self.colour_in_play = style.ON_AIR if snapshot.live else style.PRACTICE
        moment = (state.beat_id, state.standing_by)
        if moment != self._moment:
            self._moment = moment
            self.choose(None)
        listed = (snapshot.results, snapshot.rundown, snapshot.played_index, snapshot.standing_by, state.unfinished)
        if listed == self._listed:
            return
        self._listed = listed
        self.rows = [Row(episode, line) for episode in running_day(snapshot) for line in (None, *episode.lines)]
        self._names.setStringList([row.name for row in self.rows])
        self.choose(next((row for row in self.rows if self.chosen and row.key == self.chosen.key), None))
        self._bring_into_view()

    def tick(self, now: datetime) -> None:
        before, self.now = self.now, now
        on_the_floor = self.rows[self._place_on_the_floor()] if self.rows else None
        if on_the_floor and on_the_floor.figure(before) != on_the_floor.figure(now):
            self.viewport().update()

    def choose(self, row: Row | None) -> None:
        if row is not self.chosen:
            self.chosen = row
            self.viewport().update()
            self._bring_into_view()
            self.choice_changed.emit()

    def step(self, by: int) -> None:
        """Moves the choice down by this many rows. With none chosen, it starts from whoever is on the floor."""
        if self.rows:
            self.choose(self.rows[max(0, min(len(self.rows) - 1, self._place_chosen() + by))])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._row_under(event)
        self.choose(None if row is self.chosen else row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self._row_under(event)
        self.choose(row)
        if row and row.booking:
            self.stand_by_wanted.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setFont(style.font(zoomed(self, 16)))
                painter.setPen(QColor(style.MUTED))
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, _EMPTY
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._bring_into_view()

    def _row_under(self, event: QMouseEvent) -> Row | None:
        place = self.indexAt(event.position().toPoint()).row()
        return self.rows[place] if place >= 0 else None

    def _place_on_the_floor(self) -> int:
        """Gives the place of whoever is playing, or else standing by, or else next. After them all, it is the last."""
        places = {row.line.standing: place for place, row in enumerate(self.rows) if row.line}
        return next((places[standing] for standing in _ON_THE_FLOOR if standing in places), len(self.rows) - 1)

    def _place_chosen(self) -> int:
        return next((at for at, row in enumerate(self.rows) if row is self.chosen), self._place_on_the_floor())

    def _bring_into_view(self) -> None:
        """Scrolls just far enough to show the chosen row, or else has whoever is on the floor in the middle."""
        self.doItemsLayout()
        if self.chosen:
            self.scrollTo(self._names.index(self._place_chosen()))
        else:
            rows_in_sight = self.viewport().height() // zoomed(self, _ROW_HEIGHT)
            self.verticalScrollBar().setValue(self._place_chosen() - rows_in_sight // 2)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, order: RunningOrder) -> None:
        super().__init__(order)
        self._order = order

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, zoomed(self._order, _ROW_HEIGHT))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        order = self._order
        row = order.rows[index.row()]
        box = order.visualRect(index).adjusted(1, 1, -1, -1)
        background, name_colour, figure_colour = self._colours_of(row)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(background))
        painter.setPen(QPen(QColor(style.NEXT_TEXT), 2) if row is order.chosen else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(box, 5, 5)
        room = box.adjusted(zoomed(order, 7), 0, -zoomed(order, 7), 0)
        self._write(painter, room, row.figure(order.now), 16, figure_colour, _RIGHT)
        self._write(painter, room, row.name, 17 if row.line else 15, name_colour, _LEFT)
        if row.line:
            game = row.line.game.capitalize()
            painter.setFont(style.font(zoomed(order, 13), 600))
            if painter.fontMetrics().horizontalAdvance(game) <= room.width():
                self._write(painter, room, game, 13, name_colour if background != style.PANEL else style.MUTED, _LEFT)

    def _write(self, painter: QPainter, room: QRect, text: str, size: int, colour: str, side: Qt.AlignmentFlag) -> None:
        """Writes at one side of `room`, and takes what it has used out of it."""
        painter.setFont(style.font(zoomed(self._order, size), 600))
        painter.setPen(QColor(colour))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, side, shown)
        used = painter.fontMetrics().horizontalAdvance(shown) + zoomed(self._order, 7)
        room.adjust(*((used, 0, 0, 0) if side == _LEFT else (0, 0, -used, 0)))

    def _colours_of(self, row: Row) -> tuple[str, str, str]:
        """Gives the colours of a row's background, its name and its figure."""
        line = row.line
        if line is None:
            return style.CONTROL, style.TEXT, style.WIN_TEXT if row.episode.total else style.MUTED
        if line.standing is Standing.PLAYING:
            return self._order.colour_in_play, style.TEXT, style.TEXT
        if line.standing is Standing.STANDING_BY:
            return style.NEXT, style.TEXT, style.TEXT
        if line.result is None:
            return style.PANEL, style.TEXT, style.NEXT_TEXT
        figure = style.ATTENTION_TEXT if line.is_in_question else style.WIN_TEXT if line.result.prize else style.MUTED
        return style.PANEL, style.MUTED, figure
