"""Edits a game's rules, with the board and the odds redrawn as they change, and saves them as a new version."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.text import counted, dollars, percent
from studio.games.game import Game
from studio.games.interface import Rules
from studio.games.odds.calculator import Odds, odds_of
from studio.games.registry import GAMES, game_after, title_of
from studio.games.rule_files import load_rules, next_version, rules_from
from studio.show.booking import Booking
from studio.show.public_view import offline_view
from ui.console.pages.page import Page
from ui.console.panels.monitor import Monitor
from ui.console.panels.prize_chart import PrizeChart
from ui.console.panels.rules_form import RulesForm
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.background import BackgroundJob
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, TwoPressButton, row
from ui.widgets.row_list import RowList


class RulesPage(Page):
    title, key = "Rules", "Ctrl+E"

    def __init__(self, running_show: RunningShow, loaded_theme: LoadedTheme) -> None:
        super().__init__(running_show)
        self._game = next(iter(GAMES))
        self._odds_in_force: Odds | None = None
        self.draft: Rules | None = None
        self.game, self.fault = Button("", self._next_game, key="Alt+G"), Note(15)
        self.save = TwoPressButton("&Save as a new version", self._save)
        self._holder = QScrollArea(widgetResizable=True)
        self._holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        edit = Button("&Edit", lambda: self.form.fields["title"].edit())
        editor = Panel("A saved change applies from the next game")
        editor.column.addWidget(self.game)
        editor.column.addWidget(self._holder, 1)
        editor.column.addWidget(self.fault)
        editor.column.addLayout(row(edit, Button("Start a&fresh", self._begin), self.save))
        self.preview, self.chart, self.method = Monitor(loaded_theme, style.PANEL), PrizeChart(), Note()
        self.figures: RowList[int] = RowList(
            "With best play", "Mean prize", "Top prize", "Nothing", "Never stops", wide=0
        )
        self.figures.setFixedHeight(86)
        self.figures.setSelectionMode(self.figures.SelectionMode.NoSelection)
        effect = Panel("Preview: not on air")
        for each, share in ((self.preview, 2), (self.chart, 1), (self.figures, 0), (self.method, 0)):
            effect.column.addWidget(each, share)
        self.add_column(53, editor)
        self.add_column(47, effect)
        self._odds_job = BackgroundJob(running_show.log, self)
        self._odds_job.answered.connect(self._show_odds)
        self._begin()

    def finish(self) -> None:
        self._odds_job.ask(None)

    def _next_game(self) -> None:
        self._game = game_after(self._game)
        self._begin()

    def _begin(self) -> None:
        self._in_force = load_rules(self._game)  # and saving is then the cure for a broken file
        self.attempt(lambda: setattr(self, "_in_force", self.running_show.rules_for(Booking(game=self._game))))
        version = next_version(self._in_force.version, self.running_show.log.now().date().isoformat())
        self.game.setText(f"{title_of(self._game)} (Alt+G changes the game)")
        self.window().setFocus()
        self.form = RulesForm(self._in_force.model_copy(update={"version": version}))
        self._holder.setWidget(self.form)
        self.form.setAutoFillBackground(False)
        self.form.edited.connect(self._redraw)
        self._redraw()

    def _redraw(self) -> None:
        try:
            self.draft = draft = rules_from(self.form.data(), "Not yet")
        except Refused as refusal:
            self.draft = None
            self.fault.say(str(refusal), fault=True)
        else:
            self.fault.say("")
            self.preview.cut_to(offline_view(Game.start(draft, draft.placeholder_loading), 0))
            self._odds_job.ask(functools.partial(self._work_out, self._in_force, draft))
        self.method.say("Working out the odds…" if self.draft else "")
        self.save.setEnabled(self.draft is not None)

    def _work_out(self, in_force: Rules, draft: Rules, checkpoint: Callable[[], None]) -> tuple[Odds, Odds]:
        if (known := self._odds_in_force) is None or known.rules != in_force:
            self._odds_in_force = known = odds_of(in_force, checkpoint=checkpoint)
        return known, odds_of(draft, checkpoint=checkpoint)

    def _show_odds(self, both: tuple[Odds, Odds]) -> None:
        now, draft = ((each.ways["best"], each.rules.top_prize) for each in both)
        self.chart.present(now, draft)
        rows = {}
        for index, (name, odds) in enumerate(zip(("In force", "This draft"), both, strict=True)):
            best, bold = odds.ways["best"], odds.ways["never_stop"]
            rows[index] = (
                name,
                dollars(round(best.mean)),
                percent(best.top, 1),
                percent(best.nothing, 1),
                dollars(round(bold.mean)),
            )
        self.figures.fill(rows, {0: style.MUTED, 1: style.AMBER})
        error = max(each.ways["best"].error["mean"] for each in both)
        self.method.say(f"Simulated: a mean is within about {dollars(round(error))}." if error else "These are exact.")

    def _save(self) -> None:
        if (draft := self.draft) and self.attempt(functools.partial(self.running_show.adopt_rules, draft)):
            self._begin()
            own = sum(bool(each.rules) for each in self.running_show.controller.coming() if each.game == draft.game)
            others = f" The rundown gives {counted(own, 'game')} another rule file, which stays." * bool(own)
            self.note.say(f"Saved {draft.version}. It applies from the next game.{others}")
