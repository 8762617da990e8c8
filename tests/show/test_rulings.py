import pytest

from studio.journal.replay import history_of_game
from studio.journal.writer import JournalWriter
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import game_sheet
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import CloseGame, EndPickUp, GiveReason, PickUp
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, SetPieces, ThrowOut, Undo
from tests.support import IN_ORDER, OSC, TRAY, Table, entries_in, pick
from ui.graphics.engine.sprite_kinds import Composite
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import Moment


@pytest.fixture
def offer(live):
    """Entries: 1 start, 3 land, 4 remove, 6 land, 7 remove and offer."""
    live.do(Start("boardwalk", "Sam Example"))
    live.play("6 5")
    live.cues.clear()
    return live


@pytest.fixture
def chests(table):
    table.do(Start("chest", loading=IN_ORDER))
    table.play("3 continue 5")
    return table


def street(token, bank, removed):
    return SetPieces({"position": token, "bank": bank, "removed": removed})


def test_undo_steps_back_a_beat_at_a_time_as_a_cut_with_no_cue_even_after_a_restart_and_on_hold(offer):
    offer.restart()
    seen = []
    for _ in range(4):
        before = offer.view
        offer.do(Undo())
        assert (offer.view["seq"], offer.view["beat_id"]) == (before["seq"] + 1, before["beat_id"] + 1)
        seen.append(pick(offer.view, "phase bank removed"))
    assert seen == [("reveal", 17_000, [14]), ("input", 6000, [14]), ("reveal", 6000, []), ("input", 0, [])]
    assert (pick(offer.view, "cause hold"), offer.cues) == (("ruling", True), [])
    assert "at its start" in offer.send(Undo()).error


def test_an_undone_loss_is_played_on(offer):
    offer.play("continue 3")
    offer.do(Undo())
    assert pick(offer.view, "outcome winnings bank") == ("playing", None, 17_000)
    offer.play("2")
    assert pick(offer.view, "winnings cause") == (100_000, "play")


def test_rewind_goes_to_any_beat_even_an_undone_one_and_drops_what_is_pending(offer):
    offer.do(Propose("stop"), Rewind(4))
    assert pick(offer.view, "position pending") == (6, None)
    offer.restart()
    offer.do(Rewind(7))
    assert pick(offer.view, "phase bank") == ("offer", 17_000)
    assert "not a beat" in offer.send(Rewind(2)).error


def test_the_pieces_are_set_and_play_goes_on_from_them(offer):
    offer.do(street("15", "$20,000", "14, 12"))
    assert pick(offer.view, "phase position bank removed roll") == ("offer", 15, 20_000, [14, 12], None)
    offer.play("continue 4")
    assert pick(offer.view, "position bank removed") == (11, 31_000, [14, 12, 15])
    offer.do(Undo(), Undo(), Undo(), Undo())
    assert offer.view["bank"] == 17_000


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        (street("13", "0", ""), "other than Boardwalk"),
        (street("19", "0", ""), "from 1 to 18"),
        (street("12", "0", "12"), "which is removed"),
        (street("5", "100001", ""), "not a possible bank"),
        (street("5", "lots", ""), "not an amount"),
        (street("5", "0", "14 14"), "twice"),
        (street("5", "0", "13"), "not a section that pays"),
        (street("0", "1000", ""), "At the start"),
        (Award(100_001), "cannot be won"),
        (Award(-1), "cannot be won"),
        (Redraw(), "nothing to draw"),
        (Undo(game=7), "being played"),
        (Undo(why="x" * 501), "Shorten"),
    ],
)
def test_a_ruling_that_makes_no_sense_changes_nothing(offer, ruling, cause):
    before = offer.view
    assert cause in offer.send(ruling).error
    assert offer.view == before


@pytest.mark.parametrize(
    ("ruling", "ending"),
    [(ThrowOut(), ("void", 0)), (Award(2500), ("awarded", 2500)), (Disqualify(), ("disqualified", 0))],
)
def test_the_producer_ends_a_game_with_no_cue_and_no_demonstration(offer, ruling, ending):
    offer.do(ruling)
    assert (pick(offer.view, "outcome winnings"), offer.view["phase"], offer.cues) == (ending, "over", [])
    assert offer.send(Press.DEMO).status == "error"
    offer.do(Start("chest"))


