"""What is typed into a Set-up form is what is saved, and what is shown again."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.settings.items import FieldFault, Item, fields_of, save_item, texts_of
from studio.settings.settings_file import new_show
from studio.settings.show_settings import load_settings

NEEDED = {
    "cue": {"on": "win", "to": "osc", "send": "/go"},
    "device": {"url": "COM3"},
}
AWKWARD_TEXT = st.text('ab 1.,"=-', max_size=8)


@pytest.fixture
def save(tmp_path):
    new_show(tmp_path)

    def save(section, **typed):
        new = Item(section, "" if section == "show" else None)
        shown = texts_of(new, load_settings(tmp_path))
        item = save_item(tmp_path, new, shown, shown | NEEDED.get(section, {}) | typed)
        return texts_of(item, load_settings(tmp_path))

    save("destination", name="osc", address="10.0.0.20:8000")
    save("destination", name="caspar", address="10.0.0.20:5250", protocol="text")
    return save


@pytest.mark.parametrize(
    ("section", "typed"),
    [
        ("cue", {"to": "caspar", "send": 'PLAY 1-20 "win sting"'}),
        ("cue", {"to": "caspar", "send": '"win sting"'}),
        ("cue", {"args": 'say "hi", " padded ", "007", """Bobby"" Lee", 0.0000001'}),
        ("device", {"baud": "1000000"}),
        ("device", {"baud": "1234567"}),
        ("device", {"name": 'Tray "B"', "id": '"left"'}),
        ("device", {"driver": "lines", "text": '"""GO"" = stop"', "terminator": '"'}),
        ("device", {"driver": "lines", "terminator": " "}),
        ("board", {"level": "-6.1234567", "web_name": "007"}),
        ("show", {"producer": 'Pat "PJ"'}),
    ],
)
def test_it_is_shown_again_as_it_was_typed(save, section, typed):
    shown = save(section, **typed)
    assert {key: shown[key] for key in typed} == typed


def test_a_line_keeps_its_last_quote_in_the_file(save, tmp_path):
    save("cue", to="caspar", send='PLAY 1-20 "win sting"')
    assert load_settings(tmp_path).cue[0].send == 'PLAY 1-20 "win sting"'


def test_a_control_that_is_given_two_actions_is_refused(save):
    with pytest.raises(FieldFault, match="'1' is there twice"):
        save("device", buttons="1 = stop, 1 = take")


def field(section, key):
    return next(field for field in fields_of(section) if field.key == key)


@given(st.lists(AWKWARD_TEXT | st.integers(-(10**9), 10**9) | st.sampled_from([0.75, -1e-7, {"float": 1.0}])))
def test_any_values_of_a_cue_come_back_from_their_text(values):
    args = field("cue", "args")
    assert args.value_of(args.text_of(values)) == values


@given(st.dictionaries(AWKWARD_TEXT.map(str.strip), st.just("stop"), min_size=1))
def test_any_table_of_actions_comes_back_from_its_text(actions):
    text = field("device", "text")
    assert text.value_of(text.text_of(actions)) == actions
