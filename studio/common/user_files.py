"""Reads the text and TOML files that people save, and explains what is wrong with them."""

import codecs
import itertools
import re
import tomllib
import typing
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from studio.common.errors import Refused, quoted, suggest

MAX_TOML_BYTES = 256 * 1024
FORMAT = 1

Model = TypeVar("Model", bound=BaseModel)

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel writes these in its CSV for Windows, Macintosh and MS-DOS. If two fit equally well, the earlier is used.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_COMMON_SYMBOLS = "‘’“”–—…€£°·×\u00a0"
# Word processors, chat programs and web pages put these characters into TOML that passes through them.
_UNDO_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


class FileModel(BaseModel):
    """A table in a user's file. A key that we don't know is a mistake, not something to skip."""

    # `defer_build` skips the models that a process never uses. A board needs that to start within its target of 1 s.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _check_format(number: int) -> int:
    if number != FORMAT:
        raise ValueError(f"this release reads format {FORMAT}, not {number}. Upgrade mmc-studio.")
    return number


Format = Annotated[int, AfterValidator(_check_format)]


def read_with(reader: Callable[[Any], object]) -> BeforeValidator:
    """Lets a field be read by one of our own readers, whose refusal becomes that key's error."""

    def validate(value: object) -> object:
        try:
            return reader(value)
        except Refused as refusal:
            raise ValueError(str(refusal)) from None

    return BeforeValidator(validate)


ANY_CASE = BeforeValidator(lambda typed: str(typed).strip().lower())
ONE_OR_MORE = BeforeValidator(lambda typed: [typed] if isinstance(typed, str) else typed)
"""Lets a list of one be written without its brackets."""


def decode(raw: bytes) -> str:
    """Text in any encoding that Notepad, TextEdit or PowerShell writes, with LF line ends."""
    encoding = _wide_encoding_of(raw)
    try:
        text = raw.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        candidates = [encoding] if encoding else _CODE_PAGES
        text = min((raw.decode(candidate, errors="replace") for candidate in candidates), key=_count_oddities)
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a\0")  # MS-DOS ended a file with \x1a.


def _wide_encoding_of(raw: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes show that it is one of those."""
    for byte_order_mark, encoding in _BYTE_ORDER_MARKS:
        if raw.startswith(byte_order_mark):
            return encoding
    if b"\0" in raw[:2]:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    return None


def _count_oddities(text: str) -> int:
    """Text that is read in the wrong code page has rare symbols, and capitals in the middle of words."""
    rare_symbols = [
        character
        for character in text
        if not character.isascii() and not character.isalpha() and character not in _COMMON_SYMBOLS
    ]
    misplaced_capitals = [
        second
        for first, second in itertools.pairwise(text)
        if first.islower() and second.isupper() and not (first + second).isascii()
    ]
    return len(rare_symbols) + len(misplaced_capitals)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refused(f"{path} cannot be read: {reason}. Check its name and permissions.") from None
    if len(raw) > limit:
        raise Refused(f"{path} is over the limit of {limit // 1024:,} KB. Check that it is the right file.")
    return raw


def read_toml(path: Path, limit: int = MAX_TOML_BYTES) -> dict[str, Any]:
    return read_toml_with_text(path, limit)[0]


def read_toml_with_text(path: Path, limit: int = MAX_TOML_BYTES) -> tuple[dict[str, Any], str]:
    """The text is that which was parsed, for an editor that keeps the comments."""
    text = decode(read_bytes(path, limit))
    try:
        try:
            return tomllib.loads(text), text
        except tomllib.TOMLDecodeError:
            text = text.translate(_UNDO_TYPOGRAPHY)
            return tomllib.loads(text), text
    except (ValueError, RecursionError) as error:
        raise Refused(
            f"{path} is not valid TOML: {error}. Mend that line: text needs quotes, as does an amount "
            "with $ or commas, and a Windows path needs 'single quotes'."
        ) from None


class BadKey(Refused):
    """A refusal that a form can show beside the right field."""

    def __init__(self, text: str, location: tuple[int | str, ...], problem: str) -> None:
        super().__init__(text)
        self.location = location  # the keys and indexes that lead to it
        self.problem = problem


def setting(default: Any, title: str, about: str = "", offer: str = "", only_for: str = "", **limits: Any) -> Any:
    """A field that the Set-up page shows. With `...` for its default, it must be given.

    `offer` names a list of values to choose from, such as "monitors". `only_for` names the driver that uses it.
    """
    return Field(
        default, title=title, description=about, json_schema_extra={"offer": offer, "only_for": only_for}, **limits
    )


def check_model(model: type[Model], data: Mapping[str, Any], origin: object) -> Model:
    """`data` as a `model`, or a refusal that names the file, the key and the cure."""
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        errors = invalid.errors()
    # A misspelt key also leaves the right one missing, and the spelling is the better clue.
    unknown_keys = [error for error in errors if error["type"] == "extra_forbidden"]
    error = (unknown_keys or errors)[0]
    problem = _describe_problem(model, error)
    key = "".join(f", item {part + 1}" if isinstance(part, int) else f".{part}" for part in error["loc"])
    raise BadKey(f"{origin}: {key.lstrip('.')}: {problem}" if key else f"{origin}: {problem}", error["loc"], problem)


def _describe_problem(model: type[BaseModel], error: ErrorDetails) -> str:
    if error["type"] == "extra_forbidden":
        *table_location, key = error["loc"]
        return f"no such key. {suggest(str(key), _keys_of_table(model, table_location))}"
    if error["type"] == "missing":
        return "this key is missing. Add it."
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "tuple_type":
        wanted = "it should be a list in [ ]"
    else:
        # For its many other checks, pydantic's own sentence is the only description. We reword it, and only show it.
        wanted = error["msg"].replace("Input should", "it should")
    return f"{quoted(error['input'])} will not do: {wanted}."


def _keys_of_table(model: type[BaseModel], location: list[int | str]) -> list[str]:
    """The keys that are allowed in the table at `location`, which is a path of keys and indexes from `model`."""
    for part in location:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            # The field is a model itself, or it holds one, as `tuple[Model, ...]` does.
            for candidate in (annotation, *typing.get_args(annotation)):
                if isinstance(candidate, type) and issubclass(candidate, BaseModel):
                    model = candidate
                    break
    return list(model.model_fields)
