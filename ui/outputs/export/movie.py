"""Writes a reel as ProRes 4444 in a .mov, or as H.264 in an .mp4. Both are Rec. 709, with timecode and sound."""

from contextlib import closing
from pathlib import Path

import av

from studio.common.errors import Refused
from ui.graphics.renderer import Renderer
from ui.outputs.export.drafts import Progress, exporting_to
from ui.outputs.export.frames import runs_of_frames
from ui.outputs.export.h264_track import H264Track
from ui.outputs.export.prores_track import ProResTrack
from ui.outputs.export.reel import Reel
from ui.outputs.export.shared_frames import share_frames


def export_movie(renderer: Renderer, reel: Reel, path: Path, progress: Progress) -> None:
    is_h264 = path.suffix.lower() == ".mp4"
    rows = 4 if reel.rate.interlaced else 2
    if is_h264 and (renderer.width % 2 or renderer.height % rows):
        raise Refused(f"This .mp4 needs an even width, and a height that divides by {rows}. Give such a --size.")
    with exporting_to(path) as draft:
        with (
            av.open(str(draft), "w", format="mp4" if is_h264 else "mov") as movie,
            closing((H264Track if is_h264 else ProResTrack)(movie, renderer, reel)) as track,
        ):
            for run in runs_of_frames(renderer, reel, progress):
                track.add(run)
            track.finish()
        if not is_h264 and reel.stop_downs():
            share_frames(draft)
