import random
from collections import Counter
from itertools import combinations, product

import pytest

from rules.joust.ride import Course, Joust, Ride, courses
from rules.joust.strategy import choose_course, equilibrium
from rules.joust.tournament import Form, Tournament

STEADY = "steady_seat"
GLANCE = Course("sinister_fess", STEADY)
DRAWN = Joust().after(GLANCE, GLANCE).after(GLANCE, GLANCE).after(GLANCE, GLANCE)
FIRST_WINS = Joust().after(Course("fess_pale", STEADY), GLANCE)
SECOND_WINS = Joust().after(GLANCE, Course("fess_pale", STEADY))
BOTH_FALL = Joust().after(Course("base", "shield_low"), Course("sinister_chief", "shield_high"))


def test_case_13_a_lost_helm_and_a_broken_lance():
    joust = Joust().after(Course("helm", STEADY), Course("dexter_chief", STEADY))
    assert [
        (joust.rides[0].strike(knight), joust.points(knight), joust.shaken(knight)) for knight in (0, 1)
    ] == [
        ("H", 3, False),
        ("B", -1, True),
    ]
    with pytest.raises(ValueError, match="must take Steady Seat"):
        joust.after(GLANCE, Course("base", "shield_low"))
    with pytest.raises(ValueError, match="aims at Helm can't take Lean Left"):
        joust.after(Course("helm", "lean_left"), GLANCE)


def test_case_14_both_fall():
    assert [(BOTH_FALL.rides[0].strike(knight), BOTH_FALL.points(knight)) for knight in (0, 1)] == [
        ("BUI", 19),
        ("U", 10),
    ]
    assert (BOTH_FALL.over, BOTH_FALL.winner) == (True, 0)
    level = Joust().after(*[Course("fess_pale", STEADY)] * 2)
    assert (level.over, level.points(0), level.points(1), level.winner) == (True, 19, 19, None)


def test_case_15_the_count_of_pairings():
    falls = Counter(
        (ride.suffers(0, "U"), ride.suffers(1, "U")) for ride in map(Ride, product(courses(), repeat=2))
    )
    assert len(courses()) == 33
    assert falls == {(False, False): 467, (True, True): 130, (True, False): 246, (False, True): 246}


def test_a_joust_ends_after_three_rides():
    assert (Joust(DRAWN.rides[:2]).over, DRAWN.over, DRAWN.winner) == (False, True, None)


def expected_margin(mine, theirs):
    rides = ((Ride((a, b)), p * q) for a, p in mine.items() for b, q in theirs.items())
    return sum((ride.points(0) - ride.points(1)) * chance for ride, chance in rides)


@pytest.mark.parametrize(("shaken", "other"), list(product((False, True), repeat=2)))
def test_neither_knight_gains_by_leaving_the_equilibrium(shaken, other):
    mine, theirs = equilibrium(shaken, other), equilibrium(other, shaken)
    value = expected_margin(mine, theirs)
    assert sum(mine.values()) == pytest.approx(1)
    assert set(mine) <= set(courses(shaken))
    assert min(expected_margin(mine, {course: 1}) for course in courses(other)) == pytest.approx(
        value, abs=1e-6
    )
    assert shaken != other or value == pytest.approx(0, abs=1e-6)


def test_the_computer_knight_draws_from_that_mix():
    luck = random.Random(1)
    chosen = Counter(choose_course(Joust(), 0, luck) for _ in range(4000))
    assert {course: times / 4000 for course, times in chosen.items()} == pytest.approx(
        equilibrium(False, False), abs=0.03
    )


def played(tournament, joust):
    while tournament.next_pair:
        tournament = tournament.after(joust)
    return tournament


@pytest.mark.parametrize("knights", range(2, 9))
def test_in_a_round_robin_everyone_meets_once(knights):
    done = played(Tournament(Form.ROUND_ROBIN, knights, 1), FIRST_WINS)
    assert sorted(meeting.pair for meeting in done.meetings) == list(combinations(range(knights), 2))
    assert done.standings()[0] == (0, 19 * (knights - 1), knights - 1, knights - 1, knights - 1)
    assert done.champions() == [0]


@pytest.mark.parametrize("knights", range(2, 9))
def test_a_knockout_takes_one_joust_for_each_loser(knights):
    done = played(Tournament(Form.KNOCKOUT, knights, 1), SECOND_WINS)
    assert (len(done.meetings), done.champions()) == (knights - 1, [knights - 1])


def test_three_draws_in_a_knockout_go_to_the_toss_of_a_coin():
    ends = [played(Tournament(Form.KNOCKOUT, 2, seed), DRAWN) for seed in range(20)]
    assert {len(done.meetings) for done in ends} == {3}
    assert {done.champions()[0] for done in ends} == {0, 1}


@pytest.mark.parametrize(("retire", "jousts"), [(False, 6), (True, 3)])
def test_injured_knights_retire_only_under_the_option(retire, jousts):
    assert len(played(Tournament(Form.ROUND_ROBIN, 4, 1, retire), BOTH_FALL).meetings) == jousts
