"""Who plays, in the real window: alternates, walk-ons, photos and the Rundown page."""

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from studio.rundown.photos import add_photo
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press, Start, Take, UseRundown
from studio.show.for_operator.alternates import why_somebody_else
from studio.show.people.commands import ReplaceContestant
from studio.show.rulings import Award
from tests.photo_files import noise
from tests.support import pick

live_show = pytest.mark.parametrize("is_live", [True])
PRIVATE = {"hometown": "Sampletown", "pronunciation": "AL-ex", "notes": "Ask about his divorce"}


@pytest.fixture
def photo(tmp_path):
    noise(100).save(tmp_path / "face.png")
    return tmp_path / "face.png"


@pytest.fixture
def day(operator, tmp_path, photo):
    photo_id = add_photo(photo, tmp_path)
    lines = [
        Booking(id="alex", episode="101", game="boardwalk", contestant="Alex Example", photo_id=photo_id, **PRIVATE),
        Booking(id="robin", contestant="Robin Spare", hometown="Backup Bay", alternate=True),
        Booking(id="zoe", episode="102", game="chest", contestant="Zoë Sample", hometown="Mock Falls"),
    ]
    give(operator, UseRundown(save_rundown(tmp_path, lines)))
    return operator


def give(operator, *commands):
    for command in commands:
        operator.running_show.submit(command).result()
    operator.settle()


def dialog_of(operator):
    """Gives the dialog that is open, or None, once the keyboard has gone to it or come back."""
    front = QApplication.activeModalWidget() or operator.window
    operator.wait(lambda: front.activateWindow() or QApplication.activeWindow() is front)
    return QApplication.activeModalWidget()


def answer(operator, keys):
    assert dialog_of(operator)
    operator.press(keys)
    return dialog_of(operator)


def correct_to(operator, name, key="Ctrl+F2"):
    operator.press(key)
    operator.type(name)
    operator.press("Return")


def who(operator):
    return pick(operator.view, "contestant hometown photo")


@live_show
def test_an_alternate_has_nothing_of_the_other_persons_and_only_hold_and_clear_act_meanwhile(day):
    day.press("N Ctrl+F3 Ctrl+7 Shift+F2")
    dialog = dialog_of(day)
    assert list(dialog.rows.rows) == ["robin", "zoe"]
    assert dialog.consequence.text().startswith(
        "Robin Spare plays Advance to Boardwalk in episode 101 in place of Alex"
    )
    assert answer(day, "Return Space F5 Shift+F9") is dialog
    assert pick(day.view, "game hold card") == (None, True, "name")
    assert answer(day, "Alt+R") is None
    assert pick(day.view, "host_text card") == ("", "")
    day.press("F10 Ctrl+F3 Space")
    assert who(day) == ("Robin Spare", "Backup Bay", "")
    assert day.view["host_text"] == "Robin Spare · Backup Bay · episode 101"


def test_a_typed_alternate_joins_the_rundown_and_a_rehearsal_says_that_it_will_not_count(day, tmp_path):
    day.press("N Space Shift+F2")
    dialog = dialog_of(day)
    day.type("Kim Newcomer\tDemo Beach")
    assert "the live show will not know" in dialog.warning.text()
    answer(day, "Alt+R")
    assert who(day) == ("Kim Newcomer", "Demo Beach", "")
    added = load_rundown(tmp_path)[-1]
    assert (added.contestant, added.alternate, added.game) == ("Kim Newcomer", True, "")


@live_show
def test_a_replacement_that_a_remotes_game_has_overtaken_is_refused_in_the_dialog(day):
    day.press("N Shift+F2")
    give(day, Take(), Award(1))
    assert "has had game 1" in answer(day, "Alt+R").message.text()
    answer(day, "Esc")


@pytest.mark.parametrize(
    ("name", "is_asked"),
    [
        ("Alec Example", False),
        ("ALEX EXAMPLE", False),
        ("Alex J. Example-Smith", True),
        ("Alex Quentin Example", False),
        ("Sam Example", True),
        ("zoe sample", True),
    ],
)
def test_which_new_names_may_be_somebody_elses(live, name, is_asked):
    alex = Booking(id="a", game="chest", contestant="Alex Example")
    live.do(UseRundown((alex, Booking(id="z", game="chest", contestant="Zoë Sample"))))
    assert bool(why_somebody_else(alex, name, live.snapshot)) == is_asked


def test_correcting_a_name_to_somebody_elses_asks_which_is_meant(day):
    day.press("N Space")
    photo_id = day.view["photo"]
    correct_to(day, "Lex Exemplar")
    assert day.view["contestant"] == "Alex Example"
    answer(day, "Alt+S")
    assert who(day) == ("Lex Exemplar", "Sampletown", photo_id)
    correct_to(day, "robin spare")
    assert answer(day, "Alt+E").rows.chosen == "robin"
    answer(day, "Alt+R")
    assert who(day) == ("Robin Spare", "Backup Bay", "")


