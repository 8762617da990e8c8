"""`studio console`: runs a show, with or without its window."""

import contextlib
import functools
import threading
from ipaddress import IPv4Network
from pathlib import Path

import click

from studio.app.gallery_page import GalleryPage
from studio.app.live_marker import died_live
from studio.app.local_boards import LocalBoards
from studio.app.recent_shows import RecentShow, note_opened, show_that_died_live, warn_of_show_that_died_live
from studio.app.role_switcher import Role, RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.osc.transport.network import Address, is_loopback
from studio.settings.show_settings import Settings, load_settings
from studio.show.in_charge import name_of
from ui.cli.front_door import open_front_door
from ui.cli.shared import options, qt, show_options, telling
from ui.cli.shared.headless import Headless


@click.command()
@options.show
@click.option("--live", is_flag=True, help="Play for real, on the live journal.")
@click.option("--rehearse", is_flag=True, help="Rehearse, although the show has live games.")
@click.option("--headless", is_flag=True, help="Run the same show with no window.")
@show_options.listen
@show_options.send
@show_options.feedback
@show_options.device
@options.allow
@click.option("--web", type=options.ADDRESS, help="Serve the gallery's read-only page here. --allow applies to it.")
@click.option("--mirror", type=options.PATH, metavar="FILE", help="Append every entry to this file, for a spare.")
@click.option("--standby", type=options.PATH, metavar="FILE", help="Be the spare: follow this mirror, publish nothing.")
@click.option(
    "--set-up", is_flag=True, hidden=True, help="Open on the Studio page, as the front door does for a new show."
)
@click.pass_context
def console(
    context: click.Context,
    set_up: bool,
    show: Path | None,
    live: bool,
    rehearse: bool,
    headless: bool,
    listen: Address | None,
    send: tuple[Address, ...],
    feedback: tuple[Address, ...],
    device: tuple[str, ...],
    allow: tuple[IPv4Network, ...],
    web: Address | None,
    mirror: Path | None,
    standby: Path | None,
) -> None:
    """Run the floor operator's console.

    Flags replace the matching settings in DIR/show.toml. A show with no live games opens in rehearsal, and one
    that has been ended opens off air. One that was never ended comes back live, with any game in play on hold.
    """
    if live and rehearse:
        raise Refused("--live and --rehearse ask for opposite things. Give one of them.")
    if not headless:
        qt.require_display()
    is_unnamed = show is None and standby is None
    interrupted = show_that_died_live(but_for=options.show_folder(None).resolve()) if is_unnamed else None
    if interrupted and not headless:
        open_front_door(context)
        return
    telling.never_wait_for_output()
    if interrupted:  # Headless, there is nobody to ask, and an empty show must not take its boards.
        telling.tell_warning(f"{interrupted.folder} was live when its console stopped, so that is the show opened.")
        show = interrupted.folder
    first_folder = options.show_folder(show)

    def settings_for(folder: Path) -> Settings:
        settings = show_options.settings_from(folder, device, listen=listen, send=send, feedback=feedback, allow=allow)
        if web:
            settings = settings.model_copy(update={"web": web})
        if mirror and folder == first_folder:  # Another show, opened later, must not be written to this one's mirror.
            return settings.model_copy(update={"mirror": mirror.absolute()})
        return settings

    if web and not (allow or standby):  # A spare is about to be sent the main console's viewers.
        _refuse_a_page_for_anyone(web, first_folder)
    given = {"listen": [listen], "send": send, "feedback": feedback, "device": device, "allow": allow, "web": [web]}
    flags = [f"--{name}={value}" for name, values in given.items() for value in values if value]

    def remember(role: Role) -> None:
        files = {"mirror": mirror, "standby": standby if role.console_state.follows else None}
        own_flags = [
            f"--{name}={path.absolute()}" for name, path in files.items() if path and role.folder == first_folder
        ]
        note_opened(RecentShow(folder=role.folder.resolve(), flags=flags + own_flags))

    asked_live = live if live or rehearse else None
    open_show = functools.partial(
        RoleSwitcher, settings_for, first_folder, asked_live, standby, on_wait=telling.tell_progress
    )
    # The show is back on air before Qt has begun to load.
    with (
        contextlib.closing(LocalBoards()) as boards,
        contextlib.closing(GalleryPage(_announce_gallery_page)) as gallery_page,
        contextlib.closing(qt.with_windows_alive(open_show)) as role_switcher,
    ):
        threading.excepthook = functools.partial(_report_failed_thread, role_switcher)
        role_switcher.listen_for_settings(boards.match_role)
        role_switcher.listen(remember)
        role_switcher.listen(_announce)
        role_switcher.listen_for_settings(gallery_page.match_role)
        warn_of_show_that_died_live(role_switcher.role)
        wants_front_door = False
        if headless:
            is_the_operator = Headless(role_switcher).run()
        else:
            is_the_operator, wants_front_door = _run_windows(role_switcher, boards, set_up)
        if is_the_operator:  # A shutdown is not, and it leaves a live show to come back live.
            role_switcher.end_and_close()
            _warn_of_what_is_unsettled(role_switcher.role)
    if wants_front_door:
        open_front_door(context)


def _refuse_a_page_for_anyone(web: Address, folder: Path) -> None:
    """Refuses a --web beyond loopback if show.toml names no viewers. A show that died live only warns of that."""
    if not (is_loopback(web.host) or web.host == "localhost" or died_live(folder) or load_settings(folder).viewers):
        raise Refused(f"Anyone on the network could watch {web}. Name the viewers with --allow, or serve on 127.0.0.1.")


def _run_windows(role_switcher: RoleSwitcher, boards: LocalBoards, set_up: bool) -> tuple[bool, bool]:
    """Runs the console's windows until they close.

    Returns whether it was the operator who closed them, and whether that was to choose another show.
    """
    telling.tell_progress("Opening the window…")
    app = qt.start_qt()
    from ui.console.pages.studio import StudioPage
    from ui.console.window import ConsoleWindow
    from ui.console.window_switcher import WindowSwitcher

    with contextlib.closing(WindowSwitcher(app, role_switcher.role, role_switcher)) as window_switcher:
        boards.on_key = window_switcher.key_pressed_elsewhere.emit
        window = window_switcher.window
        room = window.screen().availableSize()
        if room.width() <= window.width() or room.height() <= window.height():
            window.showMaximized()
        window.show()
        window.activateWindow()
        if set_up and isinstance(window, ConsoleWindow):
            window.press_tab(StudioPage, StudioPage.key)
        was_ctrl_c = qt.run(app)
    return was_ctrl_c or window_switcher.was_closed, window_switcher.wants_front_door


def _warn_of_what_is_unsettled(role: Role) -> None:
    """Tells whoever pressed Ctrl-C what the window would have asked about."""
    if isinstance(role, RunningShow) and role.unsettled:
        telling.tell_warning(f"{role.unsettled} Open the console again, and follow the wrap on its Wrap page.")


def _report_failed_thread(role_switcher: RoleSwitcher, failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value and failure.thread:
        role_switcher.role.log.failed(f"Part of the console ({failure.thread.name})", failure.exc_value)


def _announce(role: Role) -> None:
    telling.tell_listening(f"{name_of(role.console_state)} console for {role.folder} is listening on {role.address}")


def _announce_gallery_page(address: str) -> None:
    telling.tell_listening(f"The gallery's page is at http://{address}/")