def test_a_game_is_thrown_out_and_restarted_for_the_same_contestant_even_on_hold(offer):
    offer.do(Press.HOLD, ThrowOut(restart=True))
    assert pick(offer.view, "contestant position outcome cause hold") == ("Sam Example", 0, "playing", "ruling", True)
    assert offer.cues == []
    assert [(entry["game"], entry["kind"]) for entry in entries_in(offer.path)[-2:]] == [(1, "void"), (2, "start")]


def test_an_earlier_game_can_be_ruled_on_and_survives_a_restart(offer):
    offer.play("stop")
    offer.do(Start("chest"), ThrowOut(), Disqualify(game=1))
    offer.restart()
    assert history_of_game(offer.journal, 1).game.outcome == "disqualified"
    offer.do(Undo(game=1), Start("chest"))
    assert history_of_game(offer.journal, 1).game.winnings == 17_000
    assert entries_in(offer.path)[-1]["game"] == 3


def test_a_ruling_waits_for_its_reason_across_games_and_restarts(offer):
    offer.do(Undo(by="Pat Example"), ThrowOut(by="Pat Example", why="Wrong die"), Start("chest", "Sam Example"))
    offer.restart()
    assert [question.entries for question in offer.snapshot.questions] == [(8,)]
    assert "not a ruling" in offer.send(GiveReason(7, "Pat", "No")).error
    offer.do(GiveReason(8, "Pat Example", "Taken early"))
    offer.restart()
    assert offer.snapshot.questions == []


@pytest.mark.parametrize("source", [OSC, TRAY])
def test_rulings_come_only_from_the_console(offer, source):
    assert "only at the console" in offer.send(Award(1), source).error


def test_a_pick_up_replays_any_games_beat_and_changes_nothing(offer):
    offer.play("stop")
    offer.do(Start("chest"), Propose(2))
    before, offer.cues[:] = offer.view, []
    offer.do(PickUp(6))
    assert pick(offer.view, "cause game beat roll bank_before pending") == (
        "pickup",
        "boardwalk",
        "land",
        5,
        6000,
        None,
    )
    assert offer.view["beat_id"] == before["beat_id"] + 1
    for command, source in ((Take(), OSC), (Propose(3, "pick"), OSC)):
        assert "pick-up" in offer.send(command, source).error
    offer.do(EndPickUp())
    assert offer.view == before | {"seq": before["seq"] + 2, "beat_id": before["beat_id"] + 2, "cause": "ruling"}
    assert offer.cues == []
    assert "double press" in offer.send(Take(), after=0.1).error
    offer.do(PickUp(3))
    offer.restart()
    assert offer.view["game"] == "chest"


def test_undoing_an_opened_chest_warns_and_keeps_the_loading_until_a_fresh_draw(chests):
    chests.do(Undo(), Undo())
    assert "seen what chest E holds" in chests.snapshot.prompts.warning
    assert chests.loading == IN_ORDER
    drawn = set()
    for _ in range(8):
        chests.do(Redraw())
        drawn.add(chests.loading)
    assert chests.snapshot.prompts.warning == ""
    assert len(drawn) > 1
    assert {(loading[2], tuple(sorted(loading))) for loading in drawn} == {(3000, IN_ORDER)}


@pytest.mark.parametrize(
    "closing_it", [[Propose("continue"), Take(), Propose(1), Take()], [Propose("stop"), Take(), CloseGame()]]
)
def test_reopening_a_closed_game_seals_it_afresh(chests, closing_it):
    first = chests.snapshot.state.history.seals[0]
    chests.do(*closing_it)
    assert chests.snapshot.state.history.seals == ()
    chests.do(Rewind(8))
    assert entries_in(chests.path)[-1]["kind"] == "redraw"
    assert chests.snapshot.state.history.seals[0].digest != first.digest
    assert (chests.loading[2], chests.snapshot.prompts.warning) == (3000, "")


