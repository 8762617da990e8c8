"""The rows that edit one text style. Both the Style tab and the Element tab have them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ui.preview.controls.fields import ChoiceField, ColoursField, Form, SliderField, TickField
from ui.preview.controls.look import spoken
from ui.preview.editing.open_theme import OpenTheme

_SLIDERS = {  # Each is a percentage, between the limits that theme.toml has.
    "Scale": ("scale", 25, 300),
    "Tracking": ("tracking", -10, 50),
    "Depth": ("depth", 0, 20),
    "Shadow": ("shadow", 0, 100),
}


def add_text_style_rows(form: Form, open_theme: OpenTheme, style_name: Callable[[], str]) -> None:
    """Adds the rows to `form`. They are shown while `style_name` gives one of the theme's styles."""

    def is_shown() -> bool:
        return style_name() in open_theme.theme.design.text

    def read(key: str) -> Any:
        return getattr(open_theme.theme.design.text[style_name()], key)

    def change(key: str, value: Any) -> None:
        if is_shown():
            open_theme.change(f"change the {key} of the {style_name()} style", {("text", style_name(), key): value})

    def palette() -> dict[str, str]:
        return open_theme.theme.design.colours

    def fonts() -> dict[str, str]:
        design = open_theme.theme.design
        return {name: f"{spoken(name)}: {font.family.rpartition('/')[2]}" for name, font in design.fonts.items()}

    def slider(key: str, lowest: int, highest: int) -> SliderField:
        return SliderField(lambda: round(100 * read(key)), lambda value: change(key, value / 100), lowest, highest)

    edge = ColoursField(lambda: read("edge").split(), lambda colours: change("edge", "".join(colours)), palette, 1)
    form.add_row("Font", ChoiceField(partial(read, "font"), partial(change, "font"), fonts), when=is_shown)
    form.add_row("Fill", ColoursField(partial(read, "fill"), partial(change, "fill"), palette), when=is_shown)
    form.add_row("Edge", edge, when=is_shown)
    for label, (key, lowest, highest) in _SLIDERS.items():
        form.add_row(label, slider(key, lowest, highest), when=is_shown)
    form.add_row("Capitals", TickField("", partial(read, "capitals"), partial(change, "capitals")), when=is_shown)
