"""How long an import of 500 lines takes after 400 games: `python -m tests.bench.rundown`."""

import contextlib
import random
import tempfile
import time
from pathlib import Path

from studio.rundown.differences import changes_by_id
from studio.rundown.importing import import_rundown
from studio.rundown.store import save_rundown
from studio.show.commands import Start
from studio.show.for_operator.same_person import Answers, SamePersonQuestion
from studio.show.rulings import Award
from tests.support import Table

PLAYED, LINES = 400, 500


def made_up_names(seed):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choice("bdfghklmnprstvz") + chance.choice("aeiou") for _ in range(3)).title()

    return [f"{word()} {word()}" for _ in range(LINES)]


def office_file(folder, names):
    rows = [f"{100 + place // 5},boardwalk,{name},Town {place % 50}" for place, name in enumerate(names)]
    (folder / "office.csv").write_text("\n".join(["Episode,Game,Contestant,Hometown", *rows]))
    return folder / "office.csv"


def seconds_for(work, *arguments):
    began = time.perf_counter()
    with contextlib.suppress(SamePersonQuestion):
        work(*arguments)
    return time.perf_counter() - began


def main(show):
    names = made_up_names(1)
    first = import_rundown(office_file(show, names), show).bookings
    with contextlib.closing(Table(show / "live.sqlite", live=True)) as live:
        for booking in first[:PLAYED]:
            live.do(Start("boardwalk", booking=booking), Award(1))
    drafts = {"the same": names, "all different": made_up_names(2), "all renamed": [f"{name}s" for name in names]}
    for kind, draft in drafts.items():
        path = office_file(show, draft)
        asking = seconds_for(import_rundown, path, show)
        answered = seconds_for(import_rundown, path, show, Answers(others_differ=True))
        print(f"Names {kind}: {asking:.2f} s unanswered, and {answered:.2f} s with --different")
        save_rundown(show, first)
    print(f"Comparing with the order reversed: {seconds_for(changes_by_id, first, first[::-1]):.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
