"""The papers that are plain files: the as-run log, the prizes, the dice and the opened seals."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from studio.games.interface import DIE_FACES
from studio.paperwork.ledger import Ledger

Cells = Sequence[str | int | None]


def plain_files(ledger: Ledger) -> Iterator[tuple[str, str]]:
    """Each file's name within the report, and its text."""
    yield "as-run.csv", _csv(_as_run(ledger))
    yield "prizes.csv", _csv(_prizes(ledger))
    yield "dice.csv", _csv(dice_rows(ledger))
    sums = []
    for game in ledger.games:
        for count, (digest, text) in enumerate(game.seals, 1):
            if text:
                sums.append(f"{digest}  {(name := f'game-{game.history.number:03}-seal-{count}.txt')}\n")
                yield f"seals/{name}", f"{text}\n"
    if sums:
        yield "seals/SHA256SUMS", "".join(sums)


def _csv(rows: Iterable[Cells]) -> str:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def _as_text(cell: str | int | None) -> str | int | None:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell  # noqa: RUF001


def _as_run(ledger: Ledger) -> Iterator[Cells]:
    about = ("entry", "time", "timecode", "game_number", "episode", "game", "contestant", "play")
    yield (*about, "kind", "source", "event", "bank", "winnings", "ruled_by", "reason", "flag", "hash")
    bookings = {game.history.number: game.history.booking for game in ledger.games}
    for line in ledger.lines:
        booking = bookings.get(line.game)
        who = (line.game, booking.episode, booking.game, booking.contestant) if booking else ("",) * 4
        when = (line.n, line.at.isoformat(timespec="milliseconds"), line.timecode)
        what = (line.kind, str(line.source), line.text, line.bank, line.winnings)
        yield (*when, *who, line.status, *what, line.by, line.why, line.flag, line.hash)


def _prizes(ledger: Ledger) -> Iterator[Cells]:
    yield ("day", "game_number", "episode", "game", "contestant", "hometown", "rules", "play", "outcome", "winnings")
    for day, games in ledger.days().items():
        for taped in games:
            booking, game = taped.history.booking, taped.history.game
            who = (taped.history.number, booking.episode, booking.game, booking.contestant, booking.hometown)
            yield (day, *who, game.rules.version, taped.status, game.outcome.value, game.winnings)
        yield (day, *[""] * 7, "total", sum(taped.prize for taped in games))


def dice_rows(ledger: Ledger) -> Iterator[Cells]:
    yield ("die", "play", *(f"face_{face}" for face in DIE_FACES), "rolls")
    for (die, status), faces in sorted(ledger.dice.items()):
        yield (die, status, *(faces[face] for face in DIE_FACES), faces.total())
