import signal
import subprocess
from fractions import Fraction

import av
import numpy as np
import psutil
import pytest
import soundfile
from PySide6.QtGui import QImage

from studio.settings.theme_files import DEFAULT
from tests.pictures import differing, picture, pixels
from tests.support import PATIENCE, STUDIO, assert_refused, played, steps, studio
from ui.graphics.clip import Clip, views_of
from ui.graphics.gallery import find_gallery_item
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.reading import read_theme
from ui.outputs.keying import key_of

SHORT = ("--moment", "boardwalk-continue", "--layout", "strip", "--transparent", "--size", "640x360")


def render(*arguments):
    result = studio("render", *arguments)
    assert (result.returncode, result.stderr) == (0, "")


def length_of(loaded_theme, game, moves):
    """A still is the last instant of its clip, and the lights stand where they have swung to by then."""
    return Clip(views_of(steps(game, moves)), loaded_theme.theme.design.timings).length


def test_a_still_is_the_board_at_rest_in_1080p_with_no_mark(tmp_path, loaded_theme):
    render("boardwalk", 6, 5, "--out", out := tmp_path / "new" / "board.png")
    assert not QImage(str(out)).hasAlphaChannel()
    wanted = picture(
        loaded_theme, played("boardwalk", "6 5"), height=1080, clock=length_of(loaded_theme, "boardwalk", "6 5")
    )
    assert differing(QImage(str(out)), wanted, 0) == 0


def test_a_transparent_still_in_2160p(tmp_path, loaded_theme):
    render("chest", "A", "--layout", "strip", "--transparent", "--size", "2160p", "--out", out := tmp_path / "a.png")
    clock = length_of(loaded_theme, "chest", "A")
    wanted = picture(loaded_theme, played("chest", "A"), framing=Framing("strip", True), height=2160, clock=clock)
    assert QImage(str(out)).size() == wanted.size()
    assert differing(key_of(QImage(str(out))), key_of(wanted), 0) == 0


@pytest.mark.parametrize(
    ("fps", "rate", "timecode"),
    [
        ("25", 25, "10:00:00:00"),
        ("29.97", Fraction(30000, 1001), "10:00:00;00"),
        ("50", 50, "10:00:00:00"),
        ("59.94", Fraction(60000, 1001), "10:00:00;00"),
    ],
)
def test_a_clip_is_prores_4444_with_a_timecode_track_and_matches_its_png_sequence(tmp_path, fps, rate, timecode):
    render(*SHORT, "--fps", fps, "--timecode", "10:00:00:00", "--out", tmp_path / "a.mov")
    render(*SHORT, "--fps", fps, "--sequence", "--out", tmp_path / "frames")
    stills = sorted((tmp_path / "frames").iterdir())
    with av.open(str(tmp_path / "a.mov")) as movie:
        video, sound, track = movie.streams
        assert sound.duration * sound.time_base == pytest.approx(video.frames / rate, abs=1e-4)
        assert (video.codec_context.codec_tag, video.average_rate, video.codec_context.height) == ("ap4h", rate, 360)
        assert (track.type, track.metadata["timecode"]) == ("data", timecode)
        frames = [bytes(frame.reformat(format="rgba").planes[0]) for frame in movie.decode(video)]
    clip = find_gallery_item(SHORT[1]).clip(read_theme(DEFAULT).design.timings)
    assert len(frames) == len(stills) == pytest.approx(clip.length * rate, abs=1)
    # The street is half faded in here, so premultiplied colour would be far too dark.
    index = round(1.15 * rate)
    straight = pixels(QImage(str(stills[index])).convertToFormat(QImage.Format.Format_RGBA8888))
    veiled = [at for at in range(0, len(straight), 4) if 60 < straight[at + 3] < 200 and straight[at + 2] > 100]
    assert len(veiled) > 500
    for channel in range(4):
        assert sum(abs(frames[index][at + channel] - straight[at + channel]) for at in veiled) / len(veiled) < 4


