"""Art for one game or one layout, and the stings of the jump and the slate."""

import pytest
from PIL import Image

from studio.settings.theme_files import files_of_theme
from tests.pictures import differing
from tests.support import played, until
from tests.videos import flat, numbered, write_video
from ui.graphics.checks.theme_check import audit
from ui.graphics.clip import Clip
from ui.graphics.engine.draw_list import DrawListBuilder
from ui.graphics.engine.sprite_kinds import Art, Cover
from ui.graphics.engine.sprites import LoadedTheme, SpriteCache
from ui.graphics.gallery import find_gallery_item
from ui.graphics.player import Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.durations import duration
from ui.graphics.scenes.shared.backdrop import draw_backdrop
from ui.graphics.scenes.shared.moving_art import draw_sting
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.art_files import default_art
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme_damage import damage_in

HEIGHT = 54
STREET, CHESTS = played("boardwalk", "6"), played("chest", "")
LOSE = played("boardwalk", "6 5 continue 1")
SIDE_WALL = 'format = 2\n[layouts.side]\nlike = "wall"\n'


def with_art(folder, *names, colour="red"):
    for name in names:
        (folder / "art" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (32, 18), colour).save(folder / "art" / name, "PNG")
    return folder


def draws_of(draw, folder, moment, name):
    """Runs one drawing function, without the time that it takes to load a theme's art."""
    theme = read_theme(folder)
    stage = Stage(Framing(name), theme.layout(name), (96, HEIGHT), 0, 0)
    return DrawListBuilder(theme, list, len, theme.art).in_layout(name).draws_of(draw, (moment, stage))


def backdrops(folder, moment, layout="full"):
    return [(draw.sprite.name, draw.opacity) for draw in draws_of(draw_backdrop, folder, moment, layout)]


def stings(folder, moment, layout="full"):
    return [draw.sprite[:2] for draw in draws_of(draw_sting, folder, moment, layout)]


@pytest.mark.parametrize(
    ("files", "view", "layout", "shown"),
    [
        (["backdrop", "backdrop-chest"], CHESTS, "full", "backdrop-chest"),
        (["backdrop", "backdrop-chest"], STREET, "full", "backdrop"),
        (["backdrop", "backdrop-chest"], CHESTS | {"card": "slate"}, "full", "backdrop"),
        (["backdrop", "backdrop-chest"], CHESTS | {"card": "name"}, "full", "backdrop-chest"),
        (["backdrop-chest"], CHESTS | {"card": "slate"}, "full", "backdrop-chest"),
        (["backdrop"], STREET, "wall", "backdrop"),
        (["backdrop-chest", "wall/backdrop"], CHESTS, "wall", "wall/backdrop"),
        (["backdrop-chest", "wall/backdrop"], CHESTS, "full", "backdrop-chest"),
        (["wall/backdrop", "wall/backdrop-chest"], CHESTS, "side", "wall/backdrop-chest"),
        (["wall/backdrop", "side/backdrop"], CHESTS, "side", "side/backdrop"),
    ],
)
def test_the_nearest_backdrop_is_shown(theme, files, view, layout, shown):
    folder = with_art(theme(SIDE_WALL), *(f"{name}.png" for name in files))
    assert backdrops(folder, Moment(read_state(view)), layout) == [(shown, 1)]


@pytest.mark.parametrize(
    ("before", "halfway"),
    [
        (LOSE | {"visible": False}, [("backdrop", 1), ("backdrop-chest", 0.5)]),
        (LOSE, [("backdrop-boardwalk", 1), ("backdrop-chest", 0.5)]),
        (played("chest", "A"), [("backdrop-chest", 1)]),
    ],
)
def test_a_games_backdrop_dissolves_in_over_whichever_was_there(theme, before, halfway):
    folder = with_art(theme(), "backdrop.png", "backdrop-boardwalk.png", "backdrop-chest.png")
    clip = Clip([before | {"beat_id": 50}, CHESTS], read_theme(folder).design.timings, from_rest=True, times=[0, 8])
    assert backdrops(folder, clip.moment(8.2)) == halfway


def test_art_in_a_layouts_folder_draws_there_as_it_would_in_art_and_nowhere_else(theme, tmp_path):
    def picture(name, layout):
        return Renderer(loaded[name], Framing(layout), HEIGHT).picture(Moment(read_state(STREET)))

    names = ("tile.png", "token.png", "die-6.png", "panel.png")
    folders = {"plain": (), "everywhere": names, "one": [f"Wall/{name}" for name in names]}
    for name, files in folders.items():
        (tmp_path / name).mkdir()
        (with_art(tmp_path / name, *files) / "theme.toml").write_text("format = 2")
    loaded = {name: LoadedTheme(tmp_path / name) for name in folders}
    assert differing(picture("one", "wall"), picture("everywhere", "wall")) == 0
    assert differing(picture("one", "wall"), picture("plain", "wall")) > 0
    assert differing(picture("one", "full"), picture("plain", "full")) == 0


def test_a_theme_replaces_art_only_in_the_layouts_that_use_its_file(theme):
    read = read_theme(with_art(theme(SIDE_WALL), "wall/token.png"))
    assert [name for name in read.layouts if read.in_layout(name).replaces("token")] == ["wall", "side"]


def test_a_layouts_folder_in_the_default_is_used_until_a_theme_replaces_that_art(theme, monkeypatch):
    defaults = default_art()
    monkeypatch.setattr("ui.graphics.theme.art_files.default_art", lambda: defaults | {"wall/tag": defaults["tag"]})
    folder = theme()
    assert read_theme(folder).in_layout("wall").key_of("tag") == "wall/tag"
    assert read_theme(with_art(folder, "tag.png")).in_layout("wall").key_of("tag") == "tag"


