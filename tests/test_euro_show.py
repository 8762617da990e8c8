"""A show that pays euros, from its rule files to all that writes an amount. Some of them have a game in dollars too."""

import csv
import json
import re

import pytest
from click.testing import CliRunner

from studio.app.readiness.checks import Observed, checks_of
from studio.app.readiness.proofs import Proofs
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.log import local_now
from studio.common.money import Currency
from studio.failover.setup.files import RULES, write_values
from studio.gallery.running_order import episodes_of
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules, rules_text
from studio.osc.console.feedback import facts_of
from studio.paperwork.as_taped.airings import read_airings
from studio.paperwork.editor.marker_files import marker_files
from studio.paperwork.editor.markers import timelines_of
from studio.paperwork.sheets import briefing_sheet, day_sheet, game_sheet, loading_sheet
from studio.paperwork.tables import plain_files
from studio.rehearsal.drills import load_drill
from studio.sealing.officer import ChestAmounts, LoadingSheet
from studio.settings.settings_file import new_show, save_rules, save_settings
from studio.settings.show_settings import OscSettings, load_settings
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import Start, UseRuleFiles
from studio.show.console_commands import PickUp
from studio.show.for_operator.preview import preview_of_card
from studio.show.rulings import Award, SetPieces, Undo
from tests.support import ANY_PORT, OSC, rules
from tests.taping import Taping
from ui.cli.odds import odds
from ui.cli.play import play
from ui.console.warnings import snapshot_warnings

EUROS = {"pattern": "{amount} €", "thousands": "."}
TABLE = '\n[currency]\npattern = "{amount} €"\nthousands = "."\n'
RULED = {"by": "Pat Example", "why": "An example"}


def use_currency(taping, currency, games=GAMES):
    folder = taping.path.parent
    for game in games:
        settings = save_rules(folder, rules(game, currency=currency))
    taping.do(UseRuleFiles(settings.rule_files(folder).with_currency_read()))


@pytest.fixture
def show(tmp_path, closing):
    new_show(tmp_path)
    taping = closing(Taping(tmp_path))
    use_currency(taping, EUROS)
    return taping


@pytest.fixture
def played(show):
    show.start("boardwalk", "Alex Example", "101")
    show.play("6 5")
    show.do(Undo(**RULED), SetPieces({"position": "11", "bank": "17.000 €", "removed": "12, 14"}, **RULED))
    show.play("stop")
    show.start("chest", "Sam Placeholder", "101")
    show.play(str(show.loading.index(4000) + 1))
    show.do(Award(1000, adds=True, **RULED), ShowGraphic("recap"))
    return show


@pytest.fixture
def mixed(show):
    use_currency(show, {}, ["chest"])
    show.do(Start("chest", "Sam Placeholder"), source=OSC)
    show.do(Award(5000, **RULED))
    show.do(Start("boardwalk", "Alex Example"), source=OSC)
    show.play("6 5 stop")
    return show


def table_in(ledger, name):
    return list(csv.DictReader(dict(plain_files(ledger))[name].removeprefix("\ufeff").splitlines()))


def assert_in_euros(texts, *expected):
    text = "\n".join(map(str, texts))
    assert re.findall(r".{0,30}(?:\$|\d,\d{3}\b).{0,30}", text) == []
    assert [words for words in expected if words not in text] == []


def test_the_log_the_prompts_and_the_feedback(played):
    assert_in_euros(
        (entry["text"] for entry in played.journal.latest(100)), "Stopped with 17.000 €", "on top of 4.000 €"
    )
    assert_in_euros((snapshot.prompts for snapshot in played.published), "The host offers 17.000 €", "+6.000 €")
    facts = [facts_of(snapshot) for snapshot in played.published]
    assert_in_euros(facts, "'bank/shown/text': '17.000 €'", "'bank': 17000", "'board/1/text': '1.000 €'")


def test_the_gallerys_page(played):
    assert_in_euros(episodes_of(played.snapshot), "17.000 €", "22.000 €")


def test_the_papers_and_the_markers_keep_it_after_the_rules_change(played):
    use_currency(played, {})
    played.restart()
    ledger = played.ledger()
    assert_in_euros(map(game_sheet, ledger.games), "Winnings: 17.000 €", "Awarded 5.000 €", "100.000 €")
    assert_in_euros([day_sheet(ledger)], "In all: 22.000 €")
    assert_in_euros(marker_files(timelines_of(ledger.lines, ledger.games)), "17.000 €")
    prizes = [(row["winnings"], row["currency"]) for row in table_in(ledger, "prizes.csv")]
    assert prizes == [("17000", "€"), ("5000", "€"), ("22000", "€")]
    aired = read_airings(played.journal, ledger.games[0].history, 1800)
    assert [airing.view["currency"] for airing in aired] == [EUROS] * len(aired)


