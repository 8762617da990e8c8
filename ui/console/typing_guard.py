"""Keeps words from being taken for moves, and loses no TAKE in doing so.

An operator who forgets to click a field types a sentence into the console, where letters and digits are moves and Space
is TAKE. The two are told apart by what follows:

- A letter or a digit is *held*: it is shown, and acts once no other key has followed it for a moment.
- Space acts at once, unless it comes hard after other typing. Then it is held too, and acts after the value.
- Any other key in that moment, or one that means nothing, shows that *words* are being typed. All that was held is
  dropped, and so is each key that comes hard after.
- People pause in a sentence, so for a while after words the guard is *wary*: Space is always held, and for longer.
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

    def __init__(self, act: Callable[[Held], None], clock: Callable[[], float], parent: QObject) -> None:
        """Makes the guard. `act` is given what was held, once that is plainly not part of a word."""
        super().__init__(parent)
        self.held = _NOTHING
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

    def press(self, name: str, action: Action | None) -> None:
        """Acts on a key, holds it, or takes it for words. `action` is None if the key means nothing here.

        Give it every key that may be part of a text.
        """
        now = self._clock()
        latest = max(self._typed_at, self._left_field_at) if name in (keys.TAKE, keys.REJECT) else self._typed_at
        may_be_typing = self.is_holding or self.is_wary or now - latest < MOMENT_SECONDS
        if action is None or now - self._words_at < MOMENT_SECONDS:
            self._take_for_words()
        elif len(name) == 1 and not self.is_holding:
            self._hold(Held(name, action))
        elif not may_be_typing:
            action()
        elif name == keys.TAKE:
            self._hold(self.held._replace(take=self.held.take or action))
        elif name == keys.REJECT and self.is_holding:
            self._hold(_NOTHING)
        else:
            self._take_for_words()

    def note_leaving_a_field(self) -> None:
        """Notes that Enter has left a field, since the sentence may go on outside it."""
        self._left_field_at = self._clock()

    def reset(self) -> None:
        """Drops what is held, and lets the next key act as usual."""
        self._hold(_NOTHING)
        self._typed_at = self._words_at = self._left_field_at = -math.inf
        self.changed.emit()

    def act_now(self, take: Action | None = None) -> None:
        """Acts on what is held without waiting. `take` is for a click on TAKE, which is never typing."""
        held = self.held._replace(take=take or self.held.take)
        self.reset()
        self._act(held)

    def act_if_due(self) -> None:
        """Acts on what is held once its time is up.

        It waits for one more poll, so that a key which came in time while the window was busy is heard first.
        """
        if self._is_overdue and self.is_holding:
            self.act_now()
        else:
            moment = WARY_MOMENT_SECONDS if self.is_wary else MOMENT_SECONDS
            self._is_overdue = self._clock() - self._typed_at >= moment

    def _take_for_words(self) -> None:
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
        self.changed.emit()
