"""How both sides move in a playout: each free unit makes its best attack, or else goes toward one."""

import math

import numpy as np

from board.bot.model.estimator import Effort
from board.bot.model.position import ARC
from board.bot.model.rollout.army_arrays import ATTACKING, SIDES, ArmyArrays, Array, floats
from board.bot.model.rollout.combat import ALL, RolloutCombat
from board.bot.scoring.prospects import LATER, TOKEN

OUR_REACH, THEIR_REACH, STRETCH = 0.84, 0.93, 0.16
"""The least share of its move that a unit makes good, and how much more luck may give it."""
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


def advance(combat: RolloutCombat, host: ArmyArrays, movers: Array | bool = True) -> None:
    _Move(combat, host).make(host.alive & ~host.busy & movers)


class _Move:
    """Its arrays say what each unit would need, and would gain, against each enemy."""

    def __init__(self, combat: RolloutCombat, host: ArmyArrays) -> None:
        self.combat, self.host, self.enemy = combat, host, combat.other[host]
        self.lie, self.count = combat.lie_of(host), len(host.pieces)
        self.busy, self.there = self.enemy.busy[:, None], self.enemy.alive[:, None]
        lie, prices = self.lie, combat.prices[host]
        stretch = (OUR_REACH if host is combat.own else THEIR_REACH) + STRETCH * combat.luck(self.count)
        self.move = (host.move * stretch)[:, :, None]
        self.price = prices.ravel()[lie.ground + (np.arange(self.count) * prices.shape[1])[:, None]].mean(
            axis=0
        )
        self.turning = combat.turning(host, lie.wheel)
        inches = lie.gap - host.reach[:, None] - combat.estimator.reach
        self.needed = self.turning + inches * self.price
        self.arc = combat.reached(lie.arc, self.move - self.needed)
        self.barred = lie.clearance < 0.4 * host.half[:, :, None] - combat.estimator.reach
        dash = (host.charge * stretch * ~host.blown)[:, :, None]
        level = ~combat.grounds.rough[lie.ground].any(axis=0) & (host.charge > 0)[:, None]
        self.charge = (lie.wheel < math.radians(ARC)) & (inches < dash) & level

    def make(self, free: Array) -> None:
        host, enemy = self.host, self.enemy
        able, (won, gain), (shot, effort, closer) = self._able(), self._melees(), self._aims()
        whim = 1 - WHIM + 2 * WHIM * self.combat.luck(self.count * len(enemy.pieces)).reshape(gain.shape)
        gain, shot = gain * whim, shot * whim
        now = np.maximum(gain * able, shot * ~self.busy * enemy.price * SHAKING) * self.there
        volley = self.combat.shooting[host][:, :, 1] * enemy.price
        appeal = np.maximum(np.maximum(gain, TOKEN * won), volley) + 0.01
        later = whim * appeal * np.exp(self.needed / self.move * math.log(LATER)) * self.there
        acting = (now.max(axis=2) > 0)[:, :, None]
        chosen = np.where(acting, now, later).argmax(axis=2)[:, :, None] == np.arange(len(enemy.pieces))
        attack = chosen & able & (gain >= now) & acting & free[:, :, None]

        stride = np.maximum(np.where(acting, closer, self._stride()), 0)
        effort = np.where(acting, effort, 1 + (stride * self.price + self.turning > self.move / 2))
        way, effort, stride, turning = (
            np.einsum("kij,kij->ki", values, chosen)
            for values in (self.lie.way, effort, stride, self.turning)
        )
        moving, halfway = free & (effort > 0) & ~attack.any(axis=2), way + host.facing
        facing = np.where(turning > 1.2 * host.move, halfway / (abs(halfway) + 1e-6), way)
        host.at = np.where(moving, host.at + way * stride, host.at)
        host.facing = np.where(moving, facing, host.facing)
        host.effort = np.where(free, effort, host.effort)
        self.combat.engage(host, self.lie, attack, self.arc, ATTACKING + self.charge, 0)

    def _able(self) -> Array:
        gets_there = (self.needed + self.barred * DETOUR * self.move <= self.move) | (
            self.charge & ~self.barred
        )
        room = ~self.busy | (self.combat.luck(self.count) > CROWDED)[:, :, None]
        found: Array = gets_there & room & self.there
        return found

    def _melees(self) -> tuple[Array, Array]:
        """The points that an attack would destroy at full strength, and what it would gain as things are."""
        host, enemy = self.host, self.enemy
        ours, theirs = host.strength[:, :, None], enemy.strength[:, None]
        won, lost = (host.look_up(self.combat.trades[host], self.arc + offset) for offset in (0, len(SIDES)))
        helping = (
            np.maximum(won, HELP * enemy.price * enemy.full * (won > 0)) * (1 + ours) / 2 - SHARED * lost
        )
        return won, np.where(self.busy, helping * theirs, ZEAL * won * ours - lost * theirs)

    def _aims(self) -> tuple[Array, Array, Array]:
        """The most that a volley this turn would kill, the effort, and the inches to go for it."""
        combat, host, lie = self.combat, self.host, self.lie
        if not host.range.any():
            return floats(0), np.array(Effort.MORE), floats(0)
        aimed = lie.wheel < math.radians(ARC - 10)
        standing = combat.shots(host, lie, ALL, lie.gap, Effort.NONE) * aimed
        most = (self.move - self.turning * ~aimed) / 2 / self.price
        closer = np.minimum(most, lie.gap - CLOSE_RANGE * host.range[:, None])
        moving = combat.shots(host, lie, ALL, np.maximum(lie.gap - np.maximum(closer, 0), 0), Effort.HALF)
        moving = moving * (aimed | (self.turning < self.move))
        stands = standing >= moving
        return np.maximum(standing, moving), (~stands).astype(np.intp), closer * ~stands

    def _stride(self) -> Array:
        """How far it would go toward an enemy that it can't attack yet."""
        host, enemy = self.host, self.enemy
        wary = (self.combat.luck(self.count) > BOLD)[:, :, None] & ~self.busy
        danger = np.maximum(enemy.move, enemy.charge) / self.price + self.combat.estimator.reach + 1
        keep = np.where((host.range > 0)[:, None], STAND_OFF * host.range[:, None], np.where(wary, danger, 1))
        most = (self.move - self.turning) / self.price * (1 - self.barred / 2)
        found: Array = np.minimum(most, self.lie.gap - keep)
        return found
