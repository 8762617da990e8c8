"""A gallery's rhythm, in the real window: stand by and go, who is playing, notes and cards."""

import subprocess

import pytest
from PySide6.QtGui import QPdfWriter

from studio.common.resources import CONFIG
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import game_sheet
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown
from studio.show.commands import Start, UseRundown
from studio.show.public_view import picture_in
from studio.show.rulings import Award
from tests.support import entries_in, pick

live_show = pytest.mark.parametrize("is_live", [True])


@pytest.fixture
def day(operator, tmp_path):
    """Alex has played, and Zoë is next."""
    bookings = import_rundown(CONFIG / "rundown.csv", tmp_path).bookings
    for command in (UseRundown(tuple(bookings)), Start("boardwalk", booking=bookings[0]), Award(500)):
        operator.running_show.submit(command).result()
    operator.settle()
    return operator


def ledger_of(folder):
    with open_live_journal(folder) as journal:
        return read_ledger(journal)


def test_n_loads_the_next_game_with_nothing_on_air_and_take_starts_it(day):
    on_air = day.view
    day.press("N")
    panel = day.window.play.contestant
    assert day.view == on_air | {"seq": on_air["seq"] + 1, "standby": True}
    assert [label.text() for label in (panel.name, panel.pronunciation, panel.origin, panel.notes)] == [
        "Zoë Example",
        "Say: ZO-ee",
        "Standing by, not on air · Episode 102 · Mock Falls, OR",
        "Ask about her dog",
    ]
    day.press("Backspace Space")
    assert day.view["contestant"] == "Alex Example"
    day.press("N Space")
    assert (pick(day.view, "contestant beat"), panel.notes.text()) == (("Zoë Example", "start"), "Ask about her dog")


def test_a_name_that_is_corrected_while_standing_by_goes_on_air_right(day, tmp_path):
    day.press("N Ctrl+F2")
    day.type("Zoey Example")
    day.press("Return Space")
    assert day.view["contestant"] == load_rundown(tmp_path)[1].contestant == "Zoey Example"


def test_the_host_is_sent_each_line_in_turn_and_the_last_contestants_is_cleared(day):
    day.press("Ctrl+F3")
    sent = [day.view["host_text"]]
    for keys in ("N", "Ctrl+F3", "Space", "Ctrl+F3", "Ctrl+F3"):
        day.press(keys)
        sent.append(day.view["host_text"])
    who = "Zoë Example (ZO-ee) · Mock Falls, OR · episode 102"
    assert sent == ["Alex Example · Sampletown, NJ · episode 101", "", who, who, "Ask about her dog", ""]


@live_show
def test_a_name_is_corrected_during_its_game_and_an_earlier_games_on_the_rulings_page(day, tmp_path):
    day.press("N Space Ctrl+F2")
    day.type("Zoey Example")
    day.press("Return Ctrl+U Alt+G Alt+M")
    day.type("Alec Example")
    day.press("Return")
    assert pick(day.view, "contestant outcome") == ("Zoey Example", "playing")
    first, second = ledger_of(tmp_path).games
    assert [game.history.booking.contestant for game in (first, second)] == ["Alec Example", "Zoey Example"]
    assert "corrected from Alex Example to Alec Example" in game_sheet(first)
    assert [line.contestant for line in load_rundown(tmp_path)[:2]] == ["Alec Example", "Zoey Example"]
    day.wait(lambda: day.window.page.games.currentText() == "1. Alec Example")


def test_a_pick_up_waits_on_its_first_frame_and_fires_its_cues_only_if_asked(operator, tmp_path):
    fired = []
    operator.press("F6 3 Space Space Ctrl+U Up")
    operator.running_show.listen(lambda snapshot, cues: fired.extend(cues))
    proposed, opened = (entry["result"] for entry in entries_in(tmp_path / "rehearsal.sqlite")[1:3])
    for keys, cues in (("Alt+P", []), ("Alt+C Alt+P", ["open"])):
        operator.press(keys)
        assert operator.view.items() >= (picture_in(proposed) | {"pending": 3, "waiting": True}).items()
        assert operator.window.play.monitor.frame_clock.player.moment(0).time > 1000  # It is cut to, at rest.
        assert fired == []
        operator.press("Space")
        assert (operator.view.items() >= picture_in(opened).items(), fired) == (True, cues)
        operator.hit("Space")  # a bounce
        operator.settle()
        assert operator.view["cause"] == "pickup"
        operator.press("Space")
        assert operator.view["phase"] == "offer"


@live_show
def test_a_note_has_the_time_of_its_key_and_keeps_its_words_however_the_field_is_left(day, tmp_path):
    day.press("F1")
    assert entries_in(tmp_path / "live.sqlite")[-1]["kind"] == "note"
    for words, key in (("boom in shot", "F1"), ("good take", "Esc")):
        day.type(words)
        day.press(key)
    notes = [line for line in ledger_of(tmp_path).games[0].lines if line.kind == "note"]
    assert [(line.n, line.text) for line in notes] == [(3, "Note: boom in shot"), (5, "Note: good take")]
    assert f"{notes[0].timecode}  Time stamped" in day.window.side.log.lines.toPlainText()


@pytest.mark.linux("pdftotext")
@live_show
def test_the_officers_cards_give_each_amount_at_each_pick_and_the_operator_checks_them(day, tmp_path):
    day.press("Ctrl+H Alt+O")
    page = day.window.page
    day.type("Lee Example\tan example phrase\tan example phrase")
    day.press("Alt+E")
    page.choose_paper = lambda: QPdfWriter(str(tmp_path / "cards.pdf"))
    for passphrase, is_printed in (("a wrong phrase", False), ("an example phrase", True)):
        day.press("Alt+P")
        day.type(passphrase)
        day.press("Alt+R")
        assert (tmp_path / "cards.pdf").exists() == is_printed
    printed = " ".join(subprocess.check_output(["pdftotext", "-raw", tmp_path / "cards.pdf", "-"], text=True).split())
    (lowest,) = (label for label in "ABCDEFGHIJ" if f"$1,000 Chest {label} · pick 1 " in printed)
    (highest,) = (label for label in "ABCDEFGHIJ" if f"$10,000 Chest {label} · pick 1 " in printed)
    assert f"{lowest} $1,000 $2,000 $3,000" in printed
    assert (f"$100,000 Chest {highest} · pick 5 " in printed, printed.count("· pick")) == (True, 100)

    day.press(f"Esc N Space {lowest} Space Ctrl+Y Space P Space {highest} Space Ctrl+N")
    assert f"${day.view['bank']:,} Chest {highest} · pick 2 " in printed
    day.wait(lambda: "did not match" in day.window.header.banner.text())
    sheet = " ".join(game_sheet(ledger_of(tmp_path).games[1]).split())
    assert f"chest {lowest}: $1,000. Its card matched" in sheet
    assert f'chest {highest}: $20,000. <span class="flag">Its card did not match' in sheet
    day.press("Ctrl+Y")
    assert "DID NOT MATCH" in game_sheet(ledger_of(tmp_path).games[1])
