"""`studio rehearse`: the console, a board and simulated hardware together, with no set-up."""

import contextlib
import random
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from studio.app.local_boards import LocalBoards
from studio.app.recent_shows import warn_of_show_that_died_live
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.training import Training
from studio.common.resources import CONFIG
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules
from studio.hardware.devices import DeviceSettings
from studio.lights.fixtures import FixtureRow
from studio.ltc.inputs import SIMULATOR
from studio.ltc.reports import Order
from studio.ltc.settings import LtcSettings
from studio.osc.transport.network import BOARD_ADDRESS, CONSOLE_ADDRESS, Address
from studio.osc.transport.port import Port, PortInUse, listen_on
from studio.rehearsal.autoplayer import TEMPERAMENTS, Autoplayer, Temperament
from studio.rehearsal.drills import drill_names, load_drill
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.rundown.importing import import_rundown
from studio.settings.board_settings import BoardSettings
from studio.settings.show_settings import OscSettings, Settings
from ui.cli.front_door import open_front_door
from ui.cli.shared import options, qt

if TYPE_CHECKING:
    from PySide6.QtCore import QRect


_TITLE_BAR = 32
_CONTESTANT_MENU = 100  # the height of the top of the simulator, which a drill's window leaves in sight
_AUTOPLAYER_MS = 100


@click.command()
@options.theme
@click.option("--seed", type=int, help="Makes the die and the loadings repeat.")
@click.option("--silent", is_flag=True, help="Play no sound.")
@click.option("--contestant", type=click.Choice(TEMPERAMENTS), help="A simulated contestant plays, and you operate.")
@click.option("--drill", metavar="NAME|FILE", help=f"Run a drill: {', '.join(drill_names())}.")
@click.option("--auto", is_flag=True, help="Hands off: games are started, played and taken for you, in a loop.")
def rehearse(
    theme: str, seed: int | None, silent: bool, contestant: Temperament | None, drill: str | None, auto: bool
) -> None:
    """Open the console, a board and simulated hardware in a fresh rehearsal."""
    chosen_drill = load_drill(drill) if drill else None
    app = qt.start_qt()
    from PySide6.QtCore import QTimer

    from studio.settings.theme_files import find_theme
    from ui.console.window_switcher import WindowSwitcher
    from ui.graphics.engine.sprites import LoadedTheme
    from ui.simulator.drill_window import DrillWindow
    from ui.simulator.window import ROLL_KEY, SimulatorWindow

    theme_folder = find_theme(theme).resolve()
    loaded_theme = LoadedTheme(theme_folder)
    listen, board = _free_addresses()
    for_console, for_board, for_simulator = _arrange(app.primaryScreen().availableGeometry())
    geometry = f"{for_board.width()}x{for_board.height()}{for_board.x():+}{for_board.y():+}"
    sound = "default" if board == BOARD_ADDRESS and not silent else None  # a real show may have the speakers
    with contextlib.ExitStack() as parts:
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="mmc-rehearsal-"))) / "Rehearsal"
        folder.mkdir()  # The console calls a show by its folder's name.
        device = parts.enter_context(contextlib.closing(SimulatedDevice()))
        autoplayer = Autoplayer(device, seed)
        autoplayer.temperament = contestant
        autoplayer.drill = chosen_drill
        autoplayer.hands_off = auto
        settings = Settings(
            theme=str(theme_folder),
            producer="Pat Example",
            mirror=folder / "mirror",
            osc=OscSettings(listen=listen, send=()),
            ltc=LtcSettings(input=SIMULATOR),
            board=(BoardSettings(listen=board, theme=str(theme_folder), geometry=geometry, sound=sound),),
            device=(DeviceSettings(url=device.url, name="Simulator"),),
            fixture=_fixtures_on_screen(),
        )
        import_rundown(CONFIG / "rundown.csv", folder)
        role_switcher = RoleSwitcher(lambda _: settings, folder, live=False, rehearsal_shuffle=autoplayer.shuffle)
        parts.callback(role_switcher.close)
        boards = parts.enter_context(contextlib.closing(LocalBoards(end_with_console=True)))
        role_switcher.listen(boards.match_role)
        window_switcher = WindowSwitcher(app, role_switcher.role, role_switcher, may_change_show=False)
        parts.callback(window_switcher.close)
        boards.on_key = window_switcher.key_pressed_elsewhere.emit

        def order_timecode(order: Order) -> None:
            if isinstance(role_switcher.role, RunningShow):
                role_switcher.role.timecode_input.order_simulator(order)

        simulator = SimulatorWindow(
            device, loaded_theme, random.Random(seed), autoplayer=autoplayer, order_timecode=order_timecode
        )
        window_switcher.more_keys[ROLL_KEY] = simulator.tray.roll
        autoplayer.throw = simulator.tray.throw
        autoplayer.crash_board = next(iter(boards.boards.values())).crash
        training = Training(role_switcher, autoplayer)
        beside_console = for_simulator.adjusted(0, _CONTESTANT_MENU, 0, 0)
        drill_window = DrillWindow(training.begin_again, beside_console, for_console.adjusted(90, 90, -90, -90))

        def step() -> None:
            training.step(time.perf_counter())
            drill_window.present(training.coach)

        ticker = QTimer(simulator, interval=_AUTOPLAYER_MS)
        ticker.timeout.connect(step)
        ticker.start()
        for shown, area in ((window_switcher.window, for_console), (simulator, for_simulator)):
            shown.resize(area.size())
            shown.move(area.topLeft())
            shown.show()
        window_switcher.window.activateWindow()
        click.echo(f"Rehearsal console is listening on {role_switcher.role.address}, and its board on {board}")
        warn_of_show_that_died_live(role_switcher.role)
        qt.run(app)
        ticker.stop()
        for window in (simulator, drill_window):
            window.hide()
    if window_switcher.wants_front_door:
        open_front_door(click.get_current_context())


