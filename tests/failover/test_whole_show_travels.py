"""A show that uses every feature is sent each way that a show can go, and what arrives is compared with it."""

import contextlib
import shutil
import threading
from pathlib import Path

import pytest
from PIL import Image

from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.common.files.stored_photos import load_photo, photos_folder
from studio.common.processes.runtime import Runtime
from studio.failover.kits.kit import install_kit, open_kit
from studio.failover.setup import shared_looks
from studio.games.rule_files import load_rules, rules_text
from studio.looks import theme_watch
from studio.looks.hashes import look_id
from studio.looks.source import folder_to_draw, theme_or_its_look
from studio.looks.store import LookStore, looks_of
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown, save_rundown
from studio.settings.plain_data import plain_table
from studio.settings.sections import keys_that_go, named_things
from studio.settings.show_settings import Settings, load_settings
from studio.settings.theme_files import DEFAULT, FileKind, files_of_theme
from studio.settings.traits import ToSpare
from studio.show.booking import Booking
from studio.show.commands import Start
from tests.photo_files import noise
from tests.support import ANY_PORT, PATIENCE, studio, until
from tests.themes import pass_every_trial, write_theme
from tests.videos import numbered, write_video
from ui.graphics.art.svg import read_svg
from ui.graphics.theme.reading import read_theme

