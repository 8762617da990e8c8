"""Community Chest's picture is true in every frame: the jump, the ladder, the amount to beat and the lid."""

import math
import re

import pytest

from studio.games.chest import MAX_CHESTS, MIN_CHESTS
from ui.graphics.engine.sprite_kinds import Art, Composite, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem, find_gallery_item
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.chest import bank, jump, ladder, one_chest
from ui.graphics.scenes.chest.chests import LID_SECONDS
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment

LAYOUTS = ("full", "strip", "wall", "tall")
FOUR_PICKS = "A continue B continue C continue D"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'


def view_after(moves, skip=0, **rules):
    """Plays with the values in their own order, so that chest A holds the first."""
    rules.setdefault("values", [1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 10_000])
    return GalleryItem(name="test", game="chest", moves=moves, skip=skip, rules=rules).played[-1]


class Board:
    def __init__(self, loaded_theme, layout="full"):
        self.theme = loaded_theme
        self.renderer = Renderer(loaded_theme, Framing(layout), 18)

    def draws(self, view, time=AT_REST):
        return self.renderer.draw_list(Moment(read_state(view), time))

    def parts(self, draws):
        for draw in draws:
            if isinstance(draw.sprite, Composite):
                yield from self.parts(self.theme.parts_of(draw.sprite))
            else:
                yield draw.sprite

    def texts(self, draws):
        return [sprite.text for sprite in self.parts(draws) if isinstance(sprite, Text)]

    def art(self, draws):
        return {sprite.name for sprite in self.parts(draws) if isinstance(sprite, Art)}

    def amounts(self, draws):
        return [int(re.sub(r"\D", "", text)) for text in self.texts(draws) if text.startswith("$")]

    def rungs_from_the_top(self, view, time):
        return self.amounts(sorted(made_by(ladder._draw_plate, self.draws(view, time)), key=lambda draw: draw.y))


def made_by(function, draws):
    return [draw for draw in draws if isinstance(draw.sprite, Composite) and draw.sprite.draw is function]


def frames(seconds):
    return [0.013 + index / 20 for index in range(int(seconds * 20))]


@pytest.fixture
def board(loaded_theme):
    return Board(loaded_theme)


@pytest.mark.parametrize(
    ("highest", "plate_says", "words"),
    [
        ([10_000], [40_000, 50_000, 100_000], "Reaches"),
        ([11_000], [44_000, 50_000, 100_000], "Passes"),
        ([10_000, 12_000], [48_000, 50_000, 100_000], "2 chests: each Reaches"),
    ],
)
def test_m_an_amount_rises_to_the_threshold_and_then_jumps_as_its_rung_does(board, highest, plate_says, words):
    view = view_after(FOUR_PICKS, values=[1000, 2000, 3000, 4000, 9000, *highest])
    said = {}
    for time in frames(2.5)[3:]:  # The plate waits for the board to go.
        draws = board.draws(view, time)
        (on_plate,) = board.amounts(made_by(jump._draw_plates, draws))
        assert board.rungs_from_the_top(view, time)[0] == on_plate
        said.setdefault(on_plate, []).append(board.texts(draws))
    assert list(said) == plate_says
    assert len(said[50_000]) >= 15
    assert words in said[50_000][-1]


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_a_still_after_the_leap_reads_down_from_the_threshold_to_the_top_prize(loaded_theme, layout):
    board = Board(loaded_theme, layout)
    draws = board.draws(view_after(FOUR_PICKS), 2.5)
    (threshold,), (plate,) = made_by(jump._draw_threshold, draws), made_by(jump._draw_plates, draws)
    assert board.amounts([threshold, plate]) == [50_000, 100_000]
    assert threshold.y < plate.y


def test_the_prompt_names_the_raise_until_the_offer_takes_its_place(board):
    view = view_after("A")
    for time in (0.5, 1.5, 1.7):
        assert "The amounts go up" in board.texts(board.draws(view, time))
    assert "The amounts go up" not in board.texts(board.draws(view))


@pytest.mark.parametrize("moves", ["A", "A continue"])
def test_the_vault_is_never_empty_as_an_offer_comes_or_goes(board, moves):
    view = view_after(moves)
    for time in frames(2.4):
        assert max(draw.opacity for draw in made_by(one_chest._draw_shut, board.draws(view, time))) > 0.3, time


@pytest.mark.parametrize("jump_at", [None, 100_000, 20_000])
def test_with_no_threshold_that_fits_the_picture_claims_no_jump(board, jump_at):
    view = view_after(FOUR_PICKS) | {"jump_at": jump_at}
    texts = {text for time in frames(2.5) for text in board.texts(board.draws(view, time))}
    assert not texts & {"$50,000", "Jumps to"}
    assert {"Reaches", "$100,000"} <= texts


