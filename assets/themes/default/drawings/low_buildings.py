"""The low buildings, from the humblest to the grandest, and the two ends of the street. Each sheet is 180 by 150."""

from outlines import box, oval, polygon
from sketch import BAND, DARK, GOLD, WHITE, Sketch, arch, spread


def gate(s: Sketch) -> None:
    s.line("M-52,70A52,52 0 0 0 52,70", "slate", 12)
    s.neon("M-52,70A52,52 0 0 0 52,70", GOLD)
    s.rays(0, 70, 60, 72, 11, GOLD, 2.5)
    for x in (-60, 60):
        s.block(x, 0, 34, 62)
        s.block(x, 62, 22, 20)
        s.glass(box(x - 2, 14, 8, 36))
        s.bulbs([(x, 90)], 6)


def huts(s: Sketch) -> None:
    for x, wash in ((-54, 0.85), (0, 0.25), (54, 0.85)):
        s.wall(polygon((x - 23, 0), (x + 23, 0), (x + 23, 58), (x, 82), (x - 23, 58)), "pale", wash)
        s.line("".join(f"M{at},0v60" for at in spread(4, 11, x)), WHITE, 4, 0.65)
        s.fill(box(x + 19, 0, 8, 60), DARK, 0.55)
        s.glass(arch(x - 2, 0, 18, 44))
        s.line(f"M{x - 27},55L{x},83L{x + 27},55", DARK, 7)
        s.line(f"M{x - 27},57L{x},85L{x + 27},57", "street.wall", 3)
        s.bulbs([(x, 62)], 2.5)
    s.flag(0, 85)


def kiosk(s: Sketch) -> None:
    s.palm(-66, 78, 4, "street.wall_shade")
    s.wall(box(4, 0, 96, 66), "stucco", 0.3, is_round=True)
    s.shopfront(4, 22, 80, 32, 3)
    s.wall("M-44,68Q-6,76 4,98Q14,76 52,68Z", "slate", 0.45, is_round=True)
    s.awning(4, 54, 120, 16)
    s.fill(polygon((4, 90), (-7, 116), (15, 116)), GOLD)
    s.fill(oval(4, 121, 13), BAND, blur=3)
    s.wall(oval(4, 121, 11), "pale", 0.5)
    s.neon("M-43,12H51")


def cafe(s: Sketch) -> None:
    s.block(0, 0, 152, 78, wash=0.3)
    s.block(0, 78, 92, 16, wash=0.3)
    s.block(0, 94, 44, 14, wash=0.3)
    s.shopfront(-5, 6, 126, 42, 6)
    s.awning(-3, 46, 162, 18)
    s.neon("M-14,90h22q0,-15 -11,-15t-11,15M8,87q9,-2 0,-8", WHITE)
    s.fill("".join(box(x, 0, 2, 14) + box(x, 14, 20, 2.5) for x in (-46, 36)), DARK)


def carousel(s: Sketch) -> None:
    s.glass(box(0, 8, 128, 54))
    s.wall(box(0, 8, 24, 54), "slate", 0.4, is_round=True)
    for x, y in zip((-50.0, -26.0, 26.0, 50.0), (26, 34, 26, 34), strict=True):
        s.line(f"M{x},8v54", "trim.shade", 2)
        s.fill(f"M{x - 10},{y - 8}l2,13h11l3,8l6,-5l-4,-2l1,-14l-4,7h-10Z", DARK)
    s.wall(box(0, 0, 152, 9), "stucco", is_round=True)
    for index, x in enumerate(spread(7, 22)):
        s.fill(polygon((x - 11, 72), (x + 11, 72), (0, 114)), "street.wall" if index % 2 else BAND)
    s.fill(polygon((-77, 72), (77, 72), (0, 114)), "round")
    s.wall(box(0, 59, 158, 14), "slate", 0.35)
    s.bulbs([(x, 66) for x in spread(11, 14)], 2.2)
    s.flag(0, 112)


def diner(s: Sketch) -> None:
    s.block(-44, 60, 24, 66, "slate", 0.3)
    s.neon("M-46,72v46")
    s.neon("M-32,112h22M-32,102h34M-32,92h46", GOLD)
    s.wall("M-80,0V72H48q34,0 34,-34V0Z", "stucco", is_round=True)
    s.glass("M-70,28V52H52q18,0 20,-24Z")
    s.line("".join(f"M{x},28v24" for x in spread(7, 18, -2)), DARK, 2)
    s.fill(box(1, 6, 162, 5) + box(1, 15, 162, 5), BAND)
    s.neon("M-80,63H48q22,0 28,-16")


