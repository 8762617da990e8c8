"""A live show's look: frozen on going live, changed only by the operator, and kept with each game."""

import shutil
from pathlib import Path

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.common.errors import Refused
from studio.common.money import Currency
from studio.common.processes.child_process import studio_command
from studio.failover.show_like import new_show_like
from studio.looks import trials
from studio.looks.game_look import look_of_game
from studio.looks.hashes import look_id
from studio.looks.source import folder_to_draw
from studio.looks.store import looks_of
from studio.paperwork.audit import audit, open_live_journal
from studio.paperwork.backup import back_up, restore
from studio.settings.settings_file import save_settings
from studio.settings.show_settings import load_settings
from studio.show.commands import Start
from studio.show.rulings import ThrowOut
from tests.support import PATIENCE, assert_refused, entries_in, studio, until
from tests.themes import pass_every_check, pass_every_trial, write_jpeg, write_theme
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme_follower import ThemeFollower

SETTINGS = 'producer = "Pat Example"\ntheme = "../brand"\n[osc]\nlisten = "127.0.0.1:0"\nsend = []\n'


@pytest.fixture
def has_real_trials():
    return False


@pytest.fixture(autouse=True)
def quick(monkeypatch, has_real_trials):
    (pass_every_check if has_real_trials else pass_every_trial)(monkeypatch)
    monkeypatch.setattr("studio.looks.theme_watch._PASS_SECONDS", 0.02)


@pytest.fixture
def brand(tmp_path):
    return write_theme(tmp_path / "brand", "First")


@pytest.fixture
def show(tmp_path, brand, qapp):
    (tmp_path / "show").mkdir()
    (tmp_path / "show/show.toml").write_text(SETTINGS)
    return tmp_path / "show"


@pytest.fixture
def open_show(show, closing):
    return lambda live=True, folder=show: closing(RoleSwitcher(load_settings, folder, live))


def word_drawn(show, theme="../brand", layout=""):
    return read_theme(folder_to_draw(theme, show, layout)).caption("roll")


def word_of_game(show, number, layout="full"):
    with open_live_journal(show) as journal:
        return read_theme(look_of_game(show, journal, number, layout).folder).caption("roll")


def do(console, *commands):
    for command in commands:
        console.role.submit(command).result(PATIENCE)


def play(console):
    do(console, Start("boardwalk"), ThrowOut(by="Pat Example", why="An example"))


def offer(console, brand, word):
    look = look_id(write_theme(brand, word))
    until(lambda: (now := console.role.looks.standing()).can_accept and look in [one.look for one in now.newest])
    return console.role.looks.standing().newest


def air(console, brand, word):
    console.role.looks.accept(offer(console, brand, word)).result(PATIENCE)


def go_back(console):
    console.role.looks.go_back(console.role.looks.standing().earlier).result(PATIENCE)


def test_a_saved_change_is_offered_and_airs_only_as_the_operators_entry(open_show, show, brand):
    console = open_show()
    offered = offer(console, brand, "Second")
    assert word_drawn(show) == "First"
    console.role.looks.accept(offered).result(PATIENCE)
    assert word_drawn(show) == "Second"
    entries = [(entry["kind"], entry["detail"]["because"]) for entry in entries_in(show / "live.sqlite")]
    assert entries == [("look", "going live"), ("look", "offered")]


def test_a_rehearsal_follows_the_theme_and_records_no_look(open_show, show, brand):
    open_show(live=False)
    write_theme(brand, "Second")
    assert (word_drawn(show), entries_in(show / "rehearsal.sqlite")) == ("Second", [])


def test_the_look_does_not_change_during_a_game(open_show, show, brand):
    console = open_show()
    offered = offer(console, brand, "Second")
    do(console, Start("boardwalk"))
    with pytest.raises(Refused, match="between games"):
        console.role.looks.accept(offered).result(PATIENCE)
    assert word_drawn(show) == "First"


def test_an_offer_that_has_been_overtaken_is_refused(open_show, show, brand):
    console = open_show()
    seen = offer(console, brand, "Second")
    offer(console, brand, "Third")
    with pytest.raises(Refused, match="changed again"):
        console.role.looks.accept(seen).result(PATIENCE)


def test_going_back_retraces_the_changes_after_a_restart_too(open_show, show, brand):
    console = open_show()
    for word in ("Second", "Third"):
        air(console, brand, word)
    go_back(console)
    assert word_drawn(show) == "Second"
    console.close()
    go_back(console := open_show())
    assert (word_drawn(show), console.role.looks.standing().earlier) == ("First", None)


