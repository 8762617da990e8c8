"""The pieces of Boardwalk's lockup: a marquee before stepped towers and a setting sun, with surf and two dice."""

import math

from metalwork import METAL, edged
from outlines import Point, box, oval, polar, polygon, polygons, rectangle, sunburst
from svg import ACROSS, document, group, line, linear, outward, radial, shape, use

SIGN = (1500, 320)
_BULBS = 69  # a multiple of the three groups that light in turn
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_BUILDING_PAINTS = (
    METAL
    + linear("wall", "0 street.sea, .7 street.sea_deep", ACROSS)
    + linear("window", "0 light.core, .5 light.beam, 1 light.warm")
)


def pieces() -> dict[str, str]:
    return {
        "burst-boardwalk": sun(),
        "towers-boardwalk": towers(),
        "palms-boardwalk": palms(),
        "spire-boardwalk": spire(),
        "sign-boardwalk": sign(),
        "foot-boardwalk": surf(),
        "charm-left-boardwalk": die((6, 3, 2), -14),
        "charm-right-boardwalk": die((1, 5, 4), 16),
        **{f"bulbs-{group + 1}-boardwalk": lit_bulbs(group) for group in range(3)},
    }


def sun() -> str:
    """Draws a half sun in a gold ring, with bevelled blades that reach furthest to the sides."""
    hub = (800, 660)

    def blades(angles: range, share: float, spread: float) -> str:
        lengths = {at: share * (650 + 145 * math.sin(math.radians(at)) ** 2) for at in angles}
        return "".join(
            shape(
                polygons(
                    [hub, polar(hub, 470, at + side * spread), polar(hub, reach, at)] for at, reach in lengths.items()
                ),
                f"#{paint}",
            )
            for side, paint in ((-1, "lit"), (1, "unlit"))
        )

    return document(
        1600,
        700,
        METAL,
        outward("lit", hub, 800, ".55 trim.metal, .75 trim.highlight"),
        outward("unlit", hub, 800, ".55 trim.outline, .7 trim.shade, 1 trim.metal"),
        outward("sun", hub, 480, ".2 light.sparkle, .5 light.core, .74 light.beam, 1 light.warm"),
        blades(range(-85, 86, 10), 0.86, 1.6),
        blades(range(-90, 91, 10), 1, 3.2),
        edged(oval(*hub, 512), "#metal"),
        shape(oval(*hub, 503), "panel.face"),
        *(shape(oval(*polar(hub, 488, at / 2), 6), "light.core") for at in range(-185, 186, 10)),
        shape(oval(*hub, 472), "#sun", stroke="trim.highlight", width=4),
        shape(sunburst(0, 470, range(-90, 91, 10), 5, hub), "stop.glow", 0.38),
    )


