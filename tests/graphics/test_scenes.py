import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.games.chest import MAX_CHESTS
from studio.games.game import Game, Outcome, Phase
from studio.games.hops import hop_lands
from studio.games.interface import MAX_SECTIONS
from tests.pictures import differing, picture
from tests.support import played, rules, steps
from ui.graphics.checks.text_fit import readable_texts, text_faults
from ui.graphics.clip import views_of
from ui.graphics.engine.sprite_kinds import Art, Text
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.boardwalk.cells import cells_for
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.durations import duration
from ui.graphics.scenes.shared.state import AT_REST, Moment
from ui.graphics.theme.layouts import Element

needs_noto = pytest.mark.linux("Debian's Noto fonts")

LAYOUTS = ("full", "strip", "wall", "tall")
on_air_layouts = pytest.mark.parametrize("layout", LAYOUTS)


@pytest.fixture
def draws(loaded_theme):
    def draw_list(view, time=AT_REST, layout="full", **more):
        return Renderer(loaded_theme, Framing(layout), 18).draw_list(Moment(read_state(view), time, **more))

    return draw_list


def words(loaded_theme, draw_list):
    return [text.text for text, _, _ in readable_texts(loaded_theme, draw_list)]


def bank_in(draw_list):
    return "".join(
        draw.sprite.text
        for draw in draw_list
        if isinstance(draw.sprite, Text)
        and draw.sprite.style.startswith(("money", "prize"))
        and len(draw.sprite.text) == 1
    )


def token_in(draw_list):
    tokens = (draw for draw in draw_list if isinstance(draw.sprite, Art) and draw.sprite.name == "token")
    return max(tokens, key=lambda draw: draw.sprite.height)  # The strip's map has a small one.


def test_the_gallery_has_every_beat_of_both_games():
    beats = {(view["game"], view["beat"]) for item in gallery_items() for view in item.played[-item.views :]}
    shared = ("start", "offer", "continue", "stop", "win", "lose", "demo-start")
    assert beats >= {
        *itertools.product(("boardwalk", "chest"), shared),
        ("boardwalk", "land"),
        ("boardwalk", "remove"),
        ("chest", "open"),
    }
    assert find_gallery_item("chest-jump").played[-1]["board"][-1] == 100_000
    assert find_gallery_item("chest-tie").played[-1]["bank_before"] == find_gallery_item("chest-tie").played[-1]["bank"]


@on_air_layouts
def test_every_beat_moves_and_then_comes_exactly_to_rest(loaded_theme, draws, layout):
    for view in (view for item in gallery_items() for view in item.played[-item.views :]):
        length = duration(read_state(view), loaded_theme.theme.design.timings)
        assert draws(view, 0.1, layout, pending_time=0.1, card_time=0.1) != draws(view, layout=layout)
        assert draws(view, length + 1e-6, layout) == draws(view, layout=layout)


@on_air_layouts
@pytest.mark.parametrize("reveal_ms", [200, 1800, 5000])
def test_nothing_tells_what_a_chest_holds_before_its_lid_opens(draws, layout, reveal_ms):
    """The same chest is opened, and holds a fatal, a safe or a winning amount."""
    views = []
    for fifth in ((1000, 6000, 10_000), (10_000, 1000, 6000), (6000, 10_000, 1000)):
        loading = (2000, 3000, 4000, 5000, *fifth, 7000, 8000, 9000)
        game = views_of(steps("chest", "1 continue 2 continue 3 continue 4 continue 5", loading))
        views.append(next(view for view in game if 5 in view["opened"]) | {"reveal_ms": reveal_ms})
    assert [view["beat"] for view in views] == ["lose", "win", "open"]
    for share in (0, 0.1, 0.3, 0.6, 0.9, 0.999):
        lose, win, open_ = (draws(view, share * reveal_ms / 1000, layout) for view in views)
        assert lose == win == open_
    assert len({tuple(draws(view, reveal_ms / 1000 + 0.05, layout)) for view in views}) == 3


