"""What is ready and what is not, going live, and leaving this show for another."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QVBoxLayout, QWidget

from studio.app.services.readiness import Check
from studio.app.services.setup_editor import Item
from studio.app.services.show_setup import ShowSetup
from studio.common.text import counted
from studio.show.booking import names_to_be_drawn
from studio.show.in_charge import Event, can
from studio.show.looks import DEFAULT_LOOK, describe_looks
from ui.console.pages.page import Page
from ui.console.panels.studio.readiness import ReadinessPanel
from ui.console.panels.studio.setup_choice import SetupChoicePanel
from ui.widgets import style
from ui.widgets.controls import ask_to_save, row
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton

_CHECK_SECONDS = 0.5
_STUCK_SECONDS = 5.0
_STUCK = Check("stuck", "These checks", "not proved", "They are not finishing. Check the show's disk and its shares.")
_BEING_THE_ORIGINAL = (
    "Let this folder use the studio and the mirror. Be sure that the one it was copied from is out of use."
)


class ReadyPanel(QWidget):
    def __init__(
        self, page: Page, setup: ShowSetup, go_to: Callable[[Item], None], missing_letters: Callable[[str], str]
    ) -> None:
        """`missing_letters` gives a warning for a name that the board could not draw."""
        super().__init__()
        self._page = page
        self._setup = setup
        self._missing_letters = missing_letters
        self._check: Future[list[Check]] | None = None  # the latest check of readiness
        self._checked_at = 0.0
        self._changing = ""  # the change that is under way, in words
        self._name = setup.folder.resolve().name
        self.choice = SetupChoicePanel(lambda key, use_theirs: page.attempt(setup.choose(key, use_theirs)))
        self.readiness = ReadinessPanel(self._waive, go_to, setup.producer)
        self._add_buttons()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.choice)
        column.addWidget(self.readiness, 1)

    def _add_buttons(self) -> None:
        setup, state = self._setup, self._setup.console_state
        self.folder_buttons = (
            TwoPressButton("New show &like this one…", lambda: self._ask_for_new_show(True), self._warn_of_leaving),
            TwoPressButton("New &empty show…", lambda: self._ask_for_new_show(False), self._warn_of_leaving),
            TwoPressButton("O&pen a show…", self._ask_which_to_open, self._warn_of_leaving),
        )
        self.original = TwoPressButton(
            "&This copy is the real show",
            lambda: self._begin_change("Opening the show", setup.be_the_original()),
            lambda: _BEING_THE_ORIGINAL,
        )
        go_live = TwoPressButton("&Go live", self._go_live, self._describe_going_live, style.ON_AIR)
        ending = f"End the live show, and take {self._name} off air. The boards will follow its rehearsal."
        self.rehearse = TwoPressButton(
            "&Rehearse" if state.is_off_air else "Back to &rehearsal",
            lambda: self.open(setup.folder, live=False),
            lambda: self._warn_of_leaving() if state.is_off_air else f"{setup.unsettled()} {ending}".strip(),
            style.PRACTICE,
        )
        self.switch = self.rehearse if state.is_on_air else go_live
        self.readiness.add(row(go_live, self.rehearse, wide=go_live) if state.is_off_air else self.switch)
        self.readiness.add(row(*self.folder_buttons, self.original))
        self.original.setVisible(can(state, Event.BE_THE_ORIGINAL))

    @property
    def is_changing(self) -> bool:
        """Says whether the show is being closed for another show or mode. Its services then refuse everything."""
        return bool(self._changing)

    def tick(self) -> None:
        self._enable_controls()
        if self._changing:
            self._page.note.show_message(f"{self._changing}… {self._setup.activity()}".strip())
            return
        self.choice.present(self._setup.choices())
        still_checking = self._check is not None and not self._check.done()
        if still_checking and time.perf_counter() - self._checked_at > _STUCK_SECONDS:
            self.readiness.present([_STUCK])  # What was proved before may no longer be true.
        if not still_checking and time.perf_counter() - self._checked_at > _CHECK_SECONDS:
            self._checked_at = time.perf_counter()
            self._check = self._setup.readiness.checks(self._font_warnings())
            self._page.when_read(self._check, self.readiness.present)

    def open(self, folder: Path, live: bool | None = None) -> None:
        self._begin_change(
            "Going live" if live else f"Opening {folder.resolve().name}", self._setup.open_show(folder, live)
        )

    def make_and_open(self, folder: Path, like_this: bool = False) -> None:
        self._begin_change(
            f"Making {folder.name}", self._setup.make_show(folder, like_this), lambda _: self.open(folder)
        )

    def _begin_change(self, doing: str, work: Future[Any], then: Callable[[Any], object] = lambda result: None) -> None:
        """Follows a change of show or of mode, and says that it is `doing` that.

        No other can be asked for until it is refused or the window is replaced.
        """
        self._changing = doing
        self._enable_controls()
        when_done(work, self, self._allow_another_if_refused)  # first, so that no tick writes over the refusal
        self._page.attempt(work, then)
        self._page.note.show_message(f"{doing}…")

    def _allow_another_if_refused(self, work: Future[Any]) -> None:
        if work.exception():
            self._changing = ""
            self._enable_controls()

    def _enable_controls(self) -> None:
        for control in (*self.folder_buttons, self.switch, self.rehearse):
            control.setEnabled(not (self._page.snapshot.live_game_in_play or self._changing))

    def _warn_of_leaving(self) -> str:
        unsettled = self._setup.unsettled()
        return f"{unsettled} Leave it like that?" if unsettled else ""

    def _describe_going_live(self) -> str:
        unproved = self.readiness.unproved
        doubt = f" {counted(len(unproved), 'check')} not proved or waived: {', '.join(unproved)}." if unproved else ""
        looks = describe_looks(tuple(one for one in self._setup.looks().newest if one.look))
        is_frozen_now = looks != DEFAULT_LOOK and self._setup.console_state.is_rehearsing
        with_look = f", as it looks now ({looks})" if is_frozen_now else ""
        return f"Put {self._name} on air{with_look}. Every prize from then on is real.{doubt}"

    def _go_live(self) -> None:
        self._begin_change(
            "Going live", self._setup.readiness.check_can_go_live(), lambda _: self.open(self._setup.folder, live=True)
        )

    def _waive(self, check: Check, by: str, why: str) -> None:
        self._page.give_keys_back()
        self._page.attempt(self._setup.readiness.waive(check, by, why), lambda _: self.readiness.why.clear())

    def _font_warnings(self) -> dict[str, str]:
        """Gives a warning for each name in the rundown that the board could not draw."""
        names = names_to_be_drawn(self._page.snapshot.rundown)
        return {name: warning for name in names if (warning := self._missing_letters(name))}

    def _ask_for_new_show(self, like_this: bool) -> None:
        folder = ask_to_save(self, "Name the new show's folder", self._setup.folder.resolve().with_name("New show"))
        if folder:
            self.make_and_open(folder, like_this)

    def _ask_which_to_open(self) -> None:
        name = QFileDialog.getExistingDirectory(self, "Open a show", str(self._setup.folder.resolve().parent))
        if name:
            self._begin_change(
                "Opening the show", self._setup.check_is_show(Path(name)), lambda _: self.open(Path(name))
            )
