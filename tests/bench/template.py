"""Writes games as the HTML template that a studio would build: an image for each sprite, moved by CSS transforms.

The page is given every advantage. Its sprites are ready-made PNGs, its motion is worked out beforehand, and in each
frame it touches only the elements that have changed.
"""

import json
import math
from collections import Counter
from pathlib import Path

from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.playhead import Playhead
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state

FPS = 60_000 / 1001


def style_of(draw, baked):
    """The CSS transform and opacity that put a sprite's image where the board would."""
    cos, sin = math.cos(math.radians(draw.rotation)), math.sin(math.radians(draw.rotation))
    a, b = cos * draw.scale_x, sin * draw.scale_x
    c, d = cos * draw.shear - sin * draw.scale_y, sin * draw.shear + cos * draw.scale_y
    x, y = draw.x + a * baked.left + c * baked.top, draw.y + b * baked.left + d * baked.top
    return f"matrix({a:.5f},{b:.5f},{c:.5f},{d:.5f},{x:.2f},{y:.2f})", draw.opacity


def moments_of(beats, timings):
    playhead, frame = Playhead(), 0
    for view, seconds in beats:
        playhead.show(read_state(view), frame / FPS, timings)
        for _ in range(round(seconds * FPS)):
            frame += 1
            yield playhead.moment(frame / FPS, timings)


def write_template(folder, beats):
    """`beats` has each state and how long it is shown. Returns the page, and the board's picture of its last frame."""
    renderer = Renderer(LoadedTheme(), Framing())
    files, elements, styles, order, frames = {}, {}, {}, [], []
    for moment in moments_of(beats, renderer.timings):
        uses, new_order, changes = Counter(), [], []
        for draw in renderer.draw_list(moment):
            baked = renderer.sprites[draw.sprite]
            if draw.sprite not in files:
                files[draw.sprite] = f"{len(files)}.png"
                baked.image.save(str(folder / files[draw.sprite]), quality=90)
            uses[draw.sprite] += 1
            element = elements.setdefault((files[draw.sprite], uses[draw.sprite]), len(elements))
            new_order.append(element)
            style = style_of(draw, baked)
            if styles.get(element) != style:
                styles[element] = style
                changes.append((element, *style))
        frames.append({"changes": changes} if new_order == order else {"changes": changes, "order": new_order})
        order = new_order
    motion = {"fps": FPS, "sources": [file for file, _ in elements], "frames": frames}
    (folder / "motion.js").write_text(f"const motion = {json.dumps(motion)};")
    page = folder / "template.html"
    page.write_text(Path(__file__).with_name("template.html").read_text())
    return page, renderer.picture(moment)
