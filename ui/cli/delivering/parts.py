"""Cuts a game into the clips that the editor needs, so that each is in sync from its first frame to its last."""

from studio.common.clip_rates import clip_rate
from studio.journal.reader import JournalReader
from studio.paperwork.as_taped.airings import read_airings
from studio.paperwork.as_taped.timeline import Timeline
from studio.paperwork.editor.package import Part
from studio.paperwork.ledger import TapedGame
from studio.show.public_view import DEFAULT_REVEAL_MS
from ui.cli.delivering.drawing import Drawing
from ui.graphics.clip import Clip
from ui.outputs.export.reel import Reel


def parts_of(game: TapedGame, journal: JournalReader, drawing: Drawing) -> list[Part]:
    """Cuts a game into its parts. One that was counted from another copy has no times here, and so no parts."""
    if game.adoption:
        return []
    timeline = Timeline(read_airings(journal, game.history, DEFAULT_REVEAL_MS))
    per_second = timeline.rate.per_second
    clip = Clip(timeline.views, drawing.timings, times=[float(frame / per_second) for frame in timeline.frames])
    spans = timeline.spans_in_sync(clip.ends)
    parts = []
    for number, (first, end) in enumerate(spans, 1):
        first_label, taped_rate = timeline.label_at(first), timeline.rate_at(first)
        range_flags = [f"--from={first_label}"] if first else []
        if number < len(spans):
            range_flags.append(f"--to={timeline.label_ending_at(end)}")
        rate = clip_rate(drawing.fps, taped_rate.timecode)
        first_frame = rate.frame_nearest(first_label, taped_rate)
        reel = Reel(clip, first / per_second, (end - first) / per_second, rate, first_frame)
        moving_frames = reel.frame_count - sum(map(len, reel.stop_downs()))
        parts.append(Part(game, number, range_flags, reel.timecode_of(0), rate, float(reel.seconds), moving_frames))
    return parts
