"""Blocks that are typed or copied into rundown.toml by hand."""

import itertools

import pytest

from studio.common.errors import Refused
from studio.rundown.store import load_rundown
from studio.show.booking import Booking
from studio.show.commands import Start, UseRundown
from studio.show.rulings import Award


def block(name, episode="101", **keys):
    keys = {"game": "chest", "episode": episode, "contestant": name, **keys}
    return "[[booking]]\n" + "".join(f'{key} = "{value}"\n' for key, value in keys.items())


@pytest.fixture
def typed(tmp_path):
    def save_and_load(*blocks):
        (tmp_path / "rundown.toml").write_text("\n".join(blocks))
        return load_rundown(tmp_path)

    return save_and_load


def play(live, booking):
    live.do(Start(booking.game, booking=booking), Award(1))


def queued(live, rundown):
    live.do(UseRundown(rundown))
    return sorted(booking.contestant for booking in live.snapshot.still_to_play)


@pytest.mark.parametrize("copied_id", [{"id": "a"}, {}])
def test_a_copy_with_the_same_name_is_the_same_person(typed, copied_id):
    first, copy = typed(block("Ann Example", id="a"), block("ann example", "102", **copied_id))
    assert (first.id, copy.id != "a", copy.person) == ("a", True, "a")


@pytest.mark.parametrize("typed_over", [{"contestant": "Bob Example"}, {"hometown": "Mock Falls"}])
def test_a_copy_that_is_typed_over_is_another_person(typed, typed_over):
    second_game = {"id": "b", "person": "a", "hometown": "Erie", "photo_id": "0123456789ab"}
    _, original, copy = typed(
        block("Ann Example", id="a", hometown="Erie"),
        block("Ann Example", "102", **second_game),
        block("Ann Example", "103", **second_game | typed_over),
    )
    assert (original.id, original.person, original.photo_id) == ("b", "a", "0123456789ab")
    assert (copy.person, copy.photo_id) == ("", "")


@pytest.mark.parametrize("who_plays", range(4))
def test_moving_blocks_never_changes_who_has_played(live, typed, who_plays):
    blocks = [block("Ann Example", id="a"), block("Bob Example", id="a"), block("Cy Example"), block("Dee Example")]
    rundown = typed(*blocks)
    play(live, rundown[who_plays])
    waiting = queued(live, rundown)
    for moved in itertools.permutations(blocks):
        assert queued(live, typed(*moved)) == waiting


@pytest.mark.parametrize("corrected", [block("Jon Example", "109"), block("John Example")])
def test_a_block_that_is_corrected_after_its_game_is_not_queued_again(live, typed, corrected):
    play(live, typed(block("Jon Example"))[0])
    assert queued(live, typed(corrected)) == []


def test_a_game_that_an_earlier_release_recorded_by_its_line_is_still_known(live, typed):
    play(live, Booking(id="line 2", game="chest", episode="101", contestant="Bob Example"))
    for blocks in itertools.permutations([block("Ann Example"), block("Bob Example")]):
        assert queued(live, typed(*blocks)) == ["Ann Example"]


def test_only_an_alternate_may_have_no_game(typed):
    assert typed('[[booking]]\ncontestant = "Ann Example"\nalternate = true')[0].game == ""
    with pytest.raises(Refused, match=r"item 1\.game: it is missing"):
        typed('[[booking]]\ncontestant = "Ann Example"')
