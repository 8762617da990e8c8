"""Derives a colour for every role from a brand's three.

The background decides between two looks. A dark one has light text on deep plates, as the default does. A light one has
dark text on white and pastel plates, and its die and chests carry the strong colour.

Each role is a tone of a brand colour: its hue, at the lightness that the role needs. Safe, fatal, the coins, lit
windows and the token keep hues of their own. Last, text is made lighter or darker until it can be read on
everything that it is drawn on.
"""

import functools

from pydantic import Field

from studio.common.files.user_files import FileModel
from ui.graphics.theme.oklch import Oklch, contrast

_LIGHT_FROM = 0.66  # the lightness of a background
_TAKES_DARK_TEXT_FROM = 0.62  # the lightness of an accent
_GREY_BELOW = 0.02  # chroma
_WHITE, _BLACK = "#ffffff", "#000000"
_GREEN = Oklch(0.7, 0.16, 155)
_RED = Oklch(0.62, 0.22, 24)
_GOLD = Oklch(0.84, 0.15, 88)
_CHARCOAL = Oklch(0.3, 0.018, 275)
_VIOLET = Oklch(0.55, 0.22, 295)
_AZURE = Oklch(0.8, 0.15, 225)
_WATER = Oklch(0.7, 0.12, 240)
_WATERY_WITHIN = (
    100  # degrees of hue. Beside a green or a teal, a light look's sea is blue, or all would be one colour.
)
_DUSK_TURN = 45  # degrees of hue, from the sky to the haze below it

_ROOM = ("backdrop.top", "backdrop.middle", "backdrop.horizon", "backdrop.far", "backdrop.near")
_PLATES = ("panel.face", "panel.glow", "tile.top", "tile.foot", "tile.sheen", "tile.ribbon")
_PRIZE = ("prize.highlight", "prize.face", "prize.shade")

MIN_CONTRAST = 4.5
READ_ON = {
    "text.main": (*_ROOM, *_PLATES, "safe.plate", "fatal.plate", "tag.notice"),
    "text.soft": (*_ROOM, *_PLATES, "safe.plate", "tag.notice"),
    "headline.top": ("backdrop.top", "backdrop.middle", *_PLATES),
    "headline.middle": ("backdrop.top", "backdrop.middle", *_PLATES),
    "headline.foot": ("backdrop.top", "backdrop.middle", *_PLATES),
    "prize.text": _PRIZE,
    "win.amount_top": (*_PRIZE, "win.flare"),
    "win.amount": (*_PRIZE, "win.flare"),
    "fatal.text": ("fatal.plate", "tile.foot"),
    "fatal.lost": ("fatal.plate", "panel.face", "panel.dimmed"),
    "die.pips": ("die.highlight", "die.face"),
    "die.pip_sheen": ("die.highlight", "die.face"),
}
"""What must be read, and the roles that it is drawn on."""


class Brand(FileModel):
    """A theme's [brand]. A field's title and description are for people."""

    background: str = Field("#0a1850", title="Background", description="The sky. It makes the look light or dark.")
    primary: str = Field("#3f7bff", title="Primary", description="Glows and pieces, and a light look's type")
    accent: str = Field("#f6c445", title="Accent", description="The trim, the top prize and a win")

    @property
    def is_light(self) -> bool:
        return Oklch.of(self.background).lightness >= _LIGHT_FROM


@functools.lru_cache(maxsize=8)  # The preview reads a theme again at every edit.
def derived_roles(brand: Brand) -> dict[str, str]:
    """Gives the colour of every role. The result must not be changed."""
    background, primary, accent = (Oklch.of(colour) for colour in (brand.background, brand.primary, brand.accent))
    look = _light_look if brand.is_light else _dark_look
    roles = _in_either_look(accent) | look(background, primary, accent)
    for role, grounds in READ_ON.items():
        roles[role] = _readable(roles[role], [roles[ground] for ground in grounds])
    return roles


def _tone(colour: Oklch, lightness: float, max_chroma: float = 1) -> str:
    """Gives a colour at another lightness. A yellow turns towards orange as it darkens, or it would be olive."""
    hue = colour.hue
    if 70 < hue < 115:
        hue -= (hue - 62) * _within((colour.lightness - lightness) * 2.6, 0, 1)
    return Oklch(_within(lightness, 0, 1), min(colour.chroma, max_chroma), hue).hex


def _within(value: float, lowest: float, highest: float) -> float:
    return max(lowest, min(highest, value))


def _first_with_a_hue(*colours: Oklch) -> Oklch:
    return next((colour for colour in colours if colour.chroma >= _GREY_BELOW), colours[0])


