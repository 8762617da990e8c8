"""Finds a moment of the gallery in which a scene stands still, so that a designer can go straight to it."""

from collections.abc import Iterable
from typing import NamedTuple

from studio.games.registry import GAMES
from ui.graphics.gallery import GalleryItem, gallery_items
from ui.graphics.scenes.compose import elements_shown
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.theme.layouts import CARDS
from ui.graphics.theme.model import Theme


class SceneChoice(NamedTuple):
    scene: str
    is_offer: bool = False

    @property
    def label(self) -> str:
        if self.scene in CARDS:
            return f"{self.scene} card".capitalize()
        return f"{self.scene}{': offer' if self.is_offer else ''}".capitalize()


SCENE_CHOICES = [
    *(SceneChoice(game, is_offer) for game in GAMES for is_offer in (False, True)),
    *map(SceneChoice, CARDS),
]


def choice_showing(scene: str, phase: str) -> SceneChoice:
    return SceneChoice(scene, scene in GAMES and phase == "offer")


def find_scene(wanted: SceneChoice, theme: Theme, stage: Stage, game: str | None) -> GalleryItem | None:
    """Finds a gallery item whose poster frame has the wanted scene in front.

    A card is looked for in `game` first. The host's layout shows no cards.
    """
    items: Iterable[GalleryItem] = sorted(gallery_items(), key=lambda item: item.game != game)
    for item in items:
        clip = item.clip(theme.design.timings)
        moment = clip.moment(item.poster_time(clip))
        shown = elements_shown(theme, moment, stage) if moment else []
        if moment and shown and choice_showing(shown[-1][0], moment.state.phase) == wanted:
            return item
    return None
