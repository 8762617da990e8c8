"""The only part of a show that handles a loading: it draws one, seals it, looks into one chest, and opens the seal.

The show's state holds seals and never a loading, so no screen, log or packet that is made from the state can give a
chest away. When a pick is taken, the dealer decrypts the seal and gives out that one value.
"""

import contextlib
import random
from collections.abc import Iterable
from dataclasses import replace

from studio.common.errors import Refused
from studio.games.interface import Loading, OpenedValues, Rules, Shuffle
from studio.sealing.keys import keys_for
from studio.sealing.seals import Seal, loading_in


class Dealer:
    """Draws, seals and looks into loadings. It keeps no state, so any thread may use it."""

    def __init__(
        self,
        live: bool,
        rehearsal_shuffle: Shuffle | None = None,
        physical_chests: bool = False,
        chance: random.Random | None = None,
    ) -> None:
        self.keys = keys_for(live)
        self._live = live
        self._must_be_printed = physical_chests and live
        self._shuffle: Shuffle = (chance or random.SystemRandom()).shuffle
        if rehearsal_shuffle and not live:
            self._shuffle = rehearsal_shuffle

    def seal_new_game(self, rules: Rules, printed_ahead: Seal | None, chosen: Loading = ()) -> Seal | None:
        """Draws and seals a new game's loading, or gives None for a game that hides nothing.

        A loading that the officer has printed ahead is used in place of a new one. The caller checks whose it is.
        """
        if chosen:
            if self._live:
                raise Refused("A live loading is drawn at random and cannot be chosen. Start without one.")
            rules.opening_position(chosen)  # This refuses a loading that does not suit the rules.
            return self.keys.seal(chosen)
        if not rules.has_loading:
            return None
        self.check_chests_are_ready(rules, printed_ahead)
        return printed_ahead or self.keys.seal(rules.draw_loading(self._shuffle))

    def check_chests_are_ready(self, rules: Rules, printed_ahead: Seal | None) -> None:
        if rules.has_loading and printed_ahead and not self.can_open(printed_ahead):
            raise Refused("This machine lacks the printed loading's key. Bring it, or have the officer print again.")
        if rules.has_loading and not printed_ahead and self._must_be_printed:
            raise Refused("The chests are physical. Have the officer print their loading on the Chests page first.")

    def seal_for_printing(self, rules: Rules) -> Seal:
        return replace(self.keys.seal(rules.draw_loading(self._shuffle)), physical=True)

    def redraw(self, rules: Rules, opened: OpenedValues) -> Seal | None:
        """Shuffles the unopened chests again, and leaves the opened ones as they were found."""
        return self.keys.seal(rules.draw_loading(self._shuffle, opened)) if rules.has_loading else None

    def loading_of(self, seal: Seal) -> Loading:
        return loading_in(self.keys.decrypt(seal))

    def value_behind(self, seal: Seal, move: int) -> int:
        return self.loading_of(seal)[move - 1]

    def open_seals(self, seals: Iterable[Seal]) -> list[str]:
        """Gives the text of each seal, for the journal to publish once their game is closed.

        A seal whose key this machine lacks is left out, and the paperwork says that it is unopened.
        """
        texts = []
        for seal in seals:
            with contextlib.suppress(Refused):
                texts.append(self.keys.decrypt(seal))
        return texts

    def can_open(self, seal: Seal) -> bool:
        return bool(self.open_seals([seal]))
