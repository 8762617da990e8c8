"""The show's name and its running order, and under them the controls that stand a game by or start one."""

import contextlib
import functools
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime

from PySide6.QtWidgets import QWidget

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.games.registry import GAMES, title_of
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.commands import LoadNextGame, Press, Start, Submit
from studio.show.for_operator.games_to_load import obstacle_to_standing_by
from studio.show.for_operator.typed_names import describe_typed_name
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.panels.every_page.running_order import RunningOrder
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label, Panel
from ui.widgets.controls import Note, row
from ui.widgets.field import Field
from ui.widgets.threads.background import when_done


class StartPanel(Panel):
    def __init__(self, submit: Submit, show_name: str, now: datetime, chests_are_physical: Callable[[], bool]) -> None:
        super().__init__()
        self._submit = submit
        self._chests_are_physical = chests_are_physical
        self._offers_key = True
        self._beat_id = 0
        self._snapshot: Snapshot | None = None
        self.show_name = Label(show_name, 20, 700, elastic=True)
        self.order = RunningOrder(now)
        self.order.choice_changed.connect(self._present_next)
        self.order.stand_by_wanted.connect(self.stand_by_next)
        self.next = KeyButton("", size=19, height=50)
        self.next.clicked.connect(self.stand_by_next)
        self.name = Field(f"Or a walk-on's name ({keys.NAME})")
        self.name.textChanged.connect(self._say_whose_booking)
        self.whose = Note(15)
        self.whose.hide()
        self.starts = {game: KeyButton(game.capitalize(), keys.start_keys().get(game, ""), 16, 44) for game in GAMES}
        self.stand_bys = {game: KeyButton("Stand by", keys.stand_by_keys().get(game, ""), 15, 44) for game in GAMES}
        for game in GAMES:
            self.starts[game].clicked.connect(functools.partial(self.start, game))
            self.stand_bys[game].clicked.connect(functools.partial(self.stand_by, game))
            self.stand_bys[game].present(False, label=f"Stand by: {game.capitalize()}")
        self.demo = KeyButton("Demo", keys.PRESSES[Press.DEMO], 16, 44)
        self.demo.clicked.connect(lambda: submit(Press.DEMO))
        self._for_a_walk_on = QWidget()  # It takes its room from the list, so that no control moves.
        self._for_a_walk_on.setLayout(row(*self.stand_bys.values()))
        self._for_a_walk_on.hide()
        self.column.setContentsMargins(10, 8, 10, 10)
        self.column.setSpacing(6)
        self.add(self.show_name, self.order, self.whose, self._for_a_walk_on, tall=self.order)
        self.add(self.next, self.name, row(*self.starts.values(), self.demo))

    @property
    def chosen_booking(self) -> Booking | None:
        return self.order.chosen.booking if self.order.chosen else None

    def offer_key(self, is_offered: bool) -> None:
        """Names the key on the button, or not: a letter works only on the Play page."""
        self._offers_key = is_offered
        self._present_next()

    def stand_by_next(self) -> Future[None]:
        """Stands by the line that is chosen in the running order, or else the next."""
        return self._submit(LoadNextGame(self.chosen_booking))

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
        self._for_a_walk_on.setVisible(bool(self.name.text()))
        try:
            name = self._tidy_name()
        except Refused as refusal:
            self.whose.show_message(str(refusal), fault=True)
            return
        words, is_warning = describe_typed_name(name, self._snapshot) if name and self._snapshot else ("", False)
        (self.whose.show_warning if is_warning else self.whose.show_message)(words)

    def present(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.order.present(snapshot)
        self._say_whose_booking()
        self._present_next()
        commands = snapshot.prompts.available_commands
        is_the_way_on = "next" in commands and not (snapshot.standing_by or snapshot.still_to_play)
        for button in self.starts.values():
            button.present("start" in commands, style.NEXT if is_the_way_on else style.CONTROL)
        for button in self.stand_bys.values():
            button.present("standby" in commands)
        self.demo.present("demo" in commands)
        # A name that was typed before this game began must not go on air with the next contestant.
        view = snapshot.view
        just_started = view["beat"] == "start" and view["beat_id"] != self._beat_id
        if just_started and view["contestant"] and not self.name.hasFocus():
            self.name.clear()
        self._beat_id = view["beat_id"]

    def _present_next(self) -> None:
        snapshot = self._snapshot
        if snapshot is None:
            return
        booking = self.chosen_booking or snapshot.standing_by or snapshot.next_to_play
        if booking is None:
            words = "Everybody has played" if snapshot.rundown else "Nobody in the rundown"
            self.next.present(False, style.CONTROL, words, keys.NEXT)
        elif booking == snapshot.standing_by:
            self.next.present(False, style.CONTROL, booking.contestant or "No name", "Standing by: TAKE starts it")
        else:
            obstacle = obstacle_to_standing_by(booking, snapshot, self._chests_are_physical())
            is_due = "standby" in snapshot.prompts.available_commands and not obstacle
            verb = f"{keys.NEXT}: stand by" if self._offers_key else "Stand by"
            hint = obstacle or f"{verb} for {title_of(booking.game)}"
            self.next.present(is_due, style.NEXT if is_due else style.CONTROL, booking.contestant or "No name", hint)
