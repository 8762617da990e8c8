"""The hotels and towers that stand near Boardwalk, on sheets 156 wide, and Boardwalk's own golden pavilion."""

import math

from outlines import box, oval, polygon
from sketch import BAND, BLUE, DARK, GOLD, PEACH, ROSE, WHITE, Sketch, arch, spread


def _entrance(s: Sketch) -> None:
    s.shopfront(-3, 0, 108, 30, 5)
    s.awning(-2, 30, 124)


def _canopy(s: Sketch) -> None:
    s.shopfront(-3, 0, 100, 32, 4)
    s.wall("M-62,32H56q8,0 8,7t-8,7H-62q-8,0 -8,-7t8,-7", "slate", is_round=True)
    s.neon("M-62,39H56")


def _colonnade(s: Sketch) -> None:
    for x in spread(3, 38, -3):
        s.fanlight(x, 0, 26, 42)


def guest_house(s: Sketch) -> None:
    s.pastel = BLUE
    s.block(0, 0, 140, 132, wash=0.4)
    s.block(-3, 0, 46, 158)
    s.windows([-54, -38, 32, 48], [56, 80, 104], 10, 14)
    s.glass(box(-5, 56, 12, 66) + oval(-5, 138, 8))
    s.neon("M-68,75h40M-68,99h40M22,75h36M22,99h36", WHITE)
    s.flag(-3, 158, 20)
    _entrance(s)


def liner(s: Sketch) -> None:
    s.pastel = BLUE
    s.wall("M-72,0V146H40q32,0 32,-26V0Z", "pale", is_round=True)
    s.block(-42, 0, 34, 176, "slate", 0.35)
    for y in (56, 86, 116):
        s.shopfront(20, y, 80, 14, 6)
        s.neon(f"M-24,{y - 6}H72")
    s.glass("".join(oval(-44, y, 6) for y in spread(5, 24, 108)))
    s.line("M-24,158H44V146M-8,146v12M10,146v12M28,146v12", "street.wall", 1.5)
    s.flag(-42, 176, 18)
    _canopy(s)


def theatre(s: Sketch) -> None:
    s.pastel = PEACH
    s.wall(arch(0, 110, 120, 84), "slate", 0.4)
    s.rays(0, 134, 20, 52, 11, GOLD, 2.5)
    s.glass(arch(0, 134, 30, 15))
    s.neon("M-58,134A58,58 0 0 0 58,134")
    s.block(0, 0, 144, 134, wash=0.45)
    for x in spread(3, 40, -5):
        s.fanlight(x, 58, 24, 60)
    s.shopfront(-4, 0, 110, 32, 5)
    s.wall(box(0, 32, 150, 17), "slate", 0.5)
    s.bulbs([(x, 40) for x in spread(11, 13)], 2.2)


def clock_tower(s: Sketch) -> None:
    s.pastel = PEACH
    s.block(0, 0, 142, 112, wash=0.55)
    s.block(0, 0, 62, 184, "pale")
    s.wall(polygon((-27, 184), (27, 184), (16, 197), (5, 200), (0, 214), (-5, 200), (-16, 197)), "gilt", is_round=True)
    s.windows([-58, -43, 40, 53], [54, 80], 8, 17)
    s.windows([-16, -3, 10], [54, 80, 106], 7, 20)
    s.glass(oval(-3, 154, 17))
    s.line("M-3,167V154l9,-5", DARK, 2.4)
    s.neon("M-71,108h38M33,108h38" + oval(-3, 154, 21))
    _colonnade(s)


def casino(s: Sketch) -> None:
    s.pastel = BLUE
    s.wall(arch(0, 160, 84, 50), "slate", 0.65, is_round=True)
    s.line("M0,210Q-27,203 -27,164M0,210V164M0,210Q27,203 27,164", GOLD, 1.6)
    s.flag(0, 209, 19, GOLD)
    s.block(0, 0, 104, 166, "pale")
    for x in (-58, 58):
        s.wall(arch(x, 136, 26, 18), "gilt", is_round=True)
        s.block(x, 0, 28, 138, wash=0.45)
        s.windows([x - 2], [54, 80, 106], 9, 17)
    s.fanlight(0, 56, 58, 88)
    s.neon("M-36,56v59A36,36 0 0 0 36,115V56")
    _entrance(s)


def fin_hotel(s: Sketch) -> None:
    s.pastel = BLUE
    s.block(0, 0, 142, 168, "slate", 0.35)
    s.block(0, 0, 100, 196, "slate", 0.45)
    s.windows([-61, -38, -23, 20, 32, 55], [54, 76, 98, 120, 142], 8, 13)
    s.windows([-38, -23, 20, 32], [166], 8, 13)
    s.wall(arch(-1, 50, 24, 186), "slate")
    s.neon(arch(-1, 56, 15, 174))
    s.bulbs([(-1, y) for y in spread(9, 18, 142)], 2.4)
    _entrance(s)


