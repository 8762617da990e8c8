"""`studio convert`: the process that converts a video for another of our programs. People have no use for it."""

import pickle
import signal
import sys

import click

from studio.common.processes.child_process import give_way_to_the_show
from ui.cli.shared import qt
from ui.cli.shared.telling import progress_bar


@click.command(hidden=True)
def convert() -> None:
    give_way_to_the_show()
    from ui.graphics.video.light_copy import make_light_copy

    video = pickle.load(sys.stdin.buffer)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # so that the unfinished copy is removed
    qt.end_with_parent()
    with progress_bar(video.path.name) as progress:
        make_light_copy(video, progress)
