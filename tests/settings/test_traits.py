"""A setting says what is true of it, and the rest of the product follows."""

from typing import Annotated

import pytest

from studio.common.files.user_files import FileModel, check_model, setting
from studio.settings.forms import form_of
from studio.settings.sections import sections_of
from studio.settings.show_settings import Settings
from studio.settings.traits import Applies, Listed, ToSpare, differ_only_in_place, trait_of


def keys_that_do_not_say(model, traits=(ToSpare, Applies)):
    silent = [key for key in model.model_fields if any(trait_of(model, key, trait) is None for trait in traits)]
    for key, field in model.model_fields.items():
        if trait_of(model, key, Applies) is Applies.KEY_BY_KEY:
            silent += [f"{key}.{inner}" for inner in keys_that_do_not_say(field.annotation, [Applies])]
    return silent


class Prompter(FileModel):
    speed: Annotated[int, Applies.IN_PLACE] = setting(1, "Speed")
    port: Annotated[int, Applies.ON_REOPENING] = setting(1, "Port")
    forgotten: int = 0


class LaterSettings(Settings):
    prompter: Annotated[Prompter, ToSpare.ALWAYS, Applies.KEY_BY_KEY, Listed("Prompter")] = Prompter()
    half_said: Annotated[int, Applies.IN_PLACE] = 0


def test_every_setting_says_whether_it_reaches_the_spare_and_how_it_applies():
    assert keys_that_do_not_say(Settings) == []


def test_a_setting_that_does_not_say_is_found():
    assert keys_that_do_not_say(LaterSettings) == ["half_said", "prompter.forgotten"]


@pytest.mark.parametrize(
    ("change", "is_in_place"),
    [
        ({"producer": "Pat Example"}, True),
        ({"reveal_ms": 900}, False),
        ({"osc": {"send": []}}, True),
        ({"osc": {"allow": "10.0.0.5"}}, False),
        ({"prompter": {"speed": 2}}, True),
        ({"prompter": {"speed": 2, "port": 2}}, False),
    ],
)
def test_a_change_applies_in_place_if_each_of_its_keys_says_so(change, is_in_place):
    assert differ_only_in_place(LaterSettings(), check_model(LaterSettings, change, "test")) is is_in_place


def test_a_new_table_gets_its_place_and_its_form_on_the_set_up_page():
    *_, section = sections_of(LaterSettings)
    assert (section.listed.title, [field.title for field in form_of(section.model)]) == ("Prompter", ["Speed", "Port"])
