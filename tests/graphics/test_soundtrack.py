import pytest
import soundfile

from tests.support import played, steps
from ui.graphics.clip import views_of
from ui.graphics.gallery import gallery_items
from ui.graphics.scenes.boardwalk.street import hops_made
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.soundtrack import sound_set_of, soundtrack
from ui.graphics.theme.reading import read_theme


@pytest.fixture
def track(loaded_theme):
    return lambda view: soundtrack(read_state(view), loaded_theme.theme.design.timings)


def test_every_beat_has_a_sound(loaded_theme, track):
    for view in (view for item in gallery_items() for view in item.played):
        for reveal_ms in (200, 1800):
            names = {name for _, name in track(view | {"reveal_ms": reveal_ms})}
            assert names and names <= set(loaded_theme.theme.sounds)


def test_each_hop_sounds_as_the_token_lands_and_the_result_at_the_reveal(track):
    view = views_of(steps("boardwalk", "4"))[1] | {"reveal_ms": 2500}
    landings = [(hops_made(Moment(read_state(view), at)), name) for at, name in track(view)]
    throw = [(0, name) for name in ("roll", "roll-bounce", "roll-skip", "roll-skip", "roll-land")]
    assert landings == [*throw, *((pytest.approx(hop), "hop") for hop in (1, 2, 3)), (4, "bank")]
    assert track(view)[-1][0] == 2.5


def test_no_sound_gives_a_chest_away_and_a_demonstration_gets_no_fanfare(track):
    safe = views_of(steps("chest", "5 continue 6"))[-2]
    lost = played("chest", "5 continue 1")
    assert track(safe)[:-1] == track(lost)[:-1]
    assert (track(safe)[-1], track(lost)[-1]) == ((1.8, "bank"), (1.8, "lose"))
    assert track(played("boardwalk", "6 5 stop 2"))[-1] == (1.8, "bank")


def test_each_game_has_its_own_open_and_its_board_builds_as_the_title_card_ends(loaded_theme, track):
    title_card = loaded_theme.theme.design.timings.title_card
    for game in ("boardwalk", "chest"):
        assert track(played(game, "")) == [(0, "start"), (0, f"start-{game}"), (title_card, f"start-{game}-build")]


def levels_of_the_throw(folder):
    files = sound_set_of(read_theme(folder)).files
    return {name: file.level_db for name, file in files.items() if name.startswith("roll")}


def test_a_theme_with_its_own_sound_gets_only_its_own_parts_of_it(theme):
    soundfile.write(theme() / "sounds" / "roll.wav", [0.1] * 100, 48_000)
    assert levels_of_the_throw(theme()) == {"roll": 0}
    soundfile.write(theme() / "sounds" / "roll-land.wav", [0.1] * 100, 48_000)
    assert levels_of_the_throw(theme()) == {"roll": 0, "roll-land": 0}


def test_a_sounds_level_is_added_to_its_parts_and_silence_is_final(theme):
    levels = levels_of_the_throw(theme("[sound.levels]\nroll = 3\nroll-land = -5\nroll-skip = -60"))
    assert levels == {"roll": 3, "roll-bounce": 3, "roll-land": -2}
    assert levels_of_the_throw(theme("[sound.levels]\nroll = -60\nroll-land = 6")) == {}
