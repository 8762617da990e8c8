"""Saving one item of show.toml from its form."""

from pathlib import Path

import pytest

from studio.common.errors import Refused
from studio.common.files.user_files import check_model
from studio.common.resources import CONFIG
from studio.settings.items import FieldFault, Item, items_in, remove_item, save_item, texts_of
from studio.settings.plain_data import plain_table
from studio.settings.settings_file import new_show
from studio.settings.show_settings import Settings, load_settings


@pytest.fixture
def save(tmp_path):
    new_show(tmp_path)

    def save(section, place="", **typed):
        item = Item(section, place)
        shown = texts_of(item, load_settings(tmp_path))
        return save_item(tmp_path, item, shown, shown | typed)

    return save


@pytest.fixture
def studio(save, tmp_path):
    save("board", None, layout="strip", fill="HDMI-1", key="HDMI-2", sound="default", level="-6.5")
    save("board", None, web="127.0.0.1:9380", transparent="yes")
    save("device", None, url="COM3", name="Tray")
    save("device", None, url="COM4", driver="lines", terminator="\\r")
    save("destination", None, name="lights 1", address="10.0.0.20:8000", rehearsal="yes")
    save("cue", None, on="win, lose", send="/go", args='5, "Bank, {bank/text}"', delay_ms="250")
    save("osc", allow="10.0.0.0/24, 10.0.1.5", listen="0.0.0.0:9300")
    save("show", timecode="25", producer="Zoë Example", mirror='"C:\\new\\test.mirror"')
    return load_settings(tmp_path)


def test_a_whole_studio_is_saved_and_every_comment_is_kept(studio, tmp_path):
    assert [(board.name, board.listen.port, board.level) for board in studio.board] == [
        ("Board", 9301, -6.5),
        ("Board 2", 9302, 0),
    ]
    assert (studio.device[1].terminator, studio.cue[0].args, studio.cue[0].to) == (
        "\r",
        (5, "Bank, {bank/text}"),
        "lights 1",
    )
    assert (str(studio.mirror), studio.timecode, len(studio.osc.allow)) == ("C:\\new\\test.mirror", "25", 2)
    text = (tmp_path / "show.toml").read_text("utf-8")
    comments = [line.partition("#")[2] for line in (CONFIG / "show.toml").read_text("utf-8").splitlines()]
    assert [comment for comment in comments if comment not in text] == []


def test_saving_what_is_shown_changes_nothing_and_plain_data_reads_back(studio, save, tmp_path):
    before = (tmp_path / "show.toml").read_bytes()
    for item in items_in(studio):
        save(*item)
    assert (tmp_path / "show.toml").read_bytes() == before
    assert check_model(Settings, plain_table(studio), "plain") == studio


@pytest.mark.parametrize(
    ("item", "typed", "key", "words"),
    [
        (("board", 0), {"level": "loud"}, "level", "not a number"),
        (("board", 0), {"level": "3"}, "level", "less than or equal to 0"),
        (("board", 0), {"key": ""}, "", "are a pair"),
        (("board", 1), {"listen": "127.0.0.1:9301"}, "", "port of its own"),
        (("device", None), {}, "url", "This is needed"),
        (("device", 0), {"buttons": "1 = dance"}, "buttons", "not an action"),
        (("destination", None), {"name": "lights 1", "address": "a:1"}, "name", "of its own"),
        (("cue", 0), {"on": "wim"}, "on", "Did you mean 'win'"),
        (("osc", ""), {"allow": "everyone"}, "allow", "not a sender"),
        (("show", ""), {"timecode": "31"}, "timecode", "not a timecode rate"),
    ],
)
def test_a_wrong_value_names_its_field_and_saves_nothing(studio, save, tmp_path, item, typed, key, words):
    with pytest.raises(FieldFault, match=words) as fault:
        save(*item, **typed)
    assert (fault.value.key, load_settings(tmp_path)) == (key, studio)


def test_a_change_on_disk_is_never_overwritten(studio, tmp_path):
    path = tmp_path / "show.toml"
    shown = {item: texts_of(item, studio) for item in (Item("device", 0), Item("board", 0))}
    path.write_text(path.read_text("utf-8").replace('"Tray"', '"Podium"'), "utf-8")
    with pytest.raises(Refused, match="meanwhile, so nothing was saved"):
        save_item(tmp_path, Item("device", 0), shown[Item("device", 0)], shown[Item("device", 0)] | {"name": "Die"})
    save_item(tmp_path, Item("board", 0), shown[Item("board", 0)], shown[Item("board", 0)] | {"name": "Wall"})
    settings = load_settings(tmp_path)
    assert (settings.device[0].name, settings.board[0].name) == ("Podium", "Wall")


