"""The order of play: imported, edited, and started from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QVBoxLayout

from studio.app.services.rundown_editor import RundownEditor
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Submit
from studio.show.for_operator.alternates import Contestant, as_it_stands, why_somebody_else
from studio.show.for_operator.rundown_lines import Line, Standing, prizes_to_allow, rundown_lines
from studio.show.snapshot import Snapshot
from ui.console.import_preview.dialog import ImportDialog
from ui.console.import_preview.lines import games_and_alternates
from ui.console.pages.page import Page
from ui.console.panels.alternate import AlternateDialog
from ui.console.panels.briefings import BriefingsPanel
from ui.console.panels.line_form import LineForm
from ui.console.panels.name_field import SomebodyElseDialog
from ui.console.panels.photo import PhotoThumbnail
from ui.console.panels.photo_dialog import PhotoDialog
from ui.console.panels.plays_twice import PlaysTwiceDialog
from ui.console.panels.running_order_list import RunningOrderList, describe_line
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, row
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton

_NOT_LIVE = (
    "That is a ruling in the live record. Go live first, on the Studio page. A rehearsal can play any line again."
)


class RundownPage(Page):
    title = "Rundown"
    key = "Ctrl+R"

    def __init__(
        self,
        submit: Submit,
        editor: RundownEditor,
        on_start: Callable[[], None],
        warning_of_missing_letters: Callable[[str], str],
        producer: Callable[[], str],
    ) -> None:
        super().__init__(submit)
        self._editor = editor
        self._on_start = on_start
        self._warning_of_missing_letters = warning_of_missing_letters
        self._producer = producer
        self._lines: dict[str, Line] = {}
        self._being_added: Line | None = None  # The operator can type into a new line before it has been saved.
        self.preview: ImportDialog | None = None
        self.rows: RunningOrderList = RunningOrderList()
        self.rows.picked.connect(self._show_chosen)
        self.thumbnail = PhotoThumbnail(104, editor.contestants.load_photo)
        self.form = LineForm(self._change, self._change_game, self.thumbnail)
        whole_list = self._list_panel()
        self.add_column(1, whole_list, self._line_panel(), tall=whole_list)

    def _list_panel(self) -> Panel:
        self.remove = TwoPressButton("&Remove", self._remove, self._describe_removing)
        buttons = QVBoxLayout()
        buttons.setSpacing(6)
        buttons.addWidget(Button("&Import a spreadsheet…", self._ask_what_to_import))
        buttons.addWidget(Button("&Add a line", self.add))
        buttons.addWidget(Button("Add an a&lternate", lambda: self.add(is_alternate=True)))
        buttons.addLayout(row(Button("&Up", lambda: self._move(-1)), Button("&Down", lambda: self._move(1))))
        buttons.addWidget(self.remove)
        buttons.addStretch()
        self.briefings = BriefingsPanel(self._editor.folder)
        buttons.addWidget(self.briefings)
        panel = Panel("Rundown: changes are saved as you make them")
        panel.add(row(self.rows, buttons, wide=self.rows), self.briefings.job)
        return panel

    def _line_panel(self) -> Panel:
        self.about = FittedLabel(17, 600, height=24)
        self.photo = Button("Ph&oto…", self._change_photo)
        self.did_not_play = Button("Did not play (Alt+X)", self._mark, checkable=True, key="Alt+X")
        self.replace = Button("Re&place…", self._ask_for_alternate)
        self.twice = Button("Plays &twice…", self._rule_plays_twice)
        self.start = Button("Stand b&y", self._start)
        panel = Panel()
        panel.column.setContentsMargins(14, 8, 14, 12)
        panel.column.setSpacing(6)
        panel.add(self.about, self.form)
        panel.add(row(self.photo, self.did_not_play, self.replace, self.twice, self.start))
        return panel

    @property
    def _chosen(self) -> Line | None:
        return self._being_added or self._lines.get(self.rows.chosen or "")

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        self._lines = rundown_lines(snapshot)
        self.rows.present(self._lines)
        if self._chosen is None:
            self.rows.choose(snapshot.still_to_play[0].id if snapshot.still_to_play else next(iter(self._lines), None))
        self._show_chosen()
        if self.preview:
            self.preview.present(snapshot)

    @property
    def busy_with(self) -> str:
        return self.briefings.job.doing

    def finish(self) -> None:
        self.briefings.job.finish()
        if self.preview:
            self.preview.done(ImportDialog.DialogCode.Rejected)

    def _show_chosen(self) -> None:
        line = self._chosen
        self.form.present(line)
        self.about.setText(describe_line(line) if line else "Import a spreadsheet, or add a line.")
        self.about.set_colours(style.ATTENTION_TEXT if line and line.warning else style.TEXT)
        for button in (self.photo, self.twice):
            button.setEnabled(line is not None)
        self.remove.setEnabled(bool(line and line.has_own_place))
        self.did_not_play.setEnabled(bool(line and line.can_be_marked))
        self.did_not_play.setChecked(bool(line and line.is_marked))
        self.replace.setEnabled(bool(line and line.can_be_replaced))
        can_stand_by = "standby" in self.snapshot.prompts.available_commands
        self.start.setEnabled(bool(line and line.booking.is_in_the_order and can_stand_by))

    # Importing

    def _ask_what_to_import(self) -> None:
        kinds = "Spreadsheets (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Import a rundown, in place of this one", "", kinds)
        if name:
            self.import_file(Path(name))

    def import_file(self, path: Path) -> None:
        """Opens the preview of an import. It opens at once, so that it cannot take the keyboard later, by surprise."""
        self.note.show_message("")
        self.preview = ImportDialog(path, self._editor.importer, self._warning_of_missing_letters, self)
        self.preview.imported.connect(self._say_imported)
        self.preview.finished.connect(self._forget_preview)
        self.preview.present(self.snapshot)
        self.preview.open()

    def _say_imported(self, notes: list[str]) -> None:
        self.note.show_message(" ".join([f"Imported {games_and_alternates(self.snapshot.rundown)}.", *notes]))

    def _forget_preview(self) -> None:
        self.preview = None

    # The list

    def add(self, is_alternate: bool = False) -> None:
        after = self._chosen
        booking = self._editor.new_line(is_alternate)
        line = Line(booking, Standing.ALTERNATE if is_alternate else Standing.TO_PLAY, booking.id)
        self.note.show_message("")
        self.window().setFocus()  # This saves what was being typed, to the line that it was typed for.
        adding = self._editor.add(booking, after.place if after and not is_alternate else None)
        self._being_added = line
        self._show_chosen()
        self.form.edit()
        self.when_read(adding, lambda _: None)  # The note may say that a name was not saved.
        when_done(adding, self, lambda _: self._finish_adding(line))

    def _finish_adding(self, line: Line) -> None:
        if self._being_added is line:
            self._being_added = None
            self.rows.choose(line.booking.id)
            self._show_chosen()

    def _move(self, places: int) -> None:
        if self._chosen:
            self.attempt(self._editor.move(self._chosen.place, places))

    def _describe_removing(self) -> str:
        line = self._chosen
        if line is None:
            return "No line is chosen."
        booking = line.booking
        place = [*self._lines, booking.id].index(booking.id) + 1
        what = f"{booking.contestant or 'no name'}, {'an alternate' if booking.alternate else booking.game_title}"
        lapses = f" {line.replaced_by} loses that place too." if line.replaced_by else ""
        return f"Remove line {place} from the rundown: {what}.{lapses}"

    def _remove(self) -> None:
        if self._chosen:
            self.attempt(self._editor.remove(self._chosen.booking.id))

    # The chosen line

    def _change(self, field: str, text: str) -> bool:
        """Saves what was typed in a field. Returns False if it is a name that cannot be saved as it is."""
        line = self._chosen
        if line is None or getattr(line.booking, field) == text:
            return True
        if field == "contestant" and not self._check_new_name(line, text.strip()):
            return False
        self._save(line, field, text)
        return True

    def _save(self, line: Line, field: str, text: str) -> None:
        self.attempt(self._editor.change(line.booking.id, field, text))
        if field == "contestant" and line.game:
            self.note.show_warning(f"Game {line.game} keeps the old spelling. Correct that on the Rulings page.")

    def _check_new_name(self, line: Line, name: str) -> bool:
        """Says whether a name may simply be saved. If it may be somebody else's, it is put back and the page asks.

        It asks only while the operator is still in the form, since otherwise the keys are meant for something else.
        """
        booking = line.booking
        why = why_somebody_else(booking, name, self.snapshot)
        if not why and (name or not booking.contestant):
            return True
        self.form.fields["contestant"].setText(booking.contestant)
        self.form.fields["contestant"].selectAll()
        if not name:
            self.show_refusal("A line keeps its name. For somebody else, press Replace, or remove it and add another.")
        elif not self.form.has_the_keyboard:
            self.show_refusal(f"The name was not saved. {why} Type it again and press Enter, or press Replace.")
        else:
            SomebodyElseDialog(
                why,
                Contestant(booking),
                lambda: self._take_as_somebody_else(line, name),
                lambda: self._save(line, "contestant", name),
                self.window(),
            ).open()
        return False

    def _take_as_somebody_else(self, line: Line, name: str) -> None:
        if line.can_be_replaced:
            self._ask_for_alternate(name)
        elif line.game:
            self.show_refusal(f"That line has had game {line.game}. To say who really played it, use the Rulings page.")
        else:
            self.add(is_alternate=True)
            self.form.fields["contestant"].setText(name)
            self._change("contestant", name)

    def _change_game(self) -> None:
        if self._chosen:
            self.attempt(self._editor.change_to_next_game(self._chosen.booking.id))

    def _mark(self) -> None:
        if self._chosen:
            self.attempt(self._editor.mark_did_not_play(self._chosen.booking.id, self.did_not_play.isChecked()))
            self._show_chosen()  # The button shows what is saved.

    def _change_photo(self) -> None:
        if self._chosen:
            contestant = as_it_stands(self._chosen.booking, self.snapshot)
            PhotoDialog(contestant, self._editor.contestants, self.window()).open()

    def _ask_for_alternate(self, name: str = "") -> None:
        if self._chosen:
            contestant = as_it_stands(self._chosen.booking, self.snapshot)
            AlternateDialog(contestant, self._editor.contestants, self.window(), name).open()

    def _rule_plays_twice(self) -> None:
        if self._chosen is None:
            return
        booking = self._chosen.booking
        prizes = prizes_to_allow(booking, self.snapshot)
        if not self.snapshot.is_on_air:
            self.show_refusal(_NOT_LIVE)
        elif not booking.contestant:
            self.show_refusal("That line has no name. Type it first.")
        elif not prizes:
            self.note.show_message(f"The producer has ruled already that {booking.contestant} may play again.")
        else:
            self.note.show_message("")
            PlaysTwiceDialog(booking, prizes, self._producer(), self.submit, self.window()).open()

    def _start(self) -> None:
        line = self._chosen
        # What the form shows is what must be played, or else be refused.
        if line and all(self._change(name, field.text()) for name, field in self.form.fields.items()):
            self.attempt(self._editor.line_after_edits(line.booking.id), self._stand_by)

    def _stand_by(self, booking: Booking) -> None:
        self.attempt(self.submit(LoadNextGame(booking)), lambda _: self._on_start())
