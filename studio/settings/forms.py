"""Describes a form for each table of show.toml, from its model, and turns what is typed there into that table's values.

A field is in the form if it was made with `setting`. So a new setting needs no code here or in the page.
"""

import csv
import io
import re
import typing
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from studio.common.errors import Refused
from studio.settings.plain_data import plain_value

Kind = Literal["yes or no", "choice", "number", "list", "values", "pairs", "text"]

_KINDS: dict[object, Kind] = {bool: "yes or no", int: "number", float: "number", tuple: "list", dict: "pairs"}
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
_NUMBER = re.compile(r"-?(\d{1,10}(\.\d*)?|\.\d+)")
_ITEM = re.compile(r'\s*("(?:[^"]|"")*"\s*|[^,]*)(?:,|$)')  # with its quotation marks, if it has any


@dataclass(frozen=True)
class FormField:
    key: str
    title: str
    about: str
    kind: Kind
    choices: tuple[str, ...]  # all that it can be, for a choice
    offer: str  # the name of a list of likely values
    only_for: str  # the driver or the protocol that uses it
    default: Any  # as a plain value, or None

    def text_of(self, value: Any) -> str:
        """How a plain value is shown. With None, the default is."""
        value = self.default if value is None else value
        if self.kind == "yes or no":
            return "yes" if value else "no"
        if self.kind == "pairs":
            return _joined([f"{key} = {inner}" for key, inner in value.items()])
        if self.kind == "values":
            return ", ".join(map(_text_of_cue_value, value))
        if self.kind == "list":
            return _joined(value or [])
        if self.kind == "number":
            return f"{value:g}"
        text = "" if value is None else str(value)
        return text.translate(str.maketrans(_ESCAPES)) if self._has_escapes else text

    def value_of(self, text: str) -> Any:
        """The plain value for what was typed. None means that the key is left out, and so has its default."""
        text = text.strip()
        if self.kind == "yes or no":
            return text == "yes"
        if self.kind == "values":
            return _read_cue_values(text)
        if self.kind == "list":
            return [int(item) if re.fullmatch(r"-?\d{1,10}", item) else item for item in _split(text)]
        if not text:
            return None
        if self.kind == "pairs":
            return dict(map(_read_pair, _split(text)))
        if self.kind == "number":
            return _read_number(text)
        for character, escape in _ESCAPES.items() if self._has_escapes else ():
            text = text.replace(escape, character)
        return text.strip('"')  # Windows puts a copied path in quotes.

    @property
    def _has_escapes(self) -> bool:
        return self.default in tuple(_ESCAPES)


def form_of(model: type[BaseModel]) -> list[FormField]:
    return [_form_field(key, field) for key, field in model.model_fields.items() if field.title]


def _form_field(key: str, field: FieldInfo) -> FormField:
    choices = _choices_in(field.annotation)
    kind = _KINDS.get(typing.get_origin(field.annotation) or field.annotation, "choice" if choices else "text")
    default = None if field.is_required() or field.default is None else plain_value(field.default)
    extra: dict[str, Any] = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    if extra["offer"] == "values":
        kind = "values"
    if kind == "choice" and default is None:
        choices = ("", *choices)
    return FormField(
        key, field.title or key, field.description or "", kind, choices, extra["offer"], extra["only_for"], default
    )


def _choices_in(annotation: object) -> tuple[str, ...]:
    if typing.get_origin(annotation) is Literal:
        return typing.get_args(annotation)
    return tuple(choice for inner in typing.get_args(annotation) for choice in _choices_in(inner))


def _joined(items: list[Any]) -> str:
    """An item that has a comma is put in quotes."""

    def quoted_if_need_be(item: object) -> str:
        cell = io.StringIO()
        csv.writer(cell, lineterminator="").writerow([item])
        return cell.getvalue()

    return ", ".join(map(quoted_if_need_be, items))


def _split(text: str) -> list[str]:
    return [item.strip() for item in next(csv.reader([text], skipinitialspace=True)) if item.strip()]


def _text_of_cue_value(value: Any) -> str:
    """Text that looks like a number is put in quotes, so that it is read back as text."""
    if not isinstance(value, str):
        return format(Decimal(str(value["float"] if isinstance(value, dict) else value)), "f")
    return f'"{value}"' if _NUMBER.fullmatch(value) or not value else _joined([value])


def _read_cue_values(text: str) -> list[Any]:
    items = _ITEM.findall(text)
    unquoted = re.sub(r'"[^"]*"', '""', text)
    if found := re.search(r"\d+,\d+", unquoted):
        raise Refused(f"{found[0]} could be one number or two. Write a fraction as 0.75, and two numbers as 0, 75.")
    return [_read_cue_value(item.strip()) for item in items if item.strip()]


def _read_cue_value(text: str) -> Any:
    """In a form, any number with a point is a float."""
    if not _NUMBER.fullmatch(text):
        return next(csv.reader([text]))[0]
    number = _read_number(text)
    return {"float": number} if isinstance(number, float) and number.is_integer() else number


def _read_pair(text: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not equals:
        raise Refused("Write each as a control and its action, such as 11 = stop, with commas between them.")
    return key.strip(), value.strip()


def _read_number(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise Refused("That is not a number. Use digits alone, such as 1800 or -6.")
    return float(text) if "." in text else int(text)
