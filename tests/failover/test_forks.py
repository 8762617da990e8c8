"""Two real consoles that each went on from the same entry, and what the papers then say."""

import shutil
from dataclasses import replace

import pytest

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.failover.comparing import compare_with_copies
from studio.failover.spare.spare_console import SpareConsole
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import day_sheet, game_sheet
from studio.settings.show_settings import OscSettings, Settings
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import TakeOver
from studio.show.doubts import Sighting
from studio.show.rulings import Award
from studio.show.sources import CONSOLE
from tests.support import ANY_PORT, TRAY, pick, until
from ui.cli.shared.whole_record import lines_about, tell_of_mirror
from ui.graphics.scenes.compose import read_state

RULED = {"by": "Pat Example", "why": "An example"}
EARLY_THROW = Propose(3, "roll")


def settings(mirror=None):
    return Settings(mirror=mirror, osc=OscSettings(listen=ANY_PORT, send=()))


def do(show, *commands):
    for command in commands:
        show.submit(command, TRAY if command is EARLY_THROW else CONSOLE).result()


def doubts_in(folder):
    with open_live_journal(folder) as journal:
        return lines_about(compare_with_copies(folder, journal).doubts)


def ledger_of(folder):
    with open_live_journal(folder) as journal:
        return read_ledger(journal)


@pytest.fixture
def fork(tmp_path, closing):
    """The main console does some things that no mirror gets. The spare takes over, and the main returns as a spare."""

    def make(on_main, on_spare, game="boardwalk"):
        main, spare, mirror = tmp_path / "main", tmp_path / "spare", tmp_path / "mirror"
        with RunningShow(main, settings(), live=True) as show:
            do(show, Start(game, "Alex Example"))
        shutil.copytree(main, spare)
        with RunningShow(main, settings(), live=True) as show:
            do(show, Press.RESUME, *on_main)
        show = closing(RunningShow(spare, settings(mirror), live=True, take_over=TakeOver(missing=())))
        do(show, Press.RESUME, *on_spare)
        returned = closing(SpareConsole(main, settings(), mirror))
        until(lambda: returned.view == show.snapshot.view and (spare / "live.sqlite.old1").exists())
        return show

    return make


@pytest.mark.parametrize(
    ("on_main", "on_spare"),
    [([Press.CLEAR], []), ([Propose(6), Take()], [Propose(6), Take(), Award(1)]), ([Award(500)], [Award(500)])],
)
def test_a_fork_in_which_no_game_differs_settles_itself(fork, tmp_path, on_main, on_spare):
    fork(on_main, on_spare)
    assert doubts_in(tmp_path / "spare") == doubts_in(tmp_path / "main") == []


def test_a_game_that_differs_stops_the_papers_of_both_until_the_producer_keeps_one(fork, tmp_path):
    show = fork([Award(500)], [Award(900)])
    (doubt,) = until(lambda: show.doubts)
    assert ("$900" in doubt.here, "$500" in doubt.there) == (True, True)
    for folder in ("main", "spare"):
        assert "live.sqlite.old1" in doubts_in(tmp_path / folder)[0]
    do(show, replace(doubt.settle, **RULED))
    until(lambda: doubts_in(tmp_path / "spare") == doubts_in(tmp_path / "main") == [])
    ledger = ledger_of(show.folder)
    assert (str(ledger.total), "Left out the version in live.sqlite.old1" in day_sheet(ledger)) == ("$900", True)
    with pytest.raises(Refused, match="ruled on already"):
        do(show, replace(doubt.adopt, **RULED))


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
def test_the_other_copys_game_is_counted_in_place_of_ours_and_off_air(fork, game):
    show = fork([Propose(1), Take(), Award(500)], [Award(900)], game)
    (doubt,) = until(lambda: show.doubts)
    do(show, replace(doubt.adopt, **RULED))
    assert pick(show.snapshot.view, "contestant winnings visible") == ("Alex Example", 500, False)
    assert read_state(show.snapshot.view).game == game
    until(lambda: not show.doubts)
    ledger = ledger_of(show.folder)
    assert [(taped.status, taped.prize) for taped in ledger.games] == [("voided", 0), ("official", 500)]
    assert "As it was played, in live.sqlite.old1" in game_sheet(ledger.games[1])


