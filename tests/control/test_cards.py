"""The name super, the slate and the recap: when they are on air, and what they say."""

from datetime import timedelta

import pytest

from studio.common.log import local_now
from studio.common.text import to_json
from studio.control.controller import Controller
from studio.hardware.buttons import lit_buttons, read_button_action
from studio.osc.console.feedback import facts_of
from studio.paperwork.ledger_reader import read_ledger
from studio.show.asides import CorrectName
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.cards import HideGraphic, ShowGraphic
from studio.show.commands import AdjustOutputs, LoadNextGame, Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import PickUp, TakeOver
from studio.show.rulings import Award, Disqualify, ThrowOut, Undo
from studio.show.state import MAX_HOST_BYTES
from tests.support import OSC, packet, pick, write_locked

NAME, SLATE, RECAP = ShowGraphic("name"), ShowGraphic("slate"), ShowGraphic("recap")
PHOTO = "0123456789ab"


def line(name, episode="101", game="boardwalk", **fields):
    return Booking(game=game, episode=episode, contestant=name, **{"id": name[:16]} | fields)


def win(table, name, amount, episode="101"):
    table.do(Start("boardwalk", booking=line(name, episode)), Award(amount))


def winners(table):
    return [(winner["name"], winner["amount"]) for winner in table.view["recap"]["winners"]]


@pytest.mark.parametrize("card", [SLATE, RECAP])
def test_nobody_can_cover_a_game_that_is_being_played(live, card):
    live.do(Start("boardwalk", "Ann"), Press.HOLD)
    assert "would hide it" in live.send(card).error
    assert "would hide it" in live.send(card, OSC).error
    assert (live.view["card"], facts_of(live.snapshot)[f"can/card/{card.kind}"]) == ("", 0)


@pytest.mark.parametrize("card", [NAME, SLATE, RECAP])
@pytest.mark.parametrize(
    "commands",
    [
        [Press.NEXT],
        [LoadNextGame(), Take()],
        [Press.DEMO],
        [PickUp(1)],
        [Undo()],
        [ThrowOut(restart=True)],
        [HideGraphic()],
    ],
)
def test_a_card_goes_out_when_there_is_play_to_see(table, card, commands):
    table.do(UseRundown((line("Bo"),)), Start("boardwalk", "Ann"))
    table.play("6 5 stop")
    table.do(card)
    assert table.view["card"] == card.kind
    table.do(*commands)
    assert pick(table.view, "card visible") == ("", True)
    assert not table.view.keys() & {"recap", "name_card"}
    table.restart()
    assert table.view["card"] == ""


def test_clear_takes_a_card_out_and_a_card_does_not_bring_a_cleared_game_back(live):
    win(live, "Ann", 5)
    live.do(Press.CLEAR, SLATE)
    assert pick(live.view, "card visible") == ("slate", False)
    assert {"clear", "show", "card/off"} <= live.snapshot.prompts.available_commands
    live.do(Press.CLEAR, Press.SHOW)
    assert pick(live.view, "card visible") == ("", True)


def test_clear_takes_a_recap_out_while_the_journal_cannot_be_written(live):
    win(live, "Ann", 5)
    live.do(RECAP)
    with write_locked(live.path):
        live.send(Press.CLEAR)
    assert pick(live.view, "card unsaved") == ("", 1)


def test_the_name_is_of_whoever_plays_or_else_stands_by_or_is_next(live):
    assert "Add a line" in live.send(NAME).error
    ann, bo = line("Ann", hometown="Testville", photo_id=PHOTO), line("Bo")
    live.do(UseRundown((ann, bo)), NAME)
    assert live.view["name_card"] == {"name": "Ann", "hometown": "Testville", "photo": PHOTO}
    assert pick(live.view, "hometown photo") == ("", "")
    live.do(LoadNextGame(), UseRundown((ann.model_copy(update={"contestant": "Anne"}), bo)))
    assert live.view["name_card"]["name"] == "Anne"
    live.do(LoadNextGame(bo))
    assert live.view["card"] == ""
    live.do(NAME)
    assert live.view["name_card"]["name"] == "Bo"

    live.do(LoadNextGame(ann), Take(), NAME, Propose(6), CorrectName(1, "Annie"))
    assert (live.view["name_card"]["name"], *pick(live.view, "hometown photo")) == ("Annie", "Testville", PHOTO)
    live.do(Take())
    assert live.view["card"] == ""
    live.do(Award(1), Start("boardwalk"))
    assert "no name" in live.send(NAME).error
    live.do(Award(1), PickUp(live.snapshot.state.seq - 4))
    assert pick(live.view, "hometown photo") == ("Testville", PHOTO)
    assert "pick-up" in live.send(SLATE).error


def test_a_card_does_not_make_the_operators_take_stale(live):
    live.do(Start("boardwalk", "Ann"), Propose(6))
    seen = live.view["seq"]
    live.do(NAME, source=OSC)
    live.do(Take(seen))
    assert live.view["bank"] == 6000


