"""Finds, reads and checks a theme's folder. Whatever a theme leaves out comes from the default theme."""

import contextlib
import functools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from studio.common.errors import DamagedFile, Refused, quoted, suggest
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.toml_editor import KeyChanges, data_with_changes
from studio.common.files.user_files import check_model, read_toml
from studio.common.money import BLANK, DOLLARS, Currency
from studio.settings.theme_files import DEFAULT, THEME_FILE, FileKind
from ui.graphics.theme.art_files import OPTIONAL_ART, find_art
from ui.graphics.theme.captions import CAPTIONS, with_stand_ins
from ui.graphics.theme.files import find_files, name_in, name_of
from ui.graphics.theme.fonts import copy_in_its_own_family, font_file, names_a_file
from ui.graphics.theme.layouts import TEXT_BLANKS, Element, Layout, read_layouts
from ui.graphics.theme.model import Design, Frame, TextStyle, Theme
from ui.graphics.theme.palette import is_hex, palette_of, refuse_misplaced_roles
from ui.graphics.theme.retiming import retimed
from ui.graphics.theme.sounds import playable_sound
from ui.graphics.theme.upgrade import upgrade_of


def read_theme(folder: Path, own: dict[str, Any] | None = None) -> Theme:
    """Reads and checks the theme in `folder`.

    `own` stands in for the folder's theme.toml, so that a change to it can be tried before it is saved.
    """
    path = folder / THEME_FILE
    defaults = _defaults()
    if own is None or folder == DEFAULT:
        own = defaults if folder == DEFAULT else retry_while_busy(lambda: read_toml(path))
    with _naming(path):
        refuse_misplaced_roles(own)
        if upgrade := keys_to_upgrade(folder, own):
            own = data_with_changes(own, upgrade)
    if own is not defaults and isinstance(own.get("captions"), dict):
        own = own | {"captions": with_stand_ins(own["captions"])}
    tables = _merge(defaults, own) | {"layouts": own.get("layouts", {})}
    for optional in ("brand", "currency"):
        if tables.get(optional) == {}:  # as the preview leaves it when its keys are taken out
            del tables[optional]
    design = check_model(Design, tables, path)
    with _naming(path):
        design = design.model_copy(update={"colours": palette_of(design, own), "text": _text_styles(design, own)})
        own_layouts = {} if own is defaults else design.layouts
        default_layouts = retimed(defaults["layouts"], defaults["timings"], design.timings)
        layouts = read_layouts(default_layouts, own_layouts, _classic()["layouts"], design.classic)
    own_elements = {key: element for layout in layouts.values() for key, element in layout.own_elements().items()}
    likes = {name: own_layouts.get(name, {}).get("like") for name in layouts}
    own_pictures = [element.picture for element in own_elements.values() if element.picture]
    art, own_art, videos, art_keys = find_art(folder, likes, own_pictures, design)
    own_sounds, unused_sounds = find_files(folder, FileKind.SOUND, default_sounds())
    timings = design.timings.with_motions(layouts.values()).with_stings(videos.used, art_keys)
    design = design.model_copy(update={"timings": timings})
    sounds = default_sounds() | _convert_sounds(own_sounds, unused_sounds)
    with _naming(path):
        _check_names(design, defaults, art, layouts)
        _check_sound_levels(design, sounds)
        _check_colours(design, own_elements)
        _check_wording(design)
        _check_own_elements(design, own_elements, art)
        font_files = {name: font_file(name, font, folder) for name, font in design.fonts.items()}
    faces = {
        name: copy_in_its_own_family(font_files[name], font.weight) if names_a_file(font) else font_files[name]
        for name, font in design.fonts.items()
    }
    return Theme(
        folder=folder,
        design=design,
        layouts=layouts,
        art=art,
        own_art=own_art,
        art_keys_by_layout=art_keys,
        videos=videos.used,
        video_faults=videos.faults,
        sounds=sounds,
        own_sounds=own_sounds,
        font_files=font_files,
        faces=faces,
        unused_files=videos.unused | unused_sounds,
        currency=Currency.model_construct(**design.currency.model_dump()) if design.currency else DOLLARS,
    )


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refused as fault:
        raise Refused(f"{path}: {fault}") from None


def _defaults() -> dict[str, Any]:
    """Gives the default theme's tables, which must not be changed. They are read again only after a save."""
    files = (DEFAULT / THEME_FILE, *sorted((DEFAULT / "layouts").glob("*.toml")))
    return _read_defaults(files, max(file.stat().st_mtime_ns for file in files))


@functools.lru_cache(maxsize=1)
def _read_defaults(files: tuple[Path, ...], saved_at: int) -> dict[str, Any]:
    return functools.reduce(_merge, map(read_toml, files))


@functools.cache
def _classic() -> dict[str, Any]:
    return read_toml(DEFAULT / "classic.toml")


def keys_to_upgrade(folder: Path, own: dict[str, Any]) -> KeyChanges:
    """Gives the keys that bring the theme in `folder`, whose theme.toml says `own`, up to today's format."""
    art = {name_of(file) for file in folder.glob("[aA][rR][tT]/*") if FileKind.PICTURE.includes(file)}
    return upgrade_of(own, art, _defaults(), _classic())


def default_frames() -> dict[str, Frame]:
    return {name: Frame(**frame) for name, frame in _defaults()["frames"].items()}


