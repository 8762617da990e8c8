"""`studio rehearse`: the console, a board and simulated hardware together, with no set-up."""

import contextlib
import random
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from studio.hardware.simulator import SimulatedDevice
from studio.osc.network import BOARD_ADDRESS, CONSOLE_ADDRESS, Address
from studio.osc.port import Port, PortInUse
from studio.rig import Rig
from studio.settings import DeviceSettings, OscSettings, Settings
from ui.cli import options, qt
from ui.cli.console import open_console

if TYPE_CHECKING:
    from PySide6.QtCore import QProcess, QRect

    from ui.console.window import ConsoleWindow

_TITLE_BAR = 32
_BOARD_EXIT_MS = 3000


@click.command()
@options.theme
@click.option("--seed", type=int, help="Makes the die and the loadings repeat.")
def rehearse(theme: str, seed: int | None) -> None:
    """Open the console, a board and simulated hardware in a fresh rehearsal."""
    app = qt.start_qt()
    from ui.graphics.sprites import Look
    from ui.graphics.theme import find_theme
    from ui.simulator.window import ROLL_KEY, SimulatorWindow

    theme_folder = find_theme(theme).resolve()
    look = Look(theme_folder)
    listen, board = _free_addresses()
    with contextlib.ExitStack() as parts:
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="mmc-rehearsal-")))
        device = parts.enter_context(contextlib.closing(SimulatedDevice()))
        settings = Settings(
            theme=str(theme_folder),
            osc=OscSettings(listen=listen, send=(board,)),
            device=(DeviceSettings(url=device.url, name="Simulator"),),
        )
        rig = parts.enter_context(Rig(folder, settings, live=False, shuffle=random.Random(seed).shuffle))
        window = open_console(rig)
        simulator = SimulatorWindow(device, look, random.Random(seed), window)
        window.bindings[ROLL_KEY] = simulator.tray.roll
        for_console, for_board, for_simulator = _arrange(window.screen().availableGeometry())
        parts.callback(_stop_board, _start_board(window, board, theme_folder, for_board))
        for each, place in ((window, for_console), (simulator, for_simulator)):
            each.resize(place.size())
            each.move(place.topLeft())
            each.show()
        window.activateWindow()
        click.echo(f"Rehearsal console is listening on {rig.address}, and its board on {board}")
        qt.run(app)
        window.close()


def _free_addresses() -> tuple[Address, Address]:
    """The usual pair if both are free. If either is taken a real show may be running, so keep clear of both."""
    try:
        return _try_pair(CONSOLE_ADDRESS, BOARD_ADDRESS)
    except PortInUse:
        return _try_pair(Address(CONSOLE_ADDRESS.host, 0), Address(BOARD_ADDRESS.host, 0))


def _try_pair(first: Address, second: Address) -> tuple[Address, Address]:
    with contextlib.closing(Port(first)) as one, contextlib.closing(Port(second)) as other:
        return one.address, other.address


def _arrange(screen: "QRect") -> tuple["QRect", "QRect", "QRect"]:
    """The console at the left, with the board over the simulator beside it. On a small screen they overlap."""
    from PySide6.QtCore import QRect

    side = min(960, max(352, screen.width() - 1366 - 18) // 32 * 32)
    width = max(1100, screen.width() - side - 10)
    left, high = screen.right() - side - 2, side * 9 // 16
    return (
        QRect(screen.left(), screen.top(), width, min(screen.height() - _TITLE_BAR, width * 9 // 16)),
        QRect(left, screen.top(), side, high),
        QRect(left, screen.top() + high + _TITLE_BAR, side, 380),
    )


def _start_board(window: "ConsoleWindow", address: Address, theme: Path, place: "QRect") -> "QProcess":
    from PySide6.QtCore import QProcess

    process = QProcess(window)
    process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)

    def forward_keys() -> None:
        while process.canReadLine():
            match bytes(process.readLine().data()).split():
                case [b"key", key, modifiers]:
                    window.keys.press(int(key), int(modifiers))

    process.readyReadStandardOutput.connect(forward_keys)
    geometry = f"{place.width()}x{place.height()}{place.x():+}{place.y():+}"
    flags = ["--child", "--listen", str(address), "--theme", str(theme), "--geometry", geometry]
    process.start(sys.executable, ["-P", "-m", "ui.cli", "board", *flags])
    return process


def _stop_board(process: "QProcess") -> None:
    process.closeWriteChannel()
    if not process.waitForFinished(_BOARD_EXIT_MS):
        process.kill()
        process.waitForFinished()
