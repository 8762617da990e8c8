"""A clip's frames are put together from the slices that have changed, and must be the encoder's own."""

import os
from fractions import Fraction

import av
import pytest
from PySide6.QtGui import QImage

from studio.common.clip_rates import clip_rate
from tests.support import steps
from ui.graphics.art.images import blank
from ui.graphics.clip import Clip, views_of
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.outputs.export.encoding import ColourConverter
from ui.outputs.export.frames import runs_of_frames
from ui.outputs.export.movie import export_movie
from ui.outputs.export.prores_slices import PRORES
from ui.outputs.export.reel import Reel
from ui.outputs.export.tiles import TileGrid

SIZE = (364, 206)  # A row has slices of all four widths, and neither side is a whole number of macroblocks.


def ignore(done, total):
    pass


def a_throw(renderer, fps):
    clip = Clip(views_of(steps("boardwalk", "6")[:2]), renderer.timings, from_rest=True, times=[0, 0.1])
    return Reel(clip, Fraction(0), Fraction(2, 5), clip_rate(fps, "25"), 0)


def encoded_whole(renderer, reel):
    codec = av.CodecContext.create(PRORES.codec, "w")
    PRORES.set_up(codec, *SIZE, reel.rate)
    converter = ColourConverter(*SIZE, PRORES.pixel_format, reel.rate.interlaced)
    frames = []
    for image, _ in runs_of_frames(renderer, reel, ignore):
        straight = image and converter.convert(image.convertToFormat(QImage.Format.Format_ARGB32))
        frames.append(bytes(codec.encode(straight)[0]) if straight else frames[-1])
    return frames


@pytest.mark.parametrize(("fps", "transparent"), [("25", False), ("50i", True)])
def test_each_frame_is_what_the_encoder_makes_of_the_whole_picture(tmp_path, loaded_theme, fps, transparent):
    renderer = Renderer(loaded_theme, Framing("full", transparent), SIZE)
    reel = a_throw(renderer, fps)
    export_movie(renderer, reel, tmp_path / "a.mov", ignore)
    with av.open(str(tmp_path / "a.mov")) as movie:
        written = [bytes(packet) for packet in movie.demux(video=0) if packet.size]
    assert len(set(written)) > 5
    assert written == encoded_whole(renderer, reel)


def test_a_clip_is_the_same_however_many_cores_there_are(tmp_path, loaded_theme, monkeypatch):
    renderer = Renderer(loaded_theme, Framing("full"), SIZE)
    paths = {cores: tmp_path / f"{cores}.mov" for cores in (1, 5)}
    for cores, path in paths.items():
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        export_movie(renderer, a_throw(renderer, "25"), path, ignore)
    assert paths[1].read_bytes() == paths[5].read_bytes()


def test_only_the_tile_with_a_changed_pixel_is_encoded_again(qapp):
    grid, image = TileGrid(*SIZE, fields=1), blank(*SIZE)
    assert sum(len(tiles.numbers) for tiles in grid.changes_in(image)) == 5 * 13
    image.setPixel(363, 16, 0x01000000)
    assert [number for tiles in grid.changes_in(image) for number in tiles.numbers] == [9]