PASSPHRASE = "an example phrase"
SETTINGS = """
producer = "Pat Example"
mirror = "../share/monday.mirror"
series = "first.mirror"
theme = "../brand"
timecode = "25"
reveal_ms = 900
physical_chests = true
web = "127.0.0.1:0"
web_allow = ["192.0.2.0/24"]
web_name = ["console.example.com"]
[rules]
Boardwalk = "rules/ours.toml"
chest = "../chest.toml"
[osc]
listen = "127.0.0.1:0"
allow = ["127.0.0.0/8"]
send = ["{peer}"]
feedback = ["{peer}"]
[ltc]
delay_ms = 20
[lights]
won = "#00ff00"
[[board]]
name = "Wall"
listen = "{peer}"
theme = "daytime"
[[device]]
url = "ttyNONE"
driver = "lines"
text = {{ GO = "take" }}
[destination.desk]
address = "{peer}"
[destination.street]
protocol = "artnet"
address = "{peer}"
[[cue]]
on = "win"
to = "desk"
send = "/go"
args = [{{ float = 1 }}, "Bank, {{bank}}"]
[[fixture]]
game = "boardwalk"
to = "street"
"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="../Links/badge.gif"/></svg>'


def make_theme(folder):
    """It has every kind of file, each with a content of its own."""
    for name in ("art", "Sounds", "Links"):
        (folder / name).mkdir(parents=True)
    (folder / "theme.toml").write_text(f'# {folder.name}\n[fonts]\ndisplay = {{ family = "Face.ttf" }}')
    shutil.copy(read_theme(DEFAULT).font_files["display"], folder / "Face.ttf")
    shutil.copy(next((DEFAULT / "sounds").glob("win.*")), folder / "Sounds")
    (folder / "art/logo.svg").write_text(LOGO)
    Image.new("RGB", (4, 4)).save(folder / "Links/badge.gif")
    Image.new("RGB", (4, 4)).save(folder / "art/sponsor.webp")
    for name, kind in {"backdrop": "h264", "sting-win": "prores", "sting-lose": "vp9", "sting-start": "png"}.items():
        write_video(folder / "art" / name, numbered(3, alpha=200), kind)
    return folder


def files_in_use(folder):
    """Gives the content of each file of its own that a board reads for this theme."""
    theme = read_theme(folder)
    paths = [folder / "theme.toml", *theme.art.values(), *theme.own_sounds.values(), *theme.font_files.values()]
    paths += [file for video in theme.videos.values() for file in video.pictures or [video.path]]
    paths += read_svg(theme.art["logo"], folder).linked_files if "logo" in theme.art else []
    own = (path.resolve() for path in paths if path.resolve().is_relative_to(folder.resolve()))
    return {path.relative_to(folder.resolve()): path.read_bytes() for path in own}


def set_up_of(folder):
    """Gives every setting that a spare must have, with what each theme and rule file holds in place of its name."""
    settings = load_settings(folder)
    data = plain_table(settings)
    for theme in named_things(data, "theme"):
        theme.holder[theme.key] = files_in_use(theme_or_its_look(theme.value, folder).resolve())
    data["rules"] = {game: settings.rule_files(folder).load(game) for game in settings.rules}
    return {key: data.get(key) for key in keys_that_go(ToSpare.ALWAYS, ToSpare.AS_EQUIPMENT, ToSpare.AS_FILES)}


def rundown_of(folder):
    rule_files = load_settings(folder).rule_files(folder)
    return [
        (
            line.model_dump(exclude={"rules"}),
            rule_files.load(line.game, line.rules),
            load_photo(photos_folder(folder), line.photo_id),
        )
        for line in load_rundown(folder)
    ]


@pytest.fixture
def monday(tmp_path, qapp, peer):
    show = tmp_path / "studio/monday"
    for folder in (show / "rules", tmp_path / "studio/share"):
        folder.mkdir(parents=True)
    make_theme(show.with_name("brand"))
    make_theme(show / "daytime")
    for path, game in {"rules/ours.toml": "boardwalk", "../chest.toml": "chest", "../special.toml": "chest"}.items():
        (show / path).write_text(rules_text(load_rules(game).model_copy(update={"version": Path(path).stem})))
    (show / "show.toml").write_text(SETTINGS.format(peer=peer.address))
    noise(64).save(tmp_path / "alex.jpg")
    (tmp_path / "day.csv").write_text("Episode,Game,Contestant,Hometown,Photo\n101,chest,Alex Example,Erie,alex.jpg")
    (booking,) = import_rundown(tmp_path / "day.csv", show).bookings
    save_rundown(show, [booking.model_copy(update={"rules": "../special.toml"})])
    return show


@pytest.fixture
def main(monday, closing, monkeypatch):
    pass_every_trial(monkeypatch)
    return closing(RoleSwitcher(load_settings, monday, live=True))


def spare_from_kit(main, tmp_path, with_themes=True):
    """Without themes, it is as a kit of format 1 was when they were too large for it."""
    Services(main.role).setup_editor(main).write_kit(tmp_path / "kit", PASSPHRASE).result(PATIENCE)
    kit = open_kit(tmp_path / "kit", PASSPHRASE)
    return install_kit(kit if with_themes else kit._replace(themes={}), tmp_path, {})


def spare_row(main):
    return next((row for row in main.role.health() if row.key == "spare"), None)


def until_level(main):
    until(lambda: spare_row(main) and spare_row(main).light == "good")


def test_the_show_uses_every_setting_and_every_kind_of_file(monday):
    assert set(Settings.model_fields) - set(plain_table(load_settings(monday))) == {"format", "spare"}
    in_use = files_in_use(monday / "daytime")
    assert [kind for kind in FileKind if not any(map(kind.includes, in_use))] == []
    assert sorted(in_use) == sorted(files_of_theme(monday / "daytime"))


def test_through_a_backup(monday, tmp_path):
    sent = set_up_of(monday), rundown_of(monday)
    assert studio("backup", "--show", monday, "--out", tmp_path / "backup.zip").returncode == 0
    shutil.rmtree(monday.parent)
    assert studio("restore", tmp_path / "backup.zip", tmp_path / "again").returncode == 0
    assert (set_up_of(tmp_path / "again"), rundown_of(tmp_path / "again")) == sent


def test_through_a_new_show_like_it(monday, tmp_path):
    sent = set_up_of(monday)
    assert studio("init", tmp_path / "tuesday", "--like", monday).returncode == 0
    shutil.rmtree(monday)
    assert set_up_of(tmp_path / "tuesday") == sent


def test_through_the_kit(main, monday, tmp_path):
    assert set_up_of(spare_from_kit(main, tmp_path)) == set_up_of(monday)


def test_through_the_mirror_when_the_kit_lacks_the_themes(main, monday, tmp_path, closing):
    folder = spare_from_kit(main, tmp_path, with_themes=False)
    assert looks_of(folder).latest() == {}
    closing(RoleSwitcher(load_settings, folder))
    until(lambda: len(looks_of(folder).latest()) == 2)
    until_level(main)
    assert (set_up_of(folder), rundown_of(folder)) == (set_up_of(monday), rundown_of(monday))


def test_through_the_mirror_alone(main, monday, tmp_path, closing):
    def on_a_free_port(folder):
        settings = load_settings(folder)
        return settings.model_copy(update={"osc": settings.osc.model_copy(update={"listen": ANY_PORT})})

    closing(RoleSwitcher(on_a_free_port, tmp_path / "spare", None, monday / main.role.settings.mirror))
    until_level(main)
    assert (set_up_of(tmp_path / "spare"), rundown_of(tmp_path / "spare")) == (set_up_of(monday), rundown_of(monday))


def test_a_changed_video_reaches_the_spare_and_old_copies_do_not_pile_up(main, monday, tmp_path, closing):
    spare = closing(RoleSwitcher(load_settings, spare_from_kit(main, tmp_path)))
    aired, store = look_id(monday / "daytime"), looks_of(spare.role.folder)
    for frames in (4, 5, 6):
        write_video(tmp_path / "backdrop", numbered(frames), "h264").replace(monday / "daytime/art/backdrop.mp4")
        until(lambda: store.latest()["daytime"] == look_id(monday / "daytime"))
    assert set_up_of(spare.role.folder) == set_up_of(monday)
    assert look_id(folder_to_draw("daytime", spare.role.folder)) == aired
    for folder in (store.folder, looks_of(monday).folder, monday / "../share/monday.mirror.looks"):
        until(lambda folder=folder: len(list(folder.glob(12 * "?" + ".json"))) == 3)  # Two aired, and one is offered.


def test_a_look_that_has_just_been_replaced_is_not_fetched_back_from_the_share(tmp_path, closing):
    """A theme's watch removes its old look a moment before it stops naming it."""
    mirror, passes = tmp_path / "monday.mirror", []
    old = shared_looks.looks_beside(mirror).freeze(write_theme(tmp_path / "daytime"))
    (show := tmp_path / "monday").mkdir()
    closing(
        shared_looks.LookSender(mirror, show, lambda: passes.append(1) or {"daytime": old}, lambda: True, Runtime())
    )
    until(lambda: len(passes) > 1)
    assert not looks_of(show).has(old)


