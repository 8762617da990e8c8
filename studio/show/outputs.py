"""What the operator sets on the boards, apart from the game. It lasts from one game to the next."""

from dataclasses import dataclass, replace

from studio.errors import Refused
from studio.show.commands import Adjust
from studio.words import one_line

MAX_HOST_TEXT = 60
MAX_HOST_BYTES = 100  # which keeps the state within one datagram
QUIETEST = -60


@dataclass(frozen=True, slots=True)
class Outputs:
    host_text: str = ""
    mute: bool = False
    level: int = 0  # decibels
    lineup: bool = False
    audition: str = ""  # a sound to try, which a board plays when this changes

    def adjusted(self, change: Adjust) -> tuple["Outputs", str]:
        """The new settings, and words for the log."""
        on = bool(change.value)
        match change.what:
            case "host_text":
                text = one_line(str(change.value), "The host's line", MAX_HOST_TEXT)
                if len(text.encode()) > MAX_HOST_BYTES:
                    raise Refused(f"The host's line is over {MAX_HOST_BYTES} bytes. Shorten it.")
                return replace(self, host_text=text), f"To the host: {text}" if text else "Host's line cleared"
            case "level":
                if not isinstance(change.value, int) or not QUIETEST <= change.value <= 0:
                    raise Refused(f"That is not a level. Give whole decibels from {QUIETEST} to 0.")
                return replace(self, level=change.value), f"Sound at {change.value} dB"
            case "audition":
                return replace(self, audition=str(change.value)[:12]), f"Sound check: {change.value or 'ready'}"
            case "mute":
                return replace(self, mute=on), "Sound muted" if on else "Sound unmuted"
            case "lineup":
                return replace(self, lineup=on), f"Line-up pattern {'on' if on else 'off'}"
