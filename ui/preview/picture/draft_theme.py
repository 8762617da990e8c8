"""Lets the picture play a motion that has only just been changed, before the theme has been loaded again."""

from dataclasses import replace

from ui.graphics.engine.draw_list import DrawListBuilder
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Timings


def timings_with(loaded_theme: LoadedTheme, layout: Layout) -> Timings:
    """Gives a theme's timings as they would be with this version of one of its layouts."""
    theme = loaded_theme.theme
    return theme.design.timings.with_motions((theme.layouts | {layout.name: layout}).values())


class DraftTheme(LoadedTheme):
    """A loaded theme with other timings. It shares that theme's art and fonts, so nothing is read or drawn again."""

    def __init__(self, base: LoadedTheme, timings: Timings) -> None:
        self.artwork, self.lettering = base.artwork, base.lettering
        self.theme = replace(base.theme, design=base.theme.design.model_copy(update={"timings": timings}))
        self.draw_list_builder = DrawListBuilder(
            self.theme, self.lettering.split_amount, self.lettering.width_of, self.artwork.pictures
        )
