"""What the console must remember of all earlier games: who has played, and what needs a reason or has had one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from studio.show.people.commands import ReplaceContestant
from studio.show.people.names import is_a_name, name_key
from studio.show.people.players import People, Player
from studio.show.questions import (
    Kind,
    Question,
    questions_on_missing_names,
    questions_on_second_prizes,
    with_floods_joined,
)
from studio.show.rule_changes import RulesOnRecord, RuleSource


@dataclass(frozen=True)
class PlayedIndex:
    people: People = field(default_factory=People)
    raised: Mapping[int, Question] = field(default_factory=dict)  # by the seq of its entry, settled or not
    replacements: tuple[ReplaceContestant, ...] = ()
    latest_start: str = ""  # when the latest game began
    rules: Mapping[RuleSource, RulesOnRecord] = field(default_factory=dict)
    planned_lines: Mapping[RuleSource, frozenset[str]] = field(default_factory=dict)  # An earlier release kept none.

    @property
    def played(self) -> Mapping[str, int]:
        return self.people.played

    @cached_property
    def questions(self) -> list[Question]:
        """Lists the open questions: second prizes, missing names, and then the others in the order of their entries."""
        unsettled = (question for _, question in sorted(self.raised.items()) if question.is_open)
        on_people = (*questions_on_second_prizes(self.people), *questions_on_missing_names(self.people))
        return [*on_people, *with_floods_joined(unsettled)]

    @cached_property
    def differing_cards(self) -> list[Question]:
        """Lists the open questions on a chest's card that was said to differ from the board."""
        return [question for question in self.raised.values() if question.kind is Kind.CHEST_CARD and question.is_open]

    @cached_property
    def games_in_question(self) -> list[int]:
        """Lists the games that count, but whose prizes cannot be paid yet."""
        return [game for game in self.people.counting if self.questions and self.questions_on(game)]

    def questions_on(self, game: int) -> list[Question]:
        """Lists the open questions that keep a game's prize from being paid.

        They include those on a game that was taken from the same person, or a loss could be wiped with no reason.
        """
        player = self.people.players[game]
        marks = [*_marks_of(player), ("after", str(game - 1))]
        inherited = (question for mark in marks for question in self._on_games_taken_away.get(mark, ()))
        return list({question.id: question for question in (*self._by_game.get(game, ()), *inherited)}.values())

    @cached_property
    def _by_game(self) -> Mapping[int, list[Question]]:
        by_game = defaultdict(list)
        for question in self.questions:
            for game in question.games:
                by_game[game].append(question)
        return by_game

    @cached_property
    def _on_games_taken_away(self) -> Mapping[tuple[str, str], list[Question]]:
        """Gives the questions on each game that was thrown out or given to an alternate, by whose it was.

        One that had no name may have been the next game's contestant's.
        """
        by_mark: dict[tuple[str, str], list[Question]] = defaultdict(list)
        for game, questions in self._by_game.items():
            player = self.people.players.get(game)
            if player and game in self.people.thrown_out:
                for mark in [*_marks_of(player), *([] if is_a_name(player.name) else [("after", str(game))])]:
                    by_mark[mark] += questions
            while player and (player := player.in_place_of):
                for mark in _marks_of(player):
                    by_mark[mark] += [question for question in questions if question.kind is Kind.ALTERNATE]
        return by_mark


def _marks_of(player: Player) -> list[tuple[str, str]]:
    return [("person", player.person), *([("name", name_key(player.name))] if is_a_name(player.name) else [])]
