"""Chooses the `layer` numbers that put a scene's elements in a new order."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

_TOP_LAYER = 100


def layers_for(order: Sequence[str], layers: Mapping[str, int]) -> dict[str, int]:
    """Gives the new layer of each element that needs one, and changes few.

    Both arguments run from back to front: `order` is what is wanted, and `layers` is what there is now.
    """
    choices = (_pushed(order, layers, 1), _pushed(order[::-1], layers, -1))
    new = min(choices, key=lambda choice: sum(choice[name] != layers[name] for name in order))
    if any(abs(layer) > _TOP_LAYER for layer in new.values()):
        new = {name: index for index, name in enumerate(order)}
    return {name: layer for name, layer in new.items() if layer != layers[name]}


def _pushed(order: Sequence[str], layers: Mapping[str, int], direction: int) -> dict[str, int]:
    """Walks along the order, and pushes each element that is out of place on to the next layer."""
    present = list(layers)[::direction]
    new = dict(layers)
    for earlier, name in pairwise(order):
        # Elements on one layer are in the order in which they were written, which is known only if they share one now.
        may_share = layers[earlier] == layers[name] and present.index(earlier) < present.index(name)
        nearest = new[earlier] if may_share else new[earlier] + direction
        if (nearest - new[name]) * direction > 0:
            new[name] = nearest
    return new
