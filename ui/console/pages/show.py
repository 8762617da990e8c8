"""The show's folder, what is ready and what is not, going live, and handing the show to the other console."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog

from studio.app.services.readiness import Check
from studio.app.services.show_setup import ShowSetup
from studio.common.errors import Refused
from studio.common.text import counted
from studio.show.booking import names_to_be_drawn
from studio.show.commands import Submit
from studio.show.in_charge import Event, can
from ui.console.pages.page import Page
from ui.console.panels.setup.readiness import ReadinessPanel
from ui.console.panels.setup.setup_choice import SetupChoicePanel
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Note, ask_to_save, row
from ui.widgets.two_press_button import TwoPressButton

_CHECK_SECONDS = 0.5
_STUCK_SECONDS = 5.0
_STUCK = Check("stuck", "These checks", "not proved", "They are not finishing. Check the show's disk and its shares.")
_HOW_TO_HAND_OVER = (
    "The other console takes the show, and this one becomes its spare. Then move the devices' cables across."
)


class ShowPage(Page):
    title = "Show"
    key = "Ctrl+O"

    def __init__(
        self,
        submit: Submit,
        setup: ShowSetup,
        has_unsaved_set_up: Callable[[], bool],
        warning_of_missing_letters: Callable[[str], str],
    ) -> None:
        super().__init__(submit)
        self._setup = setup
        self._has_unsaved_set_up = has_unsaved_set_up
        self._warning_of_missing_letters = warning_of_missing_letters
        self._check: Future[list[Check]] | None = None  # the latest check of readiness
        self._checked_at = 0.0
        self._changing = False
        self._name = setup.folder.resolve().name
        self.add_column(32, self._folder_panel(), self._other_console_panel())
        self.choice = SetupChoicePanel(lambda key, use_theirs: self.attempt(setup.choose(key, use_theirs)))
        self.add_column(68, self.choice, self._readiness_panel())

    def _folder_panel(self) -> Panel:
        self.folder_buttons = (
            TwoPressButton(
                "New show &like this one…", lambda: self._ask_for_new_show(like_this=True), self._warn_of_leaving
            ),
            TwoPressButton("&New empty show…", lambda: self._ask_for_new_show(like_this=False), self._warn_of_leaving),
            TwoPressButton("&Open a show…", self._ask_which_to_open, self._warn_of_leaving),
        )
        panel = Panel("This show")
        self.original = TwoPressButton(
            "&This copy is the real show",
            lambda: self._begin_change(self._setup.be_the_original()),
            lambda: (
                "Let this folder use the studio and the mirror. Be sure that the one it was copied from is out of use."
            ),
        )
        panel.add(Label(self._name, 26, 600, elastic=True), *self.folder_buttons, self.original)
        self.original.setVisible(can(self._setup.console_state, Event.BE_THE_ORIGINAL))
        return panel

    def _other_console_panel(self) -> Panel:
        self.other_console = Note(16)
        self.hand_over = TwoPressButton(
            "&Hand the show over",
            lambda: self.attempt(self._setup.hand_over()),
            lambda: f"Hand {self._name} over. {_HOW_TO_HAND_OVER}",
        )
        panel = Panel("The other console")
        panel.add(self.other_console, self.hand_over)
        panel.column.addStretch()
        return panel

    def _readiness_panel(self) -> Panel:
        folder = self._setup.folder
        self.readiness = ReadinessPanel(self._waive, self._setup.producer)
        self.rows = self.readiness.rows
        state = self._setup.console_state
        go_live = TwoPressButton("&Go live", self._go_live, self._describe_going_live, style.ON_AIR)
        ending = f"End the live show, and take {self._name} off air. The boards will follow its rehearsal."
        self.rehearse = TwoPressButton(
            "&Rehearse" if state.is_off_air else "Back to &rehearsal",
            lambda: self.open(folder, live=False),
            lambda: self._warn_of_leaving() if state.is_off_air else f"{self._setup.unsettled()} {ending}".strip(),
            style.PRACTICE,
        )
        self.switch = self.rehearse if state.is_on_air else go_live
        self.readiness.add(row(go_live, self.rehearse, wide=go_live) if state.is_off_air else self.switch)
        return self.readiness

    def show_refusal(self, refusal: Refused | str) -> None:
        super().show_refusal(refusal)
        self._changing = False
        self._enable_controls()

    def tick(self) -> None:
        self._enable_controls()
        self.choice.present(self._setup.choices())
        self.other_console.show_message(self._describe_other_console())
        still_checking = self._check is not None and not self._check.done()
        if still_checking and time.perf_counter() - self._checked_at > _STUCK_SECONDS:
            self.readiness.present([_STUCK])  # What was proved before may no longer be true.
        if not still_checking and time.perf_counter() - self._checked_at > _CHECK_SECONDS:
            self._checked_at = time.perf_counter()
            self._check = self._setup.readiness.checks(self._font_warnings())
            self.when_read(self._check, self.readiness.present)

    def open(self, folder: Path, live: bool | None = None) -> None:
        self._begin_change(self._setup.open_show(folder, live))

    def make_and_open(self, folder: Path, like_this: bool = False) -> None:
        self._begin_change(self._setup.make_show(folder, like_this), lambda _: self.open(folder))

    def _begin_change(self, work: Future[Any], then: Callable[[Any], object] = lambda result: None) -> None:
        """Follows a change of show or of mode.

        No other can be asked for until it is refused or the window is replaced.
        """
        self._changing = True
        self._enable_controls()
        self.attempt(work, then)

    def _enable_controls(self) -> None:
        can_change = not (self.snapshot.live_game_in_play or self._changing)
        for control in (*self.folder_buttons, self.switch, self.rehearse):
            control.setEnabled(can_change)
        self.hand_over.setEnabled(can_change and self._setup.can_hand_over)

    def _describe_other_console(self) -> str:
        status = self._setup.spare_status
        if not status:
            return "No spare is following this show. Write its kit on the Set-up page."
        if self.snapshot.state.unfinished and self._setup.has_a_level_spare:
            return f"It is {status}. The show can be handed over between games."
        return f"It is {status}. {_HOW_TO_HAND_OVER}" if self._setup.can_hand_over else f"It is {status}."

    def _warn_of_leaving(self) -> str:
        unsettled = self._setup.unsettled()
        return f"{unsettled} Leave it like that?" if unsettled else ""

    def _describe_going_live(self) -> str:
        unproved = self.readiness.unproved
        doubt = f" {counted(len(unproved), 'check')} not proved or waived: {', '.join(unproved)}." if unproved else ""
        return f"Put {self._name} on air. Every prize from then on is real.{doubt}"

    def _go_live(self) -> None:
        if self._has_unsaved_set_up():
            self.show_refusal("The Set-up page has a change that is not saved. Save it there, or start afresh.")
        else:
            self._begin_change(
                self._setup.readiness.check_can_go_live(), lambda _: self.open(self._setup.folder, live=True)
            )

    def _waive(self, check: Check, by: str, why: str) -> None:
        self.attempt(self._setup.readiness.waive(check, by, why), lambda _: self.readiness.why.clear())

    def _font_warnings(self) -> dict[str, str]:
        """Gives a warning for each name in the rundown that the board could not draw."""
        names = names_to_be_drawn(self.snapshot.rundown)
        return {name: warning for name in names if (warning := self._warning_of_missing_letters(name))}

    def _ask_for_new_show(self, like_this: bool) -> None:
        folder = ask_to_save(self, "Name the new show's folder", self._setup.folder.resolve().with_name("New show"))
        if folder:
            self.make_and_open(folder, like_this)

    def _ask_which_to_open(self) -> None:
        name = QFileDialog.getExistingDirectory(self, "Open a show", str(self._setup.folder.resolve().parent))
        if name:
            self._begin_change(self._setup.check_is_show(Path(name)), lambda _: self.open(Path(name)))
