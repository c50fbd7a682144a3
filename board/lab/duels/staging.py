"""A match-up from the lab as a battle on the table."""

import math
from collections.abc import Mapping

import numpy as np

from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army, check_size
from board.files.scenarios import Scenario
from board.lab.duels.battles import army_for
from board.lab.duels.conditions import OPEN, Conditions
from board.lab.duels.muster import bought, files_for
from board.lab.duels.troop_set import referee_for
from board.limits import MOST_FIGURES
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Ground, Piece, Terrain
from rules.book_of_war.troops import BookOfWarTroop
from rules.profiles import Profile

MARGIN = 8
"""Inches of table beyond the troops, for turning and for running away."""
SPACING = 0.5
"""Between solos, each of which is a unit."""


def staged_duel(pair: tuple[BookOfWarTroop, BookOfWarTroop], conditions: Conditions) -> Scenario:
    """Face to face at the least gap, on the likeliest ground and the middle budget, formed as for a duel."""
    referee, assumed = referee_for(pair[0].year), conditions.assumed
    gap, figures = assumed.least_gap, _figures(pair, conditions)
    if max(figures) > MOST_FIGURES:
        raise BadInput(f"A unit on the table holds at most {MOST_FIGURES:,} figures.")
    files = [
        int(files_for(troop, np.array(number), assumed)) for troop, number in zip(pair, figures, strict=True)
    ]
    fronts, depths = zip(*map(_room, pair, figures, files), strict=True)
    width, height = max(gap, *fronts) + 2 * MARGIN, gap + 2 * max(MARGIN, max(depths) + 2)
    poses = Pose(width / 2, (height + gap) / 2, 0.0), Pose(width / 2, (height - gap) / 2, 180.0)
    armies = {
        side: Army(troops.name, referee, _units(troops, number, across, pose))
        for side, troops, number, across, pose in zip(Side, pair, figures, files, poses, strict=True)
    }
    for army in armies.values():
        check_size(army.units, referee)
    ground = _likeliest(conditions.ground)
    outline = (0.0, 0.0), (width, 0.0), (width, height), (0.0, height)
    terrain = Terrain("Duel", width, height, () if ground == OPEN else (Piece(Ground(ground), outline),))
    offered = next(option.choices for option in referee.options if option.key == "weather")
    sky = _likeliest(conditions.weather) if len(conditions.weather) == 1 else "on"
    return Scenario(_title(pair), referee, terrain, armies, {"weather": sky if sky in offered else "off"})


def _figures(pair: tuple[BookOfWarTroop, BookOfWarTroop], conditions: Conditions) -> list[int]:
    return [
        int(figures) for figures in bought(pair, np.array(sum(conditions.budget) // 2), conditions.assumed)
    ]


def staged_battle(pair: tuple[Profile, Profile], budget: tuple[int, int], referee: Referee) -> Scenario:
    """As one of the table's own battles: the terrain is rolled, and the sides set up."""
    armies = {
        side: army_for(troop, sum(budget) // 2, referee) for side, troop in zip(Side, pair, strict=True)
    }
    return Scenario(_title(pair), referee, referee.table_size, armies)


def _title(pair: tuple[Profile, Profile]) -> str:
    return f"{pair[0].name} against {pair[1].name}"


def _likeliest(chances: Mapping[str, float]) -> str:
    return max(chances, key=chances.__getitem__)


def _room(troops: BookOfWarTroop, figures: int, files: int) -> tuple[float, float]:
    width, depth = troops.base_size
    return (
        (figures * (width + SPACING), depth)
        if troops.solo
        else (files * width, math.ceil(figures / files) * depth)
    )


def _units(troops: BookOfWarTroop, figures: int, files: int, pose: Pose) -> tuple[Recruits, ...]:
    if not troops.solo:
        return (Recruits(troops, figures, files, pose=pose),)
    places = (np.arange(figures) - (figures - 1) / 2) * (troops.base + SPACING) + pose.x
    return tuple(Recruits(troops, 1, pose=pose._replace(x=float(x))) for x in places)
