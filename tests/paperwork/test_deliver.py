import csv
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import av
import pytest
from click.testing import CliRunner

from studio.common.errors import Refused
from studio.common.processes.child_process import ChildProcess, studio_command
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import StepsDone, read_messages
from studio.common.timecode import JamSync
from studio.paperwork.editor import disk_space
from studio.paperwork.editor.package_folder import draft_package
from studio.paperwork.editor.selection import select
from studio.show.asides import Note
from studio.show.commands import Press
from studio.show.console_commands import EndPickUp, PickUp, SetClock
from studio.show.rulings import ThrowOut
from tests.support import children_of, is_running, studio, until
from tests.taping import Taping
from ui.cli import deliver as deliver_module
from ui.cli.delivering import render_process
from ui.cli.render import render

FORKED = Path(__file__).parents[1] / "fixtures/format-1-forked"
SMALL = ("--size=64x36", "--layout=host")


@pytest.fixture
def show(tmp_path, closing):
    """Episode 101 is one short game on Monday, and episode 102 is on Tuesday."""
    (tmp_path / "show").mkdir()
    taping = closing(Taping(tmp_path / "show"))
    taping.start("boardwalk", "../Zoë: Example", "101")
    taping.do(ThrowOut(by="Pat", why="Wrong contestant"))
    taping.wait(24 * 3600)
    taping.start("chest", "Alex Example", "102")
    taping.play("1 stop")
    return taping


@pytest.fixture
def deliver(show, tmp_path, monkeypatch):
    """Runs the command in this process, which must keep its own priority and signals."""
    monkeypatch.setattr(deliver_module, "give_way_to_the_show", lambda: None)
    monkeypatch.setattr(deliver_module, "stop_tidily_when_asked", lambda: None)

    def run(*arguments):
        arguments = [f"--show={tmp_path / 'show'}", f"--out={tmp_path / 'edit/package'}", *arguments]
        return CliRunner().invoke(deliver_module.deliver, arguments, standalone_mode=False, catch_exceptions=False)

    return run


@pytest.fixture
def rendering_here(qapp, monkeypatch):
    """Starting a process for each file would take most of the test's time."""

    def run_render(arguments, out, watch, warn):
        result = CliRunner().invoke(render, [*arguments, f"--out={out}"], standalone_mode=False, catch_exceptions=False)
        assert result.stderr == ""
        watch(1)

    monkeypatch.setattr(deliver_module, "run_render", run_render)


def test_an_episodes_package(deliver, tmp_path):
    result = deliver("--episode=101", *SMALL)
    package = tmp_path / "edit/package"
    assert "1 game of episode 101" in result.stdout
    assert list(package.parent.iterdir()) == [package]
    media = [f"game-001-Zoë-Example-VOIDED{ending}" for ending in (".mov", "-review.mp4", ".wav")]
    papers = ["as-run.csv", "contents.txt", "markers-avid.txt", "markers.edl", "markers.xml"]
    assert sorted(path.name for path in package.iterdir()) == sorted(media + papers)
    contents = (package / "contents.txt").read_text("utf-8")
    for name, codec in zip(media, ("prores", "h264", "pcm"), strict=True):
        assert f"10:00:00:00  {name}" in contents
        with av.open(str(package / name)) as file:
            assert file.streams[0].codec_context.name.startswith(codec)
            assert [video.metadata["timecode"] for video in file.streams.video] in ([], ["10:00:00:00"])
    with (package / "as-run.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["kind"] for row in csv.DictReader(file)] == ["start", "void"]
    assert not [name for name in papers if "Alex" in (package / name).read_text("utf-8")]


@pytest.mark.usefixtures("rendering_here")
def test_a_jump_in_timecode_and_a_late_pick_up_each_get_a_part_that_is_in_sync(deliver, show, tmp_path):
    beat = show.view["seq"]
    show.do(SetClock(JamSync(show.wall, "01:00:00:00")), Press.DEMO)
    show.wait(2 * 3600)
    show.do(PickUp(beat, "Pat", "Soft focus"))
    deliver("--episode=102", "--without=clip", "--without=review")
    starts = {}
    for path in tmp_path.glob("edit/package/*.wav"):
        with av.open(str(path)) as sound:
            starts[path.stem] = time.strftime(
                "%H:%M:%S:00", time.gmtime(int(sound.metadata["time_reference"]) / 48_000)
            )
    stem = "game-002-Alex-Example"
    assert starts == {stem: "10:00:02:00", f"{stem}-part-2": "01:00:01:00", f"{stem}-part-3": "03:00:03:00"}
    contents = (tmp_path / "edit/package/contents.txt").read_text("utf-8")
    assert all(f"{start}  {name}.wav" in contents for name, start in starts.items())


def test_a_stop_down_adds_only_its_sound_to_the_estimate(deliver, show):
    show.start("boardwalk", "Sam Example", "103")
    show.do(Press.HOLD)
    show.wait(3600)
    show.do(Press.RESUME)
    gigabytes = float(deliver("--episode=103", "--estimate").stdout.split()[-2])
    assert 2 < gigabytes < 8  # An hour of moving pictures would be over 100.


def test_only_an_estimate_can_do_without_a_folder(show, tmp_path):
    show.start("boardwalk", "Sam Example", "103")
    assert "about" in studio("deliver", "--show", tmp_path / "show", "--estimate").stdout
    refused = studio("deliver", "--show", tmp_path / "show")
    assert refused.returncode == 2 and "Give a new one with --out" in refused.stderr


def test_a_walk_on_goes_with_the_episode_that_the_day_sheet_counts_it_in(tmp_path, closing):
    taping = closing(Taping(tmp_path, begins="2026-03-02T10:00:00+00:00"))
    for name, episode in (("Booked Example", "101"), ("Walk-on Example", "")):
        taping.start("boardwalk", name, episode)
        taping.play("6 5 stop")
    assert len(select(taping.ledger(), episode="101").games) == 2


def test_a_pick_up_goes_with_its_own_episode_and_with_the_day_on_which_it_was_shot(tmp_path, closing):
    taping = closing(Taping(tmp_path, begins="2026-03-02T23:59:55+00:00"))
    taping.start("boardwalk", "Monday Example", "101")
    taping.play("6 5 stop")
    beat = taping.view["seq"]
    taping.wait(10 * 3600)
    taping.start("boardwalk", "Tuesday Example", "102")
    taping.do(PickUp(beat, "Pat", "Soft focus"), EndPickUp(), Note("Back"))
    ledger = taping.ledger()

    def last_kinds(**choice):
        return [line.kind for line in select(ledger, **choice).lines][-4:]

    assert last_kinds(episode="101") == last_kinds(day="2026-03-02") == ["propose", "take", "pickup", "end-pickup"]
    assert last_kinds(episode="102") == ["start", "note"]
    assert last_kinds(day="2026-03-03") == ["start", "pickup", "end-pickup", "note"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--episode=7"], "Use one of: 101, 102"),
        (["--day=monday"], "Use one of: 2026-03-02, 2026-03-03"),
        (["--day=2026-03-02", "--episode=101"], "only one"),
        (["--theme=nowhere"], "no theme"),
        (["--layout=round"], "round"),
    ],
)
def test_bad_input_writes_nothing(deliver, tmp_path, arguments, words):
    with pytest.raises(Refused, match=words):
        deliver(*arguments)
    assert not (tmp_path / "edit").exists()


