"""`studio` with no command: the front door, and then whatever is chosen there."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

import click

from studio.app.recent_shows import recent_shows, show_that_died_live
from studio.common.errors import Refused
from ui.cli.shared import qt

if TYPE_CHECKING:
    from ui.front_door.window import Choice, FrontDoor

_LOADING_MS = 30


def open_front_door(context: click.Context) -> None:
    """Shows the front door, and opens what is chosen. If that is refused, the door comes back and says why."""
    refusal = ""
    while True:
        door = _ask(refusal)
        try:
            if door.choice:
                door.stay_until_another_window_opens()
                _open(door.choice, context.find_root())
        except Refused as fault:
            refusal = str(fault)
        else:
            return
        finally:
            door.hide()


def _ask(refusal: str) -> "FrontDoor":
    app = qt.start_qt()
    from PySide6.QtCore import QTimer

    from ui.front_door.window import FrontDoor
    from ui.widgets.style import apply_style

    apply_style(app)
    door = FrontDoor(recent_shows(), show_that_died_live(), refusal)
    door.finished.connect(app.exit)
    door.show()
    door.activateWindow()
    to_load = _modules_of_the_console()
    loading = QTimer(door, interval=_LOADING_MS)  # Somebody takes longer to choose than all of it takes to load.
    loading.timeout.connect(lambda: importlib.import_module(to_load.pop(0)) if to_load else loading.stop())
    loading.start()
    qt.run(app)
    loading.stop()
    return door


def _modules_of_the_console() -> list[str]:
    """Lists them with the deepest first, so that each adds little to those before it."""
    pages = importlib.import_module("ui.console.pages")
    of_pages = (page.name for page in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."))
    return ["ui.graphics.theme_follower", *of_pages, "ui.console.window_switcher", "ui.cli.console"]


def _open(choice: "Choice", root: click.Context) -> None:
    assert isinstance(root.command, click.Group)
    name: str = choice.what
    arguments: list[str] = []
    if choice.show:
        name, arguments = "console", [f"--show={choice.show.folder}", *choice.show.flags]
        arguments += ["--set-up"] if choice.is_new else []
    command = root.command.get_command(root, name)
    assert command
    with command.make_context(name, arguments, parent=root) as context:
        command.invoke(context)
