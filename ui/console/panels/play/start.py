"""Stands the rundown's next game by, or starts a walk-on or a demonstration of the last game."""

import functools

from studio.games.registry import GAMES, title_of
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press, Start, Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row
from ui.widgets.field import Field


class StartPanel(Panel):
    def __init__(self, submit: Submit) -> None:
        super().__init__("Next game")
        self._submit = submit
        self._beat_id = 0
        self.next = KeyButton("", size=20, height=58)
        self.next.clicked.connect(lambda: submit(LoadNextGame()))
        self.name = Field(f"Or a walk-on's name ({keys.NAME})")
        self.starts = {game: KeyButton(game.capitalize(), keys.start_keys().get(game, ""), 16, 44) for game in GAMES}
        for game, button in self.starts.items():
            button.clicked.connect(functools.partial(self.start, game))
        self.demo = KeyButton("Demo", keys.PRESSES[Press.DEMO], 16, 44)
        self.demo.clicked.connect(lambda: submit(Press.DEMO))
        self.add(self.next, self.name, row(*self.starts.values(), self.demo))

    def start(self, game: str) -> None:
        self.name.clearFocus()
        self._submit(Start(game, self.name.text()))

    def present(self, snapshot: Snapshot) -> None:
        commands = snapshot.prompts.available_commands
        start_is_due = "next" in commands
        booking = snapshot.standing_by or next(iter(snapshot.still_to_play), None)
        self._present_next(booking, start_is_due, is_standing_by=snapshot.standing_by is not None)
        for button in self.starts.values():
            button.present("start" in commands, style.BLUE if start_is_due and not booking else style.CONTROL)
        self.demo.present("demo" in commands)
        # Once a name has been used, it must not go on air again with the next contestant.
        view = snapshot.view
        just_started = view["beat"] == "start" and view["beat_id"] != self._beat_id
        if just_started and view["contestant"] and not self.name.hasFocus():
            self.name.clear()
        self._beat_id = view["beat_id"]

    def _present_next(self, booking: Booking | None, is_due: bool, is_standing_by: bool) -> None:
        if booking is None:
            self.next.present(False, style.CONTROL, "Nobody in the rundown", keys.NEXT)
        elif is_standing_by:
            self.next.present(False, style.AMBER, booking.contestant or "No name", "Standing by: TAKE starts it")
        else:
            colour = style.BLUE if is_due else style.CONTROL
            hint = f"{keys.NEXT}: stand by for {title_of(booking.game)}"
            self.next.present(is_due, colour, booking.contestant or "No name", hint)