@on_air_layouts
@pytest.mark.parametrize(("roll", "bank"), [(1, "$0"), (2, "$100,000"), (6, "$26,500")])
def test_the_bank_waits_for_the_token_which_lands_at_the_reveal_however_far_it_goes(draws, layout, roll, bank):
    views = views_of(steps("boardwalk", f"6 5 continue {roll}"))
    view = next(view for view in views if view["from"] == 11) | {"reveal_ms": 3000}
    assert {bank_in(draws(view, time, layout)) for time in (0, 1, 2, 2.99)} == {"$17,000"}
    assert bank_in(draws(view, 3.85, layout)) == bank
    nearly, landed, later = (token_in(draws(view, time, layout))[1:3] for time in (2.95, 3.0, 3.1))
    assert nearly != landed
    assert landed[0] == pytest.approx(later[0])


def test_the_token_hops_on_every_section_between_and_its_last_hop_is_slow(loaded_theme, draws):
    view = views_of(steps("boardwalk", "6"))[1]
    landings = [1.8 * hop_lands(hop, 6) for hop in range(7)]
    strip = [token_in(draws(view, time, "strip")).x for time in landings]
    spacings = [later - earlier for earlier, later in itertools.pairwise(strip)]
    assert spacings == pytest.approx([180.5] * 6, abs=1)
    assert landings[6] - landings[5] > 2 * (landings[5] - landings[4])


@on_air_layouts
def test_only_a_pending_pick_shows(draws, layout):
    for game, moves, pending, shows in [
        ("boardwalk", "", 4, False),
        ("chest", "1", "stop", False),
        ("chest", "", 4, True),
    ]:
        view = played(game, moves)
        assert (draws(view | {"pending": pending}, layout=layout) != draws(view, layout=layout)) == shows


@on_air_layouts
@pytest.mark.parametrize(("game", "moves"), [("boardwalk", "6 5 stop 4"), ("chest", "1 stop 2")])
def test_a_demonstration_and_a_rehearsal_say_so(loaded_theme, draws, layout, game, moves):
    said = words(loaded_theme, draws(played(game, moves), layout=layout, rehearsal_mark=True))
    assert "Rehearsal" in said
    assert any(text.startswith("Demonstration") for text in said)
    assert "Rehearsal" not in words(loaded_theme, draws(played(game, moves), layout=layout))


def test_safe_and_fatal_amounts_have_different_shapes(loaded_theme):
    safe, fatal = (loaded_theme.artwork.bake(Art(name, 360, 86), 1) for name in ("rung-safe", "rung-fatal"))
    assert [(image.pixelColor(10, 43).alpha(), image.pixelColor(12, 8).alpha()) for image in (safe, fatal)] == [
        (255, 0),
        (0, 255),
    ]


@on_air_layouts
def test_a_cleared_key_is_empty(loaded_theme, layout):
    cleared = picture(
        loaded_theme, played("chest", "1"), framing=Framing(layout, True), visibility=0, rehearsal_mark=True
    )
    assert not any(bytes(cleared.constBits()))


