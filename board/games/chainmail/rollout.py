"""Playouts of Chainmail: both sides move, in an order that is rolled for, and then all shoot and fight."""

import math
from abc import abstractmethod
from functools import lru_cache, partial

import numpy as np

from board.bot.model.estimator import CACHE_SIZE, Force
from board.bot.model.position import PlacedUnit
from board.bot.model.rollout.army_arrays import (
    ATTACKING,
    CHARGING,
    DEFENDING,
    FRONT,
    REAR,
    SIDES,
    ArmyArrays,
    Array,
    across,
    dealt,
    floats,
)
from board.bot.model.rollout.run import FADING, Rollout
from board.bot.model.rollout.tactics import advance
from board.engine.movement.engagements import engagement_of, fighters
from board.engine.state import Engagement
from board.games.chainmail import counters
from board.games.chainmail.man.estimator import ManEstimator
from board.games.chainmail.mass.expected_losses import blow, body_of, stands_against
from board.games.chainmail.queries import as_troops
from rules.chainmail import morale
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.post_melee import RESULTS
from rules.procedure import chances_of

TURNS = 1
"""Those played out after the present one."""
GAPS = {row.result: row.diff_min for row in reversed(RESULTS)}
"""The least gap in morale that gives each result."""
DOUBT = 22
"""How far the dice may move that gap from its mean."""
LAPPING = 1.4
GOING_ROUND = 3.5
"""The inches that it takes a man to get behind an enemy who is facing him."""


def _ramp(value: Array, start: float, end: float) -> Array:
    found: Array = np.minimum(np.maximum((value - start) / (end - start), 0), 1)
    return found


class ChainmailRollout(Rollout):
    def present(self, piece: PlacedUnit, enemy: PlacedUnit) -> tuple[int, int, bool]:
        unit, foe = piece.facts.unit, enemy.facts.unit
        ends = min(unit.id, foe.id), max(unit.id, foe.id)  # for men who have yet to be paired off
        fight = engagement_of(self.view, unit, foe) or Engagement(*ends)
        charging = unit.get(counters.CHARGING) and not fight.rounds
        manner = DEFENDING if fight.defender == unit.id else CHARGING if charging else ATTACKING
        return (
            len(fighters(self.view, unit, foe)) if self.position.referee.formation.has_ranks else 1,
            manner,
            not fight.rounds,
        )

    def play(self) -> None:
        own, enemy = self.own, self.enemy
        for army in self.other:
            army.charge = army.each(lambda placed: as_troops(placed.force.kind.troop).charge)
        own.blown = own.blown | (own.each(lambda placed: placed.facts.unit.get(counters.BLOWN)) > 0)
        enemy.blown = enemy.blown | (enemy.each(lambda placed: placed.facts.unit.get(counters.BLOWN)) > 0)
        if self.waiting.any():
            advance(self, own, self.waiting)
        if self.position.enemy_comes:
            advance(self, enemy)
        else:
            enemy.effort[:] = enemy.each(
                lambda placed: math.ceil(min(1, placed.facts.unit.spent / placed.facts.move) * 2)
            )
        self._close_turn()
        for _ in range(TURNS):
            first, self.weight = self.luck(1) < 0.5, self.weight * FADING**2
            advance(self, own, first)
            advance(self, enemy)
            advance(self, own, ~first)
            self._close_turn()

    def _close_turn(self) -> None:
        hosts = list(self.other)
        for army, kills in zip(hosts[::-1], [self.volleys(arrays) for arrays in hosts], strict=True):
            self.wound(army, kills)
        self.part()
        for army in hosts:
            army.blown = ((army.manner == CHARGING) & army.fresh & (army.touching > 0)).any(axis=2)
        self.melee()
        self.part()
        for army in hosts:
            army.fresh, army.effort = np.zeros_like(army.fresh), np.zeros_like(army.effort)
            army.manner = np.minimum(army.manner, ATTACKING)

    @abstractmethod
    def wound(self, army: ArmyArrays, kills: Array) -> None: ...

    @abstractmethod
    def melee(self) -> None: ...


