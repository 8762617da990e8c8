"""Draws the treasure in an open casket, from a few coins to a heap with gems."""

import random

from caskets import square
from outlines import oval, polygon, rectangle
from svg import clip, group, line, linear, shape, use

_COIN = (
    shape(oval(0, 1.8, 10, 4.4), "chest.coin_shade", stroke="trim.outline", width=0.6),
    shape(oval(0, 0, 10, 4.4), "#minted"),
    line(oval(0, 0, 7, 2.8), "chest.coin_shade", 0.6, 0.8),
)
_FACING_COIN = (
    shape(oval(0, 0, 10), "#minted", stroke="trim.outline", width=0.7),
    line(oval(0, 0, 7.4), "chest.coin_shade", 0.8),
    shape(polygon((0, -5), (3.2, 0), (0, 5), (-3.2, 0)), "chest.coin_shade"),
)
_BAR = (
    shape(polygon((-17, -7), (17, -7), (21, 6), (-21, 6)), "#minted", stroke="trim.outline", width=0.7),
    shape(polygon((-14, -11), (14, -11), (17, -7), (-17, -7)), "chest.coin_highlight"),
    line(polygon((-10, -3), (10, -3), (11, 2), (-11, 2)), "chest.coin_shade", 0.7),
)
_DEFINITIONS = (
    linear("minted", "0 chest.coin_highlight, .5 chest.coins, 1 chest.coin_shade", (0, 0, 0.7, 1)),
    linear("mound", "0 chest.coins, 1 trim.outline"),
    group(_COIN, id="coin"),
    group(_FACING_COIN, id="facing"),
    group(_BAR, id="bar"),
)


def _put(name: str, x: float, y: float, degrees: float = 0) -> str:
    return use(name, f"translate({x:.0f} {y:.1f})" + (f"rotate({degrees:.0f})" if degrees else ""))


def _stack(x: float, coins: int) -> str:
    return "".join(_put("coin", x + (index * 7 % 3 - 1), -4 - index * 3.2) for index in range(coins))


def _heap(half_width: int, height: int) -> str:
    chance = random.Random(height)
    parts = [shape(f"M{-half_width},0Q0,{-2 * height + 8} {half_width},0Z", "#mound")]
    for y in range(-height + 4, 0, 5):
        reach = int((half_width - 8) * ((y + height) / height) ** 0.7)
        for x in range(-reach, reach + 1, 13):
            kind = "facing" if chance.random() < 0.08 else "coin"
            parts.append(
                _put(kind, x + chance.uniform(-3, 3), y + chance.uniform(-2, 1), x / 4 + chance.uniform(-22, 22))
            )
    return "".join(parts)


def _gem(x: float, y: float, size: float, degrees: float, role: str) -> str:
    outline = polygon((-6, -7), (6, -7), (11, -1), (0, 11), (-11, -1))
    facets = (
        shape(outline, role, stroke="trim.outline", width=0.6),
        shape(
            polygon((-6, -7), (0, -7), (-4, -1), (-11, -1)) + polygon((-4, -1), (4, -1), (0, 11)), "light.sparkle", 0.55
        ),
        shape(polygon((4, -1), (11, -1), (0, 11)), "dark.shadow", 0.35),
        line("M-11,-1H11M-4,-1 0,-7 4,-1", "light.sparkle", 0.5),
    )
    return group(facets, f"translate({x} {y}) rotate({degrees}) scale({size})")


def _lit(radius: int, *parts: str) -> str:
    glow = group([shape(oval(0, 0, radius, radius * 0.9), "#warm")], clip_path="url(#above)")
    above = clip("above", rectangle(-120, -120, 240, 120))
    return square(glow, *parts, definitions=(*_DEFINITIONS, above))


def coins() -> str:
    return _lit(
        56, _stack(-20, 3), _stack(22, 2), _put("facing", 1, -11), _put("coin", 44, -4, 10), _put("coin", -43, -4)
    )


def pile() -> str:
    return _lit(78, _stack(-48, 6), _stack(50, 4), _heap(46, 24), _put("facing", 66, -8), _put("coin", -69, -4, -8))


def heap() -> str:
    return _lit(100, _heap(90, 38))


def _bars(x: float) -> str:
    return "".join(_put("bar", x + across, y) for across, y in ((-10, -8), (10, -8), (0, -23)))


def hoard() -> str:
    stacks = (_stack(x, count) for x, count in ((-76, 10), (-57, 14), (57, 13), (76, 9)))
    gems = (_gem(-26, -26, 0.85, -20, "backdrop.glow"), _gem(22, -18, 0.75, 24, "light.sparkle"))
    return _lit(112, *stacks, _heap(92, 46), _bars(-62), _bars(62), *gems)


def jewels() -> str:
    stacks = (_stack(x, count) for x, count in ((-84, 12), (-65, 17), (65, 17), (84, 12)))
    gems = (
        _gem(-34, -36, 1.15, -24, "backdrop.glow"),
        _gem(36, -34, 1.1, 22, "band.fourth"),
        _gem(-20, -12, 0.9, 14, "band.third"),
        _gem(24, -11, 0.9, -16, "backdrop.glow"),
        _gem(0, -36, 1.7, 0, "backdrop.stars"),
    )
    return _lit(120, *stacks, _heap(102, 58), _bars(-68), _bars(68), *gems)
