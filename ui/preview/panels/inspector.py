"""The Element tab: every key of what is selected, or the layout's own when nothing is."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from studio.common.text import listed
from studio.games.registry import GAMES
from studio.settings.board_settings import MAX_CANVAS_SIDE
from ui.graphics.theme.art_files import OPTIONAL_ART
from ui.graphics.theme.files import name_in
from ui.graphics.theme.layouts import CARDS, TEXT_BLANKS, Element
from ui.graphics.theme.model import Frame
from ui.preview.controls.fields import (
    ButtonField,
    ChoiceField,
    ColoursField,
    Form,
    NoteField,
    NumberField,
    SliderField,
    TextField,
    TickField,
    limits_of,
)
from ui.preview.controls.file_drops import ask_for_file
from ui.preview.controls.look import icon_button, note, quiet_label, spoken
from ui.preview.editing.geometry import ACROSS, DOWN, SMALLEST_SIDE, allowed
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.editing.on_screen import OnScreen
from ui.preview.editing.removing import own_keys, reset_selection, was_added
from ui.preview.editing.shape_advice import Advice, advice_on_shape
from ui.preview.editing.slots import slot_in_use
from ui.preview.panels.layout_rows import add_layout_rows
from ui.preview.panels.text_style_rows import add_text_style_rows
from ui.widgets.basic import Label
from ui.widgets.controls import Button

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
    "street": {
        "seafront": "A seafront",
        "ring": "A ring",
        "line": "One line",
        "rows": "Rows",
        "ahead": "Only the sections ahead",
        "boxes": "A box for each section",
    },
    "chests": {"rows": "Rows", "line": "One line", "boxes": "A box for each chest"},
    "ladder": {"rows": "Rows", "line": "One line"},
}
_FIRST_CORNER = 32
_HAVE_ROWS = ("winners", *_SHAPES)


class _TextKeys(NamedTuple):
    """What the selected element does with text."""

    styles: Sequence[str] = ()
    takes_style: bool = False
    takes_alignment: bool = False


class Inspector(Form):
    def __init__(self, editor: LayoutEditor) -> None:
        super().__init__()
        self._editor = editor
        self._text_keys = _TextKeys()
        self._text_keys_are_for: tuple[OnScreen | None, list[Target]] = (None, [])
        self._chosen_style = ""
        self._showing: tuple[str, list[Target]] = ("", [])
        self._title = Label(size=18, weight=600, elastic=True)
        self._title.setContentsMargins(0, 8, 0, 0)
        self._place = quiet_label(elastic=True)
        self.add_row("", self._title)
        self.add_row("", self._place)
        self._add_scope_row()
        add_layout_rows(self, editor)
        self._add_box_rows()
        self._add_arrangement_rows()
        self._add_picture_rows()
        self._add_text_rows()
        self.reset = Button("", partial(reset_selection, editor))
        self.add_heading("Start again", self._has_selection)
        self.add_row("", self.reset, when=self._has_selection)
        editor.changed.connect(self.refresh)

    def refresh(self) -> None:
        editor = self._editor
        selected = editor.selected
        scene = self._scene
        self._title.setText(spoken(editor.selection_label if selected else f"The {editor.layout.name} layout"))
        place = f"the {scene} card" if scene in CARDS else spoken(scene)
        self._place.setText(f"In {place}, on the {editor.layout.name} layout" if selected else f"Showing {place}")
        is_removal = bool(selected) and all(was_added(editor, target) for target in selected)
        self.reset.setText("Remove" if is_removal else "Reset to the default")
        self._find_text_keys()
        if (editor.layout.name, selected) != self._showing:
            self._showing = editor.layout.name, selected
            self.verticalScrollBar().setValue(0)
        self.reset.setEnabled(any(own_keys(editor, target.whole) for target in selected))
        super().refresh()

    def _find_text_keys(self) -> None:
        editor = self._editor
        picture, selected = editor.on_screen, editor.selected
        if (picture, selected) == self._text_keys_are_for:
            return
        self._text_keys_are_for = picture, selected
        self._text_keys = _TextKeys()
        if picture and len(selected) == 1 and selected[0].name in picture.stage.layout.elements_of(selected[0].scene):
            scene, name, _ = selected[0]
            self._text_keys = _TextKeys(
                picture.text_styles(scene, name),
                picture.takes_notice_of(scene, name, "style", "title", "label"),
                picture.takes_notice_of(scene, name, "align", "left", "right"),
            )

    def _styles_in_use(self) -> list[str]:
        if len(self._editor.selected) != 1:
            return []
        return [self._element.style or "caption"] if self._element.text else list(self._text_keys.styles)

    def _style_to_edit(self) -> str:
        styles = self._styles_in_use()
        return self._chosen_style if self._chosen_style in styles else next(iter(styles), "")

    @property
    def _scene(self) -> str:
        return self._editor.selected[0].scene if self._editor.selected else self._editor.scene

    @property
    def _element(self) -> Element:
        return self._editor.element(self._editor.selected[0])

    def _has_selection(self) -> bool:
        return bool(self._editor.selected)

    def _when_one_selected(self, test: Callable[[Element], object]) -> Callable[[], bool]:
        return lambda: len(self._editor.selected) == 1 and bool(test(self._element))

    def _change(self, key: str, value: Any) -> None:
        self._editor.change(f"change the {key} of {self._editor.selection_label}", **{key: value})

    def _choice(self, key: str, choices: Callable[[], Mapping[str, str]]) -> ChoiceField:
        return ChoiceField(lambda: getattr(self._element, key), partial(self._change, key), choices)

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
        self.add_heading("Place", self._has_selection)
        self.add_row("Position", number(0, "X"), number(1, "Y"), when=self._has_selection)
        self.add_row("Size", number(2, "W"), number(3, "H"), when=self._has_selection)
        self.add_row("Align", *self.align_buttons.values(), None, when=self._has_selection)
        self._add_carrying_rows()
        self.add_heading("Appearance", self._has_selection)
        opacity = SliderField(lambda: round(100 * self._element.opacity), set_opacity, 0, 100, sliding=fade)
        self.add_row("Opacity", opacity, when=self._has_selection)
        self.add_row("Visible", TickField("", lambda: not self._element.hidden, show), when=self._has_selection)
        during = self._choice("during", lambda: _DURING)
        self.add_row("When", during, when=lambda: self._has_selection() and self._scene in GAMES)

    def _add_carrying_rows(self) -> None:
        editor = self._editor

        def carry(carries: bool) -> None:
            editor.carries = carries
            editor.changed.emit()

        def out_of_sight() -> str:
            names = [rider.name.replace("_", " ") for rider in editor.carried if not editor.is_in_sight(rider)]
            return f"That includes what is out of sight now: {listed(names)}." if names else ""

        self.carries = TickField("Take along what sits on it", lambda: editor.carries, carry)
        self.carries.setToolTip("Or hold Alt to move it alone")
        self.out_of_sight = NoteField(out_of_sight)
        self.add_row("", self.carries, when=lambda: bool(editor.riders))
        self.add_row("", self.out_of_sight, when=lambda: bool(out_of_sight()))

    def _add_text_rows(self) -> None:
        open_theme = self._editor.open_theme

        def change_words(words: str) -> None:
            if words.strip():
                self._change("text", words)
            else:
                open_theme.refused.emit("A text needs some words. To take it away, press Remove.")

        is_text = self._when_one_selected(lambda element: element.text)
        words = TextField(lambda: self._element.text, change_words)
        alignment = ChoiceField(
            lambda: self._element.align.replace("center", "centre"),
            partial(self._change, "align"),
            lambda: _TEXT_ALIGNMENTS,
        )

        def every_style() -> dict[str, str]:
            return {"": "Its usual one"} | {name: spoken(name) for name in open_theme.theme.design.text}

        def choose_style(name: str) -> None:
            self._chosen_style = name
            self.refresh()

        def is_shared() -> bool:
            return self._style_to_edit() in open_theme.editor.default.design.text

        takes_style = self._when_one_selected(lambda element: element.text or self._text_keys.takes_style)
        takes_alignment = self._when_one_selected(lambda element: element.text or self._text_keys.takes_alignment)
        used = ChoiceField(
            self._style_to_edit, choose_style, lambda: {name: spoken(name) for name in self._styles_in_use()}
        )
        self.add_heading("Text", lambda: takes_style() or takes_alignment())
        self.add_row("Words", words, when=is_text)
        self.add_row("", note(f"It can hold {', '.join(TEXT_BLANKS)}."), when=is_text)
        self.add_row("Alignment", alignment, when=takes_alignment)
        self.add_row("Style", self._choice("style", every_style), when=takes_style)
        self.add_heading("Lettering", lambda: bool(self._style_to_edit()))
        self.add_row("All text in", used, when=is_shared)
        add_text_style_rows(self, open_theme, self._style_to_edit)

    def _add_picture_rows(self) -> None:
        open_theme = self._editor.open_theme

        def takes_tint(element: Element) -> bool:
            on_screen = self._editor.on_screen
            key = open_theme.theme.in_layout(self._editor.layout.name).key_of(element.picture)
            picture = on_screen.loaded_theme.artwork.pictures.get(key) if on_screen else None
            return picture is not None and picture.takes_tint

        def ask_for_another() -> None:
            slot = slot_in_use(self._element.picture, open_theme.theme, self._editor.layout.name)
            if path := ask_for_file(self, slot):
                open_theme.drop({slot: [path]})

        def frame() -> Frame | None:
            return open_theme.theme.design.frames.get(self._element.picture)

        def change_frame(value: Any, *key: str) -> None:
            name = self._element.picture
            open_theme.change(f"change how {name} stretches", {("frames", name, *key): value})

        def frame_number(key: str) -> NumberField:
            lowest, highest = map(int, limits_of(Frame.model_fields[key]))
            return NumberField(
                lambda: getattr(frame(), key), lambda size: change_frame(size, key), lowest, highest, " px"
            )

        def may_be_a_frame(element: Element) -> bool:
            return element.picture not in ("", *OPTIONAL_ART, *open_theme.editor.default.art)

        self.stretches = TickField(
            "Stretch it, and keep its corners",
            lambda: frame() is not None,
            lambda is_frame: change_frame({"corner": _FIRST_CORNER} if is_frame else None),
        )
        is_frame = self._when_one_selected(lambda element: frame())
        is_picture = self._when_one_selected(lambda element: element.picture)
        pictures = self._choice(
            "picture",
            lambda: {name: name for name in sorted({*map(name_in, open_theme.theme.art), self._element.picture})},
        )
        tint = ColoursField(
            lambda: [self._element.tint] if self._element.tint else [],
            lambda colours: self._change("tint", "".join(colours)),
            lambda: open_theme.theme.design.colours,
            at_most=1,
        )
        self.add_heading("Picture", is_picture)
        self.add_row("Art", pictures, when=is_picture)
        self.add_row("Tint", tint, when=self._when_one_selected(takes_tint))
        self.add_row("", self.stretches, when=self._when_one_selected(may_be_a_frame))
        self.add_row("Corners", frame_number("corner"), when=is_frame)
        self.add_row("Its shadow", frame_number("bleed"), when=is_frame)
        self.add_row("", Button("Replace its file…", ask_for_another), when=is_picture)

    def _add_arrangement_rows(self) -> None:
        editor = self._editor

        def name() -> str:
            return editor.selected[0].name if len(editor.selected) == 1 and not self._element.is_own else ""

        def shape() -> str:
            """Gives the shape in which the selected element is drawn: rows, if it lacks the one that it names."""
            if name() not in _HAVE_ROWS:
                return ""
            return self._element.shape if self._element.shape in _SHAPES.get(name(), ()) else "rows"

        def change_shape(new_shape: str) -> None:
            """Changes the selected element's shape. A box for each part starts where that part is now."""
            values: dict[str, Any] = {"shape": new_shape}
            if new_shape == "boxes" and shape() != "boxes" and editor.on_screen:
                values["boxes"] = editor.on_screen.boxes_of_parts(editor.selected[0].scene, name(), self._element)
            editor.change(f"change the shape of {name()}", **values)

        def thickness(axis: int) -> NumberField:
            def change(length: int) -> None:
                tile = list(self._element.tile)
                tile[axis] = length
                self._change("tile", tuple(tile))

            return NumberField(lambda: self._element.tile[axis], change, SMALLEST_SIDE, MAX_CANVAS_SIDE, " px")

        def advice() -> Advice:
            found = None
            if editor.on_screen and name() in _SHAPES:
                found = advice_on_shape(editor.on_screen, self._scene, name(), self._element)
            return found or Advice("")

        self.shape_advice = NoteField(lambda: advice().text, is_warning=True)
        self.cure_shape = ButtonField(lambda: advice().cure, lambda: editor.change(f"fit {name()}", **advice().values))
        rows = NumberField(lambda: self._element.rows, partial(self._change, "rows"), 0, 16)
        rows.setSpecialValueText("As many as fit")
        shapes = ChoiceField(shape, change_shape, lambda: _SHAPES[name()])
        self.add_heading("Arrangement", lambda: bool(shape()))
        self.add_row("Shape", shapes, when=lambda: name() in _SHAPES)
        self.add_row("", self.shape_advice, when=lambda: bool(advice().text))
        self.add_row("", self.cure_shape, when=lambda: bool(advice().cure))
        self.add_row("Rows", rows, when=lambda: shape() == "rows")
        self.add_row("Sides", thickness(ACROSS), when=lambda: shape() == "ring")
        self.add_row("Top, bottom", thickness(DOWN), when=lambda: shape() == "ring")
        self.add_row("", note("Click one in the picture to move it."), when=lambda: shape() == "boxes")

    def _add_scope_row(self) -> None:
        editor = self._editor

        def link_games(both: bool) -> None:
            editor.both_games = both
            self.refresh()

        self.both_games = TickField("Make my changes in both games", lambda: editor.both_games, link_games)
        self.add_row("", self.both_games, when=lambda: self._scene in GAMES)
