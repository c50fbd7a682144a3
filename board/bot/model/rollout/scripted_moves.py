"""How blocks move in a rollout: each free unit makes its best attack or shot, or else goes toward one."""

import math
from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from board.bot.model.estimator import Effort
from board.bot.model.position import ARC
from board.bot.model.rollout.arrays import Array, LazyTable, best_of, floats, ramp
from board.bot.model.rollout.geometry import PairLines, bearings_of, side_struck
from board.bot.model.rollout.run import Conduct, Rollout
from board.bot.model.rollout.units import FRONT, LEFT, NOBODY, REAR, SIDES, Marches

SLACK = {True: (-1.2, 0.1), False: (-0.6, 0.4)}
"""The least and the most inches by which a real move outdoes a measured one: ours, and the enemy's."""
DETOUR = 0.6
"""The share of a move that it takes to get round a unit in the way."""
KEENNESS = floats([-0.06, -0.04, 0.2])
"""For each `Conduct`, the share of its worth that a unit adds to any attack."""
WHIM = 0.3
"""The range, as a share of its worth, over which a unit may misjudge an attack."""
DENIAL = 0.5
"""What it counts for that an enemy who is attacked can't do what it would have done."""
OUTNUMBERING = 1.5
"""So many times its own worth in helpers win a unit half of what it would not have won alone."""
SHOOTING = 1.8
"""What a volley is worth, against the figures that it kills."""
CLOSE_RANGE, STAND_OFF = 0.42, 0.8
"""The shares of their range at which shooters halt, when closing to shoot and when marching."""
SHUNNED = 8.0
"""An enemy that it would lose to is as attractive as one so many inches further off."""
FAR = np.float32(1e3)


class BlockRollout(Rollout):
    """A rollout of a game of ranks and files."""

    support: ClassVar[float]
    """What an enemy's neighbours count for, against one's own helpers, in the choice to attack him."""

    @abstractmethod
    def turning(self, side: slice, wheel: Array) -> Array:
        """The inches that each turn costs, by unit, enemy and rollout."""

    @cached_property
    def duels(self) -> LazyTable:
        """By attacker, defender and side: the shares that the defender and the attacker lose."""

        def duel(row: int, enemy: int, arc: int) -> tuple[float, float]:
            piece, foe = self.rows.pieces[row], self.rows.pieces[enemy]
            if not piece.force.kind.fights or foe.id in piece.facts.immune_enemies:
                return 0.0, 1.0
            return self.estimator.duel(piece.facts.force, SIDES[arc], piece.facts.charge > 0, foe.facts.force)

        return LazyTable(duel, (self.rows.count, self.rows.count, REAR + 1), 2)

    @cached_property
    def gains(self) -> Array:
        """The points that each unit would gain by attacking each enemy's front alone."""
        rows, found = self.rows, np.zeros((self.rows.count, self.rows.count), dtype=np.float32)
        for side in rows.own, rows.enemy:
            enemies, numbers = rows.other(side), np.arange(rows.count)
            won, lost = self.duels(numbers[side, None], numbers[enemies], FRONT)
            found[side, enemies] = won * rows.worth[enemies] - lost * rows.worth[side, None]
        return found

    def advance(self, side: slice, movers: Array | bool = True) -> None:
        free = self.free()[side] & movers
        if free.any():
            self.march(side, ScriptedMove(self, side, free).marches())


