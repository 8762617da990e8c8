"""A game's beats with their timecodes. The one that it stands at is red, and those that were undone are grey."""

from PySide6.QtCore import QTimer

from studio.show.game_history import GameHistory
from ui.widgets import style
from ui.widgets.row_list import RowList


class BeatList(RowList[int]):
    """Its rows are known by their beats' seqs."""

    def __init__(self) -> None:
        super().__init__("Timecode", "Beat: choose with ↑ and ↓")
        self._timecodes: dict[int, str] = {}  # by seq
        self._history: GameHistory | None = None

    def show_game(self, history: GameHistory) -> None:
        self._history = history
        self._list_beats(history)
        self.choose(history.beats[history.current].seq)

    def show_timecodes(self, timecodes: dict[int, str]) -> None:
        self._timecodes = timecodes
        if self._history:
            self._list_beats(self._history)

    def _list_beats(self, history: GameHistory) -> None:
        standing = {beat.seq for beat in history.standing_beats}
        rows = {}
        colours = {history.beats[history.current].seq: style.ON_AIR_TEXT}
        for beat in history.beats:
            timecode = self._timecodes.get(beat.seq, "")
            if beat.seq in standing:
                rows[beat.seq] = (timecode, beat.text)
            else:
                rows[beat.seq] = (timecode, f"Undone: {beat.text}")
                colours[beat.seq] = style.MUTED
        self.fill(rows, colours)
        QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))  # By then the rows have their heights.
