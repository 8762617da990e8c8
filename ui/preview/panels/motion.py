"""The Motion tab: the pose and the timing of the selection's way in, or of its way out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from studio.common.files.toml_editor import Key, value_at
from ui.graphics.theme.motions import GAMES_OWN_MOVES, MAX_MOTION_SECONDS, MAX_SCALE, MAX_TURN, Motion, Way
from ui.preview.controls.ease_curves import EaseField
from ui.preview.controls.fields import DecimalField, Form, NoteField, SliderField
from ui.preview.controls.look import note, spoken
from ui.preview.controls.while_shown import RefreshWhileShown
from ui.preview.editing.geometry import ACROSS, DOWN
from ui.preview.editing.motions import MAX_MOVE, STARTING_POINTS, WAY_WORDS, starting_point, writing_motion
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.tracks import target_of
from ui.widgets.basic import Label
from ui.widgets.controls import Button, Switch

_HELP = (
    "Select an element, in the picture or on the timeline, to shape how it comes in and goes out.\n\n"
    "On the timeline, drag a bar to change its delay, or an end to change its length. Blue is an entrance, and orange "
    "an exit. A hollow bar is the usual motion, until you change it."
)
_POSE_HEADINGS: dict[Way, str] = {"enter": "Comes from", "leave": "Goes to"}


class MotionPage(Form):
    visibility_changed = Signal(bool)

    def __init__(self, motions: MotionEditor) -> None:
        super().__init__()
        self._motions = motions
        self._editor = motions.editor
        self._copied: Motion | None = None
        self._title = Label(size=18, weight=600, elastic=True)
        self._title.setContentsMargins(0, 8, 0, 0)
        self.ways = Switch[Way]({"enter": "In", "leave": "Out"}, columns=2)
        self.ways.chosen.connect(motions.show_way)
        self.go_to = Button("Go to a moment that plays it", lambda: motions.show_way(motions.way))
        self.add_row("", self._title)
        self.add_row("", note(_HELP), when=lambda: not motions.targets)
        self.add_row("", self.ways, when=lambda: bool(motions.targets))
        self.remark = NoteField(self._remark)
        self._add_starting_points()
        self._add_pose_rows()
        self._add_timing_rows()
        self._add_buttons()
        self.add_row("", self.remark, when=lambda: bool(self._remark()))
        self.add_row("", self.go_to, when=lambda: bool(motions.targets) and not self._has_bars() and self._can_move())
        RefreshWhileShown(self, motions.changed, self.refresh)

    def refresh(self) -> None:
        motions = self._motions
        self._title.setText(spoken(motions.whose) if motions.targets else "Motion")
        self.ways.select(motions.way)
        self.reset.setEnabled(bool(self._own_keys()))
        self.paste.setEnabled(self._copied is not None)
        super().refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.visibility_changed.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.visibility_changed.emit(False)

    def _has_bars(self) -> bool:
        return bool(self._motions.chosen_bars)

    def _can_move(self) -> bool:
        is_hidden = all(self._editor.element(target).hidden for target in self._motions.targets)
        return self._editor.layout.kind != "host" and not is_hidden

    def _remark(self) -> str:
        motions = self._motions
        if not motions.targets:
            return ""
        if not self._can_move():
            return "A hidden element has no motion, and nor has anything on the host's monitor."
        if all(target.name in GAMES_OWN_MOVES for target in motions.targets):
            return "The game times this move to the reveal, so a motion of your own is not seen."
        if not (bars := motions.chosen_bars):
            return f"This moment does not play its {WAY_WORDS[motions.way]}."
        if any(track.enters_too_late for track in motions.tracks if track.target in motions.targets):
            return "It has left before its entrance begins. Shorten that delay."
        if bars[0].pace > 1:
            return f"In this moment it plays {bars[0].pace:.1f} times as fast, so that the game never waits for it."
        return "This is the usual motion. Any change makes it its own." if motions.is_usual(bars[0]) else ""

    @property
    def _motion(self) -> Motion:
        return self._motions.chosen_bars[0].motion

    def _change(self, key: str, value: Any) -> None:
        self._motions.change(f"change the {key} of", lambda bar: bar.motion.model_copy(update={key: value}))

    def _add_starting_points(self) -> None:
        def start_from(name: str) -> None:
            def is_on_the_left(box: tuple[int, ...]) -> bool:
                return 2 * box[0] + box[2] <= self._editor.layout.width

            self._motions.change(
                f"choose {name} for",
                lambda bar: starting_point(name, bar.way, bar.motion, is_on_the_left(self._editor.box(target_of(bar)))),
            )
            self._motions.play_chosen()

        self.starting_points = {name: Button(name, partial(start_from, name)) for name in STARTING_POINTS}
        self.add_heading("Start from", self._has_bars)
        self.add_row("", *self.starting_points.values(), when=self._has_bars)

    def _number(self, key: str, limits: tuple[float, float], decimals: int, unit: str, times: int = 1) -> DecimalField:
        """Makes a field that shows one of the motion's numbers, multiplied by `times`."""
        return DecimalField(
            lambda: round(times * getattr(self._motion, key), decimals),
            lambda value: self._change(key, value / times),
            *limits,
            decimals,
            unit,
        )

    def _add_pose_rows(self) -> None:
        def distance(axis: int) -> DecimalField:
            def moved(motion: Motion, pixels: float) -> Motion:
                move = (pixels, motion.move[DOWN]) if axis == ACROSS else (motion.move[ACROSS], pixels)
                return motion.model_copy(update={"move": move})

            def change(pixels: float) -> None:
                self._motions.change("change the move of", lambda bar: moved(bar.motion, pixels))

            field = DecimalField(lambda: round(self._motion.move[axis]), change, -MAX_MOVE, MAX_MOVE, 0, "")
            field.setPrefix(f"{'XY'[axis]}   ")
            field.setToolTip(
                f"Pixels {('to the right of', 'below')[axis]} its place. Or drag the diamond in the picture."
            )
            return field

        def fade(percent: int) -> None:
            values = {"opacity": percent / 100}
            self._motions.draft("change the opacity of", lambda bar: bar.motion.model_copy(update=values))

        def is_showing(way: Way) -> Callable[[], bool]:
            return lambda: self._has_bars() and self._motions.way == way

        for way, heading in _POSE_HEADINGS.items():
            self.add_heading(heading, is_showing(way))
        opacity = SliderField(
            lambda: round(100 * self._motion.opacity),
            lambda percent: self._change("opacity", percent / 100),
            0,
            100,
            sliding=fade,
        )
        self.distances = [distance(ACROSS), distance(DOWN)]
        self.add_row("Opacity", opacity, when=self._has_bars)
        self.add_row("Move", *self.distances, when=self._has_bars)
        self.add_row("Scale", self._number("scale", (0, 100 * MAX_SCALE), 0, "%", times=100), when=self._has_bars)
        self.add_row("Turn", self._number("turn", (-MAX_TURN, MAX_TURN), 1, "°"), when=self._has_bars)

    def _add_timing_rows(self) -> None:
        self.add_heading("Timing", self._has_bars)
        self.add_row("Delay", self._number("delay", (0, MAX_MOTION_SECONDS), 2, " s"), when=self._has_bars)
        self.add_row("Length", self._number("seconds", (0, MAX_MOTION_SECONDS), 2, " s"), when=self._has_bars)
        self.add_row("Ease", EaseField(lambda: self._motion.ease, self._motions.set_ease), when=self._has_bars)

    def _add_buttons(self) -> None:
        motions = self._motions

        def copy() -> None:
            self._copied = self._motion
            self._editor.open_theme.told.emit(f"Copied {motions.label}. Select other elements, and press Paste.")
            self.refresh()

        def paste() -> None:
            if copied := self._copied:
                motions.change("paste over", lambda bar: copied.model_copy(update={"delay": bar.motion.delay}))

        def reset() -> None:
            self._editor.open_theme.change(f"reset {motions.label}", dict.fromkeys(self._own_keys()))

        self.play = Button("Play", motions.play_chosen)
        self.copy = Button("Copy", copy)
        self.paste = Button("Paste", paste)
        self.paste.setToolTip("Gives the selection the copied pose, length and ease. Each keeps its own delay.")
        self.reset = Button("Reset", reset)
        self.everywhere = Button("Use it in every layout", self._use_in_every_layout)
        self.everywhere.setToolTip("Gives this motion to the same element of this scene, in each layout that has it")
        self.add_row("", self.play, self.copy, self.paste, self.reset, when=self._has_bars)
        self.add_row("", self.everywhere, when=self._has_bars)

    def _own_keys(self) -> list[Key]:
        open_theme = self._editor.open_theme
        keys = [(*key, self._motions.way) for target in self._motions.targets for key in self._editor.keys_of(target)]
        return [key for key in keys if value_at(open_theme.editor.own, key) is not None and not open_theme.is_shipped]

    def _use_in_every_layout(self) -> None:
        self._editor.save_draft()
        open_theme = self._editor.open_theme
        keys: dict[Key, Any] = {}
        for layout in open_theme.theme.layouts.values():
            for bar in self._motions.chosen_bars if layout.kind != "host" else ():
                for scene in self._editor.scenes_for(bar.scene):
                    if bar.element in layout.elements_of(scene):
                        key = ("layouts", layout.name, scene, bar.element, bar.way)
                        keys |= writing_motion(open_theme.editor.own, key, bar.motion)
        open_theme.change(f"use {self._motions.label} in every layout", keys)
