"""The intervals and tests hold their stated risks, by exact sums over every result or by made-up games."""

from math import comb

import numpy as np
import pytest

from board.lab.trials.paired import PairedDifference
from board.lab.trials.swap_search import SwapVerdict
from board.lab.win_record import WinRecord


def trinomial(games, first, second):
    """Each count of two kinds of result, with its chance."""
    for ones in range(games + 1):
        for others in range(games - ones + 1):
            ways = comb(games, ones) * comb(games - ones, others)
            chance = ways * first**ones * second**others * (1 - first - second) ** (games - ones - others)
            if chance > 1e-9:
                yield ones, others, chance


@pytest.mark.parametrize("games", [20, 200])
@pytest.mark.parametrize(("wins", "draws"), [(0.05, 0), (0.3, 0), (0.5, 0), (0.45, 0.1), (0.9, 0.05)])
def test_a_win_rates_interval_covers_the_true_rate(games, wins, draws):
    covered = 0
    for won, drawn, chance in trinomial(games, wins, draws):
        low, high = WinRecord(won, games - won - drawn, drawn).interval
        covered += chance * (low <= wins + draws / 2 <= high)
    assert 0.92 < covered < 0.99


@pytest.mark.parametrize("games", [50, 200])
@pytest.mark.parametrize(("better", "worse"), [(0.25, 0.25), (0.3, 0.15), (0.08, 0.03), (0.6, 0.05)])
def test_a_differences_interval_covers_the_true_difference(games, better, worse):
    covered = 0
    for ahead, behind, chance in trinomial(games, better, worse):
        difference = PairedDifference(games, ahead - behind, ahead + behind)
        low, high = difference.interval
        assert low <= difference.mean <= high
        covered += chance * (low <= better - worse <= high)
    assert 0.94 < covered < 0.975


def test_a_differences_interval_covers_the_truth_when_games_are_drawn():
    gaps, chances = np.array([-1, -0.5, 0, 0.5, 1]), np.array([0.1, 0.1, 0.45, 0.2, 0.15])
    counts = np.random.default_rng(1).multinomial(200, chances, 5000)
    intervals = (PairedDifference(200, count @ gaps, count @ gaps**2).interval for count in counts)
    assert np.mean([low <= chances @ gaps <= high for low, high in intervals]) == pytest.approx(
        0.95, abs=0.01
    )


def test_a_difference_is_summed_game_by_game_as_agresti_and_min_do():
    difference = PairedDifference()
    for first, second, times in (1, 1, 53), (1, 0, 16), (0, 1, 8), (0, 0, 9):
        for _ in range(times):
            difference = difference.plus(first, second)
    ahead, behind, games = 16.5, 8.5, 88  # with a half in each of the four cells
    half = 1.959964 * (ahead + behind - (ahead - behind) ** 2 / games) ** 0.5 / games
    assert difference.mean == 8 / 86
    assert difference.interval == pytest.approx((8 / games - half, 8 / games + half))


@pytest.mark.parametrize("rate", [0.05, 0.3, 0.5])
def test_two_styles_that_win_alike_are_said_to_disagree_about_once_in_twenty(rate):
    def records(games):
        return [(WinRecord(won, games - won), chance) for won, _, chance in trinomial(games, rate, 0)]

    alarms = sum(
        chance * other_chance
        for first, chance in records(200)
        for second, other_chance in records(50)
        if first.differs_from(second)
    )
    assert 0.02 < alarms < 0.06


def test_testing_doubtful_swaps_further_and_further_seldom_proves_a_worthless_one():
    luck, searches = np.random.default_rng(1), 3000

    def holds_up_in_the_end():
        ahead = behind = 0
        for retests, more in enumerate([200, 200, 400, 800, 1600, 3200]):
            ahead, behind = luck.multinomial(more, [0.2, 0.2, 0.6])[:2] + np.array([ahead, behind])
            difference = PairedDifference(200 * 2**retests, ahead - behind, ahead + behind)
            if not (verdict := SwapVerdict(None, difference=difference, retests=retests)).is_doubtful:
                break
        return verdict.holds_up

    proved = sum(any(holds_up_in_the_end() for _ in range(3)) for _ in range(searches))
    assert 0.03 < proved / searches < 0.075
