"""The live record's games, their papers and clips, and the timecode that they are logged with."""

import contextlib

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.text import dollars
from studio.common.timecode import JamSync, read_timecode
from studio.journal.reader import JournalReader
from studio.journal.show_folder import journal_path
from studio.show.commands import SetClock
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets.basic import Label, Panel
from ui.widgets.child_command import ChildCommand
from ui.widgets.controls import Button, Note, ask_to_save, labelled, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList

_LISTED_GAMES = 100


class PaperworkPage(Page):
    title, key = "Paperwork", "Ctrl+P"

    def __init__(self, running_show: RunningShow) -> None:
        super().__init__(running_show)
        self._out, self._show = running_show.folder / "paperwork", f"--show={running_show.folder}"
        self.rows: RowList[int] = RowList("Game", "Contestant", "Played", "Outcome", "Winnings", wide=1)
        self.job, self.warning = ChildCommand(), Note(16)
        self.write = Button("&Write the paperwork", self._write)
        self.verify = Button(
            "&Verify the record", lambda: self.job.start(["verify", self._show], "Checking the record")
        )
        self.clip = Button("Render this game as a &clip…", self._render)
        folder = Button("&Open its folder", lambda: self.attempt(self._open_folder))
        games = Panel("The live record. Rehearsals never count")
        games.column.addWidget(self.rows, 1)
        games.column.addWidget(self.warning)
        games.column.addLayout(row(self.write, folder, self.verify, self.clip))
        games.column.addWidget(self.job)
        for each in (self.write, self.verify, self.clip):
            self.job.busy.connect(each.setDisabled)
        self.now, self.house, self.basis = Label(size=34, weight=600), Field("14:30:00:00", in_form=True), Note()
        self.house.returnPressed.connect(self._jam)
        clock = Panel("Timecode")
        clock.column.addWidget(self.now)
        clock.column.addWidget(self.basis)
        clock.column.addLayout(labelled("&House clock: type a time, and press Enter as it comes", self.house))
        clock.column.addWidget(
            Button("Use the &time of day", lambda: self.attempt(lambda: running_show.do(SetClock(None))))
        )
        clock.column.addStretch()
        self.add_column(7, games)
        self.add_column(3, clock)

    def present(self, snapshot: Snapshot) -> None:
        self.attempt(self._list_games)
        jam, history = snapshot.state.carried_over.jam, snapshot.state.history
        basis = f"set to the house clock on {jam.at:%d %B at %H:%M}" if jam else "from the time of day"
        self.basis.say(f"{self.running_show.settings.timecode} fps, {basis}.")
        unexplained = bool(self.running_show.controller.played_index.unexplained)
        sealed = bool(history and history.seals and not snapshot.state.unfinished)
        warnings = {
            "A ruling has no reason yet: see the Rulings page.": unexplained,
            "The last game is still sealed: close it on the Chests page.": sealed,
        }
        self.warning.say(
            " ".join(text for text, holds in warnings.items() if holds and self.running_show.live), fault=True
        )

    def tick(self) -> None:
        self.now.setText(self.running_show.controller.timecode(self.running_show.log.now()))

    @property
    def busy_with(self) -> str:
        return self.job.doing

    def finish(self) -> None:
        self.job.finish()

    def _list_games(self) -> None:
        if not (path := journal_path(self.running_show.folder, live=True)).exists():
            return
        with contextlib.closing(JournalReader(path)) as record:
            results = {entry["game"]: entry["result"] for entry in record.endings(_LISTED_GAMES)}
        self.rows.fill(
            {
                number: (
                    str(number),
                    each["contestant"],
                    each["title"],
                    each["outcome"],
                    dollars(each["winnings"] or 0),
                )
                for number, each in results.items()
            }
        )
        if self.rows.chosen is None:
            self.rows.choose(max(results, default=None))

    def _write(self) -> None:
        self.job.start(["report", self._show, f"--out={self._out}", "--child"], "Writing the paperwork")

    def _open_folder(self) -> None:
        if not self._out.is_dir():
            raise Refused("There is no paperwork yet. Write it first.")
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._out.resolve())):
            raise Refused(f"This desktop cannot open a folder. Look in {self._out.resolve()}.")

    def _render(self) -> None:
        number = self.rows.chosen
        if number and (path := ask_to_save(self, "Render", self.running_show.folder / f"game-{number:03}.mov", ".mov")):
            flags = [self._show, f"--taped={number}", f"--out={path}", "--child"]
            self.job.start(["render", *flags], f"Writing {path.name}", f"Wrote {path.name}")

    def _jam(self) -> None:
        now, rate = self.running_show.log.now(), self.running_show.settings.timecode
        now = now.replace(microsecond=now.microsecond // 1000 * 1000)  # as entries are timed
        if self.attempt(lambda: self.running_show.do(SetClock(JamSync(now, read_timecode(self.house.text(), rate))))):
            self.house.clear()
