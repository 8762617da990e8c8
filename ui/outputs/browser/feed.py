"""The board's side of the browser source: a draw list for each look that a page has asked for."""

import itertools
from collections import OrderedDict
from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from ui.graphics.engine.draw_list import HEIGHT, Sprite
from ui.graphics.engine.sprites import CACHE_BYTES, SpriteCache
from ui.graphics.player import work_for
from ui.graphics.renderer import Moments, Renderer
from ui.graphics.scenes.compose import Framing
from ui.outputs.browser.server import Frame, WebServer, WebSprite
from ui.outputs.frame_clock import FrameClock


class WebFeed(QObject):
    _wanted = Signal(object)

    def __init__(self, frame_clock: FrameClock, server: WebServer) -> None:
        super().__init__(frame_clock)
        self._frame_clock, self._server = frame_clock, server
        self._ids = itertools.count(1)
        self._renderers: dict[Framing, Renderer] = {}
        self._restyle()
        frame_clock.restyled.connect(self._restyle)
        frame_clock.arrived.connect(self._look_ahead)
        frame_clock.ticked.connect(self._publish)
        frame_clock.background_work.append(self._bake)
        self._wanted.connect(self._add)
        server.start(self._wanted.emit)

    def _restyle(self) -> None:
        renderer = self._frame_clock.renderer
        if any(each.loaded_theme is renderer.loaded_theme for each in self._renderers.values()):
            return  # only a window's size has changed
        self._sprites = renderer.sprites if renderer.height == HEIGHT else SpriteCache(renderer.loaded_theme, 1)
        self._known: OrderedDict[Sprite, WebSprite] = OrderedDict()
        self._known_bytes = 0
        self._for_this_beat: list[Iterator[None]] = []
        self._for_any_game: list[Iterator[None]] = []
        framings, self._renderers = list(self._renderers), {}
        for framing in framings:
            self._add(framing)

    def _add(self, framing: Framing) -> None:
        """A page has opened. It gets the present picture, and then the sprites that it is likely to need."""
        self._renderers[framing] = Renderer(self._frame_clock.renderer.loaded_theme, framing, HEIGHT, self._sprites)
        self._for_any_game = [self._offer(each, self._frame_clock.player.usual_moments()) for each in self._renderers]
        self._publish(self._frame_clock.clock())
        self._look_ahead()

    def _look_ahead(self) -> None:
        self._for_this_beat = [
            self._offer(each, self._frame_clock.player.coming_moments(self._frame_clock.clock()))
            for each in self._renderers
        ]
        self._frame_clock.wake()

    def _offer(self, framing: Framing, moments: Moments) -> Iterator[None]:
        return self._renderers[framing].bake_for(
            moments, lambda sprite: self._server.offer(framing, self._name(sprite))
        )

    def _bake(self, seconds: float) -> bool:
        works = self._for_this_beat + ([] if self._frame_clock.player.moving else self._for_any_game)
        return any(work_for(seconds, work) for work in works)

    def _publish(self, now: float) -> None:
        moment = self._frame_clock.player.moment(now)
        try:
            for framing, renderer in list(self._renderers.items()):
                if self._server.is_watched(framing):
                    frame: Frame = [(self._name(draw.sprite), draw[1:]) for draw in renderer.draw_list(moment)]
                    self._server.publish(framing, frame)
        except Exception as error:
            self._frame_clock.fail(error)

    def _name(self, sprite: Sprite) -> WebSprite:
        if (known := self._known.get(sprite)) is not None:
            self._known.move_to_end(sprite)
            return known
        self._known[sprite] = known = WebSprite(next(self._ids), self._sprites[sprite])
        self._known_bytes += known.size
        while self._known_bytes > CACHE_BYTES:
            self._known_bytes -= self._known.popitem(last=False)[1].size
        return known
