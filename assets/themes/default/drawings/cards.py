"""Draws the art of the cards: a win, a stop, the slate, a name and the recap."""

import random

from metalwork import METAL, edged
from outlines import Point, oval, polar, polygon, polygons, rectangle, sunburst
from svg import ACROSS, TINT, blur, clip, document, group, line, linear, outward, radial, shape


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
        return "".join(shape(polygons(half), f"#{fill}") for fill, half in halves.items())

    return document(
        1920,
        1920,
        outward("night", centre, 1160, ".5 win.amount_top, 1 win.amount"),
        outward("sky", centre, 1160, ".45 backdrop.glow .6, .75 backdrop.glow .22, 1 backdrop.glow 0"),
        outward("sun", centre, 640, ".5 prize.face, .74 prize.shade, .8 prize.shade .85, 1 prize.shade 0"),
        outward("lit", centre, 1000, ".2 prize.face, .42 prize.highlight, .8 prize.face"),
        outward("unlit", centre, 1000, ".2 prize.shade, .45 prize.face, .85 prize.shade"),
        radial("mote", "0 prize.highlight .9, .3 prize.face .5, 1 prize.face 0"),
        shape(rectangle(0, 0, 1920, 1920), "#night"),
        shape(rectangle(0, 0, 1920, 1920), "#sky"),
        shape(sunburst(0, 1400, range(0, 360, 6), 3, centre), "#sky", 0.6),
        *(line(oval(*centre, radius), "prize.face", 2, 0.6) for radius in (700, 712, 900, 912)),
        shape(oval(*centre, 640), "#sun"),
        blades(range(3, 360, 6), 690, 1.6),
        blades(range(6, 360, 12), 800, 1.9),
        blades(range(0, 360, 12), 940, 2.2),
        *(shape(oval(*place, 4 + 14 * size**3), "#mote") for place, size in motes),
    )


def stepped(width: int, height: int, inset: float, step: int) -> str:
    """Outlines a rectangle whose corners are cut in two steps."""
    corner = [(inset + x * step, inset + y * step) for x, y in ((0, 2), (1, 2), (1, 1), (2, 1), (2, 0))]
    top = corner + [(width - x, y) for x, y in reversed(corner)]
    return polygon(*top, *((x, height - y) for x, y in reversed(top)))


def shadow(outline: str, softness: int) -> str:
    soft = blur("soft", softness, x=-0.3, y=-0.3, width=1.6, height=1.6)
    return soft + shape(outline, "dark.shadow", 0.55, filter="url(#soft)", transform=f"translate(0 {softness * 0.6:g})")


def marquee() -> str:
    """Draws a win's dark sign, with a channel for bulbs between two gold rails. It is a frame."""
    width, height = 640, 440
    glow = "0 backdrop.glow .32, .6 backdrop.glow .14, 1 backdrop.glow 0"
    return document(
        width,
        height,
        METAL,
        linear("face", ".0 win.amount, .2 win.amount, .55 win.amount_top, .8 win.amount, 1 win.amount"),
        radial("glow", glow),
        shadow(stepped(width, height, 22, 12), 9),
        shape(stepped(width, height, 24, 12), "#metal", stroke="trim.outline", width=2),
        shape(stepped(width, height, 35, 12), "win.amount", stroke="trim.outline", width=3),
        shape(stepped(width, height, 73, 8), "#metal", stroke="win.amount", width=3),
        shape(stepped(width, height, 82, 8), "#face"),
        shape(stepped(width, height, 82, 8), "#glow"),
    )


def plate(face: str, rule: str) -> str:
    """Draws a frame with stepped corners, a bevelled gold edge and a fine rule inside that."""
    width, height = 432, 232
    return document(
        width,
        height,
        METAL,
        linear("face", face),
        shadow(stepped(width, height, 16, 12), 6),
        shape(stepped(width, height, 16, 12), "#metal", stroke="trim.outline", width=1.5),
        shape(stepped(width, height, 24, 12), "#face", stroke="trim.outline", width=2),
        line(stepped(width, height, 33, 12), rule, 1.5, 0.7),
    )


def fan() -> str:
    """Draws a half sunburst of bevelled blades, long and short in turn, round a ringed hub."""
    hub = (500, 500)

    def blades(angles: range, length: int, spread: float) -> str:
        halves = {
            side: [[hub, polar(hub, length - 46, at + side * spread), polar(hub, length, at)] for at in angles]
            for side in (-1, 1)
        }
        return edged(polygons(halves[-1]), "#lit", 1.5) + edged(polygons(halves[1]), "#unlit", 1.5)

    return document(
        1000,
        500,
        METAL,
        outward("lit", hub, 500, ".3 trim.shade, .62 trim.metal, 1 trim.highlight"),
        outward("unlit", hub, 500, ".3 trim.outline, .62 trim.shade, 1 trim.metal"),
        outward("enamel", hub, 420, ".4 panel.face, 1 panel.glow"),
        outward("sun", hub, 170, "0 light.sparkle, .45 trim.highlight, 1 trim.metal"),
        shape(oval(*hub, 404), "#enamel", stroke="trim.metal", width=5),
        line(oval(*hub, 386), "trim.metal", 1.5),
        blades(range(-81, 82, 18), 440, 2.6),
        blades(range(-90, 91, 18), 498, 4.6),
        shape(oval(*hub, 206), "#metal", stroke="trim.outline", width=2),
        shape(oval(*hub, 196), "panel.face"),
        *(shape(oval(*polar(hub, 178, at), 6), "trim.highlight") for at in range(-81, 82, 9)),
        shape(oval(*hub, 158), "#sun", stroke="trim.shade", width=4),
        shape(sunburst(0, 156, range(-81, 82, 18), 9, hub), "trim.shade", 0.5),
    )


