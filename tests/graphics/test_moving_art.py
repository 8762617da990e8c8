import gc
import random
import threading
import weakref
from fractions import Fraction

import pytest

from studio.common.errors import Refused
from tests.pictures import differing, picture
from tests.support import PATIENCE, played, until
from tests.videos import flat, number_shown, numbered, write_video
from ui.graphics.checks.theme_check import audit
from ui.graphics.clip import Clip
from ui.graphics.engine.sprite_kinds import VideoFrame
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.player import Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.durations import duration
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme_reloader import ThemeReloader
from ui.graphics.video.light_copy import light_copy_of, make_light_copy, quickest_copy_of
from ui.graphics.video.playback import LivePlayback
from ui.graphics.video.reader import Reader

NTSC = Fraction(30000, 1001)
HEIGHT = 108
START = played("boardwalk", "")
CLEARED = played("boardwalk", "6") | {"visible": False}
LOSE = played("boardwalk", "6 5 continue 1")
KINDS = ["h264", "prores", "animation", "vp8", "vp9", "png"]


@pytest.fixture
def art(theme):
    return theme() / "art"


def video_in(art, name="backdrop"):
    return read_theme(art.parent).videos[name]


def videos_drawn(loaded_theme, moment, framing=Framing()):  # noqa: B008
    draws = Renderer(loaded_theme, framing, HEIGHT).draw_list(moment)
    return [draw.sprite[:2] for draw in draws if isinstance(draw.sprite, VideoFrame)]


