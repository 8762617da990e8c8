"""What any release stored must open whole, for ever."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.common.files.stored_photos import load_photo, photos_folder
from studio.failover.kits.kit import install_kit, open_kit
from studio.failover.spare.spare_console import SpareConsole
from studio.games.rule_files import load_rules
from studio.looks.source import folder_to_draw
from studio.looks.store import looks_of
from studio.paperwork.audit import open_live_journal
from studio.paperwork.backup import restore
from studio.paperwork.ledger_reader import read_ledger
from studio.rehearsal.drills import load_drill
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown
from studio.sealing.keys import SealKeys
from studio.settings.show_settings import OscSettings, Settings, SpareSettings, load_settings
from studio.settings.theme_files import find_theme
from studio.show.commands import Press, Propose, Start, Take
from studio.show.rulings import ThrowOut, Undo
from tests.pictures import drawn_words
from tests.support import ANY_PORT, pick, played, studio, until
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import read_theme


def copy_of_fixture(name, tmp_path):
    shutil.copytree(Path(__file__).parent / "fixtures" / name, tmp_path / "stored")
    for keys in (tmp_path / "stored").glob("example-keys.txt"):
        SealKeys().adopt(keys)
    return tmp_path / "stored"


@pytest.fixture
def stored(tmp_path):
    return copy_of_fixture("format-1", tmp_path)


@pytest.fixture
def every_entry(tmp_path):
    return copy_of_fixture("format-1-every-entry", tmp_path) / "show"


def test_the_record_audits_to_the_same_head_and_prizes(stored):
    with open_live_journal(stored / "show") as record:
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
    with RunningShow(show, settings, live=False) as running_show:
        assert pick(running_show.snapshot.view, "mode epoch contestant bank") == ("live", 2, "José Specimen", 2000)
        assert Services(running_show).compliance().check_passphrase("an example passphrase").result()
        for command in (Press.RESUME, Propose(3), Take()):
            running_show.submit(command).result()
        assert running_show.snapshot.view["bank"] == 16_000
        running_show.submit(ThrowOut()).result()
        running_show.submit(Start("boardwalk", booking=running_show.snapshot.still_to_play[1])).result()
        assert pick(running_show.snapshot.view, "contestant top_prize") == ("Kim Stand-In", 150_000)
    assert (len(settings.cue), settings.producer) == (5, "Pat Example")
    assert read_theme(find_theme(settings.theme, show)).caption("pick") == "Choose one"


def test_a_spare_follows_the_mirror_and_its_papers(stored, closing):
    bare = Settings(osc=OscSettings(listen=ANY_PORT, send=()))
    spare = closing(SpareConsole(stored / "spare", bare, stored / "mirror.jsonl"))
    until(lambda: spare.view and spare.view["seq"] == 61 and spare.settings.producer == "Pat Example")


def test_a_record_with_every_kind_of_entry_audits_to_the_same_head_and_prizes(every_entry):
    with open_live_journal(every_entry) as record:
        ledger = read_ledger(record)
    assert ledger.head.hash == "9788261dba45d124387247c657e1ae9e56efffaefec35b58f63a0c9fc46bf71f"
    assert {line.kind for line in ledger.lines} == {
        *("start", "propose", "take", "reject", "demo", "hold", "resume", "clear", "show", "adjust"),
        *("undo", "rewind", "place", "void", "award", "disqualify", "redraw", "pickup", "end-pickup", "explain"),
        *("recall", "close", "clock", "officer", "disclose", "remark", "lock", "takeover"),
    }
    assert [line.game for line in ledger.lines if line.kind == "place"] == [1, 2, 4, 6]
    assert [(game.status, game.prize) for game in ledger.games] == [
        ("official", 18_000),
        ("official", 8000),
        ("voided", 0),
        ("official", 2500),
        ("official", 0),
        ("unfinished", 0),
    ]


def test_a_game_whose_pieces_were_set_resumes_and_earlier_ones_can_be_ruled_on(every_entry):
    with RunningShow(every_entry, load_settings(every_entry), live=False) as running_show:
        assert pick(running_show.snapshot.view, "mode contestant bank opened pending") == (
            "live",
            "Lou Example",
            3000,
            [2],
            10,
        )
        for command in (Press.RESUME, Take()):
            running_show.submit(command).result()
        assert running_show.snapshot.view["bank"] == 8000
        running_show.submit(ThrowOut()).result()
        running_show.submit(Undo(game=1)).result()  # which takes back its award
        assert running_show.snapshot.view["contestant"] == "Lou Example"
    with open_live_journal(every_entry) as record:
        assert [game.prize for game in read_ledger(record).games] == [17_000, 8000, 0, 2500, 0, 0]


@pytest.mark.parametrize(("folder", "named"), [("spare", "live.sqlite.old1"), ("main", "in charge after take-over 1")])
def test_a_folder_that_lost_games_to_a_fork_has_no_papers(tmp_path, folder, named):
    show = copy_of_fixture("format-1-forked", tmp_path) / folder
    verified, reported = studio("verify", "--show", show), studio("report", "--show", show, "--out", tmp_path / "out")
    assert (verified.returncode, reported.returncode, (tmp_path / "out").exists()) == (1, 1, False)
    assert named in verified.stdout
    assert named in reported.stderr


def test_the_games_in_an_old_mirror_are_found_and_the_producer_counts_them(tmp_path):
    stored = copy_of_fixture("format-1-forked", tmp_path)
    settings = Settings(mirror=stored / "mirror.jsonl", osc=OscSettings(listen=ANY_PORT, send=()))
    with RunningShow(stored / "main", settings, live=True) as show:
        until(lambda: [doubt.there for doubt in show.doubts] == ["Stopped with $17,000", "Won $100,000"])
        for doubt in show.doubts:
            show.submit(replace(doubt.adopt, by="Pat Example", why="It was taped")).result()
        until(lambda: not show.doubts)
    assert "$117,000 in prizes" in studio("report", "--show", stored / "main", "--out", tmp_path / "out").stdout


def test_a_double_payment_is_flagged_and_the_show_still_opens(tmp_path):
    show = copy_of_fixture("format-1-paid-twice", tmp_path) / "show"
    reported = studio("report", "--show", show, "--out", tmp_path / "out")
    assert (reported.returncode, reported.stdout.count("DOUBLE PAYMENT")) == (0, 2)
    assert (tmp_path / "out/prizes.csv").read_text("utf-8").count("DOUBLE PAYMENT") == 2
    with RunningShow(show, Settings(osc=OscSettings(listen=ANY_PORT, send=())), live=True) as running_show:
        running_show.submit(ThrowOut(game=2, by="Pat Example", why="Paid already")).result()
    with open_live_journal(show) as record:
        ledger = read_ledger(record)
    assert (str(ledger.total), ledger.warnings()) == ("$100,000", [])


def test_a_backup_restores_and_its_show_resumes_standing_by(tmp_path):
    stored = copy_of_fixture("format-1-backup-and-kit", tmp_path)
    assert restore(stored / "monday.zip", tmp_path / "show").head.startswith("814a4881bb8fb536")
    with open_live_journal(tmp_path / "show") as record:
        ledger = read_ledger(record)
    assert {line.kind for line in ledger.lines} >= {
        *("adopt", "settle", "unseal", "standby", "restore", "play-pickup", "note", "note-words"),
        *("incident", "rename", "card", "replace-officer", "handover"),
    }
    assert [(game.history.booking.contestant, game.prize) for game in ledger.games] == [
        ("Alex Example", 0),
        ("Alex Example", 17_000),
        ("Zoey Example", 2500),
    ]
    with RunningShow(tmp_path / "show", load_settings(tmp_path / "show"), live=True) as show:
        show.submit(Take()).result()
        assert pick(show.snapshot.view, "contestant phase") == ("Alex Example", "input")


def test_a_kit_makes_a_spare(tmp_path):
    kit = open_kit(copy_of_fixture("format-1-backup-and-kit", tmp_path) / "monday.spare-kit", "an example passphrase")
    folder = install_kit(kit, tmp_path, {"mirror": {str(kit.mirror): str(tmp_path / "mirror")}})
    settings = load_settings(folder)
    assert (settings.cue[0].send, SealKeys().held()) == ("/go", kit.keys)
    assert read_theme(folder_to_draw(settings.theme, folder)).folder.is_relative_to(folder)


def test_the_files_that_people_copied_from_the_first_release_are_read_whole(tmp_path, qapp):
    stored = copy_of_fixture("format-1-typed-files", tmp_path)
    assert load_settings(stored) == Settings()
    for game in ("boardwalk", "chest"):
        assert load_rules(game, stored / "rules" / f"{game}.toml").top_prize == 100_000
    drills = [load_drill(str(file)) for file in sorted((stored / "drills").iterdir())]
    assert [bool(drill.script) for drill in drills] == [False, True, True, True, True, True]
    import_rundown(stored / "rundown.csv", tmp_path / "show")
    assert len(load_rundown(tmp_path / "show")) == len((stored / "rundown.csv").read_text("utf-8").splitlines()) - 1
    theme = LoadedTheme(Path(__file__).parent / "fixtures/themes/first-default")
    assert theme.warnings == []
    assert "$17,000" in drawn_words(theme, played("boardwalk", "6 5"))


def test_a_show_with_lights_timecode_cards_and_layouts_opens_whole(tmp_path, qapp):
    stored = copy_of_fixture("format-1-set-and-graphics", tmp_path)
    settings = load_settings(show := stored / "show")
    assert [destination.protocol for destination in settings.destination.values()] == [
        *("sacn", "artnet", "osc-tcp", "text")
    ]
    assert ([row.count for row in settings.fixture], settings.lights.delay_ms) == ([14, 10], 120)
    assert (settings.ltc.channel, settings.board[0].layout, settings.board[0].ndi_sound) == (2, "side-wall", False)
    theme = LoadedTheme(find_theme(settings.theme, show))
    assert (theme.warnings, list(theme.theme.videos), theme.theme.layout("side-wall").width) == ([], ["backdrop"], 4096)
    assert any("Kim" in words for words in drawn_words(theme, played("chest") | {"contestant": "Kim"}) if "," in words)
    assert len(load_drill(str(stored / "drill.toml")).call) == 5
    with open_live_journal(show) as record:
        ledger = read_ledger(record)
    assert ledger.head.hash == "241b4ef575e5c81483fb2132c196d3fb16042534a39b60c4409a280a8c53765a"
    assert (str(ledger.total), ledger.lines[0].timecode[:8]) == ("$17,000", "14:00:00")
    assert load_photo(photos_folder(show), load_rundown(show)[0].photo_id)


def test_a_spare_gets_the_recap_the_photo_and_the_theme_from_a_stored_mirror(tmp_path, closing):
    stored = copy_of_fixture("format-1-set-and-graphics", tmp_path)
    bare = Settings(osc=OscSettings(listen=ANY_PORT, send=()), spare=SpareSettings())
    spare = closing(SpareConsole(stored / "spare", bare, stored / "mirror.jsonl"))
    until(lambda: spare.view and spare.view["seq"] == 13 and spare.settings.theme in looks_of(spare.folder).latest())
    assert spare.view["recap"]["winners"] == [{"name": "Alex Example", "amount": 17_000}]
    until(lambda: load_photo(photos_folder(spare.folder), spare.view["photo"]))
    assert read_theme(folder_to_draw(spare.settings.theme, spare.folder)).layout("side-wall").width == 4096
