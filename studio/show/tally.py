"""What the operator must remember from earlier games: who has played, and which rulings still need a reason."""

from studio.show.entries import RULINGS
from studio.show.record import Entry, Record

REMEMBERED = 500  # of each kind of entry, after a restart


class Tally:
    def __init__(self, record: Record) -> None:
        self.played: frozenset[str] = frozenset()
        self.unexplained: dict[int, str] = {}
        for entry in record.latest(REMEMBERED, ("start", "explain", *RULINGS)):
            self.note(entry)

    def note(self, entry: Entry) -> None:
        """Replaces its fields and never changes them, so that another thread may hold them."""
        kind, detail = entry["kind"], entry["detail"]
        if kind == "start" and (booked := detail["booking"]["id"]):
            self.played |= {booked}
        elif kind in RULINGS and not (detail["by"] and detail["why"]):
            self.unexplained = self.unexplained | {entry["result"]["seq"]: entry["text"]}
        elif kind == "explain" and detail["by"] and detail["why"]:
            self.unexplained = {seq: text for seq, text in self.unexplained.items() if seq != detail["ruling"]}
