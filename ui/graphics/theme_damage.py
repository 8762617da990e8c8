"""Finds the damaged files of a theme that loads all the same. A file that is still being copied looks like one."""

from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.user_files import read_toml_with_text
from studio.settings.theme_files import THEME_FILE, FileKind
from ui.graphics.art.artwork import Artwork
from ui.graphics.theme.files import name_of
from ui.graphics.theme.model import Theme
from ui.graphics.theme.sounds import playable_sound


def damage_in(artwork: Artwork) -> dict[str, str]:
    """Gives a sentence for each damaged file, by a key that is the same in every copy of the theme."""
    theme = artwork.theme
    damage = {}
    if not read_toml_with_text(theme.folder / THEME_FILE)[1].strip():
        damage[THEME_FILE] = f"{theme.folder / THEME_FILE} is empty. Copy it again, or write format = 2 in it."
    for name in theme.own_art:
        path = theme.art[name]
        if name not in artwork.pictures or artwork.pictures[name].path != path:
            damage[_place_of(path, theme)] = f"{path} is damaged or cut short. Copy or export it again."
    for path, warning in theme.unused_files.items():
        if warning in theme.video_faults:
            damage[_place_of(path, theme)] = warning
        elif FileKind.SOUND.includes(path) and name_of(path) in theme.sounds.keys() - theme.own_sounds.keys():
            try:
                playable_sound(path)
            except Refused as fault:
                damage[_place_of(path, theme)] = str(fault)
    return damage


def _place_of(path: Path, theme: Theme) -> str:
    """Gives a file's path below art/ or sounds/, such as "logo.png" or "wall/logo.png"."""
    return "/".join(path.relative_to(theme.folder).parts[1:]) if path.is_relative_to(theme.folder) else path.name