def twin_towers(s: Sketch) -> None:
    s.pastel = ROSE
    s.block(0, 0, 120, 164, "slate", 0.25)
    for x in (-46, 46):
        s.block(x, 0, 50, 196, wash=0.2)
        s.block(x, 196, 34, 20, wash=0.2)
        s.wall(polygon((x - 12, 216), (x + 12, 216), (x, 246)), "gilt", is_round=True)
        s.windows([x - 12, x + 4], spread(6, 22, 110), 9, 14)
        s.neon(f"M{x - 25},190h50M{x - 17},211h34")
    s.fanlight(0, 56, 26, 92)
    _colonnade(s)


def ziggurat(s: Sketch) -> None:
    s.pastel = PEACH
    tiers = ((146, 140), (114, 192), (82, 232), (50, 262), (22, 280))
    for width, height in reversed(tiers):
        s.block(0, 0, width, height, wash=0.3)
    s.line("M0,280v28", GOLD, 2.5)
    s.windows([-60, -44, -28, 24, 38, 52], [54, 74, 94, 114], 8, 12)
    s.windows([-44, -28, 24, 38], [146, 166], 8, 12)
    s.windows([-28, 22], [198, 213], 8, 10)
    s.glass(box(-9, 54, 6, 194) + box(4, 54, 6, 194))
    s.neon("".join(f"M{-width / 2},{height}h{width}" for width, height in tiers[1:]))
    s.neon("M-73,140h54M15,140h58")
    _canopy(s)


def grand_hotel(s: Sketch) -> None:
    s.pastel = BLUE
    s.fill(polygon((-5, 270), (0, 310), (5, 270)), "metal")
    for width, top in ((34, 282), (58, 262), (82, 240)):
        s.wall(arch(0, 180, width, top - 180), "slate", 0.4, is_round=True)
        s.rays(0, top - width / 2, width / 2 - 12, width / 2 - 4, 5, WHITE, 3)
        s.neon(f"M{-width / 2},{top - width / 2}a{width / 2},{width / 2} 0 0 0 {width},0")
    s.block(0, 0, 146, 156, "slate", 0.4)
    s.block(0, 0, 92, 202, wash=0.25)
    s.windows([-60, 54], spread(5, 19, 92), 11, 11)
    s.windows(spread(4, 18, -5), spread(7, 19, 111), 9, 13)
    s.line("".join(f"M{x},50V198" for x in spread(3, 18, -5)), "street.wall", 2.5)
    _canopy(s)


ALL = {
    guest_house: 180,
    liner: 196,
    theatre: 200,
    clock_tower: 216,
    casino: 230,
    fin_hotel: 240,
    twin_towers: 248,
    ziggurat: 310,
    grand_hotel: 310,
}
"""Each drawing, and the height of its sheet."""


def _gilded(s: Sketch, x: float, width: float, height: float, foot: float = 0) -> None:
    """Draws one floodlit tier, which is brightest at its foot."""
    s.fill(box(x, foot, width, height - foot), "gilt")
    s.fill(box(x + width / 2 - width * 0.05, foot, width * 0.1, height - foot), "prize.ornament", 0.45)
    s.fill(box(x, height - 7, width, 3), "prize.ornament", 0.6)
    s.fill(box(x, height - 4, width + 5, 4), "prize.highlight")


