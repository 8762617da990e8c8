"""Lists what is amiss in a theme's files and layouts. None of it is a fault, or keeps the theme off air."""

from collections.abc import Iterator

from studio.common.files.user_files import read_toml
from studio.common.money import DOLLARS, Currency
from studio.settings.theme_files import THEME_FILE
from ui.graphics.checks.faults import few_of
from ui.graphics.checks.motion_warnings import motion_warnings
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.registry import SCENES
from ui.graphics.theme.model import THEME_FORMAT, Theme
from ui.graphics.theme.sounds import clipping_warning


def theme_warnings(loaded_theme: LoadedTheme, currency: Currency = DOLLARS) -> list[str]:
    theme = loaded_theme.theme
    clipping = [clipping_warning(path) for path in theme.own_sounds.values()]
    missing_letters = [
        *map(loaded_theme.lettering.warning_of_missing_letters, theme.design.captions.values()),
        loaded_theme.lettering.warning_of_missing_sign(currency),
    ]
    of_layouts = (*_classic_unasked(theme), *_unused_boxes(theme), *_off_the_canvas(theme), *motion_warnings(theme))
    warnings = (*loaded_theme.warnings, *clipping, *missing_letters, *of_layouts)
    return [warning for warning in warnings if warning]


def _classic_unasked(theme: Theme) -> Iterator[str]:
    """Warns of the scenes that are classic only because the theme states no format, and so is taken for format 1."""
    own = read_toml(theme.folder / THEME_FILE)
    unasked = {layout: kept for layout, kept in theme.design.classic.items() if layout not in own.get("classic", {})}
    if unasked and "format" not in own:
        scenes = "; ".join(f"{few_of(kept)} in {layout}" for layout, kept in unasked.items())
        yield (
            f"format: {THEME_FILE} has no such line, so the scenes whose boxes or art it changes are in the classic "
            f"arrangement: {scenes}. Begin the file with format = {THEME_FORMAT} for today's arrangement, "
            "or format = 1 to keep the classic."
        )


def _off_the_canvas(theme: Theme) -> Iterator[str]:
    for layout in theme.layouts.values():
        names = set()
        for elements in layout.scenes.values():
            for name, element in elements.items():
                left, top, width, height = element.box
                if not (element.hidden or (-width < left < layout.width and -height < top < layout.height)):
                    names.add(name)
        if names:
            yield (
                f"layouts.{layout.name}: these are outside its {layout.width}x{layout.height} canvas, and cannot be "
                f"seen: {', '.join(sorted(names))}. Move them in, or hide them."
            )


def _unused_boxes(theme: Theme) -> Iterator[str]:
    """Warns of each list of boxes that will not be used. The boxes are counted against the shipped rules."""
    openings = {item.game: item for item in gallery_items() if not (item.moves or item.rules)}
    for layout in theme.layouts.values():
        for game, opening in openings.items():
            for name, parts_of in SCENES[game].parts.items():
                element = layout.elements_of(game).get(name)
                key = f"layouts.{layout.name}.{game}.{name}"
                if element and element.boxes and element.shape != "boxes":
                    yield f'{key}: its list of boxes is not used. Add shape = "boxes", or take the list out.'
                elif element and element.boxes:
                    needed = len(parts_of(theme, read_state(opening.played[0]), element))
                    if len(element.boxes) < needed:
                        yield (
                            f"{key}: it lists {len(element.boxes)} boxes and the game needs {needed}, "
                            "so it is drawn as rows. Add the rest."
                        )
