"""Real boards that paint with OpenGL, judged by the X server's own pixels. Mesa is the driver, and is made to fail."""

import select
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from tests import ndi
from tests.pictures import STILL_THEME, differing, picture
from tests.processes import LOCAL
from tests.support import CHECKOUT, PATIENCE, pick, played, until
from tests.videos import numbered, write_video
from ui.graphics.scenes.compose import Framing
from ui.outputs.keying import VideoSignal, key_of, read_background, signal_of, straight_fill_of

pytestmark = pytest.mark.linux("an X server")

WIDTH, HEIGHT = 192, 108
MOST_DIFFERING = 200  # of a picture's 62,208 colour values. A straight fill magnifies the rounding of what is faint.
OFFER = played("boardwalk", "6 5") | {"mode": "live"}
A_REAL_GPU = {"force_gl_renderer": "Example Graphics 9000"}  # Mesa then gives this as its name.


@pytest.fixture(scope="module")
def faulty_driver(tmp_path_factory):
    library = tmp_path_factory.mktemp("driver") / "faulty_driver.so"
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, CHECKOUT / "tests/gpu/faulty_driver.c"], check=True)
    return library


@pytest.fixture
def faults(tmp_path):
    """The folder in which a file turns on one of the driver's faults."""
    return tmp_path


@pytest.fixture
def board_with(launch, desktop, faulty_driver, faults, peer):
    def start(painter, *flags, theme=STILL_THEME, width=WIDTH, **env):
        env = desktop | {"LD_PRELOAD": str(faulty_driver), "FAULTS": str(faults), "LIBGL_ALWAYS_SOFTWARE": "1"} | env
        flags = ("--painter", painter, "--geometry", f"{width}x{HEIGHT}+0+0", "--theme", theme, *flags)
        board = launch("board", *LOCAL, *flags, env=env, stderr=subprocess.PIPE)
        peer.show(board.address, OFFER)
        return board

    return start


def shows(screen, *wanted):
    """Whether these pictures stand side by side from the top left."""
    seen = screen()
    parts = (seen.copy(index * WIDTH, 0, WIDTH, HEIGHT) for index in range(len(wanted)))
    return all(differing(part, image, 16) < MOST_DIFFERING for part, image in zip(parts, wanted, strict=True))


def all_that_it_said(board):
    board.terminate()
    assert board.wait(PATIENCE) == 0
    return board.stderr.read()


def test_three_windows_show_their_feeds_before_and_after_a_reset(board_with, screen, peer, still_theme, faults):
    flags = ("--screen", "window", "--chroma", "#00b140", "--fill", "window", "--key", "window", "--straight")
    board = board_with("gpu", *flags)
    keyed = picture(still_theme, OFFER, framing=Framing("full", True), height=HEIGHT)
    feeds = (
        signal_of(keyed, VideoSignal.COMPOSITE, read_background("#00b140")),
        straight_fill_of(keyed),
        key_of(keyed),
    )
    assert differing(straight_fill_of(keyed), keyed, 16) > 5 * MOST_DIFFERING
    until(lambda: shows(screen, *feeds))
    assert peer.query(board.address)["painter"] == "gpu"
    (faults / "reset").touch()  # The picture is still, so no frame is being painted.
    until(lambda: peer.query(board.address)["painter"] == "cpu")
    until(lambda: shows(screen, *feeds))


def test_auto_takes_a_real_gpu_which_paints_fill_and_key_in_one_window(board_with, screen, peer, still_theme):
    board = board_with("auto", "--fill-key", "window", width=2 * WIDTH, **A_REAL_GPU)
    keyed = picture(still_theme, OFFER, framing=Framing("full", True), height=HEIGHT)
    until(lambda: shows(screen, keyed, key_of(keyed)))
    assert pick(peer.query(board.address), "painter fault") == ("gpu", "")
    assert "CPU" not in all_that_it_said(board)


def test_the_test_picture_does_not_air_while_there_is_nothing_to_show(launch, desktop, screen, peer):
    flags = ("--painter", "gpu", "--chroma", "#00b140", "--geometry", f"{WIDTH}x{HEIGHT}+0+0", "--theme", STILL_THEME)
    board = launch("board", *LOCAL, *flags, env=desktop | {"LIBGL_ALWAYS_SOFTWARE": "1"})
    until(lambda: screen().pixelColor(0, 0).name() != "#000000")
    assert peer.query(board.address)["painter"] == "gpu"
    assert shows(screen, read_background("#00b140").scaled(WIDTH, HEIGHT))