def is_near(image, colour, x=5, y=5):
    return all(abs(seen - wanted) <= 5 for seen, wanted in zip(image.pixelColor(x, y).getRgb(), colour, strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_any_frame_can_be_read_in_any_order(art, kind):
    write_video(art / "backdrop", numbered(40), kind, NTSC)
    video = video_in(art)
    assert (video.frames, video.rate) == (40, 30 if kind == "png" else NTSC)
    order = [*range(40), 0, *range(39, -1, -1), *random.Random(1).choices(range(40), k=60)]
    with Reader(video, 32, 18) as reader:
        assert [number_shown(reader.image(number)) for number in order] == order


def test_a_movie_is_freed_as_soon_as_it_has_been_played(art):
    write_video(art / "sting-win", numbered(3, alpha=128), "vp8")
    gc.disable()
    try:
        with Reader(video_in(art, "sting-win"), 64, 36) as reader:
            reader.baked(1)
            movie = weakref.ref(reader._movie)
        del reader
        assert movie() is None
    finally:
        gc.enable()


def test_a_movie_with_an_uneven_rate_keeps_its_timing(art):
    write_video(art / "backdrop", numbered(8), "vp9", times=[0, 1, 2, 3, 4, 5, 9, 10])
    with Reader(video_in(art), 64, 36) as reader:
        assert [number_shown(reader.image(number)) for number in (5, 6, 8, 9, 7, 10)] == [5, 5, 5, 6, 5, 7]


@pytest.mark.parametrize("kind", KINDS[1:])
def test_a_sting_of_an_odd_size_keeps_its_straight_alpha_and_gets_no_dark_edge(art, kind):
    pixels = flat((240, 200, 40, 128), (65, 37))
    pixels[:, 32:] = (240, 200, 40, 0) if kind.startswith("vp") else 0
    write_video(art / "sting-win", [pixels] * 2, kind)
    with Reader(video_in(art, "sting-win"), 260, 148) as reader:
        image = reader.image(1)
    assert is_near(image, (240, 200, 40, 128))
    assert image.pixelColor(250, 5).alpha() == 0
    assert 40 < image.pixelColor(128, 5).alpha() < 70
    assert image.pixelColor(128, 5).red() > 225


@pytest.mark.parametrize(
    ("kind", "size", "coding"),
    [
        ("h264", (64, 36), {}),
        ("h264", (64, 36), {"full_range": True}),
        ("h264", (1280, 720), {"matrix": "ITU601"}),
        ("h264", (1280, 720), {"tagged": False}),
        ("h264", (64, 36), {"tagged": False, "matrix": "ITU601"}),
        ("prores", (64, 36), {}),
        ("vp8", (64, 36), {}),
    ],
)
def test_colours_are_kept_however_they_are_coded(art, kind, size, coding):
    write_video(art / "sting-win", [flat((30, 200, 60, 255), size)], kind, **coding)
    with Reader(video_in(art, "sting-win"), *size) as reader:
        assert is_near(reader.image(0), (30, 200, 60, 255))


def test_a_video_of_another_shape_is_cropped_about_its_middle(art):
    pixels = flat((255, 0, 0, 255))
    pixels[:, 20:44] = (0, 0, 255, 255)
    write_video(art / "sting-win", [pixels], "png")
    with Reader(video_in(art, "sting-win"), 90, 160) as reader:
        image = reader.image(0)
    assert is_near(image, (0, 0, 255, 255), 0, 0)
    assert is_near(image, (0, 0, 255, 255), 89, 159)


def test_a_renders_backdrop_loops_on_the_clips_time_at_its_own_rate(theme, art):
    write_video(art / "backdrop", numbered(10), "png")
    loaded_theme = LoadedTheme(theme("sequence_fps = 23.976"))
    renderer = Renderer(loaded_theme, Framing(), HEIGHT)
    clip = Clip([CLEARED, CLEARED], renderer.timings, from_rest=True)
    shown = [number_shown(renderer.picture(clip.moment(float(frame / NTSC)))) for frame in range(40)]
    assert shown == [frame * 4 // 5 % 10 for frame in range(40)]
    state = read_state(CLEARED)
    assert renderer.keeps_moving(state)
    for framing in (Framing(transparent=True), Framing("host"), Framing(rests=True)):
        assert not Renderer(loaded_theme, framing, HEIGHT).keeps_moving(state)
        assert not videos_drawn(loaded_theme, Moment(state, clock=0.2), framing)


def test_without_idle_motion_the_backdrop_plays_only_behind_the_title_card(theme, art):
    write_video(art / "backdrop", numbered(10), "png")
    loaded_theme = LoadedTheme(theme("idle_motion = false"))
    assert not Renderer(loaded_theme, Framing(), HEIGHT).keeps_moving(read_state(START))
    assert number_shown(picture(loaded_theme, START, 0.5, height=HEIGHT, clock=0.5)) == 5
    at_rest = [picture(loaded_theme, START, height=HEIGHT, clock=clock) for clock in (0.1, 77.2)]
    assert differing(*at_rest, 0) == 0


def test_a_sting_plays_once_from_the_reveal_above_all_else(art):
    write_video(art / "sting-lose", numbered(100, size=(16, 9)), "animation", 10)
    loaded_theme = LoadedTheme(art.parent)
    state = read_state(LOSE)
    assert state.beat == "lose"
    assert duration(state, loaded_theme.theme.design.timings) == state.reveal + 10
    for since, drawn in ((-1e-9, []), (0, [("sting-lose", 0)]), (9.99, [("sting-lose", 99)]), (10, [])):
        assert videos_drawn(loaded_theme, Moment(state, state.reveal + since)) == drawn
    for framing in (Framing(), Framing("strip", transparent=True)):
        image = picture(loaded_theme, LOSE, state.reveal + 0.75, framing, HEIGHT)
        assert {number_shown(image, x, y) for x in range(0, 192, 7) for y in range(0, HEIGHT, 7)} == {7}
    during = Moment(state, state.reveal + 1)
    assert not videos_drawn(loaded_theme, during, Framing("host"))
    assert not videos_drawn(loaded_theme, Moment(state, state.reveal + 1, visibility=0))
    assert not videos_drawn(loaded_theme, Moment(read_state(LOSE | {"beat": "demo-lose"}), state.reveal + 1))


def test_an_offer_takes_the_settlings_sting_unless_it_has_its_own(art):
    offer = Moment(read_state(played("boardwalk", "6 5")), 0)
    for name in ("sting-remove", "sting-offer"):
        write_video(art / name, numbered(2), "png")
        assert videos_drawn(LoadedTheme(art.parent), offer) == [(name, 0)]


def test_a_live_picture_comes_to_show_what_a_render_shows(art):
    write_video(art / "backdrop", numbered(30), "h264")
    write_video(art / "sting-lose", numbered(20, alpha=100), "vp9")
    loaded_theme = LoadedTheme(art.parent)
    live, render = (Renderer(loaded_theme, Framing(), HEIGHT, live=live) for live in (True, False))
    state = read_state(LOSE)
    for seconds in (0.5, 0.1, 0.14, 0.64, 0, 0.9):
        moment = Moment(state, state.reveal + seconds, clock=seconds * 3)
        until(lambda moment=moment: live.sprites.is_ready(live.draw_list(moment)))
        assert differing(live.picture(moment), render.picture(moment), 1) == 0


def playing(folder, view):
    player = Player(Renderer(LoadedTheme(folder), Framing(), HEIGHT, live=True), 30)
    player.show(read_state(view), 0)
    until(lambda: player.renderer.sprites.has_art(player.renderer.draw_list(player.moment(0))))
    return player


def test_frames_that_were_planned_ahead_show_the_video_when_they_are_due(art):
    write_video(art / "backdrop", numbered(10), "h264")
    player = playing(art.parent, CLEARED)
    for frame in range(25):
        until(
            lambda frame=frame: player.renderer.sprites.is_ready(player.renderer.draw_list(player.moment(frame / 30)))
        )
        player.advance(frame / 30)
        assert number_shown(player.image) == frame % 10
        player.work_ahead(0.003)
    assert player.moving


def test_a_video_that_hangs_delays_nothing_and_is_reported(art, monkeypatch):
    write_video(art / "backdrop", numbered(10), "png")
    player = playing(art.parent, START)
    list(player.renderer.bake_for([player.moment(0), player.moment(6)]))
    share_is_back = threading.Event()
    read = Reader.baked
    monkeypatch.setattr(Reader, "baked", lambda *arguments: share_is_back.wait(PATIENCE) and read(*arguments))
    for frame in range(181):
        player.advance(frame / 30)
    wanted = Renderer(player.renderer.loaded_theme, Framing(), HEIGHT).picture
    fault = player.renderer.sprites.videos.fault
    share_is_back.set()
    assert differing(player.image, wanted(player.moment(6))) == 0  # Then the first frame is due, which is the still.
    assert "backdrop is too slow" in fault


def test_a_picture_that_is_lost_in_play_is_reported_and_stops_a_render(art):
    folder = write_video(art / "backdrop", numbered(10), "png")
    player = playing(art.parent, CLEARED)
    (folder / "Comp 1_6.png").unlink()
    until(lambda: player.advance(5 / 30) or player.renderer.sprites.videos.fault)
    assert "Comp 1_6.png" in player.renderer.sprites.videos.fault
    player.advance(7 / 30)
    assert number_shown(player.image) == 0
    with pytest.raises(Refused, match=r"Comp 1_6\.png"):
        picture(player.renderer.loaded_theme, CLEARED, height=HEIGHT, clock=5 / 30)


def cut_short(file, share):
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share)])


