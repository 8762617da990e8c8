"""The live record's games, their papers and clips, the briefings, and the timecode that they are logged with."""

import functools
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from studio.app.services.past_games import GameSummary
from studio.app.services.wrap import Wrap
from studio.common.errors import Refused
from studio.common.log import local_now
from studio.common.text import dollars
from studio.common.timecode import JamSync, Stamp, read_timecode, timecode_at
from studio.show.commands import Submit
from studio.show.console_commands import SetClock
from studio.show.for_operator.wrap import UNCOMPARED, WrapStep
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.paperwork.editors_package import EditorsPackagePanel
from ui.console.panels.paperwork.wrap import STEPS_ON_OTHER_PAGES, WrapPanel
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note, ask_to_save, labelled, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList
from ui.widgets.threads.child_command import ChildCommand


class PaperworkPage(Page):
    title = "Paperwork"
    key = "Ctrl+P"

    def __init__(
        self,
        submit: Submit,
        live_games: Wrap,
        go_to: Callable[[WrapStep], None],
        ltc_stamp: Callable[[datetime], Stamp | None],
    ) -> None:
        """Builds the page. `go_to` turns to the page on which a step of the wrap is done."""
        super().__init__(submit)
        self._ltc_stamp = ltc_stamp
        self._done_at: dict[WrapStep, int | None] = {}  # how many entries the live record had when each job succeeded
        self._uncompared: set[WrapStep] = set()  # the jobs that last ran without the mirror
        self._running: tuple[WrapStep, int | None] | None = None
        self.wrap = WrapPanel(
            {
                **{step: functools.partial(go_to, step) for step in STEPS_ON_OTHER_PAGES},
                "papers": self._write,
                "audit": self._verify,
                "backup": self._back_up,
            }
        )
        self._live_games = live_games
        self._games: list[GameSummary] = []
        self._paperwork_folder = live_games.papers_folder
        self._show_flag = f"--show={live_games.folder}"
        games = self._games_panel()
        self.package = EditorsPackagePanel(live_games.folder, live_games.layouts)
        self.add_column(66, games, self.package, tall=games)
        self.add_column(34, self.wrap, self._timecode_panel(), tall=self.wrap)

    def _games_panel(self) -> Panel:
        self.rows: RowList[int] = RowList("Game", "Contestant", "Played", "Outcome", "Winnings", wide=1)
        self.job = ChildCommand()
        self.job.succeeded.connect(self._note_done)
        self.job.reported.connect(self._note_finding)
        self.write = Button("&Write the paperwork", self._write)
        self.verify = Button("&Verify the record", self._verify)
        self.clip = Button("Render this game's &clip…", self._render)
        self.briefings = Button("Write the b&riefings…", self._write_briefings)
        self.blank_briefings = Button("B&lank briefings…", lambda: self._write_briefings("--blank"))
        for button in (self.write, self.verify, self.clip, self.briefings, self.blank_briefings):
            self.job.busy.connect(button.setDisabled)
        buttons = row(self.write, Button("&Open its folder", self._open_folder), self.verify)
        panel = Panel("The live record. Rehearsals never count")
        panel.add(self.rows, buttons, row(self.briefings, self.blank_briefings, self.clip), self.job, tall=self.rows)
        return panel

    def _timecode_panel(self) -> Panel:
        self.timecode = Label(size=34, weight=600)
        self.basis = Note()
        self.house_clock = Field("14:30:00:00", in_form=True)
        self.house_clock.returnPressed.connect(self._set_to_house_clock)
        panel = Panel("Timecode")
        panel.add(
            self.timecode,
            self.basis,
            labelled("&House clock: type a time, and press Enter as it comes", self.house_clock),
            Button("Use the &time of day", lambda: self.attempt(self.submit(SetClock(None)))),
        )
        return panel

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        self.when_read(self._live_games.latest(), self._list_games)
        self.when_read(self._live_games.deliveries(), self.package.offer)
        self._show_timecode()

    def _show_timecode(self) -> None:
        now = local_now()
        from_ltc = self._ltc_stamp(now)
        rate, jam = from_ltc or Stamp(self.snapshot.identity.timecode_rate, self.snapshot.state.carried_over.jam)
        basis = f"set to the house clock on {jam.at:%d %B at %H:%M}" if jam else "from the time of day"
        self.basis.show_message(f"{rate} fps, {'from LTC' if from_ltc else basis}.")
        self.timecode.setText(timecode_at(now, rate, jam))

    def tick(self) -> None:
        self._show_timecode()
        self._list_games(self._games)  # In a rehearsal, the live record's questions are read later than its games.
        entries, to_do, has_uncompared_papers = self._live_games.progress()
        jobs: tuple[WrapStep, ...] = ("audit", "backup")
        to_do |= {step: "" for step in jobs if entries is None or self._done_at.get(step) != entries}
        uncompared: set[WrapStep] = {"papers"} if has_uncompared_papers else set()
        self.wrap.is_rehearsing = not self.snapshot.live
        self.wrap.present(to_do, bool(self.job.doing), (uncompared | self._uncompared) - to_do.keys())

    def choose_briefings_file(self) -> Path | None:
        return ask_to_save(self, "Write the briefings", self._live_games.folder / "briefings.pdf", ".pdf")

    def choose_backup_file(self) -> Path | None:
        name = f"{self._live_games.folder.resolve().name}-{local_now():%Y-%m-%d}.zip"
        return ask_to_save(self, "Back the show up, to another disk", Path.home() / name, ".zip")

    @property
    def busy_with(self) -> str:
        return self.job.doing or self.package.job.doing

    def finish(self) -> None:
        self.job.finish()
        self.package.job.finish()

    def _list_games(self, games: list[GameSummary]) -> None:
        self._games = games
        held = self._live_games.games_not_payable()
        rows = {}
        for game in games:
            outcome = "not payable" if game.number in held else game.outcome
            rows[game.number] = (str(game.number), game.contestant, game.title, outcome, dollars(game.winnings))
        self.rows.fill(rows, dict.fromkeys(held, style.ATTENTION))
        if self.rows.chosen is None and games:
            self.rows.choose(games[-1].number)

    def _write(self) -> None:
        self._running = None  # The papers themselves tell the wrap that they are written.
        self.job.start(["report", f"--out={self._paperwork_folder}", self._show_flag], "Writing the paperwork")

    def _write_briefings(self, *flags: str) -> None:
        path = self.choose_briefings_file()
        if path:
            self._running = None
            self.job.start(["briefing", f"--out={path}", self._show_flag, *flags], "Writing the briefings")

    def _verify(self) -> None:
        self._run("audit", ["verify"], "Checking the record")

    def _back_up(self) -> None:
        path = self.choose_backup_file()
        if path:
            self._run("backup", ["backup", f"--out={path}"], "Backing the show up")

    def _run(self, step: WrapStep, arguments: list[str], doing: str) -> None:
        self._running = (step, self._live_games.progress().entries)
        self._done_at.pop(step, None)  # If it fails this time, it is not done.
        self._uncompared.discard(step)
        self.job.start([*arguments, self._show_flag], doing)

    def _note_finding(self, finding: str) -> None:
        if self._running and finding == UNCOMPARED:
            self._uncompared.add(self._running[0])

    def _note_done(self) -> None:
        """Marks the step that was running as done, for the record as it stood when the step began."""
        self._live_games.look_at_papers()
        if self._running:
            step, entries = self._running
            self._done_at[step] = entries

    def _open_folder(self) -> None:
        folder = self._paperwork_folder.resolve()
        if not folder.is_dir():
            self.show_refusal("There is no paperwork yet. Write it first.")
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
            self.show_refusal(f"This desktop cannot open a folder. Look in {folder}.")
        else:
            self.note.show_message("")

    def _render(self) -> None:
        number = self.rows.chosen
        if number is None:
            return
        path = ask_to_save(self, "Render", self._live_games.folder / f"game-{number:03}.mov", ".mov")
        if path:
            self._running = None
            arguments = ["render", self._show_flag, f"--taped={number}", f"--out={path}"]
            self.job.start(arguments, f"Writing {path.name}", f"Wrote {path.name}")

    def _set_to_house_clock(self) -> None:
        now = local_now()
        now = now.replace(microsecond=now.microsecond // 1000 * 1000)  # Entries are timed to the millisecond too.
        try:
            timecode = read_timecode(self.house_clock.text(), self.snapshot.identity.timecode_rate)
        except Refused as refusal:
            self.show_refusal(refusal)
        else:
            self.attempt(self.submit(SetClock(JamSync(now, timecode))), lambda _: self.house_clock.clear())