def _is_red(colour: Oklch) -> bool:
    """Says whether a tone of this colour could be taken to mean fatal."""
    return colour.chroma > 0.05 and _degrees_apart(colour, _RED) < 25


def _degrees_apart(one: Oklch, other: Oklch) -> float:
    return abs((one.hue - other.hue + 180) % 360 - 180)


def _token_among(*colours: Oklch) -> Oklch:
    """Chooses azure or violet, whichever is further from these. Neither is a lit window's colour, safe or fatal."""
    return max((_AZURE, _VIOLET), key=lambda token: min(_degrees_apart(token, colour) for colour in colours))


def _readable(colour: str, grounds: list[str]) -> str:
    def worst(candidate: str) -> float:
        return min(contrast(candidate, ground) for ground in grounds)

    original = Oklch.of(colour)
    step = 0.01 if worst(_WHITE) > worst(_BLACK) else -0.01
    lightness = original.lightness
    while worst(colour) < MIN_CONTRAST and -0.1 < lightness < 1.1:
        lightness += step
        colour = _tone(original, lightness)
    return colour


def _in_either_look(accent: Oklch) -> dict[str, str]:
    metal = _within(accent.lightness, 0.7, 0.9)
    return {
        "trim.highlight": _tone(accent, 0.96, 0.06),
        "trim.metal": _tone(accent, metal),
        "trim.shade": _tone(accent, metal - 0.19),
        "trim.outline": _tone(accent, 0.35, 0.08),
        "chest.coin_highlight": _tone(_GOLD, 0.97, 0.05),
        "chest.coins": _GOLD.hex,
        "chest.coin_shade": _tone(_GOLD, 0.62),
        "street.window": _tone(_GOLD, 0.89, 0.12),
        "street.unlit": _tone(_RED, 0.17, 0.05),
        "light.sparkle": _WHITE,
        "light.core": _tone(accent, 0.97, 0.05),
        "light.beam": _tone(accent, max(metal, 0.8)),
        "light.warm": _tone(accent, 0.77),
    }


def _prize(accent: Oklch, ink: Oklch, depth: float) -> dict[str, str]:
    """Colours the top prize and a win. `depth` is how much darker than its face its shade is."""
    if accent.lightness < _TAKES_DARK_TEXT_FROM:
        return _deep_prize(accent)
    face = _within(accent.lightness, 0.74, 0.9)
    shade = max(0.66, face - depth)
    return {
        "prize.highlight": _tone(accent, min(0.96, face + 0.14), 0.08),
        "prize.face": _tone(accent, face),
        "prize.shade": _tone(accent, shade),
        "prize.text": _tone(ink, 0.24, 0.09),
        "prize.ornament": _tone(accent, 0.38, 0.1),
        "win.flare": _WHITE,
        "win.corners": _tone(accent, shade - depth),
        "win.amount_top": _tone(ink, 0.3, 0.12),
        "win.amount": _tone(ink, 0.2, 0.08),
        "win.edge": _tone(accent, 0.98, 0.03),
    }


def _deep_prize(accent: Oklch) -> dict[str, str]:
    """Colours the top prize and a win in an accent that is too dark to take dark text."""
    face = _within(accent.lightness, 0.42, 0.52)
    highlight = _readable(_tone(accent, face + 0.08), [_WHITE])
    return {
        "prize.highlight": highlight,
        "prize.face": _tone(accent, face),
        "prize.shade": _tone(accent, face - 0.08),
        "prize.text": _WHITE,
        "prize.ornament": _tone(accent, 0.92, 0.05),
        "win.flare": highlight,
        "win.corners": _tone(accent, face - 0.16),
        "win.amount_top": _WHITE,
        "win.amount": _WHITE,
        "win.edge": _tone(accent, 0.22),
    }


