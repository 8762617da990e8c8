"""The flags that replace a show's settings."""

from pathlib import Path

import click

from studio.hardware.devices import DeviceSettings
from studio.hardware.ports import read_device_url
from studio.osc.transport.network import read_destination
from studio.settings.show_settings import Settings, load_settings
from ui.cli.shared import options

_DESTINATION = options.Read("HOST:PORT", read_destination)

listen = click.option("--listen", type=options.ADDRESS, help="Where OSC commands arrive.  [default: 127.0.0.1:9300]")
send = click.option(
    "--send", type=_DESTINATION, multiple=True, help="Gets the state and cues.  [default: 127.0.0.1:9301]"
)
feedback = click.option("--feedback", type=_DESTINATION, multiple=True, help="Gets the flat /studio/now/ addresses.")
device = click.option(
    "--device", type=options.Read("URL", read_device_url), multiple=True, help="A serial port, its USB ids or a URL."
)


def settings_from(folder: Path, device_urls: tuple[str, ...], **osc_flags: object) -> Settings:
    """Loads the folder's settings, and replaces those for which a flag was given."""
    settings = load_settings(folder)
    osc = settings.osc.model_copy(update={key: value for key, value in osc_flags.items() if value})
    in_file = {device.url: device for device in settings.device}  # A port that the file describes keeps its mapping.
    devices = tuple(in_file.get(url) or DeviceSettings(url=url) for url in dict.fromkeys(device_urls))
    return settings.model_copy(update={"osc": osc, "device": devices or settings.device})
