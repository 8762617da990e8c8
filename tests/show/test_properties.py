"""Random sessions, from a fixed seed. Most steps are sensible, so that games get somewhere."""

import contextlib
import dataclasses
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from studio.games.game import Game
from studio.osc.console.feedback import facts_of
from studio.paperwork.audit import audit
from studio.show.asides import CorrectName, Incident, Note, NoteWords
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import CloseGame, EndPickUp, PickUp
from studio.show.game_history import GameHistory
from studio.show.rulings import Award, Disqualify, Redraw, Rewind, SetPieces, ThrowOut, Undo
from studio.show.sources import CONSOLE
from studio.show.state import ShowState
from studio.show.throws import SetAside, UseThrow
from tests.support import IN_ORDER, OSC, TRAY, Table, entries_in
from ui.graphics.scenes.compose import read_state

anything = st.one_of(
    st.sampled_from([*Press, Take(), Start("boardwalk"), Start("chest", "Sam Example"), Start("bingo")]),
    st.sampled_from([UseThrow(), SetAside()]),
    st.builds(Take, st.integers(0, 30)),
    st.builds(Propose, st.integers(-1, 12) | st.sampled_from(["stop", "continue", "C", "", "?"])),
    st.builds(Propose, st.integers(1, 10), st.sampled_from(["roll", "pick"])),
)
rulings = st.one_of(
    st.sampled_from([Undo(), Undo(), Redraw(), CloseGame(), EndPickUp(), ThrowOut(restart=True), Disqualify(game=1)]),
    st.sampled_from([Award(5000), SetPieces({"position": "7"})]),
    st.builds(Rewind, st.integers(1, 30), game=st.integers(0, 2)),
    st.builds(PickUp, st.integers(1, 30), waits=st.booleans()),
    st.sampled_from([Note(), NoteWords("Boom in shot"), Incident("An example"), CorrectName(1, "Samuel Example")]),
    st.builds(Award, st.just(500), st.booleans(), game=st.integers(0, 2)),
)
sensible = st.integers(0, 59)
sessions = st.lists(
    st.tuples(st.one_of(sensible, sensible.map(abs), anything), st.sampled_from([CONSOLE, OSC, TRAY])),
    min_size=25,
    max_size=70,
)
ruled_sessions = st.lists(
    st.tuples(st.one_of(sensible, sensible.map(abs), sensible.map(int), rulings), st.just(CONSOLE)),
    min_size=30,
    max_size=70,
)


def command_for(step, table):
    if not isinstance(step, int):
        return step
    prompts = table.snapshot.prompts
    if table.snapshot.state.pickup:
        return EndPickUp()
    if "resume" in prompts.available_commands:
        return Press.RESUME
    if "take" in prompts.available_commands:
        return Take()
    if "stop" in prompts.available_commands:
        return Propose("continue" if step % 4 else "stop")
    if prompts.move_name in prompts.available_commands:
        moves = [choice.move for choice in prompts.choices if choice.available]
        return Propose(moves[step % len(moves)])
    return Press.DEMO if "demo" in prompts.available_commands else Start("chest" if step % 2 else "boardwalk")


@contextlib.contextmanager
def fresh_table(**options):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Table(Path(folder) / "j", **options)) as table:
        yield table


@given(sessions, st.booleans())
@settings(max_examples=60)
def test_a_refused_command_changes_nothing(session, live):
    with fresh_table(live=live) as table:
        for step, source in session:
            state, published = table.snapshot.state, len(table.published)
            command = command_for(step, table)
            if table.send(command, source, after=0.25).status != "ok" or command is Press.PING:
                assert (table.snapshot.state, len(table.published)) == (state, published)
            else:
                kinds = [entry["kind"] for entry in entries_in(table.path)[state.seq :]]
                assert set(kinds[:-1]) <= {"throw", "use-throw", "set-aside"}
                assert table.view["seq"] == state.seq + len(kinds) > state.seq
        assert len(entries_in(table.path)) == table.view["seq"]


@given(ruled_sessions)
@settings(max_examples=60)
def test_whatever_the_producer_rules_the_record_audits_and_the_board_can_draw_it(session):
    with fresh_table(live=True) as table:
        for step, _ in session:
            reply = table.send(command_for(step, table))
            assert reply.status == "ok" or not isinstance(step, int)
            read_state(table.view)
        found = audit(table.journal)
        assert found.head.n == table.view["seq"]
        for number, play in found.games.items():
            still_open = play is found.games[table.snapshot.state.history.number] and not play.closed
            assert still_open or set(found.digests[number]) <= found.opened_texts.keys()


@given(sessions | ruled_sessions)
@settings(max_examples=100)
def test_replaying_the_journal_gives_the_live_state(session):
    with fresh_table() as table:
        for count, (step, source) in enumerate(session, 1):
            table.send(command_for(step, table), source)
            if count % 8 == 0 and not table.snapshot.state.pickup:  # which a restart ends
                state, snapshot = table.snapshot.state, table.snapshot
                table.restart()
                assert (table.snapshot.state, table.snapshot) == (state, snapshot)


@given(sessions)
@settings(max_examples=40)
def test_the_desk_offers_what_the_show_accepts(session):
    with fresh_table(live=True) as table:
        for step, _ in session:
            reply = table.send(command_for(step, table))
            assert reply.status == "ok" or not isinstance(step, int)


@given(sessions, st.permutations(IN_ORDER), st.randoms(use_true_random=False))
@settings(max_examples=60)
def test_nothing_public_depends_on_an_unopened_chest(session, loading, dice):
    def run(loading):
        with fresh_table() as table:
            table.do(Start("chest", loading=tuple(loading)))
            commands = (command_for(step, table) for step, _ in session)
            replies = [table.send(command) for command in commands if not isinstance(command, Start | Redraw)]
            log = [(line.level, line.text.partition(" Seal ")[0]) for line in table.log.after(0)]
            return (
                table.view["opened"],
                replies,
                log,
                table.cues,
                [
                    (snapshot.view | {"show": ""}, snapshot.prompts, facts_of(snapshot) | {"show": ""})
                    for snapshot in table.published
                ],
            )

    seen = run(loading)
    closed = [value for number, value in enumerate(loading, 1) if number not in seen[0]]
    shift = dice.randrange(1, len(closed))
    moved = dict(zip(closed, closed[shift:] + closed[:shift], strict=True))
    assert run([moved.get(value, value) for value in loading]) == seen


def test_the_steps_that_are_spelt_out_for_speed_name_every_field():
    assert (
        len(dataclasses.fields(Game)),
        len(dataclasses.fields(GameHistory)),
        len(dataclasses.fields(ShowState)),
    ) == (
        7,
        11,
        9,
    )
