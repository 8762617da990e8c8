"""The names that colours had before they had roles. Stored themes use them, and must look as they did."""

_ROLES_OF = {
    "night": "panel.face panel.dimmed backdrop.top backdrop.near tile.foot win.amount die.pips die.rim token.outline "
    "dark.dimming dark.faded fatal.shutter_foot",
    "navy": "tile.top tile.ribbon backdrop.middle backdrop.far win.amount_top die.shade",
    "royal": "backdrop.horizon panel.glow tile.sheen die.pip_sheen token.deep",
    "azure": "tile.marks backdrop.glow panel.rays token.shade",
    "ice": "text.soft backdrop.stars token.body",
    "gold_light": "trim.highlight headline.middle prize.highlight win.edge chest.coin_highlight light.core",
    "gold": "trim.metal backdrop.lines headline.foot prize.face chest.coins light.beam",
    "gold_dark": "trim.shade prize.shade chest.coin_shade",
    "gold_deep": "trim.outline headline.edge prize.ornament win.corners",
    "paper": "die.face",
    "paper_dark": "die.edge",
    "ink": "prize.text",
    "safe": "safe.line",
    "safe_dark": "safe.plate",
    "fatal": "fatal.line fatal.lost",
    "fatal_dark": "fatal.plate fatal.shutter",
    "chest": "chest.body stop.ring",
    "chest_dark": "chest.shade stop.rim",
    "amber": "light.warm chest.sheen stop.glow",
    "white": "text.main headline.top win.flare die.highlight token.highlight token.halo light.sparkle",
    "mark": "tag.notice",
}

OLD_COLOURS = {name: roles.split() for name, roles in _ROLES_OF.items()}
"""Setting an old name under [colours] sets all of these roles. If it is used and not set, it means the first."""
