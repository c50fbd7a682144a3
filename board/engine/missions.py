"""Missions, which give any two armies on any table something to fight for."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import shapely

from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.engine.state import Arrival, Objective, Victory
from board.table.edges import home_edge
from board.table.geometry import Point, between
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import Ground, Terrain
from board.table.zones import zone_of

Armies = Mapping[Side, Sequence[Recruits]]

PITCHED_BATTLE = "pitched-battle"
REINFORCEMENTS = Arrival(turn=2, roll=4)
HOLD_RADIUS, HOLD_TURNS = 4.0, 3
SIEGE_TURNS = 2
FAIR_HILL = 4.0
"""The most inches by which a hill may be nearer one zone than the other, and still be fought over."""
BREAKTHROUGH_SHARE = 1 / 3
"""The share of its points that Red must get off the table."""


class MissionTerms(NamedTuple):
    armies: Armies
    objectives: tuple[Objective, ...] = ()
    victory: Victory | None = None
    """None leaves the scenario's."""


class Mission(NamedTuple):
    title: str
    briefing: str
    terms: Callable[[Referee, Terrain, Armies], MissionTerms]
    """It is given a table that has its zones."""


def _points(army: Sequence[Recruits]) -> float:
    return sum(recruits.troop.price(recruits.figures) for recruits in army)


def _pitched_battle(referee: Referee, terrain: Terrain, armies: Armies) -> MissionTerms:
    return MissionTerms(armies)


def _meeting(referee: Referee, terrain: Terrain, armies: Armies) -> MissionTerms:
    return MissionTerms({side: _with_half_held_back(army) for side, army in armies.items()})


def _with_half_held_back(army: Sequence[Recruits]) -> list[Recruits]:
    """The slowest units come later, up to half of the points. Those that the scenario has placed stay."""
    units, spare = list(army), _points(army) / 2
    for index in sorted(range(len(units)), key=lambda index: units[index].troop.move):
        recruits = units[index]
        if not (recruits.pose or recruits.arrival or recruits.hidden) and 0 < _points([recruits]) <= spare:
            units[index] = recruits._replace(arrival=REINFORCEMENTS)
            spare -= _points([recruits])
    return units


def _hold_the_hill(referee: Referee, terrain: Terrain, armies: Armies) -> MissionTerms:
    barred = frozenset[str]().union(
        *(referee.barred(unit.troop) for army in armies.values() for unit in army)
    )
    name, at = _middle_ground(terrain, barred)
    return MissionTerms(armies, tuple(Objective(name, side, at, HOLD_RADIUS, HOLD_TURNS) for side in Side))


def _middle_ground(terrain: Terrain, barred: frozenset[str]) -> tuple[str, Point]:
    """A hill that is as near one side as the other; or else the passable ground nearest the middle."""
    ground, zones = survey(terrain), [zone_of(terrain, side) for side in Side]
    red_centre, blue_centre = ((zone.centroid.x, zone.centroid.y) for zone in zones)
    middle = between(red_centre, blue_centre)

    def unfairness(point: Point) -> float:
        red, blue = (zone.distance(shapely.Point(point)) for zone in zones)
        return abs(red - blue)

    summits = [patch.summit for patch in ground.patches if patch.kind is Ground.HILL and patch.summit]
    if fair := [summit for summit in summits if unfairness(summit) <= FAIR_HILL]:
        return "the hill", min(fair, key=lambda summit: math.dist(summit, middle))
    steps = range(-12, 13, 2)
    points = [(middle[0] + east, middle[1] + south) for east in steps for south in steps]
    inside = [(x, y) for x, y in points if 0 < x < terrain.width and 0 < y < terrain.height]
    passable = [point for point in inside if ground.ground_at(point) not in barred]
    best = min(passable, key=lambda point: math.dist(point, middle) + unfairness(point), default=middle)
    return "the centre", best


def _siege(referee: Referee, terrain: Terrain, armies: Armies) -> MissionTerms:
    castle = survey(terrain).castle
    if not (castle and castle.bailey):
        raise Refusal("A siege needs a map with a castle that has a bailey.")
    yard = (castle.bailey & shapely.box(0, 0, terrain.width, terrain.height)) - castle.masonry
    clearance = min(HOLD_RADIUS, 0.9 * shapely.maximum_inscribed_circle([yard])[0].length)
    middle = shapely.shortest_line(yard.buffer(-clearance), yard.centroid)
    x, y = shapely.get_coordinates(middle)[0].round(1).tolist()
    attacker = max(Side, key=lambda side: zone_of(terrain, side).distance(castle.bailey))
    return MissionTerms(
        armies, (Objective("the bailey", attacker, (x, y), HOLD_RADIUS, SIEGE_TURNS),), "objective"
    )


def _breakthrough(referee: Referee, terrain: Terrain, armies: Armies) -> MissionTerms:
    edge, points = home_edge(terrain, Side.BLUE), math.ceil(_points(armies[Side.RED]) * BREAKTHROUGH_SHARE)
    objective = Objective(f"the {edge} edge", Side.RED, kind="exit", edge=edge, points=max(1, points))
    return MissionTerms(armies, (objective,), "objective")


MISSIONS = {
    PITCHED_BATTLE: Mission("Pitched battle", "", _pitched_battle),
    "meeting": Mission(
        "Meeting with reinforcements",
        "The vanguards have met. Up to half of each army is still on the road, and comes on by its own edge.",
        _meeting,
    ),
    "hold-the-hill": Mission(
        "Hold the hill",
        "Both armies want the ground between them. If neither holds it for long enough, points decide.",
        _hold_the_hill,
    ),
    "breakthrough": Mission(
        "Breakthrough",
        "Red must force a way past Blue, and get off the far edge. Blue wins if time runs out first.",
        _breakthrough,
    ),
    "siege": Mission(
        "Siege",
        f"The attacker must hold the bailey for {SIEGE_TURNS} turns running, before time runs out.",
        _siege,
    ),
}
