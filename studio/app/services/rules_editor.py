"""Reads the rules that are in force, and saves new ones."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.games.interface import Rules
from studio.games.rule_files import load_rules
from studio.settings.settings_file import save_rules
from studio.show.commands import Submit, UseRuleFiles
from studio.show.console_commands import Remark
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

    def save(self, rules: Rules) -> Future[None]:
        """Saves a game's rules in the show's folder. They apply from the next game."""
        return self._jobs.in_turn(Topic.SETTINGS, self._save, rules)

    def _read(self, game: str) -> RulesInForce:
        try:
            return RulesInForce(self._snapshot().rule_files.load(game))
        except Refused as fault:
            return RulesInForce(load_rules(game), str(fault))

    def _save(self, rules: Rules) -> None:
        present = self._read(rules.game)
        if not present.fault and present.rules.version == rules.version:
            raise Refused(f"The rules in force are {rules.version} already. Give these another version.")
        settings = save_rules(self._folder, rules)
        self._submit(UseRuleFiles(settings.rule_files(self._folder))).result()
        self._submit(Remark(f"{rules.title} has new rules from its next game: {rules.version}"))
