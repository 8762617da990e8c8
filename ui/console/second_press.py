"""Submits the operator's commands, and asks for a second press where `what_to_confirm` says that one is due."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtWidgets import QWidget

from studio.show.commands import Command, Confirmed, RecordedCommand, Submit, Unconfirmed
from studio.show.for_operator.confirmations import what_to_confirm
from studio.show.snapshot import Snapshot
from ui.widgets.confirmation import Confirmation


class SecondPress:
    def __init__(self, submit: Submit, snapshot_shown: Callable[[], Snapshot], anchor: QWidget) -> None:
        self._submit = submit
        self._snapshot_shown = snapshot_shown
        self.confirmation = Confirmation(anchor, size=24, covers_anchor=True)

    def submit(self, command: Command, asks_also: Callable[[Snapshot], str] = lambda snapshot: "") -> Future[None]:
        """Submits a command, or asks for a second press. If it asks, the future that it returns is never done.

        `asks_also` gives words to confirm where `what_to_confirm` has none.
        """
        if not isinstance(command, RecordedCommand):
            return self._submit(command)

        def describe() -> str:
            words = what_to_confirm(command, self._snapshot_shown()) or asks_also(self._snapshot_shown())
            return f"{words} Press again to confirm." if words else ""

        if not describe():
            return self._submit(Unconfirmed(command))
        if self.confirmation.press(describe):
            return self._submit(Confirmed(command, self._snapshot_shown().state.beat_id))
        return Future()
