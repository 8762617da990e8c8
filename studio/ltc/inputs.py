"""Lists this machine's audio inputs, and finds one by its whole name. No other input ever stands in for it."""

from typing import Any, NamedTuple

from studio.common.audio_backends import backends
from studio.common.errors import Refused, quoted

SIMULATOR = "simulator"


class AudioInput(NamedTuple):
    name: str
    channels: int
    id: Any


def audio_inputs() -> list[AudioInput]:
    import miniaudio

    try:
        captures = miniaudio.Devices(backends()).get_captures()
    except miniaudio.MiniaudioError:  # There is no sound server.
        return []
    return [AudioInput(found["name"].strip(), _channels_of(found), found["id"]) for found in captures]


def find_input(name: str, channel: int) -> AudioInput:
    matches = [found for found in audio_inputs() if found.name.casefold() == name.casefold()]
    if not matches:
        raise Refused(
            f"There is no audio input called {quoted(name, 80)}. Plug it in, or choose another on the Studio page."
        )
    if len(matches) > 1:
        raise Refused(f"More than one audio input is called {quoted(name, 80)}. Unplug or rename the others.")
    if channel > matches[0].channels:
        raise Refused(f"{matches[0].name} has no channel {channel}. Choose another on the Studio page.")
    return matches[0]


def _channels_of(capture: dict[str, Any]) -> int:
    """Counts an input's channels. A driver that takes any number says 0, and is asked for two."""
    return max((int(form["channels"]) for form in capture["formats"]), default=0) or 2
