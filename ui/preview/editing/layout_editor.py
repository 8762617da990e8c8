"""The layout that is on screen: which elements it shows, which are selected, and the changes made to them.

A drag, a slider or a held arrow key makes dozens of changes a second. Those go into a *draft*, which the picture shows
at once. The draft becomes one edit, and one step to undo, when the mouse is let go or the keys pause.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from studio.common.files.toml_editor import Key, KeyChanges
from studio.common.text import counted
from studio.games.registry import GAMES
from ui.graphics.checks.text_fit import TITLE_SAFE_SHARE
from ui.graphics.theme.layouts import EVERY_GAME, Element, Layout, Rectangle
from ui.graphics.theme.motions import Motion
from ui.preview.editing import geometry
from ui.preview.editing.carrying import sitting_on
from ui.preview.editing.motions import writing_motion
from ui.preview.editing.on_screen import OnScreen
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.stacking import layers_for
from ui.preview.editing.theme_editor import as_toml

_SAVE_AFTER_MS = 400


class Target(NamedTuple):
    scene: str
    name: str
    section: int | None = None  # one of the element's `boxes`, or None for the element itself

    @property
    def whole(self) -> "Target":
        return Target(self.scene, self.name)

    @property
    def label(self) -> str:
        return self.name if self.section is None else f"{self.name}, box {self.section + 1}"


Changes = Mapping[Target, Mapping[str, Any]]
"""For each whole element, the new values of some of its keys."""


class LayoutEditor(QObject):
    changed = Signal()  # The layout, its draft, what is shown or what is selected may have changed.
    selection_changed = Signal()
    words_wanted = Signal()  # The selected text is about to be typed.

    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__(open_theme)
        self.open_theme = open_theme
        self.layout: Layout = open_theme.theme.layout("full")  # with the draft
        self.shown: list[Target] = []  # from back to front
        self.scene = EVERY_GAME  # the one that gets new elements
        self.on_screen: OnScreen | None = None  # the picture when it was last still
        self._undrawn: set[Target] = set()
        self.both_games = False  # whether a change to one game's element is made to the other's too
        self.carries = True  # whether a panel that is moved takes along what sits on it
        self.saved = self.layout  # without it
        self.picked: list[Target] = []  # what was last selected, in the picture or not
        self._draft: dict[Target, dict[str, Any]] = {}
        self._draft_label = ""
        self._pause = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._pause.timeout.connect(self.save_draft)
        open_theme.settling.connect(self.save_draft)
        open_theme.changed.connect(self._on_theme_changed)

    def choose_layout(self, name: str) -> None:
        self.save_draft()
        self.saved = self.open_theme.theme.layout(name)
        self._apply_draft()

    def show(self, shown: list[Target], scene: str) -> None:
        if (shown, scene) != (self.shown, self.scene):
            self.shown, self.scene = shown, scene
            self.changed.emit()

    def use_picture(self, on_screen: OnScreen) -> None:
        self.on_screen = on_screen
        self._undrawn = {target for target in self.shown if not on_screen.is_drawn(target.scene, target.name)}
        self.changed.emit()

    def is_drawn(self, target: Target) -> bool:
        return target not in self._undrawn and not self.element(target).hidden

    def is_in_sight(self, target: Target) -> bool:
        return target in self.shown and self.is_drawn(target)

    # What is selected

    @property
    def selected(self) -> list[Target]:
        """What is selected and in the picture. An element that leaves it is selected again when it comes back."""
        return [target for target in self.picked if target.whole in self.shown and self._exists(target)]

    @property
    def selection_label(self) -> str:
        selected = self.selected
        return selected[0].label if len(selected) == 1 else counted(len(selected), "element")

    def select(self, targets: Sequence[Target]) -> None:
        if list(targets) != self.picked:
            self.save_draft()
            self.picked = list(targets)
            self.selection_changed.emit()
            self.changed.emit()

    def element(self, target: Target) -> Element:
        return self.layout.elements_of(target.scene)[target.name]

    def box(self, target: Target) -> Rectangle:
        element = self.element(target)
        return element.box if target.section is None else element.boxes[target.section]

    def sections_of(self, target: Target) -> list[Target]:
        element = self.element(target)
        count = len(element.boxes) if element.shape == "boxes" else 0
        return [Target(target.scene, target.name, section) for section in range(count)]

    @property
    def selected_bounds(self) -> Rectangle:
        return geometry.bounds_of(map(self.box, self.selected))

    @property
    def riders(self) -> list[Target]:
        """What sits on the selected panels, in any part of the game, and is not itself selected."""
        selected = [target.whole for target in self.selected]
        found = dict.fromkeys(rider for panel in selected for rider in self.sitting_on(panel))
        return [rider for rider in found if rider not in selected]

    def sitting_on(self, panel: Target) -> list[Target]:
        elements, frames = self.saved.elements_of(panel.scene), self.open_theme.theme.design.frames
        return [Target(panel.scene, name) for name in sitting_on(panel.name, elements, frames)]

    @property
    def carried(self) -> list[Target]:
        """What a move of the selection would take along."""
        return self.riders if self.carries else []

    def _exists(self, target: Target) -> bool:
        if target.name not in self.layout.elements_of(target.scene):
            return False
        return target.section is None or target in self.sections_of(target)

    # The draft

    @property
    def has_draft(self) -> bool:
        return bool(self._draft)

    def draft(self, label: str, changes: Changes, save_soon: bool = False) -> None:
        for target, keys in changes.items():
            self._draft.setdefault(target, {}).update(keys)
        self._draft_label = label
        if save_soon:
            self._pause.start()
        else:
            self._pause.stop()
        self._apply_draft()

    def drop_draft(self) -> None:
        self._draft = {}
        self._apply_draft()

    def save_draft(self) -> None:
        draft, self._draft = self._draft, {}
        keys: dict[Key, Any] = {}
        for target, values in draft.items():
            saved = self.saved.elements_of(target.scene)[target.name]
            for name, value in values.items():
                if value != getattr(saved, name):
                    for key in self.keys_of(target):
                        keys |= self._writing((*key, name), value)
        if keys:
            self.open_theme.change(self._draft_label, keys)

    def _writing(self, key: Key, value: Any) -> KeyChanges:
        is_motion = isinstance(value, Motion)
        return writing_motion(self.open_theme.editor.own, key, value) if is_motion else {key: as_toml(value)}

    def change(self, label: str, **values: Any) -> None:
        """Gives every selected element these values."""
        self.change_each(label, {target.whole: values for target in self.selected})

    def change_each(self, label: str, changes: Changes) -> None:
        self.save_draft()
        self.draft(label, changes)
        self.save_draft()

    def _apply_draft(self) -> None:
        self.layout = self.saved
        if self._draft:
            scenes = {scene: dict(elements) for scene, elements in self.saved.scenes.items()}
            for (scene, name, _), values in self._draft.items():
                scenes[scene][name] = scenes[scene][name].model_copy(update=values)
            self.layout = replace(self.saved, scenes=scenes)
        self.shown = [target for target in self.shown if self._exists(target)]
        self.changed.emit()

    def _on_theme_changed(self) -> None:
        layouts = self.open_theme.theme.layouts
        before, self.saved = self.saved, layouts.get(self.saved.name, layouts["full"])
        for scene, name, _ in self._draft:
            if self.saved.elements_of(scene).get(name) != before.elements_of(scene)[name]:
                self._draft = {}
                self.open_theme.refused.emit(f"{name} has been changed in another program, and was left as it is.")
        self._apply_draft()

    def keys_of(self, target: Target) -> list[Key]:
        """Gives where the element is in theme.toml: under its own scene, and perhaps under the other game's."""
        scenes = [scene for scene in self.scenes_for(target.scene) if target.name in self.saved.elements_of(scene)]
        return [("layouts", self.saved.name, scene, target.name) for scene in scenes]

    def scenes_for(self, scene: str) -> list[str]:
        return list(GAMES) if self.both_games and scene in GAMES else [scene]

    # Moving and resizing

    def placing(self, boxes: Mapping[Target, Rectangle]) -> Changes:
        """Works out the changes that give these targets these boxes. An element's sections go with it."""
        changes: dict[Target, dict[str, Any]] = {}
        for target, box in boxes.items():
            values = changes.setdefault(target.whole, {})
            if target.section is None:
                saved = self.saved.elements_of(target.scene)[target.name]
                values["box"] = box
                values["boxes"] = tuple(geometry.carried(section, saved.box, box) for section in saved.boxes)
            else:
                sections = list(values.get("boxes", self.element(target).boxes))
                sections[target.section] = box
                values["boxes"] = tuple(sections)
        return changes

    def _moving(self, boxes: Mapping[Target, Rectangle]) -> Changes:
        """Works out the changes that move these targets to these boxes, each panel with what it carries."""
        carried = self.carried
        moved = dict(boxes)
        for panel, (left, top, _, _) in boxes.items():
            old_left, old_top, _, _ = self.box(panel)
            for rider in self.sitting_on(panel):
                if rider in carried:
                    moved[rider] = geometry.shifted(self.box(rider), left - old_left, top - old_top)
        return self.placing(moved)

    def nudge(self, across: int, down: int, alone: bool = False) -> None:
        boxes = {target: geometry.shifted(self.box(target), across, down) for target in self.selected}
        self.draft(f"move {self.selection_label}", (self.placing if alone else self._moving)(boxes), save_soon=True)

    def place_selection(self, bounds: Rectangle) -> None:
        old = self.selected_bounds
        boxes = {target: geometry.carried(self.box(target), old, bounds) for target in self.selected}
        is_move = bounds[2:] == old[2:]
        self.change_each(f"place {self.selection_label}", (self._moving if is_move else self.placing)(boxes))

    def align(self, axis: int, share: float) -> None:
        """Aligns the selection: one element to the title-safe area, and several to each other."""
        frame = self.selected_bounds if len(self.selected) > 1 else self.title_safe
        boxes = {target: geometry.aligned(self.box(target), frame, axis, share) for target in self.selected}
        self.change_each(f"align {self.selection_label}", self._moving(boxes))

    @property
    def title_safe(self) -> Rectangle:
        return geometry.safe_area(self.layout.width, self.layout.height, TITLE_SAFE_SHARE)

    def restack(self, target: Target, places: int) -> None:
        """Brings an element so many places forward in its scene. The other game has its own order."""
        self.save_draft()
        layers = {name: element.layer for name, element in self.saved.elements_of(target.scene).items()}
        on_screen = [other.name for other in self.shown if other.scene == target.scene]
        passed = on_screen[max(0, min(len(on_screen) - 1, on_screen.index(target.name) + places))]
        order = list(layers)
        place = order.index(passed)
        order.remove(target.name)
        order.insert(place, target.name)
        keys: KeyChanges = {
            ("layouts", self.saved.name, target.scene, name, "layer"): layer
            for name, layer in layers_for(order, layers).items()
        }
        if keys:
            self.open_theme.change(f"restack {target.name}", keys)
