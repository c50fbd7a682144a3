"""The plan for one move phase: each unit's goal, its route there, and its pace."""

from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from board.bot.model.estimator import Effort, TroopFacts
from board.bot.model.position import FRONT, LEFT, RIGHT, PlacedUnit, RoughPosition
from board.bot.plans.enemy_map import SIDES, CellOffsets, EnemyMap
from board.bot.plans.route_grid import Floats, route_grid_of
from board.bot.plans.routes import Goal, Route, RouteMap
from board.bot.plans.scripts import ArmyScript
from board.bot.scoring.doctrine import Doctrine
from board.bot.scoring.objectives import ObjectiveScore
from board.table.block import Arc

SURE, UNSURE = 0.8, 0.3
"""What a later attack counts for, on an enemy who will stay as he is and on one who may not."""
VOLLEYS = 3.0
"""The turns for which a unit expects to shoot from the end of its route."""
ON_THE_MOVE = 0.85
"""What its volleys count for, since it must move before the first."""
SHARED = 0.7
"""The share of the fire on a place that is expected to fall on a unit there, and not on its friends."""
HELPED = 0.5
"""What is left of a unit's losses in a melee that a friend is in, or is making for."""
SURPLUS = 0.6
"""What is left of an attack's worth for each such friend."""
CROWDED = 2.0
"""The turns that a unit expects to wait for a side of an enemy on which there is no room."""
CHASE = 3.0
"""The turns that it expects to add by going after an enemy in flight."""
THROUGH_ENEMY, PAST_ENEMY, THROUGH_FRIEND, ALONG_EDGE = 10.0, 1.0, 2.5, 1.0
"""The further inches that a unit would go to avoid an inch of each."""
WEIGHED = 6
"""Attacks on the flanks and rear are priced for so many enemies, the nearest."""
LATE_RESERVE = 1.5
"""The turns by which a reserve keeps behind the rest."""


