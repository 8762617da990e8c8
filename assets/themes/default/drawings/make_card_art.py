"""Draws the art of the cards, and writes it to ../art/.

.venv/bin/python assets/themes/default/drawings/make_card_art.py
"""

import random

from svg_shapes import (
    METAL,
    THEME,
    Point,
    bound_to_roles,
    circle,
    downward,
    line,
    outward,
    polar,
    shadow,
    shapes,
    stepped,
    stops,
    svg,
    wedge,
)


def jubilee() -> str:
    """Draws a win's whole picture: a star of bevelled gold blades that bursts into the night, where fireworks show.

    It is square, so that a wide crop and a tall one both reach the dark.
    """
    centre = (960, 960)
    chance = random.Random(7)
    motes = [(polar(centre, chance.uniform(520, 1100), chance.uniform(0, 360)), chance.random()) for _ in range(160)]

    def blades(angles: range, length: int, spread: float) -> str:
        halves = {
            fill: [[centre, polar(centre, length * 0.56, at + side), polar(centre, length, at)] for at in angles]
            for fill, side in (("lit", -spread), ("unlit", spread))
        }
        return "".join(shapes(half, f'fill="url(#{fill})"') for fill, half in halves.items())

    return svg(
        1920,
        1920,
        outward("night", centre, 1160, ".5 win.amount_top, 1 win.amount"),
        outward("sky", centre, 1160, ".45 backdrop.glow .6, .75 backdrop.glow .22, 1 backdrop.glow 0"),
        outward("sun", centre, 640, ".5 prize.face, .74 prize.shade, .8 prize.shade .85, 1 prize.shade 0"),
        outward("lit", centre, 1000, ".2 prize.face, .42 prize.highlight, .8 prize.face"),
        outward("unlit", centre, 1000, ".2 prize.shade, .45 prize.face, .85 prize.shade"),
        f'<radialGradient id="mote">{stops("0 prize.highlight .9, .3 prize.face .5, 1 prize.face 0")}</radialGradient>',
        '<rect width="1920" height="1920" fill="url(#night)"/>',
        '<rect width="1920" height="1920" fill="url(#sky)"/>',
        shapes((wedge(centre, 1400, at - 1.5, at + 1.5) for at in range(0, 360, 6)), 'fill="url(#sky)" opacity=".6"'),
        *(circle(centre, radius, line("prize.face", 2, 0.6)) for radius in (700, 712, 900, 912)),
        circle(centre, 640, 'fill="url(#sun)"'),
        blades(range(3, 360, 6), 690, 1.6),
        blades(range(6, 360, 12), 800, 1.9),
        blades(range(0, 360, 12), 940, 2.2),
        *(circle(place, 4 + 14 * size**3, 'fill="url(#mote)"') for place, size in motes),
    )


def marquee() -> str:
    """Draws a win's dark sign, with a channel for bulbs between two gold rails. It is a frame."""
    width, height = 640, 440
    glow = stops("0 backdrop.glow .32, .6 backdrop.glow .14, 1 backdrop.glow 0")
    return svg(
        width,
        height,
        downward("metal", METAL),
        downward("face", ".0 win.amount, .2 win.amount, .55 win.amount_top, .8 win.amount, 1 win.amount"),
        f'<radialGradient id="glow">{glow}</radialGradient>',
        shadow(stepped(width, height, 22, 12), 9, 0.55),
        shapes([stepped(width, height, 24, 12)], 'fill="url(#metal)" stroke="@trim.outline" stroke-width="2"'),
        shapes([stepped(width, height, 35, 12)], 'fill="@win.amount" stroke="@trim.outline" stroke-width="3"'),
        shapes([stepped(width, height, 73, 8)], 'fill="url(#metal)" stroke="@win.amount" stroke-width="3"'),
        shapes([stepped(width, height, 82, 8)], 'fill="url(#face)"'),
        shapes([stepped(width, height, 82, 8)], 'fill="url(#glow)"'),
    )


