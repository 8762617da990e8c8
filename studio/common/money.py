"""The one way of writing amounts, and of reading them back as people type them."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pydantic import Field, field_validator
from typing_extensions import TypedDict

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import FileModel

BLANK = "{amount}"
MAX_PATTERN = 24
_NOT_IN_A_LINE = ("Cc", "Cs", "Zl", "Zp")  # the Unicode categories of control characters and line breaks
_THOUSANDS_MARKS = (",", ".", "'", "\u2019", "\u066c", "")  # Any kind of space will do too.


class CurrencyFields(TypedDict):
    """A currency, as the public view has it."""

    pattern: str
    thousands: str


class Currency(FileModel):
    """The `[currency]` table of a rule file. Amounts are whole numbers."""

    pattern: str = Field("$" + BLANK, max_length=MAX_PATTERN)
    thousands: str = ","

    @field_validator("pattern")
    @classmethod
    def _check_pattern(cls, pattern: str) -> str:
        if pattern.count(BLANK) != 1:
            raise ValueError(f'it must have {BLANK} once, where the number goes. Write it as "{BLANK} €".')
        if re.search("[{}]", pattern.replace(BLANK, "")):
            raise ValueError(f"{quoted(pattern)} has a {{blank}} that cannot be filled in. Use only {BLANK}.")
        if any(unicodedata.category(character) in _NOT_IN_A_LINE for character in pattern):
            raise ValueError("it has a line break or a control character. Take that out.")
        if re.search(r"\d", re.sub(r"\}[.,]00", "", pattern)):
            raise ValueError("a digit in it would be read as part of every amount. Take that out.")
        return pattern

    @field_validator("thousands")
    @classmethod
    def _check_thousands(cls, mark: str) -> str:
        if mark not in _THOUSANDS_MARKS and not (len(mark) == 1 and unicodedata.category(mark) == "Zs"):
            cure = "Give a comma, a point, an apostrophe, a space or nothing."
            raise ValueError(f"{quoted(mark)} cannot separate thousands. {cure}")
        return mark

    @classmethod
    def like(cls, example: str) -> Self:
        """Gives the currency in which an amount such as "12.500 €" is written."""
        if found := re.fullmatch(r"(\D*)(?:\d{1,3}(\D)\d{3}(?:\2\d{3})*|\d{4,})(.*)", example):
            with contextlib.suppress(ValueError):
                return cls(pattern=found[1] + BLANK + found[3], thousands=found[2] or "")
        cure = "Write 12500 as it is to air, in single quotes: '12.500 €' or '$12,500'."
        raise Refused(f"{quoted(example)} does not show how amounts are written. {cure}")

    @property
    def sign(self) -> str:
        """Gives what names the money, such as "€". Amounts with one sign may be added, however they are written."""
        return " ".join(self.pattern.replace(BLANK, " ").split())

    @property
    def decimal_mark(self) -> str:
        return "," if self.thousands == "." else "."

    @property
    def example(self) -> str:
        return self.write(12_500)

    def write(self, amount: int) -> str:
        return self.around(f"{amount:,}".replace(",", self.thousands))

    def write_average(self, amount: float) -> str:
        """Writes an amount to two decimal places."""
        return self.around(f"{amount:,.2f}".translate({ord(","): self.thousands, ord("."): self.decimal_mark}))

    def around(self, number: str) -> str:
        """Puts the sign on a number that is already written, such as "25k"."""
        return self.pattern.replace(BLANK, number)

    def read(self, typed: object) -> int:
        """Reads a whole amount from a number, or from text with or without this currency's sign and marks."""
        if isinstance(typed, int) and not isinstance(typed, bool):
            return typed
        if isinstance(typed, float) and self.thousands == ".":  # TOML takes 100.000 for one hundred.
            raise Refused(f'Without quotes, a point makes a fraction. Write it as 12500 or "{self.example}".')
        if isinstance(typed, float) and typed.is_integer():
            return int(typed)
        found = re.fullmatch(self._typed_form, " ".join(typed.split()), re.ASCII) if isinstance(typed, str) else None
        if not found:
            raise Refused(f'{quoted(typed)} is not an amount. Give a whole one, such as 12500 or "{self.example}".')
        return int(found["minus"] + re.sub(r"\D", "", found["digits"]))

    def as_fields(self) -> CurrencyFields:
        return {"pattern": self.pattern, "thousands": self.thousands}

    @property
    def _typed_form(self) -> str:
        before, after = (re.escape(" ".join(side.split())) for side in self.pattern.split(BLANK))
        marks = re.escape(" _" + self.thousands + ("'" if self.thousands == "\u2019" else ""))
        digits = rf"\d{{1,3}}(?:[{marks}]\d{{3}}){{1,4}}|\d{{1,15}}"
        no_cents = rf"(?:{re.escape(self.decimal_mark)}00?)?"
        return rf"(?P<minus>-??)(?:{before})? ?(?P<digits>{digits}){no_cents} ?(?:{after})?"


DOLLARS = Currency.model_construct()
"""The currency of rules that name none."""

COMMON_CURRENCIES = (
    DOLLARS,
    *(
        Currency.model_construct(pattern=pattern, thousands=thousands)
        for pattern, thousands in (
            ("{amount} €", "."),
            ("{amount} €", " "),
            ("€{amount}", ","),
            ("£{amount}", ","),
            ("CHF {amount}", "'"),
            ("{amount} kr", " "),
            ("{amount} zł", " "),
            ("R$ {amount}", "."),
            ("¥{amount}", ","),
        )
    ),
)
"""Those that the Rules page and the preview offer."""


@dataclass(frozen=True, slots=True)
class Total:
    """A sum of prizes. Those in different currencies are kept apart, and written as "17.000 € + $5,000"."""

    parts: tuple[tuple[int, Currency], ...]

    @classmethod
    def of(cls, prizes: Iterable[tuple[int, Currency]]) -> Self:
        """Adds up prizes. Each currency is written as its latest prize was."""
        sums: dict[str, tuple[int, Currency]] = {}
        latest = DOLLARS
        for amount, latest in prizes:
            so_far, _ = sums.get(latest.sign, (0, latest))
            sums[latest.sign] = so_far + amount, latest
        return cls(tuple(part for part in sums.values() if part[0]) or ((0, latest),))

    def __bool__(self) -> bool:
        return any(amount for amount, _ in self.parts)

    def __str__(self) -> str:
        return " + ".join(currency.write(amount) for amount, currency in self.parts)
