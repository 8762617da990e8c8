"""The page that a contestant signs before playing."""

import subprocess

import pytest
from click.testing import CliRunner

from studio.common.errors import Refused
from studio.games.rule_files import rules_text
from studio.paperwork.sheets import briefing_sheet
from studio.rundown.store import save_rundown
from studio.show.booking import Booking
from studio.show.commands import Start
from tests.support import rules
from tests.third_game.doors import DoorsRules
from ui.cli.briefing import briefing
from ui.widgets.printing import pdf_of_single_pages

pytestmark = pytest.mark.linux("pdftotext")


def pages_of(pdf):
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf).decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.fixture
def brief(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr("ui.cli.briefing.stop_tidily_when_asked", lambda: None)
    monkeypatch.setattr("ui.cli.shared.qt.start_qt", lambda windows: qapp)

    def run(*flags, out=tmp_path / "briefings.pdf"):
        CliRunner().invoke(briefing, [f"--show={tmp_path}", f"--out={out}", *flags], catch_exceptions=False)
        return pages_of(out.read_bytes())

    return run


def test_a_show_with_no_rundown_and_no_record_gets_a_blank_page_for_each_game(brief, tmp_path):
    street, chests = brief()
    assert all(words in street for words in ("Name: __", "Rules v4, 2014-04-14", "Your first roll counts", "$100,000"))
    assert all(words in chests for words in ("reaches $50,000", "changes no prize", "Contestant: name, signature"))
    assert [path.name for path in tmp_path.iterdir()] == ["briefings.pdf"]


def test_each_booking_still_to_play_gets_a_page_under_its_own_rules(brief, tmp_path, live):
    (tmp_path / "show.toml").write_text("[rules]\nboardwalk = 'street.toml'")
    (tmp_path / "street.toml").write_text(rules_text(rules("boardwalk", top_prize=70_000, revisit_pays=False)))
    (tmp_path / "own.toml").write_text(rules_text(rules("chest", version="v9", jump_at=30_000, ties_continue=False)))
    lines = [
        Booking(game="boardwalk", contestant="Played Example"),
        Booking(game="boardwalk", contestant="<b>Alex</b> Example", episode="101"),
        Booking(game="chest", contestant="Bo Example", episode="102", rules="own.toml"),
        Booking(game="chest", contestant="Absent Example", did_not_play=True),
        Booking(contestant="Alternate Example", alternate=True),
    ]
    live.do(Start("boardwalk", booking=save_rundown(tmp_path, lines)[0]))
    alex, bo = brief()
    assert all(words in alex for words in ("<b>Alex</b> Example has read", "you win $70,000", "pays nothing more"))
    assert all(words in bo for words in ("Rules v9", "reaches $30,000", "holds no more than you gave up"))
    assert brief("--episode=102") == [bo]
    assert ["Example" in page for page in brief("--blank")] == [False, False]
    with pytest.raises(Refused, match="Use one of: 101, 102"):
        brief("--episode=9")


def test_briefings_replace_no_file_but_their_own_unsigned_selves(brief, tmp_path):
    brief()
    out = tmp_path / "briefings.pdf"
    for content in (out.read_bytes() + b"a signature\n%%EOF\n", pdf_of_single_pages(["A sheet"], "Game 1")):
        out.write_bytes(content)
        with pytest.raises(Refused, match="left as it is"):
            brief()
        assert out.read_bytes() == content


def test_a_briefing_is_one_whole_page_whatever_the_rules_and_the_game(qapp):
    wide = {"title": "W" * 40, "version": "W" * 40, "top_prize": 10_000_000}
    amounts = [9_999_000 + step for step in range(25)]
    booking = Booking(game="chest", contestant="W" * 48, hometown="W " * 40, episode="W" * 40)
    extremes = [
        rules("boardwalk", street=[*amounts[:12], "BOARDWALK", *amounts[12:]], **wide),
        rules("chest", values=amounts[:16], jump_at=10_000_000, **wide),
        DoorsRules(game="doors", version="v1", top_prize=900),
    ]
    sheets = [briefing_sheet(booking, extreme) for extreme in extremes]
    pages = pages_of(pdf_of_single_pages([*sheets, sheets[2].replace("<h2>", "<p>More</p>" * 30 + "<h2>")], ""))
    assert ["Contestant: name, signature" in page for page in pages] == [True] * 4
    assert "Your first knock counts" in pages[2]
