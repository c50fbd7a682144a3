"""The rules away from any table. Expected values are the reference's, or worked out by hand."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from rules import dice
from rules.book_of_war import attack, morale, odds
from rules.book_of_war.attack import FigureContact, FigureShot
from rules.book_of_war.effects import Combatant
from rules.book_of_war.numbers import EDITIONS, FAIR
from rules.book_of_war.preparation import roll_terrain, roll_weather
from rules.book_of_war.troops import ROSTER, price_of, rank_count
from rules.procedure import carry_out, chances_of

TROOPS = {troops.name: troops for troops in ROSTER}
WEATHER = {weather.name: weather for weather in EDITIONS[2011].weathers}


def body(name, figures=10, **fields):
    return Combatant(name, name, TROOPS[name], figures, **fields)


def pools(blows):
    return [(blow.target.name, pool.dice, pool.need) for blow in blows for pool in blow.roll.pools]


def test_there_are_twelve_troop_types():
    assert len(TROOPS) == 12


@pytest.mark.parametrize(
    ("name", "left", "lost", "holds_on"),
    [("Heavy Cavalry", 2, 1, 6), ("Light Infantry", 4, 5, 9), ("Heavy Crossbows", 10, 2, 4)],
)
def test_the_authors_morale_cases(name, left, lost, holds_on):
    check = next(morale.passes_test("unit", TROOPS[name], "morale", morale.figures_term(left, lost))).pools[0]
    for faces in product(range(1, 7), repeat=2):
        assert check.read(faces) == (sum(faces) >= holds_on)


def test_a_rally_has_no_figures_term():
    assert chances_of(lambda: morale.passes_test("unit", TROOPS["Pikemen"], "rally"))[True] == pytest.approx(
        10 / 36
    )


def test_bows_cannot_hit_plate_beyond_half_range():
    blows = attack.volley(body("Archers"), body("Heavy Cavalry"), [FigureShot(7.6)] * 10, False, FAIR)
    assert not blows[0].can_hurt
    assert odds.forecast("", blows).loss_odds[0].losses == (1.0,)


@pytest.mark.parametrize(("inches", "need"), [(9, 4), (9.01, 5), (18, 5), (18.01, 6)])
def test_range_bands(inches, need):
    blows = attack.volley(body("Crossbows"), body("Pikemen"), [FigureShot(inches)], False, FAIR)
    assert pools(blows) == [("Pikemen", 1, need)]


def test_moving_halves_the_whole_volley_once():
    shots = [FigureShot(5)] * 3 + [FigureShot(12)] * 3
    blows = attack.volley(body("Crossbows"), body("Pikemen"), shots, True, FAIR)
    assert pools(blows) == [("Pikemen", 2, 4), ("Pikemen", 1, 5)]


def test_a_screen_takes_half_the_dice_rounded_down():
    shots = [FigureShot(5, screen=body("Medium Infantry"))] * 7
    blows = attack.volley(body("Crossbows"), body("Pikemen"), shots, False, FAIR)
    assert pools(blows) == [("Pikemen", 4, 5), ("Medium Infantry", 3, 6)]


def test_rain_and_shooting_overhead_each_cost_one():
    blows = attack.volley(
        body("Archers"), body("Pikemen"), [FigureShot(5, overhead=True)], False, WEATHER["rain"]
    )
    assert pools(blows) == [("Pikemen", 2, 6)]


@pytest.mark.parametrize(
    ("open_ground", "weather", "expected"), [(True, "rain", 6), (False, "sunny", 3), (True, "storm", 3)]
)
def test_horse_roll_half_their_dice_off_open_ground_or_in_a_storm(open_ground, weather, expected):
    blows = attack.melee(
        body("Light Cavalry"), [FigureContact(body("Archers"))] * 3, open_ground, WEATHER[weather]
    )
    assert pools(blows) == [("Archers", expected, 4)]


def test_every_melee_attack_on_routers_is_on_their_rear():
    blows = attack.melee(body("Archers"), [FigureContact(body("Heavy Infantry", routed=True))], True, FAIR)
    assert pools(blows) == [("Heavy Infantry", 1, 5)]


def test_one_hit_on_horse_archers_is_marked_and_the_next_removes_a_figure():
    def one_hit(marked):
        target = body("Horse Archers", 3, hits=marked)
        blow = attack.melee(body("Archers"), [FigureContact(target)], True, FAIR)[0]
        after = carry_out(blow.befall(target), lambda _: 1)
        return after.lost, after.hits

    assert (one_hit(0), one_hit(1)) == ((0, 1), (1, 0))


@pytest.mark.parametrize(
    ("kind", "uphill", "foot", "horse", "foot_in_storm", "horse_in_storm"),
    [
        ("open", False, 1, 1, 2, 4),
        ("hill", False, 1, 1, 2, 4),
        ("hill", True, 2, 4, 4, 8),
        ("woods", False, 2, 4, 4, 8),
        ("marsh", False, 3, 6, 6, 12),
        ("stream", False, 4, 8, 8, 16),
        ("ford", False, 2, 4, 4, 8),
    ],
)
def test_the_price_of_ground(kind, uphill, foot, horse, foot_in_storm, horse_in_storm):
    prices = [
        price_of(kind, uphill, TROOPS[name], WEATHER[weather])
        for weather in ("rain", "storm")
        for name in ("Archers", "Light Cavalry")
    ]
    assert prices == [foot, horse, foot_in_storm, horse_in_storm]


@pytest.mark.parametrize(
    ("figures", "files", "ranks"), [(6, 6, 1), (8, 6, 1), (9, 6, 2), (12, 5, 2), (13, 5, 3)]
)
def test_a_partial_rank_counts_if_half_full(figures, files, ranks):
    assert rank_count(figures, files) == ranks


def test_odds_are_the_binomial_with_the_morale_test_on_top():
    blows = attack.volley(
        body("Crossbows", 14), body("Light Infantry", 8), [FigureShot(12.7)] * 14, False, FAIR
    )
    unit_odds = odds.forecast("", blows).loss_odds[0]
    hits = [comb(14, k) * Fraction(1, 3) ** k * Fraction(2, 3) ** (14 - k) for k in range(15)]
    losses = [*hits[:8], sum(hits[8:])]
    fails = [
        sum(a + b + 1 + (8 - k) // k < 10 for a, b in product(range(1, 7), repeat=2)) for k in range(1, 8)
    ]
    broken = losses[8] + sum(
        chance * Fraction(ways, 36) for chance, ways in zip(losses[1:8], fails, strict=True)
    )
    assert unit_odds.losses == pytest.approx([float(chance) for chance in losses])
    assert unit_odds.broken == pytest.approx(float(broken))


def test_weather_chances():
    chances = {
        weather.name: chance * 36
        for weather, chance in chances_of(lambda: roll_weather(EDITIONS[2011])).items()
    }
    assert chances == pytest.approx({"sunny": 21, "cloudy": 9, "rain": 5, "storm": 1})


def test_each_player_rolls_twice_for_terrain_on_a_three_foot_table():
    results = iter([2, 7, 10, 12, 5])
    assert carry_out(roll_terrain(36, 36), lambda _: next(results)) == ["gully", "woods", "pond"]
    assert next(results, None) is None


def test_dice_are_fair_and_depend_only_on_the_occasion():
    faces = dice.throw([6] * 60_000, 7, "a")
    assert all(abs(times - 10_000) < 400 for times in Counter(faces).values())
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert dice.throw([6] * 20, 7, "a") == faces[:20] != dice.throw([6] * 20, 7, "b")
