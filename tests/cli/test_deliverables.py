"""What an editor is handed, as Debian's ffprobe and ffmpeg read it."""

import json
import subprocess
from fractions import Fraction

import numpy as np
import pytest
import soundfile

from studio.common.clip_rates import clip_rate
from studio.common.errors import Refused
from studio.show.commands import Propose, Start, Take
from studio.show.rulings import Undo
from tests.pictures import STILL_THEME
from tests.support import steps, studio
from tests.taping import Taping
from ui.graphics.clip import Clip, cleared, views_of
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.outputs.export.frames import runs_of_frames
from ui.outputs.export.movie import export_movie
from ui.outputs.export.reel import Reel
from ui.outputs.export.sound import export_sound

WIDTH, HEIGHT = 320, 180
REC_709 = {"color_space": "bt709", "color_primaries": "bt709", "color_transfer": "bt709", "color_range": "tv"}


def ignore(done, total):
    pass


def probe(path, *flags):
    return json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", "-show_streams", *flags, path]))


def decode(path, *flags, seek=0):
    """Any complaint of the decoder's fails the test."""
    result = subprocess.run(["ffmpeg", "-v", "error", "-ss", str(seek), "-i", path, *flags, "-"], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout


def grey_frames(path, *flags, seek=0):
    raw = decode(path, *flags, "-f", "rawvideo", "-pix_fmt", "gray", seek=seek)
    return np.frombuffer(raw, np.uint8).reshape(-1, HEIGHT, WIDTH).astype(np.int16)


def painted(renderer, reel):
    runs = runs_of_frames(renderer, reel, ignore)
    return [np.array(run.image.constBits()).reshape(HEIGHT, WIDTH, 4) for run in runs]


@pytest.fixture(scope="module")
def renderer(loaded_theme):
    return Renderer(loaded_theme, Framing("full"), (WIDTH, HEIGHT))


@pytest.fixture(scope="module")
def clip(renderer):
    """A board at rest, a stop-down of over a minute, and then a clear."""
    (view,) = views_of(steps("boardwalk", ""))
    return Clip([view, cleared(view)], renderer.timings, from_rest=True, times=[0, 70])


def reel_of(clip, fps, start, seconds, **more):
    rate = clip_rate(fps, "29.97")
    return Reel(clip, Fraction(start), Fraction(seconds), rate, rate.frame_of("10:00:00:00"), **more)


@pytest.mark.linux("FFmpeg's own programs")
@pytest.mark.parametrize(
    ("name", "fps", "rate", "timecode"),
    [
        ("a.mp4", "23.976", "24000/1001", "10:00:00:00"),
        ("a.mov", "24", "24/1", "10:00:00:00"),
        ("a.mov", "30", "30/1", "10:00:00:00"),
        ("a.mp4", "60", "60/1", "10:00:00:00"),
        ("a.mov", "50i", "25/1", "10:00:00:00"),
        ("a.mp4", "59.94i", "30000/1001", "10:00:00;00"),
    ],
)
def test_rates_fields_and_colour_tags(tmp_path, renderer, clip, name, fps, rate, timecode):
    export_movie(renderer, reel_of(clip, fps, 0, 3 / Fraction(rate)), tmp_path / name, ignore)
    found = probe(tmp_path / name, "-show_frames")
    video, sound, _ = found["streams"]
    interlaced = int(fps.endswith("i"))
    assert (video["codec_name"], sound["sample_rate"]) == ({"a.mov": "prores", "a.mp4": "h264"}[name], "48000")
    assert (video["avg_frame_rate"], video["tags"]["timecode"]) == (rate, timecode)
    assert video["field_order"] == ("tt" if interlaced else "progressive")
    frames = [frame for frame in found["frames"] if frame["media_type"] == "video"]
    assert [(frame["interlaced_frame"], frame["top_field_first"]) for frame in frames] == [(interlaced, interlaced)] * 3
    assert all(REC_709.items() <= tags.items() for tags in (video, *frames))
    if name == "a.mov":  # The primaries, curve and matrix in the frame's own header, which ffprobe does not tell apart.
        assert decode(tmp_path / name, "-c", "copy", "-an", "-f", "rawvideo")[22:25] == bytes([1, 1, 1])


def test_each_field_is_drawn_at_its_own_time(renderer, clip):
    (woven,) = painted(renderer, reel_of(clip, "50i", "70.1", "1/25"))
    first, second = painted(renderer, reel_of(clip, "50", "70.1", "1/25"))
    assert not np.array_equal(first[1::2], second[1::2])
    assert np.array_equal(woven[0::2], first[0::2]) and np.array_equal(woven[1::2], second[1::2])


def test_burnt_in_timecode_counts_on_a_still_picture(renderer, clip):
    plain = painted(renderer, reel_of(clip, "25", 80, "1/25"))[0]
    first, second = painted(renderer, reel_of(clip, "25", 80, "2/25", burns_timecode=True))
    assert np.array_equal(first[:160], plain[:160]) and not np.array_equal(first[160:], second[160:])


def test_the_lights_ease_into_a_stop_down_and_out_of_it(clip):
    (stop_down,) = clip.stop_downs
    speeds = np.diff([clip.moment(tenth / 10).clock for tenth in range(720)]) * 10
    assert stop_down.start < 12 and stop_down.end == 68
    assert np.abs(np.diff(speeds)).max() < 0.06 and speeds[[0, 400, -1]] == pytest.approx([1, 0, 1])


@pytest.mark.linux("FFmpeg's own programs")
@pytest.mark.parametrize("name", ["a.mov", "a.mp4"])
def test_a_stop_down_is_painted_once_and_what_follows_is_in_sync(tmp_path, renderer, clip, name):
    path, totals = tmp_path / name, []
    reel = reel_of(clip, "25", 58, "10.6")
    export_movie(renderer, reel, path, lambda done, total: totals.append(total))
    assert len(totals) == totals[0] == 1 + 15
    assert probe(path)["streams"][0]["nb_frames"] == "265" and path.stat().st_size < 4_000_000
    frames = grey_frames(path, seek=9.6)
    export_movie(renderer, reel_of(clip, "25", "68.56", "1/25"), tmp_path / "last.mov", ignore)
    assert len(frames) == 25 and np.abs(frames[-1] - grey_frames(tmp_path / "last.mov")[0]).mean() < 3
    assert np.abs(frames[0] - frames[-1]).mean() < 3

    export_sound(renderer.loaded_theme.theme, reel, tmp_path / "a.wav", ignore)
    wanted = soundfile.read(tmp_path / "a.wav")[0]
    carried = np.frombuffer(decode(path, "-f", "f32le"), np.float32).reshape(-1, 2)[: len(wanted)]
    assert not wanted[:480_000].any() and wanted[480_000:].any()
    assert np.linalg.norm(carried - wanted) < 0.1 * np.linalg.norm(wanted)
    assert probe(tmp_path / "a.wav", "-show_format")["format"]["tags"]["time_reference"] == str(36_000 * 48_000)


def test_an_mp4_of_an_odd_size_is_refused(tmp_path, loaded_theme, clip):
    with pytest.raises(Refused, match="even width"):
        export_movie(
            Renderer(loaded_theme, Framing(), (321, 180)), reel_of(clip, "25", 0, 1), tmp_path / "a.mp4", ignore
        )


@pytest.mark.linux("FFmpeg's own programs")
def test_the_key_of_a_taped_game_changes_at_the_frame_of_an_undo(tmp_path, closing):
    taping = closing(Taping(tmp_path, "2026-03-02T23:59:50+00:00"))
    taping.do(Start("chest"), Propose("A"), Take())
    taping.wait(7.2)
    taping.do(Undo())  # at 00:00:00:05
    flags = [
        "--from",
        "23:59:59:20",
        "--to",
        "00:00:00:10",
        "--signal",
        "key",
        "--layout",
        "strip",
        "--theme",
        STILL_THEME,
    ]
    out = tmp_path / "key.mov"
    result = studio("render", "--show", tmp_path, "--taped", 1, "--as-taped", *flags, "--size", "320x180", "--out", out)
    assert (result.returncode, result.stderr) == (0, "")
    video = probe(out)["streams"][0]
    assert (video["avg_frame_rate"], video["tags"]["timecode"]) == ("25/1", "23:59:59:20")
    frames = grey_frames(out)
    assert [np.array_equal(frame, frames[0]) for frame in frames] == [True] * 10 + [False] * 5
