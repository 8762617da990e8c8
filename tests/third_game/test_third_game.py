"""Two lines register a third game. It then plays everywhere, with no other edit."""

import csv
import io
from types import SimpleNamespace

import pytest

from studio.app.running_show import RunningShow
from studio.common.files.user_files import check_model
from studio.games.registry import GAMES
from studio.hardware.buttons import button_actions
from studio.osc.console.feedback import facts_of
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import game_sheet
from studio.paperwork.tables import plain_files
from studio.settings.show_settings import Settings
from tests.floor_operator import Operator
from tests.support import Clock, Peer, pick, played, until
from tests.third_game import doors
from ui.console.window import ConsoleWindow
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.registry import SCENES
from ui.graphics.soundtrack import soundtrack


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "doors", doors.DoorsRules)
    monkeypatch.setitem(SCENES, "doors", doors.SCENE)


@pytest.fixture
def start_show(tmp_path, closing):
    def start(live=False, osc=None, **settings):
        data = {"osc": {"listen": "127.0.0.1:0", "send": [], **(osc or {})}, **settings}
        clock = Clock()
        shuffle = None if live else list.sort  # Door 1 then hides nothing, door 2 $300 and door 3 $500.
        return closing(RunningShow(tmp_path, check_model(Settings, data, "test"), live, shuffle, clock)), clock

    return start


@pytest.fixture
def operate(start_show, qtbot, loaded_theme, closing):
    def open_window(live=False):
        show, clock = start_show(live)
        window = ConsoleWindow(show, loaded_theme)
        closing(SimpleNamespace(close=window.finish))  # Closing a live console's window would ask first.
        with qtbot.waitActive(window):
            window.show()
        return Operator(qtbot, show, window, clock)

    return open_window


def test_it_is_played_at_the_console_with_its_own_key_buttons_words_and_odds(operate):
    operator = operate()
    play = operator.window.play
    operator.press("Ctrl+F5 3")
    assert [button.isVisible() for button in play.take_panel.moves[:4]] == [True, True, True, False]
    assert play.take_panel.take.label == "TAKE: knock on door 3 (1 of 3 lose)"
    operator.press("Space Space")
    operator.wait(lambda: operator.window.side.prospects.worth.text() == "Playing on is worth $4,500")
    operator.press("P Space 2 Space")
    assert pick(operator.view, "outcome winnings doors") == ("won", 9000, [None, 300, 500])
    operator.wait(lambda: play.monitor.frame_clock.player.state.bank == 9000)
    assert [line.text for line in operator.running_show.log.after(0) if line.level == "warning"] == []


def test_it_is_ruled_on_sealed_audited_and_put_on_paper(operate, tmp_path):
    operator = operate(live=True)
    operator.window.start_panel.name.setText("Alex Example")
    operator.press("Ctrl+F5 Ctrl+U")
    page = operator.window.page
    page.position.fields["purse"].setText("700")
    operator.confirm(page.set_pieces)
    operator.press("Esc 1 Space Ctrl+U")
    page.amount.setText("800")
    operator.confirm(page.award)
    operator.settle()
    with open_live_journal(tmp_path) as journal:
        ledger = read_ledger(journal)
    files = dict(plain_files(ledger))
    prize, _ = csv.DictReader(io.StringIO(files["prizes.csv"]))
    assert (prize["game"], prize["winnings"], ledger.dice) == ("doors", "800", {})
    assert "loading=" in files["seals/game-001-seal-1.txt"]
    for words in ("Three Doors", "Pieces set: in the purse $700", "Door 1 swung open"):
        assert words in game_sheet(ledger.games[0])


def test_it_is_played_over_osc_with_feedback_and_cues_of_its_own(start_show, peer, closing):
    surface, desk = closing(Peer()), closing(Peer())
    show, _ = start_show(
        osc={"feedback": str(surface.address)},
        reveal_ms=200,
        destination={"desk": {"address": str(desk.address), "rehearsal": True}},
        cue=[{"on": "swing", "to": "desk", "send": "/door", "args": ["{doors/2}"]}],
    )
    assert peer.ask(show.address, "/studio/start/doors")["status"] == "ok"
    assert "played with a knock" in peer.ask(show.address, "/studio/roll/2")["error"]
    facts = facts_of(show.snapshot)
    assert [facts[name] for name in ("can/knock", "can/knock/3", "can/roll", "doors/2")] == [1, 1, 0, ""]
    for address in ("/studio/knock/2", "/studio/take"):
        assert peer.ask(show.address, address)["status"] == "ok"
    assert until(desk.waiting) == [("/door", 300)]
    until(lambda: ("/studio/now/doors/2", 300) in surface.waiting())
    assert show.snapshot.reveal_seconds(("swing",)) == 0.2
    assert "knock 3" in button_actions()


def test_its_result_waits_for_the_reveal_and_it_has_its_own_sounds(loaded_theme):
    state = read_state(played("doors", "2") | {"beat": "swing", "phase": "reveal"})
    assert soundtrack(state, loaded_theme.theme.design.timings) == [(0.0, "hop"), (1.8, "bank")]
