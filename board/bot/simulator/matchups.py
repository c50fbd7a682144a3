"""Tabling the estimator's odds for each pair of kinds, in the form that compiled code reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from board.bot.model.estimator import BANDS, Damage, Effort, Estimator, Force, MeleeRole
from board.bot.simulator.compiled import Array, blank
from board.bot.simulator.records import KNOTS, SHOT, WAYS, MatchupOdds
from board.table.block import Arc

EACH_WAY = tuple((arc, charge) for charge in (False, True) for arc in (Arc.FRONT, Arc.LEFT, Arc.REAR))
TABLED = {
    MeleeRole.OPENING: WAYS,
    MeleeRole.REPLY: WAYS,
    MeleeRole.LATER: 1,
    MeleeRole.HELPING: WAYS // 2,
    MeleeRole.STRIKE: 1,
}
"""How many of the ways each kind of blow has."""


def _row(damages: Sequence[Damage]) -> list[float]:
    """The means at the knots that a force can fill, and in proportion beyond."""
    most = damages[-1]
    means = [damage.mean for damage in damages]
    means += [most.mean * knot / KNOTS[len(damages) - 1] for knot in KNOTS[len(damages) :]]
    return [*means, most.variance / most.mean if most.mean else 0.0]


def _ratio(changed: Damage, plain: Damage) -> float:
    return changed.mean / plain.mean if plain.mean else 1.0


@lru_cache(maxsize=4096)
def _matchup(estimator: Estimator, own: Force, enemy: Force) -> Array:
    found: Array = blank(MatchupOdds)
    knots = [knot for knot in KNOTS if knot <= own.figures]
    kills = found["kills"]
    for blow, ways in TABLED.items():
        for way, (arc, charge) in enumerate(EACH_WAY[:ways]):
            kills[WAYS * blow + way] = _row(
                [estimator.blow(own, enemy, knot, blow, arc, charge) for knot in knots]
            )
    shooters = [own._replace(figures=knot, files=knot) for knot in knots]
    for effort, band in product(Effort, range(BANDS)) if own.kind.range else ():
        kills[SHOT + effort * BANDS + band] = _row(
            [estimator.shot(each, enemy, band + 1, effort) for each in shooters]
        )
    found["scares"] = [estimator.scare(own, enemy, arc, charge) for arc, charge in EACH_WAY]

    def later(striker: Force, target: Force) -> Damage:
        return estimator.blow(striker, target, knots[-1], MeleeRole.LATER, Arc.FRONT, False)

    found["rough"] = _ratio(later(own._replace(sheltered=True), enemy), later(own, enemy))
    found["tired"] = _ratio(later(own._replace(tired=True), enemy), later(own, enemy))
    found["exposed"] = _ratio(later(own, enemy._replace(tired=True)), later(own, enemy))
    if own.kind.range:
        covered, plain = (
            estimator.shot(own, enemy._replace(sheltered=cover), 1, Effort.NONE) for cover in (True, False)
        )
        found["cover"] = _ratio(covered, plain)
    found["hurts"] = kills[:, :-1].any()
    return found


@lru_cache(maxsize=64)
def matchups_of(estimator: Estimator, kinds: tuple[tuple[int, Force], ...]) -> Array:
    """Each kind is a side, and a `typical` force."""
    found: Array = blank(MatchupOdds, len(kinds), len(kinds))
    for (row, (side, own)), (column, (other_side, enemy)) in product(enumerate(kinds), repeat=2):
        if side != other_side:
            found[row, column] = _matchup(estimator, own, enemy)
    return np.ascontiguousarray(found)
