"""Reads the text and TOML files that people save, and explains what is wrong with them."""

import codecs
import itertools
import re
import tomllib
import typing
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from studio.common.errors import Refused, quoted, suggest

MAX_TOML_BYTES = 256 * 1024
FORMAT = 1

Model = TypeVar("Model", bound=BaseModel)

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ("cp1252", "mac_roman", "cp850")  # Excel's CSV for Windows, Macintosh and MS-DOS; the first wins a tie
_TYPOGRAPHY = "‘’“”–—…€£°·×\u00a0"
# What word processors, chat programs and web pages make of plain TOML.
_PLAIN = str.maketrans({"“": '"', "”": '"', "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


class FileModel(BaseModel):
    """A table in a user's file. A key that we don't know is a mistake, not something to skip."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _readable(number: int) -> int:
    if number != FORMAT:
        raise ValueError(f"this release reads format {FORMAT}, not {number}. Upgrade mmc-studio.")
    return number


Format = Annotated[int, AfterValidator(_readable)]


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
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if encoding is None and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        readings = [raw.decode(name, errors="replace") for name in ([encoding] if encoding else _LEGACY)]
        text = min(readings, key=_oddness)
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a\0")


def _oddness(text: str) -> int:
    """A wrong code page puts capitals and signs in the middle of words."""
    pairs = (pair for pair in itertools.pairwise(text) if not "".join(pair).isascii())
    signs = sum(not each.isascii() and not each.isalpha() and each not in _TYPOGRAPHY for each in text)
    return signs + sum(first.islower() and second.isupper() for first, second in pairs)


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
    text = decode(read_bytes(path, limit))
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(_PLAIN))
    except (ValueError, RecursionError) as error:
        raise Refused(
            f"{path} is not valid TOML: {error}. Mend that line: text needs quotes, as does an amount "
            "with $ or commas, and a Windows path needs 'single quotes'."
        ) from None


def check_model(model: type[Model], data: Mapping[str, Any], origin: object) -> Model:
    """`data` as a `model`, or a refusal that names the file, the key and the cure."""
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and the spelling is the better clue.
        error = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
    where = error["loc"]
    if error["type"] == "extra_forbidden":
        problem = f"no such key. {suggest(str(where[-1]), _keys_at(model, where[:-1]))}"
    elif error["type"] == "missing":
        problem = "this key is missing. Add it."
    elif error["type"] == "value_error":
        problem = error["msg"].removeprefix("Value error, ")
    else:
        wanted = error["msg"].replace("Input should", "it should").replace("valid tuple", "list in [ ]")
        problem = f"{quoted(error['input'])} will not do: {wanted}."
    key = "".join(f", item {part + 1}" if isinstance(part, int) else f".{part}" for part in where)
    raise Refused(f"{origin}: {key.lstrip('.')}: {problem}" if key else f"{origin}: {problem}")


def _keys_at(model: type[BaseModel], where: tuple[int | str, ...]) -> list[str]:
    for part in where:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            inner = (annotation, *typing.get_args(annotation))
            model = next((t for t in inner if isinstance(t, type) and issubclass(t, BaseModel)), model)
    return list(model.model_fields)
