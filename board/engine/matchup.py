"""The two units of a matchup on a bare table, so that its odds are measured as a battle's would be."""

from board.engine.referee import Matchup, Referee
from board.engine.state import Clock, Setup, State, Unit
from board.table.block import Arc, Block
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain

ATTACKERS, DEFENDERS = "first", "second"
OPEN_GROUND = Terrain("", 100, 100)


def laid_out(referee: Referee, matchup: Matchup) -> State:
    """The attackers face the side that they attack, corner to corner, at their range or in contact.

    A unit with no stated frontage stands in one rank.
    """
    sides = matchup.attackers, matchup.defenders
    own, target = (
        Block(Pose(50, 50), figures, min(figures, files or figures), troop.base_size)
        for (troop, figures), files in zip(sides, matchup.files, strict=True)
    )
    gap, flush = matchup.range or 0, (own.width - target.width) / 2
    right, ahead, turn = {
        Arc.FRONT: (flush, gap, 180),
        Arc.REAR: (flush, -target.depth - gap, 0),
        Arc.LEFT: (-target.width / 2 - gap, -own.width / 2, 90),
        Arc.RIGHT: (target.width / 2 + gap, -own.width / 2, 270),
    }[matchup.arc]
    blocks = own.at(target.pose.shifted(right, ahead, turn)), target
    units = {
        key: Unit(key, side, name or troop.unit_name, key, figures, block)
        for key, side, name, (troop, figures), block in zip(
            (ATTACKERS, DEFENDERS), Side, matchup.names, sides, blocks, strict=True
        )
    }
    setup = Setup(
        rules=referee.name,
        title="",
        terrain=OPEN_GROUND,
        troops={ATTACKERS: matchup.attackers[0], DEFENDERS: matchup.defenders[0]},
        options={option.key: next(iter(option.choices)) for option in referee.options} | {**matchup.options},
        armies={},
        turn_limit=1,
    )
    return State(setup, None, units, clock=Clock(turn=1, phase=referee.phases(setup).turn[0].key))
