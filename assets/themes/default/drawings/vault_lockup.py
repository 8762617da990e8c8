"""The pieces of the Chest's lockup: a round vault door in two halves, its wheel, a riveted plate and a hoard."""

import math
import random

from svg_shapes import METAL, Point, circle, downward, line, outward, polar, shapes, stops, svg, wedge

_EDGE = 'stroke="@trim.outline" stroke-width="2" stroke-linejoin="round"'
_TURNED_METAL = (
    '<linearGradient id="turned" x2=".7" y2="1">'
    + stops("0 trim.shade, .16 trim.highlight, .32 trim.metal, .5 trim.shade, .7 trim.metal, 1 trim.outline")
    + "</linearGradient>"
)
_COIN_PAINT = (
    '<linearGradient id="coin" x2="1" y2="1">'
    + stops("0 chest.coin_highlight, .45 chest.coins, 1 chest.coin_shade")
    + "</linearGradient>"
)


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
    shafts = [(at, 2.6 if at % 20 else 1.1) for at in range(0, 360, 10)]
    fade = f'<radialGradient id="fade">{stops(".75 light.sparkle, 1 light.sparkle 0")}</radialGradient>'
    return svg(
        1600,
        700,
        outward("shaft", hub, 800, ".4 light.core, .62 light.beam .7, 1 light.warm 0"),
        outward("glow", hub, 640, ".5 light.beam .9, .7 light.warm .35, 1 light.warm 0"),
        outward("blaze", hub, 350, ".3 light.sparkle, .7 light.core .9, 1 light.beam 0"),
        fade,
        '<mask id="oval" mask-type="alpha"><ellipse cx="800" cy="380" rx="800" ry="380" fill="url(#fade)"/></mask>',
        '<g mask="url(#oval)">',
        circle(hub, 640, 'fill="url(#glow)"'),
        shapes((wedge(hub, 800, at - spread, at + spread) for at, spread in shafts), 'fill="url(#shaft)"'),
        circle(hub, 350, 'fill="url(#blaze)"'),
        "</g>",
    )


def door(hub: Point) -> str:
    """Draws the whole door about `hub`, which is on the picture's edge, so that half of it shows."""
    x, y = hub
    bolt = (
        f'<rect x="-13" y="-356" width="26" height="130" rx="5" fill="url(#bolt)" {_EDGE}/>'
        f'<rect x="-22" y="-300" width="44" height="22" rx="3" fill="url(#bolt)" {_EDGE}/>'
        f'<rect x="-19" y="-256" width="38" height="14" rx="3" fill="url(#bolt)" {_EDGE}/>'
    )
    across = stops("0 trim.shade, .35 trim.highlight, .6 trim.metal, 1 trim.outline")
    return svg(
        600,
        760,
        _TURNED_METAL,
        f'<linearGradient id="bolt">{across}</linearGradient>',
        outward("steel", hub, 320, ".6 panel.glow, .85 tile.top, 1 panel.face"),
        outward("enamel", hub, 220, ".2 chest.sheen, .6 chest.body, 1 chest.shade"),
        circle(hub, 372, 'fill="url(#turned)" stroke="@trim.outline" stroke-width="5"'),
        circle(hub, 362, line("trim.outline", 2, 0.7)),
        *(circle(polar(hub, 343, at), 6.5, f'fill="@trim.highlight" {_EDGE}') for at in range(0, 360, 30)),
        circle(hub, 324, 'fill="url(#steel)" stroke="@trim.outline" stroke-width="6"'),
        shapes((wedge(hub, 310, at - 0.35, at + 0.35) for at in range(0, 360, 3)), 'fill="@panel.rays" opacity=".5"'),
        circle(hub, 288, line("trim.metal", 3)),
        *(f'<g transform="translate({x} {y}) rotate({at})">{bolt}</g>' for at in range(15, 360, 30)),
        circle(hub, 234, f'fill="url(#turned)" {_EDGE}'),
        shapes((wedge(hub, 230, at - 0.4, at + 0.4) for at in range(0, 360, 5)), 'fill="@trim.outline"'),
        circle(hub, 214, 'fill="url(#enamel)" stroke="@trim.outline" stroke-width="4"'),
        shapes((wedge(hub, 212, at - 4, at + 4) for at in range(0, 360, 15)), 'fill="@chest.shade" opacity=".45"'),
        f'<rect x="{x - 20}" y="{y - 374}" width="40" height="748" rx="5" fill="url(#turned)" {_EDGE}/>',
        *(circle((x + side, y + at), 4, 'fill="@trim.outline"') for side in (-11, 11) for at in range(-350, 351, 50)),
        f'<path d="M{x},{y - 372}v744" {line("trim.outline", 4)}/>',
    )


