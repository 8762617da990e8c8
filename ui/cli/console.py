"""`studio console`: runs a show, with or without its window."""

import contextlib
from ipaddress import IPv4Network
from pathlib import Path

import click

from studio.app.local_boards import LocalBoards
from studio.app.role_switcher import Role, RoleSwitcher
from studio.failover.standby import Standby
from studio.osc.transport.network import Address
from studio.settings.show_settings import Settings
from ui.cli import options, qt, show_options
from ui.cli.headless import Headless


@click.command()
@show_options.show
@click.option("--live", is_flag=True, help="Play for real, on the live journal. Without it, rehearse.")
@click.option("--headless", is_flag=True, help="Run the same show with no window.")
@show_options.listen
@show_options.send
@show_options.feedback
@show_options.device
@options.allow
@click.option("--mirror", type=options.PATH, metavar="FILE", help="Append every entry to this file, for a spare.")
@click.option("--standby", type=options.PATH, metavar="FILE", help="Be the spare: follow this mirror, publish nothing.")
def console(
    show: Path | None,
    live: bool,
    headless: bool,
    listen: Address | None,
    send: tuple[Address, ...],
    feedback: tuple[Address, ...],
    device: tuple[str, ...],
    allow: tuple[IPv4Network, ...],
    mirror: Path | None,
    standby: Path | None,
) -> None:
    """Run the floor operator's console.

    Flags replace the matching settings in DIR/show.toml. An existing show resumes, and an unfinished live
    game always resumes live and on hold.
    """
    if not headless:
        qt.require_display()
    first = show_options.folder_of(show)

    def settings_for(folder: Path) -> Settings:
        settings = show_options.settings_from(folder, device, listen=listen, send=send, feedback=feedback, allow=allow)
        return settings.model_copy(update={"mirror": mirror.absolute()}) if mirror and folder == first else settings

    # The show is back on air before Qt has begun to load.
    with (
        contextlib.closing(RoleSwitcher(settings_for, first, live, standby)) as role_switcher,
        contextlib.closing(LocalBoards()) as boards,
    ):
        for listener in (boards.serve, _greet):
            listener(role_switcher.role)
            role_switcher.on_change.append(listener)
        if headless:
            Headless(role_switcher).run()
            return
        app = qt.start_qt()
        from ui.console.window_switcher import WindowSwitcher

        with contextlib.closing(WindowSwitcher(app, role_switcher.role, role_switcher)) as window_switcher:
            boards.on_key, window = window_switcher.key_pressed_elsewhere.emit, window_switcher.window
            room = window.screen().availableSize()
            if room.width() <= window.width() or room.height() <= window.height():
                window.showMaximized()
            window.show()
            qt.run(app)


def _greet(role: Role) -> None:
    kind = "Standby" if isinstance(role, Standby) else "LIVE" if role.live else "Rehearsal"
    with contextlib.suppress(OSError):
        click.echo(f"{kind} console for {role.folder} is listening on {role.address}")
