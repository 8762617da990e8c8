"""Finds the theme folders that a show's settings name, and carries them to a spare. A shipped theme needs neither."""

from pathlib import Path
from typing import BinaryIO

from studio.common.progress import Progress
from studio.settings.plain_data import plain_table
from studio.settings.sections import named_things
from studio.settings.show_settings import Settings
from studio.settings.theme_files import find_theme, theme_folder_at
from studio.settings.theme_zips import DamagedZip as DamagedZip
from studio.settings.theme_zips import Origin, extract_theme
from studio.settings.theme_zips import checked_size_of_theme as checked_size_of_theme
from studio.settings.theme_zips import pack_theme as pack_theme

_MAIN_CONSOLES = Origin("The copy of the main console's theme", "The main console must write it again.")


def theme_names(settings: Settings) -> list[str]:
    """Lists each theme that the settings name, once. It does not look at the disk."""
    return list(dict.fromkeys(theme.value for theme in named_things(plain_table(settings), "theme")))


def own_themes(settings: Settings, show: Path) -> dict[str, Path]:
    """Gives the folder of each theme that is not a shipped one, by the name that the settings use."""
    return {name: folder for name in theme_names(settings) if (folder := theme_folder_at(show / name))}


def check_themes_are_there(settings: Settings, show: Path) -> None:
    """Refuses if a name is neither a folder nor a shipped theme, as when its share has been disconnected."""
    for name in theme_names(settings):
        find_theme(name, show)


def unpack_theme(packed: BinaryIO, folder: Path) -> None:
    """Unpacks a zip of the main console's theme as `folder`, which appears whole or not at all."""
    extract_theme(packed, folder, _MAIN_CONSOLES, Progress())
