"""Reads the rules that are in force, and saves new ones."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.common.log import local_now
from studio.games.interface import Rules
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules, next_version
from studio.settings.settings_file import save_rules
from studio.show.commands import Submit, UseRuleFiles
from studio.show.console_commands import Remark
from studio.show.rule_changes import ChangeRules, source_of
from studio.show.snapshot import Snapshot


class RulesInForce(NamedTuple):
    rules: Rules
    fault: str = ""  # If the show's file is broken, `rules` are the shipped ones, and saving them is the cure.


class RulesEditor:
    def __init__(self, folder: Path, snapshot: Callable[[], Snapshot], submit: Submit, jobs: Jobs) -> None:
        self._folder = folder
        self._snapshot = snapshot
        self._submit = submit
        self._jobs = jobs

    def read(self, game: str) -> Future[RulesInForce]:
        return self._jobs.alone("Reading the rules", self._read, game)

    def save(self, rules: Rules, by: str = "", why: str = "") -> Future[list[Rules]]:
        """Saves a game's rules in the show's folder, to apply from the next game. In a live show that is a ruling.

        A show has one currency, so a new one is saved for the other games too. Their new rules are the result.
        """
        return self._jobs.in_turn(Topic.SETTINGS, self._save_with_currency, rules, by, why)

    def rules_replaced(self, in_force: Rules) -> Rules:
        """Gives the rules that a saving is a change from. In a live show they are those last played or ruled."""
        snapshot = self._snapshot()
        on_record = snapshot.played_index.rules.get(source_of(in_force.game))
        return on_record.rules if on_record and snapshot.live else in_force

    def _read(self, game: str) -> RulesInForce:
        try:
            return RulesInForce(self._snapshot().rule_files.load(game))
        except Refused as fault:
            return RulesInForce(load_rules(game), str(fault))

    def _save_with_currency(self, rules: Rules, by: str, why: str) -> list[Rules]:
        is_new = rules.currency != self._read(rules.game).rules.currency
        self._save(rules, by, why)
        others = []
        for game in GAMES if is_new else ():
            present, fault = self._read(game)
            if present.currency != rules.currency and not fault:  # A broken file is left for its owner to mend.
                version = next_version(present.version, local_now().date().isoformat())
                others.append(present.model_copy(update={"currency": rules.currency, "version": version}))
                self._save(others[-1], by, why)
        return others

    def _save(self, rules: Rules, by: str, why: str) -> None:
        """Saves the rules, with the ruling first.

        If the file is then not saved, the next start finds rules other than the ruled ones, and records that too.
        """
        present = self._read(rules.game)
        if not present.fault and present.rules.version == rules.version:
            raise Refused(f"The rules in force are {rules.version} already. Give these another version.")
        live = self._snapshot().live
        change = ChangeRules(self.rules_replaced(present.rules), rules, by=by, why=why)
        if live and change.before != rules:
            self._submit(change).result()
        try:
            settings = save_rules(self._folder, rules)
        except Refused as fault:
            ruled = " The ruling is in the record, but the old rules are in force until you save again." if live else ""
            raise Refused(f"{fault}{ruled}") from None
        self._submit(UseRuleFiles(settings.rule_files(self._folder).with_currency_read())).result()
        if not live:
            self._submit(Remark(change.summary))
