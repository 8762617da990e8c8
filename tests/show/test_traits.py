"""Every command and every outcome says what is true of it, so a new one needs no edit to a list."""

import dataclasses
import subprocess
import sys
from dataclasses import dataclass
from typing import get_args
from unittest import mock

import pytest

from studio.games.game import Outcome
from studio.journal.kinds import kinds_where
from studio.paperwork import sheets, tables
from studio.paperwork.editor.markers import Kind, timelines_of
from studio.paperwork.ledger import NO_REASON
from studio.rehearsal.calls import Call
from studio.show.cards import ShowGraphic
from studio.show.commands import Action, Command, Press
from studio.show.console_commands import GiveReason, PickUp
from studio.show.rulings import MAX_REASON, Ruled, Ruling, Undo
from studio.show.traits import CLASS_OF_KIND, HasReason, HasTraits, Traits
from tests.support import OSC, TRAY, entries_in
from tests.taping import Taping


def classes_below(base):
    """Gives the product's commands that descend from `base`, without the bases that they share."""
    for child in base.__subclasses__():
        # A dataclass with slots leaves its first making among the subclasses.
        is_in_use = getattr(sys.modules[child.__module__], child.__name__, None) is child
        if is_in_use and child.__module__.startswith("studio."):
            yield from list(classes_below(child)) or [child]


CLASSES = sorted(
    {*classes_below(HasTraits), *get_args(Command)} - {Press, Ruling}, key=lambda command: command.__name__
)


@pytest.mark.parametrize("command", CLASSES)
def test_every_command_has_traits_of_its_own(command):
    assert isinstance(vars(command).get("traits"), Traits)


@pytest.mark.parametrize("press", Press)
def test_every_press_has_traits(press):
    assert isinstance(press.traits, Traits)


@pytest.mark.parametrize("outcome", Outcome)
@pytest.mark.parametrize("question", ["counts", "stays_on_air"])
def test_every_outcome_answers(outcome, question):
    assert getattr(outcome, question) in (True, False)


def test_only_a_game_that_was_thrown_out_does_not_count():
    assert [outcome for outcome in Outcome if not outcome.counts] == [Outcome.VOID]


def test_the_stored_commands_are_those_that_the_reducers_handle():
    assert set(CLASS_OF_KIND.values()) == {command for command in CLASSES if issubclass(command, Action)}


def test_a_program_that_only_reads_a_journal_knows_every_kind():
    known = "import studio.journal.entries as entries; print(*entries.CLASS_OF_KIND)"
    everything = (
        "import importlib, pkgutil, studio.show as show, studio.journal.entries as entries\n"
        "for module in pkgutil.walk_packages(show.__path__, 'studio.show.'): importlib.import_module(module.name)\n"
        "print(*entries.CLASS_OF_KIND)"
    )
    kinds = [subprocess.check_output([sys.executable, "-c", program]).split() for program in (known, everything)]
    assert kinds[0] == kinds[1]


def test_the_rulings_are_the_commands_with_a_who_and_a_why():
    with_reasons = {command for command in CLASSES if {"by", "why"} <= {f.name for f in dataclasses.fields(command)}}
    assert set(classes_below(HasReason)) == with_reasons
    assert {command for command in CLASSES if command.traits.is_ruling} == with_reasons - {GiveReason, PickUp}


def test_no_two_commands_share_a_kind():
    kinds = kinds_where(lambda traits: True)
    assert len(set(kinds)) == len(kinds)
    with pytest.raises(TypeError, match="both stored as 'undo'"):
        type("Again", (Undo,), {"traits": Traits("undo", "as a ruling")})


@pytest.fixture
def halve():
    """Defines a ruling of which the product has never heard."""
    with mock.patch.dict(CLASS_OF_KIND):

        @dataclass(frozen=True)
        class Halve(Ruling):
            traits = Traits("halve", "as a ruling")

            plus: int = 0

            def apply(self, history, seq):
                game = history.game.ended_by_ruling(Outcome.AWARDED, history.game.pieces.bank // 2 + self.plus)
                return Ruled(history.with_beat(seq, "Prize halved", game), "Prize halved")

        yield Halve


@pytest.fixture
def stopped(tmp_path, closing):
    """A live game that was stopped with $17,000."""
    taping = closing(Taping(tmp_path))
    taping.start("boardwalk", "Sam Example")
    taping.play("6 5 stop")
    return taping


class TestANewRuling:
    @pytest.mark.parametrize("source", [OSC, TRAY])
    def test_is_admitted_only_from_the_console(self, stopped, halve, source):
        assert stopped.send(halve(), source).status == "denied"

    def test_has_its_reason_checked(self, stopped, halve):
        assert "The reason" in stopped.send(halve(why="x" * (MAX_REASON + 1))).error

    def test_is_journalled(self, stopped, halve):
        stopped.do(halve(1, by=" Pat ", why="A prompt was heard"))
        entry = entries_in(stopped.path)[-1]
        assert entry["kind"] == "halve"
        assert entry["detail"] == {"by": "Pat", "why": "A prompt was heard", "game": 0, "plus": 1}

    def test_is_replayed(self, stopped, halve):
        stopped.do(halve(1))
        stopped.restart()
        assert stopped.view["winnings"] == 8501

    def test_is_flagged_until_it_has_a_who_and_a_why(self, stopped, halve):
        stopped.do(halve())
        seq = stopped.view["seq"]
        assert [question.entries for question in stopped.snapshot.questions] == [(seq,)]
        stopped.restart()
        assert [question.entries for question in stopped.snapshot.questions] == [(seq,)]
        assert stopped.ledger().lines[seq - 1].flag == NO_REASON
        stopped.do(GiveReason(seq, "Pat", "A prompt was heard"))
        assert stopped.snapshot.questions == []
        assert stopped.ledger().lines[seq - 1].flag == ""

    def test_changes_a_recap_that_is_on_air(self, stopped, halve):
        stopped.do(ShowGraphic("recap"), halve())
        assert stopped.view["recap"]["total"] == 8500

    def test_is_in_the_paperwork(self, stopped, halve):
        stopped.do(halve(by="Pat", why="A prompt was heard"))
        ledger = stopped.ledger()
        sheet = sheets.game_sheet(ledger.games[0])
        assert str(ledger.total) == "$8,500"
        assert "Ruling: Prize halved" in sheet
        assert "A prompt was heard" in sheet
        assert "A prompt was heard" in tables.as_run_csv(ledger, ledger.lines)

    def test_can_be_called_for_in_a_drill(self, halve):
        assert Call(says="Halve it.", expect="halve").is_answered_by(halve())

    def test_is_marked_for_the_editor(self, stopped, halve):
        stopped.do(halve())
        ledger = stopped.ledger()
        last = timelines_of(ledger.lines, ledger.games)[0].markers[-1]
        assert (last.kind, last.name) == (Kind.RULING, "Ruling: Prize halved + Game 1 out")
