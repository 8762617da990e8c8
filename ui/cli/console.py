"""`studio console`: runs a show, with or without its window."""

import threading
from collections.abc import Sequence
from ipaddress import IPv4Network
from pathlib import Path
from typing import TYPE_CHECKING

import click

from studio.errors import Refused
from studio.osc.network import Address
from studio.rig import Rig
from ui.cli import options, qt, show_options
from ui.cli.local_boards import LocalBoard, local_boards

if TYPE_CHECKING:
    from ui.console.window import ConsoleWindow

_PRINT_SECONDS = 0.1


@click.command()
@show_options.show
@click.option("--live", is_flag=True, help="Play for real, on the live journal. Without it, rehearse.")
@click.option("--headless", is_flag=True, help="Run the same show with no window.")
@show_options.listen
@show_options.send
@show_options.feedback
@show_options.device
@options.allow
def console(
    show: Path | None,
    live: bool,
    headless: bool,
    listen: Address | None,
    send: tuple[Address, ...],
    feedback: tuple[Address, ...],
    device: tuple[str, ...],
    allow: tuple[IPv4Network, ...],
) -> None:
    """Run the floor operator's console.

    Flags replace the matching settings in DIR/show.toml. An existing show resumes, and an unfinished live
    game always resumes live and on hold.
    """
    if not headless:
        qt.require_display()
    folder, settings = show_options.settings_from(
        show, device, listen=listen, send=send, feedback=feedback, allow=allow
    )
    # The show is back on air before Qt has begun to load.
    with (
        Rig(folder, settings, live) as rig,
        local_boards(rig) as boards,
    ):
        click.echo(f"{'LIVE' if rig.live else 'Rehearsal'} console for {folder} is listening on {rig.address}")
        if headless:
            _run_headless(rig)
            return
        app = qt.start_qt()
        window = open_console(rig, boards)
        if (room := window.screen().availableSize()).width() <= window.width() or room.height() <= window.height():
            window.showMaximized()
        window.show()
        qt.run(app)
        window.close()


def open_console(rig: Rig, boards: Sequence[LocalBoard]) -> "ConsoleWindow":
    from PySide6.QtWidgets import QApplication

    from ui.console.window import ConsoleWindow
    from ui.graphics.sprites import Look
    from ui.graphics.theme import find_theme
    from ui.outputs.awake import Awake
    from ui.style import apply_style

    app = QApplication.instance()
    assert isinstance(app, QApplication)
    apply_style(app)
    try:
        look = Look(find_theme(rig.settings.theme, rig.folder))
    except Refused as fault:  # no reason to keep the operator from a game
        rig.log.write("warning", f"The monitor is using the default theme. {fault}", "theme")
        look = Look()
    window = ConsoleWindow(rig, look)
    window.closed.connect(app.exit)
    window.closed.connect(Awake(lambda text: None).close)
    for board in boards:
        board.on_key = window.keys.pressed_elsewhere.emit
    return window


def _run_headless(rig: Rig) -> None:
    """Prints trouble as it happens. All the rest is in the show's console.log."""
    stopped = threading.Event()
    qt.on_stop_signal(stopped.set)
    read, troubles = 0, dict[str, str]()
    while not stopped.wait(_PRINT_SECONDS):
        lines = rig.log.after(read)
        read = lines[-1].number if lines else read
        before, troubles = troubles, {row.name: row.advice for row in rig.health()[1:] if row.advice}
        news = [advice for name, advice in troubles.items() if before.get(name) != advice]
        for text in dict.fromkeys([line.text for line in lines if line.level == "warning"] + news):
            click.echo(f"Warning: {text}", err=True)
