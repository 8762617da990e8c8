"""Makes a history from a seed, plays it with the laws checked after every step, and shrinks one that breaks a law."""

import contextlib
import io
import random
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from studio.common.processes import in_time
from tests.simulation.machines import World, run_at_once
from tests.simulation.week import Week

STEPS = 24
_PLAY = {"play": 16, "play_a_little": 7, "demonstrate": 2, "start_a_played_booking": 2, "import_again": 3}
_PEOPLE = {
    "start_by_name": 3,
    "double_a_row": 2,
    "copy_a_block": 1,
    "start_a_walk_on_again": 1,
    "revive_beside_a_restart": 1,
    "send_an_alternate": 1,
    "settle_a_question": 3,
}
_FLOOR = {"throw_out_of_turn": 6}
_RULINGS = {"rule": 10, "confirm_an_award": 2, "settle_a_doubt": 4}
_ROLES = {"kill": 7, "start": 12, "take_over": 12, "close_for_the_night": 2, "lose_a_disk": 1}
_STALLS = {"freeze": 4, "thaw": 7, "stall_in_a_take": 2, "stall_the_tray": 3}
_NETWORK = {
    "partition": 3,
    "lose_the_share": 4,
    "mend_the_network": 5,
    "damage_the_mirror": 2,
    "switch_off_a_tablet": 1,
}
_BOARDS = {"restart_a_board": 1, "start_an_older_show": 1}
_SETTINGS = {"change_the_rules": 6, "change_a_setting": 3, "choose": 1, "set_another_zone": 2}
_COPIES = {"copy_a_folder": 2, "back_up": 1, "open_the_copy": 2}
_DAYS = {"shut_down": 3, "go_live": 4, "hand_over": 2, "open_next_morning": 1, "make_the_next_show": 1}
_GAMES = _PLAY | _PEOPLE | _FLOOR | _RULINGS
_WEIGHTS = _GAMES | _ROLES | _STALLS | _NETWORK | _BOARDS | _SETTINGS | _COPIES | _DAYS
_FAST_DISK = "/dev/shm" if Path("/dev/shm").is_dir() else None  # No power is cut here, so nothing need wait for a disk.


class Step(NamedTuple):
    name: str
    seed: int


class Failure(NamedTuple):
    error: Exception
    story: list

    @property
    def law(self):
        """None if it is a crash."""
        return getattr(self.error, "law", None)

    def __str__(self):
        return "\n".join([*self.story, f"{type(self.error).__name__}: {self.error}"])


def history_from(seed):
    chance = random.Random(seed)
    names = chance.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=STEPS)
    return [Step(name, chance.getrandbits(32)) for name in names]


def play_history(history):
    """The failure, or None if every law held."""
    world = World(random.Random(0))
    with (
        tempfile.TemporaryDirectory(dir=_FAST_DISK) as root,
        contextlib.redirect_stderr(io.StringIO()),  # `verify` warns of a mirror that it cannot reach.
        mock.patch.object(in_time, "run_in_daemon_thread", run_at_once),  # No file hangs here.
        contextlib.closing(Week(world, Path(root))) as studio,
    ):
        try:
            for step in [*history, Step("wrap", 0)]:
                world.chance.seed(step.seed)
                getattr(studio, step.name)(random.Random(step.seed))
                studio.check()
                studio.pass_time()
                studio.check_boards()
        except Exception as error:
            return Failure(error, studio.story)
    return None


def shrink(history, failure):
    """Leaves out as many steps as it can while the same law still breaks. Gives the short history and its failure."""
    size = len(history) // 2
    while size:
        start = 0
        while start < len(history):
            shorter = history[:start] + history[start + size :]
            again = play_history(shorter)
            if again and again.law == failure.law:
                history, failure = shorter, again
            else:
                start += size
        size //= 2
    return history, failure


def first_failure(seeds):
    """The first of these seeds whose history fails, and its failure. Both are None if none does."""
    failures = ((seed, play_history(history_from(seed))) for seed in seeds)
    return next(((seed, failure) for seed, failure in failures if failure), (None, None))


def describe_shrunk(seed, failure):
    history, failure = shrink(history_from(seed), failure)
    return f"Seed {seed} fails, and shrinks to {len(history)} steps:\n{failure}"
