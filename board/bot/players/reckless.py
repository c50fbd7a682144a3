"""The simplest bot: it shoots if it can, and otherwise goes for the nearest enemy or its objective."""

from collections.abc import Iterator

import msgspec

from board.bot.model.estimator import estimator_of
from board.bot.moves.missions import importance, places_for
from board.bot.moves.search import keep_away, search
from board.bot.player import STUCK, Decision
from board.bot.players.base import UnitByUnitBot
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.movement.engagements import sides_engaged
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Attack, Move
from board.engine.state import Objective, State, Unit
from board.engine.victory import stands_on
from board.table.block import Arc
from board.table.contact import distance
from board.table.march import Face, March

ARMS_LENGTH = 4.0
"""The inches that those who must not fight keep from the enemy."""


class Reckless(UnitByUnitBot):
    def moves(self, view: State, unit: Unit, planner: MovePlanner, skirmishing: bool) -> Iterator[Decision]:
        return headlong(view, unit, planner, skirmishing)

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        return nearest_attacks(view, unit)


def _by_nearness(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    """Routers come last: they are beaten already."""
    return sorted(enemies, key=lambda enemy: (enemy.routed, distance(unit.block, enemy.block)))


def nearest_attacks(view: State, unit: Unit) -> Iterator[Decision]:
    for target in _by_nearness(unit, referee_of(view).targets(view, unit)):
        yield Decision(
            Attack(unit.id, target.id),
            view.say(target, "{name} {are} the nearest that {} can hurt", unit.name),
        )


def headlong(view: State, unit: Unit, planner: MovePlanner, skirmishing: bool) -> Iterator[Decision]:
    """Troops that are `skirmishing` can shoot in mid-move, and come on no faster than lets them."""
    referee, foes = referee_of(view), view.foes(unit)
    seen = _by_nearness(unit, foes or view.enemies(unit))
    enemies = [other for other in seen if referee.can_hurt(view, unit, other)]
    goal = next((objective for objective in places_for(view, unit) if objective.side is unit.side), None)
    if foes:
        if not enemies and not planner.why_fixed(view, unit):
            yield from keep_away(view, unit, planner, seen[0], "who can't be hurt")
        sides = sides_engaged(view, unit)
        if len(sides) == 1 and Arc.FRONT not in sides:
            yield Decision(
                Move(unit.id, (Face(sides.pop()),)), view.say(unit, "{name} {turn} on {their} attackers")
            )
    elif goal and goal.kind == "exit":
        yield from _make_for(view, unit, planner, goal)
    elif any(target.routed <= (enemies or seen)[0].routed for target in referee.targets(view, unit)):
        return
    elif not estimator_of(view).kind_of(view, unit).fights and seen:
        yield from _hang_back(view, unit, planner, seen[0])
    elif enemies:
        yield from _go_for(view, unit, planner, skirmishing, enemies, goal)
    elif goal:
        yield from _make_for(view, unit, planner, goal)
    elif seen:
        yield from keep_away(view, unit, planner, seen[0], "who can't be hurt")
    else:
        yield from search(view, unit, planner)


def _hang_back(view: State, unit: Unit, planner: MovePlanner, enemy: Unit) -> Iterator[Decision]:
    """A wizard or an engine comes on by half a move, and never into melee."""
    closer = planner.approach(view, unit, enemy.id, 0.5)
    if distance(closer.block, enemy.block) > ARMS_LENGTH:
        yield Decision(
            planner.order_for(unit, closer, exactly=True), f"{unit.name}: find a shot at {enemy.name}"
        )


def _go_for(
    view: State,
    unit: Unit,
    planner: MovePlanner,
    skirmishing: bool,
    enemies: list[Unit],
    goal: Objective | None,
) -> Iterator[Decision]:
    referee = referee_of(view)
    enemies = sorted(enemies, key=lambda enemy: -importance(view, enemy))
    nearest = enemies[0]
    shares = (0.5,) if referee.formation.has_ranks else (0.0, 0.5)  # one man may need only to turn
    for share in shares if referee.fire(view, unit) else ():
        closer = planner.approach(view, unit, nearest.id, share)
        moved = closer.block != unit.block and not closer.charged
        if moved and ((skirmishing and share) or could_shoot(view, unit, closer)):
            yield Decision(planner.order_for(unit, closer, exactly=True), f"{unit.name} can shoot from there")
    for enemy in enemies[:3]:
        reach = planner.charge_reach(view, unit)
        within = enemy.routed == nearest.routed and distance(unit.block, enemy.block) <= reach
        astray = goal and goal.kind == "hold" and stands_on(unit, goal) and not stands_on(enemy, goal)
        if within and not astray and (charge := planner.charge(view, unit, enemy.id)) and charge.order:
            yield Decision(charge.order, f"{unit.name} can reach {enemy.name}")
    if goal and goal.kind == "hold":
        yield from _make_for(view, unit, planner, goal)
    else:
        yield from _set_off(view, unit, planner, planner.approach(view, unit, nearest.id), nearest.name)


def _make_for(view: State, unit: Unit, planner: MovePlanner, goal: Objective) -> Iterator[Decision]:
    if not stands_on(unit, goal):
        yield from _set_off(
            view, unit, planner, planner.make_for(view, unit, goal.at, goal.radius / 2), goal.name
        )


def _set_off(view: State, unit: Unit, planner: MovePlanner, way: March, place: str) -> Iterator[Decision]:
    blocker = view.units[way.charged] if way.charged else None
    if blocker and not referee_of(view).can_hurt(view, unit, blocker):
        yield from keep_away(view, unit, planner, blocker, "who can't be hurt")
        return
    stuck = way.inches < STUCK and not way.exhausted
    for change in planner.ways_through(view, unit) if stuck else ():
        yield Decision(change, f"{unit.name} can't get by in this formation")
    yield Decision(planner.order_for(unit, way), f"{unit.name}: make for {place}")


def could_shoot(view: State, unit: Unit, done: March) -> bool:
    moved = msgspec.structs.replace(unit, block=done.block, spent=unit.spent + done.cost)
    return referee_of(view).has_target(changed(view, [Put(moved)]), moved)