@pytest.mark.parametrize(
    ("make", "warning"),
    [
        (lambda art: write_video(art / "sting-wim", numbered(2), "prores"), "Did you mean 'sting-win'?"),
        (lambda art: write_video(art / "win", numbered(2), "vp8"), "Did you mean 'sting-win'?"),
        (lambda art: write_video(art / "backdorp", numbered(30), "png"), "Did you mean 'backdrop'?"),
        (lambda art: write_video(art / "final" / "backdrop", numbered(2), "png"), "Move it up into art/."),
        (lambda art: write_video(art.parent / "backdrop", numbered(2), "h264"), "beside theme.toml"),
        (lambda art: (art / "backdrop.avi").write_text("?"), "Export it as QuickTime"),
        (lambda art: (art / "backdrop.mp4").write_text("ffconcat version 1.0\nfile a.mp4"), "is damaged"),
        (lambda art: (art / "backdrop.mov").touch(), "backdrop.mov"),
        pytest.param(
            lambda art: (art / "backdrop.mov").symlink_to("gone.mov"),
            "cannot be read",
            marks=pytest.mark.posix("symbolic links"),
        ),
        (lambda art: cut_short(write_video(art / "backdrop", numbered(40), "prores"), 0.7), "is damaged"),
        (
            lambda art: cut_short(write_video(art / "backdrop", numbered(40), "prores", movflags="faststart"), 0.7),
            "cut short",
        ),
        (lambda art: cut_short(write_video(art / "backdrop", numbered(100), "vp9"), 0.7), "cut short"),
        (lambda art: write_video(art / "sting-win", numbered(30), "vp9", 1), "the limit is 20 s"),
        (lambda art: (write_video(art / "backdrop", numbered(3), "png") / "old_1.png").touch(), "two sequences"),
    ],
)
def test_a_video_that_cannot_be_used_gets_one_warning_and_the_theme_opens(art, make, warning):
    make(art)
    theme = read_theme(art.parent)
    (told,) = theme.unused_files.values()
    assert warning in told
    assert "not used" in told
    assert not theme.videos


def test_likely_mistakes_in_videos_that_play_are_pointed_out(art):
    (write_video(art / "Sting-Win", numbered(4), "png") / "Comp 1_3.png").unlink()
    write_video(art / "sting-lose", numbered(2), "h264")
    write_video(art / "sting-stop", numbered(2), "vp9")
    write_video(art / "sting-stop", numbered(2), "prores")
    theme = read_theme(art.parent)
    assert set(theme.videos) == {"sting-win", "sting-lose", "sting-stop"}
    warnings = " ".join(theme.unused_files.values())
    assert all(words in warnings for words in ("a gap between", "no alpha", "sting-stop.mov is used instead"))


