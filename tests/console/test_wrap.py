"""The wrap speaks of the live record however the show was opened, and nobody leaves it unsettled unasked."""

import signal
import subprocess

import pytest
from PySide6.QtWidgets import QMessageBox

from studio.app.running_show import RunningShow
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Start
from studio.show.rulings import Award
from tests.processes import LOCAL, running
from tests.support import ANY_PORT, PATIENCE, STUDIO, Table
from tests.taping import write_report

RULED = {"by": "Pat Example", "why": "An example"}
UNSETTLED = "This show has 3 questions to settle. Games 1, 2 and 3 are not payable."


def tape_and_end(folder, **ruled):
    with RunningShow(folder, Settings(osc=OscSettings(listen=ANY_PORT, send=())), live=True) as show:
        for name in ("Alex", "Bo", "Cy"):
            show.submit(Start("boardwalk", f"{name} Example"))
            show.submit(Award(500, **ruled)).result()
        show.end()


def lights_of(page):
    return "".join(row.mark for row in page.wrap.rows)


@pytest.mark.parametrize(("live", "leads_to"), [(None, "Settle"), (False, "Studio")], ids=["off air", "rehearsing"])
def test_a_reopened_show_with_unexplained_rulings_is_not_green(console, tmp_path, live, leads_to):
    tape_and_end(tmp_path)
    operator = console(tmp_path, live)()
    operator.press("Ctrl+P")
    page = operator.window.page
    operator.wait(lambda: page.wrap.step == "settle")
    assert (lights_of(page), page.wrap.what.text()[:22]) == ("●▲●○○○", "3 questions to settle.")
    operator.press("Alt+N")
    assert operator.window.page.title == leads_to


def test_papers_that_are_written_stay_so_through_a_restart_and_a_rehearsal(console, tmp_path):
    tape_and_end(tmp_path, **RULED)
    write_report(tmp_path, tmp_path / "paperwork")
    operator = console(tmp_path, False)()
    operator.running_show.submit(Start("boardwalk"))
    operator.running_show.submit(Award(1))
    operator.press("Ctrl+P")
    operator.wait(lambda: lights_of(operator.window.page) == "●●●●▲○")


def test_a_show_that_has_never_been_live_has_no_green_light_but_has_its_briefings(operator, tmp_path):
    operator.press("Ctrl+P")
    page = operator.window.page
    operator.wait(lambda: "never been live" in page.wrap.what.text())
    assert lights_of(page) == "▲○○○○○"
    operator.press("Ctrl+R")
    briefings = operator.window.page.briefings
    briefings.choose_file = lambda: tmp_path / "briefings.pdf"
    operator.press("Alt+B")
    operator.wait(lambda: "2 blank briefings written" in briefings.job.note.text())


@pytest.mark.parametrize("live", [True, None], ids=["on air", "off air"])
def test_closing_or_leaving_an_unsettled_show_asks_first(console, tmp_path, monkeypatch, live):
    tape_and_end(tmp_path)
    operator = console(tmp_path, live)()
    asked = []
    monkeypatch.setattr(QMessageBox, "question", lambda *given: asked.append(given[2]) or given[4])
    assert not operator.window.close()
    assert asked[0].startswith(UNSETTLED)
    operator.press("Ctrl+O")
    for button in (operator.window.page.ready.rehearse, *operator.window.page.ready.folder_buttons):
        operator.click(button)
        assert button.notice.text().startswith(UNSETTLED)


@pytest.mark.posix("Ctrl-C")
def test_a_headless_console_says_that_the_papers_are_stale_and_at_ctrl_c_what_is_unsettled(tmp_path, qapp, peer):
    tape_and_end(tmp_path)
    write_report(tmp_path, tmp_path / "paperwork")
    late = Table(tmp_path / "live.sqlite", live=True)
    late.do(Award(1, **RULED))
    late.close()
    flags = ("--headless", "--live", "--show", tmp_path, "--send", peer.address, *LOCAL)
    with running(*STUDIO, "console", *flags, stderr=subprocess.PIPE) as console:
        assert any("are marked so" in line for line in console.stderr)
        console.send_signal(signal.SIGINT)
        assert f"{UNSETTLED} The papers are out of date." in console.communicate(timeout=PATIENCE)[1]
