"""Measures each text against what is really behind it.

The measure is taken all along the outline of the letters: their own colour, against the pixel just outside with the
text's shadow on it. An edge is a hairline, so it counts at part of its strength, and helps if it stands out from either
side. A text is as good as its worst stretch of about two letters, and a stretch is as good as most of its outline.

Where the ground shows through, the text is measured over each ground that it may have: the still backdrop and frames
from all through a moving one, or in a keyed layout three cameras.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ui.graphics.checks.faults import Fault, by_cause, few_of
from ui.graphics.checks.pixels import ALPHA, Levels, brightness, contrast_of, laid_over, levels_of_colour, spread
from ui.graphics.checks.subjects import SHADOW, Layer, Subject
from ui.graphics.checks.video_samples import VideoSamples
from ui.graphics.engine.sprite_kinds import Art, Cover, Text
from ui.graphics.theme.files import name_in
from ui.graphics.theme.model import Theme
from ui.graphics.theme.roles import ROLES
from ui.graphics.video.model import BACKDROPS

LEAST_CONTRAST = 3.0  # WCAG 2's, for large text

_CAMERA = "the camera"
_CAMERAS = {"a bright camera": "#e8e8e8", "a dark camera": "#141414", "a mid-grey camera": "#808080"}
_EDGE_STRENGTH = 0.55
_OUTLINE = 0.04  # how far outside the letters the ground is measured, as a share of the font's size
_MOST_POINTS = 400  # of one outline
_SOLID = 0.5  # the least alpha of a layer that is named as what a text stands on

_Points = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Rows and columns of a subject's area, from left to right."""


class _Sighting(NamedTuple):
    subject: Subject
    style: str
    behind: str  # in words
    contrast: float
    detail: str  # which ground, if there are several
    colour: str  # the weakest of the style's fill

    @property
    def suspects(self) -> tuple[str, ...]:
        return f"text.{self.style}", self.behind, f"colour {self.colour}"


class ContrastCheck:
    def __init__(self, theme: Theme, videos: dict[str, VideoSamples]) -> None:
        self._theme = theme
        self._videos = videos
        self._worst: dict[tuple[str, str], _Sighting] = {}  # by the style, and what is behind it

    def look(self, subject: Subject) -> None:
        text = subject.layer.draw.sprite
        points = _outline(subject) if isinstance(text, Text) else None
        if not isinstance(text, Text) or points is None:
            return
        art = [layer for layer in subject.under if not isinstance(layer.draw.sprite, Text)]
        backdrop = [layer for layer in art[:1] if name_in(_name_of_art(layer)) in BACKDROPS]
        under = subject.painted(art[len(backdrop) :])[points]
        shows_through = under[:, ALPHA].min() < 0.98
        names, grounds = self._grounds(subject, backdrop, points) if shows_through else ([""], under[None, :, :ALPHA])
        colours_behind = laid_over(under, grounds)
        contrasts = self._contrasts(subject, text, points, colours_behind)
        if (contrasts >= LEAST_CONTRAST).all():
            return
        stretches = subject.stretches(points[1])
        medians = np.array([np.median(contrasts[:, part], axis=1) for part in stretches])
        stretch, ground = np.unravel_index(medians.argmin(), medians.shape)
        contrast = float(medians[stretch, ground])
        if contrast < LEAST_CONTRAST:
            there = points[0][stretches[stretch]], points[1][stretches[stretch]]
            plate = _plate_under(subject, art[len(backdrop) :], there)
            is_keyed = subject.frame.stage.layout.kind == "overlay"
            behind = plate or (_CAMERA if is_keyed else "the backdrop")
            colour = self._weakest_fill(text, colours_behind[ground, stretches[stretch]])
            sighting = _Sighting(subject, text.style, behind, contrast, names[ground], colour)
            known = self._worst.get((text.style, behind))
            if known is None or contrast < known.contrast - 0.1:
                self._worst[text.style, behind] = sighting

    def _grounds(self, subject: Subject, backdrop: list[Layer], points: _Points) -> tuple[list[str], Levels]:
        """Gives a few words for each ground that may be under all the art, and its colour at each point."""
        if subject.frame.stage.layout.kind == "overlay":
            return [f"over {name}" for name in _CAMERAS], np.array([[levels_of_colour(c)] for c in _CAMERAS.values()])
        still = subject.painted(backdrop)[points][None, :, :ALPHA]
        is_title = subject.frame.places[-1].scene == "title"
        video = self._videos.get(_name_of_art(backdrop[0])) if backdrop else None
        if not (video and (self._theme.design.idle_motion or is_title)):
            return [""], still
        rows, columns = points[0] + subject.area.y(), points[1] + subject.area.x()
        moving = video.at(rows, columns, subject.canvas.size())[..., :ALPHA]
        names = [f"{time:.1f} s into the backdrop's video" for time in video.times]
        return ["", *names], np.concatenate((still, moving))

    def _contrasts(self, subject: Subject, text: Text, points: _Points, behind: Levels) -> Levels:
        """Gives the contrast at each point, over each ground."""
        style = self._theme.design.text[text.style]
        opacity = np.float32(subject.layer.draw.opacity)
        veils = [layer for layer in subject.over if not isinstance(layer.draw.sprite, Text)]
        veil = subject.painted(veils)[points] if veils else None

        def seen(colours: Levels) -> Levels:
            colours = behind + (colours - behind) * opacity
            return brightness(colours if veil is None else laid_over(veil, colours))

        letters = subject.shape[points]
        shadow = ((subject.pixels[points][:, ALPHA] - letters) / (1 - letters)).clip(0, 1)
        outside = behind + (self._colour(SHADOW) - behind) * shadow[:, None]
        stops = np.array([self._colour(colour) for colour in style.fill])
        heights = np.linspace(points[0].min(), points[0].max(), len(stops))
        fill = np.stack([np.interp(points[0], heights, part) for part in stops.T], axis=1).astype(np.float32)
        inner, outer = seen(fill), seen(outside)
        contrasts = contrast_of(inner, outer)
        if style.edge:
            edge = seen(outside + (self._colour(style.edge) - outside) * np.float32(_EDGE_STRENGTH))
            return np.maximum(contrasts, np.maximum(contrast_of(inner, edge), contrast_of(edge, outer)))
        return contrasts

    def _weakest_fill(self, text: Text, behind: Levels) -> str:
        ground = brightness(behind.mean(axis=0))
        fill = self._theme.design.text[text.style].fill
        return min(fill, key=lambda name: float(contrast_of(brightness(self._colour(name)), ground)))

    def _colour(self, name: str) -> Levels:
        return levels_of_colour(self._theme.colour(name))

    def faults(self) -> Iterator[Fault]:
        for cause, sightings in by_cause(self._worst.values(), lambda sighting: sighting.suspects):
            yield _fault(cause, sorted(sightings, key=lambda sighting: sighting.contrast))


