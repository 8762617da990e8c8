"""What the first release stored must open whole, for ever."""

import shutil
from pathlib import Path

import pytest

from studio.paperwork.audit import live_record
from studio.paperwork.ledger import read_ledger
from studio.rig import Rig
from studio.settings import OscSettings, Settings, load_settings
from studio.show.commands import Press, Propose, Start, Take
from studio.show.rulings import Void
from studio.show.seals import Keys
from studio.standby import Standby
from tests.support import ANY_PORT, pick, until
from ui.graphics.theme import find_theme, read_theme


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(Path(__file__).parent / "fixtures/format-1", tmp_path / "stored")
    Keys().adopt(tmp_path / "stored/example-keys.txt")
    return tmp_path / "stored"


def test_the_record_audits_to_the_same_head_and_prizes(stored):
    with live_record(stored / "show") as record:
        ledger = read_ledger(record)
    assert ledger.head.hash == "ba932db245f628864a8c0d3716baa02d5343cf643d5f37684c88c2459269f4f7"
    assert [(game.status, game.prize) for game in ledger.games] == [
        ("official", 17_000),
        ("official", 2500),
        ("voided", 0),
        ("official", 150_000),
        ("unfinished", 0),
    ]
    assert ledger.lines[0].timecode.startswith("10:00:00")


def test_the_show_resumes_with_its_sealed_chests_rundown_rules_cues_and_theme(stored):
    settings = load_settings(show := stored / "show")
    with Rig(show, settings, live=False) as rig:
        assert pick(rig.snapshot.view, "mode epoch contestant bank") == ("live", 2, "José Specimen", 2000)
        rig.compliance.admit("an example passphrase")
        for command in (Press.RESUME, Propose(3), Take()):
            rig.do(command)
        assert rig.snapshot.view["bank"] == 16_000
        rig.do(Void())
        rig.do(Start("boardwalk", booking=rig.controller.coming()[1]))
        assert pick(rig.snapshot.view, "contestant top_prize") == ("Kim Stand-In", 150_000)
    assert (len(settings.cue), settings.producer) == (5, "Pat Example")
    assert read_theme(find_theme(settings.theme, show)).caption("pick") == "Choose one"


def test_a_spare_follows_the_mirror_and_its_papers(stored, closing):
    bare = Settings(osc=OscSettings(listen=ANY_PORT, send=()))
    spare = closing(Standby(stored / "spare", bare, stored / "mirror.jsonl"))
    until(lambda: spare.view and spare.view["seq"] == 61 and spare.settings.producer == "Pat Example")
