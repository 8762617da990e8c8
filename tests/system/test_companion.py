"""The built Companion module, in a stand-in for Companion, against real consoles."""

import json
import shutil
import socket
import subprocess
import tarfile

import pytest

from studio.osc import addresses
from studio.osc.transport.network import Address
from tests.osc.command_addresses import COMMAND_ADDRESSES
from tests.processes import LOCAL
from tests.support import CHECKOUT, until
from tests.system.test_take_over import PIPES, kill, take_over, wait_until_level

pytestmark = pytest.mark.linux("Node.js")


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    """It is unpacked far from node_modules, as Companion would have it."""
    folder = tmp_path_factory.mktemp("companion")
    subprocess.run([shutil.which("node"), CHECKOUT / "assets/companion/build.mjs", folder], check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        (folder / "main.mjs").write_bytes(package.extractfile("mmc-studio/main.js").read())
    return folder / "main.mjs"


class Deck:
    def __init__(self, host):
        self._host = host

    def ask(self, **request):
        print(json.dumps(request), file=self._host.stdin, flush=True)
        return json.loads(next(line for line in self._host.stdout if line.startswith("answer ")).partition(" ")[2])

    def shows(self, variable, words=""):
        """Waits for that, and returns all the variables."""
        return until(lambda: words in (seen := self.ask()["variables"])[variable] and seen[variable] and seen)

    def press(self, *keys):
        """As an operator does, it waits for each key to light."""
        for key in keys:
            until(lambda key=key: self.ask()["keys"][key]["lit"])
            seq = self.ask(press=key)["variables"]["seq"]
            until(lambda seq=seq: self.ask()["variables"]["seq"] != seq)

    def start(self, game, contestant):
        self.shows("status", "Main")
        self.ask(run=[{"actionId": f"start_{game}", "options": {"contestant": contestant}}])
        self.shows("contestant")


@pytest.fixture
def deck(spawn, module):
    def connect(main, spare=""):
        config = json.dumps({"main": str(main), "spare": str(spare)})
        return Deck(spawn("node", CHECKOUT / "tests/companion/host.mjs", module, config, stdin=subprocess.PIPE))

    return connect


@pytest.fixture
def console(launch, tmp_path, peer):
    def start(folder, *flags, settings="reveal_ms = 200"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "show.toml").write_text(settings)
        flags = ("--show", tmp_path / folder, *LOCAL, "--send", peer.address, *flags)
        return launch("console", "--headless", *flags, **PIPES)

    return start


def test_a_whole_game_is_played_from_the_presets(console, deck):
    keys = deck(console("main").address)
    keys.start("boardwalk", "Zoë $(internal:time) Example")
    assert keys.ask()["keys"]["boardwalk_contestant"]["text"] == "Zoë $ (internal:time) Example"
    for moves in (["roll_6", "take", "take"], ["roll_5", "take", "take"], ["play_on", "take", "roll_2", "take"]):
        keys.press(*(f"boardwalk_{move}" for move in moves))
    assert keys.shows("winnings", "$100,000")["timecode"].count(":") >= 2
    assert not [key for key in keys.ask()["keys"].values() if "$NA" in key["text"]]


def test_an_amount_waits_for_the_reveal_and_so_does_take(console, deck, peer):
    main = console("main", settings="reveal_ms = 10000")
    keys = deck(main.address)
    keys.start("chest", "Sam Example")
    keys.press("chest_chest_3")
    keys.ask(press="chest_take")
    shown = keys.shows("prompt", "Wait for the reveal")
    assert (shown["bank"], shown["chest_3_amount"], shown["take"]) == ("$0", "", "")
    state = peer.state(main.address)
    assert state["bank"] > 0
    assert keys.ask(press="chest_take")["variables"]["status"] == "Wait for the reveal."
    assert peer.state(main.address) == state


def test_take_names_the_state_on_the_key_so_a_double_press_acts_once(console, deck, peer):
    main = console("main")
    keys = deck(main.address)
    keys.start("boardwalk", "Sam Example")
    keys.press("boardwalk_roll_6")
    seq = int(keys.ask(run=[{"actionId": "take"}] * 2)["variables"]["seq"])
    keys.shows("status", "moved on")
    assert peer.state(main.address)["seq"] == seq + 1


def test_it_shows_a_lost_console_and_follows_a_take_over(console, deck, peer, tmp_path):
    main = console("main", "--live", "--mirror", tmp_path / "mirror")
    with socket.create_server(("127.0.0.1", 0)) as free:  # With port 0, it would take another on taking over.
        listen = Address(*free.getsockname())
    spare = console("spare", "--standby", tmp_path / "mirror", "--listen", listen)
    keys = deck(main.address, spare.address)
    keys.start("boardwalk", "Sam Example")
    until(lambda: keys.ask()["status"] == "ok")
    wait_until_level(peer, spare, main)
    kill(main)
    assert keys.shows("status", "NO CONSOLE")["contestant"] == ""
    assert keys.ask()["keys"]["boardwalk_status"]["lit"] == "lost"
    take_over(spare)
    assert keys.shows("status", "Spare LIVE")["contestant"] == "Sam Example"
    keys.press("boardwalk_resume", "boardwalk_roll_4")


def test_there_is_an_action_for_every_command_and_a_full_page_for_each_game(deck):
    told = deck("not an address").ask()
    assert told["status"] == "bad_config"
    # Its own TAKE is take-at, each move's number is an option, and it subscribes by itself.
    others = {addresses.TAKE_AT, addresses.SUBSCRIBE, addresses.MONITOR}
    commands = {address for address in COMMAND_ADDRESSES - others if not address.endswith("/N")}
    assert set(told["actions"]) == {address.removeprefix("/studio/").replace("/", "_") for address in commands}
    assert [sum(len(row["presets"]) for row in page["definitions"]) for page in told["sections"][:2]] == [32, 32]