def _dark_look(background: Oklch, primary: Oklch, accent: Oklch) -> dict[str, str]:
    sky = _within(background.lightness, 0.2, 0.34)
    glow = _first_with_a_hue(background, primary)
    night = _tone(background, sky * 0.6, 0.06)
    deep = _tone(background, sky)
    horizon = _tone(glow._replace(chroma=glow.chroma * 1.4), min(sky + 0.15, 0.44), 0.18)
    bright = _tone(primary, _within(primary.lightness, 0.6, 0.8))
    pale = _tone(primary, 0.9, 0.05)
    token = _token_among(primary, accent)
    # Among red plates, a red one would not stand out as fatal. A black one does.
    fatal_plate = _tone(_RED, 0.14, 0.02) if _is_red(background) else _tone(_RED, 0.27, 0.095)
    return _prize(_first_with_a_hue(accent, primary, _GOLD), background, depth=0.2) | {
        "backdrop.top": night,
        "backdrop.middle": deep,
        "backdrop.horizon": horizon,
        "backdrop.glow": bright,
        "backdrop.far": deep,
        "backdrop.near": night,
        "backdrop.lines": _tone(accent, max(accent.lightness, 0.8)),
        "backdrop.stars": pale,
        "backdrop.dusk": _tone(glow._replace(hue=(glow.hue + _DUSK_TURN) % 360, chroma=glow.chroma * 1.3), 0.44, 0.15),
        "backdrop.sunset": _tone(accent, 0.72),
        "street.wall": _tone(accent, 0.9, 0.05),
        "street.wall_shade": _tone(glow, 0.56, 0.1),
        "street.wall_dark": _tone(glow, 0.28, 0.09),
        "street.deck": _tone(accent, 0.56, 0.1),
        "street.deck_shade": _tone(glow, 0.25, 0.05),
        "street.sea": _tone(glow, 0.33, 0.13),
        "street.sea_deep": night,
        "panel.face": night,
        "panel.glow": horizon,
        "panel.rays": bright,
        "panel.dimmed": night,
        "tile.top": deep,
        "tile.foot": night,
        "tile.sheen": horizon,
        "tile.marks": pale if _is_red(primary) else bright,
        "tile.ribbon": deep,
        "band.first": bright,
        "band.second": _tone(primary, 0.82, 0.1),
        "band.third": _tone(accent, 0.72),
        "band.fourth": _tone(accent, 0.88, 0.1),
        "text.main": _WHITE,
        "text.soft": pale,
        "text.shadow": _BLACK,
        "headline.top": _WHITE,
        "headline.middle": _tone(accent, 0.96, 0.06),
        "headline.foot": _tone(accent, _within(accent.lightness, 0.78, 0.92)),
        "headline.edge": _tone(accent, 0.33, 0.08),
        "stop.glow": _tone(accent, 0.77),
        "stop.ring": _tone(_first_with_a_hue(primary, accent), 0.5, 0.15),
        "stop.rim": deep,
        "safe.line": _GREEN.hex,
        "safe.plate": _tone(_GREEN, 0.42, 0.095),
        "fatal.line": _tone(_RED, 0.66),
        "fatal.plate": fatal_plate,
        "fatal.text": _tone(_RED, 0.85, 0.08),
        "fatal.lost": _tone(_RED, 0.66),
        "fatal.shutter": fatal_plate,
        "fatal.shutter_foot": night,
        "die.highlight": _WHITE,
        "die.face": _tone(accent, 0.985, 0.015),
        "die.edge": _tone(accent, 0.88, 0.04),
        "die.pips": night,
        "die.pip_sheen": horizon,
        "die.shade": deep,
        "die.rim": night,
        "token.highlight": _WHITE,
        "token.body": _tone(token, 0.8),
        "token.shade": _tone(token, 0.64),
        "token.deep": _tone(token, 0.42),
        "token.outline": night,
        "token.halo": _WHITE,
        "chest.body": _tone(primary, 0.52, 0.17),
        "chest.shade": _tone(primary, 0.25, 0.08),
        "chest.sheen": _tone(primary, 0.76),
        "dark.dimming": night,
        "dark.faded": night,
        "dark.shadow": _BLACK,
        "tag.notice": _tone(_VIOLET, 0.48),
    }


