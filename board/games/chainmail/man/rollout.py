"""A rollout at 1:1: men go for those whom they can beat, are paired off, and gang up."""

from functools import cached_property

import numpy as np

from board.bot.model.estimator import Effort
from board.bot.model.rollout.arrays import Array, LazyTable, best_of, floats
from board.bot.model.rollout.geometry import side_struck
from board.bot.model.rollout.run import Conduct, MeleeSoFar
from board.bot.model.rollout.scripted_moves import FAR, KEENNESS, STAND_OFF, WHIM
from board.bot.model.rollout.units import FRONT, LEFT, NOBODY, REAR, SIDES, Marches
from board.games.chainmail import counters
from board.games.chainmail.man.estimator import ManEstimator
from board.games.chainmail.man.measure.pairing import as_paired
from board.games.chainmail.rollout import ChainmailRollout

OPENINGS = (FRONT, False), (LEFT, False), (REAR, False), (FRONT, True)
"""The ways in which a duel begins: the side attacked, and whether by a charge."""
LATER, HELPING, HELPING_BEHIND = range(len(OPENINGS), len(OPENINGS) + 3)
GOING_ROUND = 4.5
"""The further inches that it takes a man to get behind an enemy who is facing him."""
MAKES_GOOD = 0.8, 1.02
"""The least and the most of his move that takes a man toward his enemy."""
NEARER = 0.015
"""The share of his worth that a man gives to have an inch less to go."""
SHOOTING = 2.0
"""What his next shots are worth to a man, against this turn's."""


