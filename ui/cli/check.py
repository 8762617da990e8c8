"""`studio check`: tests a show's set-up, or a theme, before it goes on air."""

from pathlib import Path

import click

from studio.app.preflight import preflight
from studio.osc.transport.network import Address
from ui.cli import qt, show_options
from ui.cli.progress import progress_bar

_VERDICTS = {"good": ("pass", "green"), "unknown": ("note", None), "warning": ("FAIL", "red"), "bad": ("FAIL", "red")}


@click.command()
@show_options.show
@click.option("--live", is_flag=True, help="Count a simulator as a fault.")
@show_options.listen
@show_options.send
@show_options.device
@click.option("--theme", metavar="NAME|DIR", help="Test this theme over the whole gallery, in place of a show.")
def check(
    show: Path | None,
    live: bool,
    listen: Address | None,
    send: tuple[Address, ...],
    device: tuple[str, ...],
    theme: str | None,
) -> int:
    """Report on a show's settings, ports, devices, boards and disk space. Exits 1 on a fault."""
    if theme is not None:
        return _check_theme(theme)
    folder = show_options.folder_of(show)
    settings = show_options.settings_from(folder, device, listen=listen, send=send)
    click.secho(f"pass  Settings: {folder}", fg="green")
    verdicts = []
    for row in preflight(folder, settings, live):
        verdict, colour = _VERDICTS[row.light]
        verdicts.append(verdict)
        click.secho(f"{verdict}  {row.name}: {row.advice or row.detail}", fg=colour)
    return int("FAIL" in verdicts)


def _check_theme(theme: str) -> int:
    qt.start_qt(windows=False)
    from ui.graphics.checks.theme_check import CHECKS, Fault, audit
    from ui.graphics.engine.sprites import LoadedTheme
    from ui.graphics.gallery import gallery_items
    from ui.graphics.theme.reading import FILE_NAME, find_theme

    folder = find_theme(theme)
    first_of_each: dict[tuple[str, str], Fault] = {}
    with progress_bar("Checking") as progress:
        for done, faults in enumerate(audit(LoadedTheme(folder), gallery_items()), 1):
            for fault in faults:
                first_of_each.setdefault((fault.check, fault.key), fault)
            progress(done, len(gallery_items()))
    click.echo(f"{folder / FILE_NAME}, over {len(gallery_items())} moments in both layouts:")
    for name in CHECKS:
        faults = [fault for fault in first_of_each.values() if fault.check == name]
        click.secho(f"{'FAIL' if faults else 'pass'}  {name}", fg="red" if faults else "green")
        for fault in faults:
            click.echo(f"      {fault.key}: {fault.problem} ({fault.where})")
    return 1 if first_of_each else 0
