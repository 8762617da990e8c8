"""The lock on remotes, a test button for each cue, and the OSC monitor."""

import functools
from collections import deque
from typing import NamedTuple

from PySide6.QtWidgets import QHeaderView

from studio.app.services.control_room import ControlRoom
from studio.common.errors import Refused
from studio.cues.cue_map import Cue
from studio.show.commands import Submit
from studio.show.console_commands import LockRemotes
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, row
from ui.widgets.row_list import RowList

_MESSAGES_SHOWN = 60
_TEST_COLUMN = 3


class _TrafficRow(NamedTuple):
    """Identifies a row of the OSC monitor. A message has one row, and a second below it if it was refused."""

    number: int
    is_refusal: bool


class ControlRoomPage(Page):
    title = "Control room"
    key = "Ctrl+M"

    def __init__(self, submit: Submit, control_room: ControlRoom) -> None:
        super().__init__(submit)
        self._control_room = control_room
        self._messages: deque[tuple[int, dict[str, str]]] = deque(maxlen=_MESSAGES_SHOWN)  # newest first, with numbers
        self.add_column(42, self._remotes_panel(), self._cues_panel())
        self.add_column(58, self._monitor_panel())

    def _remotes_panel(self) -> Panel:
        self.lock = Button("", self._toggle_lock, checkable=True)
        about = Note(15)
        panel = Panel("Remotes")
        panel.add(about, self.lock)
        senders = "this machine"
        if self._control_room.allowed_senders:
            senders += f" and {', '.join(map(str, self._control_room.allowed_senders))}"
        about.show_message(f"Listening on {self._control_room.address}, by UDP and TCP, to {senders}.")
        return panel

    def _cues_panel(self) -> Panel:
        cues = self._control_room.cues
        self.rows: RowList[int] = RowList("Beat", "To", "Sends", "", wide=2)
        self.rows.fill({index: _cells_of(cue) for index, cue in enumerate(cues)})
        self.tests = [Button("Test", functools.partial(self._test, cue)) for cue in cues]
        for index, button in enumerate(self.tests):
            button.setStyleSheet("padding: 0; min-height: 18px")
            item = self.rows.topLevelItem(index)
            if item:
                self.rows.setItemWidget(item, _TEST_COLUMN, button)
        self.rows.header().setSectionResizeMode(_TEST_COLUMN, QHeaderView.ResizeMode.Fixed)
        self.rows.setColumnWidth(_TEST_COLUMN, 60)
        self.rows.choose(0)
        test_chosen = Button("&Test the chosen cue", lambda: self._test(cues[self.rows.chosen or 0]))
        test_chosen.setEnabled(bool(cues))
        panel = Panel("Cue map" if cues else "Cue map: add cues on the Set-up page")
        panel.add(self.rows, test_chosen, tall=self.rows)
        return panel

    def _monitor_panel(self) -> Panel:
        self.traffic: RowList[_TrafficRow] = RowList("Time", "", "Peer", "Message", wraps=False)
        self.traffic.picked.connect(self._show_whole_message)
        self.detail = Note(15)
        self.pause = Button("&Pause", self.tick, checkable=True)
        self.repeats = Button("Show &repeats", self._messages.clear, checkable=True)
        panel = Panel("OSC monitor: newest first. Click a line to read it whole")
        panel.add(self.traffic, self.detail, row(self.pause, self.repeats, None), tall=self.traffic)
        return panel

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        locked = snapshot.state.carried_over.locked
        self.lock.setChecked(locked)
        self.lock.setText(
            f"{'Locked out: let remotes in again' if locked else 'Lock remotes out'} ({keys.LOCK_REMOTES})"
        )

    def tick(self) -> None:
        if self.pause.isChecked():
            return
        latest_number = self._messages[0][0] if self._messages else 0
        arrived = self._control_room.traffic_after(latest_number, self.repeats.isChecked())
        if not arrived:
            return
        for item in arrived[-_MESSAGES_SHOWN:]:
            self._messages.appendleft((item.number, item.as_json()))
        rows = {}
        for number, message in self._messages:
            rows[_TrafficRow(number, False)] = (message["at"], message["way"], message["peer"], message["message"])
            if message["refusal"]:
                rows[_TrafficRow(number, True)] = ("", "", "", message["refusal"])
        self.traffic.fill(rows, {key: style.ATTENTION for key in rows if key.is_refusal})

    def _toggle_lock(self) -> None:
        self.submit(LockRemotes(not self.snapshot.state.carried_over.locked))

    def _show_whole_message(self) -> None:
        if self.traffic.chosen:
            self.detail.show_message(self.traffic.rows[self.traffic.chosen][-1])

    def _test(self, cue: Cue) -> None:
        try:
            self._control_room.test_cue(cue)
        except Refused as refusal:
            self.show_refusal(refusal)
        else:
            self.note.show_message(f"Sent {cue.send} to {cue.to}.")


def _cells_of(cue: Cue) -> tuple[str, ...]:
    return ", ".join(cue.on), cue.to, " ".join(map(str, (cue.send, *cue.args))), ""
