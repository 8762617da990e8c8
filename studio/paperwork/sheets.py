"""The papers that are signed, as the simple HTML that Qt can print. All text passes through `_Html.of`."""

import html
from collections.abc import Iterable, Sequence

from studio.common.text import counted, dollars
from studio.games.interface import DIE_FACES, Rules
from studio.games.rule_files import describe_value
from studio.journal.entries import RULINGS
from studio.paperwork.ledger import Ledger, LedgerLine, TapedGame
from studio.paperwork.tables import dice_rows
from studio.sealing.officer import LoadingSheet
from studio.show.prompts import ENDINGS

STYLE = """
h1 { font-size: 22pt; font-weight: 700; color: #12245c; margin: 0; }
h2 { font-size: 12pt; font-weight: 700; color: #12245c; margin-top: 14px; margin-bottom: 3px; }
p { margin-top: 3px; margin-bottom: 3px; }
th { color: #555555; font-weight: 600; border-bottom: 1px solid #12245c; }
td.row { border-bottom: 1px solid #dddddd; }
td.sign { border-top: 1px solid #000000; color: #555555; font-size: 9pt; }
.result { font-size: 18pt; font-weight: 700; }
.flag { color: #b00020; font-weight: 700; }
.aside { color: #666666; }
.code { font-size: 9pt; }
"""
_OF_THE_DAY = ("officer", "remark", "takeover", "clock")
_ON_A_SHEET = ("start", "take", "demo", "reject", "recall", "close", "takeover", "disclose", *RULINGS)


class _Html(str):
    @staticmethod
    def of(content: object) -> "_Html":
        return content if isinstance(content, _Html) else _Html(html.escape(str(content)))


def _tag(name: str, *content: object, **attributes: object) -> _Html:
    said = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return _Html(f"<{name}{said}>{''.join(map(_Html.of, content))}</{name}>")


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]], widths: Sequence[int]) -> _Html:
    """A negative width sets its column to the right, as figures are."""
    looks = [{"align": "right" if width < 0 else "left", "width": f"{abs(width)}%"} for width in widths]
    head = _tag("thead", _tag("tr", *(_tag("th", text, **look) for text, look in zip(headings, looks, strict=True))))
    body = (
        _tag("tr", *(_tag("td", cell, class_="row", **look) for cell, look in zip(row, looks, strict=True)))
        for row in rows
    )
    return _tag("table", head, *body, width="100%", cellspacing=0, cellpadding=2, style="border-collapse: collapse")


def _signatures(*roles: str) -> _Html:
    gap = _tag("td", width="4%")
    cells = [cell for role in roles for cell in (_tag("td", f"{role}: name, signature, date", class_="sign"), gap)]
    look = {"width": "100%", "cellspacing": 0, "style": "margin-top: 44px; border-collapse: collapse"}
    return _tag("table", _tag("tr", *cells[:-1]), **look)


def footer(ledger: Ledger) -> str:
    return f"Show {ledger.show} · the record has {ledger.head.n:,} entries, and its head is\n{ledger.head.hash}"


def game_sheet(taped: TapedGame) -> str:
    booking, game = taped.history.booking, taped.history.game
    episode = f"Episode {booking.episode}" if booking.episode else "Walk-on"
    facts = (
        f"Game {taped.history.number}",
        episode,
        taped.day,
        f"Rules {game.rules.version}",
        *["Physical chests"] * taped.history.physical,
    )
    standing = {"official": "Official", "voided": "VOIDED: no prize", "unfinished": "NOT SETTLED: do not sign"}
    rules = game.rules.model_dump(exclude={"format", "game", "title", "version"})
    parts = [
        _tag("p", " · ".join(facts), class_="aside"),
        _tag("h1", game.rules.title),
        _tag("p", _tag("b", booking.contestant or "No name given"), f", {booking.hometown}" * bool(booking.hometown)),
        _tag("p", f"Winnings: {dollars(taped.prize)}", class_="result"),
        _tag("p", f"{ENDINGS[game.outcome].format(dollars(taped.prize))}. {standing[taped.status]}."),
        _tag("h2", "Moves"),
        _table(
            ("Entry", "Timecode", "What happened", "Play", "Bank"),
            (_move(line) for line in taped.lines if line.kind in _ON_A_SHEET),
            (7, 13, 55, 15, -10),
        ),
        _tag("h2", "Rulings"),
        _rulings([line for line in taped.lines if line.kind in RULINGS]),
        *_seals(taped),
        _tag("h2", "Rules in force"),
        _tag(
            "p",
            " ".join(_setting(game.rules, key, value) for key, value in rules.items() if value != ()),
            class_="code",
        ),
        _signatures("Contestant", "Producer", "Compliance"),
    ]
    return "".join(parts)


