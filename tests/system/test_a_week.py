"""A taping week from windows alone: real processes on a real X server, worked by keys."""

import contextlib
import os
import subprocess

import pytest

from studio.journal.show_folder import is_in_use
from studio.osc.board.poller import BoardPoller
from studio.settings.show_settings import load_settings
from tests.ordeals import RealLookingDevice
from tests.processes import LOCAL
from tests.support import PATIENCE, STUDIO, Peer, entries_in, free_address, pick, studio, until


class Desk:
    """One machine's screen and keyboard."""

    def __init__(self, spawn, environment, home):
        home.mkdir()
        self._spawn = spawn
        self.environment = environment | {"HOME": str(home), "MMC_STUDIO_CONFIG_FOLDER": str(home / "config")}

    def start(self):
        self.process = self._spawn(*STUDIO, env=self.environment)
        self.focus("^mmc-studio$")

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE, capture_output=True)

    def _window(self, title):
        """Windows of other processes may have the same title."""
        return "--all", "--onlyvisible", "--pid", str(self.process.pid), "--name", title

    def focus(self, title):
        self.xdotool("search", "--sync", *self._window(title), "windowfocus", "--sync")

    def keys(self, names):
        self.xdotool("key", "--delay", 60, *names.split())

    def name_a_file(self, title, path):
        self.focus(title)
        self.keys("ctrl+a")
        self.xdotool("type", path)
        self.keys("Return")

    def press_until(self, title, names, condition):
        """A page that is still being made, or a first press, does nothing. So the keys are pressed until they work."""

        def press():
            if not condition():
                with contextlib.suppress(subprocess.CalledProcessError):  # The window has just been replaced.
                    self.xdotool("search", *self._window(title), "windowfocus", "--sync")
                    self.xdotool("key", "--delay", 250, *names.split(), "sleep", 0.3)
            return condition()

        until(press)

    def opens(self, title):
        search = ["xdotool", "search", *self._window(title)]
        return lambda: subprocess.run(search, env=self.environment, capture_output=True).returncode == 0


@pytest.fixture
def desk(spawn, desktop, tmp_path):
    return lambda name: Desk(spawn, desktop, tmp_path / name)


@pytest.mark.linux("a system that can lack a display")
def test_with_no_display_studio_prints_its_help():
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    result = studio(env=environment)
    assert (result.returncode, "rehearse" in result.stderr) == (2, True)


def test_a_console_with_no_show_named_finds_the_one_that_died_live(launch, peer, tmp_path):
    flags = ("console", "--headless", *LOCAL, "--send", peer.address)
    first = launch(*flags, "--show", tmp_path / "monday", "--live")
    peer.ask(first.address, "/studio/start/boardwalk", "Alex Example")
    first.kill()
    first.wait()
    assert pick(peer.state(launch(*flags).address), "mode contestant") == ("live", "Alex Example")


