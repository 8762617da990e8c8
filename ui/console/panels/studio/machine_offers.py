"""What this machine has to offer for a setting: its monitors and its audio devices, each with a description.

Asking the sound system can hang, so that is done on another thread.
"""

from concurrent.futures import Future

from studio.common.processes.threads import run_in_daemon_thread
from studio.common.text import counted
from studio.ltc.inputs import SIMULATOR, audio_inputs
from ui.outputs.audio.devices import DEFAULT_DEVICE, audio_device_names
from ui.widgets.monitors import this_machine
from ui.widgets.offer_field import Offered


def places_for_a_window(may_have_none: bool) -> Offered:
    no_picture = {"none": "for NDI or a browser source alone"} if may_have_none else {}
    return {**this_machine.monitors(), "window": "an ordinary window", **no_picture}


def sound_devices() -> Future[Offered]:
    return run_in_daemon_thread(
        lambda: {DEFAULT_DEVICE: "whatever the system uses", **dict.fromkeys(audio_device_names(), "")}
    )


def inputs_for_timecode() -> Future[Offered]:
    def look() -> Offered:
        inputs = {found.name: counted(found.channels, "channel") for found in audio_inputs()}
        return {**inputs, SIMULATOR: "for rehearsals only"}

    return run_in_daemon_thread(look)


def channels_of(input_name: str) -> Future[Offered]:
    def look() -> Offered:
        wanted = input_name.strip().casefold()
        channels = next((found.channels for found in audio_inputs() if found.name.casefold() == wanted), 0)
        return {str(channel + 1): "" for channel in range(channels)}

    return run_in_daemon_thread(look)
