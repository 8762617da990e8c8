"""Names the pictures of Community Chest: the hall, the casket, what it stands on and the treasure."""

import caskets
import treasure
import vault_hall


def pictures() -> dict[str, str]:
    return {
        "backdrop-chest": vault_hall.hall(3840, 1080, 490),
        "tall/backdrop-chest": vault_hall.hall(1080, 1920, 640),
        "chest-body": caskets.body(),
        "chest-lid": caskets.lid(),
        "chest-lid-open": caskets.open_lid(),
        "chest-salver": caskets.salver(),
        "chest-niche": caskets.niche(),
        "chest-plaque": caskets.plaque(),
        "chest-shelf": caskets.shelf(),
        "chest-coins": treasure.coins(),
        "chest-pile": treasure.pile(),
        "chest-gold": treasure.heap(),
        "chest-hoard": treasure.hoard(),
        "chest-jewels": treasure.jewels(),
    }
