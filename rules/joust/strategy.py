"""The equilibrium for one ride: the mix of courses that no opponent can exploit.

A ride is a zero-sum game whose payoff is a knight's points less his opponent's.
"""

import random
from functools import cache

import highspy

from rules.joust.ride import Course, Joust, Ride, courses


def margin(mine: Course, theirs: Course) -> int:
    ride = Ride((mine, theirs))
    return ride.points(0) - ride.points(1)


@cache
def equilibrium(shaken: bool, opponent_shaken: bool) -> dict[Course, float]:
    """The chance with which to choose each course, so as to make the worst expected margin greatest."""
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    shares = {course: solver.addVariable(lb=0) for course in courses(shaken)}
    worst = solver.addVariable(lb=-highspy.kHighsInf)
    solver.addConstr(solver.qsum(shares.values()) == 1)
    for theirs in courses(opponent_shaken):
        solver.addConstr(solver.qsum(share * margin(mine, theirs) for mine, share in shares.items()) >= worst)
    solver.maximize(worst)
    chances = {course: float(solver.val(share)) for course, share in shares.items()}
    return {course: chance for course, chance in chances.items() if chance > 1e-9}


def choose_course(joust: Joust, knight: int, luck: random.Random) -> Course:
    """The computer knight's course, drawn from the equilibrium. He never sees the other knight's choice."""
    mix = equilibrium(joust.shaken(knight), joust.shaken(1 - knight))
    return luck.choices(list(mix), list(mix.values()))[0]
