"""Whole duels against the author's simulator and his published tables."""

import statistics

from board.lab.duels.pairing import duel
from board.lab.duels.table import eliminate
from tests.duel_kit import reference, troops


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


def test_2011_is_near_the_published_table_on_average():
    errors = [
        100 * duel(troops(row["winner"], 2011), troops(row["loser"], 2011), 10_000).win_rate
        - float(row["percent"])
        for row in published("twelve types")
    ]
    assert statistics.mean(map(abs, errors)) < 3.2


def test_swords_beat_pikes_beat_heavy_cavalry_beat_swords():
    assert len(published("trinity")) == 3
    for row in published("trinity"):
        assert duel(troops(row["winner"], 2011), troops(row["loser"], 2011), 50_000).interval[0] > 0.5


def test_elimination_strikes_three_types_from_the_published_table():
    rates = {(it["loser"], it["winner"]): 100 - int(it["percent"]) for it in published("twelve types")}
    rates |= {(it["winner"], it["loser"]): int(it["percent"]) for it in published("twelve types")}
    names = sorted({row for row, _ in rates})
    struck = eliminate(names, lambda row, column: rates.get((row, column), 50))
    assert {it.name for it in struck} == {"Light Infantry", "Light Cavalry", "Medium Cavalry"}
