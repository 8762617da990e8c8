"""A theme's layouts: where each element of each scene goes. docs/themes.md describes the keys.

A layout has a canvas, and a table of elements for each scene: one for each game, and one for each card. What a theme
says is laid over the default's layout of the same name, or over the one that it names with `like`, key by key. A table
called `game` is laid over every game's scene.
"""

import itertools
import re
import unicodedata
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import ANY_CASE, FileModel, check_model
from studio.games.registry import GAMES
from studio.settings.board_settings import LAYOUT_NAME, MAX_CANVAS_SIDE, MIN_CANVAS_SIDE
from ui.graphics.theme.motions import WAYS, Motion, Way, refuse_misplaced_motion

ENDINGS = ("win", "stop")  # These cards are cleared with their game.
CARDS = ("title", *ENDINGS, "slate", "name", "recap")
EVERY_GAME = "game"
TEXT_BLANKS = ("{contestant}", "{hometown}", "{title}", "{bank}", "{top_prize}")
MAX_LAYOUTS = 24
MAX_ELEMENTS = 64  # in one scene

During = Literal["always", "play", "offer"]
Position = Annotated[int, Field(ge=-MAX_CANVAS_SIDE, le=2 * MAX_CANVAS_SIDE)]
Length = Annotated[int, Field(ge=8, le=MAX_CANVAS_SIDE)]
CanvasSide = Annotated[int, Field(ge=MIN_CANVAS_SIDE, le=MAX_CANVAS_SIDE)]
Rectangle = tuple[Position, Position, Length, Length]
"""Left, top, width and height, in the canvas's pixels."""

_Tables = dict[str, dict[str, dict[str, Any]]]
"""For each scene, the keys of each element as theme.toml has them."""

_Unchecked = dict[str, tuple[dict[str, Any], _Tables]]
"""Each layout's settings and tables, by its name."""

JOINED_ACCENTS = AfterValidator(lambda words: unicodedata.normalize("NFC", words))
"""Is for words on the board. A Mac may write ü as a u and two dots, which would be drawn apart."""


class Element(FileModel):
    box: Rectangle
    layer: int = Field(0, ge=-100, le=100)
    hidden: bool = False
    keyed: bool = True  # whether it is drawn when the picture is keyed over a camera
    opacity: float = Field(1, ge=0, le=1)
    during: Annotated[During, ANY_CASE] = "always"
    enter: Motion | None = None  # Without one, it has the usual way in for its scene.
    leave: Motion | None = None

    # An element that has a picture or a text is drawn as that, whatever its name.
    picture: Annotated[str, ANY_CASE] = ""
    tint: str = ""
    text: Annotated[str, Field(max_length=120), JOINED_ACCENTS] = ""
    style: str = ""
    align: Annotated[Literal["left", "centre", "center", "right"], ANY_CASE] = "centre"

    # These arrange the parts of a street, of the chests or of a ladder.
    shape: Annotated[Literal["ring", "line", "rows", "boxes", "ahead", "seafront"], ANY_CASE] = "ring"
    rows: int = Field(0, ge=0, le=16)  # 0 leaves the number to the scene
    tile: tuple[Length, Length] = (220, 150)  # how thick a ring's sides are, and its top and bottom
    boxes: tuple[Rectangle, ...] = Field((), max_length=MAX_ELEMENTS)

    @model_validator(mode="before")
    @classmethod
    def _motion_must_be_under_its_way(cls, typed: Any) -> Any:
        refuse_misplaced_motion(typed.keys() - cls.model_fields.keys())
        return typed

    @property
    def is_own(self) -> bool:
        return bool(self.picture or self.text)


_checked_elements: weakref.WeakValueDictionary[str, Element] = weakref.WeakValueDictionary()
"""The elements of the themes in use, by the `repr` of their keys. A theme that is read again has few new ones."""


class _Settings(FileModel):
    canvas: tuple[CanvasSide, CanvasSide]
    kind: Annotated[Literal["screen", "overlay", "host"], ANY_CASE] = "screen"
    like: str = ""


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    width: int
    height: int
    kind: Literal["screen", "overlay", "host"]
    scenes: Mapping[str, Mapping[str, Element]]  # Each scene's elements are in order, from back to front.
    has_own_motion: bool = False  # whether the theme has written an `enter` or a `leave` that it may use

    def elements_of(self, scene: str) -> Mapping[str, Element]:
        return self.scenes.get(scene, self.scenes[EVERY_GAME])

    @cached_property
    def longest_motions(self) -> dict[tuple[Way, str, During, str], float]:
        """When the last motion ends, by its way, its scene, its part of the game, and its element or "" for any."""
        longest: dict[tuple[Way, str, During, str], float] = {}
        for scene, elements in self.scenes.items():
            for (name, element), way in itertools.product(elements.items(), WAYS):
                if (motion := getattr(element, way)) and not element.hidden:
                    whose: list[tuple[During, str]] = [("always", ""), (element.during, ""), ("always", name)]
                    for during, of_element in whose:
                        key = way, scene, during, of_element
                        longest[key] = max(longest.get(key, 0.0), motion.end)
        return longest

    def own_elements(self) -> dict[str, Element]:
        """Gives the elements that have a picture or a text, by their full keys in theme.toml."""
        return {
            f"layouts.{self.name}.{scene}.{name}": element
            for scene, elements in self.scenes.items()
            for name, element in elements.items()
            if element.is_own
        }


