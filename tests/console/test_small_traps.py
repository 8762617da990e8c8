"""Keys that must mean one thing, and work that must not be lost or left on screen."""

from collections import Counter

import pytest
from PySide6.QtGui import QKeySequence, QPdfWriter, QShortcut, QTextLayout
from PySide6.QtWidgets import QApplication, QLabel

from studio.sealing.officer import hash_passphrase
from studio.settings.items import Item
from studio.show.booking import Booking
from studio.show.commands import AdjustOutputs, LoadNextGame, Propose, Start, Take, UseRundown
from studio.show.console_commands import AppointOfficer
from studio.show.rulings import Undo
from tests.support import entries_in, pick
from ui.console.pages.chests import ChestsPage
from ui.console.pages.rules import RulesPage
from ui.console.places import PAGES
from ui.widgets import style

live_show = pytest.mark.parametrize("is_live", [True])
ZOE = Booking(id="z", game="chest", contestant="Zoe Exampel", hometown="Mock Falls")
OFFICER = AppointOfficer("Lee Example", hash_passphrase("an example phrase"))
EVERY_PART = """
[[board]]
screen = "none"
listen = "{peer}"
[[device]]
url = "{device}"
[destination.desk]
address = "{peer}"
[[cue]]
on = "win"
to = "desk"
send = "/go"
[[fixture]]
game = "boardwalk"
number = 1
address = 1
"""


def alt_keys(window):
    """Lists each Alt key that is in sight, with the words of its control."""
    buttons = [(key.key().toString(), key.parent()) for key in window.findChildren(QShortcut)]
    labels = [(QKeySequence.mnemonic(one.text()).toString(), one) for one in window.findChildren(QLabel) if one.buddy()]
    return [(key, one.text().replace("&", "")) for key, one in buttons + labels if key and one.isVisible()]


def test_no_page_has_one_alt_key_twice_and_alt_n_and_alt_s_each_mean_one_thing(console, tmp_path, peer, device):
    (tmp_path / "show.toml").write_text(EVERY_PART.format(peer=peer.address, device=device.url))
    operator = console(tmp_path)()
    window, meanings = operator.window, set()

    def look():
        operator.settle()
        keys = alt_keys(window)
        assert [key for key, count in Counter(key for key, _ in keys).items() if count > 1] == [], keys
        meanings.update((key, window.page.title if key == "Alt+N" else words.partition(" ")[0]) for key, words in keys)

    for page in PAGES:
        operator.press(page.key)
        look()
    operator.press("Ctrl+S")
    operator.wait(lambda: window.page.editor.form)
    for item in list(window.page.rows.rows):
        window.page.choose(item)
        look()
    assert {pair for pair in meanings if pair[0] in ("Alt+N", "Alt+S")} == {("Alt+N", "Wrap"), ("Alt+S", "Save")}


@live_show
def test_printing_with_no_passphrase_puts_nothing_in_the_record(operator):
    operator.give(UseRundown((ZOE,)), OFFICER)
    operator.press("Ctrl+H Alt+N Alt+R")
    assert (operator.view["seq"], "has not been typed" in operator.window.page.note.text()) == (1, True)


@live_show
def test_space_is_take_again_after_printing(operator, tmp_path):
    operator.give(UseRundown((ZOE,)), OFFICER, LoadNextGame())
    operator.press("Ctrl+H Alt+P")
    operator.window.page.choose_paper = lambda: QPdfWriter(str(tmp_path / "cards.pdf"))
    operator.type("an example phrase")
    operator.press("Alt+R Space")
    assert operator.view["contestant"] == ZOE.contestant


def test_the_chests_have_a_tab_only_while_they_need_attention(console, tmp_path):
    (tmp_path / "show.toml").write_text("physical_chests = true")
    operator = console(tmp_path, live=True)()
    tab = operator.window.tabs.pages[ChestsPage]
    seen = []
    for commands in ((), (OFFICER,), (UseRundown((ZOE,)),)):
        operator.give(*commands)
        seen.append(tab.isVisible())
    operator.press("Ctrl+H Alt+P")
    operator.window.page.choose_paper = lambda: QPdfWriter(str(tmp_path / "cards.pdf"))
    operator.type("an example phrase")
    operator.press("Alt+R Esc")
    assert (*seen, tab.isVisible()) == (True, False, True, False)


def test_graphic_chests_never_have_a_tab(operator):
    operator.give(UseRundown((ZOE,)), LoadNextGame(), Take())
    assert not operator.window.tabs.pages[ChestsPage].isVisible()


def make_a_ruling_with_no_reason(operator):
    operator.give(Start("boardwalk", "Alex Example"), Propose(6), Take(), Undo(by="Pat Example"))


@live_show
def test_enter_in_why_settles_the_chosen_line(operator, tmp_path):
    make_a_ruling_with_no_reason(operator)
    operator.press("Ctrl+I Alt+Y")
    operator.type("The die was cocked")
    operator.press("Return")
    operator.type("Pat Example")  # Who was empty, so Enter went there.
    operator.press("Alt+Y Return")
    assert pick(entries_in(tmp_path / "live.sqlite")[-1]["detail"], "by why") == ("Pat Example", "The die was cocked")


