"""Takes a still apart: each thing that a viewer must read, what lies under it and what lies over it.

A composite is broken into its parts, since a plate and its words are often one sprite. Only the pixels round a subject
are painted, at half size, and a subject whose surroundings have been seen before is not given again.

Letters are painted white, with a black shadow and no edge. One picture then holds both their shape and their shadow.
"""

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ui.graphics.art.images import blank, even
from ui.graphics.checks.pixels import ALPHA, Levels, levels_of
from ui.graphics.checks.playthrough import Frame, Still
from ui.graphics.engine.draw_list import Draw, DrawListBuilder
from ui.graphics.engine.lettering import Lettering
from ui.graphics.engine.painter import PlacedImage, paint_images
from ui.graphics.engine.sprite_kinds import Art, Composite, Cover, Photo, Silhouette, Sprite, Text
from ui.graphics.engine.sprites import LoadedTheme, SpriteCache
from ui.graphics.theme.art_files import LOGOS
from ui.graphics.theme.files import name_in
from ui.graphics.theme.layouts import Layout

DIE_FACES = tuple(f"die-{face}" for face in range(1, 7))
DIE_PICTURES = (*DIE_FACES, "die-pip")  # The rounded die has pips in place of faces, in the same colours.
TOKEN = "the token"
SHADOW = "text.shadow"  # the role

_SHORTER_SIDE = 540  # pixels
_LARGE_ART = (
    150 * 150
)  # pixels. Larger art is drawn at half the size again, which saves most of a first check's drawing.
_SAME_OPACITY_WITHIN = 0.005
_PICTURES_TO_READ = {
    **dict.fromkeys(DIE_PICTURES, "the die"),
    **dict.fromkeys(LOGOS, "the logo"),
    "sponsor": "the sponsor",
    "token": TOKEN,
}


@dataclass(frozen=True, eq=False)
class Layer:
    draw: Draw  # never a composite
    whole: Draw  # the frame's draw that it is, or is a part of
    placed: PlacedImage


