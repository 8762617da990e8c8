"""`studio convert`: the process that converts a video for another of our programs. People have no use for it."""

import click

from studio.common.processes.parent_process import give_way_to_the_show, parent
from ui.cli.shared.telling import progress_bar


@click.command(hidden=True)
def convert() -> None:
    give_way_to_the_show()
    from ui.graphics.video.light_copy import make_light_copy

    video = next(parent().orders)
    parent().end_with_it()
    with progress_bar(video.path.name) as progress:
        make_light_copy(video, progress)
