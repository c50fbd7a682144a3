"""Choosing among the ways into an enemy."""

import math
from collections.abc import Iterator, Sequence

from board.table.block import Arc, Block
from board.table.contact import CLOSE, distance, touches
from board.table.geometry import Point, gap
from board.table.march import Go, March, Pace, Scout, Step
from board.table.obstacles import Obstacles
from board.table.route import plan_journey
from board.table.terrain import Ground
from board.table.ways import detour, plain_cost, swerves, ways_through


def _aims(block: Block, enemy: Block, near: Point | None) -> list[Point]:
    """Points just inside the side that would be charged, at which to aim the front centre."""
    face = enemy.frame.facing(enemy.frame.quarter_of(block.pose.point))
    play = abs(face.width - block.width) / 2
    own = face.pose.local(near or block.pose.point)[0]
    furthest = (face.width + block.width) / 2 - min(block.base[0], enemy.base[0]) / 2
    offsets = [
        max(-play, min(play, own)),
        0.0,
        play,
        -play,
        *(furthest * share for share in (0.6, -0.6, 1, -1)),
    ]
    return [face.pose.at(offset, -0.05) for offset in dict.fromkeys(offsets)]


def _charge_ways(block: Block, points: Sequence[Point], enemy: Block, pace: Pace) -> Iterator[list[Step]]:
    # A corner may touch before the front centre arrives, so only the plainly hopeless are left untried.
    most = pace.left + block.width * (1 if pace.drill else 2)
    ways = (steps for steps in ways_through(block, points, pace) if plain_cost(block, steps, pace) <= most)
    return ([*steps, Go(enemy.depth + enemy.width)] for steps in ways)


class _Reach:
    """Tells when a block is surely too far from an enemy to get there, even over the best of ground."""

    def __init__(self, enemy: Block, pace: Pace) -> None:
        self.enemy, self.pace = enemy, pace
        self.cheapest = min(pace.price(ground, uphill) for ground in Ground for uphill in (False, True))

    def _inches(self, spent: float) -> float:
        return max(self.pace.least, (self.pace.left - spent) / self.cheapest) + 2 * CLOSE

    def allows(self, block: Block, spent: float = 0.0) -> bool:
        """By steps and wheels. Where a wheel is paid for at the front centre, a corner goes further."""
        front, beyond = ((block.pose.point,), block.width / 2) if self.pace.drill else (block.front, 0.0)
        return any(gap(front, part) <= self._inches(spent) + beyond for part in self.enemy.outlines)

    def allows_facing(self, block: Block) -> bool:
        """By facing another way first, which puts its front within a few bases of where some figure was."""
        price = min(self.pace.face_price((), side) for side in (Arc.LEFT, Arc.RIGHT, Arc.REAR))
        beyond = 3 * max(block.base) + (max(block.width, block.depth) if self.pace.drill else 0.0)
        return price <= self.pace.left + 1e-9 and distance(block, self.enemy) <= self._inches(price) + beyond


def plan_charge(
    field: Obstacles, block: Block, target: str, pace: Pace, near: Point | None = None
) -> March | None:
    """The move into an enemy that brings the most figures against it, or None if none gets there.

    Where there is a choice, it meets the enemy as close to `near` as it can.
    """
    enemy = field.base_index.blocks[target]
    reach = _Reach(enemy, pace)
    if not (reach.allows(block) or reach.allows_facing(block)):
        return None
    aims = _aims(block, enemy, near)
    enough = _fullest(block, enemy)
    scout, best, most = Scout(field, block, pace), None, -1

    def consider(steps: Sequence[Step]) -> March:
        nonlocal best, most
        done = scout.march(steps, square=False)
        if done.charged == target:
            done = scout.squared(done)
            if (fighting := len(touches(done.block, enemy))) > most:
                best, most = done, fighting
        return done

    straight: list[Step] = [Go(pace.left + pace.least)]
    if near is None or abs(block.pose.local(near)[0]) <= block.width / 4:
        consider(straight)
    for aim in aims:
        for steps in _charge_ways(block, [aim], enemy, pace):
            if most >= enough:
                return best
            if (done := consider(steps)).exhausted or done.charged == target:
                break
    if best is None:
        consider(straight)
    for steps in swerves(block, aims[0], pace):
        if most < enough and plain_cost(block, steps, pace) <= pace.left + block.width:
            aside = scout.march(steps[:1], square=False)
            if aside.charged or (not aside.stopped and reach.allows(aside.block, aside.cost)):
                consider([*steps, Go(enemy.depth + enemy.width)])
    if best is None and (points := detour(field, block, aims[0])):
        for steps in _charge_ways(block, [*points, aims[0]], enemy, pace):
            if consider(steps).charged == target:
                break
    return best


def _fullest(block: Block, enemy: Block) -> int:
    """The most figures that a charge could bring against the side that it would strike."""
    widest = min(block.width, enemy.frame.facing(enemy.frame.quarter_of(block.pose.point)).width)
    return math.ceil(widest / block.base[0] - 1e-6)


def plan_approach(field: Obstacles, block: Block, target: str, pace: Pace) -> March:
    """This turn's part of a longer way to an enemy, round whatever lies between."""
    return plan_journey(field, block, _aims(block, field.base_index.blocks[target], None)[0], pace)
