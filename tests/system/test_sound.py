"""A real sound server, with two devices that can be recorded."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from studio.settings.theme_files import DEFAULT
from tests.processes import sound_server
from tests.support import PATIENCE, STUDIO, children_of, is_running, played, until

LOCAL = ("board", "--listen", "127.0.0.1:0", "--screen", "none")
TENTH = 4800  # of a second, in samples


@pytest.fixture
def speakers(tmp_path):
    with sound_server(tmp_path) as env:
        yield env


@pytest.mark.linux("PulseAudio")
def test_a_beat_sounds_on_the_chosen_device_at_its_level_but_not_on_joining_or_muted(speakers, spawn, launch, peer):
    recorder = spawn(
        "parec", "-d", "Floor.monitor", "--format=s16le", "--rate=48000", "--latency-msec=20", env=speakers
    )
    board = launch(*LOCAL, "--sound", "floor", "--level", "-3", env=speakers)
    until(lambda: peer.query(board.address)["sound"])

    def peak(tenths):
        return np.abs(np.frombuffer(recorder.stdout.buffer.read(4 * TENTH * tenths), "<i2")).max() / 32767

    def silent_for_two_seconds():
        os.set_blocking(recorder.stdout.fileno(), False)
        backlog = recorder.stdout.buffer.read() or b""
        os.set_blocking(recorder.stdout.fileno(), True)
        return not any(backlog) and peak(20) == 0

    peer.show(board.address, played("chest", "5 stop") | {"seq": 1, "beat_id": 1})
    assert silent_for_two_seconds()
    peer.show(board.address, played("boardwalk") | {"seq": 2, "beat_id": 2, "mute": True})
    assert silent_for_two_seconds()
    peer.show(board.address, played("chest", "5 stop") | {"seq": 2, "beat_id": 1, "cause": "ruling", "mute": True})
    assert peak(5) == 0
    peer.show(board.address, played("chest", "5 continue") | {"seq": 3, "beat_id": 3, "level": -6, "hold": True})
    peaks = (peak(1) for _ in range(10 * PATIENCE))
    first = next(loudest for loudest in peaks if loudest)
    in_the_file = np.abs(soundfile.read(DEFAULT / "sounds" / "continue.ogg")[0]).max()
    assert 20 * np.log10(max(first, peak(10)) / in_the_file) == pytest.approx(-3 - 6, abs=0.5)


@pytest.mark.linux("PulseAudio")
def test_the_line_check_can_audition_a_sound(speakers, spawn, launch, peer):
    recorder = spawn("parec", "-d", "Desk.monitor", "--format=s16le", "--latency-msec=20", env=speakers)
    board = launch(*LOCAL, "--sound", "desk", env=speakers)
    until(lambda: peer.query(board.address)["sound"])
    for seq, name in enumerate(("", "win")):
        peer.show(board.address, played("chest", "5 stop") | {"seq": seq, "audition": name})
    assert any(any(recorder.stdout.buffer.read(4 * TENTH)) for _ in range(10 * PATIENCE))


@pytest.mark.linux("PulseAudio")
def test_a_bed_plays_on_joining_returns_to_a_device_that_dropped_out_and_stops_for_a_hold(
    speakers, spawn, launch, peer
):
    def pactl(*words):
        return subprocess.run(["pactl", *words], env=speakers, capture_output=True, text=True, check=True).stdout

    def tenths_of(device):
        recorder = spawn("parec", "-d", f"{device}.monitor", "--format=s16le", "--latency-msec=20", env=speakers)
        return (any(recorder.stdout.buffer.read(4 * TENTH)) for _ in range(10 * PATIENCE))

    floor = tenths_of("Floor")
    board = launch(*LOCAL, "--sound", "floor", env=speakers)
    offer = played("chest", "5")
    peer.show(board.address, offer)
    assert any(floor)

    modules = pactl("list", "short", "modules").splitlines()
    pactl("unload-module", next(line.split()[0] for line in modules if "Floor" in line))
    until(lambda: "floor" in peer.query(board.address)["fault"].casefold())
    until(lambda: pactl("list", "short", "sink-inputs") == "")  # It has not moved to the other device.
    pactl(
        "load-module", "module-null-sink", "sink_name=Floor", "norewinds=1", "sink_properties=device.description=Floor"
    )
    floor = tenths_of("Floor")
    assert any(floor)

    peer.show(board.address, offer | {"seq": 9, "hold": True})
    assert not all(floor)


@pytest.mark.linux("PulseAudio")
def test_the_sound_returns_after_its_process_or_its_server_dies_and_never_outlives_its_board(tmp_path, launch, peer):
    def sound_process():
        (pid,) = [pid for pid in children_of(board) if b"device_player" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        return pid

    with sound_server(tmp_path) as speakers:
        board = launch(*LOCAL, "--sound", env=speakers)
        until(lambda: peer.query(board.address)["sound"])
        libraries = Path(f"/proc/{sound_process()}/maps").read_text()
        assert "libQt6" not in libraries and "pydantic" not in libraries  # They would treble its memory.
        os.kill(sound_process(), signal.SIGKILL)
        until(lambda: "The sound stopped" in peer.query(board.address)["fault"])
        until(lambda: peer.query(board.address)["sound"])
    until(lambda: "no audio device" in peer.query(board.address)["fault"])
    assert not peer.query(board.address)["sound"]
    with sound_server(tmp_path):
        until(lambda: peer.query(board.address)["sound"])
        last_process = sound_process()
        board.kill()
        until(lambda: not is_running(last_process))


@pytest.mark.linux("PulseAudio")
def test_a_clip_plays_from_any_time(speakers, spawn):
    recorder = spawn("parec", "-d", "Desk.monitor", "--format=s16le", "--rate=48000", "--latency-msec=20", env=speakers)
    script = """
