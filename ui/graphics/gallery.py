"""Every moment of both games, played by the real rules."""

import functools
from typing import Any

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import CONFIG
from studio.common.user_files import FileModel, Format, check_model, read_toml
from studio.games.game import play_through
from studio.games.rule_files import load_rules, rules_from
from studio.show.public_view import View
from ui.graphics.clip import Clip, cleared, views_of
from ui.graphics.theme.model import Timings


class GalleryItem(FileModel):
    name: str
    game: str
    moves: str = ""
    views: int = 1
    skip: int = 0
    clear: bool = False
    poster: float | None = None
    contestant: str | None = None
    rules: dict[str, Any] = Field(default_factory=dict)

    @functools.cached_property
    def played(self) -> list[View]:
        """Every state of the game, up to the end of this moment."""
        rules = rules_from(load_rules(self.game).model_dump() | self.rules, self.name)
        usual = _gallery().loading
        loading = usual if sorted(rules.draw_loading(list.sort)) == sorted(usual) else ()
        views = views_of(
            list(play_through(rules, loading, self.moves.split())), self.contestant or _gallery().contestant
        )
        views = views[: len(views) - self.skip]
        return [*views, cleared(views[-1])] if self.clear else views

    def clip(self, timings: Timings) -> Clip:
        return Clip(self.played[-self.views - 1 :], timings, from_rest=len(self.played) > self.views)

    def poster_time(self, clip: Clip) -> float:
        return clip.length if self.poster is None else clip.starts[-1] + self.poster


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
