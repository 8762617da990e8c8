"""Fits the default's own entrances and exits to a theme's [timings]. A theme's own keep the seconds that it gives."""

from collections.abc import Mapping
from typing import Any

from studio.games.registry import GAMES
from ui.graphics.theme.layouts import ENDINGS, EVERY_GAME
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import MAX_MOTION_SECONDS, WAYS, Motion, Way


def retimed(layouts: dict[str, Any], written_for: Mapping[str, float], timings: Timings) -> dict[str, Any]:
    """Gives the default's [layouts] tables, which were written for its own timings, as they are for these."""
    ratios = {key: getattr(timings, key) / written_for[key] for key in ("title_card", "build", "out")}
    if set(ratios.values()) == {1}:
        return layouts
    return {
        name: layout | {scene: _scene(layout, scene, ratios) for scene in layout if isinstance(layout[scene], dict)}
        for name, layout in layouts.items()
    }


def _scene(layout: dict[str, Any], scene: str, ratios: Mapping[str, float]) -> dict[str, Any]:
    table = {}
    for name, keys in layout[scene].items():
        during = (layout.get(EVERY_GAME, {}).get(name, {}) | keys).get("during", "always")
        motions = {way: _stretched(keys[way], _ratio(scene, during, way, ratios)) for way in WAYS if way in keys}
        table[name] = keys | motions
    return table


def _ratio(scene: str, during: str, way: Way, ratios: Mapping[str, float]) -> float:
    """Gives how many times as long a motion becomes.

    A longer title only holds for longer, and a slower build or Clear does not slow an offer.
    """
    if scene == "title":
        return min(1.0, ratios["title_card" if way == "enter" else "build"])
    if scene in (EVERY_GAME, *GAMES) or (scene in ENDINGS and way == "leave"):
        ratio = ratios["build" if way == "enter" else "out"]
        return ratio if during == "always" else min(1.0, ratio)
    return 1.0


def _stretched(keys: dict[str, Any], ratio: float) -> dict[str, Any]:
    motion = Motion(**keys)
    return keys | {key: min(MAX_MOTION_SECONDS, getattr(motion, key) * ratio) for key in ("seconds", "delay")}
