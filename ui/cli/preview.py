"""`studio preview`: the graphics team's window."""

import contextlib
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.money import DOLLARS, Currency
from studio.osc.transport.network import Address, read_destination
from ui.cli.shared import options, qt
from ui.cli.shared.telling import tell_warning


@click.command()
@options.theme
@click.option("--follow", type=options.Read("HOST:PORT", read_destination), help="Watch a running console, read-only.")
@click.option("--show", type=options.PATH, metavar="DIR", help="A show: use its currency, and offer its look.")
def preview(theme: str, follow: Address | None, show: Path | None) -> None:
    """Look at every moment of both games, restyle them and export them. It cannot reach the air.

    The theme may also be a packed one, which is unpacked beside its file.
    """
    app = qt.start_qt()
    from studio.looks.packed_themes import names_a_packed_theme
    from studio.settings.settings_file import refuse_unless_a_show
    from studio.settings.theme_files import DEFAULT, find_theme
    from ui.preview.splash import Splash
    from ui.widgets.style import apply_style
    from ui.widgets.threads.garbage_collector import GarbageCollector

    apply_style(app)
    if show:
        refuse_unless_a_show(show)
    is_packed = names_a_packed_theme(theme) and not Path(theme).is_dir()
    folder = DEFAULT if is_packed else find_theme(theme)
    splash = Splash()
    from ui.preview.window import PreviewWindow

    window = PreviewWindow(DEFAULT)  # Another theme may take seconds to open, and the window shows that going on.
    refusals: list[Refused] = []

    def give_up(refusal: Refused) -> None:
        refusals.append(refusal)
        app.exit()

    if is_packed:
        window.theme_bar.open_packed(Path(theme), give_up)
    elif folder != DEFAULT:
        window.theme_bar.open_folder(folder)
    window.comparison.button.known_shows = lambda: _known_shows(show)
    if show:
        window.source.use_currency(_currency_of(show))
    if follow:
        window.source.follow(follow)
    window.show()
    splash.close()
    with contextlib.closing(GarbageCollector()):
        qt.run(app)
    window.close()
    if refusals:
        raise refusals[0]


def _currency_of(show: Path) -> Currency:
    from studio.settings.show_settings import load_settings

    try:
        return load_settings(show).rule_files(show).with_currency_read().currency
    except Refused as refusal:
        tell_warning(f"The show's currency is not known, so amounts are in dollars. {refusal}")
        return DOLLARS


def _known_shows(named: Path | None) -> list[Path]:
    from studio.app.recent_shows import recent_shows

    return [folder.resolve() for folder in (named, *(show.folder for show in recent_shows())) if folder]
