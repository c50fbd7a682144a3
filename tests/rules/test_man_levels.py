"""Levels under the man-to-man table. A sword kills chain and shield on 9, which is 10 ways in 36."""

import math

import pytest

from board.games.chainmail.man.kits import read_kit
from rules.man import odds
from rules.man.first_blow import Bout
from rules.man.melee import BlowAim, Fight, Helper, fight_round, parting_blow
from rules.man.shooting import Shot, shoot
from rules.man.strokes import Fate, Fighter, System
from rules.procedure import chances_of
from tests.rules.test_man import fought

SWORD = "sword, chain and shield"
KILL = 10 / 36


def man(kit, level=1):
    gear = read_kit(f"{kit}, level {level}").gear
    return Fighter(kit, kit, gear, life=gear.men)


@pytest.mark.parametrize(
    ("calling", "counts"),
    [
        ("fighter", [1, 2, 3, 4, 5, 6]),
        ("cleric", [1, 2, 2, 3, 4, 4]),
        ("thief", [1, 1, 2, 2, 3, 3]),
        ("magic-user", [1, 1, 2, 2, 3, 3]),
    ],
)
def test_a_man_counts_and_costs_as_several_by_his_class(calling, counts):
    men = [read_kit(f"{SWORD}, level {level} {calling}") for level in range(1, 7)]
    assert [each.gear.men for each in men] == counts
    assert [each.cost for each in men] == [2 * count for count in counts]


def test_a_third_level_swordsman_kills_chain_and_shield_62_3_times_in_100():
    fight = Fight(Bout((man(SWORD, 3), man(SWORD))))
    assert odds.chance(fight, 1) == pytest.approx(0.623, abs=0.0005)
    assert odds.chance(fight, 0) == 0
    assert odds.wounds_to(fight, 0) == pytest.approx((1 - KILL) ** 3 * KILL)


def test_it_takes_as_many_kills_as_his_level_to_slay_him():
    fight = Fight(Bout((man(SWORD, 3), man(SWORD, 2))))
    assert fought(fight_round(fight), 9, 8, 8, 9, 9) == (Fate(wounds=2), Fate(wounds=1))
    assert [fate.dead for fate in fought(fight_round(fight), 9, 9)] == [False, True]
    assert odds.chance(fight, 1) == pytest.approx(3 * KILL**2 * (1 - KILL) + KILL**3)


def test_each_of_a_light_weapons_blows_is_multiplied():
    """A dagger has three blows against a pike, and needs 12 against plate."""
    pikeman = man("pike, plate")._replace(helpless=True)
    assert odds.chance(Fight(Bout((man("dagger", 2), pikeman))), 1) == pytest.approx(1 - (35 / 36) ** 6)


def test_rolls_left_over_from_his_opponent_go_at_his_other_enemies():
    fight = Fight(Bout((man(SWORD, 3), man(SWORD))), (Helper(man(SWORD), 0), Helper(man(SWORD), 0)))
    assert fought(fight_round(fight), 9, 9, 8, 9) == (
        Fate(wounds=1),
        Fate(dead=True),
        Fate(dead=True),
        Fate(),
    )
    assert odds.chance(fight, 3) == pytest.approx(KILL**3)


def test_a_first_level_man_has_no_blow_to_spare_for_another_enemy():
    fight = Fight(Bout((man("dagger"), man("two-handed sword"))), (Helper(man(SWORD), 0),))
    assert odds.chance(fight, 2) == 0


def test_a_parry_covers_every_roll_of_a_blow_until_the_weapon_breaks():
    """Against a sword, a halberd needs 7 for plate, and 9 if it is parried."""
    fight = Fight(Bout((man("halberd", 3), man("sword, plate"))), parries=(False, True))
    assert fought(fight_round(fight), 8, 8, 8, 2) == (Fate(), Fate())
    assert fought(fight_round(fight), 8, 7, 8)[1] == Fate(dead=True, broke=True)


def test_one_roll_unhorses_him_and_the_rest_go_at_the_man():
    fight = Fight(Bout((man(SWORD, 2), man(f"{SWORD}, horse", 3))), marks=((0, BlowAim.DRAG),))
    assert fought(fight_round(fight), 9, 1, 9) == (Fate(), Fate(wounds=1, fell=True))


def test_a_horse_strikes_no_more_for_its_riders_level():
    """The rider rolls twice and the footman three times. Then a medium horse has its two blows."""
    fight = Fight(Bout((man(f"{SWORD}, horse", 2), man(SWORD, 3)), round=2))
    assert fought(fight_round(fight), 2, 2, 2, 2, 2, 12, 12) == (Fate(), Fate(wounds=2))


def test_a_parting_blow_is_multiplied_and_a_shot_is_not():
    assert fought(parting_blow(man(SWORD, 2), man(SWORD, 3), System.TABLE, 1, ""), 8, 8) == Fate(wounds=2)
    assert fought(shoot(Shot(man("longbow", 5), man(SWORD, 2), 5)), 12) == Fate(wounds=1)


def test_the_merged_odds_are_those_of_every_way_that_the_dice_can_fall():
    pair = man("halberd, chain", 2), man(f"{SWORD}, horse", 2)
    helpers = Helper(man("mace, leather"), 0), Helper(man(SWORD, 2), 1)
    fight = Fight(Bout(pair, round=2), helpers, parries=(False, True), marks=((3, BlowAim.DRAG),))
    assert odds.outcomes(fight) == pytest.approx(chances_of(lambda: fight_round(fight)))


def test_two_men_of_the_highest_level_have_exact_odds():
    fight = Fight(Bout((man(SWORD, 20), man(SWORD, 20))))
    assert odds.wounds_to(fight, 1) == pytest.approx(20 * KILL)
    assert math.isclose(odds.chance(fight, 1), KILL**20)
