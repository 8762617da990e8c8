"""`studio preview`: the graphics team's window."""

import click

from studio.osc.transport.network import Address, read_destination
from ui.cli.shared import options, qt


@click.command()
@options.theme
@click.option("--follow", type=options.Read("HOST:PORT", read_destination), help="Watch a running console, read-only.")
def preview(theme: str, follow: Address | None) -> None:
    """Look at every moment of both games, restyle them and export them. It cannot reach the air."""
    app = qt.start_qt()
    from studio.settings.theme_files import find_theme
    from ui.preview.window import PreviewWindow
    from ui.widgets.style import apply_style

    apply_style(app)
    window = PreviewWindow(find_theme(theme))
    if follow:
        window.source.follow(follow)
    window.show()
    qt.run(app)
    window.close()