def _fixtures_on_screen() -> tuple[FixtureRow, ...]:
    """Makes a fixture for each section and chest. They have no destination, so nothing is sent."""
    counts = {game: load_rules(game).piece_count for game in GAMES}
    return tuple(FixtureRow(game=game, count=count) for game, count in counts.items() if count)


def _free_addresses() -> tuple[Address, Address]:
    """Chooses addresses for the console and its board: the usual pair, if both are free.

    If either is taken a real show may be running, so it keeps clear of both.
    """
    try:
        return _try_pair(CONSOLE_ADDRESS, BOARD_ADDRESS)
    except PortInUse:
        return _try_pair(Address(CONSOLE_ADDRESS.host, 0), Address(BOARD_ADDRESS.host, 0))


def _try_pair(first: Address, second: Address) -> tuple[Address, Address]:
    with contextlib.closing(listen_on(first, (), tcp=True)) as one, contextlib.closing(Port(second)) as other:
        return one.address, other.address


def _arrange(screen: "QRect") -> tuple["QRect", "QRect", "QRect"]:
    """Divides the screen among the console, the board and the simulator, and returns their areas in that order.

    The console is at the left, with the board over the simulator beside it. On a small screen they overlap.
    """
    from PySide6.QtCore import QRect

    board_width = min(960, max(352, screen.width() - 1366 - 18) // 32 * 32)
    board_height = board_width * 9 // 16
    board_left = screen.right() - board_width - 2
    console_width = max(1100, screen.width() - board_width - 10)
    console_height = min(screen.height() - _TITLE_BAR, console_width * 9 // 16)
    simulator_height = min(680, screen.height() - board_height - 2 * _TITLE_BAR)
    return (
        QRect(screen.left(), screen.top(), console_width, console_height),
        QRect(board_left, screen.top(), board_width, board_height),
        QRect(board_left, screen.top() + board_height + _TITLE_BAR, board_width, simulator_height),
    )