def plate(face: str, rule: str) -> str:
    """Draws a frame with stepped corners, a bevelled gold edge and a fine rule inside that."""
    width, height = 432, 232
    return svg(
        width,
        height,
        downward("metal", METAL),
        downward("face", face),
        shadow(stepped(width, height, 16, 12), 6, 0.55),
        shapes([stepped(width, height, 16, 12)], 'fill="url(#metal)" stroke="@trim.outline" stroke-width="1.5"'),
        shapes([stepped(width, height, 24, 12)], 'fill="url(#face)" stroke="@trim.outline" stroke-width="2"'),
        shapes([stepped(width, height, 33, 12)], line(rule, 1.5, 0.7)),
    )


def fan() -> str:
    """Draws a half sunburst of bevelled blades, long and short in turn, round a ringed hub."""
    hub = (500, 500)

    def blades(angles: range, length: int, spread: float, lit: str, unlit: str) -> str:
        halves = {
            side: [[hub, polar(hub, length - 46, at + side * spread), polar(hub, length, at)] for at in angles]
            for side in (-1, 1)
        }
        edge = 'stroke="@trim.outline" stroke-width="1.5" stroke-linejoin="round"'
        return shapes(halves[-1], f'fill="url(#{lit})" {edge}') + shapes(halves[1], f'fill="url(#{unlit})" {edge}')

    return svg(
        1000,
        500,
        downward("metal", METAL),
        outward("lit", hub, 500, ".3 trim.shade, .62 trim.metal, 1 trim.highlight"),
        outward("unlit", hub, 500, ".3 trim.outline, .62 trim.shade, 1 trim.metal"),
        outward("enamel", hub, 420, ".4 panel.face, 1 panel.glow"),
        outward("sun", hub, 170, "0 light.sparkle, .45 trim.highlight, 1 trim.metal"),
        circle(hub, 404, 'fill="url(#enamel)" stroke="@trim.metal" stroke-width="5"'),
        circle(hub, 386, line("trim.metal", 1.5)),
        blades(range(-81, 82, 18), 440, 2.6, "lit", "unlit"),
        blades(range(-90, 91, 18), 498, 4.6, "lit", "unlit"),
        circle(hub, 206, 'fill="url(#metal)" stroke="@trim.outline" stroke-width="2"'),
        circle(hub, 196, 'fill="@panel.face"'),
        *(circle(polar(hub, 178, at), 6, 'fill="@trim.highlight"') for at in range(-81, 82, 9)),
        circle(hub, 158, 'fill="url(#sun)" stroke="@trim.shade" stroke-width="4"'),
        shapes((wedge(hub, 156, at - 4.5, at + 4.5) for at in range(-81, 82, 18)), 'fill="@trim.shade" opacity=".5"'),
    )


def wings() -> str:
    """Draws swept gold feathers that reach out on both sides of a plate, longest at the top."""

    def across(left: float, top: float, height: float) -> list[Point]:
        end = [(left + height * 1.1, top + height), (left, top)]
        return end + [(1800 - x, y) for x, y in reversed(end)]

    feathers = []
    for row in reversed(range(5)):
        left, top = 4 + 34 * row, 40 + 44 * row
        feathers += [
            shapes([across(left, top, 42)], 'fill="url(#feather)" stroke="@trim.outline" stroke-width="2"'),
            shapes([across(left + 4, top + 1, 4)], 'fill="@trim.highlight"'),
            shapes([across(left + 46, top + 19, 5)], 'fill="@trim.outline" opacity=".6"'),
        ]
    sheen = stops("0 trim.highlight, .04 trim.metal, .13 trim.shade, .87 trim.shade, .96 trim.metal, 1 trim.highlight")
    return svg(1800, 300, f'<linearGradient id="feather">{sheen}</linearGradient>', *feathers)