@pytest.mark.parametrize("game", GAMES)
def test_the_contestants_briefing(game):
    assert_in_euros([briefing_sheet(Booking(game=game), rules(game, currency=EUROS))], "100.000 €")


def test_a_refusal(show):
    show.start("boardwalk", "Alex Example")
    assert_in_euros([show.send(Award(100_001)).error], "from 0 € to 100.000 €")


def test_a_drills_calls():
    calls = [call for name in ("chests", "rulings") for call in load_drill(name).call]
    assert_in_euros((call.words(17_000, Currency(**EUROS)) for call in calls), "reads 4.000 €", "give them 5.000 €")


@pytest.mark.parametrize(
    ("command", "arguments", "expected"),
    [
        (play, "boardwalk 6 5 stop", "takes home 17.000 €"),
        (odds, "boardwalk --stop-at 20.000€ --games 2 --prizes", "29.294,35 €"),
    ],
)
def test_the_commands(show, tmp_path, command, arguments, expected):
    result = CliRunner().invoke(command, [*arguments.split(), "--rules", str(tmp_path / "rules/boardwalk-1.toml")])
    assert_in_euros([result.output], expected)


def test_the_boards_are_sent_it_from_before_the_first_game(played):
    assert [json.loads(snapshot.view_json)["currency"] for snapshot in played.published] == [EUROS] * len(
        played.published
    )


def test_a_console_that_has_just_opened_has_it_for_a_slate(tmp_path):
    settings = save_rules(tmp_path, rules("chest", currency=EUROS))
    with RunningShow(
        tmp_path, settings.model_copy(update={"osc": OscSettings(listen=ANY_PORT, send=())}), False
    ) as opened:
        assert opened.snapshot.view["currency"] == EUROS


def test_a_recap_of_six_ordinary_names_is_still_sent_whole(show):
    for number in range(6):
        booking = Booking(game="chest", contestant=f"{number} Alexandra Example", hometown="Dummy Creek, TX")
        show.do(Start("chest", booking=booking), Award(100_000))
    show.do(ShowGraphic("recap"))
    assert (len(show.view["recap"]["winners"]), show.snapshot.is_cut_down) == (6, False)


def test_the_officers_loading_sheet():
    sheet = LoadingSheet("Lee", "Alex", "v1", "0", (ChestAmounts("A", (4000, 8000)),), True, currency=Currency(**EUROS))
    assert_in_euros([loading_sheet(sheet)], "4.000 €", '<span class="amount">8.000 €')


def test_dollars_add_nothing_to_the_state_or_to_the_record(live):
    live.do(Start("boardwalk"), Award(1), ShowGraphic("recap"))
    assert "currency" not in f"{live.view} {live.journal.latest(10)}"


def test_a_pick_up_is_in_its_own_games_currency(mixed):
    mixed.do(PickUp(mixed.ledger().games[0].history.beats[0].seq))
    assert (mixed.view["game"], "currency" in mixed.view) == ("chest", False)


def test_no_total_adds_two_currencies(mixed):
    ledger = mixed.ledger()
    assert episodes_of(mixed.snapshot)[0]["total"]["text"] == "$5,000 + 17.000 €"
    assert "In all: $5,000 + 17.000 €" in day_sheet(ledger)
    totals = [(row["winnings"], row["currency"]) for row in table_in(ledger, "prizes.csv") if row["outcome"] == "total"]
    assert totals == [("5000", "$"), ("17000", "€")]


def test_a_recap_has_one_currency_and_the_operator_is_told_who_is_left_out(mixed):
    assert "Sam Placeholder ($5,000)" in preview_of_card("recap", mixed.snapshot).notice
    mixed.do(ShowGraphic("recap"))
    assert (mixed.view["recap"]["total"], mixed.view["currency"]) == (17_000, EUROS)
    assert "Sam Placeholder ($5,000)" in snapshot_warnings(mixed.snapshot)[0].advice


def test_a_recap_in_dollars_over_a_game_in_euros_changes_neither(mixed):
    mixed.do(Award(0, **RULED), ShowGraphic("recap"))
    assert (mixed.view["recap"]["total"], mixed.view["currency"]["pattern"]) == (5000, "${amount}")
    assert facts_of(mixed.snapshot)["top_prize/text"] == "100.000 €"


