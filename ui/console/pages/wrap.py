"""The end of the day: the live record's games, and their papers, clips and backup."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from studio.app.services.past_games import GameSummary
from studio.app.services.wrap import Wrap
from studio.common.log import local_now
from studio.show.commands import Submit
from studio.show.for_operator.wrap import UNCOMPARED, WrapStep
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.wrap.editors_package import EditorsPackagePanel
from ui.console.panels.wrap.steps import STEPS_ON_OTHER_PAGES, WrapPanel
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, ask_to_save, row
from ui.widgets.row_list import RowList
from ui.widgets.threads.child_command import ChildCommand


class WrapPage(Page):
    title = "Wrap"
    key = "Ctrl+P"

    def __init__(self, submit: Submit, live_games: Wrap, go_to: Callable[[WrapStep], None]) -> None:
        """Builds the page. `go_to` turns to the page on which a step of the wrap is done."""
        super().__init__(submit)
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
        self.add_column(34, self.wrap)

    def _games_panel(self) -> Panel:
        self.rows: RowList[int] = RowList("Game", "Contestant", "Played", "Outcome", "Winnings", wide=1)
        self.job = ChildCommand()
        self.job.succeeded.connect(self._note_done)
        self.job.reported.connect(self._note_finding)
        self.write = Button("&Write the paperwork", self._write)
        self.verify = Button("&Verify the record", self._verify)
        self.clip = Button("This game's &clip…", self._render)
        for button in (self.write, self.verify, self.clip):
            self.job.busy.connect(button.setDisabled)
        buttons = row(self.write, Button("&Open its folder", self._open_folder), self.verify, self.clip)
        panel = Panel("The live record. Rehearsals never count")
        panel.add(self.rows, buttons, self.job, tall=self.rows)
        return panel

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        self.when_read(self._live_games.latest(), self._list_games)
        self.when_read(self._live_games.deliveries(), self.package.offer)

    def tick(self) -> None:
        self._list_games(self._games)  # In a rehearsal, the live record's questions are read later than its games.
        entries, to_do, has_uncompared_papers = self._live_games.progress()
        jobs: tuple[WrapStep, ...] = ("audit", "backup")
        to_do |= {step: "" for step in jobs if entries is None or self._done_at.get(step) != entries}
        uncompared: set[WrapStep] = {"papers"} if has_uncompared_papers else set()
        self.wrap.is_rehearsing = not self.snapshot.live
        self.wrap.present(to_do, bool(self.job.doing), (uncompared | self._uncompared) - to_do.keys())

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
            prize = game.currency.write(game.winnings)
            rows[game.number] = (str(game.number), game.contestant, game.title, outcome, prize)
        self.rows.fill(rows, dict.fromkeys(held, style.ATTENTION))
        if self.rows.chosen is None and games:
            self.rows.choose(games[-1].number)

    def _write(self) -> None:
        self._running = None  # The papers themselves tell the wrap that they are written.
        self.job.start(["report", f"--out={self._paperwork_folder}", self._show_flag], "Writing the paperwork")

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
