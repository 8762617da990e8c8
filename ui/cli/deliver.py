"""`studio deliver`: the editor's package for an episode or a day.

Each clip is drawn by a `studio render` of its own, one at a time. All of them go into a hidden folder, which gets its
name only when the package is whole.
"""

import functools
from pathlib import Path

import click

from studio.common.clip_rates import CLIP_RATES
from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.processes.parent_process import give_way_to_the_show
from studio.common.text import counted
from studio.looks.game_look import GamesLook, look_of_game
from studio.paperwork.audit import open_live_journal
from studio.paperwork.editor.disk_space import DiskSpace, describe_bytes
from studio.paperwork.editor.package import LIST_NAME, MediaFile, Part, list_of_contents, text_files
from studio.paperwork.editor.package_folder import draft_package
from studio.paperwork.editor.selection import select
from studio.settings.board_settings import read_size
from studio.settings.theme_files import find_theme
from ui.cli.delivering.drawing import Drawing, describe_drawings, drawing_in
from ui.cli.delivering.flushing import flushing
from ui.cli.delivering.parts import parts_of
from ui.cli.delivering.render_process import run_render
from ui.cli.shared import options
from ui.cli.shared.telling import progress_bar, stop_tidily_when_asked, tell_refusal, tell_warning
from ui.cli.shared.whole_record import audit_and_compare, lines_about, tell_of_mirror

_USUAL_FORMATS = ("clip", "review", "sound")
_PROGRESS_STEPS = 1000
_WORK_OF_SOUND = 0.02  # as a share of the work of a picture that is as long


@click.command()
@options.show
@click.option("--out", type=options.PATH, metavar="DIR", help="A new or empty folder for the package.")
@click.option("--episode", metavar="NAME", help="Only this episode's games, as the rundown names it.")
@click.option("--day", metavar="YYYY-MM-DD", help="Only the games that began on this day.")
@click.option("--theme", metavar="NAME|DIR", help="By default, the look in which each game aired.")
@options.layout
@options.transparent
@click.option(
    "--size",
    type=options.Read("WIDTHxHEIGHT", read_size),
    help="Or 720p, 1080p or 2160p. By default, the layout's own.",
)
@click.option("--fps", type=click.Choice(list(CLIP_RATES)), help="By default, the rate of the show's timecode.")
@click.option("--key-and-fill", is_flag=True, help="Also write a key and a fill for each game.")
@click.option("--without", type=click.Choice(_USUAL_FORMATS), multiple=True, help="Leave these files out.")
@click.option("--estimate", "only_estimate", is_flag=True, help="Only say how large the package would be.")
def deliver(
    show: Path | None,
    out: Path | None,
    episode: str | None,
    day: str | None,
    theme: str | None,
    layout: str,
    transparent: bool,
    size: str | None,
    fps: str | None,
    key_and_fill: bool,
    without: tuple[str, ...],
    only_estimate: bool,
) -> int:
    """Write the editor's package: each game as it was taped, the markers and the as-run log.

    Each game has a ProRes clip, an H.264 review copy with burnt-in timecode, and a WAV. With neither
    --episode nor --day, every game is delivered. It runs at a low priority, beside the console if
    need be. If another copy is known to have something that this record lacks, it writes nothing and exits 1.
    """
    if episode is not None and day is not None:
        raise Refused("--episode and --day each say what to deliver. Give only one of them.")
    if out is None and not only_estimate:
        raise Refused("The package needs a folder. Give a new one with --out, or ask for its size with --estimate.")
    give_way_to_the_show()
    stop_tidily_when_asked()
    folder = options.show_folder(show)
    chosen = None if theme is None else GamesLook(found := find_theme(theme), found.resolve().name)
    draw = functools.cache(lambda look: drawing_in(look, layout, transparent, size, fps))
    with open_live_journal(folder) as journal:
        ledger, comparison = audit_and_compare(folder, journal)
        if comparison.doubts:
            tell_of_mirror(comparison)
            tell_refusal(" ".join(["No package was written.", *lines_about(comparison.doubts)]))
            return 1
        selection = select(ledger, episode, day)
        drawings: dict[int, Drawing] = {}
        parts: list[Part] = []
        with progress_bar("Cutting the games") as progress:
            for game in selection.games:
                number = game.history.number
                drawings[number] = draw(chosen or look_of_game(folder, journal, number, layout))
                parts += parts_of(game, journal, drawings[number])
                progress(len(drawings), len(selection.games))
    formats = [name for name in _USUAL_FORMATS if name not in without] + (["fill", "key"] if key_and_fill else [])
    files = [MediaFile(part, name) for part in parts for name in formats]
    estimate = sum(file.estimate_bytes(drawings[file.part.game.history.number].pixels) for file in files)
    games = f"{counted(len(selection.games), 'game')} of {selection.title}"
    if only_estimate or out is None:
        tell_of_mirror(comparison)
        click.echo(f"{games}: about {describe_bytes(estimate)}")
        return 0

    out = out.resolve()
    try:
        with draft_package(out) as draft:
            disk = DiskSpace(out, folder)
            disk.check_room_for(estimate)
            _render_all(files, folder, drawings, draft, disk)
            contents = list_of_contents(ledger, selection, files, describe_drawings(drawings), comparison)
            for name, text in (*text_files(ledger, selection, comparison), (LIST_NAME, contents)):
                save_text(draft / name, text)
            written = sum(path.stat().st_size for path in draft.rglob("*"))
    except OSError as error:
        raise Refused(f"{out} cannot be written: {error.strerror}. Check the disk, or choose another place.") from None
    tell_of_mirror(comparison)
    click.echo(f"{games}, {describe_bytes(written)}, written to {out}")
    for game in selection.games:
        if game.adoption:
            tell_warning(f"Game {game.history.number} has no clips, because it was counted from another copy.")
    return 0


def _render_all(files: list[MediaFile], show: Path, drawings: dict[int, Drawing], draft: Path, disk: DiskSpace) -> None:
    works = [max(1, file.part.moving_frames) * (_WORK_OF_SOUND if file.format == "sound" else 1) for file in files]
    warnings: set[str] = set()
    work_done, work, all_work = 0.0, 0.0, sum(works)

    def warn_once(text: str) -> None:
        if text not in warnings:
            warnings.add(text)
            tell_warning(text)

    def watch(fraction: float) -> None:
        disk.check_not_full()
        if steps := round(_PROGRESS_STEPS * (work_done + fraction * work) / all_work):  # Until then, the bar is busy.
            progress(steps, _PROGRESS_STEPS)

    with progress_bar("The editor's package") as progress, flushing() as flush:
        for file, work in zip(files, works, strict=True):
            number = file.part.game.history.number
            game = [f"--show={show}", f"--taped={number}", "--as-taped", *file.part.range_flags]
            run_render([*game, *drawings[number].flags_for(file.format)], draft / file.name, watch, warn_once)
            flush(draft / file.name)
            work_done += work
