import itertools
import json
from collections import Counter
from fractions import Fraction

import pytest

from studio.common.resources import CONFIG
from studio.games.game import Game, Phase
from studio.games.odds import budget, exact, sampled
from studio.games.odds.budget import budget_for
from studio.games.odds.calculator import odds_of, worth_of_playing_on
from studio.games.rule_files import rules_text
from tests.support import IN_ORDER, assert_refused, rules, steps, studio

INDEPENDENTLY = {  # best play's mean, top and nothing; never stopping's top; the longest game
    "boardwalk": ("64066750/2187", "3781/17496", "24379/46656", "99431/373248", 9),
    "chest": ("33136675/2268", "4927/362880", "20365/72576", "16147/453600", 8),
}


@pytest.mark.parametrize("game", INDEPENDENTLY)
def test_the_shipped_rules_give_the_figures_of_an_independent_enumeration(game):
    best, bold = odds_of(rules(game)).by_strategy.values()
    assert (
        *map(str, (best.mean, best.chance_of_top, best.chance_of_nothing, bold.chance_of_top)),
        max(bold.lengths),
    ) == INDEPENDENTLY[game]
    assert sum(best.prizes.values()) == sum(best.lengths.values()) == 1


def endings(game, stop_at, moves=0):
    """Plays the game itself, with no position merged: each prize, length and chance."""
    if game.phase is Phase.REVEAL:
        game = game.settle()
    if game.phase is Phase.OFFER:
        game = game.play("stop" if game.pieces.bank >= stop_at else "continue")
    if game.phase is Phase.OVER:
        return [(game.winnings, moves, Fraction(1))]
    plays = [choice.move for choice in game.pieces.choices() if choice.available]
    return [
        (*end, chance / len(plays)) for move in plays for *end, chance in endings(game.play(move), stop_at, moves + 1)
    ]


@pytest.mark.parametrize(
    "changed",
    [
        rules("boardwalk", revisit_pays=False, top_prize=30_000),
        rules("boardwalk", street=[5, 5, 9, 1, 2, "BOARDWALK", 9, 7, 7, 1, 3], revisit_pays=False, top_prize=20),
        rules("chest", ties_continue=False, jump_at=30_000),
        rules("chest", values=[3000, 2000, 1000], labels=["x", "y", "z"]),
    ],
    ids=range(4),
)
def test_every_setting_counts_as_it_does_in_play(changed):
    stop_at, prizes, lengths = changed.top_prize * 2 // 3, Counter(), Counter()
    for prize, moves, chance in endings(Game.start(changed, changed.placeholder_loading), stop_at):
        prizes[prize] += chance
        lengths[moves] += chance
    ways = odds_of(changed, stop_at).by_strategy
    assert (ways["stop_at"].prizes, ways["stop_at"].lengths) == (prizes, lengths)
    assert ways["best"].mean >= max(summary.mean for summary in ways.values())


@pytest.mark.parametrize("game", INDEPENDENTLY)
def test_rules_too_large_to_list_are_simulated_and_say_so(game, monkeypatch):
    truth = odds_of(rules(game)).by_strategy["best"]
    monkeypatch.setattr(exact, "MAX_POSITIONS", 10)
    monkeypatch.setattr(sampled, "GAMES", 5000)
    report = odds_of(rules(game)).as_json()
    assert (report["method"], report["samples"]) == ("simulation", 5000)
    assert 0 < abs(report["best"]["mean"] - truth.mean) < report["best"]["error"]["mean"] < 1500


def test_the_stated_error_holds_19_times_in_20_and_is_no_wider_than_that():
    start, truth = steps("boardwalk")[0].pieces, odds_of(rules("boardwalk"), 20_000).by_strategy["stop_at"]
    trials = [sampled.runs_from(start, 300, seed=seed) for seed in range(100)]
    guesses = [sampled.summary_of(runs, lambda offer: offer.bank >= 20_000) for runs in trials]
    for figure, name in {"mean": "mean", "top": "chance_of_top", "nothing": "chance_of_nothing"}.items():
        within = sum(abs(getattr(guess, name) - getattr(truth, name)) < guess.error[figure] for guess in guesses)
        assert 90 <= within <= 99


def test_the_worth_of_playing_on_is_the_same_whatever_the_closed_chests_hold():
    loadings = (IN_ORDER, (1000, 2000, 3000, *IN_ORDER[:2:-1]))
    assert len({worth_of_playing_on(steps("chest", "3", loading)[-1].pieces) for loading in loadings}) == 1
    assert worth_of_playing_on(steps("chest", "3", values=[1000, 2000, 3000])[-1].pieces) == (2000, True)


def test_a_budget_is_the_exact_sum_of_its_games():
    kinds = [odds_of(rules(game)).by_strategy["best"] for game in ("boardwalk", "chest", "chest")]
    totals = Counter()
    for draws in itertools.product(
        *([(prize, float(chance)) for prize, chance in kind.prizes.items()] for kind in kinds)
    ):
        totals[sum(prize for prize, _ in draws)] += draws[0][1] * draws[1][1] * draws[2][1]
    running = dict(zip(sorted(totals), itertools.accumulate(totals[total] for total in sorted(totals)), strict=True))
    found = budget_for([(kinds[0], 1), (kinds[1], 2)])
    assert (found.p95, found.p99) == tuple(
        next(t for t, upto in running.items() if upto >= share) for share in (0.95, 0.99)
    )
    assert (round(found.mean, 2), found.most, found.step) == (58_515.41, 300_000, 0)


def test_a_budget_too_fine_to_be_exact_says_its_step_and_stays_close(monkeypatch):
    season = [(odds_of(rules("boardwalk")).by_strategy["best"], 200)]
    fine = budget_for(season)
    monkeypatch.setattr(budget, "_MAX_STEPS", 7001)
    coarse = budget_for(season)
    assert abs(coarse.p99 - fine.p99) <= 2 * coarse.step == 5714


def test_the_command(tmp_path):
    rich = tmp_path / "rich.toml"
    rich.write_text(rules_text(rules("chest", version="[b]rich", top_prize=250_000)))
    report = json.loads(studio("odds", "chest", "--compare", rich, "--games", 1, "--json").stdout)
    assert (round(report["best"]["mean"], 2), round(report["never_stop"]["nothing"], 4)) == (14_610.53, 0.9644)
    assert report["compare"]["never_stop"]["mean"] == pytest.approx(2.5 * report["never_stop"]["mean"])
    assert (report["budget"]["never_stop"]["p95"], report["compare"]["budget"]["never_stop"]["p99"]) == (0, 250_000)
    table = studio(
        "odds", "--rundown", CONFIG / "rundown.csv", "--compare", rich, "--stop-at", "$9,000", "--prizes"
    ).stdout
    for words in ("[b]rich", "$29,294.35", "Payout over 5 games", "$117,104", "Stops at $9,000", "Exact"):
        assert words in table
    assert_refused(studio("odds", "boardwalk", "--rules", rich), "rules for chest")
    assert_refused(studio("odds"), "No game was named")