class ManRollout(ChainmailRollout):
    """In place of contacts, each man has a `foe` at whom he strikes. Two who have each other are duelling."""

    turns = 1

    def melees_so_far(self) -> list[MeleeSoFar]:
        return []

    @cached_property
    def _rounds(self) -> LazyTable:
        """By attacker, defender and kind of round: the chances that the defender dies, and the attacker."""
        estimator = self.estimator
        assert isinstance(estimator, ManEstimator)

        def chances(row: int, enemy: int, kind: int) -> tuple[float, float]:
            pair = self.rows.forces[row], self.rows.forces[enemy]
            if kind < LATER:
                return estimator.round(*pair, SIDES[OPENINGS[kind][0]], OPENINGS[kind][1])
            if kind == LATER:
                return estimator.later_round(*pair)
            return estimator.unanswered(*pair, kind == HELPING_BEHIND), 0.0

        return LazyTable(chances, (self.rows.count, self.rows.count, HELPING_BEHIND + 1), 2)

    @cached_property
    def _gains(self) -> Array:
        """By attacker and defender, the points gained from the front, from behind, and by ganging up."""
        rows, numbers = self.rows, np.arange(self.rows.count)
        found = np.zeros((3, rows.count, rows.count), dtype=np.float32)
        for side in rows.own, rows.enemy:
            enemies = rows.other(side)
            pairs, worths = (
                (numbers[side, None], numbers[enemies]),
                (rows.worth[enemies], rows.worth[side, None]),
            )
            later = self._rounds(*pairs, LATER)
            for at, kind in enumerate((FRONT, REAR, HELPING)):
                first = self._rounds(*pairs, kind)
                won, lost = first + (kind != HELPING) * (1 - first.sum(axis=0)) * later
                found[at, side, enemies] = (won * worths[0] - lost * worths[1]) * rows.fights[side, None]
        return found

    @cached_property
    def _paired(self) -> Array:
        """For each man on the table: his foe, and the kind of round that he has begun, or `NOBODY`."""
        found, row, position = np.full((2, self.rows.count), NOBODY), self.rows.row, self.position
        for fight in as_paired(self.view).engagements if self.view.engagements else ():
            if fight.attacker in row and fight.defender in row:
                for man, foe in (fight.attacker, fight.defender), (fight.defender, fight.attacker):
                    if fight.get(counters.UNANSWERED) in (None, man):
                        found[0, row[man]] = row[foe]
                if found[0, row[fight.attacker]] == row[fight.defender]:
                    arc = position.link(position.pieces[fight.attacker], position.pieces[fight.defender]).arc
                    opening = _opening(np.array(SIDES.index(arc)), np.array(fight.get(counters.CHARGED)))
                    found[1, row[fight.attacker]] = LATER if fight.rounds else opening
        return found

    def begin(self) -> None:
        super().begin()
        self.foe, self.began = self.units.copied(self._paired)

    def busy(self) -> Array:
        fighting = self.foe != NOBODY
        found: Array = fighting | self.units.marked(self._foe_cells()[fighting])
        return found

    def _foe_cells(self) -> Array:
        """For a man with no foe it is some cell, which is not to be used."""
        found: Array = self.foe * self.units.rollouts + self.units.cells[0]
        return found

    def part(self) -> None:
        parted = ~(self.units.present & self.units.present.take(self._foe_cells()))
        self.foe[parted] = self.began[parted] = NOBODY

    def engage(self, side: slice, marches: Marches) -> None:
        going = (marches.target != NOBODY) & self.units.present[side]
        np.copyto(self.foe[side], marches.target, where=going)
        np.copyto(self.began[side], _opening(marches.arc, marches.charge), where=going)

    def watching(self, side: slice, marches: Marches) -> Array:
        return np.array(True)

    def suffer(self, damage: Array) -> None:
        self.wound(damage)
        self.part()

    def _apart(self, side: slice) -> tuple[Array, Array, Array]:
        """By man, enemy and rollout: the way from the enemy to him, and the inches between their bases."""
        units, enemies = self.units, self.rows.other(side)
        dx, dy = units.x[side, None] - units.x[enemies], units.y[side, None] - units.y[enemies]
        size = self._sizes[side, None, None] + self._sizes[enemies, None]
        return dx, dy, np.sqrt(dx * dx + dy * dy) - size + FAR * ~units.present[enemies]

    @cached_property
    def _sizes(self) -> Array:
        return self.rows.each(lambda piece: (piece.half + piece.depth / 2) * 0.55)

    def advance(self, side: slice, movers: Array | bool = True) -> None:
        rows, units, enemies, reach = self.rows, self.units, self.rows.other(side), self.estimator.reach
        free, conduct = self.free()[side] & movers, self.conduct[side == rows.own]
        if not free.any():
            return
        dx, dy, gap = self._apart(side)
        stretch = (MAKES_GOOD[0] + (MAKES_GOOD[1] - MAKES_GOOD[0]) * self.luck(len(free))) / rows.level[
            side, None
        ]
        move = rows.move[side, None] * stretch
        before = dx * units.fx[enemies] + dy * units.fy[enemies]
        behind = (before < -0.7 * gap) | (gap + GOING_ROUND < move[:, None])
        front, rear, helping = self._gains[:, side, enemies, None]
        busy = self.busy()[enemies]
        gain = front + behind * (rear - front)
        gain += (
            busy * (helping - gain) + np.maximum(self._gains[0, enemies, side].T[:, :, None], 0) * ~busy / 2
        )
        whim = WHIM * (self.luck(gap.size // units.rollouts).reshape(gap.shape) - 0.5) - NEARER * gap
        able = gap < (np.maximum(move, units.dash[side] * stretch) + reach)[:, None]
        best, target = best_of(gain + whim * rows.worth[side, None, None] - FAR * ~able)
        nearest, quarry = best_of(-gap)
        shoots = -nearest < rows.range[side, None]
        shot = np.float32(SHOOTING) * self._shots[side, None] * shoots
        attacking = (
            free
            & rows.fights[side, None]
            & (best + (KEENNESS.take(conduct) + 0.1) * rows.worth[side, None] > shot)
        )
        quarry = np.where(attacking, target, quarry)
        pairs = (np.arange(len(free))[:, None] * len(busy) + quarry) * units.rollouts + units.cells[0]
        foes = (quarry + enemies.start) * units.rollouts + units.cells[0]
        dx, dy, inches, round_him = (values.take(pairs) for values in (dx, dy, gap, behind))
        fx, fy, length = units.fx.take(foes), units.fy.take(foes), np.sqrt(dx * dx + dy * dy) + 1e-6
        arc = np.where(round_him, REAR, side_struck(dy * fx - dx * fy, dx * fx + dy * fy, 0 * dx, 0 * dx))
        danger = np.maximum(rows.move[enemies, None], units.dash[enemies]).take(
            foes - enemies.start * units.rollouts
        )
        keep = np.maximum(reach + 1 + danger * (conduct != Conduct.RUSH), STAND_OFF * rows.range[side, None])
        stride = np.clip(inches - keep, 0, move) * (conduct != Conduct.HOLD) * ~shoots * (inches < FAR / 2)
        stride = np.where(attacking, np.maximum(inches - reach + 0.3, 0), stride) * free
        places, circling = units.places[:, side].copy(), attacking & round_him
        ahead = np.where(circling, np.array([fx, fy]), np.array([-dx, -dy]) / length)
        behind_him = np.array([units.x.take(foes), units.y.take(foes)]) - ahead * (reach - 0.5)
        places[:2] = np.where(circling, behind_him, places[:2] + ahead * stride)
        places[2:4] = np.where(free, ahead, places[2:4])
        effort = np.where(free, (stride > 0) * (1 + (stride > move / 2)), units.effort[side])
        charge = (units.dash[side] > 0) & (arc == FRONT)
        target = np.where(attacking, quarry + enemies.start, NOBODY)
        self.march(side, Marches(places, effort, target, arc, stride, charge, stride))

    @cached_property
    def _shots(self) -> Array:
        """The points that each man's shooting usually kills in a turn."""
        rows, found = self.rows, np.zeros(self.rows.count, dtype=np.float32)
        for side in rows.own, rows.enemy:
            shooters, enemies = self.volleys.shooters(side)[:, None], np.arange(rows.count)[rows.other(side)]
            kills = self.volleys.damage(shooters, enemies, rows.range[shooters] / 2, Effort.NONE, 0)[0]
            found[shooters[:, 0]] = (kills * rows.worth[enemies]).mean(axis=1)
        return found

    def _close_turn(self, first: bool = False) -> None:
        self._pair_off()
        super()._close_turn(first)

    def _duelling(self) -> Array:
        rows = np.arange(self.rows.count)[:, None]
        found: Array = (self.foe != NOBODY) & (self.foe.take(self._foe_cells()) == rows)
        return found

    def _pair_off(self) -> None:
        """A man with no foe takes one who is striking him, or else one who is free, or gangs up."""
        rows, units = self.rows, self.units
        gap = self._apart(rows.own)[2] + FAR * ~units.present[rows.own, None]
        near = np.where(gap < self.estimator.reach, 15 - gap, -FAR)
        for side in rows.enemy, rows.own, rows.enemy:
            enemies, numbers = rows.other(side), np.arange(side.start, side.stop)[:, None, None]
            appeal = floats(20) * (self.foe[enemies] == NOBODY) + floats(10) * self._duelling()[enemies]
            appeal -= floats(5) * (self.began[enemies] == REAR)
            scores = (near if side == rows.own else near.swapaxes(0, 1)) + appeal
            best, enemy = best_of(scores + floats(2 * FAR) * (self.foe[enemies] == numbers))
            np.copyto(self.foe[side], enemy + enemies.start, where=(self.foe[side] == NOBODY) & (best > 0))
        duelling, foes = self._duelling(), self._foe_cells()
        unanswered = (self.foe != NOBODY) & ~duelling & ~duelling.take(foes)
        for side in rows.own, rows.enemy:  # one who is ganging up turns to an enemy who has nobody else
            cells = units.cells[side][unanswered[side] & ~self._duelling()[side]]
            self.foe.put(foes.take(cells), cells // units.rollouts)
            self.began.put(foes.take(cells), NOBODY)

    def fight(self) -> None:
        """The two in a duel share one roll, so that they do not both die."""
        units, count = self.units, self.rows.count
        cells = np.flatnonzero(self.foe != NOBODY)
        foes, duelling = self._foe_cells().take(cells), self._duelling().take(cells)
        row, enemy, began, met = (
            cells // units.rollouts,
            self.foe.take(cells),
            self.began.take(cells),
            self.began.take(foes),
        )
        own = row < self.rows.own.stop
        leads = ~duelling | np.where((began == NOBODY) == (met == NOBODY), own, began != NOBODY)
        kind = np.where(leads, began, met)
        kind = np.where(
            duelling, np.where(kind == NOBODY, LATER, kind), np.where(began == REAR, HELPING_BEHIND, HELPING)
        )
        dealt, taken = self._rounds(np.where(leads, row, enemy), np.where(leads, enemy, row), kind)
        chance, luck = np.where(leads, dealt, taken), self.luck(count)
        rolled = np.where(leads, luck.take(cells), 1 - luck.take(foes))
        dies = 1 - np.exp(units.total(foes, np.log(1 - 0.999 * chance)))
        units.lost += self.weight * dies * units.worth
        units.present.put(foes[rolled < chance], False)
        self.began[self.began != NOBODY] = LATER
        self.part()


def _opening(arc: Array, charge: Array) -> Array:
    """The number in `OPENINGS`. The right flank counts as the front."""
    return np.where((arc == LEFT) | (arc == REAR), arc, np.where(charge, len(OPENINGS) - 1, FRONT))
