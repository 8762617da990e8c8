"""Real processes, and a real X server for their windows. A missing tool fails the test."""

import contextlib
import os
import re
import subprocess

import pytest

from studio.osc.transport.network import read_address
from tests.support import ANY_PORT, PATIENCE, STUDIO, free_address


def stop(process):
    with process:
        process.terminate()
        process.stdout.close()
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()


@pytest.fixture
def spawn():
    started = []

    def start(*command, **options):
        started.append(subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8", **options))
        return started[-1]

    yield start
    with contextlib.ExitStack() as stack:
        for process in started:
            stack.callback(stop, process)


@pytest.fixture
def launch(spawn):
    """Starts a `studio` program, and waits for it to say where it is listening."""

    def start(*arguments, **options):
        arguments = [free_address() if argument == str(ANY_PORT) else argument for argument in arguments]
        process = spawn(*STUDIO, *arguments, **options)
        process.greeting = process.stdout.readline()
        process.address, *process.others = map(read_address, re.findall(r"127\.0\.0\.1:\d+", process.greeting))
        return process

    return start


@pytest.fixture
def desktop(spawn, tmp_path):
    """The environment of a fresh 1080p display, whose pixels are mirrored in a file."""
    server = spawn(
        "Xvfb", "-displayfd", 1, "-screen", 0, "1920x1080x24", "-nolisten", "tcp", "-noreset", "-fbdir", tmp_path
    )
    return os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}


@pytest.fixture
def screen(desktop, tmp_path):
    from PySide6.QtGui import QImage

    def grab():
        pixels = (tmp_path / "Xvfb_screen0").read_bytes()[-1920 * 1080 * 4 :]
        return QImage(pixels, 1920, 1080, QImage.Format.Format_RGB32).copy()

    return grab
