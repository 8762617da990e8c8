"""Keeps a folder's set-up in step with the other console's, and never loses a change that was made on either.

The console in charge calls `pack`, and one that follows calls `merge`. Both first note what has changed in their own
folder. A value is taken only if history.py shows it to be the later, and kept only if ours is. Anything else is a
`Choice` for the operator.

Equipment travels in the main console's terms. A spare puts its own monitors and ports in their place as it saves it,
and takes them out again as it packs it, so a change on the spare never gives the main console a monitor that it lacks.
"""

import contextlib
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.failover.setup.files import MISSING_RULES, DoesNotFit, write_values
from studio.failover.setup.history import Later, SetupHistory
from studio.failover.setup.machine_names import (
    Instead,
    answers_in,
    for_the_main_console,
    for_this_machine,
    listening_here,
    serving_here,
)
from studio.failover.setup.shared_setup import (
    RULES,
    RUNDOWN,
    UNREADABLE,
    SetupReader,
    SharedSetup,
    Values,
    equipment_in,
    flat,
    is_equipment,
    path_of,
)
from studio.failover.setup.verdicts import Disagreement, Verdict, verdict_on
from studio.failover.setup.words import Choice, choice_between
from studio.rundown.store import FILE_NAME as RUNDOWN_FILE
from studio.rundown.store import load_rundown
from studio.settings.show_settings import FILE_NAME, Settings, load_settings
from studio.show.booking import Booking

_keeping = threading.RLock()  # A kit is packed on one thread while the mirror's set-up is on another.


@dataclass
class SetupComparison:
    """How another console's set-up stands to this folder's, by key."""

    taken: list[str] = field(default_factory=list)
    was_its_own: list[str] = field(default_factory=list)  # those taken in place of a value that this folder had set
    files_left: list[str] = field(default_factory=list)  # rule files that could not be changed, and are now unused
    changed_here: list[str] = field(default_factory=list)  # The other console has not had these changes.
    choices: list[Choice] = field(default_factory=list)


