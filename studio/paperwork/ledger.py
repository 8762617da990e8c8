"""An audited record, set out for people: each entry with its standing, and each game with its result."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from studio.common.timecode import timecode_at
from studio.games.game import Outcome
from studio.journal.entries import RULINGS, action_in
from studio.journal.reader import Entry, JournalReader, Row
from studio.paperwork.audit import Audit, audit
from studio.show.commands import SetClock, Source
from studio.show.game_history import GameHistory
from studio.show.state import ShowState

Status = Literal["official", "voided", "undone", "demonstration", ""]
NO_REASON = "NO REASON GIVEN"


@dataclass(slots=True)
class LedgerLine:
    n: int
    game: int
    kind: str
    at: datetime
    timecode: str
    source: Source
    text: str
    bank: int
    winnings: int | None
    hash: str
    status: Status
    by: str = ""
    why: str = ""
    explained_at: int = 0  # the entry that gave the reason, if it came afterwards

    @property
    def flag(self) -> str:
        if self.kind not in RULINGS or (self.by and self.why):
            return ""
        return NO_REASON if not self.why else "NOBODY NAMED"


@dataclass
class TapedGame:
    history: GameHistory
    lines: list[LedgerLine]
    seals: list[tuple[str, str]]  # each digest, and its text once it is opened

    @property
    def status(self) -> str:
        return {Outcome.VOID: "voided", Outcome.PLAYING: "unfinished"}.get(self.history.game.outcome, "official")

    @property
    def prize(self) -> int:
        return self.history.game.winnings or 0

    @property
    def day(self) -> str:
        return next(line for line in self.lines if line.kind == "start").at.date().isoformat()


@dataclass
class Ledger:
    show: str
    head: Row
    lines: list[LedgerLine]
    games: list[TapedGame]
    dice: dict[tuple[str, str], Counter[int]] = field(default_factory=dict)  # by die and status: each face's count

    def days(self) -> dict[str, list[TapedGame]]:
        days = defaultdict(list)
        for game in self.games:
            days[game.day].append(game)
        return days


def read_ledger(record: JournalReader) -> Ledger:
    lines: list[LedgerLine] = []
    rolls: dict[int, tuple[str, int]] = {}  # each die and face, by the entry that proposed it or that took it

    def visit(row: Row, entry: Entry, before: ShowState) -> None:
        lines.append(_line(row, entry, before))
        detail, pending = entry["detail"], entry["result"]["pending"]
        if row.kind == "pickup":  # it belongs with the game that it shows, which may be an earlier one
            lines[-1].game = (shown := lines[detail["beat"] - 1]).game
            lines[-1].bank, lines[-1].winnings = shown.bank, shown.winnings
        elif row.kind == "explain":
            ruling = lines[detail["ruling"] - 1]
            lines[-1].game, lines[-1].bank, lines[-1].winnings = ruling.game, ruling.bank, ruling.winnings
            ruling.by, ruling.why, ruling.explained_at = detail["by"] or ruling.by, detail["why"] or ruling.why, row.n
        elif row.kind == "propose" and before.game and before.game.rules.move_name == "roll":
            if isinstance(pending, int):
                rolls[row.n] = (_die(lines[-1].source), pending)
        elif row.kind == "take" and before.pending and rolls and entry["result"].get("roll") == before.pending.move:
            rolls[row.n] = rolls.popitem()[1]

    found = audit(record, visit)
    ledger = Ledger(record.show, found.head, lines, _games(found, lines))
    for n, (die, face) in rolls.items():
        status = lines[n - 1].status if lines[n - 1].kind == "take" else "not taken"
        ledger.dice.setdefault((die, status), Counter())[face] += 1
    return ledger


def _die(source: Source) -> str:
    return {"console": "Typed at the console", "osc": "Sent over OSC"}.get(source.kind, source.name)


def _line(row: Row, entry: Entry, before: ShowState) -> LedgerLine:
    at = datetime.fromisoformat(entry["at"])
    jam = (
        action.jam
        if row.kind == "clock" and isinstance(action := action_in(entry), SetClock)
        else before.carried_over.jam
    )
    result, ruling = entry["result"], entry["detail"] if row.kind in RULINGS else {}
    return LedgerLine(
        row.n,
        row.game,
        row.kind,
        at,
        timecode_at(at, entry["fps"], jam),
        Source(*entry["source"]),
        entry["text"],
        result["bank"],
        result["winnings"],
        row.hash,
        "demonstration" if result["demo"] and not ruling else "official" if row.game else "",
        ruling.get("by", ""),
        ruling.get("why", ""),
    )


def _games(found: Audit, lines: list[LedgerLine]) -> list[TapedGame]:
    """Also marks the play that no longer stands."""
    games = {
        number: TapedGame(history, [], [(digest, found.openings.get(digest, "")) for digest in found.seals[number]])
        for number, history in found.plays.items()
    }
    sealed_for = {digest: number for number, digests in found.seals.items() for digest in digests}
    for line in lines:
        if line.kind in ("disclose", "officer", "remark"):  # whichever game was in hand, these are not of it
            line.game = sealed_for.get(line.text.rpartition(" ")[2], 0) if line.kind == "disclose" else 0
            line.status = "official" if line.game else ""
        if line.game:
            games[line.game].lines.append(line)
    for game in games.values():
        undone = {beat.seq for beat in game.history.beats} - {beat.seq for beat in game.history.standing_beats}
        for line in game.lines:
            if game.status == "voided":
                line.status = "voided"
            elif line.n in undone:
                line.status = "undone"
    return list(games.values())
