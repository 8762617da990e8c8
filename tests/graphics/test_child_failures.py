"""The converter, the drawing process, the sound process and a window's command, when their child fails."""

import io
import os
import signal
import sys

import psutil
import pytest
from PIL import Image

from studio.common.errors import Refused
from studio.common.processes.watchdog import Patience
from tests.support import PATIENCE, until
from tests.videos import numbered, write_video
from ui.graphics.art import drawing_process
from ui.graphics.art.drawing_process import DrawingProcess, Order
from ui.graphics.theme.reading import read_theme
from ui.graphics.video import converter as converter_module
from ui.graphics.video.converter import Converter
from ui.outputs.audio.sound_process import SoundProcess
from ui.widgets.threads import child_command
from ui.widgets.threads.child_command import ChildCommand

IMPATIENT = Patience(idle_seconds=1, busy_seconds=PATIENCE)
SQUARE = Order(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>', 2, 2, False
)


def child_running(word):
    def find():
        return [
            child for child in psutil.Process().children() if child.status() != "zombie" and word in child.cmdline()
        ]

    return until(find)[0]


@pytest.fixture
def no_program(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))


@pytest.fixture
def video(theme, monkeypatch, tmp_path):
    monkeypatch.setenv("MMC_STUDIO_CACHE_FOLDER", str(tmp_path / "cache"))
    write_video(theme() / "art/sting-lose", numbered(3, alpha=128), "prores")
    return read_theme(theme()).videos["sting-lose"]


@pytest.mark.posix("signals")
@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGSTOP"])
def test_a_converter_that_is_killed_or_frozen_is_started_again(video, monkeypatch, signal_name):
    monkeypatch.setattr(converter_module, "_PATIENCE", IMPATIENT)
    converter = Converter([video])
    child_running("convert").send_signal(signal.Signals[signal_name])
    assert converter.finished.wait(4 * PATIENCE)  # It gives way to every other process.
    assert (list(converter.copies), converter.fault) == (["sting-lose"], "")


def test_a_converter_that_keeps_failing_does_not_blame_the_disk(video, no_program):
    converter = Converter([video])
    assert converter.finished.wait(PATIENCE)
    assert "in 3 tries: the converter could not be started" in converter.fault


@pytest.mark.posix("signals")
def test_a_frozen_drawing_process_is_replaced(monkeypatch):
    monkeypatch.setattr(drawing_process, "_PATIENCE", IMPATIENT)
    process = DrawingProcess()
    first = process.draw(SQUARE)
    os.kill(process._child.pid, signal.SIGSTOP)
    assert process.draw(SQUARE).png == first.png != b""


@pytest.mark.posix("signals")
def test_an_idle_drawing_process_ends(monkeypatch):
    monkeypatch.setattr(drawing_process, "_IDLE_SECONDS", 0.2)
    process = DrawingProcess()
    others = set(psutil.Process().children())
    process.draw(SQUARE)
    until(lambda: set(psutil.Process().children()) <= others)


def test_a_drawing_process_that_cannot_start_does_not_blame_the_picture(no_program):
    with pytest.raises(Refused, match="the process that draws them could not be started"):
        DrawingProcess().draw(SQUARE)


def test_a_sound_process_that_cannot_start_says_why(qapp, no_program, closing):
    sound = closing(SoundProcess("default", 0, lambda: None))
    assert "could not be started" in until(lambda: sound.fault)


@pytest.fixture
def job(qtbot):
    job = ChildCommand()
    qtbot.addWidget(job)
    return job


def test_a_command_that_cannot_start_says_why_and_is_no_longer_busy(job, qtbot, no_program):
    job.start(["verify"], "Checking the record")
    qtbot.waitUntil(lambda: not job.doing, timeout=PATIENCE * 1000)
    assert "Checking the record did not finish, because its process could not be started" in job.note.text()


@pytest.mark.posix("signals")
def test_a_frozen_command_is_ended(job, qtbot, monkeypatch):
    monkeypatch.setattr(child_command, "_PATIENCE", IMPATIENT)
    job.start(["verify"], "Checking the record")
    os.kill(job._child.pid, signal.SIGSTOP)
    qtbot.waitUntil(lambda: not job.doing, timeout=PATIENCE * 1000)
    assert job.note.text() == "Checking the record did not finish, because its process froze. Try again."


def test_an_answer_that_nobody_waited_for_is_not_taken_for_the_next_pictures(monkeypatch):
    def fail(child):
        raise OSError(22, "Invalid function")

    process = DrawingProcess()
    process.draw(SQUARE)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="Invalid function"):
        patch.setattr(drawing_process.ChildProcess, "receive", fail)
        process.draw(SQUARE)
    assert Image.open(io.BytesIO(process.draw(SQUARE._replace(width=6)).png)).size == (6, 2)
