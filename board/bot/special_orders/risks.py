"""What a unit stands to win and lose, in points, by the estimator and by plain distances."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from board.bot.model.estimator import BANDS, Assault, Effort, Front, Melee, estimator_of
from board.bot.moves.missions import importance, keeps_safe, must_stand, places_for
from board.bot.patience import HEADLONG
from board.bot.special_orders.specialist import Situation
from board.engine.movement.planning import MovePlanner
from board.engine.state import State, Unit
from board.table.block import Arc
from board.table.geometry import Point, along, direction
from board.table.sides import Side

UNPRICED = 25.0
"""The points of a figure that is not bought, such as one that is conjured."""
TURNED_AWAY = 0.6
"""The share of its reach that is left to troops who must first turn."""
EDGE_MARGIN = 2.0
LEAST_CAUTION, CAUTION_WHEN_AHEAD = 0.3, 0.6


def points_of(view: State, unit: Unit) -> float:
    return (view.troop(unit).price(unit.figures) or UNPRICED * unit.figures) * importance(view, unit)


def free_planner(situation: Situation, unit: Unit) -> MovePlanner | None:
    """The phase's planner, if the unit can move and the scenario has no other use for it."""
    view, planner = situation.view, situation.phase.drag_rules
    if not isinstance(planner, MovePlanner) or view.foes(unit) or planner.why_fixed(view, unit):
        return None
    return None if has_mission(view, unit) else planner


def has_mission(view: State, unit: Unit) -> bool:
    """Whether it is to lie in wait, keep safe or march off the table."""
    leaving = any(place.kind == "exit" for place in places_for(view, unit))
    return leaving or must_stand(view, unit) or keeps_safe(view, unit)


def active_enemies(view: State, unit: Unit) -> list[Unit]:
    """Those who are neither in flight nor in melee, the nearest first."""
    free = (enemy for enemy in view.enemies(unit) if not (enemy.routed or view.foes(enemy)))
    return sorted(free, key=lambda enemy: gap_to(enemy, unit.block.centre))


def gap_to(unit: Unit, point: Point) -> float:
    """The inches from a unit's frame to a point."""
    right, ahead = unit.block.pose.local(point)
    return math.hypot(max(0.0, abs(right) - unit.block.width / 2), max(0.0, ahead, -ahead - unit.block.depth))


def caution(situation: Situation) -> float:
    """What a risk counts for. It falls as a battle drags on, and furthest for the side that is behind."""
    view, side = situation.view, situation.phase.side(situation.view)
    unseen = sum(view.troop(missing.unit).price(missing.unit.figures) for missing in situation.vanished)
    counted = unseen or not view.partly_hidden
    ahead = (
        counted and view.setup.victory == "points" and view.points(side) > view.points(side.other) + unseen
    )
    return max(CAUTION_WHEN_AHEAD if ahead else LEAST_CAUTION, 1 - situation.impatience / HEADLONG)


def places_round(view: State, centre: Point, inches: float, count: int = 8) -> Iterator[Point]:
    """Evenly round a circle, and drawn in from the table's edge."""
    return (on_table(view, along(centre, direction(360 * way / count), inches)) for way in range(count))


def on_table(view: State, point: Point) -> Point:
    terrain = view.setup.terrain
    return (
        min(max(point[0], EDGE_MARGIN), terrain.width - EDGE_MARGIN),
        min(max(point[1], EDGE_MARGIN), terrain.height - EDGE_MARGIN),
    )


class Exchange(NamedTuple):
    """The points that the attacker's side destroys in a melee, and those that it loses."""

    won: float = 0.0
    lost: float = 0.0

    @property
    def gain(self) -> float:
        return self.won - self.lost


def exchange(view: State, unit: Unit, enemy: Unit, arc: Arc = Arc.FRONT, charge: bool = False) -> Exchange:
    """If a unit attacks an enemy, and nobody else joins in."""
    estimator = estimator_of(view)
    attacker = estimator.force(view, unit)
    if not attacker.kind.fights:
        return Exchange()
    won, lost = estimator.duel(attacker, arc, charge, estimator.force(view, enemy))
    return Exchange(won * points_of(view, enemy), lost * points_of(view, unit))


