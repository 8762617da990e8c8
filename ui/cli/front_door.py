"""`studio` with no command: the front door, and then whatever is chosen there."""

from typing import TYPE_CHECKING

import click

from studio.app.recent_shows import recent_shows, show_that_died_live
from studio.common.errors import Refused
from ui.cli.shared import qt

if TYPE_CHECKING:
    from ui.front_door.window import Choice


def open_front_door(context: click.Context) -> None:
    """Shows the front door, and opens what is chosen. If that is refused, the door comes back and says why."""
    refusal = ""
    while True:
        choice = _ask(refusal)
        if choice is None:
            return
        try:
            _open(choice, context.find_root())
        except Refused as fault:
            refusal = str(fault)
        else:
            return


def _ask(refusal: str) -> "Choice | None":
    app = qt.start_qt()
    from ui.front_door.window import FrontDoor
    from ui.widgets.style import apply_style

    apply_style(app)
    door = FrontDoor(recent_shows(), show_that_died_live(), refusal)
    door.finished.connect(app.exit)
    door.show()
    door.activateWindow()
    qt.run(app)
    door.hide()
    return door.choice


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
