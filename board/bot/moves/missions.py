"""What a scenario asks of a unit: the places to make for, the exit, lying in wait and keeping safe."""

from collections.abc import Iterator

from msgspec.structs import replace

from board.bot.moves.search import keep_away
from board.bot.player import Decision
from board.engine.games import referee_of
from board.engine.movement.planning import MovePlanner
from board.engine.state import Objective, State, Unit
from board.engine.victory import EXIT_WITHIN, is_at_exit, is_named_by, open_exits, owner_of_named
from board.table.contact import distance
from board.table.geometry import Point

NAMED_WORTH = 4.0
"""How many times its points a unit is worth to either side, if its loss would end the battle."""
AMBUSH_PATIENCE = 1 / 3
"""The share of the battle's turns for which an ambush waits for the enemy to come to it."""
CORNER = 3.0
"""The inches that a unit keeps from the ends of its exit edge."""


def places_for(view: State, unit: Unit) -> list[Objective]:
    """Each objective that concerns a unit, as a circle: its side's to reach, or the enemy's to deny.

    An escort makes for its exit, since one that gathered round its charge would block the way.
    """
    places = []
    for objective in view.setup.objectives:
        if objective.kind == "hold":
            places.append(objective)
        elif objective.kind == "exit":
            if objective in _exits(view, unit):
                places.append(replace(objective, at=way_out(view, unit, objective), radius=EXIT_WITHIN / 2))
        elif (named := _named_unit(view, objective)) and named.id != unit.id and not _exits(view, unit):
            radius = named.block.width / 2 + named.block.depth
            places.append(replace(objective, side=named.side.other, at=named.block.centre, radius=radius))
    return places


def _named_unit(view: State, objective: Objective) -> Unit | None:
    return next((unit for unit in view.army(owner_of_named(objective)) if is_named_by(objective, unit)), None)


def way_out(view: State, unit: Unit, objective: Objective) -> Point:
    """The nearest point of the exit edge."""
    assert objective.edge
    terrain = view.setup.terrain
    middle, most = objective.edge.middle(terrain), objective.edge.length(terrain) / 2 - CORNER
    right = middle.local(unit.block.centre)[0]
    return middle.at(max(-most, min(most, right)), 0.1)


def importance(view: State, unit: Unit) -> float:
    """What a unit's points are multiplied by."""
    return NAMED_WORTH if is_named(view, unit) else 1.0


def is_named(view: State, unit: Unit) -> bool:
    return any(is_named_by(objective, unit) for objective in view.setup.objectives)


def _exits(view: State, unit: Unit) -> list[Objective]:
    return [way for way in open_exits(view) if way.side is unit.side]


def must_stand(view: State, unit: Unit) -> bool:
    """Whether a unit should not move: it is about to march off, or is lying in wait."""
    if not view.clock.turn or view.foes(unit):
        return False
    at_exit = any(is_at_exit(view.setup.terrain, unit.block, way) for way in _exits(view, unit))
    return at_exit or (unit.in_ambush and _should_wait(view, unit))


def _should_wait(view: State, unit: Unit) -> bool:
    """An ambush springs on an enemy within its move, or when it has waited long enough."""
    if _exits(view, unit) or view.clock.turn > view.setup.turn_limit * AMBUSH_PATIENCE:
        return False
    referee = referee_of(view)
    reach = (referee.charge_pace(view, unit) or referee.pace(view, unit)).left
    return all(distance(unit.block, enemy.block) > reach for enemy in view.enemies(unit))


def keeps_safe(view: State, unit: Unit) -> bool:
    """Whether a unit should keep out of the fight, because its loss would end the battle."""
    if not is_named(view, unit) or view.foes(unit) or _exits(view, unit):
        return False
    return any(not (friend.routed or is_named(view, friend)) for friend in view.army(unit.side))


def to_safety(view: State, unit: Unit, planner: MovePlanner) -> Iterator[Decision]:
    enemies = [enemy for enemy in view.enemies(unit) if not enemy.routed]
    if enemies:
        nearest = min(enemies, key=lambda enemy: distance(unit.block, enemy.block))
        yield from keep_away(view, unit, planner, nearest, "for the battle would be lost with this unit")


def to_the_exit(view: State, unit: Unit, planner: MovePlanner) -> Iterator[Decision]:
    """The move that takes a unit to its exit edge in this turn, if there is one."""
    if view.foes(unit) or planner.why_fixed(view, unit):
        return
    for way in _exits(view, unit):
        done = planner.make_for(view, unit, way_out(view, unit, way), 0.0)
        if not done.charged and is_at_exit(view.setup.terrain, done.block, way):
            yield Decision(planner.order_for(unit, done), f"{unit.name}: leave by {way.name}")
