"""Finds, reads and checks a theme's folder. Whatever a theme leaves out comes from the default theme."""

import functools
import re
from pathlib import Path
from typing import Any

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import ASSETS
from studio.common.user_files import check_model, read_toml
from ui.graphics.theme.files import ART, SOUNDS, FileKind, find_files
from ui.graphics.theme.fonts import copy_in_its_own_family, font_file, names_a_file
from ui.graphics.theme.model import Design, Frame, Theme
from ui.graphics.theme.sounds import playable_sound

SHIPPED = ASSETS / "themes"
DEFAULT = SHIPPED / "default"
FILE_NAME = "theme.toml"


def find_theme(name: str, beside: Path = Path()) -> Path:
    """A theme's folder, from a path or a shipped theme's name."""
    for folder in (beside / name, SHIPPED / name.strip().lower()):
        if folder.name == FILE_NAME and folder.is_file():
            return folder.parent
        if (folder / FILE_NAME).is_file():
            return folder
    shipped = ", ".join(sorted(folder.name for folder in SHIPPED.iterdir()))
    raise Refused(f"There is no theme at {beside / name}. Give a folder with a {FILE_NAME}, or one of: {shipped}.")


def read_theme(folder: Path) -> Theme:
    path = folder / FILE_NAME
    defaults = read_toml(DEFAULT / FILE_NAME)
    design = check_model(Design, _merge(defaults, read_toml(path)), path)
    default_art = _default_files(ART)
    default_sounds = _default_files(SOUNDS)
    own_art, unused_art = find_files(folder, ART, default_art)
    own_sounds, unused_sounds = find_files(folder, SOUNDS, default_sounds)
    art = default_art | own_art
    sounds = default_sounds | _convert_sounds(own_sounds, unused_sounds)
    try:
        _check_names(design, defaults, art)
        _check_colours(design)
        _check_wording(design, defaults)
        font_files = {name: font_file(name, font, folder) for name, font in design.fonts.items()}
    except Refused as fault:
        raise Refused(f"{path}: {fault}") from None
    faces = {
        name: copy_in_its_own_family(font_files[name], font.weight) if names_a_file(font) else font_files[name]
        for name, font in design.fonts.items()
    }
    recolouring = {default_colour: design.colours[name] for name, default_colour in defaults["colours"].items()}
    return Theme(
        folder, design, art, sounds, own_sounds, font_files, faces, recolouring, unused_files=unused_art | unused_sounds
    )


@functools.cache
def default_frames() -> dict[str, Frame]:
    return {name: Frame(**frame) for name, frame in read_toml(DEFAULT / FILE_NAME)["frames"].items()}


def _merge(defaults: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(defaults.get(key), dict):
            merged[key] = _merge(defaults[key], value)
        else:
            merged[key] = value
    return merged


def _default_files(kind: FileKind) -> dict[str, Path]:
    return {file.stem: file for file in sorted((DEFAULT / kind.folder).iterdir()) if file.suffix in kind.suffixes}


def _convert_sounds(own_sounds: dict[str, Path], unused: dict[Path, str]) -> dict[str, Path]:
    """The playable copy of each. One that cannot be read is refused if it is a WAV, and otherwise moves to `unused`.

    That is so that a theme which was stored with a broken file of another kind still opens.
    """
    playable = {}
    for name, path in list(own_sounds.items()):
        try:
            playable[name] = path if path.is_relative_to(DEFAULT) else playable_sound(path)
        except Refused as fault:
            if path.suffix.lower() == ".wav":
                raise
            unused[own_sounds.pop(name)] = f"{fault} The default's is used instead."
    return playable


def _check_names(design: Design, defaults: dict[str, Any], art: dict[str, Path]) -> None:
    tables = {"text": defaults["text"], "captions": defaults["captions"], "offsets": defaults["offsets"], "frames": art}
    for table, known in tables.items():
        for key in getattr(design, table):
            if key not in known:
                raise Refused(f"{table}.{key}: no such key. {suggest(key, known)}")
    for name, style in design.text.items():
        if style.font not in design.fonts:
            raise Refused(
                f"text.{name}.font: {quoted(style.font)} is not in [fonts]. {suggest(style.font, design.fonts)}"
            )


def _check_colours(design: Design) -> None:
    for name, value in design.colours.items():
        if not _is_hex(value):
            raise Refused(f'colours.{name}: {quoted(value)} is not a colour. Write it as "#rrggbb".')
    uses = {"street.bands": design.street.bands, "finale.confetti_colours": design.finale.confetti_colours}
    for name, style in design.text.items():
        uses[f"text.{name}.fill"] = style.fill
        if style.edge:
            uses[f"text.{name}.edge"] = (style.edge,)
    for key, values in uses.items():
        for value in values:
            if not _is_hex(value) and value not in design.colours:
                raise Refused(
                    f'{key}: {quoted(value)} is not "#rrggbb" or in [colours]. {suggest(value, design.colours)}'
                )


def _is_hex(value: str) -> bool:
    return re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", value) is not None


def _check_wording(design: Design, defaults: dict[str, Any]) -> None:
    for key, caption in design.captions.items():
        _check_blanks(f"captions.{key}", caption, defaults["captions"][key])
    _check_blanks("currency.pattern", design.currency.pattern, "{amount}")
    if "{amount}" not in design.currency.pattern:
        raise Refused("currency.pattern: it does not show the amount. Put {amount} in it.")


def _check_blanks(key: str, wording: str, default_wording: str) -> None:
    """A wording may use only the {blanks} that the default one has, and no stray braces."""
    allowed = re.findall(r"{\w+}", default_wording)
    used = re.findall(r"{\w+}|[{}]", wording)
    if set(used) - set(allowed):
        cure = f"Use only {' and '.join(allowed)}." if allowed else "Take the braces out."
        raise Refused(f"{key}: {quoted(wording)} has a {{blank}} that cannot be filled in. {cure}")