class ArmyPlan:
    def __init__(self, position: RoughPosition, doctrine: Doctrine, script: ArmyScript) -> None:
        self.position, self.doctrine, self.script = position, doctrine, script
        self._grid = route_grid_of(position.view.setup.terrain)
        self._wheels = position.referee.formation.has_ranks
        self._objectives = ObjectiveScore(position)
        self._attackers = Counter[str]()
        self._taken = Counter[tuple[str, Arc]]()
        """The half-inches of each side of each enemy that our units fight on, or are making for."""
        for piece in position.own:
            for name in position.foes.get(piece.id, ()):
                self._claim(
                    piece, position.pieces[name], position.pieces[name].side_toward(piece.cx, piece.cy)
                )
        self._shared: dict[tuple[TroopFacts, Goal | None], RouteMap | None] = {}
        free = [piece for piece in position.own if not (piece.force.routed or piece.id in position.foes)]
        free.sort(key=lambda piece: min(map(piece.apart, position.enemies), default=0))
        self.routes = {piece.id: route for piece in free if script.pull and (route := self._route(piece))}
        if script.together:
            self._set_paces()

    @cached_property
    def _enemy_map(self) -> EnemyMap:
        position = self.position
        fixed = {enemy.id for enemy in position.enemies if self.script.flanks or enemy.id in position.foes}
        return EnemyMap(position, self._grid, fixed)

    @cached_property
    def _halted(self) -> tuple[list[str], Floats]:
        """Those of ours who are fighting or may stop to shoot, and the inches from each to each cell."""
        position = self.position
        halted = [piece for piece in position.own if piece.facts.range or piece.id in position.foes]
        gaps = CellOffsets(self._grid, halted).gaps if halted and self._wheels else np.empty((0, 0))
        return [piece.id for piece in halted[: len(gaps)]], gaps

    def _claim(self, piece: PlacedUnit, enemy: PlacedUnit, side: Arc) -> None:
        self._attackers[enemy.id] += 1
        self._taken[enemy.id, side] += round(4 * piece.half)

    def _route(self, piece: PlacedUnit) -> Route | None:
        """Single men of one kind share a map. Each block has its own, which allows for those before it."""
        errand = self._objectives.destination(piece)
        key = piece.force.kind, errand and Goal(complex(*errand[0]))
        if self._wheels or key not in self._shared:
            self._shared[key] = self._map_to(piece, *errand) if errand else self._map_to_enemy(piece)
        if not (ways := self._shared[key]):
            return None
        route = Route(ways, piece, self._wheels)
        if self._wheels and route.goal.quarry and route.goal.side:
            self._claim(piece, route.goal.quarry, route.goal.side)
        return route

    def _going(self, piece: PlacedUnit) -> tuple[Floats, Floats, Floats]:
        """For each cell: the points lost to fire in a turn, the turns for an inch, and the detour."""
        grid, (names, gaps) = self._grid, self._halted
        detours = 1 + ALONG_EDGE * (grid.to_edge < piece.half)
        if others := [number for number, name in enumerate(names) if name != piece.id]:
            detours += THROUGH_FRIEND * (gaps[others].min(axis=0) < piece.half)
        fire = np.zeros(len(detours))
        if self.position.enemies:
            enemies = self._enemy_map
            fire = SHARED * piece.worth * enemies.fire_on(piece)
            detours += PAST_ENEMY * (enemies.gap < piece.half + 0.5)
            if self._wheels:
                detours += THROUGH_ENEMY * (enemies.gap < 0.8 * grid.cell)
        return fire, grid.prices(piece.facts.move_costs, piece.half) / piece.facts.move, detours

    def _map_to(self, piece: PlacedUnit, place: tuple[float, float], radius: float) -> RouteMap:
        fire, turns_per_inch, detours = self._going(piece)
        turn_costs = self.script.turn * piece.worth + fire / VOLLEYS
        inches = np.abs(self._grid.points - complex(*place))
        near = inches <= max(radius, inches.min() + self._grid.cell)
        endings = np.where(near, np.maximum(0, inches - radius / 2) * turn_costs * turns_per_inch, np.inf)
        goals = [Goal(complex(*place))]
        return RouteMap(
            self._grid, endings, goals, [0] * len(inches), turn_costs, turns_per_inch, detours, {}
        )

    def _map_to_enemy(self, piece: PlacedUnit) -> RouteMap | None:
        enemies, cell = self._enemy_map, self._grid.cell
        fire, turns_per_inch, detours = self._going(piece)
        turn_costs, gains = self.script.turn * piece.worth + fire, self._gains(piece)
        table = np.array(
            [gains.get((enemy.id, side), -np.inf) for enemy in enemies.enemies for side in SIDES]
        )
        room = max(piece.half + 0.5, 0.8 * cell)
        numbers = enemies.nearest * len(SIDES) + np.where(
            enemies.next_gap < piece.half + 0.5, 0, enemies.side
        )
        endings = 0.9 * enemies.gap * turn_costs * turns_per_inch - table[numbers]
        endings[enemies.gap > room + cell + self.position.estimator.reach] = np.inf
        goals = [
            Goal(complex(enemy.cx, enemy.cy), enemy, side) for enemy in enemies.enemies for side in SIDES
        ]
        if piece.facts.range:
            shooting, targets = self._shooting_places(piece, fire)
            numbers = np.where(shooting < endings, len(goals) + targets, numbers)
            endings = np.minimum(shooting, endings)
            goals += [Goal(complex(enemy.cx, enemy.cy), enemy) for enemy in enemies.enemies]
        if self._wheels:  # what lies ahead is preferred, which also keeps a unit to its purpose
            turns = np.abs(
                np.angle((self._grid.points - complex(piece.cx, piece.cy)) * complex(piece.fx, -piece.fy))
            )
            endings += self.script.turn * piece.worth * np.maximum(0, turns - 0.5) / 2
        if not np.isfinite(endings).any():
            return None
        return RouteMap(
            self._grid, endings, goals, numbers.tolist(), turn_costs, turns_per_inch, detours, gains
        )

    def _shooting_places(self, piece: PlacedUnit, fire: Floats) -> tuple[Floats, NDArray[np.intp]]:
        """The cost of ending in each cell to shoot, and the number of the target from there."""
        position, enemies = self.position, self._enemy_map
        worths = [
            0.0 if enemy.id in position.foes or enemy.force.routed else self.doctrine.zeal * enemy.worth
            for enemy in enemies.enemies
        ]
        points, targets = enemies.shots_of(piece, worths)
        usable = (points > 0) & (enemies.gap > position.estimator.reach + self._grid.cell)
        usable &= ~self._grid.on(position.estimator.blind)
        here = self._grid.index(piece.x, piece.y)
        if usable[here] and self._wheels and self._has_no_shot(piece, enemies.enemies[targets[here]]):
            usable &= np.abs(self._grid.points - complex(piece.x, piece.y)) > 1.5 * self._grid.cell
        dealt = points / np.array(worths).clip(1e-9)[targets]
        taken = fire / piece.worth * (1 / SHARED if self.script.flanks else SHARED)
        volleys = 1 / np.maximum(1 / VOLLEYS, np.maximum(dealt, taken))
        gains = volleys * (ON_THE_MOVE * points * (1 - taken / 2) - taken * piece.worth)
        return np.where(usable, -gains * (1.0 if self.script.flanks else 0.5), np.inf), targets

    def _has_no_shot(self, piece: PlacedUnit, target: PlacedUnit) -> bool:
        """Whether a closer look shows that it faces its target and yet can't shoot."""
        position = self.position
        link = position.link(piece, target)
        return link.wheel < link.arc_of_fire and (
            not link.aim or position.in_the_way(piece, target, position.everyone, 0.0)
        )

    def _gains(self, piece: PlacedUnit) -> dict[tuple[str, Arc], float]:
        """What a later attack on each side of each enemy is worth."""
        position, gains = self.position, dict[tuple[str, Arc], float]()
        estimator, turn = position.estimator, self.script.turn * piece.worth
        if not piece.force.kind.fights:
            return gains
        for rank, enemy in enumerate(sorted(position.enemies, key=piece.apart)):
            if enemy.id in piece.facts.immune_enemies:
                continue
            fixed = enemy.id in self._enemy_map.fixed
            attackers = self._attackers[enemy.id]
            silenced = 0.0
            if enemy.facts.range and enemy.id not in position.foes and not piece.facts.range:
                silenced = estimator.volley(enemy.force, piece.facts.force, 3, Effort.NONE) * piece.worth
            for side in SIDES:
                arc = side if fixed and rank < WEIGHED else FRONT
                arc = LEFT if self._wheels and arc is RIGHT else arc
                won, lost = estimator.duel(piece.facts.force, arc, piece.facts.charge > 0, enemy.force)
                dealt = self.doctrine.zeal * won * enemy.worth + silenced
                gain = (dealt - lost * piece.worth * (HELPED if attackers else 1)) * SURPLUS**attackers
                gain *= SURE if fixed else UNSURE
                if self._wheels and self._taken[enemy.id, side] / 2 > enemy.force.face(side) - piece.half:
                    gain = min(gain, gain / 2) - CROWDED * turn * bool(self._taken[enemy.id, side])
                gains[enemy.id, side] = gain - CHASE * turn if enemy.force.routed else gain
        return gains

    def _set_paces(self) -> None:
        """Those who close with the enemy keep time with each other, and so do those who shoot."""
        if self.position.foes:
            return
        attacking = [route for route in self.routes.values() if route.goal.quarry]
        for shooting in False, True:
            wave = [route for route in attacking if (route.goal.side is None) == shooting]
            if len(wave) < 2:
                continue
            due = sorted(route.turns for route in wave)[len(wave) * 2 // 3]
            reserve = None
            if self.script.reserve and not shooting:
                reserve = max(wave, key=lambda route: route.piece.facts.move)
            for route in wave:
                under_fire = route.turn_cost > 1.5 * self.script.turn * route.piece.worth
                turns = route.turns - LATE_RESERVE if route is reserve else route.turns
                if turns < due - 0.75 and not under_fire:
                    route.pace = max(0.0, turns / max(1.0, due))