def read_layouts(
    defaults: dict[str, Any], own: dict[str, Any], classic: dict[str, Any], kept_classic: Mapping[str, Sequence[str]]
) -> dict[str, Layout]:
    """Merges and checks the [layouts] tables of the default theme and of the theme itself.

    In the scenes that `kept_classic` lists for a layout, the theme's is laid over `classic` instead.
    """
    if len(defaults | own) > MAX_LAYOUTS:
        raise Refused(f"layouts: there are over {MAX_LAYOUTS}. Take out those that are not used.")
    built_in = _built_in_names(defaults, classic)
    beneath = _merged({}, defaults, built_in)
    if kept_classic:
        _put_classic_scenes_in(beneath, _merged({}, classic, built_in), kept_classic)
    merged = _merged(beneath, own, built_in)
    return {
        name: replace(_checked(name, settings, tables, built_in), has_own_motion=_has_motion(name, own))
        for name, (settings, tables) in merged.items()
    }


def _has_motion(name: str, source: dict[str, Any]) -> bool:
    """Says whether `source` writes an `enter` or a `leave` in a layout, or in one that it is like."""
    table = source.get(name, {})
    elements = (keys for key, scene in table.items() if key not in _Settings.model_fields for keys in scene.values())
    like = table.get("like", name)
    return any(way in keys for keys in elements for way in WAYS) or (like != name and _has_motion(like, source))


def _merged(beneath: _Unchecked, source: dict[str, Any], built_in: dict[str, set[str]]) -> _Unchecked:
    merged = dict(beneath)
    for name, table in source.items():
        _check_layout_name(name, table)
    for name in sorted(source, key=lambda name: _steps_of_likeness(name, source)):
        table = source[name]
        like = table.get("like", name if name in merged else "")
        if like and (not isinstance(like, str) or like not in merged):
            raise Refused(f"layouts.{name}.like: there is no layout {quoted(like)}. {suggest(str(like), merged)}")
        if not like and "canvas" not in table:
            raise Refused(
                f"layouts.{name}: a new layout needs a canvas, such as canvas = [1920, 1080], "
                f'or like = "full". {suggest(name, merged)}'
            )
        settings, tables = merged.get(like, ({}, {}))
        merged[name] = _lay_over(name, settings, tables, table, built_in)
    return merged


def _put_classic_scenes_in(layouts: _Unchecked, classic: _Unchecked, kept: Mapping[str, Sequence[str]]) -> None:
    for name, scenes in kept.items():
        if name not in classic:
            raise Refused(f"classic.{name}: the default has no such layout. {suggest(name, classic)}")
        for scene in scenes:
            if scene not in (*GAMES, *CARDS):
                raise Refused(f"classic.{name}: there is no scene {quoted(scene)}. {suggest(scene, (*GAMES, *CARDS))}")
        (_, tables), (_, classic_tables) = layouts[name], classic[name]
        shared = [EVERY_GAME] if set(GAMES) <= set(scenes) else []
        tables.update({scene: classic_tables[scene] for scene in (*scenes, *shared)})


def _steps_of_likeness(name: str, source: dict[str, Any]) -> int:
    """Counts the layouts in `source` that lie beneath this one, through `like`. It must be read after them."""
    chain = [name]
    while (like := str(source[chain[-1]].get("like", ""))) in source and like != chain[-1]:
        if like in chain:
            raise Refused(f'layouts.{name}.like: {" and ".join(chain)} go round in a circle. Make one like "full".')
        chain.append(like)
    return len(chain) - 1


def _check_layout_name(name: str, table: object) -> None:
    if not re.fullmatch(LAYOUT_NAME, name):
        raise Refused(f"layouts.{name}: name a layout with small letters, digits and hyphens, such as side-wall.")
    if not isinstance(table, dict):
        raise Refused(f"layouts.{name}: a layout is a table. Begin it with a line [layouts.{name}].")


def _built_in_names(defaults: dict[str, Any], classic: dict[str, Any]) -> dict[str, set[str]]:
    """Gives the elements that each scene knows how to draw. The default layouts between them use every one."""
    names: dict[str, set[str]] = {scene: set() for scene in (EVERY_GAME, *GAMES, *CARDS)}
    for layout in (*defaults.values(), *classic.values()):
        for scene, known in names.items():
            own, shared = layout.get(scene, {}), {} if scene in CARDS else layout.get(EVERY_GAME, {})
            known.update(name for name in shared | own if not _is_own(shared.get(name, {}) | own.get(name, {})))
    return names