class ScriptedMove:
    """One side's move. Its arrays are by unit, enemy and rollout."""

    def __init__(self, rollout: BlockRollout, side: slice, free: Array) -> None:
        self.rollout, self.rows, self.units = rollout, rollout.rows, rollout.units
        self.side, self.enemies, self.free = side, self.rows.other(side), free
        self.numbers, own = np.arange(side.start, side.stop), side == self.rows.own
        self.conduct, self.busy = rollout.conduct[own], rollout.busy()
        self.bearings = bearings_of(self.units, side, self.enemies)
        self.turning = rollout.turning(side, self.bearings.wheel)
        self.there = self.units.present[self.enemies]
        least, most = SLACK[own]
        self.slack = least + (most - least) * rollout.luck(len(free))
        shape = free.shape
        self.made = Marches(
            self.units.places[:, side].copy(),
            self.units.effort[side] * ~free,
            np.full(shape, NOBODY),
            np.zeros(shape, dtype=np.intp),
            np.zeros(shape, dtype=np.float32),
            np.zeros(shape, dtype=bool),
            np.zeros(shape, dtype=np.float32),
        )

    def marches(self) -> Marches:
        shots, quarry, stride = self._shots()
        attacking = self._attack(shots)
        self._go(self.free & ~attacking, shots > 0, quarry, stride)
        return self.made

    def joining(self, within: float, inches: float) -> Marches:
        """Each goes into a melee that is so near, if so many inches of movement take it there."""
        gap = self.bearings.gap
        able = self.free[:, None] & self.busy[self.enemies] & (gap < within)
        able &= self.turning + gap * self.rows.level[self.side, None, None] < inches + self.slack[:, None]
        most, best = best_of(able * (FAR - gap))
        self._close(self._ways_to(best, most > 0), np.float32(0))
        return self.made

    def _ways_to(self, enemy: Array, going: Array) -> PairLines:
        cells, rollouts = np.flatnonzero(going), self.units.rollouts
        row = cells // rollouts
        chosen = (row * (len(self.there) - 1) + enemy.take(cells)) * rollouts + cells
        return PairLines(self.units, self.bearings, chosen, self.numbers, self.enemies)

    def _shots(self) -> tuple[Array, Array, Array]:
        """By unit and rollout: the worth of its best volley, the target, and the inches to go for it."""
        volleys, rows, units = self.rollout.volleys, self.rows, self.units
        worth, quarry, stride = (
            np.zeros(self.free.shape, dtype=kind) for kind in (np.float32, np.intp, np.float32)
        )
        shooters = volleys.shooters(self.side)
        if not len(shooters):
            return worth, quarry, stride
        own, row = shooters - self.side.start, shooters[:, None, None]
        enemy, gap = np.arange(self.enemies.start, self.enemies.stop)[:, None], self.bearings.gap[own]
        aimed = (
            volleys.arcs(
                shooters,
                self.bearings._replace(right=self.bearings.right[own], wheel=self.bearings.wheel[own]),
            )
            > 0.1
        )
        spare = rows.move[row] / 2 - self.turning[own] * ~aimed / 2
        closer = np.maximum(np.minimum(spare / rows.level[row], gap - CLOSE_RANGE * rows.range[row]), 0.01)
        standing = volleys.damage(row, enemy, gap, Effort.NONE, 0)[0] * aimed
        moving = volleys.damage(row, enemy, np.maximum(gap - closer, 0), Effort.HALF, 0)[0] * (spare >= 0)
        open_to_fire = (self.there & ~self.busy[self.enemies]) * self.rollout.price[self.enemies, None]
        most, best = best_of(np.maximum(standing, moving) * open_to_fire)
        worth[own], quarry[own] = (
            SHOOTING * most * units.figures[shooters] / rows.figures[shooters, None],
            best,
        )
        stride[own] = np.take_along_axis(closer * (moving > standing), best[:, None], axis=1)[:, 0]
        return worth, quarry, stride

    def _attack(self, shots: Array) -> Array:
        """Makes the attacks that are worth more than a volley, and returns who makes them."""
        rows, units, side, bearings = self.rows, self.units, self.side, self.bearings
        inches = bearings.gap - rows.reach[side, None, None]
        level, move = rows.level[side, None, None], rows.move[side, None] + self.slack
        near = self.turning + inches * level <= move[:, None]
        if units.dash[side].any():
            near |= (inches * level <= (units.dash[side] + self.slack)[:, None]) & (
                bearings.wheel < math.radians(ARC)
            )
        near &= (self.free & rows.fights[side, None])[:, None] & (self.there & ~units.routed[self.enemies])
        ways = PairLines(units, bearings, np.flatnonzero(near), self.numbers, self.enemies)
        mover, gap = ways.cell - side.start * units.rollouts, np.maximum(inches.take(ways.chosen), 0)
        (price, smooth), blocked = self.rollout.grounds.going(ways), ways.blocked(ways.half / 2)
        spare = (
            move.take(mover) * (1 - np.float32(DETOUR) * blocked)
            - self.turning.take(ways.chosen)
            - gap * price
        )
        wheel, dash = bearings.wheel.take(ways.chosen), units.dash.take(ways.cell)
        left = dash + self.slack.take(mover) - gap * price - wheel * ways.half
        charge = (dash > 0) & (left >= 0) & smooth & ~blocked & (wheel < math.radians(ARC))
        able = charge | (spare >= 0)
        scores = np.full(near.shape, -FAR)
        scores.put(ways.chosen[able], self._worth(ways, able)[able])
        most, best = best_of(scores)
        attacking: Array = most > shots
        taken = able & attacking.take(mover) & (best.take(mover) == ways.enemy_row - self.enemies.start)
        self.made.charge.put(mover[taken], charge[taken])
        self.made.spare.put(mover[taken], np.where(charge, left, spare)[taken])
        self._close(self._ways_to(best, attacking), self.made.spare[attacking])
        return attacking

    def _arcs(self, ways: PairLines) -> Array:
        half, deep = self.units.half.take(ways.enemy_cell), self.units.deep.take(ways.enemy_cell)
        return side_struck(
            self.bearings.beside.take(ways.chosen), self.bearings.before.take(ways.chosen), half, deep
        )

    def _worth(self, ways: PairLines, able: Array) -> Array:
        """The points that each attack should gain, with those who could help either party."""
        rollout, rows, units, arc = self.rollout, self.rows, self.units, self._arcs(ways)
        won, lost = rollout.duels(ways.row, ways.enemy_row, np.where(arc > REAR, LEFT, arc))
        own, theirs = units.worth.take(ways.cell) + 1e-3, units.worth.take(ways.enemy_cell) + 1e-3
        ratio = own / rows.worth.take(ways.row) * rows.worth.take(ways.enemy_row) / theirs
        fighting = units.total(rollout.contacts.cells, units.worth.take(rollout.contacts.cells[::-1]))
        helpers = (
            units.total(ways.enemy_cell, own * able / 2) + fighting - rollout.support * self._neighbours()
        )
        odds = (helpers.take(ways.enemy_cell) - own / 2) / own + ratio - 1
        ahead, behind = np.maximum(odds, 0), np.maximum(-odds, 0)
        won = (won + (1 - won) * (won > 0) * ahead / (ahead + OUTNUMBERING)) / (1 + behind)
        lost = (lost + (1 - lost) * behind / (behind + OUTNUMBERING)) / (1 + ahead)
        menace = np.maximum(rollout.gains.take(ways.enemy_row * rows.count + ways.row), 0)
        menace = np.maximum(menace, (rows.range.take(ways.enemy_row) > 0) * theirs / 2)
        whim = rollout.luck(len(self.free) * len(self.there)).take(ways.chosen) - 0.5
        share = (
            KEENNESS.take(self.conduct.take(ways.rollout))
            + WHIM * whim
            - lost * (rows.reach.take(ways.row) == 0)
        )
        found: Array = won * theirs + share * own + DENIAL * menace * ~self.busy.take(ways.enemy_cell)
        return found

    def _neighbours(self) -> Array:
        """For each enemy's cell, the worth of the free friends who are at hand."""
        units, enemies = self.units, self.enemies
        found: Array = np.zeros_like(units.x)
        x, y, size = (
            units.x[enemies],
            units.y[enemies],
            units.half[enemies] + self.rollout.estimator.join_within / 2,
        )
        ready = units.worth[enemies] * (
            self.there & ~self.busy[enemies] & (self.rows.range[enemies, None] == 0)
        )
        near = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 < (size[:, None] + size + 0.5) ** 2
        found[enemies] = (near * ready).sum(axis=1) - ready
        return found

    def _close(self, ways: PairLines, spare: Array | np.float32) -> None:
        """Sets each unit square against its enemy. With inches to spare, it brings more of its front."""
        units, made, arc = self.units, self.made, self._arcs(ways)
        mover = ways.cell - self.side.start * units.rollouts
        x, y, fx, fy, half, deep = units.places.reshape(len(units.places), -1).take(ways.enemy_cell, axis=1)
        out_x, out_y = np.choose(arc, (fx, fy, -fx, -fy)), np.choose(arc, (fy, -fx, -fy, fx))
        flank = arc % 2 == 1
        face, depth = np.where(flank, deep, half), np.where(flank, half, deep)
        depth += units.deep.take(ways.cell) + self.rows.reach.take(ways.row) / 2
        aside = (ways.y - y) * out_x - (ways.x - x) * out_y
        narrower, play = np.minimum(face, ways.half), np.abs(face - ways.half)
        overhang = np.minimum(np.maximum(np.abs(aside) - play, 0), narrower) * (
            1 - 0.8 * ramp(np.asarray(spare), 0, 4)
        )
        aside = np.clip(aside, -play - overhang, play + overhang)
        ends = x + out_x * depth - out_y * aside, y + out_y * depth + out_x * aside, -out_x, -out_y
        for values, end in zip(made.places, ends, strict=False):
            values.put(mover, end)
        made.effort.put(mover, Effort.MORE)
        made.target.put(mover, ways.enemy_row)
        made.arc.put(mover, arc)
        made.inches.put(mover, 2 * narrower - overhang)

    def _go(self, going: Array, shooting: Array, target: Array, closer: Array) -> None:
        """Those that make no attack turn to their quarry, and go as far as their side's conduct lets them."""
        rollout, rows, units, side, enemies = self.rollout, self.rows, self.units, self.side, self.enemies
        gap, absent = self.bearings.gap, FAR * ~(self.there & ~units.routed[enemies])
        shunned = np.float32(SHUNNED) * ((rollout.gains[side, enemies] < 0) & (rows.range[side, None] == 0))
        nearest, quarry = best_of(-(gap + self.turning + shunned[:, :, None] + absent))
        reach = np.maximum(rows.move[enemies, None], units.dash[enemies]) / rows.level[enemies, None]
        reach = (reach + rows.reach[enemies, None]) * ~self.busy[enemies] * (self.conduct != Conduct.RUSH)
        room = (gap - reach * (rollout.gains[enemies, side].T > 0)[:, :, None] + absent).min(axis=1) - 0.7
        room *= self.conduct != Conduct.HOLD
        ways = self._ways_to(
            np.where(shooting, target, quarry), going & (nearest > -FAR) & ~(shooting & (closer == 0))
        )
        mover, move = ways.cell - side.start * units.rollouts, rows.move.take(ways.row)
        aiming, wheel = shooting.take(mover), self.bearings.wheel.take(ways.chosen)
        turning = self.turning.take(ways.chosen) * (wheel > 0.25)
        wanted = np.minimum(room.take(mover), gap.take(ways.chosen) - STAND_OFF * rows.range.take(ways.row))
        wanted = np.maximum(np.where(aiming, closer.take(mover), wanted), 0)
        price = rollout.grounds.going(ways, np.minimum(wanted, move))[0]
        stride = np.minimum(wanted, np.maximum(np.where(aiming, move / 2, move - turning), 0) / price)
        turned = np.where(wheel > 0.25, np.minimum(move / (turning + 1e-3), 1), 0)
        places, spent = self.made.places.reshape(len(units.places), -1), stride * price + turning
        fx, fy = (
            places[axis, mover] * (1 - turned) + way * turned for axis, way in ((2, ways.dx), (3, ways.dy))
        )
        length = np.sqrt(fx * fx + fy * fy) + 1e-6
        places[0, mover] += ways.dx * stride
        places[1, mover] += ways.dy * stride
        places[2, mover], places[3, mover] = fx / length, fy / length
        self.made.effort.put(mover, np.where(aiming, Effort.HALF, (spent > 0.3) * (1 + (spent > move / 2))))