@pytest.mark.parametrize("slow_step", ["freeze", "copy_from"])
def test_a_theme_that_hangs_holds_up_neither_the_record_nor_a_take_over(
    main, monday, tmp_path, closing, monkeypatch, slow_step
):
    spare = closing(RoleSwitcher(load_settings, spare_from_kit(main, tmp_path)))
    until_level(main)
    aired = look_id(monday / "../brand")
    with contextlib.ExitStack() as at_end:
        at_end.callback((let_go := threading.Event()).set)

        def hang(*arguments):
            let_go.wait()
            raise OSError("The share has gone")

        monkeypatch.setattr(shared_looks, "_SLOW_SECONDS", 0.6)
        monkeypatch.setattr(theme_watch, "_STUCK_WHILE_COPYING_SECONDS", 0.8)
        monkeypatch.setattr(LookStore, slow_step, hang)
        (monday / "../brand/art/sting-lose.webm").unlink()
        main.role.submit(Start("boardwalk")).result(PATIENCE)
        until(lambda: spare.role.view["game"] == "boardwalk")
        until(lambda: any("look" in row.advice and row.light == "warning" for row in main.role.health()))
        main.close()
        spare.take_over().result(PATIENCE)
        on_air = look_id(folder_to_draw("../brand", spare.role.folder))
        assert (spare.role.snapshot.view["epoch"], on_air) == (2, aired)


