"""The producer's rulings, each with a preview of what it would put on the board and do to the prize."""

import functools
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout

from studio.app.services.contestant_editor import ContestantEditor
from studio.app.services.past_games import PastGames
from studio.common.errors import Refused
from studio.common.money import Currency
from studio.games.game import Game
from studio.games.registry import title_of
from studio.show.commands import Submit
from studio.show.console_commands import PickUp
from studio.show.for_operator.alternates import Contestant
from studio.show.for_operator.ruling_prompts import describe_effect
from studio.show.game_history import GameHistory
from studio.show.public_view import offline_view
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, Ruling, SetPieces, ThrowOut, cost_of
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.console.panels.monitor import CaptionedScreen, Monitor, Programme, ScreenRow
from ui.console.panels.name_field import NameField
from ui.console.panels.rulings.beat_list import BeatList
from ui.console.panels.rulings.late_reason import LateReason
from ui.console.panels.rulings.position_form import PositionForm
from ui.console.panels.rulings.position_key import PositionKey
from ui.console.panels.who_and_why import WhoAndWhy
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, YesNo, menu, row
from ui.widgets.field import Field
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton

MakeRuling = Callable[[], Ruling]
"""The type of a function that makes a ruling from what is typed or chosen, or raises `Refused`."""


class RulingsPage(Page):
    title = "Rulings"
    key = "Ctrl+U"
    shows_the_game = True

    def __init__(
        self,
        submit: Submit,
        past_games: PastGames,
        contestants: ContestantEditor,
        theme: LoadedTheme,
        on_air: Monitor,
        producer: Callable[[], str],
    ) -> None:
        super().__init__(submit)
        self.name_field = NameField(
            contestants, lambda work: self.attempt(work, self._name_corrected), lambda: self.note.show_message("")
        )
        self._past_games = past_games
        self._number = 0  # of the game that is chosen
        self._history: GameHistory | None = None  # of that game. It is None while an earlier one is read.
        self._just_opened = True
        self._games_listed: dict[int, str] = {}
        self.who_and_why = WhoAndWhy(producer, "Now, or on the Settle page")
        self.preview = Monitor(theme, style.PANEL)
        self.programme = Programme(on_air.second_screen())
        preview = CaptionedScreen(self.preview)
        preview.caption.setText("PREVIEW · the chosen beat or pieces")
        preview.caption.set_colours(style.TEXT, style.NEXT)
        forms = row(self._pieces_panel(), self._producer_panel())
        forms.setSpacing(style.GAP)
        beside_the_beats = QVBoxLayout()
        beside_the_beats.addWidget(ScreenRow(preview, self.programme), 100)
        beside_the_beats.addLayout(forms, 1)
        self.add_column(30, self._beats_panel())
        self.columns.addLayout(beside_the_beats, 70)

    def _beats_panel(self) -> Panel:
        self.games = menu([])
        self.games.activated.connect(lambda _: self.choose_game(self.games.currentData()))
        self.rows: BeatList = BeatList()
        self.rows.picked.connect(self._preview_beat)
        self.cost_of_rewinding = _cost_label(42)
        self.rewind = self._ruling_button("&Rewind to this beat", self._rewinding, self._describe_rewinding)
        self.pick_up = Button("&Pick it up", self._pick_up)
        self.with_cues = YesNo("With its &cues", False)
        self.correct = Button("Correct the na&me", self.name_field.correct)
        self.alternate = Button("A&lternate", self.name_field.replace_contestant)
        self.late_reason = LateReason(self, self.who_and_why)
        choose_game = row(self.games, Button("Earlier &game", self._choose_earlier_game), wide=self.games)
        panel = _compact_panel()
        panel.add(choose_game, row(self.correct, self.alternate, wide=self.correct), self.name_field)
        panel.add(self.rows, self.cost_of_rewinding, tall=self.rows)
        panel.add(self.rewind, row(self.pick_up, self.with_cues), self.late_reason)
        return panel

    def _pieces_panel(self) -> Panel:
        self.position_key = PositionKey()
        self.position = PositionForm()
        self.position.edited.connect(self._preview_typed_position)
        self.consequence = Note(15)
        self.set_pieces = self._ruling_button(
            "Set the p&ieces", lambda: SetPieces(self.position.typed()), self._describe_setting_pieces
        )
        panel = _compact_panel()
        panel.add(self.position_key, self.position, self.consequence)
        panel.column.addStretch()
        panel.add(row(Button("&Edit the pieces", self.position.edit), self.set_pieces))
        return panel

    def _producer_panel(self) -> Panel:
        self.standing = FittedLabel(17, 600, height=24)
        self.amount = Field("An amount", in_form=True)
        self.amount.textChanged.connect(self._show_costs)
        self.amount.textEdited.connect(lambda: self.forget_refusal())
        self.award = self._award_button("&Award instead", adds=False)
        self.add_award = self._award_button("A&dd on top", adds=True)
        self.cost_of_award, self.cost_of_adding = _cost_label(36), _cost_label(36)
        self.restart = self._ending("&Throw out, restart", ThrowOut(restart=True), "Throw out and restart")
        self.throw_out = self._ending("Throw &out", ThrowOut(), "Throw out")
        self.disqualify = self._ending("Dis&qualify", Disqualify(), "Disqualify the contestant of")
        self.redraw = Button(f"Draw afresh ({keys.REDRAW})", self._redraw)
        panel = _compact_panel()
        panel.add(self.standing, self.who_and_why, self.amount.beside("Award", 34))
        panel.add(row(self.award, self.add_award), row(self.cost_of_award, self.cost_of_adding))
        panel.column.addStretch()
        panel.add(row(self.restart, self.throw_out), row(self.disqualify, self.redraw))
        return panel

    def _award_button(self, label: str, adds: bool) -> TwoPressButton:
        def describe(game: str) -> str:
            amount = self._currency.write(self._awarding(adds).amount)
            return f"Add {amount} to the prize of {game}." if adds else f"Award {amount} in {game}."

        button = self._ruling_button(label, lambda: self._awarding(adds), describe)
        button.pressed.connect(self._ask_for_amount)
        return button

    def _ask_for_amount(self) -> None:
        if not self.amount.text().strip():
            self.amount.edit()

    def _ending(self, label: str, ruling: Ruling, verb: str) -> TwoPressButton:
        return self._ruling_button(label, lambda: ruling, lambda game: f"{verb} {game}.")

    def _ruling_button(self, label: str, make: MakeRuling, describe: Callable[[str], str]) -> TwoPressButton:
        """Makes a button whose first press says what its ruling would do. One that would be refused says why at once.

        `describe` is given the game in words. It gives "" if one press is enough.
        """

        def words() -> str:
            if self._history is None:
                return ""
            try:
                effect = describe_effect(make(), self._history, self.snapshot.state)
            except Refused:
                return ""
            action = describe(self._history.describe())
            return f"{action} {effect}" if action else ""

        return TwoPressButton(label, functools.partial(self._rule, make), words)

    def present(self, snapshot: Snapshot) -> None:
        """Shows a snapshot, and goes to the game in hand if the page has just opened or another game is in hand."""
        before = None if self._just_opened else self.snapshot
        self._just_opened = False
        super().present(snapshot)
        self.programme.present(snapshot)
        self._list_games()
        number = _number_in_hand(snapshot)
        if before is None or number != _number_in_hand(before):
            self.choose_game(number)
        elif before.played_index.people != snapshot.played_index.people:
            self.choose_game(self._number)
        elif self._number == number:
            self._follow_game_in_hand(snapshot.state.history)
        self._enable_buttons()

    def hideEvent(self, event: QHideEvent) -> None:
        self._just_opened = True

    # Choosing a game

    def choose_game(self, number: int) -> None:
        """Turns to a game, and reads it afresh if it is an earlier one."""
        if number != self._number:
            self.amount.clear()  # It was meant for another contestant.
        self._number = number
        self.games.setCurrentIndex(self.games.findData(number))
        if self._shows_game_in_hand:
            self._show_game(self.snapshot.state.history)
            return

        def show_if_still_chosen(history: GameHistory) -> None:
            if self._number == number and not self._shows_game_in_hand:
                self._show_game(history)

        self._show_game(None)  # Meanwhile no ruling can fall on the game that was shown before.
        self.when_read(self._past_games.history_of(number), show_if_still_chosen)

    @property
    def _shows_game_in_hand(self) -> bool:
        return self._number == _number_in_hand(self.snapshot)

    def _list_games(self) -> None:
        results, players = self.snapshot.results.games, self.snapshot.played_index.people.players
        names = {number: f"{number}. {players[number].name or title_of(results[number].game)}" for number in results}
        if names == self._games_listed:
            return
        self._games_listed = names
        self.games.clear()
        for number in reversed(names):
            self.games.addItem(names[number], number)
        self.games.setCurrentIndex(self.games.findData(self._number))

    def _choose_earlier_game(self) -> None:
        if self.games.count():
            self.choose_game(self.games.itemData((self.games.currentIndex() + 1) % self.games.count()))

    def _follow_game_in_hand(self, history: GameHistory | None) -> None:
        """Shows the game afresh if it has had a beat. A throw that only waits must not wipe what is chosen or typed."""
        shown = self._history
        if history and shown and (history.beats, history.current) == (shown.beats, shown.current):
            self._history = history
        elif history is not shown:
            self._show_game(history)

    def _show_game(self, history: GameHistory | None) -> None:
        self._history = history
        self.name_field.offer(Contestant(history.booking, history.number) if history else None)
        standing = history.describe() if history else ""
        self.standing.setText(standing[:1].upper() + standing[1:])
        if history:
            self.rows.show_game(history)
            self.when_read(self._past_games.timecodes_of(history.number), self.rows.show_timecodes)
        self._preview_beat()

    def _enable_buttons(self) -> None:
        history = self._history
        self.late_reason.present(self.snapshot, self._number)
        is_between_games = not self.snapshot.state.unfinished  # Only then can an earlier game be ruled on.
        can_rule = history is not None and (self._shows_game_in_hand or is_between_games)
        for button in (self.pick_up, self.correct, self.alternate):
            button.setEnabled(history is not None)
        for ruling in (self.set_pieces, self.award, self.add_award, self.restart, self.throw_out, self.disqualify):
            ruling.setEnabled(can_rule)
        self.redraw.setEnabled(bool(history and history.seals and self._shows_game_in_hand))
        self.rewind.setEnabled(bool(can_rule and history and self.rows.chosen != history.beats[history.current].seq))

    # What a ruling would do

    def _preview_beat(self) -> None:
        history = self._history
        if history and self.rows.chosen:
            game = history.beats[history.index_of(self.rows.chosen)].game
            self.position.fill(game.pieces_for_next_move.position_fields())
            self._preview(game, history)
        self._enable_buttons()
        self._show_costs()

    def _preview_typed_position(self) -> None:
        if self._history is None:
            return
        try:
            self._preview(self._history.game.with_pieces_set(self.position.typed()), self._history)
        except Refused as refusal:
            self.consequence.show_message(str(refusal), fault=True)

    def _preview(self, game: Game, history: GameHistory) -> None:
        """Shows `game`, and says what it would mean to put it in place of the game as it stands."""
        self.preview.cut_to(offline_view(game, 0, history.booking.contestant))
        self.position_key.fill(game.pieces_for_next_move.position_key())
        as_it_stands = history.game
        closes_a_chest = as_it_stands.pieces.opened_values().keys() - game.pieces.opened_values().keys()
        if game.rules.has_loading and (history.closed or not self._shows_game_in_hand):
            self.consequence.show_message("This game is closed. Playing on from here draws its unopened chests afresh.")
        elif game.winnings is None and as_it_stands.winnings is not None:
            prize = as_it_stands.currency.write(as_it_stands.winnings)
            self.consequence.show_message(f"This puts the prize of {prize} at stake again.", fault=True)
        else:
            self.consequence.show_message(
                "This closes a chest whose value is known." if closes_a_chest else "", fault=True
            )

    def _show_costs(self) -> None:
        history = self._history
        for label, adds in ((self.cost_of_award, False), (self.cost_of_adding, True)):
            try:
                label.setText(cost_of(self._awarding(adds), history) if history and self.amount.text() else "")
            except Refused as refusal:
                label.setText(str(refusal))
        try:
            effect = describe_effect(self._rewinding(), history, self.snapshot.state) if history else ""
        except Refused:  # The game is at that beat.
            effect = ""
        self.cost_of_rewinding.setText(effect)

    def _rewinding(self) -> Rewind:
        return Rewind(self.rows.chosen or 0)

    def _describe_rewinding(self, game: str) -> str:
        """Gives the words that confirm a rewind. It takes two presses only if it changes a settled live result."""
        history = self._history
        if history is None or history.game.winnings is None or not self.snapshot.live:
            return ""
        return f'Rewind {game} to "{history.beats[history.index_of(self._rewinding().to)].text}".'

    @property
    def _currency(self) -> Currency:
        return self._history.game.currency if self._history else self.snapshot.currency

    def _awarding(self, adds: bool) -> Award:
        if not self.amount.text().strip():
            raise Refused("Type the amount to award first.")
        return Award(self._currency.read(self.amount.text()), adds)

    def _describe_setting_pieces(self, game: str) -> str:
        position = "; ".join(f"{key} {text or 'none'}" for key, text in self.position.typed().items())
        return f"Set the pieces of {game} to: {position}."

    # Ruling

    def _rule(self, make: MakeRuling) -> None:
        """Rules on the game that this page shows."""
        history = self._history
        if history is None:
            return
        by, why = self.who_and_why.typed()
        try:
            ruling = replace(make(), by=by, why=why, game=history.number)
            cost_of(ruling, history)  # A ruling whose cost could not be shown is never sent.
        except Refused as refusal:
            self.show_refusal(refusal)
            return
        ruled = self.submit_confirmed(ruling)
        self.attempt(ruled, lambda _: self.who_and_why.forget(why))
        self.amount.clear()
        if not self._shows_game_in_hand:
            self._show_game(None)  # The board has no new beat, so only this stops a second ruling on the old prize.
            when_done(ruled, self, lambda _: self.choose_game(self._number))

    def _redraw(self) -> None:
        by, why = self.who_and_why.typed()
        self.attempt(self.submit(Redraw(by=by, why=why)), lambda _: self.who_and_why.forget(why))

    def _pick_up(self) -> None:
        self.give_keys_back()  # Space plays it.
        self.attempt(self.submit(PickUp(self.rows.chosen or 0, waits=True, fires_cues=self.with_cues.isChecked())))
        self.with_cues.setChecked(False)  # Lights and sound are fired only when they are asked for.

    def _name_corrected(self, _: None) -> None:
        self.note.show_message("The name is corrected. The record keeps the old spelling too.")


def _number_in_hand(snapshot: Snapshot) -> int:
    return snapshot.state.history.number if snapshot.state.history else 0


def _compact_panel() -> Panel:
    panel = Panel()
    panel.column.setContentsMargins(10, 8, 10, 10)
    panel.column.setSpacing(5)
    return panel


def _cost_label(height: int) -> FittedLabel:
    label = FittedLabel(16, 600, height=height)
    label.setContentsMargins(0, 0, 8, 0)
    label.set_colours(style.NEXT_TEXT)
    return label
