"""A spare that is set up from a kit, and the main console's view of it."""

import shutil
import socket

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.failover.kits.kit import install_kit, open_kit
from studio.failover.setup.differences import ThisMachine, differences
from studio.failover.spare import spare_watch
from studio.failover.spare.spare_console import SpareConsole
from studio.looks.hashes import look_id
from studio.looks.store import looks_of
from studio.osc.transport.network import Address
from studio.osc.transport.port import Port
from studio.sealing.keys import SealKeys
from studio.settings.items import Item, texts_of
from studio.settings.show_settings import load_settings
from studio.settings.theme_files import SHIPPED
from studio.show.commands import Press, Start
from studio.show.rulings import Award
from tests.ordeals import RealLookingDevice
from tests.support import Clock, Peer, free_address, until
from tests.themes import pass_every_trial

PASSPHRASE = "an example phrase"
SETTINGS = """
theme = "brand"
mirror = "../share/monday.mirror"
[osc]
listen = "127.0.0.1:0"
send = []
[[device]]
url = "{device}"
[[board]]
listen = "127.0.0.1:{board}"
screen = "HDMI-1"
sound = "Studio desk"
theme = "brand"
[destination.lights]
address = "{lights}"
[[cue]]
on = "start"
to = "lights"
send = "/go"
"""


@pytest.fixture(autouse=True)
def quick_trials(monkeypatch):
    pass_every_trial(monkeypatch)


@pytest.fixture
def device(closing):
    return closing(RealLookingDevice())


@pytest.fixture
def main(tmp_path, closing, peer, device):
    (tmp_path / "share").mkdir()
    shutil.copytree(SHIPPED / "seaside", tmp_path / "monday/brand")
    board = closing(Peer()).address.port
    (tmp_path / "monday/show.toml").write_text(SETTINGS.format(device=device.url, lights=peer.address, board=board))
    return closing(RoleSwitcher(load_settings, tmp_path / "monday", live=True))


@pytest.fixture
def kit_file(main, tmp_path):
    Services(main.role).setup_editor(main).write_kit(tmp_path / "stick.spare-kit", PASSPHRASE).result()
    return tmp_path / "stick.spare-kit"


@pytest.fixture
def spare(kit_file, tmp_path, closing):
    folder = install_kit(open_kit(kit_file, PASSPHRASE), tmp_path, {"monitor": {"HDMI-1": "DP-2"}})
    return closing(RoleSwitcher(load_settings, folder))


def spare_row(console):
    return next((row.detail for row in console.role.health() if row.name == "Spare"), "")


def test_the_kit_carries_the_key_only_under_its_passphrase(kit_file, tmp_path, monkeypatch):
    key = SealKeys().own()
    assert key.encode() not in kit_file.read_bytes()
    with pytest.raises(Refused, match="not the kit's passphrase"):
        open_kit(kit_file, "another phrase")
    with pytest.raises(Refused, match="not a spare's kit"):
        open_kit(tmp_path / "monday/show.toml", PASSPHRASE)
    monkeypatch.setenv("MMC_STUDIO_CONFIG_FOLDER", str(tmp_path / "another machine"))
    folders = [install_kit(open_kit(kit_file, PASSPHRASE), tmp_path, {}) for _ in range(2)]
    assert (SealKeys().own(), folders) == (key, [tmp_path / "monday spare"] * 2)


def test_only_what_differs_on_this_machine_is_asked(kit_file, tmp_path):
    kit = open_kit(kit_file, PASSPHRASE)

    def asked(setup, mirror, machine):
        return [difference.kind for difference in differences(setup, mirror, machine)]

    assert asked(kit.setup, kit.mirror, ThisMachine(["HDMI-1"], ["Studio desk"], [])) == []
    elsewhere = kit.setup | {"machine": "another"}
    assert asked(elsewhere, tmp_path / "gone/m", ThisMachine(["DP-2"], [], [])) == [
        "mirror",
        "monitor",
        "sound",
        "address",
    ]