def test_the_jump_sounds_as_the_top_prize_appears(board):
    view = view_after(FOUR_PICKS, jump_at=48_000)
    timings = board.theme.theme.design.timings
    (lands_at,) = [time for time, name in read_state(view).settling_sounds(timings) if name == "jump"]
    assert [board.rungs_from_the_top(view, lands_at + step)[0] for step in (-0.01, 0.01)] == [48_000, 100_000]


@pytest.mark.parametrize("moves", ["A", "A continue B", FOUR_PICKS])
def test_the_ladder_is_in_order_and_never_counts(board, moves):
    view = view_after(moves)
    for time in frames(1.8):
        amounts = board.rungs_from_the_top(view, time)
        assert amounts == sorted(amounts, reverse=True)
        assert set(amounts) <= {*view["board"], *view["board_before"], 50_000}


def rungs_in_line_with_chests(board, count):
    """Counts the rungs that stand squarely under, over or beside one chest and no other."""
    draws = board.draws(view_after("", values=[1000 * number for number in range(1, count + 1)]))
    chests, rungs = made_by(one_chest._draw_shut, draws), made_by(ladder._draw_plate, draws)
    assert len(chests) == len(rungs) == count
    in_columns = sum(sum(abs(rung.x - chest.x) < 20 for chest in chests) == 1 for rung in rungs)
    in_rows = sum(sum(abs(rung.y - chest.y) < 20 for chest in chests) == 1 for rung in rungs)
    return max(in_columns if len({rung.x for rung in rungs}) > 1 else 0, in_rows)


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_no_number_of_chests_lines_up_with_the_ladder(loaded_theme, layout):
    board = Board(loaded_theme, layout)
    for count in range(MIN_CHESTS, MAX_CHESTS + 1):
        assert rungs_in_line_with_chests(board, count) <= count // 2, count


def test_a_line_of_rungs_under_a_line_of_chests_is_set_out_of_step(theme):
    board = Board(LoadedTheme(theme('format = 2\n[classic]\nwall = ["chest"]')), "wall")
    assert rungs_in_line_with_chests(board, 10) <= 2


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("moves", ["D continue E", "D continue B", "D continue A", "D stop E"])
def test_the_amount_to_beat_is_lit_and_in_front_until_the_lid_is_open(loaded_theme, layout, moves):
    board = Board(loaded_theme, layout)
    played = GalleryItem(
        name="test", game="chest", moves=moves, rules={"values": [1000, 2000, 3000, 4000, 5000]}
    ).played
    view = next(view for view in played if len(view["opened"]) == 2)
    for time in (0, 0.2, 1.0, 1.79, 1.8 + LID_SECONDS - 0.01):
        draws = board.draws(view, time)
        (plate,) = made_by(bank._draw_plate, draws)
        assert board.texts([plate]) == ["To beat", "$4,000"]
        assert (plate.opacity, plate.scale_y) == (1, 1)
        assert "chest-body" not in board.art(draws[draws.index(plate) :])
    assert "To beat" not in board.texts(board.draws(view, 1.8 + LID_SECONDS + 0.01))


@pytest.mark.parametrize(("moves", "skip", "is_shown"), [("D", 1, False), ("D", 0, False), ("D continue", 0, True)])
def test_there_is_nothing_to_beat_until_a_chest_is_given_up(board, moves, skip, is_shown):
    view = view_after(moves, skip)
    assert ("To beat" in board.texts(board.draws(view, 1.0))) == is_shown


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_figure_tells_the_amount_before_the_lid_is_open(loaded_theme, layout):
    board = Board(loaded_theme, layout)
    views = [view_after("A", 1, values=values) for values in ([1000, 2000, 9000], [9000, 2000, 1000])]

    def figures(view, time):
        draws = board.draws(view, time)
        return board.texts(draws), "halo" in board.art(draws)

    assert figures(views[0], 1.79 + LID_SECONDS) == figures(views[1], 1.79 + LID_SECONDS)
    assert board.amounts(made_by(one_chest.draw_figure, board.draws(views[1], 2.2))) == [9000]


def test_the_treasure_grows_with_the_amount(board):
    values = [1000, 4000, 15_000, 45_000, 60_000]
    found = [board.art(board.draws(view_after(pick, pick != "E", values=values), 2.05)) for pick in "ABCDE"]
    treasures = ["chest-coins", "chest-pile", "chest-gold", "chest-hoard", "chest-jewels"]
    assert [art & set(treasures) for art in found] == [{name} for name in treasures]


def test_a_themes_own_gold_is_used_for_any_amount(theme):
    board = Board(LoadedTheme(theme(**{"chest-gold": PICTURE})))
    assert {"chest-gold", "chest-coins"} & board.art(board.draws(view_after("A", 1))) == {"chest-gold"}


