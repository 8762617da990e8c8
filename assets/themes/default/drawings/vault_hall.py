"""Draws the backdrop: a bank's hall, whose round vault stands open. Its doors are the open's, which slide away.

It is as wide as the wall, and drawn about the middle of the vault's doorway. A 16:9 frame shows its middle half.
"""

import math

from metalwork import VAULT_PAINTS
from outlines import oval, polar, polygon, rectangle, sunburst
from svg import ACROSS, document, group, line, linear, radial, shape, use

_WIDTH = 3840
_CEILING = 640  # above the doorway's centre
_FLOOR = 410  # below the doorway's centre
_MOUTH, _RIM = 520, 572  # the radii of the doorway, and of its gold surround
_PIERS = (-1830, -740, 740, 1830)  # how far each is from the middle

_PAINTS = (
    *VAULT_PAINTS,
    linear("wall", "0 backdrop.top, .55 backdrop.middle, 1 backdrop.far"),
    linear("floor", "0 backdrop.middle .55, .7 backdrop.near .92, 1 backdrop.near"),
    linear("flute", "0 backdrop.near, .4 backdrop.horizon, 1 backdrop.near", ACROSS),
    linear("locker", "0 backdrop.horizon .55, 1 backdrop.near .7", (0, 0, 1, 1)),
    linear("gloom", "0 backdrop.top .92, .5 backdrop.top .2, 1 backdrop.top .1"),
    linear("uplight", "0 light.warm 0, .6 light.warm .22, 1 light.core .8"),
    linear("steel", "0 backdrop.horizon, .5 backdrop.middle, 1 backdrop.near", (0, 0, 1, 1)),
    linear(
        "turned",
        "0 trim.outline, .11 trim.shade, .17 trim.metal, .24 trim.highlight, .33 trim.metal, .48 trim.shade, "
        ".6 trim.metal, .67 trim.highlight, .76 trim.metal, .88 trim.shade, 1 trim.outline",
        (0, 0.1, 1, 0.9),
    ),
    radial("inside", "0 backdrop.middle, .8 backdrop.middle, 1 backdrop.top"),
    radial("recess", ".72 backdrop.top 0, 1 backdrop.top .85"),
    # The hall is dim beside the doorway, where the ladder is, so that the chests lead the eye.
    linear(
        "dusk",
        "0 backdrop.top .35, .22 backdrop.top .1, .28 backdrop.top .55, .36 backdrop.top .6, "
        ".64 backdrop.top .3, .74 backdrop.top .3, .78 backdrop.top .1, 1 backdrop.top .35",
        ACROSS,
    ),
)


def _turned_ring(inner: float, outer: float, opacity: float = 1) -> str:
    """Draws a ring of gold that catches the light as turned metal does."""
    band = line(oval(0, 0, (inner + outer) / 2), "#turned", outer - inner, opacity)
    edges = line(oval(0, 0, outer), "trim.outline", 3) + line(oval(0, 0, inner), "trim.highlight", 1.5, 0.7 * opacity)
    return band + edges


def _studs(radius: float, count: int, size: float) -> str:
    centres = [polar((0, 0), radius, 360 * (index + 0.5) / count) for index in range(count)]
    sockets = shape("".join(oval(x + 1, y + 2, size + 3) for x, y in centres), "trim.outline", 0.85)
    return sockets + "".join(shape(oval(x, y, size), "#gold") for x, y in centres)


def _lockers() -> str:
    """Draws the wall of deposit boxes."""
    door = rectangle(3, 3, 74, 54)
    tile = (
        shape(door, "#locker")
        + line(door, "backdrop.lines", 1.2, 0.42)
        + shape(oval(40, 36, 3.5) + rectangle(28, 14, 24, 6), "backdrop.lines", 0.5)
    )
    pattern = (
        f'<pattern id="lockers" x="20" y="-10" width="80" height="60" patternUnits="userSpaceOnUse">{tile}</pattern>'
    )
    return pattern + shape(rectangle(-_WIDTH / 2, -_CEILING, _WIDTH, _CEILING + _FLOOR - 60), "#lockers")


