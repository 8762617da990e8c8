"""A change of rules in a live show is a ruling, whether it is made on the Rules page or found when a game starts."""

import posixpath
from dataclasses import dataclass
from typing import NamedTuple

from studio.games.interface import Rules
from studio.games.registry import title_of
from studio.games.rule_files import describe_changes
from studio.show.doubts import StoredRules
from studio.show.traits import HasReason, Traits


class RuleSource(NamedTuple):
    """Where a game's rules come from. Each source has its own history, so a rule file that was planned is no change."""

    game: str
    own_file: str  # a booking's, or "" for the show's rules, whichever file holds those


def source_of(game: str, own_file: str = "") -> RuleSource:
    return RuleSource(game, own_file and posixpath.normpath(own_file.replace("\\", "/")))


class PlannedRules(NamedTuple):
    """What one source held when a live show's first game began."""

    own_file: str
    rules: StoredRules
    lines: tuple[str, ...] = ()  # the ids of those that named the file


class RulesOnRecord(NamedTuple):
    """The rules that were last planned, played or ruled."""

    rules: Rules
    ruling: int = 0  # the seq of the ruling that brought them in, if one did


@dataclass(frozen=True, slots=True)
class ChangeRules(HasReason):
    """Records that a game has new rules. It changes no file, and a start always reads its rules afresh."""

    traits = Traits("rules", "as a ruling", name="New rules", changes="record", about="show", needs_reason_first=True)

    before: StoredRules
    after: StoredRules
    own_file: str = ""  # a booking's rule file, if these are not the show's rules
    by: str = ""
    why: str = ""

    @property
    def source(self) -> RuleSource:
        return source_of(self.after.game, self.own_file)

    @property
    def summary(self) -> str:
        where = f", in {self.own_file}" if self.own_file else ""
        changes = "; ".join(describe_changes(self.before, self.after))
        return f"New rules for {title_of(self.after.game)}{where}. {changes or 'They are as before'}"
