"""Paints the same frames on the CPU and with OpenGL: `python -m tests.gpu.both_painters KIND JOB [ARGUMENT...]`.

It prints what it finds as JSON. It is a program because the tests' own Qt has no OpenGL.
"""

import gc
import json
import sys
from pathlib import Path

import numpy as np
from PySide6.QtGui import QColor, QImage, QTransform

from studio.settings.board_settings import SHIPPED_LAYOUTS
from tests.gpu.headless import start_qt_with_opengl
from tests.support import PATIENCE, played
from ui.graphics.engine.planner import PreparedFrame
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.video.deferred import DeferredFrame
from ui.outputs.gpu.painter import open_canvas
from ui.outputs.gpu.uploader import Uploader
from ui.outputs.keying import VideoSignal, fill_of, key_of, read_background, signal_of, straight_fill_of
from ui.outputs.pane import Feed

HEIGHT = 108
LEVELS = 8  # Pixels that are no further apart than this count as the same.
BLACK, GREEN = QColor("black"), QColor("#00b140")
SHARES_OF_AN_ANIMATION = (0.4, 1)
MOST_TEXTURES = 5000


def levels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3].astype(np.int16)


def share_differing(one, other, weights=1):
    return float((abs(levels_of(one) - levels_of(other)) * weights > LEVELS).any(axis=1).mean())


def where_comparable(renderer, frame):
    """Leaves out each image that is only moved, to between two pixels. The CPU snaps it to one, and OpenGL does not."""
    counted = np.ones((renderer.height, renderer.width), bool)
    for layer in frame.layers:
        if layer.transform and layer.transform.type() == QTransform.TransformationType.TxTranslate:
            left, top, right, bottom = (max(0, edge) for edge in layer.edges)
            counted[top:bottom, left:right] = False
    return counted.reshape(-1, 1)


def differences(canvas, picture, is_keyed, counted=True):
    """For each feed, the share of its pixels in which the canvas differs from the CPU's picture."""
    found = {"picture": share_differing(canvas.image(Feed.PICTURE, BLACK), fill_of(picture), counted)}
    if is_keyed:
        key = key_of(picture)
        chroma = signal_of(picture, VideoSignal.COMPOSITE, read_background(GREEN.name()))
        # A straight fill magnifies the rounding of what is faint, so it is weighed by its key, as a mixer weighs it.
        straight = canvas.image(Feed.STRAIGHT_FILL, BLACK)
        found["key"] = share_differing(canvas.image(Feed.KEY, BLACK), key, counted)
        found["chroma"] = share_differing(canvas.image(Feed.PICTURE, GREEN), chroma, counted)
        found["straight"] = share_differing(straight, straight_fill_of(picture), counted * levels_of(key) / 255)
    return found


def frame_of(renderer, moment):
    plan = renderer.planner.plan_next(PreparedFrame(), renderer.draw_list(moment))
    return renderer.planner.make_due(PreparedFrame(), plan).after


def galleries(canvas):
    loaded_theme = LoadedTheme()
    return {layout: gallery(canvas, loaded_theme, layout) for layout in SHIPPED_LAYOUTS}


def gallery(canvas, loaded_theme, layout):
    """Each item in mid-animation and at rest, and keyed. The CPU repaints only what has changed since the last."""
    full = Renderer(loaded_theme, Framing(layout), HEIGHT)
    keyed = Renderer(loaded_theme, Framing(layout, True), HEIGHT, full.sprites)
    found = {}
    for item in gallery_items():
        clip = item.clip(full.timings)
        start, end = clip.starts[-1], clip.rests[-1]
        samples = [(full, start + share * (end - start)) for share in SHARES_OF_AN_ANIMATION]
        for renderer, time in [*samples, (keyed, item.poster_time(clip))]:
            moment = clip.moment(time)
            frame = frame_of(renderer, moment)
            canvas.paint_frame(renderer, frame)
            counted = where_comparable(renderer, frame)
            found["least share compared"] = min(found.get("least share compared", 1), float(counted.mean()))
            for feed, share in differences(canvas, renderer.picture(moment), renderer is keyed, counted).items():
                found[f"{item.name} at {time:.2f}, {feed}{', keyed' * (renderer is keyed)}"] = share
    return found


def one_sprite_missing(canvas):
    renderer = Renderer(LoadedTheme(), Framing("strip", True), HEIGHT)
    moment = Moment(read_state(played("boardwalk", "6 5")))
    frame = frame_of(renderer, moment)
    solid = [layer for layer in frame.layers if layer.opacity == 1]
    largest = max(solid, key=lambda layer: layer.image.sizeInBytes())
    canvas.paint_frame(renderer, frame._replace(layers=[layer for layer in frame.layers if layer is not largest]))
    return differences(canvas, renderer.picture(moment), is_keyed=True)


def videos(canvas, *themes):
    """Each theme's videos at their own size, enlarged, and cropped. Then the CPU finishes what was left to the GPU."""
    found = {}
    for theme in map(Path, themes):
        loaded_theme = LoadedTheme(theme)
        is_keyed = "backdrop" not in loaded_theme.theme.videos
        for size in ((192, 108), (288, 162), (192, 144)):
            cpu, gpu = (Renderer(loaded_theme, Framing("strip" if is_keyed else "full", is_keyed), size) for _ in "12")
            gpu.sprites.videos.deferral.begin()
            item = find_gallery_item("boardwalk-loss")
            clip = item.clip(cpu.timings)
            moments = [moment for moment in clip.moments(0.1) if frame_has_video(cpu, moment)]
            for index, moment in enumerate(moments[:: len(moments) // 2]):
                frame = frame_of(gpu, moment)
                canvas.paint_frame(gpu, frame)
                found[f"{theme.name} at {size}, {index}"] = {
                    "deferred": any(isinstance(layer.image, DeferredFrame) for layer in frame.layers),
                    "differing": max(differences(canvas, cpu.picture(moment), is_keyed).values()),
                }
            gpu.sprites.videos.deferral.end()
            finished = share_differing(gpu.picture(moment), cpu.image)
            found[f"{theme.name} at {size}, finished"] = {"deferred": True, "differing": finished}
    return found


def frame_has_video(renderer, moment):
    return bool(renderer.planner.plan_next(PreparedFrame(), renderer.draw_list(moment)).after.video_indexes)


def textures(canvas):
    """Counts the textures as a frame's sprites are uploaded, painted and dropped."""

    def count():
        canvas.context.make_current()
        return sum(map(bool, map(canvas.context.functions().glIsTexture, range(1, MOST_TEXTURES))))

    renderer = Renderer(LoadedTheme(), Framing(), HEIGHT)
    moment = Moment(read_state(played("boardwalk", "6 5")))
    found = {"before": count()}
    frame = frame_of(renderer, moment)
    Uploader(canvas).work(renderer.sprites, PATIENCE)
    found["uploaded"] = count()
    canvas.paint_frame(renderer, frame)
    found["painted"] = count()
    del renderer, frame
    gc.collect()
    return found | {"dropped": count()}


if __name__ == "__main__":
    kind, job, *arguments = sys.argv[1:]
    start_qt_with_opengl(kind)
    print(json.dumps(globals()[job](open_canvas(takes_software=True), *arguments)))
