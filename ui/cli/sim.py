"""`studio sim`: the simulated hardware by itself, for a console on another machine or for a script."""

import contextlib
import random
import sys
from typing import Literal

import click
import tomlkit

from studio.common.errors import Refused, quoted
from studio.osc.transport.network import Address
from studio.rehearsal.simulated_device import LASTING_FAULTS, PASSING_FAULTS, SimulatedDevice
from ui.cli.shared import options, qt

_FAULTS = (*LASTING_FAULTS, *PASSING_FAULTS)


@click.command()
@click.option("--driver", type=click.Choice(["studio", "lines", "gpi"]), default="studio", show_default=True)
@click.option("--listen", type=options.ADDRESS, default="127.0.0.1:9310", show_default=True)
@click.option("--pty", is_flag=True, help="A pseudo-terminal, in place of the socket.")
@click.option("--headless", is_flag=True, help="No window: take orders from standard input, until it ends.")
def sim(driver: Literal["studio", "lines", "gpi"], listen: Address, pty: bool, headless: bool) -> int:
    """Run a simulated die and button box, and print the settings that read it.

    \b
    The orders, one to a line:
      roll 1-6, press N, lamps
      bounce, double, stuck, delay, unplug   (add `off` to end one)
      cocked, noise, reboot
    """
    app = None if headless else qt.start_qt()
    with contextlib.closing(SimulatedDevice("simulator", listen.port, driver, listen.host, pty)) as device:
        click.echo(tomlkit.dumps({"device": [device.settings]}).rstrip() + "\n# Ready.")
        if app is None:
            return _run_orders_from_standard_input(device)
        from PySide6.QtGui import QKeySequence, QShortcut

        from ui.graphics.engine.sprites import LoadedTheme
        from ui.simulator.window import ROLL_KEY, SimulatorWindow
        from ui.widgets.style import apply_style

        apply_style(app)
        window = SimulatorWindow(device, LoadedTheme(), random.Random())
        roll_key = QShortcut(QKeySequence(ROLL_KEY), window)
        roll_key.setAutoRepeat(False)
        roll_key.activated.connect(window.tray.roll)
        window.show()
        qt.run(app)
    return 0


def _run_orders_from_standard_input(device: SimulatedDevice) -> int:
    status = 0
    for line in sys.stdin:
        try:
            _run_order(device, line.lower().split())
        except Refused as refusal:
            click.echo(f"studio: {refusal}", err=True)
            status = 2
    return status


def _run_order(device: SimulatedDevice, words: list[str]) -> None:
    match words:
        case []:
            pass
        case ["roll", "1" | "2" | "3" | "4" | "5" | "6" as face]:
            device.die("rolling")
            device.die(face)
        case ["press", number] if number.isdecimal() and len(number) < 3:
            device.press(int(number))
        case ["lamps"]:
            click.echo(" ".join(map(str, sorted(device.lamps))))
        case [fault] | [fault, "on" | "off"] if fault in _FAULTS:
            device.set_fault(fault, words[-1] != "off")
        case _:
            raise Refused(
                f"{quoted(' '.join(words))} is not an order. Use roll, press, lamps or: {', '.join(_FAULTS)}."
            )
