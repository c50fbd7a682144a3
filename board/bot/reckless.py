"""The simplest bot: it shoots if it can, and otherwise goes for the nearest enemy or its objective."""

from collections.abc import Iterator

import msgspec

from board.bot.player import Decision
from board.bot.routine import Routine
from board.engine.engagements import sides_engaged
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.marching import Marching
from board.engine.objectives import stands_on
from board.engine.orders import Attack, Move
from board.engine.state import State, Unit
from board.table.block import Arc
from board.table.contact import distance
from board.table.march import Face, March

STUCK = 0.5
"""A unit that can go no further than this many inches tries another formation."""


class Reckless(Routine):
    def moves(self, view: State, unit: Unit, marching: Marching, skirmishing: bool) -> Iterator[Decision]:
        return headlong(view, unit, marching, skirmishing)

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        return _attacks(view, unit)


def _by_nearness(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    """Routers come last: they are beaten already."""
    return sorted(enemies, key=lambda enemy: (enemy.routed, distance(unit.block, enemy.block)))


def _attacks(view: State, unit: Unit) -> Iterator[Decision]:
    for target in _by_nearness(unit, referee_of(view).targets(view, unit)):
        yield Decision(Attack(unit.id, target.id), f"{target.name} are the nearest that {unit.name} can hurt")


def headlong(view: State, unit: Unit, marching: Marching, skirmishing: bool) -> Iterator[Decision]:
    """Troops that are `skirmishing` can shoot in mid-move, and come on no faster than lets them."""
    referee = referee_of(view)
    if view.foes(unit):
        sides = sides_engaged(view, unit)
        if len(sides) == 1 and Arc.FRONT not in sides:
            yield Decision(Move(unit.id, (Face(sides.pop()),)), f"{unit.name} turn on their attackers")
        return
    enemies = _by_nearness(unit, [it for it in view.enemies(unit) if referee.can_hurt(view, unit, it)])
    if not enemies or any(target.routed <= enemies[0].routed for target in referee.targets(view, unit)):
        return
    nearest = enemies[0]
    shares = (0.0, 0.5) if referee.singly else (0.5,)  # one man may need only to turn
    for share in shares if referee.fire(view, unit) else ():
        closer = marching.approach(view, unit, nearest.id, share)
        moved = closer.block != unit.block and not closer.charged
        if moved and ((skirmishing and share) or _could_shoot(view, unit, closer)):
            yield Decision(
                marching.order_for(unit, closer, exactly=True), f"{unit.name} can shoot from there"
            )
    goal = next((it for it in view.setup.objectives if it.side is unit.side), None)
    for enemy in enemies[:3]:
        reach = marching.charge_reach(view, unit)
        within = enemy.routed == nearest.routed and distance(unit.block, enemy.block) <= reach
        astray = goal and stands_on(unit, goal) and not stands_on(enemy, goal)
        if within and not astray and (charge := marching.charge(view, unit, enemy.id)) and charge.order:
            yield Decision(charge.order, f"{unit.name} can reach {enemy.name}")
    if goal and stands_on(unit, goal):
        return
    approach = (
        marching.make_for(view, unit, goal.at, goal.radius / 2)
        if goal
        else marching.approach(view, unit, nearest.id)
    )
    stuck = approach.inches < STUCK and not approach.exhausted
    if stuck and (change := marching.way_through(view, unit)):
        yield Decision(change, f"{unit.name} can't get by as they are")
    yield Decision(marching.order_for(unit, approach), f"Making for {goal.name if goal else nearest.name}")


def _could_shoot(view: State, unit: Unit, done: March) -> bool:
    moved = msgspec.structs.replace(unit, block=done.block, spent=unit.spent + done.cost)
    return bool(referee_of(view).targets(changed(view, [Put(moved)]), moved))
