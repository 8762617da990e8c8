"""A real sound server, with two devices that can be recorded."""

import os
import subprocess

import numpy as np
import pytest

from tests.support import PATIENCE, played, until

LOCAL = ("board", "--listen", "127.0.0.1:0", "--screen", "none")
TENTH = 4800  # of a second, in samples


@pytest.fixture
def speakers(spawn, tmp_path):
    env = os.environ | {
        "PULSE_SERVER": f"unix:{tmp_path}/pulse",
        "HOME": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path / "run"),
    }
    (tmp_path / "run").mkdir()
    sinks = [
        f"module-null-sink sink_name={name} rate=48000 sink_properties=device.description={name}"
        for name in ("Desk", "Floor")
    ]
    modules = [f"module-native-protocol-unix socket={tmp_path}/pulse auth-anonymous=1", *sinks]
    spawn(
        "pulseaudio", "-n", "--exit-idle-time=-1", "--log-level=0", *(f"--load={module}" for module in modules), env=env
    )
    until(lambda: b"Floor" in subprocess.run(["pactl", "list", "short", "sinks"], env=env, capture_output=True).stdout)
    return env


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

    peer.show(board.address, played("boardwalk", "6 5 stop") | {"seq": 1, "beat_id": 1})
    assert silent_for_two_seconds()
    peer.show(board.address, played("boardwalk") | {"seq": 2, "beat_id": 2, "mute": True})
    assert silent_for_two_seconds()
    peer.show(board.address, played("boardwalk", "6 5 continue") | {"seq": 3, "beat_id": 3, "level": -6})
    peaks = (peak(1) for _ in range(10 * PATIENCE))
    first = next(loudest for loudest in peaks if loudest)
    assert 20 * np.log10(max(first, peak(10))) == pytest.approx(-14 - 3 - 6, abs=1)


def test_the_line_check_can_audition_a_sound(speakers, spawn, launch, peer):
    recorder = spawn("parec", "-d", "Desk.monitor", "--format=s16le", "--latency-msec=20", env=speakers)
    board = launch(*LOCAL, "--sound", "desk", env=speakers)
    until(lambda: peer.query(board.address)["sound"])
    for seq, name in enumerate(("", "win")):
        peer.show(board.address, played("chest") | {"seq": seq, "audition": name})
    assert any(any(recorder.stdout.buffer.read(4 * TENTH)) for _ in range(10 * PATIENCE))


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


def test_the_preview_plays_the_sound_of_the_moment_that_is_clicked(speakers, desktop, spawn):
    from tests.support import STUDIO

    env = speakers | {name: desktop[name] for name in ("DISPLAY", "QT_QPA_PLATFORM")}
    recorder = spawn("parec", "-d", "Desk.monitor", "--format=s16le", "--rate=48000", "--latency-msec=20", env=env)
    tenths = (any(recorder.stdout.buffer.read(4 * TENTH)) for _ in range(20 * PATIENCE))
    spawn(*STUDIO, "preview", env=env)
    assert any(tenths)  # It opens by playing the first moment.
    while any(next(tenths) for _ in range(10)):  # until a whole second is silent
        pass
    third_moment = ("100", "145")
    subprocess.run(["xdotool", "mousemove", *third_moment, "click", "1"], env=env, check=True)
    assert any(tenths)
