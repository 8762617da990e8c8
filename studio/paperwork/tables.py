"""The papers that are plain files: the as-run log, the prizes, the dice and the opened seals."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from studio.games.interface import DIE_FACES
from studio.paperwork.changes import Changes
from studio.paperwork.ledger import Ledger, LedgerLine, Payout, TapedGame
from studio.show.comparison import NO_MIRROR, Comparison

PRIZES = "prizes.csv"
_NOT_COMPARED = "NOT COMPARED"
_STALE_GAME = "OUT OF DATE: this game has changed in the record. Do not pay. Write the papers again."
_STALE_TOTAL = "OUT OF DATE: the record has games or changes that this file lacks. Write the papers again."

# Other people's programs read these columns, so none may be renamed, moved or removed. New ones go last.
_AS_RUN_COLUMNS = (
    *("entry", "time", "timecode", "game_number", "episode", "game", "contestant", "play"),
    *("kind", "source", "event", "bank", "winnings", "ruled_by", "reason", "flag", "hash", "entered", "floor_read"),
    *("mirror", "currency"),
)
_PRIZE_COLUMNS = (
    "day",
    "game_number",
    "episode",
    "game",
    "contestant",
    "hometown",
    "rules",
    "play",
    "outcome",
    "winnings",
    "flag",
    "mirror",
    "payable",
    "currency",
)
_DICE_COLUMNS = ("die", "play", *(f"face_{face}" for face in DIE_FACES), "rolls", "mirror")

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")  # noqa: RUF001

Cell = str | int | None
CsvRow = Mapping[str, Cell]
"""One row's cells, by their column. A cell that is left out is empty."""


class DiceRow(NamedTuple):
    die: str
    status: str
    counts: list[int]  # of each face, in order


def plain_files(ledger: Ledger, comparison: Comparison = NO_MIRROR) -> Iterator[tuple[str, str]]:
    """Yields each plain file's name within the report, and its text."""
    yield "as-run.csv", as_run_csv(ledger, ledger.lines, comparison)
    yield PRIZES, _csv(_PRIZE_COLUMNS, _prize_rows(ledger), comparison)
    yield "dice.csv", _csv(_DICE_COLUMNS, map(_dice_cells, dice_rows(ledger)), comparison)
    checksums = []
    for game in ledger.games:
        for count, seal in enumerate(game.seals, 1):
            if seal.text:
                name = f"game-{game.history.number:03}-seal-{count}.txt"
                checksums.append(f"{seal.digest}  {name}\n")
                yield f"seals/{name}", f"{seal.text}\n"
    if checksums:
        yield "seals/SHA256SUMS", "".join(checksums)


def as_run_csv(ledger: Ledger, lines: Iterable[LedgerLine], comparison: Comparison = NO_MIRROR) -> str:
    return _csv(_AS_RUN_COLUMNS, _as_run_rows(ledger, lines), comparison)


def prizes_out_of_date(prizes: str, changes: Changes) -> str:
    """Gives the text of a prizes.csv without the amounts that are no longer the record's, and with a flag for each."""
    if not (changes.games or changes.more_games or changes.everything):
        return prizes
    rows = _read_csv(prizes) or [{"outcome": "total"}]
    for row in rows:
        game = row.get("game_number")
        if not game or changes.include(int(game)):
            row.update(winnings="", payable="no", flag=_STALE_GAME if game else _STALE_TOTAL)
    return _write_csv(_PRIZE_COLUMNS, rows)


def says_not_compared(table: str) -> bool:
    return any(row.get("mirror") == _NOT_COMPARED for row in _read_csv(table))


def dice_rows(ledger: Ledger) -> list[DiceRow]:
    return [
        DiceRow(die, status, [counts[face] for face in DIE_FACES])
        for (die, status), counts in sorted(ledger.dice.items())
    ]


def _csv(columns: Sequence[str], rows: Iterable[CsvRow], comparison: Comparison) -> str:
    """Writes the rows as CSV, each saying whether the mirror was compared."""
    mirror = _NOT_COMPARED if comparison.is_uncompared else "compared" if comparison.mirror else ""
    return _write_csv(columns, ({**row, "mirror": mirror} for row in rows))


def _write_csv(columns: Sequence[str], rows: Iterable[CsvRow]) -> str:
    """Writes CSV that begins with the byte-order mark, by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows({column: _never_a_formula(cell) for column, cell in row.items()} for row in rows)
    return "\ufeff" + text.getvalue()


def _read_csv(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def _never_a_formula(cell: Cell) -> Cell:
    """Puts an apostrophe before a cell that begins like a formula, so that a spreadsheet does not run it."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS) else cell


def _dice_cells(row: DiceRow) -> CsvRow:
    faces = {f"face_{face}": count for face, count in zip(DIE_FACES, row.counts, strict=True)}
    return {"die": row.die, "play": row.status, **faces, "rolls": sum(row.counts)}


def _who_played(taped: TapedGame) -> CsvRow:
    booking = taped.history.booking
    return {
        "game_number": taped.history.number,
        "episode": booking.episode,
        "game": booking.game,
        "contestant": booking.contestant,
        "currency": taped.currency.sign,
    }


def _as_run_rows(ledger: Ledger, lines: Iterable[LedgerLine]) -> Iterator[CsvRow]:
    who_played = {taped.history.number: _who_played(taped) for taped in ledger.games}
    for line in lines:
        yield {
            "entry": line.n,
            "time": line.at.isoformat(timespec="milliseconds"),
            "timecode": line.timecode,
            **who_played.get(line.game, {}),
            "play": line.status,
            "kind": line.kind,
            "source": str(line.source),
            "event": line.text,
            "bank": line.bank,
            "winnings": line.winnings,
            "ruled_by": line.by,
            "reason": line.why,
            "flag": line.flag,
            "hash": line.hash,
            "entered": line.entered,
            "floor_read": line.floor_read,
        }


def _prize_rows(ledger: Ledger) -> Iterator[CsvRow]:
    for day, games in ledger.days().items():
        for taped in games:
            game = taped.history.game
            yield {
                "day": day,
                **_who_played(taped),
                "hometown": taped.history.booking.hometown,
                "rules": game.rules.version,
                "play": taped.status,
                "outcome": game.outcome.value,
                "winnings": game.winnings,
                "flag": taped.flag,
                "payable": "yes" if taped.is_payable else "no",
            }
        for sign in dict.fromkeys(taped.currency.sign for taped in games):
            yield {"day": day, "currency": sign, **_total_cells([one for one in games if one.currency.sign == sign])}


def _total_cells(games: Sequence[TapedGame]) -> CsvRow:
    """Gives the cells of the total of some games that have one currency."""
    flag = Payout.of(games).flag
    payable = "no" if flag else ""  # It is never "yes", or a sum of those rows would pay everybody twice.
    return {"outcome": "total", "winnings": sum(game.prize for game in games), "flag": flag, "payable": payable}
