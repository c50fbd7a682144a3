"""Choosing a frontage, by how it would do against the enemies that a unit is likely to meet."""

from collections.abc import Sequence

from board.bot.lore.common import Assault, Effort, Force, Lore
from board.bot.sketch import Piece
from board.table.block import Arc

WORTH_FORMING = 0.05
"""The share of its worth that a unit must gain by a new frontage."""


def matchup(lore: Lore, own: Force, enemy: Force) -> float:
    """The points that one force should gain on another, if either is as likely to attack."""
    gain = 0.0
    for sign, one, other in (1, own, enemy), (-1, enemy, own):
        if one.kind.fights:
            lost, (taken,) = lore.melee((Assault(one, Arc.FRONT, charge=True),), other)
            gain += sign * (lost * lore.worth(other) - taken * lore.worth(one)) / 2
        if one.kind.range:
            turns = min(2.0, one.kind.range / max(1.0, other.kind.move))
            gain += sign * min(1.0, turns * lore.volley(one, other, 4, Effort.NONE)) * lore.worth(other)
    return gain


def better_frontage(lore: Lore, piece: Piece, enemies: Sequence[Piece]) -> int:
    """The files in which it would fight much better than it would now, or 0."""
    force, theirs = piece.troupe.force, [it.troupe.force for it in enemies if not it.force.routed]
    worths = {
        files: sum(matchup(lore, force._replace(files=files), it) for it in theirs) / len(theirs)
        for files in (lore.frontages(force) if theirs else ())
    }
    best = max(worths, key=worths.__getitem__, default=0)
    return best if best and worths[best] - worths[force.files] > WORTH_FORMING * piece.worth else 0
