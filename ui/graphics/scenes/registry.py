"""The scene of each game. A game in `SCENES` is drawn with the elements that all games share, and with its own."""

from ui.graphics.scenes.boardwalk.scene import BOARDWALK_SCENE
from ui.graphics.scenes.chest.scene import CHEST_SCENE
from ui.graphics.scenes.shared.scene import Scene as Scene

SCENES = {"boardwalk": BOARDWALK_SCENE, "chest": CHEST_SCENE}
