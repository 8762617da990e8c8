"""The producer's answers when one person seems to have had two games."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.common.text import listed
from studio.show.people.commands import DifferentPeople, PlayTwice
from studio.show.people.players import People
from studio.show.questions import Question, ruling_that_allows
from ui.widgets.controls import Button, row
from ui.widgets.two_press_button import TwoPressButton


def about_second_prize(question: Question, people: People) -> str:
    players = ((number, people.players[number]) for number in question.games)
    games = (
        f"Game {number}: {player.name or 'no name'}, {player.hometown or 'no hometown'}"
        + (", a walk-on" if player.is_walk_on else "")
        for number, player in players
    )
    return "\n".join(("These may be one person's. None is payable until the producer rules.", *games))


class SecondPrizeAnswers(QWidget):
    def __init__(self, rule: Callable[[PlayTwice | DifferentPeople], None], rule_on: Callable[[int], None]) -> None:
        super().__init__()
        self._question: Question | None = None
        self._people = People()
        self.allow = TwoPressButton("Plays &twice", lambda: rule(self._allowing()), self._describe_allowing)
        self.apart = TwoPressButton(
            "&Different people", lambda: rule(DifferentPeople(self._games)), self._describe_apart
        )
        self.throw_out = Button("Throw one out, on the &Rulings page", lambda: rule_on(self._games[-1]))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row(self.allow, self.apart))
        column.addWidget(self.throw_out)
        column.addStretch()

    def present(self, question: Question | None, people: People) -> None:
        self._question = question
        self._people = people
        self.setVisible(question is not None)

    @property
    def _games(self) -> tuple[int, ...]:
        return self._question.games if self._question else ()

    def _allowing(self) -> PlayTwice:
        assert self._question
        return ruling_that_allows(self._question, self._people, by="", why="")

    def _describe_allowing(self) -> str:
        if self._question is None:
            return ""
        return f"{self._allowing().name or 'This walk-on'} keeps the prizes of games {listed(self._games)}."

    def _describe_apart(self) -> str:
        return f"Games {listed(self._games)} were played by different people, and each keeps their prize."
