"""The Element tab: every key of what is selected, or the layout's own when nothing is."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from studio.games.registry import GAMES
from studio.settings.board_settings import MAX_CANVAS_SIDE, MIN_CANVAS_SIDE, SHIPPED_LAYOUTS
from ui.graphics.theme.layouts import TEXT_BLANKS, Element
from ui.preview.controls.fields import (
    ChoiceField,
    ColoursField,
    Form,
    NumberField,
    SliderField,
    TextField,
    TickField,
)
from ui.preview.controls.look import icon_button, quiet_label
from ui.preview.editing.geometry import ACROSS, DOWN, SMALLEST_SIDE, allowed
from ui.preview.editing.layout_editor import LayoutEditor
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Note

_ALIGNMENTS = {
    "left": (ACROSS, 0),
    "centre": (ACROSS, 0.5),
    "right": (ACROSS, 1),
    "top": (DOWN, 0),
    "middle": (DOWN, 0.5),
    "bottom": (DOWN, 1),
}
_DURING = {"always": "Always", "play": "Except in an offer", "offer": "Only in an offer"}
_TEXT_ALIGNMENTS = {"left": "Left", "centre": "Centre", "right": "Right"}
_SHAPES = {
    "ring": "A ring",
    "line": "One line",
    "rows": "Rows",
    "ahead": "Only the sections ahead",
    "boxes": "A box for each section",
}
_HELP = (
    "Click an element in the picture to select it, and drag it or its edges. Shift-click selects several.\n\n"
    "Drop a picture on the canvas to add it, or a clip to make it the backdrop."
)


def _note(text: str) -> Note:
    note = Note()
    note.show_message(text)
    return note


class Inspector(Form):
    def __init__(self, editor: LayoutEditor) -> None:
        super().__init__()
        self._editor = editor
        self._title = Label(size=18, weight=600, elastic=True)
        self._title.setContentsMargins(0, 8, 0, 0)
        self._place = quiet_label(elastic=True)
        self.add_row("", self._title)
        self.add_row("", self._place)
        self._add_layout_rows()
        self._add_box_rows()
        self._add_text_and_picture_rows()
        self._add_street_rows()
        self._add_closing_rows()
        editor.changed.connect(self.refresh)

    def refresh(self) -> None:
        editor = self._editor
        selected = editor.selected
        scene = selected[0].scene if selected else editor.scene
        self._title.setText((editor.selection_label if selected else f"The {editor.layout.name} layout").capitalize())
        self._place.setText(f"{editor.layout.name} · {scene if scene in GAMES else f'{scene} card'}")
        is_removal = bool(selected) and all(map(editor.was_added, selected))
        self.reset.setText("Remove" if is_removal else "Reset to the default")
        self.reset.setEnabled(any(editor.own_keys(target.whole) for target in selected))
        super().refresh()

    @property
    def _element(self) -> Element:
        return self._editor.element(self._editor.selected[0])

    def _any(self) -> bool:
        return bool(self._editor.selected)

    def _one(self, test: Callable[[Element], object]) -> Callable[[], bool]:
        return lambda: len(self._editor.selected) == 1 and bool(test(self._element))

    def _change(self, key: str, value: Any) -> None:
        self._editor.change(f"change the {key} of {self._editor.selection_label}", **{key: value})

    def _choice(self, key: str, choices: Callable[[], Mapping[str, str]]) -> ChoiceField:
        return ChoiceField(lambda: getattr(self._element, key), partial(self._change, key), choices)

    def _add_layout_rows(self) -> None:
        editor = self._editor

        def is_shown() -> bool:
            return not editor.selected

        def canvas() -> list[int]:
            return [editor.layout.width, editor.layout.height]

        def side(axis: int) -> NumberField:
            def change(length: int) -> None:
                sides = canvas()
                sides[axis] = length
                editor.open_theme.change("resize the canvas", {("layouts", editor.layout.name, "canvas"): sides})

            return NumberField(lambda: canvas()[axis], change, MIN_CANVAS_SIDE, MAX_CANVAS_SIDE, " px")

        def remove() -> None:
            name = editor.layout.name
            editor.open_theme.change(f"remove the layout {name}", {("layouts", name): None})

        self.add_heading("Canvas", is_shown)
        self.add_row("Canvas width", side(ACROSS), when=is_shown)
        self.add_row("Canvas height", side(DOWN), when=is_shown)
        self.remove_layout = Button("Remove this layout", remove)
        self.add_row("", self.remove_layout, when=lambda: is_shown() and editor.layout.name not in SHIPPED_LAYOUTS)
        self.add_heading("Designing", is_shown)
        self.add_row("", _note(_HELP), when=is_shown)

    def _add_box_rows(self) -> None:
        editor = self._editor

        def number(index: int, prefix: str) -> NumberField:
            def change(value: int) -> None:
                if editor.selected:
                    bounds = list(editor.selected_bounds)
                    bounds[index] = value
                    editor.place_selection(allowed(*bounds))

            limits = (-MAX_CANVAS_SIDE, 2 * MAX_CANVAS_SIDE) if index < 2 else (SMALLEST_SIDE, MAX_CANVAS_SIDE)
            field = NumberField(lambda: editor.selected_bounds[index], change, *limits)
            field.setPrefix(f"{prefix}   ")
            return field

        def fade(percent: int) -> None:
            changes = {target.whole: {"opacity": percent / 100} for target in editor.selected}
            editor.draft(f"change the opacity of {editor.selection_label}", changes)

        def show(is_visible: bool) -> None:
            editor.change(f"{'show' if is_visible else 'hide'} {editor.selection_label}", hidden=not is_visible)

        def set_opacity(percent: int) -> None:
            fade(percent)
            editor.save_draft()

        self.align_buttons = {
            name: icon_button(name, f"Align {name}: to title safe, or to each other", partial(editor.align, *place))
            for name, place in _ALIGNMENTS.items()
        }
        self.add_heading("Place", self._any)
        self.add_row("Position", number(0, "X"), number(1, "Y"), when=self._any)
        self.add_row("Size", number(2, "W"), number(3, "H"), when=self._any)
        self.add_row("Align", *self.align_buttons.values(), None, when=self._any)
        self.add_heading("Appearance", self._any)
        opacity = SliderField(lambda: round(100 * self._element.opacity), set_opacity, 0, 100, sliding=fade)
        self.add_row("Opacity", opacity, when=self._any)
        self.add_row("Visible", TickField("", lambda: not self._element.hidden, show), when=self._any)
        during = self._choice("during", lambda: _DURING)
        self.add_row("When", during, when=lambda: self._any() and editor.selected[0].scene in GAMES)

    def _add_text_and_picture_rows(self) -> None:
        open_theme = self._editor.open_theme

        def change_words(words: str) -> None:
            if words.strip():
                self._change("text", words)
            else:
                open_theme.refused.emit("A text needs some words. To take it away, press Remove.")

        is_text = self._one(lambda element: element.text)
        words = TextField(lambda: self._element.text, change_words)
        alignment = ChoiceField(
            lambda: self._element.align.replace("center", "centre"),
            partial(self._change, "align"),
            lambda: _TEXT_ALIGNMENTS,
        )
        styles = self._choice("style", lambda: {name: name.replace("_", " ") for name in open_theme.theme.design.text})
        self.add_heading("Text", is_text)
        self.add_row("Words", words, when=is_text)
        self.add_row("Style", styles, when=is_text)
        self.add_row("Alignment", alignment, when=is_text)
        self.add_row("", _note(f"Its height sets its size. It can hold {', '.join(TEXT_BLANKS)}."), when=is_text)

        is_picture = self._one(lambda element: element.picture)
        pictures = self._choice(
            "picture", lambda: {name: name for name in sorted({*open_theme.theme.art, self._element.picture})}
        )
        tint = ColoursField(
            lambda: [self._element.tint] if self._element.tint else [],
            lambda colours: self._change("tint", "".join(colours)),
            lambda: open_theme.theme.design.colours,
            at_most=1,
        )
        self.add_heading("Picture", is_picture)
        self.add_row("Art", pictures, when=is_picture)
        self.add_row("Tint", tint, when=is_picture)

    def _add_street_rows(self) -> None:
        editor = self._editor

        def is_named(*names: str) -> bool:
            return len(editor.selected) == 1 and editor.selected[0].name in names and not self._element.is_own

        def is_street(*shapes: str) -> bool:
            return is_named("street") and self._element.shape in (shapes or _SHAPES)

        def thickness(axis: int) -> NumberField:
            def change(length: int) -> None:
                tile = list(self._element.tile)
                tile[axis] = length
                self._change("tile", tuple(tile))

            return NumberField(lambda: self._element.tile[axis], change, SMALLEST_SIDE, MAX_CANVAS_SIDE, " px")

        rows = NumberField(lambda: self._element.rows, partial(self._change, "rows"), 0, 16)
        rows.setSpecialValueText("As many as fit")
        self.add_heading("Arrangement", lambda: is_named("street", "chests", "ladder"))
        self.add_row("Shape", self._choice("shape", lambda: _SHAPES), when=is_street)
        self.add_row("Rows", rows, when=lambda: is_street("rows") or is_named("chests", "ladder"))
        self.add_row("Sides", thickness(ACROSS), when=lambda: is_street("ring"))
        self.add_row("Top, bottom", thickness(DOWN), when=lambda: is_street("ring"))
        self.add_row("", _note("Click a section in the picture to move it."), when=lambda: is_street("boxes"))

    def _add_closing_rows(self) -> None:
        editor = self._editor

        def link_games(both: bool) -> None:
            editor.both_games = both
            self.refresh()

        self.both_games = TickField("Make my changes in both games", lambda: editor.both_games, link_games)
        self.reset = Button("", editor.reset_selection)
        self.add_heading("Changes", lambda: self._any() or editor.scene in GAMES)
        self.add_row("", self.both_games, when=lambda: editor.scene in GAMES)
        self.add_row("", self.reset, when=self._any)
