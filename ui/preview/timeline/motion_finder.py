"""Finds a moment of the gallery that plays an element's way in or out."""

from ui.graphics.gallery import GalleryItem, gallery_items
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import Way
from ui.preview.editing.layout_editor import Target
from ui.preview.timeline.tracks import tracks_of


def find_motion(target: Target, way: Way, layout: Layout, timings: Timings, game: str | None) -> GalleryItem | None:
    """Looks among the moments of `game` first, and prefers one in which the motion is not sped up."""
    hurried = None
    for item in sorted(gallery_items(), key=lambda item: item.game != game):
        tracks = tracks_of(item.clip(timings), layout)
        if bar := next((track.bar_for(way) for track in tracks if track.target == target), None):
            if bar.pace == 1:
                return item
            hurried = hurried or item
    return hurried