def tower(middle: float, tiers: list[tuple[int, int]], foot: int) -> str:
    """Draws a tower from the top and the width of each tier, highest first. Strips of lit windows run up each."""
    parts = []
    for top, width in tiers:
        parts.append(shape(box(middle, top, width, foot - top), "#wall", stroke="trim.metal", width=3))
        parts.append(edged(box(middle, top - 3, width + 10, 10), "#metal"))
        columns = max(1, (width - 16) // 22)
        for column in range(columns):
            from_middle = column - (columns - 1) / 2
            start = top + 20 + 9 * abs(from_middle)
            parts.append(shape(box(middle + 22 * from_middle, start, 9, foot - start, 4.5), "#window"))
        parts += [shape(box(middle, y, width - 8, 5), "street.sea_deep") for y in range(top + 66, foot, 26)]
    return "".join(parts)


def palm(foot: Point, crown: Point) -> str:
    x, y = crown
    fronds = ""
    for angle in (-125, -88, -50, -14, 24, 62, 100, 134):
        tip, over, under = polar(crown, 112, angle), polar(crown, 84, angle * 0.55), polar(crown, 46, angle * 0.9)
        fronds += f"M{x},{y}Q{over[0]:.0f},{over[1] - 22:.0f} {tip[0]:.0f},{tip[1] + 22:.0f}"
        fronds += f"Q{under[0]:.0f},{under[1]:.0f} {x},{y}Z"
    bend = f"Q{foot[0]},{y + 80}"
    trunk = f"M{foot[0] - 14},{foot[1]}{bend} {x - 6},{y}h12{bend} {foot[0] + 14},{foot[1]}Z"
    rim = "street.sea_deep"
    return (
        outward("frond", crown, 120, ".1 street.sea, .6 panel.rays, 1 band.second")
        + shape(trunk + fronds, rim, stroke=rim, width=14, stroke_linejoin="round")
        + shape(trunk, "trim.shade")
        + shape(fronds, "#frond", stroke=rim, width=2, stroke_linejoin="round")
    )


def on_both_sides(drawn: str) -> str:
    return group([drawn], id="side") + use("side", "matrix(-1 0 0 1 1200 0)")


def palms() -> str:
    return document(1200, 640, on_both_sides(palm((196, 640), (140, 400))))


def towers() -> str:
    """Draws the hotels that step up towards the spire."""
    dome = edged("M282,432a40,44 0 0 1 80,0Z", "#metal")
    ribs = line("M322,388q-22,14-22,44M322,388q22,14 22,44M322,364V432", "trim.shade", 3)
    drawn = (
        dome
        + ribs
        + tower(322, [(432, 88), (486, 130)], 640)
        + edged(polygon((436, 312), (442, 240), (448, 312)), "trim.metal")
        + tower(442, [(300, 42), (336, 84), (400, 126)], 640)
    )
    return document(1200, 640, _BUILDING_PAINTS, on_both_sides(drawn))


def spire() -> str:
    """Draws the grand hotel, whose crown is a nest of sunburst arches."""
    arches = []
    for radius, y in ((26, 132), (42, 170), (60, 216)):
        arch = f"M{150 - radius},{y + 50}v-50a{radius},{radius * 1.25} 0 0 1 {2 * radius},0v50Z"
        window = ((0.4, 1, -16), (1.02, 0.8, 0), (0.4, 1, 16))
        windows = [
            [polar((150, y), radius * reach, at * lean + aside) for reach, lean, aside in window]
            for at in range(-72, 73, 36)
        ]
        arches += [edged(arch, "#metal"), shape(polygons(windows), "panel.face")]
    return document(
        300,
        640,
        _BUILDING_PAINTS,
        edged(polygon((142, 110), (150, 4), (158, 110)), "trim.highlight"),
        *arches,
        tower(150, [(222, 128), (290, 172), (372, 218)], 640),
    )


def pill(inset: float) -> str:
    width, height = SIGN
    return box(width / 2, inset, width - 2 * inset, height - 2 * inset, height / 2 - inset)


def bulb_places() -> list[Point]:
    """Spaces the bulbs evenly round the sign's channel, clockwise."""
    width, height = SIGN
    radius, straight = height / 2 - 30, width - height
    half_way = straight + math.pi * radius
    places = []
    for bulb in range(_BULBS):
        is_below, along = divmod(2 * half_way * bulb / _BULBS, half_way)
        x, y = polar((min(along, straight) - straight / 2, 0), radius, math.degrees(max(0, along - straight) / radius))
        side = -1 if is_below else 1
        places.append((width / 2 + side * x, height / 2 + side * y))
    return places


def sign() -> str:
    return document(
        *SIGN,
        METAL,
        linear("face", "0 panel.face, .3 tile.top, .62 panel.glow, .64 tile.top, 1 panel.face"),
        radial("bulb", "0 trim.highlight, .6 trim.metal, 1 trim.shade"),
        shape(pill(2), "#metal", stroke="trim.outline", width=4),
        shape(pill(13), "stop.ring", stroke="trim.outline", width=3),
        shape(pill(46), "#metal", stroke="trim.outline", width=3),
        shape(pill(53), "#face", stroke="trim.outline", width=2),
        *(shape(oval(*place, 9), "#bulb") for place in bulb_places()),
    )


def lit_bulbs(group: int) -> str:
    glow = ".26 light.sparkle, .36 light.core, .5 light.beam .6, 1 light.beam 0"
    lit = (shape(oval(*place, 28), "#glow") for place in bulb_places()[group::3])
    return document(*SIGN, radial("glow", glow), *lit)


def surf() -> str:
    """Draws rows of fan-shaped waves. It repeats from side to side."""
    waves = []
    for row, top in enumerate(range(4, 260, 52)):
        for x in range(-80 * (row % 2), 561, 160):
            rings = (line(oval(0, 0, radius), "panel.rays", 3, 0.8 - row * 0.14) for radius in (74, 56))
            crest = shape(oval(0, 0, 92), "#sea", stroke="trim.metal", width=4 - row * 0.5)
            waves.append(group([crest, *rings], f"translate({x} {top + 92})"))
    return document(
        480,
        260,
        linear("sea", "0 panel.rays, .14 street.sea, .42 street.sea_deep"),
        linear("deep", ".25 street.sea_deep 0, 1 street.sea_deep .9"),
        *waves,
        shape(rectangle(0, 0, 480, 260), "#deep"),
    )


def die(faces: tuple[int, int, int], degrees: int) -> str:
    """Draws a die that stands on a corner, from its top, left and right faces."""
    matrices = (".87 .5 -.87 .5 0 -50", ".87 .5 0 1 -43.5 25", ".87 -.5 0 1 43.5 25")
    hexagon = [polar((0, 0), 93, at) for at in range(0, 360, 60)]
    parts = [
        shape(polygon(*hexagon), f"{role}", stroke=f"{role}", width=width, stroke_linejoin="round")
        for role, width in (("trim.outline", 26), ("trim.metal", 21), ("die.edge", 11))
    ]
    for face, matrix, shade in zip(faces, matrices, (0, 0.08, 0.3), strict=True):
        pips = "".join(shape(oval(x * 25, y * 25, 9.5), "#pip") for x, y in _PIPS[face])
        side = shape(box(0, -47, 94, 94, 14), "#face")
        shadow = shape(box(0, -49, 98, 98, 14), "die.shade", shade)
        parts.append(group([side, pips, shadow], f"matrix({matrix})"))
    return document(
        240,
        240,
        linear("face", "0 die.highlight, .6 die.face, 1 die.edge"),
        linear("pip", "0 die.pips, 1 die.pip_sheen"),
        group(parts, f"translate(120 120) rotate({degrees}) scale(1.1)"),
    )
