"""A rollout in any game: one plan is carried out, and then both sides play on by simple scripts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from board.bot.model.estimator import BANDS
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.model.rollout.arrays import Array, CommonLuck, floats, roll
from board.bot.model.rollout.geometry import Grounds
from board.bot.model.rollout.shooting import Volleys
from board.bot.model.rollout.units import (
    FRONT,
    NOBODY,
    REAR,
    SIDES,
    Contacts,
    Marches,
    UnitArrays,
    UnitRows,
    place_of,
)
from board.bot.moves.options import MoveOption
from board.engine.games import GAMES


class Conduct(IntEnum):
    """How a side plays on. Under each, its units take the attacks and shots that pay."""

    HOLD = 0
    ADVANCE = 1
    """As far as the edge of the enemy's reach."""
    RUSH = 2


class Plans(NamedTuple):
    """A plan for each rollout. They come in `runs` of equal length, each of which has its own luck."""

    options: Array
    """By own unit and rollout, a number in the list of all their options."""
    conduct: Array
    runs: int
    seed: int


class MeleeSoFar(NamedTuple):
    """One of the contacts that are on the table."""

    attacker: PlacedUnit
    defender: PlacedUnit
    figures: tuple[int, int]
    charge: bool = False
    rounds: int = 1


class Rollout(ABC):
    """A game's subclass gives its order of play, and rolls what its estimator tells it to expect."""

    def __init__(
        self,
        position: RoughPosition,
        own: Sequence[PlacedUnit],
        enemies: Sequence[PlacedUnit],
        options: Sequence[MoveOption],
        enemy_conduct: Sequence[float],
    ) -> None:
        """`options` are those of all our units. `enemy_conduct` is the chance of each `Conduct`."""
        self.position, self.estimator, self.view = position, position.estimator, position.view
        self.rows = rows = UnitRows(own, enemies)
        self.grounds = Grounds(position, rows)
        self.volleys = Volleys(self.estimator, rows, self.grounds)
        self.price = rows.worth / rows.figures
        """The points that each figure's death costs."""
        self.health = np.ones_like(self.price)
        self._enemy_conduct = np.cumsum(enemy_conduct)[:-1]
        self._places = floats([place_of(option.place) for option in options]).T
        self._orders = floats([self._order_of(option) for option in options]).T
        self._seams = floats([self._seam_of(option) for option in options]).T
        self._aims = np.array([[self._may_shoot(option, enemy) for option in options] for enemy in enemies])
        self._leaves = np.array([not option.target and bool(option.effort) for option in options])
        self._so_far = [
            melee for melee in self.melees_so_far() if {melee[0].id, melee[1].id} <= rows.row.keys()
        ]

    def losses(self, plans: Plans, turns: int | None = None) -> Array:
        """By unit and rollout, the points lost in the turns that are played out after this one."""
        rollouts = len(plans.conduct)
        self.units = UnitArrays(self.rows, rollouts)
        self.luck = CommonLuck(plans.runs, rollouts // plans.runs, plans.seed)
        self.conduct = {True: plans.conduct, False: self._enemy_conduct.searchsorted(self.luck(1)[0])}
        """Ours, and the enemy's."""
        self.weight = 1.0
        """What a loss counts for. The later it comes, the less sure it is."""
        self.first_shots = self._aims.take(plans.options, axis=1).swapaxes(0, 1)
        """False for the shots of this turn that the rough position, which is truer, rules out."""
        self._copy_melees(plans.options)
        self.begin()
        effort, target, arc, inches, charge, spare = self._orders.take(plans.options, axis=1)
        whole = (values.astype(np.intp) for values in (effort, target, arc))
        effort, target, arc = whole
        marches = Marches(
            self._places.take(plans.options, axis=1), effort, target, arc, inches, charge > 0, spare
        )
        self.march(self.rows.own, marches)
        beside, arc, inches = self._seams.take(plans.options, axis=1)
        if (beside != NOBODY).any():
            seams = marches._replace(target=beside.astype(np.intp), arc=arc.astype(np.intp), inches=inches)
            self.engage(self.rows.own, seams)
        self.play_on(self.turns if turns is None else turns)
        return self.units.lost

    turns: int
    """The usual number to play out."""

    @abstractmethod
    def melees_so_far(self) -> list[MeleeSoFar]: ...

    @abstractmethod
    def begin(self) -> None:
        """Sets up the game's own arrays, before the plan is carried out."""

    @abstractmethod
    def play_on(self, turns: int) -> None:
        """From the end of our move."""

    def _order_of(self, option: MoveOption) -> tuple[float, ...]:
        """As in `Marches`. Pikes that are placed to reach an enemy attack him."""
        piece, target, assault, position = option.piece, option.target, option.assault, self.position
        if target and assault and assault.fresh and target.id in self.rows.row:
            width, face = 2 * piece.half, target.force.face(assault.arc)
            inches = assault.touching * piece.force.kind.width or min(width, face)
            spare = piece.facts.charge - position.link(piece, target).gap if assault.charge else 0.0
            return (
                option.effort,
                self.rows.row[target.id],
                SIDES.index(assault.arc),
                inches,
                assault.charge,
                spare,
            )
        if piece.facts.reach and not target:
            near = (enemy for enemy in self.rows.pieces[self.rows.enemy] if piece.clear_of(enemy) < 2)
            enemy = max(near, key=lambda other: position.link(piece, other).standing, default=None)
            if enemy and (link := position.link(piece, enemy)).aim:
                inches = 2 * piece.half * link.band / BANDS
                return option.effort, self.rows.row[enemy.id], SIDES.index(link.arc), inches, False, 0.0
        return option.effort, NOBODY, FRONT, 0.0, False, 0.0

    def _seam_of(self, option: MoveOption) -> tuple[float, ...]:
        """A second enemy that an attack would touch, with the side and the inches."""
        if option.target and option.assault and option.assault.fresh:
            end = option.place
            for enemy, inches in self.position.touched(end):
                if enemy.id != option.target.id and enemy.id in self.rows.row:
                    return self.rows.row[enemy.id], SIDES.index(enemy.side_toward(end.cx, end.cy)), inches
        return NOBODY, FRONT, 0.0

    def _may_shoot(self, option: MoveOption, enemy: PlacedUnit) -> bool:
        if not option.piece.facts.range:
            return False
        return self.position.enemy_comes or self.position.link(option.piece, enemy).aim > 0

    def _copy_melees(self, options: Array) -> None:
        """Each rollout has those that are on the table, but for any that its plan steps out of."""
        units, row, so_far = self.units, self.rows.row, self._so_far
        pairs = np.array([(row[melee[0].id], row[melee[1].id]) for melee in so_far], dtype=np.intp).reshape(
            -1, 2
        )
        arcs = [SIDES.index(self.position.link(*melee[:2]).arc) for melee in so_far]
        self.contacts = Contacts(
            units.cells[pairs.T].reshape(2, -1),
            floats([melee.figures for melee in so_far]).reshape(-1, 2).T.repeat(units.rollouts, axis=1),
            np.array(arcs, dtype=np.intp).repeat(units.rollouts),
            np.array([melee.charge for melee in so_far], dtype=bool).repeat(units.rollouts),
            np.zeros(len(so_far) * units.rollouts, dtype=np.float32),
            np.array([melee.rounds for melee in so_far], dtype=np.intp).repeat(units.rollouts),
        )
        if self.estimator.withdraws:
            self.contacts = self.contacts.where(
                ~self._leaves.take(options.take(self.contacts.cells.min(axis=0)))
            )

    def busy(self) -> Array:
        return self.units.marked(self.contacts.cells)

    def free(self) -> Array:
        found: Array = self.units.present & ~self.units.routed & ~self.busy()
        return found

    def march(self, side: slice, marches: Marches) -> None:
        self.units.places[:, side], self.units.effort[side] = marches.places, marches.effort
        self.engage(side, marches)

    def engage(self, side: slice, marches: Marches) -> None:
        """Starts the melees. Those who come at one side of an enemy share what is left of it."""
        units, old = self.units, self.contacts
        going = np.flatnonzero((marches.target != NOBODY) & units.present[side])
        attackers, arc, inches = (
            units.cells[side].take(going),
            marches.arc.take(going),
            marches.inches.take(going),
        )
        cells = np.array(
            [attackers, marches.target.take(going) * units.rollouts + attackers % units.rollouts]
        )
        faces, sides = cells[1] * len(SIDES) + arc, units.x.size * len(SIDES)
        held = old.figures[0] * self.rows.base.take(old.cells[0] // units.rollouts)
        room = 2 * np.where(
            (arc == FRONT) | (arc == REAR), units.half.take(cells[1]), units.deep.take(cells[1])
        )
        room = room + 1 - np.bincount(old.cells[1] * len(SIDES) + old.arc, held, sides).take(faces)
        inches = inches * np.clip(room / np.bincount(faces, inches, sides).take(faces), 0.25, 1)
        figures = np.ceil(inches / self.rows.base.take(cells // units.rollouts) - 0.05).astype(np.float32)
        new = Contacts(cells, figures, arc, marches.charge.take(going), marches.spare.take(going), 0 * arc)
        self.contacts = old.plus(new)

    def fighting(self, contacts: Contacts) -> Array:
        """The figures that each party has in each contact, now that some have fallen."""
        wanted = self.units.total(contacts.cells, contacts.figures).take(contacts.cells)
        share = np.minimum(np.ceil(self.units.figures.take(contacts.cells) - 1e-3) / (wanted + 1e-6), 1)
        found: Array = np.rint(contacts.figures * share).astype(np.intp)
        return found

    def shoot(self, side: slice, first: bool = False) -> Array:
        """The mean and the variance of the figures that a side's volleys kill, by cell."""
        allowed = self.free()[side, None] & ~self.busy()[self.rows.other(side)]
        return self.volleys.fire(self.units, side, allowed & self.first_shots if first else allowed)[0]

    def wound(self, damage: Array) -> tuple[Array, Array]:
        """Rolls a mean and a variance for each cell. Returns the cells that are struck, and their losses."""
        units = self.units
        cells = np.flatnonzero((damage[0] > 1e-4) & units.present)
        row, mean, before = cells // units.rollouts, damage[0].take(cells), units.figures.take(cells)
        health, worth, price = self.health.take(row), units.worth.take(cells), self.price.take(row)
        luck = self.luck(self.rows.count).take(cells)
        kills = np.minimum(roll(mean * health, damage[1].take(cells) * health**2, luck) / health, before)
        expected = np.where(2 * mean < before, mean, kills)
        units.lost.ravel()[cells] += self.weight * np.minimum(expected * price, worth)
        units.worth.put(cells, np.maximum(worth - kills * price, 0))
        units.figures.put(cells, before - kills)
        units.present.put(cells, before - kills > 1e-3)
        return cells, kills

    def break_up(self, cells: Array, chance: Array, cost: Array | float) -> Array:
        """Each cell breaks with some chance, at the cost of a share of its worth. Returns whether it did."""
        units = self.units
        chance = chance * units.present.take(cells)
        units.lost.ravel()[cells] += self.weight * chance * cost * units.worth.take(cells)
        broken: Array = self.luck(self.rows.count).take(cells) < chance
        units.present.put(cells[broken], False)
        return broken

    def part(self) -> None:
        """Ends the melees of those that have gone."""
        self.contacts = self.contacts.where(self.units.present.take(self.contacts.cells).all(axis=0))


@cache
def rollout_for(rules: str) -> type[Rollout] | None:
    """The game's rollout, if it has one."""
    path = GAMES[rules].rollout
    return resolve_name(path) if path else None