def exchange_among(view: State, side: Side, attacks: Sequence[tuple[Unit, Unit, Arc]]) -> Exchange:
    """For one side, in a melee of several units: each attacker, its target and the side struck."""
    estimator = estimator_of(view)
    involved = {unit.id: unit for attack in attacks for unit in attack[:2]}
    units = sorted(involved.values(), key=lambda unit: unit.side is not side)
    number, own = {unit.id: at for at, unit in enumerate(units)}, sum(unit.side is side for unit in units)
    fronts = tuple(Front(number[attacker.id], number[target.id], arc) for attacker, target, arc in attacks)
    fates = estimator.combat(Melee(tuple(estimator.force(view, unit) for unit in units), own, fronts))
    losses = [fate.share * points_of(view, unit) for unit, fate in zip(units, fates, strict=True)]
    return Exchange(sum(losses[own:]), sum(losses[:own]))


def share_lost_to(view: State, unit: Unit, attackers: Iterable[tuple[Unit, Arc]], files: int = 0) -> float:
    """The share of a unit that is lost if some enemies attack it together, each on a side."""
    estimator = estimator_of(view)
    assaults = tuple(
        Assault(estimator.force(view, enemy), arc, estimator.next_charge(view, enemy) > 0)
        for enemy, arc in attackers
    )
    force = estimator.force(view, unit)
    return estimator.melee(assaults, force._replace(files=files or force.files)).defender


def volley_worth(view: State, unit: Unit, enemy: Unit, effort: Effort = Effort.NONE) -> float:
    """The points that a turn's shooting destroys, at middling range."""
    estimator = estimator_of(view)
    shooters = estimator.force(view, unit)
    if not shooters.kind.range:
        return 0.0
    return estimator.volley(shooters, estimator.force(view, enemy), BANDS // 2 + 1, effort) * points_of(
        view, enemy
    )


def melee_reach(view: State, unit: Unit) -> float:
    """The inches from which a unit could start a melee straight ahead in its next move."""
    estimator = estimator_of(view)
    return (
        max(view.troop(unit).move, estimator.next_charge(view, unit), estimator.wing(view, unit))
        + estimator.reach
    )


class Hazard(NamedTuple):
    """What one enemy could do to a unit in a turn, and from how far."""

    enemy: Unit
    melee: float
    reach: float
    flies: bool
    shot: float
    range: float

    def reaches(self, gap: float, point: Point) -> bool:
        if gap > self.reach:
            return False
        agile = self.flies or self.enemy.figures == 1
        return (
            agile or gap <= TURNED_AWAY * self.reach or self.enemy.block.frame.quarter_of(point) is Arc.FRONT
        )


class Hazards:
    """The harm that the enemy could do to one unit in a turn, wherever it were put."""

    def __init__(self, view: State, unit: Unit, enemies: Iterable[Unit] | None = None) -> None:
        self._radius, self._worth = max(unit.block.width, unit.block.depth) / 2, points_of(view, unit)
        estimator, self.each = estimator_of(view), list[Hazard]()
        for enemy in active_enemies(view, unit) if enemies is None else enemies:
            attack = exchange(view, enemy, unit, charge=estimator.next_charge(view, enemy) > 0)
            self.each.append(
                Hazard(
                    enemy,
                    max(0.0, attack.gain),
                    melee_reach(view, enemy),
                    estimator.wing(view, enemy) > 0,
                    volley_worth(view, enemy, unit),
                    estimator.kind_of(view, enemy).range,
                )
            )

    def in_melee(self, point: Point, aloft: bool = False) -> float:
        harm = sum(
            hazard.melee
            for hazard in self.each
            if hazard.melee
            and (hazard.flies or not aloft)
            and hazard.reaches(gap_to(hazard.enemy, point) - self._radius, point)
        )
        return min(self._worth, harm)

    def by_shot(self, point: Point, further: float = 0.0) -> float:
        """`further` is added to every range, as for a target in the air."""
        harm = sum(
            hazard.shot
            for hazard in self.each
            if hazard.shot and gap_to(hazard.enemy, point) - self._radius + further <= hazard.range
        )
        return min(self._worth, harm)

    def at(self, point: Point) -> float:
        return min(self._worth, self.in_melee(point) + self.by_shot(point))
