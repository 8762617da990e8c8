"""Words the open questions for the gallery, by their kinds alone.

A question's own sentence quotes the journal. That of an undo says what was in a chest which is now closed again.
"""

from collections import Counter

from studio.common.text import listed
from studio.show.questions import Kind, Question
from studio.show.snapshot import Snapshot


def questions_in_words(snapshot: Snapshot) -> list[str]:
    """Gives a sentence for each open question, the latest first. Those that read alike are given once, and counted."""
    sentences = Counter(f"{_whose(one, snapshot)}: {_what(one.kind)}" for one in reversed(snapshot.questions))
    return [sentence if count == 1 else f"{sentence} ({count} times)" for sentence, count in sentences.items()]


def _whose(question: Question, snapshot: Snapshot) -> str:
    if not question.games:
        return "The show"
    players = snapshot.played_index.people.players
    names = dict.fromkeys(players[game].name for game in question.games if game in players and players[game].name)
    games = f"{'Game' if len(question.games) == 1 else 'Games'} {listed(question.games)}"
    return f"{games}, {listed(names, most=2)}" if names else games


def _what(kind: Kind) -> str:
    match kind:
        case Kind.RULING:
            return "a ruling needs a reason, and who made it"
        case Kind.THROW:
            return "a throw from the floor has not been taken"
        case Kind.CHEST_CARD:
            return "a chest's card differed from the board"
        case Kind.LOADING:
            return "the chests were not loaded as planned for this game"
        case Kind.ALTERNATE:
            return "an alternate came in after play had begun"
        case Kind.OTHER_NAME:
            return "the name was changed to another"
        case Kind.NO_NAME:
            return "no contestant is named"
        case Kind.SECOND_PRIZE:
            return "one person seems to have played twice"