@live_show
def test_an_earlier_game_is_given_to_whoever_really_played_it_off_air(day):
    give(day, Press.NEXT, Award(500), Press.NEXT, Award(1))
    day.press("Ctrl+U Alt+G")
    correct_to(day, "Robin Spare", "Alt+M")
    assert "not payable" in answer(day, "Alt+E").warning.text()
    answer(day, "Alt+R")
    day.wait(lambda: day.window.page.games.currentText() == "1. Robin Spare")
    assert day.view["contestant"] == "Zoë Sample"


@live_show
def test_a_walk_on_is_stood_by_corrected_and_started_and_the_name_does_not_linger(day):
    panel = day.window.start_panel
    day.press("F2")
    day.type("Sam Wlakon")
    day.press("Shift+F6")
    assert (pick(day.view, "game standby"), panel.name.text()) == ((None, True), "")
    correct_to(day, "Samuel Walker")
    day.press("Space")
    assert pick(day.view, "game contestant") == ("chest", "Samuel Walker")


@live_show
def test_a_name_that_is_being_typed_says_whose_booking_it_uses(day):
    give(day, Press.NEXT, Award(1))
    panel = day.window.start_panel
    for name, words in {
        "zoe sample": "Uses the booking of Zoë Sample: Community Chest, episode 102, Mock Falls.",
        "Robin Spare": "Uses the booking of Robin Spare: an alternate, Backup Bay.",
        "Zoë Sampel": "A walk-on, and not Zoë Sample, who is booked.",
        "Alex Example": "Alex Example seems to have had game 1 already.",
        "W" * 49: "The name has 49 characters. Shorten it to 48 or fewer.",
    }.items():
        panel.name.setText(name)
        assert panel.whose.text() == words
    panel.name.setText("Zoë Sample")
    day.press("Shift+F5")
    day.wait(lambda: "is booked for Community Chest" in day.window.header.banner.text())
    day.press("Shift+F6 Space")
    assert pick(day.view, "game hometown") == ("chest", "Mock Falls")


def choose_photo(operator, file):
    dialog = dialog_of(operator)
    chooser = answer(operator, "Alt+C")
    assert isinstance(chooser, QFileDialog)
    operator.type(str(file))
    answer(operator, "Return")
    return dialog


@live_show
def test_a_walk_on_is_given_a_photo_on_hold_and_it_reaches_the_name_card_and_the_game(day, photo):
    give(day, LoadNextGame(Booking(game="chest", contestant="Sam Walker")))
    day.press("Ctrl+7 F9 Shift+F3")
    choose_photo(day, photo)
    assert day.view["name_card"]["photo"] == ""
    answer(day, "Alt+U")
    photo_id = day.view["name_card"]["photo"]
    day.press("F10 Space")
    assert day.view["photo"] == photo_id != ""


