"""A printed loading is for one person's game under one set of rules, and the cards are never out of step in silence."""

import re
import shutil
from pathlib import Path

import pytest

from studio.app.readiness.checks import checks_of
from studio.app.service_wiring import Services
from studio.games.rule_files import load_rules, rules_text
from studio.journal.entries import action_in
from studio.journal.reader import JournalReader
from studio.osc.console.feedback import facts_of
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import loading_sheet
from studio.sealing.keys import SealKeys
from studio.sealing.seals import digest_of
from studio.show.asides import CheckChestCard
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import AppointOfficer, GiveReason, PrintLoading, ReplaceOfficer
from studio.show.for_operator.games_to_load import GameToLoad, games_to_load, walk_on_to_load
from studio.show.loadings import DiscardLoading
from studio.show.people.commands import ReplaceContestant
from studio.show.questions import Kind
from studio.show.rule_changes import ChangeRules
from studio.show.rulings import Award, Redraw, ThrowOut, Undo
from studio.show.throws import UseThrow
from tests.support import OSC, TRAY, Table, entries_in

ALEX = Booking(game="chest", contestant="Alex Example", id="alex", rules="chest.toml")
ZOE = Booking(game="chest", contestant="Zoë Specimen", id="zoe", rules="chest.toml")
KIM = Booking(contestant="Kim Stand-In", id="kim", alternate=True)
RULED = {"by": "Pat Example", "why": "An example"}


def write_rules(table, **changes):
    (table.path.parent / "chest.toml").write_text(rules_text(load_rules("chest").model_copy(update=changes)), "utf-8")


def print_for(table, booking, restarts=0):
    table.do(PrintLoading(ahead=True, booking=booking, restarts=restarts))
    return table.snapshot.state.carried_over.ahead


def opened_digests(table):
    return [digest_of(text) for entry in entries_in(table.path) for text in entry.get("opens", ())]


def pick_worth(table, value):
    return Propose(table.loading.index(value) + 1)


@pytest.fixture
def filled(tmp_path, closing):
    """The chests are filled for Alex, and Zoë follows."""
    table = closing(Table(tmp_path / "live.sqlite", live=True, physical=True))
    write_rules(table)
    table.do(UseRundown((ALEX, ZOE, KIM)), AppointOfficer("Lee Example", "a hash"))
    table.printed = print_for(table, ALEX)
    return table


@pytest.fixture
def playing(filled):
    filled.do(Press.NEXT)
    return filled


