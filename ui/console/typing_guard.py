"""Keeps words from being taken for moves.

An operator who forgets to click a field types a sentence into the console, where letters pick chests and Space is TAKE.
So a letter is only shown at first, and acts once no other key has followed it for a moment. Any other printable key in
that moment, or one that means nothing, shows that words are being typed. The letter is then withdrawn, and printable
keys do nothing until Esc. A sentence seldom begins with a digit or a space, so those act at once.
"""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from ui.console import keys

LETTER_SECONDS = 0.65
"""How long a letter waits before it acts. This is longer than the 400 ms between the keys of a slow typist."""
_SAME_SENTENCE_SECONDS = 2.0
_POLL_MS = 10

Action = Callable[[], object]


class TypingGuard(QObject):
    changed = Signal()

    def __init__(self, clock: Callable[[], float], parent: QObject) -> None:
        super().__init__(parent)
        self.is_locked = False
        self.letter = ""  # the one that is shown, and has not acted yet
        self.took_too_soon = False  # TAKE was pressed while it was shown.
        self.followed_an_action = False  # The words began with a digit or a space, which has acted.
        self._acted_at = -math.inf
        self._clock = clock
        self._actions: list[Action] = []  # one for each press of that letter, as in Z Z Z
        self._due = 0.0
        self._is_overdue = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.act_if_due)

    def press(self, name: str, action: Action | None) -> None:
        """Acts on a key, holds it back, or takes it for typing and locks.

        Give it every printable key, and Backspace. `action` is None if the key means nothing here.
        """
        is_letter = len(name) == 1 and name.isalpha()
        if self.is_locked:
            return
        if action and is_letter and self.letter in ("", name):
            self.letter = name
            self._actions.append(action)
            self._wait_afresh()
        elif action and not self.letter:
            self._acted_at = self._clock()
            action()
        elif name == keys.TAKE:
            self.took_too_soon = True
            self._wait_afresh()
        else:
            self.followed_an_action = self._clock() - self._acted_at < _SAME_SENTENCE_SECONDS
            self._withdraw(lock=name != keys.REJECT)

    def unlock(self) -> None:
        """Lets printable keys act again, and withdraws a letter that has not acted."""
        self._withdraw(lock=False)

    def act_if_due(self) -> None:
        """Acts on the waiting letter once its time is up.

        It waits for one more poll, so that a key which came in time while the window was busy is heard first.
        """
        if self._is_overdue and self.letter:
            actions = self._actions
            self._withdraw(lock=False)
            for action in actions:
                action()
        else:
            self._is_overdue = self._clock() >= self._due

    def _wait_afresh(self) -> None:
        self._due = self._clock() + LETTER_SECONDS
        self._is_overdue = False
        self._timer.start()
        self.changed.emit()

    def _withdraw(self, lock: bool) -> None:
        self._timer.stop()
        self.is_locked = lock
        self.letter = ""
        self.took_too_soon = False
        self._actions = []
        self.changed.emit()