def test_a_typed_game_as_a_clip_builds_in_and_animates_out(tmp_path):
    small_strip = ("--layout", "strip", "--transparent", "--size", "320x180")
    render("chest", "A", "stop", *small_strip, "--fps", 25, "--out", tmp_path / "a.mov")
    with av.open(str(tmp_path / "a.mov")) as movie:
        covered = [any(bytes(frame.planes[3])) for frame in movie.decode(video=0)]
    assert (covered[0], covered[len(covered) // 2], covered[-1]) == (False, True, False)


def test_a_wav_is_the_sound_of_the_clip_and_a_movie_carries_the_same(tmp_path):
    for name in ("a.wav", "a.mov"):
        render("--moment", "boardwalk-continue", "--size", "320x180", "--out", tmp_path / name)
    wav, rate = soundfile.read(tmp_path / "a.wav", dtype="int16")
    with av.open(str(tmp_path / "a.mov")) as movie:
        carried = np.concatenate([frame.to_ndarray().reshape(-1, 2) for frame in movie.decode(audio=0)])
    assert rate == 48_000 and 0 <= len(carried) - len(wav) < rate / 29
    assert np.array_equal(carried[: len(wav)], wav)
    assert np.abs(wav).max() > 3000 and np.abs(wav[-48:]).max() < 30


def test_a_contact_sheet(tmp_path):
    render("--gallery", "--size", "720p", "--out", tmp_path / "sheet.png")
    sheet = QImage(str(tmp_path / "sheet.png"))
    cells = [sheet.copy(25 + column * 345, 158 + row * 230, 320, 180) for row in range(7) for column in range(5)]
    assert len({bytes(cell.constBits()) for cell in cells}) == 35


@pytest.mark.linux("/proc")
@pytest.mark.parametrize("flags", [("--out", "a.mov"), ("--sequence", "--out", "frames")])
@pytest.mark.parametrize("ending", ["interrupt", "terminate", "full disk"])
def test_an_export_that_does_not_finish_leaves_nothing_and_spares_the_old_file(tmp_path, flags, ending):
    (tmp_path / "a.mov").write_text("yesterday's")
    command = [*STUDIO, "--child", "render", "boardwalk", "6", "5", *flags]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as export:
        export.stdout.readline()
        if ending == "full disk":
            psutil.Process(export.pid).rlimit(psutil.RLIMIT_FSIZE, (1000, 1000))
        else:
            export.send_signal(signal.SIGINT if ending == "interrupt" else signal.SIGTERM)
        assert export.wait(PATIENCE) == (2 if ending == "full disk" else 130)
        assert b"Traceback" not in export.stderr.read()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.mov", "yesterday's")]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("boardwalk --out a.gif", "Name a .png or a .mov"),
        ("boardwalk 9 --out a.png", "1 to 6"),
        ("boardwalk --out file/a.png", "cannot be written"),
        ("boardwalk --out a.png --theme gothic", "bummel, default, seaside"),
        ("boardwalk --out a.png --at nan", "--at"),
        ("boardwalk --out a.mov --timecode 01:01:00:00", "That minute begins at 01:01:00;02"),
        ("boardwalk --out . --sequence", "new or empty folder"),
        ("--moment chest-tie --currency EUR --out a.png", "--currency: 'EUR' does not show how amounts are written"),
        ("--taped 1 --currency 12500 --out a.png", "Leave out --currency"),
        ("--moment chest-tye --out a.png", "Did you mean 'chest-tie'?"),
        ("boardwalk --as-taped --out a.mov", "Add --taped"),
        ("boardwalk --from 10:00:00 --out a.mov", "Add --as-taped"),
        ("boardwalk --burn-timecode --out a.wav", "is for a clip"),
        ("chest --gallery --out a.png", "only one"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, arguments, words):
    (tmp_path / "file").touch()
    assert_refused(studio("render", *arguments.split(), cwd=tmp_path), words)
    assert [file.name for file in tmp_path.iterdir()] == ["file"]
