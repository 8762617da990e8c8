"""What the operator must remember from earlier games: who has played, and each ruling's reason."""

from typing import NamedTuple

from studio.journal.entries import RULINGS
from studio.journal.reader import Entry, JournalReader

REMEMBERED = 500  # of each kind of entry


class RulingMade(NamedTuple):
    game: int
    text: str
    why: str  # empty until it has both a name and a reason


class PlayedIndex:
    def __init__(self, record: JournalReader) -> None:
        self.played: frozenset[str] = frozenset()
        self._booked: dict[int, str] = {}  # by game
        self._standing: dict[int, str] = {}  # the same, without those that were thrown out
        self.rulings: dict[int, RulingMade] = {}  # by seq
        for entry in record.latest(REMEMBERED, ("start", "explain", *RULINGS)):
            self.note(entry)

    @property
    def unexplained(self) -> list[int]:
        return [seq for seq, ruled in self.rulings.items() if not ruled.why]

    def note(self, entry: Entry) -> None:
        """Replaces its fields and never changes them, so that another thread may hold them."""
        kind, detail = entry["kind"], entry["detail"]
        if kind == "start" and (booked := detail["booking"]["id"]):
            self._standing[entry["game"]] = self._booked[entry["game"]] = booked
            self.played |= {booked}
        elif kind in RULINGS:
            self._note_voiding(entry["game"], entry["result"]["outcome"] == "void")
            ruled = RulingMade(entry["game"], entry["text"].removeprefix("Ruling: "), detail["by"] and detail["why"])
            self.rulings = dict([*self.rulings.items(), (entry["result"]["seq"], ruled)][-REMEMBERED:])
        elif kind == "explain" and detail["by"] and detail["why"] and (seq := detail["ruling"]) in self.rulings:
            self.rulings = self.rulings | {seq: self.rulings[seq]._replace(why=detail["why"])}

    def _note_voiding(self, game: int, void: bool) -> None:
        """A contestant whose game is thrown out has still to play."""
        if game in self._booked:
            self._standing[game] = "" if void else self._booked[game]
            self.played = frozenset(self._standing.values()) - {""}
