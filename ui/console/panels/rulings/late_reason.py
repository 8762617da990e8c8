"""Gives the typed reason to a ruling that was made first and is explained afterwards."""

from studio.show.console_commands import GiveReason
from studio.show.for_operator.plain_words import in_plain_words
from studio.show.questions import Kind, Question
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.who_and_why import WhoAndWhy
from ui.widgets.two_press_button import TwoPressButton


class LateReason(TwoPressButton):
    """Enter in Why presses it. It takes two presses, since the reason may have been typed for a ruling to come."""

    def __init__(self, page: Page, who_and_why: WhoAndWhy) -> None:
        super().__init__("Gi&ve Why to the last ruling", self._give, self._describe_giving)
        self._page = page
        self._who_and_why = who_and_why
        self._ruling: Question | None = None
        who_and_why.why.returnPressed.connect(self._press_enter)

    def present(self, snapshot: Snapshot, game: int) -> None:
        unexplained = (one for one in reversed(snapshot.questions) if one.kind is Kind.RULING and game in one.games)
        self._ruling = next(unexplained, None)
        self.setEnabled(self._ruling is not None)

    def _press_enter(self) -> None:
        if not self._who_and_why.typed()[1]:
            return
        if self._ruling is None:
            self._page.note.show_warning(
                "Nothing is recorded yet. That reason goes with the next ruling that you make."
            )
            return
        is_first_press = bool(self._describe_giving()) and not self.awaits_second_press
        self.click()
        if is_first_press:
            self._who_and_why.why.edit()
            self._who_and_why.why.end(False)

    def _describe_giving(self) -> str:
        by, why = self._who_and_why.typed()
        if self._ruling is None or not (by and why):
            return ""
        return (
            f'Give "{why}" as {by}\'s reason for: {in_plain_words(self._ruling.subject)}. Or make a new ruling with it.'
        )

    def _give(self) -> None:
        by, why = self._who_and_why.typed()
        if missing := self._who_and_why.first_empty_field():
            self._page.show_refusal("Type who decided this, and why.")
            missing.edit()
        elif self._ruling:
            giving = self._page.submit(GiveReason(self._ruling.entries[0], by, why))
            self._page.attempt(giving, lambda _: self._who_and_why.forget(why))
