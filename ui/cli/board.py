"""`studio board`: the on-air graphics, which know only what OSC tells them."""

import contextlib
import re
from ipaddress import IPv4Network
from typing import Literal

import click

from studio.errors import Refused, quoted
from studio.osc.network import BOARD_ADDRESS, Address
from studio.osc.port import listen_on
from studio.words import one_line
from ui.cli import options, qt


def _read_geometry(typed: str) -> tuple[int, ...]:
    found = re.fullmatch(r"([1-9]\d{1,3})x([1-9]\d{1,3})(?:([+-]\d{1,5})([+-]\d{1,5}))?", typed)
    if not found:
        raise Refused(f"{quoted(typed)} is not a window size. Give one such as 1920x1080 or 1280x720+0+0.")
    return tuple(int(part) for part in found.groups() if part)


@click.command()
@click.option("--listen", type=options.ADDRESS, default=BOARD_ADDRESS, show_default=True, help="Where states arrive.")
@options.allow
@click.option("--name", default="Board", help="What the console's line check calls this board.")
@options.layout
@options.transparent
@options.theme
@click.option("--geometry", type=options.Read("WxH[+X+Y]", _read_geometry), help="The window's size and place.")
@click.option("--fullscreen", is_flag=True, help="Fill the screen.")
@options.child
def board(
    listen: Address,
    allow: tuple[IPv4Network, ...],
    name: str,
    layout: Literal["full", "strip"],
    transparent: bool,
    theme: str,
    geometry: tuple[int, ...] | None,
    fullscreen: bool,
    child: bool,
) -> None:
    """Show the on-air graphics in a window."""
    name = one_line(name, "--name", 40)
    with contextlib.closing(listen_on(listen, allow)) as port:
        app = qt.start_qt()
        from studio.osc.follower import Follower
        from ui.graphics.reloader import Reloader
        from ui.graphics.scenes.compose import Framing, read_state
        from ui.graphics.sprites import Look
        from ui.graphics.theme import find_theme
        from ui.outputs.window import BoardWindow

        folder = find_theme(theme)
        window = BoardWindow(name, Look(folder), Framing(layout, transparent))
        reloader = Reloader(folder, window)
        reloader.loaded.connect(window.use_look)
        reloader.failed.connect(lambda fault: click.echo(f"studio: Keeping the last good theme. {fault}", err=True))
        if geometry:
            window.resize(*geometry[:2])
        if geometry and geometry[2:]:
            window.move(*geometry[2:])
        if child:
            qt.end_with_parent()
            window.key_pressed.connect(lambda key, modifiers: click.echo(f"key {key} {modifiers}"))
        Follower(port, name, read_state, window.arrived.emit, allow).start()
        if fullscreen:
            window.showFullScreen()
        else:
            window.show()
        click.echo(f"{name} is listening on {port.address}")
        qt.run(app)
