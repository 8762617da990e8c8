"""The `studio` command, and the one place where bad input becomes a line and an exit status."""

import atexit
import gc
import importlib
import io
import logging
import os
import sys

import click

from studio.common.errors import Refused
from studio.common.processes.child_process import ONE_NUMPY_THREAD
from ui.cli.shared import qt, telling

BAD_INPUT = 2
SUBCOMMANDS = (
    *("rehearse", "init", "rundown", "check", "console", "board", "key", "briefing", "report", "verify", "backup"),
    *("restore", "deliver", "play", "odds", "monitor", "render", "preview", "sim", "draw", "convert", "try-look"),
)


class _Subcommands(click.Group):
    """The subcommands. Only the one that is asked for is imported, so that a restarted board is on air sooner."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        module = name.replace("-", "_")
        return getattr(importlib.import_module(f"ui.cli.{module}"), module) if name in SUBCOMMANDS else None


def _on_child_flag(context: click.Context, flag: click.Parameter, given: bool) -> None:
    if given:
        telling.become_child()


@click.group(cls=_Subcommands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mmc-studio")
@click.option("--child", is_flag=True, hidden=True, is_eager=True, expose_value=False, callback=_on_child_flag)
@click.pass_context
def studio(context: click.Context) -> None:
    """Game control and on-air graphics for Advance to Boardwalk and Community Chest.

    With no command it opens a window, from which everything can be started.
    """
    if context.invoked_subcommand is None:
        if not qt.has_display():
            raise click.exceptions.NoArgsIsHelpError(context)
        from ui.cli.front_door import open_front_door  # No other command should pay for loading it.

        open_front_door(context)


def main() -> None:
    os.environ.update(ONE_NUMPY_THREAD)
    atexit.register(gc.freeze)  # Python's last search for garbage would take a tenth of a short command's time.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.raiseExceptions = False  # a log file on a full disk must not flood the terminal
    try:
        sys.exit(studio.main(prog_name="studio", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as asked:
        asked.show()
    except click.UsageError as error:
        where = error.ctx.command_path if error.ctx else "studio"
        telling.tell_refusal(f"{error.format_message()} See `{where} --help`.")
    except Refused as refusal:
        telling.tell_refusal(str(refusal))
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    sys.exit(BAD_INPUT)
