"""What a designer writes from habit or from a guess does what it seems to, or is told with the right cure."""

import pytest

from studio.common.errors import Refused
from ui.graphics.theme.layouts import read_layouts
from ui.graphics.theme.reading import read_theme

BOX = [0, 0, 100, 100]
GAME_TABLE = "format = 2\n[layouts.full.game]\n"


def test_a_default_that_moves_a_shared_picture_in_one_game_leaves_it_in_the_other():
    shared = {"panel": {"box": BOX, "picture": "panel"}}
    defaults = {"full": {"canvas": [1920, 1080], "game": shared, "chest": {"panel": {"box": [9, 9, 99, 99]}}}}
    layout = read_layouts(defaults, {}, {}, {})["full"]
    assert layout.elements_of("boardwalk")["panel"].box == tuple(BOX)
    assert layout.elements_of("chest")["panel"].box == (9, 9, 99, 99)


def test_a_picture_for_both_games_is_in_both_though_one_has_a_picture_of_that_name(theme):
    layout = read_theme(theme(f'{GAME_TABLE}lintel = {{ box = {BOX}, picture = "tag" }}')).layout("full")
    assert [layout.elements_of(game)["lintel"].picture for game in ("boardwalk", "chest")] == ["tag", "tag"]


def test_a_change_for_both_games_to_one_games_picture_is_not_given_to_the_other(theme):
    layout = read_theme(theme(f"{GAME_TABLE}lintel.box = {BOX}")).layout("full")
    assert ["lintel" in layout.elements_of(game) for game in ("boardwalk", "chest")] == [False, True]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("bank.exit = { opacity = 0 }", "bank: exit: no such key. Did you mean 'leave'"),
        ("bank.in = { opacity = 0 }", "bank: in: no such key. Did you mean 'enter'"),
        ("bank.delay = 1", "bank: delay: put it inside enter or leave"),
        ("bank.enter.duration = 1", "enter.duration: no such key. Did you mean 'seconds'"),
        ("bank.leave.Rotation = 1", "leave.Rotation: no such key. Did you mean 'turn'"),
        ('bank.enter.seconds = "500ms"', "enter.seconds: '500ms' will not do: give a plain number of seconds"),
        ('bank.enter.move = ["9px", 0]', "give a plain number of pixels"),
        ("bank.enter.opacity = 50", "enter.opacity: .* not a percentage: write 0.5 for 50%"),
        ('bank.enter.scale = "120%"', "enter.scale: .* not a percentage"),
        ("[layouts.full.offer]", r'offer: .*\[layouts.full.game\].*during = "offer"'),
    ],
)
def test_another_tools_word_or_unit_is_refused_with_ours(theme, written, told):
    with pytest.raises(Refused, match=told):
        read_theme(theme(GAME_TABLE + written))


def test_easy_ease_eases_both_ends(theme):
    layout = read_theme(theme(f'{GAME_TABLE}bank.enter.ease = "Easy Ease"')).layout("full")
    assert layout.elements_of("chest")["bank"].enter.ease == "in-out"


@pytest.mark.parametrize(
    ("file", "cure"),
    [
        ("chest-A.png", "They are numbered from chest-1 to chest-16."),
        ("section-0.png", "They are numbered from section-1 to section-26."),
        ("Section 27.mp4", "They are numbered from section-1 to section-26."),
        ("boardwalk-backdrop.png", "Did you mean 'backdrop-boardwalk'?"),
        ("wall-backdrop.png", "For that layout alone, name it backdrop and put it in art/wall/."),
        ("sting_win_tall.mov", "For that layout alone, name it sting-win and put it in art/tall/."),
        ("sting-jump.png", "a sting is a video, or a folder of numbered pictures."),
        ("sting-title.webm", "sting-jump, sting-slate."),
        ("IMG_0042.png", "The preview's Files tab has a slot for each name."),
    ],
)
def test_a_guess_at_a_files_name_is_told_the_right_one(theme, file, cure):
    folder = theme("format = 2")
    (folder / "art").mkdir(exist_ok=True)
    (folder / "art" / file).touch()
    (warning,) = read_theme(folder).unused_files.values()
    assert cure in warning
