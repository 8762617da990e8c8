"""Starts the rundown's next game, a walk-on, or a demonstration of the last game."""

import functools
from collections.abc import Callable

from studio.games.registry import GAMES, title_of
from studio.show.booking import Booking
from studio.show.commands import Command, Press, Start
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label, Panel
from ui.widgets.controls import row
from ui.widgets.field import Field


class StartPanel(Panel):
    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__("Next game")
        self._send = send
        self.next, self.about = KeyButton("", size=20, height=58), Label(size=14, elastic=True)
        self.next.clicked.connect(lambda: send(Press.NEXT))
        self.name = Field(f"Or a walk-on's name ({keys.NAME})")
        self.starts = {
            game: KeyButton(game.capitalize(), hint, 16, 44) for game, hint in zip(GAMES, keys.STARTS, strict=False)
        }
        for game, key in self.starts.items():
            key.clicked.connect(functools.partial(self.start, game))
        self.demo = KeyButton("Demo", keys.PRESSES[Press.DEMO], 16, 44)
        self.demo.clicked.connect(lambda: send(Press.DEMO))
        for each in (self.next, self.about, self.name):
            self.column.addWidget(each)
        self.column.addLayout(row(*self.starts.values(), self.demo))
        self._beat_id = 0

    def start(self, game: str) -> None:
        self.name.clearFocus()
        self._send(Start(game, self.name.text()))

    def present(self, snapshot: Snapshot, coming: Booking | None) -> None:
        view, commands = snapshot.view, snapshot.prompts.available_commands
        due, hint = "next" in commands, keys.PRESSES[Press.NEXT]
        self.heading.setText(f"NEXT GAME · EPISODE {coming.episode}" if coming and coming.episode else "NEXT GAME")
        if coming:
            words = coming.contestant or "No name"
            self.next.present(due, style.BLUE if due else style.CONTROL, words, f"{title_of(coming.game)} · {hint}")
        else:
            self.next.present(False, style.CONTROL, "Nobody in the rundown", hint)
        self.about.setText(" · ".join(filter(None, (coming.hometown, coming.notes))) if coming else "")
        self.about.paint(style.MUTED)
        for key in self.starts.values():
            key.present("start" in commands, style.BLUE if due and not coming else style.CONTROL)
        self.demo.present("demo" in commands)
        # The name has been used, and must not go on air again with the next contestant.
        started = view["beat"] == "start" and view["beat_id"] != self._beat_id
        if started and view["contestant"] and not self.name.hasFocus():
            self.name.clear()
        self._beat_id = view["beat_id"]