def test_each_game_keeps_its_look_in_the_show_and_in_its_backup(open_show, show, brand, tmp_path):
    console = open_show()
    play(console)
    air(console, brand, "Second")
    play(console)
    offer(console, brand, "Never aired")
    back_up(show, tmp_path / "backup.zip")
    shutil.rmtree(brand)
    restore(tmp_path / "backup.zip", again := tmp_path / "elsewhere/again")
    for folder in (show, again):
        assert [word_of_game(folder, number) for number in (1, 2)] == ["First", "Second"]
    assert word_drawn(again) == "Second"
    with open_live_journal(again) as journal:
        assert audit(journal).head.n == len(entries_in(show / "live.sqlite"))


def test_a_theme_that_is_chosen_before_the_first_game_is_only_offered(open_show, show):
    save_settings(show, {"theme": "default"})
    console = open_show()
    save_settings(show, {"theme": "../brand"})
    console.apply_settings().result(PATIENCE)
    until(lambda: console.role.looks.standing().can_accept)
    assert word_drawn(show) == "Roll the die"


def test_a_theme_that_would_fill_the_journals_disk_is_not_copied(open_show, show, brand, monkeypatch):
    looks = open_show().role.looks
    monkeypatch.setattr("studio.looks.store.LEAST_FREE_MB", shutil.disk_usage(show).total)
    write_theme(brand, "Second")
    until(lambda: "no room for a copy" in looks.standing().themes[0].state.fault)
    assert not looks.standing().has_offer


def test_a_look_that_is_damaged_on_air_is_a_fault_and_a_backup_says_so(open_show, show, brand, tmp_path, monkeypatch):
    monkeypatch.setattr("studio.app.look_keeper._READ_THROUGH_SECONDS", 0.02)
    offer(console := open_show(), brand, "Second")
    looks_of(show).path_for(console.role.looks.standing().on_air[0].look, "json").write_text("{")
    until(lambda: [row for row in console.role.health() if (row.key, row.light) == ("look", "bad")])
    assert "is not in" in back_up(show, tmp_path / "backup.zip").lacking[0]


def test_a_monitor_whose_look_will_not_load_does_not_fall_back_on_an_offer(open_show, show, brand):
    offer(open_show(), brand, "Second")
    write_theme(folder_to_draw("../brand", show), '" = = "')
    assert ThemeFollower(lambda: "../brand", show).load_first().theme.caption("roll") == "Roll the die"


def test_a_game_that_aired_in_the_default_stays_so_and_a_new_theme_is_only_offered(open_show, show):
    save_settings(show, {"theme": "default"})
    play(console := open_show())
    save_settings(show, {"theme": "../brand"})
    console.apply_settings().result(PATIENCE)
    until(lambda: console.role.looks.standing().can_accept)
    assert word_drawn(show) == "Roll the die"
    console.role.looks.accept(console.role.looks.standing().newest).result(PATIENCE)
    assert (word_drawn(show), word_of_game(show, 1)) == ("First", "Roll the die")
    go_back(console)
    assert word_drawn(show) == "Roll the die"


def test_a_layout_is_rendered_in_the_look_of_the_board_that_had_it(open_show, show, tmp_path):
    write_theme(tmp_path / "lower", "Lower")
    boards = (
        '[[board]]\ntheme = "../brand"\nlisten = "127.0.0.1:1"\n'
        '[[board]]\nname = "Strip"\ntheme = "../lower"\nlayout = "strip"\nlisten = "127.0.0.1:2"\n'
    )
    (show / "show.toml").write_text(SETTINGS + boards)
    play(console := open_show())
    assert [word_of_game(show, 1, layout) for layout in ("full", "strip", "tall")] == ["First", "Lower", "First"]

    (show / "show.toml").write_text(SETTINGS + boards.replace("../lower", "../brand"))
    console.apply_settings().result(PATIENCE)
    play(console)
    assert (word_drawn(show, "../brand", "strip"), word_of_game(show, 2, "strip")) == ("Lower", "Lower")
    until(lambda: console.role.looks.standing().can_accept)


@pytest.mark.parametrize("is_ended", [False, True])
def test_a_console_that_is_started_again_keeps_the_look_that_was_on_air(open_show, show, brand, is_ended):
    play(console := open_show())
    (console.end_and_close if is_ended else console.close)()
    write_theme(brand, "Half finished")
    open_show()
    assert word_drawn(show) == "First"


def test_going_live_from_a_rehearsal_airs_what_was_rehearsed(open_show, show, brand):
    play(console := open_show())
    console.open_show(show, live=False).result(PATIENCE)
    write_theme(brand, "Rehearsed")
    console.open_show(show, live=True).result(PATIENCE)
    write_theme(brand, "Later")
    assert (word_drawn(show), word_of_game(show, 1)) == ("Rehearsed", "First")


