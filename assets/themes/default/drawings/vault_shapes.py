"""The paths, gradients and groups of which the vault and its caskets are drawn. They name their colours by role."""

from collections.abc import Iterable

from svg_shapes import Point, bound_to_roles, polar, svg

Stop = tuple[float, str] | tuple[float, str, float]
"""A gradient's offset, role and perhaps opacity."""

TINT = "#ff00ff"  # It stands for a colour that the scene chooses.
DOWN = (0, 0, 0, 1)
ACROSS = (0, 0, 1, 0)


def _paint(attribute: str, paint: str) -> str:
    """Writes a role, or "#name" for a gradient, or "none", or `TINT`."""
    if paint in ("none", TINT):
        return f'{attribute}="{paint}"'
    if paint.startswith("#"):
        return f'{attribute}="url({paint})"'
    return f'{attribute}="@{paint}"'


def _stops(stops: Iterable[Stop]) -> str:
    return "".join(
        f'<stop offset="{stop[0]:g}" {_paint("stop-color", stop[1])}'
        + (f' stop-opacity="{stop[2]:g}"/>' if len(stop) == 3 else "/>")
        for stop in stops
    )


def linear(name: str, line: tuple[float, float, float, float], *stops: Stop) -> str:
    x1, y1, x2, y2 = line
    return f'<linearGradient id="{name}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}">{_stops(stops)}</linearGradient>'


def radial(name: str, *stops: Stop, centre: Point = (0.5, 0.5), radius: float = 0.5) -> str:
    return (
        f'<radialGradient id="{name}" cx="{centre[0]}" cy="{centre[1]}" r="{radius}">{_stops(stops)}</radialGradient>'
    )


def shape(outline: str, fill: str, opacity: float = 1, stroke: str = "", width: float = 1) -> str:
    edge = f' {_paint("stroke", stroke)} stroke-width="{width:g}"' if stroke else ""
    faded = f' fill-opacity="{opacity:g}" stroke-opacity="{opacity:g}"' if opacity < 1 else ""
    return f'<path d="{outline}" {_paint("fill", fill)}{edge}{faded}/>'


def line(outline: str, stroke: str, width: float = 1, opacity: float = 1) -> str:
    return shape(outline, "none", opacity, stroke, width)


def group(parts: Iterable[str], transform: str = "", **attributes: object) -> str:
    attributes |= {"transform": transform} if transform else {}
    written = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<g{written}>\n" + "\n".join(parts) + "\n</g>"


def use(name: str, transform: str) -> str:
    return f'<use href="#{name}" transform="{transform}"/>'


def clip(name: str, outline: str) -> str:
    return f'<clipPath id="{name}"><path d="{outline}"/></clipPath>'


def document(width: int, height: int, definitions: Iterable[str], parts: Iterable[str]) -> str:
    """Writes a whole file, with only those of the definitions that it uses."""
    body = "\n".join(parts)
    definitions = list(definitions)
    everything = body + "".join(definitions)
    used = "\n".join(one for one in definitions if "#" + one.split('"')[1] in everything)
    return bound_to_roles(svg(width, height, "<defs>", used, "</defs>", body))


def polygon(*points: Point) -> str:
    return "M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points) + "Z"


def rectangle(left: float, top: float, width: float, height: float) -> str:
    return f"M{left:g},{top:g}h{width:g}v{height:g}h{-width:g}Z"


def oval(x: float, y: float, radius: float, radius_y: float = 0) -> str:
    half = f"a{radius:g},{radius_y or radius:g} 0 1 0"
    return f"M{round(x - radius, 1):g},{round(y, 1):g}{half} {2 * radius:g},0{half} {-2 * radius:g},0Z"


def wedge(inner: float, outer: float, degrees: float, spread: float, centre: Point = (0, 0)) -> str:
    """Outlines one ray of a sunburst, `spread` degrees wide."""
    first, last = degrees - spread / 2, degrees + spread / 2
    corners = ((inner, first), (outer, first), (outer, last), (inner, last))
    return polygon(*(polar(centre, radius, angle) for radius, angle in corners))


GOLD = (
    linear("gold", DOWN, (0, "trim.highlight"), (0.3, "trim.metal"), (0.75, "trim.shade"), (1, "trim.metal")),
    linear(
        "polish",
        ACROSS,
        (0, "trim.outline"),
        (0.08, "trim.shade"),
        (0.2, "trim.metal"),
        (0.32, "trim.highlight"),
        (0.46, "trim.metal"),
        (0.68, "trim.shade"),
        (0.84, "trim.metal"),
        (1, "trim.outline"),
    ),
    linear("reed", ACROSS, (0, "trim.shade"), (0.35, "trim.highlight"), (0.6, "trim.metal"), (1, "trim.outline")),
    radial("warm", (0, "light.core", 0.9), (0.25, "light.beam", 0.55), (0.6, "light.warm", 0.18), (1, "light.warm", 0)),
    radial("shadow", (0.4, "dark.shadow", 0.75), (1, "dark.shadow", 0)),
)
"""The gradients that all the pieces share."""
