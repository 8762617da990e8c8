"""`studio check`: tests a theme before it goes on air."""

import click

from ui.cli import options, qt
from ui.cli.progress import progress_bar


@click.command()
@options.theme
def check(theme: str) -> int:
    """Test a theme over the whole gallery, in both layouts. Exits 1 if it has a fault."""
    qt.start_qt(windows=False)
    from ui.graphics.audit import CHECKS, Fault, audit
    from ui.graphics.gallery import exhibits
    from ui.graphics.sprites import Look
    from ui.graphics.theme import FILE_NAME, find_theme

    folder = find_theme(theme)
    first_of_each: dict[tuple[str, str], Fault] = {}
    with progress_bar("Checking") as progress:
        for done, faults in enumerate(audit(Look(folder), exhibits()), 1):
            for fault in faults:
                first_of_each.setdefault((fault.check, fault.key), fault)
            progress(done, len(exhibits()))
    click.echo(f"{folder / FILE_NAME}, over {len(exhibits())} moments in both layouts:")
    for name in CHECKS:
        faults = [fault for fault in first_of_each.values() if fault.check == name]
        click.secho(f"{'FAIL' if faults else 'pass'}  {name}", fg="red" if faults else "green")
        for fault in faults:
            click.echo(f"      {fault.key}: {fault.problem} ({fault.where})")
    return 1 if first_of_each else 0
