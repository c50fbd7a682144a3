"""Two armies in a rollout, and what they do in any game: starting melees, and shooting."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import ClassVar

import numpy as np

from board.bot.model.estimator import BANDS, CACHE_SIZE, Assault, Effort, Estimator, Force
from board.bot.model.position import ARC, PlacedUnit, RoughPosition
from board.bot.model.rollout.army_arrays import (
    DEFENDING,
    FLANK,
    FRONT,
    REAR,
    SIDES,
    ArmyArrays,
    Array,
    across,
)
from board.bot.model.rollout.geometry import Bearings, Grounds, measure_bearings

ALL = slice(None)
SQUARELY = 0.75
"""The share of the narrower front that a charge usually brings into contact."""
JOSTLING = 1.7
"""How much narrower the contact is on a front that is fighting already."""
OVERLAP = 0.4
"""The part of a figure that fights beyond the end of a contact."""
RANGES = 2, 3, 4, 6
"""The bands at which volleys are tabled."""
BAND = np.array([0, 0, 0, 1, 2, 3, 3])
"""The entry in those for each band."""


@lru_cache(maxsize=CACHE_SIZE)
def _trades(estimator: Estimator, own: Force, enemy: Force) -> tuple[float, ...]:
    """The points destroyed in a melee begun on each side, and then those lost."""
    if not own.kind.fights:
        return (0.0,) * 6
    front, flank = (estimator.melee((Assault(own, arc, charge=True),), enemy) for arc in SIDES[:REAR])
    dealt = [estimate.defender * estimator.worth(enemy) for estimate in (front, flank, flank)]
    return *dealt, *(estimate.attackers[0] * estimator.worth(own) for estimate in (front, flank, flank))


@lru_cache(maxsize=CACHE_SIZE)
def _volleys(estimator: Estimator, own: Force, enemy: Force) -> tuple[float, ...]:
    """The figures killed, by effort and then range."""
    shoots = own.kind.range > 0
    return tuple(
        shoots and estimator.shot(own, enemy, band, effort).mean for effort in Effort for band in RANGES
    )


@lru_cache(maxsize=256)
def _luck(samples: int, units: int, draw: int) -> Array:
    """From 0 to 1, evenly spread over each unit's samples. Every option meets the same luck."""
    ranks = np.tile((np.arange(samples, dtype=np.float32) + 0.5) / samples, (units, 1))
    return np.random.default_rng(draw).permuted(ranks, axis=1).T


