"""The bar of a lower third. What stands in it needs no plate of its own to be read over a camera."""

from ui.graphics.scenes.shared.scene import Slot


def is_in_a_bar(slot: Slot) -> bool:
    """Says whether the element is in an overlay, and wholly on that layout's panel."""
    panel = slot.neighbour("panel")
    if slot.stage.layout.kind != "overlay" or panel is None:
        return False
    return 2 * abs(panel.x) + slot.width <= panel.width and 2 * abs(panel.y) + slot.height <= panel.height