class SetupKeeper:
    """The set-up of one folder. Any thread may call it, and each call reads and writes files."""

    def __init__(self, folder: Path) -> None:
        self.missed: list[Choice] = []  # as `pack` last found them
        self._folder = folder
        self._reader = SetupReader(folder)
        self._parsed: dict[str, tuple[bytes, Any]] = {}
        self._history = SetupHistory()
        self._unsaved: SetupHistory | None = None
        self._is_first_look = False
        self._packed: dict[str, Any] = {}
        self._packed_from: object = None

    def settings(self) -> Settings:
        """Gives the settings as show.toml has them now."""
        settings: Settings = self._parse_if_changed(FILE_NAME, load_settings)
        return settings

    def rundown(self) -> tuple[Booking, ...]:
        rundown: tuple[Booking, ...] = self._parse_if_changed(RUNDOWN_FILE, load_rundown)
        return rundown

    def pack(self, settings: Settings, rundown: Sequence[Booking], looks: Mapping[str, str]) -> dict[str, Any]:
        """Packs the set-up that is in force. `looks` has the id of each theme's latest look, by its name."""
        in_file = None
        with contextlib.suppress(Refused):
            in_file = self.settings()
        made_from = (settings, in_file, rundown, looks, self._reader.read_rules(settings, rundown))
        if made_from != self._packed_from:
            self._packed, self._packed_from = self._pack(settings, rundown, looks), made_from
        return self._packed

    def contents(self) -> object:
        """Gives a value that stays equal for as long as the folder's set-up does."""
        settings, rundown = self.settings(), self.rundown()
        return settings, rundown, self._reader.read_rules(settings, rundown)

    def note_if_missed(self, theirs: SharedSetup) -> None:
        """Keeps a set-up that is about to be replaced beside the mirror, if it has changes that this folder lacks.

        That happens when a console takes over without its share. `pack` then lists them in `missed`.
        """
        with self._keeping_history() as history:
            if history.changes_lacking(theirs):
                self._history = history.model_copy(update={"missed": theirs})

    def carry_in(self, unshared: SetupComparison) -> None:
        """Notes, in a spare's new folder, what was changed or undecided in the folder that it was made from."""
        undecided = [choice.key for choice in unshared.choices if choice.key != RUNDOWN]
        with self._keeping_history() as history:
            for key in {*unshared.changed_here, *undecided} - {RUNDOWN}:
                history.note_change(key)
            history.undecided.extend(undecided)

    def merge(self, theirs: SharedSetup) -> SetupComparison:
        """Takes into this folder whatever is later in the other console's set-up."""
        with self._keeping_history():
            if theirs.is_from(self._folder) and not self._is_first_look:
                return SetupComparison()
            settings, values = self._look()
            comparison = self._compare(theirs, values, settings, may_take=True)
            try:
                self._take(comparison.taken, theirs, comparison)
            except DoesNotFit:  # such as a new cue for a destination that has been removed here
                unfit = list(filter(is_equipment, comparison.taken))
                comparison.choices += [self._choice(key, values, theirs.values()) for key in unfit]
                comparison.taken = [key for key in comparison.taken if key not in unfit]
                self._take(comparison.taken, theirs, comparison)
            return comparison

    def choose(self, key: str, use_theirs: bool, theirs: SharedSetup | None = None) -> None:
        """Settles a choice. Without `theirs`, it is one of those in `missed`."""
        with self._keeping_history() as history:
            theirs = theirs or history.missed
            if theirs:
                with contextlib.suppress(Refused):  # Ours can be kept even while one of its files is broken.
                    self._look()
                ours = history.changes.get(key, ())
                if use_theirs:
                    self._take([key], theirs, SetupComparison())
                history.note_decided(key)
                history.note_change(key, after=[*ours, *theirs.changes.get(key, ())])
            self.missed = [choice for choice in self.missed if choice.key != key]

    def forget_what_was_learnt(self) -> None:
        """Lets the answers to a kit replace what this folder has worked out about its machine."""
        with self._keeping_history() as history:
            history.instead.clear()

    def _pack(self, settings: Settings, rundown: Sequence[Booking], looks: Mapping[str, str]) -> dict[str, Any]:
        with self._keeping_history() as history:
            own = self._reader.read(settings, rundown)
            values = own.values()
            in_file = self._settings_in_file()
            not_in_file = _keys_that_differ(flat(own.settings | own.equipment), in_file, history)
            if self._is_first_look and in_file is not None:  # Otherwise they would later seem to have been changed.
                self._note_changes({key: in_file.get(key) for key in not_in_file}, settings)
            left_out = [] if rundown or self._has_no_rundown() else [RUNDOWN]
            self._note_changes(values, settings, but_for={*not_in_file, *left_out})
            if history.missed:
                self.missed = self._compare(history.missed, values, settings, may_take=False).choices
                self._history = history = history if self.missed else history.model_copy(update={"missed": None})
            # A spare's flags are for its own machine, but the main console's may be all that names its boards.
            by_flags = {} if settings.spare else {key: values.get(key) for key in not_in_file}
            # In an earlier release a spare had its own name for each theme, which it keeps until it next follows.
            main_names = {here: name for name, here in history.instead.get("theme", {}).items()}
            packed = {
                "equipment": equipment_in(history.equipment | by_flags),
                "themes": {main_names.get(name, name): look for name, look in looks.items()},
                "changes": history.changes,
                "left_out": left_out,
            }
            return own.model_copy(update=packed).model_dump(mode="json")

    @contextlib.contextmanager
    def _keeping_history(self) -> Iterator[SetupHistory]:
        with _keeping:
            self._packed_from = None
            before = self._unsaved or SetupHistory.load(self._folder)
            self._is_first_look = not before.seen
            self._history = before.model_copy(deep=True)
            yield self._history
            if self._history != before or self._unsaved:
                self._unsaved = self._history
                with contextlib.suppress(Refused):  # The journal reports a full disk, and a take-over must not suffer.
                    self._history.save(self._folder)
                    self._unsaved = None

    def _parse_if_changed(self, name: str, parse: Any) -> Any:
        """Parses one of the folder's files, unless it is as it was. A long rundown takes longer than a frame."""
        try:
            content = (self._folder / name).read_bytes()
        except OSError:
            return parse(self._folder)
        if name not in self._parsed or self._parsed[name][0] != content:
            self._parsed[name] = (content, parse(self._folder))
        return self._parsed[name][1]

    def _has_no_rundown(self) -> bool:
        """Says whether the rundown is truly empty. A console whose file was broken runs with none."""
        with contextlib.suppress(Refused):
            return not self.rundown()
        return False

    def _look(self) -> tuple[Settings, Values]:
        """Reads the folder's files, and notes what has changed in them."""
        settings = self.settings()
        values = self._reader.read(settings, self.rundown()).values()
        self._note_changes(values, settings)
        return settings, values

    def _settings_in_file(self) -> Values | None:
        with contextlib.suppress(Refused):
            saved = self._reader.read(self.settings(), ())
            return flat(saved.settings | saved.equipment)
        return None

    def _note_changes(self, values: Values, settings: Settings, but_for: Collection[str] = ()) -> None:
        history = self._history
        for key in (values.keys() | history.seen.keys()) - {*but_for, *_own_keys(settings)}:
            value = values.get(key)
            if history.has_seen(key, value) or _is_broken(key, values):
                continue
            history.note_seen(key, value)
            is_a_change = not self._is_first_look
            if is_equipment(key):
                before = history.equipment.get(key)
                if settings.spare:
                    self._learn(key, value, before, settings)
                value = for_the_main_console(key, value, before, self._instead(settings))
                history.equipment[key] = value
                is_a_change &= value != before
            if is_a_change:
                history.note_change(key)

    def _learn(self, key: str, here: Any, on_main: Any, settings: Settings) -> None:
        for kind, answers in answers_in(key, here, on_main, self._instead(settings)).items():
            self._history.instead.setdefault(kind, {}).update(answers)

    def _instead(self, settings: Settings) -> Instead:
        answered, learnt = settings.spare.instead if settings.spare else {}, self._history.instead
        kinds = {*answered, *learnt} - {"theme"}  # In an earlier release, a spare had its own name for each theme.
        return {kind: answered.get(kind, {}) | learnt.get(kind, {}) for kind in kinds}

    def _compare(self, theirs: SharedSetup, values: Values, settings: Settings, may_take: bool) -> SetupComparison:
        history, comparison, their_values = self._history, SetupComparison(), theirs.values()
        ours = _without_equipment(values) | history.equipment
        for key in sorted(filter(theirs.speaks_of, ours.keys() | their_values.keys() | theirs.changes.keys())):
            later = history.which_is_later(key, theirs.changes.get(key, ()))
            if ours.get(key) == their_values.get(key):
                history.note_decided(key)
                if later is not Later.OURS and key in history.changes | theirs.changes:
                    history.changes[key] = theirs.changes.get(key, [])
                continue
            case = Disagreement(
                later,
                is_a_spares_folder=settings.spare is not None,
                is_equipment=is_equipment(key),
                has_no_history=self._is_first_look,
                ours_is_broken=_is_broken(key, ours) and settings.rules.get(path_of(key)[1]) != MISSING_RULES,
                theirs_is_broken=_is_broken(key, their_values),
            )
            match verdict_on(case):
                case Verdict.KEEP:
                    comparison.changed_here.append(key)
                case Verdict.TAKE if may_take:
                    comparison.taken.append(key)
                case Verdict.TAKE | Verdict.ASK:
                    comparison.choices.append(self._choice(key, values, their_values))
        return comparison

    def _choice(self, key: str, values: Values, their_values: Values) -> Choice:
        ours = self._history.equipment.get(key) if is_equipment(key) else values.get(key)
        return choice_between(key, ours, their_values.get(key))

    def _take(self, keys: Collection[str], theirs: SharedSetup, comparison: SetupComparison) -> None:
        """Saves the other console's values of these keys, and adds to `comparison` what came of that."""
        history, settings, their_values = self._history, self.settings(), theirs.values()
        own = self._reader.read(settings, self.rundown())
        values = own.values()
        wanted = {key: their_values.get(key) for key in keys}
        equipment = history.equipment | {key: value for key, value in wanted.items() if is_equipment(key)}
        differing = self._equipment_to_change(equipment, values, theirs, settings)
        own_keys = set(_own_keys(settings))
        to_write = _without_equipment(wanted) | {key: value for key, value in differing.items() if key not in own_keys}
        agreed = own_keys - differing.keys()  # From now on these follow the main console's.
        if agreed:
            to_write["spare.own"] = sorted(own_keys - agreed)
        if to_write:
            comparison.files_left = write_values(self._folder, to_write, settings, own)
        comparison.was_its_own = [key for key in keys if self._was_its_own(key, values, settings)]

        values = self._reader.read(self.settings(), self.rundown()).values() if to_write else values
        for key in {*to_write, *keys, *agreed} - {"spare.own"}:
            history.note_seen(key, values.get(key))
        history.changes.update({key: theirs.changes.get(key, []) for key in keys})
        history.equipment.update(equipment)

    def _equipment_to_change(
        self, equipment: Values, values: Values, theirs: SharedSetup, settings: Settings
    ) -> Values:
        """Puts the equipment in this machine's terms, and gives those values that differ from the folder's.

        All of it is worked out afresh, since a kit's answer may have changed.
        """
        # A spare's folder may have been made from an earlier show's. Any other keeps its own monitors and ports.
        if self._is_first_look or settings.spare is None:
            for key in filter(is_equipment, values):
                self._learn(key, values[key], equipment.get(key), settings)
        instead = self._instead(settings)
        unanswered = listening_here(equipment, theirs, settings) | serving_here(equipment, theirs, settings)
        instead["listen"] = unanswered | instead.get("listen", {})
        wanted = flat(for_this_machine(equipment_in(equipment), instead))
        now = flat(for_this_machine(equipment_in(values), {}))
        return {key: wanted.get(key) for key in sorted(wanted | now) if wanted.get(key) != now.get(key)}

    def _was_its_own(self, key: str, values: Values, settings: Settings) -> bool:
        """Says whether a value was somebody's choice for this folder, and not only a spare's copy of the other's."""
        table, *game = path_of(key)
        was_set = game[0] in settings.rules if table == RULES else key in values and not is_equipment(key)
        return settings.spare is None or (self._is_first_look and was_set)


def _keys_that_differ(in_force: Values, in_file: Values | None, history: SetupHistory) -> set[str]:
    """Lists the settings that a flag has replaced, or whose change in show.toml has not been put in use.

    While that file is broken, any of them may be.
    """
    if in_file is None:
        return {key for key in in_force | history.seen if path_of(key)[0] not in (RULES, RUNDOWN)}
    return {key for key in in_force | in_file if in_force.get(key) != in_file.get(key)}


def _own_keys(settings: Settings) -> Sequence[str]:
    return settings.spare.own if settings.spare else ()


def _without_equipment(values: Values) -> Values:
    return {key: value for key, value in values.items() if not is_equipment(key)}


def _is_broken(key: str, values: Values) -> bool:
    return path_of(key)[0] == RULES and values.get(key) == UNREADABLE
