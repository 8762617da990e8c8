"""The list of what is ready for going live and what is not.

Nothing counts as ready because nothing is known against it. A check is proved by an answer now, or by a test today.
The answers are the rows of a line check: a running console has its own, and probing.py gets them when none is running.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from studio.app.line_check_keys import Part
from studio.app.readiness import currencies, files
from studio.app.readiness.proofs import Proofs, destination_proof, device_proof, lights_proof, sound_proof
from studio.app.timecode_input import SIMULATOR_REFUSED
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.text import counted
from studio.failover.spare.spare_watch import NO_SPARE
from studio.games.registry import GAMES
from studio.hardware.devices import DeviceSettings
from studio.hardware.driver import Driver
from studio.sealing.keys import SealKeys
from studio.settings.items import Item
from studio.settings.show_settings import Settings, rule_files_needed
from studio.settings.theme_folders import theme_names
from studio.show.booking import Booking
from studio.show.people.commands import ReplaceContestant

READY, SOUND, SPARE, LOOK = Item("ready"), Item("sound"), Item("spare"), Item("look")
"""The Studio page lists these among the items of show.toml, though they have no settings."""


class Check(NamedTuple):
    key: str
    name: str
    state: Literal["proved", "not proved", "waived", "not needed"]
    text: str  # what proved it, or what to do
    is_fault: bool = False  # Something is known to be wrong, and is not only untried or left out.
    item: Item | None = None  # where on the Studio page it is mended or tested

    def at(self, item: Item | None) -> "Check":
        return self._replace(item=item)


class Observed(NamedTuple):
    """What is known of a show just now."""

    folder: Path
    settings: Settings
    live: bool
    proofs: Proofs
    line_check: Sequence[Health]
    devices: Sequence[tuple[DeviceSettings, Driver]]  # those that are open
    read_rundown: Callable[[], Sequence[Booking]]
    font_warnings: Mapping[str, str]  # by the name that a board could not draw
    is_file_in_use: bool = True  # The settings are still those of show.toml.
    rehearsed_replacements: Sequence[ReplaceContestant] = ()


def checks_of(show: Observed) -> list[Check]:
    """Makes the list of checks for a show. This reads files, and changes nothing."""
    return _Checks(show).all()


def _not_proved(key: str, name: str, cure: str, is_fault: bool = False) -> Check:
    return Check(key, name, "not proved", cure, is_fault)


def _from_row(row: Health) -> Check:
    if row.light == "good":
        return Check(row.key, row.name, "proved", row.detail[:1].upper() + row.detail[1:])
    return _not_proved(row.key, row.name, row.advice or f"Not known yet: {row.detail}.", row.light != "unknown")


def _from_attempt(key: str, name: str, attempt: Callable[[], str]) -> Check:
    try:
        return Check(key, name, "proved", attempt())
    except Refused as fault:
        return _not_proved(key, name, str(fault), is_fault=True)


class _Checks:
    """Builds the list of checks from the rows of the line check.

    Each check takes the rows that it speaks for. A row that is left over and has advice is a check by itself.
    """

    def __init__(self, show: Observed) -> None:
        self._show = show
        self._settings = show.settings
        self._today = show.proofs.today()
        self._rows = {row.key: row for row in show.line_check}

    def all(self) -> list[Check]:
        checks = [
            *self._boards(),
            *self._devices(),
            *self._timecode(),
            *self._destinations(),
            *self._mirror_and_spare(),
            *self._machine(),
            *self._programme(),
            *self._officer(),
        ]
        checks += [_from_row(row) for row in self._rows.values() if row.advice]
        return [self._as_waived(check) for check in checks]

    def _as_waived(self, check: Check) -> Check:
        waiver = self._today.waivers.get(check.key)
        if waiver and check.state == "not proved":
            return check._replace(state="waived", text=f"{waiver.describe()}. {check.text}")
        return check

    def _claim_row(self, part: Part, which: object = "") -> Health | None:
        return self._rows.pop(part.key(which), None)

    def _from_test(self, key: str, name: str, row: Health | None, done: str, cure: str) -> Check:
        """Makes the check for a part that a test today proves, unless its `row` says that it is in trouble now."""
        if row and row.advice:
            return _not_proved(key, name, row.advice, is_fault=True)
        if key in self._today.proved_at:
            return Check(key, name, "proved", f"{done} at {self._today.proved_at[key]}")
        return _not_proved(key, name, cure)

    def _boards(self) -> Iterator[Check]:
        own = {board.on_this_machine: board.name for board in self._settings.board}
        items = {address: Item("board", place) for place, address in enumerate(own)}
        has_a_board = False
        for address in dict.fromkeys(self._settings.destinations):
            heard = self._claim_row(Part.LISTENER, address)
            row = self._claim_row(Part.OWN_BOARD, address) or heard
            if row and (address in own or row.light != "unknown"):
                has_a_board = True
                check = _from_row(row).at(items.get(address))
                yield check._replace(key=Part.LISTENER.key(address), name=own.get(address, row.name))
            elif row:
                yield Check(
                    row.key, row.name, "not needed", "Nothing has been heard. Gear that only listens never answers."
                )
        if not has_a_board:
            cure = "No board is in step. Add one, or start one with `studio board`."
            yield _not_proved("boards", "Boards", cure, is_fault=bool(self._settings.destinations))
        cure = "No sound has been played today. Give a board a sound device, and then click a sound."
        yield self._from_test(sound_proof(self._settings), "Sound", None, "A board played a sound", cure).at(SOUND)

    def _devices(self) -> Iterator[Check]:
        if not self._settings.device:
            yield _not_proved("devices", "Die and buttons", "None is set up, so every move must be typed.")
        for place, (device, driver) in enumerate(self._show.devices):
            key, row = device_proof(device), self._claim_row(Part.DEVICE, place)
            item = Item("device", place)
            if driver.dialect.simulated:
                cure = "It is a simulator, which a live show refuses. Connect the real one."
                yield _not_proved(key, device.label, cure, is_fault=bool(row and row.advice)).at(item)
            elif driver.dialect.off:
                yield _not_proved(key, device.label, "It is switched off. Going live switches it on again.").at(item)
            else:
                cure = "Its line check has not been done today. Work each of its controls."
                yield self._from_test(key, device.label, row, "Every control answered", cure).at(item)

    def _timecode(self) -> Iterator[Check]:
        if row := self._claim_row(Part.TIMECODE):
            simulated = _not_proved(row.key, row.name, SIMULATOR_REFUSED, is_fault=self._show.live)
            yield (simulated if self._settings.ltc.is_simulated else _from_row(row)).at(Item("ltc"))

    def _destinations(self) -> Iterator[Check]:
        settings = self._settings
        for name in dict.fromkeys(cue.to for cue in settings.cue):
            cure = "No cue has been tested today. Test one, and see that it works."
            if not settings.destination[name].rehearsal:
                cure += " It hears only live shows, so do that once you are live."
            row = self._claim_row(Part.DESTINATION, name)
            check = self._from_test(destination_proof(settings, name), f"Cues to {name}", row, "A test was sent", cure)
            yield check.at(Item("cue", [cue.to for cue in settings.cue].index(name)))
        for name in dict.fromkeys(fixture.to for fixture in settings.fixture if fixture.to):
            cure = "They have not been tested today. Walk through them, and watch the set."
            if not settings.destination[name].rehearsal:
                cure += " They follow only live shows, so do that once you are live."
            row = self._claim_row(Part.DESTINATION, name)
            check = self._from_test(
                lights_proof(settings, name), f"Lights on {name}", row, "Each was sent a test", cure
            )
            yield check.at(Item("lights"))

    def _mirror_and_spare(self) -> Iterator[Check]:
        key, mirror, writing = Part.MIRROR.key(), self._settings.mirror, self._claim_row(Part.MIRROR)
        if mirror is None:
            cure = "There is no mirror, so no spare could take over. Name one."
            yield _not_proved(key, "Mirror", cure).at(Item("show"))
        else:
            place = _from_attempt(key, "Mirror", partial(files.check_mirror, mirror, self._show.folder))
            check = _from_row(writing) if writing and writing.advice and place.state == "proved" else place
            yield check.at(Item("show"))
        spare = self._claim_row(Part.SPARE)
        cure = "No spare is following. Write its kit."
        is_absent = spare is None or replace(spare, key="") == NO_SPARE
        yield (_from_row(spare) if spare and not is_absent else _not_proved(Part.SPARE.key(), "Spare", cure)).at(SPARE)

    def _machine(self) -> Iterator[Check]:
        folder = self._show.folder
        if not self._show.is_file_in_use:
            yield _not_proved("file", "Settings", "show.toml has changed on disk. Use it, on the Studio page.")
        if row := self._claim_row(Part.COPY):
            yield _from_row(row)
        elif files.has_been_copied(folder):
            cure = "Going live here takes the show and its mirror from the original, so be sure that is what you want."
            yield _not_proved(Part.COPY.key(), "This folder", f"It has been restored, copied or moved. {cure}")
        writing = self._claim_row(Part.JOURNAL) if self._show.live else None
        if writing:
            yield _from_row(writing)._replace(name="Live journal")
        else:
            yield _from_attempt("live journal", "Live journal", partial(files.check_live_journal, folder))
        yield _from_attempt("disk", "Disk", partial(files.check_disk, folder))
        if port := self._claim_row(Part.PORT):
            yield _from_row(port)
        key = _from_attempt("key", "Chests' key", lambda: "This machine has it" if SealKeys().held() else "")
        cure = "This machine has none yet. A console makes it, in a folder that it must be able to write to."
        yield key if key.text else _not_proved(key.key, key.name, cure)

    def _programme(self) -> Iterator[Check]:
        """Yields the checks of what is to be played, how it looks and who rules on it."""
        show, settings = self._show, self._settings
        rule_files = settings.rule_files(show.folder)

        def read_rules(game: str) -> str:
            return rule_files.load(game).version

        def read_rundown() -> str:
            bookings = show.read_rundown()
            for game, own_file in rule_files_needed(bookings):
                if own_file:
                    rule_files.load(game, own_file)
            games = sum(booking.is_in_the_order for booking in bookings)
            return counted(games, "game") if games else ""

        for game in GAMES:
            yield _from_attempt(f"rules {game}", f"Rules for {game}", partial(read_rules, game))
        rundown = _from_attempt("rundown", "Rundown", read_rundown)
        cure = "The rundown is empty. Import or type it on the Rundown page."
        yield rundown if rundown.text else _not_proved(rundown.key, rundown.name, cure)
        for replaced, alternate in ((one.replaced, one.alternate) for one in show.rehearsed_replacements):
            names = f"{alternate.contestant} replaced {replaced.contestant} only in this rehearsal."
            yield _not_proved(f"alternate {replaced.id}", "Alternate", f"{names} If it is real, do it again once live.")
        yield self._look().at(LOOK)
        yield from self._currency()
        for name, warning in show.font_warnings.items():
            yield _not_proved(f"font {name}", "Fonts", warning)
        if settings.producer:
            yield Check("producer", "Producer", "proved", settings.producer)
        else:
            cure = "No producer is named, so each ruling will need a name typed."
            yield _not_proved("producer", "Producer", cure).at(Item("show"))

    def _currency(self) -> Iterator[Check]:
        """Yields the check that the rules have one currency, and one for each theme or record that has another."""
        folder = self._show.folder
        bookings: Sequence[Booking] = ()
        with contextlib.suppress(Refused):  # A broken rundown has a check of its own.
            bookings = self._show.read_rundown()
        of_rules = currencies.currencies_of_rules(self._settings.rule_files(folder), bookings)
        if not of_rules:
            return
        yield _from_attempt("currency", "Currency", partial(currencies.check_rules_agree, of_rules))
        currency = next(iter(of_rules.values()))
        if warning := currencies.warning_of_earlier_games(folder, currency):
            yield _not_proved("earlier currency", "Earlier games", warning)
        for name, warning in currencies.warnings_of_themes(theme_names(self._settings), folder, currency):
            yield _not_proved(f"currency of {name}", "Theme's currency", warning, is_fault=True).at(LOOK)

    def _look(self) -> Check:
        """Checks that the themes can be read. A running console also knows what the theme check made of them."""
        check = _from_attempt("themes", "Theme", partial(files.check_themes, self._settings, self._show.folder))
        row = self._claim_row(Part.LOOK)
        if row and row.light != "good" and not check.is_fault:
            cure = row.advice or f"{row.detail.capitalize()}. Open the Look, in the list."
            return _not_proved(check.key, check.name, cure, is_fault=bool(row.advice))
        return check

    def _officer(self) -> Iterator[Check]:
        """Yields the check that physical chests have an officer, who can be appointed only in the live record."""
        if self._settings.physical_chests:
            officer = _from_attempt("officer", "Officer", partial(files.officer_on_record, self._show.folder))
            cure = "No game of physical chests can start until the officer sets a passphrase on the Chests page."
            if not self._show.live:
                cure += " Have them do that once you are live: a rehearsal's does not count."
            yield officer if officer.text else _not_proved(officer.key, officer.name, cure, self._show.live)
