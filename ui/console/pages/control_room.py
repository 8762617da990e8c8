"""The lock on remotes, a test button for each cue, and the OSC monitor."""

import functools

from PySide6.QtWidgets import QHeaderView

from studio.app.running_show import RunningShow
from studio.cues.cue_map import Cue
from studio.osc.console.traffic import TrafficItem
from studio.show.commands import LockRemotes
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, row
from ui.widgets.row_list import RowList

_SHOWN = 60


class ControlRoomPage(Page):
    title, key = "Control room", "Ctrl+M"

    def __init__(self, running_show: RunningShow) -> None:
        super().__init__(running_show)
        self.lock = Button(
            "",
            lambda: running_show.submit(LockRemotes(not running_show.snapshot.state.carried_over.locked)),
            checkable=True,
        )
        about, allowed = Note(15), ", ".join(map(str, running_show.settings.osc.allow))
        about.say(
            f"Listening on {running_show.address}, by UDP and TCP, to this machine{allowed and ' and ' + allowed}."
        )
        remotes = Panel("Remotes")
        remotes.column.addWidget(about)
        remotes.column.addWidget(self.lock)
        self.add_column(42, remotes, self._cues_panel())
        self.traffic: RowList[tuple[int, bool]] = RowList("Time", "", "Peer", "Message")
        self.pause = Button("&Pause", self.tick, checkable=True)
        self.repeats = Button("Show &repeats", self._start_again, checkable=True)
        self.detail = Note(15)
        self.traffic.picked.connect(self._show_whole)
        monitor = Panel("OSC monitor: newest first. Click a line to read it whole")
        monitor.column.addWidget(self.traffic, 1)
        monitor.column.addWidget(self.detail)
        monitor.column.addLayout(row(self.pause, self.repeats, None))
        self.add_column(58, monitor)
        self._latest: list[tuple[TrafficItem, dict[str, str]]] = []

    def _cues_panel(self) -> Panel:
        cues = self.running_show.cue_player.cues
        self.rows: RowList[int] = RowList("Beat", "To", "Sends", "", wide=2)
        self.rows.fill(
            {
                at: (", ".join(cue.on), cue.to, " ".join(map(str, (cue.send, *cue.args))), "")
                for at, cue in enumerate(cues)
            }
        )
        self.tests = [Button("Test", functools.partial(self._test, cue)) for cue in cues]
        for at, test in enumerate(self.tests):
            test.setStyleSheet("padding: 0; font-size: 14px; min-height: 18px")
            if item := self.rows.topLevelItem(at):
                self.rows.setItemWidget(item, 3, test)
        self.rows.header().setSectionResizeMode(3, QHeaderView.ResizeMode.Fixed)
        self.rows.setColumnWidth(3, 60)
        self.rows.choose(0)
        chosen = Button("&Test the chosen cue", lambda: self._test(cues[self.rows.chosen or 0]))
        chosen.setEnabled(bool(cues))
        panel = Panel("Cue map" if cues else "Cue map: none in show.toml")
        panel.column.addWidget(self.rows, 1)
        panel.column.addWidget(chosen)
        return panel

    def present(self, snapshot: Snapshot) -> None:
        locked = snapshot.state.carried_over.locked
        self.lock.setChecked(locked)
        self.lock.setText(
            f"{'Locked out: let remotes in again' if locked else 'LockRemotes remotes out'} ({keys.LOCK})"
        )

    def tick(self) -> None:
        news = self.running_show.sender.traffic.after(
            self._latest[0][0].number if self._latest else 0, self.repeats.isChecked()
        )
        if self.pause.isChecked() or not news:
            return
        self._latest = [*((each, each.told()) for each in news[: -_SHOWN - 1 : -1]), *self._latest][:_SHOWN]
        rows = {}
        for item, told in self._latest:
            rows[item.number, False] = (told["at"], told["way"], told["peer"], told["message"])
            if item.refusal:
                rows[item.number, True] = ("", "", "", item.refusal)
        self.traffic.fill(rows, {name: style.AMBER for name in rows if name[1]})

    def _start_again(self) -> None:
        self._latest = []

    def _show_whole(self) -> None:
        if chosen := self.traffic.chosen:
            self.detail.say(self.traffic.rows[chosen][-1])

    def _test(self, cue: Cue) -> None:
        self.attempt(
            lambda: self.running_show.cue_player.test(cue, self.running_show.snapshot), f"Sent {cue.send} to {cue.to}."
        )
