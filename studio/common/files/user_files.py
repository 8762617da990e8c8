"""Reads the text and TOML files that people save, and explains what is wrong with them."""

import codecs
import functools
import pickle
import re
import tomllib
import typing
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import ftfy
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails, InitErrorDetails

from studio.common.errors import FileDenied, FileUnreachable, Refused, quoted, suggest
from studio.common.files.toml_depth import check_toml_depth

MAX_TOML_BYTES = 256 * 1024
FORMAT = 1

Model = TypeVar("Model", bound=BaseModel)

_CODE_PAGES_BY_GUESS = {"sloppy-windows-1252": "cp1252", "macroman": "mac_roman"}  # ftfy's other guesses are Unicode.
_MOST_STRAY_ZEROS = 0.1  # as a share of the characters. UTF-16 that is read as anything else is about half zeros.
# Word processors, chat programs and web pages put these characters into TOML that passes through them.
_UNDO_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


class FileModel(BaseModel):
    """A table in a user's file. A key that we don't know is a mistake, not something to skip."""

    # `defer_build` builds a model's validator on first use, so a board's start skips the models that it never uses.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def format_up_to(newest: int) -> AfterValidator:
    """Refuses a format that this release cannot read."""

    def check(number: int) -> int:
        if not 1 <= number <= newest:
            raise ValueError(f"this release reads format {newest}, not {number}. Upgrade mmc-studio.")
        return number

    return AfterValidator(check)


Format = Annotated[int, format_up_to(FORMAT)]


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


class Decoded(NamedTuple):
    text: str  # with LF line ends
    assumed_encoding: str  # Python's name for the code page that was guessed. It is empty if nothing was in doubt.


def decode(raw: bytes, origin: object = "The file") -> str:
    """Decodes text that was saved as UTF-8, UTF-16, Windows-1252 or Excel's Macintosh CSV."""
    return decode_with_guess(raw, origin).text


def decode_with_guess(raw: bytes, origin: object, encoding: str = "") -> Decoded:
    """Decodes text in `encoding`, or else guesses the encoding and says which code page it assumed.

    Any code page but the Macintosh's is taken for Windows-1252, so show the guess to whoever can put it right.
    """
    raw = raw.removeprefix(codecs.BOM_UTF8)
    try:
        text, guess = (raw.decode(read_encoding(encoding)), "") if encoding else ftfy.guess_bytes(raw)
    except UnicodeError:
        if encoding:
            raise Refused(f"{origin} is not in the encoding {encoding}. Choose another, or save it as UTF-8.") from None
        raise Refused(f"{origin} is damaged, or is not text. Save it again as UTF-8.") from None
    text = re.sub(r"\r+\n?", "\n", text).removeprefix("\ufeff").rstrip("\x1a\0")  # MS-DOS ended a file with \x1a.
    if text.count("\0") > _MOST_STRAY_ZEROS * len(text):
        raise Refused(f"{origin} is not text, or is UTF-32, or is UTF-16 with no byte order mark. Save it as UTF-8.")
    return Decoded(text, _CODE_PAGES_BY_GUESS.get(guess, ""))


def read_encoding(name: str) -> str:
    """Checks that this is the name of an encoding of text."""
    try:
        "text".encode(name)
    except (LookupError, ValueError):
        raise Refused(
            f"There is no encoding called {quoted(name)}. Give one such as utf-8, cp1250, cp850 or mac_roman."
        ) from None
    return name


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        refusal = FileDenied if isinstance(error, PermissionError) else FileUnreachable
        raise refusal(f"{path} cannot be read: {reason}. Check its name and permissions.") from None
    if len(raw) > limit:
        raise Refused(f"{path} is over the limit of {limit // 1024:,} KB. Check that it is the right file.")
    return raw


def read_toml(path: Path, limit: int = MAX_TOML_BYTES) -> dict[str, Any]:
    return read_toml_with_text(path, limit)[0]