def sunset() -> str:
    """Draws a stop's arched window on a setting sun. It is opaque, since thin orange over blue is brown."""
    hub = (700, 700)
    arches = ((604, "stop.ring"), (530, "stop.glow"), (446, "light.beam"), (364, "light.core"))
    return svg(
        1400,
        700,
        downward("metal", METAL),
        outward("glow", hub, 700, ".88 stop.glow .55, 1 stop.glow 0"),
        outward("haze", hub, 604, ".45 light.core .7, .72 stop.glow .5, 1 stop.glow .25"),
        outward("sun", hub, 290, ".5 light.sparkle, 1 light.core"),
        circle(hub, 700, 'fill="url(#glow)"'),
        circle(hub, 644, 'fill="url(#metal)" stroke="@trim.outline" stroke-width="2"'),
        circle(hub, 634, 'fill="@stop.rim"'),
        *(circle(polar(hub, 619, at), 5, 'fill="@light.core"') for at in range(-88, 89, 4)),
        *(circle(hub, radius, f'fill="@{role}"') for radius, role in arches),
        circle(hub, 604, 'fill="url(#haze)" stroke="@trim.metal" stroke-width="4"'),
        shapes((wedge(hub, 602, at - 0.2, at + 0.2) for at in range(-84, 85, 6)), 'fill="@light.core" opacity=".7"'),
        circle(hub, 290, 'fill="url(#sun)" stroke="@light.beam" stroke-width="4"'),
    )


def firework() -> str:
    """Draws a shell's trails, each with a bright head. The scene chooses their colour."""
    centre = (200, 200)
    chance = random.Random(3)
    trails, heads = [], []
    for reach, count in ((190, 34), (140, 25), (88, 16)):
        for index in range(count):
            at, length = 360 * (index + 0.5 * chance.random()) / count, reach * chance.uniform(0.8, 1)
            flare = 150 / length
            trails.append([polar(centre, length * 0.3, at), *(polar(centre, length, at + s) for s in (-flare, flare))])
            heads.append(circle(polar(centre, length, at), 10, 'fill="url(#ember)"'))
    glow = outward("glow", centre, 170, "0 light.sparkle, .14 light.core .9, .4 light.beam .3, 1 light.beam 0")
    ember = stops(".3 light.sparkle, .5 light.core .6, 1 light.beam 0")
    return svg(
        400,
        400,
        glow,
        f'<radialGradient id="ember">{ember}</radialGradient>',
        circle(centre, 170, 'fill="url(#glow)"'),
        shapes(trails, 'fill="#ff00ff"'),
        *heads,
    )


def shaft() -> str:
    """Draws a shaft of light that widens upwards."""
    light = downward("light", "0 prize.highlight 0, .25 prize.highlight .8, .6 win.flare .95, 1 win.flare")
    soft = '<filter id="soft" y="0" height="1"><feGaussianBlur stdDeviation="4"/></filter>'
    outline = [(10, 0), (90, 0), (68, 300), (32, 300)]
    return svg(100, 300, light, soft, shapes([outline], 'fill="url(#light)" filter="url(#soft)"'))


def lamp(glass: str, glow: float) -> str:
    centre = (28, 28)
    return svg(
        56,
        56,
        outward("glow", centre, 28, f".3 light.beam {glow}, .6 light.warm {glow * 0.4:.2f}, 1 light.warm 0"),
        outward("glass", (27, 26), 12, glass),
        circle(centre, 28, 'fill="url(#glow)"'),
        circle(centre, 10, 'fill="url(#glass)"'),
    )


def streak() -> str:
    """Draws a soft line of light. Many, end to end, make a shock ring."""
    light = stops("0 win.flare, .35 win.flare .9, .6 prize.highlight .4, 1 prize.highlight 0")
    return svg(
        300,
        48,
        f'<radialGradient id="light">{light}</radialGradient>',
        '<ellipse cx="150" cy="24" rx="150" ry="24" fill="url(#light)"/>',
    )


def main() -> None:
    drawings = {draw.__name__: draw() for draw in (jubilee, marquee, fan, wings, sunset, firework, shaft, streak)} | {
        "cartouche": plate("0 tile.top, .35 panel.face, .75 panel.face, 1 tile.top", "trim.metal"),
        "lamp": lamp("0 trim.highlight, .4 trim.metal, 1 trim.shade", 0.15),
        "lamp-lit": lamp(".6 light.sparkle, 1 light.core", 1),
        "plaque": plate("0 win.flare, .3 prize.highlight, 1 prize.face", "prize.ornament"),
    }
    for name, drawing in drawings.items():
        (THEME / "art" / f"{name}.svg").write_text(bound_to_roles(drawing), "utf-8")


if __name__ == "__main__":
    main()
