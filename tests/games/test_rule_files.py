import pytest

from studio.common.errors import Refused
from studio.common.resources import CONFIG
from studio.games.rule_files import load_rules

SHIPPED = {game: (CONFIG / "rules" / f"{game}.toml").read_text() for game in ("boardwalk", "chest")}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"# café\n{text}".replace("\n", "\r").encode("mac_roman"),
        lambda text: f"# café\n{text}".encode("cp1252"),
        lambda text: text.replace("12_500", '"$12,500"').replace("100_000", "100000.0").encode(),
        lambda text: text.replace('"BOARDWALK"', "“Boardwalk”").replace(" = ", "\u00a0= ").encode(),
        lambda text: text.replace("format = 1", "").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, save):
    (path := tmp_path / "rules.toml").write_bytes(save(SHIPPED["boardwalk"]))
    assert load_rules("boardwalk", path) == load_rules("boardwalk")


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [
        ("boardwalk", "top_prize", "top_price", "top_price: no such key. Did you mean 'top_prize'?"),
        ("boardwalk", ", 8500]", "]", "street: a roll could run off the street. Add 1 more after BOARDWALK."),
        ("boardwalk", '"BOARDWALK", ', "", "street: it has 0"),
        ("boardwalk", "[1000", "[" + "1, " * 9 + "1000", "street: it has 27 sections"),
        ("boardwalk", "3000", "-3000", "street, item 3: -3000 is out of range"),
        ("boardwalk", "3000", "3000.5", "street, item 3: '3000.5' is not an amount"),
        ("boardwalk", "3000", "true", "street, item 3: 'True' is not an amount"),
        ("boardwalk", "100_000", "$100,000", "is not valid TOML"),
        ("boardwalk", "format = 1", "format = 2", "Upgrade mmc-studio"),
        ("boardwalk", "revisit_pays = true", 'revisit_pays = "maybe"', "revisit_pays: 'maybe' will not do"),
        ("chest", "2000", "1000", "values: $1,000 is there twice"),
        ("chest", "jump_at = 50_000", "", "jump_at: this key is missing"),
        ("chest", "format = 1", 'labels = ["A", "B"]', "labels: there are 2 labels for 10 chests"),
        ("chest", "format = 1", f"labels = {[*'ABCDEFGHI', 'stop']}", "labels: 'stop' could be mistaken"),
        ("chest", "format = 1", f"labels = {[*'ABCDEFGHI', '3']}", "labels: '3' could be mistaken"),
        ("chest", 'game = "chest"', "", "game: this key must name the game"),
    ],
)
def test_a_bad_file_is_named_with_its_key_and_the_cure(tmp_path, game, old, new, message):
    (path := tmp_path / "rules.toml").write_text(SHIPPED[game].replace(old, new))
    with pytest.raises(Refused) as refusal:
        load_rules(game, path)
    assert str(path) in str(refusal.value)
    assert message in str(refusal.value)


def test_the_other_games_rules_are_refused():
    with pytest.raises(Refused, match="these are rules for chest"):
        load_rules("boardwalk", CONFIG / "rules" / "chest.toml")