@pytest.mark.linux("an X server")
def test_a_week(desk, closing, peer, tmp_path):
    lights, device = closing(Peer()), closing(RealLookingDevice())
    console = free_address()
    boards = [free_address(), free_address()]
    (tmp_path / "share").mkdir()
    (tmp_path / "template").mkdir()
    # The ports are the test's own, which a new show's defaults would not be. test_setting_up.py fills in the forms.
    (tmp_path / "template/show.toml").write_text(
        f'mirror = "{tmp_path}/share/first.mirror"\n[osc]\nlisten = "{console}"\nsend = []\n'
        + "".join(f'[[board]]\nlisten = "{board}"\nscreen = "none"\nsize = "720p"\n' for board in boards)
        + f'[[device]]\nurl = "{device.url}"\n[destination.lights]\naddress = "{lights.address}"\n'
        + '[[cue]]\non = "start"\nto = "lights"\nsend = "/go"'
    )
    monday, tuesday, kit = tmp_path / "monday", tmp_path / "tuesday", tmp_path / "stick.spare-kit"
    assert studio("init", monday, "--like", tmp_path / "template").returncode == 0

    main = desk("main")
    main.start()
    main.keys("alt+a")
    main.name_a_file("Open a show", monday)
    main.focus("Rehearsal console")
    main.press_until("console", "ctrl+o alt+g", main.opens("LIVE console"))
    board_pids = [until(lambda board=board: ack_of(board))["pid"] for board in boards]

    main.focus("LIVE console")
    main.xdotool("key", "ctrl+s", "sleep", 1, "key", "--delay", 60, *["Down"] * 12, "sleep", 0.5, "key", "alt+p")
    main.xdotool("type", "an example phrase\tan example phrase")
    main.keys("alt+k")
    main.name_a_file("kit", kit)
    until(kit.exists)

    spare = desk("spare")
    spare.start()
    spare.keys("alt+s")
    spare.focus("Be the spare")
    spare.keys("alt+k")
    spare.xdotool("type", f"{kit}\tan example phrase")
    spare.keys("Return")
    spare.press_until("Be the spare", "alt+o", lambda: (tmp_path / "spare/monday spare/show.toml").exists())
    spare.focus("Spare console")
    spare_console = load_settings(tmp_path / "spare/monday spare").osc.listen

    main.focus("LIVE console")
    main.keys("Escape Escape F2")
    main.xdotool("type", "Alex Example")
    main.keys("F5")
    assert until(lights.waiting) == [("/go",)]
    device.die(6)
    main.press_until("LIVE console", "space", lambda: peer.state(console)["bank"] == 6000)
    until(lambda: peer.ask(spare_console, "/studio/ping")["seq"] == peer.state(console)["seq"])

    main.process.kill()
    main.process.wait()
    main.start()
    main.keys("Return")
    main.focus("LIVE console")
    assert pick(peer.state(console), "contestant bank hold") == ("Alex Example", 6000, True)
    main.keys("F10")
    main.press_until("LIVE console", "space", lambda: peer.state(console)["phase"] == "input")
    main.keys("5")  # Once only, since a digit that is repeated is taken for a word.
    until(lambda: peer.state(console)["pending"] == 5)
    main.press_until("LIVE console", "space", lambda: peer.state(console)["bank"] == 17_000)
    main.press_until("LIVE console", "space", lambda: peer.state(console)["phase"] == "offer")
    device.press(11)
    main.press_until("LIVE console", "space", lambda: peer.state(console)["winnings"] == 17_000)

    main.press_until("LIVE console", "ctrl+p alt+n", main.opens("Back the show up"))
    main.name_a_file("Back the show up", tmp_path / "monday.zip")
    until((tmp_path / "monday.zip").exists)
    assert "17000" in (monday / "paperwork/prizes.csv").read_text("utf-8")

    main.press_until("LIVE console", "ctrl+o alt+l", main.opens("new show"))
    main.name_a_file("new show", tuesday)
    main.focus("Rehearsal console")
    main.press_until("console", "ctrl+o alt+g", main.opens("LIVE console"))
    state = peer.state(console)
    until(lambda: all(ack_of(board)["show"] == state["show"] for board in boards))
    assert (state["contestant"], [ack_of(board)["pid"] for board in boards]) == ("", board_pids)
    assert entries_in(tuesday / "live.sqlite") == []
    until(lambda: len(list((tmp_path / "share").glob("*.mirror"))) == 2)

    until(lambda: is_in_use(tmp_path / "spare/tuesday spare"))
    assert not is_in_use(tmp_path / "spare/monday spare")
    spare.press_until("Spare console", "ctrl+o", spare.opens("^mmc-studio$"))


def ack_of(board):
    """None if it is not there yet."""
    with contextlib.closing(BoardPoller([board])) as poller:
        ack = poller.wait(0.3).get(board)
    return ack.model_dump() if ack else None
