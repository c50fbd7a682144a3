"""The duel's own assumptions, and the abilities that the author's win rates leave unmeasured."""

import tracemalloc
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from board.lab.duels.casting import repertoire
from board.lab.duels.conditions import ASSUMED, Conditions
from board.lab.duels.dice import Dice
from board.lab.duels.fight import advance, charge, fight_on
from board.lab.duels.muster import bought, files_for
from board.lab.duels.narration import narrate
from board.lab.duels.pairing import duel
from board.lab.duels.turn import HitSource
from board.table.errors import BadInput
from rules.book_of_war.abilities import ABILITIES
from rules.book_of_war.troops import troops_from
from tests.duel_kit import Staged, troops

FOOT = troops("Light Foot"), 20, 6


@pytest.mark.parametrize(
    ("dice", "faces"), [(0, 3), (1, 1), (7, 2), (63, 3), (64, 3), (200, 5), (9, 6), (9, 0)]
)
def test_hits_are_binomial(dice, faces):
    hits = Dice(np.random.default_rng(1)).successes(np.full(100_000, dice, np.int32), faces)
    exact = [
        comb(dice, number) * (faces / 6) ** number * (1 - faces / 6) ** (dice - number)
        for number in range(dice + 1)
    ]
    assert np.bincount(hits, minlength=dice + 1) / len(hits) == pytest.approx(exact, abs=0.006)


@pytest.mark.parametrize(
    ("year", "costs", "budget", "figures"),
    [
        (2011, (21, 5), 104, [4, 20]),
        (2023, (20, 8), 50, [3, 6]),
        (2023, (90, 5), 89, [1, 18]),
        (2011, (0.3, 0.1), 3, [10, 30]),
    ],
)
def test_what_a_budget_buys(year, costs, budget, figures):
    pair = tuple(troops("Archers", year, cost=cost) for cost in costs)
    assert bought(pair, np.array(budget), ASSUMED[year]) == figures


def test_how_units_are_formed():
    figures = np.array([3, 15, 16, 18, 33])
    assert files_for(troops("Pikemen"), figures, ASSUMED[2023]).tolist() == [3, 5, 5, 6, 8]
    for name in "Archers", "Heavy Cavalry":
        assert files_for(troops(name, 2011), figures, ASSUMED[2011]).tolist() == figures.tolist()
    for name in "Pikemen", "Light Infantry":
        assert files_for(troops(name, 2011), figures, ASSUMED[2011]).tolist() == [1, 3, 4, 4, 7]


def test_the_weather_is_rolled_as_each_edition_says():
    assert list(Conditions.usual(2011).weather.values()) == pytest.approx(np.array([21, 9, 5, 1]) / 36)
    assert list(Conditions.usual(2023).weather.values()) == pytest.approx(np.array([3, 2, 1]) / 6)


