"""The gold, and the dark edge round it, that the cards, the lockups and the vault share."""

from svg import ACROSS, linear, radial, shape

METAL = linear("metal", "0 trim.highlight, .3 trim.metal, .62 trim.shade, .8 trim.metal, 1 trim.highlight")

VAULT_PAINTS = (
    linear("gold", "0 trim.highlight, .3 trim.metal, .75 trim.shade, 1 trim.metal"),
    linear(
        "polish",
        "0 trim.outline, .08 trim.shade, .2 trim.metal, .32 trim.highlight, .46 trim.metal, .68 trim.shade, "
        ".84 trim.metal, 1 trim.outline",
        ACROSS,
    ),
    linear("reed", "0 trim.shade, .35 trim.highlight, .6 trim.metal, 1 trim.outline", ACROSS),
    radial("warm", "0 light.core .9, .25 light.beam .55, .6 light.warm .18, 1 light.warm 0"),
    radial("shadow", ".4 dark.shadow .75, 1 dark.shadow 0"),
)


def edged(outline: str, fill: str, width: float = 2) -> str:
    return shape(outline, fill, stroke="trim.outline", width=width, stroke_linejoin="round")
