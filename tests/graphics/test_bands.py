"""A very large change, painted in bands on two threads."""

import pytest
from PySide6.QtGui import QColor, QPainter, QRegion

from tests.pictures import FULL
from ui.graphics.art.images import blank
from ui.graphics.engine import bands
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.planner import PreparedFrame
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.renderer import Renderer

SIZE = (2560, 1442)


@pytest.mark.parametrize("shift", [0, 7], ids=["in bands", "by a painter that is not at the corner"])
def test_a_large_change_has_the_pixels_that_one_painter_gives(loaded_theme, shift):
    glow, spark = Art("glow", 400, 300, "gold"), Art("spark", 64, 64)
    draws = [Draw(glow, 960, 540, 1, 1, 0, 0.5), Draw(glow, 500.5, 700, 2, 3, 30, 1)]
    draws += [Draw(spark, 1500, y, 1, 1, 0, 1) for y in range(0, 1080, 50)]
    plan = Renderer(loaded_theme, FULL, SIZE).planner.plan_next(PreparedFrame(), draws)
    region = QRegion(0, 0, *SIZE) - QRegion(1200, 600, 90, 300)
    background = QColor("navy")
    shared, alone = blank(*SIZE), blank(*SIZE)
    with QPainter(shared) as painter, QPainter(alone) as only_painter:
        for each in (painter, only_painter):
            each.setViewport(shift, 0, *SIZE)
            each.setClipRegion(region)
        bands.paint_change(painter, plan, region, background)
        plan.paint(only_painter, background)
    assert shared == alone
