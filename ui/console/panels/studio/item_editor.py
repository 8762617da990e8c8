"""Follows show.toml, and edits one of its items in a form."""

import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QVBoxLayout, QWidget

from studio.app.services.setup_editor import ADD_BUTTONS, FieldFault, Item, Listing, SetupEditor, fields_of
from studio.app.services.theme_unpacking import FILE_FILTER, names_a_packed_theme, unpack_into_show
from studio.common.errors import Refused
from studio.common.progress import Progress
from ui.console.pages.page import Page
from ui.console.panels.studio import machine_offers
from ui.console.panels.studio.settings_form import SettingsForm
from ui.graphics.art.artwork import Artwork
from ui.graphics.theme.reading import read_theme
from ui.widgets.controls import Button, Note, ask_to_save
from ui.widgets.offer_field import Offered
from ui.widgets.progress_note import ProgressNote
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton
from ui.widgets.zoom import zoom_fixed_sizes

_READ_SECONDS = 0.5
_CHANGED_ON_DISK = "show.toml has been changed outside this page. The list shows the file, which is not in use yet."


class ItemEditor(QWidget):
    """It holds the form. Its buttons and its note on the file are placed by the page."""

    out_of_date = Signal(object)  # The page should open this item afresh.

    def __init__(self, page: Page, editor: SetupEditor) -> None:
        super().__init__()
        self.listing: Listing | None = None
        self.form: SettingsForm | None = None
        self._page = page
        self._editor = editor
        self._item: Item | None = None
        self._reading: Future[Listing] | None = None
        self._read_at = 0.0
        self._is_saving = False
        self._unpacking: Progress | None = None
        self.on_disk = Note(15)
        self.use_file = Button("&Use the file as it is", lambda: page.attempt(editor.apply()))
        self.edit = Button("&Edit", self.edit_form)
        self.save = Button("&Save", self._save)
        self.afresh = Button("Start &afresh", lambda: self.out_of_date.emit(self._item_as_on_disk()))
        self.remove = TwoPressButton("&Remove", self._remove, self._describe_removing)
        self.buttons = (self.edit, self.save, self.afresh, self.remove)
        self.unpacking = ProgressNote(15)
        self.unpacking.hide()
        self._column = QVBoxLayout()
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addLayout(self._column)
        whole.addWidget(self.unpacking)

    @property
    def has_unsaved_change(self) -> bool:
        is_new = self._item is not None and self._item.key is None
        return self.form is not None and not self._is_saving and (is_new or self.form.typed() != self.form.shown)

    @property
    def may_change(self) -> bool:
        return not self._page.snapshot.live_game_in_play and not self._is_saving

    def open(self, item: Item | None) -> None:
        """Shows the form of an item as the file has it. None stands for a part of the studio that has no settings."""
        self._item, self.form = item, None
        if self._unpacking is None:
            self.unpacking.show_message("")
        while old := self._column.takeAt(0):
            if widget := old.widget():
                widget.hide()
                widget.deleteLater()
        listing = self.listing
        if item and listing and (item.key is None or item in listing.items):
            texts = listing.new_items[item.section] if item.key is None else listing.items[item].texts
            browsers = {"themes": self._browse_for_theme, "new file": self._browse_for_new_file}
            self.form = SettingsForm(fields_of(item.section), texts, self._offers, browsers)
            for key in self._theme_keys():
                self.form.add_to_menu(key, "Open a packed theme…", partial(self._ask_for_packed_theme, key))
            self._column.addWidget(self.form)
            zoom_fixed_sizes(self.form)
        self._enable_controls()

    def edit_form(self) -> None:
        if self.form:
            self.form.edit()

    def tick(self) -> None:
        is_reading = self._reading is not None and not self._reading.done()
        if not is_reading and not self._is_saving and time.perf_counter() - self._read_at > _READ_SECONDS:
            self._read()
        self._enable_controls()

    # Following the file

    def _read(self) -> None:
        self._read_at = time.perf_counter()
        self._reading = self._editor.read()
        when_done(self._reading, self, self._follow_listing)

    def _follow_listing(self, reading: Future[Listing]) -> None:
        if self._is_saving or reading is not self._reading:
            return
        try:
            listing = self.listing = reading.result()
        except Refused as fault:
            self.on_disk.show_message(f"The show goes on as it was. {fault}", fault=True)
            self.use_file.hide()
            return
        self.use_file.setVisible(not listing.is_in_use)
        if not listing.is_in_use:
            self.on_disk.show_warning(_CHANGED_ON_DISK)
        else:
            flags = " and ".join(listing.replaced_by_flags)
            self.on_disk.show_message(f"This console was started with flags that replace {flags}." if flags else "")
        listed = listing.items.get(self._item) if self._item else None
        is_out_of_date = self.form is None or listed is None or listed.texts != self.form.shown
        if self._item and is_out_of_date and not self.has_unsaved_change:
            self.out_of_date.emit(self._item_as_on_disk())

    def _item_as_on_disk(self) -> Item:
        return self._item if self._item and self.listing and self._item in self.listing.items else Item("show")

    def _enable_controls(self) -> None:
        item = self._item
        self.use_file.setEnabled(self.may_change)
        if self.form:
            self.form.setEnabled(self.may_change)
        self.edit.setEnabled(self.may_change)
        self.save.setEnabled(self.may_change and self.has_unsaved_change and self._unpacking is None)
        self.afresh.setEnabled(self.has_unsaved_change)
        self.remove.setEnabled(self.may_change and bool(item and item.key is not None))
        for button in (self.edit, self.save, self.afresh):
            button.setVisible(item is not None)
        self.remove.setVisible(bool(item and item.section in ADD_BUTTONS))

    # What a field offers

    def _offers(self, name: str) -> Offered | Future[Offered]:
        if name in ("monitors", "screens"):
            return machine_offers.places_for_a_window(may_have_none=name == "screens")
        if name == "sound devices":
            return machine_offers.sound_devices()
        if name == "audio inputs":
            return machine_offers.inputs_for_timecode()
        if name == "input channels" and self.form:
            return machine_offers.channels_of(self.form.typed()["input"])
        return self.listing.offers.get(name, {}) if self.listing else {}

    def _browse_for_theme(self) -> str:
        return QFileDialog.getExistingDirectory(self, "Choose a theme's folder", str(self._editor.folder))

    def _browse_for_new_file(self) -> str:
        name = self._editor.folder.resolve().name
        return str(ask_to_save(self, "Name the mirror, on a share or a stick", Path.home() / f"{name}.mirror") or "")

    # A packed theme

    def _theme_keys(self) -> list[str]:
        return [field.key for field in fields_of(self._item.section) if field.names == "theme"] if self._item else []

    def _ask_for_packed_theme(self, key: str) -> None:
        packed, _ = QFileDialog.getOpenFileName(self, "Open a packed theme", str(Path.home()), FILE_FILTER)
        if packed:
            self.open_packed_theme(key, Path(packed))

    def open_packed_theme(self, key: str, packed: Path) -> None:
        """Unpacks a theme into the show, in the background, and then chooses it in the field `key`."""
        if self._unpacking:
            self._unpacking.cancel()
        self._unpacking = progress = Progress()
        item = self._item

        def choose(unpacked: Future[str]) -> None:
            if progress is not self._unpacking:
                return
            self._unpacking = None
            self.unpacking.stop_following()
            self._enable_controls()
            try:
                theme = unpacked.result()
            except Refused as refusal:
                self.unpacking.show_message(str(refusal), fault=True)
                return
            next_step = "Choose it from a Theme menu."
            if self.form and self._item == item:
                self.form.set_text(key, theme)
                next_step = "Save to use it." if self.has_unsaved_change else "It is chosen already."
            self.unpacking.show_message(f"{packed.name} is in this show as {theme}. {next_step}")
            self._enable_controls()

        if self.form:
            self.form.show_fault("", "")
        self.unpacking.follow(f"Unpacking {packed.name}", progress)
        unpacked = unpack_into_show(packed, self._editor.folder, lambda folder: Artwork(read_theme(folder)), progress)
        when_done(unpacked, self, choose)

    # Changing

    def _save(self) -> None:
        if not (self._item and self.form):
            return
        typed = self.form.typed()
        for key in self._theme_keys():
            path = typed[key].strip().strip('"')
            if typed[key] != self.form.shown[key] and names_a_packed_theme(path):  # Its path was typed or pasted.
                self.open_packed_theme(key, Path.home() / path[2:] if path[:2] == "~/" else self._editor.folder / path)
                return
        self._change(self._editor.save(self._item, self.form.shown, typed))

    def _describe_removing(self) -> str:
        listed = self.listing.items.get(self._item) if self.listing and self._item else None
        return f"Remove the {listed.kind.lower()} {listed.name}." if listed else "Nothing is chosen."

    def _remove(self) -> None:
        if self._item and self.form:
            self._change(self._editor.remove(self._item, self.form.shown))

    def _change(self, changing: Future[Item | None]) -> None:
        self._is_saving = True
        self._page.note.show_message("")
        self._page.give_keys_back()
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
            self._page.show_refusal("Nothing was saved. See the note beside the field." if key else refusal)
            return
        self._item = saved or Item("show")
        when_done(self._editor.apply(), self, self._show_as_saved)

    def _show_as_saved(self, applying: Future[None]) -> None:
        self._is_saving = False
        self.form = None
        self._read()
        if isinstance(applying.exception(), Refused):
            self._page.show_refusal(f"That is saved, but is not in use. {applying.exception()}")