def _setting(rules: Rules, key: str, value: object) -> str:
    return f"{(type(rules).model_fields[key].title or key).replace('&', '')}: {describe_value(value)}."


def _move(line: LedgerLine) -> Sequence[object]:
    cells = (line.n, line.timecode, _without_seal(line), line.status, dollars(line.bank))
    return cells if line.status == "official" else [_tag("span", cell, class_="aside") for cell in cells]


def _without_seal(line: LedgerLine) -> str:
    return line.text.rpartition(". Seal ")[0] or line.text


def _rulings(lines: Sequence[LedgerLine]) -> _Html:
    def reason(line: LedgerLine) -> _Html:
        later = _tag("span", f" (given at entry {line.explained_at})" * bool(line.explained_at), class_="aside")
        return _tag("span", line.why, later, " ", _tag("span", line.flag, class_="flag"))

    rows = [(line.n, _without_seal(line).removeprefix("Ruling: "), line.by, reason(line)) for line in lines]
    return _table(("Entry", "Ruling", "By", "Why"), rows, (7, 43, 17, 33)) if rows else _tag("p", "None.")


def _seals(taped: TapedGame) -> Iterable[_Html]:
    if taped.seals:
        yield _tag("h2", "Seals, in the order that they were made")
    shut = (
        "Its key was lost, so it cannot be opened." if taped.history.closed else "Not opened: the game is not closed."
    )
    for digest, text in taped.seals:
        opening = f"echo '{text}' | sha256sum" if text else shut
        yield _tag("p", _tag("b", digest), _Html("<br>"), opening, class_="code")


def day_sheet(ledger: Ledger) -> str:
    parts = [_tag("p", "Live record. Rehearsals are not counted.", class_="aside"), _tag("h1", "Prizes and dice")]
    for day, games in ledger.days().items():
        rows: list[Sequence[object]] = [_prize(taped) for taped in games]
        rows.append(("", "", "", "", _tag("b", "Total"), _tag("b", dollars(sum(taped.prize for taped in games)))))
        headings = ("Game", "Episode", "Contestant", "Played", "Outcome", "Winnings")
        parts += [_tag("h2", day), _table(headings, rows, (7, 10, 31, 24, 15, -13))]
    parts.append(_tag("p", f"In all: {dollars(sum(taped.prize for taped in ledger.games))}", class_="result"))
    rulings = [line for line in ledger.lines if line.kind in RULINGS]
    flagged = ", ".join(str(line.n) for line in rulings if line.flag)
    warning = _tag("span", f" Without a name or a reason: entry {flagged}." * bool(flagged), class_="flag")
    parts.append(_tag("p", f"{counted(len(rulings), 'ruling')}.", warning))
    remarks = [(line.n, line.timecode, line.text) for line in ledger.lines if line.kind in _OF_THE_DAY]
    if remarks:
        parts += [
            _tag("h2", "Also in the record"),
            _table(("Entry", "Timecode", "What happened"), remarks, (7, 13, 80)),
        ]
    _, *dice = dice_rows(ledger)
    faces = _table(("Die", "Play", *map(str, DIE_FACES), "Rolls"), dice, (30, 18, *[-7] * len(DIE_FACES), -10))
    parts += [_tag("h2", "How often each die showed each face"), faces if dice else _tag("p", "No die was rolled.")]
    return "".join([*parts, _signatures("Producer", "Compliance")])


def _prize(taped: TapedGame) -> Sequence[object]:
    booking, game = taped.history.booking, taped.history.game
    outcome = game.outcome.value if taped.status == "official" else taped.status
    return taped.history.number, booking.episode, booking.contestant, game.rules.title, outcome, dollars(taped.prize)


def loading_sheet(sheet: LoadingSheet) -> str:
    rows = (
        (_tag("span", label, class_="result"), _tag("span", dollars(value), class_="result"), "")
        for label, value in sheet.chests
    )
    parts = (
        _tag("p", f"CONFIDENTIAL: for {sheet.officer} alone, until the game is closed", class_="flag"),
        _tag("h1", "Loading of the chests"),
        _tag("p", f"For {sheet.contestant or 'the next contestant'}. Seal {sheet.digest}", class_="code"),
        _table(("Chest", "Opening value", "Filled"), rows, (30, -30, -40)),
        _signatures("Compliance", "Witness"),
    )
    return "".join(parts)
