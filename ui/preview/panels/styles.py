"""The Style tab: the theme's colours, fonts and text styles."""

import functools
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import fontpkg
from PySide6.QtGui import QFont

from studio.common.errors import Refused
from studio.common.files.toml_editor import Key
from studio.settings.theme_files import FileKind
from ui.graphics.engine.lettering import load_font
from ui.graphics.theme.fonts import copy_in_its_own_family, names_a_file
from ui.graphics.theme.model import Design, Font
from ui.preview.controls.fields import ChoiceField, ColoursField, Form
from ui.preview.controls.file_drops import ask_for_file
from ui.preview.controls.look import spoken
from ui.preview.controls.while_shown import RefreshWhileShown
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.slots import Slot, SlotKind, subfolder_for
from ui.preview.panels.colours import ColoursSection
from ui.preview.panels.text_style_rows import add_text_style_rows
from ui.widgets import style

_ANOTHER_FILE = ""
_WEIGHTS = dict(
    zip(
        range(100, 1000, 100),
        ("Thin", "Extra light", "Light", "Regular", "Medium", "Semibold", "Bold", "Extra bold", "Black"),
        strict=True,
    )
)


@functools.cache
def _packaged_families() -> list[str]:
    return sorted(family.name for family in fontpkg.families().values())


def _packaged_weights(family: str) -> list[int]:
    """Lists the weights that a packaged family really has."""
    files = [file for file in fontpkg.family(family).files if file.style == "normal"]
    return [
        weight
        for weight in _WEIGHTS
        if any(file.weight == weight or (file.wght_min or 0) <= weight <= (file.wght_max or 0) for file in files)
    ]


class StylePanel(Form):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self._open_theme = open_theme
        self._names: list[list[str]] = []
        self.text_style = "title"  # the one that is being edited
        self.colours: ColoursSection | None = None
        RefreshWhileShown(self, open_theme.changed, self.refresh)

    @property
    def _design(self) -> Design:
        return self._open_theme.theme.design

    def refresh(self) -> None:
        design = self._design
        names = [list(table) for table in (self._open_theme.editor.own.get("colours", {}), design.fonts)]
        if self.text_style not in design.text:
            self.text_style = "title"
        if names != self._names:
            self._names = names
            self.clear_rows()
            self._add_colours()
            self._add_fonts()
            self._add_text_style()
        super().refresh()

    def _change(self, key: Key, value: Any) -> None:
        self._open_theme.change(f"change {'.'.join(key)}", {key: value})

    def _colours(self, read: Callable[[], Any], change: Callable[[list[str]], None]) -> ColoursField:
        return ColoursField(read, change, lambda: self._design.colours)

    def _add_colours(self) -> None:
        opened = [label for label, group in self.colours.groups.items() if group.isChecked()] if self.colours else []
        self.colours = ColoursSection(self._open_theme)
        for label, group in self.colours.groups.items():
            group.setChecked(label in opened)
        self.add_heading("Brand colours")
        self.add_row("", self.colours)
        bands = partial(self._change, ("street", "bands"))
        confetti = partial(self._change, ("finale", "confetti_colours"))
        self.add_row("Band order", self._colours(lambda: self._design.street.bands, bands))
        self.add_row("Confetti", self._colours(lambda: self._design.finale.confetti_colours, confetti))

    def _add_fonts(self) -> None:
        self.add_heading("Fonts")
        for name in self._design.fonts:
            family = ChoiceField(
                partial(lambda name: self._design.fonts[name].family, name),
                partial(self._choose_family, name),
                partial(self._families, name),
                self._sample_font,
            )
            weight = ChoiceField(
                partial(lambda name: self._design.fonts[name].weight, name),
                partial(self._change, ("fonts", name, "weight")),
                partial(self._weights, name),
            )
            self.add_row(spoken(name), family)
            self.add_row("Weight", weight)

    def _families(self, name: str) -> dict[str, str]:
        theme_folder = self._open_theme.theme.folder
        folder = subfolder_for(Slot(SlotKind.FONT, name), theme_folder)
        files = [file for file in sorted(folder.glob("[!.]*")) if FileKind.FONT.includes(file)]
        families = [*_packaged_families(), *(file.relative_to(theme_folder).as_posix() for file in files)]
        families.append(self._design.fonts[name].family)
        labels = {family: Path(family).stem if names_a_file(Font(family=family)) else family for family in families}
        return labels | {_ANOTHER_FILE: "A font file…"}

    def _weights(self, name: str) -> dict[int, str]:
        font = self._design.fonts[name]
        weights = _WEIGHTS if names_a_file(font) else _packaged_weights(font.family)
        return {weight: _WEIGHTS.get(weight, str(weight)) for weight in sorted({*weights, font.weight})}

    def _sample_font(self, family: str) -> QFont:
        if family == _ANOTHER_FILE:
            return style.font(14)
        try:
            if names_a_file(Font(family=family)):
                font = load_font(copy_in_its_own_family(self._open_theme.theme.folder / family, 400), 400)
            else:
                font = load_font(Path(fontpkg.path(family, 400, nearest=True)), 400)
        except Refused:  # Choosing it will say what is wrong with it.
            return style.font(14)
        font.setPixelSize(20)
        return font

    def _choose_family(self, name: str, family: str) -> None:
        if family == _ANOTHER_FILE:
            self.refresh()  # The dialog may be cancelled.
            if path := ask_for_file(self, Slot(SlotKind.FONT, name)):
                self._open_theme.drop({Slot(SlotKind.FONT, name): [path]})
            return
        weight = self._design.fonts[name].weight
        if not names_a_file(Font(family=family)):
            weight = min(_packaged_weights(family), key=lambda other: abs(other - weight), default=weight)
        keys: dict[Key, Any] = {("fonts", name, "family"): family, ("fonts", name, "weight"): weight}
        self._open_theme.change(f"change the {name} font", keys)

    def _add_text_style(self) -> None:
        def choose(name: str) -> None:
            self.text_style = name
            self.refresh()

        def styles() -> dict[str, str]:
            return {name: spoken(name) for name in self._design.text}

        self.add_heading("Text styles")
        self.add_row("Text style", ChoiceField(lambda: self.text_style, choose, styles))
        add_text_style_rows(self, self._open_theme, lambda: self.text_style)
