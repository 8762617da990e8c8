"""Warns of names that a printed sheet cannot show."""

from collections.abc import Iterable

from studio.show.booking import Booking, names_to_be_drawn
from ui.cli.shared.telling import tell_warning


def warn_of_missing_letters(bookings: Iterable[Booking], cure: str) -> None:
    """Warns of each name or hometown that no font here can draw. Qt must have been started."""
    from ui.graphics.engine.missing_letters import describe_missing_letters, missing_letters
    from ui.widgets.printing import sheet_font

    for name in names_to_be_drawn(bookings):
        if letters := missing_letters(name, sheet_font(10)):
            tell_warning(f"{describe_missing_letters(name, letters)} {cure}")