def test_the_recap_follows_the_record_while_it_is_on_air(live):
    assert "nothing to recap" in live.send(RECAP).error
    win(live, "Old", 900, episode="100")
    win(live, "Ann", 100)
    win(live, "Nil", 0)
    live.do(Start("boardwalk", "Walk-on"))
    live.play("6 5 stop")
    live.do(Press.DEMO)
    live.play("2")
    assert pick(live.view, "beat bank") == ("demo-win", 100_000)
    live.now += 2
    live.do(RECAP)
    assert winners(live) == [("Walk-on", 17_000), ("Ann", 100)]

    live.do(Award(20_000, game=3), CorrectName(2, "Anne"), Award(7, game=1))
    assert winners(live) == [("Nil", 20_000), ("Walk-on", 17_000), ("Anne", 100)]
    live.do(Disqualify(game=4), ThrowOut(game=3), Press.HOLD)
    wanted = {"episode": "101", "winners": [{"name": "Anne", "amount": 100}], "others": 0, "total": 100}
    assert live.view["recap"] == wanted
    live.restart()
    live.do(TakeOver())
    assert live.view["recap"] == wanted
    assert str(read_ledger(live.journal).total) == "$107"


def test_the_recap_lists_the_six_largest_and_totals_them_all(table):
    for number in range(1, 9):
        win(table, f"P{number}", number)
    table.do(RECAP)
    assert [amount for _, amount in winners(table)] == [8, 7, 6, 5, 4, 3]
    assert pick(table.view["recap"], "others total") == (2, 36)
    assert facts_of(table.snapshot)["recap/winners/1/name"] == "P8"


def test_a_walk_on_is_not_counted_in_yesterdays_episode(table):
    win(table, "Ann", 100)
    table.log.now = lambda: local_now() + timedelta(hours=7)
    table.do(Start("boardwalk", "Bo"), Award(5), Start("boardwalk", "Cy"), Award(6), RECAP)
    assert pick(table.view["recap"], "episode total") == ("", 11)


def test_no_card_comes_in_before_the_last_move_is_revealed(live):
    live.do(Start("boardwalk", "Ann"))
    live.play("6 5 continue 2")
    assert "not shown the result" in live.send(RECAP, OSC, after=1.7).error
    assert not any("recap" in snapshot.view for snapshot in live.published)
    assert live.send(RECAP, after=0.2).status == "ok"
    assert winners(live) == [("Ann", 100_000)]


@pytest.mark.parametrize(("arrival", "card"), [("after a crash", "slate"), ("going on", "slate"), ("afresh", "")])
def test_a_card_outlasts_a_crash_but_not_a_new_day(live, arrival, card):
    live.do(SLATE)
    before = live.snapshot
    again = Controller(live.journal, before.identity, live.dealer, live.log, before.rule_files, arrival=arrival)
    assert again.snapshot.view["card"] == card


def test_a_button_can_bring_a_card_in_and_is_lit_when_it_may(table):
    buttons = {1: read_button_action("card-slate"), 2: read_button_action("card-off")}
    assert lit_buttons(buttons, table.snapshot.prompts) == {1}
    table.do(buttons[1])
    assert (table.view["card"], lit_buttons(buttons, table.snapshot.prompts)) == ("slate", {1, 2})


@pytest.mark.parametrize("letter", ["W", '"', "Ж", "語", "𠮷"])
def test_every_state_fits_one_datagram_with_the_longest_names(live, letter):
    longest = {"episode": letter * 40, "hometown": letter * 80, "photo_id": PHOTO}
    lines = [line(letter * MAX_CONTESTANT, game="chest", id=str(number), **longest) for number in range(9)]
    host_text = AdjustOutputs("host_text", letter * min(60, MAX_HOST_BYTES // len(letter.encode())))
    live.do(UseRundown(tuple(lines)), *[Press.NEXT, Award(100_000)] * 7, Press.NEXT, host_text)
    for chest in sorted(range(1, 11), key=lambda chest: live.loading[chest - 1])[:4]:
        if live.view["phase"] == "offer":
            live.play("continue")
        live.play(str(chest))
    live.do(NAME)
    assert live.view["name_card"]["name"].startswith(letter * 10)
    live.play("stop")
    live.do(LoadNextGame(), host_text, NAME, SLATE, RECAP)
    recap = live.view["recap"]
    assert (len(recap["winners"]) + recap["others"], recap["total"]) == (8, 716_000)
    assert live.snapshot.is_cut_down
    assert max(len(packet("/studio/state", snapshot.view_json)) for snapshot in live.published) <= 1400
    assert live.snapshot.view_json == to_json(live.view)


def test_ordinary_names_are_sent_whole_after_the_larger_game(live):
    for number in range(6):
        live.do(Start("chest", booking=line(f"{number} Alexandra Example", game="chest", hometown="Dummy Creek, TX")))
        live.do(Award(100_000))
    live.do(RECAP)
    assert (len(winners(live)), live.snapshot.is_cut_down) == (6, False)
