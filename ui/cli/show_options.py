"""The flags that name a show and replace its settings."""

from pathlib import Path

import click
import platformdirs

from studio.hardware.devices import DeviceSettings
from studio.hardware.ports import read_device_url
from studio.osc.transport.network import read_destination
from studio.settings.show_settings import Settings, load_settings
from ui.cli import options

_DESTINATION = options.Read("HOST:PORT", read_destination)

show = click.option("--show", type=options.PATH, metavar="DIR", help="The show folder. A new one has the defaults.")
listen = click.option("--listen", type=options.ADDRESS, help="Where OSC commands arrive.  [default: 127.0.0.1:9300]")
send = click.option(
    "--send", type=_DESTINATION, multiple=True, help="Gets the state and cues.  [default: 127.0.0.1:9301]"
)
feedback = click.option("--feedback", type=_DESTINATION, multiple=True, help="Gets the flat /studio/now/ addresses.")
device = click.option(
    "--device", type=options.Read("URL", read_device_url), multiple=True, help="A serial port, its USB ids or a URL."
)


def folder_of(show: Path | None) -> Path:
    return show or platformdirs.user_data_path("mmc-studio") / "show"


def settings_from(folder: Path, urls: tuple[str, ...], **osc_flags: object) -> Settings:
    settings = load_settings(folder)
    osc = settings.osc.model_copy(update={key: value for key, value in osc_flags.items() if value})
    known = {each.url: each for each in settings.device}  # a port that the file describes keeps its mapping
    devices = tuple(known.get(url) or DeviceSettings(url=url) for url in dict.fromkeys(urls)) or settings.device
    return settings.model_copy(update={"osc": osc, "device": devices})
