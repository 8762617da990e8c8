"""A call is something that the producer, the director or the floor asks of the operator during a drill."""

from typing import Annotated, Any

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import FileModel, read_with
from studio.common.text import one_line
from studio.games.interface import Amount
from studio.journal.entries import Entry

TAKE_OVER = "take-over"

_ANSWERS: dict[str, tuple[str, dict[str, Any]]] = {
    "undo": ("undo", {}),
    "rewind": ("rewind", {}),
    "set-pieces": ("place", {}),
    "throw-out": ("void", {}),
    "award": ("award", {}),
    "disqualify": ("disqualify", {}),
    "fresh-draw": ("redraw", {}),
    "pick-up": ("end-pickup", {}),
    "reason": ("explain", {}),
    "correct-name": ("rename", {}),
    "note": ("note-words", {}),
    "hold": ("hold", {}),
    "resume": ("resume", {}),
    "card-matches": ("card", {"matched": True}),
    "card-differs": ("card", {"matched": False}),
    TAKE_OVER: ("takeover", {}),
}
"""For each thing that a call can expect: the kind of entry that answers it, and what that entry must hold."""

Paragraph = Annotated[str, read_with(lambda typed: one_line(str(typed), "It", 1000))]


def _read_answer(typed: object) -> str:
    answer = str(typed).strip().lower()
    if answer not in _ANSWERS:
        raise Refused(f"A call cannot expect {quoted(typed)}. {suggest(answer, _ANSWERS)}")
    return answer


class Call(FileModel):
    after: int = Field(0, ge=0, le=100)  # TAKEs since the call before, or since the game started
    says: Paragraph  # in which {bank} stands for the bank
    expect: Annotated[str, read_with(_read_answer)]
    amount: Amount | None = None  # of an award
    manual: Paragraph = ""  # what the manual says to do

    def is_answered_by(self, entry: Entry) -> bool:
        kind, detail = _ANSWERS[self.expect]
        if self.amount is not None:
            detail = detail | {"amount": self.amount}
        return entry["kind"] == kind and entry["detail"].items() >= detail.items()
