"""Choosing a frontage, by how it would do against the enemies that a unit is likely to meet."""

from collections.abc import Sequence

from board.bot.model.estimator import Assault, Effort, Estimator, Force
from board.table.block import Arc


def matchup(estimator: Estimator, own: Force, enemy: Force) -> float:
    """The points that one force should gain on another, if either is as likely to attack."""
    gain = 0.0
    for sign, one, other in (1, own, enemy), (-1, enemy, own):
        if one.kind.fights:
            lost, (taken,) = estimator.melee((Assault(one, Arc.FRONT, charge=True),), other)
            gain += sign * (lost * estimator.worth(other) - taken * estimator.worth(one)) / 2
        if one.kind.range:
            turns = min(2.0, one.kind.range / max(1.0, other.kind.move))
            gain += (
                sign * min(1.0, turns * estimator.volley(one, other, 4, Effort.NONE)) * estimator.worth(other)
            )
    return gain


def best_frontage(estimator: Estimator, force: Force, enemies: Sequence[Force], enough: float) -> int:
    """Its own files, unless others would gain `enough` of its worth."""
    worths = {
        files: sum(matchup(estimator, force._replace(files=files), enemy) for enemy in enemies) / len(enemies)
        for files in (estimator.frontages(force) if enemies else ())
    }
    best = max(worths, key=worths.__getitem__, default=force.files)
    return (
        best
        if worths and worths[best] - worths[force.files] > enough * estimator.worth(force)
        else force.files
    )
