"""Writes the pieces of an SVG file: shapes, gradients and groups.

A *paint* is a role such as "trim.metal", a gradient such as "#gold", "none" or `TINT`. A role is written with the
default's colour for it, and is bound to the theme's palette. A gradient's *stops* are "offset paint [opacity], ...".
"""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from outlines import Point

THEME = Path(__file__).parent.parent
TINT = "#ff00ff"  # It stands for a colour that the scene chooses.

# The ends of a gradient, as shares of the shape that it fills.
DOWN = (0, 0, 0, 1)
ACROSS = (0, 0, 1, 0)

_ROLES = tomllib.loads((THEME / "theme.toml").read_text("utf-8"))["roles"]


def document(width: int, height: int, *parts: str, definitions: Iterable[str] = ()) -> str:
    """Writes a whole file, with only those of the `definitions` that it uses."""
    definitions = list(definitions)
    named = set(re.findall(r'#([\w.-]+)[")]', "".join((*parts, *definitions))))
    used = [one for one in definitions if one.split('"')[1] in named]
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    head = ("<defs>", *used, "</defs>") if used else ()
    return "\n".join((f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *head, *parts, "</svg>\n"))


def shape(outline: str, fill: str, opacity: float = 1, stroke: str = "", width: float = 1, **attributes: object) -> str:
    paints = _paint("fill", fill) + (f" {_paint('stroke', stroke)}" if stroke else "")
    if stroke:
        attributes["stroke_width"] = f"{width:g}"
    if opacity < 1:
        painted = ["fill"] * (fill != "none") + ["stroke"] * bool(stroke)
        attributes |= {f"{part}_opacity": f"{opacity:.3g}" for part in painted}
    return f'<path d="{outline}" {paints}{_written(attributes)}/>'


def line(outline: str, stroke: str, width: float = 1, opacity: float = 1, **attributes: object) -> str:
    return shape(outline, "none", opacity, stroke, width, **attributes)


def group(parts: Iterable[str], transform: str = "", **attributes: object) -> str:
    attributes |= {"transform": transform} if transform else {}
    return f"<g{_written(attributes)}>\n" + "\n".join(parts) + "\n</g>"


def use(name: str, transform: str) -> str:
    return f'<use href="#{name}" transform="{transform}"/>'


def clip(name: str, outline: str) -> str:
    return f'<clipPath id="{name}"><path d="{outline}"/></clipPath>'


def blur(name: str, radius: float, **region: object) -> str:
    return f'<filter id="{name}"{_written(region)}><feGaussianBlur stdDeviation="{radius:g}"/></filter>'


def linear(name: str, stops: str, ends: tuple[float, float, float, float] = DOWN) -> str:
    return _gradient("linearGradient", name, stops, dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True)))


def radial(name: str, stops: str, **place: object) -> str:
    """Defines a gradient that runs out from the middle of each shape that it fills, unless `place` moves it."""
    return _gradient("radialGradient", name, stops, place)


def outward(name: str, centre: Point, radius: float, stops: str) -> str:
    """Defines a gradient that runs out from one point of the picture, whichever shape it fills."""
    return radial(name, stops, gradientUnits="userSpaceOnUse", cx=centre[0], cy=centre[1], r=radius)


def _gradient(tag: str, name: str, stops: str, place: dict[str, object]) -> str:
    written = ""
    for stop in stops.split(","):
        offset, paint, *opacity = stop.split()
        faded = f' stop-opacity="{opacity[0]}"' if opacity else ""
        written += f'<stop offset="{offset}" {_paint("stop-color", paint)}{faded}/>'
    return f'<{tag} id="{name}"{_written(place)}>{written}</{tag}>'


def _paint(attribute: str, paint: str) -> str:
    if paint in ("none", TINT):
        return f'{attribute}="{paint}"'
    if paint.startswith("#"):
        return f'{attribute}="url({paint})"'
    role_group, role = paint.split(".")
    return f'{attribute}="{_ROLES[role_group][role]}" data-{attribute}="{paint}"'


def _written(attributes: dict[str, object]) -> str:
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
