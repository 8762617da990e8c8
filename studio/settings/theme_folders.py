"""Finds the theme folders that a show's settings name."""

from pathlib import Path

from studio.settings.plain_data import plain_table
from studio.settings.sections import named_things
from studio.settings.show_settings import Settings
from studio.settings.theme_files import theme_folder_at


def theme_names(settings: Settings) -> list[str]:
    """Lists each theme that the settings name, once. It does not look at the disk."""
    return list(dict.fromkeys(theme.value for theme in named_things(plain_table(settings), "theme")))


def own_themes(settings: Settings, show: Path) -> dict[str, Path]:
    """Gives the folder of each theme that is not a shipped one, by the name that the settings use."""
    return {name: folder for name in theme_names(settings) if (folder := theme_folder_at(show / name))}