def test_cues_follow_a_renamed_destination_and_keep_it_from_being_removed(studio, save, tmp_path):
    item = save("destination", "lights 1", name="eos")
    assert load_settings(tmp_path).cue[0].to == "eos"
    with pytest.raises(Refused, match="Cues are sent"):
        remove_item(tmp_path, item, texts_of(item, load_settings(tmp_path)))
    for unwanted in (Item("cue", 0), item, Item("board", 0), Item("device", 1), Item("device", 0)):
        remove_item(tmp_path, unwanted, texts_of(unwanted, load_settings(tmp_path)))
    assert items_in(load_settings(tmp_path)) == [Item("show"), Item("board", 0), Item("osc"), Item("ltc"), Item("web")]


def test_destinations_are_listed_by_name_whatever_their_order_in_the_file(save, tmp_path):
    for name in ("Sound", "desk", "lights"):
        save("destination", None, name=name, address="10.0.0.20:8000")
    save("destination", "desk", name="desk 2")
    listed = [item.key for item in items_in(load_settings(tmp_path)) if item.section == "destination"]
    assert listed == ["desk 2", "lights", "Sound"]


def test_boards_follow_the_shows_theme_unless_they_have_their_own(studio, save, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/theme.toml").touch()
    save("board", 1, theme="mine")
    save("show", theme="seaside")
    assert [board.theme for board in load_settings(tmp_path).board] == ["seaside", "mine"]


def test_boards_without_names_get_distinct_ones():
    boards = [{"listen": "127.0.0.1:1"}, {"listen": "127.0.0.1:2", "name": "Board"}, {"listen": "127.0.0.1:3"}]
    assert [board.name for board in check_model(Settings, {"board": boards}, "test").board] == [
        "Board 2",
        "Board",
        "Board 3",
    ]


def test_a_file_that_has_been_through_a_word_processor_can_be_edited(save, tmp_path):
    (tmp_path / "show.toml").write_text("producer\u00a0= “Pat Example”  # ours", "utf-8")
    save("show", timecode="25")
    settings = load_settings(tmp_path)
    assert (settings.producer, settings.timecode) == ("Pat Example", "25")


@pytest.mark.parametrize(
    ("section", "typed"), [("board", {}), ("device", {"url": "COM3"}), ("cue", {"on": "win", "send": "/go"})]
)
def test_the_last_of_a_list_can_be_removed_and_another_added(save, tmp_path, section, typed):
    save("destination", None, name="lights", address="10.0.0.20:8000")
    for _ in range(2):
        item = save(section, None, **typed)
        remove_item(tmp_path, item, texts_of(item, load_settings(tmp_path)))
    save(section, None, **typed)
    assert len(getattr(load_settings(tmp_path), section)) == 1


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("device = []\ndestination = {}", 0),
        ('device = [{url = "COM1"}]\ndestination = {a = {address = "10.0.0.1:1"}}', 1),
        ('destination.a.address = "10.0.0.1:1"\n[[device]]\nurl = "COM1"', 1),
    ],
)
def test_items_can_be_added_however_the_file_writes_its_lists(save, tmp_path, text, before):
    (tmp_path / "show.toml").write_text(text)
    save("device", None, url="COM3", name="Tray")
    save("destination", None, name="lights", address="10.0.0.20:8000")
    settings = load_settings(tmp_path)
    assert (len(settings.device), len(settings.destination)) == (before + 1, before + 1)


def test_paths_and_ports_are_read_as_they_were_meant_or_explained(save, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with pytest.raises(FieldFault, match="There is no theme at"):
        save("show", theme="~/ours")
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours/theme.toml").touch()
    save("show", theme="~/ours")
    assert load_settings(tmp_path).theme == str(Path.home() / "ours")
    with pytest.raises(FieldFault, match="is a folder"):
        save("show", mirror=str(tmp_path))
    with pytest.raises(FieldFault, match=r"socket://10\.0\.0\.7:4001"):
        save("device", None, url="10.0.0.7:4001")
