"""Works out every colour of a theme.

A role has the first of these that there is: its own key under [roles], an old name under [colours], the colour that
[brand] derives, and the default's.
"""

import re
from collections.abc import Mapping
from typing import Any

from studio.common.errors import Refused, quoted, suggest
from ui.graphics.theme.brand import derived_roles
from ui.graphics.theme.model import Design
from ui.graphics.theme.old_colours import OLD_COLOURS
from ui.graphics.theme.roles import ROLE_GROUPS, ROLES


def is_hex(value: str) -> bool:
    return re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", value) is not None


def roles_set_by(own: Mapping[str, Any]) -> dict[str, str]:
    """Gives the roles that the tables of a theme.toml set, by their own keys or by old names."""
    by_old_names = {
        role: colour for name, colour in own.get("colours", {}).items() for role in OLD_COLOURS.get(name, ())
    }
    return by_old_names | _flat(own.get("roles", {}))


def refuse_misplaced_roles(own: Mapping[str, Any]) -> None:
    """Explains the slips that the model's own checks would only call the wrong kind of value."""
    colours, roles = (table if isinstance(table := own.get(key), dict) else {} for key in ("colours", "roles"))
    for name, value in colours.items():
        if name in ROLES or (name in ROLE_GROUPS and isinstance(value, dict)):
            raise Refused(f"colours.{name}: that is a role. Move it under [roles].")
    for name, value in roles.items():
        if name in ROLES:
            raise Refused(f"roles.{name}: write a role's name without quotes.")
        if not isinstance(value, dict):
            raise Refused(f"roles.{name}: no such role. A role has a group, as in die.pips. {suggest(name, ROLES)}")


def palette_of(design: Design, own: Mapping[str, Any]) -> dict[str, str]:
    """Checks a theme's colours, and gives each by its name: the roles, the old names and any names of its own.

    `design` has been laid over the default's, and `own` is what the theme itself says.
    """
    roles = _flat(design.roles)
    for role in roles:
        if role not in ROLES:
            raise Refused(f"roles.{role}: no such role. {suggest(role, ROLES)}")
    tables = {"brand": dict(design.brand or {}), "roles": roles, "colours": design.colours}
    for table, colours in tables.items():
        for name, value in colours.items():
            if not is_hex(value):
                raise Refused(f'{table}.{name}: {quoted(value)} is not a colour. Write it as "#rrggbb".')
    roles |= derived_roles(design.brand) if design.brand else {}
    roles |= roles_set_by(own)
    return roles | {name: roles[first] for name, (first, *_) in OLD_COLOURS.items()} | design.colours


def _flat(groups: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
    return {f"{group}.{name}": colour for group, colours in groups.items() for name, colour in colours.items()}
