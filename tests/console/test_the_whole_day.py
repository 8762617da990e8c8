"""The running order and the preview, in the real window."""

from datetime import timedelta

import pytest
from PySide6.QtCore import QEvent, Qt

from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Propose, Start, Take, UseRundown
from studio.show.rulings import Award
from tests.support import pick
from ui.console.places import PAGES

RULED = {"by": "Pat Example", "why": "An example"}
NAMES = ("Alex Example", "Zoë Sample", "Sam Placeholder", "Kim Specimen")
RUNDOWN = tuple(
    Booking(id=str(place), episode=str(101 + place // 2), game=("boardwalk", "chest")[place % 2], contestant=name)
    for place, name in enumerate(NAMES)
)


@pytest.fixture
def day(operator):
    operator.give(UseRundown(RUNDOWN))
    return operator


def play(day, *prizes):
    for prize in prizes:
        day.give(LoadNextGame(), Take(), Award(prize, **RULED))


def listed(day):
    order = day.window.start_panel.order
    return [(row.name, row.figure(order.now)) for row in order.rows]


def click_row(day, name, click="mouseClick"):
    order = day.window.start_panel.order
    place = [row.name for row in order.rows].index(name)
    centre = order.visualRect(order.model().index(place)).center()
    getattr(day.qtbot, click)(order.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    day.settle()


def previewed(day):
    """Gives the state that the preview monitor really shows."""
    preview = day.window.play.preview
    day.wait(lambda: preview.shown.view and not preview._drawing.isActive())
    return preview.monitor.frame_clock.player.state


def test_the_order_has_prizes_totals_the_running_time_and_who_is_next_on_every_page(day):
    play(day, 500, 7000)
    day.give(LoadNextGame(), Take())
    order = day.window.start_panel.order
    order.tick(day.running_show.log.now() + timedelta(seconds=65))
    *others, (playing, running_time), following = listed(day)
    assert others == [("Episode 101", "$7,500"), (NAMES[0], "$500"), (NAMES[1], "$7,000"), ("Episode 102", "$0")]
    assert (playing, running_time[:2], following) == (NAMES[2], "1:", (NAMES[3], "Next"))
    for page in PAGES:
        day.press(page.key)
        assert order.isVisible(), page.title
    assert day.window.start_panel.show_name.text() == day.running_show.folder.name


@pytest.mark.parametrize("how", ["Down Down N", "click", "double click"])
def test_any_line_is_stood_by_from_the_order_and_n_then_goes_back_to_the_next(day, how):
    if how == "click":
        click_row(day, NAMES[3])
        day.click(day.window.start_panel.next)
    elif how == "double click":
        click_row(day, NAMES[3], "mouseDClick")
    else:
        day.press(f"Down Down {how}")
    assert (day.running_show.snapshot.standing_by.contestant, day.view["game"]) == (NAMES[3], None)
    day.press("Space")
    day.give(Award(1))
    day.press("N")
    assert day.running_show.snapshot.standing_by.contestant == NAMES[0]


def test_any_episode_is_recapped_as_it_was_previewed(day):
    play(day, 500, 7000, 30)
    click_row(day, "Episode 101")
    shown = day.window.play.preview.shown.view["recap"]
    assert (day.window.play.cards.buttons["card/recap"].label, day.view["card"]) == ("Recap 101", "")
    day.press("Ctrl+9")
    assert (day.view["recap"], pick(shown, "episode total")) == (shown, ("101", 7500))
    day.press("Esc Ctrl+9")
    assert pick(day.view["recap"], "episode total") == ("102", 30)


def test_the_preview_shows_what_each_take_then_puts_on_air(day):
    assert (previewed(day).contestant, day.window.play.preview.caption.text()) == (
        NAMES[0],
        f"PREVIEW · N, Space: start {NAMES[0]}",
    )
    for keys in ("N", "6", "", "5", "", "P", "2"):
        day.press(keys)
        promised = previewed(day)
        day.press("Space")
        on_air = day.window.play.monitor.frame_clock.player.state
        for field in ("contestant", "phase", "bank", "position", "removed", "outcome"):
            assert getattr(promised, field) == getattr(on_air, field), (keys, field)
    assert day.view["outcome"] == "won"


def test_the_preview_is_the_same_for_every_closed_chest(day):
    day.give(Start("chest"), Propose(1), Take(), Take(), Propose("continue"), Take())
    before, views = day.view, []
    for chest in "BEJ":
        day.press(chest)
        previewed(day)
        views.append(day.window.play.preview.shown.view)
        assert day.window.play.preview.words.text() == f"What {chest} holds is sealed until TAKE"
    assert views[0] == views[1] == views[2]
    assert pick(views[0], "opened bank") == pick(before, "opened bank")


def test_the_preview_waits_for_the_lid(day):
    day.press("F6 C Space")
    preview = day.window.play.preview
    assert (preview.shown.view, preview.shown.notice) == (None, "Wait for the reveal")
    assert previewed(day).bank == 3000


@pytest.mark.parametrize("is_live", [True])
def test_the_button_that_would_be_refused_looks_it(day):
    play(day, 500)
    click_row(day, NAMES[0])
    assert (day.window.start_panel.next.isEnabled(), day.window.start_panel.next.hint) == (False, "Has played")
    assert day.window.play.preview.shown.view is None


def test_a_card_is_previewed_under_the_pointer_or_by_its_key_until_the_show_moves_on(day):
    preview = day.window.play.preview
    day.window.play.cards.eventFilter(day.window.play.cards.buttons["card/slate"], QEvent(QEvent.Type.Enter))
    assert previewed(day).card == "slate"
    day.press("Alt+7")
    assert (previewed(day).name_card.name, preview.caption.text()) == (NAMES[0], "PREVIEW · Ctrl+7: the name")
    assert day.view["card"] == ""
    day.press("N")
    day.wait(lambda: preview.caption.text() == f"PREVIEW · Space: start {NAMES[0]}")


def test_the_preview_says_that_nothing_will_be_seen_while_the_graphics_are_cleared(day):
    day.press("N Space F12 6")
    day.wait(lambda: "graphics are cleared" in day.window.play.preview.words.text())


def test_the_preview_says_when_the_next_game_could_not_start(day):
    day.give(UseRundown((RUNDOWN[0].model_copy(update={"rules": "gone.toml"}),)))
    day.wait(lambda: "gone.toml" in day.window.play.preview.words.text())


def test_the_programme_stays_in_view_through_a_ruling_and_a_pick_up(day):
    day.press("N Space 6 Space Space Ctrl+U Up Alt+P")
    screen = day.window.page.programme.findChild(type(day.window.play.monitor).__base__)
    assert (screen.isVisible(), screen.frame_clock.player.state.cause) == (True, "pickup")


def test_a_roomy_window_keeps_the_programme_and_the_log_beside_every_page(day):
    day.press("Ctrl+R")
    side = day.window.side
    assert not side.isVisible()
    day.window.resize(1920, 1080)
    day.wait(lambda: side.programme.isVisible() and side.log.isVisible())