@pytest.mark.parametrize("value", [2000, 9000])
def test_setting_a_chest_draws_afresh_whether_or_not_the_guess_was_right(chests, value):
    chests.do(SetPieces({"opened": f"C=3000, b = ${value:,}"}))
    assert pick(chests.view, "phase bank multiplier opened") == ("offer", 2 * value, 3, [3, 2])
    assert (entries_in(chests.path)[-1]["kind"], chests.loading[1:3]) == ("redraw", (value, 3000))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A=9000; B=1000", "ended the game"),
        ("A=1 B=2", "No closed chest"),
        ("A=1000; A=2000", "already open"),
        ("A", "no value"),
    ],
)
def test_chests_are_set_only_as_play_could_have_left_them(chests, typed, cause):
    assert cause in chests.send(SetPieces({"opened": typed})).error


def test_next_plays_the_rundown_in_order_and_remembers_it_after_a_restart(live):
    rundown = tuple(Booking(game="boardwalk", contestant=name, id=name) for name in ("One", "Two", "Three"))
    live.do(UseRundown(rundown))
    live.do(Start("boardwalk", booking=rundown[1]), Award(1), Press.NEXT)
    assert live.view["contestant"] == "One"
    assert "being played" in live.send(Press.NEXT).error
    live.do(ThrowOut(), Press.NEXT)
    assert live.view["contestant"] == "One"
    live.do(Award(1), Start("chest", "A walk-on"), Award(1))
    live.restart()
    live.do(UseRundown(rundown))
    live.do(Press.NEXT, Award(1))
    assert live.view["contestant"] == "Three"
    assert "nobody left" in live.send(Press.NEXT).error


def test_a_contestant_whose_game_was_thrown_out_stays_in_the_rundown(live):
    rundown = tuple(Booking(game="boardwalk", contestant=name, id=name) for name in ("One", "Two"))
    live.do(Start("boardwalk", booking=rundown[0]), ThrowOut(), Start("boardwalk", booking=rundown[1]), Award(1))
    live.restart()
    live.do(UseRundown(rundown))
    assert live.snapshot.still_to_play == rundown[:1]
    live.do(Undo(game=1))
    assert live.snapshot.still_to_play == ()


def test_setting_only_the_bank_in_mid_turn_still_removes_that_turns_section(offer):
    offer.do(Undo(), SetPieces({"bank": "1"}))
    assert pick(offer.view, "bank removed phase") == (1, [14, 12], "offer")


def test_setting_the_pieces_in_a_demonstration_puts_the_prize_at_stake_again(offer):
    offer.play("stop")
    offer.do(Press.DEMO, SetPieces({"bank": "20000"}), Propose("stop"), Take())
    assert pick(offer.view, "winnings demo") == (20_000, False)


def test_a_record_that_ends_between_a_ruling_and_its_draw_is_drawn_on_opening(chests, tmp_path, closing):
    chests.do(ThrowOut(), Undo())
    cut = JournalWriter(tmp_path / "cut.sqlite", chests.journal.show)
    cut.extend(list(chests.journal.rows())[:-1])
    cut.close()
    assert closing(Table(cut.path)).loading[2] == 3000


def test_a_pick_up_is_on_the_sheet_of_the_game_that_it_shows(offer):
    offer.do(ThrowOut(), Start("chest"), PickUp(6))
    assert ["Pick-up" in game_sheet(game) for game in read_ledger(offer.journal).games] == [True, False]


@pytest.mark.parametrize(("layout", "shown"), [("full", 6), ("strip", 6), ("host", 6)])
def test_a_game_that_is_ruled_over_shows_no_next_roll_on_the_board(offer, loaded_theme, layout, shown):
    def dice_in(draws):
        for draw in draws:
            if isinstance(draw.sprite, Composite):
                yield from dice_in(loaded_theme.parts_of(draw.sprite))
            elif (name := getattr(draw.sprite, "name", "")) == "marker" or name.startswith("die-"):
                yield draw

    def dice():
        return list(dice_in(Renderer(loaded_theme, Framing(layout)).draw_list(Moment(read_state(offer.view)))))

    if layout == "strip":  # There an offer takes the street's place.
        offer.do(Propose("continue"), Take())
    assert len(dice()) == shown
    offer.do(Disqualify())
    assert dice() == []
