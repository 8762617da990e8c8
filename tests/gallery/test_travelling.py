"""The page's settings reach the spare in its own machine's terms."""

import socket

import pytest

from studio.failover.kits.kit import install_kit, open_kit, write_kit
from studio.failover.setup.differences import ThisMachine, differences
from studio.failover.setup.keeper import SetupKeeper
from studio.failover.setup.shared_setup import SharedSetup
from studio.settings.settings_file import save_settings
from studio.settings.show_settings import load_settings

PASSPHRASE = "an example phrase"
SETTINGS = """mirror = "../monday.mirror"
web = "192.0.2.5:9390"
web_allow = ["192.0.2.0/24"]
[osc]
listen = "127.0.0.1:0"
send = []
"""


@pytest.fixture
def main(tmp_path):
    (tmp_path / "monday").mkdir()
    (tmp_path / "monday/show.toml").write_text(SETTINGS)
    return tmp_path / "monday"


@pytest.fixture
def kit(main, tmp_path, monkeypatch):
    with monkeypatch.context() as on_main:
        on_main.setattr(socket, "gethostname", lambda: "the-main-machine")
        write_kit(tmp_path / "stick.spare-kit", PASSPHRASE, main, load_settings(main), ())
    return open_kit(tmp_path / "stick.spare-kit", PASSPHRASE)


def page_of(folder):
    settings = load_settings(folder)
    return str(settings.web), [str(network) for network in settings.viewers]


def pass_set_up(source, to):
    packed = SetupKeeper(source).pack(load_settings(source), (), {})
    SetupKeeper(to).merge(SharedSetup.read(packed | {"machine": "the other machine"}))


def test_a_kit_asks_about_an_address_that_only_the_main_machine_has(kit, tmp_path):
    (asked,) = differences(kit.setup, kit.mirror, ThisMachine((), (), ()))
    assert (asked.question.startswith("The gallery's page"), asked.choices) == (True, ("0.0.0.0:9390",))
    spare = install_kit(kit, tmp_path, {asked.kind: {asked.on_main: "192.0.2.6:9390"}})
    assert page_of(spare) == ("192.0.2.6:9390", ["192.0.2.0/24"])


def test_a_spare_that_was_not_asked_serves_on_its_own_machine_and_each_keeps_its_address(main, kit, tmp_path):
    spare = install_kit(kit, tmp_path, {})
    save_settings(main, {"web": "192.0.2.5:9391"})
    pass_set_up(main, spare)
    assert page_of(spare) == ("0.0.0.0:9391", ["192.0.2.0/24"])
    save_settings(spare, {"web_allow": ["192.0.2.77"]})
    pass_set_up(spare, main)
    assert page_of(main) == ("192.0.2.5:9391", ["192.0.2.77/32"])