def test_a_copy_that_cannot_be_had_is_ruled_lost_and_the_papers_say_so(tmp_path):
    with RunningShow(tmp_path, settings(), live=True) as show:
        do(show, Start("boardwalk"))
    with RunningShow(tmp_path, settings(), True, take_over=TakeOver(1, 8, (Sighting("Wall", 1, 9),))) as show:
        (doubt,) = until(lambda: show.doubts)
        assert "up to entry 9" in doubts_in(tmp_path)[0]
        do(show, replace(doubt.settle, **RULED))
    assert doubts_in(tmp_path) == []
    assert "is lost, with its play up to entry 9" in day_sheet(ledger_of(tmp_path))


def test_a_kept_copy_that_cannot_be_read_is_a_doubt(tmp_path):
    with RunningShow(tmp_path, settings(), live=True) as show:
        do(show, Start("boardwalk"))
    (tmp_path / "live.sqlite.old1").write_bytes(bytes(range(256)) * 40)
    assert "live.sqlite.old1 cannot be compared" in doubts_in(tmp_path)[0]


def test_a_throw_that_only_the_other_copy_has_is_a_doubt_though_the_game_agrees(fork):
    show = fork([Propose(6), Take(), EARLY_THROW], [Propose(6), Take()])
    (doubt,) = until(lambda: show.doubts)
    do(show, replace(doubt.settle, **RULED))
    assert ("Roll 3 from tray came early" in ledger_of(show.folder).warnings()[0], doubts_in(show.folder)) == (True, [])


@pytest.mark.parametrize(("entered_again", "doubts"), [(3, False), (6, True)])
def test_a_throw_that_was_pending_on_a_dead_console_is_a_doubt_unless_it_was_played(fork, entered_again, doubts):
    show = fork([EARLY_THROW], [Propose(entered_again), Take()])
    assert ("roll 3, from the floor" in " ".join(doubts_in(show.folder))) == doubts


def fork_after_a_game(fork, theirs, ours):
    on_main, on_spare = (
        [Award(1, **RULED), Start("boardwalk", booking=booking), Award(100_000, **RULED)] for booking in (theirs, ours)
    )
    return fork(on_main, on_spare)


def test_two_people_who_had_one_line_of_the_rundown_can_both_be_counted(fork):
    mary = Booking(id="line 2", game="boardwalk", contestant="Mary Example", hometown="Sampleton")
    show = fork_after_a_game(fork, mary, mary.model_copy(update={"contestant": "Mark Example", "hometown": "Mockford"}))
    (doubt,) = until(lambda: show.doubts)
    do(show, replace(doubt.adopt, **RULED))
    ledger = ledger_of(show.folder)
    assert (str(ledger.total), ledger.warnings()) == ("$200,001", [])


@pytest.mark.parametrize(
    ("change", "said"), [({"contestant": "Marie Example"}, "of Marie Example"), ({"id": ""}, "as a walk-on")]
)
def test_a_game_that_was_entered_again_under_another_booking_or_spelling_is_for_the_producer(fork, change, said):
    mary = Booking(id="line 2", game="boardwalk", contestant="Maria Example")
    show = fork_after_a_game(fork, mary, mary.model_copy(update=change))
    (doubt,) = until(lambda: show.doubts)
    do(show, replace(doubt.adopt, **RULED))
    assert (said in doubt.here, str(ledger_of(show.folder).total)) == (True, "$100,001")
    assert "line 2" in show.snapshot.played_index.played


@pytest.mark.parametrize("contents", [b"", bytes(5000), None])
def test_a_mirror_that_is_blank_or_gone_is_said_not_to_have_been_compared(tmp_path, capsys, contents):
    with RunningShow(tmp_path / "main", settings(tmp_path / "mirror"), live=True) as show:
        do(show, Start("boardwalk"))
    (tmp_path / "mirror").unlink() if contents is None else (tmp_path / "mirror").write_bytes(contents)
    with open_live_journal(tmp_path / "main") as journal:
        comparison = compare_with_copies(tmp_path / "main", journal)
    tell_of_mirror(comparison)
    assert (lines_about(comparison.doubts), "was not compared" in capsys.readouterr().err) == ([], True)
