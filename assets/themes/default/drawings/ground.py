"""What the buildings stand on and against: the sky, the sea, the promenade, and the signs along it."""

import math

from outlines import box, oval, polygon
from sketch import BAND, DARK, GOLD, WHITE, WINDOW, Sketch, spread


def sky(s: Sketch, horizon: int) -> None:
    """Draws dusk over a hazy town, with calm water below `horizon`."""
    chance, half, height = s.chance, s.width / 2, s.height - horizon
    glow = min(height, 640) / height
    dusk = s.gradient(
        f"0 backdrop.sunset, {0.12 * glow:.3f} backdrop.sunset, {0.36 * glow:.3f} backdrop.dusk, "
        f"{0.7 * glow:.3f} backdrop.middle, 1 backdrop.top"
    )
    s.fill(box(0, 0, s.width, horizon + 2), s.gradient("0 street.sea_deep, 1 street.sea"))
    s.fill(box(0, horizon, s.width, height), dusk)
    for opacity in (0.3, 0.7):
        places = [
            (chance.uniform(-half, half), s.height - chance.random() ** 2 * height * 0.5) for _ in range(s.width // 40)
        ]
        s.fill("".join(oval(x, y, chance.uniform(0.7, 1.5)) for x, y in places), "backdrop.stars", opacity)
    for _ in range(s.width // 130):
        x, y, length = chance.uniform(-half, half), horizon + chance.uniform(150, 290), chance.uniform(160, 420)
        cloud = f"M{x:.0f},{y:.0f}q{length * 0.4:.0f},16 {length:.0f},0q{-length / 2:.0f},-7 {-length:.0f},0"
        s.fill(cloud, "backdrop.sunset", 0.3)
    for x in (-1380, 850):
        _big_wheel(s, x, horizon)
    for paint, opacity, tallest in (("backdrop.dusk", 0.45, 150), ("backdrop.dusk", 0.9, 90)):
        towers = []
        for x in spread(s.width // 44, 46):
            top, width = chance.uniform(0.3, 1) * tallest, chance.uniform(30, 56)
            towers.append(box(round(x), horizon, round(width), round(top)))
            towers.append(box(round(x), horizon, round(width / 2), round(top * 1.16)))
        s.fill("".join(towers), paint, opacity)


def _big_wheel(s: Sketch, x: int, horizon: int) -> None:
    hub, radius = horizon + 135, 105
    rim = [(x + radius * math.cos(a), hub + radius * math.sin(a)) for a in spread(16, math.tau / 16)]
    spokes = "".join(f"M{x},{hub}L{end_x:.0f},{end_y:.0f}" for end_x, end_y in rim)
    s.line(spokes + oval(x, hub, radius) + oval(x, hub, radius * 0.8), "backdrop.dusk", 2.5, 0.9)
    s.line(f"M{x - 50},{horizon}L{x},{hub}L{x + 50},{horizon}", "backdrop.dusk", 6, 0.9)
    s.fill("".join(oval(*car, 3.5) for car in rim), WINDOW, 0.8)


def sea(s: Sketch) -> None:
    water = s.gradient("0 street.sea_deep, .2 street.sea_deep, .8 street.sea, 1 backdrop.dusk")
    s.fill(box(0, 0, s.width, s.height), water)
    for paint, opacity in (("street.sea_deep", 0.5), ("backdrop.glow", 0.3), ("backdrop.sunset", 0.22)):
        ripples = []
        for _ in range(s.width * s.height // 6400):
            far = s.chance.random()
            x, length = s.chance.uniform(-s.width / 2, s.width / 2), s.chance.uniform(50, 130) * (1.4 - far)
            ripples.append(_ripple(x, far * s.height, length, 6 - 4 * far))
        s.fill("".join(ripples), paint, opacity)


def _ripple(x: float, y: float, length: float, height: float) -> str:
    half = round(length / 2)
    return f"M{x - half:.0f},{y:.0f}q{half},{height:.1f} {2 * half},0q{-half},{-height:.1f} {-2 * half},0"


def reflection(s: Sketch) -> None:
    """Draws the light of a building on the water, in the scene's colour."""
    s.fill(box(0, 30, s.width * 0.6, s.height), s.gradient(f"0 {BAND} 0, 1 {BAND} .45"), blur=10)
    for paint, count in ((BAND, 24), (WINDOW, 20)):
        ripples = []
        for y in spread(count, (s.height - 10) / count, s.height / 2):
            length = s.chance.uniform(0.15, 0.6) * s.width
            ripples.append(_ripple(s.chance.uniform(-0.19, 0.19) * s.width, y, length, 3.4))
        s.fill("".join(ripples), s.gradient(f"0 {paint} .05, 1 {paint} .95"))


def shimmer(s: Sketch) -> None:
    """Draws a few ripples that have caught the light."""
    for x, y, length in ((-14, 19, 62), (8, 12, 96), (-4, 4, 50)):
        s.fill(_ripple(x, y, length, 5), WINDOW, 0.7, blur=1.5)
        s.fill(_ripple(x, y, length * 0.8, 3), WHITE)


def deck(s: Sketch) -> None:
    s.fill(
        box(0, 0, s.width, s.height),
        s.gradient("0 street.deck, .6 street.deck, 1 street.deck_shade"),
    )
    s.fill(box(0, 0, s.width, s.height), s.gradient(f"0 {WINDOW} 0, .5 {WINDOW} .45, 1 {WINDOW} 0", across=True))
    s.line("".join(f"M{x},0l5,{s.height}" for x in spread(16, 12, -2)), "street.deck_shade", 1.2, 0.6)
    s.fill(box(0, 0, s.width, 2), "street.wall", 0.8)


def pier(s: Sketch) -> None:
    """Draws one span of the promenade, without its deck: the rail behind, and the girder and piles below."""
    s.line("M-96,162H96M-96,150H96" + "".join(f"M{x},130v32" for x in spread(8, 24)), "street.wall_shade", 2)
    s.line("M-96,163H96", "street.wall", 2)
    piles = s.gradient("0 street.sea_deep 0, .3 street.sea_deep, 1 street.deck_shade")
    s.fill("".join(box(x, 0, 11, 70) for x in (-48, 48)), piles)
    s.line("M-96,52Q-60,52 -48,26Q-36,52 0,52Q36,52 48,26Q60,52 96,52", "street.deck_shade", 4)
    s.fill(box(0, 52, s.width, 62), s.gradient("0 street.sea_deep, 1 street.deck_shade"))


def lamp(s: Sketch) -> None:
    s.fill(oval(0, 88, 30), s.gradient(f"0 {WINDOW} .85, .4 light.warm .3, 1 light.warm 0", radial=True))
    s.fill(box(0, 0, 8, 12) + box(0, 0, 3.5, 82) + box(0, 78, 12, 3), "street.sea_deep")
    s.line("M-1,12V78", GOLD, 1, 0.7)
    s.fill(oval(0, 88, 7), WHITE)


def steps(s: Sketch) -> None:
    """Draws the flight that curves up from one promenade to the next, at their right ends."""
    count, left = 34, -s.width / 2

    def edges(step: int) -> tuple[float, float, float]:
        climbed = step / count
        bulge = math.sqrt(max(0.0, 1 - (2 * climbed - 1) ** 2))
        return (
            left + 2 + 48 * bulge,
            left + 84 + 32 * bulge - 26 * climbed,
            (s.height - 8) * climbed * (1.4 - 0.4 * climbed),
        )

    rails = [[(edges(step)[side], edges(step)[2]) for step in range(count + 1)] for side in (0, 1)]
    flight = polygon(*rails[0], *reversed(rails[1]))
    s.line("".join(f"M{x:.0f},{y:.0f}v-34" for x, y in rails[0][5:-1:3]), "street.sea_deep", 5)
    s.line(flight, "street.deck_shade", 7)
    s.fill(flight, "street.deck")
    s.fill(flight, s.gradient(f"0 {WINDOW} .25, 1 street.deck_shade .45"))
    s.line(
        "".join(f"M{x:.0f},{y:.0f}H{outer:.0f}" for (x, y), (outer, _) in zip(*rails, strict=True)),
        "street.deck_shade",
        2,
        0.55,
    )
    for rail in rails:
        s.line(polygon(*rail).removesuffix("Z"), "street.wall", 1.5, 0.8)
        s.bulbs(rail[2::3], 2)
    for step in (8, 16, 24):
        inner, outer, y = edges(step)
        chevron = f"M{(inner + outer) / 2 - 15:.0f},{y:.0f}l15,13l15,-13"
        s.line(chevron, "street.deck_shade", 9)
        s.line(chevron, WHITE, 5)


def way(s: Sketch) -> None:
    chevrons = "".join(f"M{x - 8},2h7l9,8l-9,8h-7l9,-8Z" for x in spread(2, 14))
    s.line(chevrons, "street.deck_shade", 3)
    s.fill(chevrons, WHITE)


def _plate(s: Sketch, inset: float) -> str:
    right, top, cut = s.width / 2 - inset, s.height - inset, 7
    corners = ((right - cut, inset), (right, inset + cut), (right, top), (-right, top), (-right, inset + cut))
    return polygon(*corners, (cut - right, inset))


def fascia(s: Sketch) -> None:
    """Draws a sign. Its bright edge keeps a tight row of amounts from reading as one line of digits."""
    s.fill(_plate(s, 1), s.gradient("0 tile.foot, .6 tile.foot, 1 tile.top"))
    s.line(_plate(s, 1), "trim.metal", 2, 0.8)
    s.fill(box(0, s.height - 3, s.width - 1, 3), BAND)


def fascia_safe(s: Sketch) -> None:
    s.fill(_plate(s, 1), "safe.plate")
    s.line(_plate(s, 1), "safe.line", 2)


def fascia_fatal(s: Sketch) -> None:
    """Draws a sign that has been shuttered. Its ends are notched, as a fatal rung's are."""
    right, top, middle = s.width / 2 - 1, s.height - 1, s.height / 2
    plate = polygon((right, 1), (right - 12, middle), (right, top), (-right, top), (12 - right, middle), (-right, 1))
    s.fill(plate, "fatal.shutter")
    s.fill(
        "".join(polygon((x - 22, 6), (x - 10, 6), (x + 22, top - 5), (x + 10, top - 5)) for x in spread(4, 28)),
        "fatal.line",
        0.55,
    )
    s.line(plate, "fatal.line", 2)


def fascia_prize(s: Sketch) -> None:
    s.fill(_plate(s, 1), s.gradient("0 prize.face, .55 prize.highlight, 1 prize.face"))
    s.line(_plate(s, 1), "prize.shade", 2)
    s.line(_plate(s, 4), "prize.ornament", 1, 0.6)


def fascia_glow(s: Sketch) -> None:
    s.line(_plate(s, 14), BAND, 6, blur=3)
    s.line(_plate(s, 16), BAND, 3)


def marker_pip(s: Sketch) -> None:
    s.fill(oval(0, s.height / 2, s.height / 2), "text.main")


def marker(s: Sketch) -> None:
    """Draws the plate of a small die, whose pips the scene adds."""
    plate = "M-15,2h30q7,0 7,7v30q0,7 -7,7h-30q-7,0 -7,-7v-30q0,-7 7,-7Z"
    s.line(plate, DARK, 4)
    s.fill(plate, "tile.foot")
    s.line(plate, BAND, 2.2)