def test_a_folder_that_is_in_use_is_left_alone(deliver, tmp_path):
    deliver("--without=clip", "--without=review", "--without=sound")
    with pytest.raises(Refused, match="is there already"):
        deliver()
    assert (tmp_path / "edit/package/markers.edl").exists()


def test_what_a_power_cut_left_is_removed_and_a_package_being_written_is_not(tmp_path):
    abandoned = tmp_path / ".unfinished-0"
    abandoned.mkdir()
    (abandoned / "package.lock").touch()
    with draft_package(tmp_path / "one"), draft_package(tmp_path / "other"):
        pass
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["one", "other"]


def test_a_record_in_doubt_gets_no_package(deliver, tmp_path):
    shutil.copytree(FORKED, tmp_path / "forked")
    result = deliver(f"--show={tmp_path / 'forked/spare'}")
    assert result.return_value == 1
    assert "No package was written. IN DOUBT" in result.stderr
    assert not (tmp_path / "edit").exists()


@pytest.mark.parametrize(("frees", "words"), [([10**7], "needs about"), ([10**12, 10**12, -1], "was given up")])
def test_the_journals_disk_is_never_filled(deliver, tmp_path, monkeypatch, frees, words):
    usage = shutil.disk_usage(tmp_path)
    to_come = iter(frees)

    def disk_usage(_):
        return usage._replace(free=disk_space.KEPT_FOR_THE_JOURNAL + next(to_come, frees[-1]))

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    with pytest.raises(Refused, match=f"{words}.*2.0 GB must stay free for the journal"):
        deliver()
    assert not list(tmp_path.glob("edit/*"))


@pytest.mark.linux("/proc")
def test_it_renders_at_the_lowest_priority_and_cancel_leaves_nothing(show, tmp_path):
    command = studio_command("deliver", f"--show={tmp_path / 'show'}", f"--out={tmp_path / 'edit/package'}", *SMALL)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert isinstance(next(read_messages(process.stdout)), StepsDone)
        until(lambda: children_of(process))  # The first progress is that of checking the record.
        (renderer,) = children_of(process)
        assert os.getpriority(os.PRIO_PROCESS, renderer) >= os.getpriority(os.PRIO_PROCESS, 0) + 10
        assert [path.name[:12] for path in tmp_path.glob("edit/*")] == [".unfinished-"]
        process.communicate()
    assert process.returncode == 130
    until(lambda: not is_running(renderer))
    assert not list(tmp_path.glob("edit/*"))


@pytest.fixture
def renderers(monkeypatch):
    """Makes the first renderers freeze with a file half written. The one after them is real."""

    def freeze_first(count):
        script = "import pathlib, sys, time; pathlib.Path(sys.argv[-1][6:]).with_name('.half').touch(); time.sleep(600)"
        programs = iter([[sys.executable, "-c", script]] * count)

        def start(command, patience):
            frozen = next(programs, None)
            return (
                ChildProcess([*frozen, command[-1]], Patience(0.5, 30)) if frozen else ChildProcess(command, patience)
            )

        monkeypatch.setattr(render_process, "ChildProcess", start)

    return freeze_first


@pytest.mark.linux("the states of processes")
def test_a_frozen_renderer_is_started_again_and_its_half_file_is_not_delivered(deliver, renderers, tmp_path):
    renderers(1)
    result = deliver("--episode=101", "--without=clip", "--without=review", *SMALL)
    assert "froze, so it was started again" in result.stderr
    assert len(list(tmp_path.glob("edit/package/**/*.wav"))) == 1
    assert not list(tmp_path.glob("edit/package/**/.*"))


@pytest.mark.linux("the states of processes")
def test_a_renderer_that_freezes_again_ends_the_delivery(deliver, renderers, tmp_path):
    renderers(2)
    with pytest.raises(Refused, match="froze on a second try, so nothing was written"):
        deliver("--episode=101", *SMALL)
    assert not list(tmp_path.glob("edit/*"))