def wings() -> str:
    """Draws swept gold feathers that reach out on both sides of a plate, longest at the top.

    Their middle is cut away, since it would show through the plate as the card fades.
    """

    def across(left: float, top: float, height: float) -> list[Point]:
        end = [(left + height * 1.1, top + height), (left, top)]
        return end + [(1800 - x, y) for x, y in reversed(end)]

    feathers = []
    for row in reversed(range(5)):
        left, top = 4 + 34 * row, 40 + 44 * row
        feathers += [
            shape(polygon(*across(left, top, 42)), "#feather", stroke="trim.outline", width=2),
            shape(polygon(*across(left + 4, top + 1, 4)), "trim.highlight"),
            shape(polygon(*across(left + 46, top + 19, 5)), "trim.outline", 0.6),
        ]
    sheen = "0 trim.highlight, .04 trim.metal, .13 trim.shade, .87 trim.shade, .96 trim.metal, 1 trim.highlight"
    sides = clip("sides", rectangle(0, 0, 310, 300) + rectangle(1490, 0, 310, 300))
    return document(1800, 300, linear("feather", sheen, ACROSS), sides, group(feathers, clip_path="url(#sides)"))


def sunset() -> str:
    """Draws a stop's arched window on a setting sun. It is opaque, since thin orange over blue is brown."""
    hub = (700, 700)
    arches = ((604, "stop.ring"), (530, "stop.glow"), (446, "light.beam"), (364, "light.core"))
    return document(
        1400,
        700,
        METAL,
        outward("glow", hub, 700, ".88 stop.glow .55, 1 stop.glow 0"),
        outward("haze", hub, 604, ".45 light.core .7, .72 stop.glow .5, 1 stop.glow .25"),
        outward("sun", hub, 290, ".5 light.sparkle, 1 light.core"),
        shape(oval(*hub, 700), "#glow"),
        shape(oval(*hub, 644), "#metal", stroke="trim.outline", width=2),
        shape(oval(*hub, 634), "stop.rim"),
        *(shape(oval(*polar(hub, 619, at), 5), "light.core") for at in range(-88, 89, 4)),
        *(shape(oval(*hub, radius), f"{role}") for radius, role in arches),
        shape(oval(*hub, 604), "#haze", stroke="trim.metal", width=4),
        shape(sunburst(0, 602, range(-84, 85, 6), 0.4, hub), "light.core", 0.7),
        shape(oval(*hub, 290), "#sun", stroke="light.beam", width=4),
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
            heads.append(shape(oval(*polar(centre, length, at), 10), "#ember"))
    glow = outward("glow", centre, 170, "0 light.sparkle, .14 light.core .9, .4 light.beam .3, 1 light.beam 0")
    ember = ".3 light.sparkle, .5 light.core .6, 1 light.beam 0"
    return document(
        400,
        400,
        glow,
        radial("ember", ember),
        shape(oval(*centre, 170), "#glow"),
        shape(polygons(trails), TINT),
        *heads,
    )


def shaft() -> str:
    """Draws a shaft of light that widens upwards."""
    light = linear("light", "0 prize.highlight 0, .25 prize.highlight .8, .6 win.flare .95, 1 win.flare")
    soft = blur("soft", 4, y=0, height=1)
    outline = [(10, 0), (90, 0), (68, 300), (32, 300)]
    return document(100, 300, light, soft, shape(polygon(*outline), "#light", filter="url(#soft)"))


def lamp(glass: str, glow: float) -> str:
    centre = (28, 28)
    return document(
        56,
        56,
        outward("glow", centre, 28, f".3 light.beam {glow}, .6 light.warm {glow * 0.4:.2f}, 1 light.warm 0"),
        outward("glass", (27, 26), 12, glass),
        shape(oval(*centre, 28), "#glow"),
        shape(oval(*centre, 10), "#glass"),
    )


def streak() -> str:
    """Draws a soft line of light. Many, end to end, make a shock ring."""
    light = "0 win.flare, .35 win.flare .9, .6 prize.highlight .4, 1 prize.highlight 0"
    return document(
        300,
        48,
        radial("light", light),
        shape(oval(150, 24, 150, 24), "#light"),
    )


def pictures() -> dict[str, str]:
    return {draw.__name__: draw() for draw in (jubilee, marquee, fan, wings, sunset, firework, shaft, streak)} | {
        "cartouche": plate("0 tile.top, .35 panel.face, .75 panel.face, 1 tile.top", "trim.metal"),
        "lamp": lamp("0 trim.highlight, .4 trim.metal, 1 trim.shade", 0.15),
        "lamp-lit": lamp(".6 light.sparkle, 1 light.core", 1),
        "plaque": plate("0 win.flare, .3 prize.highlight, 1 prize.face", "prize.ornament"),
    }
