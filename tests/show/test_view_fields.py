"""The types of the public view are true of what is sent, and the boards read no key that it lacks."""

import json

import pytest
from pydantic import TypeAdapter

from studio.games.boardwalk import StreetFields
from studio.games.chest import ChestFields
from studio.show.cards import ShowGraphic
from studio.show.commands import Start, Take
from studio.show.console_commands import PickUp
from studio.show.public_view import View
from tests.support import entries_in, played
from ui.graphics.scenes.registry import SCENES

OWN_FIELDS = {"boardwalk": StreetFields, "chest": ChestFields}
SHOW_KEYS = "epoch seq beat_id cause hold visible host_text mute level lineup audition card"
PICTURE_KEYS = "game title top_prize contestant phase beat pending bank bank_before outcome winnings demo"
STREET_KEYS = "street position from roll removed"


@pytest.mark.parametrize("game", OWN_FIELDS)
def test_every_view_has_the_keys_and_the_types_that_are_declared(live, game):
    live.do(ShowGraphic("slate"), Start(game, "Sam Example"), ShowGraphic("name"))
    live.play("6")
    live.do(PickUp(2, waits=True), Take())
    for snapshot in live.published:
        TypeAdapter(View).validate_python(snapshot.view, strict=True)
        assert snapshot.view.keys() <= {*View.__annotations__, *OWN_FIELDS[game].__annotations__}
    TypeAdapter(OWN_FIELDS[game]).validate_python(live.view, strict=True)


@pytest.mark.parametrize("game", OWN_FIELDS)
def test_a_scene_reads_only_keys_that_a_view_can_have(game):
    read = {field.alias or name for name, field in SCENES[game].state.model_fields.items()}
    assert read <= {*View.__annotations__, *played(game)}


def test_keys_are_stored_and_sent_in_their_order(live):
    live.do(Start("boardwalk"))
    live.play("6")
    live.do(PickUp(3, waits=True))
    entry = entries_in(live.path)[-1]
    assert " ".join(entry["result"]) == f"{SHOW_KEYS} {PICTURE_KEYS} {STREET_KEYS}"
    assert " ".join(entry["detail"]["picture"]) == f"{PICTURE_KEYS} {STREET_KEYS}"
    assert " ".join(json.loads(live.snapshot.view_json)) == (
        f"v show mode reveal_ms {SHOW_KEYS} {PICTURE_KEYS} {STREET_KEYS} waiting hometown photo began"
    )


def test_a_pick_up_with_no_first_frame_stores_an_empty_one(live):
    live.do(Start("boardwalk"), PickUp(1))
    assert entries_in(live.path)[-1]["detail"]["first_frame"] == {}


def test_a_pick_up_keeps_its_games_own_fields_through_the_journal(live):
    live.do(Start("boardwalk"), PickUp(1))
    assert live.journal.action_in(entries_in(live.path)[-1]).picture["position"] == 0
