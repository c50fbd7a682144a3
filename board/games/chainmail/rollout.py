"""What the rollouts of Chainmail's two scales share: both sides move, and then all shoot and fight."""

from abc import abstractmethod

import numpy as np

from board.bot.model.estimator import Effort
from board.bot.model.rollout.arrays import Array
from board.bot.model.rollout.run import Rollout
from board.bot.model.rollout.units import NOBODY, Marches
from board.bot.moves.options import effort_of
from board.games.chainmail import counters
from board.games.chainmail.queries import as_troops

FADING = 0.75
"""Each turn multiplies the weight of later losses by this."""


class ChainmailRollout(Rollout):
    @abstractmethod
    def advance(self, side: slice, movers: Array | bool = True) -> None: ...

    @abstractmethod
    def suffer(self, damage: Array) -> None:
        """Takes the losses from shooting."""

    @abstractmethod
    def fight(self) -> None:
        """The melees of one turn."""

    @abstractmethod
    def watching(self, side: slice, marches: Marches) -> Array:
        """By enemy, unit and rollout: whether he would shoot at it on its way into melee."""

    def begin(self) -> None:
        rows, units = self.rows, self.units
        self._dash = rows.each(lambda piece: as_troops(piece.force.kind.troop).charge)[:, None]
        efforts = rows.each(lambda piece: effort_of(piece.facts.unit.spent, piece.facts.move))
        units.effort[:] = efforts[:, None]
        self.charged = units.copied(rows.each(lambda piece: piece.facts.unit.get(counters.CHARGING)) > 0)
        self.has_moved = np.full((2, units.rollouts), False)
        """Whether we have had our move in this turn, and whether the enemy has."""
        self.has_moved[1] = not self.position.enemy_comes
        self.has_shot = units.copied(
            rows.each(lambda piece: piece.facts.unit.get(counters.SHOT_IN_PASSING)) > 0
        )

    def play_on(self, turns: int) -> None:
        own, enemy = self.rows.own, self.rows.enemy
        self.has_moved[0] = True
        if self.position.enemy_comes:
            self.advance(enemy)
        self._close_turn(first=True)
        for _ in range(turns):
            leading, self.weight = self.luck(1)[0] < 0.5, self.weight * FADING
            self.has_moved[:] = False
            self.advance(own, leading)
            self.has_moved[0] = leading
            self.advance(enemy)
            self.has_moved[1] = True
            self.advance(own, ~leading)
            self._close_turn()

    def march(self, side: slice, marches: Marches) -> None:
        """Those who go into melee may be shot at halfway."""
        units, enemies, attacking = self.units, self.rows.other(side), marches.target != NOBODY
        self.charged[side] |= marches.charge & attacking
        if attacking.any() and self.rows.range[enemies].any():
            still = self.free()[enemies] & (units.effort[enemies] == Effort.NONE) & ~self.has_shot[enemies]
            units.places[:2, side] += (marches.places[:2] - units.places[:2, side]) / 2
            allowed = still[:, None] & attacking & self.watching(side, marches)
            damage, shooters = self.volleys.fire(units, enemies, allowed, passing=True)
            self.has_shot.put(shooters, True)
            units.effort.put(shooters, Effort.HALF)
            self.suffer(damage)
        super().march(side, marches)

    def _close_turn(self, first: bool = False) -> None:
        units = self.units
        self.suffer(self.shoot(self.rows.own, first) + self.shoot(self.rows.enemy))
        self.fight()
        units.dash = self._dash * ~self.charged
        units.places[2:4] *= np.where(units.routed, -1, 1)  # they rally, and face about
        units.routed[:] = self.charged[:] = self.has_shot[:] = False
        units.effort[:] = Effort.NONE
