"""Finds the captions that a theme in another language has left in the default's English.

To find a moment that shows a caption, the stills are drawn up again with a marker in its place. Looking for the words
would not do, since two captions may have the same, and long ones are broken over two lines.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QLocale

from studio.common.files.user_files import read_toml
from studio.settings.theme_files import DEFAULT, THEME_FILE
from ui.graphics.checks.faults import Fault
from ui.graphics.checks.playthrough import Frame, Still, whole_amounts_builder
from ui.graphics.checks.subjects import parts_of
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.lettering import locale_of
from ui.graphics.engine.sprite_kinds import Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.model import Theme

_MARKER = re.compile(r"«(\w+)»")


class CaptionsCheck:
    def __init__(self, loaded_theme: LoadedTheme) -> None:
        self._theme = theme = loaded_theme.theme
        self._found = {key: self._fault(key) for key in untranslated_captions(theme)}
        self._unplaced = set(self._found)
        captions = theme.design.captions | {key: f"«{key}»" for key in self._found}
        marked = replace(theme, design=theme.design.model_copy(update={"captions": captions}))
        self._builder = whole_amounts_builder(loaded_theme, marked)

    def look(self, still: Still) -> None:
        if not self._unplaced:
            return
        moment = replace(still.frame.moment, rehearsal_mark=True)
        frame = replace(still.frame, builder=self._builder, moment=moment)
        for key, draw in _markers_in(frame):
            if key in self._unplaced:
                self._unplaced.remove(key)
                self._found[key] = frame.locate(self._found[key], draw)

    def faults(self) -> Iterator[Fault]:
        return iter(self._found.values())

    def _fault(self, key: str) -> Fault:
        language = QLocale.languageToString(locale_of(self._theme).language())
        problem = (
            f"{self._theme.design.captions[key]!r} is still in English, and the theme is in {language}. "
            f"Translate it under Style > Wording, or enter it there as it is if it should stay."
        )
        return Fault("captions", f"captions.{key}", problem, "in no moment that was played")


def untranslated_captions(theme: Theme) -> list[str]:
    """Lists their keys. A caption that has no words, or that the theme sets, is translated.

    But a theme that sets most of them to the default's words began as a copy of its file, and has not chosen those.
    """
    if locale_of(theme).language() == QLocale.Language.English:
        return []
    english = read_toml(DEFAULT / THEME_FILE)["captions"]
    own = read_toml(theme.folder / THEME_FILE).get("captions", {})
    same = [key for key, words in english.items() if theme.design.captions[key] == words and _has_words(words)]
    is_a_copy = sum(key in own for key in same) > len(english) / 2
    return [key for key in same if is_a_copy or key not in own]


def _has_words(caption: str) -> bool:
    return any(character.isalpha() for character in re.sub(r"{\w+}", "", caption))


def _markers_in(frame: Frame) -> Iterator[tuple[str, Draw]]:
    for draw in frame.draws:
        for part in parts_of(frame.builder, draw):
            if isinstance(part.sprite, Text) and part.opacity > 0.5:
                yield from ((key, draw) for key in _MARKER.findall(part.sprite.text))