def pavilion(s: Sketch) -> None:
    """Draws Boardwalk, on a sheet 300 by 540."""
    s.fill(
        oval(0, 372, 128),
        s.gradient("0 light.warm .95, .55 light.beam .45, 1 light.beam 0", radial=True),
    )
    for index in range(25):  # a sunburst, with long and short rays in turn
        angle, length = math.pi * (index - 1) / 22, 104 if index % 2 else 138
        outline = ((0.0, 0.0), (-0.055, 0.62), (0.0, 1.0), (0.055, 0.62))
        ray = (
            (share * length * math.cos(angle + turn), 368 + share * length * math.sin(angle + turn))
            for turn, share in outline
        )
        s.fill(polygon(*ray), "prize.face" if index % 2 else "prize.highlight")
    s.fill(arch(0, 340, 52, 144) + arch(0, 340, 80, 118) + arch(0, 340, 108, 88), "prize.ornament", 0.8, blur=2)
    s.fill(polygon((-8, 456), (0, 530), (8, 456)), "metal")
    for width, top in ((40, 478), (68, 452), (96, 422)):
        s.fill(arch(0, 340, width, top - 340), "metal")
        s.line(arch(0, 340, width, top - 340), "prize.ornament", 1.5, 0.7)
        s.rays(0, top - width / 2, width / 2 - 16, width / 2 - 5, 7, "prize.ornament", 3.5)
    for width, height, foot in ((108, 378, 320), (148, 330, 262), (188, 272, 120)):
        _gilded(s, 0, width, height, foot)
    for columns, y, height in (
        (spread(5, 17, -3), 336, 28),
        (spread(7, 17, -4), 278, 38),
        (spread(9, 18, -5), 190, 68),
    ):
        s.fill("".join(arch(x, y, 10, height) for x in columns), "prize.ornament")
        s.fill("".join(arch(x, y, 5, height - 5) for x in columns), WHITE)
    for x in (-120, 120):
        s.flag(x, 244, 26, GOLD)
        _gilded(s, x, 16, 246, 220)
        _gilded(s, x, 34, 224, 196)
        _gilded(s, x, 54, 200)
        s.fill(arch(x - 2, 70, 24, 112) + arch(x - 2, 0, 24, 54), "prize.ornament")
        s.glass(arch(x - 2, 74, 14, 102) + arch(x - 2, 0, 14, 48))
    s.fill(arch(0, 0, 204, 226), "prize.ornament", 0.7, blur=3)
    s.fill(arch(0, 0, 196, 220), "gilt")
    s.fill(arch(0, 0, 166, 205), "prize.ornament")
    s.glass(arch(0, 0, 150, 197))
    s.rays(0, 122, 22, 76, 11, "prize.ornament", 2.6)
    s.line("M-22,122a22,22 0 0 0 44,0M-52,122a52,52 0 0 0 104,0M-76,122H76", "prize.ornament", 2.6)
    s.fill(box(0, 0, 152, 108), "prize.ornament")
    s.glass("".join(arch(x, 0, 34, 88) for x in spread(3, 48)))
    s.fill(box(0, 104, 186, 16), "metal")
    angles = [math.pi * index / 16 for index in range(17)]
    s.bulbs([(90 * math.cos(a), 122 + 90 * math.sin(a)) for a in angles] + [(x, 112) for x in spread(13, 14)], 2.6)
    s.neon("M-54,378h108M-74,330h148M-94,272h188", "prize.highlight")
    s.bulbs([(0, 526)], 5)


def die_tower(s: Sketch) -> None:
    """Draws a fluted shaft that flares at the top, like a torch, to hold the die's dais."""
    neck, rim, flare = 34, s.width * 0.46, round(s.height * 0.42)

    def rib(share: float) -> str:
        x = neck * share
        curve = f"C{x:.1f},{s.height * 0.74:.0f} {x * 2:.1f},{s.height * 0.8:.0f} {rim * share:.1f},{s.height}"
        return f"M{x:.1f},0V{flare}{curve}H0V0Z"

    for share, paint in {1: "metal", 0.94: DARK, 0.66: "metal", 0.58: "slate", 0.26: "metal", 0.16: "lamplit"}.items():
        s.fill(rib(-share) + rib(share), paint)
    for y, width in ((flare, 92), (flare - 14, 84), (flare - 28, 76)):
        s.fill(box(0, y, width, 8), "metal")


def floodlight(s: Sketch) -> None:
    """Draws the fan of light behind Boardwalk, in the scene's colour."""
    radius = s.width / 2
    s.fill(oval(0, 230, radius), s.gradient(f"0 {BAND} .75, .45 {BAND} .25, 1 {BAND} 0", radial=True))
    fading = s.gradient(f"0 {BAND} .7, .5 {BAND} .22, 1 {BAND} 0")
    with s.blurred(2):
        for degrees in spread(8, 10):
            length = s.height * (1 - abs(degrees) / 130)
            edges = (math.radians(degrees + side * 2.2) for side in (-1, 1))
            s.fill(polygon((0, 0), *((length * math.sin(a), length * math.cos(a)) for a in edges)), fading)


def blaze(s: Sketch) -> None:
    """Draws the sunburst that fills the sky when the token lands on Boardwalk."""
    radius = s.height

    def sector(start: float, end: float) -> str:
        return polygon((0, 0), *((radius * math.cos(a), radius * math.sin(a)) for a in (start, end)))

    glow = s.gradient(f"0 {WHITE}, .4 light.beam .85, .7 light.warm .35, 1 light.warm 0", radial=True)
    s.fill(oval(0, 0, radius), glow)
    # Two specks stretch the rays' bounds to the whole disc, over which their gradient is laid.
    specks = box(-radius, -radius, 0.01, 0.01) + box(radius, radius, 0.01, 0.01)
    rays = "".join(sector(a - 0.035, a + 0.035) for a in spread(21, math.pi / 22, math.pi / 2))
    s.fill(specks + rays, s.gradient(f"0 {WHITE}, .6 {WHITE} .7, 1 light.beam 0", radial=True))
