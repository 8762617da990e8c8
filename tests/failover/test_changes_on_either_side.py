"""No change to the rules or the settings is lost between two consoles."""

import shutil
from datetime import timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.common.files.saving import save_bytes
from studio.common.log import local_now
from studio.failover.heartbeat import read_heartbeat
from studio.failover.kits.kit import install_kit, open_kit
from studio.failover.mirror_format import setup_path
from studio.failover.setup.keeper import SetupComparison, SetupKeeper
from studio.failover.setup.shared_setup import SharedSetup
from studio.failover.setup.words import choice_between
from studio.failover.show_like import new_show_like
from studio.failover.spare.show_series import make_next_show
from studio.games.rule_files import load_rules
from studio.looks.hashes import look_id
from studio.looks.source import folder_to_draw
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import day_sheet, game_sheet
from studio.rundown.store import load_rundown, save_rundown
from studio.settings.settings_file import editing, save_settings
from studio.settings.show_settings import load_settings
from studio.show.booking import Booking
from studio.show.in_charge import ConsoleState
from tests.failover.two_consoles import set_top_prize, with_a_free_port
from tests.support import PATIENCE, entries_in, rules, until
from tests.themes import pass_every_trial, write_theme

PASSPHRASE = "an example phrase"


def save_top_prize(show, amount):
    new = rules("boardwalk", version="v9", top_prize=amount)
    Services(show).rules_editor().save(new, "Pat Example", "An example").result(PATIENCE)


@pytest.mark.parametrize("is_open", [False, True])
def test_what_was_changed_on_the_main_console_overnight_is_in_force_when_it_takes_over(pair, is_open):
    pair.end_the_day_on_the_spare()
    if is_open:
        pair.start("main")
        pair.until_set_up_is("main", "copied")
    set_top_prize(pair.rule_file, 50_000)
    save_settings(pair.folders["main"], {"physical_chests": True})
    save_rundown(pair.folders["main"], [Booking(game="chest", contestant="Sam Example")])
    as_typed = (pair.folders["main"] / "show.toml").read_text()
    if not is_open:
        pair.start("main")
    pair.take_over("main")
    assert (pair.play("main"), pair["main"].settings.physical_chests) == (50_000, True)
    assert pair["main"].snapshot.rundown[0].contestant == "Sam Example"
    assert (pair.folders["main"] / "show.toml").read_text() == as_typed
    set_top_prize(pair.rule_file, 60_000)
    assert pair.play("main") == 60_000
    pair.start("spare")
    until(lambda: pair["spare"].settings.rule_files(pair["spare"].folder).load("boardwalk").top_prize == 60_000)
    assert pair["spare"].settings.physical_chests


def test_each_sides_change_is_kept_and_the_shows_own_rule_file_stays_in_use(pair):
    pair.end_the_day_on_the_spare(lambda: save_top_prize(pair["spare"], 75_000))
    save_settings(pair.folders["main"], {"physical_chests": True})
    pair.start("main")
    assert "physical" in pair.until_set_up_is("main", "changed here").advice
    assert any("the rules of Advance to Boardwalk" in line.text for line in pair["main"].log.after(0))
    pair.take_over("main")
    assert (pair.play("main"), pair["main"].settings.physical_chests) == (75_000, True)
    assert "100_000" in pair.rule_file.with_name("ours-before-1.toml").read_text("utf-8")
    set_top_prize(pair.rule_file, 60_000)
    assert pair.play("main") == 60_000


@pytest.mark.parametrize(("use_theirs", "in_force"), [(False, 50_000), (True, 75_000)])
def test_where_both_changed_the_same_thing_the_operator_chooses_for_both(pair, use_theirs, in_force):
    pair.end_the_day_on_the_spare(lambda: save_top_prize(pair["spare"], 75_000))
    set_top_prize(pair.rule_file, 50_000)
    pair.start("main")
    (choice,) = until(lambda: pair["main"].setup_choices)
    assert ("$50,000" in choice.ours, "$75,000" in choice.theirs) == (True, True)
    with pytest.raises(Refused, match="Choose which to keep"):
        pair.take_over("main")
    pair.running["main"].choose(choice.key, use_theirs).result(PATIENCE)
    pair.take_over("main")
    assert pair.play("main") == in_force
    pair.start("spare")
    pair.hand_over("main", to="spare")
    assert pair.play("spare") == in_force


