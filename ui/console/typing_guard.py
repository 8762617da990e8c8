"""Keeps words from being taken for moves, and loses no TAKE in doing so.

An operator who forgets to click a field types a sentence into the console, where letters and digits are moves and Space
is TAKE. The two are told apart by what follows:

- A letter or a digit is *held*: it is shown, and acts once no other key has followed it for a moment.
- Space acts at once, unless it comes hard after other typing. Then it is held too, and acts after the value.
  After a pause that is longer than a typist's, the next value may be typed behind them.
- Any other key in that moment, or one that means nothing, shows that *words* are being typed. All that was held is
  dropped, and so is each key that comes hard after.
- People pause in a sentence, so for a while after words the guard is *wary*: Space is always held, and for longer,
  and Backspace and the keys for a throw do nothing.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from ui.console import keys

MOMENT_SECONDS = 0.65
"""How long a key is held. This is longer than the 400 ms between the keys of a slow typist."""
WARY_MOMENT_SECONDS = 1.5
WARY_SECONDS = 10.0
_SLOWEST_TYPING_SECONDS = 0.45
_POLL_MS = 10

Action = Callable[[], object]


class Held(NamedTuple):
    """What has been typed, and has not acted yet."""

    key: str = ""  # a letter or a digit
    action: Action | None = None  # of that key
    take: Action | None = None  # of a Space that has followed it, or has come by itself


_NOTHING = Held()


class TypingGuard(QObject):
    changed = Signal()
    take_withdrawn = Signal()

    def __init__(self, act: Callable[[list[Held]], None], clock: Callable[[], float], parent: QObject) -> None:
        """Makes the guard. `act` is given what was held, once that is plainly not part of a word."""
        super().__init__(parent)
        self.held = _NOTHING
        self.cut_a_word_short = False  # The latest words began so slowly that their first keys had acted.
        self._earlier: list[Held] = []  # values with their TAKEs, each of which had a pause after it
        self._acted_at = -math.inf
        self._act = act
        self._clock = clock
        self._typed_at = -math.inf  # the latest key that may be part of a text
        self._words_at = -math.inf  # the latest that was
        self._left_field_at = -math.inf
        self._is_overdue = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.act_if_due)

    @property
    def is_holding(self) -> bool:
        return self.held != _NOTHING

    @property
    def is_wary(self) -> bool:
        return self._clock() - self._words_at < WARY_SECONDS

    @property
    def is_typing(self) -> bool:
        """Whether a key now would come hard after one that may be part of a text."""
        return self.is_holding or self._is_within_a_moment(self._typed_at)

    def press(self, name: str, action: Action | None) -> None:
        """Acts on a key, holds it, or takes it for words. `action` is None if the key means nothing here.

        Give it every key that may be part of a text.
        """
        if action is None or self._is_within_a_moment(self._words_at):
            self._take_for_words()
        elif name == keys.TAKE:
            self._press_space(action)
        elif len(name) == 1:
            self._press_value(Held(name, action))
        elif name == keys.REJECT and self.is_holding:
            self.withdraw()
        elif self.is_typing or (name == keys.REJECT and self._is_within_a_moment(self._left_field_at)):
            self._take_for_words()
        elif not self.is_wary:
            action()

    def _press_value(self, value: Held) -> None:
        follows_a_take = self.held.key and self.held.take and self._has_paused
        if self._clock() - self._words_at < WARY_MOMENT_SECONDS or (self.is_holding and not follows_a_take):
            self._take_for_words()
            return
        if follows_a_take:
            self._earlier.append(self.held)
        self._hold(value)

    def _press_space(self, take: Action) -> None:
        if self.held.take and self._has_paused:
            self.act_now()  # It has been pressed again because nothing happened, and that is still one TAKE.
        elif self.is_typing or self.is_wary or self._is_within_a_moment(self._left_field_at):
            self._hold(self.held._replace(take=self.held.take or take))
        else:
            self._acted_at = self._clock()
            take()

    def note_silent_key(self) -> None:
        """Notes a key such as Shift, which types nothing but is no pause in the typing."""
        if self._is_within_a_moment(self._words_at):
            self._take_for_words()
        elif self.is_holding:
            self._hold(self.held)

    def note_leaving_a_field(self) -> None:
        """Notes that Enter has left a field, since the sentence may go on outside it."""
        self._left_field_at = self._clock()

    def withdraw(self) -> None:
        """Drops what is held, because the operator has asked for that."""
        if self.held.take or self._earlier:
            self.take_withdrawn.emit()
        self._hold(_NOTHING)

    def reset(self) -> None:
        """Withdraws what is held, and lets the next key act as usual."""
        self.withdraw()
        self._typed_at = self._words_at = self._left_field_at = -math.inf
        self.changed.emit()

    def act_now(self, take: Action | None = None) -> None:
        """Acts on what is held without waiting. `take` is for a click on TAKE, which is never typing."""
        all_held = [*self._earlier, self.held._replace(take=take or self.held.take)]
        self._hold(_NOTHING)
        self.reset()
        self._acted_at = self._clock()
        self._act(all_held)

    def act_if_due(self) -> None:
        """Acts on what is held once its time is up.

        It waits for one more poll, so that a key which came in time while the window was busy is heard first.
        """
        if self._is_overdue and self.is_holding:
            self.act_now()
        else:
            moment = WARY_MOMENT_SECONDS if self.is_wary else MOMENT_SECONDS
            self._is_overdue = self._clock() - self._typed_at >= moment

    @property
    def _has_paused(self) -> bool:
        return self._clock() - self._typed_at > _SLOWEST_TYPING_SECONDS

    def _is_within_a_moment(self, then: float) -> bool:
        return self._clock() - then < MOMENT_SECONDS

    def _take_for_words(self) -> None:
        if not self.is_wary:
            self.cut_a_word_short = self._clock() - self._acted_at < WARY_MOMENT_SECONDS
        self._words_at = self._clock()
        self._hold(_NOTHING)

    def _hold(self, held: Held) -> None:
        self.held = held
        self._typed_at = self._clock()
        self._is_overdue = False
        if self.is_holding:
            self._timer.start()
        else:
            self._timer.stop()
            self._earlier = []
        self.changed.emit()
