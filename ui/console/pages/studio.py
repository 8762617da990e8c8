"""The studio as one list: each part is set up, tested and watched in the same place, and the first row goes live."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QVBoxLayout, QWidget

from studio.app.services.readiness import LOOK, READY, SOUND, SPARE, Check
from studio.app.services.setup_editor import ADD_BUTTONS, Item
from studio.app.services.studio import Studio
from studio.common.errors import Refused
from studio.common.health import Health
from studio.show.commands import Submit
from ui.console import keys
from ui.console.pages.page import Page
from ui.console.panels.studio.device import DevicePanel
from ui.console.panels.studio.item_editor import ItemEditor
from ui.console.panels.studio.look import LookPanel
from ui.console.panels.studio.part import PartPanel
from ui.console.panels.studio.part_list import PartList
from ui.console.panels.studio.ready import ReadyPanel
from ui.console.panels.studio.real_show import RealShowPanel
from ui.console.panels.studio.remotes import RemotesPanel
from ui.console.panels.studio.set_lights import FixturesPanel
from ui.console.panels.studio.sounds import SoundsPanel
from ui.console.panels.studio.spare import SparePanel
from ui.console.panels.studio.timecode import TimecodePanel
from ui.console.panels.tables import LIGHTS
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.soundtrack import sound_set_of
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, row
from ui.widgets.monitors import this_machine
from ui.widgets.two_press_button import TwoPressButton
from ui.widgets.zoom import zoom_fixed_sizes

_DURING_A_GAME = "A live game is being played, so nothing can be changed or tested until it ends."
_NOT_SAVED = "That change is not saved. Save it, or start afresh."
_CLAIMING = (
    "Take the boards from a live show that was never ended. Be sure that it is off air. "
    "A board that still hears its console stays with it."
)


class StudioPage(Page):
    title = "Studio"
    key = "Ctrl+S"

    def __init__(
        self, submit: Submit, studio: Studio, theme: Callable[[], LoadedTheme], leave_rehearsal: Callable[[], None]
    ) -> None:
        super().__init__(submit)
        self._studio = studio
        self._theme = theme
        self.item = READY  # the one that is open
        self.part: PartPanel | None = None
        self.editor = ItemEditor(self, studio.editor) if studio.editor else None
        self.ready = ReadyPanel(self, studio.show, self.choose, self._missing_letters) if studio.show else None
        self.first_row = self.ready or RealShowPanel(leave_rehearsal)
        self._chosen = QStackedWidget()
        self._chosen.addWidget(self.first_row)
        self._chosen.addWidget(self._details_panel())
        self.add_column(37, self._list_panel())
        self.add_column(63, self._chosen)
        if self.editor:
            self.editor.out_of_date.connect(self._open)

    def _missing_letters(self, name: str) -> str:
        return self._theme().lettering.warning_of_missing_letters(name)

    def _list_panel(self) -> Panel:
        self.rows: PartList = PartList()
        self.rows.picked.connect(lambda: self.choose(self.rows.chosen or self.item))
        self.claim = TwoPressButton("Claim the boards", self._studio.line_check.claim_boards, lambda: _CLAIMING)
        self.add = {
            section: Button(text, functools.partial(self._add, section)) for section, text in ADD_BUTTONS.items()
        }
        panel = Panel(f"The studio: {keys.LINE_CHECK} goes to the next test")
        panel.add(self.rows, self.claim, tall=self.rows)
        if self.editor:
            adds = list(self.add.values())
            panel.add(self.editor.on_disk, self.editor.use_file, row(*adds[:2]), row(*adds[2:]))
            self.editor.use_file.hide()
            self.editor.on_disk.hide()
        return panel

    def _details_panel(self) -> Panel:
        contents = QWidget()
        self._contents = QVBoxLayout(contents)
        self._contents.setContentsMargins(0, 0, 0, 0)
        self._contents.setSpacing(14)
        self._contents.setAlignment(Qt.AlignmentFlag.AlignTop)
        if self.editor:
            self._contents.addWidget(self.editor, 0, Qt.AlignmentFlag.AlignTop)
        holder = QScrollArea(widgetResizable=True)
        holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        holder.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        holder.setWidget(contents)
        contents.setAutoFillBackground(False)
        self.status = Note(19)
        self.why_locked = Note(15)
        self.identify = Button("&Identify", lambda: this_machine.identify_monitors(self))
        self.test = Button("&Test", self._test_cue)
        self._details = Panel("This show")
        buttons = row(*(self.editor.buttons if self.editor else ()), self.identify, self.test)
        self._details.add(self.status, holder, self.why_locked, buttons, tall=holder)
        return self._details

    @property
    def has_unsaved_change(self) -> bool:
        return self.editor is not None and self.editor.has_unsaved_change

    @property
    def busy_with(self) -> str:
        return "A change to the set-up" if self.has_unsaved_change else ""

    def opened_with(self, key: str) -> None:
        if key == keys.LINE_CHECK:
            tests = self._studio.status.items_to_test()
            self.choose(tests[(tests.index(self.item) + 1) % len(tests) if self.item in tests else 0])
        elif key == keys.READY:
            self.choose(READY)
        elif key == keys.REMOTES:
            self.choose(Item("osc"))
        elif self.item == READY and self._studio.looks.standing().has_new_offer:  # That is why its tab is marked.
            self.choose(LOOK)
        elif self.item == READY and self.editor:  # The page's own key is for setting up.
            self.choose(Item("show"))

    def step_through_rows(self, by: int) -> None:
        """Moves through the checks while the first row is open, and from the last of them on through the parts."""
        checks = self.ready.readiness.rows if self.ready and self.item == READY else None
        before = checks.chosen if checks else None
        if checks:
            checks.step(by)
        if not checks or checks.chosen == before:
            self.rows.step(by)

    def tick(self) -> None:
        if self.ready:
            self.ready.tick()
        if self.editor and not (self.ready and self.ready.is_changing):
            self.editor.tick()
        self._list_parts()
        self._show_status()
        may_change = not self.snapshot.live_game_in_play
        for button in (*self.add.values(), self.identify):
            button.setEnabled(may_change)
        self.test.setEnabled(may_change and not self.has_unsaved_change)
        self.identify.setVisible(self.item.section == "board")
        self.test.setVisible(self.item.section == "cue")
        self.claim.setVisible(self._studio.line_check.can_claim_boards())
        if self.part and self.isVisible():
            self.part.tick(self.snapshot)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.part:
            self.part.stop()

    # The list

    def _list_parts(self) -> None:
        listing = self.editor.listing if self.editor else None
        status = self._studio.status
        items = {item: (one.kind, one.name) for item, one in listing.items.items()} if listing else None
        statuses = status.of_items() if listing is None or listing.is_in_use else {}
        statuses[LOOK] = self._studio.looks.standing().status()
        checks: list[Check] = []
        if self.ready:
            checks = list(self.ready.readiness.checks.values())
            statuses |= {READY: self.ready.readiness.health, SPARE: status.of_spare()}
        if self.has_unsaved_change:
            statuses[self.item] = Health("", "warning", "not saved", _NOT_SAVED)
        self.rows.present(items or self._studio.items_in_use(), statuses, checks)
        if self.rows.chosen != self.item:
            self.rows.choose_quietly(self.item)

    def _show_status(self) -> None:
        status = self.rows.statuses.get(self.item)
        mark, colour = LIGHTS[status.light] if status else ("", style.MUTED)
        self.status.show_message(f"{mark} {status.advice or status.detail}" if status else "")
        self.status.set_colours(colour)
        self.why_locked.show_message(_DURING_A_GAME if self.snapshot.live_game_in_play else "")

    def choose(self, item: Item) -> None:
        """Opens a part, unless that would lose what has been typed in another's form."""
        if item != self.item and self.has_unsaved_change:
            self.show_refusal(_NOT_SAVED)
            self.rows.choose_quietly(self.item)
        elif item != self.item:
            self.note.show_message("")
            self._open(item)

    def _add(self, section: str) -> None:
        self.choose(Item(section, None))
        if self.editor and self.item.key is None:
            self.editor.edit_form()

    # The open part

    def _open(self, item: Item) -> None:
        self.give_keys_back()  # Otherwise the new form's first field would take the keyboard.
        self.item = item
        self._chosen.setCurrentWidget(self.first_row if item == READY else self._details)
        if self.part:
            self.part.stop()
            self.part.hide()
            self.part.deleteLater()
        if self.editor:
            self.editor.open(None if item in (READY, LOOK, SOUND, SPARE) else item)
        self.part = self._panel_for(item)
        if self.part:
            self._contents.addWidget(self.part, 1)
            zoom_fixed_sizes(self.part)
            self.part.show()
        self.tick()
        name = self.rows.rows[item][0] if item in self.rows.rows else f"A new {item.section}"
        self._details.heading.setText(name.partition(":")[0].upper())

    def _panel_for(self, item: Item) -> PartPanel | None:
        studio, listing = self._studio, self.editor.listing if self.editor else None
        is_in_use = item.key is not None and (listing is None or listing.is_in_use)
        if item == LOOK:
            return LookPanel(self, studio.looks)
        if item == SOUND:
            return SoundsPanel(self.submit, studio.line_check, sound_set_of(self._theme().theme).files)
        if item == SPARE and studio.show and studio.editor:
            return SparePanel(self, studio.show, studio.editor.write_kit)
        if is_in_use and (device := studio.status.device_check(item)):
            return DevicePanel(device)
        if is_in_use and item.section == "lights":
            return FixturesPanel(studio.line_check.lights, self.show_refusal)
        if item.section == "osc":
            return RemotesPanel(self, studio)
        return TimecodePanel(self, studio.ltc_stamp) if item.section == "ltc" else None

    def _test_cue(self) -> None:
        try:
            self._studio.status.test_cue(self.item)
        except Refused as refusal:
            self.show_refusal(refusal)
        else:
            self.note.show_message("The cue was sent. See that it worked.")