def test_a_change_that_a_take_over_without_the_share_missed_is_offered_when_the_share_is_back(pair):
    pair.start_both()
    pair.stop("spare")
    set_top_prize(pair.rule_file, 50_000)
    pair.stop("main")
    away = pair.share.rename(pair.share.with_name("away"))
    pair.start("spare")
    pair.take_over("spare")
    away.rename(pair.share)
    assert pair.until_set_up_is("spare", "to choose").light == "bad"
    pair.running["spare"].choose("rules.boardwalk", True).result(PATIENCE)
    assert (pair.play("spare"), pair["spare"].setup_choices) == (50_000, [])


def test_a_cue_for_a_destination_that_was_removed_here_is_a_choice_and_breaks_nothing(pair):
    save_settings(pair.folders["main"], {"destination": {"desk": {"address": "127.0.0.1:9"}}})

    def add_a_cue():
        save_settings(pair.folders["spare"], {"cue": [{"on": "win", "to": "desk", "send": "/go"}]})
        pair.running["spare"].apply_settings().result(PATIENCE)

    pair.end_the_day_on_the_spare(add_a_cue)
    with editing(pair.folders["main"]) as data:
        del data["destination"]
    pair.start("main")
    assert [choice.key for choice in until(lambda: pair["main"].setup_choices)] == ["cue"]
    with pytest.raises(Refused, match="no destination called"):
        pair.running["main"].choose("cue", True).result(PATIENCE)
    pair.running["main"].choose("cue", False).result(PATIENCE)
    pair.take_over("main")


def test_equipment_that_is_changed_on_the_spare_goes_back_without_its_machines_names(pair, tmp_path):
    save_settings(pair.folders["main"], {"device": [{"url": "COM3", "name": "Tray"}]})
    pair.start("main", live=True)
    pair.play("main")
    Services(pair["main"]).setup_editor(pair.running["main"]).write_kit(tmp_path / "kit", PASSPHRASE).result(PATIENCE)
    pair.folders["spare"] = install_kit(open_kit(tmp_path / "kit", PASSPHRASE), tmp_path, {"port": {"COM3": "COM5"}})
    pair.start("spare")
    pair.hand_over("main", to="spare")
    save_settings(pair.folders["spare"], {"device": [{"url": "COM7", "name": "Dice tray"}]})
    pair.running["spare"].apply_settings().result(PATIENCE)
    until(lambda: pair["main"].settings.device[0].name == "Dice tray")
    assert pair["main"].settings.device[0].url == "COM3"
    pair.hand_over("spare", to="main")
    save_settings(pair.folders["main"], {"device": [{"url": "COM3", "name": "Die"}]})
    pair.running["main"].apply_settings().result(PATIENCE)
    until(lambda: pair["spare"].settings.device[0].name == "Die")
    assert pair["spare"].settings.device[0].url == "COM7"


def test_the_spare_follows_a_new_show_like_this_one_by_itself(pair, tmp_path):
    pair.start("main", live=True)
    assert pair.spare_row("main").detail == "none following"
    pair.stop("main")
    pair.start_both()
    set_top_prize(pair.rule_file, 50_000)
    new_show_like(tmp_path / "tuesday", pair.folders["main"])
    save_rundown(tmp_path / "tuesday", [Booking(game="chest", contestant="Sam Example")])
    pair.running["main"].open_show(tmp_path / "tuesday", live=True).result(PATIENCE)
    pair.play("main")
    pair.hand_over("main", to="spare")
    assert (pair["spare"].folder, pair.play("spare")) == (tmp_path / "tuesday spare", 50_000)
    assert load_rundown(pair["spare"].folder)[0].contestant == "Sam Example"
    assert entries_in(tmp_path / "spare/live.sqlite") == entries_in(tmp_path / "monday/live.sqlite")


def test_only_a_take_over_that_nobody_planned_is_an_incident(pair):
    pair.start_both()
    pair.hand_over("main", to="spare")
    assert not [line.text for line in pair["main"].log.after(0) if line.level == "warning"]
    pair.stop("spare", end=True)
    until(lambda: pair["main"].show_has_ended)
    pair.take_over("main")
    pair.start("spare")
    pair.until_level("main")
    pair.stop("main")
    pair.take_over("spare")
    with open_live_journal(pair.folders["spare"]) as journal:
        ledger = read_ledger(journal)
    assert (day_sheet(ledger).count("as planned"), day_sheet(ledger).count("Incident:")) == (2, 1)
    assert game_sheet(ledger.games[0]).count("(epoch") == 1


