"""The bar of a lower third. What stands in it needs no plate of its own to be read over a camera."""

from ui.graphics.scenes.shared.scene import Slot


def is_in_a_bar(slot: Slot) -> bool:
    """Says whether the element is in an overlay, and wholly on that layout's panel or its rail."""
    return slot.stage.layout.kind == "overlay" and any(
        2 * abs(plate.x) + slot.width <= plate.width and 2 * abs(plate.y) + slot.height <= plate.height
        for plate in map(slot.neighbour, ("panel", "rail"))
        if plate
    )