@pytest.mark.parametrize(
    ("file", "key"),
    [
        ("Section-03.PNG", "section-3"),
        ("section_3@2x.png", "section-3"),
        ("Chest 10.png", "chest-10"),
        ("section010.png", "section-10"),
        ("LogoChest.png", "logo-chest"),
        ("Strip/Logo.png", "strip/logo"),
        ("chest_0003.png", None),  # a frame of a sequence
        ("section-1-2.png", None),
    ],
)
def test_a_name_is_known_however_it_is_spelt(theme, file, key):
    assert read_theme(with_art(theme(), file)).own_art == ({key} if key else set())


@pytest.mark.parametrize(
    ("files", "told"),
    [
        (["wal/section-1.png", "wal/section-2.png"], "there is no layout called 'wal'. Did you mean 'wall'?"),
        (["wall/old/logo.png"], "Move it up into art/wall/."),
        (["wall/secton-1.png", "wall/secton-2.png"], "no art of that name. Did you mean 'section-"),
        (["section-3.png", "Section_03.png"], "section-3.png is used instead"),
        (["Logo_0001.png", "Logo_0002.png"], "and 1 more are not used: a sequence needs a folder"),
        (["logo/v1.png", "logo/v2.png"], "so few pictures would flicker"),
    ],
)
def test_a_file_that_is_not_used_is_told_why(theme, files, told):
    warnings = read_theme(with_art(theme(), *files)).unused_files.values()
    assert {told in warning for warning in warnings} == {True}


def test_a_look_holds_a_layouts_files_and_damage_to_one_is_known_by_its_place(theme):
    folder = with_art(theme("format = 2"), "wall/logo.png")
    write_video(folder / "art/wall/sting-win", numbered(2, 128), "png")
    (folder / "art/wall/sponsor.mov").write_bytes(b"cut short")
    assert len(files_of_theme(folder)) == 5
    assert list(damage_in(LoadedTheme(folder).artwork)) == ["wall/sponsor.mov"]


def test_each_layout_plays_its_own_sting_and_the_beat_lasts_for_the_longest(theme):
    folder = theme()
    write_video(folder / "art/sting-lose", numbered(3, 128), "vp8")
    write_video(folder / "art/wall/sting-lose", numbered(10, 128), "vp8", rate=1)
    state = read_state(LOSE)
    shown = {layout: stings(folder, Moment(state, state.reveal), layout) for layout in ("full", "wall")}
    assert shown == {"full": [("sting-lose", 0)], "wall": [("wall/sting-lose", 0)]}
    assert duration(state, read_theme(folder).design.timings) == state.reveal + 10


@pytest.mark.parametrize(("place", "cures"), [("", [True]), ("wall/", []), ("strip/", [False])])
def test_a_sting_that_fills_the_frame_fails_only_if_the_strip_plays_it(theme, place, cures):
    folder = theme()
    write_video(folder / f"art/{place}sting-lose", [flat((9, 9, 9, 250))] * 2, "vp8")
    faults = next(audit(LoadedTheme(folder), [find_gallery_item("slate")] * 2, "strip"))
    assert ["art/wall/" in fault.problem for fault in faults if fault.check == "stings"] == cures


def test_the_jumps_sting_starts_as_the_jump_lands_and_plays_to_its_end(theme):
    folder = theme()
    write_video(folder / "art/sting-jump", numbered(10, 128), "vp8", rate=1)
    timings = read_theme(folder).design.timings
    state = read_state(find_gallery_item("chest-jump").played[-1])
    lands = state.jump_lands_at(timings)
    assert [stings(folder, Moment(state, lands + late)) for late in (-0.01, 0)] == [[], [("sting-jump", 0)]]
    assert duration(state, timings) == lands + 10


@pytest.mark.parametrize("view", [STREET, STREET | {"game": None, "phase": "idle", "visible": False}])
def test_the_slates_sting_plays_as_it_comes_with_a_game_or_without(theme, view):
    folder = theme()
    write_video(folder / "art/sting-slate", numbered(10, 128), "vp8", rate=1)
    clip = Clip([view, view | {"card": "slate"}], read_theme(folder).design.timings, from_rest=True)
    comes = clip.starts[1]
    assert [stings(folder, clip.moment(comes + late)) for late in (-0.01, 9.5)] == [[], [("sting-slate", 9)]]
    assert clip.rests[1] == comes + 10


def test_the_next_games_backdrop_is_baked_once_a_game_is_over(theme):
    renderer = Renderer(LoadedTheme(with_art(theme(), "backdrop-chest.png")), Framing(), HEIGHT)
    player = Player(renderer, 50)
    player.show(read_state(STREET), 0)
    player.show(read_state(LOSE), 1)
    player.advance(100)
    until(lambda: player.work_ahead(0.01) and Cover("backdrop-chest", 96, HEIGHT) in renderer.sprites._cache)


@pytest.mark.parametrize(("files", "shown"), [([], "backdrop"), (["backdrop-chest.png"], "backdrop-chest")])
def test_a_game_in_the_classic_arrangement_does_without_the_defaults_backdrop_for_it(theme, files, shown):
    folder = with_art(theme('format = 2\nclassic.full = ["chest"]'), *files)
    assert backdrops(folder, Moment(read_state(CHESTS))) == [(shown, 1)]


def test_a_sections_picture_stands_on_the_foot_of_its_box_still_or_moving(theme):
    folder = theme()
    write_video(folder / "art/section-2", numbered(10, size=(64, 32)), "png")
    loaded, art = LoadedTheme(folder), Art("section-2", 100, 200)
    assert (SpriteCache(loaded, 1)[art].top, loaded.artwork.fit_of_video(art, 1).top) == (50, 50)