def test_a_spare_in_another_zone_keeps_the_shows_timecode_and_day(pair):
    def in_zone(name):
        return {"time_of_day": lambda: local_now().astimezone(ZoneInfo(name)), "zone_name": lambda: name}

    pair.start("main", live=True, **in_zone("Pacific/Honolulu"))
    pair.play("main")
    pair.start("spare", standby=True, **in_zone("Pacific/Kiritimati"))
    pair.until_level("main")
    assert pair["spare"].log.now().utcoffset() == timedelta(hours=-10)
    pair.take_over("spare")
    pair.play("spare")
    assert {entry["at"][-6:] for entry in entries_in(pair.folders["spare"] / "live.sqlite")} == {"-10:00"}


def test_a_record_that_names_no_zone_keeps_the_offset_of_its_first_entry(pair):
    odd = timezone(timedelta(hours=3, minutes=7))
    pair.start("main", live=True, time_of_day=lambda: local_now().astimezone(odd), zone_name=lambda: "")
    pair.play("main")
    pair.stop("main")
    assert pair.start("main").log.now().utcoffset() == odd.utcoffset(None)


def test_a_spare_whose_clock_differs_is_told_and_so_is_the_main_console(pair):
    pair.start("main", live=True)
    pair.start("spare", standby=True, time_of_day=lambda: local_now() - timedelta(minutes=10))
    until(lambda: "clock is" in pair.spare_row("main").advice and "s behind" in pair.spare_row("main").advice)


def test_a_spare_that_had_settings_of_its_own_says_that_it_has_replaced_them(pair):
    pair.folders["spare"].mkdir()
    (pair.folders["spare"] / "show.toml").write_text("reveal_ms = 900")
    pair.start_both()
    assert load_settings(pair.folders["spare"]).reveal_ms == 1800
    assert any(line.level == "warning" and "Milliseconds" in line.text for line in pair["spare"].log.after(0))


def test_a_broken_rundown_is_no_change_and_the_spare_keeps_its_own(pair):
    save_rundown(pair.folders["main"], [Booking(game="chest", contestant="Sam Example")])
    pair.start_both()
    pair.stop("main")
    (pair.folders["main"] / "rundown.toml").write_text("[[booking]")
    pair.start("main")
    until(lambda: "cannot read its rundown" in pair.spare_row("main").advice)
    assert len(load_rundown(pair.folders["spare"])) == 1


def test_a_folder_that_has_lost_its_history_asks_and_ours_can_be_kept_beside_a_broken_file(pair):
    pair.end_the_day_on_the_spare(lambda: save_top_prize(pair["spare"], 75_000))
    set_top_prize(pair.rule_file, 50_000)
    (pair.folders["main"] / "set-up-history.json").write_text("")
    pair.start("main")
    (choice,) = until(lambda: pair["main"].setup_choices)
    (pair.folders["main"] / "rundown.toml").write_text("[[booking]")
    pair.running["main"].choose(choice.key, False).result(PATIENCE)
    pair.take_over("main")
    assert pair.play("main") == 50_000


def test_a_bookings_own_rule_file_stays_in_use(pair):
    shutil.copy(pair.rule_file, final := pair.rule_file.with_name("final.toml"))
    save_rundown(pair.folders["main"], [Booking(game="boardwalk", rules="final.toml")])
    spare = pair.folders["spare"]
    pair.end_the_day_on_the_spare(lambda: set_top_prize(spare / load_rundown(spare)[0].rules, 75_000))
    pair.start("main")
    until(lambda: load_rules("boardwalk", final).top_prize == 75_000)
    assert load_rundown(pair.folders["main"])[0].rules == "final.toml"