def contrast_in_words(contrast: float) -> str:
    """It is rounded down, so that a fault never reads as enough."""
    return f"a contrast of {int(contrast * 10) / 10} to 1, and needs {LEAST_CONTRAST:g}"


def _outline(subject: Subject) -> _Points | None:
    is_letter = subject.shape > subject.shape.max() / 2
    near = spread(is_letter.astype(np.float32), max(1, round(subject.letter_size * _OUTLINE)))
    columns, rows = (near.T > is_letter.T).nonzero()
    step = len(rows) // _MOST_POINTS + 1
    return (rows[::step], columns[::step]) if len(rows) else None


def _name_of_art(layer: Layer) -> str:
    return layer.draw.sprite.name if isinstance(layer.draw.sprite, Art | Cover) else ""


def _plate_under(subject: Subject, art: list[Layer], points: _Points) -> str:
    """Names the front piece of art that is solid at these points, or gives "" if there is none."""
    for layer in reversed(art):
        is_a_plate = name_in(_name_of_art(layer)) not in ("", "shade")  # The shade is the room's light.
        if is_a_plate and subject.painted([layer])[points][:, ALPHA].mean() >= _SOLID:
            return f"art/{_name_of_art(layer)}"
    return ""


def _fault(cause: str, sightings: list[_Sighting]) -> Fault:
    """Words one finding. `cause` is one of the suspects of every sighting, and the worst of them is first."""
    worst = sightings[0]
    subject = worst.subject
    key, colour = worst.suspects[0], worst.colour
    on = worst.detail if worst.behind == _CAMERA else ", ".join(filter(None, (f"on {worst.behind}", worst.detail)))
    styles = few_of(sighting.style for sighting in sightings)
    if cause == key:
        others = [sighting.behind for sighting in sightings[1:]]
        also = f" That style is weak on {few_of(others)} too." if others else ""
        cure = f"Give the {worst.style} style a lighter or darker fill, or an edge, or change what is behind it."
    elif cause != worst.behind:
        if not colour.startswith("#"):
            key = f"roles.{colour}" if colour in ROLES else f"colours.{colour}"
        also = f" The styles {styles} are all weak, and share the colour {ROLES.get(colour, colour)!r}."
        cure = "Make that colour lighter or darker, or change what is behind them."
    else:
        key = cause if cause.startswith("art/") else key
        also = f" The styles {styles} are all weak there."
        cure = "Make what is behind them lighter or darker, or give each another fill or an edge."
    if all(sighting.behind == _CAMERA for sighting in sightings):
        cure = "Put a panel behind the words, or give them an edge."
    if subject.layer.draw.opacity < 1:
        cure = f"Raise the element's opacity. Or {cure[0].lower()}{cure[1:]}"
    problem = f"{subject.name} is hard to read {on}: it has {contrast_in_words(worst.contrast)}.{also} {cure}"
    return subject.frame.locate(Fault("contrast", key, problem), subject.layer.whole)
