"""Qt's own messages go to a log, and never to the terminal."""

import subprocess
import sys

from studio.common.files.user_folders import user_folder
from studio.common.processes.child_process import read_event

MAKE_QT_COMPLAIN = """
from ui.cli.shared import qt
app = qt.start_qt(windows=False)
from PySide6.QtGui import QPainter
QPainter().end()
"""


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)


def test_they_are_kept_in_the_users_log():
    result = run(MAKE_QT_COMPLAIN)
    assert (result.stdout, result.stderr) == ("", "")
    assert "Qt: QPainter::end" in (user_folder("log") / "qt.log").read_text()


def test_a_console_has_them_in_its_shows_log_too(tmp_path):
    log = tmp_path / "console.log"
    run(f"from studio.common.log import Path, log_file\nwith log_file(Path({str(log)!r})): exec({MAKE_QT_COMPLAIN!r})")
    assert "Qt: QPainter::end" in log.read_text()


def test_a_child_gives_them_to_its_parent():
    result = run(f"from ui.cli.shared import telling\ntelling.become_child()\n{MAKE_QT_COMPLAIN}")
    event = read_event(result.stdout.splitlines()[-1])
    assert (event.kind, "QPainter::end" in event.text) == ("log", True)
