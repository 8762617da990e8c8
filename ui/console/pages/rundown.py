"""The order of play: imported, edited, and started from."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QGridLayout

from studio.app.running_show import RunningShow
from studio.common.text import counted
from studio.common.user_files import check_model
from studio.games.registry import GAMES, game_after, title_of
from studio.rundown.importing import import_rundown
from studio.show.booking import Booking
from studio.show.commands import Press, Start
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, TwoPressButton, labelled, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList

_FIELDS = {
    "episode": "Episode",
    "contestant": "Contestant",
    "hometown": "Hometown",
    "rules": "Rule file",
    "notes": "Notes",
}


class RundownPage(Page):
    title, key = "Rundown", "Ctrl+R"

    def __init__(self, running_show: RunningShow, on_start: Callable[[], None]) -> None:
        super().__init__(running_show)
        self._on_start = on_start
        self.rows: RowList[str] = RowList("", "Episode", "Game", "Contestant", "Hometown", "Rule file", "Notes")
        self.fields = {key: Field("The show's" if key == "rules" else "", in_form=True) for key in _FIELDS}
        self.game = Button("", self._change_game, key="Alt+G")
        self.start = Button("&Start this one now", self._start)
        self.remove = TwoPressButton("&Remove", self._remove)
        self._for_a_line = [self.game, self.start, self.remove, *self.fields.values()]
        form = QGridLayout()
        places = ((0, 0, 1), (0, 2, 2), (0, 4, 2), (1, 0, 2), (1, 2, 4))
        for (key, field), (down, across, span) in zip(self.fields.items(), places, strict=True):
            form.addLayout(labelled(_FIELDS[key], field), down, across, 1, span)
            field.editingFinished.connect(lambda key=key: self._edit(key, self.fields[key].text()))
        form.addLayout(labelled("Game (Alt+G changes it)", self.game), 0, 1)
        for across, share in enumerate((2, 4, 2, 2, 2, 2)):
            form.setColumnStretch(across, share)
        moves = (Button("Move &up", lambda: self._move(-1)), Button("Move &down", lambda: self._move(1)))
        adding = (Button("&Import CSV or xlsx…", self._ask), Button("&Add a line", self.add))
        panel = Panel("Rundown: changes are saved as you make them")
        panel.column.addWidget(self.rows, 1)
        panel.column.addLayout(form)
        panel.column.addLayout(
            row(*adding, Button("&Edit", self.fields["episode"].edit), *moves, self.remove, self.start)
        )
        self.add_column(1, panel)
        self.rows.picked.connect(self._fill_form)

    @property
    def _bookings(self) -> list[Booking]:
        return list(self.running_show.controller.rundown)

    @property
    def _chosen(self) -> Booking | None:
        return next((each for each in self._bookings if each.id == self.rows.chosen), None)

    def present(self, snapshot: Snapshot) -> None:
        coming = [each.id for each in self.running_show.controller.coming()]
        marks = {each.id: "" if each.id in coming else "played" for each in self._bookings} | dict.fromkeys(
            coming[:1], "NEXT"
        )
        if snapshot.state.unfinished and (playing := snapshot.state.in_hand().booking.id) in marks:
            marks[playing] = "playing"
        self.rows.fill(
            {
                each.id: (
                    marks[each.id],
                    each.episode,
                    title_of(each.game),
                    each.contestant,
                    each.hometown,
                    each.rules,
                    each.notes,
                )
                for each in self._bookings
            },
            {name: style.AMBER if mark == "NEXT" else style.MUTED for name, mark in marks.items() if mark},
        )
        if self._chosen is None:
            self.rows.choose(next(iter(coming or self.rows.rows), None))
        self._fill_form()

    def import_file(self, path: Path) -> None:
        def bring() -> None:
            reading = import_rundown(path, self.running_show.folder)
            self.running_show.controller.rundown = reading.bookings
            said.extend([f"Imported {counted(len(reading.bookings), 'game')}.", *reading.notes[:4]])

        said: list[str] = []
        if self.attempt(bring):
            self.note.say(" ".join(said))
        self.present(self.running_show.snapshot)

    def add(self) -> None:
        bookings, chosen = self._bookings, self._chosen
        at = bookings.index(chosen) + 1 if chosen else len(bookings)
        if self._save([*bookings[:at], Booking(game=next(iter(GAMES))), *bookings[at:]]):
            self.rows.choose(self._bookings[at].id)
            self.fields["episode"].edit()

    def _ask(self) -> None:
        kinds = "Spreadsheets (*.csv *.tsv *.txt *.xlsx *.xlsm);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import a rundown, in place of this one", "", kinds)[0]:
            self.import_file(Path(name))

    def _fill_form(self) -> None:
        chosen = self._chosen
        for each in self._for_a_line:
            each.setEnabled(chosen is not None)
        self.start.setEnabled(chosen is not None and "next" in self.running_show.snapshot.prompts.available_commands)
        self.game.setText(title_of(chosen.game) if chosen else "")
        for key, field in self.fields.items():
            if not (field.hasFocus() and field.isModified()):
                field.setText(getattr(chosen, key, ""))

    def _save(self, bookings: list[Booking]) -> bool:
        saved = self.attempt(lambda: self.running_show.book(bookings))
        self.present(self.running_show.snapshot)
        return saved

    def _edit(self, key: str, text: str) -> None:
        def change(before: Booking) -> None:
            edited = check_model(Booking, before.model_dump() | {key: text}, "Not saved")
            self.running_show.rules_for(edited)
            self.running_show.book([edited if each is before else each for each in self._bookings])

        chosen = self._chosen
        if chosen and getattr(chosen, key) != text and self.attempt(functools.partial(change, chosen)):
            self.present(self.running_show.snapshot)

    def _change_game(self) -> None:
        if chosen := self._chosen:
            self._edit("game", game_after(chosen.game))

    def _move(self, by: int) -> None:
        if chosen := self._chosen:
            bookings = self._bookings
            at = bookings.index(chosen)
            bookings.insert(max(0, at + by), bookings.pop(at))
            self._save(bookings)

    def _remove(self) -> None:
        self._save([each for each in self._bookings if each is not self._chosen])

    def _start(self) -> None:
        start = Start(chosen.game, booking=chosen) if (chosen := self._chosen) else Press.NEXT
        if self.attempt(lambda: self.running_show.do(start)):
            self._on_start()
