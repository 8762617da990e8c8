"""Walks through a device's controls. While it does, their inputs come here and never reach a game."""

from collections.abc import Callable

from studio.hardware.dialects.interface import Control, Dialect


class Checklist:
    """The next button's lamp is the only one lit, so pressing that button checks its lamp too."""

    def __init__(self, dialect: Dialect, on_mapped: Callable[[Control, str], None]) -> None:
        self._dialect, self._on_mapped = dialect, on_mapped
        self.heard: frozenset[Control] = frozenset()
        self.lamps_seen: frozenset[Control] = frozenset()
        self.mapping = ""  # an action for whatever is pressed next
        dialect.tester = self._on_control
        self._light_the_next()

    @property
    def controls(self) -> list[Control]:
        return [control for control, command in self._dialect.actions.items() if command is not None]

    @property
    def lit(self) -> Control | None:
        return self._dialect.test_lamp

    def close(self) -> None:
        self._dialect.tester = self._dialect.test_lamp = None

    def _on_control(self, control: Control) -> None:
        if self.mapping and control.kind != "die":
            words, self.mapping = self.mapping, ""
            self._on_mapped(control, words)
        if control == self.lit:
            self.lamps_seen |= {control}
        self.heard |= {control}
        self._light_the_next()

    def _light_the_next(self) -> None:
        waiting = (each for each in self.controls if each.kind == "buttons" and each not in self.lamps_seen)
        self._dialect.test_lamp = next(waiting, None)
