"""A rollout of Book of War: the sides move and strike in turn."""

import math
from functools import lru_cache, partial

import numpy as np

from board.bot.model.estimator import CACHE_SIZE, Force, TroopFacts
from board.bot.model.position import PlacedUnit
from board.bot.model.rollout.army_arrays import ATTACKING, DEFENDING, FRONT, ArmyArrays, Array, across, dealt
from board.bot.model.rollout.run import FADING, Rollout
from board.bot.model.rollout.tactics import advance
from board.engine.movement.engagements import fighters
from board.games.book_of_war import counters, expected_losses
from board.games.book_of_war.queries import as_troops
from rules.book_of_war import morale
from rules.book_of_war.numbers import NUMBERS
from rules.procedure import chances_of

MOVES = 3
"""The moves that are played out after our own, counting both sides'."""
SHAKEN = (0, 0.06, 0.125, 0.25, 0.5, 0.7), (0, 0.03, 0.13, 0.39, 0.8, 1)
"""For the mean share of a unit that falls in a turn, how near it comes to testing with no figures term."""
FILES, PLENTY = 6, 40
"""So many figures strike so many, to measure what one kills."""


@lru_cache(maxsize=CACHE_SIZE)
def _rates(own: TroopFacts, enemy: TroopFacts) -> tuple[float, ...]:
    """What one figure kills on each side of an enemy, and then what a file of the enemy's pikes would."""
    striking = 1 if own.troop.alone or enemy.troop.alone else FILES
    front, rear = (
        expected_losses.blow(own, striking, enemy, behind, False).damage.mean / striking
        for behind in (False, True)
    )
    share = 1 / 2 if enemy.troop.alone else 1  # one figure fights a solo, though two may touch him
    return front * share, front * share, rear * share, expected_losses.strike(enemy, 1, 1, own).damage.mean


@lru_cache(maxsize=1024)
def _rout_chance(kind: TroopFacts) -> float:
    test = partial(
        morale.passes_test, "", as_troops(kind.troop), "", weather=expected_losses.weather_for(kind)
    )
    return chances_of(test).get(False, 0.0)


class BookOfWarRollout(Rollout):
    mutual = False

    def present(self, piece: PlacedUnit, enemy: PlacedUnit) -> tuple[int, int, bool]:
        unit = piece.facts.unit
        manner = ATTACKING if unit.get(counters.CHARGED) else DEFENDING
        return len(fighters(self.view, unit, enemy.facts.unit)), manner, False

    def turning(self, army: ArmyArrays, wheel: Array) -> Array:
        width, depth = 2 * army.half[:, :, None], 2 * army.deep[:, :, None]
        faced = np.minimum((math.pi - wheel) * width, abs(math.pi / 2 - wheel) * depth + 1)
        found: Array = np.minimum(wheel * width, army.move[:, None] * NUMBERS.facing_share + faced)
        return found

    def play(self) -> None:
        def rates(own: Force, enemy: Force) -> tuple[float, ...]:
            return _rates(own.kind, enemy.kind)

        self._rates = {arrays: arrays.against(rates) for arrays in self.other}
        self._rout_chance = {
            arrays: arrays.each(lambda piece: _rout_chance(piece.force.kind)) for arrays in self.other
        }
        self._mounted = {
            arrays: arrays.each(lambda piece: as_troops(piece.force.kind.troop).mounted)
            for arrays in self.other
        }
        army = self.own
        self._lap(army, (army.manner == DEFENDING) & (army.touching > 0))
        if self.waiting.any():
            advance(self, army, self.waiting)
        self._attack(army)
        for _ in range(MOVES):
            army, self.weight = self.other[army], self.weight * FADING
            self._lap(army, army.touching > 0)
            advance(self, army)
            self._attack(army)

    def _lap(self, army: ArmyArrays, fights: Array) -> None:
        """Those that begin their turn in melee face a lone enemy, and bring their spare figures round it."""
        enemy, foes = self.other[army], np.einsum("kij->ki", fights.astype(np.float32))
        lone = across(fights & (foes == 1)[:, :, None])
        enemy.arc = np.where(lone, FRONT, enemy.arc)
        spare = army.figures - np.maximum(2 * army.half / army.base, np.einsum("kij->ki", army.touching))
        more = np.minimum(spare, NUMBERS.lappers_per_turn) / np.maximum(foes, 1)
        room = (3.5 * enemy.deep + 2.5 * enemy.half)[:, None] / army.base[:, None] - army.touching
        army.touching = army.touching + fights * np.maximum(np.minimum(more[:, :, None], room), 0)

    def _attack(self, army: ArmyArrays) -> None:
        enemy, rates, grounds = self.other[army], self._rates[army], self.grounds
        if rates[:, :, -1].any():
            self._strike(army)
        horse = 1 - 0.5 * self._mounted[army] * grounds.shelter[grounds.under(army)]
        blows = army.fighting() * horse[:, :, None] * army.look_up(rates, army.arc)
        self._test(enemy, dealt(blows) + self.volleys(army))
        army.fresh = np.zeros_like(army.fresh)

    def _strike(self, army: ArmyArrays) -> None:
        """Those who must come to grips with the front of pikes, whoever began it, are struck first."""
        pikes, grounds = self.other[army], self.grounds
        coming = army.fresh & (army.arc == FRONT) & ((army.manner != DEFENDING) | (pikes.reach > 0))
        alone = np.einsum("kij->ki", (pikes.touching > 0) * ~across(coming) * 1.0) == 0
        ready = alone & ~grounds.shelter[grounds.under(pikes)]
        ranks = 1 + (pikes.figures >= 3 * pikes.half / pikes.base)
        files = across(pikes.touching * (ready * ranks)[:, :, None]) * coming * (army.reach == 0)[:, None]
        self._test(army, np.einsum("kij,ij->ki", files, self._rates[army][:, :, -1]))

    def _test(self, army: ArmyArrays, kills: Array) -> None:
        shaken = np.interp(kills / np.maximum(army.figures, 0.1), *SHAKEN).astype(np.float32)
        army.suffer(kills, 1 - self._rout_chance[army] * shaken, 1 - self.estimator.routers, self.weight)
        self.part()
