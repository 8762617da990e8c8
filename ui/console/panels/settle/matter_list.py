"""The one list of all that is to be settled, with the latest that have been settled below."""

from collections.abc import Sequence

from studio.common.text import counted
from studio.games.game import Outcome
from studio.show.doubts import Doubt
from studio.show.for_operator.plain_words import in_plain_words
from studio.show.questions import Kind, Question
from studio.show.snapshot import Snapshot
from ui.widgets import style
from ui.widgets.row_list import RowList

SETTLED_SHOWN = 50
_PRIZES_LISTED = 3
_NEEDS = {Kind.SECOND_PRIZE: "A ruling", Kind.CHEST_CARD: "A ruling", Kind.NO_NAME: "A name"}

Matter = Doubt | Question


def is_open(matter: Matter | None) -> bool:
    return isinstance(matter, Doubt) or (matter is not None and matter.is_open)


class MatterList(RowList[str]):
    """Doubts come first, then the open questions and then the settled ones, each with the newest first."""

    def __init__(self) -> None:
        super().__init__("Whose prize", "What", "Needs", wide=1)
        self.matters: dict[str, Matter] = {}  # by id

    @property
    def chosen_matter(self) -> Matter | None:
        return self.matters.get(self.chosen or "")

    def present(self, snapshot: Snapshot, doubts: Sequence[Doubt]) -> None:
        raised = snapshot.played_index.raised
        settled = [raised[seq] for seq in sorted(raised, reverse=True) if not raised[seq].is_open][:SETTLED_SHOWN]
        matters: list[Matter] = [*doubts, *reversed(snapshot.questions), *settled]
        self.matters = {matter.id: matter for matter in matters}
        self.fill(
            {matter.id: _cells(matter, snapshot) for matter in matters},
            {matter.id: _colour(matter) for matter in matters},
        )

    def choose_first(self) -> None:
        self.choose(next(iter(self.matters), None))


def _cells(matter: Matter, snapshot: Snapshot) -> tuple[str, str, str]:
    if isinstance(matter, Doubt):
        return matter.subject, f"In this record: {matter.here}\nIn the other copy: {matter.there}", "A ruling"
    prizes = [_prize_of(number, snapshot) for number in matter.games[:_PRIZES_LISTED]]
    if others := matter.games[_PRIZES_LISTED:]:
        prizes.append(f"and {counted(len(others), 'more game')}")
    whose = "\n".join(prizes) or "The show"
    subject = in_plain_words(matter.subject[:1].upper() + matter.subject[1:])
    if not matter.is_open:
        return whose, f"{subject}\nSettled by {matter.by}: {matter.why}", ""
    if matter.why:
        return whose, f"{subject}\nWhy: {matter.why}", "A name"
    return whose, subject, _NEEDS.get(matter.kind, "A reason")


def _prize_of(number: int, snapshot: Snapshot) -> str:
    player = snapshot.played_index.people.players.get(number)
    whose = f"{number}. {(player.name if player else '') or 'A walk-on'}"
    game = snapshot.results.games.get(number)
    if game is None:
        return whose
    standing = {Outcome.PLAYING: "in play", Outcome.VOID: "thrown out"}
    return f"{whose}, {standing.get(game.outcome, game.currency.write(game.prize))}"


def _colour(matter: Matter) -> str:
    if isinstance(matter, Doubt):
        return style.BAD_TEXT
    return style.ATTENTION_TEXT if matter.is_open else style.MUTED
