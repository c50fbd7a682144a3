"""A unit takes one fear test a turn, and one in a battle for each kind of creature."""

import pytest

from tests.fantasy_kit import MASS, MEN, Table

both_scales = pytest.mark.parametrize("referee", [MASS, MEN])


def fear_tests_by_turn(referee, *creatures):
    blue = [(name, 34 + 6 * number, 40) for number, name in enumerate(creatures)]
    table = Table([("4 Heavy Foot" if referee is MASS else "4 sword", 40, 50)], blue, referee=referee)
    return [table.turn(turn + 1).story.count("the terror of") for turn in (1, 2, 3)]


@both_scales
def test_a_flock_of_rocs_causes_one_test(referee):
    assert fear_tests_by_turn(referee, "Roc", "Roc", "Roc") == [1, 1, 1]


@both_scales
def test_a_second_kind_of_creature_is_faced_in_the_next_turn(referee):
    assert fear_tests_by_turn(referee, "Roc", "Wraith", "Roc") == [1, 2, 2]


def test_magic_users_of_any_grade_are_one_kind():
    assert fear_tests_by_turn(MASS, "Wizard", "Sorcerer", "Mounted Wizard") == [1, 1, 1]
