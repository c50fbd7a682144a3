"""Battles of any size for the window's benchmarks, each at the start of Red's first move."""

import random
from itertools import cycle

import numpy as np
import shapely

from board.engine.battle import HUMAN, Battle
from board.engine.games import REFEREES
from board.engine.orders import Answer, EndPhase
from board.files.armies import Army, parse_units
from board.files.locations import SCENARIOS
from board.files.saves import Game
from board.files.scenarios import Scenario, read_scenario
from board.table import shaping
from board.table.castle.laying_out import ready_castle
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import CASTLE_KINDS, Ground
from rules.siege.equipment import PieceKind

SEED = 5
"""With this one, under every rule set, a hill stands in front of the first unit."""
TROOPS = {
    "book-of-war": ("10 Longbows, 5 files", "10 Medium Infantry, 5 files"),
    "book-of-war-2023": ("10 Longbows, 5 files", "10 Pikemen, 5 files"),
    "chainmail": ("10 Longbowmen, 5 files", "10 Heavy Foot, 5 files"),
    "chainmail-man": ("short bow, leather", "sword, chain and shield"),
}
"""Units of the two kinds alternate. The first shoots."""


def _with_castle(terrain):
    """It fills Blue's half, with its front wall 5 inches short of the middle."""
    width, depth = terrain.width - 8, terrain.height / 2 - 8
    return shaping.added(terrain, ready_castle(Pose(terrain.width / 2, 3 + depth / 2, 180), width, depth))[0]


def _on_the_wall(terrain):
    """Places for Blue along the front wall."""
    top, y = survey(terrain).castle.tops[1], terrain.height / 2 - 4
    poses = (Pose(x, y, 180) for x in np.arange(9.25, terrain.width - 9, 5.5).tolist())
    return [pose for pose in poses if top.covers(shapely.Polygon(pose.box(5, 2)).buffer(-0.01))]


def hosts(rules, units, siege=False):
    """Half of the units on each side of rolled terrain, in rows from the middle outward, 16 inches apart.

    Each stands a little askew, so that they can't share one picture. In a `siege`, Blue is in a castle
    and lines its wall, and Red's foot carry ladders.
    """
    referee, (width, height) = REFEREES[rules], (60, 40) if units <= 40 else (96, 64)
    terrain, kinds = (
        referee.random_terrain(width, height, SEED),
        [parse_units(line, referee)[0] for line in TROOPS[rules]],
    )
    terrain = _with_castle(terrain) if siege else terrain
    barred = survey(referee.prepared(terrain)).area(
        referee.barred(kinds[0].troop) | CASTLE_KINDS - {Ground.BAILEY}
    )
    armies, reach, luck = {}, width // 12 - 1, random.Random(1)
    for side, way in (Side.RED, 1), (Side.BLUE, -1):
        poses = (
            Pose(
                width / 2 + 5.5 * column,
                height / 2 + way * (8 + 2.5 * row),
                (90 - 90 * way + luck.uniform(-3, 3)) % 360,
            )
            for row in range(9)
            for column in sorted(range(-reach, reach + 1), key=abs)
        )
        clear = [pose for pose in poses if not barred.intersects(shapely.Polygon(pose.box(5, 2)).buffer(0.3))]
        own = kinds
        if siege and side is Side.BLUE:
            clear = _on_the_wall(terrain) + clear
        elif siege:
            own = [kinds[0], kinds[1]._replace(equipment=(PieceKind.LADDER,))]
        recruits = [kind._replace(pose=pose) for kind, pose in zip(cycle(own), clear[: units // 2])]
        assert len(recruits) == units // 2
        armies[side] = Army(side.label, referee, tuple(recruits))
    return _begun(Scenario(f"{units} units", referee, terrain, armies))


def ready(name):
    return _begun(read_scenario(SCENARIOS.find(name)))


def _begun(scenario):
    battle = Battle(scenario._replace(first=Side.RED).opening(1))
    while True:
        state = battle.state
        if state.asking:
            battle.give(Answer((state.asking.question.standing,)))
        elif state.clock.turn and battle.referee.phase(state).drag_rules:
            return Game(battle, dict.fromkeys(Side, HUMAN))
        else:
            battle.give(EndPhase())
