"""`studio sound`: the process that plays sound for a board or the preview. People have no use for it."""

import signal
import sys

import click

from studio.common.errors import Refused
from ui.cli import qt


@click.command(hidden=True)
@click.option("--device", required=True)
@click.option("--level", type=float, required=True)
def sound(device: str, level: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for its parent, with which it ends.
    try:
        from ui.outputs.audio.device_player import play_orders
    except ImportError as error:
        raise Refused(f"There is no sound, because {error}. Start with `python3 run.py` to mend that.") from None
    sys.setswitchinterval(qt.SWITCH_SECONDS)
    play_orders(device, level)
