"""Faults that can be put back into the product, each by the law that it breaks, to show that the simulation can fail.

Each takes a pytest MonkeyPatch.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from studio.app import role_switcher, running_show
from studio.control import admission, controller, stall_guard
from studio.failover import finding_doubts, kept_copies, take_over
from studio.failover.mirror_writer import MirrorWriter
from studio.hardware.dialects.device_clock import DeviceClock
from studio.osc.board import follower
from studio.rundown import importing, matching
from studio.show.commands import Confirmed
from studio.show.played_index import PlayedIndex


class Fault(NamedTuple):
    law: int
    first_seed: int  # The tests begin their search here, to save time. The benchmark searches from 0.
    put_back: Callable


FAULTS = {}  # by name


def breaks_law(law, first_seed):
    def register(put_back):
        FAULTS[put_back.__name__.replace("_", " ")] = Fault(law, first_seed, put_back)
        return put_back

    return register


@breaks_law(1, first_seed=0)
def an_ousted_console_does_not_follow_the_mirror(patch):
    patch.setattr(role_switcher, "mirror_of", lambda *arguments: None)


@breaks_law(1, first_seed=2)
def a_console_starts_without_looking_at_the_mirror(patch):
    patch.setattr(take_over, "_later_entry_in", lambda *arguments: [])


@breaks_law(1, first_seed=20)
def the_side_of_a_fork_that_lost_is_not_compared(patch):
    patch.setattr(finding_doubts, "games_that_differ", lambda *arguments: [])


@breaks_law(1, first_seed=9)
def a_folder_forgets_that_it_lacks_entries(patch):
    patch.setattr(finding_doubts, "missing_entries", lambda *arguments: ())


@breaks_law(1, first_seed=9)
def a_kept_copy_stays_on_its_own_machine(patch):
    patch.setattr(kept_copies.CopyExchange, "exchange", lambda *arguments: None)


@breaks_law(1, first_seed=7)
def the_mirror_is_never_read_back(patch):
    patch.setattr(MirrorWriter, "_next_stretch_is_sound", lambda *arguments: True)


@breaks_law(2, first_seed=81)
def a_thrown_out_game_can_be_revived_beside_its_restart(patch):
    real = admission.Admission._add_ruling

    def add_ruling_unchecked(*arguments):
        with patch.context() as meanwhile:
            meanwhile.setattr(admission, "_refuse_second_prize", lambda *arguments: None)
            real(*arguments)

    patch.setattr(admission.Admission, "_add_ruling", add_ruling_unchecked)


@breaks_law(2, first_seed=3)
def a_booking_that_has_played_can_be_started(patch):
    patch.setattr(admission, "_refuse_second_prize", lambda *arguments: None)


@breaks_law(2, first_seed=49)
def a_corrected_name_is_a_new_contestant(patch):
    patch.setattr(matching, "_read_answers", lambda *arguments: {})


@breaks_law(2, first_seed=3)
def a_swapped_episode_is_a_new_booking(patch):
    real = matching.give_ids

    def give_ids_within_episodes(lines, old, played, answers):
        slots = {(line.episode, line.hometown) for line in lines}
        old, played = ([one for one in some if (one.episode, one.hometown) in slots] for some in (old, played))
        return real(lines, old, played, answers)

    patch.setattr(importing, "give_ids", give_ids_within_episodes)


@breaks_law(2, first_seed=1)
def a_restart_forgets_who_has_played(patch):
    patch.setattr(controller, "read_played_index", lambda journal: PlayedIndex())


@breaks_law(3, first_seed=21)
def a_confirmation_falls_on_whatever_is_in_hand(patch):
    real = controller.Controller.execute

    def execute_unchecked(show, command, *arguments):
        return real(show, command.command if isinstance(command, Confirmed) else command, *arguments)

    patch.setattr(controller.Controller, "execute", execute_unchecked)


@breaks_law(4, first_seed=0)
def a_frozen_console_plays_what_waited(patch):
    patch.setattr(stall_guard, "STALL_SECONDS", math.inf)


@breaks_law(4, first_seed=26)
def a_waking_console_sends_before_it_has_checked(patch):
    def without_the_guard(kind):
        return lambda *arguments, is_awake: kind(*arguments)

    patch.setattr(running_show, "Publisher", without_the_guard(running_show.Publisher))
    patch.setattr(running_show, "CuePlayer", without_the_guard(running_show.CuePlayer))


@breaks_law(4, first_seed=0)
def a_waking_console_does_not_look_for_a_rival(patch):
    patch.setattr(running_show, "find_rival", lambda *arguments: None)


@breaks_law(4, first_seed=18)
def an_old_roll_is_offered_as_new(patch):
    patch.setattr(DeviceClock, "age_of_line", lambda *arguments: 0.0)


@breaks_law(5, first_seed=1)
def a_console_that_died_live_comes_back_in_rehearsal(patch):
    patch.setattr(role_switcher, "died_live", lambda folder: False)


@breaks_law(5, first_seed=2)
def a_board_is_not_won_back(patch):
    real = follower.displaces
    patch.setattr(follower, "displaces", lambda new, shown, silence, has_had_board: real(new, shown, silence))