def arcade(s: Sketch) -> None:
    s.wall(arch(0, 60, 112, 68), "slate", 0.35)
    s.rays(0, 72, 18, 48, 9, GOLD, 3)
    s.glass(arch(0, 72, 28, 14))
    s.neon("M-54,72A54,54 0 0 0 54,72")
    s.block(0, 0, 156, 72, wash=0.2)
    for x in spread(3, 44, -4):
        s.fanlight(x, 0, 32, 52)
    for x in (-70, 70):
        s.block(x, 72, 16, 20)
        s.bulbs([(x, 98)], 3.5)


def lido(s: Sketch) -> None:
    s.wall("M-78,0V50H56q24,0 24,-22V0Z", is_round=True)
    s.wall("M-62,50V88H30q22,0 22,-20V50Z", wash=0.25, is_round=True)
    s.block(-34, 88, 30, 36, wash=0.25)
    s.shopfront(-4, 60, 92, 16, 6)
    s.glass("".join(oval(x, 26, 9) for x in spread(5, 28)))
    s.glass(oval(-36, 106, 6))
    s.neon("M-80,50H74M-64,88H44")
    s.line("M-16,100H40V88M-2,88v12M12,88v12M26,88v12", "street.wall", 1.5)
    s.flag(-34, 124)


def cinema(s: Sketch) -> None:
    s.block(0, 0, 160, 92, "slate", 0.2)
    s.block(0, 0, 104, 112, wash=0.3)
    s.windows([-66, 62], [20, 66], 8, 18)
    s.neon("M-40,68v34M-28,68v38M28,68v38M40,68v26", GOLD)
    s.wall(arch(0, 60, 26, 88), "slate")
    s.neon(arch(0, 64, 18, 78))
    s.bulbs([(0, y) for y in spread(5, 13, 102)], 2.6)
    s.shopfront(-2, 0, 84, 38, 4)
    s.wall(polygon((-70, 42), (0, 37), (70, 42), (70, 62), (0, 67), (-70, 62)), "slate", 0.5)
    s.fill(box(0, 47, 124, 10), WHITE)
    s.bulbs([(x, y) for x in spread(12, 12) for y in (41, 63)], 1.4)


def ballroom(s: Sketch) -> None:
    s.wall(arch(0, 80, 92, 50), "slate", 0.6, is_round=True)
    s.line("M0,130Q-30,122 -30,82M0,130V82M0,130Q30,122 30,82", GOLD, 1.6)
    s.flag(0, 129, 19, GOLD)
    s.block(0, 0, 128, 84)
    for x in spread(2, 136):
        s.wall(arch(x, 96, 26, 18), "gilt", is_round=True)
        s.block(x, 0, 28, 98, wash=0.3)
        s.windows([x - 2], [16, 42, 68], 8, 16)
    for x in spread(3, 34):
        s.fanlight(x, 0, 26, 62)
    s.neon("M-54,74H54")


def winter_garden(s: Sketch) -> None:
    """Draws Boardwalk for a cell that is too low for its tower."""
    s.rays(0, 56, 62, 88, 15, GOLD, 2.5)
    for x in (-70, 70):
        s.wall(arch(x, 0, 34, 84), "gilt", is_round=True)
        s.glass(arch(x, 8, 12, 54))
    s.wall(arch(0, 0, 116, 114), "gilt")
    s.line(arch(0, -4, 98, 109), "prize.ornament", 2.5)
    s.fanlight(0, 0, 78, 94)
    s.fill(polygon((-7, 112), (0, 150), (7, 112)), "metal")


def lighthouse(s: Sketch) -> None:
    tower = polygon((-22, 10), (22, 10), (13, 104), (-13, 104))
    s.fill(oval(0, 118, 32), s.gradient(f"0 {WHITE} .9, 1 light.warm 0", radial=True))
    s.fill(tower, "stucco")
    s.fill(polygon((-20, 30), (20, 30), (18, 50), (-18, 50)) + polygon((-16, 70), (16, 70), (14, 88), (-14, 88)), DARK)
    s.fill(tower, "round")
    s.block(0, 0, 60, 12, "slate")
    s.glass(box(0, 108, 18, 18))
    s.wall(box(0, 103, 38, 5) + arch(0, 126, 24, 12), "slate")


def palms(s: Sketch) -> None:
    """Draws what stands beside a building that is much narrower than its cell, on a sheet 70 by 110."""
    s.palm(-4, 88, 6, "street.wall_shade")
    s.palm(8, 52, -5, "street.wall")


ALL = (gate, huts, kiosk, cafe, carousel, diner, arcade, lido, cinema, ballroom, winter_garden, lighthouse)
