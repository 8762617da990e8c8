"""What a journal's entry holds, and how an action is written into one and read back.

Every key and kind here is stored in users' shows, so none may change. What an earlier release stored in another form is
translated as it is read. The stored text is never rewritten, so its hash stays the same.
"""

import functools
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, NotRequired

from pydantic import AfterValidator, GetPydanticSchema, TypeAdapter, ValidationError
from typing_extensions import TypedDict  # Before Python 3.12, pydantic cannot check the standard library's.

from studio.common.errors import Refused
from studio.common.files.user_files import read_with
from studio.common.timecode import JamSync, read_rate
from studio.journal.kinds import PRESS_OF_KIND, traits_of
from studio.show.commands import Action, Press, Take
from studio.show.public_view import recorded_result
from studio.show.rulings import SetPieces
from studio.show.sources import Source
from studio.show.state import CarriedOver, ShowState, Step
from studio.show.traits import CLASS_OF_KIND
from studio.show.view_fields import RecordedResult

_FIRST_RELEASE_POSITION_KEYS = {
    "Token on section": "position",
    "Bank": "bank",
    "Removed sections": "removed",
    "Sections that have paid": "paid",
    "Opened chests in order, each with its opening value, such as C=7000; A=4000": "opened",
}
"""Our keys for "Set the pieces", by the form's labels, which the first release stored as the keys of `layout`."""

_CHECKED_BY_REPLAY = GetPydanticSchema(lambda _, schema_of: schema_of(dict[str, object]))
"""Has a result read just as it was stored, since its keys differ by release and by game. Replay checks every one."""

_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def _check_time(text: str) -> str:
    datetime.fromisoformat(text)
    return text


class Entry(TypedDict):
    """One step of a show. Code reads `detail`, `jam` and `standing` only through the functions below, as objects."""

    kind: str
    game: int  # the number of the game in hand afterwards
    at: Annotated[str, AfterValidator(_check_time)]
    fps: Annotated[str, read_with(read_rate)]  # the timecode rate at that time
    source: Source
    text: str  # the line in the log. It is for people, and no code reads it.
    detail: dict[str, object]  # the action's fields
    result: Annotated[RecordedResult, _CHECKED_BY_REPLAY]
    jam: NotRequired[dict[str, object]]  # what LTC said at that time. It sets the clock, before the action is done.
    summary: NotRequired[str]  # a ruling in fewer words
    standing: NotRequired[dict[str, object]]  # what was carried over, in an entry that changes the game in hand
    opens: NotRequired[list[str]]  # the text of each seal that this entry opens
    zone: NotRequired[str]  # the name of the show's time zone, in a live record's first entry
    reveal_ms: NotRequired[int]  # the setting at that time, in an entry that gives the board a new beat


class BadEntry(Exception):
    """Raised when stored text is not an entry that this program could have written."""


def make_entry(
    before: ShowState, action: Action, source: Source, step: Step, opens: Sequence[str], at: datetime, fps: str
) -> Entry:
    entry = Entry(
        kind=action.traits.kind,
        game=step.state.history.number if step.state.history else 0,
        at=at.isoformat(timespec="milliseconds"),
        fps=fps,
        source=source,
        text=step.text,
        detail=_detail_of(action),
        result=recorded_result(step.state),
    )
    if step.is_ruling:
        entry["summary"] = step.summary_with_cost
    if action.traits.game_in_hand != "stays":
        entry["standing"] = _adapter(CarriedOver).dump_python(before.carried_over, mode="json")
    if opens:
        entry["opens"] = list(opens)
    return entry


def _detail_of(action: Action) -> dict[str, object]:
    if isinstance(action, Press):
        return {}
    if isinstance(action, Take):  # The seq that its sender was looking at is no part of the record.
        return {"found": action.found}
    detail: dict[str, object] = _adapter(type(action)).dump_python(action, mode="json")
    return detail


def parse_entry(body: str) -> Entry:
    try:
        entry: Entry = _adapter(Entry).validate_json(body)
    except ValidationError as error:
        raise BadEntry from error
    return entry


def action_in(entry: Entry) -> Action:
    kind = entry["kind"]
    if kind in PRESS_OF_KIND:
        return PRESS_OF_KIND[kind]
    if kind not in CLASS_OF_KIND:
        raise BadEntry(kind)
    detail = entry["detail"]
    if kind == SetPieces.traits.kind and "layout" in detail:
        by_label = _read_stored(dict[str, str], detail["layout"])
        position = {_FIRST_RELEASE_POSITION_KEYS.get(label, label): text for label, text in by_label.items()}
        detail = detail | {"position": position}
    action: Action = _read_stored(CLASS_OF_KIND[kind], detail)
    return action


def carried_over_in(entry: Entry) -> CarriedOver | None:
    if traits_of(entry["kind"]).game_in_hand == "stays":
        return None
    if "standing" not in entry:
        raise BadEntry
    carried_over: CarriedOver = _read_stored(CarriedOver, entry["standing"])
    return carried_over


def add_jam(entry: Entry, jam: JamSync) -> None:
    entry["jam"] = _adapter(JamSync).dump_python(jam, mode="json")


def jam_in(entry: Entry) -> JamSync | None:
    return _read_stored(JamSync, entry["jam"]) if "jam" in entry else None


def _read_stored(kind: Any, stored: object) -> Any:
    try:
        return _adapter(kind).validate_python(stored)
    except (ValidationError, Refused) as error:
        raise BadEntry from error