@pytest.mark.parametrize(
    ("painter", "fault", "env", "words"),
    [
        ("auto", "none", {}, "The only OpenGL here is software (llvmpipe"),
        ("auto", "no-blending", A_REAL_GPU, "painted a test picture wrongly"),
        ("gpu", "none", {"LIBGL_DRIVERS_PATH": "/nonexistent"}, "There is no OpenGL here"),
    ],
)
def test_the_cpu_paints_in_place_of_an_opengl_that_will_not_do(
    board_with, screen, peer, still_theme, faults, painter, fault, env, words
):
    (faults / fault).touch()
    board = board_with(painter, **env)
    wanted = picture(still_theme, OFFER, height=HEIGHT)
    until(lambda: shows(screen, wanted))
    assert pick(peer.query(board.address), "painter fault") == ("cpu", "")
    assert words in all_that_it_said(board)


@pytest.fixture
def blue_theme(tmp_path):
    """Its backdrop has 25 numbered frames, all with much blue."""
    write_video(tmp_path / "theme/art/backdrop", numbered(125, size=(WIDTH, HEIGHT))[100:], "h264")
    (tmp_path / "theme/theme.toml").touch()
    return tmp_path / "theme"


def test_ndi_gets_the_video_beside_a_gpu_window(desktop, blue_theme, tmp_path, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.setenv(name, desktop[name])
    ndi.in_a_namespace(tmp_path, "-m", "tests.gpu.beside_ndi", blue_theme)


def test_a_video_plays_on_through_a_reset_with_no_black_frame(board_with, peer, faults, blue_theme, tmp_path):
    board = board_with("gpu", theme=blue_theme)
    peer.show(board.address, OFFER | {"seq": 9, "visible": False})
    corner = np.memmap(tmp_path / "Xvfb_screen0", np.uint8, "r")[-1920 * 1080 * 4 :].data[:3]

    def least_blue_until(is_enough):
        """Reads a pixel of the X server's memory without a pause, and keeps each colour that it has."""
        seen, deadline = set(), time.perf_counter() + PATIENCE
        while not is_enough(seen):
            assert time.perf_counter() < deadline
            seen.add(bytes(corner))
        return min(blue for blue, _, _ in seen)

    until(lambda: least_blue_until(lambda seen: len(seen) >= 10) > 200)
    assert peer.query(board.address)["painter"] == "gpu"
    (faults / "reset").touch()
    assert least_blue_until(lambda seen: len(seen) >= 20 and select.select([board.stderr], [], [], 0)[0]) > 200
    assert least_blue_until(lambda seen: len(seen) >= 10) > 200
    assert pick(peer.query(board.address), "painter fault") == ("cpu", "")
    assert "was reset or lost, so the CPU is painting" in all_that_it_said(board)


def test_a_board_answers_while_a_swap_waits(board_with, peer, faults):
    (faults / "stuck").touch()
    board = board_with("gpu")
    until((faults / "swapping").exists)
    assert peer.query(board.address)["painter"] == "gpu"
    (faults / "stuck").unlink()


def test_the_cpu_takes_over_from_a_driver_that_would_halve_the_rate_of_two_windows(board_with, peer, faults):
    (faults / "waiting").touch()
    board = board_with("auto", "--fill", "window", "--key", "window", theme="default", **A_REAL_GPU)
    until(lambda: peer.query(board.address)["painter"] == "cpu")
    assert "cannot keep several windows at the full rate" in all_that_it_said(board)


def test_a_board_that_paints_on_the_cpu_loads_no_opengl_driver(launch, desktop, screen, peer, still_theme):
    board = launch("board", *LOCAL, "--geometry", f"{WIDTH}x{HEIGHT}+0+0", "--theme", STILL_THEME, env=desktop)
    peer.show(board.address, OFFER)
    wanted = picture(still_theme, OFFER, height=HEIGHT)
    until(lambda: shows(screen, wanted))
    assert peer.query(board.address)["painter"] == "cpu"
    loaded = Path(f"/proc/{board.pid}/maps").read_text()
    assert [name for name in ("QtOpenGL", "Qt6OpenGL", "_dri.so", "_mesa.so") if name in loaded] == []
