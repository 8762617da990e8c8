"""Lists the audio devices, and finds one by its name. The library is slow to load, so that waits until it is needed."""

from typing import Any, NamedTuple

from studio.common.audio_backends import backends
from studio.common.errors import Refused

DEFAULT_DEVICE = "default"


class Device(NamedTuple):
    name: str
    id: Any  # None follows the machine's default. The sound is never moved away from any other.


def _devices() -> list[Device]:
    import miniaudio

    try:
        return [Device(found["name"], found["id"]) for found in miniaudio.Devices(backends()).get_playbacks()]
    except miniaudio.MiniaudioError:  # There is no sound server.
        return []


def audio_device_names() -> list[str]:
    return [device.name for device in _devices()]


def find_device(name: str) -> Device:
    devices = _devices()
    if not devices:
        raise Refused("There is no audio device. Plug one in; the show works without it.")
    if name.casefold() == DEFAULT_DEVICE:
        return Device("The default audio device", None)
    for device in devices:
        if name.casefold() in device.name.casefold():
            return device
    names = ", ".join(device.name for device in devices)
    raise Refused(f"There is no audio device called {name}. Plug it in, or use one of: {names}.")
