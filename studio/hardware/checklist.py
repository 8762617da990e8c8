"""The line check of one device. While it is open, the device's inputs come here and never reach a game."""

from collections.abc import Callable

from studio.hardware.dialects.interface import Control, Dialect


class Checklist:
    """Tracks which of a device's controls have answered.

    Only the lamp of the next button to check is lit, so pressing that button checks its lamp too.
    """

    def __init__(self, dialect: Dialect, on_mapped: Callable[[Control, str], None]) -> None:
        self._dialect = dialect
        self._on_mapped = on_mapped
        self.heard: frozenset[Control] = frozenset()
        self.lamps_seen: frozenset[Control] = frozenset()
        self.action_to_map = ""  # When this names an action, the next control to be pressed is given that action.

    @property
    def controls(self) -> list[Control]:
        return [control for control, command in self._dialect.actions.items() if command is not None]

    @property
    def lit(self) -> Control | None:
        return self._dialect.line_check_lamp

    @property
    def is_open(self) -> bool:
        return self._dialect.line_check_listener is not None

    def open(self) -> None:
        self._dialect.line_check_listener = self._on_control
        self._light_next_lamp()

    def close(self) -> None:
        """Gives the device back to the game. What has answered is remembered."""
        self.action_to_map = ""
        self._dialect.line_check_listener = None
        self._dialect.line_check_lamp = None

    def _on_control(self, control: Control) -> None:
        if self.action_to_map and control.kind != "die":
            action = self.action_to_map
            self.action_to_map = ""
            self._on_mapped(control, action)
        if control == self.lit:
            self.lamps_seen |= {control}
        self.heard |= {control}
        self._light_next_lamp()

    def _light_next_lamp(self) -> None:
        buttons = [control for control in self.controls if control.kind == "buttons"]
        unchecked = [button for button in buttons if button not in self.lamps_seen]
        self._dialect.line_check_lamp = unchecked[0] if unchecked else None
