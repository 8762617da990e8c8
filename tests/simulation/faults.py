"""Faults that can be put back into the product, each by the law that it breaks, to show that the simulation can fail.

Each takes a pytest MonkeyPatch.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from studio.app import opening, outputs, role_switcher, running_show
from studio.app.rundown_watch import RundownWatch
from studio.control import controller, floor_moves, ruling_steps, stall_guard, starts
from studio.failover import finding_doubts, kept_copies, rivals
from studio.failover.mirror_memory import MirrorMemory
from studio.failover.mirror_writer import MirrorWriter
from studio.failover.setup import files as setup_files
from studio.failover.setup.history import Later, SetupHistory
from studio.failover.spare.other_console import OtherConsole
from studio.hardware.dialects.device_clock import DeviceClock
from studio.journal.show_clock import ShowClock
from studio.osc.board import follower
from studio.osc.transport.outlets import Outlets
from studio.rundown import importing, matching
from studio.show import played_index
from studio.show.commands import Confirmed, Press
from studio.show.in_charge import TRANSITIONS, ConsoleState, Event
from studio.show.people import casting
from studio.show.played_index import PlayedIndex
from tests.simulation import week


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


@breaks_law(1, first_seed=10)
def a_console_starts_without_looking_at_the_mirror(patch):
    patch.setattr(rivals, "_later_entry_in", lambda *arguments: [])
    patch.setattr(rivals, "_another_is_alive", lambda *arguments: False)


@breaks_law(1, first_seed=3)
def the_side_of_a_fork_that_lost_is_not_compared(patch):
    patch.setattr(finding_doubts, "games_that_differ", lambda *arguments: [])


@breaks_law(1, first_seed=3)
def a_folder_forgets_that_it_lacks_entries(patch):
    patch.setattr(finding_doubts, "missing_entries", lambda *arguments: ())


@breaks_law(1, first_seed=3)
def a_kept_copy_stays_on_its_own_machine(patch):
    patch.setattr(kept_copies.CopyExchange, "exchange", lambda *arguments: None)


@breaks_law(1, first_seed=4)
def the_mirror_is_never_read_back(patch):
    patch.setattr(MirrorWriter, "_next_stretch_is_sound", lambda *arguments: True)


@breaks_law(2, first_seed=3)
def a_thrown_out_game_can_be_revived_beside_its_restart(patch):
    patch.setattr(ruling_steps, "refuse_second_prize", lambda *arguments: None)


@breaks_law(2, first_seed=3)
def a_booking_that_has_played_can_be_started(patch):
    patch.setattr(starts, "_refuse_if_played", lambda *arguments: None)


@breaks_law(2, first_seed=60)
def a_corrected_name_is_a_new_contestant(patch):
    patch.setattr(matching, "_read_answers", lambda *arguments: {})


@breaks_law(2, first_seed=28)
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


@breaks_law(2, first_seed=4)
def a_second_prize_is_no_question(patch):
    patch.setattr(played_index, "questions_on_second_prizes", lambda people: ())


@breaks_law(2, first_seed=8)
def a_booked_person_who_is_started_by_name_is_a_walk_on(patch):
    patch.setattr(casting, "lines_called", lambda *arguments: [])


@breaks_law(2, first_seed=4)
def a_console_ignores_an_import_that_is_made_beside_it(patch):
    patch.setattr(RundownWatch, "_make_pass", lambda watch: 1.0)


@breaks_law(3, first_seed=3)
def a_confirmation_falls_on_whatever_is_in_hand(patch):
    real = controller.Controller.execute

    def execute_unchecked(show, command, *arguments):
        return real(show, command.command if isinstance(command, Confirmed) else command, *arguments)

    patch.setattr(controller.Controller, "execute", execute_unchecked)


@breaks_law(4, first_seed=0)
def a_frozen_console_plays_what_waited(patch):
    patch.setattr(stall_guard, "STALL_SECONDS", math.inf)


@breaks_law(4, first_seed=25)
def a_waking_console_sends_before_it_has_checked(patch):
    def without_the_guard(kind):
        return lambda *arguments, is_awake: kind(*arguments)

    patch.setattr(outputs, "Publisher", without_the_guard(outputs.Publisher))
    patch.setattr(outputs, "CuePlayer", without_the_guard(outputs.CuePlayer))


@breaks_law(4, first_seed=3)
def a_waking_console_does_not_look_for_a_rival(patch):
    patch.setattr(running_show, "rival_after_a_stall", lambda *arguments: None)


@breaks_law(4, first_seed=14)
def an_old_roll_is_offered_as_new(patch):
    patch.setattr(DeviceClock, "age_of_line", lambda *arguments: 0.0)


@breaks_law(5, first_seed=1)
def a_console_that_died_live_comes_back_in_rehearsal(patch):
    real = opening.findings_in

    def forget_live_show(*arguments):
        return replace(real(*arguments), was_on_air=False, has_live_games=False)

    patch.setattr(opening, "findings_in", forget_live_show)


@breaks_law(5, first_seed=6)
def a_board_is_not_won_back(patch):
    real = follower.displaces
    patch.setattr(follower, "displaces", lambda new, shown, silence, has_had_board: real(new, shown, silence))


@breaks_law(1, first_seed=78)
def a_folder_forgets_what_the_mirror_showed_it(patch):
    patch.setattr(MirrorMemory, "keep_in_folder", lambda *arguments: True)


@breaks_law(1, first_seed=5)
def a_backup_keeps_quiet_about_a_doubt(patch):
    real = week.back_up
    patch.setattr(week, "back_up", lambda folder, out, comparison: real(folder, out))


@breaks_law(5, first_seed=2)
def a_board_gives_a_silent_live_show_up_between_games(patch):
    real = follower.displaces

    def displaces(new, shown, silence, has_had_board):
        is_idle = new.mode == "rehearsal" and shown.outcome != "playing" and silence >= follower.SILENT_SECONDS
        return is_idle or real(new, shown, silence, has_had_board)

    patch.setattr(follower, "displaces", displaces)


@breaks_law(6, first_seed=1)
def a_console_that_follows_takes_whatever_the_other_has(patch):
    patch.setattr(SetupHistory, "which_is_later", lambda *arguments: Later.THEIRS)


@breaks_law(6, first_seed=1)
def where_both_changed_a_setting_the_other_console_wins(patch):
    real = SetupHistory.which_is_later

    def which_is_later(*arguments):
        return Later.THEIRS if real(*arguments) is Later.BOTH_CHANGED else real(*arguments)

    patch.setattr(SetupHistory, "which_is_later", which_is_later)


@breaks_law(6, first_seed=0)
def a_spare_keeps_the_rules_that_it_began_with(patch):
    patch.setattr(SetupHistory, "which_is_later", lambda *arguments: Later.OURS)


@breaks_law(6, first_seed=46)
def the_shows_own_rule_file_is_left_out_of_use(patch):
    patch.setattr(setup_files, "_change_in_place", lambda *arguments: False)


@breaks_law(6, first_seed=9)
def each_console_stamps_entries_in_its_own_zone(patch):
    patch.setattr(ShowClock, "use_zone_of", lambda *arguments: None)


@breaks_law(7, first_seed=0)
def a_copy_is_taken_for_the_original(patch):
    patch.setattr(opening, "is_a_copy", lambda journal: False)


@breaks_law(7, first_seed=32)
def a_copy_goes_live_without_listening_for_the_heartbeat(patch):
    patch.setattr(rivals, "_another_is_alive", lambda *arguments: False)


@breaks_law(7, first_seed=0)
def a_copy_that_finds_the_show_acts_as_its_spare(patch):
    patch.setitem(TRANSITIONS[ConsoleState.OPENING], Event.IS_A_COPY_OUT_OF_CHARGE, ConsoleState.SPARE)


@breaks_law(7, first_seed=228)
def a_copy_that_resumes_writes_the_mirror_at_once(patch):
    patch.setitem(TRANSITIONS[ConsoleState.OPENING], Event.IS_A_COPY_IN_MID_GAME, ConsoleState.ON_AIR)
    patch.setattr(MirrorWriter, "_give_way_if_another_is_alive", lambda *arguments: None)


@breaks_law(7, first_seed=0)
def a_copy_rehearses_with_the_studios_gear(patch):
    patch.setitem(TRANSITIONS[ConsoleState.OPENING], Event.IS_A_COPY_TO_REHEARSE, ConsoleState.REHEARSING)


@breaks_law(7, first_seed=1)
def a_shutdown_ends_the_live_show(patch):
    patch.setattr(opening, "died_live", lambda folder: False)


@breaks_law(7, first_seed=4)
def every_host_shares_one_socket(patch):
    patch.setattr(Outlets, "_outlet_for", lambda *arguments: None)


@breaks_law(7, first_seed=2)
def a_spare_stays_with_yesterdays_show(patch):
    patch.setattr(OtherConsole, "next_show", lambda *arguments: None)


@breaks_law(8, first_seed=0)
def a_throw_that_comes_early_is_dropped(patch):
    patch.setattr(floor_moves, "_throw_to_keep", lambda *arguments, **options: None)


@breaks_law(8, first_seed=5)
def another_value_hides_the_dies(patch):
    patch.setattr(floor_moves, "keep_pending_throw", lambda *arguments: None)


@breaks_law(8, first_seed=2)
def a_rejected_throw_needs_no_reason(patch):
    patch.setattr(floor_moves, "add_rejection", lambda batch: batch.add(Press.REJECT))
