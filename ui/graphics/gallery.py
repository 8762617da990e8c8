"""The gallery: a short example of each thing that a board can show, listed in config/gallery.toml.

Each item is played by the real rules. The preview, the theme check and the contact sheet all use the gallery, and a
board bakes its sprites in advance.
"""

import copy
import functools
from typing import Any

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import FileModel, Format, check_model, read_toml
from studio.common.money import DOLLARS, Currency
from studio.common.resources import CONFIG
from studio.games.game import play_through
from studio.games.rule_files import load_rules, rules_from
from studio.show.public_view import View
from studio.show.view_fields import CardFields
from ui.graphics.clip import Clip, cleared, views_of
from ui.graphics.posters import Poster, poster_time
from ui.graphics.theme.model import Timings


class _CardComingIn(CardFields):
    card: str


class GalleryItem(FileModel):
    name: str
    game: str
    moves: str = ""  # the game so far, as it would be typed
    views: int = 1  # how many of the game's last views the item animates
    skip: int = 0  # how many views to leave off the end first
    clear: bool = False  # whether it ends by clearing the graphics
    poster: Poster = "rest"  # the frame that stands for it
    contestant: str | None = None
    then: _CardComingIn | None = None  # the fields of one more view, which brings a card in
    rules: dict[str, Any] = Field(default_factory=dict)  # changes to the shipped rules
    currency: Currency = DOLLARS

    @functools.cached_property
    def played(self) -> list[View]:
        """Every view of the game, from its start to the end of this item."""
        gallery = _gallery()
        rules = rules_from(load_rules(self.game).model_dump() | self.rules | {"currency": self.currency}, self.name)
        # The gallery's loading suits only rules that hide those same values. Any others use their own order.
        hidden_values = sorted(rules.placeholder_loading)
        loading = gallery.loading if hidden_values == sorted(gallery.loading) else ()
        steps = list(play_through(rules, loading, self.moves.split()))
        views = views_of(steps, self.contestant or gallery.contestant)
        views = views[: len(views) - self.skip]
        if self.then:
            views.append({**views[-1], **self.then})
        return [*views, cleared(views[-1])] if self.clear else views

    @property
    def is_awkward_case(self) -> bool:
        """Whether this item repeats another's animation, with a name or with rules that are hard to fit in."""
        return bool(self.rules or self.contestant)

    def played_by(self, contestant: str) -> "GalleryItem":
        """Gives this item with another contestant's name, on its cards too.

        With no name, it gives the item as it is.
        """
        if not contestant:
            return self
        then = copy.deepcopy(self.then)
        if then and "name_card" in then:
            then["name_card"]["name"] = contestant
        if then and "recap" in then and then["recap"]["winners"]:
            then["recap"]["winners"][0]["name"] = contestant
        return GalleryItem(**self.model_dump() | {"contestant": contestant, "then": then})

    def in_currency(self, currency: Currency | None) -> "GalleryItem":
        """Gives this item played for another currency. With none, it gives the item as it is."""
        if currency in (None, self.currency):
            return self
        return GalleryItem(**self.model_dump() | {"currency": currency})

    def clip(self, timings: Timings) -> Clip:
        """Lays this item out as a clip, which opens on the still picture of the view before, if there is one."""
        has_view_before = len(self.played) > self.views
        return Clip(self.played[-self.views - 1 :], timings, from_rest=has_view_before)

    def poster_time(self, clip: Clip) -> float:
        return poster_time(clip, self.poster)


class _Gallery(FileModel):
    format: Format
    contestant: str
    loading: tuple[int, ...]
    moment: tuple[GalleryItem, ...]


@functools.cache
def _gallery() -> _Gallery:
    path = CONFIG / "gallery.toml"
    return check_model(_Gallery, read_toml(path), path)


def gallery_items() -> tuple[GalleryItem, ...]:
    return _gallery().moment


def find_gallery_item(name: str) -> GalleryItem:
    by_name = {item.name: item for item in gallery_items()}
    if name not in by_name:
        raise Refused(f"The gallery has no moment called {quoted(name)}. {suggest(name, by_name)}")
    return by_name[name]
