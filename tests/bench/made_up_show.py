"""Makes a show with a long live record, and the office's files for it: `python -m tests.bench.made_up_show DIR [SIZE]`.

The usual show has 50 lines in its rundown and has had 200 games. At ten times that, the rundown is as long as one may
be. Its first half has been played, after the games of earlier rundowns.
"""

import contextlib
import csv
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import openpyxl
from PIL import Image, ImageDraw

from studio.rundown.importing import import_rundown
from studio.show.asides import Note
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import GiveReason
from studio.show.rulings import Award, Undo
from tests.taping import Taping

USUAL_LINES, USUAL_GAMES = 50, 200
GAMES_IN_AN_EPISODE = 5
PHOTO_SIZE = (1500, 2000)
HEADINGS = ("Episode", "Game", "Contestant", "Hometown", "Notes", "Photo")
_SETTINGS = """mirror = "../share/show.mirror"
producer = "Pat Producer"
[osc]
listen = "127.0.0.1:0"
send = []
"""
_FIRST_NAMES = "Ann Ben Cara Dev Elena Femi Gus Hana Ivan Joy Kofi Lena Mateo Nia Omar Pia Raj Sara Tom Zoë"
_NOTE = "Has come with family, and would like to say hello to the class at home. "


@dataclass(frozen=True)
class MadeUpShow:
    root: Path

    @property
    def folder(self):
        return self.root / "show"

    @property
    def csv(self):
        return self.root / "office/rundown.csv"

    @property
    def workbook(self):
        return self.root / "office/rundown.xlsx"


def make_show(root, size=1, seed=1):
    """Makes a show `size` times the usual. Its rundown lacks the photos that the office's files name."""
    show, chance = MadeUpShow(root), random.Random(seed)
    for folder in (show.folder, root / "share", root / "office/photos"):
        folder.mkdir(parents=True)
    (show.folder / "show.toml").write_text(_SETTINGS)
    lines, games = round(USUAL_LINES * size), round(USUAL_GAMES * size)
    rows = [_made_up_row(number, chance) for number in range(games + lines // 2)]
    _write_csv(show.csv, rows[-lines:])
    rundown = import_rundown(show.csv, show.folder).bookings
    earlier = [
        Booking(episode=episode, game=game, contestant=name, hometown=town, id=f"earlier-{number}")
        for number, (episode, game, name, town, _) in enumerate(rows[:-lines])
    ]
    _tape(show.folder, [*earlier, *rundown][:games], chance)
    _write_office_files(show, rows[-lines:], chance)
    return show


def _made_up_row(number, chance):
    def word():
        return "".join(chance.choice("bdfghklmnprstvz") + chance.choice("aeiou") for _ in range(4)).title()

    episode, game = str(101 + number // GAMES_IN_AN_EPISODE), chance.choice(("boardwalk", "chest"))
    return episode, game, f"{chance.choice(_FIRST_NAMES.split())} {word()}", word(), _NOTE * chance.randrange(3)


def _write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADINGS[: len(rows[0])], *rows])


def _write_office_files(show, rows, chance):
    rows = [(*row, f"photos/{number}.jpg") for number, row in enumerate(rows)]
    grain = Image.frombytes("RGB", (150, 200), chance.randbytes(150 * 200 * 3)).resize(PHOTO_SIZE)
    for row in rows:
        photo = grain.copy()
        ImageDraw.Draw(photo).ellipse((400, 300, 1100, 1200), fill=tuple(chance.randbytes(3)))
        photo.save(show.csv.parent / row[-1], quality=90)
    _write_csv(show.csv, rows)
    book = openpyxl.Workbook()
    for row in (HEADINGS, *rows):
        book.active.append(row)
    book.save(show.workbook)


def _tape(folder, bookings, chance):
    """Plays each booking's game. One in ten has a ruling, and half of those are left without a reason."""
    with contextlib.closing(Taping(folder)) as taping:
        taping.journal._db.execute("PRAGMA synchronous = OFF")  # only to make it sooner
        for number, booking in enumerate(bookings):
            taping.wait(18 * 3600 if number % 25 == 0 else 600)
            taping.do(Start(booking.game, booking=booking))
            if number % 10 == 3:
                taping.do(Propose(1), Take(), Undo(), Note("The die was cocked"))
                if number % 20 == 3:
                    taping.do(GiveReason(taping.view["seq"] - 1, "Pat Producer", "The die was cocked"))
            if number % 50 == 7:
                taping.do(Award(1000, by="Pat Producer", why="The contestant was taken ill"))
            _play_to_the_end(taping, chance)
            taping.published.clear()
        taping.do(Press.CLEAR)


def _play_to_the_end(taping, chance):
    while taping.snapshot.state.unfinished:
        prompts = taping.snapshot.prompts
        if "continue" in prompts.available_commands:
            taping.do(Propose(chance.choice(("continue", "continue", "stop"))))
        elif "take" not in prompts.available_commands:
            taping.do(Propose(chance.choice([choice.move for choice in prompts.choices if choice.available])))
        taping.do(Take())


if __name__ == "__main__":
    print(make_show(Path(sys.argv[1]), *map(float, sys.argv[2:3])).folder)
