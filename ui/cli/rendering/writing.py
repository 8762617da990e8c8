"""Loads the theme, lays the subject of `studio render` out in time, and writes the file."""

from fractions import Fraction
from typing import TYPE_CHECKING

from studio.common.clip_rates import clip_rate
from studio.common.errors import Refused
from studio.common.money import DOLLARS
from studio.common.timecode import DEFAULT_RATE, read_timecode
from ui.cli.rendering.request import Request
from ui.cli.rendering.subject import Subject
from ui.cli.shared.telling import progress_bar, tell_warning
from ui.graphics.clip import Clip, cleared, in_currency, views_of
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.graphics.renderer import Renderer, size_named
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.model import Timings
from ui.outputs.export.pictures import export_sequence, export_sheet, export_still
from ui.outputs.export.reel import Reel
from ui.outputs.keying import VideoSignal, read_background
from ui.outputs.signal_renderer import SignalRenderer

if TYPE_CHECKING:
    from studio.paperwork.as_taped.timeline import Timeline

_DEFAULT_TIMECODE = "01:00:00:00"
_MAX_HOURS = 6  # A WAV file holds little more.


def write(request: Request, subject: Subject) -> None:
    renderer = _renderer_for(request, subject)
    out = request.out
    if request.gallery:
        with progress_bar(out.name) as progress:
            export_sheet(renderer, out, progress, subject.name, request.currency)
        return
    if subject.timeline:
        reel = _reel_as_taped(request, subject.timeline, renderer.timings)
    else:
        reel = _reel_at_its_own_pace(request, subject, renderer.timings)
    with progress_bar(out.name) as progress:
        if request.kind == ".png":
            seconds = reel.seconds if request.at is None else request.at
            export_still(renderer, reel.clip, float(reel.start + seconds), out)
        elif request.kind == "sequence":
            export_sequence(renderer, reel, out, progress)
        else:
            from ui.outputs.export.movie import export_movie  # PyAV is slow to load, and a still does not need it.
            from ui.outputs.export.sound import export_sound

            if request.kind == ".wav":
                export_sound(renderer.loaded_theme.theme, reel, out, progress)
            else:
                export_movie(renderer, reel, out, progress)


def _renderer_for(request: Request, subject: Subject) -> Renderer:
    loaded_theme = LoadedTheme(subject.theme)
    lettering = loaded_theme.lettering
    currency = request.currency or (subject.steps[0].currency if subject.steps else DOLLARS)
    missing = lettering.warning_of_missing_letters(subject.name), lettering.warning_of_missing_sign(currency)
    for warning in (*loaded_theme.warnings, *missing):
        if warning:
            tell_warning(warning)
    signal = VideoSignal(request.video_signal)
    transparent = request.transparent or request.over is not None or signal is VideoSignal.KEY
    size = size_named(request.size, loaded_theme.theme.layout(request.layout))
    renderer = Renderer(loaded_theme, Framing(request.layout, transparent), size)
    if request.over is not None or signal is not VideoSignal.COMPOSITE:
        return SignalRenderer(renderer, signal, None if request.over is None else read_background(request.over))
    if transparent and request.kind == ".mp4":
        tell_warning("An .mp4 has no alpha, so the graphics are over black. For alpha, write a .mov.")
    return renderer


def _reel_at_its_own_pace(request: Request, subject: Subject, timings: Timings) -> Reel:
    if request.moment:
        clip = find_gallery_item(request.moment).played_by(subject.name).in_currency(request.currency).clip(timings)
    else:
        views = in_currency(views_of(subject.steps, subject.name), request.currency)
        if taped_game := subject.taped_game:
            views = taped_game.views_of_card(request.card) if request.card else taped_game.with_contestant(views)
        ends = request.kind != ".png" and views[-1]["phase"] == "over"
        clip = Clip([*views, cleared(views[-1])] if ends else views, timings)
    rate = clip_rate(request.fps, DEFAULT_RATE)
    timecode = read_timecode(_DEFAULT_TIMECODE if request.timecode is None else request.timecode, rate.timecode)
    return Reel(clip, Fraction(0), Fraction(clip.length), rate, rate.frame_of(timecode), request.burn_timecode)


def _reel_as_taped(request: Request, timeline: "Timeline", timings: Timings) -> Reel:
    per_second = timeline.rate.per_second
    clip = Clip(timeline.views, timings, times=[float(frame / per_second) for frame in timeline.frames])
    first, end = timeline.choose_range(request.from_timecode, request.to_timecode, clip.ends)
    seconds = (end - first) / per_second
    if seconds > _MAX_HOURS * 3600:
        raise Refused(f"That clip would last over {_MAX_HOURS} hours. Render it in parts, with --from and --to.")
    for warning in timeline.warnings(first, end, is_whole=request.to_timecode is None):
        tell_warning(warning)
    taped_rate = timeline.rate_at(first)
    rate = clip_rate(request.fps, taped_rate.timecode)
    first_label = rate.frame_nearest(timeline.label_at(first), taped_rate)
    return Reel(clip, first / per_second, seconds, rate, first_label, request.burn_timecode)
