"""The operator's side of a look: the offer on the Studio page, and the monitors."""

import pytest

from studio.app.services.readiness import LOOK
from studio.looks import checker
from studio.looks.trials import Fault, Report
from studio.show.commands import Start
from tests.themes import write_theme
from ui.console.panels.monitor import Monitor

FINDING = Fault(check="contrast", problem="'Second' is hard to read.", where="boardwalk-roll, full")


@pytest.fixture
def brand(tmp_path, monkeypatch):
    monkeypatch.setattr(checker, "check_look", lambda *arguments: Report(faults=(FINDING,), warnings=()))
    (tmp_path / "show.toml").write_text('theme = "brand"')
    return write_theme(tmp_path / "brand", "First")


def words_on_monitors(window):
    themes = (monitor.frame_clock.wanted_renderer.loaded_theme.theme for monitor in window.findChildren(Monitor))
    return {theme.caption("roll") for theme in themes}


def test_in_a_rehearsal_the_monitors_follow_each_save(console, brand, tmp_path):
    operator = console(tmp_path)()
    write_theme(brand, "Second")
    operator.wait(lambda: words_on_monitors(operator.window) == {"Second"})


def test_the_operator_sees_the_findings_airs_the_offer_between_games_and_goes_back(console, brand, tmp_path):
    operator = console(tmp_path, live=True)()
    window = operator.window
    write_theme(brand, "Second")
    operator.wait(lambda: operator.running_show.looks.standing().can_accept)
    operator.press("Ctrl+S")
    assert window.page.item == LOOK
    panel = window.page.part
    operator.wait(lambda: FINDING.problem in panel.blocks[0].findings.text())
    assert "Captions: roll: was First, now Second" in panel.blocks[0].changes.text()
    assert not panel.blocks[0].offered.picture.isNull()
    assert words_on_monitors(window) == {"First"}

    operator.confirm(panel.accept)
    operator.wait(lambda: words_on_monitors(window) == {"Second"})
    assert "with 1 finding" in operator.running_show.log.after(0)[-1].text
    operator.confirm(panel.go_back)
    operator.wait(lambda: words_on_monitors(window) == {"First"})
    operator.wait(panel.accept.isEnabled)
    operator.give(Start("boardwalk"))
    operator.wait(lambda: not panel.accept.isEnabled())
