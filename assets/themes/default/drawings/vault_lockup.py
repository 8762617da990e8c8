"""The pieces of the Chest's lockup: a round vault door in two halves, its wheel, a riveted plate and a hoard."""

import math
import random

from metalwork import METAL, edged
from outlines import Point, box, oval, polar, polygon, polygons, rectangle, sunburst, wedge
from svg import ACROSS, document, group, line, linear, outward, radial, shape, use

_TURNED_METAL = linear(
    "turned",
    "0 trim.shade, .16 trim.highlight, .32 trim.metal, .5 trim.shade, .7 trim.metal, 1 trim.outline",
    (0, 0, 0.7, 1),
)
_COIN_PAINT = linear("coin", "0 chest.coin_highlight, .45 chest.coins, 1 chest.coin_shade", (0, 0, 1, 1))


def pieces() -> dict[str, str]:
    return {
        "burst-chest": light(),
        "door-left-chest": door((600, 380)),
        "door-right-chest": door((0, 380)),
        "wheel-chest": wheel(),
        "sign-chest": sign(),
        "foot-chest": hoard(),
        "charm-left-chest": coins(side=1),
        "charm-right-chest": coins(side=-1),
    }


def light() -> str:
    """Draws the shafts of light that escape round the door."""
    hub = (800, 380)
    shafts = "".join(wedge(0, 800, at, 5.2 if at % 20 else 2.2, hub) for at in range(0, 360, 10))
    lit = (shape(oval(*hub, 640), "#glow"), shape(shafts, "#shaft"), shape(oval(*hub, 350), "#blaze"))
    fade = radial("fade", ".75 light.sparkle, 1 light.sparkle 0")
    return document(
        1600,
        700,
        outward("shaft", hub, 800, ".4 light.core, .62 light.beam .7, 1 light.warm 0"),
        outward("glow", hub, 640, ".5 light.beam .9, .7 light.warm .35, 1 light.warm 0"),
        outward("blaze", hub, 350, ".3 light.sparkle, .7 light.core .9, 1 light.beam 0"),
        fade,
        f'<mask id="oval" mask-type="alpha">{shape(oval(*hub, 800, 380), "#fade")}</mask>',
        group(lit, mask="url(#oval)"),
    )


def door(hub: Point) -> str:
    """Draws the whole door about `hub`, which is on the picture's edge, so that half of it shows."""
    x, y = hub
    bolt = [edged(box(0, *place), "#bolt") for place in ((-356, 26, 130, 5), (-300, 44, 22, 3), (-256, 38, 14, 3))]
    across = "0 trim.shade, .35 trim.highlight, .6 trim.metal, 1 trim.outline"
    return document(
        600,
        760,
        _TURNED_METAL,
        linear("bolt", across, ACROSS),
        outward("steel", hub, 320, ".6 panel.glow, .85 tile.top, 1 panel.face"),
        outward("enamel", hub, 220, ".2 chest.sheen, .6 chest.body, 1 chest.shade"),
        shape(oval(*hub, 372), "#turned", stroke="trim.outline", width=5),
        line(oval(*hub, 362), "trim.outline", 2, 0.7),
        *(edged(oval(*polar(hub, 343, at), 6.5), "trim.highlight") for at in range(0, 360, 30)),
        shape(oval(*hub, 324), "#steel", stroke="trim.outline", width=6),
        shape(sunburst(0, 310, range(0, 360, 3), 0.7, hub), "panel.rays", 0.5),
        line(oval(*hub, 288), "trim.metal", 3),
        *(group(bolt, f"translate({x} {y}) rotate({at})") for at in range(15, 360, 30)),
        edged(oval(*hub, 234), "#turned"),
        shape(sunburst(0, 230, range(0, 360, 5), 0.8, hub), "trim.outline"),
        shape(oval(*hub, 214), "#enamel", stroke="trim.outline", width=4),
        shape(sunburst(0, 212, range(0, 360, 15), 8, hub), "chest.shade", 0.45),
        edged(box(x, y - 374, 40, 748, 5), "#turned"),
        *(shape(oval(x + side, y + at, 4), "trim.outline") for side in (-11, 11) for at in range(-350, 351, 50)),
        line(f"M{x},{y - 372}v744", "trim.outline", 4),
    )


def wheel() -> str:
    """Draws the door's wheel, with light in its keyhole."""
    hub = (200, 200)
    spoke = (edged("M-13,-60L-8,-172h16L13,-60Z", "#spoke"), edged(oval(0, -176, 19), "#knob"))
    return document(
        400,
        400,
        _TURNED_METAL,
        linear("spoke", "0 trim.shade, .4 trim.highlight, 1 trim.shade", ACROSS),
        radial("knob", "0 trim.highlight, .6 trim.metal, 1 trim.shade"),
        outward("rim", hub, 146, ".8 trim.shade, .88 trim.highlight, .94 trim.metal, 1 trim.shade"),
        outward("lit", hub, 64, "0 light.beam, .6 chest.shade, 1 panel.face"),
        line(oval(*hub, 132), "dark.shadow", 46, 0.3),
        *(group(spoke, f"translate(200 200) rotate({at})") for at in range(30, 390, 60)),
        line(oval(*hub, 132), "trim.outline", 32),
        line(oval(*hub, 132), "#rim", 27),
        edged(oval(*hub, 80), "#turned"),
        edged(oval(*hub, 67), "#lit"),
        shape("M190,200a22,22 0 1 1 20,0l11,44h-42Z", "light.sparkle", stroke="light.beam", width=3),
    )


