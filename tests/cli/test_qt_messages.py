"""Qt's own messages go to a log, and never to the terminal."""

import io
import subprocess
import sys

from studio.common.files.user_folders import user_folder
from studio.common.processes.wire import Logged, read_messages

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
    script = f"from ui.cli.shared import telling\ntelling.become_child()\n{MAKE_QT_COMPLAIN}"
    *_, message = read_messages(io.BytesIO(subprocess.check_output([sys.executable, "-c", script])))
    assert (type(message), "QPainter::end" in message.text) == (Logged, True)
