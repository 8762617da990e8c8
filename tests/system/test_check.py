from tests.processes import LOCAL
from tests.support import WatchedDevice, assert_refused, studio


def verdicts(result):
    return {line[6:].partition(": ")[0]: line[:4] for line in result.stdout.splitlines()}


def test_a_good_set_up_passes_and_nothing_is_written(launch, closing, tmp_path):
    board = launch("board", *LOCAL, "--screen", "none", "--name", "Wall")
    device = closing(WatchedDevice())
    flags = ("check", "--show", tmp_path / "new", *LOCAL, "--send", board.address, "--device", device.url)
    result = studio(*flags)
    assert (result.returncode, "FAIL" in verdicts(result).values()) == (0, False)
    assert {verdicts(result)[name] for name in ("Settings", "Disk", "OSC port", "Wall", "Theme")} == {"pass"}
    assert list(tmp_path.iterdir()) == []
    simulator = device.url.rpartition("/")[2]
    assert (verdicts(result)[simulator], verdicts(studio(*flags, "--live"))[simulator]) == ("note", "FAIL")


def test_each_fault_is_named_and_fails_it(tmp_path, peer):
    (tmp_path / "show.toml").write_text('[rules]\nchest = "gone.toml"')
    (tmp_path / "live.sqlite").write_text("garbage")
    taken = ("--listen", peer.address, "--send", peer.address)
    result = studio("check", "--show", tmp_path, *taken, "--device", "ttyNONE")
    failed = {name for name, verdict in verdicts(result).items() if verdict == "FAIL"}
    assert (result.returncode, failed) == (1, {"Rules for chest", "Live journal", "OSC port", "ttyNONE", "Boards"})
    (tmp_path / "show.toml").write_text("reveal = 1")
    assert_refused(studio("check", "--show", tmp_path), "reveal_ms")


def test_it_leaves_a_running_consoles_devices_alone(launch, closing, tmp_path, peer):
    launch("console", "--headless", "--show", tmp_path, *LOCAL, "--send", peer.address)
    device = closing(WatchedDevice())
    result = studio("check", "--show", tmp_path, "--send", peer.address, "--device", device.url)
    assert (verdicts(result)["Ports and devices"], device.greeted) == ("note", False)