def test_a_theme_in_the_shows_own_folder_leaves_the_shows_other_files_behind(tmp_path, qapp):
    folder = make_theme(tmp_path / "show")
    before = files_of_theme(folder)
    for name in ("game-001.mov", "edit/game-001.wav", "live.sqlite", "art/source.psd", "replaced/backdrop.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    assert files_of_theme(folder) == before


@pytest.fixture
def level_spare(main, tmp_path, closing):
    spare = closing(RoleSwitcher(load_settings, spare_from_kit(main, tmp_path)))
    until_level(main)
    return spare


def until_the_spare_has_a_new_set_up(main, spare):
    Services(main.role).rundown_editor().add(Booking(game="boardwalk", contestant="Sam Example"), None).result(PATIENCE)
    until(lambda: len(load_rundown(spare.role.folder)) == 2)


def test_a_rundown_that_is_changed_beside_the_main_console_reaches_the_spare_with_its_alternate(main, level_spare):
    alternate = Booking(contestant="Sam Example", alternate=True)
    saved = save_rundown(main.role.folder, [*load_rundown(main.role.folder), alternate])
    until(lambda: load_rundown(level_spare.role.folder)[-1] == saved[-1])


@pytest.mark.parametrize("name", ["brand", "chest.toml"])
def test_the_spare_keeps_its_copy_of_what_the_main_console_can_no_longer_reach(main, level_spare, monday, name):
    sent = set_up_of(monday)
    monday.with_name(name).rename(monday.with_name("unplugged"))
    if name == "brand":
        until(lambda: any("There is no theme at" in row.advice for row in main.role.health()))
    until_the_spare_has_a_new_set_up(main, level_spare)
    assert set_up_of(level_spare.role.folder) == sent


def test_the_spare_is_not_ready_while_it_would_refuse_a_game(main, level_spare, monday):
    monday.with_name("chest.toml").write_text("top_prize = = 5")
    until(lambda: "rules for chest" in spare_row(main).advice)


def test_a_damaged_file_beside_the_mirror_is_replaced(main, monday, tmp_path, closing):
    shared = shared_looks.looks_beside(monday / "../share/monday.mirror")
    until(lambda: all(map(shared.has, looks_of(monday).latest().values())))
    largest = max((shared.folder / "files").iterdir(), key=lambda file: file.stat().st_size)
    largest.chmod(0o644)
    largest.write_bytes(largest.read_bytes()[:500])
    spare = closing(RoleSwitcher(load_settings, spare_from_kit(main, tmp_path, with_themes=False)))
    until(lambda: len(looks_of(spare.role.folder).latest()) == 2)
    until_level(main)
    assert set_up_of(spare.role.folder) == set_up_of(monday)


def test_a_spare_that_takes_over_before_it_has_the_look_fetches_it_afterwards(main, monday, tmp_path, closing):
    shared, aired = shared_looks.looks_beside(monday / "../share/monday.mirror"), looks_of(monday).kept_for_good()
    until(lambda: all(map(shared.has, aired)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shared_looks.LookFetcher, "_fetch", lambda self, look: "")
        spare = closing(RoleSwitcher(load_settings, spare_from_kit(main, tmp_path, with_themes=False)))
        until(lambda: spare.role.view and spare.role.view["seq"])
        main.close()
        spare.take_over().result(PATIENCE)
    until(lambda: all(map(looks_of(spare.role.folder).has, aired)))
    assert all(map(shared.has, aired))


def test_through_a_new_show_like_a_spares(main, monday, tmp_path):
    assert studio("init", tmp_path / "tuesday", "--like", spare_from_kit(main, tmp_path)).returncode == 0
    assert set_up_of(tmp_path / "tuesday") == set_up_of(monday)


@pytest.mark.parametrize("name", ["brand", "chest.toml", "special.toml", "show.toml"])
def test_a_backup_that_lacks_something_says_so(monday, tmp_path, name):
    if name == "show.toml":
        (monday / name).write_text('theme = "../brand"\nprodcer = "Pat Example"')
    else:
        monday.with_name(name).rename(monday.with_name("unplugged"))
    made = studio("backup", "--show", monday, "--out", tmp_path / "backup.zip")
    assert (made.returncode, "not whole" in made.stdout, (tmp_path / "backup.zip").exists()) == (1, True, True)
    assert name in made.stderr


def test_a_restored_show_does_not_point_back_into_the_original(monday, tmp_path):
    (monday / "show.toml").write_text('theme = "../monday/daytime"\n[rules]\nboardwalk = "../monday/rules/ours.toml"')
    sent = set_up_of(monday)
    studio("backup", "--show", monday, "--out", tmp_path / "backup.zip")
    studio("restore", tmp_path / "backup.zip", tmp_path / "again")
    assert set_up_of(tmp_path / "again") == sent