def test_a_bad_photo_says_why_and_the_playing_one_is_removed_from_the_game_and_its_line(day, tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    day.press("N Space Shift+F3")
    dialog = dialog_of(day)
    dialog.read(tmp_path / "notes.jpg")
    day.settle()
    assert ("is not a JPEG, PNG or WebP" in dialog.message.text(), dialog.use.isEnabled()) == (True, False)
    answer(day, "Alt+N")
    assert (day.view["photo"], load_rundown(tmp_path)[0].photo_id) == ("", "")


def test_a_photo_is_not_given_to_whoever_has_come_meanwhile(day, photo):
    give(day, LoadNextGame(Booking(game="chest", contestant="Sam Walker")))
    day.press("Shift+F3")
    dialog_of(day).read(photo)
    give(day, Start("chest", "Lee Other"))
    assert "no longer standing by" in answer(day, "Alt+U").message.text()
    answer(day, "Esc")
    assert day.view["photo"] == ""


def marks(operator):
    return [(cells[3], cells[0]) for cells in operator.window.page.rows.rows.values()]


@live_show
def test_an_alternate_takes_a_line_and_is_edited_moved_and_stood_by_there(day, tmp_path):
    day.press("Ctrl+R")
    assert marks(day) == [("Alex Example", "NEXT"), ("Zoë Sample", ""), ("Robin Spare", "alternate")]
    day.press("Alt+P")
    answer(day, "Alt+R")
    day.press("Down Alt+D Alt+C")
    assert marks(day) == [("Zoë Sample", "NEXT"), ("Alex Example", "replaced"), ("Robin Spare", "")]
    assert day.window.page.rows.rows["alex"][-1] == "Replaced by Robin Spare"
    day.type("\tNew Town")
    day.press("Alt+Y Space")
    assert pick(day.view, "game contestant hometown") == ("boardwalk", "Robin Spare", "New Town")
    saved = {line.id: line for line in load_rundown(tmp_path)}
    assert saved["robin"] == Booking(id="robin", contestant="Robin Spare", hometown="New Town", alternate=True)
    assert not saved["alex"].did_not_play


def test_a_line_that_did_not_play_is_passed_over_and_so_is_an_alternate_who_has_its_place(day):
    day.press("Ctrl+R Alt+X")
    assert marks(day)[:2] == [("Alex Example", "did not play"), ("Zoë Sample", "NEXT")]
    day.press("Alt+P")
    answer(day, "Alt+R")
    for mark in ("did not play", "NEXT"):
        day.window.page.rows.choose("robin")
        day.press("Alt+X")
        assert marks(day)[1] == ("Robin Spare", mark)


def test_an_alternate_whom_an_import_has_dropped_keeps_their_place_and_can_be_edited(day, tmp_path):
    alex, robin, zoe = day.running_show.snapshot.rundown
    give(day, ReplaceContestant(alex, robin), UseRundown(save_rundown(tmp_path, [alex, zoe])))
    day.press("Ctrl+R Alt+C")
    day.type("\tNew Town\t")
    day.settle()
    assert load_rundown(tmp_path)[-1] == robin.model_copy(update={"hometown": "New Town"})


def test_typing_somebody_else_over_a_name_saves_nothing_until_the_operator_says_which_it_is(day, tmp_path):
    before = load_rundown(tmp_path)
    day.press("Ctrl+R")
    page = day.window.page
    for name, key, said in (("Kim Newcomer", "F2", "not saved"), (" ", "Return", "keeps its name")):
        day.press("Esc Ctrl+R Alt+C")
        day.type(name)
        day.press(key)
        assert (dialog_of(day), said in page.note.text()) == (None, True)
    for leave in ("Alt+Y", "Tab"):
        day.press("Alt+C")
        day.type("Kim Newcomer")
        day.press(leave)
        assert (load_rundown(tmp_path), day.view["seq"]) == (before, 0)
        answer(day, "Esc" if leave == "Alt+Y" else "Alt+E")
    answer(day, "Alt+R")
    day.press("Esc Esc N Space")
    assert who(day) == ("Kim Newcomer", "", "")


@live_show
def test_naming_a_nameless_game_after_a_booked_person_can_use_their_booking(day):
    give(day, Start("chest"))
    correct_to(day, "zoe sample")
    answer(day, "Alt+E")
    answer(day, "Alt+R")
    snapshot = day.running_show.snapshot
    assert (who(day)[:2], snapshot.played_index.played, snapshot.questions) == (
        ("Zoë Sample", "Mock Falls"),
        {"zoe": 1},
        [],
    )


def test_an_added_name_that_is_already_in_the_show_says_so(day, tmp_path):
    day.press("Ctrl+R Alt+L")
    day.type("ZOE SAMPLE\t")
    day.settle()
    page = day.window.page
    assert "ZOE SAMPLE is also in the rundown in episode 102" in page.about.text()
    assert [mark for _, mark in marks(day)] == ["NEXT", "▲ twice?", "alternate", "▲ alternate"]
    day.type("Another Town\t")
    day.settle()
    assert "▲" not in page.about.text()
    day.press("Alt+T")
    assert (dialog_of(day), "Go live first" in page.note.text()) == (None, True)


@live_show
def test_a_line_is_played_again_only_once_the_producer_has_ruled_it(day):
    give(day, Press.NEXT, Award(500, by="Pat Example", why="A test"))
    day.press("Ctrl+R Up Alt+Y")
    assert "can have only one prize" in day.window.page.note.text()
    day.press("Alt+T")
    dialog = answer(day, "Alt+R")
    assert "Type who makes it, and why" in dialog.message.text()
    day.type("Pat Example\tThe champion returns")
    day.confirm(dialog.rule)
    day.settle()
    assert dialog_of(day) is None
    day.press("Alt+T")
    assert "ruled already" in day.window.page.note.text()
    day.press("Alt+Y Space")
    assert (day.view["beat"], who(day)[0], day.running_show.snapshot.questions) == ("start", "Alex Example", [])


def test_a_photo_for_the_playing_line_goes_to_the_game_and_the_file(day, tmp_path):
    noise(100, seed=5).save(tmp_path / "new.png")
    day.press("Ctrl+R Alt+Y Space Ctrl+7 Ctrl+R Alt+O")
    old = day.view["photo"]
    choose_photo(day, tmp_path / "new.png")
    answer(day, "Alt+U")
    assert day.view["photo"] == day.view["name_card"]["photo"] == load_rundown(tmp_path)[0].photo_id != old
