"""A board must be back on air quickly, so it loads nothing that only a console needs."""

import os

from tests.processes import LOCAL, running
from tests.support import STUDIO, studio

ONLY_FOR_A_CONSOLE = {"serial", "sqlite3", "studio.hardware", "studio.journal", "studio.control", "studio.app"}
SLOW_TO_LOAD = {"xlrd", "ui.outputs.audio.board_sound"}
LISTING_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}


def modules_in(listing):
    modules = {line.rpartition("|")[2].strip() for line in listing.splitlines()}
    assert "ui.graphics.renderer" in modules
    return modules


def test_a_board_loads_no_serial_stack_and_no_journal(tmp_path):
    with (tmp_path / "imports").open("w") as listing:
        command = (*STUDIO, "board", *LOCAL, "--screen", "none")
        with running(*command, stderr=listing, env=os.environ | LISTING_IMPORTS) as board:
            board.stdout.readline()
    assert not modules_in((tmp_path / "imports").read_text()) & (ONLY_FOR_A_CONSOLE | SLOW_TO_LOAD)


def test_nor_does_the_render_of_a_typed_game(tmp_path):
    result = studio("render", "boardwalk", "6", "--out", tmp_path / "a.png", env=os.environ | LISTING_IMPORTS)
    assert not modules_in(result.stderr) & ONLY_FOR_A_CONSOLE
