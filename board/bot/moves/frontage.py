"""Choosing a frontage, by how it would do against the enemies that a unit is likely to meet."""

from collections.abc import Iterator, Sequence

from board.bot.model.estimator import Assault, Effort, Estimator, Force
from board.bot.model.position import PlacedUnit
from board.bot.player import Decision
from board.bot.scoring.doctrine import Doctrine
from board.bot.scoring.score import MoveScorer
from board.engine.orders import Reform
from board.table.block import Arc

FOES = 4
"""In battle a unit forms to meet so many enemies, the nearest."""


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


def better_frontage(
    estimator: Estimator, doctrine: Doctrine, piece: PlacedUnit, enemies: Sequence[PlacedUnit]
) -> int:
    """The files in which it would fight much better than it would now, or 0."""
    force, theirs = piece.facts.force, [enemy.facts.force for enemy in enemies if not enemy.force.routed]
    worths = {
        files: sum(matchup(estimator, force._replace(files=files), enemy) for enemy in theirs) / len(theirs)
        for files in (estimator.frontages(force) if theirs else ())
    }
    best = max(worths, key=worths.__getitem__, default=0)
    return best if best and worths[best] - worths[force.files] > doctrine.forming * piece.worth else 0


def reforming(scorer: MoveScorer, piece: PlacedUnit) -> Iterator[Decision]:
    """The order to take a better frontage, if there is one."""
    if files := better_frontage(scorer.estimator, scorer.doctrine, piece, scorer.enemies[:FOES]):
        why = "to lap round the enemy" if files < piece.force.files else "to bring more into the first blow"
        yield Decision(Reform(piece.id, files), f"{piece.name}: form {files} wide, {why}")
