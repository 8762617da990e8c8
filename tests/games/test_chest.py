import pytest

from studio.common.errors import Refused
from tests.support import IN_ORDER, pick, played, steps

FOUR_SAFE = "1 continue 2 continue 3 continue 4"


def trade(moves="", loading=(), **changes):
    return played("chest", moves, loading, **changes)


def test_rule_a_ten_chests_hide_ten_different_values():
    assert trade()["chests"] == [{"label": label, "value": None} for label in "ABCDEFGHIJ"]
    for loading in (IN_ORDER[:9], (1000,) * 10, (*IN_ORDER[:9], 11_000)):
        with pytest.raises(Refused, match="each opening value exactly once"):
            trade(loading=loading)


def test_rule_b_the_board_shows_the_values_sorted():
    assert trade(loading=IN_ORDER[::-1])["board"] == list(IN_ORDER)


@pytest.mark.parametrize("typed", ["3", "C", "c", "3.0"])
def test_rule_c_a_chest_is_named_by_number_or_label(typed):
    assert trade(typed)["opened"] == [3]


@pytest.mark.parametrize("typed", ["0", "11", "K"])
def test_rule_c_only_a_real_chest_can_be_named(typed):
    with pytest.raises(Refused, match="Pick 1 to 10, or one of A, B, C"):
        trade(typed)


def test_rule_d_the_opened_value_is_earned_and_leaves_the_board():
    opened = steps("chest", "4")[1].pieces
    assert (opened.bank, opened.public_fields()["board"]) == (4000, [v for v in IN_ORDER if v != 4000])


def test_rule_e_the_rest_double_after_the_first_pick():
    assert pick(trade("1"), "multiplier board") == (2, [2 * value for value in IN_ORDER[1:]])


def test_rule_f_an_offer_follows_every_safe_pick():
    with pytest.raises(Refused, match="stop or continue"):
        trade("1 2")


def test_rule_g_keeping_the_money_ends_the_game_and_later_play_is_a_demonstration():
    assert pick(trade("7 stop"), "phase outcome winnings") == ("over", "stopped", 7000)
    assert pick(trade("7 stop 1"), "demo bank outcome winnings") == (True, 0, "stopped", 7000)


def test_rule_h_a_chest_cannot_be_chosen_twice():
    with pytest.raises(Refused, match="Chest A is already open"):
        trade("1 continue A")


def test_rule_i_the_next_chest_shows_its_raised_value():
    assert [chest["value"] for chest in trade("1 continue 4")["chests"][:5]] == [1000, None, None, 8000, None]


def test_rule_j_a_higher_value_replaces_the_amount_held_and_the_rest_treble():
    view = trade("1 continue 2")
    assert (view["bank"], view["board"][:2]) == (4000, [9000, 12_000])


def test_rule_j_a_tie_plays_on_unless_switched_off():
    assert pick(trade("4 continue 2"), "bank phase") == (4000, "offer")
    assert trade("4 continue 2", ties_continue=False)["outcome"] == "lost"


def test_rule_k_a_lower_value_wins_nothing():
    assert pick(trade("10 continue 4"), "outcome bank winnings multiplier") == ("lost", 0, 0, 2)


def test_rule_l_values_grow_by_their_opening_value_and_do_not_compound():
    assert trade("1 continue 2 continue 3")["board"] == [4 * value for value in IN_ORDER[3:]]


def test_rule_m_exactly_fifty_thousand_jumps():
    assert trade(FOUR_SAFE)["board"] == [25_000, 30_000, 35_000, 40_000, 45_000, 100_000]
    assert trade(FOUR_SAFE, jump_at=50_001)["board"][-1] == 50_000


def test_rule_n_the_top_prize_grows_no_further():
    assert trade(f"{FOUR_SAFE} continue 5 continue 6")["board"] == [49_000, 100_000, 100_000, 100_000]


def test_rule_o_opening_the_top_prize_wins():
    assert pick(trade(f"{FOUR_SAFE} continue 10"), "phase outcome winnings") == ("over", "won", 100_000)


def test_the_last_chest_safely_opened_is_kept():
    assert pick(trade("1 continue 2", values=[1000, 2000]), "outcome winnings") == ("stopped", 4000)


def test_a_position_never_prints_its_loading():
    assert "7000, 1000" not in repr(steps("chest", loading=(7000, 1000, *IN_ORDER[1:6], *IN_ORDER[7:]))[0])