def test_a_chests_own_picture_lifts_off_and_leaves_the_treasure_in_a_bowl(theme):
    without_the_others = "format = 2\n[layouts.strip.chest]\nshelf = { hidden = true }"
    board = Board(LoadedTheme(theme(without_the_others, **{"chest-2": PICTURE})), "strip")
    view = view_after("B", 1)
    shut, opened = (board.art(board.draws(view, time)) for time in (1.0, 2.4))
    assert {"chest-2", "chest-body", "chest-salver"} & shut == {"chest-2"}
    assert {"chest-2", "chest-body", "chest-salver"} & opened == {"chest-salver"}


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_sixteen_rungs_hold_ten_million_at_full_size(loaded_theme, layout):
    board = Board(loaded_theme, layout)
    values = [*range(100_000, 1_600_000, 100_000), 5_000_000]
    view = view_after("A", values=values, top_prize=10_000_000, jump_at=6_000_000)
    for rung in made_by(ladder._draw_plate, board.draws(view)):
        (figure,) = [sprite for sprite in board.parts([rung]) if isinstance(sprite, Text)]
        fit = loaded_theme.lettering.fit(figure)
        assert math.ceil(fit.size) >= 48
        assert fit.ink.width() <= rung.sprite.arguments[0] - 20


def test_the_multiplier_is_shown_from_two(board):
    assert "×1" not in board.texts(board.draws(find_gallery_item("chest-start").played[-1]))
    assert "×2" in board.texts(board.draws(view_after("A continue")))


def test_the_last_chest_is_opened_in_play_and_not_over_an_offer(board):
    view = view_after("A continue B", values=[1000, 2000])
    assert view["beat"] == "stop"
    assert "Keep or trade?" not in board.texts(board.draws(view, 1.0))


def test_sixteen_rungs_of_millions_keep_their_height_on_the_strip(loaded_theme):
    board = Board(loaded_theme, "strip")
    values = [*range(100_000, 1_600_000, 100_000), 5_000_000]
    rungs = made_by(
        ladder._draw_plate, board.draws(view_after("A", values=values, top_prize=10_000_000, jump_at=6_000_000), 2.0)
    )
    assert len(rungs) == 15
    for rung in rungs:
        (figure,) = [draw for draw in loaded_theme.parts_of(rung.sprite) if isinstance(draw.sprite, Text)]
        fit = loaded_theme.lettering.fit(figure.sprite)
        assert math.ceil(fit.size * figure.scale_y) >= 48
        assert fit.ink.width() * figure.scale_x <= rung.sprite.arguments[0] - 20


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_nothing_of_the_board_shows_between_a_jump_and_its_offer(loaded_theme, layout):
    board, view = Board(loaded_theme, layout), view_after(FOUR_PICKS)
    for time in frames(4)[6:]:
        assert "$1,000" not in board.texts(board.draws(view, time)), "the first chest's amount"
    assert "$16,000" not in board.texts(board.draws(view, 2.5)), "the bank"
    assert "$16,000" in board.texts(board.draws(view))


def test_the_suspense_shows_only_the_chest_the_ladder_and_the_amount_to_beat(board):
    view = view_after("D continue E", skip=1, values=[1000, 2000, 3000, 4000, 5000])
    assert sorted(board.texts(board.draws(view, 1.5))) == [
        "$10,000",
        "$2,000",
        "$4,000",
        "$4,000",
        "$6,000",
        "E",
        "To beat",
    ]


def test_the_tags_of_a_rehearsed_demonstration_leave_the_titles_plaque_clear(board):
    moment = Moment(read_state(find_gallery_item("chest-demonstration").played[-2]), rehearsal_mark=True)
    tags = [
        draw
        for draw in board.renderer.draw_list(moment)
        if isinstance(draw.sprite, Art) and draw.sprite.name == "tag" and draw.y < 200
    ]
    left, _, width, _ = board.theme.theme.layout("full").elements_of("chest")["lintel"].box
    assert len(tags) == 2
    assert min(tag.x - tag.sprite.width / 2 for tag in tags) > left + width
    assert abs(tags[0].y - tags[1].y) >= tags[0].sprite.height


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_no_more_than_one_chest_is_see_through_as_they_drop_in(loaded_theme, layout):
    board, view = Board(loaded_theme, layout), find_gallery_item("chest-start").played[-1]
    timings = loaded_theme.theme.design.timings
    for time in frames(timings.build / 2):
        chests = made_by(one_chest._draw_shut, board.draws(view, timings.title_card + 0.4 + time))
        assert chests
        assert sum(chest.opacity < 0.95 for chest in chests) <= 1, time