def wheel() -> str:
    """Draws the door's wheel, with light in its keyhole."""
    hub = (200, 200)
    spoke = (
        f'<path d="M-13,-60L-8,-172h16L13,-60Z" fill="url(#spoke)" {_EDGE}/>'
        f'<circle cy="-176" r="19" fill="url(#knob)" {_EDGE}/>'
    )
    return svg(
        400,
        400,
        _TURNED_METAL,
        f'<linearGradient id="spoke">{stops("0 trim.shade, .4 trim.highlight, 1 trim.shade")}</linearGradient>',
        f'<radialGradient id="knob">{stops("0 trim.highlight, .6 trim.metal, 1 trim.shade")}</radialGradient>',
        outward("rim", hub, 146, ".8 trim.shade, .88 trim.highlight, .94 trim.metal, 1 trim.shade"),
        outward("lit", hub, 64, "0 light.beam, .6 chest.shade, 1 panel.face"),
        circle(hub, 132, line("dark.shadow", 46, 0.3)),
        *(f'<g transform="translate(200 200) rotate({at})">{spoke}</g>' for at in range(30, 390, 60)),
        circle(hub, 132, line("trim.outline", 32)),
        circle(hub, 132, 'fill="none" stroke="url(#rim)" stroke-width="27"'),
        circle(hub, 80, f'fill="url(#turned)" {_EDGE}'),
        circle(hub, 67, f'fill="url(#lit)" {_EDGE}'),
        '<path d="M190,200a22,22 0 1 1 20,0l11,44h-42Z" fill="@light.sparkle" stroke="@light.beam" stroke-width="3"/>',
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
    return svg(
        1500,
        320,
        downward("metal", METAL),
        downward("lacquer", "0 chest.sheen, .08 chest.body, .5 chest.shade, .9 chest.body, 1 chest.shade"),
        downward("face", "0 panel.face, .3 tile.top, .62 panel.glow, .64 tile.top, 1 panel.face"),
        f'<radialGradient id="rivet" fx=".35" fy=".3">{stops("0 trim.highlight, .6 trim.metal, 1 trim.shade")}'
        "</radialGradient>",
        shapes([outline(2)], 'fill="url(#metal)" stroke="@trim.outline" stroke-width="4"'),
        shapes([outline(11)], f'fill="url(#lacquer)" {_EDGE}'),
        shapes([face], 'fill="none" stroke="@trim.outline" stroke-width="17"'),
        shapes([face], 'fill="url(#face)" stroke="url(#metal)" stroke-width="11"'),
        *(circle(rivet, 8, f'fill="url(#rivet)" {_EDGE}') for rivet in rivets),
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
            coins += [f'<use href="#one" transform="translate({left:.0f} {y:.0f}) {pose}"/>' for left in repeats]
    one = (
        '<ellipse cy="6" rx="38" ry="15" fill="@chest.coin_shade" stroke="@chest.shade" stroke-width="2"/>'
        '<ellipse rx="38" ry="15" fill="url(#coin)"/>'
        f'<ellipse rx="28" ry="10" {line("chest.coin_shade", 1.5)}/>'
    )
    return svg(
        480,
        260,
        _COIN_PAINT,
        f'<defs><g id="one">{one}</g></defs>',
        downward("deep", ".24 chest.shade 0, .5 chest.shade .7, 1 panel.face .95"),
        '<rect y="84" width="480" height="176" fill="@chest.shade"/>',
        *coins,
        '<rect width="480" height="260" fill="url(#deep)"/>',
    )


def coins(side: int) -> str:
    """Draws three coins that spill through the air, the largest in front."""
    poses = ((-58, -72, 50, 0.4, 0.55), (66, -50, -30, 0.34, 0.8), (-4, 36, 58, 0.76, 0.72))
    spilt = (
        f'<g transform="translate({x} {y}) rotate({turn}) scale({size * facing:.2f} {size})">{coin()}</g>'
        for x, y, turn, size, facing in poses
    )
    return svg(240, 240, _COIN_PAINT, f'<g transform="translate(120 120) scale({side} 1)">', *spilt, "</g>")


def coin() -> str:
    """Draws a thick coin with a star on it."""
    middle = (0, 0)

    def facets(side: int) -> list[list[Point]]:
        points = {at: polar(middle, 48 if at % 90 else 72, at) for at in range(0, 360, 45)}
        return [[middle, polar(middle, 26, at + side * 22.5), point] for at, point in points.items()]

    milling = "".join(f"M{x:.0f},{y:.0f}h28" for x, y in (polar(middle, 102, at) for at in range(12, 172, 8)))
    parts = (
        circle((28, 0), 104, 'fill="@chest.coin_shade" stroke="@chest.shade" stroke-width="7"'),
        f'<path d="{milling}" {line("chest.shade", 3, 0.6)}/>',
        circle(middle, 104, 'fill="url(#coin)" stroke="@chest.shade" stroke-width="5"'),
        circle(middle, 84, 'fill="url(#coin)" stroke="@chest.coin_shade" stroke-width="6"'),
        shapes(facets(-1), 'fill="@chest.coin_highlight" stroke="@chest.coin_shade"'),
        shapes(facets(1), 'fill="@chest.coin_shade"'),
    )
    return "".join(parts)
