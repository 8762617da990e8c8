"""The producer's rulings, with a preview of the beat or the position that each would put on the board."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QHideEvent

from studio.app.services.contestant_editor import ContestantEditor
from studio.app.services.past_games import GameSummary, PastGames
from studio.common.errors import Refused
from studio.common.text import dollars, read_amount
from studio.games.game import Game
from studio.show.commands import Submit
from studio.show.console_commands import GiveReason, PickUp
from studio.show.for_operator.alternates import Contestant
from studio.show.game_history import GameHistory
from studio.show.public_view import offline_view
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, Ruling, SetPieces, ThrowOut
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.page import Page
from ui.console.panels.monitor import Monitor
from ui.console.panels.name_field import NameField
from ui.console.panels.rulings.position_form import PositionForm
from ui.console.panels.rulings.position_key import PositionKey
from ui.console.panels.rulings.reasons import ReasonsPanel
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, YesNo, menu, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList
from ui.widgets.two_press_button import TwoPressButton


class RulingsPage(Page):
    title = "Rulings"
    key = "Ctrl+U"

    def __init__(
        self, submit: Submit, past_games: PastGames, contestants: ContestantEditor, theme: LoadedTheme, producer: str
    ) -> None:
        super().__init__(submit)
        self.name_field = NameField(
            contestants, lambda work: self.attempt(work, self._name_corrected), self._read_games_again
        )
        self._timecodes: dict[int, str] = {}  # by seq
        self._past_games = past_games
        self._history: GameHistory | None = None  # of the game that would be ruled on. It is None while one is read.
        self._just_opened = True
        self.by = Field(in_form=True)
        self.by.setText(producer)
        self.why = Field("It can be given afterwards", in_form=True)
        self.reasons = ReasonsPanel(self._give_reason)
        self.add_column(32, self._beats_panel())
        self.add_column(39, self._pieces_panel(theme))
        self.add_column(32, self._endings_panel(), self.reasons)

    def _beats_panel(self) -> Panel:
        self.games = menu([])
        self.games.activated.connect(lambda _: self._load_chosen_game())
        self.rows: RowList[int] = RowList("Timecode", "Beat")
        self.rows.picked.connect(self._preview_beat)
        self.rewind = TwoPressButton("&Rewind to this beat", self._rewind, self._describe_rewinding)
        self.pick_up = Button("&Pick it up", self._pick_up)
        self.with_cues = YesNo("With its &cues", False)
        self.correct = Button("Correct the na&me", self.name_field.correct)
        choose_game = row(self.games, Button("Earlier &game", self._choose_earlier_game), wide=self.games)
        panel = Panel("Beats: choose with ↑ and ↓")
        panel.add(choose_game, self.name_field, self.rows, tall=self.rows)
        panel.add(row(self.rewind, self.correct), row(self.pick_up, self.with_cues))
        return panel

    def _pieces_panel(self, theme: LoadedTheme) -> Panel:
        self.preview = Monitor(theme, style.PANEL)
        self.position_key = PositionKey()
        self.position = PositionForm()
        self.position.edited.connect(self._preview_typed_position)
        self.consequence = Note(15)
        self.set_pieces = TwoPressButton("&Set the pieces", self._set_pieces, self._describe_setting_pieces)
        panel = Panel("Preview: not on air")
        panel.add(self.preview, self.position_key, self.position, self.consequence, tall=self.preview)
        panel.add(row(Button("&Edit the pieces", self.position.edit), self.set_pieces))
        return panel

    def _endings_panel(self) -> Panel:
        self.amount = Field("Amount", in_form=True)
        self.award = TwoPressButton("&Award", self._award, self._describe_award)
        self.restart = self._ending("&Throw out, restart", ThrowOut(restart=True), "Throw out and restart")
        self.throw_out = self._ending("Throw &out", ThrowOut(), "Throw out")
        self.disqualify = self._ending("Dis&qualify", Disqualify(), "Disqualify the contestant of")
        self.redraw = Button(f"Draw afresh ({keys.REDRAW})", lambda: self.rule(Redraw()))
        panel = Panel("The producer rules")
        panel.add(
            self.by.beside("&Who", 44),
            self.why.beside("Wh&y", 44),
            row(self.amount, self.award),
            row(self.restart, self.throw_out),
            row(self.disqualify, self.redraw),
        )
        return panel

    def _ending(self, label: str, ruling: Ruling, verb: str) -> TwoPressButton:
        return TwoPressButton(
            label, lambda: self.rule(ruling, confirmed=True), lambda: f"{verb} {self._game_shown()}. It pays $0."
        )

    def present(self, snapshot: Snapshot) -> None:
        """Shows a snapshot, and goes to the game in hand if the page has just opened or that game has changed."""
        in_hand = snapshot.state.history
        go_to_game_in_hand = self._just_opened or in_hand is not self.snapshot.state.history
        self._just_opened = False
        super().present(snapshot)
        self.reasons.present(snapshot.played_index)
        if go_to_game_in_hand:
            self.games.setCurrentIndex(self.games.findData(in_hand.number) if in_hand else -1)
            self._show_game(in_hand)
            self.when_read(self._past_games.latest(), self._list_games)

    def hideEvent(self, event: QHideEvent) -> None:
        self._just_opened = True

    # Choosing a game and a beat

    def _list_games(self, games: list[GameSummary]) -> None:
        chosen = self._history.number if self._history else self.games.currentData()
        self.games.clear()
        for game in reversed(games):
            self.games.addItem(f"{game.number}. {game.contestant or game.title}", game.number)
        self.games.setCurrentIndex(self.games.findData(chosen))

    def _choose_earlier_game(self) -> None:
        if self.games.count():
            self.games.setCurrentIndex((self.games.currentIndex() + 1) % self.games.count())
            self._load_chosen_game()

    def _load_chosen_game(self) -> None:
        in_hand = self.snapshot.state.history
        number = self.games.currentData()
        if in_hand is None or number == in_hand.number:
            self._show_game(in_hand)
            return

        def show_if_still_chosen(history: GameHistory) -> None:
            if self.games.currentData() == number:
                self._show_game(history)

        self._show_game(None)  # Meanwhile no ruling can fall on the game that was shown before.
        self.when_read(self._past_games.history_of(number), show_if_still_chosen)

    def _show_game(self, history: GameHistory | None) -> None:
        if history is None or self._history is None or history.number != self._history.number:
            self.amount.clear()  # It was meant for another contestant.
        self._history = history
        self.name_field.offer(Contestant(history.booking, history.number) if history else None)
        for button in (self.pick_up, self.correct):
            button.setEnabled(history is not None)
        for ruling in (self.set_pieces, self.award, self.restart, self.throw_out, self.disqualify):
            ruling.setEnabled(self._can_rule)
        self.redraw.setEnabled(bool(history and history.seals and self._is_in_hand(history)))
        self.rewind.setEnabled(False)
        if history:
            self._list_beats()
            self.rows.choose(history.beats[history.current].seq)
            self._preview_beat()
            self.when_read(self._past_games.timecodes_of(history.number), self._show_timecodes)

    @property
    def _can_rule(self) -> bool:
        """Whether the game that is shown can be ruled on now. An earlier game can be only between games."""
        history = self._history
        return history is not None and (self._is_in_hand(history) or not self.snapshot.state.unfinished)

    def _show_timecodes(self, timecodes: dict[int, str]) -> None:
        self._timecodes = timecodes
        self._list_beats()

    def _list_beats(self) -> None:
        history = self._history
        if history is None:
            return
        standing = {beat.seq for beat in history.standing_beats}
        current = history.beats[history.current].seq
        rows = {}
        colours = {current: style.AMBER}
        for beat in history.beats:
            timecode = self._timecodes.get(beat.seq, "")
            if beat.seq in standing:
                rows[beat.seq] = (timecode, beat.text)
            else:
                rows[beat.seq] = (timecode, f"Undone: {beat.text}")
                colours[beat.seq] = style.MUTED
        self.rows.fill(rows, colours)

    def _is_in_hand(self, history: GameHistory) -> bool:
        return history is self.snapshot.state.history

    # The preview

    def _preview_beat(self) -> None:
        history = self._history
        if history and self.rows.chosen:
            index = history.index_of(self.rows.chosen)
            game = history.beats[index].game
            self.rewind.setEnabled(index != history.current and self._can_rule)
            self.position.fill(game.pieces_for_next_move.position_fields())
            self._preview(game, history)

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
        if game.rules.has_loading and (history.closed or not self._is_in_hand(history)):
            self.consequence.show_message("This game is closed. Playing on from here draws its unopened chests afresh.")
        elif game.winnings is None and as_it_stands.winnings is not None:
            self.consequence.show_message(
                f"This puts the prize of {dollars(as_it_stands.winnings)} at stake again.", fault=True
            )
        else:
            self.consequence.show_message(
                "This closes a chest whose value is known." if closes_a_chest else "", fault=True
            )

    # Ruling

    def rule(self, ruling: Ruling | PickUp, confirmed: bool = False) -> None:
        """Rules on the game that this page shows."""
        ruling = replace(ruling, by=self.by.text(), why=self.why.text())
        if isinstance(ruling, Ruling) and self._history:
            ruling = replace(ruling, game=self._history.number)
        submit = self.submit_confirmed if confirmed else self.submit
        self.attempt(submit(ruling), lambda _: self._clear_reason(ruling.why))

    def _pick_up(self) -> None:
        self.rule(PickUp(self.rows.chosen or 0, waits=True, fires_cues=self.with_cues.isChecked()))
        self.with_cues.setChecked(False)  # Lights and sound are fired only when they are asked for.

    def _rewind(self) -> None:
        self.rule(Rewind(self.rows.chosen or 0), confirmed=True)

    def _describe_rewinding(self) -> str:
        """Gives the words that confirm a rewind, or "" if one press is enough.

        It takes two presses only if it changes a live result that is settled.
        """
        history = self._history
        if history is None or history.game.winnings is None or not self.snapshot.live or not self.rows.chosen:
            return ""
        return f'Rewind {history.describe()} to "{history.beats[history.index_of(self.rows.chosen)].text}".'

    def _name_corrected(self, _: None) -> None:
        self.note.show_message("The name is corrected. The record keeps the old spelling too.")
        self._read_games_again()

    def _read_games_again(self) -> None:
        self._load_chosen_game()
        self.when_read(self._past_games.latest(), self._list_games)

    def _game_shown(self) -> str:
        return self._history.describe() if self._history else "no game"

    def _describe_setting_pieces(self) -> str:
        position = "; ".join(f"{key} {text or 'none'}" for key, text in self.position.typed().items())
        return f"Set the pieces of {self._game_shown()} to: {position}."

    def _set_pieces(self) -> None:
        self.rule(SetPieces(self.position.typed()), confirmed=True)

    def _describe_award(self) -> str:
        try:
            return f"Award {dollars(read_amount(self.amount.text()))} in {self._game_shown()}."
        except Refused:
            return ""  # so that the first press asks for an amount

    def _award(self) -> None:
        try:
            self.rule(Award(read_amount(self.amount.text())), confirmed=True)
            self.amount.clear()
        except Refused as refusal:
            self.show_refusal(refusal if self.amount.text().strip() else "Type the amount, and then press Award.")
            self.amount.edit()

    def _give_reason(self, rulings: Sequence[int]) -> None:
        by = self.by.text().strip()
        why = self.why.text().strip()
        if not (by and why):
            self.show_refusal("Type who made the ruling, and why.")
            (self.why if by else self.by).edit()
            return
        for seq in rulings:
            self.attempt(self.submit(GiveReason(seq, by, why)), lambda _: self._clear_reason(why))

    def _clear_reason(self, recorded: str) -> None:
        """Empties the Why field, now that its reason is recorded.

        If the disk was slow, the operator may have begun to type another, which is left alone.
        """
        if self.why.text().strip() == recorded.strip():
            self.why.clear()
            if self.isVisible():
                self.window().setFocus()
