"""The order of play: imported, edited, and started from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QGridLayout

from studio.app.services.rundown_editor import RundownEditor
from studio.common.text import counted
from studio.games.registry import title_of
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Submit
from studio.show.for_operator.alternates import Contestant
from studio.show.snapshot import Snapshot
from ui.console.import_preview.dialog import ImportDialog
from ui.console.pages.page import Page
from ui.console.panels.photo import PhotoThumbnail
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, labelled, row
from ui.widgets.field import Field
from ui.widgets.row_list import RowList
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton


class RundownPage(Page):
    title = "Rundown"
    key = "Ctrl+R"

    def __init__(
        self,
        submit: Submit,
        editor: RundownEditor,
        on_start: Callable[[], None],
        warning_of_missing_letters: Callable[[str], str],
    ) -> None:
        super().__init__(submit)
        self._editor = editor
        self._on_start = on_start
        self._warning_of_missing_letters = warning_of_missing_letters
        self._being_added: Booking | None = None  # The operator can type into a new line before it has been saved.
        self.preview: ImportDialog | None = None
        self.rows: RowList[str] = RowList(
            "", "Episode", "Game", "Contestant", "Say it", "Hometown", "Photo", "Rule file", "Notes"
        )
        self.rows.picked.connect(self._fill_form)
        self.fields: dict[str, Field] = {}  # by the name of the booking's field
        self.game = Button("", self._change_game, key="Alt+G")
        self.photo = TwoPressButton("No ph&oto", self._remove_photo, self._describe_removing_photo)
        self.start = Button("&Stand this one by", self._start)
        self.remove = TwoPressButton("&Remove", self._remove, self._describe_removing)
        self.thumbnail = PhotoThumbnail(104, editor.contestants.load_photo)
        form = row(self._make_form(), self.thumbnail)
        buttons = row(
            Button("&Import a spreadsheet…", self._ask_what_to_import),
            Button("&Add a line", self.add),
            Button("&Edit", self.fields["episode"].edit),
            Button("Move &up", lambda: self._move(-1)),
            Button("Move &down", lambda: self._move(1)),
            self.photo,
            self.remove,
            self.start,
        )
        panel = Panel("Rundown: changes are saved as you make them")
        panel.add(self.rows, form, buttons, tall=self.rows)
        self.add_column(1, panel)

    def _make_form(self) -> QGridLayout:
        form = QGridLayout()

        def add_field(name: str, label: str, line: int, column: int, span: int) -> None:
            field = Field(in_form=True)
            field.editingFinished.connect(lambda: self._change(name, field.text()))
            form.addLayout(labelled(label, field), line, column, 1, span)
            self.fields[name] = field

        add_field("episode", "Episode", line=0, column=0, span=1)
        form.addLayout(labelled("Game (Alt+G changes it)", self.game), 0, 1)
        add_field("contestant", "Contestant", line=0, column=2, span=2)
        add_field("hometown", "Hometown", line=0, column=4, span=2)
        add_field("rules", "Rule file", line=1, column=0, span=1)
        add_field("pronunciation", "How to say the name", line=1, column=1, span=1)
        add_field("notes", "Notes", line=1, column=2, span=4)
        self.fields["rules"].setPlaceholderText("The show's")
        for column, share in enumerate((2, 4, 2, 2, 2, 2)):
            form.setColumnStretch(column, share)
        return form

    @property
    def _chosen(self) -> Booking | None:
        in_list = (booking for booking in self.snapshot.rundown if booking.id == self.rows.chosen)
        return self._being_added or next(in_list, None)

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        waiting = [booking.id for booking in snapshot.still_to_play]
        playing = snapshot.state.in_hand().booking.id if snapshot.state.unfinished else None
        rows = {}
        colours = {}
        for booking in snapshot.rundown:
            if booking.id == playing:
                mark = "playing"
                colours[booking.id] = style.MUTED
            elif booking.id not in waiting:
                mark = "played"
                colours[booking.id] = style.MUTED
            elif booking.id == waiting[0]:
                mark = "NEXT"
                colours[booking.id] = style.AMBER
            else:
                mark = ""
            rows[booking.id] = (mark, *_cells_of(booking))
        self.rows.fill(rows, colours)
        if self._chosen is None:
            self.rows.choose(next(iter(waiting or rows), None))
        self._fill_form()
        if self.preview:
            self.preview.present(snapshot)

    def finish(self) -> None:
        if self.preview:
            self.preview.done(ImportDialog.DialogCode.Rejected)

    def import_file(self, path: Path) -> None:
        """Opens the preview of an import. It opens at once, so that it cannot take the keyboard later, by surprise."""
        self.note.show_message("")
        self.preview = ImportDialog(path, self._editor.importer, self._warning_of_missing_letters, self)
        self.preview.imported.connect(self._say_imported)
        self.preview.finished.connect(self._forget_preview)
        self.preview.present(self.snapshot)
        self.preview.open()

    def _say_imported(self, notes: list[str]) -> None:
        self.note.show_message(" ".join([f"Imported {counted(len(self.snapshot.rundown), 'game')}.", *notes]))

    def _forget_preview(self) -> None:
        self.preview = None

    def add(self) -> None:
        after = self._chosen
        line = self._editor.new_line()
        self.window().setFocus()  # This saves what was being typed, to the line that it was typed for.
        adding = self._editor.add(line, after.id if after else None)
        self._being_added = line
        self._fill_form()
        self.fields["episode"].edit()
        self.attempt(adding)
        when_done(adding, self, lambda _: self._finish_adding(line))

    def _finish_adding(self, line: Booking) -> None:
        if self._being_added is line:
            self._being_added = None
            self.rows.choose(line.id)
            self._fill_form()

    def _ask_what_to_import(self) -> None:
        kinds = "Spreadsheets (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Import a rundown, in place of this one", "", kinds)
        if name:
            self.import_file(Path(name))

    def _fill_form(self) -> None:
        chosen = self._chosen
        for control in (self.game, self.remove, *self.fields.values()):
            control.setEnabled(chosen is not None)
        self.start.setEnabled(chosen is not None and "standby" in self.snapshot.prompts.available_commands)
        self.photo.setEnabled(bool(chosen and chosen.photo))
        self.thumbnail.show_photo(chosen.photo_id if chosen else "")
        self.game.setText(title_of(chosen.game) if chosen else "")
        for name, field in self.fields.items():
            being_typed_in = field.hasFocus() and field.isModified()
            if not being_typed_in:
                field.setText(getattr(chosen, name) if chosen else "")

    def _change(self, name: str, text: str) -> None:
        chosen = self._chosen
        if chosen and getattr(chosen, name) != text:
            self.attempt(self._editor.change(chosen.id, name, text))

    def _change_game(self) -> None:
        if self._chosen:
            self.attempt(self._editor.change_to_next_game(self._chosen.id))

    def _move(self, places: int) -> None:
        if self._chosen:
            self.attempt(self._editor.move(self._chosen.id, places))

    def _describe_removing(self) -> str:
        chosen = self._chosen
        if chosen is None:
            return "No line is chosen."
        place = [booking.id for booking in (*self.snapshot.rundown, chosen)].index(chosen.id) + 1
        return f"Remove line {place} from the rundown: {chosen.contestant or 'no name'}, {title_of(chosen.game)}."

    def _remove(self) -> None:
        if self._chosen:
            self.attempt(self._editor.remove(self._chosen.id))

    def _describe_removing_photo(self) -> str:
        chosen = self._chosen
        if chosen is None:
            return "No line is chosen."
        return f"Take {chosen.photo} off the line of {chosen.contestant or 'no name'}. Only an import brings it back."

    def _remove_photo(self) -> None:
        if self._chosen:
            self.attempt(self._editor.contestants.change_photo(Contestant(self._chosen), ""))

    def _start(self) -> None:
        chosen = self._chosen
        if chosen is None:
            return
        for name, field in self.fields.items():  # What the form shows is what must be played, or else be refused.
            self._change(name, field.text())
        self.attempt(self._editor.line_after_edits(chosen.id), self._stand_by)

    def _stand_by(self, booking: Booking) -> None:
        self.attempt(self.submit(LoadNextGame(booking)), lambda _: self._on_start())


def _cells_of(booking: Booking) -> tuple[str, ...]:
    who = (booking.contestant, booking.pronunciation, booking.hometown, booking.photo)
    return booking.episode, booking.game_title, *who, booking.rules, booking.notes
