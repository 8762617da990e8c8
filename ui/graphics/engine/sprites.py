"""Bakes sprites into images, and keeps the images for reuse.

Rendering an SVG or styling a text is far too slow to do in every frame. So each sprite is baked once, at the output's
resolution, and kept in a `SpriteCache`. Painting a frame then only copies images. `prepare` bakes sprites before the
frame that shows them, so that no frame takes over 16.7 ms.

Art is drawn on another thread. A cache for a file waits for it. A live cache never does: it gives a stand-in until the
art is ready, and `prepare` asks for art so far ahead that a stand-in is seldom seen.

The cache has a limit in bytes, so that a board's memory does not grow with every new sprite. When it is full it drops
the sprite that has gone unused for longest, but it keeps large sprites if it can, because they could not be baked again
within one frame. What a TAKE would need at once is reserved, so that baking for later cannot push it out.

A video's frames are too many to keep. Each is an empty sprite, which the planner fills with `decoded` when it is due.
"""

import concurrent.futures
import weakref
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from PySide6.QtGui import QBrush, QColor, QImage, QPainter

from studio.common.errors import Refused
from studio.settings.theme_files import DEFAULT
from ui.graphics.art.artwork import Artwork, top_of
from ui.graphics.art.cutouts import Cutout, cut_out
from ui.graphics.art.images import blank, even
from ui.graphics.art.photos import PHOTOS
from ui.graphics.engine.draw_list import Draw, DrawListBuilder
from ui.graphics.engine.dropped_sprites import DroppedSprites
from ui.graphics.engine.heap import give_back_freed_memory
from ui.graphics.engine.lettering import Lettering, filled
from ui.graphics.engine.painter import Baked, PlacedImage, edges_round, paint_images
from ui.graphics.engine.sprite_kinds import (
    Art,
    Composite,
    Cover,
    Decoded,
    MovingPicture,
    Photo,
    Silhouette,
    Sprite,
    Text,
    VideoFrame,
)
from ui.graphics.theme.reading import read_theme
from ui.graphics.video.playback import ExactPlayback, LivePlayback

# These are for 1080p and below. Above that, they grow with the area of the picture.
CACHE_BYTES = 80 * 1024 * 1024
_LARGE_SPRITE_BYTES = CACHE_BYTES // 100
_SHARE_BESIDE_VIDEOS = 0.9  # A live cache shrinks to this share, to leave memory for the videos' frames.
_SMALLEST_SHARE = 0.02
_SHARE_TO_RESERVE = 0.72  # The rest is for what is playing now.
_PIXELS_OF_A_WALL = 3840 * 1080  # Its sprites are no larger than those of 1080p, so the same cache serves.

_GIVE_BACK_AFTER_BYTES = 8 * 1024 * 1024  # of dropped sprites
_WAIT_SECONDS = 0.001  # for art, at each step of `prepare`
_MAX_STAND_INS = 100
_MAX_MOVING_SILHOUETTES = 40
_EMPTY = Baked(QImage(), 0, 0, 0, 0, opaque=False)


class LoadedTheme:
    """A theme with all its art and fonts loaded. Making one raises `Refused` if any of it is broken."""

    def __init__(self, source: Path | Artwork = DEFAULT) -> None:
        """Loads a theme from its folder, or from its artwork if another thread has already done the slow reading."""
        self.artwork = source if isinstance(source, Artwork) else Artwork(read_theme(source))
        self.theme = self.artwork.theme
        self.lettering = Lettering(self.theme)
        self.draw_list_builder = DrawListBuilder(
            self.theme, self.lettering.split_amount, self.lettering.width_of, self.artwork.pictures
        )

    @property
    def warnings(self) -> list[str]:
        """A warning for each thing in the theme's folder that is not used, or cannot be drawn as its maker saw it."""
        linked = {file for picture in self.artwork.pictures.values() for file in picture.linked_files}
        unused = [warning for file, warning in self.theme.unused_files.items() if file.resolve() not in linked]
        return [*unused, *self.artwork.warnings]

    def parts_of(self, composite: Composite) -> list[Draw]:
        return self.draw_list_builder.parts_of(composite)