@dataclass(frozen=True, eq=False)
class Subject:
    """A text, or a picture that must be made out."""

    frame: Frame
    layer: Layer
    under: Sequence[Layer]  # from back to front
    over: Sequence[Layer]
    area: QRect  # the pixels of the canvas that it takes
    canvas: QRect
    letter_size: float  # the font's size in those pixels. For a picture, it is the picture's width.

    @property
    def name(self) -> str:
        return name_of(self.layer.draw.sprite)

    def painted(self, layers: Iterable[Layer]) -> Levels:
        """Paints some layers by themselves, in this subject's area."""
        image = blank(self.area.width(), self.area.height())
        with QPainter(image) as painter:
            painter.setWindow(self.area)
            paint_images(painter, [layer.placed for layer in layers])
        return levels_of(image)

    @cached_property
    def pixels(self) -> Levels:
        return self.painted([self.layer]) / np.float32(self.layer.draw.opacity)

    @cached_property
    def shape(self) -> Levels:
        """How much of each pixel is the subject's. A shadow is no part of a text."""
        return self.pixels[..., 0 if isinstance(self.layer.draw.sprite, Text) else ALPHA]

    def stretches(self, columns: NDArray[np.intp]) -> list[slice]:
        """Cuts a sorted list of columns into stretches that are about two letters wide."""
        count = min(len(columns), max(1, round((columns[-1] - columns[0]) / self.letter_size)))
        return [slice(len(columns) * part // count, len(columns) * (part + 1) // count) for part in range(count)]


def name_of(sprite: Sprite) -> str:
    """Names a sprite as a finding does, if it must be read. Otherwise it gives ""."""
    if isinstance(sprite, Text):
        return repr(sprite.text)
    if isinstance(sprite, Art):
        return _PICTURES_TO_READ.get(name_in(sprite.name), "")
    return "the photo" if isinstance(sprite, Photo) else ""


class SubjectFinder:
    def __init__(self, loaded_theme: LoadedTheme) -> None:
        self._theme = _with_white_letters(loaded_theme)
        self._sprites: dict[float, SpriteCache] = {}  # by scale
        self._layers: dict[tuple[Layout, Draw], list[Layer]] = {}
        self._seen: set[tuple[Layer, ...]] = set()

    def subjects(self, still: Still) -> Iterator[Subject]:
        frame = still.frame
        layout = frame.stage.layout
        scale = _SHORTER_SIDE / min(layout.width, layout.height)
        canvas = QRect(0, 0, even(layout.width * scale), even(layout.height * scale))
        wholes = [draw for draw in frame.draws if draw in still.holding]
        layers = [layer for draw in wholes for layer in self._layers_of(draw, layout, scale, canvas)]
        lefts, tops, rights, bottoms = np.array([layer.placed.edges for layer in layers]).reshape(-1, 4).T
        for index in _to_be_read(still, layers):
            layer = layers[index]
            left, top, right, bottom = layer.placed.edges
            (near,) = ((lefts < right) & (rights > left) & (tops < bottom) & (bottoms > top)).nonzero()
            under = [layers[other] for other in near.tolist() if other < index]
            over = [layers[other] for other in near.tolist() if other > index]
            area = QRect(left, top, right - left, bottom - top) & canvas
            if (layer, *under, layer, *over) not in self._seen and not area.isEmpty():
                self._seen.add((layer, *under, layer, *over))
                sprite = layer.draw.sprite
                size = self._theme.lettering.fit(sprite).size * scale if isinstance(sprite, Text) else right - left
                yield Subject(frame, layer, under, over, area, canvas, max(2.0, size))

    def _layers_of(self, whole: Draw, layout: Layout, scale: float, canvas: QRect) -> list[Layer]:
        if (layout, whole) not in self._layers:
            parts = parts_of(self._theme.draw_list_builder, whole)
            self._layers[layout, whole] = [Layer(draw, whole, self._placed(draw, scale, canvas)) for draw in parts]
        return self._layers[layout, whole]

    def _placed(self, draw: Draw, scale: float, canvas: QRect) -> PlacedImage:
        sprite = draw.sprite
        if isinstance(sprite, Cover):
            sprite = Cover(sprite.name, canvas.width() // 2, canvas.height() // 2)
        art = sprite.of if isinstance(sprite, Silhouette) else sprite
        is_large = isinstance(art, Cover) or (isinstance(art, Art) and art.width * art.height * scale**2 > _LARGE_ART)
        zoom = 2 if is_large else 1
        if scale / zoom not in self._sprites:
            self._sprites[scale / zoom] = SpriteCache(self._theme, scale / zoom)
        enlarged = draw._replace(scale_x=draw.scale_x * zoom, scale_y=draw.scale_y * zoom, shear=draw.shear * zoom)
        return PlacedImage(enlarged, self._sprites[scale / zoom][sprite], scale)


def parts_of(builder: DrawListBuilder, whole: Draw) -> Iterator[Draw]:
    """Breaks a draw into draws that are not composites, each where it is on the canvas."""
    if not isinstance(whole.sprite, Composite):
        yield whole
        return
    for part in builder.parts_of(whole.sprite):
        placed = part._replace(
            x=whole.x + part.x * whole.scale_x,
            y=whole.y + part.y * whole.scale_y,
            scale_x=whole.scale_x * part.scale_x,
            scale_y=whole.scale_y * part.scale_y,
            opacity=whole.opacity * part.opacity,
        )
        yield from parts_of(builder, placed)


def _to_be_read(still: Still, layers: Sequence[Layer]) -> Iterator[int]:
    """Yields the index of each layer that must be read. What the game dims, or lays a card over, need not be."""
    frame = still.frame
    dimmed = {(draw.sprite.of, draw.x, draw.y) for draw in frame.draws if isinstance(draw.sprite, Silhouette)}
    scenes = list(dict.fromkeys(place.scene for place in frame.places))
    for index, layer in enumerate(layers):
        draw, whole = layer.draw, layer.whole
        if (
            name_of(draw.sprite)
            and whole in still.to_read
            and not (draw.rotation or draw.shear)
            and (whole.sprite, whole.x, whole.y) not in dimmed
            and (draw.opacity == 1 or _is_faded_by_the_theme(frame, layer))
            and (len(scenes) == 1 or frame.place_of(whole).scene == scenes[-1])
        ):
            yield index


def _is_faded_by_the_theme(frame: Frame, layer: Layer) -> bool:
    """Says whether a layer has just its element's own opacity. Any other is the game's doing."""
    elements_of = frame.stage.layout.elements_of
    opacities = {place: elements_of(place.scene)[place.element].opacity for place in frame.places}
    alike = [place for place, opacity in opacities.items() if abs(layer.draw.opacity - opacity) < _SAME_OPACITY_WITHIN]
    return bool(alike) and frame.place_of(layer.whole) in alike


def _with_white_letters(loaded_theme: LoadedTheme) -> LoadedTheme:
    design = loaded_theme.theme.design
    styles = {name: style.model_copy(update={"fill": ("#ffffff",), "edge": ""}) for name, style in design.text.items()}
    white = copy.copy(loaded_theme)
    changes = {"text": styles, "colours": design.colours | {SHADOW: "#000000"}}
    white.lettering = Lettering(replace(loaded_theme.theme, design=design.model_copy(update=changes)))
    return white
