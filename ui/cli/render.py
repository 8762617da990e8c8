"""`studio render`: a typed game, a taped one or a moment of the gallery, as a still, a clip or its sound."""

from typing import Any

import click

from studio.common.clip_rates import CLIP_RATES
from studio.settings.board_settings import read_size
from studio.show.cards import CARD_KINDS
from ui.cli.rendering.request import Request
from ui.cli.shared import options, qt
from ui.cli.shared.telling import stop_tidily_when_asked


@click.command()
@options.typed_game
@click.option("--out", type=options.PATH, required=True, metavar="FILE", help="A .png, .mov, .mp4 or .wav file.")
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
@click.option(
    "--theme",
    metavar="NAME|DIR",
    help="A shipped theme's name, or a theme folder. With --taped, by default the look that aired.",
)
@click.option("--contestant", default="", help="The name on the board.")
@options.currency
@click.option(
    "--size",
    type=options.Read("WIDTHxHEIGHT", read_size),
    help="Or 720p, 1080p or 2160p. By default, the layout's own.",
)
@click.option(
    "--fps", type=click.Choice(list(CLIP_RATES)), help="By default 29.97, or with --as-taped the show's timecode rate."
)
@click.option("--timecode", help="Of a clip's first frame. By default, 01:00:00:00.")
@click.option("--burn-timecode", is_flag=True, help="Show the timecode in the picture.")
@click.option(
    "--at", type=click.FloatRange(0, 86_400), metavar="SECONDS", help="Take the still this far into the clip."
)
@click.option("--sequence", is_flag=True, help="Write a PNG for each frame, into the new folder --out.")
@click.option("--moment", metavar="NAME", help="A moment of the preview's gallery, in place of GAME.")
@click.option("--gallery", is_flag=True, help="A contact sheet of the whole gallery, in place of GAME.")
@options.show
@click.option("--taped", type=int, metavar="NUMBER", help="A game of the show's live record, in place of GAME.")
@click.option("--card", type=click.Choice(CARD_KINDS), help="With --taped: that game's card, in place of the game.")
@click.option("--as-taped", is_flag=True, help="With --taped: every beat at the timecode at which it was taken.")
@click.option("--from", "from_timecode", metavar="TIMECODE", help="With --as-taped: the first frame.")
@click.option("--to", "to_timecode", metavar="TIMECODE", help="With --as-taped: the frame after the last.")
def render(**flags: Any) -> None:
    """Draw a game to a file, with no window.

    A .png is the board at rest after the moves. A .mov is the whole game, as ProRes 4444 with its sound.
    An .mp4 is an H.264 review copy. A .wav is that sound alone.

    \b
    studio render boardwalk 6 5 --out offer.png
    studio render chest A continue C stop --layout strip --transparent --out game.mov
    studio render --show monday --taped 3 --as-taped --burn-timecode --out review.mp4
    """
    request = Request(**flags)
    request.check()
    from ui.cli.rendering.subject import read_subject

    subject = read_subject(request)
    qt.start_qt(windows=False)
    from ui.cli.rendering.writing import write

    stop_tidily_when_asked()
    write(request, subject)