def _text_styles(design: Design, own: dict[str, Any]) -> dict[str, TextStyle]:
    """Gives the text styles. The lockup follows a theme's titles, in whatever the theme does not say of the lockup."""
    said = {name: set(own.get("text", {}).get(name, ())) for name in ("title", "lockup")}
    followed = (said["title"] - said["lockup"]) & {"font", "fill", "edge", "capitals", "scale"}
    lockup = design.text["lockup"].model_copy(update={key: getattr(design.text["title"], key) for key in followed})
    return design.text | {"lockup": lockup}


def _merge(defaults: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(defaults.get(key), dict):
            merged[key] = _merge(defaults[key], value)
        else:
            merged[key] = value
    return merged


def default_sounds() -> dict[str, Path]:
    return {
        file.stem: file for file in sorted((DEFAULT / FileKind.SOUND.folder).iterdir()) if FileKind.SOUND.includes(file)
    }


def _convert_sounds(own_sounds: dict[str, Path], unused: dict[Path, str]) -> dict[str, Path]:
    """Gives the playable copy of each of a theme's own sounds.

    One that cannot be read is refused if it is a WAV that is not merely cut short. Any other moves to `unused`, so
    that a theme which was stored with such a file still opens.
    """
    playable = {}
    for name, path in list(own_sounds.items()):
        try:
            playable[name] = path if path.is_relative_to(DEFAULT) else playable_sound(path)
        except Refused as fault:
            if path.suffix.lower() == ".wav" and not isinstance(fault, DamagedFile):
                raise
            unused[own_sounds.pop(name)] = f"{fault} The default's is used instead."
    return playable


def _check_names(design: Design, defaults: dict[str, Any], art: dict[str, Path], layouts: dict[str, Layout]) -> None:
    styles_in_use = {
        element.style for layout in layouts.values() for scene in layout.scenes.values() for element in scene.values()
    }
    styles = [*defaults["text"], *(style for style in design.text if style in styles_in_use)]
    tables = {"text": styles, "captions": CAPTIONS, "offsets": layouts, "frames": dict.fromkeys(map(name_in, art))}
    for table, known in tables.items():
        for key in getattr(design, table):
            if key not in known:
                raise Refused(f"{table}.{key}: no such key. {suggest(key, known)}")
    for style_name in sorted(styles_in_use - {"", *design.text}):
        raise Refused(f"layouts: the style {quoted(style_name)} is not in [text]. {suggest(style_name, design.text)}")
    for name, style in design.text.items():
        if style.font not in design.fonts:
            raise Refused(
                f"text.{name}.font: {quoted(style.font)} is not in [fonts]. {suggest(style.font, design.fonts)}"
            )


def _check_sound_levels(design: Design, sounds: dict[str, Path]) -> None:
    for name in design.sound.levels:
        if name not in sounds:
            raise Refused(f"sound.levels.{name}: the board has no sound of that name. {suggest(name, sounds)}")


def _check_colours(design: Design, own_elements: dict[str, Element]) -> None:
    uses = {"street.bands": design.street.bands, "finale.confetti_colours": design.finale.confetti_colours}
    for name, style in design.text.items():
        uses[f"text.{name}.fill"] = style.fill
        if style.edge:
            uses[f"text.{name}.edge"] = (style.edge,)
    uses |= {f"{key}.tint": (element.tint,) for key, element in own_elements.items() if element.tint}
    for key, values in uses.items():
        for value in values:
            if not is_hex(value) and value not in design.colours:
                raise Refused(
                    f'{key}: {quoted(value)} is not "#rrggbb", a role or in [colours]. {suggest(value, design.colours)}'
                )


def _check_wording(design: Design) -> None:
    for key, wording in design.captions.items():
        caption = CAPTIONS[key]
        _check_blanks(f"captions.{key}", wording, [f"{{{blank}}}" for blank in caption.blanks])
        if wording.count(f"{{{caption.figure}}}") > 1:
            raise Refused(f"captions.{key}: {quoted(wording)} has {{{caption.figure}}} twice. Take one out.")
    if design.currency:
        _check_blanks("currency.pattern", design.currency.pattern, [BLANK])
        if BLANK not in design.currency.pattern:
            raise Refused("currency.pattern: it does not show the amount. Put {amount} in it.")


def _check_own_elements(design: Design, own_elements: dict[str, Element], art: dict[str, Path]) -> None:
    pictures = {*map(name_in, art), *OPTIONAL_ART}
    for key, element in own_elements.items():
        _check_blanks(f"{key}.text", element.text, TEXT_BLANKS)
        if element.picture and element.picture not in pictures:
            name = Path(element.picture).stem
            if name in art:
                raise Refused(f'{key}.picture: leave out the folder and the ending. Write picture = "{name}".')
            raise Refused(
                f"{key}.picture: there is no art/{name}.png or .svg. Put the file there, "
                "and name it here without its ending."
            )


def _check_blanks(key: str, wording: str, allowed: Sequence[str]) -> None:
    """Refuses a wording that has a stray brace, or a {blank} that is not allowed."""
    used = re.findall(r"{\w+}|[{}]", wording)
    if set(used) - set(allowed):
        cure = f"Use only {' and '.join(allowed)}." if allowed else "Take the braces out."
        raise Refused(f"{key}: {quoted(wording)} has a {{blank}} that cannot be filled in. {cure}")
