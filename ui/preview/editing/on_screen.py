"""Finds out what each element does in one picture, by drawing the picture again with that element changed.

So the preview needs no list of which elements appear when, or of which keys each one takes notice of.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ui.graphics.checks.faults import Fault
from ui.graphics.checks.playthrough import whole_amounts_builder
from ui.graphics.checks.text_fit import readable_texts, text_faults
from ui.graphics.engine.draw_list import Draw, DrawListBuilder
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.compose import compose
from ui.graphics.scenes.registry import SCENES
from ui.graphics.scenes.shared.scene import box_of
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.layouts import Element, Rectangle
from ui.preview.editing.geometry import allowed


@dataclass(frozen=True)
class OnScreen:
    loaded_theme: LoadedTheme
    moment: Moment[BoardState]
    stage: Stage

    @cached_property
    def _builder(self) -> DrawListBuilder:
        return whole_amounts_builder(self.loaded_theme).in_layout(self.stage.layout.name)

    @cached_property
    def _draws(self) -> list[Draw]:
        return self._builder.draws_of(compose, (self.moment, self.stage))

    def _draws_with(self, scene: str, name: str, **values: Any) -> list[Draw]:
        layout = self.stage.layout
        elements = dict(layout.elements_of(scene))
        elements[name] = elements[name].model_copy(update=values)
        changed = replace(layout, scenes={**layout.scenes, scene: elements})
        return self._builder.draws_of(compose, (self.moment, self.stage._replace(layout=changed)))

    def is_drawn(self, scene: str, name: str) -> bool:
        """Says whether an element draws anything in this picture.

        The thrown die, for one, does so only during a roll. It is faded and not hidden, which would move the others.
        """
        return self._draws_with(scene, name, opacity=0) != self._draws

    def text_styles(self, scene: str, name: str) -> list[str]:
        """Lists the styles of the texts that an element draws."""
        texts = set(readable_texts(self.loaded_theme, self._draws))
        others = set(readable_texts(self.loaded_theme, self._draws_with(scene, name, hidden=True)))
        return sorted({text.style for text, _, _ in texts - others})

    def takes_notice_of(self, scene: str, name: str, key: str, one: Any, other: Any) -> bool:
        """Says whether these two values of a key give different pictures."""
        return self._draws_with(scene, name, **{key: one}) != self._draws_with(scene, name, **{key: other})

    def boxes_of_parts(self, scene: str, name: str, element: Element) -> tuple[Rectangle, ...]:
        """Gives where each of a street's sections would be, or each of the chests. Other elements have no parts."""
        if scene != self.moment.state.game or name not in SCENES[scene].parts:
            return ()
        whole = box_of(element.box)
        return tuple(
            allowed(whole.x + part.x - part.width / 2, whole.y + part.y - part.height / 2, part.width, part.height)
            for part in SCENES[scene].parts[name](self._builder.theme, self.moment.state, element)
        )

    def text_faults(self) -> Iterator[Fault]:
        for text, x, y in sorted(set(readable_texts(self.loaded_theme, self._draws))):
            yield from text_faults(self.loaded_theme, self.stage.layout, text, x, y)
