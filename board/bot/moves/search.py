"""What a unit does when it has nobody to attack: look for an enemy, or keep away from one."""

from collections.abc import Iterator

from board.bot.model.ground_grid import grid_of
from board.bot.player import Decision
from board.engine.movement.planning import MovePlanner
from board.engine.state import State, Unit
from board.table.contact import distance
from board.table.geometry import Point, along, bearing, direction, turn_between
from board.table.terrain import Ground

SEARCHED = (0.5, 0.5), (0.25, 0.2), (0.75, 0.8), (0.75, 0.2), (0.25, 0.8)
"""Places on any table, as shares of its width and depth."""
LOOK = 3
"""The turns given to each place."""
BERTH = 1.5
"""An enemy that can't be hurt is kept so many of its moves away."""
TURNED = 80
"""Degrees. Where turning takes a whole move, so much of a turn is a start."""
MARGIN = 2.0


def hiding_place(view: State, unit: Unit) -> Point:
    """Each wood in its turn, and then each part of the table. The units spread out over them."""
    grid = grid_of(view.setup.terrain)
    places = [place for kind, place in grid.strongholds if kind is Ground.WOODS]
    places += [(grid.width * x, grid.height * y) for x, y in SEARCHED]
    own = [other.id for other in view.army(unit.side)]
    return places[(view.clock.turn // LOOK + own.index(unit.id)) % len(places)]


def search(view: State, unit: Unit, planner: MovePlanner) -> Iterator[Decision]:
    done = planner.make_for(view, unit, hiding_place(view, unit), 1.0)
    yield Decision(planner.order_for(unit, done), f"{unit.name}: search for the enemy")


def keep_away(view: State, unit: Unit, planner: MovePlanner, enemy: Unit, why: str) -> Iterator[Decision]:
    """Straight away from it, or where the table ends, along the edge."""
    if distance(unit.block, enemy.block) > BERTH * view.troop(enemy).move:
        return
    terrain, away = view.setup.terrain, bearing(enemy.block.centre, unit.block.centre)
    for turn in 0, 60, -60:
        x, y = along(unit.block.centre, direction(away + turn), view.troop(unit).move)
        goal = min(max(x, MARGIN), terrain.width - MARGIN), min(max(y, MARGIN), terrain.height - MARGIN)
        done = planner.make_for(view, unit, goal, 0.0)
        turned = abs(turn_between(unit.block.pose.heading, done.block.pose.heading)) > TURNED
        further = distance(done.block, enemy.block) - distance(unit.block, enemy.block)
        if not done.charged and (further > 1 or (turned and further > -1)):
            yield Decision(planner.order_for(unit, done), f"{unit.name}: keep away from {enemy.name}, {why}")
