"""Finds, reads and checks a theme's folder. Whatever a theme leaves out comes from the default theme."""

import re
import wave
from pathlib import Path
from typing import Any

import fontpkg

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import ASSETS
from studio.common.user_files import check_model, read_toml
from ui.graphics.theme.model import Design, Font, Theme

SHIPPED = ASSETS / "themes"
DEFAULT = SHIPPED / "default"
FILE_NAME = "theme.toml"
MAX_SOUND_SECONDS = 30
ART_SUFFIXES = (".svg", ".png")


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
    art = _find_files(folder, "art", ART_SUFFIXES)
    sounds = _find_files(folder, "sounds", (".wav",))
    for sound in sounds.values():
        _check_sound(sound)
    try:
        _check_names(design, defaults, art)
        _check_colours(design)
        _check_wording(design, defaults)
        fonts = {name: _font_file(name, font, folder) for name, font in design.fonts.items()}
    except Refused as fault:
        raise Refused(f"{path}: {fault}") from None
    recolouring = {default_colour: design.colours[name] for name, default_colour in defaults["colours"].items()}
    return Theme(folder, design, art, sounds, fonts, recolouring)


def _merge(defaults: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(defaults.get(key), dict):
            merged[key] = _merge(defaults[key], value)
        else:
            merged[key] = value
    return merged


def _find_files(folder: Path, subfolder: str, suffixes: tuple[str, ...]) -> dict[str, Path]:
    """The default theme's files by name, each replaced by the theme's own if it has one.

    If two files in one theme have the same name, the one whose suffix comes later in `suffixes` is used.
    """
    found: dict[str, Path] = {}
    for theme in (DEFAULT, folder):
        visible_files = list((theme / subfolder).glob("[!.]*"))
        files = [file for suffix in suffixes for file in visible_files if file.suffix.lower() == suffix]
        for file in files:
            if theme != DEFAULT and file.stem.lower() not in found:
                raise Refused(f"{file}: the board has no {subfolder} of that name. {suggest(file.stem, found)}")
            found[file.stem.lower()] = file
    return found


def _check_sound(path: Path) -> None:
    try:
        with wave.open(str(path)) as sound:
            seconds = sound.getnframes() / max(1, sound.getframerate())
    except (wave.Error, EOFError, OSError):
        raise Refused(f"{path} is not a sound that can be read. Export it again as a 16-bit PCM WAV.") from None
    if seconds > MAX_SOUND_SECONDS:
        raise Refused(f"{path} lasts {seconds:.0f} s. Cut it to {MAX_SOUND_SECONDS} s or less.")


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


def _font_file(name: str, font: Font, folder: Path) -> Path:
    if font.family.lower().endswith((".ttf", ".otf")):
        if not (folder / font.family).is_file():
            raise Refused(f"fonts.{name}.family: there is no {folder / font.family}. Put the font file there.")
        return folder / font.family
    try:
        return Path(fontpkg.path(font.family, font.weight, nearest=True))
    except fontpkg.FontpkgError:
        package = f"fontpkg-{fontpkg.slugify(font.family)}"
        raise Refused(
            f"fonts.{name}.family: {quoted(font.family)} is not installed. "
            f"Run `pip install {package}`, or name a .ttf or .otf file in the theme's folder."
        ) from None