def read_toml_with_text(path: Path, limit: int = MAX_TOML_BYTES) -> tuple[dict[str, Any], str]:
    """Reads a TOML file, and gives its data and the text that was parsed, for an editor that keeps the comments."""
    text = decode(read_bytes(path, limit), path)
    try:
        try:
            return parse_toml(text, path), text
        except tomllib.TOMLDecodeError:
            text = text.translate(_UNDO_TYPOGRAPHY)
            return parse_toml(text, path), text
    except tomllib.TOMLDecodeError as error:
        if str(error).startswith(("Cannot declare", "Cannot overwrite", "Duplicate")):
            raise Refused(
                f"{path} is not valid TOML: {error}. That heading or key is there twice. Join the two into one."
            ) from None
        raise Refused(
            f"{path} is not valid TOML: {error}. Mend that line: text needs quotes, as does an amount "
            "with $ or commas, and a Windows path needs 'single quotes'."
        ) from None
    except ValueError:
        raise Refused(f"{path} is not valid TOML: a number has thousands of digits. Shorten it.") from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Parses a file's text, into data that the caller may change. Raises TOMLDecodeError, or refuses it as too deep."""
    data: dict[str, Any] = pickle.loads(_parsed_and_pickled(text, path))
    return data


@functools.lru_cache(maxsize=4)
def _parsed_and_pickled(text: str, path: Path) -> bytes:
    """Keeps the latest texts parsed, since one edit of a file reads each version several times."""
    check_toml_depth(text, path)
    return pickle.dumps(tomllib.loads(text))


class BadKey(Refused):
    """A refusal that a form can show beside the right field."""

    def __init__(self, text: str, location: tuple[int | str, ...], problem: str) -> None:
        super().__init__(text)
        self.location = location  # the keys and indexes that lead to it
        self.problem = problem


Names = Literal["theme", "file", "monitor", "sound", "input", "port", "listen", "interface", "address"]
"""The kinds of thing on one machine that a setting can name. A spare's show.toml stores its answers under these."""


class SettingFacts(NamedTuple):
    offer: str  # the name of a list of values to choose from, such as "monitors"
    only_for: str  # the driver or the protocol that uses it
    names: Names | None  # what it names on this machine, which may be different on the spare's
    whose: str  # how a question about that begins, if not with its table's name
    is_rare: bool  # A form keeps it out of sight until it is asked for, or has a value.


def setting(
    default: Any,
    title: str,
    about: str = "",
    offer: str = "",
    only_for: str = "",
    names: Names | None = None,
    whose: str = "",
    is_rare: bool = False,
    **limits: Any,
) -> Any:
    """Makes a field that the Studio page shows. With `...` for its default, it must be given."""
    facts = SettingFacts(offer, only_for, names, whose, is_rare)
    return Field(default, title=title, description=about, json_schema_extra=facts._asdict(), **limits)


def facts_of_setting(field: FieldInfo) -> SettingFacts | None:
    """Gives what `setting` recorded about a field, or None for a field that was not made with it."""
    extra: Any = field.json_schema_extra
    return SettingFacts(**extra) if extra else None


class KeyProblem(NamedTuple):
    key: str
    text: str


def fault_at(location: tuple[int | str, ...], problem: str) -> ValidationError:
    """Lets the validator of a list blame one key of one item, so that a form can show the fault beside that key."""
    error = InitErrorDetails(type="value_error", loc=location, input=None, ctx={"error": ValueError(problem)})
    return ValidationError.from_exception_data("settings", [error])


def check_model(model: type[Model], data: Mapping[str, Any], origin: object) -> Model:
    """Checks `data`, and gives it as a `model`. A refusal names the file, the key and the cure."""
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
        wanted = re.sub(r"^\w+ should", "it should", error["msg"]).replace(" after validation", "")
    return f"{quoted(error['input'])} will not do: {wanted}."


def _keys_of_table(model: type[BaseModel], location: list[int | str]) -> list[str]:
    """Lists the keys that are allowed in the table at `location`, which is a path of keys and indexes from `model`."""
    for part in location:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            # The field is a model itself, or it holds one, as `tuple[Model, ...]` does.
            for candidate in (annotation, *typing.get_args(annotation)):
                if isinstance(candidate, type) and issubclass(candidate, BaseModel):
                    model = candidate
                    break
    return list(model.model_fields)
