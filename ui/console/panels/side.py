"""The panels at the sides: the line check, the log and the floor's buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QGridLayout, QScrollArea, QTextEdit, QWidget

from studio.common.health import Health
from studio.common.log import KEPT, LogLine
from studio.show.commands import Command, Press
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label, Panel

_TIME_WIDTH = 64
_MOST_AT_ONCE = 20  # lines, so that a flood does not hold up the keys

Row = tuple[str, str, str, str]
"""A mark, a name, a detail and their colour."""


class TablePanel(Panel):
    def __init__(self, heading: str, size: int, spacing: int = 6) -> None:
        super().__init__(heading)
        self.rows: list[Row] = []
        self._size = size
        self._cells: list[tuple[Label, Label, Label]] = []
        table = QWidget()
        self._grid = QGridLayout(table)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(spacing)
        rows = QScrollArea(widgetResizable=True)  # so that any number of them moves no control
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rows.setMinimumHeight(24)
        rows.setWidget(table)
        table.setAutoFillBackground(False)
        self.column.addWidget(rows, 1)

    def fill(self, rows: list[Row]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        while len(self._cells) < len(rows):
            cells = (Label(size=self._size), Label(size=self._size, elastic=True), Label(size=self._size))
            cells[1].setMinimumWidth(64)
            cells[2].setMinimumWidth(40)
            for column, cell in enumerate(cells):
                self._grid.addWidget(cell, len(self._cells), column)
            cells[2].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._cells.append(cells)
        for index, cells in enumerate(self._cells):
            *texts, colour = rows[index] if index < len(rows) else ("", "", "", style.TEXT)
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
                cell.paint(style.TEXT if cell is cells[1] else colour)


class LineCheckPanel(TablePanel):
    def __init__(self) -> None:
        super().__init__("Line check", 16)

    def present(self, health: Sequence[Health]) -> None:
        lights = {
            "good": ("●", style.SAFE_TEXT),
            "unknown": ("○", style.MUTED),
            "warning": ("▲", style.AMBER),
            "bad": ("■", style.LOSS_TEXT),
        }
        self.fill(
            [
                (lights[row.light][0], row.name, row.detail, lights[row.light][1])
                for row in sorted(health, key=lambda row: not row.advice)
            ]
        )


class LogPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Log")
        self.lines = QTextEdit(readOnly=True, undoRedoEnabled=False)
        self.lines.document().setMaximumBlockCount(KEPT)
        self.lines.document().setDocumentMargin(0)
        self._hanging = QTextBlockFormat()
        self._hanging.setLeftMargin(_TIME_WIDTH)
        self._hanging.setTextIndent(-_TIME_WIDTH)
        self._hanging.setBottomMargin(3)
        self.lines.setTabStopDistance(_TIME_WIDTH)
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lines.setFont(style.font(15))
        self.column.addWidget(self.lines, 1)

    def add(self, lines: Sequence[LogLine]) -> None:
        if not lines:
            return
        cursor = QTextCursor(self.lines.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in lines[-_MOST_AT_ONCE:] if self.lines.document().blockCount() > 1 else lines:
            if not cursor.atStart():
                cursor.insertBlock()
            cursor.setBlockFormat(self._hanging)
            colour = {"done": style.TEXT, "note": style.MUTED}.get(line.level, style.AMBER)
            source = "" if line.source == "console" else f"  ({line.source})"
            for text, ink in (
                (f"{line.at:%H:%M:%S}\t", style.MUTED),
                (line.text, colour),
                (source, style.MUTED),
            ):
                loaded_theme = QTextCharFormat()
                loaded_theme.setForeground(QColor(ink))
                cursor.insertText(text, loaded_theme)
        cursor.endEditBlock()
        self.lines.setTextCursor(cursor)


class FloorPanel(Panel):
    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__("Floor")
        names = {
            Press.HOLD: "Hold",
            Press.RESUME: "Resume",
            Press.CLEAR: "Clear graphics",
            Press.SHOW: "Show graphics",
        }
        self.buttons = {press: KeyButton(name, keys.PRESSES[press], 17) for press, name in names.items()}
        grid = QGridLayout()
        for index, (press, key) in enumerate(self.buttons.items()):
            key.clicked.connect(lambda _, press=press: send(press))
            grid.addWidget(key, *divmod(index, 2))
        self.column.addLayout(grid)

    def present(self, snapshot: Snapshot) -> None:
        for press, key in self.buttons.items():
            is_open = press in snapshot.prompts.available_commands
            way_back = is_open and press in (Press.RESUME, Press.SHOW)
            key.present(is_open, style.AMBER if way_back else style.CONTROL)
