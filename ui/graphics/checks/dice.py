"""Measures the pips of each face of the die against the face round them.

No face says where its pips are, and a theme's may be numerals. But where two faces differ, one has a pip and the other
has bare face, so the two are compared pixel by pixel, for every pair. A pip that is lost in a smudge fails, however
well the smudge stands out. Two faces that differ all over, as a red one and a blue one do, are each judged alone.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from ui.graphics.art.images import stretched
from ui.graphics.checks.contrast import LEAST_CONTRAST, contrast_in_words
from ui.graphics.checks.faults import Fault
from ui.graphics.checks.pixels import ALPHA, Levels, brightness, contrast_of, laid_over, levels_of
from ui.graphics.checks.subjects import DIE_FACES, DIE_PICTURES, Subject
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.files import name_in

_SIDE = 96  # pixels
_RIM = 8  # is left out, since a face often has a border
_FAINT = 0.25  # as a share of the greatest difference between two faces. Less is a pip's shadow, or its soft edge.
_MOST_IN_PIPS = 0.6  # the share of a face
_LEAST_IN_PIPS = 1.5  # per cent of a face
_GOOD_DIE = "dark pips on an evenly light face, or light pips on a dark one."


class DiceCheck:
    def __init__(self, loaded_theme: LoadedTheme) -> None:
        self._loaded_theme = loaded_theme
        self._largest: Subject | None = None  # where the die is best seen

    def look(self, subject: Subject) -> None:
        sprite = subject.layer.draw.sprite
        is_of_the_die = isinstance(sprite, Art) and name_in(sprite.name) in DIE_PICTURES
        if is_of_the_die and (self._largest is None or subject.letter_size > self._largest.letter_size):
            self._largest = subject

    def faults(self) -> Iterator[Fault]:
        if not self._largest:
            return
        theme = self._loaded_theme.theme.in_layout(self._largest.frame.stage.layout.name)
        core = self._picture(theme.key_of("die-core"))[..., :ALPHA]
        faces = {name: laid_over(self._picture(theme.key_of(name)), core) for name in DIE_FACES}
        contrasts = {pair: _contrast(faces[pair[0]], faces[pair[1]]) for pair in itertools.combinations(DIE_FACES, 2)}
        weakest = min(contrasts, key=contrasts.__getitem__)
        if contrasts[weakest] >= LEAST_CONTRAST:
            return
        problem = f"The die is hard to read: against its face, a pip has {contrast_in_words(contrasts[weakest])}."
        if any(map(theme.replaces, weakest)):
            fault = Fault(
                "contrast", f"art/{theme.key_of(weakest[0])}", f"{problem} Draw art/die-1 to die-6 with {_GOOD_DIE}"
            )
        else:
            fault = Fault("contrast", "roles.die", f"{problem} Change the Die colours, to give {_GOOD_DIE}")
        yield self._largest.frame.locate(fault, self._largest.layer.whole)

    def _picture(self, name: str) -> Levels:
        image = stretched(self._loaded_theme.artwork.bake(Art(name, _SIDE, _SIDE), 1), _SIDE, _SIDE)
        return levels_of(image)[_RIM:-_RIM, _RIM:-_RIM]


def _contrast(one: Levels, other: Levels) -> float:
    difference = abs(one - other).max(axis=-1)
    is_pip = difference > _FAINT * difference.max()
    if 0 < is_pip.mean() < _MOST_IN_PIPS:
        return float(np.median(contrast_of(brightness(one[is_pip]), brightness(other[is_pip]))))
    return min(_contrast_alone(one), _contrast_alone(other))


def _contrast_alone(face: Levels) -> float:
    darkest, usual, lightest = np.percentile(brightness(face), (_LEAST_IN_PIPS, 50, 100 - _LEAST_IN_PIPS))
    return float(max(usual / darkest, lightest / usual))
