"""Whole duels against the author's simulator and his published tables."""

import statistics

import pytest

from board.lab.duels.conditions import Conditions
from board.lab.duels.pairing import duel
from board.lab.duels.table import eliminate
from tests.duel_kit import errors_2011, reference, troops


def published(table):
    return [row for row in reference("published-2011") if row["table"] == table]


def test_every_2023_win_rate_is_within_two_points_of_the_simulators():
    rows = reference("simulator-2023")
    errors = {
        (row["type"], row["against"]): 100
        * duel(troops(row["type"]), troops(row["against"]), 20_000).win_rate
        - float(row["percent"])
        for row in rows
    }
    assert len(errors) == 667
    assert {pair: error for pair, error in errors.items() if abs(error) > 2} == {}
    # Chance alone would make it about 0.3.
    assert statistics.mean(map(abs, errors.values())) < 0.4


def test_2011_is_within_three_points_of_the_twelve_type_table_on_average():
    errors = errors_2011("twelve types", (50, 200), 100_000)
    assert len(errors) == 66
    assert statistics.mean(errors.values()) < 3


def test_2011_is_within_four_points_at_large_budgets_on_average():
    """The author's own runs disagree too much about horse archers for those cells to be a test."""
    errors = errors_2011("budget effect", (100, 500), 20_000)
    tested = [error for pair, error in errors.items() if "Horse Archers" not in pair]
    assert len(tested) == 6
    assert statistics.mean(tested) < 4


@pytest.mark.parametrize("budget", [(50, 200), (100, 500)])
def test_swords_beat_pikes_beat_heavy_cavalry_beat_swords(budget):
    conditions = Conditions.usual(2011)._replace(budget=budget)
    assert len(published("trinity")) == 3
    for row in published("trinity"):
        pair = troops(row["winner"], 2011), troops(row["loser"], 2011)
        assert duel(*pair, 50_000, conditions=conditions).interval[0] > 0.5


def test_elimination_strikes_three_types_from_the_published_table():
    rates = {(row["loser"], row["winner"]): 100 - int(row["percent"]) for row in published("twelve types")}
    rates |= {(row["winner"], row["loser"]): int(row["percent"]) for row in published("twelve types")}
    names = sorted({row for row, _ in rates})
    dominated = eliminate(names, lambda row, column: rates.get((row, column), 50))
    assert {other.name for other in dominated} == {"Light Infantry", "Light Cavalry", "Medium Cavalry"}