class RolloutCombat(ABC):
    """Each option is played out with the same few samples of luck."""

    mutual: ClassVar[bool] = True
    """Whether those who are attacked strike back at once."""

    def __init__(
        self,
        position: RoughPosition,
        own: Sequence[PlacedUnit],
        enemies: Sequence[PlacedUnit],
        options: int,
        samples: int,
    ):
        self.position, self.estimator, self.view = position, position.estimator, position.view
        self.samples, self._options, self._draws = samples, options, 0
        self.grounds = Grounds(position)
        self.own = ArmyArrays(own, enemies, self.luck(len(own)))
        self.enemy = ArmyArrays(enemies, own, self.luck(len(enemies)))
        self.other = {self.own: self.enemy, self.enemy: self.own}
        self.prices = {arrays: self.grounds.prices(arrays.pieces) for arrays in self.other}
        self.trades = {arrays: arrays.against(partial(_trades, self.estimator)) for arrays in self.other}
        self.shooting = {arrays: arrays.against(partial(_volleys, self.estimator)) for arrays in self.other}
        self.seen = np.ones(self.own.touching.shape, dtype=bool)
        """False for the first shots of ours that the rough position, which is truer, rules out."""

    def luck(self, units: int) -> Array:
        self._draws += 1
        return np.tile(_luck(self.samples, units, self._draws), (self._options, 1))

    @abstractmethod
    def turning(self, army: ArmyArrays, wheel: Array) -> Array:
        """The inches that each turn costs."""

    def reached(self, arc: Array, spare: Array) -> Array:
        """The side of an enemy that a unit gets to, with so much of its move to spare."""
        return arc

    def bearings_of(self, army: ArmyArrays, units: Array | slice = ALL) -> Bearings:
        return measure_bearings(army, self.other[army], units, self.grounds.squares)

    def engage(
        self,
        army: ArmyArrays,
        bearings: Bearings,
        chosen: Array,
        arc: Array,
        manner: Array,
        inches: Array | float,
    ) -> None:
        """`inches` is the length of each contact, or 0 where that has not been measured."""
        enemy, going = self.other[army], chosen.any(axis=2)
        face = 2 * np.where(arc == FLANK, enemy.deep[:, None], enemy.half[:, None])
        crowding = 1 + (JOSTLING - 1) * (enemy.busy[:, None] & (arc == FRONT))
        usual = np.minimum(2 * army.half[:, :, None], face) * SQUARELY / crowding
        inches = np.where(np.greater(inches, 0), inches, usual)
        army.touching = np.where(chosen, inches / army.base[:, None] + OVERLAP, army.touching)
        army.arc, army.manner = np.where(chosen, arc, army.arc), np.where(chosen, manner, army.manner)
        met = across(chosen)
        enemy.touching = np.where(met, across(inches) / enemy.base[:, None] + OVERLAP, enemy.touching)
        enemy.arc, enemy.manner = np.where(met, FRONT, enemy.arc), np.where(met, DEFENDING, enemy.manner)
        army.fresh, enemy.fresh = army.fresh | chosen, enemy.fresh | met
        way, near = (np.einsum("kij,kij->ki", values, chosen) for values in (bearings.way, bearings.near))
        army.at = np.where(going, near - way * army.deep, army.at)
        army.facing = np.where(going, way, army.facing)

    def part(self) -> None:
        """Ends the melees of those that have broken."""
        both = self.own.alive[:, :, None] & self.enemy.alive[:, None]
        self.own.touching, self.enemy.touching = self.own.touching * both, self.enemy.touching * across(both)

    def shots(
        self, army: ArmyArrays, bearings: Bearings, units: Array | slice, inches: Array, effort: Array | int
    ) -> Array:
        """The figures that each unit would kill of each enemy, from so far off."""
        grounds, enemy = self.grounds, self.other[army]
        here, crest = grounds.under(army)[:, units, None], grounds.hills_hide(army, units, bearings)
        screened = grounds.opaque[bearings.ground].any(axis=0) | crest | grounds.blind[here]
        share = (inches + 0.5) / np.maximum(army.range[units, None], 0.1)
        band = BAND[np.minimum(share * BANDS + 1, BANDS).astype(np.intp)]
        kills = army.look_up(self.shooting[army], effort * len(RANGES) + band, units)
        kills = (
            kills
            * army.strength[:, units, None]
            * np.where(bearings.clearance < 0, self.estimator.overhead, 1)
        )
        found: Array = kills * ((share <= 1) & ~screened & enemy.alive[:, None])
        return found

    def volleys(self, army: ArmyArrays) -> Array:
        """The figures of each enemy that a side's shooting kills."""
        enemy, units = self.other[army], np.flatnonzero(army.range)
        if not len(units):
            return np.zeros_like(enemy.figures)
        bearings, effort = self.bearings_of(army, units), army.effort[:, units, None]
        kills = self.shots(army, bearings, units, bearings.gap, effort) * (bearings.wheel < math.radians(ARC))
        if army is self.own:
            kills, self.seen = kills * self.seen[:, units], np.ones_like(self.seen)
        free = ~army.busy[:, units, None] & ~enemy.busy[:, None]
        passing = (army.touching > 0) & army.fresh & (army.manner == DEFENDING) & self.mutual
        kills = np.minimum(kills * (free + 0.5 * (passing[:, units] & (effort == 0))), enemy.figures[:, None])
        worth = kills * enemy.price
        found: Array = np.einsum("kij,kij->kj", kills, worth >= worth.max(axis=2, keepdims=True))
        return found
