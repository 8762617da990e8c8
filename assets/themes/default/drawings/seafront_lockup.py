"""The pieces of Boardwalk's lockup: a marquee before stepped towers and a setting sun, with surf and two dice."""

import math

from svg_shapes import METAL, Point, circle, downward, line, outward, polar, shapes, stops, svg, wedge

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
_EDGE = 'stroke="@trim.outline" stroke-width="2" stroke-linejoin="round"'
_BUILDING_PAINTS = (
    downward("metal", METAL)
    + f'<linearGradient id="wall">{stops("0 street.sea, .7 street.sea_deep")}</linearGradient>'
    + downward("window", "0 light.core, .5 light.beam, 1 light.warm")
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


def box(middle: float, top: float, width: float, height: float, paint: str, radius: float = 0) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{radius:g}"'
    return f'<rect x="{middle - width / 2:g}" y="{top:g}" {size} {paint}/>'


def sun() -> str:
    """Draws a half sun in a gold ring, with bevelled blades that reach furthest to the sides."""
    hub = (800, 660)

    def blades(angles: range, share: float, spread: float) -> str:
        lengths = {at: share * (650 + 145 * math.sin(math.radians(at)) ** 2) for at in angles}
        return "".join(
            shapes(
                ([hub, polar(hub, 470, at + side * spread), polar(hub, reach, at)] for at, reach in lengths.items()),
                f'fill="url(#{paint})"',
            )
            for side, paint in ((-1, "lit"), (1, "unlit"))
        )

    return svg(
        1600,
        700,
        downward("metal", METAL),
        outward("lit", hub, 800, ".55 trim.metal, .75 trim.highlight"),
        outward("unlit", hub, 800, ".55 trim.outline, .7 trim.shade, 1 trim.metal"),
        outward("sun", hub, 480, ".2 light.sparkle, .5 light.core, .74 light.beam, 1 light.warm"),
        blades(range(-85, 86, 10), 0.86, 1.6),
        blades(range(-90, 91, 10), 1, 3.2),
        circle(hub, 512, f'fill="url(#metal)" {_EDGE}'),
        circle(hub, 503, 'fill="@panel.face"'),
        *(circle(polar(hub, 488, at / 2), 6, 'fill="@light.core"') for at in range(-185, 186, 10)),
        circle(hub, 472, 'fill="url(#sun)" stroke="@trim.highlight" stroke-width="4"'),
        shapes((wedge(hub, 470, at - 2.5, at + 2.5) for at in range(-90, 91, 10)), 'fill="@stop.glow" opacity=".38"'),
    )


def tower(middle: float, tiers: list[tuple[int, int]], foot: int) -> str:
    """Draws a tower from the top and the width of each tier, highest first. Strips of lit windows run up each."""
    parts = []
    for top, width in tiers:
        parts.append(box(middle, top, width, foot - top, 'fill="url(#wall)" stroke="@trim.metal" stroke-width="3"'))
        parts.append(box(middle, top - 3, width + 10, 10, f'fill="url(#metal)" {_EDGE}'))
        columns = max(1, (width - 16) // 22)
        for column in range(columns):
            from_middle = column - (columns - 1) / 2
            start = top + 20 + 9 * abs(from_middle)
            parts.append(box(middle + 22 * from_middle, start, 9, foot - start, 'fill="url(#window)"', 4.5))
        parts += [box(middle, y, width - 8, 5, 'fill="@street.sea_deep"') for y in range(top + 66, foot, 26)]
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
    rim = 'stroke="@street.sea_deep" stroke-linejoin="round"'
    return (
        outward("frond", crown, 120, ".1 street.sea, .6 panel.rays, 1 band.second")
        + f'<path d="{trunk}{fronds}" fill="@street.sea_deep" {rim} stroke-width="14"/>'
        + f'<path d="{trunk}" fill="@trim.shade"/><path d="{fronds}" fill="url(#frond)" {rim} stroke-width="2"/>'
    )


def on_both_sides(drawn: str) -> str:
    return f'<g id="side">{drawn}</g><use href="#side" transform="matrix(-1 0 0 1 1200 0)"/>'


def palms() -> str:
    return svg(1200, 640, on_both_sides(palm((196, 640), (140, 400))))


def towers() -> str:
    """Draws the hotels that step up towards the spire."""
    dome = f'<path d="M282,432a40,44 0 0 1 80,0Z" fill="url(#metal)" {_EDGE}/>'
    ribs = f'<path d="M322,388q-22,14-22,44M322,388q22,14 22,44M322,364V432" {line("trim.shade", 3)}/>'
    drawn = (
        dome
        + ribs
        + tower(322, [(432, 88), (486, 130)], 640)
        + shapes([[(436, 312), (442, 240), (448, 312)]], f'fill="@trim.metal" {_EDGE}')
        + tower(442, [(300, 42), (336, 84), (400, 126)], 640)
    )
    return svg(1200, 640, _BUILDING_PAINTS, on_both_sides(drawn))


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
        arches += [f'<path d="{arch}" fill="url(#metal)" {_EDGE}/>', shapes(windows, 'fill="@panel.face"')]
    return svg(
        300,
        640,
        _BUILDING_PAINTS,
        shapes([[(142, 110), (150, 4), (158, 110)]], f'fill="@trim.highlight" {_EDGE}'),
        *arches,
        tower(150, [(222, 128), (290, 172), (372, 218)], 640),
    )


def pill(inset: float, paint: str) -> str:
    width, height = SIGN
    return box(width / 2, inset, width - 2 * inset, height - 2 * inset, paint, height / 2 - inset)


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
    return svg(
        *SIGN,
        downward("metal", METAL),
        downward("face", "0 panel.face, .3 tile.top, .62 panel.glow, .64 tile.top, 1 panel.face"),
        outward("bulb", (0, 0), 9, "0 trim.highlight, .6 trim.metal, 1 trim.shade"),
        pill(2, 'fill="url(#metal)" stroke="@trim.outline" stroke-width="4"'),
        pill(13, 'fill="@stop.ring" stroke="@trim.outline" stroke-width="3"'),
        pill(46, 'fill="url(#metal)" stroke="@trim.outline" stroke-width="3"'),
        pill(53, 'fill="url(#face)" stroke="@trim.outline" stroke-width="2"'),
        *(f'<circle transform="translate({x:.0f} {y:.0f})" r="9" fill="url(#bulb)"/>' for x, y in bulb_places()),
    )


def lit_bulbs(group: int) -> str:
    glow = stops(".26 light.sparkle, .36 light.core, .5 light.beam .6, 1 light.beam 0")
    lit = (circle(place, 28, 'fill="url(#glow)"') for place in bulb_places()[group::3])
    return svg(*SIGN, f'<radialGradient id="glow">{glow}</radialGradient>', *lit)


def surf() -> str:
    """Draws rows of fan-shaped waves. It repeats from side to side."""
    waves = []
    for row, top in enumerate(range(4, 260, 52)):
        for x in range(-80 * (row % 2), 561, 160):
            rings = "".join(f'<circle r="{radius}" {line("panel.rays", 3, 0.8 - row * 0.14)}/>' for radius in (74, 56))
            crest = f'<circle r="92" fill="url(#sea)" stroke="@trim.metal" stroke-width="{4 - row * 0.5}"/>'
            waves.append(f'<g transform="translate({x} {top + 92})">{crest}{rings}</g>')
    return svg(
        480,
        260,
        downward("sea", "0 panel.rays, .14 street.sea, .42 street.sea_deep"),
        downward("deep", ".25 street.sea_deep 0, 1 street.sea_deep .9"),
        *waves,
        '<rect width="480" height="260" fill="url(#deep)"/>',
    )


def die(faces: tuple[int, int, int], degrees: int) -> str:
    """Draws a die that stands on a corner, from its top, left and right faces."""
    matrices = (".87 .5 -.87 .5 0 -50", ".87 .5 0 1 -43.5 25", ".87 -.5 0 1 43.5 25")
    hexagon = [polar((0, 0), 93, at) for at in range(0, 360, 60)]
    parts = [
        shapes([hexagon], f'fill="@{role}" stroke="@{role}" stroke-width="{width}" stroke-linejoin="round"')
        for role, width in (("trim.outline", 26), ("trim.metal", 21), ("die.edge", 11))
    ]
    for face, matrix, shade in zip(faces, matrices, (0, 0.08, 0.3), strict=True):
        pips = "".join(circle((x * 25, y * 25), 9.5, 'fill="url(#pip)"') for x, y in _PIPS[face])
        side = box(0, -47, 94, 94, 'fill="url(#face)"', 14)
        shadow = box(0, -49, 98, 98, f'fill="@die.shade" opacity="{shade}"', 14)
        parts.append(f'<g transform="matrix({matrix})">{side}{pips}{shadow}</g>')
    return svg(
        240,
        240,
        downward("face", "0 die.highlight, .6 die.face, 1 die.edge"),
        downward("pip", "0 die.pips, 1 die.pip_sheen"),
        f'<g transform="translate(120 120) rotate({degrees}) scale(1.1)">{"".join(parts)}</g>',
    )
