"""Draws the casket, in lacquer and gold, and what it stands on.

Each part is on a square of 240 with the hinge across the middle, and is drawn about the square's centre.
"""

from metalwork import VAULT_PAINTS
from outlines import Point, oval, polygon, rectangle, sunburst, wedge
from svg import ACROSS, TINT, clip, document, group, line, linear, radial, shape

SIDE = 240
FOOT = 88  # how far below the hinge the casket stands

_PAINTS = (
    *VAULT_PAINTS,
    linear("lacquer", "0 chest.shade, .2 chest.body, .55 chest.body, 1 chest.shade"),
    linear("barrel", "0 chest.shade, .14 chest.body, .3 chest.sheen, .55 chest.body, 1 chest.shade"),
    linear("strap", "0 trim.shade, .3 trim.highlight, .55 trim.metal, 1 trim.shade"),
    linear(
        "round",
        "0 dark.shadow .7, .05 chest.sheen .25, .12 dark.shadow .25, .26 light.core .1, .3 light.core .5, "
        ".36 light.core .06, .6 dark.shadow .05, .88 dark.shadow .5, .95 chest.sheen .3, 1 dark.shadow .75",
        ACROSS,
    ),
    linear("lining", "0 dark.dimming, .5 chest.shade, 1 chest.body"),
    linear("mirrored", "0 trim.metal .5, .35 chest.body .3, 1 chest.body 0"),
)


def square(*parts: str, definitions: tuple[str, ...] = ()) -> str:
    return document(
        SIDE, SIDE, group(parts, f"translate({SIDE // 2} {SIDE // 2})"), definitions=(*_PAINTS, *definitions)
    )


def _moulding(half_width: float, top: float, height: float) -> str:
    """Draws a band of polished gold, lit from above."""
    band = rectangle(-half_width, top, 2 * half_width, height)
    return (
        shape(band, "#polish", stroke="trim.outline", width=0.6)
        + shape(rectangle(-half_width, top, 2 * half_width, 0.9), "trim.highlight", 0.85)
        + shape(rectangle(-half_width, top + height * 0.68, 2 * half_width, height * 0.32), "trim.outline", 0.4)
    )


def body() -> str:
    front = rectangle(-98, 4, 196, 70)
    rays = sunburst(14, 120, range(0, 360, 15), 4, (0, 38))
    inlay = polygon((-50, 14), (50, 14), (50, 59), (44, 59), (44, 66), (-44, 66), (-44, 59), (-50, 59))
    strap = [
        line(rectangle(58, 6, 20, 68), "dark.shadow", 5, 0.35),
        shape(rectangle(58, 6, 20, 68), "#strap", stroke="trim.outline", width=0.8),
        _rivets((68, 20), (68, 41), (68, 62)),
    ]
    feet = (rectangle(side * 74 - half, top, 2 * half, 4) for side in (-1, 1) for half, top in ((14, 80), (19, 84)))
    return square(
        shape(oval(0, FOOT, 114, 9), "#shadow"),
        shape(rectangle(-93, FOOT, 186, 16), "#mirrored", 0.7),
        shape(front, "#lacquer"),
        shape(inlay, "chest.shade", 0.8),
        group([shape(rays, "#gold", 0.7)], clip_path="url(#inlay)"),
        line(inlay, "trim.metal", 1.3),
        shape(oval(0, 38, 15), "#gold", stroke="trim.outline", width=0.8),
        shape(oval(0, 35, 3.6) + polygon((0, 34), (3, 46), (-3, 46)), "chest.shade"),
        shape(front, "#round"),
        line(front, "#polish", 3),
        *(group(strap, f"scale({side} 1)") for side in (-1, 1)),
        shape(rectangle(-98, 7, 196, 3), "dark.shadow", 0.4),
        _moulding(103, 0, 7),
        _moulding(103, 73, 7),
        *(shape(foot, "#polish", stroke="trim.outline", width=0.6) for foot in feet),
        definitions=(clip("inlay", inlay),),
    )


def lid() -> str:
    """Draws the shut lid: a barrel of lacquered staves, bound by two straps, with a fan for its hasp."""
    barrel = "M-99,-5V-26C-99,-58 -92,-76 -72,-76H72C92,-76 99,-58 99,-26V-5Z"
    staves = "".join(f"M-99,{y}H99" for y in (-70, -59, -43, -24))
    grain = [line(staves, "chest.shade", 1.4, 0.7), shape(rectangle(-99, -56, 198, 5), "light.sparkle", 0.3)]
    leaves = (wedge(0, 36 - abs(turn) * 0.09, turn, 25, (0, -3)) for turn in _FAN)
    return square(
        shape(barrel, "#barrel"),
        group(grain, clip_path="url(#staves)"),
        shape(barrel, "#round"),
        line(barrel, "#polish", 3),
        *(group([_lid_strap()], f"scale({side} 1)") for side in (-1, 1)),
        *(shape(leaf, "#gold", 1, "trim.outline", 0.8) for leaf in leaves),
        _moulding(103, -6, 6),
        line("M-103,0H103", "trim.outline", 1),
        definitions=(clip("staves", barrel),),
    )


def _lid_strap() -> str:
    """Draws the right-hand strap, which leans inwards as it goes over the barrel."""
    strap = "M58,-5V-26C58,-56 54,-72 46,-79H64C74,-72 78,-56 78,-26V-5Z"
    return (
        line(strap, "dark.shadow", 5, 0.35)
        + shape(strap, "#strap", stroke="trim.outline", width=0.8)
        + _rivets((68, -16), (67.6, -36), (65, -55), (60, -70))
    )


