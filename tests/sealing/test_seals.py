import subprocess

import pytest

from studio.common.errors import Refused
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import game_sheet
from studio.sealing.keys import SealKeys
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import CloseGame, PrintLoading
from studio.show.rulings import Redraw, ThrowOut
from tests.support import IN_ORDER, entries_in

PASSPHRASE = "an example passphrase"


def on_disk(table):
    return b"".join(path.read_bytes() for path in table.path.parent.rglob("*") if path.is_file())


def opened(table):
    return [text for entry in entries_in(table.path) for text in entry.get("opens", ())]


def test_the_seal_is_logged_at_the_start_and_the_loading_is_nowhere_on_disk(live):
    live.do(Start("chest"))
    assert live.snapshot.state.history.seals[0].digest in live.log.after(0)[-1].text
    live.play("1 stop")
    assert ",".join(map(str, live.loading)).encode() not in on_disk(live)
    assert SealKeys().own().encode() not in on_disk(live)


@pytest.mark.posix("file permissions")
def test_only_its_owner_can_read_the_key(live):
    live.do(Start("chest"))
    assert SealKeys().path.stat().st_mode & 0o077 == 0


@pytest.mark.linux("sha256sum")
@pytest.mark.parametrize(
    "ending", [[CloseGame()], [Start("boardwalk")], [ThrowOut()], [Press.DEMO, Propose(1), Take()]]
)
def test_it_is_opened_only_when_the_game_is_closed_and_sha256sum_agrees(table, ending):
    table.do(Start("chest", loading=IN_ORDER))
    digest = table.snapshot.state.history.seals[0].digest
    table.play("9 stop")
    table.do(*ending[:-1])
    assert opened(table) == []
    table.do(ending[-1])
    (text,) = opened(table)
    assert text.endswith("loading=1000,2000,3000,4000,5000,6000,7000,8000,9000,10000")
    assert subprocess.check_output(["sha256sum"], input=f"{text}\n", text=True).split()[0] == digest
    assert table.send(Press.DEMO).status == "error"


def test_the_same_loading_never_has_the_same_seal():
    assert SealKeys().seal(IN_ORDER).digest != SealKeys().seal(IN_ORDER).digest


def test_without_the_key_the_operator_imports_it_or_the_producer_draws_afresh(live, monkeypatch, tmp_path):
    live.do(Start("chest"), Propose(4))
    loading = live.loading
    SealKeys().export(tmp_path / "stick")
    for machine, cure in (
        ("spare", lambda: SealKeys().adopt(tmp_path / "stick")),
        ("other", lambda: live.do(Redraw())),
    ):
        monkeypatch.setenv("MMC_STUDIO_CONFIG_FOLDER", str(tmp_path / machine))
        live.restart()
        live.do(Press.RESUME)
        assert "key that this machine lacks" in live.send(Take()).error
        cure()
        assert machine == "other" or live.loading == loading
    live.do(Take())
    assert live.view["bank"] == live.loading[3]


def test_a_rehearsal_never_makes_or_needs_the_key(table):
    table.do(Start("chest"))
    table.play("1")
    assert not SealKeys().path.parent.exists()


def test_physical_chests_are_played_as_the_officer_printed_them_and_that_is_logged(physical):
    assert "print their loading" in physical.send(Start("chest")).error
    assert "set a passphrase" in physical.send(PrintLoading(True)).error
    physical.officer.appoint("Lee Example", PASSPHRASE).result()
    with pytest.raises(Refused, match="not the officer's"):
        physical.officer.unlock("a guess", ahead=True).result()
    sheet = physical.officer.unlock(PASSPHRASE, ahead=True).result()
    assert physical.officer.unlock(PASSPHRASE, ahead=True).result() == sheet
    physical.do(Start("boardwalk"), ThrowOut())
    physical.restart()
    physical.do(Start("chest"))
    assert tuple(chest.amounts[0] for chest in sheet.chests) == physical.loading
    texts = [entry["text"] for entry in entries_in(physical.path)]
    assert "wrong passphrase" in texts[1]
    printed = "Lee Example printed the loading for a contestant with no name, rules v3, 2014-04-10"
    assert texts[2] == f"{printed}. Seal {sheet.digest}"
    assert PASSPHRASE.encode() not in on_disk(physical)
    physical.do(ThrowOut())
    assert "print their loading" in physical.send(Start("chest")).error


def test_a_fresh_draw_of_physical_chests_asks_for_a_refill(physical):
    physical.officer.appoint("Lee Example", PASSPHRASE).result()
    physical.officer.unlock(PASSPHRASE, ahead=True).result()
    physical.do(Start("chest"), Redraw())
    assert "refill" in physical.snapshot.prompts.warning
    assert "refill" in physical.send(Propose(1)).error
    sheet = physical.officer.unlock(PASSPHRASE, ahead=False).result()
    assert (tuple(chest.amounts[0] for chest in sheet.chests), physical.snapshot.prompts.warning) == (
        physical.loading,
        "",
    )


def test_a_printing_is_on_the_sheet_of_the_game_that_it_was_for(physical):
    physical.officer.appoint("Lee Example", PASSPHRASE).result()
    physical.do(Start("boardwalk"))
    physical.officer.unlock(PASSPHRASE, ahead=True).result()
    physical.do(ThrowOut(), Start("chest"))
    assert ["printed" in game_sheet(game) for game in read_ledger(physical.journal).games] == [False, True]


def test_the_passphrase_cannot_be_taken_over_and_graphic_chests_are_never_printed(physical):
    physical.officer.appoint("Lee Example", PASSPHRASE).result()
    for name, passphrase, present, cause in (
        ("Thief", "another passphrase", "a guess", "not the officer's"),
        ("Thief", "another passphrase", "", "has not been typed"),
        ("Lee", "short", PASSPHRASE, "too short"),
    ):
        with pytest.raises(Refused, match=cause):
            physical.officer.appoint(name, passphrase, present).result()
    physical.physical = False
    physical.restart()
    physical.do(Start("chest"))
    assert "no other loading" in physical.send(PrintLoading(False)).error
