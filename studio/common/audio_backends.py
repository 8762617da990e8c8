"""The sound systems that we let miniaudio use. The library is slow to load, so that waits until it is needed."""

from typing import Any

# Left to itself, the library falls back to a device that plays nothing and says that all is well.
_BACKENDS = ("WASAPI", "COREAUDIO", "PULSEAUDIO")


def backends() -> list[Any]:
    import miniaudio

    return [miniaudio.Backend[name] for name in _BACKENDS]
