"""How both sides move in a rollout: each free unit makes its best attack, or else goes toward one."""

import math

import numpy as np

from board.bot.model.estimator import Effort
from board.bot.model.position import ARC
from board.bot.model.rollout.army_arrays import ATTACKING, SIDES, ArmyArrays, Array, floats
from board.bot.model.rollout.combat import ALL, RolloutCombat

OUR_REACH, THEIR_REACH, STRETCH = 0.84, 0.93, 0.16
"""The least share of its move that a unit makes good, and how much more luck may give it."""
LATER = 0.55
"""What is left of an attack's worth for each further turn that it would take."""
TOKEN = 0.15
"""Even a losing attack is worth so much of the harm that it would do, as something to make for."""
ZEAL = 1.1
"""What a point of its enemy's is worth to either side, against one of its own."""
BOLD = 0.3
"""How often a unit with no attack to make marches on into its enemy's reach."""
CROWDED = 0.25
"""How often a unit finds no room to join a melee."""
WHIM = 0.4
"""How far to either side of its worth an attack may be judged, so that no one choice is counted on."""
SHAKING = 1.6
"""What a volley is worth, against the figures that it kills."""
HELP, SHARED = 0.35, 0.3
"""Joining a melee wins at least so much of the enemy, for so much of what fighting alone would cost."""
DETOUR = 0.7
"""The share of a move that it takes to get round a unit in the way."""
STAND_OFF, CLOSE_RANGE = 0.7, 0.45
"""The shares of their range at which shooters halt, when marching and when closing to shoot."""


def advance(combat: RolloutCombat, army: ArmyArrays, movers: Array | bool = True) -> None:
    _Move(combat, army).make(army.alive & ~army.busy & movers)


class _Move:
    """Its arrays say what each unit would need, and would gain, against each enemy."""

    def __init__(self, combat: RolloutCombat, army: ArmyArrays) -> None:
        self.combat, self.army, self.enemy = combat, army, combat.other[army]
        self.bearings, self.count = combat.bearings_of(army), len(army.pieces)
        self.busy, self.there = self.enemy.busy[:, None], self.enemy.alive[:, None]
        bearings, prices = self.bearings, combat.prices[army]
        stretch = (OUR_REACH if army is combat.own else THEIR_REACH) + STRETCH * combat.luck(self.count)
        self.move = (army.move * stretch)[:, :, None]
        self.price = prices.ravel()[
            bearings.ground + (np.arange(self.count) * prices.shape[1])[:, None]
        ].mean(axis=0)
        self.turning = combat.turning(army, bearings.wheel)
        inches = bearings.gap - army.reach[:, None] - combat.estimator.reach
        self.needed = self.turning + inches * self.price
        self.arc = combat.reached(bearings.arc, self.move - self.needed)
        self.barred = bearings.clearance < 0.4 * army.half[:, :, None] - combat.estimator.reach
        dash = (army.charge * stretch * ~army.blown)[:, :, None]
        level = ~combat.grounds.rough[bearings.ground].any(axis=0) & (army.charge > 0)[:, None]
        self.charge = (bearings.wheel < math.radians(ARC)) & (inches < dash) & level

    def make(self, free: Array) -> None:
        army, enemy = self.army, self.enemy
        able, (won, gain), (shot, effort, closer) = self._able(), self._melees(), self._aims()
        whim = 1 - WHIM + 2 * WHIM * self.combat.luck(self.count * len(enemy.pieces)).reshape(gain.shape)
        gain, shot = gain * whim, shot * whim
        now = np.maximum(gain * able, shot * ~self.busy * enemy.price * SHAKING) * self.there
        volley = self.combat.shooting[army][:, :, 1] * enemy.price
        appeal = np.maximum(np.maximum(gain, TOKEN * won), volley) + 0.01
        later = whim * appeal * np.exp(self.needed / self.move * math.log(LATER)) * self.there
        acting = (now.max(axis=2) > 0)[:, :, None]
        chosen = np.where(acting, now, later).argmax(axis=2)[:, :, None] == np.arange(len(enemy.pieces))
        attack = chosen & able & (gain >= now) & acting & free[:, :, None]

        stride = np.maximum(np.where(acting, closer, self._stride()), 0)
        effort = np.where(acting, effort, 1 + (stride * self.price + self.turning > self.move / 2))
        way, effort, stride, turning = (
            np.einsum("kij,kij->ki", values, chosen)
            for values in (self.bearings.way, effort, stride, self.turning)
        )
        moving, halfway = free & (effort > 0) & ~attack.any(axis=2), way + army.facing
        facing = np.where(turning > 1.2 * army.move, halfway / (abs(halfway) + 1e-6), way)
        army.at = np.where(moving, army.at + way * stride, army.at)
        army.facing = np.where(moving, facing, army.facing)
        army.effort = np.where(free, effort, army.effort)
        self.combat.engage(army, self.bearings, attack, self.arc, ATTACKING + self.charge, 0)

    def _able(self) -> Array:
        gets_there = (self.needed + self.barred * DETOUR * self.move <= self.move) | (
            self.charge & ~self.barred
        )
        room = ~self.busy | (self.combat.luck(self.count) > CROWDED)[:, :, None]
        found: Array = gets_there & room & self.there
        return found

    def _melees(self) -> tuple[Array, Array]:
        """The points that an attack would destroy at full strength, and what it would gain as things are."""
        army, enemy = self.army, self.enemy
        ours, theirs = army.strength[:, :, None], enemy.strength[:, None]
        won, lost = (army.look_up(self.combat.trades[army], self.arc + offset) for offset in (0, len(SIDES)))
        helping = (
            np.maximum(won, HELP * enemy.price * enemy.full * (won > 0)) * (1 + ours) / 2 - SHARED * lost
        )
        return won, np.where(self.busy, helping * theirs, ZEAL * won * ours - lost * theirs)

    def _aims(self) -> tuple[Array, Array, Array]:
        """The most that a volley this turn would kill, the effort, and the inches to go for it."""
        combat, army, bearings = self.combat, self.army, self.bearings
        if not army.range.any():
            return floats(0), np.array(Effort.MORE), floats(0)
        aimed = bearings.wheel < math.radians(ARC - 10)
        standing = combat.shots(army, bearings, ALL, bearings.gap, Effort.NONE) * aimed
        most = (self.move - self.turning * ~aimed) / 2 / self.price
        closer = np.minimum(most, bearings.gap - CLOSE_RANGE * army.range[:, None])
        moving = combat.shots(
            army, bearings, ALL, np.maximum(bearings.gap - np.maximum(closer, 0), 0), Effort.HALF
        )
        moving = moving * (aimed | (self.turning < self.move))
        stands = standing >= moving
        return np.maximum(standing, moving), (~stands).astype(np.intp), closer * ~stands

    def _stride(self) -> Array:
        """How far it would go toward an enemy that it can't attack yet."""
        army, enemy = self.army, self.enemy
        wary = (self.combat.luck(self.count) > BOLD)[:, :, None] & ~self.busy
        danger = np.maximum(enemy.move, enemy.charge) / self.price + self.combat.estimator.reach + 1
        keep = np.where((army.range > 0)[:, None], STAND_OFF * army.range[:, None], np.where(wary, danger, 1))
        most = (self.move - self.turning) / self.price * (1 - self.barred / 2)
        found: Array = np.minimum(most, self.bearings.gap - keep)
        return found
