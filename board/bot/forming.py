"""Choosing a frontage, by how it would do against the enemies that a unit is likely to meet."""

from collections.abc import Iterator, Sequence

from board.bot.doctrine import Doctrine
from board.bot.judgement import Judgement
from board.bot.lore.common import Assault, Effort, Force, Lore
from board.bot.player import Decision
from board.bot.sketch import Piece
from board.engine.orders import Reform
from board.table.block import Arc

FOES = 4
"""In battle a unit forms to meet so many enemies, the nearest."""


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


def better_frontage(lore: Lore, doctrine: Doctrine, piece: Piece, enemies: Sequence[Piece]) -> int:
    """The files in which it would fight much better than it would now, or 0."""
    force, theirs = piece.troupe.force, [it.troupe.force for it in enemies if not it.force.routed]
    worths = {
        files: sum(matchup(lore, force._replace(files=files), it) for it in theirs) / len(theirs)
        for files in (lore.frontages(force) if theirs else ())
    }
    best = max(worths, key=worths.__getitem__, default=0)
    return best if best and worths[best] - worths[force.files] > doctrine.forming * piece.worth else 0


def reforming(judgement: Judgement, piece: Piece) -> Iterator[Decision]:
    """The order to take a better frontage, if there is one."""
    if files := better_frontage(judgement.lore, judgement.doctrine, piece, judgement.enemies[:FOES]):
        why = "to lap round the enemy" if files < piece.force.files else "to bring more into the first blow"
        yield Decision(Reform(piece.id, files), f"{piece.name}: form {files} wide, {why}")
