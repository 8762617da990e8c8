"""Finds the tracks whose elements draw nothing in a clip, such as the sponsor's in a theme that has none."""

import functools

from ui.graphics.clip import Clip
from ui.preview.editing.layout_editor import Target
from ui.preview.editing.on_screen import OnScreen
from ui.preview.picture.viewport import Viewport
from ui.preview.timeline.tracks import Track

_BEFORE_LEAVING_SECONDS = 0.01


def idle_targets(tracks: list[Track], clip: Clip, viewport: Viewport) -> set[Target]:
    """Looks for each element when it has entered, just before it leaves, and at the end of the clip."""

    @functools.cache
    def picture_at(seconds: float) -> OnScreen | None:
        moment = clip.moment(seconds)
        return OnScreen(viewport.loaded_theme, moment, viewport.stage) if moment else None

    def is_ever_drawn(track: Track) -> bool:
        leaving = [max(0.0, bar.at - _BEFORE_LEAVING_SECONDS) for bar in track.bars if bar.way == "leave"]
        entered = [bar.end for bar in track.bars if bar.way == "enter"]
        pictures = map(picture_at, (*(leaving or [clip.length]), *entered))
        return any(picture and picture.is_drawn(track.target.scene, track.target.name) for picture in pictures)

    return {track.target for track in tracks if not is_ever_drawn(track)} if viewport.can_draw_layout else set()
