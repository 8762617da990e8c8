"""Finds an audio device by its name, and notices when devices come and go."""

import contextlib
import sys

from PySide6.QtMultimedia import QAudioDevice, QMediaDevices

from studio.common.errors import Refused

DEFAULT_DEVICE = "default"

Connections = set[tuple[str, object]]
"""Pairs of a device's id, or `DEFAULT_DEVICE`, and something that differs once that device has been replaced."""


def id_of(device: QAudioDevice) -> str:
    return bytes(device.id().data()).decode(errors="replace")


def find_device(name: str) -> QAudioDevice:
    devices = QMediaDevices.audioOutputs()
    wanted = name.casefold()
    for device in devices:
        if wanted in device.description().casefold() or (wanted == DEFAULT_DEVICE and device.isDefault()):
            return device
    if not devices:
        raise Refused("There is no audio device. Plug one in; the show works without it.")
    names = ", ".join(device.description() for device in devices)
    raise Refused(f"There is no audio device called {name}. Plug it in, or use one of: {names}.")


def connections() -> Connections:
    found: Connections = {(id_of(device), None) for device in QMediaDevices.audioOutputs()}
    found.add((DEFAULT_DEVICE, id_of(QMediaDevices.defaultAudioOutput())))
    if sys.platform == "linux":
        found |= _pulseaudio_connections()
    return found


def _pulseaudio_connections() -> Connections:
    """Qt goes on listing a device that PulseAudio has lost, while the server moves its sound to another."""
    import pulsectl

    with contextlib.suppress(pulsectl.PulseError), pulsectl.Pulse("mmc-studio", connect=False) as server:
        server.connect(autospawn=False)
        return {(sink.name, sink.index) for sink in server.sink_list()}
    return set()