@live_show
def test_enter_in_why_on_the_rulings_page_asks_before_it_explains_the_last_ruling(operator):
    make_a_ruling_with_no_reason(operator)
    operator.press("Ctrl+U Alt+W")
    operator.type("Pat Example\tThe die was cocked")
    operator.press("Return")
    button = operator.window.page.late_reason
    assert (len(operator.running_show.snapshot.questions), 'Undid "Rolled 6' in button.notice.text()) == (1, True)
    operator.wait(lambda: button.awaits_second_press)
    operator.press("Return")
    assert (operator.running_show.snapshot.questions, QApplication.focusWidget()) == ([], operator.window)


def test_enter_in_why_with_no_ruling_to_explain_says_where_the_reason_will_go(operator):
    operator.press("F5 Ctrl+U Alt+Y")
    operator.type("A slip")
    operator.press("Return")
    assert "goes with the next ruling" in operator.window.page.note.text()


def test_a_draft_of_the_rules_outlasts_another_page_another_game_and_going_live(console, tmp_path):
    operator = console(tmp_path)
    operator().press("Ctrl+E Alt+E")
    operator().type("A draft")
    operator().press("Return Alt+G Ctrl+O")
    assert operator().tab_of("Get ready").label == "Get ready (1)"
    operator().wait(lambda: operator().window.page.ready.readiness.checks)
    with operator.changing_role():
        operator().confirm(operator().window.page.ready.switch)
    operator().press("Ctrl+E")
    assert operator().window.pages.made[RulesPage].draft.title == "A draft"
    operator().press("Alt+F")
    assert operator().tab_of("Get ready").label == "Get ready"


@pytest.mark.parametrize("has_started", [False, True])
@pytest.mark.parametrize(
    ("line", "corrected"),
    [
        ("Zoe Exampel · Mock Falls", "Zoe Example · Mock Falls"),
        ("Ms Exampel is nervous", "Ms Example is nervous"),
        ("WAIT, EXAMPEL", "WAIT, EXAMPLE"),
    ],
)
def test_the_hosts_line_follows_a_corrected_name(operator, has_started, line, corrected):
    operator.press("Ctrl+R Alt+A")
    operator.type("\tZoe Exampel\tMock Falls\t")
    operator.press("Return Esc N Space" if has_started else "Return Esc N")
    operator.give(AdjustOutputs("host_text", line))
    operator.press("Ctrl+F2")
    operator.type("Zoe Example")
    operator.press("Return")
    operator.wait(lambda: operator.view["host_text"] == corrected)


def test_a_refusal_goes_after_a_while_or_with_its_page(operator):
    operator.press("F5 Ctrl+U Alt+A")
    page = operator.window.page
    assert "Type the amount" in page.note.text()
    operator.press("Esc Esc")
    assert page.note.text() == ""
    page._refusal_timer.setInterval(1)
    operator.press("Ctrl+U")
    page.show_refusal("An example")
    operator.wait(lambda: not page.note.text())


def test_a_refusal_moves_no_control(operator):
    operator.press("F5 Ctrl+U")
    page = operator.window.page
    before = page.throw_out.mapTo(operator.window, page.throw_out.rect().center())
    page.show_refusal("An example. " * 12)
    operator.settle()
    assert (page.note.isVisible(), page.throw_out.mapTo(operator.window, page.throw_out.rect().center())) == (
        True,
        before,
    )


def test_every_mark_comes_from_a_font_that_we_carry(styled):
    layout = QTextLayout("✓✗★●○▲■▼←↑→↓×·…", style.font(16))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    assert {run.rawFont().familyName() for run in layout.glyphRuns()} == {style.FAMILY, "Inter"}


def test_a_boards_form_begins_with_its_usual_fields_and_hides_none_that_is_in_force(console, tmp_path, peer, device):
    settings = EVERY_PART.format(peer=peer.address, device=device.url)
    (tmp_path / "show.toml").write_text(settings.replace('screen = "none"', 'screen = "none"\nfps = "50"'))
    operator = console(tmp_path)()
    operator.press("Ctrl+S")
    page = operator.window.page
    operator.wait(lambda: page.editor.form)

    def in_sight(item):
        page.choose(item)
        operator.settle()
        return [key for key, control in page.editor.form.controls.items() if control.isVisible()]

    assert in_sight(Item("board", 0)) == ["name", "layout", "theme", "screen", "web", "sound", "fps", "listen"]
    operator.press("Alt+M")
    assert in_sight(Item("board", 0)) == list(page.editor.form.controls)
    cue = [page.editor.form.controls[key] for key in in_sight(Item("cue", 0))]
    assert (len(cue), len({control.mapTo(page, control.rect().center()).y() for control in cue})) == (4, 1)