@pytest.mark.parametrize(
    ("on_spare", "on_main"),
    [
        ([("Buttons", "COM6"), ("Tray", "COM5")], [("Buttons", "COM4"), ("Tray", "COM3")]),
        (
            [("Tray", "COM7"), ("Buttons", "COM6"), ("Gpi", "COM9")],
            [("Tray", "COM3"), ("Buttons", "COM4"), ("Gpi", "COM9")],
        ),
        ([("Tray", "COM6"), ("Buttons", "COM5")], [("Tray", "COM3"), ("Buttons", "COM4")]),
        ([("Box", "COM6")], [("Box", "COM4")]),
    ],
)
def test_each_device_keeps_its_own_port_on_each_machine(tmp_path, on_spare, on_main):
    def devices(pairs):
        return {"device": [{"name": name, "url": url} for name, url in pairs]}

    def send(source, to):
        packed = SetupKeeper(source).pack(load_settings(source), (), {})
        SetupKeeper(to).merge(SharedSetup.read(packed))
        return [(device.name, device.url) for device in load_settings(to).device]

    main, spare = tmp_path / "main", tmp_path / "spare"
    save_settings(main, devices([("Tray", "COM3"), ("Buttons", "COM4")]))
    save_settings(spare, {"spare": {"instead": {"port": {"COM3": "COM5", "COM4": "COM6"}}}})
    assert send(main, spare) == [("Tray", "COM5"), ("Buttons", "COM6")]
    save_settings(spare, devices(on_spare))
    assert (send(spare, main), send(main, spare)) == (on_main, on_spare)


def test_a_set_up_that_something_else_has_saved_over_is_put_back(pair):
    pair.start_both()
    stale = setup_path(pair.mirror).read_bytes()
    set_top_prize(pair.rule_file, 50_000)
    until(lambda: b'"top_prize": 50000' in setup_path(pair.mirror).read_bytes())
    save_bytes(setup_path(pair.mirror), stale)
    until(lambda: b'"top_prize": 50000' in setup_path(pair.mirror).read_bytes())


def test_the_look_on_air_passes_with_the_show_and_comes_back_with_it(pair, monkeypatch):
    pass_every_trial(monkeypatch)
    aired = look_id(write_theme(pair.folders["main"] / "brand", "Aired"))
    save_settings(pair.folders["main"], {"theme": "brand"})
    pair.start_both()
    write_theme(pair.folders["main"] / "brand", "Never aired")
    for old, new in (("main", "spare"), ("spare", "main")):
        pair.hand_over(old, to=new)
        assert look_id(folder_to_draw(pair[new].settings.theme, pair.folders[new])) == aired


def test_the_same_standby_command_brings_a_spare_that_was_on_air_back_on_air(pair):
    pair.start_both()
    pair.hand_over("main", to="spare")
    pair.stop("spare")
    assert pair.start("spare", standby=True).console_state is ConsoleState.ON_AIR
    pair.stop("spare", end=True)
    assert pair.start("spare", standby=True).console_state is ConsoleState.SPARE


def test_opening_a_live_show_by_another_path_does_not_end_it(pair):
    pair.start("main", live=True)
    pair.play("main")
    pair.stop("main")
    home = pair.folders["main"]
    pair.folders["renamed"] = home.rename(home.with_name("renamed"))
    assert pair.start("renamed").console_state is ConsoleState.COPY_OFF_AIR
    pair.stop("renamed", end=True)
    pair.folders["renamed"].rename(home)
    assert pair.start("main").console_state is ConsoleState.ON_AIR


def test_an_address_that_cannot_be_listened_on_does_not_stop_a_take_over(pair, peer, closing):
    pair.start("main", live=True)
    pair.play("main")
    save_settings(pair.folders["spare"], {"osc": {"listen": "127.0.0.1:0", "send": []}})
    spare = closing(RoleSwitcher(load_settings, pair.folders["spare"], None, pair.mirror))
    until(lambda: spare.role.view and pair["main"].spare_watch.level_spare)
    save_settings(pair.folders["spare"], {"osc": {"listen": str(peer.address), "send": []}})
    address = spare.role.address
    spare.take_over().result(PATIENCE)
    assert (spare.role.console_state, spare.role.address) == (ConsoleState.ON_AIR, address)


def test_a_copy_that_rehearses_changes_nothing_until_it_is_said_to_be_the_real_show(pair, tmp_path):
    pair.start("main")
    pair.play("main")
    pair.stop("main", end=True)
    pair.folders["what if"] = shutil.copytree(pair.folders["main"], tmp_path / "what if")
    set_top_prize(tmp_path / "what if/ours.toml", 900_000)
    before = {path: path.read_bytes() for path in pair.share.iterdir()}
    assert pair.start("what if").console_state is ConsoleState.COPY_REHEARSING
    assert pair.play("what if") == 900_000
    pair.stop("what if", end=True)
    assert {path: path.read_bytes() for path in pair.share.iterdir()} == before
    pair.start("what if")
    pair.running["what if"].be_the_original().result(PATIENCE)
    until(lambda: b"900000" in setup_path(pair.mirror).read_bytes())