def _rivets(*centres: Point) -> str:
    sockets = shape("".join(oval(x, y + 0.6, 3.2) for x, y in centres), "trim.outline", 0.8)
    return sockets + "".join(shape(oval(x, y, 2.4), "#gold") for x, y in centres)


_FAN = (-75, 75, -50, 50, -25, 25, 0)  # degrees, from the back leaf to the front


def open_lid() -> str:
    """Draws the lid standing open, with its lining, and the casket's mouth below it."""
    outline = "M-88,-13L-100,-78Q-102,-100 -76,-100H76Q102,-100 100,-78L88,-13Z"
    lining = "M-81,-16L-91,-75Q-92,-84 -82,-84H82Q92,-84 91,-75L81,-16Z"
    pleats = sunburst(8, 140, range(-88, 89, 11), 5.5, (0, -10))
    mouth = polygon((-103, 0), (-88, -14), (88, -14), (103, 0))
    return square(
        shape(outline, "chest.body"),
        shape(outline, "#round"),
        line(outline, "#polish", 2.6),
        *(shape(rectangle(left, -102, 20, 18), "#strap", stroke="trim.outline", width=0.8) for left in (-76, 56)),
        shape(lining, "#lining"),
        group([shape(pleats, "chest.sheen", 0.16)], clip_path="url(#inside)"),
        line(lining, "trim.metal", 1.2),
        shape(mouth, "#polish"),
        shape(polygon((-93, -1), (-83, -11), (83, -11), (93, -1)), "chest.shade"),
        definitions=(clip("inside", lining),),
    )


def salver() -> str:
    """Draws the footed bowl that is found under a chest's own picture."""
    bowl = "M-98,4C-94,44 -50,58 -16,62L-22,74H22L16,62C50,58 94,44 98,4Z"
    flutes = "".join(f"M{x},6Q{x * 0.92:g},46 {x * 0.16:g},62" for x in range(-84, 85, 14))
    return square(
        shape(oval(0, FOOT, 80, 8), "#shadow"),
        shape(bowl, "#polish"),
        line(flutes, "trim.outline", 1.2, 0.55),
        _moulding(103, -1, 8),
        _moulding(36, 74, 7),
        _moulding(56, 81, 7),
    )


def niche() -> str:
    """Draws the niche in which a casket stands. It is lit from above, and leaves the gold to the casket."""

    def outline(half_width: float, top: float, cut: float) -> list[Point]:
        left = [(-half_width, FOOT - 6), (-half_width, top + cut), (cut - half_width, top)]
        return [*left, *((-x, y) for x, y in reversed(left))]

    front, back = outline(118, -116, 52), outline(110, -107, 48)
    bevels = [polygon(*front[side : side + 2], back[side + 1], back[side]) for side in range(len(front) - 1)]
    leaves = sunburst(0, 220, range(-100, 101, 10), 5, (0, 30))
    paints = (
        clip("back", polygon(*back)),
        linear("bevel", "0 tile.sheen, .7 tile.foot"),
        linear("cove", "0 backdrop.glow, 1 tile.sheen"),
        radial("velvet", "0 backdrop.glow, .5 tile.sheen, 1 tile.foot", cy=0.3, r=0.62),
    )
    return square(
        shape(polygon(*back), "#velvet"),
        group([shape(leaves, "tile.foot", 0.3), shape(oval(0, -108, 70, 22), "#warm")], clip_path="url(#back)"),
        shape(bevels[0] + bevels[4], "#bevel"),
        shape(bevels[1] + bevels[3], "#cove"),
        shape(bevels[2], "light.beam"),
        line(polygon(*back), "tile.foot", 1),
        line(polygon(*front), "trim.shade", 1.2),
        definitions=paints,
    )


def plaque() -> str:
    """Draws the plate for an open chest's amount, with stepped ends. It is a frame, so it stretches."""

    def outline(inset: float) -> str:
        quarter = ((22, inset), (22, 8 + inset), (11, 8 + inset), (11, 20 + inset), (0, 20 + inset))
        left = [(x + inset, y) for x, y in (*quarter, *((x, 80 - y) for x, y in reversed(quarter)))]
        return polygon(*left, *((240 - x, y) for x, y in reversed(left)))

    parts = (shape(outline(0.6), "#gold", stroke="trim.outline"), shape(outline(4), TINT, stroke="trim.outline"))
    return document(240, 80, *parts, definitions=VAULT_PAINTS)


def shelf() -> str:
    """Draws a shelf of black glass with a gold edge. It is a frame, so it stretches to any row."""
    parts = [
        shape(polygon((20, 4), (220, 4), (238, 24), (2, 24)), "#glass"),
        shape(rectangle(2, 24, 236, 7), "#gold"),
        shape(rectangle(10, 31, 220, 6), "tile.foot"),
        shape(rectangle(10, 37, 220, 2), "trim.shade"),
        shape(rectangle(18, 39, 204, 9), "#under"),
    ]
    paints = (
        *VAULT_PAINTS,
        linear("glass", "0 trim.shade, .35 trim.outline, 1 tile.foot"),
        linear("under", "0 dark.shadow .6, 1 dark.shadow 0"),
    )
    return document(240, 48, *parts, definitions=paints)
