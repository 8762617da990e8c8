"""What a theme holds. The comments in the default theme's theme.toml explain the keys."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PrivateAttr

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import FileModel, format_up_to
from studio.common.money import DOLLARS, MAX_PATTERN, Currency
from studio.games.interface import MAX_SECTIONS
from studio.games.registry import GAMES
from ui.graphics.theme.brand import Brand
from ui.graphics.theme.captions import AFTER, BEFORE, CAPTIONS
from ui.graphics.theme.layouts import ENDINGS, EVERY_GAME, JOINED_ACCENTS, During, Layout
from ui.graphics.theme.motions import LONGEST_LEAVE_SECONDS, Way
from ui.graphics.video.model import Video

THEME_FORMAT = 2
SILENT_DB = -60
MIN_SECONDS, MAX_SECONDS = 0.05, 20  # for each timing
MAX_CAPTION_LENGTH = 60
MAX_PLACE_NAME_LENGTH = 40
_FIGURE = "{}"  # marks the place of a figure in a caption, which can hold no such braces of its own

Seconds = Annotated[float, Field(ge=MIN_SECONDS, le=MAX_SECONDS)]
PlaceName = Annotated[str, Field(max_length=MAX_PLACE_NAME_LENGTH), JOINED_ACCENTS]
Offset = Annotated[int, Field(ge=-1080, le=1080)]
Colours = Annotated[tuple[str, ...], Field(min_length=1, max_length=12)]


class Font(FileModel):
    family: str
    weight: int = Field(400, ge=100, le=900)


class TextStyle(FileModel):
    font: str
    fill: Colours
    edge: str = ""
    depth: float = Field(0, ge=0, le=0.2)
    shadow: float = Field(0, ge=0, le=1)
    tracking: float = Field(0, ge=-0.1, le=0.5)
    capitals: bool = False
    scale: float = Field(1, ge=0.25, le=3)


class Street(FileModel):
    bands: Colours
    names: tuple[PlaceName, ...] = Field(max_length=MAX_SECTIONS)


class OwnCurrency(FileModel):
    """A theme's own way of writing amounts, in place of the rules'. It is checked less strictly than theirs."""

    pattern: str = Field(DOLLARS.pattern, max_length=MAX_PATTERN)
    thousands: str = Field(DOLLARS.thousands, max_length=1)


class Timings(FileModel):
    """How long each animation lasts. A field's title and description are for people."""

    title_card: Seconds = Field(title="Title card", description="A game's title stays up")
    build: Seconds = Field(title="Build in", description="The graphics come in")
    out: Seconds = Field(title="Clear", description="The graphics are cleared")
    count: Seconds = Field(title="Count", description="The bank counts to its new amount")
    remove: Seconds = Field(title="Removal", description="A section is taken out of play")
    climb: Seconds = Field(title="Climb", description="The amounts on the ladder rise")
    prompt: Seconds = Field(title="Prompt", description="A prompt appears")
    spotlight: Seconds = Field(title="Spotlight", description="The chosen chest lights up")
    finale: Seconds = Field(title="Finale", description="A win's card and its confetti")

    _sting_seconds: list[dict[str, float]] = PrivateAttr(default_factory=list)
    _longest_motions: dict[tuple[Way, str, str, str], float] = PrivateAttr(default_factory=dict)

    @property
    def sting_seconds(self) -> list[dict[str, float]]:
        """For each layout that plays stings, the length of each by its name. These come from the theme's art."""
        return self._sting_seconds

    def with_stings(self, videos: dict[str, Video], keys_by_layout: dict[str, dict[str, str]]) -> Self:
        timings = self.model_copy()
        stings = {key: video.seconds for key, video in videos.items() if video.is_sting}
        timings._sting_seconds = [
            stings | {name: stings[key] for name, key in keys.items() if key in stings}
            for keys in keys_by_layout.values()
            if stings
        ]
        return timings

    def with_motions(self, layouts: Iterable[Layout]) -> Self:
        """Gives timings that know how long the elements of these layouts take to enter and to leave."""
        timings = self.model_copy()
        longest = timings._longest_motions = {}
        for layout in layouts:
            for key, seconds in layout.longest_motions.items() if layout.kind != "host" else ():
                if seconds >= longest.get(key, 0.0):
                    longest[key] = seconds
        return timings

    def longest_motion(self, way: Way, scene: str, during: During = "always", element: str = "") -> float:
        """Gives the seconds until the last of a scene's own motions ends, or the last of one part or element of it."""
        return self._longest_motions.get((way, scene, during, element), 0.0)

    @property
    def clear_seconds(self) -> float:
        """How long Clear takes: `out`, or longer if an element's own `leave` needs that."""
        longest = max(self.longest_motion("leave", scene) for scene in (EVERY_GAME, *GAMES, *ENDINGS))
        return max(self.out, min(longest, LONGEST_LEAVE_SECONDS))

    @property
    def longest_settling(self) -> float:
        """The time that is allowed for any game's settling."""
        return max(self.remove, self.climb)


