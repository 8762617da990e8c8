import pytest

from studio.common.errors import Refused
from tests.support import pick, played


def walk(moves="", **changes):
    return played("boardwalk", moves, **changes)


def test_rule_a_the_street_has_eighteen_sections_and_the_token_starts_before_them():
    assert (len(walk()["street"]), *pick(walk(), "position bank phase")) == (18, 0, 0, "input")


def test_rule_b_the_sections_have_their_listed_values():
    assert walk()["street"] == [*range(1000, 12_001, 1000), "BOARDWALK", 12_500, 11_500, 10_500, 9500, 8500]


@pytest.mark.parametrize("face", range(1, 7))
def test_rule_c_a_roll_moves_that_many_sections(face):
    assert pick(walk(str(face)), "from roll position") == (0, face, face)


@pytest.mark.parametrize("typed", ["0", "7", "-1", "2.5", "six", "9" * 5000])
def test_rule_c_the_die_has_six_faces(typed):
    with pytest.raises(Refused, match="1 to 6"):
        walk(typed)


def test_rule_d_the_first_section_is_banked():
    assert walk("4")["bank"] == 4000


def test_rule_e_section_14_goes_first_and_landing_on_it_loses_everything():
    assert walk("4")["removed"] == [14]
    assert pick(walk("6 5 continue 3"), "position outcome bank winnings") == (14, "lost", 0, 0)


def test_rule_f_the_second_roll_moves_on_from_the_first():
    assert pick(walk("2 3"), "from position") == (2, 5)


def test_rule_g_each_amount_adds_to_the_bank():
    assert walk("6 5")["bank"] == 17_000


def test_rule_g_a_second_landing_pays_again_unless_switched_off():
    moves = "3 6 continue 6 continue 6"
    assert pick(walk(moves), "position bank removed") == (9, 32_500, [14, 12, 11, 15])
    assert walk(moves, revisit_pays=False)["bank"] == 23_500


def test_rule_h_section_12_goes_second_and_landing_on_it_loses_everything():
    assert walk("6 5")["removed"] == [14, 12]
    assert pick(walk("6 5 continue 1"), "position outcome removed") == (12, "lost", [14, 12])


def test_rule_i_removed_sections_still_count():
    assert walk("6 5 continue 4")["position"] == 15


def test_rule_j_the_occupied_section_is_spared_until_it_is_left():
    assert pick(walk("6 6"), "bank removed") == (18_000, [14, 15])
    assert walk("6 6 continue 4")["removed"] == [14, 15, 12]


def test_rule_j_of_equal_amounts_the_later_goes_first():
    assert walk("1 1", street=[500] * 8 + ["BOARDWALK"] + [500] * 5)["removed"] == [14, 13]


def test_rule_k_an_offer_is_due_just_when_a_removed_section_is_within_six():
    assert pick(walk("1 4"), "position phase") == (5, "input")
    assert pick(walk("1 5"), "position phase") == (6, "offer")


def test_rule_k_stopping_needs_an_offer_and_an_offer_cannot_be_skipped():
    with pytest.raises(Refused, match="no offer"):
        walk("6 stop")
    with pytest.raises(Refused, match="stop or continue"):
        walk("6 5 2")


@pytest.mark.parametrize(("roll", "bank", "beat"), [("2", 100_000, "demo-win"), ("3", 0, "demo-lose")])
def test_rule_l_demonstration_play_never_changes_the_winnings(roll, bank, beat):
    view = walk(f"6 5 stop {roll}")
    assert pick(view, "demo bank beat outcome winnings") == (True, bank, beat, "stopped", 17_000)


def test_rule_l_demonstration_play_has_no_offers_and_happens_once():
    assert walk("6 5 stop 4")["phase"] == "input"
    for moves in ("6 5 stop 2 demo", "6 5 continue 2 demo", "6 5 continue 3 1"):
        with pytest.raises(Refused, match="over"):
            walk(moves)


def test_rule_m_the_token_always_moves_towards_boardwalk():
    assert pick(walk("3 6 continue 6 continue 6"), "from position") == (15, 9)
    assert pick(walk("3 6 continue 6 continue 6 continue 1"), "from position") == (9, 10)
    assert walk("6 5 continue 5 continue 3")["outcome"] == "won"


def test_rule_n_boardwalk_pays_the_top_prize_in_place_of_the_bank():
    assert pick(walk("6 5 continue 2"), "outcome bank winnings removed") == ("won", 100_000, 100_000, [14, 12])


def test_rule_n_the_bank_never_exceeds_the_top_prize():
    assert pick(walk("6 5", top_prize=10_000), "bank outcome") == (10_000, "playing")
