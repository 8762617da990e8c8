"""The lock on remotes, the Stream Deck's files, and the OSC monitor."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog

from studio.app.services.studio import Studio
from studio.show.console_commands import LockRemotes
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.console.panels.studio.part import PartPanel
from ui.widgets import style
from ui.widgets.controls import Button, Note, row
from ui.widgets.row_list import RowList

_MESSAGES_SHOWN = 60


class _TrafficRow(NamedTuple):
    """Identifies a row of the OSC monitor. A message has one row, and a second below it if it was refused."""

    number: int
    is_refusal: bool


class RemotesPanel(PartPanel):
    def __init__(self, page: Page, studio: Studio) -> None:
        super().__init__()
        self._page = page
        self._studio = studio
        self._messages: deque[tuple[int, dict[str, str]]] = deque(maxlen=_MESSAGES_SHOWN)  # newest first, with numbers
        self.lock = Button("", self._toggle_lock, checkable=True)
        self.stream_deck = Button("Save the Stream Dec&k's files…", self._save_for_stream_deck)
        self.traffic: RowList[_TrafficRow] = RowList("Time", "", "Peer", "Message, the newest first", wraps=False)
        self.traffic.picked.connect(self._show_whole_message)
        self.traffic.setMinimumHeight(150)
        self.detail = Note(15)
        self.pause = Button("&Pause", lambda: None, checkable=True)
        self.repeats = Button("Show repeats", self._messages.clear, checkable=True)
        under = row(self.detail, self.pause, self.repeats, wide=self.detail)
        self.lay_out(row(self.lock, self.stream_deck), self.traffic, under, tall=self.traffic)
        self.detail.show_message(f"Listening on {studio.control_room.address}, by UDP and TCP.")

    def tick(self, snapshot: Snapshot) -> None:
        locked = snapshot.state.carried_over.locked
        self.lock.setChecked(locked)
        self.lock.setText(f"{'Let remotes in again' if locked else 'Lock remotes out'} ({keys.LOCK_REMOTES})")
        if not self.pause.isChecked():
            self._show_traffic()

    def choose_folder(self) -> Path | None:
        name = QFileDialog.getExistingDirectory(self, "Where to save the Stream Deck's files", str(Path.home()))
        return Path(name) if name else None

    def _save_for_stream_deck(self) -> None:
        page = self._page

        def say_saved(files: list[Path]) -> None:
            page.note.show_message(f"Saved {' and '.join(file.name for file in files)}. Import both in Companion.")

        if folder := self.choose_folder():
            page.attempt(self._studio.save_stream_deck_files(folder), say_saved)

    def _show_traffic(self) -> None:
        latest_number = self._messages[0][0] if self._messages else 0
        arrived = self._studio.control_room.traffic_after(latest_number, self.repeats.isChecked())
        if not arrived:
            return
        for item in arrived[-_MESSAGES_SHOWN:]:
            self._messages.appendleft((item.number, item.as_json()))
        rows = {}
        for number, message in self._messages:
            rows[_TrafficRow(number, False)] = (message["at"], message["way"], message["peer"], message["message"])
            if message["refusal"]:
                rows[_TrafficRow(number, True)] = ("", "", "", message["refusal"])
        self.traffic.fill(rows, {key: style.ATTENTION_TEXT for key in rows if key.is_refusal})

    def _toggle_lock(self) -> None:
        self._page.submit(LockRemotes(not self._page.snapshot.state.carried_over.locked))

    def _show_whole_message(self) -> None:
        if self.traffic.chosen:
            self.detail.show_message(self.traffic.rows[self.traffic.chosen][-1])
