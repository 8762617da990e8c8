"""Builds the ledger while the record is audited.

A line belongs to the game that it is about, which is not always the game that was in hand. Its status says whether it
is part of the play that stands. That is known only at the end, since a later ruling can undo any beat.
"""

from collections import defaultdict
from datetime import datetime

from studio.common.progress import NoteSteps, ignore_steps
from studio.common.timecode import timecode_at
from studio.journal.episodes import read_episodes
from studio.journal.played import read_played_index
from studio.journal.reader import JournalReader
from studio.paperwork.audit import Audit, CheckedEntry, audit
from studio.paperwork.ledger import Ledger, LedgerLine, PublishedSeal, Status, TapedGame
from studio.paperwork.moves import MoveFollower
from studio.show.asides import CorrectName, Incident, Note, NoteWords
from studio.show.cards import HideGraphic, ShowGraphic
from studio.show.commands import LoadNextGame, Press
from studio.show.console_commands import GiveReason, PickUp, ReplaceOfficer, ReturnToGame
from studio.show.doubts import AdoptGame
from studio.show.people.commands import DifferentPeople, PlayTwice, ReplaceContestant
from studio.show.people.players import People
from studio.show.throws import KeepThrow
from studio.show.traits import HasReason


def read_ledger(journal: JournalReader, note_steps: NoteSteps = ignore_steps) -> Ledger:
    lines: list[LedgerLine] = []
    adoptions: dict[int, AdoptGame] = {}  # by game number
    moves = MoveFollower()

    def visit(checked: CheckedEntry) -> None:
        line = _line_for(checked)
        lines.append(line)
        moves.follow(line, checked)
        if isinstance(line.action, AdoptGame):
            adoptions[line.game] = line.action
        _link_to_earlier_line(line, checked, lines)

    found = audit(journal, visit, note_steps)
    games = _sort_into_games(lines, found)
    index = read_played_index(journal, up_to=found.head.n)
    new_officers = [line for line in lines if isinstance(line.action, ReplaceOfficer)]
    for seq, question in index.raised.items():
        lines[seq - 1].question = question
    moves.mark_what_became_of_throws()
    other_lines = defaultdict(list)  # by game number
    for line in lines:
        for number in () if line.game else _games_concerned(line, games, index.people):
            other_lines[number].append(line)
    episodes = read_episodes(journal)
    for game in games:
        number = game.history.number
        player = index.people.players[number]
        began_at = game.history.beats[0].seq
        game.officer_replacements = tuple(line for line in new_officers if line.n < began_at)
        game.other_lines = other_lines[number]
        game.adoption = adoptions.get(number)
        game.history = game.history.renamed(player.name)
        game.is_walk_on = player.is_walk_on
        game.episode = episodes[number]
        game.questions = index.questions_on(number)
    return Ledger(journal.show, found.head, lines, games, moves.count_dice(), index)


def _games_concerned(line: LedgerLine, games: list[TapedGame], people: People) -> set[int]:
    """Finds the games on whose sheets a line belongs, although it is filed under none of them."""
    match line.action:
        case DifferentPeople(numbers):
            return set(numbers)
        case PlayTwice(person):
            own = [game.history for game in games if people.players[game.history.number].person == person]
            return {number for history in own for number in (history.number, *people.games_like(history.booking))}
        case ReplaceContestant(replaced, alternate, 0):
            return {
                number for number, player in people.players.items() if player.booking in (replaced.id, alternate.id)
            }
    return set(line.question.games if line.question else ())


def _line_for(checked: CheckedEntry) -> LedgerLine:
    row, entry, action, before, step = checked
    at = datetime.fromisoformat(entry["at"])
    result = entry["result"]
    ruling = action if isinstance(action, HasReason) and not isinstance(action, GiveReason) else None
    status: Status = "official" if row.game else ""
    is_of_a_demonstration = result["demo"] and not ruling and action.traits.game_in_hand == "stays"
    if is_of_a_demonstration:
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
        cost=step.cost,
        has_new_picture=step.state.beat_id != before.beat_id,
        digest=step.seal.digest if step.seal else "",
        bank=result["bank"],
        winnings=result["winnings"],
        hash=row.hash,
        status=status,
        rate=entry["fps"],
        by=ruling.by if ruling else "",
        why=ruling.why if ruling else "",
        is_of_a_demonstration=is_of_a_demonstration and action.traits.about == "game",
    )


def _link_to_earlier_line(line: LedgerLine, checked: CheckedEntry, lines: list[LedgerLine]) -> None:
    """Files a line under the game that it is about, which may be an earlier one than that in hand, or none.

    A reason or a note's words that came later are also copied to the line that they complete.
    """
    match line.action:
        case PickUp(beat):
            line.belongs_with(lines[beat - 1])
            line.is_of_a_demonstration = lines[beat - 1].is_of_a_demonstration
        case ReturnToGame():
            line.belongs_with(lines[-2])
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
        case KeepThrow(throw) if throw.seq < line.n:  # It may have come before its game began.
            lines[throw.seq - 1].game = line.game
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
        case KeepThrow(is_before_start=is_before_start):
            return is_before_start
        case ReplaceContestant(game=game):
            return not game
    return isinstance(checked.action, LoadNextGame)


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


def _mark_what_no_longer_stands(game: TapedGame) -> None:
    undone = {beat.seq for beat in game.history.beats} - {beat.seq for beat in game.history.standing_beats}
    for line in game.lines:
        if line.status == "not taken":
            continue
        if game.status == "voided":
            line.status = "voided"
        elif line.n in undone:
            line.status = "undone"
