"""The one place where doubts between copies and questions on prizes are settled. It works off air too."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from studio.show.commands import Submit
from studio.show.console_commands import GiveReason
from studio.show.doubts import AdoptGame, Doubt, SettleDoubt
from studio.show.for_operator.prompts import READ_SECONDS
from studio.show.people.commands import DifferentPeople, PlayTwice
from studio.show.questions import THE_OPERATOR, Kind, Question
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.settle.doubt_answers import DoubtAnswers, about_doubt
from ui.console.panels.settle.matter_list import MatterList, is_open
from ui.console.panels.settle.reason_answers import ReasonActions, ReasonAnswers, about_reason
from ui.console.panels.settle.second_prize_answers import SecondPrizeAnswers, about_second_prize
from ui.console.panels.who_and_why import WhoAndWhy
from ui.console.typing_guard import Action
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.fitted_label import FittedLabel


class SettlePage(Page):
    title = "Settle"
    key = "Ctrl+I"

    def __init__(
        self,
        submit: Submit,
        doubts: Callable[[], list[Doubt]],
        producer: Callable[[], str],
        rule_on: Callable[[int], None],
        clock: Callable[[], float],
    ) -> None:
        """`rule_on` turns to a game on the Rulings page."""
        super().__init__(submit)
        self._read_doubts = doubts
        self._clock = clock
        self._doubts: list[Doubt] = []
        self._just_opened = True
        self._read_at = 0.0  # If the page has chosen another line by itself, that has been read by this time.
        self.summary = FittedLabel(18, 600, height=26)
        self.rows: MatterList = MatterList()
        self.rows.picked.connect(self._show_chosen)
        self.about = FittedLabel(17, height=92)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.who_and_why = WhoAndWhy(producer)
        self.who_and_why.why.returnPressed.connect(self._answer_with_enter)
        self.doubt = DoubtAnswers(self._rule)
        self.second_prize = SecondPrizeAnswers(self._rule, rule_on)
        self.reason = ReasonAnswers(ReasonActions(self._give_typed, self._give_to_its_game, self._give_ready, rule_on))
        matters = Panel("To settle: choose with ↑ and ↓")
        matters.add(self.summary, self.rows, tall=self.rows)
        answers = Panel("The chosen line")
        answers.add(self.about, self.who_and_why)
        for answer in (self.doubt, self.second_prize, self.reason):
            answers.column.addWidget(answer, 1)
        answers.column.addStretch()
        self.add_column(60, matters)
        self.add_column(40, answers)

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        self._list_matters()
        if self._just_opened:
            self._just_opened = False
            self.rows.choose_first()
            self._read_at = 0.0

    def tick(self) -> None:
        if self._read_doubts() != self._doubts:
            self._list_matters()

    def own_keys(self) -> Mapping[str, Action]:
        return self.reason.ready_keys()

    def hideEvent(self, event: QHideEvent) -> None:
        self._just_opened = True

    # The list

    def _list_matters(self) -> None:
        """Fills the list. Once the chosen line is settled, the first is chosen."""
        before = self.rows.chosen_matter
        self._doubts = self._read_doubts()
        self.rows.present(self.snapshot, self._doubts)
        chosen = self.rows.chosen_matter
        if chosen is None or (is_open(before) and not is_open(chosen)):
            self.rows.choose_first()
            self._read_at = self._clock() + READ_SECONDS
        self._show_summary()
        self._show_chosen()

    def _show_summary(self) -> None:
        if self._doubts:
            words, colour = "There are no papers at all until the magenta lines are settled.", style.BAD_TEXT
        elif self.snapshot.state.awaits_ruling_on_card:
            words, colour = "The game is held until the card that differed is settled.", style.ATTENTION_TEXT
        elif self.snapshot.questions:
            words, colour = "A prize is not payable while it has an orange line. Play goes on.", style.ATTENTION_TEXT
        else:
            words, colour = "There is nothing to settle.", style.GOOD_TEXT
        self.summary.setText(words)
        self.summary.set_colours(colour)

    def _show_chosen(self) -> None:
        matter = self.rows.chosen_matter
        people = self.snapshot.played_index.people
        question = self._chosen_question
        is_second_prize = question is not None and question.kind is Kind.SECOND_PRIZE
        self.doubt.present(matter if isinstance(matter, Doubt) else None)
        self.second_prize.present(question if is_second_prize else None, people)
        self.reason.present(None if is_second_prize else question)
        self.who_and_why.setVisible(matter is not None and not (question and question.kind is Kind.NO_NAME))
        if question:
            self.about.setText(about_second_prize(question, people) if is_second_prize else about_reason(question))
        else:
            self.about.setText(about_doubt(matter) if isinstance(matter, Doubt) else "")

    @property
    def _chosen_question(self) -> Question | None:
        matter = self.rows.chosen_matter
        return matter if isinstance(matter, Question) else None

    # Settling

    def _ask_who_and_why(self) -> tuple[str, str] | None:
        """Gives what is typed, or else asks for what is missing."""
        by, why = self.who_and_why.typed()
        if by and why:
            return by, why
        self.show_refusal("Type who decides this, and why.")
        (self.who_and_why.why if by else self.who_and_why.by).edit()
        return None

    def _rule(self, ruling: AdoptGame | SettleDoubt | PlayTwice | DifferentPeople) -> None:
        """Submits a ruling. Nobody is waiting on the floor for one of these, so its reason cannot be left for later."""
        if typed := self._ask_who_and_why():
            by, why = typed
            self.attempt(self.submit_confirmed(replace(ruling, by=by, why=why)), lambda _: self.who_and_why.forget(why))

    def _answer_with_enter(self) -> None:
        """Gives the typed reason, or says what is still needed if the chosen line takes a ruling instead."""
        if self.reason.isVisible() and self.reason.give.isVisible():
            self._give_typed()
        elif self.rows.chosen_matter:
            self.note.show_warning(
                "Nothing is recorded yet. Press the button of the ruling that this is the reason for."
            )

    def _give_typed(self) -> None:
        if (question := self._chosen_question) and (typed := self._ask_who_and_why()):
            self._give_reason([question], *typed)

    def _give_to_its_game(self) -> None:
        """Gives the typed reason to all the open questions of the chosen one's game that are of its kind."""
        if (chosen := self._chosen_question) and (typed := self._ask_who_and_why()):
            alike = (
                other for other in self.snapshot.questions if (other.games, other.kind) == (chosen.games, chosen.kind)
            )
            self._give_reason(alike, *typed)

    def _give_ready(self, why: str) -> None:
        question = self._chosen_question
        if question is None:
            return
        by = THE_OPERATOR if question.kind is Kind.THROW else self.who_and_why.typed()[0]
        if self._clock() < self._read_at:
            self.show_refusal("Another line has just been chosen. Read it, then press again.")
        elif not by:
            self.show_refusal("Type who decides this and press Enter. Then choose the reason again.")
            self.who_and_why.by.edit()
        else:
            self._give_reason([question], by, why)

    def _give_reason(self, questions: Iterable[Question], by: str, why: str) -> None:
        for question in questions:
            for seq in question.entries:
                self.attempt(self.submit(GiveReason(seq, by, why)), lambda _: self.who_and_why.forget(why))