@pytest.mark.parametrize(
    ("year", "mover", "enemy", "gap", "ground", "weather", "after"),
    [
        (2023, "Light Horse", "Light Foot", 40, "hill", "rain", 37),
        (2023, "Heavy Foot", "Light Foot", 40, "stream", "rain", 39),
        (2023, "Red Dragon", "Light Foot", 40, "marsh", "rain", 28),
        (2023, "Archers", "Light Foot", 40, "open", "cloudy", 34),
        (2023, "Archers", "Longbows", 40, "open", "cloudy", 28),
        (2023, "Archers", "Heavy Foot", 9, "open", "cloudy", 7),
        (2023, "Horse Archers", "Heavy Foot", 12, "open", "cloudy", 15),
        (2023, "Unicorn Warriors", "Light Foot", 36, "open", "cloudy", 35),
        (2011, "Archers", "Light Infantry", 40, "open", "cloudy", 40),
        (2011, "Crossbows", "Archers", 17, "open", "cloudy", 5),
        (2011, "Horse Archers", "Crossbows", 24, "open", "cloudy", 18 + 24 // 4),
        (2011, "Pikemen", "Heavy Infantry", 8, "open", "cloudy", 1),
    ],
)
def test_a_move(year, mover, enemy, gap, ground, weather, after):
    staged = Staged((troops(mover, year), 2, 2), (troops(enemy, year), 40, 8), gap, ground, weather, copies=9)
    staged.play(advance)
    assert staged.gap == after


def test_a_deep_unit_laps_round_six_files_at_a_time():
    lappers, target = (troops("Light Foot", armor=20), 30, 5), (troops("Light Foot", armor=20), 20, 10)
    staged = Staged(lappers, target, 0, copies=9)
    for files in 11, 17, 23, 23:  # at 23 files it has a single rank
        staged.play(fight_on)
        assert set(staged.duels.units[0].frontage) == {files}


@pytest.mark.parametrize(
    ("year", "figures", "files", "fails_below"),
    [
        (2011, 15, 15, 8),  # 10, less 1 for health and 1 for (9 left ÷ 6 lost)
        (2011, 15, 3, 6),  # three ranks of three are left
        (2011, 15, 2, 7),  # five ranks count for no more than their two files
        (2011, 12, 5, 8),  # the second rank is gone before they test
        (2023, 15, 3, 7),
    ],
)
def test_morale_for_ranks_in_2011(year, figures, files, fails_below):
    sure_shots = troops("Crossbows", year, abilities="shot 9"), 6, 6
    staged = Staged(sure_shots, (troops("Light Foot", year), figures, files), 5)
    ways = sum(one + other < fails_below for one in range(1, 7) for other in range(1, 7))
    assert staged.play(advance) == pytest.approx(ways / 36, abs=0.015)


@pytest.mark.parametrize(("year", "hits"), [(2011, 3), (2023, 6)])
@pytest.mark.parametrize(("action", "source"), [(charge, HitSource.MELEE), (advance, HitSource.VOLLEY)])
def test_in_2011_no_die_deals_more_hits_than_its_targets_health(year, hits, action, source):
    giants = troops("Crossbows", year, health=12, damage=2, range=18 if source is HitSource.VOLLEY else 0)
    staged = Staged((giants, 3, 3), (troops("Light Foot", year), 20, 5), 5, copies=9)
    staged.play(action)
    assert set(staged.tally.hits[source]) == {hits}


def test_a_flank_move_avoids_the_strike_so_often():
    sure = troops("Pikemen", health=9), 6, 6
    staged = Staged(FOOT, sure, 3, flank=0.3)
    staged.play(charge)
    assert np.mean(staged.tally.hits[HitSource.STRIKE] == 0) == pytest.approx(0.3, abs=0.015)


@pytest.mark.parametrize(
    ("dragon", "target", "hits"),
    [
        ("Red Dragon", ("Light Foot", 20, 5), 2),
        ("Red Dragon", ("Light Horse", 10, 5), 2),
        ("Red Dragon", ("Frost Giants", 2, 2), 10),
        ("Red Dragon", ("Fire Giants", 2, 2), 0),
        ("Gold Dragon", ("Fire Giants", 2, 2), 11),
    ],
)
def test_breath(dragon, target, hits):
    unafraid = troops(target[0], abilities=troops(target[0]).abilities + ";morale 9")
    staged = Staged((troops(dragon), 1, 1), (unafraid, *target[1:]), 5, copies=9)
    staged.play(charge)
    assert set(staged.tally.hits[HitSource.BREATH]) == {hits}


def test_a_solo_saves_against_breath_and_feels_no_fear():
    staged = Staged((troops("White Dragon"), 1, 1), (troops("Titan"), 1, 1), 5)
    assert staged.play(charge) == pytest.approx(26 / 36, abs=0.015)


def test_a_missile_hit_on_a_solo_must_be_confirmed():
    staged = Staged((troops("Crossbows"), 1, 1), (troops("Cloud Giant"), 1, 1), 5)
    assert staged.play(advance) == pytest.approx(2 / 6 * 2 / 6, abs=0.01)


def test_a_solo_saves_against_each_bolt_on_six():
    staged = Staged((troops("Wizard, 11th Level"), 1, 1), (troops("Lord, 9th Level"), 1, 1), 5)
    (wand,) = repertoire(staged.fight.turns[0])
    assert staged.play(wand.cast) == pytest.approx(1 - (26 / 36) ** 2, abs=0.015)


def test_the_death_spell_is_not_cast_at_solos_or_the_very_strong():
    def spells(target):
        return len(repertoire(Staged((troops("Titan"), 1, 1), (troops(target), 1, 1), 5).fight.turns[0]))

    assert spells("Hill Giants") - 1 == spells("Stone Giants") == spells("Lord, 9th Level")


def test_types_that_cannot_hurt_each_other_draw():
    record = duel(troops("Light Foot", armor=9), troops("Heavy Foot", armor=9), 50)
    assert (record.draws, record.win_rate) == (50, 0.5)


def test_a_type_is_even_with_itself():
    assert duel(troops("Horse Archers"), troops("Horse Archers"), 50_000).win_rate == pytest.approx(
        0.5, abs=0.01
    )


def test_the_order_of_the_names_changes_nothing():
    assert (
        duel(troops("Ogres"), troops("Archers"), 999)
        == duel(troops("Archers"), troops("Ogres"), 999).reversed
    )


def test_memory_does_not_grow_with_the_duels():
    tracemalloc.start()
    record = duel(troops("Light Foot"), troops("Pikemen"), 1_200_001)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert record.games == 1_200_001 and peak < 40e6


def test_a_budget_that_buys_too_many_is_refused():
    with pytest.raises(BadInput, match="10,000 figures of Archers"):
        duel(troops("Archers", cost=0.01), troops("Ogres", cost=500))


def invented(name, year):
    numbers = {
        "cost": st.sampled_from([2, 2.5, 7, 60, 300]),
        "move": st.sampled_from([1, 4.5, 12, 240]),
        "armor": st.integers(1, 5),
        "health": st.integers(1, 12),
        "attacks": st.integers(1, 50),
        "rate": st.integers(0, 3),
        "range": st.sampled_from([1, 17.5, 48, 240]),
        "base": st.sampled_from([0.25, 0.8, 12]),
    }
    written = [
        " ".join([word, *ability.takes]).replace("KIND", "fire").replace(" N", " 7")
        for word, ability in ABILITIES.items()
    ]
    cells = {column: strategy.map(str) for column, strategy in numbers.items()}
    cells["abilities"] = st.lists(st.sampled_from(written), max_size=8, unique=True).map(";".join)
    return st.fixed_dictionaries(cells).map(lambda row: troops_from({"name": name, **row}, year))


@settings(max_examples=40)
@given(
    st.sampled_from([2011, 2023]).flatmap(lambda year: st.tuples(invented("A", year), invented("B", year)))
)
def test_any_invented_types_fight_every_duel_to_an_end_and_can_be_narrated(pair):
    record = duel(*pair, 30)
    assert record.games == 30 and min(record) >= 0
    story = narrate(*pair, Conditions.usual(pair[0].year), 1)
    assert story.sentences[-1].text.endswith(
        ("Victory to A.", "Victory to B.", "draw.")[story.record.index(1)]
    )