def test_the_spare_keeps_up_with_changes_and_takes_over_with_the_cues_and_the_die(main, spare, peer, device):
    assert isinstance(spare.role, SpareConsole)
    editor = Services(main.role).setup_editor(main)
    shown = texts_of(Item("cue", 0), main.role.settings)
    editor.save(Item("cue", 0), shown, shown | {"send": "/changed"}).result()
    editor.apply().result()
    with (main.role.folder / "brand/theme.toml").open("a") as file:
        file.write("\n# Restyled")
    restyled = {"brand": look_id(main.role.folder / "brand")}
    until(lambda: spare.role.settings.cue[0].send == "/changed" and looks_of(spare.role.folder).latest() == restyled)
    (board,) = spare.role.settings.board
    assert board.screen == "DP-2"

    main.close()
    spare.take_over().result()
    spare.role.submit(Start("boardwalk")).result()
    assert until(peer.waiting) == [("/changed",)]
    until(lambda: spare.role.drivers[0].health().light == "good")
    device.die(4)
    until(lambda: spare.role.snapshot.view["pending"] == 4)


def test_a_spare_that_keeps_its_own_equipment_says_what_it_lacks_and_the_main_console_hears(main, tmp_path, closing):
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/show.toml").write_text('[spare]\nown = ["board", "cue"]\n[osc]\nlisten = "127.0.0.1:0"')
    spare = closing(RoleSwitcher(load_settings, tmp_path / "bare", None, tmp_path / "share/monday.mirror"))
    until(lambda: any("has 1 board and 1 cue that" in row.advice for row in spare.role.health()))
    until(lambda: spare_row(main) == "level, not ready")


def test_the_show_is_handed_over_and_back_between_games(main, spare):
    for on_air, other, epoch in ((main, spare, 2), (spare, main, 3)):
        setup = Services(on_air.role).show_setup(on_air)
        on_air.role.submit(Start("boardwalk")).result()
        assert not setup.can_hand_over
        on_air.role.submit(Award(1)).result()
        until(lambda setup=setup: setup.can_hand_over)
        setup.hand_over().result()
        until(
            lambda on_air=on_air, other=other: (
                isinstance(on_air.role, SpareConsole) and isinstance(other.role, RunningShow)
            )
        )
        assert other.role.snapshot.view["epoch"] == epoch
    until(lambda: spare_row(main) == "level")
    main.role.submit(Press.HOLD).result()


def test_a_spare_that_starts_long_after_the_main_console_has_not_gone(tmp_path):
    clock, mirror = Clock(), tmp_path / "mirror"
    watch = spare_watch.SpareWatch(lambda: {"show": "a", "mode": "live", "epoch": 1, "seq": 5}, clock)
    clock.now += 60
    spare_watch.write_report(mirror, spare_watch.SpareReport(spare="x", count=0, show="a", live=True, epoch=1, seq=5))
    watch.read_report(mirror)
    assert watch.health()[0].detail == "listening"
    clock.now += spare_watch.GONE_SECONDS + 1
    watch.read_report(mirror)
    assert watch.health()[0].detail == "gone"


def test_a_spare_is_level_behind_or_gone(tmp_path):
    clock, view, mirror = Clock(), {"show": "a", "mode": "live", "epoch": 1, "seq": 5}, tmp_path / "mirror"
    watch = spare_watch.SpareWatch(lambda: view, clock)
    said = [watch.health()]
    for count, (seconds, seq) in enumerate([(0, 5), (1, 5), (1, 3), (2, 3), (2, 3)]):
        clock.now += seconds
        spare_watch.write_report(
            mirror, spare_watch.SpareReport(spare="x", count=count, show="a", live=True, epoch=1, seq=seq)
        )
        watch.read_report(mirror)
        said.append(watch.health()[0].detail)
    clock.now += spare_watch.GONE_SECONDS + 1
    watch.read_report(mirror)
    assert [*said, watch.health()[0].detail] == [
        [spare_watch.NO_SPARE],
        "listening",
        *["level"] * 3,
        "2 entries behind",
        "gone",
    ]


def test_a_spare_on_the_main_consoles_machine_is_offered_a_port_that_is_free(tmp_path, closing):
    main = closing(Port(free_address())).address
    closing(Port(Address(main.host, main.port + 10)))
    setup = {"machine": socket.gethostname(), "equipment": {"osc": {"listen": str(main), "send": []}}}
    (question,) = differences(setup, tmp_path / "mirror", ThisMachine([], [], []))
    assert question.choices == (f"{main.host}:{main.port + 20}",)