def test_the_strip_keeps_to_the_lower_third(loaded_theme):
    image = picture(loaded_theme, played("boardwalk", "6 5"), framing=Framing("strip", True))
    assert not any(bytes(image.constBits())[: image.sizeInBytes() * 70 // 100])


@pytest.mark.parametrize(
    "street",
    [
        Element(box=(96, 76, 1728, 950), shape="ring", tile=(224, 184)),
        Element(box=(192, 716, 3456, 270), shape="line"),
        Element(box=(54, 884, 972, 940), shape="rows"),
    ],
    ids=lambda street: street.shape,
)
def test_every_street_fits_its_box_with_no_overlap_and_boardwalk_largest(street):
    for sections in range(11, MAX_SECTIONS + 1):
        for boardwalk in range(6, sections - 4):
            boxes = cells_for(street, sections, boardwalk).boxes
            assert len(boxes) == sections + 2
            assert all(abs(box.x) * 2 + box.width <= street.box[2] + 1 for box in boxes)
            assert boxes[boardwalk].width > 1.4 * min(boxes[boardwalk - 1].width, boxes[boardwalk + 1].width)
            if street.shape == "ring":
                assert (boxes[boardwalk].x, boxes[boardwalk].y) == (0, min(box.y for box in boxes))
            for one, other in itertools.combinations(boxes, 2):
                assert (
                    abs(one.x - other.x) * 2 > one.width + other.width
                    or abs(one.y - other.y) * 2 > one.height + other.height
                )


amounts = st.integers(1, 199).map(lambda hundreds: hundreds * 100)
streets = st.builds(
    lambda before, after: rules("boardwalk", street=[*before, "BOARDWALK", *after]),
    st.lists(amounts, min_size=5, max_size=18),
    st.lists(amounts, min_size=5, max_size=7),
)
chests = st.lists(amounts, min_size=2, max_size=MAX_CHESTS, unique=True).map(
    lambda values: rules("chest", values=values)
)


@given(streets | chests, st.randoms(use_true_random=False), st.sampled_from(LAYOUTS))
@settings(max_examples=60)
def test_any_rules_lay_out_safely_and_legibly(loaded_theme, any_rules, dice, layout):
    game = Game.start(any_rules, any_rules.draw_loading(dice.shuffle))
    games = [game]
    while game.phase is not Phase.OVER:
        if game.phase is Phase.REVEAL:
            game = game.settle()
        elif game.phase is Phase.OFFER:
            game = game.play("continue")
        else:
            game = game.play(dice.choice([choice.move for choice in game.pieces.choices() if choice.available]))
        games.append(game)
    renderer = Renderer(loaded_theme, Framing(layout), 18)
    for view in views_of(games, "Alex Example"):
        moment = Moment(read_state(view), rehearsal_mark=True)
        renderer.draw_list(replace(moment, time=dice.uniform(0, 4)))
        for text, x, y in readable_texts(loaded_theme, renderer.draw_list(moment)):
            assert list(text_faults(loaded_theme, renderer.layout, text, x, y)) == []


@pytest.mark.parametrize(
    "name",
    [
        "<b>A</b>",
        "&amp; %s {0}",
        "W" * 48,
        *(pytest.param(name, marks=needs_noto) for name in ("مثال", "דוגמה", "उदाहरण")),
    ],
)
def test_any_name_is_drawn_as_text_inside_its_room(loaded_theme, name):
    view = played("boardwalk", "6")
    lookalikes = ("", "A", "\U0010fffd" * len(name))  # nothing, the markup obeyed, and missing glyphs
    drawn = picture(loaded_theme, view | {"contestant": name}, height=540)
    assert all(
        differing(drawn, picture(loaded_theme, view | {"contestant": other}, height=540)) for other in lookalikes
    )
    assert loaded_theme.lettering.fit(Text(name, "name", 46, 600, False)).ink.width() <= 604


@needs_noto
def test_right_to_left_text_runs_right_to_left(loaded_theme):
    """Yod is a small mark high in the line, and it comes first, so it must be on the right."""
    image = loaded_theme.lettering.bake(Text("\N{HEBREW LETTER YOD} םםם", "tile", 100, 900, False), 1)
    inked = [
        x for x in range(image.width()) if any(image.pixelColor(x, y).alpha() > 128 for y in range(image.height()))
    ]
    low = [x for x in inked if image.pixelColor(x, image.height() // 2 + 30).alpha() > 128]
    assert low[0] - inked[0] < 5 < inked[-1] - low[-1]


def test_counting_figures_keep_their_places(loaded_theme):
    places = set()
    for digit in "0123456789":
        amount = Text("$00,000".replace("0", digit), "title", 100, 900, True)
        places.add(tuple(x for _, x in loaded_theme.lettering.split_amount(amount)))
    assert len(places) == 1


@pytest.mark.parametrize("layout", [*LAYOUTS, "host"])
@pytest.mark.parametrize("outcome", [Outcome.VOID, Outcome.AWARDED, Outcome.DISQUALIFIED])
def test_a_won_game_can_be_ruled_on_with_the_token_on_boardwalk(draws, layout, outcome):
    won = steps("boardwalk", "6 5 continue 2")[-1]
    assert draws(views_of([won.ended_by_ruling(outcome)], "")[-1], layout=layout)
