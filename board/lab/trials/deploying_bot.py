"""Setting out the player's own deployment, on whatever table and side a game gives the army."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from board.bot.player import Bot, Decision
from board.bot.players.memory import Memory
from board.engine.door import why_not
from board.engine.games import referee_of
from board.engine.movement.placing import InZone, spot
from board.engine.orders import Command, EndPhase, Order, Place, Refusal, Use
from board.engine.setting_up import SetUpPhase
from board.engine.state import State, Unit
from board.lab.trials.deployment import Deployment, SetUpOrder, front_of_zone
from board.table.block import Block

WHY = "The player's own deployment"
NUDGES = sorted(
    ((right, ahead) for right in range(-24, 25) for ahead in range(-12, 13)), key=lambda xy: math.hypot(*xy)
)
"""The inches by which a unit whose place is blocked is tried to the right and ahead, the least first."""


class DeployingBot:
    """Sets up as the player did, and leaves the battle to another bot."""

    def __init__(self, bot: Bot, deployment: Deployment) -> None:
        self.bot = bot
        self._steps = _set_up_steps(deployment)

    def recall(self, memory: Memory) -> None:
        self.bot.recall(memory)

    def decide(self, view: State) -> Decision:
        if view.asking or not isinstance(referee_of(view).phase(view), SetUpPhase):
            return self.bot.decide(view)
        for step in self._steps:
            if (order := step(view)) and not why_not(view, order):
                return Decision(order, WHY)
        return Decision(EndPhase(), WHY, routine=True)


def _set_up_steps(deployment: Deployment) -> Iterator[Callable[[State], Order | None]]:
    """Each gives the next order for the side that is setting up.

    The units are placed again at the end, since a change of formation may move one or open ground to it.
    """
    yield partial(_placing, deployment)
    for order in deployment.orders:
        yield partial(_given_again, order)
    if deployment.orders:
        yield partial(_placing, deployment)


def _given_again(order: SetUpOrder, view: State) -> Order:
    side = referee_of(view).acting(view)
    if not order.is_power:
        return Command(f"{side}-{order.unit}", order.key)
    friend = view.units.get(f"{side}-{order.friend}")
    return Use(f"{side}-{order.unit}", order.key, friend.block.parts[0].centre if friend else None)


def _placing(deployment: Deployment, view: State) -> Place | None:
    """Units whose places are free take them, and the rest the nearest. None if one finds no room at all."""
    phase = referee_of(view).phase(view)
    assert isinstance(phase, SetUpPhase)
    side = phase.side(view)
    wanted = deployment.blocks(view, side)
    units = sorted(view.army(side), key=lambda unit: unit.id not in wanted)
    as_asked = Place(tuple(spot(unit, wanted.get(unit.id, unit.block)) for unit in units))
    if not why_not(view, as_asked):
        return as_asked
    table = replace(view, units={unit.id: unit for unit in view.army(side.other)})
    tries = [(unit, NUDGES[:1]) for unit in units if unit.id in wanted] + [(unit, NUDGES) for unit in units]
    for unit, nudges in tries:
        if unit.id in table.units:
            continue
        if block := _room_near(table, phase.drag_rules, unit, wanted.get(unit.id, unit.block), nudges):
            table = replace(table, units=table.units | {unit.id: unit.on(block)})
    placed = table.army(side)
    return Place(tuple(spot(unit, unit.block) for unit in placed)) if len(placed) == len(units) else None


def _room_near(
    table: State, zone: InZone, unit: Unit, block: Block, nudges: Sequence[tuple[int, int]]
) -> Block | None:
    field = table.field_for(unit.side, "", zone.barred(table.troop(unit)))
    origin = front_of_zone(table.setup.terrain, unit.side)
    (start,) = zone.kept_in(table, unit, [block])
    for nudge in nudges:
        x, y = origin.at(*nudge)
        with suppress(Refusal):
            if field.fits(tried := start.moved((x - origin.x, y - origin.y))):
                zone.check(table, unit, tried)
                return tried
    return None
