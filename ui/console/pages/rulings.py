"""The producer's rulings, with a preview of the beat or the position that each would put on the board."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QVBoxLayout

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.text import dollars, read_amount
from studio.games.game import Game
from studio.journal.replay import history_of_game
from studio.show.commands import GiveReason, PickUp
from studio.show.game_history import GameHistory
from studio.show.public_view import offline_view
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, Ruling, SetPieces, ThrowOut
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.console.panels.monitor import Monitor
from ui.console.panels.reasons import ReasonsPanel
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, TwoPressButton, menu, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList

_LISTED_GAMES = 100


class RulingsPage(Page):
    title, key = "Rulings", "Ctrl+U"

    def __init__(self, running_show: RunningShow, loaded_theme: LoadedTheme) -> None:
        super().__init__(running_show)
        self._play: GameHistory | None = None
        self._shown: object = None
        self.by, self.why = Field(in_form=True), Field("It can be given afterwards", in_form=True)
        self.by.setText(running_show.settings.producer)
        self.add_column(32, self._beats_panel())
        self.add_column(39, self._pieces_panel(loaded_theme))
        self.reasons = ReasonsPanel(running_show.controller.played_index, self._explain)
        self.add_column(32, self._endings_panel(), self.reasons)

    def _beats_panel(self) -> Panel:
        self.games = menu([])
        self.rows: RowList[int] = RowList("Entry", "Beat")
        self.rewind = Button("&Rewind to this beat", lambda: self.rule(Rewind(self.rows.chosen or 0)))
        self.pick_up = Button("&Pick it up", lambda: self.rule(PickUp(self.rows.chosen or 0)))
        self.games.activated.connect(lambda _: self._load())
        self.rows.picked.connect(self._preview_beat)
        panel = Panel("Beats: choose with ↑ and ↓")
        panel.column.addLayout(row(self.games, Button("Earlier &game", self._earlier_game), wide=self.games))
        panel.column.addWidget(self.rows, 1)
        panel.column.addLayout(row(self.rewind, self.pick_up))
        return panel

    def _pieces_panel(self, loaded_theme: LoadedTheme) -> Panel:
        self.preview, self.verdict = Monitor(loaded_theme, style.PANEL), Note(15)
        self.preview.setMaximumHeight(306)
        self.pieces: dict[str, Field] = {}
        self._form = QVBoxLayout()
        self.place = TwoPressButton("&Set the pieces", lambda: self.rule(SetPieces(self._layout())))
        edit = Button("&Edit the pieces", lambda: next(iter(self.pieces.values()), self.why).edit())
        panel = Panel("Preview: not on air")
        panel.column.addWidget(self.preview, 5)
        panel.column.addLayout(self._form)
        panel.column.addWidget(self.verdict)
        panel.column.addStretch(1)
        panel.column.addLayout(row(edit, self.place))
        return panel

    def _endings_panel(self) -> Panel:
        self.amount = Field("Amount", in_form=True)
        self.award = TwoPressButton("&Award", self._award)
        self.restart = TwoPressButton("&Throw out, restart", lambda: self.rule(ThrowOut(restart=True)))
        self.void = TwoPressButton("Throw &out", lambda: self.rule(ThrowOut()))
        self.disqualify = TwoPressButton("Dis&qualify", lambda: self.rule(Disqualify()))
        self.redraw = Button(f"Draw afresh ({keys.REDRAW})", lambda: self.rule(Redraw()))
        panel = Panel("The producer rules")
        for name, field in (("&Who", self.by), ("Wh&y", self.why)):
            panel.column.addWidget(field.beside(name, 44))
        panel.column.addLayout(row(self.amount, self.award))
        panel.column.addLayout(row(self.restart, self.void))
        panel.column.addLayout(row(self.disqualify, self.redraw))
        return panel

    def rule(self, ruling: Ruling | PickUp) -> None:
        """On the game that this page shows."""
        ruling = replace(ruling, by=self.by.text(), why=self.why.text())
        if isinstance(ruling, Ruling) and self._play:
            ruling = replace(ruling, game=self._play.number)
        if self.attempt(lambda: self.running_show.do(ruling)):
            self.why.clear()
            self.window().setFocus()

    def present(self, snapshot: Snapshot) -> None:
        self.reasons.present()
        if (in_hand := snapshot.state.history) is not self._shown or in_hand is None:
            self._shown = in_hand
            with self.running_show.read_record() as record:
                latest = record.endings(_LISTED_GAMES)
            self.games.clear()
            for entry in reversed(latest):
                self.games.addItem(
                    f"{entry['game']}. {entry['result']['contestant'] or entry['result']['title']}", entry["game"]
                )
            self.games.setCurrentIndex(self.games.findData(in_hand and in_hand.number))
            self._load()

    def hideEvent(self, event: object) -> None:
        self._shown = None  # it opens on the game in hand

    def _earlier_game(self) -> None:
        self.games.setCurrentIndex((self.games.currentIndex() + 1) % max(1, self.games.count()))
        self._load()

    def _load(self) -> None:
        history, number = self.running_show.snapshot.state.history, self.games.currentData()
        if history and number and number != history.number:
            with self.running_show.read_record() as record:
                history = history_of_game(record, number)
        self._play = history
        for each in (self.pick_up, self.place, self.award, self.restart, self.void, self.disqualify):
            each.setEnabled(history is not None)
        self.redraw.setEnabled(bool(history and history.seals and history is self.running_show.snapshot.state.history))
        self.rewind.setEnabled(False)
        if history:
            stands = {beat.seq for beat in history.standing_beats}
            rows = {
                beat.seq: (str(beat.seq), beat.text if beat.seq in stands else f"Undone: {beat.text}")
                for beat in history.beats
            }
            now = history.beats[history.current].seq
            self.rows.fill(rows, dict.fromkeys(rows.keys() - stands, style.MUTED) | {now: style.AMBER})
            self.rows.choose(now)
            self._preview_beat()

    def _preview_beat(self) -> None:
        if (history := self._play) and self.rows.chosen:
            index = history.index_of(self.rows.chosen)
            game = history.beats[index].game
            self.rewind.setEnabled(index != history.current)
            self._fill_form(game)
            self._preview(game, history)

    def _fill_form(self, game: Game) -> None:
        layout = {field.key: field.text for field in game.pieces_for_next_move.position_fields()}
        if list(layout) != list(self.pieces):
            while item := self._form.takeAt(0):
                if widget := item.widget():
                    widget.deleteLater()
            self.pieces = {name: Field(in_form=True) for name in layout}
            for name, field in self.pieces.items():
                self._form.addWidget(field.beside(name))
                field.textEdited.connect(self._preview_pieces)
        for name, field in self.pieces.items():
            field.setText(layout[name])

    def _layout(self) -> dict[str, str]:
        return {name: field.text() for name, field in self.pieces.items()}

    def _preview_pieces(self) -> None:
        try:
            if history := self._play:
                self._preview(history.game.with_pieces_set(self._layout()), history)
        except Refused as refusal:
            self.verdict.say(str(refusal), fault=True)

    def _preview(self, game: Game, history: GameHistory) -> None:
        self.preview.cut_to(offline_view(game, 0, history.booking.contestant))
        closing = history.game.pieces.opened_values().keys() - game.pieces.opened_values().keys()
        if history.game.rules.placeholder_loading and (
            history.closed or history is not self.running_show.snapshot.state.history
        ):
            self.verdict.say("This game is closed. Playing on from here draws its unopened chests afresh.")
        elif game.winnings is None and history.game.winnings is not None:
            self.verdict.say(f"This puts the prize of {dollars(history.game.winnings)} at stake again.", fault=True)
        else:
            self.verdict.say("This closes a chest whose value is known." if closing else "", fault=True)

    def _award(self) -> None:
        if self.attempt(lambda: read_amount(self.amount.text())):
            self.rule(Award(read_amount(self.amount.text())))

    def _explain(self, rulings: Sequence[int]) -> None:
        by, why = self.by.text().strip(), self.why.text().strip()
        if not (by and why):
            self.note.say("Type who made the ruling, and why.", fault=True)
            (self.why if by else self.by).edit()
        elif all(self.attempt(functools.partial(self.running_show.do, GiveReason(seq, by, why))) for seq in rulings):
            self.why.clear()
            self.window().setFocus()
