"""However the rules change in a live show, the record has a ruling that says what changed."""

import pytest

from studio.app.service_wiring import Services
from studio.common.errors import Refused
from studio.games.rule_files import describe_changes, load_rules, rules_text
from studio.paperwork.ledger_reader import read_ledger
from studio.show.booking import Booking
from studio.show.commands import Press, Start, UseRuleFiles, UseRundown
from studio.show.console_commands import GiveReason
from studio.show.people.commands import ReplaceContestant
from studio.show.rule_files import RuleFiles
from studio.show.rulings import Award, ThrowOut
from studio.show.sources import CONSOLE
from tests.support import OSC, entries_in

RULED = {"by": "Pat Example", "why": "An example"}
SHIPPED = load_rules("boardwalk")
RICHER = SHIPPED.model_copy(update={"version": "v5", "top_prize": 250_000})


def write(table, name, rules):
    (table.path.parent / name).write_text(rules_text(rules), "utf-8")


def edit_by_hand(table, rules):
    write(table, "typed.toml", rules)
    table.do(UseRuleFiles(RuleFiles(table.path.parent, {"boardwalk": "typed.toml"})))


def play(table, own_file="", source=CONSOLE):
    name = f"Example {table.snapshot.state.carried_over.games}"
    booking = Booking(id=name if own_file else "", game="boardwalk", contestant=name, rules=own_file)
    table.do(Start("boardwalk", booking=booking), source=source)
    table.do(Award(1, **RULED))


def plan(table, own_file, *games_before):
    """Books a rule file for the lines that `play` will give after that many games."""
    lines = tuple(Booking(id=f"Example {count}", game="boardwalk", rules=own_file) for count in games_before)
    table.do(UseRundown(lines))
    return lines


def rulings(table):
    return [entry["summary"] for entry in entries_in(table.path) if entry["kind"] == "rules"]


def payable(table):
    return [game.is_payable for game in read_ledger(table.journal).games]


def test_each_change_is_put_in_words():
    before = load_rules("chest")
    changes = {"values": (1500, *before.values[1:]), "ties_continue": False, "labels": tuple("KLMNOPQRST")}
    assert describe_changes(before, before.model_copy(update=changes)) == [
        "Opening values, one for each chest: no. 1 from $1,000 to $1,500",
        "An equal value plays on from yes to no",
        "Labels, if not A, B, C from none to K, L, M, N, O, P, Q, R, S, T",
    ]


def test_an_edit_by_hand_is_a_question_on_each_game_under_it_until_it_has_a_reason(live):
    play(live)
    edit_by_hand(live, SHIPPED.model_copy(update={"top_prize": 250_000}))
    live.cues.clear()
    play(live, source=OSC)
    play(live)
    assert live.cues == ["start", "start"]
    assert rulings(live) == ["New rules for Advance to Boardwalk. Top prize from $100,000 to $250,000"]
    index = live.snapshot.played_index
    live.restart()
    assert (live.snapshot.played_index, payable(live)) == (index, [True, False, False])
    live.do(GiveReason(live.snapshot.questions[0].entries[0], **RULED))
    assert payable(live) == [True, True, True]


def test_a_planned_rule_file_is_no_change_until_it_is_edited(live):
    write(live, "special.toml", RICHER)
    plan(live, "special.toml", 1, 3, 4)
    for own_file in ("", "special.toml", "", "special.toml"):
        play(live, own_file)
    assert rulings(live) == []
    write(live, "special.toml", RICHER.model_copy(update={"revisit_pays": False}))
    play(live, "./special.toml")
    play(live)
    assert payable(live) == [True, True, True, True, False, True]


def test_an_alternate_has_the_rule_file_that_was_planned_for_their_place(live):
    write(live, "special.toml", RICHER)
    (line,) = plan(live, "special.toml", 1)
    play(live)
    live.do(ReplaceContestant(line, Booking(game="boardwalk", contestant="Robin Example")), Press.NEXT)
    assert (live.view["top_prize"], rulings(live)) == (250_000, [])


@pytest.mark.parametrize("is_planned_for_another", [False, True])
def test_a_rule_file_that_is_put_on_a_line_after_the_first_game_is_a_change(live, is_planned_for_another):
    write(live, "special.toml", RICHER)
    plan(live, "special.toml", *[9] * is_planned_for_another)
    play(live)
    live.restart()
    play(live, "special.toml")
    assert "in special.toml. Version from" in rulings(live)[0]
    assert payable(live) == [True, False]


def test_an_edit_before_the_first_game_of_its_kind_is_a_change(live):
    live.do(Start("chest", "Alex Example"), Award(1, **RULED))
    live.restart()
    edit_by_hand(live, RICHER)
    play(live)
    assert payable(live) == [True, False]


def test_a_broken_rule_file_of_a_later_game_does_not_stop_the_first(live):
    live.do(UseRundown((Booking(id="a1", game="chest", rules="missing.toml"),)))
    play(live)
    assert payable(live) == [True]


def test_a_restart_keeps_its_rules_and_is_no_change(live):
    live.do(Start("boardwalk", "Alex Example"))
    edit_by_hand(live, RICHER)
    live.do(ThrowOut(restart=True, **RULED))
    assert rulings(live) == []


def test_a_rehearsal_has_no_rulings_on_rules(table):
    play(table)
    edit_by_hand(table, RICHER)
    play(table)
    assert rulings(table) == []


def test_saving_in_a_live_show_needs_who_and_why_and_raises_no_question(physical, tmp_path):
    editor = Services(physical.show).rules_editor()
    play(physical)
    with pytest.raises(Refused, match="its name and its reason"):
        editor.save(RICHER).result()
    assert not (tmp_path / "rules").exists()
    editor.save(RICHER, **RULED).result()
    play(physical)
    assert (len(rulings(physical)), physical.view["top_prize"], payable(physical)) == (1, 250_000, [True, True])


def test_saving_off_air_is_a_ruling_that_includes_an_earlier_edit_by_hand(physical):
    play(physical)
    edit_by_hand(physical, SHIPPED.model_copy(update={"top_prize": 250_000}))
    physical.show.end()
    Services(physical.show).rules_editor().save(RICHER, **RULED).result()
    assert "Top prize from $100,000 to $250,000" in rulings(physical)[0]


def test_a_ruling_whose_file_was_never_saved_is_put_right_by_the_next_start(physical, tmp_path):
    (tmp_path / "rules").write_text("in the way")
    with pytest.raises(Refused, match="old rules are in force"):
        Services(physical.show).rules_editor().save(RICHER, **RULED).result()
    play(physical)
    assert "Top prize from $250,000 to $100,000" in rulings(physical)[1]
    assert payable(physical) == [False]
