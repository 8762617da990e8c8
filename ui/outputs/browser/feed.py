"""The board's side of the browser source, which turns the frame clock's frames into draw lists for the pages.

A page is not sent pictures. It is sent each sprite once, and then for each frame a list of which sprites go where. Each
page chooses its own framing (the layout, and whether it is transparent), so there is a renderer here for every
framing that has been asked for. Each works at the size of its layout's canvas, and they share one cache of sprites.
A page plays the theme's videos itself, and is only told which frame of them is due.

A sprite takes time to bake, send and decode, and a frame that had to wait for one would be late. So between frames
we look ahead and offer the pages the sprites that they will need: first those of the current beat and the next
TAKE and then, while the picture is still, those that any game is likely to use. All of this runs on Qt's thread.
"""

import itertools
from collections import OrderedDict
from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor

from ui.graphics.engine.sprite_kinds import MovingPicture, Silhouette, Sprite, VideoFrame
from ui.graphics.engine.sprites import SpriteCache
from ui.graphics.player import work_for
from ui.graphics.renderer import Moments, Renderer
from ui.graphics.scenes.compose import Framing
from ui.outputs.browser.pages import PAGE_BYTES, Frame, WebPicture, WebSprite
from ui.outputs.browser.server import WebServer
from ui.outputs.frame_clock import FrameClock


class WebFeed(QObject):
    _page_opened = Signal(object)  # Carries the page's Framing from the server's thread to Qt's.

    def __init__(self, frame_clock: FrameClock, server: WebServer) -> None:
        super().__init__(frame_clock)
        self._frame_clock = frame_clock
        self._server = server
        self._sprite_numbers = itertools.count(1)
        self._renderers: dict[Framing, Renderer] = {}
        self._use_current_theme()
        frame_clock.restyled.connect(self._use_current_theme)
        frame_clock.arrived.connect(self._look_ahead)
        frame_clock.ticked.connect(self._publish_frame)
        frame_clock.background_work.append(self._bake_ahead)
        self._page_opened.connect(self._add_framing)
        server.start(self._page_opened.emit)

    def _use_current_theme(self) -> None:
        board_renderer = self._frame_clock.renderer
        loaded_theme = board_renderer.loaded_theme
        if any(renderer.loaded_theme is loaded_theme for renderer in self._renderers.values()):
            return  # Only a window's size has changed, which does not affect the pages.
        self._sprites = (
            board_renderer.sprites if board_renderer.sprites.scale == 1 else SpriteCache(loaded_theme, 1, live=True)
        )
        self._web_sprites: OrderedDict[Sprite, WebSprite] = OrderedDict()  # The least recently used comes first.
        self._web_sprite_bytes = 0
        self._stand_ins: dict[Sprite, WebSprite] = {}
        self._has_picture: set[Framing] = set()  # whose pages have been sent a frame in this theme
        self._waits_for_art = False
        self._baking_for_this_beat: list[Iterator[None]] = []
        self._baking_for_any_game: list[Iterator[None]] = []
        self._server.layouts = tuple(loaded_theme.theme.layouts)
        self._renderers = {}
        for framing in self._server.watched_framings():
            self._add_framing(framing)

    def _add_framing(self, framing: Framing) -> None:
        """Sends this framing's pages the current picture, and then the sprites that they are likely to need."""
        loaded_theme = self._frame_clock.renderer.loaded_theme
        if framing.layout not in loaded_theme.theme.layouts:  # It has been taken out. Its pages keep their picture.
            return
        self._renderers[framing] = Renderer(loaded_theme, framing, sprites=self._sprites)
        player = self._frame_clock.player
        self._baking_for_any_game = [
            self._bake_and_offer(known_framing, player.usual_moments()) for known_framing in self._renderers
        ]
        self._publish_frame(self._frame_clock.clock())
        self._look_ahead()

    def _look_ahead(self) -> None:
        player = self._frame_clock.player
        now = self._frame_clock.clock()
        self._baking_for_this_beat = [
            self._bake_and_offer(framing, itertools.chain(player.coming_moments(now), player.moments_after_a_take()))
            for framing in self._renderers
        ]
        self._frame_clock.wake()

    def _bake_and_offer(self, framing: Framing, moments: Moments) -> Iterator[None]:
        """Returns a job that bakes the sprites of these moments, a little each time that it is advanced."""

        def offer(sprite: Sprite) -> None:
            if self._server.is_watched(framing):  # A sprite that no page takes is never encoded, and stays large.
                self._server.offer(framing, self._web_sprite_for(sprite))

        return self._renderers[framing].bake_for(moments, offer)

    def _bake_ahead(self, seconds: float) -> bool:
        """Advances the baking jobs in order until one runs out of time. Returns whether there is more to do."""
        if self._waits_for_art and not self._frame_clock.player.moving:
            self._publish_frame(self._frame_clock.clock())
        jobs = list(self._baking_for_this_beat)
        if not self._frame_clock.player.animating:
            jobs += self._baking_for_any_game
        return any(work_for(seconds, job) for job in jobs) or self._waits_for_art

    def _publish_frame(self, now: float) -> None:
        """Sends the frame at `now` to the pages of each framing.

        While art is missing, only an animation that is already on the page carries on, with stand-ins, as in the
        player.
        """
        player = self._frame_clock.player
        moment = player.moment(now)
        self._waits_for_art = False
        player.moves_elsewhere = False
        try:
            for framing, renderer in list(self._renderers.items()):
                if self._server.is_watched(framing):
                    player.moves_elsewhere |= renderer.keeps_moving(player.state)
                    draws = renderer.draw_list(moment)
                    if not self._sprites.has_art(draws):
                        self._waits_for_art = True
                        if framing not in self._has_picture or now >= player.rests_at:
                            continue
                    self._has_picture.add(framing)
                    sprites = [(self._for_page(draw.sprite), draw[1:]) for draw in draws]
                    self._server.publish(framing, Frame(renderer.stage.size, sprites))
        except Exception as error:
            self._frame_clock.fail(error)

    def _for_page(self, sprite: Sprite) -> WebSprite | VideoFrame | WebPicture:
        if not isinstance(sprite, MovingPicture):
            return sprite if isinstance(sprite, VideoFrame) else self._web_sprite_for(sprite)
        picture = WebPicture(sprite, self._web_sprite_for(sprite.still))
        if isinstance(sprite.still, Silhouette):
            colour = self._frame_clock.renderer.loaded_theme.theme.colour(sprite.still.colour)
            return picture._replace(colour=QColor(colour).name(), share=sprite.still.share)
        return picture

    def _web_sprite_for(self, sprite: Sprite) -> WebSprite:
        """Gives the sprite with the number that the pages know it by. One that has left the cache gets a new number."""
        web_sprite = self._web_sprites.get(sprite)
        if web_sprite is not None:
            self._web_sprites.move_to_end(sprite)
            return web_sprite
        baked = self._sprites[sprite]
        web_sprite = WebSprite(next(self._sprite_numbers), baked)
        if baked.is_stand_in:
            return self._stand_ins.setdefault(sprite, web_sprite)
        self._stand_ins.pop(sprite, None)
        self._web_sprites[sprite] = web_sprite
        self._web_sprite_bytes += web_sprite.size
        while self._web_sprite_bytes > PAGE_BYTES:
            _, oldest = self._web_sprites.popitem(last=False)
            self._web_sprite_bytes -= oldest.size
        return web_sprite
