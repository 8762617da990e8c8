"""`studio board`: the on-air graphics, which know only what OSC tells them."""

import contextlib
import gc
import json
from pathlib import Path
from typing import Any

import click

from studio.common.files.user_files import check_model
from studio.common.processes.parent_process import parent
from studio.common.processes.wire import KeyPressed
from studio.osc.transport.port import listen_on
from studio.settings.board_settings import NONE, WINDOW, BoardSettings
from ui.cli.shared import options, qt, telling
from ui.outputs.audio.devices import audio_device_names


@click.command()
@click.option("--listen", metavar="HOST:PORT", help="Where states arrive.  [default: 127.0.0.1:9301]")
@click.option("--allow", metavar="NETWORK", multiple=True, help="Who may send or watch. Needed beyond loopback.")
@click.option("--name", help="What the line check and the line-up pattern call this board.")
@options.layout
@options.transparent
@options.theme
@click.option(
    "--size", metavar="WIDTHxHEIGHT", help="The frame's size, or 720p, 1080p or 2160p. By default, that of its window."
)
@click.option("--fps", metavar="25|29.97|50|59.94", help="[default: 59.94]")
@click.option(
    "--painter", metavar="auto|gpu|cpu", help="Who paints the windows. `auto` takes a real GPU.  [default: cpu]"
)
@click.option("--lineup", is_flag=True, help="Show the line-up pattern until there is a game.")
@click.option("--screen", metavar="MONITOR", help="Fill this monitor. Or `window`, the default, or `none`.")
@click.option("--geometry", metavar="WxH[+X+Y]", help="The size and place of an ordinary window.")
@click.option("--chroma", metavar="#RRGGBB", help="Put this colour behind the graphics on --screen.")
@click.option("--fill", metavar="MONITOR", help="The fill of a key and fill pair. Or `window`.")
@click.option("--key", metavar="MONITOR", help="The key of the pair. Or `window`.")
@click.option("--fill-key", metavar="MONITOR", help="The fill and the key side by side, for a splitter. Or `window`.")
@click.option("--straight", is_flag=True, help="An unshaped fill, for a linear key.")
@click.option(
    "--web", metavar="HOST:PORT", is_flag=False, flag_value="127.0.0.1:9380", help="Serve the browser source."
)
@click.option("--web-name", metavar="NAME", multiple=True, help="Another name by which viewers reach this machine.")
@click.option("--ndi", metavar="NAME", help="Send NDI under this name.")
@click.option("--ndi-sound/--no-ndi-sound", default=True, help="NDI carries the theme's sound, unless told not to.")
@click.option("--sound", metavar="DEVICE", is_flag=False, flag_value="default", help="Play the theme's sounds.")
@click.option("--level", metavar="DB", help="The sound's level, from -60 to 0.")
@click.option("--list-devices", is_flag=True, help="Name this machine's monitors and audio devices, and stop.")
@click.option(
    "--settings", "settings_json", hidden=True, help="All of the above as JSON, from the console that starts us."
)
@click.option("--end-with-parent", is_flag=True, hidden=True, help="Do not outlive the console that starts us.")
def board(list_devices: bool, settings_json: str | None, end_with_parent: bool, **flags: Any) -> None:
    """Put the graphics on air: screens, key and fill, a browser source, NDI and sound, all from one frame."""
    if list_devices:
        _list_devices()
        return
    # Starting makes little garbage, and looking for it would take a twentieth of the second in which a board must be
    # up.
    gc.disable()
    given = json.loads(settings_json) if settings_json else flags
    settings = check_model(BoardSettings, {key: value for key, value in given.items() if value is not None}, "board")
    if settings.screen is None:
        goes_elsewhere = settings.has_key_output or ((settings.web or settings.ndi) and not qt.has_display())
        settings = settings.model_copy(update={"screen": NONE if goes_elsewhere else WINDOW})
    with contextlib.ExitStack() as parts:
        port = parts.enter_context(contextlib.closing(listen_on(settings.listen, settings.allow)))
        app = qt.start_qt(windows=settings.screen != NONE or settings.has_key_output)
        app.setQuitOnLastWindowClosed(False)  # An output hides while its monitor is away.
        from studio.osc.board.follower import StateFollower
        from studio.osc.board.photo_receiver import PhotoReceiver
        from ui.graphics.art.photos import PHOTOS
        from ui.graphics.art.picture import Picture
        from ui.graphics.engine.heap import collect_garbage_rarely
        from ui.graphics.scenes.compose import read_state
        from ui.outputs.board import Board

        Picture.keeps_drawings_unpacked = True
        show = Path.cwd() if settings_json else None
        outputs = parts.enter_context(contextlib.closing(Board(settings, telling.tell_warning, show)))
        for window in outputs.windows:
            window.closed.connect(app.exit)
            if telling.is_child():
                window.key_pressed.connect(_pass_key_to_console)
        if end_with_parent:
            parent().end_with_it()
        outputs.show()
        web = f", and serving http://{outputs.web.address}/" if outputs.web else ""
        # The console hears this before the board answers anyone, so a board that dies after answering is known to have
        # started. What arrives meanwhile waits at the port.
        telling.tell_listening(f"{settings.name} is listening on {port.address}{web}")
        if telling.is_child():
            parent().pulse()
            parent().never_wait_for_it()
        StateFollower(
            port,
            settings.name,
            lambda view: read_state(PHOTOS.without_those_lacking(view)),
            outputs.frame_clock.arrived.emit,
            settings.allow,
            report=outputs.report,
            warn=telling.tell_warning,
            photos=PhotoReceiver(PHOTOS),
        ).start()
        gc.freeze()
        gc.enable()
        collect_garbage_rarely()
        outputs.frame_clock.restyled.connect(collect_garbage_rarely)  # which frees the theme that was replaced
        qt.run(app)


def _pass_key_to_console(key: int, modifiers: int) -> None:
    parent().tell(KeyPressed(key, modifiers))


def _list_devices() -> None:
    app = qt.start_qt(windows=qt.has_display())
    from ui.widgets.monitors.monitor_names import monitors_by_name

    for name, screen in monitors_by_name(app.screens() if qt.has_display() else ()).items():
        click.echo(f"Monitor  {name}  {screen.size().width()}x{screen.size().height()}  {screen.model()}")
    for name in audio_device_names():
        click.echo(f"Audio    {name}")
