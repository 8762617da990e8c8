"""What the commands that read a rundown share."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from studio.common.errors import Refused, quoted
from studio.rundown.reading import Choices, Reading
from studio.show.booking import Booking, names_to_be_drawn
from studio.show.for_operator.same_person import SecondLineAnswer
from studio.show.people.names import name_key
from ui.cli.shared import qt
from ui.cli.shared.options import Function
from ui.cli.shared.telling import tell_warning

_ABOUT_A_SECOND_LINE = {
    SecondLineAnswer.LEAVE_OUT: "Leave out this person's second line.",
    SecondLineAnswer.TWO_PEOPLE: "The second line with this name is another person's.",
    SecondLineAnswer.PLAYS_TWICE: "This person's second line is a second game.",
}


def choices_for(rundown: Path | None, sheet: str, encoding: str, skip: Sequence[int]) -> Choices:
    if (sheet or encoding or skip) and not rundown:
        raise Refused("--sheet, --encoding and --skip say how to read a rundown. Add --rundown and its file.")
    return Choices(sheet, encoding, skipped_rows=frozenset(skip))


def second_line_options(function: Function) -> Function:
    """Adds --leave-out, --two-people and --twice to a command. Give what they collect to `second_line_answers`."""
    for answer, about in reversed(_ABOUT_A_SECOND_LINE.items()):
        function = click.option(answer.value, answer.name.lower(), multiple=True, metavar="NAME", help=about)(function)
    return function


def second_line_answers(names_by_option: Mapping[str, Sequence[str]]) -> dict[str, SecondLineAnswer]:
    answers: dict[str, SecondLineAnswer] = {}  # by the name's key
    typed = {}
    for answer in SecondLineAnswer:
        for name in names_by_option[answer.name.lower()]:
            earlier = answers.setdefault(name_key(name), answer)
            if earlier is not answer:
                raise Refused(f"{earlier.value} and {answer.value} both name {quoted(name)}. Give only one of them.")
            typed[name] = answer
    return typed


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
        from studio.looks.source import folder_to_draw
        from studio.settings.show_settings import load_settings
        from studio.settings.theme_files import DEFAULT
        from ui.graphics.engine.lettering import Lettering
        from ui.graphics.theme.reading import read_theme

        lettering = Lettering(read_theme(folder_to_draw(load_settings(show).theme, show) if show else DEFAULT))
    except Refused as fault:  # The rundown itself is sound, and may already have been imported.
        tell_warning(f"The names were not tried in the board's fonts. {fault}")
        return {}
    return {name: warning for name in names if (warning := lettering.warning_of_missing_letters(name))}
