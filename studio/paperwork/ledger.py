"""An audited record, set out for people: a line for each entry, each game with its result, and the count of the dice.

A line belongs to the game that it is about, which is not always the game that was in hand. Its status says whether it
is part of the play that stands. That is known only at the end, since a later ruling can undo any beat.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from studio.common.timecode import timecode_at
from studio.games.game import Outcome
from studio.games.interface import DIE_MOVE
from studio.journal.entries import RULING_KINDS
from studio.journal.reader import JournalReader, Row
from studio.paperwork.audit import Audit, CheckedEntry, audit
from studio.show.commands import Source
from studio.show.game_history import GameHistory

Status = Literal["official", "voided", "undone", "demonstration", ""]
NO_REASON = "NO REASON GIVEN"

_NOT_OF_THE_GAME_IN_HAND = ("disclose", "officer", "remark")


@dataclass(slots=True)
class LedgerLine:
    n: int
    game: int  # 0 if it is about no game
    kind: str
    at: datetime
    timecode: str
    source: Source
    text: str  # as it was logged
    summary: str  # the same, without the word "Ruling" or a seal's digest
    is_ruling: bool
    digest: str  # of the seal that it made or printed, if any
    bank: int
    winnings: int | None
    hash: str
    status: Status
    by: str = ""
    why: str = ""
    explained_at: int = 0  # the entry that gave the reason, if it came afterwards

    @property
    def flag(self) -> str:
        if self.kind not in RULING_KINDS or (self.by and self.why):
            return ""
        return "NOBODY NAMED" if self.why else NO_REASON

    def belongs_with(self, other: "LedgerLine") -> None:
        self.game = other.game
        self.bank = other.bank
        self.winnings = other.winnings


class PublishedSeal(NamedTuple):
    digest: str
    text: str  # empty until the seal is opened


@dataclass
class TapedGame:
    history: GameHistory
    lines: list[LedgerLine]
    seals: list[PublishedSeal]

    @property
    def status(self) -> str:
        return {Outcome.VOID: "voided", Outcome.PLAYING: "unfinished"}.get(self.history.game.outcome, "official")

    @property
    def prize(self) -> int:
        return self.history.game.winnings or 0

    @property
    def day(self) -> str:
        start = next(line for line in self.lines if line.kind == "start")
        return start.at.date().isoformat()


@dataclass
class Ledger:
    show: str
    head: Row
    lines: list[LedgerLine]
    games: list[TapedGame]
    dice: dict[tuple[str, str], Counter[int]]  # how often each face came, by the die's name and the roll's status

    @property
    def total(self) -> int:
        return sum(game.prize for game in self.games)

    def days(self) -> dict[str, list[TapedGame]]:
        days = defaultdict(list)
        for game in self.games:
            days[game.day].append(game)
        return days


class _Roll(NamedTuple):
    die: str
    face: int


def read_ledger(journal: JournalReader) -> Ledger:
    lines: list[LedgerLine] = []
    rolls: dict[int, _Roll] = {}  # by the entry that took it, or else by the entry that proposed it

    def visit(checked: CheckedEntry) -> None:
        line = _line_for(checked)
        lines.append(line)
        _link_to_earlier_line(line, checked, lines)
        _note_roll(line, checked, rolls)

    found = audit(journal, visit)
    games = _sort_into_games(lines, found)
    dice: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for entry_number, roll in rolls.items():
        line = lines[entry_number - 1]
        dice[roll.die, line.status if line.kind == "take" else "not taken"][roll.face] += 1
    return Ledger(journal.show, found.head, lines, games, dict(dice))


def _line_for(checked: CheckedEntry) -> LedgerLine:
    row, entry, _, step = checked
    at = datetime.fromisoformat(entry["at"])
    result = entry["result"]
    ruling = entry["detail"] if row.kind in RULING_KINDS else {}
    status: Status = "official" if row.game else ""
    if result["demo"] and not ruling:
        status = "demonstration"
    return LedgerLine(
        n=row.n,
        game=row.game,
        kind=row.kind,
        at=at,
        timecode=timecode_at(at, entry["fps"], step.state.carried_over.jam),
        source=Source(*entry["source"]),
        text=entry["text"],
        summary=step.summary,
        is_ruling=step.is_ruling,
        digest=step.seal.digest if step.seal else "",
        bank=result["bank"],
        winnings=result["winnings"],
        hash=row.hash,
        status=status,
        by=ruling.get("by", ""),
        why=ruling.get("why", ""),
    )


def _link_to_earlier_line(line: LedgerLine, checked: CheckedEntry, lines: list[LedgerLine]) -> None:
    """A pick-up or a reason may be about an earlier game than the one in hand."""
    detail = checked.entry["detail"]
    if line.kind == "pickup":
        line.belongs_with(lines[detail["beat"] - 1])
    elif line.kind == "explain":
        ruling = lines[detail["ruling"] - 1]
        line.belongs_with(ruling)
        ruling.by = detail["by"] or ruling.by
        ruling.why = detail["why"] or ruling.why
        ruling.explained_at = line.n


def _note_roll(line: LedgerLine, checked: CheckedEntry, rolls: dict[int, _Roll]) -> None:
    before = checked.before
    if before.game is None or before.game.rules.move_name != DIE_MOVE:
        return
    proposed = checked.step.state.pending
    if line.kind == "propose" and proposed and isinstance(proposed.move, int):
        rolls[line.n] = _Roll(_name_of_die(line.source), proposed.move)
    elif line.kind == "take" and before.pending and isinstance(before.pending.move, int):
        _, rolls[line.n] = rolls.popitem()  # What was taken is the last roll that was proposed.


def _name_of_die(source: Source) -> str:
    return {"console": "Typed at the console", "osc": "Sent over OSC"}.get(source.kind, source.name)


def _sort_into_games(lines: list[LedgerLine], found: Audit) -> list[TapedGame]:
    games = {}
    game_of_seal: dict[str, int] = {}
    for number, history in found.games.items():
        seals = [PublishedSeal(digest, found.opened_texts.get(digest, "")) for digest in found.digests[number]]
        games[number] = TapedGame(history, [], seals)
        game_of_seal |= dict.fromkeys(found.digests[number], number)
    for line in lines:
        if line.kind in _NOT_OF_THE_GAME_IN_HAND:  # A printed loading belongs to the game that was played with it.
            line.game = game_of_seal.get(line.digest, 0)
            line.status = "official" if line.game else ""
        if line.game:
            games[line.game].lines.append(line)
    for game in games.values():
        _mark_what_no_longer_stands(game)
    return list(games.values())


def _mark_what_no_longer_stands(game: TapedGame) -> None:
    undone = {beat.seq for beat in game.history.beats} - {beat.seq for beat in game.history.standing_beats}
    for line in game.lines:
        if game.status == "voided":
            line.status = "voided"
        elif line.n in undone:
            line.status = "undone"
