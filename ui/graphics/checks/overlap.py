"""Finds what is drawn over a text, or over a picture that must be made out, while both hold still."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ui.graphics.checks.faults import Fault, by_cause, few_of
from ui.graphics.checks.pixels import ALPHA, Levels, spread
from ui.graphics.checks.playthrough import Place
from ui.graphics.checks.subjects import TOKEN, Layer, Subject
from ui.graphics.engine.sprite_kinds import Text

# These are shares of the ink of any two letters in a row.
MOST_HIDDEN = 0.04
MOST_HIDDEN_BY_ITSELF = 0.2  # by a part of the same element, as the token's foot may touch the amount that it stands on

MOST_HIDDEN_OF_A_PICTURE = 0.12  # It can lose a corner and still be known.
MOST_HIDDEN_OF_THE_TOKEN = 0.3  # It has nothing to read, and need only be found.

_SOLID = 0.5  # the least alpha that hides what is under it. A fainter veil is judged as a loss of contrast.
_TANGLE = 0.08  # as a share of the font's size: letters that come so near to others spoil them


class _Sighting(NamedTuple):
    subject: Subject
    place: Place
    cover: Layer
    covered_by: Place
    hidden: float  # the share of the whole subject

    @property
    def suspects(self) -> list[tuple[str, str]]:
        """Each of the two elements, with its layout."""
        layout = self.subject.frame.stage.layout.name
        return [(layout, self.covered_by.element), (layout, self.place.element)]


class OverlapCheck:
    def __init__(self) -> None:
        self._worst: dict[tuple[str, str, str], _Sighting] = {}  # by the layout, and the two elements

    def look(self, subject: Subject) -> bool:
        """Notes whatever covers a subject, and returns whether anything does."""
        is_text = isinstance(subject.layer.draw.sprite, Text)
        for_a_picture = MOST_HIDDEN_OF_THE_TOKEN if subject.name == TOKEN else MOST_HIDDEN_OF_A_PICTURE
        allowed = MOST_HIDDEN if is_text else for_a_picture
        if not subject.over or not _hidden_share(subject, subject.over, allowed):
            return False
        frame = subject.frame
        place = frame.place_of(subject.layer.whole)
        covers: dict[Place, list[Layer]] = {}
        for layer in subject.over:
            covers.setdefault(frame.place_of(layer.whole), []).append(layer)
        if not is_text:  # A photo has its frame, and the token stands on a die.
            covers.pop(place, None)
        is_covered = False
        for covered_by, layers in covers.items():
            if hidden := _hidden_share(subject, layers, MOST_HIDDEN_BY_ITSELF if covered_by == place else allowed):
                is_covered = True
                sighting = _Sighting(subject, place, layers[0], covered_by, hidden)
                key = (frame.stage.layout.name, covered_by.element, place.element)
                self._worst[key] = max(self._worst.get(key, sighting), sighting, key=_loss)
        return is_covered

    def faults(self) -> Iterator[Fault]:
        for (_, element), sightings in by_cause(self._worst.values(), lambda sighting: sighting.suspects):
            yield _fault(element, sorted(sightings, key=_loss, reverse=True))


def _loss(sighting: _Sighting) -> float:
    """Ranks sightings by the ink that is lost."""
    return sighting.hidden * float(sighting.subject.shape.sum())


def _hidden_share(subject: Subject, covers: Sequence[Layer], allowed: float) -> float:
    """Gives the share of a subject that these layers hide, or 0 if no stretch of it loses more than is allowed."""
    columns, rows = (subject.shape.max() / 2 < subject.shape.T).nonzero()
    if not len(columns):
        return 0.0
    hidden = _alpha_of(subject, covers)[rows, columns] >= _SOLID
    is_spoilt = hidden.any() and any(hidden[part].mean() > allowed for part in subject.stretches(columns))
    return float(hidden.mean()) if is_spoilt else 0.0


def _alpha_of(subject: Subject, covers: Sequence[Layer]) -> Levels:
    texts = [layer for layer in covers if isinstance(layer.draw.sprite, Text)]
    alpha = subject.painted(layer for layer in covers if layer not in texts)[..., ALPHA]
    if texts:
        reach = max(1, round(_TANGLE * subject.letter_size)) if isinstance(subject.layer.draw.sprite, Text) else 1
        return np.maximum(alpha, spread(subject.painted(texts)[..., 0], reach))
    return alpha


def _fault(element: str, sightings: list[_Sighting]) -> Fault:
    """Words one finding about an element that is over or under another in each sighting. The worst is first."""
    own = [sighting for sighting in sightings if sighting.place == sighting.covered_by]
    over = [sighting for sighting in sightings if sighting.place.element != element]
    under = [sighting for sighting in sightings if sighting.covered_by.element != element]
    faults = []
    if over:
        faults.append(f"covers {few_of(map(_what_is_hidden, over))}")
    if under:
        covers = few_of(sighting.covered_by.element for sighting in under)
        faults.append(f"has {_what_is_hidden(under[0])} hidden under {covers}")
    if own:
        faults.append(f"has parts so crowded that they hide {_what_is_hidden(own[0])}")
    cure = "Move it clear, or make it smaller." if over or under else "Give them more room."
    worst = (over or under or own)[0]
    place, layer = (worst.covered_by, worst.cover) if over else (worst.place, worst.subject.layer)
    frame = worst.subject.frame
    key = f"layouts.{frame.stage.layout.name}.{place.scene}.{element}"
    return frame.locate(Fault("overlap", key, f"The {element} element {', and '.join(faults)}. {cure}"), layer.whole)


def _what_is_hidden(sighting: _Sighting) -> str:
    amounts = ((0.95, "all"), (0.65, "most"), (0.35, "half"), (0, "part"))
    amount = next(words for least, words in amounts if sighting.hidden >= least)
    return f"{amount} of {sighting.subject.name}"