def test_a_budget_in_two_currencies_is_refused(mixed, tmp_path):
    (tmp_path / "day.csv").write_text("Episode,Contestant,Game\n1,Alex Example,boardwalk\n1,Sam Sample,chest\n")
    result = CliRunner().invoke(odds, ["--rundown", str(tmp_path / "day.csv"), "--show", str(tmp_path)])
    assert "pays 100.000 € and Community Chest pays $100,000" in str(result.exception)


# Rule files


def boardwalk_with(tmp_path, change):
    (tmp_path / "rules.toml").write_text(change(GAMES["boardwalk"].default_file.read_text()), "utf-8")
    return load_rules("boardwalk", tmp_path / "rules.toml")


def test_a_rule_file_may_write_its_amounts_in_its_currency_and_is_saved_whole(tmp_path):
    read = boardwalk_with(tmp_path, lambda text: text.replace("100_000", '"250.000 €"') + TABLE)
    assert (read.top_prize, boardwalk_with(tmp_path, lambda _: rules_text(read))) == (250_000, read)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("100_000", "100.000", "top_prize: Without quotes, a point makes a fraction"),
        ("100_000", '"$100,000"', 'such as 12500 or "12.500 €"'),
        ("{amount} €", "€", "currency.pattern: it must have {amount} once"),
        ("{amount} €", "{amount} {sign}", "cannot be filled in"),
        ("{amount} €", "{amount}0", "a digit"),
        ("{amount} €", "{amount}\\n", "line break"),
        ('"."', '"0"', "currency.thousands: '0' cannot separate thousands"),
        ("thousands", "thousand", "thousands"),
        ("[currency]", "[currency]\ntitle = 'Late'", "Move [currency] to the end of the file"),
        (TABLE, 'currency = "€"', "currency: it must be a table"),
    ],
)
def test_a_mistake_in_the_currency_is_refused_with_its_cure(tmp_path, old, new, said):
    with pytest.raises(Refused, match=re.escape(said)):
        boardwalk_with(tmp_path, lambda text: (text + TABLE).replace(old, new))


def test_a_spares_own_rule_file_takes_a_currency_and_gives_it_up(tmp_path):
    new_show(tmp_path)
    boardwalk_with(tmp_path, str)
    settings = save_settings(tmp_path, {"rules": {"boardwalk": "rules.toml"}})
    for wanted in (rules("boardwalk", currency=EUROS), rules("boardwalk")):
        write_values(tmp_path, {f"{RULES}.boardwalk": wanted.model_dump(mode="json")}, settings, None)
        assert load_rules("boardwalk", tmp_path / "rules.toml") == wanted


# Readiness


def readiness(folder, bookings=()):
    observed = Observed(folder, load_settings(folder), False, Proofs(folder, local_now), [], [], lambda: bookings, {})
    return {check.name: (check.state, check.text) for check in checks_of(observed) if "currency" in check.key}


def test_readiness_says_how_amounts_are_written(played, tmp_path):
    assert readiness(tmp_path) == {"Currency": ("proved", "Amounts are written like 12.500 €")}


def test_readiness_names_each_rule_file_that_differs(show, tmp_path):
    boardwalk_with(tmp_path, str)
    state, text = readiness(tmp_path, [Booking(game="boardwalk", rules="rules.toml")])["Currency"]
    assert state == "not proved"
    assert "12.500 € in Advance to Boardwalk and Community Chest; $12,500 in rules.toml" in text


def test_readiness_says_if_earlier_games_had_another(played, tmp_path):
    use_currency(played, {})
    assert "2 live games in €, and the rules now write $12,500" in readiness(tmp_path)["Earlier games"][1]


@pytest.mark.parametrize(
    ("table", "boards_write"),
    [
        ("", None),
        (TABLE, None),
        (TABLE.replace(" €", "\u00a0€"), None),
        ('[currency]\npattern = "${amount}"', "$12,500"),
        (TABLE.replace(".", " "), "12 500 €"),
    ],
)
def test_readiness_says_if_a_theme_has_another(show, tmp_path, table, boards_write):
    (tmp_path / "brand").mkdir()
    (tmp_path / "brand/theme.toml").write_text(table, "utf-8")
    save_settings(tmp_path, {"theme": "brand"})
    _, text = readiness(tmp_path).get("Theme's currency", ("", ""))
    assert re.findall(r"boards write (.*) where .* 12\.500 €\. Take that table out", text) == [boards_write] * bool(
        boards_write
    )
