import tomllib

import pytest
import tomlkit

from studio.common.errors import Refused
from studio.common.files.toml_editor import TomlFile, value_at
from studio.settings.theme_files import DEFAULT

BANK = ("layouts", "full", "chest", "bank")
STYLES = [
    "",
    "format = 1 # one",
    "# one\n[layouts.full.chest] # two\nbank = {box=[1,2,30,40],hidden=true} # three\n\n# four\n[colours]\n",
    "[layouts.full.chest.bank]\n# one\nbox = [1, 2, 30, 40] # two\nhidden = true\n",
    "[layouts.full]\nchest.bank.box = [1, 2, 30, 40] # one\nchest.bank.hidden = true\n",
    "layouts.full.canvas = [100, 100] # one\ncolours.ice = '#fff'\nformat = 1\n",
    "layouts = { full = { chest = { bank = { hidden = true } } } } # one\n",
    "[layouts.full.win]\n# one\n[colours]\nice = '#fff'\n[layouts.wall]\nlike = 'full' # two\n[layouts.full.chest]\n",
    "[layouts.full.win]\n# one\n[colours]\nice = '#fff'\n[layouts.wall]\nlike = 'full' # two\n",
    "[layouts.full.chest]\nbank = { hidden = true, boxes = [\n  [1, 2, 30, 40], # one\n] }\n",
    '["layouts".\'full\'.chest]\n  "bank" = { box.x = 1 } # one\n',
]


@pytest.fixture
def file_with(tmp_path):
    def make(text):
        (tmp_path / "a.toml").write_bytes(text.encode())
        return TomlFile(tmp_path / "a.toml", {"layouts": 3, "destination": 2})

    return make


@pytest.fixture
def with_changes(file_with):
    return lambda text, changes: file_with(text).text_with_changes(changes)


def comments_in(text):
    return sorted(line.partition("# ")[2] for line in text.splitlines() if "# " in line)


@pytest.mark.parametrize("text", STYLES)
def test_keys_change_and_comments_stay_however_the_file_is_written(with_changes, text):
    changes = {
        (*BANK, "box"): [5, 6, 70, 80],
        (*BANK, "opacity"): 0.5,
        (*BANK, "hidden"): None,
        ("layouts", "full", "chest", "words"): {"text": 'Say "#1" \\ Zoë', "box": [0, 0, 8, 8]},
        ("layouts", "mine", "canvas"): [640, 480],
        ("colours", "gold"): "#123456",
        ("fonts", "display", "weight"): 700,
        ("idle_motion",): False,
    }
    changed = with_changes(text, changes)
    assert {key: value_at(tomllib.loads(changed), key) for key in changes} == changes
    assert comments_in(changed) == comments_in(text)


def test_new_keys_are_written_as_the_default_theme_writes_them(with_changes):
    changed = with_changes("format = 1\n", {(*BANK, "box"): [5, 6, 70, 80], (*BANK, "hidden"): True})
    assert changed == "format = 1\n\n[layouts.full.chest]\nbank = { box = [5, 6, 70, 80], hidden = true }\n"
    assert "bank" not in with_changes(changed, {(*BANK, "box"): None, (*BANK, "hidden"): None})


def test_only_the_line_of_the_key_changes(with_changes):
    text = (DEFAULT / "theme.toml").read_text("utf-8")
    changed = with_changes(text, {("text", "title", "depth"): 0.125})
    (new_line,) = [new for old, new in zip(text.splitlines(), changed.splitlines(), strict=True) if old != new]
    assert new_line.startswith("title = { font")
    assert "depth = 0.125" in new_line


def test_a_key_below_something_that_is_no_table_is_refused(with_changes):
    with pytest.raises(Refused, match="colours should be a table"):
        with_changes("colours = 3", {("colours", "gold"): "#fff"})


CUES = "".join(f"[[cue]]\n# about {number}\nsend = '/{number}'\n\n" for number in range(3))


@pytest.mark.parametrize("place", range(3))
def test_a_table_leaves_a_list_with_its_own_comments_and_no_others(file_with, place):
    file = file_with(CUES)
    changed = file.text_with_data({"cue": file.data["cue"][:place] + file.data["cue"][place + 1 :]})
    assert comments_in(changed) == [f"about {number}" for number in range(3) if number != place]


def test_a_table_that_is_renamed_and_changed_keeps_its_comments(file_with):
    file = file_with("[destination.desk]\naddress = 'a:1'  # by the door\n")
    changed = file.text_with_data({"destination": {"eos": {"address": "a:2"}}})
    assert changed.strip() == "[destination.eos]\naddress = 'a:2'  # by the door"


def test_new_tables_get_headings_and_what_is_inside_them_does_not(file_with):
    wanted = {
        "destination": {"eos": {"address": "a:1"}},
        "cue": [{"args": [{"float": 1.0}, 2]}],
        "spare": {"instead": {}},
    }
    assert file_with("").text_with_data(wanted).split("\n\n") == [
        '[destination.eos]\naddress = "a:1"',
        "[[cue]]\nargs = [{ float = 1.0 }, 2]",
        "[spare]\ninstead = {}\n",
    ]


