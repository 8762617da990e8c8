"""The backdrop and its shade, painted as one image while neither changes."""

from tests.pictures import FULL, differing
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.planner import PreparedFrame
from ui.graphics.engine.sprite_kinds import Art, Cover
from ui.graphics.renderer import Renderer

SIZE = (192, 108)
FRAMES = 20


def room(shade, glow):
    return [
        Draw(Cover("backdrop-chest", *SIZE), 0, 0, 1, 1, 0, 1),
        Draw(Cover("shade", *SIZE), 0, 0, 1, 1, 0, shade),
        Draw(Art("glow", 1400, 1000, "gold"), 960, 540, 1, 1, 0, glow),
    ]


def test_a_steady_shade_is_flattened_and_every_frame_is_as_if_painted_alone(loaded_theme):
    running = Renderer(loaded_theme, FULL, SIZE)
    shown, images_painted = PreparedFrame(), []
    for shade in (0.75, 0.5):
        for frame in range(FRAMES):
            draws = room(shade, 1 - frame / 32)
            plan = running.planner.plan_next(shown, draws)
            running.paint_plan(plan)
            shown = plan.after
            alone = Renderer(loaded_theme, FULL, SIZE, running.sprites)
            alone.paint_draws(draws)
            assert differing(running.image, alone.image) == 0
            images_painted.append(len(plan.images))
    assert [images_painted[index] for index in (0, FRAMES - 1, FRAMES, -1)] == [2, 1, 2, 1]
