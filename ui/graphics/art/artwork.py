"""A theme's art, made to fit the boxes that scenes give it.

A picture keeps its own shape. Most are fitted inside their box, and those that must cover it are cropped. There are two
exceptions. Soft light has no shape to keep, and is stretched. Art that the theme lists under [frames], such as a panel,
is stretched between its corners. A frame may also have a bleed: a shadow or glow that reaches outside its box.

Pictures are drawn, or fetched from the disk cache, on a thread of their own. `start` asks for one and does not wait.
`take` waits for it. Until it is ready, a live picture uses `stand_in`, which is the same art as it was last drawn at
another size.
"""

from collections import OrderedDict
from concurrent.futures import Future
from typing import NamedTuple

from PySide6.QtGui import QImage

from studio.common.errors import Refused
from studio.common.processes.threads import queue_finished_at_exit
from studio.settings.theme_files import DEFAULT
from ui.graphics.art.cutouts import Cutout, cut_out
from ui.graphics.art.images import blank, enlarged, even
from ui.graphics.art.nine_slices import stretch_in_nine_slices
from ui.graphics.art.picture import Picture
from ui.graphics.engine.sprite_kinds import Art, Cover, Fit
from ui.graphics.theme.art_files import OPTIONAL_ART, default_art
from ui.graphics.theme.files import density_in_name, name_in
from ui.graphics.theme.model import Theme
from ui.graphics.theme.reading import default_frames
from ui.graphics.video.model import BACKDROPS

_CROPPED = (*BACKDROPS, "host-backdrop", "sunrise", "shutter", "gold")
_SOFT = ("glow", "limelight", "rays", "beam", "shade", "searchlight", "glint", "leak", "warmth", "scrim")
_STRETCHED = (*_SOFT, "lineup")  # whose lines must follow all four edges of any picture
_SAME_SHAPE_WITHIN = 0.01  # as a share of a side

_KEPT_DRAWINGS = 128  # those that have been asked for and not yet used, and frames, which are stretched to many sizes
_LARGE_PIXELS = 500_000
_STAND_IN_SIDE = 160

_art_thread = queue_finished_at_exit("art")


class _WantedDrawing(NamedTuple):
    """One drawing of a picture."""

    name: str
    width: int
    height: int
    crop: bool
    tint: str

    @property
    def is_large(self) -> bool:
        return self.width * self.height > _LARGE_PIXELS


class _Drawing(NamedTuple):
    image: Future[Cutout]
    waiting: set[Art | Cover]  # Art of nearly the same size can come to the same pixels, and so share a drawing.


class _FrameShape(NamedTuple):
    """A frame's measurements, in the layout's pixels."""

    width: float
    height: float
    corner: float
    bleed: float

    def zoom_for(self, art: Art) -> float:
        """Gives the factor, at most 1, by which the whole frame is shrunk for `art`, corners included."""
        inner_width = max(1, self.width - 2 * self.bleed)
        inner_height = max(1, self.height - 2 * self.bleed)
        return min(1.0, art.width / inner_width, art.height / inner_height)

    def stretched_for(self, art: Art, scale: float) -> tuple[int, int, float]:
        """Gives the frame's width and height with its bleed, and its corner, in the output's pixels."""
        zoom = scale * self.zoom_for(art)
        both_bleeds = 2 * self.bleed * zoom
        return even(art.width * scale + both_bleeds), even(art.height * scale + both_bleeds), self.corner * zoom


def top_of(art: Art, scale: float, height: int) -> int:
    """Gives the top of an image of that height, from the middle of the art's box. A section's stands on the foot."""
    stands = name_in(art.name).startswith("section-") and name_in(art.name) in OPTIONAL_ART
    return even(art.height * scale) // 2 - height if stands else -height // 2