def sign() -> str:
    def outline(inset: float) -> list[Point]:
        corner = [(inset, 96 + inset * 0.4), (34 + inset, 96 + inset * 0.4), (34 + inset, 50 + inset * 0.4)]
        corner.append((84 + inset * 0.4, inset))
        top = corner + [(1500 - x, y) for x, y in reversed(corner)]
        return top + [(x, 320 - y) for x, y in reversed(top)]

    face = [(126, 48), (1374, 48), (1418, 92), (1418, 228), (1374, 272), (126, 272), (82, 228), (82, 92)]
    rivets = [(x, y) for x in range(120, 1381, 60) for y in (26, 294)]
    rivets += [(x, y) for x in (44, 1456) for y in (124, 160, 196)]
    return document(
        1500,
        320,
        METAL,
        linear("lacquer", "0 chest.sheen, .08 chest.body, .5 chest.shade, .9 chest.body, 1 chest.shade"),
        linear("face", "0 panel.face, .3 tile.top, .62 panel.glow, .64 tile.top, 1 panel.face"),
        radial("rivet", "0 trim.highlight, .6 trim.metal, 1 trim.shade", fx=0.35, fy=0.3),
        shape(polygon(*outline(2)), "#metal", stroke="trim.outline", width=4),
        edged(polygon(*outline(11)), "#lacquer"),
        line(polygon(*face), "trim.outline", 17),
        shape(polygon(*face), "#face", stroke="#metal", width=11),
        *(edged(oval(*rivet, 8), "#rivet") for rivet in rivets),
    )


def hoard() -> str:
    """Draws a drift of coins. It repeats from side to side."""
    chance = random.Random(3)
    coins = []
    for row in range(11):
        for column in range(8):
            x = column * 60 + chance.uniform(0, 40)
            y = 52 + row * 21 + 22 * math.cos(x / 480 * math.tau) + chance.uniform(-7, 7)
            pose = f"rotate({chance.randint(-26, 26)}) scale({1 + row * 0.03:.2f} {chance.uniform(0.9, 1.4):.1f})"
            repeats = [left for left in (x - 480, x, x + 480) if -56 < left < 536]
            coins += [use("one", f"translate({left:.0f} {y:.0f}) {pose}") for left in repeats]
    one = (
        shape(oval(0, 6, 38, 15), "chest.coin_shade", stroke="chest.shade", width=2),
        shape(oval(0, 0, 38, 15), "#coin"),
        line(oval(0, 0, 28, 10), "chest.coin_shade", 1.5),
    )
    return document(
        480,
        260,
        _COIN_PAINT,
        linear("deep", ".24 chest.shade 0, .5 chest.shade .7, 1 panel.face .95"),
        shape(rectangle(0, 84, 480, 176), "chest.shade"),
        *coins,
        shape(rectangle(0, 0, 480, 260), "#deep"),
        definitions=[group(one, id="one")],
    )


def coins(side: int) -> str:
    """Draws three coins that spill through the air, the largest in front."""
    poses = ((-58, -72, 50, 0.4, 0.55), (66, -50, -30, 0.34, 0.8), (-4, 36, 58, 0.76, 0.72))
    spilt = (
        group([coin()], f"translate({x} {y}) rotate({turn}) scale({size * facing:.2f} {size})")
        for x, y, turn, size, facing in poses
    )
    return document(240, 240, _COIN_PAINT, group(spilt, f"translate(120 120) scale({side} 1)"))


def coin() -> str:
    """Draws a thick coin with a star on it."""
    middle = (0, 0)

    def facets(side: int) -> list[list[Point]]:
        points = {at: polar(middle, 48 if at % 90 else 72, at) for at in range(0, 360, 45)}
        return [[middle, polar(middle, 26, at + side * 22.5), point] for at, point in points.items()]

    milling = "".join(f"M{x:.0f},{y:.0f}h28" for x, y in (polar(middle, 102, at) for at in range(12, 172, 8)))
    parts = (
        shape(oval(28, 0, 104), "chest.coin_shade", stroke="chest.shade", width=7),
        line(milling, "chest.shade", 3, 0.6),
        shape(oval(*middle, 104), "#coin", stroke="chest.shade", width=5),
        shape(oval(*middle, 84), "#coin", stroke="chest.coin_shade", width=6),
        shape(polygons(facets(-1)), "chest.coin_highlight", stroke="chest.coin_shade"),
        shape(polygons(facets(1)), "chest.coin_shade"),
    )
    return "".join(parts)
