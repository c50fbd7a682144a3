"""Fear of a creature, which troops test for as the moves end, and once for each kind."""

from board.bot.simulator.boxes import Box, clamp, clearance
from board.bot.simulator.casualties import remove
from board.bot.simulator.compiled import compiled
from board.bot.simulator.dice import befalls
from board.bot.simulator.records import BotPiece, Table, box_of, striking_distance


@compiled
def _chance_to_run(creature: BotPiece, troops: BotPiece) -> float:
    fresh = creature.terror > 0 and not (troops.routed or troops.faced & creature.terror_kind)
    return fresh * (1 - troops.passes)


@compiled
def looming(creature: BotPiece, box: Box, troops: BotPiece, place: Box) -> float:
    """The chance that troops run, with the two standing in some places. A move further off, it is none."""
    beyond = clearance(box, place) - creature.terror
    nearness = 1.0 if beyond <= 0 else clamp(1 - beyond / striking_distance(creature), 0.0, 1.0) / 2
    return nearness * _chance_to_run(creature, troops)


@compiled
def take_fright(table: Table) -> None:
    for number in range(len(table.pieces)):
        creature = table.pieces[number]
        for other in range(len(table.pieces) * (creature.present and creature.terror > 0)):
            troops = table.pieces[other]
            chance = _chance_to_run(creature, troops) * (troops.present and troops.side != creature.side)
            if chance and clearance(box_of(creature), box_of(troops)) <= creature.terror:
                troops.faced |= creature.terror_kind
                if befalls(table, troops, chance, 1.0):
                    remove(table, other)
