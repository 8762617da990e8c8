"""Gathers what a console can find out about a show folder as it opens it, for show/in_charge.py to weigh."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from studio.app.live_marker import died_live
from studio.common.errors import Refused
from studio.common.health import Health
from studio.computer import Computer
from studio.failover.homes import is_a_copy, was_following, was_in_charge
from studio.failover.rivals import mirror_of, remember_standing_down, rival_on_opening
from studio.failover.spare.spare_console import BY_CHOICE
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.replay import replay
from studio.journal.show_folder import journal_path
from studio.journal.writer import JournalWriter
from studio.osc.transport.network import is_loopback
from studio.settings.show_settings import Settings
from studio.show.commands import StandDown
from studio.show.in_charge import ConsoleState, Event, Findings, after, first_event

_IS_A_COPY = (
    "This folder is a copy, so it uses no board, gear or mirror. If it is the real show, say so on the Studio page."
)


class Opening(NamedTuple):
    """How a console is opening a show that it is to run."""

    found: Findings
    event: Event

    @property
    def console_state(self) -> ConsoleState:
        return after(ConsoleState.OPENING, self.event)

    @property
    def live(self) -> bool:
        return not self.console_state.is_rehearsing

    @property
    def uses_the_studio(self) -> bool:
        return self.console_state.value.uses_the_studio

    @property
    def mirrors_live_record(self) -> bool:
        """Is also true while a show with live games rehearses: its spare follows that record, and needs its set-up."""
        return self.live or (self.found.has_live_games and self.found.was_in_charge and not self.found.is_a_copy)

    @property
    def needs_sound_rules(self) -> bool:
        """Is false where a bad rule file would keep the operator from a live show, or from its papers."""
        return self.event is Event.GO_LIVE or self.console_state.is_rehearsing

    def health(self) -> list[Health]:
        is_cut_off = self.console_state is ConsoleState.COPY_REHEARSING
        return [Health("This folder", "bad", "a copy", _IS_A_COPY)] if is_cut_off else []

    def refuse_if_there_is_another(self, journal: JournalWriter, settings: Settings, computer: Computer) -> None:
        """Raises NotInCharge if there is any sign that another console has this journal's show."""
        if self.event in (Event.TAKE_OVER, Event.IS_A_COPY_TO_REHEARSE):  # One overrules it, and one cannot reach it.
            return
        mirror = mirror_of(journal.path.parent, settings, self.live)
        is_copied = is_a_copy(journal) or (self.live and self.found.is_a_copy)
        if cause := rival_on_opening(journal, self.live, settings.destinations, mirror, computer, is_copied):
            if cause.sighting:
                remember_standing_down(journal, self.live, StandDown(cause.why, cause.sighting))
            found = replace(self.found, finds_another=True, is_a_copy=is_copied)
            raise replace(cause, event=first_event(found))


def decide_opening(folder: Path, settings: Settings, live: bool | None, is_take_over: bool) -> Opening:
    """Decides how to run a show, or raises NotInCharge if its folder already says that it must follow another."""
    asked = {True: Event.TAKE_OVER if is_take_over else Event.GO_LIVE, False: Event.REHEARSE, None: None}[live]
    found = findings_in(folder, settings, asked)
    opening = Opening(found, first_event(found))
    if opening.console_state.follows:
        raise replace(BY_CHOICE, event=opening.event)
    return opening


def findings_in(folder: Path, settings: Settings, asked: Event | None = None) -> Findings:
    """Gives all that the folder itself can tell. Whether there is another console is found out afterwards."""
    found = Findings(
        asked,
        is_set_up_as_a_spare=bool(settings.spare and settings.mirror),
        has_a_mirror=settings.mirror is not None,
        has_gear_elsewhere=_has_gear_elsewhere(settings),
        was_on_air=died_live(folder),
    )
    if journal_exists(path := journal_path(folder, live=False)):
        with contextlib.suppress(Refused), contextlib.closing(JournalReader(path)) as journal:  # Going live must work.
            copied, in_charge = is_a_copy(journal), was_in_charge(journal)
            found = replace(
                found, was_in_charge=in_charge, is_a_copy=copied, has_rehearsed_here=in_charge and not copied
            )
    if not journal_exists(path := journal_path(folder, live=True)):
        return found
    with contextlib.closing(JournalReader(path)) as journal:
        if not journal.last().n and "home" not in journal.meta:  # It was made, and never used.
            return found
        state = replay(journal)
        # A folder that followed a live show has a share in it, though no game may have reached it yet.
        is_in_a_live_show = was_following(journal) or bool(journal.meta.get("ousted"))
        return replace(
            found,
            was_in_charge=was_in_charge(journal),
            is_a_copy=is_a_copy(journal),
            has_game_in_play=state.unfinished,
            has_live_games=state.carried_over.games > 0 or is_in_a_live_show,
        )


def would_resume(folder: Path, settings: Settings, computer: Computer) -> bool:
    """Says whether opening this folder would put its show back on air. It changes nothing."""
    if first_event(findings_in(folder, settings)) is not Event.WAS_NEVER_ENDED:
        return False
    with contextlib.closing(JournalReader(journal_path(folder, live=True))) as journal:
        mirror = mirror_of(folder, settings, live=True)
        return rival_on_opening(journal, True, settings.destinations, mirror, computer, is_copied=False) is None


def _has_gear_elsewhere(settings: Settings) -> bool:
    """Says whether the settings send to another machine, or open a device over the network."""
    if any(board.ndi for board in settings.board):
        return True
    osc = settings.osc
    hosts = [address.host for address in (*osc.send, *osc.feedback, *osc.feedback_at_take)]
    hosts += [gear.address.host if gear.address else "multicast" for gear in settings.destination.values()]
    hosts += [urlsplit(device.url).hostname or "localhost" for device in settings.device]
    return not all(is_loopback(host) or host == "localhost" for host in hosts)