def _is_own(keys: dict[str, Any]) -> bool:
    return bool(keys.get("picture") or keys.get("text"))


def _lay_over(
    name: str, settings: dict[str, Any], tables: _Tables, changes: dict[str, Any], built_in: dict[str, set[str]]
) -> tuple[dict[str, Any], _Tables]:
    settings = dict(settings)
    tables = {scene: dict(tables.get(scene, {})) for scene in built_in}
    for key, value in sorted(changes.items(), key=lambda change: change[0] != EVERY_GAME):
        if key in _Settings.model_fields:
            settings[key] = value
            continue
        if key == "offer":
            raise Refused(
                f"layouts.{name}.offer: an offer is part of the game's scene. Put its elements under "
                f'[layouts.{name}.{EVERY_GAME}], and give your own during = "offer".'
            )
        if key not in built_in:
            if scene := next((scene for scene, names in built_in.items() if key in names), None):
                raise Refused(f"layouts.{name}.{key}: put it under a scene, such as [layouts.{name}.{scene}].")
            raise Refused(f"layouts.{name}.{key}: no such key. {suggest(key, (*_Settings.model_fields, *built_in))}")
        if not isinstance(value, dict):
            raise Refused(f"layouts.{name}.{key}: a scene is a table. Begin it with a line [layouts.{name}.{key}].")
        for element, keys in value.items():
            if not isinstance(keys, dict):
                raise Refused(f"layouts.{name}.{key}.{element}: write it as {{ box = [left, top, width, height] }}.")
            for scene in _scenes_sharing(element, keys, tables, built_in) if key == EVERY_GAME else [key]:
                beneath = tables[scene].get(element, {})
                if keys.get("text") and beneath.get("picture") == "sponsor":  # A sponsor may be named in words.
                    beneath = beneath | {"picture": ""}
                tables[scene][element] = beneath | keys
    return settings, tables


def _scenes_sharing(element: str, keys: dict[str, Any], tables: _Tables, built_in: dict[str, set[str]]) -> list[str]:
    """Lists the scenes that a line of the `game` table is for.

    A change to one game's element, such as the street, is not given to the others. A whole picture or text is.
    """
    is_whole = "box" in keys and _is_own(keys)
    owners = [game for game in GAMES if element in built_in[game] or (element in tables[game] and not is_whole)]
    is_shared = element in built_in[EVERY_GAME] or element in tables[EVERY_GAME]
    return owners if owners and not is_shared else [EVERY_GAME, *GAMES]


def _checked(name: str, settings: dict[str, Any], tables: _Tables, built_in: dict[str, set[str]]) -> Layout:
    checked = check_model(_Settings, settings, f"layouts.{name}")
    scenes = {}
    for scene, table in tables.items():
        if len(table) > MAX_ELEMENTS:
            raise Refused(f"layouts.{name}.{scene}: it has over {MAX_ELEMENTS} elements. Join some pictures into one.")
        elements = {}
        for element, keys in table.items():
            key = f"layouts.{name}.{scene}.{element}"
            if element not in built_in[scene] and not _is_own(keys):
                reached = (scene, *GAMES) if scene == EVERY_GAME else (scene,)
                known = {other for part in reached for other in (*built_in[part], *tables[part])}
                cure = suggest(element, sorted(known - {element}))
                raise Refused(f"{key}: no such element. {cure} One of your own needs a picture or a text.")
            # A change to every game may name an element that only some of them have. Without a box, there is none.
            if "box" in keys or element not in tables[EVERY_GAME] or not _has_box_elsewhere(element, tables):
                elements[element] = _checked_element(key, keys)
        scenes[scene] = dict(sorted(elements.items(), key=lambda item: item[1].layer))
    return Layout(name, *checked.canvas, checked.kind, scenes)


def _has_box_elsewhere(element: str, tables: _Tables) -> bool:
    return any("box" in tables[game].get(element, {}) for game in GAMES)


def _checked_element(key: str, keys: dict[str, Any]) -> Element:
    if element := _checked_elements.get(written := repr(keys)):
        return element
    box = keys.get("box", [0] * 4)
    if not isinstance(box, list) or len(box) != 4:
        raise Refused(f"{key}.box: give four whole numbers, as [left, top, width, height].")
    element = check_model(Element, keys, key)
    if element.picture and element.text:
        raise Refused(f"{key}: it has both a picture and a text. Make them two elements.")
    if element.shape == "boxes" and not element.boxes:
        raise Refused(f'{key}: shape = "boxes" needs a list of boxes, from the start to the dead end.')
    _checked_elements[written] = element
    return element
