"""The part of a theme that its sound is mixed from, which is small enough to send to another process."""

from pathlib import Path
from typing import NamedTuple

from ui.graphics.theme.model import SoundMix, Theme
from ui.graphics.theme.reading import default_sounds


class SoundSet(NamedTuple):
    files: dict[str, Path]
    replaced: dict[str, Path]  # the default's files, for the names that the theme has its own sound for
    settings: SoundMix


def sound_set_of(theme: Theme) -> SoundSet:
    replaced = {name: path for name, path in default_sounds().items() if name in theme.own_sounds}
    return SoundSet(theme.sounds, replaced, theme.design.sound)
