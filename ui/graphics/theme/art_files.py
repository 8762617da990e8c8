"""Gathers a theme's still and moving art over the default's, and decides which file each layout uses for a name.

A layout takes the first that there is of: the theme's file in that layout's folder, or in that of a layout which it is
`like`; the theme's file in art/; and then the default's, in the same order.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from studio.games.interface import MAX_CHOICES, MAX_SECTIONS
from studio.games.registry import GAMES
from studio.settings.theme_files import DEFAULT, FileKind
from ui.graphics.theme.files import find_files, key_for, name_in
from ui.graphics.theme.model import Design
from ui.graphics.video.finding import FoundVideos, find_videos
from ui.graphics.video.model import BACKDROP

_ONE_FOR_EACH_GAME = (BACKDROP, "logo")
LOGOS = ("logo", *(f"logo-{game}" for game in GAMES))
NUMBERED_ART = {"section": MAX_SECTIONS, "chest": MAX_CHOICES}  # with the highest number of each

OPTIONAL_ART = (  # The default need have none of these.
    *(f"{BACKDROP}-{game}" for game in GAMES),
    *LOGOS,
    "sponsor",
    *(f"{piece}-{number}" for piece, most in NUMBERED_ART.items() for number in range(1, most + 1)),
)


class FoundArt(NamedTuple):
    stills: dict[str, Path]  # by key. Every video that loops has one, if only its first frame.
    own: frozenset[str]  # the keys of those that do not come from the default theme
    videos: FoundVideos
    keys_by_layout: dict[str, dict[str, str]]  # for each name whose key in that layout is not just the name


def default_art() -> dict[str, Path]:
    folder = DEFAULT / FileKind.PICTURE.folder
    files = [file for file in sorted(folder.rglob("*")) if FileKind.PICTURE.includes(file)]
    return {file.relative_to(folder).with_suffix("").as_posix(): file for file in files}


def find_art(folder: Path, likes: Mapping[str, Any], placed: Sequence[str], design: Design) -> FoundArt:
    """Finds the art of the theme in `folder`.

    `likes` has every layout, with the one that the theme says it is like, if any. `placed` are the pictures that its
    elements name.
    """
    defaults = default_art()
    of_one_game = [f"{name}-{game}" for name in placed for game in GAMES]
    names = dict.fromkeys((*map(name_in, defaults), *OPTIONAL_ART, *placed, *of_one_game))
    found = find_files(folder, FileKind.PICTURE, names, likes)
    videos = find_videos(folder, found, design.sequence_fps, names, likes)
    stills = videos.first_frames | found.used
    own = frozenset[str]() if folder == DEFAULT else frozenset(stills)
    keys_by_layout = {}
    for layout in likes:
        lineage = _lineage(layout, likes)
        of_default, of_theme = _keys_in(lineage, defaults), _keys_in(lineage, {*own, *videos.used})
        # The default's backdrop for a game is drawn round that game's boxes, and would not suit the classic ones.
        classic = {scene for name in lineage for scene in design.classic.get(name, ())} & GAMES.keys()
        of_show = (of_default | of_theme)[BACKDROP]
        keys = of_default | {f"{BACKDROP}-{game}": of_show for game in classic} | of_theme
        keys_by_layout[layout] = {name: key for name, key in keys.items() if key != name}
    return FoundArt(defaults | stills, own, videos, keys_by_layout)


def _lineage(layout: str, likes: Mapping[str, Any]) -> list[str]:
    """Lists a layout, the one that it is like, the one that that is like, and so on."""
    lineage = [layout]
    while (like := likes[lineage[-1]]) and like not in lineage:
        lineage.append(like)
    return lineage


def _keys_in(lineage: Sequence[str], files: Collection[str]) -> dict[str, str]:
    """Gives the key of the file, among one theme's, that the first layout of `lineage` uses for each name.

    A layout's own backdrop or logo was made for its shape, so it is used in place of a game's from further off.
    """
    keys: dict[str, str] = {}
    for layout in ("", *reversed(lineage)):
        nearer = {name_in(key): key for key in files if key == key_for(layout, name_in(key))}
        for name in nearer.keys() & _ONE_FOR_EACH_GAME:
            keys |= {f"{name}-{game}": nearer[name] for game in GAMES if f"{name}-{game}" in keys}
        keys |= nearer
    return keys
