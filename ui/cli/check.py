"""`studio check`: tests a show's set-up, or a theme, before it goes on air."""

import contextlib
import gc
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from studio.app.readiness.probing import check_without_a_console
from studio.common.errors import Refused
from studio.common.money import DOLLARS, Currency
from studio.common.processes.parent_process import give_way_to_the_show, parent
from studio.common.processes.wire import Findings
from studio.common.text import counted
from studio.osc.transport.network import Address
from studio.rundown.store import load_rundown
from studio.settings.board_settings import read_layout_name
from ui.cli.shared import options, qt, show_options
from ui.cli.shared.rundown_file import font_warnings
from ui.cli.shared.telling import is_child, progress_bar, tell_warning

if TYPE_CHECKING:
    from ui.graphics.video.model import Video

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # The check makes millions of tuples, and this saves a tenth of its time.


class _Verdict(NamedTuple):
    label: str
    colour: str | None


_PASS = _Verdict("pass", "green")
_NOTE = _Verdict("note", None)
_FAIL = _Verdict("FAIL", "red")


@click.command()
@options.show
@click.option("--live", is_flag=True, help="Count a simulator as a fault.")
@show_options.listen
@show_options.send
@show_options.device
@click.option("--theme", metavar="NAME|DIR", help="Test this theme over the whole gallery, in place of a show.")
@click.option(
    "--layout", type=options.Read("NAME", read_layout_name), help="With --theme, test only this one of its layouts."
)
@options.currency
def check(
    show: Path | None,
    live: bool,
    listen: Address | None,
    send: tuple[Address, ...],
    device: tuple[str, ...],
    theme: str | None,
    layout: str | None,
    currency: Currency | None,
) -> int:
    """List what is ready for a show, as its console's Studio page does. Exits 1 on a fault."""
    if theme is not None:
        return _check_theme(theme, layout, currency or DOLLARS)
    if currency:
        raise Refused("--currency is for checking a theme. Add --theme, or leave it out.")
    if layout:
        raise Refused("--layout chooses one of a theme's layouts. Add --theme, or leave it out.")
    folder = options.show_folder(show)
    settings = show_options.settings_from(folder, device, listen=listen, send=send)
    _print_verdict(_PASS, f"Settings: {folder}")
    warnings = {}
    with contextlib.suppress(Refused):  # A rundown that cannot be read fails its own check.
        warnings = font_warnings(load_rundown(folder), folder)
    checks = check_without_a_console(folder, settings, live, warnings)
    for one in checks:
        _print_verdict(_FAIL if one.is_fault else _PASS if one.state == "proved" else _NOTE, f"{one.name}: {one.text}")
    return 1 if any(one.is_fault for one in checks) else 0


def _print_verdict(verdict: _Verdict, text: str) -> None:
    click.secho(f"{verdict.label}  {text}", fg=verdict.colour)


def _convert_videos(videos: Iterable["Video"]) -> str:
    """Makes the light copies now, so that no board on this machine has to. Returns what went wrong, if anything."""
    from ui.graphics.video.light_copy import make_light_copy

    for video in videos:
        try:
            with progress_bar(f"Converting {video.path.name}") as progress:
                make_light_copy(video, progress)
        except Refused as fault:
            return str(fault)
    return ""


def _check_theme(theme: str, layout: str | None, currency: Currency) -> int:
    qt.start_qt(windows=False)
    if is_child():
        give_way_to_the_show()
        parent().end_with_it()
    from studio.settings.theme_files import THEME_FILE, find_theme
    from ui.graphics.checks.faults import CHECKS, Fault
    from ui.graphics.checks.theme_check import audit
    from ui.graphics.checks.theme_warnings import theme_warnings
    from ui.graphics.engine.sprites import LoadedTheme
    from ui.graphics.gallery import gallery_items

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    folder = find_theme(theme)
    loaded_theme = LoadedTheme(folder)
    warnings = theme_warnings(loaded_theme, currency)
    for warning in () if is_child() else warnings:  # A parent finds them in the report.
        tell_warning(warning)
    if failure := _convert_videos(loaded_theme.theme.videos.values()):
        warnings.append(failure)
        tell_warning(failure)
    items = [item.in_currency(currency) for item in gallery_items()]
    found: list[Fault] = []
    with progress_bar("Checking") as progress:
        for done, faults in enumerate(audit(loaded_theme, items, layout), 1):
            found += faults
            progress(done, len(items))
    if is_child():
        report = {"faults": [asdict(fault) for fault in found], "warnings": warnings}
        parent().tell(Findings(json.dumps(report)))
        return 0
    click.echo(f"{folder / THEME_FILE}, over {len(items)} moments in {layout or 'every layout'}:")
    for name in CHECKS:
        faults = [fault for fault in found if fault.check == name]
        _print_verdict(_FAIL if faults else _PASS, name)
        for fault in faults:
            click.echo(f"      {fault.key}: {fault.problem} ({fault.where})")
    if warnings:
        _print_verdict(_NOTE, f"{counted(len(warnings), 'warning')} about the theme's files, given above")
    return 1 if found else 0
