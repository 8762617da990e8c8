"""`studio render`: a typed game or a moment of the gallery, as a still, a clip or a PNG sequence."""

import math
import signal
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.games.game import Game, play_through
from studio.games.interface import Loading
from studio.games.registry import require_game
from studio.games.rule_files import load_rules
from studio.settings.board_settings import RATES, read_size
from studio.show.booking import MAX_CONTESTANT
from studio.show.cards import CARD_KINDS
from ui.cli import options, qt
from ui.cli.telling import is_child, progress_bar, tell_warning


@click.command()
@options.typed_game
@click.option("--out", type=options.PATH, required=True, metavar="FILE", help="A .png, .mov or .wav file.")
@options.layout
@options.transparent
@click.option(
    "--signal",
    "video_signal",
    type=click.Choice(["composite", "fill", "key"], case_sensitive=False),
    default="composite",
    help="The fill or the key that a switcher would get. The key leaves the backdrop out.",
)
@click.option("--over", metavar="COLOUR|FILE", help='Put the graphics over a colour, such as "#00b140", or a still.')
@options.theme
@click.option("--contestant", default="", help="The name on the board.")
@click.option(
    "--size",
    type=options.Read("WIDTHxHEIGHT", read_size),
    help="Or 720p, 1080p or 2160p. By default, the layout's own.",
)
@click.option("--fps", type=click.Choice(list(RATES)), default="29.97", show_default=True)
@click.option("--timecode", default="01:00:00:00", show_default=True, help="Of a .mov's first frame.")
@click.option(
    "--at", type=click.FloatRange(0, 86_400), metavar="SECONDS", help="Take the still this far into the clip."
)
@click.option("--sequence", is_flag=True, help="Write a PNG for each frame, into the new folder --out.")
@click.option("--moment", metavar="NAME", help="A moment of the preview's gallery, in place of GAME.")
@click.option("--gallery", is_flag=True, help="A contact sheet of the whole gallery, in place of GAME.")
@options.show
@click.option("--taped", type=int, metavar="NUMBER", help="A game of the show's live record, in place of GAME.")
@click.option("--card", type=click.Choice(CARD_KINDS), help="With --taped: that game's card, in place of the game.")
def render(
    game: str | None,
    moves: tuple[str, ...],
    loading: Loading | None,
    rules: Path | None,
    out: Path,
    layout: str,
    transparent: bool,
    video_signal: str,
    over: str | None,
    theme: str,
    contestant: str,
    size: str | None,
    fps: str,
    timecode: str,
    at: float | None,
    sequence: bool,
    moment: str | None,
    gallery: bool,
    show: Path | None,
    taped: int | None,
    card: str | None,
) -> None:
    """Draw a game to a file, with no window.

    A .png is the board at rest after the moves. A .mov is the whole game, as ProRes 4444 with its sound.
    A .wav is that sound alone.

    \b
    studio render boardwalk 6 5 --out offer.png
    studio render chest A continue C stop --layout strip --transparent --out game.mov
    """
    kind = "sequence" if sequence else out.suffix.lower()
    must_be_a_still = gallery or at is not None
    if kind not in ((".png",) if must_be_a_still else ("sequence", ".png", ".mov", ".wav")):
        cure = (
            "Name a .png file."
            if must_be_a_still
            else "Name a .png or a .mov, a .wav for the sound, or add --sequence."
        )
        raise Refused(f"--out: {out.name} is not a kind of file that this can be written as. {cure}")
    if [game is not None, moment is not None, taped is not None, gallery].count(True) > 1:
        raise Refused("GAME, --taped, --moment and --gallery each say what to draw. Give only one of them.")
    if over is not None and video_signal != "composite":
        raise Refused(f"--over: the {video_signal} has nothing behind it. Leave out --over or --signal.")
    if (loading or rules) and (moment or gallery or taped is not None):
        raise Refused("--loading and --rules are for a typed GAME. Leave them out, or type the game.")
    transparent = transparent or over is not None or video_signal == "key"
    if at is not None and math.isnan(at):
        raise Refused("--at: that is not a time. Give a number of seconds.")
    if card and taped is None:
        raise Refused("--card draws from the record. Add --taped and the number of a game.")
    name = one_line(contestant, "--contestant", MAX_CONTESTANT)
    steps: list[Game] = []
    if taped is not None:  # Only this needs the journal, so only this loads it.
        from ui.cli.taped_game import read_taped_game

        taped_game = read_taped_game(options.show_folder(show), taped, name)
        steps = [beat.game for beat in taped_game.history.standing_beats]
        name = taped_game.history.booking.contestant
    elif not (moment or gallery):
        steps = list(play_through(load_rules(require_game(game), rules), loading or (), moves))

    qt.start_qt(windows=False)
    from ui.graphics.clip import Clip, cleared, views_of
    from ui.graphics.engine.sprites import LoadedTheme
    from ui.graphics.gallery import find_gallery_item
    from ui.graphics.renderer import Renderer, size_named
    from ui.graphics.scenes.compose import Framing
    from ui.graphics.theme.reading import find_theme
    from ui.outputs import export
    from ui.outputs.keying import VideoSignal, read_background
    from ui.outputs.signal_renderer import SignalRenderer

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the unfinished file is removed
    if is_child():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        qt.end_with_parent()
    loaded_theme = LoadedTheme(find_theme(theme))
    for warning in (*loaded_theme.warnings, loaded_theme.lettering.warning_of_missing_letters(name)):
        if warning:
            tell_warning(warning)
    renderer = Renderer(loaded_theme, Framing(layout, transparent), size_named(size, loaded_theme.theme.layout(layout)))
    if over is not None or video_signal != "composite":
        renderer = SignalRenderer(renderer, VideoSignal(video_signal), None if over is None else read_background(over))
    with progress_bar(out.name) as progress:
        if gallery:
            export.export_sheet(renderer, out, progress, name)
            return
        if moment:
            clip = find_gallery_item(moment).played_by(name).clip(renderer.timings)
        else:
            views = views_of(steps, name)
            if taped is not None:
                views = taped_game.views_of_card(card) if card else taped_game.with_contestant(views)
            ends = kind != ".png" and views[-1]["phase"] == "over"
            clip = Clip([*views, cleared(views[-1])] if ends else views, renderer.timings)
        if kind == ".png":
            export.export_still(renderer, clip, clip.length if at is None else at, out)
        elif kind == ".wav":
            export.export_sound(loaded_theme.theme, clip, out, progress)
        elif kind == ".mov":
            export.export_movie(renderer, clip, fps, timecode, out, progress)
        else:
            export.export_sequence(renderer, clip, fps, out, progress)
