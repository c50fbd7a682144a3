"""The benchmark of the bots' strength is fair, and its sequential test decides when it should."""

from collections import Counter

import pytest

from board.engine.games import REFEREES
from board.table.sides import Side
from tests.bench.mirrors import kind_of, mirror
from tests.bench.strength import fight_pair, verdict


def test_half_of_the_armies_are_mixed():
    assert Counter(map(kind_of, range(12))) == {"mixed": 6, "foot": 2, "shot": 2, "horse": 2}


@pytest.mark.parametrize("rules", REFEREES)
def test_an_army_of_one_type_is_mirrored(rules):
    _, army, opening = mirror(rules, 5)
    assert len({unit.troop for unit in army.units}) == 1
    assert army.units[0].troop.mounted
    assert opening.points(Side.RED) == opening.points(Side.BLUE) == army.points


def test_a_bot_scores_half_against_itself_in_every_pair():
    assert fight_pair("book-of-war", 2, "reckless", "reckless").score == 0.5


def test_the_sequential_test_waits_for_evidence():
    """With a variance of 1/8, each pair adds 0.4 × (the mean less 0.025) to a log ratio that needs 2.94."""
    even, better = [0.5, 0.0, 0.0, -0.5], [0.75, 0.25, 0.25, -0.25]
    assert [verdict(even * times) for times in (70, 78)] == [None, False]
    assert [verdict(better * times) for times in (7, 9)] == [None, True]
