"""Starts the next game, or a demonstration of the last."""

import functools
from collections.abc import Callable

from studio.games.rulefiles import GAMES
from studio.show.commands import Command, Press, Start
from studio.show.controller import Snapshot
from ui import style
from ui.console import keys
from ui.console.field import Field
from ui.style import Key, Panel


class StartPanel(Panel):
    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__("Next game")
        self._send = send
        self.name = Field(f"Contestant's name ({keys.NAME})")
        self.column.addWidget(self.name)
        self.starts: dict[str, Key] = {}
        for (game, rules), hint in zip(GAMES.items(), keys.STARTS, strict=False):
            self.starts[game] = key = Key(f"Start {rules.model_fields['title'].default}", hint)
            key.clicked.connect(functools.partial(self.start, game))
            self.column.addWidget(key)
        self.demo = Key("Demonstrate", keys.PRESSES[Press.DEMO])
        self.demo.clicked.connect(lambda: send(Press.DEMO))
        self.column.addWidget(self.demo)
        self._beat_id = 0

    def start(self, game: str) -> None:
        self.name.clearFocus()
        self._send(Start(game, self.name.text()))

    def present(self, snapshot: Snapshot) -> None:
        view, can_start = snapshot.view, "start" in snapshot.desk.open
        is_next = can_start and view["phase"] in ("idle", "over")
        for key in self.starts.values():
            key.present(can_start, style.BLUE if is_next else style.CONTROL)
        self.demo.present("demo" in snapshot.desk.open)
        # The name has been used, and must not go on air again with the next contestant.
        started = view["beat"] == "start" and view["beat_id"] != self._beat_id
        if started and view["contestant"] and not self.name.hasFocus():
            self.name.clear()
        self._beat_id = view["beat_id"]
