"""One item of the gallery, played in one layout. Every check reads its frames, and each frame is drawn up only once.

Drawing up a frame is most of what the check costs. So a frame in which nothing moves is never drawn up again, and most
checks look only at the *glances*: about one in four of the frames that move.
"""

import bisect
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from ui.graphics.checks.faults import Fault
from ui.graphics.clip import Clip
from ui.graphics.engine.draw_list import Draw, DrawListBuilder
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.compose import compose, elements_shown
from ui.graphics.scenes.entrances import posed_elements
from ui.graphics.scenes.running_order import scenes_shown
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Theme

FPS = 50
GLANCE_GAPS = (4, 5, 5, 2, 3, 3)  # in frames. They are uneven, so that no steady pulse can keep in step with them.

_HOLD_SECONDS = 0.4  # What stays as it is for so long is meant to be read.


class Place(NamedTuple):
    scene: str = ""
    element: str = ""


def whole_amounts_builder(loaded_theme: LoadedTheme, theme: Theme | None = None) -> DrawListBuilder:
    """Makes a builder that keeps each amount whole, where a board's would draw it one character at a time."""
    width_of, art = loaded_theme.lettering.width_of, loaded_theme.artwork.pictures
    return DrawListBuilder(theme or loaded_theme.theme, lambda amount: [(amount, 0)], width_of, art)


@lru_cache(maxsize=64)  # Many frames in a row leave out the same elements.
def _without(layout: Layout, places: tuple[Place, ...]) -> Layout:
    """Makes some elements of a layout transparent. Hiding them would move their neighbours."""
    scenes = dict(layout.scenes)
    for scene, name in places:
        scenes[scene] = {**scenes[scene], name: scenes[scene][name].model_copy(update={"opacity": 0.0})}
    return replace(layout, scenes=scenes)


@dataclass(frozen=True, eq=False)
class Frame:
    builder: DrawListBuilder
    stage: Stage
    item: str
    time: float
    moment: Moment[BoardState]

    @cached_property
    def draws(self) -> list[Draw]:
        return self.builder.in_layout(self.stage.layout.name).draws_of(compose, (self.moment, self.stage))

    @cached_property
    def draws_in_place(self) -> list[Draw]:
        """The draws of all but the elements that are entering, leaving or waiting in a pose, which need not be read."""
        away = tuple(
            Place(showing.scene, name)
            for showing in scenes_shown(self.moment, self.builder.theme.design.timings, self.stage.layout)
            for name, _, pose in posed_elements(showing, self.stage.layout)
            if pose.is_out_of_place
        )
        return self._draws_without(away) if away else self.draws

    @cached_property
    def places(self) -> list[Place]:
        """The elements that are in the picture, from back to front."""
        shown = elements_shown(self.builder.theme, self.moment, self.stage)
        return [Place(scene, name) for scene, name, element in shown if not element.hidden]

    def place_of(self, draw: Draw) -> Place:
        """Says which element makes one of `draws`. The backdrop and the room's light belong to none."""
        return self._places_by_draw.get(draw, Place())

    @cached_property
    def _places_by_draw(self) -> dict[Draw, Place]:
        """Draws the frame again without each element in turn, to see what goes missing. Only a suspect needs that."""
        found: dict[Draw, Place] = {}
        for place in self.places:
            found |= dict.fromkeys(set(self.draws).difference(self._draws_without((place,))), place)
        return found

    def _draws_without(self, places: tuple[Place, ...]) -> list[Draw]:
        return replace(self, stage=self.stage._replace(layout=_without(self.stage.layout, places))).draws

    def locate(self, fault: Fault, draw: Draw | None = None) -> Fault:
        """Gives the fault as it was seen in this frame, in the element that makes `draw`."""
        layout = self.stage.layout.name
        place = self.place_of(draw) if draw else Place()
        return replace(
            fault, where=f"{self.item}, {layout}", moment=self.item, layout=layout, time=self.time, **place._asdict()
        )


class Still(NamedTuple):
    """A frame in which something holds still for long enough to be read."""

    frame: Frame
    to_read: frozenset[Draw]  # those of its draws that it stands for
    holding: frozenset[Draw]  # all of its draws that are not on the move


class Playthrough:
    def __init__(self, builder: DrawListBuilder, stage: Stage, item: str, clip: Clip) -> None:
        self.clip = clip
        self.stage = stage
        self._builder = builder
        self._item = item
        self._frames: dict[int, Frame] = {}
        self._starts = [math.ceil(start * FPS) for start in clip.starts]
        self._rests = [math.ceil(rest * FPS) for rest in clip.rests]

    def frame(self, number: int) -> Frame:
        """Gives a frame by its number. Once a view has come to rest, that is the frame in which it did."""
        number = min(number, self._rests[bisect.bisect_right(self._starts, number) - 1])
        if number not in self._frames:
            moment = self.clip.moment(number / FPS)
            assert moment  # A clip has a state from its start.
            self._frames[number] = Frame(self._builder, self.stage, self._item, number / FPS, moment)
        return self._frames[number]

    def every_frame(self) -> list[Frame]:
        return list(dict.fromkeys(map(self.frame, range(self._rests[-1] + 1))))

    @cached_property
    def glances(self) -> list[Frame]:
        numbers = []
        for start, rest in zip(self._starts, self._rests, strict=True):
            uneven = itertools.accumulate(itertools.cycle(GLANCE_GAPS), initial=start)
            numbers += [*itertools.takewhile(rest.__gt__, uneven), rest]
        return list(map(self.frame, numbers))

    @cached_property
    def stills(self) -> list[Still]:
        """Each view at rest, and then whatever comes, holds and goes before that, as a title card does."""
        stills = []
        for frame in map(self.frame, self._rests):
            stills.append(Still(frame, everything := frozenset(frame.draws), everything))
        seen = frozenset[Draw]().union(*(still.to_read for still in stills))
        holds = list(self._holds())
        passing = [(draw, first, last) for draw, first, last in holds if draw not in seen]
        while passing:
            _, first, last = passing[0]
            middle = (first + last) // 2
            to_read = frozenset(draw for draw, first, last in passing if first <= middle <= last)
            holding = frozenset(draw for draw, first, last in holds if first <= middle <= last)
            stills.append(Still(self.glances[middle], to_read, holding))
            passing = [hold for hold in passing if hold[0] not in to_read]
        return stills

    def _holds(self) -> Iterator[tuple[Draw, int, int]]:
        """Yields each draw that holds still, with the first and the last of the glances in which it does."""
        since: dict[Draw, int] = {}
        for index, draws in enumerate([*(frame.draws_in_place for frame in self.glances), []]):
            showing = {draw: since.pop(draw, index) for draw in dict.fromkeys(draws)}
            for draw, first in since.items():
                if self.glances[index - 1].time - self.glances[first].time >= _HOLD_SECONDS:
                    yield draw, first, index - 1
            since = showing
