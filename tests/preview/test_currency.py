"""The preview shows, exports and checks its moments in a currency that is no part of the theme."""

import gc

import pytest
from click.testing import CliRunner
from PySide6.QtGui import QColor, QImage

from studio.common.errors import Refused
from studio.common.money import COMMON_CURRENCIES, Currency
from studio.games.rule_files import load_rules, rules_text
from studio.settings.settings_file import new_show, save_rules
from tests.pictures import differing
from tests.preview.designer import choose
from ui.cli.check import check
from ui.cli.preview import _currency_of
from ui.graphics import gallery
from ui.graphics.gallery import find_gallery_item
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing

EUROS = COMMON_CURRENCIES[1]
RUPEES = Currency(pattern="₹{amount}", thousands="")


@pytest.mark.parametrize("currency", [*COMMON_CURRENCIES, RUPEES, Currency(pattern="{amount},00 €", thousands=".")])
def test_an_example_says_all_of_a_currency(currency):
    assert Currency.like(currency.example) == Currency.like(currency.write(1_000_000)) == currency


@pytest.mark.parametrize("example", ["", "EUR", ",500", "12,50 €", "1.000,000", "12x500", "{12500}", "12500\n€"])
def test_what_is_no_example_is_refused_with_one(example):
    with pytest.raises(Refused, match="Write 12500 as it is to air"):
        Currency.like(example)


def test_a_name_and_a_currency_can_be_tried_together():
    view = find_gallery_item("recap").in_currency(EUROS).played_by("Jo").played[-1]
    assert (view["contestant"], view["currency"]) == ("Jo", EUROS.as_fields())


def test_the_frame_is_exported_in_the_chosen_currency_and_over_a_cameras_still(window, wait, loaded_theme, tmp_path):
    camera = QImage(64, 36, QImage.Format.Format_RGB32)
    camera.fill(QColor("#ff0000"))
    camera.save(str(tmp_path / "camera.png"))
    window.editor.choose_layout("strip")
    window.playback.show_moment("boardwalk-offer", 0.5)
    window.view.use_footage(tmp_path / "camera.png")
    wait(lambda: window.view.backgrounds.currentText() == "Over camera.png")
    choose(window.source.currencies, f"Amounts like {EUROS.example}")
    assert (window.viewport.moment.state.currency, window.viewport.time) == (EUROS, pytest.approx(0.5, abs=0.04))

    window.exports.sizes.setCurrentText("720p")
    window.exports.export(tmp_path / "frame")
    wait(lambda: window.exports.job.note.text() == "Wrote frame.png")
    exported = QImage(str(tmp_path / "frame.png"))
    assert exported.pixelColor(50, 50).name() == "#ff0000"
    bank = (90, 600, 250, 60)
    on_screen = Renderer(loaded_theme, Framing("strip", True), 720).picture(window.viewport.moment)
    assert not differing(exported.copy(*bank), on_screen.copy(*bank), 40)


def test_a_typed_game_takes_the_chosen_currency_until_it_names_a_rule_file(window, tmp_path):
    def currency_of(line):
        window.source.moves.setText(line)
        window.source.moves.returnPressed.emit()
        return window.viewport.moment.state.currency

    (tmp_path / "rules.toml").write_text(
        rules_text(load_rules("chest").model_copy(update={"currency": RUPEES})), encoding="utf-8"
    )
    window.source.use_currency(EUROS)
    assert currency_of("chest C") == EUROS
    assert currency_of(f"chest C --rules '{tmp_path / 'rules.toml'}'") == RUPEES
    assert window.source.currencies.currentText() == "Amounts like ₹12500"


def test_the_check_is_of_the_currency_on_screen_and_its_verdict_lapses_with_another(window, monkeypatch):
    checks, asked = window.checks, []
    monkeypatch.setattr(checks.job, "start", lambda arguments, *notes: asked.extend(arguments))
    window.source.use_currency(EUROS)
    checks.this_layout.click()
    checks.job.reported.emit('{"faults": [], "warnings": []}')
    assert f"--currency={EUROS.example}" in asked
    assert checks.verdict.text() == f"No faults in the full layout, with amounts like {EUROS.example}."
    window.source.use_currency(RUPEES)
    assert checks.verdict.text() == f"This check had amounts like {EUROS.example}. Check it again."


def test_the_check_finds_a_currency_that_does_not_fit(qapp, monkeypatch):
    offer = find_gallery_item("chest-offer")
    monkeypatch.setattr(gallery, "gallery_items", lambda: (offer,))
    monkeypatch.setattr(gc, "set_threshold", lambda objects: None)
    result = CliRunner().invoke(check, ["--theme=default", "--layout=strip", "--currency=12.500 Example Dollars"])
    assert ".000 Example Dollars' fits its" in result.output
    assert "Widen its box, or use fewer words, a narrower font or less tracking" in result.output


def test_a_shows_currency_is_that_of_its_rules(tmp_path):
    new_show(tmp_path)
    save_rules(tmp_path, load_rules("chest").model_copy(update={"currency": EUROS}))
    assert _currency_of(tmp_path) == EUROS
