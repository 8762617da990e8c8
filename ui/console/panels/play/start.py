"""Stands the rundown's next game by, starts or stands by whoever is named, or starts a demonstration."""

import contextlib
import functools
from concurrent.futures import Future

from PySide6.QtWidgets import QVBoxLayout

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.games.registry import GAMES, title_of
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.commands import LoadNextGame, Press, Start, Submit
from studio.show.for_operator.typed_names import describe_typed_name
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import Note, row
from ui.widgets.field import Field
from ui.widgets.threads.background import when_done


class StartPanel(Panel):
    def __init__(self, submit: Submit) -> None:
        super().__init__("Next game")
        self._submit = submit
        self._beat_id = 0
        self._snapshot: Snapshot | None = None
        self.next = KeyButton("", size=20, height=58)
        self.next.clicked.connect(lambda: submit(LoadNextGame()))
        self.name = Field(f"Or a walk-on's name ({keys.NAME})")
        self.name.textChanged.connect(self._say_whose_booking)
        self.whose = Note(15)
        self.whose.hide()
        self.starts = {game: KeyButton(game.capitalize(), keys.start_keys().get(game, ""), 16, 44) for game in GAMES}
        for game, button in self.starts.items():
            button.clicked.connect(functools.partial(self.start, game))
        self.stand_bys = {game: KeyButton("Stand by", keys.stand_by_keys().get(game, ""), 15, 44) for game in GAMES}
        for game, button in self.stand_bys.items():
            button.clicked.connect(functools.partial(self.stand_by, game))
        self.demo = KeyButton("Demo", keys.PRESSES[Press.DEMO], 16, 44)
        self.demo.clicked.connect(lambda: submit(Press.DEMO))
        buttons = row(*(_column(self.starts[game], self.stand_bys[game]) for game in GAMES), self.demo)
        self.add(self.next, self.name, buttons, self.whose)

    def start(self, game: str) -> None:
        self.name.clearFocus()
        self._forget_name_once_used(self._submit(Start(game, self.name.text())))

    def stand_by(self, game: str) -> None:
        self.name.clearFocus()
        with contextlib.suppress(Refused):  # The reason is on show already.
            booking = Booking(game=game, contestant=self._tidy_name())
            self._forget_name_once_used(self._submit(LoadNextGame(booking)))

    def _tidy_name(self) -> str:
        return one_line(self.name.text(), "The name", MAX_CONTESTANT)

    def _forget_name_once_used(self, using: Future[None]) -> None:
        name = self.name.text()

        def forget(used: Future[None]) -> None:
            if not used.exception() and self.name.text() == name:
                self.name.clear()

        when_done(using, self, forget)

    def _say_whose_booking(self) -> None:
        try:
            name = self._tidy_name()
        except Refused as refusal:
            self.whose.show_message(str(refusal), fault=True)
            return
        words, is_warning = describe_typed_name(name, self._snapshot) if name and self._snapshot else ("", False)
        (self.whose.show_warning if is_warning else self.whose.show_message)(words)

    def present(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._say_whose_booking()
        commands = snapshot.prompts.available_commands
        start_is_due = "next" in commands
        booking = snapshot.standing_by or next(iter(snapshot.still_to_play), None)
        self._present_next(booking, start_is_due, is_standing_by=snapshot.standing_by is not None)
        for button in self.starts.values():
            button.present("start" in commands, style.NEXT if start_is_due and not booking else style.CONTROL)
        for button in self.stand_bys.values():
            button.present("standby" in commands)
        self.demo.present("demo" in commands)
        # A name that was typed before this game began must not go on air with the next contestant.
        view = snapshot.view
        just_started = view["beat"] == "start" and view["beat_id"] != self._beat_id
        if just_started and view["contestant"] and not self.name.hasFocus():
            self.name.clear()
        self._beat_id = view["beat_id"]

    def _present_next(self, booking: Booking | None, is_due: bool, is_standing_by: bool) -> None:
        if booking is None:
            self.next.present(False, style.CONTROL, "Nobody in the rundown", keys.NEXT)
        elif is_standing_by:
            self.next.present(False, style.ATTENTION, booking.contestant or "No name", "Standing by: TAKE starts it")
        else:
            colour = style.NEXT if is_due else style.CONTROL
            hint = f"{keys.NEXT}: stand by for {title_of(booking.game)}"
            self.next.present(is_due, colour, booking.contestant or "No name", hint)


def _column(*buttons: KeyButton) -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(4)
    for button in buttons:
        column.addWidget(button)
    return column
