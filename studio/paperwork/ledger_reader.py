"""Builds the ledger while the record is audited.

A line belongs to the game that it is about, which is not always the game that was in hand. Its status says whether it
is part of the play that stands. That is known only at the end, since a later ruling can undo any beat.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from studio.common.timecode import timecode_at
from studio.games.interface import DIE_MOVE
from studio.journal.played import corrected_names, read_played_index
from studio.journal.reader import JournalReader
from studio.paperwork.audit import Audit, CheckedEntry, audit
from studio.paperwork.ledger import Ledger, LedgerLine, PublishedSeal, Status, TapedGame
from studio.show.asides import CheckChestCard, CorrectName, Incident, Note, NoteWords
from studio.show.cards import HideGraphic, ShowGraphic
from studio.show.commands import LoadNextGame, Press, Propose, Take
from studio.show.console_commands import GiveReason, PickUp, ReplaceOfficer, RestoreReading
from studio.show.doubts import AdoptGame
from studio.show.sources import Source
from studio.show.traits import HasReason


class _Roll(NamedTuple):
    die: str
    face: int


class _Proposals:
    """Follows each proposal to the TAKE that commits it, if one does."""

    def __init__(self) -> None:
        self._pending: LedgerLine | None = None
        self._status_if_taken: Status = ""
        self._floor_read: list[str] = []  # since the last beat

    def note(self, line: LedgerLine, checked: CheckedEntry) -> None:
        before = checked.before
        after = checked.step.state
        if isinstance(line.action, Propose) and after.pending:
            self._pending = line
            self._status_if_taken = line.status
            line.status = "not taken"
            if line.source.kind == "hardware":
                self._floor_read.append(after.name_move(after.pending.move))
        elif isinstance(line.action, RestoreReading) and after.pending:
            self._pending = None
            self._note_floor_read(after.name_move(after.pending.move), after.pending.source)
        elif line.action is Press.REJECT and before.pending:
            line.status = "not taken"
        elif isinstance(line.action, Take) and before.pending:
            if self._pending:
                self._pending.status = self._status_if_taken
            if line.action.floor_read:
                self._note_floor_read(line.action.floor_read, Source("hardware"))
            kind = before.pending.source.kind
            line.entered = {"console": "typed", "osc": "remote"}.get(kind, "floor")
            line.floor_read = ", ".join(self._floor_read[:-1] if kind == "hardware" else self._floor_read)
        if after.beat_id != before.beat_id and not before.pickup and not after.pickup:
            self._floor_read = []

    def _note_floor_read(self, move: str, source: Source) -> None:
        """Notes a move that the floor proposed, unless it is the one last noted.

        Such a move has an entry of its own unless it came after one was typed, so it may be noted already.
        """
        if source.kind == "hardware" and self._floor_read[-1:] != [move]:
            self._floor_read.append(move)


def read_ledger(journal: JournalReader) -> Ledger:
    lines: list[LedgerLine] = []
    rolls: dict[int, _Roll] = {}  # by the entry that took it, or else by the entry that proposed it

    adoptions: dict[int, AdoptGame] = {}  # by game number
    proposals = _Proposals()

    def visit(checked: CheckedEntry) -> None:
        line = _line_for(checked)
        lines.append(line)
        proposals.note(line, checked)
        if isinstance(line.action, AdoptGame):
            adoptions[line.game] = line.action
        _link_to_earlier_line(line, checked, lines)
        _note_roll(line, checked, rolls)

    found = audit(journal, visit)
    games = _sort_into_games(lines, found)
    names = corrected_names(journal)
    replacements = [line for line in lines if isinstance(line.action, ReplaceOfficer)]
    for game in games:
        began_at = game.history.beats[0].seq
        game.officer_replacements = tuple(line for line in replacements if line.n < began_at)
        game.adoption = adoptions.get(game.history.number)
        game.history = game.history.renamed(names.get(game.history.number, game.history.booking.contestant))
    _mark_double_payments(games, read_played_index(journal).booking_ids)
    dice: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for entry_number, roll in rolls.items():
        line = lines[entry_number - 1]
        dice[roll.die, line.status if isinstance(line.action, Take) else "not taken"][roll.face] += 1
    return Ledger(journal.show, found.head, lines, games, dict(dice))


def _line_for(checked: CheckedEntry) -> LedgerLine:
    row, entry, action, before, step = checked
    at = datetime.fromisoformat(entry["at"])
    result = entry["result"]
    ruling = action if isinstance(action, HasReason) and action.traits.is_ruling else None
    status: Status = "official" if row.game else ""
    if result["demo"] and not ruling:
        status = "demonstration"
    return LedgerLine(
        n=row.n,
        game=row.game,
        action=action,
        at=at,
        timecode=timecode_at(at, entry["fps"], step.state.carried_over.jam),
        source=entry["source"],
        text=entry["text"],
        summary=step.summary,
        is_called_a_ruling=step.is_ruling,
        has_new_picture=step.state.beat_id != before.beat_id,
        digest=step.seal.digest if step.seal else "",
        bank=result["bank"],
        winnings=result["winnings"],
        hash=row.hash,
        status=status,
        rate=entry["fps"],
        by=ruling.by if ruling else "",
        why=ruling.why if ruling else "",
        chest_card_differed=isinstance(action, CheckChestCard) and not action.matched,
    )


def _link_to_earlier_line(line: LedgerLine, checked: CheckedEntry, lines: list[LedgerLine]) -> None:
    """Files a line under the game that it is about, which may be an earlier one than that in hand, or none.

    A reason or a note's words that came later are also copied to the line that they complete.
    """
    match line.action:
        case PickUp(beat):
            line.belongs_with(lines[beat - 1])
        case GiveReason(seq, by, why):
            ruling = lines[seq - 1]
            line.belongs_with(ruling)
            ruling.by = by or ruling.by
            ruling.why = why or ruling.why
            ruling.explained_at = line.n
        case NoteWords(text, seq):
            note = lines[seq - 1]
            note.text = note.summary = f"Note: {text}"
            line.belongs_with(note)
        case CorrectName(game) if game != line.game:
            line.belongs_with(next(other for other in reversed(lines) if other.game == game))
        case _ if _is_between_games(checked):
            line.game, line.status, line.bank, line.winnings = 0, "", None, None


def _is_between_games(checked: CheckedEntry) -> bool:
    """Says whether an entry is about no game.

    A note just after a game, such as "good take", is about that game. Once the next is standing by, it is not.
    """
    before = checked.before
    match checked.action:
        case Incident():
            return not before.game_is_moving or before.standing_by is not None
        case ShowGraphic() | HideGraphic():
            return not before.game_is_moving
        case Note() | Press.REJECT:
            return before.standing_by is not None
    return isinstance(checked.action, LoadNextGame)


def _note_roll(line: LedgerLine, checked: CheckedEntry, rolls: dict[int, _Roll]) -> None:
    before = checked.before
    if before.game is None or before.game.rules.move_name != DIE_MOVE:
        return
    proposed = checked.step.state.pending
    if isinstance(line.action, Propose) and proposed and isinstance(proposed.move, int):
        rolls[line.n] = _Roll(_name_of_die(line.source), proposed.move)
    elif isinstance(line.action, RestoreReading) and proposed and isinstance(proposed.move, int):
        roll = _Roll(_name_of_die(proposed.source), proposed.move)
        last_beat = before.in_hand().beats[-1].seq
        for number in [number for number in rolls if number > last_beat and rolls[number] == roll][-1:]:
            del rolls[number]  # It is the same roll, and not a second one.
        rolls[line.n] = roll
    elif isinstance(line.action, Take) and before.pending and isinstance(before.pending.move, int):
        _, rolls[line.n] = rolls.popitem()  # What was taken is the last roll that was proposed.


def _name_of_die(source: Source) -> str:
    return {"console": "Typed at the console", "osc": "Sent over OSC"}.get(source.kind, source.name)


def _sort_into_games(lines: list[LedgerLine], found: Audit) -> list[TapedGame]:
    games = {}
    game_of_seal: dict[str, int] = {}
    for number, history in found.games.items():
        seals = [_published_seal(digest, found) for digest in found.digests[number]]
        games[number] = TapedGame(history, [], seals)
        game_of_seal |= dict.fromkeys(found.digests[number], number)
    for line in lines:
        if line.traits.about == "show":  # A printed loading belongs to the game that was played with it.
            number = game_of_seal.get(line.digest, 0)
            if number != line.game:  # Its figures are those of the game that was in hand.
                line.bank = line.winnings = None
            line.game = number
            line.status = "official" if line.game else ""
        if line.game:
            games[line.game].lines.append(line)
    for game in games.values():
        _mark_what_no_longer_stands(game)
    return list(games.values())


def _published_seal(digest: str, found: Audit) -> PublishedSeal:
    text = found.opened_texts.get(digest, "")
    return PublishedSeal(digest, text, is_overdue=not text and digest in found.due_to_open)


def _mark_double_payments(games: list[TapedGame], booking_ids: Mapping[int, str]) -> None:
    """Marks each official game whose booking has another.

    The first release could pay a booking twice, and could give one line of a rundown two ids.
    """
    games_of: dict[object, list[TapedGame]] = defaultdict(list)
    for game in games:
        booking = game.history.booking
        if game.status == "official" and game.history.number in booking_ids:
            games_of[booking_ids[game.history.number]].append(game)
            if booking.id and booking.contestant:
                games_of[booking.episode, booking.game, booking.contestant.casefold(), booking.hometown].append(game)
    for same_booking in games_of.values():
        for game in same_booking:
            others = {other.history.number for other in same_booking if other is not game}
            game.also_paid_in = tuple(sorted(others.union(game.also_paid_in)))


def _mark_what_no_longer_stands(game: TapedGame) -> None:
    undone = {beat.seq for beat in game.history.beats} - {beat.seq for beat in game.history.standing_beats}
    for line in game.lines:
        if line.status == "not taken":
            continue
        if game.status == "voided":
            line.status = "voided"
        elif line.n in undone:
            line.status = "undone"
