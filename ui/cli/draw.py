"""`studio draw`: the process that draws a theme's pictures for another of our programs. People have no use for it."""

import os
import sys

import click


@click.command(hidden=True)
def draw() -> None:
    from ui.graphics.art.drawing import serve_orders

    if sys.platform != "win32":
        os.nice(5)  # A board's frames and the operator's keys come first.
    serve_orders()
