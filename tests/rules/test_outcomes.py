"""Choosing a roll's outcome, and throwing it many times."""

from random import Random

import pytest

from rules.outcomes import faces_for, outcomes_of, tally_of
from rules.pools import AtMost, Check, Hits, Lookup, Stroke, TableCell, Total
from rules.procedure import Roll, Rolled


def roll_of(*pools):
    return Roll("red-1", "test", pools)


def hits(dice, score):
    return Hits(dice=dice, score=score, score_label="Armor")


@pytest.mark.parametrize(
    "roll",
    [
        roll_of(hits(32, 6)),
        roll_of(hits(5, 4), hits(3, 6)),
        roll_of(Total(dice=5)),
        roll_of(Check(dice=2, score=12)),
        roll_of(AtMost(dice=2, score=4)),
        roll_of(Stroke(dice=2, score=8, score_label="Mail", breaks=(-1,))),
        roll_of(Lookup(dice=4, score=3, cells=(TableCell("a", 0, 2), TableCell("b", 1, 4)) * 2)),
    ],
)
def test_every_outcome_can_be_chosen(roll):
    for outcome in outcomes_of(roll):
        faces = faces_for(roll, outcome.result, Random(1))
        assert len(faces) == len(roll.sides) and Rolled(roll, faces).result == outcome.result


def test_outcomes_are_named_and_an_impossible_one_is_not_offered():
    assert [outcome.name for outcome in outcomes_of(roll_of(hits(2, 5)))] == ["0 hits", "1 hit", "2 hits"]
    assert [outcome[1:] for outcome in outcomes_of(roll_of(Check(dice=2, score=12)))] == [
        ("fails", pytest.approx(35 / 36)),
        ("passes", pytest.approx(1 / 36)),
    ]
    assert [outcome.name for outcome in outcomes_of(roll_of(Check(dice=2, score=2)))] == ["passes"]


def test_a_thousand_throws_fall_as_the_binomial_has_it():
    tally = tally_of(roll_of(hits(2, 4)), 1000, Random(1))
    assert [tally[result] for result in range(3)] == pytest.approx([250, 500, 250], abs=50)
