"""What the operator's TAKE and Reject do, whether they are pressed, clicked or typed hard after a value."""

import functools
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject

from studio.common.log import Log
from studio.show.commands import Press, Propose, Submit, Take
from studio.show.console_commands import EndPickUp
from studio.show.snapshot import Snapshot
from ui.console.reading_time import ReadingTime
from ui.console.typing_guard import Action, Held, TypingGuard
from ui.widgets.threads.background import when_done


class Taking(QObject):
    def __init__(
        self, submit: Submit, snapshot: Callable[[], Snapshot], clock: Callable[[], float], log: Log, parent: QObject
    ) -> None:
        """`snapshot` gives the show's latest, which may be ahead of the one on screen."""
        super().__init__(parent)
        self.reading_time = ReadingTime(clock)
        self.typing = TypingGuard(self._act_on, clock, self)
        self._submit = submit
        self._snapshot = snapshot
        self._log = log
        self.typing.take_withdrawn.connect(
            lambda: log.write("refused", "TAKE: It was withdrawn as it waited.", "console")
        )

    def take_as_shown(self) -> Action:
        """Gives a TAKE of what the operator can have read by now. However long it is held, it takes nothing later."""
        pickup = self.reading_time.pickup_shown
        command = EndPickUp() if pickup and not pickup.waits else Take(self.reading_time.seq_read)
        return functools.partial(self._submit, command)

    def click_take(self) -> None:
        self.typing.act_now(take=self.take_as_shown())

    def click_move(self, move: int | str) -> None:
        self.typing.reset()  # A value that was typed just before must not come after this one.
        self._submit(Propose(move))

    def click_reject(self) -> None:
        if self.typing.is_holding:
            self.typing.reset()
        else:
            self.reject()

    def reject(self) -> None:
        self._submit(EndPickUp() if self.reading_time.pickup_shown else Press.REJECT)

    def _act_on(self, all_held: list[Held]) -> None:
        """Enters each value, and takes it if Space followed. The first that is refused stops the rest."""
        if not all_held:
            return
        held, *rest = all_held
        if held.action is None:
            if held.take:
                held.take()
            return
        entering = held.action()
        if held.take and isinstance(entering, Future):
            self._if_done(entering, lambda: self._take_what_was_entered(rest))

    def _if_done(self, command: Future[None], go_on: Callable[[], None]) -> None:
        """Goes on unless the command is refused, which has its own message."""
        when_done(command, self, lambda done: None if done.exception() else go_on())

    def _take_what_was_entered(self, rest: list[Held]) -> None:
        """Takes the typed value, and never anything in its place."""
        state = self._snapshot().state
        offered = state.standing_by or state.pending
        if state.pickup or offered is None:
            self._refuse("It would not have taken what you typed.")
        elif state.throws_passed_over:
            self._refuse(f"{state.throws_passed_over[0]} differs from what you typed.")
        elif offered.source.kind == "osc":
            self._refuse("A remote changed what you typed.")
        else:
            self._if_done(self._submit(Take(state.seq)), lambda: self._act_on(rest))

    def _refuse(self, why: str) -> None:
        self._log.write("refused", f"TAKE: {why} Read the button, then press again.", "console")