def test_a_look_that_was_turned_down_does_not_come_back_by_way_of_a_rehearsal(open_show, show, brand):
    air(console := open_show(), brand, "Second")
    go_back(console)
    for live in (False, True):
        console.open_show(show, live).result(PATIENCE)
    assert (word_drawn(show), console.role.looks.standing().has_new_offer) == ("First", False)


def test_a_theme_that_has_gone_is_a_warning_and_its_look_stays_on_air(open_show, show, brand):
    console = open_show()
    shutil.rmtree(brand)
    until(lambda: any("There is no theme at" in row.advice for row in console.role.health()))
    assert word_drawn(show) == "First"


@pytest.mark.parametrize("has_real_trials", [True])
def test_a_slip_or_half_a_copy_is_never_offered(open_show, show, brand):
    looks = (console := open_show()).role.looks
    offer(console, brand, "Half a copy")
    harms = {
        "backdrop.jpg is damaged or cut short": lambda: write_jpeg(brand / "art/backdrop.jpg", 0.33),
        "theme.toml is empty": lambda: (shutil.rmtree(brand / "art"), (brand / "theme.toml").write_text("")),
        "captoins": lambda: (brand / "theme.toml").write_text("[captoins]"),
    }
    for said, harm in harms.items():
        harm()
        until(lambda said=said: said in looks.standing().themes[0].state.fault)
        assert (looks.standing().has_offer, word_drawn(show)) == (False, "First")


@pytest.mark.parametrize("has_real_trials", [True])
def test_going_live_with_a_broken_theme_airs_the_default_and_says_so(open_show, show, brand):
    (brand / "theme.toml").write_text("[captoins]")
    console = open_show()
    assert word_drawn(show) == "Roll the die"
    assert any("captoins" in row.advice for row in console.role.health())


@pytest.mark.parametrize("has_real_trials", [True])
def test_tomorrows_show_has_the_last_good_look_if_its_theme_is_broken_overnight(open_show, show, brand, tmp_path):
    open_show().close()
    new_show_like(tuesday := tmp_path / "tuesday", show)
    (brand / "theme.toml").write_text("[captoins]")
    open_show(folder=tuesday)
    assert word_drawn(tuesday, load_settings(tuesday).theme) == "First"


def test_render_and_deliver_use_the_look_that_aired_unless_told_otherwise(open_show, show, brand, tmp_path):
    def rendered(*flags):
        out = tmp_path / "still.png"
        result = studio("render", "--show", show, "--taped", 1, "--size", "320x180", "--out", out, *flags)
        return out.read_bytes() if result.returncode == 0 else result

    write_jpeg(brand / "art/backdrop.jpg")
    as_aired = shutil.copytree(brand, tmp_path / "as-aired")
    play(console := open_show())
    shutil.rmtree(brand / "art")
    air(console, brand, "Second")
    play(console)
    console.close()
    assert rendered() == rendered("--theme", as_aired) != rendered("--theme", brand)
    without = [f"--without={name}" for name in ("clip", "review", "sound")]
    assert studio("deliver", "--show", show, "--out", tmp_path / "edit", *without).returncode == 0
    contents = (tmp_path / "edit/contents.txt").read_text("utf-8")
    assert f"Theme brand {look_id(as_aired)}, layout full, 1920x1080, for game 1" in contents
    shutil.rmtree(looks_of(show).folder)
    assert_refused(rendered(), "Game 1 cannot be drawn as it aired", "--theme")


def test_the_real_check_judges_a_look_in_the_shows_currency_and_its_answer_is_kept(brand, tmp_path, monkeypatch):
    def in_one_layout(*arguments):  # It takes many seconds in all of them.
        commands.append(arguments)
        return studio_command(*arguments, "--layout=host")

    commands, store, euros = [], looks_of(tmp_path), Currency(pattern="{amount} €", thousands=".")
    monkeypatch.setattr(trials, "studio_command", in_one_layout)
    (brand / "theme.toml").write_text("[text]\nname = { scale = 0.3 }")
    write_jpeg(brand / "art/sponser.jpg")
    reports = [trials.check_look(store, store.freeze(brand), euros, lambda done: None) for _ in range(2)]
    assert (reports[0], len(commands)) == (reports[1], 1)
    assert "--currency=12.500 €" in commands[0]
    assert "text size" in reports[0].by_check()
    assert reports[0].warnings[0].startswith(str(Path("art/sponser.jpg")))
