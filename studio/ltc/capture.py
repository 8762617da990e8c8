"""Opens an audio input with all its channels, in their own order. It is never moved to another device.

Linux has a way of its own. Through miniaudio, PulseAudio takes the channels of a large interface for loudspeaker
positions, and mixes them to suit other positions. Only libpulse itself can ask it not to.
"""

import ctypes
import sys
from collections.abc import Callable, Generator
from typing import Any

import miniaudio

from studio.common.audio_backends import backends
from studio.common.errors import Refused
from studio.common.processes.threads import daemon_thread
from studio.ltc.decoder import SAMPLE_RATE
from studio.ltc.inputs import AudioInput

Receiver = Callable[[bytes], None]
"""The type of a callback that is given interleaved 32-bit floats, on a thread of the input's own."""

_PERIOD_MS = 10  # how much the device gives at a time
_CANNOT_OPEN = "{} cannot be opened. Close any program that has it to itself."

# From libpulse's headers
_FLOAT32LE, _MAP_AUX, _CONTEXT_READY, _SERVER_CHOOSES = 5, 2, 4, 0xFFFFFFFF
_NO_REMAP_CHANNELS, _NO_REMIX_CHANNELS, _DONT_MOVE, _ADJUST_LATENCY = 0x10, 0x20, 0x200, 0x2000


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", ctypes.c_int), ("rate", ctypes.c_uint32), ("channels", ctypes.c_uint8))


def start_capture(found: AudioInput, receive: Receiver) -> object:
    """Starts to pass an input's samples to `receive`.

    The capture goes on for as long as the result is kept. If the input goes, the samples just stop.
    """
    start = capture_with_libpulse if sys.platform == "linux" else capture_with_miniaudio
    return start(found, receive)


def capture_with_miniaudio(found: AudioInput, receive: Receiver) -> object:
    def pass_on() -> Generator[None, Any, None]:
        while True:
            receive(bytes((yield)))

    receiver = pass_on()
    next(receiver)
    try:
        device = miniaudio.CaptureDevice(
            miniaudio.SampleFormat.FLOAT32, found.channels, SAMPLE_RATE, _PERIOD_MS, found.id, backends=backends()
        )
        device.start(receiver)
    except miniaudio.MiniaudioError:
        raise Refused(_CANNOT_OPEN.format(found.name)) from None
    return device


def capture_with_libpulse(found: AudioInput, receive: Receiver) -> object:
    pulse = ctypes.CDLL("libpulse.so.0")

    def pointer_from(function: Any, *arguments: object) -> ctypes.c_void_p:
        function.restype = ctypes.c_void_p
        pointer = function(*arguments)
        if not pointer:
            raise Refused(_CANNOT_OPEN.format(found.name))
        return ctypes.c_void_p(pointer)

    loop = pointer_from(pulse.pa_mainloop_new)
    context = pointer_from(pulse.pa_context_new, pointer_from(pulse.pa_mainloop_get_api, loop), b"mmc-studio")
    pulse.pa_context_connect(context, None, 0, None)
    while pulse.pa_context_get_state(context) < _CONTEXT_READY:  # The states after that one are failures.
        pulse.pa_mainloop_iterate(loop, True, None)

    channel_map = (ctypes.c_int * 33)()  # a count, and up to 32 positions
    pointer_from(pulse.pa_channel_map_init_extend, channel_map, found.channels, _MAP_AUX)
    spec = _SampleSpec(_FLOAT32LE, SAMPLE_RATE, found.channels)
    stream = pointer_from(pulse.pa_stream_new, context, b"LTC", ctypes.byref(spec), channel_map)
    period_bytes = SAMPLE_RATE * _PERIOD_MS // 1000 * found.channels * ctypes.sizeof(ctypes.c_float)
    buffering = (ctypes.c_uint32 * 5)(*[_SERVER_CHOOSES] * 4, period_bytes)
    source_name = miniaudio.ffi.string(miniaudio.ffi.cast("char *", found.id))
    flags = _NO_REMAP_CHANNELS | _NO_REMIX_CHANNELS | _DONT_MOVE | _ADJUST_LATENCY
    if pulse.pa_stream_connect_record(stream, source_name, buffering, flags) < 0:
        raise Refused(_CANNOT_OPEN.format(found.name))

    def read() -> None:
        data, size = ctypes.c_void_p(), ctypes.c_size_t()
        while pulse.pa_mainloop_iterate(loop, True, None) >= 0:
            while pulse.pa_stream_peek(stream, ctypes.byref(data), ctypes.byref(size)) == 0 and size.value:
                receive(ctypes.string_at(data, size.value) if data else bytes(size.value))  # A hole has no data.
                pulse.pa_stream_drop(stream)

    thread = daemon_thread("capture", read)
    thread.start()
    return thread
