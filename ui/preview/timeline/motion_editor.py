"""The timeline's state: the tracks of the clip on screen, which bars are chosen, and the changes made to them.

A change goes into the layout editor's draft, as a dragged box does, so the picture shows it at once and it is saved as
one step to undo.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from studio.common.text import counted
from ui.graphics.clip import Clip
from ui.graphics.scenes.entrances import Passage
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.motions import Motion, Way
from ui.preview.editing.layout_editor import Changes, LayoutEditor, Target
from ui.preview.editing.motions import WAY_WORDS
from ui.preview.picture.playback import Playback
from ui.preview.picture.transport import Transport
from ui.preview.picture.viewport import Viewport
from ui.preview.timeline.idle_tracks import idle_targets
from ui.preview.timeline.retiming import Part, Snapping, retimed
from ui.preview.timeline.tracks import GameTimes, Track, game_times_of, target_of, tracks_of

_RUN_UP_SECONDS = 0.3  # before and after a motion that is played by itself
_SEEN_MOVING = (0.2, 0.6)  # the shares of a bar between which most eases show it on its way


@dataclass
class BarDrag:
    bars: list[Passage]  # as they were at the start. The first is the one that is held.
    part: Part
    playhead: float  # where it goes back to
    lines: list[float]  # to snap to
    now: Passage | None = None  # the held bar, once it has moved
    guides: Sequence[float] = ()  # the lines that it touches


class MotionEditor(QObject):
    changed = Signal()

    def __init__(self, editor: LayoutEditor, playback: Playback, transport: Transport, viewport: Viewport) -> None:
        super().__init__(editor)
        self.editor = editor
        self.tracks: list[Track] = []
        self.idle: set[Target] = set()  # These draw nothing in this clip, and their tracks come last.
        self.game_times = GameTimes([], [], [])
        self.way: Way = "enter"  # which of the selected elements' two motions is being worked on
        self.has_the_keys = False  # whether the selection was made here, so that the arrows move bars and not boxes
        self.drag: BarDrag | None = None
        self._cue = 0.0  # the time of the last bar that was chosen
        self._playback = playback
        self._transport = transport
        self._viewport = viewport
        self._idle_are_for: object = None
        self._tracks_are_for: tuple[Clip | None, Layout | None] = (None, None)
        editor.selection_changed.connect(self._on_selection_changed)
        playback.started.connect(self._on_selection_changed)
        playback.clip_changed.connect(self.refresh)

    def refresh(self) -> None:
        clip, layout = self._playback.clip, self.editor.layout
        if (clip, layout) != self._tracks_are_for:
            self._tracks_are_for = clip, layout
            self.tracks = self._with_idle_last(tracks_of(clip, layout), clip) if clip else []
            self.game_times = game_times_of(clip) if clip else GameTimes([], [], [])
        if self.drag and ((self.drag.now and not self.editor.has_draft) or len(self.chosen_bars) < len(self.drag.bars)):
            self._end_drag()  # A change on disk has overtaken it.
        self.changed.emit()

    @property
    def bars(self) -> list[Passage]:
        return [bar for track in self.tracks for bar in track.bars]

    @property
    def edges(self) -> list[float]:
        """Every time at which a bar or one of the game's moves begins or ends."""
        return [*(time for bar in self.bars for time in (bar.start, bar.end)), *self.game_times.edges]

    def _with_idle_last(self, tracks: list[Track], clip: Clip) -> list[Track]:
        """Puts the tracks that draw nothing last. Finding them is slow, so a change to a motion does not repeat it."""
        viewport = self._viewport
        views = [moment and moment.state for moment in map(clip.moment, clip.starts)]
        art = list(viewport.loaded_theme.artwork.pictures)
        about = views, self.editor.layout.name, {track.target for track in tracks}, art, viewport.can_draw_layout
        if about != self._idle_are_for:
            self._idle_are_for = about
            self.idle = idle_targets(tracks, clip, viewport)
        return sorted(tracks, key=lambda track: track.target in self.idle)

    # What is chosen

    @property
    def targets(self) -> list[Target]:
        """The selected elements, even while the playhead is where they are not in the picture."""
        present = {*self.editor.shown, *(track.target for track in self.tracks)}
        return [target for target in dict.fromkeys(one.whole for one in self.editor.picked) if target in present]

    @property
    def chosen_bars(self) -> list[Passage]:
        targets = self.targets
        return [bar for track in self.tracks if track.target in targets and (bar := track.bar_for(self.way, self._cue))]

    @property
    def whose(self) -> str:
        targets = self.targets
        return targets[0].label if len(targets) == 1 else counted(len(targets), "element")

    @property
    def label(self) -> str:
        return f"the {WAY_WORDS[self.way]} of {self.whose}"

    def choose(self, targets: Sequence[Target], bar: Passage) -> None:
        """Selects these elements by way of a bar, and moves the playhead if the bar's element is out of the picture."""
        self.way, self._cue = bar.way, bar.at
        self._bring_into_the_picture(bar)
        self.editor.select(targets)
        self.has_the_keys = True
        self.changed.emit()

    def _bring_into_the_picture(self, bar: Passage) -> None:
        if target_of(bar) not in self.editor.shown and not self._transport.playing:
            frame = self._transport.frame_seconds
            self._transport.pause_at(bar.end + frame if bar.way == "enter" else max(bar.at, bar.start - frame))

    def show_way(self, way: Way) -> None:
        """Turns to the selection's way in or its way out, in another moment if this one does not play it."""
        self.way = way
        if self.targets and not self.chosen_bars:
            self._playback.show_motion(self.targets[0], way)
        for bar in self.chosen_bars[:1]:
            self._bring_into_the_picture(bar)
        self.changed.emit()

    def play_chosen(self) -> None:
        if bars := self.chosen_bars:
            start = max(0.0, min(bar.start for bar in bars) - _RUN_UP_SECONDS)
            self._transport.play(start, (start, max(bar.end for bar in bars) + _RUN_UP_SECONDS))

    def _on_selection_changed(self) -> None:
        """Turns to the way that this moment plays, if it plays only one."""
        self.has_the_keys = False
        if not self.chosen_bars:
            targets = self.targets
            self.way = next((track.bars[0].way for track in self.tracks if track.target in targets), self.way)

    def give_up_the_keys(self) -> None:
        self.has_the_keys = False
        self.changed.emit()

    def is_usual(self, bar: Passage) -> bool:
        """Says whether the element has no motion of its own for that bar."""
        return getattr(self.editor.element(target_of(bar)), bar.way) is None

    # Changes

    def draft(self, verb: str, motion_for: Callable[[Passage], Motion]) -> None:
        """Gives each chosen bar a new motion, in the draft."""
        motions = [(bar, motion_for(bar)) for bar in self.chosen_bars]
        changes: Changes = {target_of(bar): {bar.way: motion} for bar, motion in motions if motion != bar.motion}
        if changes:
            self.editor.draft(f"{verb} {self.label}", changes)

    def change(self, verb: str, motion_for: Callable[[Passage], Motion]) -> None:
        self.editor.save_draft()
        self.draft(verb, motion_for)
        self.editor.save_draft()

    def set_ease(self, ease: str) -> None:
        self.change("ease", lambda bar: bar.motion.model_copy(update={"ease": ease}))

    def nudge(self, part: Part, frames: int) -> None:
        if bars := self.chosen_bars:
            on_frames = Snapping((), 0, self._transport.frame_seconds)
            shift = on_frames.shift(bars[0], part, frames * on_frames.frame)
            changes: Changes = {
                target_of(bar): {bar.way: motion}
                for bar, motion in zip(bars, retimed(bars, part, shift), strict=True)
                if motion != bar.motion
            }
            self.editor.draft(f"retime {self.label}", changes, save_soon=True)

    # Dragging

    @property
    def is_dragging(self) -> bool:
        return self.drag is not None

    def begin_drag(self, held: Passage, part: Part) -> None:
        self.editor.save_draft()
        bars = [held, *(bar for bar in self.chosen_bars if target_of(bar) != target_of(held))]
        moving = {(target_of(bar), bar.way) for bar in bars}
        others = [bar for bar in self.bars if (target_of(bar), bar.way) not in moving]
        lines = [time for bar in others for time in (bar.start, bar.end)] + self.game_times.edges
        self.drag = BarDrag(bars, part, self._transport.time, [*lines, self._transport.time])

    def drag_by(self, seconds: float, reach: float | None) -> None:
        """Moves the held part so far from where it began. With no `reach`, it snaps to nothing, not even to frames."""
        if not (drag := self.drag):
            return
        held = drag.bars[0]
        snapping = Snapping(drag.lines, reach or 0, self._transport.frame_seconds)
        motions = retimed(drag.bars, drag.part, snapping.shift(held, drag.part, seconds) if reach else seconds)
        if drag.now and drag.now.motion == motions[0]:
            return
        changes: dict[Target, dict[str, Motion | None]] = {}
        for bar, motion in zip(drag.bars, motions, strict=True):
            saved = getattr(self.editor.saved.elements_of(bar.scene)[bar.element], bar.way)
            changes[target_of(bar)] = {bar.way: saved if motion == bar.motion else motion}
        self.editor.draft(f"retime {self.label}", changes)
        # Its pace may have changed with it.
        now = next((bar for bar in self.chosen_bars if target_of(bar) == target_of(held)), held)
        drag.now, drag.guides = now, snapping.touched_by(now, drag.part) if reach else ()
        earliest, latest = (now.start + share * (now.end - now.start) for share in _SEEN_MOVING)
        is_under_the_playhead = now.start <= drag.playhead <= now.end
        self._transport.glance_at(drag.playhead if is_under_the_playhead else max(earliest, min(latest, drag.playhead)))
        self.changed.emit()

    def finish_drag(self) -> None:
        self._end_drag()
        self.editor.save_draft()
        self.changed.emit()

    def cancel_drag(self) -> None:
        self._end_drag()
        self.editor.drop_draft()

    def _end_drag(self) -> None:
        if self.drag and self.drag.now:
            self.drag.now = None
            self._transport.glance_at(self.drag.playhead)
        self.drag = None
