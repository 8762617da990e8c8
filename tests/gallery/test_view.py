"""What the gallery's page is told, and what it is never told."""

import json

import pytest

from studio.gallery.questions import questions_in_words
from studio.gallery.view import gallery_view
from studio.osc.console.reveal_wait import RevealWait
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import PickUp
from studio.show.rulings import Undo
from tests.support import IN_ORDER, Table

RUNDOWN = (
    Booking(id="a", episode="101", game="boardwalk", contestant="Alex Example", notes="A private note"),
    Booking(id="b", episode="101", game="chest", contestant="Sam Example", notes="A private note"),
)


class Gallery:
    """Looks at a show as the page does. The reveal comes only when a test says so."""

    def __init__(self, table):
        self._wait = RevealWait(table.snapshot, 0)
        table.controller.listen(lambda snapshot, cues: self._wait.hear(snapshot, 0))

    @property
    def view(self):
        return gallery_view("Monday", self._wait.revealed)

    def after_the_reveal(self):
        self._wait.end_if_due(60)
        return self.view


@pytest.fixture
def gallery(live):
    gallery = Gallery(live)
    live.do(UseRundown(RUNDOWN), LoadNextGame(), Take())
    return gallery


def notices_in(view):
    return [(notice["text"], notice["meaning"]) for notice in view["notices"]]


@pytest.mark.parametrize(
    ("roll", "meaning", "stakes"), [(2, "win", "WINS $100,000"), (1, "bad", "LOSES EVERYTHING"), (4, "good", "")]
)
def test_a_pending_roll_says_what_take_will_do(live, gallery, roll, meaning, stakes):
    live.play("6 5 continue")
    live.do(Propose(roll))
    take = gallery.view["take"]
    assert (take["action"]["meaning"], take["stakes"]) == (meaning, stakes)


def test_until_the_reveal_a_win_a_loss_and_a_safe_roll_look_the_same(live, gallery):
    def while_waiting_for(roll):
        live.do(Propose(roll), Take())
        view = gallery.view
        live.do(Undo(by="Pat Example", why="To try another"))
        return view

    live.play("6 5 continue")
    win, loss, safe = map(while_waiting_for, (2, 1, 4))
    assert win == loss == safe
    assert win["take"]["action"] == {"text": "Wait for the reveal", "meaning": ""}


def test_the_prize_and_the_total_come_at_the_reveal_and_a_hold_at_once(live, gallery):
    live.play("6 5 continue 2")
    live.do(LoadNextGame(), Press.HOLD)
    waiting, revealed = gallery.view, gallery.after_the_reveal()
    assert notices_in(waiting) == [("On hold", "held")]
    assert [view["episodes"][0]["total"]["text"] for view in (waiting, revealed)] == ["$0", "$100,000"]
    assert [view["game"]["amount"]["text"] for view in (waiting, revealed)] == ["$17,000", "$100,000"]
    assert [view["next"]["heading"]["text"] for view in (waiting, revealed)] == ["Next", "Standing by"]


def test_a_console_that_starts_on_a_move_tells_nothing_until_the_reveal(live, gallery):
    live.play("6 5 continue 2")
    live.restart()
    restarted = Gallery(live)
    assert "$" not in json.dumps(restarted.view)
    assert restarted.after_the_reveal()["game"]["standing"] == "Won $100,000"


def test_the_chests_loading_makes_no_difference_until_one_is_revealed(tmp_path, closing):
    def views_with(name, loading):
        table = closing(Table(tmp_path / name))
        gallery = Gallery(table)
        views = []
        for command in (Start("chest", "Sam Example", loading), Propose(1), Take()):
            table.do(command)
            views.append(gallery.view | {"seal": ""})
        return views

    views = views_with("one", IN_ORDER)
    assert views == views_with("another", IN_ORDER[::-1])
    assert ",000" not in json.dumps(views)


def test_a_question_does_not_say_what_was_in_a_chest_that_is_closed_again(table):
    gallery = Gallery(table)
    table.do(Start("chest", "Sam Example", IN_ORDER), Propose(7), Take(), Undo())
    assert "$7,000" in table.snapshot.questions[0].subject
    assert questions_in_words(table.snapshot) == ["Game 1, Sam Example: a ruling needs a reason, and who made it"]
    assert "7,000" not in json.dumps(gallery.view)


def test_it_has_the_seal_and_no_private_note(live, gallery):
    live.play("6 5 stop")
    live.do(LoadNextGame())
    standing_by = gallery.view
    live.do(Take())
    assert gallery.view["seal"] == live.snapshot.state.history.seal_in_force.digest
    assert "private" not in json.dumps([standing_by, gallery.view])


def test_a_rehearsal_never_has_the_colour_of_the_air(table):
    gallery = Gallery(table)
    table.do(UseRundown(RUNDOWN), LoadNextGame(), Take())
    assert gallery.view["mode"] == {"text": "REHEARSAL", "meaning": "practice"}
    assert "on-air" not in json.dumps(gallery.view)


def test_a_demonstration_is_marked_and_its_win_changes_no_prize(live, gallery):
    live.play("6 5 stop")
    live.do(Press.DEMO, Propose(2))
    assert gallery.view["take"]["action"]["meaning"] == "practice"
    live.do(Take())
    view = gallery.after_the_reveal()
    assert notices_in(view) == [("Demonstration", "practice")]
    assert "100,000" not in json.dumps(view)


def test_a_pick_up_is_marked_and_the_game_stays_as_it_is(live, gallery):
    live.play("6 5")
    before = gallery.view
    live.do(PickUp(live.snapshot.state.history.beats[1].seq, waits=True))
    assert notices_in(gallery.view) == [("Pick-up", "practice")]
    assert gallery.view["take"]["action"] == {"text": "Play the pick-up", "meaning": "practice"}
    assert gallery.view["game"] == before["game"]
