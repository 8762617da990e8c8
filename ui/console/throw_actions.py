"""What the operator's keys and buttons do to the throw that is on screen, and to no other."""

import functools
from collections.abc import Callable

from studio.common.log import Log
from studio.show.commands import Submit
from studio.show.console_commands import GiveReason
from studio.show.for_operator.prompts import READ_SECONDS
from studio.show.for_operator.throw_prompts import ThrowPrompt
from studio.show.questions import THE_OPERATOR, Kind
from studio.show.throws import SetAside, UseThrow
from ui.console import keys
from ui.console.typing_guard import Action

_TOO_SOON = "That throw has only just appeared. Read it, then press again."


class ThrowActions:
    """A throw must be read before it is set aside or explained, or a press that was meant for the last would hit it."""

    def __init__(self, submit: Submit, clock: Callable[[], float], log: Log) -> None:
        self._submit = submit
        self._clock = clock
        self._log = log
        self._shown: ThrowPrompt | None = None
        self._read_at = 0.0

    def note_shown(self, prompt: ThrowPrompt | None) -> None:
        before, self._shown = self._shown, prompt
        if prompt is None or (before and before.entries == prompt.entries):
            return
        was_just_rejected = before is None and prompt.waiting is None  # The operator has read it as the pending move.
        self._read_at = 0.0 if was_just_rejected else self._clock() + READ_SECONDS

    def waiting_keys(self) -> dict[str, Action]:
        """Gives the keys for a throw that is waiting. While none is, they are free for other things."""
        if self._shown is None or self._shown.waiting is None:
            return {}
        return {**dict.fromkeys(keys.USE_THROWS, self.use), keys.SET_THROW_ASIDE: self.set_aside}

    def reason_keys(self) -> dict[str, Action]:
        reasons = zip(keys.READY_REASONS, Kind.THROW.ready_reasons, strict=False) if self._shown else ()
        return {key: functools.partial(self.give_reason, why) for key, why in reasons}

    def use(self) -> None:
        if self._shown and self._shown.waiting:
            self._submit(UseThrow(self._shown.waiting))

    def set_aside(self) -> None:
        if self._shown and self._shown.waiting and self._check_read():
            self._submit(SetAside(self._shown.waiting))

    def give_reason(self, why: str) -> None:
        """Settles the throw with this reason, which also sets it aside if it is waiting."""
        if self._shown and self._check_read():
            for seq in self._shown.entries:
                self._submit(GiveReason(seq, THE_OPERATOR, why))

    def _check_read(self) -> bool:
        is_read = self._clock() >= self._read_at
        if not is_read:
            self._log.write("refused", _TOO_SOON, "console")
        return is_read
