"""The studio's set-up: each item of show.toml with its live status, and a form for the one that is chosen."""

import functools
import time
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFileDialog, QScrollArea, QVBoxLayout, QWidget

from studio.app.services.setup_editor import ADD_BUTTONS, FieldFault, Item, Listing, SetupEditor, fields_of
from studio.common.errors import Refused
from studio.common.health import Health
from studio.show.commands import Submit
from ui.console.pages.page import Page
from ui.console.panels.setup import machine_offers
from ui.console.panels.setup.device import DevicePanel
from ui.console.panels.setup.kit import KitPanel
from ui.console.panels.setup.settings_form import SettingsForm
from ui.console.panels.tables import LIGHTS
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, ask_to_save, row
from ui.widgets.monitors import this_machine
from ui.widgets.offer_field import Offered
from ui.widgets.row_list import RowList
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton
from ui.widgets.zoom import zoom_fixed_sizes

SPARE = "spare"
_READ_SECONDS = 0.5
_CHANGED_ON_DISK = "show.toml has been changed outside this page. The list shows the file, which is not in use yet."
_DURING_A_GAME = "A live game is being played, so nothing can be changed until it ends."
_NOT_SAVED = "That change is not saved. Save it, or start afresh."


class SetupPage(Page):
    title = "Set-up"
    key = "Ctrl+S"

    def __init__(self, submit: Submit, editor: SetupEditor) -> None:
        super().__init__(submit)
        self._editor = editor
        self._listing: Listing | None = None
        self._reading: Future[Listing] | None = None
        self._read_at = 0.0
        self._is_saving = False
        self._item: Item | str = Item("show")  # the one that the form is for
        self.form: SettingsForm | None = None
        self.device: DevicePanel | None = None
        self.kit: KitPanel | None = None
        self.add_column(38, self._list_panel())
        self.add_column(62, self._form_panel())

    def _list_panel(self) -> Panel:
        self.rows: RowList[Item | str] = RowList("", "Name", "Status", wide=1)
        self.rows.picked.connect(self._open_chosen)
        self.on_disk = Note(15)
        self.use_file = Button("&Use the file as it is", lambda: self.attempt(self._editor.apply()))
        self.add = {
            section: Button(text, functools.partial(self._add, section)) for section, text in ADD_BUTTONS.items()
        }
        adds = list(self.add.values())
        panel = Panel("The studio: choose with ↑ and ↓")
        panel.add(self.rows, self.on_disk, self.use_file, row(*adds[:2]), row(*adds[2:]), tall=self.rows)
        self.use_file.hide()
        return panel

    def _form_panel(self) -> Panel:
        self._holder = QScrollArea(widgetResizable=True)
        self._holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._holder.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.advice = Note(15)
        self.save = Button("&Save", self._save)
        self.edit = Button("&Edit", self._edit)
        self.afresh = Button("Start &afresh", self._open_form)
        self.remove = TwoPressButton("&Remove", self._remove, self._describe_removing)
        self.identify = Button("&Identify", lambda: this_machine.identify_monitors(self))
        self.test = Button("&Test", self._test)
        self._details = Panel("This show")
        buttons = row(self.edit, self.save, self.afresh, self.remove, self.identify, self.test)
        self._details.add(self._holder, self.advice, buttons, tall=self._holder)
        return self._details

    @property
    def has_unsaved_change(self) -> bool:
        is_new = isinstance(self._item, Item) and self._item.key is None
        return self.form is not None and not self._is_saving and (is_new or self.form.typed() != self.form.shown)

    @property
    def busy_with(self) -> str:
        return "A change to the set-up" if self.has_unsaved_change else ""

    def tick(self) -> None:
        is_reading = self._reading is not None and not self._reading.done()
        if not is_reading and not self._is_saving and time.perf_counter() - self._read_at > _READ_SECONDS:
            self._read()
        self._show_statuses()
        self._enable_controls()
        if self.device:
            self.device.set_testing(not self.snapshot.live_game_in_play)
            self.device.present()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.device:
            self.device.set_testing(False)

    # The list

    def _read(self) -> None:
        self._read_at = time.perf_counter()
        self._reading = self._editor.read()
        when_done(self._reading, self, self._show_listing)

    def _show_listing(self, reading: Future[Listing]) -> None:
        if self._is_saving or reading is not self._reading:
            return
        try:
            listing = self._listing = reading.result()
        except Refused as fault:
            self.on_disk.show_message(f"The show goes on as it was. {fault}", fault=True)
            self.use_file.hide()
            return
        self.use_file.setVisible(not listing.is_in_use)
        if not listing.is_in_use:
            self.on_disk.show_message(_CHANGED_ON_DISK, fault=True)
        else:
            flags = " and ".join(listing.replaced_by_flags)
            self.on_disk.show_message(f"This console was started with flags that replace {flags}." if flags else "")
        listed = listing.items.get(self._item) if isinstance(self._item, Item) else None
        is_out_of_date = self.form is None or listed is None or listed.texts != self.form.shown
        if self._item != SPARE and is_out_of_date and not self.has_unsaved_change:
            self._open_form()

    def _show_statuses(self) -> None:
        listing = self._listing
        if listing is None:
            return
        rows: dict[Item | str, tuple[str, ...]] = {}
        colours = {}
        names: dict[Item | str, tuple[str, str]] = {item: (one.kind, one.name) for item, one in listing.items.items()}
        statuses: dict[Item | str, Health] = {SPARE: self._editor.status.of_spare()}
        if listing.is_in_use:
            statuses.update(self._editor.status.of_items().items())
        for item, (kind, name) in (names | {SPARE: ("Spare", "")}).items():
            status = statuses.get(item)
            mark, colours[item] = LIGHTS[status.light] if status else ("", "")
            rows[item] = (kind, name, f"{mark} {status.detail}" if status else "")
        self.rows.fill(rows, {item: colour for item, colour in colours.items() if colour}, coloured_column=2)
        if self.rows.chosen is None and self._item in rows:
            self.rows.choose(self._item)
        status = statuses.get(self._item)
        advice = _DURING_A_GAME if self.snapshot.live_game_in_play else status.advice if status else ""
        self.advice.show_message(advice, fault=True)

    def _enable_controls(self) -> None:
        may_change = not self.snapshot.live_game_in_play and not self._is_saving
        section = self._item.section if isinstance(self._item, Item) else ""
        is_stored = isinstance(self._item, Item) and self._item.key is not None
        for button in (*self.add.values(), self.use_file, self.identify):
            button.setEnabled(may_change)
        if self.form:
            self.form.setEnabled(may_change)
        self.save.setEnabled(may_change and self.has_unsaved_change)
        self.afresh.setEnabled(self.has_unsaved_change)
        self.remove.setEnabled(may_change and is_stored and section in ADD_BUTTONS)
        self.test.setEnabled(may_change and not self.has_unsaved_change)
        for button in (self.edit, self.save, self.afresh, self.remove):
            button.setVisible(bool(section))
        self.identify.setVisible(section == "board")
        self.test.setVisible(section == "cue")

    # The form

    def _open_chosen(self) -> None:
        chosen = self.rows.chosen
        if chosen is None or chosen == self._item:
            return
        if self.has_unsaved_change:
            self.show_refusal(_NOT_SAVED)
            self.rows.choose_quietly(self._item)
        else:
            self._open(chosen)

    def _add(self, section: str) -> None:
        if self.has_unsaved_change:
            self.show_refusal(_NOT_SAVED)
        else:
            self._open(Item(section, None))
            self._edit()

    def _edit(self) -> None:
        if self.form:
            self.form.edit()

    def _open(self, item: Item | str) -> None:
        listing = self._listing
        if listing is None:
            return
        self._item = item
        self.rows.choose_quietly(item)
        self.note.show_message("")
        self.window().setFocus()  # Otherwise the new form's first field would take the keyboard.
        if self.device:
            self.device.set_testing(False)
        self.form = self.device = self.kit = None
        contents = QWidget()
        column = QVBoxLayout(contents)
        column.setContentsMargins(0, 0, 0, 0)
        for part in self._parts_for(item, listing):
            column.addWidget(part)
        column.addStretch()
        self._holder.setWidget(contents)
        contents.setAutoFillBackground(False)
        zoom_fixed_sizes(contents)
        self._enable_controls()

    def _open_form(self) -> None:
        """Shows the open item as the file has it, or the first item if the file lacks that one."""
        self._open(self._item if self._listing and self._item in self._listing.items else Item("show"))

    def _parts_for(self, item: Item | str, listing: Listing) -> list[QWidget]:
        if isinstance(item, str):
            self._details.heading.setText("THE SPARE")
            self.kit = KitPanel(self._editor.write_kit, self._editor.folder.resolve().name)
            return [self.kit]
        is_new = item.key is None
        self._details.heading.setText((f"A new {item.section}" if is_new else listing.items[item].kind).upper())
        texts = listing.new_items[item.section] if is_new else listing.items[item].texts
        browsers = {"themes": self._browse_for_theme, "new file": self._browse_for_new_file}
        self.form = SettingsForm(fields_of(item.section), texts, self._offers, browsers)
        check = self._editor.status.device_check(item) if listing.is_in_use else None
        self.device = DevicePanel(check, is_narrow=True) if check else None
        return [self.form, self.device] if self.device else [self.form]

    def _offers(self, name: str) -> Offered | Future[Offered]:
        from_show = self._listing.offers.get(name, {}) if self._listing else {}
        if name in ("monitors", "screens"):
            return machine_offers.places_for_a_window(may_have_none=name == "screens")
        if name == "sound devices":
            return machine_offers.sound_devices()
        if name == "audio inputs":
            return machine_offers.inputs_for_timecode()
        if name == "input channels" and self.form:
            return machine_offers.channels_of(self.form.typed()["input"])
        return from_show

    def _browse_for_theme(self) -> str:
        return QFileDialog.getExistingDirectory(self, "Choose a theme's folder", str(self._editor.folder))

    def _browse_for_new_file(self) -> str:
        name = self._editor.folder.resolve().name
        return str(ask_to_save(self, "Name the mirror, on a share or a stick", Path.home() / f"{name}.mirror") or "")

    # Changing

    def _save(self) -> None:
        item, form = self._item, self.form
        if isinstance(item, Item) and form:
            self._change(self._editor.save(item, form.shown, form.typed()))

    def _describe_removing(self) -> str:
        listed = self._listing.items.get(self._item) if self._listing and isinstance(self._item, Item) else None
        return f"Remove the {listed.kind.lower()} {listed.name}." if listed else "Nothing is chosen."

    def _remove(self) -> None:
        if isinstance(self._item, Item) and self.form:
            self._change(self._editor.remove(self._item, self.form.shown))

    def _change(self, changing: Future[Item | None]) -> None:
        self._is_saving = True
        self.note.show_message("")
        self._enable_controls()
        when_done(changing, self, self._apply)

    def _apply(self, changing: Future[Item | None]) -> None:
        try:
            saved = changing.result()
        except Refused as refusal:
            self._is_saving = False
            key = refusal.key if isinstance(refusal, FieldFault) else ""
            if self.form:
                self.form.setEnabled(True)
                self.form.show_fault(key, str(refusal))
                if key:
                    self._holder.ensureWidgetVisible(self.form.controls[key])
            self.show_refusal("Nothing was saved. See the note beside the field." if key else refusal)
            return
        self._item = saved or Item("show")
        when_done(self._editor.apply(), self, self._show_as_saved)

    def _show_as_saved(self, applying: Future[None]) -> None:
        self._is_saving = False
        self.form = None
        self._read()
        if isinstance(applying.exception(), Refused):
            self.show_refusal(f"That is saved, but is not in use. {applying.exception()}")

    def _test(self) -> None:
        try:
            if isinstance(self._item, Item):
                self._editor.status.test_cue(self._item)
        except Refused as refusal:
            self.show_refusal(refusal)
        else:
            self.note.show_message("The cue was sent. See that it worked.")
