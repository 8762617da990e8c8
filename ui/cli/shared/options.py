"""Arguments and options that several subcommands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from studio.common.errors import Refused
from studio.common.files.user_folders import user_folder
from studio.common.money import Currency
from studio.games.rule_files import read_loading
from studio.osc.transport.network import read_address, read_sender
from studio.settings.board_settings import read_layout_name

Function = TypeVar("Function", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)


class Read(click.ParamType[object]):
    """An option's type that is parsed by the same function as the matching setting, so both accept the same text."""

    def __init__(self, name: str, reader: Callable[[Any], object]) -> None:
        self.name = name
        self._reader = reader

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._reader(value)
        except Refused as refusal:
            raise Refused(f"{param.opts[0] if param else self.name}: {refusal}") from None


ADDRESS = Read("HOST:PORT", read_address)

allow = click.option(
    "--allow",
    type=Read("NETWORK", read_sender),
    multiple=True,
    help="A sender that may reach us, such as 10.0.0.0/24. Needed to listen beyond loopback.",
)


def spreadsheet_choices(function: Function) -> Function:
    """Adds the options --sheet, --encoding and --skip to a command that reads a rundown."""
    for decorate in (
        click.option("--skip", type=click.IntRange(1), multiple=True, metavar="ROW", help="Leave out this row of it."),
        click.option("--encoding", default="", metavar="NAME", help="A CSV rundown's encoding, such as cp1250."),
        click.option("--sheet", default="", metavar="NAME", help="The sheet of a workbook that has the rundown."),
    ):
        function = decorate(function)
    return function


def typed_game(function: Function) -> Function:
    """Adds the arguments GAME and [MOVE]..., and the options --loading and --rules, to a command."""
    for decorate in (
        click.option("--rules", type=PATH, metavar="FILE", help="A rule file, in place of the shipped one."),
        click.option(
            "--loading",
            type=Read("3000,1000,...", read_loading),
            help="The opening values in chest order. Without it they are in the rule file's order.",
        ),
        click.argument("moves", nargs=-1, metavar="[MOVE]..."),
        click.argument("game", required=False, metavar="GAME"),
    ):
        function = decorate(function)
    return function


theme = click.option(
    "--theme", default="default", metavar="NAME|DIR", help="A shipped theme's name, or a theme folder."
)
layout = click.option(
    "--layout",
    type=Read("full|strip|host|wall|tall", read_layout_name),
    metavar="NAME",
    default="full",
    help="full, strip (a lower third), host, wall (32:9), tall (9:16), or one that the theme adds.",
)
currency = click.option(
    "--currency",
    type=Read("AMOUNT", Currency.like),
    help="Write amounts like this one, such as '12.500 €', in place of the rules' way.",
)
transparent = click.option("--transparent", is_flag=True, help="Leave the backdrop out, for keying.")
show = click.option("--show", type=PATH, metavar="DIR", help="The show folder. A new one has the defaults.")


def show_folder(show: Path | None) -> Path:
    return show or user_folder("data") / "show"
