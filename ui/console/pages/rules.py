"""Edits a game's rules, with the board and the odds redrawn as they change, and saves them as a new version."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from studio.app.services.rules_editor import RulesEditor, RulesInForce
from studio.common.errors import Refused
from studio.common.log import local_now
from studio.common.text import counted, listed, percent
from studio.games.game import Game
from studio.games.interface import Rules
from studio.games.odds.calculator import Odds, odds_of
from studio.games.registry import GAMES, game_after, title_of
from studio.games.rule_files import next_version, rules_from
from studio.show.commands import Submit
from studio.show.public_view import offline_view
from studio.show.rule_changes import source_of
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.monitor import Monitor
from ui.console.panels.rules.prize_chart import PrizeChart
from ui.console.panels.rules.rules_form import RulesForm
from ui.console.panels.rules.ruling_on_rules import RulingOnRules
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList
from ui.widgets.threads.background import BackgroundJob
from ui.widgets.two_press_button import TwoPressButton
from ui.widgets.zoom import fix_size


class _Comparison(NamedTuple):
    in_force: Odds
    draft: Odds


class RulesPage(Page):
    title = "Rules"
    key = "Ctrl+E"

    def __init__(self, submit: Submit, editor: RulesEditor, theme: LoadedTheme, producer: Callable[[], str]) -> None:
        super().__init__(submit)
        self.ruling = RulingOnRules(producer)
        self._editor = editor
        self._game = next(iter(GAMES))
        self._odds_in_force: Odds | None = None  # kept so that each key press works out only the draft's
        self.form: RulesForm | None = None  # None until the rules in force have been read
        self._in_force: Rules | None = None
        self.draft: Rules | None = None  # None while the form holds a mistake
        self._drafts: dict[str, dict[str, Any]] = {}  # of the games that are not in sight
        self._given_a_currency: set[str] = set()  # the games whose rules got a new one after their draft was begun
        self._odds_job = BackgroundJob(self)
        self._odds_job.answered.connect(self._show_odds)
        self.add_column(53, self._editor_panel())
        self.add_column(47, self._preview_panel(theme))
        self._start_afresh()

    def _editor_panel(self) -> Panel:
        self.game = Button("", self._next_game, key="Alt+G")
        self._form_holder = QScrollArea(widgetResizable=True)
        self._form_holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fault = Note(15)
        self.save = TwoPressButton("&Save as a new version", self._save, self._describe_saving)
        self.ruling.who_and_why.why.returnPressed.connect(self.save.click)
        buttons = row(Button("&Edit", self._edit), Button("Start a&fresh", self._start_afresh), self.save)
        panel = Panel("A saved change applies from the next game")
        panel.add(self.game, self._form_holder, self.fault, self.ruling, buttons, tall=self._form_holder)
        return panel

    def _preview_panel(self, theme: LoadedTheme) -> Panel:
        self.preview = Monitor(theme, style.PANEL)
        self.chart = PrizeChart()
        self.figures: RowList[int] = RowList("Best play", "Mean", "Top", "Nothing", "No stop", wide=0, wraps=False)
        fix_size(self.figures, height=92)
        self.figures.setSelectionMode(self.figures.SelectionMode.NoSelection)
        self.method = Note()
        panel = Panel("Preview: not on air")
        panel.column.addWidget(self.preview, 2)
        panel.column.addWidget(self.chart, 1)
        panel.add(self.figures, self.method)
        return panel

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        self.ruling.present(snapshot.live)

    @property
    def drafts(self) -> dict[str, dict[str, Any]]:
        """Gives what has been typed and not saved, by game."""
        return self._drafts | ({self._game: self.form.data()} if self.form and self.form.is_edited else {})

    @property
    def has_unsaved_change(self) -> bool:
        return bool(self.drafts)

    def go_on_with(self, drafts: dict[str, dict[str, Any]]) -> None:
        """Takes over the drafts of the window that this one replaces, as when the show goes live."""
        self._drafts = drafts
        self._game = next(iter(drafts))
        self._start_afresh()

    def finish(self) -> None:
        self._odds_job.cancel()

    def _edit(self) -> None:
        if self.form:
            self.form.fields["title"].edit()

    def _next_game(self) -> None:
        """Turns to the next game. A draft that is not saved is kept for when this one is turned to again."""
        self._drafts = self.drafts
        self._game = game_after(self._game)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.draft = self.form = None
        self.save.setEnabled(False)
        self.attempt(self._editor.read(self._game), self._fill_form)

    def _fill_form(self, in_force: RulesInForce) -> None:
        rules = in_force.rules
        if rules.game != self._game or self.form:  # The operator has turned on again.
            return
        if in_force.fault:
            self.show_refusal(in_force.fault)
        self.game.setText(f"{title_of(rules.game)} (Alt+G changes the game)")
        self.give_keys_back()  # Otherwise the new form's first field would take the keyboard.
        version = next_version(rules.version, local_now().date().isoformat())
        form = RulesForm(rules.model_copy(update={"version": version}))
        if draft := self._drafts.pop(self._game, None):
            form.fill(draft)
            if self._game in self._given_a_currency:  # Otherwise saving the draft would bring the old one back.
                form.currency_row.choose(rules.currency)
                form.fields["version"].setText(version)
        self._given_a_currency.discard(self._game)
        form.edited.connect(lambda: self._preview_draft(form, rules))
        self.form, self._in_force = form, rules
        self._form_holder.setWidget(form)
        form.setAutoFillBackground(False)
        self._preview_draft(form, rules)

    def _preview_draft(self, form: RulesForm, in_force: Rules) -> None:
        try:
            self.draft = rules_from(form.data(), "Not yet")
        except Refused as refusal:
            self.draft = None
            self._odds_job.cancel()
            self.fault.show_message(str(refusal), fault=True)
        else:
            self.fault.show_message("")
            self.preview.cut_to(offline_view(Game.start(self.draft, self.draft.placeholder_loading), 0))
            self._odds_job.start(functools.partial(_compare, in_force, self._odds_in_force, self.draft))
        self.method.show_message("Working out the odds…" if self.draft else "")
        self.ruling.show_changes(self._editor.rules_replaced(in_force), self.draft)
        self.save.setEnabled(self.draft is not None)

    def _show_odds(self, odds: _Comparison) -> None:
        self._odds_in_force = odds.in_force
        self.chart.present(odds.in_force, odds.draft)
        rows = {0: _figures("In force", odds.in_force), 1: _figures("This draft", odds.draft)}
        self.figures.fill(rows, {0: style.MUTED, 1: style.NEXT_TEXT})
        error = max(side.by_strategy["best"].error["mean"] for side in odds)
        margin = odds.draft.rules.currency.write(round(error))
        self.method.show_message(f"Simulated: a mean is within about {margin}." if error else "These are exact.")

    def _describe_saving(self) -> str:
        draft = self.draft
        if draft is None:
            return "These rules have a fault, and cannot be saved."
        if self._field_to_fill():
            return ""  # The first press asks for it.
        ruled = f", as {self.ruling.who_and_why.by.text().strip()}'s ruling" if self.snapshot.live else ""
        changes = self.ruling.changes.text()
        words = f"Save {draft.title}, with a top prize of {draft.currency.write(draft.top_prize)}{ruled}. {changes}"
        games = [draft.game]
        if self._in_force and draft.currency != self._in_force.currency:
            games = list(GAMES)
            words += f" Every game takes this currency. {self._warning_of_games_played(draft)}".rstrip()
        printed_for = self.snapshot.state.carried_over.ahead_is_for
        if printed_for and printed_for.rule_source in map(source_of, games):
            words += f" The officer must print the loading for {printed_for.name} again."
        return words

    def _warning_of_games_played(self, draft: Rules) -> str:
        played = self.snapshot.results.games.values() if self.snapshot.live else ()
        others = sum(result.currency.sign != draft.currency.sign for result in played)
        return f"Totals will keep it apart from that of {counted(others, 'earlier game')}." if others else ""

    def _field_to_fill(self) -> Field | None:
        return self.ruling.who_and_why.first_empty_field() if self.snapshot.live else None

    def _save(self) -> None:
        draft = self.draft
        if field := self._field_to_fill():
            self.show_refusal("In a live show, a change of rules is a ruling. Type who makes it, and why.")
            field.edit()
        elif draft:
            saving = self._editor.save(draft, self.ruling.who_and_why.by.text(), self.ruling.who_and_why.why.text())
            self.attempt(saving, lambda others: self._say_saved(draft, others))

    def _say_saved(self, saved: Rules, others: list[Rules]) -> None:
        self._start_afresh()
        self.ruling.who_and_why.why.clear()
        text = f"Saved {saved.version}. It applies from the next game."
        if others:
            self._given_a_currency |= {other.game for other in others}
            text += f" The currency is also in new rules for {listed(other.title for other in others)}."
        games = {rules.game for rules in (saved, *others)}
        with_own_rules = [booking for booking in self.snapshot.still_to_play if booking.game in games and booking.rules]
        if with_own_rules:
            text += f" The rundown gives {counted(len(with_own_rules), 'game')} another rule file, which stays."
        self.note.show_message(text)


def _compare(in_force: Rules, known: Odds | None, draft: Rules, checkpoint: Callable[[], None]) -> _Comparison:
    if known is None or known.rules != in_force:
        known = odds_of(in_force, checkpoint=checkpoint)
    return _Comparison(known, odds_of(draft, checkpoint=checkpoint))


def _figures(name: str, odds: Odds) -> tuple[str, ...]:
    best = odds.by_strategy["best"]
    never_stop = odds.by_strategy["never_stop"]
    return (
        name,
        odds.rules.currency.write(round(best.mean)),
        percent(best.chance_of_top, 1),
        percent(best.chance_of_nothing, 1),
        odds.rules.currency.write(round(never_stop.mean)),
    )