def _pier() -> str:
    """Draws a fluted pier with a stepped foot, and a lamp that throws its light upwards."""
    height = _CEILING + _FLOOR
    parts = [shape(rectangle(-84, -_CEILING, 168, height), "backdrop.near")]
    parts += [shape(rectangle(x, -_CEILING, 24, height), "#flute") for x in range(-72, 72, 24)]
    parts += [shape(rectangle(x, -_CEILING, 5, height), "#reed", 0.8) for x in (-82, 77)]
    parts += [
        shape(rectangle(-half, _FLOOR - up, 2 * half, 22), "#polish") for half, up in ((86, 70), (94, 46), (102, 22))
    ]
    parts += [
        shape(oval(0, -190, 230, 330), "#warm", 0.5),
        shape(polygon((-50, -150), (-130, -490), (130, -490), (50, -150)), "#uplight"),
    ]
    for half, top in ((54, -156), (40, -128), (26, -100)):
        glass = polygon((-half, top), (half, top), (half - 12, top + 26), (12 - half, top + 26))
        parts.append(shape(glass, "light.core", stroke="trim.shade", width=3))
    parts.append(shape(polygon((-12, -74), (12, -74), (0, 10)), "#reed"))
    return group(parts, id="pier")


def _reflection(left: float, depth: int) -> str:
    """Draws the room upside down in the floor. A pattern draws only that strip, where a clip would draw it all."""
    mirrored = use("room", f"translate({-left:g} {_FLOOR}) scale(1 -1)")
    place = f'x="{left:g}" y="{_FLOOR}" width="{_WIDTH}" height="{depth}" patternUnits="userSpaceOnUse"'
    pattern = f'<pattern id="mirror" {place}>{mirrored}</pattern>'
    return pattern + shape(rectangle(left, _FLOOR, _WIDTH, depth), "#mirror")


def _doorway() -> str:
    rays = sunburst(60, _MOUTH, range(0, 360, 8), 3)
    parts = [
        shape(oval(0, 0, _RIM + 110), "#shadow"),
        *(shape(oval(0, 0, _RIM + out), "#steel", stroke="trim.shade", width=2) for out in (52, 26)),
        shape(oval(0, 0, _MOUTH), "#inside"),
        shape(rays, "backdrop.glow", 0.13),
        *(line(oval(0, 0, radius), "backdrop.lines", radius / 130, 0.22) for radius in (230, 310, 380, 440)),
        shape(oval(0, 0, _MOUTH), "#recess"),
        _turned_ring(_MOUTH - 34, _MOUTH - 24, 0.3),
        _turned_ring(_MOUTH - 18, _MOUTH - 2, 0.55),
        _turned_ring(_MOUTH, _RIM),
        line(oval(0, 0, _MOUTH + 8) + oval(0, 0, _RIM - 8), "trim.outline", 1.5, 0.6),
        _studs((_MOUTH + _RIM) / 2, 48, 8),
    ]
    return "\n".join(parts)


def hall(width: int, height: int, centre_y: int) -> str:
    """Draws the hall on a picture of this size, with the doorway's centre at `centre_y`."""
    left, depth = -_WIDTH / 2, height - centre_y - _FLOOR
    wall = rectangle(left, -_CEILING, _WIDTH, _CEILING + _FLOOR)
    room = [
        shape(wall, "#wall"),
        _lockers(),
        shape(wall, "#gloom"),
        shape(rectangle(left, _FLOOR - 60, _WIDTH, 5) + rectangle(left, _FLOOR - 4, _WIDTH, 4), "trim.shade"),
        *(shape(oval(x, -260, 520, 420), "#warm", 0.4) for x in (-1300, 1360)),
        *(use("pier", f"translate({x})") for x in _PIERS),
        shape(wall, "#dusk"),
        _doorway(),
        shape(oval(0, 0, _RIM + 54), "backdrop.top", 0.16),
    ]
    joints = "".join(f"M{x},{_FLOOR}L{x * 1.7:g},{_FLOOR + depth}" for x in range(-1800, 1801, 200))
    joints += "".join(f"M{left},{_FLOOR + depth * share:g}h{_WIDTH}" for share in (0.18, 0.5))
    threshold = math.sqrt(_RIM**2 - _FLOOR**2) + 40
    parts = [
        shape(rectangle(left, -centre_y, _WIDTH, height), "backdrop.near"),
        group(room, id="room"),
        _reflection(left, depth),
        shape(rectangle(left, _FLOOR, _WIDTH, depth), "#floor"),
        line(joints, "backdrop.lines", 1.5, 0.2),
        shape(oval(0, _FLOOR + 20, 900, 70), "#warm", 0.2),
        shape(rectangle(-round(threshold), _FLOOR - 6, 2 * round(threshold), 12), "#polish"),
    ]
    definitions = (*_PAINTS, _pier())
    return document(width, height, group(parts, f"translate({width // 2} {centre_y})"), definitions=definitions)
