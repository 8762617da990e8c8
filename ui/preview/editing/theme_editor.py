"""Saves edits to a theme's folder, one at a time, and undoes and redoes them.

There is no unsaved work. Each edit is checked, and then saved at once, so the folder always holds what is on screen.

Someone may have the same theme open in a text editor, or export art into it. So an edit is made to theme.toml as it is
on disk at that moment, and touches only its own keys. It is refused if one of those keys is no longer what the preview
last showed. Undo and redo follow the same rule, for keys and for files.

No file is ever deleted or written over. An edit moves files, and undoing it moves them back.
"""

import functools
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from studio.common.errors import Refused
from studio.common.files.toml_editor import KeyChanges, TomlFile, value_at
from studio.common.files.user_files import parse_toml, read_toml_with_text
from studio.looks.store import look_at
from studio.settings.theme_files import DEFAULT, SHIPPED, THEME_FILE, visible_files
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Theme
from ui.graphics.theme.motions import Motion
from ui.graphics.theme.reading import keys_to_upgrade, read_theme
from ui.preview.editing.motions import table_of

MAX_UNDO_STEPS = 500
HEADING_DEPTHS = {"layouts": 3}  # as the default theme has them


class Move(NamedTuple):
    source: Path  # a file or a folder
    destination: Path


@dataclass(frozen=True)
class Edit:
    label: str  # to follow "Undo", such as "move the bank"
    keys: KeyChanges = field(default_factory=dict)
    moves: tuple[Move, ...] = ()


class ChangedElsewhere(Refused):
    pass


_FileVersions = list[tuple[int, int]]


@dataclass(frozen=True)
class _WayBack:
    """The opposite of an edit that has been made, and how that edit left the folder."""

    edit: Edit
    text_before: str
    text_after: str
    versions_after: dict[Path, _FileVersions]


def why_never_changed(folder: Path) -> str:
    """Names the shipped theme or the look that a folder is, or is inside. Gives "" if it may be written to."""
    real = (folder / THEME_FILE).resolve()
    if real.is_relative_to(SHIPPED.resolve()):
        return "a shipped theme"
    return "a show's frozen look" if any(map(look_at, real.parents)) else ""


def as_toml(value: Any) -> Any:
    """Turns a value of the theme's model, which has tuples, into one for an edit, which has lists."""
    if isinstance(value, Motion):
        return table_of(value)
    return [as_toml(item) for item in value] if isinstance(value, tuple) else value


@functools.cache
def _default_theme() -> Theme:
    return read_theme(DEFAULT)


class ThemeEditor:
    def __init__(self, folder: Path) -> None:
        """Opens a theme, even a broken one. Until that is mended, `theme` is the default."""
        self.folder = folder
        self.own: dict[str, Any] = {}  # what theme.toml itself said when it was last read
        self.text = ""  # and the same as it is written
        self.default = self.theme = _default_theme()
        self._inherited: tuple[object, dict[str, Layout]] = (None, {})  # with the keys that they depend on
        self._undoing: list[_WayBack] = []
        self._redoing: list[_WayBack] = []
        self.read_again()

    @property
    def undo_label(self) -> str:
        """The label of the edit that `undo` would take back, or "" if there is none."""
        return self._undoing[-1].edit.label if self._undoing else ""

    @property
    def redo_label(self) -> str:
        return self._redoing[-1].edit.label if self._redoing else ""

    @property
    def inherited_layouts(self) -> dict[str, Layout]:
        """The default's layouts as they lie beneath this theme's: with its classic scenes, and at its timings."""
        keys = self.theme.design.model_dump(mode="json", include={"format", "classic", "timings"})
        if keys != self._inherited[0]:
            self._inherited = keys, read_theme(self.folder, keys).layouts
        return self._inherited[1]

    def read_again(self) -> None:
        """Reads the theme from disk again.

        A broken theme leaves the last good one in place. Whoever loads its art reports the fault.
        """
        try:
            own, text = read_toml_with_text(self.folder / THEME_FILE)
            self.theme = read_theme(self.folder, own)
        except Refused:
            return
        self.own, self.text = own, text

    def apply(self, edit: Edit) -> bool:
        """Makes and saves an edit, and returns whether it changed anything.

        After a refusal, the folder is as it was.
        """
        way_back = self._make(edit, self.own)
        if way_back.text_before == way_back.text_after and not edit.moves:
            return False
        self._undoing = [*self._undoing, way_back][-MAX_UNDO_STEPS:]
        self._redoing.clear()
        return True

    def undo(self) -> None:
        self._go_back(self._undoing, self._redoing)

    def redo(self) -> None:
        self._go_back(self._redoing, self._undoing)

    def _go_back(self, steps: list[_WayBack], opposite_steps: list[_WayBack]) -> None:
        step = steps[-1]
        try:
            for path, versions in step.versions_after.items():
                if _versions_of(path) != versions:
                    raise ChangedElsewhere(f"{path.name} has been changed in another program, and was left as it is.")
            expected = parse_toml(step.text_after, self.folder / THEME_FILE)
            opposite_steps.append(self._make(step.edit, expected, step))
        except ChangedElsewhere:
            steps.pop()  # It could never be taken, and would bar the way to the steps before it.
            raise
        steps.pop()

    def _make(self, edit: Edit, expected: dict[str, Any], going_back: _WayBack | None = None) -> _WayBack:
        if what := why_never_changed(self.folder):
            raise Refused(f"{self.folder.name} is {what}, which is never changed. Make a copy of it.")
        file = TomlFile(self.folder / THEME_FILE, HEADING_DEPTHS)
        before, text = file.data, file.text
        for key in edit.keys:
            if value_at(before, key) != value_at(expected, key):
                raise ChangedElsewhere(f"{'.'.join(key)} has been changed in another program, and was left as it is.")
        keys = edit.keys
        if not going_back and (edit.moves or any(key[0] == "layouts" for key in keys)):
            # Which of an older theme's scenes are classic is worked out from its boxes and art, so settle that first.
            keys = {**keys_to_upgrade(self.folder, before), **keys}
        is_untouched = going_back is not None and text == going_back.text_after
        new_text = going_back.text_before if going_back and is_untouched else file.text_with_changes(keys)
        after = parse_toml(new_text, self.folder / THEME_FILE)

        made: list[Move] = []
        try:
            for move in edit.moves:
                _move(move)
                made.append(move)
            theme = read_theme(self.folder, after)
            file.save(new_text)
        except Refused:
            for move in _reversed(made):
                _move(move)
            raise
        self.own, self.text, self.theme = after, new_text, theme

        opposite = Edit(edit.label, {key: value_at(before, key) for key in edit.keys}, _reversed(made))
        versions = {move.destination: _versions_of(move.destination) for move in made}
        return _WayBack(opposite, text, new_text, versions)


def _reversed(moves: list[Move]) -> tuple[Move, ...]:
    return tuple(Move(move.destination, move.source) for move in reversed(moves))


def _move(move: Move) -> None:
    if move.destination.exists():
        raise ChangedElsewhere(f"Another program has made {move.destination}, which was left as it is.")
    if what := why_never_changed(move.source.parent) or why_never_changed(move.destination.parent):
        raise Refused(f"{move.source.name} is in a folder that links to {what}, which is never changed.")
    try:
        move.destination.parent.mkdir(parents=True, exist_ok=True)
        move.source.rename(move.destination)
    except OSError as error:
        raise Refused(f"{move.source} cannot be moved: {error.strerror}. Close whatever has it open.") from None


def _versions_of(path: Path) -> _FileVersions:
    files = visible_files(path) if path.is_dir() else [path]
    return [(file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.exists()]
