"""What the commands that read a rundown share."""

from collections.abc import Iterable
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.rundown.reading import Choices, Reading
from studio.show.booking import Booking, names_to_be_drawn
from ui.cli.shared import qt
from ui.cli.shared.telling import tell_warning


def choices_for(rundown: Path | None, sheet: str, encoding: str) -> Choices:
    if (sheet or encoding) and not rundown:
        raise Refused("--sheet and --encoding say how to read a rundown. Add --rundown and its file.")
    return Choices(sheet, encoding)


def print_notes(reading: Reading) -> None:
    for note in reading.notes:
        click.echo(f"Note: {note}", err=True)


def warn_of_missing_letters(bookings: Iterable[Booking], show: Path | None) -> None:
    for warning in font_warnings(bookings, show).values():
        tell_warning(warning)


def font_warnings(bookings: Iterable[Booking], show: Path | None) -> dict[str, str]:
    """Gives a warning for each name that the show's theme cannot draw. With no show, the default theme is tried."""
    names = [name for name in names_to_be_drawn(bookings) if not name.isascii()]
    if not names:  # Most rundowns need not wait for Qt to load.
        return {}
    try:
        qt.start_qt(windows=False)
        from studio.settings.show_settings import load_settings
        from studio.settings.theme_files import DEFAULT, find_theme
        from ui.graphics.engine.lettering import Lettering
        from ui.graphics.theme.reading import read_theme

        lettering = Lettering(read_theme(find_theme(load_settings(show).theme, show) if show else DEFAULT))
    except Refused as fault:  # The rundown itself is sound, and may already have been imported.
        tell_warning(f"The names were not tried in the board's fonts. {fault}")
        return {}
    return {name: warning for name in names if (warning := lettering.warning_of_missing_letters(name))}