def test_a_change_reaches_the_spare_while_a_show_with_live_games_rehearses(pair):
    pair.start_both()
    pair.running["main"].open_show(pair.folders["main"], live=False).result(PATIENCE)
    pair.play("main")
    set_top_prize(pair.rule_file, 50_000)
    until(lambda: pair["spare"].settings.rule_files(pair["spare"].folder).load("boardwalk").top_prize == 50_000)
    until(lambda: pair["spare"].show_has_ended)
    pair.take_over("spare")
    assert (pair["spare"].snapshot.view["visible"], pair.play("spare")) == (False, 50_000)
    assert [entry["kind"] for entry in entries_in(pair.folders["spare"] / "live.sqlite")].count("start") == 2


def test_the_spare_goes_to_whichever_show_is_on_air_and_starts_there_next_time(pair, tmp_path):
    pair.start_both()
    pair.stop("main", end=True)
    make_next_show(tmp_path / "tuesday", pair.folders["main"])
    pair.folders["tuesday"] = tmp_path / "tuesday"
    pair.start("tuesday")
    until(lambda: pair["spare"].folder.name == "tuesday spare")
    pair.stop("spare")
    assert pair.start("spare", standby=True).folder.name == "tuesday spare"
    pair.start("main", live=True)
    until(lambda: pair["spare"].folder == pair.folders["spare"])
    pair.stop("spare")
    assert pair.start("spare", standby=True).folder == pair.folders["spare"]


def test_a_new_show_asks_about_a_change_that_the_old_folder_never_caught_up_with(pair, tmp_path):
    pair.end_the_day_on_the_spare(lambda: save_top_prize(pair["spare"], 75_000))
    make_next_show(tmp_path / "tuesday", pair.folders["main"])
    pair.folders["tuesday"] = tmp_path / "tuesday"
    pair.start("tuesday", live=True)
    assert [choice.key for choice in until(lambda: pair["tuesday"].setup_choices)] == ["rules.boardwalk"]
    pair.running["tuesday"].choose("rules.boardwalk", True).result(PATIENCE)
    assert pair.play("tuesday") == 75_000


def test_a_change_on_the_spare_alone_goes_with_it_to_the_next_show(pair, tmp_path):
    pair.start_both()
    save_settings(pair.folders["spare"], {"physical_chests": True})
    pair.until_set_up_is("spare", "changed here")
    make_next_show(tmp_path / "tuesday", pair.folders["main"])
    pair.running["main"].open_show(tmp_path / "tuesday", live=True).result(PATIENCE)
    until(lambda: pair["spare"].folder.name == "tuesday spare" and "physical" in pair.spare_row("main").advice)


def test_editing_a_setting_that_was_left_undecided_yesterday_does_not_decide_it(tmp_path):
    keepers = {}
    for name in ("main", "spare"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "show.toml").write_text("reveal_ms = 1000")
        keepers[name] = SetupKeeper(tmp_path / name)
    theirs = SharedSetup.model_validate(keepers["main"].pack(load_settings(tmp_path / "main"), (), {}))
    keepers["spare"].merge(theirs)
    keepers["spare"].carry_in(SetupComparison(choices=[choice_between("reveal_ms", 1500, 1000)]))
    save_settings(tmp_path / "spare", {"reveal_ms": 2000})
    assert [choice.key for choice in keepers["spare"].merge(theirs).choices] == ["reveal_ms"]


def test_a_flag_is_never_a_change_even_while_the_file_is_broken(tmp_path):
    (tmp_path / "show.toml").write_text(sound := '[osc]\nsend = ["127.0.0.1:9"]')
    keeper, with_flags = SetupKeeper(tmp_path), with_a_free_port(tmp_path)
    keeper.pack(with_flags, (), {})
    (tmp_path / "show.toml").write_text("oops")
    keeper.pack(with_flags, (), {})
    (tmp_path / "show.toml").write_text(sound)
    assert keeper.pack(load_settings(tmp_path), (), {})["changes"] == {}


def test_a_copy_does_not_go_live_beside_the_original_that_is_rehearsing(pair, tmp_path):
    pair.start("main")
    pair.play("main")
    until(lambda: read_heartbeat(pair.mirror))
    pair.folders["copy"] = shutil.copytree(pair.folders["main"], tmp_path / "copy")
    for _ in range(2):
        assert pair.start("copy", live=True).console_state is ConsoleState.COPY_FOLLOWING
        pair.stop("copy")
    assert b'"live":false' in pair.mirror.read_bytes()