@lru_cache(maxsize=CACHE_SIZE)
def _rates(own: Force, enemy: Force) -> tuple[float, ...]:
    """What one figure kills, by manner and then side; and the chance that each side stands its charge."""
    files = min(own.figures, own.files)
    rates = (
        blow(own, enemy, files, arc, manner != DEFENDING, manner == CHARGING, False)[0] / files
        for manner in (DEFENDING, ATTACKING, CHARGING)
        for arc in SIDES
    )
    return *rates, *(stands_against(enemy, own, arc) for arc in SIDES)


@lru_cache(maxsize=CACHE_SIZE)
def _patience(force: Force) -> tuple[float, ...]:
    """Its morale rating, the losses that bring its test, the chance of failing, and 1 if it can flee."""
    body = body_of(force, force.figures)
    fails = 0.0 if force.tested else chances_of(partial(morale.loss_test, body)).get(False, 0.0)
    if body.nature.fantastic:
        return body.rating, math.inf, 0.0, 0.0
    return body.rating, force.mustered / body.troops.loss_divisor, fails, 1.0


class MassRollout(ChainmailRollout):
    def turning(self, army: ArmyArrays, wheel: Array) -> Array:
        prices = floats([[price for _, price in piece.facts.turns] for piece in army.pieces])
        steps = np.diff(prices, prepend=0)[:, :, None]
        price = sum(
            (wheel > least) * steps[:, at] for at, least in enumerate((0.02, math.pi / 4, math.pi / 2))
        )
        found: Array = np.maximum(price, wheel * army.half[:, :, None])
        return found

    def play(self) -> None:
        self._rates = {arrays: arrays.against(_rates) for arrays in self.other}
        self._patience = {
            arrays: floats([_patience(piece.facts.force) for piece in arrays.pieces]).T
            for arrays in self.other
        }
        self._mustered = {arrays: arrays.each(lambda piece: piece.force.mustered) for arrays in self.other}
        super().play()

    def wound(self, army: ArmyArrays, kills: Array) -> None:
        _, bearable, fails, _ = self._patience[army]
        strain = (self._mustered[army] - army.figures) / bearable
        kept = []
        for worn in strain, strain + kills / bearable:
            kept.append((1 - fails * _ramp(worn, 0.6, 1.3)) * (1 - _ramp(worn, 1.55, 2.35)) + 1e-6)
        army.suffer(kills, kept[1] / kept[0], 1, self.weight)

    def melee(self) -> None:
        for army, enemy in self.other.items():
            charging = (army.manner == CHARGING) & army.fresh & (army.touching > 0)
            stands = np.where(charging, army.look_up(self._rates[army], 3 * len(SIDES) + army.arc), 1)
            enemy.suffer(
                0, stands.prod(axis=1), self._cost_of_flight(enemy, NUMBERS.charge_flight), self.weight
            )
        self.part()
        kills = {}
        for army, enemy in self.other.items():
            surprised = army.fresh & (across(enemy.arc) == REAR)
            rates = army.look_up(self._rates[army], army.manner * len(SIDES) + army.arc)
            kills[enemy] = np.minimum(dealt(army.fighting() * rates * ~surprised), enemy.figures)
        gaps = self._gaps(kills)
        for army in self.other:
            self.wound(army, kills[army])
        for army, gap in gaps.items():
            self._give_way(army, gap * self._patience[army][3])

    def _gaps(self, kills: dict[ArmyArrays, Array]) -> dict[ArmyArrays, Array]:
        """How far each unit's side is behind in morale, in the whole melee that it is part of."""
        fights = (self.own.touching > 0).astype(np.float32)
        allies = np.minimum(fights @ across(fights), 1)
        foes = np.minimum(allies @ fights, 1)
        sums = []
        for army, members in (self.own, allies), (self.enemy, foes):
            left = army.figures - kills[army]
            worth = left * (self._patience[army][0] + 1) - 3.5 * kills[army]
            sums.append([np.einsum("kij,kj->ki", members, values) for values in (worth, left)])
        small = np.maximum(sums[0][1], sums[1][1]) < NUMBERS.small_melee
        behind = (sums[1][0] - sums[0][0]) * (1 + small)
        ahead = np.einsum("kij,ki->kj", fights, behind) / np.maximum(dealt(fights), 1)
        return {self.own: behind, self.enemy: -ahead}

    def _cost_of_flight(self, army: ArmyArrays, moves: float) -> Array:
        """The share of its worth, which is the whole if it would run off the table."""
        pressing = np.einsum("kij,kj->ki", army.touching > 0, self.other[army].facing)
        way = np.where(army.busy, pressing / (abs(pressing) + 1e-6), 0)
        end, grid = army.at + way * (moves * army.move + army.deep), self.position.grid
        beyond = np.maximum(
            abs(end.real - grid.width / 2) - grid.width / 2,
            abs(end.imag - grid.height / 2) - grid.height / 2,
        )
        found: Array = 0.5 + 0.5 * _ramp(beyond, -4, 2)
        return found

    def _give_way(self, army: ArmyArrays, gap: Array) -> None:
        flees = _ramp(gap, GAPS["retreat"] - DOUBT, GAPS["retreat"] + DOUBT)
        cost = self._cost_of_flight(army, 1.25)
        cost = cost + (1 - cost) * _ramp(gap, GAPS["surrender"] - DOUBT, GAPS["surrender"] + DOUBT)
        army.suffer(0, 1 - flees, cost, self.weight)
        doubt = (2 * self.luck(len(army.pieces)) - 1) * DOUBT * 0.8
        back, enemy = gap + doubt > GAPS["fall_back"], self.other[army]
        army.at = army.at - back * army.facing * 0.7 * army.move
        army.touching = army.touching * ~back[:, :, None] * np.where(army.fresh, LAPPING, 1)
        enemy.touching = enemy.touching * ~back[:, None]


