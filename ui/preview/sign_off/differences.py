"""Says in words how two themes differ. It reads every file of both, so it is not for the window's thread.

Keys are compared as they take effect, so one that a theme leaves to the default is the same as one that repeats it.
"""

import filecmp
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from studio.common.errors import Refused
from studio.common.text import counted
from studio.games.registry import GAMES
from studio.looks.hashes import look_id
from studio.settings.theme_files import DEFAULT, THEME_FILE, sources_of_theme
from ui.graphics.theme.files import layout_of
from ui.graphics.theme.layouts import EVERY_GAME, Element, Layout
from ui.graphics.theme.model import Theme
from ui.graphics.theme.old_colours import OLD_COLOURS
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme.roles import ROLES
from ui.preview.controls.look import spoken
from ui.preview.sign_off.motion_words import motion_in_words

_LACKS_IT = "none"


class Difference(NamedTuple):
    group: str  # such as "Colours" or "Strip layout"
    subject: str  # such as a text style, an element or a file
    detail: str  # which of its keys, and where
    left: str
    right: str


class Compared(NamedTuple):
    hashes: tuple[str, str]
    differences: list[Difference]

    @property
    def is_identical(self) -> bool:
        return self.hashes[0] == self.hashes[1]


def compare_themes(left: Path, right: Path) -> Compared:
    """Compares two themes' folders. It refuses if either cannot be read."""
    try:
        themes = read_theme(left), read_theme(right)
        differences = [*_in_keys(*themes), *_in_layouts(*themes), *_in_files(*themes)]
        return Compared((look_id(left), look_id(right)), differences)
    except OSError as error:
        raise Refused(f"{error.filename} cannot be read: {error.strerror}. Check its disk or its share.") from None


def _in_keys(left: Theme, right: Theme) -> Iterator[Difference]:
    for (*groups, key), ours, theirs in _unequal(_keys_of(left), _keys_of(right)):
        group, subject, *details = *(groups or ["general"]), *key.split(": ")  # A role's label has two parts.
        yield Difference(spoken(group), _words(subject), _words(*details), _shown(ours), _shown(theirs))


def _keys_of(theme: Theme) -> dict[str, Any]:
    """Gives a theme's tables. Each colour is there once, by its role's label and not by an old name as well."""
    palette = theme.design.colours
    tables = theme.design.model_dump(exclude={"layouts", "format", "roles"})
    tables["brand"] = tables["brand"] or {}
    names = tables["street"].pop("names")
    tables["street"] |= {f"section {number}: place name": name for number, name in enumerate(names, 1) if name}
    tables["classic"] = {f"{layout} layout: scenes arranged as before": on for layout, on in tables["classic"].items()}
    tables["colours"] = {
        ROLES.get(name, name): colour
        for name, colour in palette.items()
        if name not in OLD_COLOURS or colour != palette[OLD_COLOURS[name][0]]
    }
    return tables


def _in_layouts(left: Theme, right: Theme) -> Iterator[Difference]:
    for name in left.layouts | right.layouts:
        ours, theirs = left.layouts.get(name), right.layouts.get(name)
        group = f"{spoken(name)} layout"
        if _canvas_of(ours) != _canvas_of(theirs):
            yield Difference(group, "canvas", "", _canvas_of(ours), _canvas_of(theirs))
        if ours and theirs:
            if _stacking_of(ours, theirs) != _stacking_of(theirs, ours):
                yield Difference(group, "stacking", "", "one order", "another")
            unequal = list(_unequal(_elements_of(ours), _elements_of(theirs)))
            unequal.sort(key=lambda one: one[0][-1] != "hidden")  # What has gone from the picture matters most.
            for (scene, *keys), *values in unequal:
                if scene not in GAMES or ((EVERY_GAME, *keys), *values) not in unequal:  # Or it is listed for all.
                    element, *details = keys or ["scene"]
                    place = "every game" if scene == EVERY_GAME else scene if scene in GAMES else f"the {scene} card"
                    yield Difference(group, _words(element), _words(*details, "in", place), *map(_shown, values))


def _words(*names: str) -> str:
    return " ".join(names).replace("_", " ")


def _canvas_of(layout: Layout | None) -> str:
    return f"{layout.width} × {layout.height}, {layout.kind}" if layout else "no such layout"


def _stacking_of(layout: Layout, other: Layout) -> dict[str, list[str]]:
    """Lists the elements that both layouts have in each scene, from back to front."""
    return {
        scene: [name for name in elements if name in other.scenes[scene]]
        for scene, elements in layout.scenes.items()
        if scene in other.scenes
    }


def _elements_of(layout: Layout) -> dict[str, Any]:
    return {
        scene: {name: _keys_of_element(element) for name, element in elements.items()}
        for scene, elements in layout.scenes.items()
    }


def _keys_of_element(element: Element) -> dict[str, Any]:
    motions = motion_in_words(element.enter, "enter") | motion_in_words(element.leave, "leave")
    return element.model_dump(exclude={"enter", "leave"}) | motions


def _unequal(left: Mapping[str, Any], right: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """Yields the keys that lead to each value which differs, and that value on each side."""
    for key in {**left, **right}:
        ours, theirs = left.get(key), right.get(key)
        if isinstance(ours, dict) and isinstance(theirs, dict):
            yield from (((key, *keys), one, other) for keys, one, other in _unequal(ours, theirs))
        elif ours != theirs:
            yield (key,), ours, theirs


def _shown(value: object) -> str:
    match value:
        case None | "" | ():
            return _LACKS_IT
        case bool():
            return "yes" if value else "no"
        case dict():
            return "has it"
        case float():
            return f"{value:g}"
        case tuple():
            return ", ".join(f"({_shown(part)})" if isinstance(part, tuple) else _shown(part) for part in value)
    return str(value)


def _in_files(left: Theme, right: Theme) -> Iterator[Difference]:
    """Lists the files that differ. Those of a picture sequence are one entry."""

    def only_for(name: str) -> str:
        layout = layout_of(left.folder / name, left.folder, {*left.layouts, *right.layouts})
        return f"for the {layout} layout alone" if layout else ""

    ours, theirs = _own_files(left.folder), _own_files(right.folder)
    unequal = [
        name
        for name in sorted(ours | theirs)
        if name not in ours or name not in theirs or not filecmp.cmp(ours[name], theirs[name], shallow=False)
    ]
    in_folders = Counter(name.rpartition("/")[0] for name in unequal if name.count("/") > 1 + bool(only_for(name)))
    entries = {}
    for name in unequal:
        folder = name.rpartition("/")[0]
        what = f"{folder}/ ({counted(in_folders[folder], 'file')})" if in_folders[folder] > 1 else name
        entries[what] = (only_for(name), name in ours, name in theirs)
    for what, (detail, is_ours, is_theirs) in entries.items():
        right_has = ("a different one" if is_ours else "its own") if is_theirs else _LACKS_IT
        yield Difference("Files", what, detail, "its own" if is_ours else _LACKS_IT, right_has)


def _own_files(folder: Path) -> dict[str, Path]:
    """Gives the files that a theme adds to the default's, which are under every theme."""
    files = {} if folder.resolve() == DEFAULT.resolve() else sources_of_theme(folder)
    return {name: file for name, file in files.items() if name != THEME_FILE}