class Finale(FileModel):
    confetti: int = Field(ge=0, le=400)
    confetti_colours: Colours
    pulses_per_second: float = Field(ge=0, le=15)


class SoundMix(FileModel):
    """How a theme's sounds are mixed. Every number is in decibels."""

    match_loudness: bool
    duck: float = Field(ge=SILENT_DB, le=0)
    peak: float = Field(ge=-30, le=0)
    levels: dict[str, Annotated[float, Field(ge=SILENT_DB, le=12)]]


class Frame(FileModel):
    """Describes art that keeps the shape of its corners when it is stretched."""

    corner: int = Field(ge=0, le=1000)
    bleed: int = Field(0, ge=0, le=200)


class Design(FileModel):
    """What a theme.toml says."""

    format: Annotated[int, format_up_to(THEME_FORMAT)]
    idle_motion: bool
    sequence_fps: float = Field(ge=1, le=120)
    language: str = Field(max_length=35)
    brand: Brand | None = None
    roles: dict[str, dict[str, str]]  # by group. The colours that are in force are in `colours`.
    colours: dict[str, str] = Field(default_factory=dict)  # In a `Theme`, it is the whole palette, by every name.
    street: Street
    fonts: dict[str, Font]
    text: dict[str, TextStyle]
    currency: OwnCurrency | None = None
    captions: dict[str, Annotated[str, Field(max_length=MAX_CAPTION_LENGTH), JOINED_ACCENTS]]
    timings: Timings
    finale: Finale
    sound: SoundMix
    offsets: dict[str, tuple[Offset, Offset]]
    frames: dict[str, Frame]
    classic: dict[str, tuple[str, ...]]  # by layout, the scenes that start from the classic arrangement
    layouts: dict[str, Any]  # layouts.py reads these


@dataclass(frozen=True)
class Theme:
    """A checked design, and the files that go with it."""

    folder: Path
    design: Design
    layouts: dict[str, Layout]
    art: dict[str, Path]  # by key, as `videos` is: "logo", or "wall/logo" for one layout's own
    art_keys_by_layout: dict[str, dict[str, str]]
    own_art: frozenset[str]  # the keys of what does not come from the default theme
    videos: dict[str, Video]
    video_faults: list[str]  # why others cannot be played
    sounds: dict[str, Path]  # ready to play
    own_sounds: dict[str, Path]  # the theme's files that some of those were converted from
    font_files: dict[str, Path]
    faces: dict[str, Path]  # what to give Qt for each of those fonts
    unused_files: dict[Path, str]  # each with a warning that says why
    currency: Currency  # in which amounts are written
    art_keys: dict[str, str] = field(default_factory=dict)  # those of the layout that it is in

    def in_layout(self, layout: str) -> Self:
        """Gives this theme as one layout sees it, in which a name stands for that layout's own art if it has any."""
        keys = self.art_keys_by_layout.get(layout, {})
        return self if keys == self.art_keys else replace(self, art_keys=keys)

    def key_of(self, art: str) -> str:
        """Gives the key of the file that a name stands for in this layout."""
        return self.art_keys.get(art, art)

    def in_currency(self, currency: Currency) -> Self:
        """Gives this theme for a game that is played in `currency`. A theme with a currency of its own keeps that."""
        return self if self.design.currency or currency == self.currency else replace(self, currency=currency)

    @cached_property
    def is_light(self) -> bool:
        """Whether its brand gives it dark text, which could not be read in a darkened room."""
        return self.design.brand is not None and self.design.brand.is_light

    def layout(self, name: str) -> Layout:
        if name not in self.layouts:
            raise Refused(f"The theme has no layout called {quoted(name)}. {suggest(name, self.layouts)}")
        return self.layouts[name]

    def replaces(self, art: str) -> bool:
        """Says whether the theme has its own art of that name."""
        return self.key_of(art) in self.own_art

    def colour(self, name: str) -> str:
        """Looks up a role, or a key of [colours]. A `name` such as "#ff0000" is given back."""
        return self.design.colours.get(name, name)

    def money(self, amount: int) -> str:
        return self.currency.write(amount)

    def caption(self, key: str, **values: object) -> str:
        return self.design.captions[key].format(**values)

    def words_beside(self, key: str, **values: object) -> dict[int, str]:
        """Gives the words of a caption that goes with a figure, by the side of it on which they stand."""
        caption = CAPTIONS[key]
        before, figure, after = self.caption(key, **values, **{caption.figure: _FIGURE}).partition(_FIGURE)
        if not figure:
            return {caption.usual_side: before}
        return {side: words for side, words in ((BEFORE, before.strip()), (AFTER, after.strip())) if words}

    def caption_with_figure(self, key: str, figure: object) -> str:
        """Gives such a caption and its figure in one line."""
        caption = CAPTIONS[key]
        words = self.caption(key, **{caption.figure: _FIGURE})
        if _FIGURE in words:
            return words.replace(_FIGURE, str(figure))
        return f"{words} {figure}" if caption.usual_side == BEFORE else f"{figure} {words}"