class ManRollout(ChainmailRollout):
    def turning(self, army: ArmyArrays, wheel: Array) -> Array:
        return np.zeros_like(wheel)

    def reached(self, arc: Array, spare: Array) -> Array:
        return np.where(spare > GOING_ROUND + self.estimator.reach, REAR, arc)

    def play(self) -> None:
        estimator = self.estimator
        assert isinstance(estimator, ManEstimator)

        def rounds(own: Force, enemy: Force) -> list[float]:
            return [chance for arc in SIDES for chance in estimator.round(own, enemy, arc)]

        self._rounds = {arrays: arrays.against(rounds) for arrays in self.other}
        super().play()

    def wound(self, army: ArmyArrays, kills: Array) -> None:
        army.suffer(0, np.exp(-1.2 * kills), 1, self.weight)

    def melee(self) -> None:
        """A man's own blows are shared among his enemies, and each of theirs is whole."""
        spared = {army: np.ones_like(army.steadiness) for army in self.other}
        for army, enemy in self.other.items():
            fights = (army.touching > 0) & (army.manner != DEFENDING)
            arc = np.where(army.fresh, army.arc, FRONT)
            kills, dies = (army.look_up(self._rounds[army], 2 * arc + offset) * fights for offset in (0, 1))
            ours, theirs = (np.maximum((arrays.touching > 0).sum(axis=2), 1) for arrays in (army, enemy))
            spared[enemy] *= (1 - kills / ours[:, :, None]).prod(axis=1)
            spared[army] *= (1 - dies / theirs[:, None]).prod(axis=2)
        for army, chance in spared.items():
            army.suffer(0, chance, 1, self.weight)