class SpriteCache:
    bytes_set_aside: ClassVar[int] = 0
    """How much of every live cache's limit is left for an output that needs much memory of its own."""

    def __init__(
        self, loaded_theme: LoadedTheme, scale: float, live: bool = False, pixels: int = 0, is_a_monitor: bool = False
    ) -> None:
        """Makes an empty cache for one output.

        `scale` is how many of the output's pixels make one of the layout's, and `pixels` is the output's area.
        A console's monitor has a cache in proportion to its small picture, or it would keep every name that it showed.
        """
        self._loaded_theme = loaded_theme
        self.scale = scale
        self._live = live
        self._stand_ins: dict[Sprite, Baked] = {}
        self._moving_silhouettes: dict[Silhouette, tuple[Baked, Baked]] = {}  # the latest, after the frame it is of
        growth = max(_SMALLEST_SHARE if is_a_monitor else 1.0, scale**2, pixels / _PIXELS_OF_A_WALL)
        self._usual_bytes = CACHE_BYTES * growth * (_SHARE_BESIDE_VIDEOS if live and loaded_theme.theme.videos else 1)
        self._large_sprite_bytes = _LARGE_SPRITE_BYTES * growth
        self._cache: OrderedDict[Sprite, Baked] = OrderedDict()  # the most recently used is last
        self._dropped = DroppedSprites()
        self._awaited: weakref.WeakSet[concurrent.futures.Future[Cutout]] = weakref.WeakSet()  # Each has had room made.
        self._reserved: set[Sprite] = set()
        self._reserved_bytes = 0
        self.bytes = 0
        self._dropped_bytes = 0  # since memory was last given back
        self.videos = (LivePlayback if live else ExactPlayback)(loaded_theme.theme.videos)
        self.has_videos = bool(loaded_theme.theme.videos)

    @property
    def _max_bytes(self) -> float:
        return max(self._usual_bytes / 2, self._usual_bytes - (self.bytes_set_aside if self._live else 0))

    def __getitem__(self, sprite: Sprite) -> Baked:
        baked = self._cache.get(sprite)
        if baked is None:
            if isinstance(sprite, Decoded):
                return _EMPTY
            return self._stand_in(sprite) if self._live and self._art_being_drawn(sprite) else self._add(sprite)
        self._cache.move_to_end(sprite)
        return baked

    def images(self) -> list[QImage]:
        """Lists the images in the cache. The most recently used is last."""
        return [baked.image for baked in self._cache.values()]

    def decoded(self, sprite: Decoded) -> Baked:
        """Gives the frame of a video that is due. Without one, a picture is its still, and anything else is empty."""
        frame = self.videos.frame_to_show(sprite)
        if isinstance(sprite, VideoFrame):
            return frame or _EMPTY
        if frame is None:
            return self[sprite.still]
        if not isinstance(sprite.still, Silhouette):
            return frame
        shape, silhouette = self._moving_silhouettes.get(sprite.still, (None, _EMPTY))
        if shape is not frame:
            if len(self._moving_silhouettes) >= _MAX_MOVING_SILHOUETTES:
                self._moving_silhouettes.clear()
            silhouette = self._silhouette_of(frame, sprite.still)
            self._moving_silhouettes[sprite.still] = (frame, silhouette)
        return silhouette

    def prepare(self, draws: Iterable[Draw]) -> Iterator[None]:
        """Bakes the sprites that these draws need. It yields before each, so that the caller can stop for a frame."""
        missing = []
        for draw in draws:
            try:
                self._cache.move_to_end(draw.sprite)
            except KeyError:
                missing.append(draw)
        if len(missing) > 1:  # All their art is asked for first, so that it loads together.
            self.has_art(missing)
        for draw in missing:
            yield from self._prepare_one(draw)

    def _prepare_one(self, draw: Draw) -> Iterator[None]:
        sprite = draw.sprite
        if isinstance(sprite, MovingPicture):
            yield from self.prepare([draw._replace(sprite=sprite.still)])
        if sprite in self._dropped:
            self._add(sprite)
        if isinstance(sprite, Decoded) or sprite in self._cache:
            return
        if isinstance(sprite, Composite):
            yield from self.prepare(self._loaded_theme.parts_of(sprite))
        if isinstance(sprite, Silhouette):
            yield from self.prepare([draw._replace(sprite=sprite.of)])
        yield
        while being_drawn := self._art_being_drawn(sprite):
            concurrent.futures.wait(being_drawn, _WAIT_SECONDS)
            yield
        if sprite not in self._cache:  # A frame may have baked it in the meantime.
            self._add(sprite)
        if self._dropped_bytes > _GIVE_BACK_AFTER_BYTES:
            yield
            self._dropped_bytes = 0
            give_back_freed_memory()

    def reserve(self, sprite: Sprite) -> None:
        """Keeps a baked sprite until `end_reservations`, unless that would leave too little room for others."""
        size = self._cache.get(sprite, _EMPTY).image.sizeInBytes()
        if sprite not in self._reserved and self._reserved_bytes + size <= self._max_bytes * _SHARE_TO_RESERVE:
            self._reserved.add(sprite)
            self._reserved_bytes += size

    def end_reservations(self) -> None:
        """Lets go of what was kept for the last state: reserved sprites, stand-ins, and art that was never used."""
        self._reserved.clear()
        self._reserved_bytes = 0
        self._stand_ins.clear()
        self._loaded_theme.artwork.drop_abandoned_drawings()

    def is_ready(self, draws: Sequence[Draw]) -> bool:
        """Says whether these can be painted exactly as a render would paint them. What they lack starts to be made."""
        frames_ready = [self.videos.is_ready(draw.sprite) for draw in draws if isinstance(draw.sprite, Decoded)]
        return self.has_art(draws) and all(frames_ready)

    def has_art(self, draws: Iterable[Draw]) -> bool:
        """Says whether these can be painted with no stand-in. Any art that they lack starts to be drawn."""
        if not self._live:
            return True
        being_drawn = [drawing for draw in draws for drawing in self._art_being_drawn(draw.sprite)]
        return not being_drawn

    def _art_being_drawn(self, sprite: Sprite) -> list[concurrent.futures.Future[Cutout]]:
        if isinstance(sprite, Text | Photo | VideoFrame) or sprite in self._cache or sprite in self._dropped:
            return []
        if isinstance(sprite, MovingPicture):
            return self._art_being_drawn(sprite.still)
        if isinstance(sprite, Silhouette):
            return self._art_being_drawn(sprite.of)
        if isinstance(sprite, Art | Cover):
            drawing = self._loaded_theme.artwork.start(sprite, self.scale)
            if drawing.done():
                return []
            if drawing not in self._awaited:
                self._awaited.add(drawing)
                self._make_room()
            return [drawing]
        assert isinstance(sprite, Composite)
        parts = self._loaded_theme.parts_of(sprite)
        return [drawing for part in parts for drawing in self._art_being_drawn(part.sprite)]

    def _stand_in(self, sprite: Sprite) -> Baked:
        if sprite not in self._stand_ins:
            if isinstance(sprite, Art | Cover):
                baked = _placed(sprite, self._loaded_theme.artwork.stand_in(sprite, self.scale), self.scale)
            else:
                baked = self._bake(sprite)  # from its parts' stand-ins
            if len(self._stand_ins) >= _MAX_STAND_INS:
                self._stand_ins.clear()
            self._stand_ins[sprite] = baked._replace(is_stand_in=True)
        return self._stand_ins[sprite]

    def _add(self, sprite: Sprite) -> Baked:
        self._stand_ins.pop(sprite, None)
        baked = self._dropped.take(sprite) or self._bake(sprite)
        if baked.is_stand_in:  # One of its parts has left the cache, and is being drawn again.
            return baked
        self._cache[sprite] = baked
        self.bytes += baked.image.sizeInBytes()
        self._make_room()
        return baked

    def _make_room(self) -> None:
        """Drops sprites until there is room for the rest, and for the stand-ins and the art that is on its way."""
        coming = sum(baked.image.sizeInBytes() for baked in self._stand_ins.values())
        coming += self._loaded_theme.artwork.bytes_on_their_way if self._live else 0
        room = self._max_bytes - min(coming, self._max_bytes * (1 - _SHARE_TO_RESERVE))
        while self.bytes > room and len(self._cache) > 1:
            self._drop(self._next_to_drop())

    def _drop(self, sprite: Sprite) -> None:
        baked = self._cache.pop(sprite, None)
        if baked is not None:
            self.bytes -= baked.image.sizeInBytes()
            self._dropped_bytes += baked.image.sizeInBytes()
            if baked.image.sizeInBytes() >= self._large_sprite_bytes:
                self._dropped.add(sprite, baked)

    def _next_to_drop(self) -> Sprite:
        """Picks the least recently used small sprite, or the oldest large one once those fill half of the cache.

        A few of a wall's are so large that keeping them would leave no room for the small ones, which play needs.
        """
        oldest_large: Sprite | None = None
        bytes_passed = 0
        for sprite, baked in self._cache.items():
            size = baked.image.sizeInBytes()
            is_large = self._large_sprite_bytes <= size < self._large_sprite_bytes * 10
            if sprite not in self._reserved:
                if not is_large:
                    return sprite
                oldest_large = oldest_large or sprite
            bytes_passed += size if is_large else 0
            if oldest_large and bytes_passed > self._max_bytes / 2:
                break
        return oldest_large or next(iter(self._cache))

    def _bake(self, sprite: Sprite) -> Baked:
        if isinstance(sprite, Art | Cover):
            return _placed(sprite, self._bake_art(sprite), self.scale)
        if isinstance(sprite, Silhouette):
            return self._silhouette_of(self[sprite.of], sprite)
        if isinstance(sprite, Text):
            return _centred(self._loaded_theme.lettering.bake(sprite, self.scale))
        if isinstance(sprite, Photo):
            return _centred(PHOTOS.round_picture(sprite.id, even(sprite.size * self.scale)))
        assert isinstance(sprite, Composite)
        return self._bake_composite(sprite)

    def _silhouette_of(self, shape: Baked, silhouette: Silhouette) -> Baked:
        colour = QColor(self._loaded_theme.theme.colour(silhouette.colour))
        rows = max(1, round(shape.image.height() * silhouette.share))
        top = shape.image.copy(0, 0, shape.image.width(), rows) if silhouette.share < 1 else shape.image
        return shape._replace(image=filled(top, QBrush(colour)), bottom=shape.top + rows)

    def _bake_art(self, art: Art | Cover) -> Cutout:
        artwork = self._loaded_theme.artwork
        try:
            return artwork.take(art, self.scale)
        except Refused:
            if not self._live:
                raise
            return artwork.stand_in(art, self.scale)  # The game goes on, and the board reports the artwork's fault.

    def _bake_composite(self, composite: Composite) -> Baked:
        draws = self._loaded_theme.parts_of(composite)
        parts = [PlacedImage(draw, self[draw.sprite], self.scale) for draw in draws]
        left, top, right, bottom = edges_round(parts)
        left, top, right, bottom = left - 1, top - 1, right + 1, bottom + 1
        image = blank(right - left, bottom - top)
        with QPainter(image) as painter:
            painter.setWindow(left, top, image.width(), image.height())
            paint_images(painter, parts)
        baked = Baked(image, left, top, right, bottom, opaque=False)  # Its parts have no margins left to cut off.
        if any(part.is_stand_in for part in parts):
            return baked._replace(is_stand_in=True)
        # A large part is seldom used anywhere else, so keeping it as well as the composite would waste the cache.
        for draw, part in zip(draws, parts, strict=True):
            if part.image.sizeInBytes() >= self._large_sprite_bytes:
                self._drop(draw.sprite)
        return baked


def _placed(art: Art | Cover, cutout: Cutout, scale: float) -> Baked:
    if isinstance(art, Cover):
        return _baked(cutout, 0, 0)
    return _baked(cutout, -cutout.whole_width // 2, top_of(art, scale, cutout.whole_height))


def _centred(image: QImage) -> Baked:
    return _baked(cut_out(image), -image.width() // 2, -image.height() // 2)


def _baked(cutout: Cutout, left: int, top: int) -> Baked:
    """Places a cutout, given the corner of the whole image from which it was cut."""
    left += cutout.left
    top += cutout.top
    return Baked(cutout.image, left, top, left + cutout.image.width(), top + cutout.image.height(), cutout.opaque)
