"""Describes a form for each table of show.toml, from its model, and turns what is typed there into that table's values.

A field is in the form if it was made with `setting`. So a new setting needs no code here or in the page.
"""

import re
import typing
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import Names, SettingFacts, facts_of_setting
from studio.settings.plain_data import plain_value

Kind = Literal["yes or no", "choice", "number", "list", "values", "pairs", "text"]

_KINDS: dict[object, Kind] = {bool: "yes or no", int: "number", float: "number", tuple: "list", dict: "pairs"}
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
_NUMBER = re.compile(r"-?(\d{1,10}(\.\d*)?|\.\d+)")
# One item of a list, up to its comma. Quotation marks are the item's own unless they are around the whole of it.
_ITEM = re.compile(r'\s*(?:"(?P<quoted>(?:[^"]|"")*)"\s*|(?P<bare>[^,]*))(?:,|$)')


@dataclass(frozen=True)
class FormField:
    key: str
    title: str
    about: str
    kind: Kind
    choices: tuple[str, ...] = ()  # all that it can be, for a choice
    offer: str = ""  # the name of a list of likely values
    only_for: str = ""  # the driver or the protocol that uses it
    names: Names | None = None
    default: Any = None  # as a plain value
    is_rare: bool = False

    @property
    def is_path(self) -> bool:
        return self.names in ("theme", "file")

    def text_of(self, value: Any) -> str:
        """Gives the text that shows a plain value, and that `value_of` reads back. For None it shows the default."""
        value = self.default if value is None else value
        if self.kind == "yes or no":
            return "yes" if value else "no"
        if self.kind == "pairs":
            return ", ".join(_as_item(f"{key} = {inner}") for key, inner in value.items())
        if self.kind == "values":
            return text_of_values(value)
        if self.kind == "list":
            return ", ".join(map(_as_item, value or []))
        if self.kind == "number":
            return format(Decimal(str(value)).normalize(), "f")
        text = "" if value is None else str(value)
        return text.translate(str.maketrans(_ESCAPES)) if self._has_escapes else text

    def value_of(self, typed: str) -> Any:
        """Gives the plain value for what was typed. None means that the key is left out, and so has its default."""
        if self._has_escapes:  # Nothing is stripped, since a space may be part of the value.
            for character, escape in _ESCAPES.items():
                typed = typed.replace(escape, character)
            return typed or None
        text = typed.strip()
        if self.kind == "yes or no":
            return text == "yes"
        if self.kind == "values":
            return _read_values(text)
        if self.kind == "list":
            return [item.text for item in _items_in(text)]
        if not text:
            return None
        if self.kind == "pairs":
            return _read_pairs(text)
        if self.kind == "number":
            return _read_number(text)
        if self.is_path and len(text) > 1 and text[0] == text[-1] == '"':  # Windows puts a copied path in quotes.
            return text[1:-1] or None
        return text

    @property
    def _has_escapes(self) -> bool:
        return self.default in tuple(_ESCAPES)


def form_of(model: type[BaseModel]) -> list[FormField]:
    fields = model.model_fields.items()
    return [_form_field(key, field, facts) for key, field in fields if (facts := facts_of_setting(field))]


def _form_field(key: str, field: FieldInfo, facts: SettingFacts) -> FormField:
    choices = _choices_in(field.annotation)
    kind = _KINDS.get(typing.get_origin(field.annotation) or field.annotation, "choice" if choices else "text")
    default = None if field.is_required() or field.default is None else plain_value(field.default)
    if facts.offer == "values":
        kind = "values"
    if kind == "choice" and default is None:
        choices = ("", *choices)
    title, about = field.title or key, field.description or ""
    return FormField(key, title, about, kind, choices, facts.offer, facts.only_for, facts.names, default, facts.is_rare)


def _choices_in(annotation: object) -> tuple[str, ...]:
    if typing.get_origin(annotation) is Literal:
        return typing.get_args(annotation)
    return tuple(choice for inner in typing.get_args(annotation) for choice in _choices_in(inner))


class _Item(NamedTuple):
    text: str
    is_quoted: bool


def _items_in(text: str) -> list[_Item]:
    items = (
        _Item(found["bare"].strip(), False)
        if found["quoted"] is None
        else _Item(found["quoted"].replace('""', '"'), True)
        for found in _ITEM.finditer(text)
    )
    return [item for item in items if item.text or item.is_quoted]


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _as_item(text: str) -> str:
    """Puts the text in quotes, unless it would be read back from a list as it is."""
    is_plain = text and text == text.strip() and "," not in text and not text.startswith('"')
    return text if is_plain else _in_quotes(text)


def text_of_values(values: list[Any]) -> str:
    """Shows a cue's plain values. Text that looks like a number is put in quotes, so that it is read back as text."""

    def text_of(value: Any) -> str:
        if isinstance(value, str):
            return _in_quotes(value) if _NUMBER.fullmatch(value) else _as_item(value)
        return format(Decimal(str(value["float"] if isinstance(value, dict) else value)), "f")

    return ", ".join(map(text_of, values))


def _read_values(text: str) -> list[Any]:
    if found := re.search(r"\d+,\d+", re.sub(r'"[^"]*"', '""', text)):
        raise Refused(f"{found[0]} could be one number or two. Write a fraction as 0.75, and two numbers as 0, 75.")
    return [_read_value(item) for item in _items_in(text)]


def _read_value(item: _Item) -> Any:
    """Reads one of a cue's values. In a form, any number with a point is a float."""
    if item.is_quoted or not _NUMBER.fullmatch(item.text):
        return item.text
    number = _read_number(item.text)
    return {"float": number} if isinstance(number, float) and number.is_integer() else number


def _read_pairs(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in _items_in(text):
        key, equals, value = (part.strip() for part in item.text.rpartition("="))
        if not equals:
            raise Refused("Write each as a control and its action, such as 11 = stop, with commas between them.")
        if key in pairs:
            raise Refused(f"{quoted(key)} is there twice. Give it one action.")
        pairs[key] = value
    return pairs


def _read_number(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise Refused("That is not a number. Use digits alone, such as 1800 or -6.")
    return float(text) if "." in text else int(text)
