"""The only part of a show that handles a loading: it draws, seals, and looks into one chest at a time."""

import contextlib
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

from studio.common.errors import Refused
from studio.games.interface import Loading, Rules, Shuffle
from studio.sealing.keys import keys_for
from studio.sealing.seals import Seal, loading_in
from studio.show.booking import Booking
from studio.show.commands import SealedStart
from studio.show.game_history import GameHistory
from studio.show.state import ShowState


class Dealer:
    def __init__(
        self,
        rules_for: Callable[[Booking], Rules],
        live: bool,
        rehearsal_shuffle: Shuffle | None = None,
        physical: bool = False,
    ) -> None:
        self.rules_for, self.keys, self._must_be_printed = rules_for, keys_for(live), physical and live
        self._live = live
        self._shuffle: Shuffle = secrets.SystemRandom().shuffle
        if rehearsal_shuffle and not live:
            self._shuffle = rehearsal_shuffle

    def deal(self, state: ShowState, booking: Booking, rules: Rules, chosen: Loading = ()) -> SealedStart:
        if chosen:
            if self._live:
                raise Refused("A live loading is drawn at random and cannot be chosen. Start without one.")
            rules.opening_position(chosen)
            return SealedStart(rules, booking, self.keys.seal(chosen))
        if not rules.placeholder_loading:
            return SealedStart(rules, booking, None)
        if ahead := state.carried_over.ahead:
            if not self._suits(ahead, rules):
                raise Refused("The printed loading is for other rules, or another key. Have the officer print again.")
            return SealedStart(rules, booking, ahead)
        if self._must_be_printed:
            raise Refused("The chests are physical. Have the officer print their loading on the Chests page first.")
        return SealedStart(rules, booking, self.keys.seal(rules.draw_loading(self._shuffle)))

    def find(self, state: ShowState) -> int | None:
        """What the chest that is about to be opened began at."""
        history, pending = state.history, state.pending
        if history and history.seals and pending and isinstance(pending.move, int):
            return self.loading_of(history.seals[-1])[pending.move - 1]
        return None

    def redraw(self, history: GameHistory) -> Seal | None:
        loading = history.game.rules.draw_loading(self._shuffle, history.game.pieces.opened_values())
        return self.keys.seal(loading) if loading else None

    def draw_ahead(self, state: ShowState, rules: Rules) -> Seal:
        """Asking twice gives the same one, so that nobody can draw until they like it."""
        if (ahead := state.carried_over.ahead) and self._suits(ahead, rules):
            return ahead
        return replace(self.keys.seal(rules.draw_loading(self._shuffle)), physical=True)

    def in_play(self, state: ShowState) -> Seal:
        history = state.in_hand()
        if not history.physical or not history.seals:
            raise Refused("No game with physical chests is open, and no other loading can be printed.")
        self.keys.open(history.seals[-1])
        return replace(history.seals[-1], physical=True)

    def loading_of(self, seal: Seal) -> Loading:
        return loading_in(self.keys.open(seal))

    def openings(self, seals: Iterable[Seal]) -> list[str]:
        """A seal whose key is lost stays shut, and the report says so."""
        texts = []
        for seal in seals:
            with contextlib.suppress(Refused):
                texts.append(self.keys.open(seal))
        return texts

    def _suits(self, seal: Seal, rules: Rules) -> bool:
        return any(sorted(loading_in(text)) == sorted(rules.placeholder_loading) for text in self.openings([seal]))
