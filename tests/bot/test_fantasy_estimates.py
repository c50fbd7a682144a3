"""The estimators know what light, leaders and magic do to the dice."""

import pytest

from board.bot.model.estimator import Effort, MeleeRole, estimator_of
from board.engine.games import REFEREES
from board.table.block import Arc
from tests.table_kit import battle, unit

MASS, MEN = "chainmail", "chainmail-man"
FAR_OFF = "2 Ogres", 90, 60


def forces(rules, red, blue, **options):
    """The estimator, and the first force of each side. A unit is a line of a list, then x and y."""
    referee = REFEREES[rules]
    armies = (
        [unit(*placed, heading, referee) for placed in army] for army, heading in ((red, 0), (blue, 180))
    )
    state = battle(*armies, size=(96.0, 72.0), referee=referee, **options).state
    estimator = estimator_of(state)
    return estimator, *(estimator.force(state, state.units[name]) for name in ("red-1", "blue-1"))


def kills(estimator, striker, target):
    """By six figures, in a later round."""
    return estimator.blow(striker, target, 6, MeleeRole.LATER, Arc.FRONT, False).mean


@pytest.mark.parametrize(("x", "expected"), [(27.5, 2), (50, 1)])
def test_a_hero_beside_heavy_foot_has_them_kill_their_like_on_a_five(x, expected):
    foot = "6 Heavy Foot, 6 files"
    assert kills(*forces(MASS, [(foot, 24, 40), ("Hero", x, 40)], [(foot, 24, 20)])) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(("x", "expected"), [(25.5, 21 / 36), (50, 15 / 36)])
def test_a_hero_beside_a_swordsman_has_him_kill_a_man_in_leather_on_a_seven(x, expected):
    estimator, *men = forces(MEN, [("sword", 24, 40), ("Hero", x, 40)], [("dagger, leather", 24, 20)])
    assert estimator.unanswered(*men, rear=False) == pytest.approx(expected)


@pytest.mark.parametrize(("enemy", "expected"), [("Hero", 0), ("Hero, magic sword", 1)])
def test_men_in_the_dark_can_strike_only_those_who_stand_in_some_light(enemy, expected):
    red, blue = [("6 Heavy Foot, 6 files", 24, 40)], [("6 Heavy Foot, 6 files", 24, 20), (enemy, 30, 20)]
    assert kills(*forces(MASS, red, blue, light="night")) == pytest.approx(expected)


@pytest.mark.parametrize(("light", "inches"), [("day", 21), ("dim", 10.5), ("night", 0)])
def test_longbows_carry_half_as_far_in_dim_light_and_nowhere_in_the_dark(light, inches):
    _, archers, _ = forces(MASS, [("6 Longbowmen", 24, 40)], [FAR_OFF], light=light)
    assert archers.kind.range == inches


@pytest.mark.parametrize(("hero_hits", "harms"), [("simultaneous", False), ("cumulative", True)])
def test_a_few_arrows_are_wasted_on_a_hero_whose_hits_must_come_at_once(hero_hits, harms):
    """Six archers get at most one hit a shot on armor, and it takes four."""
    estimator, *both = forces(MASS, [("6 Archers, 6 files", 24, 30)], [("Hero", 24, 20)], hero_hits=hero_hits)
    assert (estimator.shot(*both, 3, Effort.NONE).mean > 0) is harms


def test_a_wizard_in_melee_kills_a_figure_with_each_of_his_two_bolts():
    wizard, foot = ("Wizard, 11th Level", 24, 30), ("12 Heavy Foot", 24, 20)
    assert kills(*forces("book-of-war-2023", [wizard], [foot])) == pytest.approx(2)


@pytest.mark.parametrize(("order", "spared"), [("simultaneous", 0), ("attacker_first", 21 / 36)])
def test_a_hero_who_strikes_first_is_not_answered_by_one_whom_he_kills_or_drives_back(order, spared):
    """A hero is killed by another on more than 7, and driven back on 7."""
    estimator, *heroes = forces(MEN, [("Hero", 24, 30)], [("Hero", 24, 20)], fantasy_order=order)
    assert estimator.round(*heroes, Arc.FRONT) == pytest.approx((15 / 36, 15 / 36 * (1 - spared)))