def _light_look(background: Oklch, primary: Oklch, accent: Oklch) -> dict[str, str]:
    # Type and pieces need a colour that stays itself when it is dark. A brand with none gets charcoal.
    strong = next((colour for colour in (primary, accent) if colour.lightness < 0.76), _CHARCOAL)
    body = _within(strong.lightness, 0.3, 0.5)
    sober = _CHARCOAL if _is_red(strong) else strong  # for money and the dark, which in red would mean a loss
    letters = _within(sober.lightness, 0.3, 0.5)
    air = _first_with_a_hue(background, primary, accent)
    city = _first_with_a_hue(primary, accent, background)
    sky = max(background.lightness, 0.78)
    near = _within(city.lightness, 0.74, 0.88)
    boldness = 2 if near > 0.85 else 1  # A colour as light as yellow is lost unless its tints are strong.
    sunrise = _first_with_a_hue(accent, primary, background)
    ink = _tone(sober, 0.26, 0.07)
    token = _token_among(city, sunrise)
    water = city._replace(hue=_WATER.hue if _degrees_apart(city, _WATER) < _WATERY_WITHIN else city.hue)
    return _prize(_first_with_a_hue(accent, primary, background, _GOLD), strong, depth=0.09) | {
        "backdrop.top": _tone(
            air._replace(chroma=air.chroma * 2.4), max(sky - 0.09, near, 0.77), max(0.12, background.chroma)
        ),
        "backdrop.middle": _tone(background, sky),
        "backdrop.horizon": _tone(background, max(sky, 0.96), 0.04),
        "backdrop.glow": _tone(sunrise, 0.9, 0.11),
        "backdrop.far": _tone(city, (near + 0.96) / 2, 0.075 * boldness),
        "backdrop.near": _tone(city, near, 0.12 * boldness),
        "backdrop.lines": _WHITE,
        "backdrop.stars": _WHITE,
        "backdrop.dusk": _tone(sunrise, 0.92, 0.05),
        "backdrop.sunset": _tone(sunrise, 0.9, 0.11),
        "street.wall": _tone(sunrise, 0.98, 0.02),
        "street.wall_shade": _tone(sunrise, 0.76, 0.09),
        "street.wall_dark": _tone(sober, 0.38, 0.08),
        "street.deck": _tone(sunrise, 0.78, 0.09),
        "street.deck_shade": _tone(sunrise, 0.52, 0.07),
        "street.sea": _tone(water, 0.78, 0.11),
        "street.sea_deep": _tone(water, 0.6, 0.13),
        "panel.face": _WHITE,
        "panel.glow": _tone(sunrise, 0.95, 0.06),
        "panel.rays": _tone(sunrise, 0.72),
        "panel.dimmed": _tone(sober, 0.78, 0.07),
        "tile.top": _WHITE,
        "tile.foot": _tone(city, 0.965, 0.018 * boldness),
        "tile.sheen": _tone(city, 0.92, 0.04 * boldness),
        "tile.marks": _tone(sober, 0.58),
        "tile.ribbon": _tone(_CHARCOAL if _is_red(city) else city, 0.91, 0.06 * boldness),
        "band.first": _tone(primary, _within(primary.lightness, 0.5, 0.86)),
        "band.second": _tone(accent, _within(accent.lightness, 0.5, 0.86)),
        "band.third": _tone(primary, 0.76),
        "band.fourth": _tone(strong, 0.4),
        "text.main": ink,
        "text.soft": _tone(sober, 0.36, 0.1),
        "text.shadow": _WHITE,
        "headline.top": _tone(sober, letters + 0.04),
        "headline.middle": _tone(sober, letters - 0.02),
        "headline.foot": _tone(sober, letters - 0.1),
        "headline.edge": _WHITE,
        "stop.glow": _tone(sunrise, 0.86),
        "stop.ring": _tone(sunrise, 0.92, 0.09),
        "stop.rim": _tone(sunrise, 0.96, 0.04),
        "safe.line": _tone(_GREEN, 0.6),
        "safe.plate": _tone(_GREEN, 0.87, 0.13),
        "fatal.line": _tone(_RED, 0.6),
        "fatal.plate": _tone(_RED, 0.86, 0.08),
        "fatal.text": _tone(_RED, 0.4),
        "fatal.lost": _tone(_RED, 0.48),
        "fatal.shutter": _tone(_RED, 0.38, 0.14),
        "fatal.shutter_foot": _tone(_RED, 0.26, 0.09),
        "die.highlight": _readable(_tone(strong, body + 0.06), [_WHITE]),
        "die.face": _tone(strong, body - 0.02),
        "die.edge": _tone(strong, body - 0.1),
        "die.pips": _WHITE,
        "die.pip_sheen": _WHITE,
        "die.shade": _tone(strong, 0.16),
        "die.rim": _WHITE,
        "token.highlight": _tone(token, 0.92),
        "token.body": _tone(token, 0.62),
        "token.shade": _tone(token, 0.5),
        "token.deep": _tone(token, 0.38),
        "token.outline": ink,
        "token.halo": _tone(sober, body + 0.1),
        "chest.body": _tone(strong, body + 0.1),
        "chest.shade": _tone(strong, body - 0.1),
        "chest.sheen": _tone(strong, body + 0.3, 0.1),
        "dark.dimming": _tone(sober, 0.28, 0.11),
        "dark.faded": _tone(background, max(sky, 0.94), 0.03),
        "dark.shadow": _tone(sober, 0.5, 0.06),
        "tag.notice": _tone(_VIOLET, 0.86, 0.09),
    }