def test_a_file_keeps_its_line_ends(file_with, tmp_path):
    file = file_with("a = 1\r\nb = 2\r\n")
    file.save(file.text_with_changes({("a",): 3}))
    assert (tmp_path / "a.toml").read_bytes() == b"a = 3\r\nb = 2\r\n"


def test_what_another_program_saved_meanwhile_is_not_written_over(file_with, tmp_path):
    file = file_with("a = 1")
    (tmp_path / "a.toml").write_text("a = 2")
    with pytest.raises(Refused, match="saved by another program"):
        file.save("a = 3")
    assert (tmp_path / "a.toml").read_text() == "a = 2"


INTERLEAVED = """\
producer = "Pat"

# about a
[destination.a]
address = "a:1"

# about the first cue
[[cue]]
to = "a"

# about b
[destination.b]
address = "b:1"

# about the device
[[device]]
url = "COM3"
[device.buttons]
1 = "stop"

# about the second cue
[[cue]]
to = "b"
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [('"Pat"', '"Lee"'), ('to = "b"', 'to = "a"'), ('"stop"', '"take"'), ('"a:1"', '"a:2"')],
)
def test_tables_of_several_lists_stay_under_their_own_comments(file_with, old, new):
    wanted = INTERLEAVED.replace(old, new)
    assert file_with(INTERLEAVED).text_with_data(tomllib.loads(wanted)) == wanted


@pytest.mark.parametrize(
    "table",
    [
        '[[cue]]\nto = "a"\n',
        '[destination.b]\naddress = "b:1"\n',
        '[[device]]\nurl = "COM3"\n[device.buttons]\n1 = "stop"\n',
    ],
)
def test_a_table_that_is_removed_leaves_the_comment_on_the_next(file_with, table):
    wanted = INTERLEAVED.replace(table, "")
    assert file_with(INTERLEAVED).text_with_data(tomllib.loads(wanted)) == wanted


def test_a_table_is_added_to_its_list_after_all_the_others(file_with):
    wanted = INTERLEAVED + '\n[[cue]]\nto = "c"\n'
    assert file_with(INTERLEAVED).text_with_data(tomllib.loads(wanted)) == wanted


def test_text_that_looks_like_a_heading_is_left_as_it_is(file_with):
    text = 'a = 1\nnote = """\n[[cue]]\n"""\n[[cue]]\nto = "a"\n'
    wanted = text.replace('"a"', '"b"')
    assert file_with(text).text_with_data(tomllib.loads(wanted)) == wanted


def test_a_table_of_dotted_keys_can_be_renamed(file_with):
    file = file_with('destination.a.address = "a:1"\ncue = [{ to = "a" }]\n')
    wanted = {"destination": {"b": {"address": "a:1"}}, "cue": [{"to": "b"}]}
    assert tomllib.loads(file.text_with_data(wanted)) == wanted


@pytest.mark.parametrize("text", STYLES)
def test_many_changes_at_once_give_what_they_give_one_by_one(with_changes, text):
    changes = {(*BANK[:-1], f"logo-{number}", "layer"): number for number in range(20)} | {BANK: None}
    one_by_one = text
    for key, value in changes.items():
        one_by_one = with_changes(one_by_one, {key: value})
    at_once = with_changes(text, changes)
    assert tomllib.loads(at_once) == tomllib.loads(one_by_one)
    assert comments_in(at_once) == comments_in(one_by_one)


def test_a_new_table_has_an_empty_line_after_it_and_the_users_own_spacing_stays(with_changes):
    text = with_changes("[layouts.full.win]\na = 1\n\n[colours]\nb = 2\n[text]\n", {(*BANK, "layer"): 1})
    assert text.endswith("[layouts.full.chest]\nbank = { layer = 1 }\n\n[colours]\nb = 2\n[text]\n")


def test_tomlkit_is_not_given_the_bulk_of_tables_that_are_not_changed(with_changes, monkeypatch):
    lines = "".join(f"element{number} = {{ box = [0, 0, {number}, 8] }}\n" for number in range(50))
    text = "".join(f"[layouts.{name}.game]\n{lines}# the end of {name}\n\n" for name in "abcdefgh")
    parsed, parse = [], tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: parsed.append(text) or parse(text))
    changed = with_changes(text, {("layouts", "h", "game", "element7", "box"): [1, 2, 3, 4]})
    assert changed == "[1, 2, 3, 4]".join(text.rsplit("[0, 0, 7, 8]", 1))
    assert sum(map(len, parsed)) < len(text) / 4


def test_data_that_is_changed_by_its_reader_is_read_afresh(file_with):
    file_with("[a]\nb = 1\n").data["a"]["b"] = 2
    assert file_with("[a]\nb = 1\n").data == {"a": {"b": 1}}
