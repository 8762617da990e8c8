"""Finds a picture that shows a caption, by drawing the gallery's moments with a mark in that caption's place."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ui.graphics.engine.draw_list import Draw, DrawListBuilder
from ui.graphics.engine.motion import mix
from ui.graphics.engine.sprite_kinds import Composite, Text
from ui.graphics.gallery import gallery_items
from ui.graphics.scenes.compose import compose
from ui.graphics.scenes.shared.stage import Framing, Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Theme

REHEARSAL_CAPTION = "rehearsal"  # It is shown only on a rehearsal's picture.

_UNDER_WAY = 1 / 3  # of a beat, when a move's suspense or a removal is being shown
_BEFORE_THE_NEXT_VIEW = 0.1  # seconds
_MARK = "\ue000"  # for private use, so it is in nobody's words


class Place(NamedTuple):
    layout: str
    moment: str
    time: float | None  # None is the poster frame.


class CaptionFinder:
    def __init__(self, theme: Theme, key: str) -> None:
        design = theme.design.model_copy(update={"captions": theme.design.captions | {key: _MARK}})
        self._theme = replace(theme, design=design)
        self._is_rehearsal = key == REHEARSAL_CAPTION
        self._builder = DrawListBuilder(self._theme, lambda amount: [(amount, 0)], lambda text: 0, theme.art)

    def is_in(self, moment: Moment[BoardState] | None, layout_name: str) -> bool:
        layout = self._theme.layouts[layout_name]
        stage = Stage(Framing(layout_name), layout, (layout.width, layout.height), 0, 0)
        return self._has_mark(self._builder.in_layout(layout_name).draws_of(compose, (moment, stage)))

    def find(self, best_layout: str) -> Place | None:
        """Looks in `best_layout` first, and then in the others."""
        layouts = sorted(self._theme.layouts, key=lambda name: (name != best_layout, name != "host"))
        for layout, moments in zip(layouts, itertools.tee(self._moments(), len(layouts)), strict=True):
            for name, time, moment in moments:
                if self.is_in(moment, layout):
                    return Place(layout, name, time)
        return None

    def _moments(self) -> Iterator[tuple[str, float | None, Moment[BoardState] | None]]:
        """Yields each poster frame, then each view of each clip at rest, and then each on its way there."""
        clips = [(item, item.clip(self._theme.design.timings)) for item in gallery_items()]
        for item, clip in clips:
            yield item.name, None, clip.moment(item.poster_time(clip), self._is_rehearsal)
        for item, clip in clips:
            for time in (end - _BEFORE_THE_NEXT_VIEW for end in clip.ends):
                yield item.name, time, clip.moment(time, self._is_rehearsal)
        for item, clip in clips:
            for time in (mix(*span, _UNDER_WAY) for span in zip(clip.starts, clip.rests, strict=True)):
                yield item.name, time, clip.moment(time, self._is_rehearsal)

    def _has_mark(self, draws: Iterable[Draw]) -> bool:
        for sprite in (draw.sprite for draw in draws if draw.opacity > 0.5):
            if isinstance(sprite, Text) and _MARK in sprite.text:
                return True
            if isinstance(sprite, Composite) and self._has_mark(self._builder.parts_of(sprite)):
                return True
        return False