from PySide6.QtCore import QCoreApplication
from tests.processes import sound_server
from tests.support import played
from ui.graphics.clip import Clip
from ui.graphics.theme.reading import read_theme
from studio.settings.theme_files import DEFAULT
from ui.outputs.audio.clip_sound import ClipSound
application, theme, sound = QCoreApplication(), read_theme(DEFAULT), ClipSound()
clip = Clip([played("chest", "5 continue 1") | {"beat": "win", "reveal_ms": 60_000}], theme.design.timings)
sound.play(theme, clip, 0)
sound.play(theme, clip, 60)
application.exec()
"""
    spawn(sys.executable, "-c", script, env=speakers)
    tenths = (np.frombuffer(recorder.stdout.buffer.read(4 * TENTH), "<i2") for _ in range(10 * PATIENCE))
    assert any(tenth.max() > 8000 for tenth in tenths)  # Only the win is that loud.


@pytest.mark.linux("PulseAudio")
def test_only_one_board_plays_and_another_takes_over_when_it_goes(speakers, launch, peer):
    first = launch(*LOCAL, "--sound", env=speakers)
    until(lambda: peer.query(first.address)["sound"])
    second = launch(*LOCAL, "--sound", env=speakers)
    until(lambda: "Another board" in peer.query(second.address)["fault"])
    assert not peer.query(second.address)["sound"]
    first.kill()
    until(lambda: peer.query(second.address)["sound"])


def test_with_no_audio_device_there_is_a_warning_and_a_working_show(launch, peer):
    board = launch(*LOCAL, "--sound")
    until(lambda: "no audio device" in peer.query(board.address)["fault"])
    assert peer.query(board.address)["off_air"] is False
    for moves in ("", "6"):
        view = played("boardwalk", moves)
        assert peer.show(board.address, view)["seq"] == view["seq"]


@pytest.mark.linux("an X server")
def test_the_preview_plays_the_sound_of_the_moment_that_is_clicked(speakers, desktop, spawn):
    env = speakers | {name: desktop[name] for name in ("DISPLAY", "QT_QPA_PLATFORM")}
    recorder = spawn("parec", "-d", "Desk.monitor", "--format=s16le", "--rate=48000", "--latency-msec=20", env=env)
    tenths = (any(recorder.stdout.buffer.read(4 * TENTH)) for _ in range(20 * PATIENCE))
    spawn(*STUDIO, "preview", env=env)
    subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Preview"], env=env, check=True)
    third_moment = ("100", "145")
    subprocess.run(["xdotool", "mousemove", *third_moment, "click", "1", "key", "space"], env=env, check=True)
    assert any(tenths)
