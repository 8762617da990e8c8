"""How one of our programs starts another, and hears how it is getting on.

The console starts boards, and the console and the preview start `studio report`, `verify` and `render`. A child that is
given `--child` prints *events*, one JSON object to a line, and its parent reads nothing else as having a meaning.
"""

import contextlib
import os
import sys
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

_WINDOWS_IDLE_PRIORITY = 0x40


class ChildEvent(BaseModel):
    model_config = ConfigDict(defer_build=True)

    kind: Literal["listening", "key", "progress", "log", "warning", "refused", "report"]
    text: str = ""  # for people: a line for the log, a warning, or why the child stopped. A report is JSON.
    key: int = 0  # a key that was pressed in a board's window, as Qt numbers it
    modifiers: int = 0
    done: int = 0  # how many steps of a long job are done
    total: int = 0


def studio_command(*arguments: str) -> list[str]:
    """The command line that runs `studio` with these arguments as our child."""
    return module_command("ui.cli", "--child", *arguments)


def module_command(module: str, *arguments: str) -> list[str]:
    """The command line that runs one of our modules. The packaged application's program understands it too."""
    return [sys.executable, "-P", "-m", module, *arguments]


def give_way_to_the_show() -> None:
    """Gives this process a low priority. So have the threads and the processes that it starts from now on."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(10)  # Any lower, and it would hardly run at all on a busy machine.


def tell_parent(event: ChildEvent) -> None:
    with contextlib.suppress(OSError):  # The parent may have crashed, and a board outlives that.
        sys.stdout.write(event.model_dump_json(exclude_defaults=True) + "\n")
        sys.stdout.flush()


def read_event(line: str) -> ChildEvent | None:
    """None for any other line, such as a library's own printing."""
    try:
        return ChildEvent.model_validate_json(line)
    except ValidationError:
        return None
