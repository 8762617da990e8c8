"""The built Companion module and its page, in a stand-in for Companion, against real consoles."""

import json
import re
import shutil
import socket
import subprocess
import tarfile
import time

import pytest

from studio.app.services import stream_deck
from studio.common.errors import Refused
from studio.common.resources import ASSETS, CONFIG
from studio.osc import addresses
from studio.osc.transport.network import Address
from studio.show.for_operator.prompts import READ_SECONDS
from tests.osc.command_addresses import COMMAND_ADDRESSES
from tests.processes import LOCAL
from tests.support import CHECKOUT, PATIENCE, until
from tests.system.test_take_over import PIPES, kill, play, rolls, take_over, wait_until_level

pytestmark = pytest.mark.linux("Node.js")

COLOURS = json.loads((ASSETS / "colours.json").read_bytes())
MEANINGS = {int(colour["fill"][1:], 16): meaning for meaning, colour in COLOURS.items()}
TO_THE_OFFER = rolls(6, 5)  # From there a 2 wins, and a 3 loses.
TO_A_DEMONSTRATION = [["start/boardwalk", "Sam Example"], *TO_THE_OFFER, ["stop"], ["take"], ["demo"]]
RUNDOWN = '[[booking]]\ngame = "chest"\ncontestant = "Alex Example"\n'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The module is unpacked far from node_modules, as Companion would have it."""
    folder = tmp_path_factory.mktemp("companion")
    subprocess.run([shutil.which("node"), CHECKOUT / "assets/companion/build.mjs", folder], check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        (folder / "main.mjs").write_bytes(package.extractfile("mmc-studio/main.js").read())
    return folder


class Deck:
    def __init__(self, host):
        self._host = host

    def ask(self, **request):
        print(json.dumps(request), file=self._host.stdin, flush=True)
        return json.loads(next(line for line in self._host.stdout if line.startswith("answer ")).partition(" ")[2])

    def shows(self, variable, words=""):
        """Waits for that, and returns all the variables."""
        return until(lambda: words in (seen := self.ask()["variables"])[variable] and seen[variable] and seen)

    def words(self, key):
        return " ".join(self.ask()["keys"][key]["text"].split())

    def meaning(self, key):
        return MEANINGS.get(self.ask()["keys"][key]["bgcolor"])

    def is_lit(self, key):
        faces = self.ask()["keys"]
        return faces[key]["bgcolor"] != faces["contestant"]["bgcolor"]

    def press(self, *keys):
        """As an operator does, it waits for each key to light."""
        for key in keys:
            until(lambda key=key: self.is_lit(key))
            seq = self.ask(press=[key])["variables"]["seq"]
            until(lambda seq=seq: self.ask()["variables"]["seq"] != seq)

    def start(self, game, contestant):
        self.shows("status", "Main")
        self.ask(run=[{"actionId": f"start_{game}", "options": {"contestant": contestant}}])
        self.shows("contestant", contestant[:3])


@pytest.fixture
def deck(spawn, built):
    def connect(main, spare=""):
        config = json.dumps({"main": str(main), "spare": str(spare)})
        files = (CHECKOUT / "tests/companion/host.mjs", built / "main.mjs", next(built.glob("*.companionconfig")))
        return Deck(spawn("node", *files, config, stdin=subprocess.PIPE))

    return connect


@pytest.fixture
def console(launch, tmp_path, peer):
    def start(folder, *flags, settings="reveal_ms = 200"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "show.toml").write_text(settings)
        (tmp_path / folder / "rundown.toml").write_text(RUNDOWN)
        flags = ("--show", tmp_path / folder, *LOCAL, "--send", peer.address, *flags)
        return launch("console", "--headless", *flags, **PIPES)

    return start


def test_both_games_are_played_from_one_page_on_which_only_the_move_keys_change(console, deck):
    keys = deck(console("main").address)
    keys.start("boardwalk", "Zoë $(a:b)")
    assert keys.words("contestant") == "Zoë $ (a:b)"
    assert keys.meaning("status") == "practice"
    in_boardwalk = keys.ask()["keys"]
    for moves in (["move_6", "take", "take"], ["move_5", "take", "take"], ["play_on", "take", "move_2", "take"]):
        keys.press(*moves)
    assert keys.shows("winnings", "$100,000")["timecode"].count(":") >= 2
    assert (keys.words("bank"), keys.meaning("bank")) == ("Won $100,000", "win")
    keys.press("next_game")
    changed = {key for key, face in keys.ask()["keys"].items() if face != in_boardwalk[key]}
    assert changed - {"mark", "recap"} == {"contestant", "prompt", *(f"move_{place}" for place in range(1, 11))}
    keys.press("move_10", "take")
    keys.shows("chest_10_amount", "$")


def test_sixteen_chests_share_the_move_keys(console, deck, tmp_path):
    values = f"values = {list(range(1000, 17_000, 1000))}"
    (tmp_path / "chest.toml").write_text(re.sub(r"(?m)^values = .*", values, (CONFIG / "rules/chest.toml").read_text()))
    keys = deck(console("main", settings='[rules]\nchest = "../chest.toml"').address)
    keys.start("chest", "Sam Example")
    assert [keys.words(f"move_{place}") for place in (1, 9, 10)] == ["A", "I", "Other chests"]
    keys.ask(press=["move_10"])
    assert [keys.words(f"move_{place}") for place in (1, 7, 8)] == ["J", "P", ""]
    keys.press("move_7")
    assert keys.words("take") == "TAKE open chest P"


def test_an_amount_in_euros_stays_on_one_line(console, deck, peer, tmp_path):
    euros = '[currency]\npattern = "{amount} €"\nthousands = " "'
    (tmp_path / "euros.toml").write_text((CONFIG / "rules/boardwalk.toml").read_text() + euros, "utf-8")
    main = console("main", settings='[rules]\nboardwalk = "../euros.toml"')
    play(peer, main, ["start/boardwalk", "Sam Example"], *TO_THE_OFFER)
    keys = deck(main.address)
    keys.shows("bank", "17 000")
    assert keys.ask()["keys"]["bank"]["text"].splitlines()[-1] == "17 000 €"


def test_an_amount_waits_for_the_reveal_and_so_do_take_and_a_start(console, deck, peer):
    main = console("main", settings="reveal_ms = 10000")
    keys = deck(main.address)
    keys.start("chest", "Sam Example")
    keys.press("move_3")
    until(lambda: keys.is_lit("take"))
    keys.ask(press=["take"])
    shown = keys.shows("prompt", "Wait for the reveal")
    assert (shown["bank"], shown["chest_3_amount"], shown["take"], keys.words("move_3")) == ("$0", "", "", "C")
    state = peer.state(main.address)
    assert state["bank"] > 0
    assert keys.ask(press=["take"])["variables"]["status"] == "Wait for the reveal."
    keys.ask(run=[{"actionId": "start_chest", "options": {"contestant": "Kim Example"}}])
    assert peer.state(main.address) == state


def test_take_names_the_state_on_the_key_so_a_double_press_acts_once(console, deck, peer):
    main = console("main")
    keys = deck(main.address)
    keys.start("boardwalk", "Sam Example")
    keys.press("move_6")
    until(lambda: keys.is_lit("take"))
    seq = int(keys.ask(press=["take", "take"])["variables"]["seq"])
    keys.shows("status", "moved on")
    assert peer.state(main.address)["seq"] == seq + 1


def test_take_commits_another_remotes_value_only_once_it_has_been_shown_long_enough(console, deck, peer):
    main = console("main")
    play(peer, main, ["start/boardwalk", "Sam Example"], *TO_THE_OFFER, ["continue"], ["take"])
    keys = deck(main.address)
    keys.press("move_2")
    until(lambda: keys.meaning("take") == "win")
    changed_at = time.perf_counter()
    play(peer, main, ["roll", 3])
    keys.shows("take", "roll 3")
    until(lambda: "roll 3" not in keys.ask(press=["take"])["variables"]["take"])
    assert time.perf_counter() - changed_at > READ_SECONDS
    assert peer.state(main.address)["outcome"] == "lost"


def test_only_the_deck_that_entered_a_value_takes_it_at_once_and_not_past_a_waiting_throw(console, deck, peer, closing):
    tray = closing(socket.create_server(("127.0.0.1", 0)))
    tray.settimeout(PATIENCE)
    device = f'url = "socket://127.0.0.1:{tray.getsockname()[1]}"\ndriver = "lines"\ntext = {{ D1 = "roll 1" }}'
    main = console("main", settings=f"reveal_ms = 200\n[[device]]\n{device}")
    die = closing(tray.accept()[0])
    keys = deck(main.address)
    keys.start("boardwalk", "Sam Example")
    keys.ask(stop_time=True)
    keys.press("move_6")
    until(lambda: keys.meaning("take") == "good")
    assert "just changed" in keys.ask(press=["take"], surface="another deck")["variables"]["status"]
    keys.press("take")
    die.sendall(b"D1\n")
    until(lambda: keys.words("prompt") == "A throw waits at the console")
    assert keys.meaning("prompt") == "attention"
    keys.press("take", "move_2")
    assert "just changed" in keys.ask(press=["take"])["variables"]["status"]
    assert peer.state(main.address)["pending"] == 2


def test_a_demonstration_is_marked_and_cutting_into_it_takes_two_presses(console, deck, peer):
    main = console("main", "--live")
    play(peer, main, *TO_A_DEMONSTRATION)
    keys = deck(main.address)
    keys.shows("status", "DEMO")
    assert keys.words("bank") == "DEMO Bank $17,000"
    assert [keys.meaning(key) for key in ("status", "bank", "demo")] == ["practice"] * 3
    state = peer.state(main.address)
    for key in ("stand_by", "slate", "recap", "next_game"):
        keys.ask(press=[key, key])  # A double press is one press.
        assert (keys.meaning(key), keys.words("prompt")) == ("confirm", "That cuts into the demo")
    keys.ask(run=[{"actionId": "start_chest", "options": {"contestant": "Kim Example"}}])
    assert peer.state(main.address) == state
    until(lambda: keys.ask(press=["next_game"])["variables"]["contestant"] == "Alex Example")
    assert keys.meaning("bank") is None


def test_a_first_press_is_forgotten_when_the_game_moves_on(console, deck, peer):
    main = console("main", "--live")
    play(peer, main, *TO_A_DEMONSTRATION)
    keys = deck(main.address)
    keys.shows("status", "DEMO")
    keys.ask(stop_time=True, press=["next_game"])
    assert keys.meaning("next_game") == "confirm"
    play(peer, main, ["roll", 4], ["take"])
    until(lambda: keys.meaning("next_game") is None)


def test_words_stay_whole_and_no_key_shows_an_address(console, deck, peer):
    """Companion breaks a word that is wider than 67.7 pixels, and draws a size 1.26 pixels high."""
    ems_in_companions_font = {"CONSOLE": 4.89, "Boardwalk": 4.67, "Bartholomew": 5.84, "00:00:00": 3.9}
    main = console("main")
    play(peer, main, ["start/boardwalk", "Bartholomew Featherstonehaugh"], *TO_THE_OFFER, ["continue"], ["take"])
    play(peer, main, ["roll", 2])
    keys = deck(main.address)
    keys.shows("take", "Boardwalk")
    assert (keys.words("contestant"), keys.words("prompt")) == ("Bartholomew Featherston…", "TAKE, or reject")
    faces = list(keys.ask()["keys"].values())
    kill(main)
    keys.shows("status", "NO CONSOLE")
    faces += keys.ask()["keys"].values()
    for word, ems in ems_in_companions_font.items():
        (size,) = [face["size"] for face in faces if word in re.sub(r"\d", "0", face["text"]).split()]
        assert ems * size * 1.26 <= 67.7, word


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
    assert keys.meaning("status") == "bad"
    take_over(spare)
    assert keys.shows("status", "Spare LIVE")["contestant"] == "Sam Example"
    assert [keys.meaning(key) for key in ("status", "hold")] == ["on-air", "held"]
    keys.press("resume", "move_4")


def test_there_is_an_action_for_every_command_and_all_that_was_released_is_still_there(deck):
    told = deck("not an address").ask()
    assert told["status"] == "bad_config"
    # Its own TAKE is take-at, each move's number is an option, and it subscribes by itself.
    others = {addresses.TAKE_AT, addresses.SUBSCRIBE, addresses.MONITOR}
    commands = {address for address in COMMAND_ADDRESSES - others if not address.endswith("/N")}
    ids = {address.removeprefix("/studio/").replace("/", "_") for address in commands}
    assert set(told["actions"]) == ids | {"move", "mute_or_unmute"}
    released = (
        "can can_roll can_pick pending stakes card hold cleared muted locked live rehearsal on_spare lost refused"
    )
    assert set(told["feedbacks"]) >= set(released.split())
    page = (CHECKOUT / "docs/companion.md").read_text("utf-8")
    documented = re.findall(r"`(\w+)`", re.search(r"(?m)^\| Variables \|.*", page)[0])
    assert {re.sub(r"\d+", "N", name) for name in told["variables"]} == set(documented)


def test_the_page_fills_a_deck_and_has_a_key_that_changes_page(built):
    rows = json.loads(next(built.glob("*.companionconfig")).read_bytes())["page"]["controls"].values()
    assert [control["type"] for row in rows for control in row.values()] == ["pageup", *["button"] * 31]


def test_the_console_saves_the_files_that_were_built(built, tmp_path, monkeypatch):
    monkeypatch.setattr(stream_deck, "BUILT_FOLDER", tmp_path)
    assert not stream_deck.has_stream_deck_files()
    with pytest.raises(Refused, match=r"run\.py companion"):
        stream_deck.save_stream_deck_files(tmp_path)
    monkeypatch.setattr(stream_deck, "BUILT_FOLDER", built)
    with pytest.raises(Refused, match="not a folder"):
        stream_deck.save_stream_deck_files(tmp_path / "pulled stick")
    saved = stream_deck.save_stream_deck_files(tmp_path)
    assert [file.suffix for file in saved] == [".tgz", ".companionconfig"]
    assert [file.read_bytes() for file in saved] == [(built / file.name).read_bytes() for file in saved]
