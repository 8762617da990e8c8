"""Says which names, and which hometowns, may be two ways of writing one.

A wrong "yes" costs the producer a question, and a wrong "no" may cost a second prize. So most lean towards yes.
"""

import difflib
import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from studio.show.people.nicknames import are_forms_of_one_name

ALIKE = 0.85  # Two names that are this alike, from 0 to 1, may be one person's.
_WORDS_ALIKE = 0.8
_TOWNS_ALIKE = 0.75
_SHORTEST_SLIP = 3  # letters
_NAMES_COMPARED = 20  # of those that share a word. It bounds the work, however many people share a surname.
_STATE_OR_NUMBER = re.compile(r"\b([A-Z]{2}|\d+)$")
_BETWEEN_WORDS = re.compile(r"[\s,.-]+")
_STAND_INS = ("", "tba", "tbc", "tbd")
_ZIP_CODE = re.compile(r"[\s,]+\d{5}(-\d{4})?$")
_ABBREVIATED = re.compile(r"^(st|ft|mt)\b", re.IGNORECASE)
_IN_FULL = {"st": "Saint", "ft": "Fort", "mt": "Mount"}
_ACCENTS = range(0x300, 0x370)


@functools.lru_cache(maxsize=32_768)
def name_key(name: str) -> str:
    """Reduces a name or a town to what is the same however it is typed: no case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (letter for letter in letters if unicodedata.category(letter)[0] in "LMN" and ord(letter) not in _ACCENTS)
    return "".join(kept) or name


def is_a_name(name: str) -> bool:
    """Says whether this names somebody, and is not blank or a stand-in such as "TBD"."""
    return name_key(name) not in _STAND_INS


def likeness(one: str, other: str) -> float:
    return difflib.SequenceMatcher(None, one.casefold(), other.casefold()).ratio()


@functools.lru_cache(maxsize=65_536)
def may_be_one_name(one: str, other: str) -> bool:
    """Says whether two names differ only by slips, short forms, initials, a middle name or the order of their words.

    "Dan Dunn" may be "Dunn, Daniel J.". "Guest 1" is not "Guest 2", nor "Guest".
    """
    if not (is_a_name(one) and is_a_name(other)):
        return False
    if name_key(one) == name_key(other):
        return True
    fewer, more = sorted((_words_of(one), _words_of(other)), key=len)
    if _numbers_in(one) != _numbers_in(other) or len(fewer) < min(2, len(more)):
        return False
    unmatched = list(more)
    for word in sorted(fewer, key=len, reverse=True):  # An initial must not use up a whole word's match.
        match = word if word in unmatched else next((one for one in unmatched if _may_be_one_word(word, one)), None)
        if match is None:
            return False
        unmatched.remove(match)
    return all(any(len(word) > 1 for word in words) for words in (fewer, more))


def is_respelling(old: str, new: str) -> bool:
    """Says whether `new` only fills `old` in, respells its words, adds some or drops some."""
    fewer, more = sorted((set(map(name_key, name.split())) for name in (old, new)), key=len)
    if not is_a_name(old) or fewer <= more or (len(fewer) == len(more) and may_be_one_name(old, new)):
        return True
    return likeness(name_key(old), name_key(new)) >= ALIKE


@functools.lru_cache(maxsize=16_384)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(name_key(word) for word in _BETWEEN_WORDS.split(name) if word)


@functools.lru_cache(maxsize=16_384)
def _numbers_in(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", name))


def _may_be_one_word(word: str, other: str) -> bool:
    shorter, longer = sorted((word, other), key=len)
    if are_forms_of_one_name(word, other):
        return True
    if len(shorter) < _SHORTEST_SLIP:
        return len(shorter) == 1 and longer.startswith(shorter)  # an initial
    if longer.startswith(shorter) or (word[0] == other[0] and sorted(word) == sorted(other)):
        return True
    most_in_common = len(shorter) - len(set(shorter).difference(longer))
    if 2 * most_in_common / (len(word) + len(other)) < _WORDS_ALIKE:  # This spares nearly every pair the slow test.
        return False
    return difflib.SequenceMatcher(None, word, other).ratio() >= _WORDS_ALIKE


class NameBook:
    """Holds names, and finds those that may be a given one without comparing it with them all."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names_with: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._added: set[str] = set()
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if name not in self._added:
            self._added.add(name)
            for heading in _headings_of(name):
                self._names_with[heading].append(name)

    def keys_like(self, name: str) -> list[str]:
        """Gives the key of `name`, and then those of the latest names that share a word with it and may be the same."""
        sharing = (self._names_with.get(heading, [])[-_NAMES_COMPARED:] for heading in _headings_of(name))
        alike = (name_key(other) for others in sharing for other in others if may_be_one_name(name, other))
        return list(dict.fromkeys([name_key(name), *alike])) if is_a_name(name) else []


def _headings_of(name: str) -> Iterator[tuple[str, ...]]:
    numbers = _numbers_in(name)
    return ((word, *numbers) for word in _words_of(name))


def towns_differ(one: str, other: str) -> bool:
    return bool(one and other) and name_key(one) != name_key(other)


def may_be_one_town(one: str, other: str) -> bool:
    """Says whether two hometowns are the same, or missing, or one is a slip for the other or a short form of it.

    "Cary, NC" may be "Cary" and "Cary, North Carolina".
    """
    one, other = _plain_town(one), _plain_town(other)
    if not towns_differ(one, other):
        return True
    endings = [_STATE_OR_NUMBER.search(town) for town in (one, other)]
    if endings[0] and endings[1] and towns_differ(endings[0][0], endings[1][0]):  # as the many Springfields do
        return False
    shorter, longer = sorted((name_key(one), name_key(other)), key=len)
    letters_left = iter(longer)
    is_a_short_form = shorter[0] == longer[0] and all(letter in letters_left for letter in shorter)
    return is_a_short_form or likeness(shorter, longer) >= _TOWNS_ALIKE


@functools.lru_cache(maxsize=16_384)
def _plain_town(town: str) -> str:
    return _ABBREVIATED.sub(lambda short: _IN_FULL.get(short[0].casefold(), short[0]), _ZIP_CODE.sub("", town))