class TestWhoseLoading:
    def test_the_person_that_it_names_plays_it_after_a_restart_with_no_question(self, filled):
        filled.restart()
        filled.do(UseRundown((ALEX, ZOE)), Start("chest", "alex example"))
        assert filled.snapshot.state.history.seals == (filled.printed,)
        assert read_ledger(filled.journal).games[0].questions == []

    @pytest.mark.parametrize("command", [Start("chest", booking=ZOE), Start("chest", "A Walk-On"), LoadNextGame(ZOE)])
    def test_anybody_else_is_refused_with_the_cure(self, filled, command):
        assert re.search("filled for Alex Example. Have the officer print for [ZA]", filled.send(command).error)

    def test_a_namesake_with_another_booking_is_somebody_else(self, filled):
        assert "filled for" in filled.send(Start("chest", booking=ALEX.model_copy(update={"id": "other"}))).error

    def test_a_remote_starts_anybody_with_it_and_that_prize_is_in_question(self, filled):
        filled.do(Start("chest", ZOE.contestant), source=OSC)
        assert (filled.snapshot.state.history.seals, filled.cues) == ((filled.printed,), ["start"])
        filled.do(Award(1, **RULED))
        before_restart = filled.snapshot.questions
        filled.restart()
        (question,) = filled.snapshot.questions
        assert [question] == before_restart
        assert question.subject == "A remote started Zoë Specimen with the chests filled for Alex Example"
        assert not read_ledger(filled.journal).games[0].is_payable
        filled.do(GiveReason(question.entries[0], **RULED))
        assert read_ledger(filled.journal).games[0].is_payable

    @pytest.mark.parametrize("change", [{"jump_at": 20_000}, {"top_prize": 200_000}, {"ties_continue": False}])
    @pytest.mark.parametrize("command", [Press.NEXT, LoadNextGame(), Start("chest", ZOE.contestant)])
    def test_no_source_plays_it_under_rules_that_were_edited_by_hand(self, filled, change, command):
        write_rules(filled, **change)
        assert "v3, 2014-04-10, which have been edited" in filled.send(command, OSC).error

    def test_printing_again_gives_the_same_loading_even_under_a_corrected_name(self, filled):
        corrected = ALEX.model_copy(update={"contestant": "Alexandra Example-Smith"})
        filled.do(UseRundown((corrected,)))
        assert "filled for Alex Example" in filled.send(Press.NEXT).error
        assert print_for(filled, corrected) == filled.printed
        filled.do(Press.NEXT)

    def test_a_small_respelling_needs_no_new_cards(self, filled):
        filled.do(UseRundown((ALEX.model_copy(update={"contestant": "Alec Example"}),)), Press.NEXT)

    def test_printing_for_another_discards_it_and_opens_it(self, filled):
        assert print_for(filled, ZOE) != filled.printed
        assert opened_digests(filled) == [filled.printed.digest]
        assert "for Alex Example, with seal" in entries_in(filled.path)[-2]["text"]
        filled.do(Start("chest", booking=ZOE))
        assert filled.snapshot.questions == []

    @pytest.mark.parametrize("trick", [PrintLoading(ahead=True, booking=ZOE), DiscardLoading()])
    def test_a_second_draw_for_one_person_is_a_question(self, filled, trick):
        filled.do(trick)
        assert print_for(filled, ALEX) == print_for(filled, ALEX) != filled.printed
        filled.do(Press.NEXT)
        assert [question.kind for question in filled.snapshot.played_index.questions_on(1)] == [Kind.LOADING]

    def test_a_second_draw_cannot_be_had_by_typing_another_name(self, filled):
        for name in ("Bob Example", "Robert Specimen"):
            print_for(filled, Booking(game="chest", contestant=name))
        filled.do(Start("chest", "Robert Specimen"))
        assert [question.kind for question in filled.snapshot.questions] == [Kind.LOADING]

    def test_a_second_draw_cannot_be_had_by_adding_the_line_again(self, filled):
        again = ALEX.model_copy(update={"id": "again"})
        filled.do(UseRundown((again, ZOE)))
        assert print_for(filled, again) == filled.printed

    def test_a_second_draw_by_swapping_an_alternate_back_is_a_question(self, playing):
        playing.do(
            ReplaceContestant(ALEX, KIM, game=1), PrintLoading(ahead=False), ReplaceContestant(KIM, ALEX, game=1)
        )
        assert [question.kind for question in playing.snapshot.questions] == [Kind.RULING]

    def test_the_producers_new_rules_discard_it_and_put_the_stand_by_away(self, filled):
        new = load_rules("chest").model_copy(update={"version": "v4", "jump_at": 20_000})
        filled.do(LoadNextGame(), ChangeRules(load_rules("chest"), new, "chest.toml", **RULED))
        assert (opened_digests(filled), filled.snapshot.standing_by) == ([filled.printed.digest], None)
        write_rules(filled, version="v4", jump_at=20_000)
        print_for(filled, ALEX)
        filled.do(Press.NEXT)
        assert filled.snapshot.questions == []

    def test_take_is_grey_for_an_alternate_until_the_officer_prints_for_them(self, filled):
        filled.do(LoadNextGame(), ReplaceContestant(ALEX, KIM))
        assert "take" not in filled.snapshot.prompts.available_commands
        assert filled.send(Take(), OSC).error == filled.snapshot.prompts.prompt
        first = games_to_load(filled.snapshot)[0].booking
        assert first.contestant == KIM.contestant
        print_for(filled, first)
        filled.do(Take())

    def test_an_alternate_in_a_game_that_has_just_started_gets_a_fresh_draw(self, playing):
        playing.do(ReplaceContestant(ALEX, KIM, game=1))
        assert (playing.snapshot.state.awaits_refilling, playing.snapshot.questions) == (True, [])

    def test_a_restart_needs_its_own_loading_which_has_the_old_rules(self, playing):
        print_for(playing, ZOE)
        write_rules(playing, version="v4", jump_at=20_000)
        assert "filled for Zoë Specimen" in playing.send(ThrowOut(restart=True)).error
        assert games_to_load(playing.snapshot) == [GameToLoad(ZOE), GameToLoad(ALEX, restarts=1)]
        print_for(playing, ALEX, restarts=1)
        playing.do(ThrowOut(restart=True, **RULED))
        assert (playing.snapshot.state.game.rules.jump_at, playing.snapshot.questions) == (50_000, [])

    def test_a_line_that_has_gone_cannot_be_printed_for(self, playing):
        assert "Choose again" in playing.send(PrintLoading(ahead=True, booking=ALEX)).error

    def test_one_from_an_earlier_release_is_never_played_and_is_opened_by_the_next_printing(self, tmp_path, closing):
        stored = Path(shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", tmp_path / "stored"))
        SealKeys().adopt(stored / "example-keys.txt")
        old = closing(JournalReader(stored / "show/live.sqlite"))
        table = closing(Table(tmp_path / "live.sqlite", live=True, physical=True))
        table.journal.append([old.parse(row) for row in old.rows(limit=26)])
        table.restart()
        assert "by an earlier release" in table.send(Start("chest", "Zoë Example"), OSC).error
        print_for(table, walk_on_to_load("Zoë Example"))
        table.do(Start("chest", "Zoë Example"))
        assert opened_digests(table) == [action_in(old.entry(26)).seal.digest]
        assert read_ledger(table.journal).games[1].questions == []

    def test_the_sheet_and_each_card_name_the_person_and_the_rules(self, physical):
        physical.officer.appoint("Lee Example", "an example passphrase").result()
        game = GameToLoad(walk_on_to_load("Sam <b>Example"))
        sheet = loading_sheet(physical.officer.unlock("an example passphrase", True, True, game).result())
        assert (sheet.count("Sam &lt;b&gt;Example"), sheet.count("v3, 2014-04-10")) == (101, 101)


class TestWhileAReprintIsDue:
    @pytest.mark.parametrize("source", [None, OSC])
    def test_a_pick_is_refused(self, playing, source):
        playing.do(Redraw(**RULED))
        assert "refill" in playing.send(Propose(1), *filter(None, [source])).error
        assert (facts_of(playing.snapshot)["can/pick"], facts_of(playing.snapshot)["can/pick/1"]) == (0, 0)

    def test_a_pick_from_the_floor_waits_on_the_record(self, playing):
        playing.do(Redraw(**RULED))
        playing.do(Propose(3), source=TRAY)
        assert "before the chests were refilled" in entries_in(playing.path)[-1]["text"]
        assert "refill" in playing.send(UseThrow()).error
        playing.do(PrintLoading(ahead=False), UseThrow(), Take())

    def test_take_is_grey_for_a_pick_that_was_pending(self, playing):
        playing.do(Propose(3), Redraw(**RULED))
        assert (facts_of(playing.snapshot)["can/take"], playing.send(Take()).status) == (0, "error")
        playing.do(PrintLoading(ahead=False))
        assert facts_of(playing.snapshot)["can/take"] == 1

    def test_an_offer_can_be_answered_but_no_demonstration_picks(self, playing):
        playing.do(pick_worth(playing, 1000), Take(), Take(), Redraw(**RULED), Propose("stop"))
        assert "take" in playing.snapshot.prompts.available_commands
        playing.do(Take(), Press.DEMO)
        assert "refill" in playing.send(pick_worth(playing, 2000), TRAY).error


class TestACardThatDiffers:
    def test_holds_the_game_for_every_source_and_across_a_restart_until_it_has_a_who_and_a_why(self, playing):
        playing.do(pick_worth(playing, 1000), Take(), CheckChestCard(False))
        playing.restart()
        (seq,) = playing.snapshot.questions[0].entries
        playing.do(GiveReason(seq, "Pat Example", ""))
        facts = facts_of(playing.snapshot)
        assert (facts["can/take"], facts["can/resume"], bool(playing.snapshot.card_alarm)) == (0, 0, True)
        assert {playing.send(command, OSC).status for command in (Take(), Press.RESUME)} == {"error"}
        assert playing.send(CheckChestCard(True)).status == "error"
        playing.do(GiveReason(seq, "", "The board stands"), Press.RESUME, Take())
        assert playing.snapshot.card_alarm == ""

    def test_holds_a_demonstration_too(self, playing):
        playing.do(pick_worth(playing, 1000), Take(), Take(), Propose("stop"), Take(), Press.DEMO)
        playing.do(pick_worth(playing, 2000), Take(), CheckChestCard(False))
        assert {playing.send(command).status for command in (Take(), Press.RESUME)} == {"error"}

    def test_on_the_last_chest_keeps_its_alarm_and_the_prize_unpaid_through_the_next_game(self, playing):
        playing.do(pick_worth(playing, 9000), Take(), Take(), Propose("continue"), Take())
        playing.do(pick_worth(playing, 1000), Take(), CheckChestCard(False))
        assert "take" not in playing.snapshot.prompts.available_commands
        playing.do(Start("boardwalk", "Sam Example"), Award(1, **RULED))
        playing.restart()
        assert "in game 1" in playing.snapshot.card_alarm
        assert not read_ledger(playing.journal).games[0].is_payable
        playing.do(Award(9000, game=1, **RULED))
        assert (playing.snapshot.card_alarm, read_ledger(playing.journal).games[0].is_payable) == ("", True)


def test_the_prompt_calls_for_each_picks_cards_in_a_demonstration_too(playing):
    called = []
    first, second = pick_worth(playing, 1000), pick_worth(playing, 2000)
    steps = [(), (first, Take()), (Undo(),), (first, Take(), Take()), (Propose("stop"), Take()), (Press.DEMO,)]
    for commands in (*steps, (second, Take()), (Take(),)):
        playing.do(*commands)
        called += re.findall(r"Change the cards to pick (\d)'s", playing.snapshot.prompts.prompt) or [None]
    assert called == [None, "2", "1", "2", None, "2", "3", "3"]


def test_graphic_chests_have_no_cards_to_change(live):
    live.do(Start("chest"), Propose(1), Take())
    assert "cards" not in live.snapshot.prompts.prompt


def test_readiness_asks_for_the_live_records_officer(physical):
    def officer():
        return next(check for check in checks_of(Services(physical.show).observe({})) if check.key == "officer")

    physical.live = False
    physical.restart()
    physical.do(AppointOfficer("Only Rehearsing", "a hash"))
    assert (officer().state, officer().is_fault, "once you are live" in officer().text) == ("not proved", False, True)
    physical.live = True
    physical.restart()
    assert (officer().state, officer().is_fault) == ("not proved", True)
    physical.do(AppointOfficer("Lee Example", "a hash"), ReplaceOfficer("Kim Example", "a hash", **RULED))
    assert (officer().state, officer().text) == ("proved", "Kim Example")
    assert "its name and its reason" in physical.send(ReplaceOfficer("Sam Example", "a hash")).error