class Artwork:
    def __init__(self, theme: Theme) -> None:
        """Loads the theme's pictures, on any thread. It takes a while if some have never been drawn."""
        self.theme = theme
        self.warnings: list[str] = []
        self.fault = ""  # why a picture on a live board is missing or blurred
        self.pictures = {name: picture for name in theme.art if (picture := self._load(name))}
        self._frames = {name: self._frame_shape(name) for name in self.pictures if name_in(name) in theme.design.frames}
        self._drawings: OrderedDict[_WantedDrawing, _Drawing] = OrderedDict()  # the most recently wanted is last
        self._wanted_lately: set[_WantedDrawing] = set()
        self._small_copies: dict[tuple[str, str], QImage] = {}  # by name and tint

    def _load(self, name: str) -> Picture | None:
        path = self.theme.art[name]
        try:
            picture = Picture(path, self.theme)
            if not path.is_relative_to(DEFAULT):
                picture.try_drawing()
        except Refused as fault:
            if path.suffix.lower() in (".svg", ".png"):
                raise
            # A theme that was stored with a broken file of another kind must still open.
            self.warnings.append(f"{fault} Until then it is not used.")
            return self._default_picture(name)
        self.warnings += picture.warnings
        return picture

    def _default_picture(self, key: str) -> Picture | None:
        path = default_art().get(name_in(key))
        return Picture(path, self.theme) if path else None

    def _frame_shape(self, name: str) -> _FrameShape:
        """Measures a frame in the layout's pixels.

        It may have been exported at several pixels to each of the board's, which is its density. Its name can say so,
        as "panel@2x.png" does. Otherwise that is known by its being the default frame at a larger size.
        """
        picture = self.pictures[name]
        frame = self.theme.design.frames[name_in(name)]
        video = self.theme.videos.get(name)
        density = density_in_name(picture.path) or (density_in_name(video.path) if video else None)
        units = 1.0  # how many of the numbers in [frames] make one of the board's pixels
        default_frame = default_frames().get(name_in(name))
        is_own = not picture.path.is_relative_to(DEFAULT)
        if density is None and default_frame and is_own and (default := self._default_picture(name)):
            times_larger = picture.width / default.width
            if abs(picture.height / default.height / times_larger - 1) < _SAME_SHAPE_WITHIN:
                if frame == default_frame:
                    density = times_larger
                elif frame.corner == round(default_frame.corner * times_larger):
                    density = times_larger
                    units = times_larger
        density = density or 1
        bleed = frame.bleed if default_frame and frame.bleed == default_frame.bleed else frame.bleed / units
        return _FrameShape(picture.width / density, picture.height / density, frame.corner / units, bleed)

    def start(self, art: Art | Cover, scale: float) -> Future[Cutout]:
        """Has the picture drawn, unless that has been done or begun. `take` is quick once the future is done."""
        wanted = self._wanted(art, scale)
        if wanted not in self._drawings:
            self._drawings[wanted] = _Drawing(_art_thread.submit(self._draw, wanted), set())
            oldest = next(iter(self._drawings))
            if len(self._drawings) > _KEPT_DRAWINGS and self._drawings[oldest].image.done():
                del self._drawings[oldest]
        self._drawings.move_to_end(wanted)
        self._wanted_lately.add(wanted)
        self._drawings[wanted].waiting.add(art)
        return self._drawings[wanted].image

    def bake(self, art: Art | Cover, scale: float) -> QImage:
        """Does what `take` does, and gives the image with its transparent margin."""
        return self.take(art, scale).whole()

    def take(self, art: Art | Cover, scale: float) -> Cutout:
        """Waits for the picture, and gives its finished image. Raises `Refused` if it cannot be drawn."""
        drawing = self.start(art, scale).result()
        wanted = self._wanted(art, scale)
        self._drawings[wanted].waiting.remove(art)
        is_kept = art.name in self._frames and not wanted.is_large
        if not is_kept and not self._drawings[wanted].waiting:
            del self._drawings[wanted]  # The sprite cache keeps it from here on.
        return self._finished(drawing, art, scale)

    @property
    def bytes_on_their_way(self) -> int:
        """The size of the large drawings that have been asked for and not yet taken."""
        return sum(4 * wanted.width * wanted.height for wanted in self._drawings if wanted.is_large)

    def drop_abandoned_drawings(self) -> None:
        """Drops the large drawings that nobody has asked for since the last call, as when a TAKE cut a beat short."""
        for wanted, drawing in list(self._drawings.items()):
            if wanted.is_large and wanted not in self._wanted_lately and drawing.image.done():
                del self._drawings[wanted]
        self._wanted_lately.clear()

    def stand_in(self, art: Art | Cover, scale: float) -> Cutout:
        """Gives a rough image at once, from a small copy of an earlier drawing. It is empty if there has been none."""
        wanted = self._wanted(art, scale)
        small_copy = self._small_copies.get((wanted.name, wanted.tint))
        if small_copy is None:
            return cut_out(blank(2, 2))
        rough = enlarged(small_copy, wanted.width, wanted.height, wanted.crop)
        return self._finished(cut_out(rough), art, scale)

    def fit_of_video(self, art: Art | Cover, scale: float) -> Fit:
        """Fits the video that takes the place of this art. It keeps its own shape, which may not be its still's."""
        video = self.theme.videos[art.name]
        _, width, height, crop, _ = self._wanted(art, scale, video.width / video.height)
        if isinstance(art, Cover):
            return Fit((width, height), crop, 0, 0, width, height)
        frame = self._frames.get(art.name)
        across, down, corner = frame.stretched_for(art, scale) if frame else (width, height, 0)
        return Fit((width, height), crop, -across // 2, top_of(art, scale, down), across, down, corner)

    def _wanted(self, art: Art | Cover, scale: float, aspect: float = 0) -> _WantedDrawing:
        picture = self.pictures[art.name]
        if isinstance(art, Cover):
            return _WantedDrawing(art.name, art.width, art.height, name_in(art.name) not in _STRETCHED, "")
        tint = self.theme.colour(art.tint) if picture.takes_tint else ""
        if frame := self._frames.get(art.name):
            zoom = scale * frame.zoom_for(art)
            return _WantedDrawing(art.name, even(frame.width * zoom), even(frame.height * zoom), False, tint)
        width, height = art.width * scale, art.height * scale
        times_too_wide = (aspect or picture.width / picture.height) / (art.width / art.height)
        crop = False
        if name_in(art.name) not in _STRETCHED and abs(times_too_wide - 1) > _SAME_SHAPE_WITHIN:
            if name_in(art.name) in _CROPPED:
                crop = True
            elif times_too_wide > 1:
                height /= times_too_wide
            else:
                width *= times_too_wide
        return _WantedDrawing(art.name, even(width), even(height), crop, tint)

    def _draw(self, wanted: _WantedDrawing) -> Cutout:
        """Draws a picture on the art thread, and keeps a small copy of it for `stand_in`."""
        name, width, height, crop, tint = wanted
        try:
            cutout = self.pictures[name].cutout(width, height, crop, tint)
        except Refused as fault:
            self.fault = str(fault)
            raise
        known = self._small_copies.get((name, tint))
        side = min(_STAND_IN_SIDE, max(width, height))
        if known is None or max(known.width(), known.height()) < side:
            self._small_copies[name, tint] = cutout.shrunk(side)
        return cutout

    def _finished(self, drawing: Cutout, art: Art | Cover, scale: float) -> Cutout:
        frame = self._frames.get(art.name)
        if frame is None or isinstance(art, Cover):
            return drawing
        width, height, corner = frame.stretched_for(art, scale)
        if (width, height) == (drawing.whole_width, drawing.whole_height):
            return drawing
        return cut_out(stretch_in_nine_slices(drawing.whole(), width, height, corner))
