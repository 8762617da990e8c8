"""The roles that colours have on the board, with their names for people.

A role is written "group.name", such as "die.pips". The default's colour for each is under [roles] in its theme.toml.
"""

from typing import NamedTuple


class RoleGroup(NamedTuple):
    label: str
    roles: dict[str, str]  # the label of each, by its name in the group


def _group(label: str, /, **roles: str) -> RoleGroup:
    return RoleGroup(label, roles)


ROLE_GROUPS = {
    "backdrop": _group(
        "Backdrop",
        top="Top of the sky",
        middle="Sky",
        horizon="Horizon",
        glow="Glow",
        far="Far buildings",
        near="Near buildings",
        lines="Arches, windows",
        stars="Stars, beams",
        dusk="Dusk, haze",
        sunset="Sunset",
    ),
    "street": _group(
        "Seafront",
        wall="Lit walls",
        wall_shade="Walls in shade",
        wall_dark="Dark walls",
        window="Windows",
        unlit="Lights out",
        deck="Deck",
        deck_shade="Under the deck",
        sea="Sea",
        sea_deep="Deep water",
    ),
    "panel": _group("Panels", face="Face", glow="Glow", rays="Rays", dimmed="With lights down"),
    "tile": _group("Tiles and rungs", top="Top", foot="Foot", sheen="Sheen", marks="Chevrons", ribbon="Prompt"),
    "band": _group("Street bands", first="First", second="Second", third="Third", fourth="Fourth"),
    "trim": _group("Trim", highlight="Highlight", metal="Metal", shade="Shade", outline="Outline"),
    "text": _group("Text", main="Main", soft="Captions", shadow="Shadow"),
    "headline": _group("Titles and money", top="Top", middle="Middle", foot="Foot", edge="Edge"),
    "prize": _group("Top prize", highlight="Highlight", face="Face", shade="Shade", text="Text", ornament="Ornament"),
    "win": _group(
        "A win", flare="Flare", corners="Corners", amount_top="Amount's top", amount="Amount", edge="Amount's edge"
    ),
    "stop": _group("A stop", glow="Glow", ring="Ring", rim="Rim"),
    "safe": _group("Safe", line="Outline", plate="Plate"),
    "fatal": _group(
        "Fatal",
        line="Outline, cross",
        plate="Plate",
        text="Text",
        lost="Lost amount",
        shutter="Shutter",
        shutter_foot="Shutter's foot",
    ),
    "die": _group(
        "Die",
        highlight="Highlight",
        face="Face",
        edge="Edge",
        pips="Pips",
        pip_sheen="Sheen on pips",
        shade="Shaded side",
        rim="Rim on a tile",
    ),
    "token": _group(
        "Token", highlight="Highlight", body="Body", shade="Shade", deep="Deep shade", outline="Outline", halo="Halo"
    ),
    "chest": _group(
        "Chests",
        body="Body",
        shade="Shade",
        sheen="Sheen",
        coin_highlight="Coins' highlight",
        coins="Coins",
        coin_shade="Coins' shade",
    ),
    "light": _group("Light", sparkle="Sparkle", core="Heart of a beam", beam="Beam", warm="Warm glow"),
    "dark": _group("Darkness", dimming="Lights down", faded="Out of play", shadow="Shadows"),
    "tag": _group("Tags", notice="Rehearsal, notice"),
}

ROLES = {
    f"{key}.{name}": f"{group.label}: {label}"
    for key, group in ROLE_GROUPS.items()
    for name, label in group.roles.items()
}
"""Each role's whole label."""
