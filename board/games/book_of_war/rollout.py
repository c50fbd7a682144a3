"""A rollout of Book of War: the sides move and strike in turn."""

import math
from functools import cached_property

import numpy as np

from board.bot.model.estimator import Damage
from board.bot.model.rollout.arrays import Array, LazyTable
from board.bot.model.rollout.run import MeleeSoFar
from board.bot.model.rollout.scripted_moves import BlockRollout
from board.bot.model.rollout.units import FRONT, REAR, Contacts, Marches
from board.engine.movement.engagements import fighters
from board.games.book_of_war import counters, expected_losses
from board.games.book_of_war.estimator import RAGGED, lapping_room
from board.games.book_of_war.queries import as_troops
from board.table.geometry import direction
from board.table.zones import home_of
from rules.book_of_war.numbers import NUMBERS

FADING = 0.88
"""Each side's move multiplies the weight of later losses by this."""
MOST_FIGHTING = 31
MOST_STEADY = 12
"""No test is failed with more than so many figures left for each that has fallen."""
RALLIED = 0.7
"""What a unit that will rally is worth as it runs."""


class BookOfWarRollout(BlockRollout):
    turns = 5
    support = 0.3

    def melees_so_far(self) -> list[MeleeSoFar]:
        found = []
        for fight in self.view.engagements:
            pair = self.position.pieces[fight.attacker], self.position.pieces[fight.defender]
            one, other = (piece.facts.unit for piece in pair)
            figures = len(fighters(self.view, one, other)), len(fighters(self.view, other, one))
            found.append(MeleeSoFar(*pair, figures, rounds=0 if one.get(counters.CHARGED) else 1))
        return found

    def turning(self, side: slice, wheel: Array) -> Array:
        width, depth = 2 * self.units.half[side, None], 2 * self.units.deep[side, None]
        faced = np.minimum((math.pi - wheel) * width, np.abs(math.pi / 2 - wheel) * depth + 1)
        found: Array = np.minimum(
            wheel * width, self.rows.move[side, None, None] * NUMBERS.facing_share + faced
        )
        return found

    @cached_property
    def _blows(self) -> LazyTable:
        def blow(row: int, enemy: int, figures: int, rear: int, rough: int) -> tuple[float, ...]:
            own, target = self.rows.forces[row].kind, self.rows.forces[enemy].kind
            if not figures:
                return 0.0, 0.0, 0.0
            harm = expected_losses.blow(
                own, 1 if target.troop.alone else figures, target, bool(rear), bool(rough)
            )
            return *harm.damage, harm.fright

        return LazyTable(blow, (self.rows.count, self.rows.count, MOST_FIGHTING + 1, 2, 2), 3)

    @cached_property
    def _strikes(self) -> LazyTable:
        def strike(row: int, enemy: int, files: int, deep: int) -> Damage:
            pikes, target = self.rows.forces[row].kind, self.rows.forces[enemy].kind
            return expected_losses.strike(pikes, max(1, files), 1 + deep, target).damage

        return LazyTable(strike, (self.rows.count, self.rows.count, MOST_FIGHTING + 1, 2), 2)

    @cached_property
    def _steadiness(self) -> LazyTable:
        """By unit, and the figures left for each that has fallen."""

        def steadiness(row: int, ratio: int) -> tuple[float]:
            return (expected_losses.steadiness(self.rows.forces[row].kind, ratio, 1),)

        return LazyTable(steadiness, (self.rows.count, MOST_STEADY + 1))

    @cached_property
    def _troops(self) -> Array:
        """For each unit: its health, the hits that are marked, whether it has pikes, and its way home."""
        return self.rows.each(
            lambda piece: (
                as_troops(piece.force.kind.troop).health,
                piece.force.marked,
                as_troops(piece.force.kind.troop).pikes,
                *direction(home_of(self.view.setup.terrain, piece.facts.unit.side)),
            )
        ).T

    def begin(self) -> None:
        self.health, marked, *_ = self._troops
        self.units.figures -= (marked / self.health)[:, None]
        self._lap(self.rows.own)

    def play_on(self, turns: int) -> None:
        """Each of the `turns` is one side's."""
        side = self.rows.own
        self._attack(side, first=True)
        self.units.present &= ~self.units.routed
        self.part()
        for _ in range(turns):
            side, self.weight = self.rows.other(side), self.weight * FADING
            self._lap(side)
            self.advance(side)
            self._attack(side)

    def _of_side(self, side: slice, cells: Array) -> Array:
        found: Array = (cells >= side.start * self.units.rollouts) & (cells < side.stop * self.units.rollouts)
        return found

    def _lap(self, side: slice) -> None:
        """Those that begin their turn in melee face a lone enemy, and bring their spare figures round it."""
        units, contacts = self.units, self.contacts
        cells, acting = contacts.cells, self._of_side(side, contacts.cells) & (contacts.rounds > 0)
        foes = units.total(cells, np.ones_like(contacts.figures)).take(cells)
        contacts.arc[acting[1] & (foes[1] == 1)] = FRONT
        acting[1] &= contacts.arc == FRONT
        acting &= ~units.marked(cells[1][contacts.arc == REAR]).take(cells)
        base = self.rows.base.take(cells // units.rollouts)
        ranked = np.maximum(
            2 * units.half.take(cells) / base, units.total(cells, contacts.figures).take(cells)
        )
        spare = np.minimum(units.figures.take(cells) - ranked, NUMBERS.lappers_per_turn) / foes
        room = (
            lapping_room(2 * units.half.take(cells[::-1]), 2 * units.deep.take(cells[::-1]))
            / base
            / foes[::-1]
        )
        contacts.figures[:] += acting * np.maximum(np.minimum(spare, room - contacts.figures), 0)

    def engage(self, side: slice, marches: Marches) -> None:
        """Pikes on open ground strike at once at those who touch their front, if it was free."""
        units, old = self.units, self.contacts
        super().engage(side, marches)
        if not self._troops[2, self.rows.other(side)].any():
            return
        new = self.contacts.where(np.arange(len(self.contacts.arc)) >= len(old.arc))
        (attackers, pikes), (attacker, row) = new.cells, new.cells // units.rollouts
        taken = units.marked(old.cells[0]) | units.marked(old.cells[1][old.arc == FRONT]) | units.routed
        struck = (new.arc == FRONT) & (self._troops[2].take(row) > 0) & ~taken.take(pikes)
        struck &= ~self.grounds.shelter.take(self.grounds.under(units, pikes)) & self._touching(new)
        files, figures = 2 * units.half.take(pikes) / self.rows.base.take(row), units.figures.take(pikes)
        touched = np.minimum(np.minimum(new.figures[1], figures), np.minimum(files, MOST_FIGHTING))
        damage = (
            self._strikes(row, attacker, np.rint(touched).astype(np.intp), figures >= 1.5 * files) * struck
        )
        self._suffer(np.array([units.total(attackers, moment) for moment in damage]))

    def _touching(self, contacts: Contacts) -> Array:
        """False where pikes are only reaching their enemy."""
        found: Array = (self.rows.reach.take(contacts.cells[0] // self.units.rollouts) == 0) | (
            contacts.rounds > 0
        )
        return found

    def _attack(self, side: slice, first: bool = False) -> None:
        units, contacts = self.units, self.contacts
        damage = self.shoot(side, first)
        defending = self._of_side(side, contacts.cells[1])
        cells = np.where(defending, contacts.cells[::-1], contacts.cells)
        attackers, defenders = self.fighting(contacts)
        figures = np.where(defending, defenders, attackers)
        behind = contacts.arc == REAR
        figures = np.where(behind & (contacts.rounds > 0), np.ceil(figures * RAGGED).astype(np.intp), figures)
        rear = (behind & ~defending) | units.routed.take(cells[1])
        rough = self.grounds.shelter.take(self.grounds.under(units, cells[0]))
        row, enemy = cells // units.rollouts
        mean, variance, fright = self._blows(row, enemy, np.minimum(figures, MOST_FIGHTING), rear, rough)
        if (afraid := fright * (contacts.rounds == 0)).any():
            chance = np.minimum(units.total(cells[1], afraid), 1)
            self._rout(np.flatnonzero(chance), chance[chance > 0])
        damage[0] += units.total(cells[1], mean)
        damage[1] += units.total(cells[1], variance)
        self.contacts = contacts._replace(rounds=contacts.rounds + 1).where(self._touching(contacts))
        self._suffer(damage)

    def _suffer(self, damage: Array) -> None:
        cells, kills = self.wound(damage)
        left = np.ceil(self.units.figures.take(cells) - 1e-3)
        fallen = np.ceil(self.units.figures.take(cells) + kills - 1e-3) - left
        ratio = np.minimum(left // np.maximum(fallen, 1), MOST_STEADY).astype(np.intp)
        (steady,) = self._steadiness(cells // self.units.rollouts, ratio)
        self._rout(cells, (1 - steady) * (fallen > 0))
        self.part()

    def _rout(self, cells: Array, chance: Array) -> None:
        """A unit has two chances to rally for each move that leaves it on the table."""
        units, row = self.units, cells // self.units.rollouts
        home_x, home_y = self._troops[3:].take(row, axis=1)
        across = np.abs(home_x) * self.grounds.width + np.abs(home_y) * self.grounds.height
        inches = across / 2 - (units.x.take(cells) - self.grounds.width / 2) * home_x
        inches -= (units.y.take(cells) - self.grounds.height / 2) * home_y + units.deep.take(cells)
        moves = np.floor(np.maximum(inches, 0) * self.rows.level.take(row) / self.rows.move.take(row))
        rallies = 1 - (1 - self._steadiness(row, 0)[0]) ** (2 * moves)
        self.break_up(cells, chance * ~units.routed.take(cells), 1 - RALLIED * rallies)
