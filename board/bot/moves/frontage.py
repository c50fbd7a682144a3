"""The wider fronts that a block of shooters thinks of. The simulator lists none but for an attack."""

import math

from board.bot.simulator.simulation import Simulation
from board.engine.state import Unit
from board.table.contact import distance

TOO_DEEP = 1.5
"""They stand too deep if they would have to be so many times as wide for all to shoot."""
NEARING = 1.3
"""They keep a narrow front, which marches better, until an enemy is within so many times their range."""


def fronts_to_shoot_from(simulation: Simulation, unit: Unit) -> list[int]:
    """The files that would let all of them shoot, and halfway to that."""
    view, files = simulation.view, unit.block.files
    if not (reach := view.troop(unit).range) or unit.spent or view.foes(unit):
        return []
    piece = simulation.pieces[simulation.rows[unit.id]]
    wanted = math.ceil(unit.figures / int(piece["shooting_ranks"]))
    if wanted < TOO_DEEP * files or not piece["fights"]:
        return []
    near = any(distance(unit.block, enemy.block) < NEARING * reach for enemy in view.enemies(unit))
    return sorted({wanted, math.ceil((wanted + files) / 2)}) if near else []