@pytest.mark.posix("deleting a file that is open")
def test_a_heavy_video_is_converted_once_with_progress_and_then_played_from_its_copy(art, qtbot):
    source = write_video(art / "sting-lose", numbered(6, alpha=128, size=(801, 451)), "prores")
    reloader = ThemeReloader(art.parent, load_now=True)
    told = []
    reloader.progress.connect(lambda *progress: told.append(progress))
    qtbot.waitUntil(lambda: ("", 0, 0) in told, timeout=PATIENCE * 1000)
    assert (told[0][0], told[0][2]) == ("sting-lose.mov", 6)
    loaded_theme = LoadedTheme(art.parent)
    copy = light_copy_of(loaded_theme.theme.videos["sting-lose"])
    made = copy.path.stat().st_ino
    reloader.convert_videos(loaded_theme.theme)
    assert reloader.converter.finished.wait(PATIENCE)
    assert copy.path.stat().st_ino == made

    moment = Moment(read_state(LOSE), read_state(LOSE).reveal + 4 / 30)
    wanted = Renderer(loaded_theme, Framing(transparent=True), HEIGHT).picture(moment)
    source.unlink()
    live = Renderer(loaded_theme, Framing(transparent=True), HEIGHT, live=True)
    until(lambda: live.sprites.is_ready(live.draw_list(moment)))
    assert differing(live.picture(moment), wanted) == 0


def test_a_movie_whose_metadata_is_not_utf_8_still_plays(art):
    movie = write_video(art / "backdrop", numbered(30), "h264")
    assert b"Lavf" in movie.read_bytes()
    movie.write_bytes(movie.read_bytes().replace(b"Lavf", b"L\xe9\xe9f"))
    loaded_theme = LoadedTheme(art.parent)
    assert (loaded_theme.warnings, loaded_theme.theme.videos["backdrop"].frames) == ([], 30)


def test_a_heavy_sting_is_unpacked_without_loss_and_a_damaged_copy_is_named(art):
    frames = numbered(3, alpha=128, size=(800, 450))
    for number, pixels in enumerate(frames):
        pixels[: 50 * number, :, 3] = pixels[:, : 70 * number, 3] = 0
    write_video(art / "sting-win", frames, "png")
    video = read_theme(art.parent).videos["sting-win"]
    make_light_copy(video, lambda done, total: None)
    copy = quickest_copy_of(video)
    with Reader(video, 800, 450) as original, Reader(copy, 800, 450) as unpacked:
        kept = [unpacked.baked(number) for number in range(3)]  # Each must keep its own pixels.
        assert kept == [original.baked(number) for number in range(3)]
        assert [(baked.left, baked.top) for baked in kept] == [(0, 0), (70, 50), (140, 100)]
        copy.path.write_bytes(b"cut short")
        with pytest.raises(Refused, match="is damaged"):
            unpacked.baked(0)


@pytest.mark.parametrize(("name", "calm_frames"), [("backdrop", 200), ("sting-demo-lose", 0)])
def test_the_check_finds_flashes_that_the_gallery_never_shows(art, name, calm_frames):
    dark, light = flat((0, 0, 0, 0), (16, 9)), flat((255, 255, 255, 255), (16, 9))
    write_video(art / name, [dark] * calm_frames + [dark, light] * 6, "animation", 10)
    faults = next(audit(LoadedTheme(art.parent), gallery_items()[:1]))
    assert [fault.key for fault in faults if fault.check == "flashes"] == [f"art/{name}.mov"]


@pytest.mark.parametrize("kind", ["h264", "vp8", "png"])
def test_playing_a_video_leaves_nothing_for_the_garbage_collector_which_a_board_seldom_runs(art, kind):
    write_video(art / "sting-win", numbered(5, alpha=128), kind)
    video = video_in(art, "sting-win")

    def play():
        with Reader(video, 64, 36) as reader:
            for number in (0, 1, 4, 2):
                reader.baked(number)

    play()  # Importing does leave garbage.
    gc.collect()
    gc.disable()
    try:
        play()
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_sting_that_was_cut_short_gives_up_its_frames_when_another_begins(art):
    for name in ("sting-win", "sting-lose", "sting-stop"):
        write_video(art / name, numbered(9), "png")
    playback = LivePlayback(read_theme(art.parent).videos)
    shown, coming = (VideoFrame(name, 0, 64, 36) for name in ("sting-win", "sting-stop"))
    image = weakref.ref(until(lambda: playback.frame_to_show(shown)).image)
    until(lambda: playback.is_ready(coming))
    decoder = playback._decoders[shown.stream]
    until(lambda: decoder.is_left_over)
    playback.is_ready(VideoFrame("sting-lose", 0, 64, 36))
    assert image() is None
    assert coming.stream in playback._decoders
