"""Makes the default theme's art for Community Chest, and writes it to ../art/.

    .venv/bin/python assets/themes/default/drawings/make_vault_art.py

Every run gives the same files.
"""

import caskets
import treasure
import vault_hall
from svg_shapes import THEME

ART = {
    "backdrop-chest": lambda: vault_hall.hall(3840, 1080, 490),
    "tall/backdrop-chest": lambda: vault_hall.hall(1080, 1920, 640),
    "chest-body": caskets.body,
    "chest-lid": caskets.lid,
    "chest-lid-open": caskets.open_lid,
    "chest-salver": caskets.salver,
    "chest-niche": caskets.niche,
    "chest-plaque": caskets.plaque,
    "chest-shelf": caskets.shelf,
    "chest-coins": treasure.coins,
    "chest-pile": treasure.pile,
    "chest-gold": treasure.heap,
    "chest-hoard": treasure.hoard,
    "chest-jewels": treasure.jewels,
}

if __name__ == "__main__":
    for name, draw in ART.items():
        path = THEME / "art" / f"{name}.svg"
        path.parent.mkdir(exist_ok=True)
        path.write_text(draw(), "utf-8")
