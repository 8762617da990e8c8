"""Random sessions, from a fixed seed. Most steps are sensible, so that games get somewhere."""

import contextlib
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from studio.osc.feedback import facts_of
from studio.show.commands import CONSOLE, Press, Propose, Start, Take
from studio.show.journal import read_tail
from tests.support import IN_ORDER, OSC, TRAY, Table

anything = st.one_of(
    st.sampled_from([*Press, Take(), Start("boardwalk"), Start("chest", "Sam Example"), Start("bingo")]),
    st.builds(Take, st.integers(0, 30)),
    st.builds(Propose, st.integers(-1, 12) | st.sampled_from(["stop", "continue", "C", "", "?"])),
    st.builds(Propose, st.integers(1, 10), st.sampled_from(["roll", "pick"])),
)
sensible = st.integers(0, 59)
sessions = st.lists(
    st.tuples(st.one_of(sensible, sensible.map(abs), anything), st.sampled_from([CONSOLE, OSC, TRAY])),
    min_size=25,
    max_size=70,
)


def command_for(step, table):
    if not isinstance(step, int):
        return step
    desk = table.controller.snapshot.desk
    if "resume" in desk.open:
        return Press.RESUME
    if "take" in desk.open:
        return Take()
    if "stop" in desk.open:
        return Propose("continue" if step % 4 else "stop")
    if desk.move_name in desk.open:
        moves = [choice.move for choice in desk.choices if choice.open]
        return Propose(moves[step % len(moves)])
    return Press.DEMO if "demo" in desk.open else Start("chest" if step % 2 else "boardwalk")


@contextlib.contextmanager
def fresh_table(**options):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Table(Path(folder) / "j", **options)) as table:
        yield table


@given(sessions, st.booleans())
@settings(max_examples=60)
def test_a_refused_command_changes_nothing(session, live):
    with fresh_table(live=live) as table:
        for step, source in session:
            state, published = table.controller.state, len(table.published)
            command = command_for(step, table)
            if table.send(command, source, after=0.25).status != "ok" or command is Press.PING:
                assert (table.controller.state, len(table.published)) == (state, published)
            else:
                assert table.view["seq"] == state.seq + 1
        assert read_tail(table.path).count == table.view["seq"]


@given(sessions)
@settings(max_examples=60)
def test_replaying_the_journal_gives_the_live_state(session):
    with fresh_table() as table:
        for count, (step, source) in enumerate(session, 1):
            table.send(command_for(step, table), source)
            if count % 8 == 0:
                state, snapshot = table.controller.state, table.controller.snapshot
                table.restart()
                assert (table.controller.state, table.controller.snapshot) == (state, snapshot)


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
            replies = [table.send(command) for command in commands if not isinstance(command, Start)]
            log = [(line.level, line.text) for line in table.log.after(0)]
            return (
                table.view["opened"],
                replies,
                log,
                table.cues,
                [
                    (snapshot.view | {"show": ""}, snapshot.desk, facts_of(snapshot) | {"show": ""})
                    for snapshot in table.published
                ],
            )

    seen = run(loading)
    closed = [value for number, value in enumerate(loading, 1) if number not in seen[0]]
    shift = dice.randrange(1, len(closed))
    moved = dict(zip(closed, closed[shift:] + closed[:shift], strict=True))
    assert run([moved.get(value, value) for value in loading]) == seen
