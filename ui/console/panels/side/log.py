"""The operator's log, with the newest line last."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from studio.common.log import LINES_KEPT, Log, LogLine
from studio.show.for_operator.plain_words import in_plain_words
from ui.widgets import style
from ui.widgets.basic import Panel

_COLOURS = {"done": style.TEXT, "aside": style.MUTED, "note": style.MUTED}
_MOST_LINES_AT_ONCE = 20  # so that a flood does not hold up the keys


class LogPanel(Panel):
    def __init__(self, log: Log, timecode_at: Callable[[datetime], str]) -> None:
        super().__init__("Log")
        self._log = log
        self._timecode_at = timecode_at
        self._last_number = 0
        self.lines = QTextEdit(readOnly=True, undoRedoEnabled=False)
        self.lines.document().setMaximumBlockCount(LINES_KEPT)
        self.lines.document().setDocumentMargin(0)
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lines.setFont(style.font(15))
        self.lines.setProperty("textSize", 15)
        self._spacing = QTextBlockFormat()
        self._spacing.setBottomMargin(4)
        self.add(self.lines, tall=self.lines)
        scroll_bar = self.lines.verticalScrollBar()
        scroll_bar.rangeChanged.connect(lambda _, end: scroll_bar.setValue(end))

    def add_new_lines(self) -> list[LogLine]:
        """Shows the lines that were logged since the last call, and returns them."""
        new_lines = self._log.after(self._last_number)
        if not new_lines:
            return []
        is_first_fill = self._last_number == 0
        self._last_number = new_lines[-1].number
        cursor = QTextCursor(self.lines.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in new_lines if is_first_fill else new_lines[-_MOST_LINES_AT_ONCE:]:
            if not cursor.atStart():
                cursor.insertBlock()
            cursor.setBlockFormat(self._spacing)
            _insert(cursor, f"{self._timecode_at(line.at)}  ", style.MUTED)
            _insert(cursor, in_plain_words(line.text), _COLOURS.get(line.level, style.ATTENTION_TEXT))
            if line.source not in ("console", "restart"):
                _insert(cursor, f"  ({in_plain_words(str(line.source))})", style.MUTED)
        cursor.endEditBlock()
        self.lines.setTextCursor(cursor)
        return new_lines


def _insert(cursor: QTextCursor, text: str, colour: str) -> None:
    text_format = QTextCharFormat()
    text_format.setForeground(QColor(colour))
    cursor.insertText(text, text_format)
