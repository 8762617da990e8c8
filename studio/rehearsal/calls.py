"""A call is something that the producer, the director or the floor asks of the operator during a drill."""

import re
from typing import Annotated

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import FileModel, read_with
from studio.common.money import Currency
from studio.common.text import one_line
from studio.games.interface import DIE_FACES, Amount
from studio.show.asides import CheckChestCard, CorrectName, NoteWords
from studio.show.commands import Action, Press
from studio.show.console_commands import EndPickUp, GiveReason, TakeOver
from studio.show.people.commands import ReplaceContestant
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, Ruling, SetPieces, ThrowOut, Undo
from studio.show.throws import SetAside, UseThrow
from studio.show.traits import CLASS_OF_KIND, HasTraits

TAKE_OVER = "take-over"

_ANSWERS: dict[str, type[HasTraits] | Action] = {
    "undo": Undo,
    "rewind": Rewind,
    "set-pieces": SetPieces,
    "throw-out": ThrowOut,
    "award": Award,
    "disqualify": Disqualify,
    "fresh-draw": Redraw,
    "pick-up": EndPickUp,
    "reason": GiveReason,
    "correct-name": CorrectName,
    "note": NoteWords,
    "use-throw": UseThrow,
    "set-aside": SetAside,
    "alternate": ReplaceContestant,
    "hold": Press.HOLD,
    "resume": Press.RESUME,
    "card-matches": CheckChestCard(matched=True),
    "card-differs": CheckChestCard(matched=False),
    TAKE_OVER: TakeOver,
}
"""The words that a drill file's `expect` takes. Each is answered by that very action, or by any of that class."""

Paragraph = Annotated[str, read_with(lambda typed: one_line(str(typed), "It", 1000))]


def _answers() -> dict[str, type[HasTraits] | Action]:
    """Gives those words, and the stored kind of any ruling on a game that has none."""
    rulings = {kind: command for kind, command in CLASS_OF_KIND.items() if issubclass(command, Ruling)}
    return _ANSWERS | {kind: ruling for kind, ruling in rulings.items() if ruling not in _ANSWERS.values()}


def _read_answer(typed: object) -> str:
    answer = str(typed).strip().lower()
    if answer not in _answers():
        raise Refused(f"A call cannot expect {quoted(typed)}. {suggest(answer, _answers())}")
    return answer


class Call(FileModel):
    after: int = Field(0, ge=0, le=100)  # TAKEs since the call before, or since the game started
    says: Paragraph  # in which {bank} stands for the bank, and a number in braces for that amount
    expect: Annotated[str, read_with(_read_answer)]
    amount: Amount | None = None  # of an award
    throws: int | None = Field(None, ge=min(DIE_FACES), le=max(DIE_FACES))  # The die shows this as the call is made.
    manual: Paragraph = ""  # what the manual says to do

    def words(self, bank: int, currency: Currency) -> str:
        says = self.says.replace("{bank}", f"{{{bank}}}")
        return re.sub(r"\{([0-9]{1,15})\}", lambda blank: currency.write(int(blank[1])), says)

    def is_answered_by(self, action: Action) -> bool:
        if self.amount is not None and not (
            isinstance(action, Award) and (action.amount, action.adds) == (self.amount, False)
        ):
            return False
        return _answers()[self.expect] in (action, type(action))
