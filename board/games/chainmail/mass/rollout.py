"""A rollout of a mass battle: charge tests, blows, post-melee morale, loss tests and fatigue."""

import math
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from board.bot.model.estimator import Damage, Effort
from board.bot.model.rollout.arrays import Array, LazyTable, floats, ramp
from board.bot.model.rollout.run import MeleeSoFar
from board.bot.model.rollout.scripted_moves import BlockRollout, ScriptedMove
from board.bot.model.rollout.units import FRONT, LEFT, REAR, SIDES, Contacts, Marches
from board.engine.movement.engagements import fighters
from board.games.chainmail import counters
from board.games.chainmail.fatigue import RUNS, effort_weight
from board.games.chainmail.mass import expected_losses
from board.games.chainmail.mass.estimator import CAUGHT, ROOM, WORN, rating_of
from board.games.chainmail.queries import as_troops
from board.games.chainmail.rollout import ChainmailRollout
from rules.chainmail.fatigue import Exertion, tires
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.post_melee import RESULTS
from rules.fantasy.abilities import is_fearless

MOST_FIGHTING = 31
MOST_EFFORT = 11
"""No longer run of moves or rounds is told apart."""
CONTINUED = 2
"""The most further rounds that a charge is followed for in one turn."""
JOINS = 0.85
"""How often a unit that is near enough to join a melee finds a way in."""
DEFENDING, STANDING, ATTACKING, CHARGING = range(4)
GAPS = floats([row.diff_min for row in RESULTS[1:]])
MOVES_BACK = floats([row.moves_back for row in RESULTS])
FLEES = np.array([row.result not in ("continues", "fall_back") for row in RESULTS])
COSTS = floats([ROOM.get(row.result, 0.0) for row in RESULTS])


class MassRollout(BlockRollout, ChainmailRollout):
    turns = 1
    support = 0.8

    def melees_so_far(self) -> list[MeleeSoFar]:
        found = []
        for fight in self.view.engagements:
            pair = self.position.pieces[fight.attacker], self.position.pieces[fight.defender]
            one, other = (piece.facts.unit for piece in pair)
            figures = len(fighters(self.view, one, other)), len(fighters(self.view, other, one))
            found.append(
                MeleeSoFar(*pair, figures, one.get(counters.CHARGING) and not fight.rounds, fight.rounds)
            )
        return found

    def turning(self, side: slice, wheel: Array) -> Array:
        slight, face, about = self._turns[:, side, None, None]
        price = (
            (wheel > 0.02) * slight
            + (wheel > math.pi / 4) * (face - slight)
            + (wheel > math.pi / 2) * (about - face)
        )
        found: Array = np.maximum(price, np.minimum(wheel, math.pi / 2) * self.units.half[side, None])
        return found

    @cached_property
    def _turns(self) -> Array:
        return self.rows.each(lambda piece: [price for _, price in piece.facts.turns]).T

    @cached_property
    def _blows(self) -> LazyTable:
        def blow(row: int, enemy: int, figures: int, arc: int, manner: int, tired: int, spent: int) -> Damage:
            own, target = self.rows.forces[row], self.rows.forces[enemy]
            pair = own._replace(tired=bool(tired)), target._replace(tired=bool(spent))
            terms = manner >= ATTACKING, manner == CHARGING, manner == STANDING
            return expected_losses.blow(*pair, figures, SIDES[arc], *terms)

        count = self.rows.count
        return LazyTable(blow, (count, count, MOST_FIGHTING + 1, len(SIDES), CHARGING + 1, 2, 2), 2)

    @cached_property
    def _stands(self) -> LazyTable:
        def stands(charger: int, row: int, arc: int, tired: int) -> tuple[float]:
            target = self.rows.forces[row]._replace(tired=bool(tired))
            return (expected_losses.stands_against(target, self.rows.forces[charger], SIDES[arc]),)

        return LazyTable(stands, (self.rows.count, self.rows.count, len(SIDES), 2))

    @cached_property
    def _survives(self) -> LazyTable:
        def survives(row: int, figures: int, tested: int, tired: int) -> tuple[float]:
            force = self.rows.forces[row]._replace(tested=bool(tested), tired=bool(tired))
            return (expected_losses.survives(force, figures),)

        return LazyTable(survives, (self.rows.count, int(self.rows.figures.max()) + 1, 2, 2))

    @cached_property
    def _tires(self) -> LazyTable:
        def tired(row: int, *run: int) -> tuple[float]:
            troops = as_troops(self.rows.forces[row].kind.troop)
            return (not troops.creature_traits.fantastic and tires(troops, Exertion(*run)),)

        return LazyTable(tired, (self.rows.count, *[MOST_EFFORT + 1] * 3))

    @cached_property
    def _troops(self) -> dict[str, Array]:
        each, estimator = self.rows.each, self.estimator
        return {
            "rating": each(lambda piece: rating_of(piece.force._replace(tired=False))),
            "divisor": each(lambda piece: as_troops(piece.force.kind.troop).loss_divisor),
            "mounted": each(lambda piece: as_troops(piece.force.kind.troop).mounted) > 0,
            "depth": each(lambda piece: piece.force.kind.depth),
            "laps": each(lambda piece: not as_troops(piece.force.kind.troop).pole_arms) > 0,
            "fearless": each(lambda piece: is_fearless(as_troops(piece.force.kind.troop).creature_traits))
            > 0,
            "joins": each(lambda piece: estimator.joins(self.view, replace(piece.facts.unit, spent=0.0))) > 0,
            "at bay": each(lambda piece: expected_losses.rallies_at_bay(piece.force)),
            "lapped": each(lambda piece: len(piece.facts.unit.block.laps)) > 0,
            "tested": each(lambda piece: piece.force.tested) > 0,
            "tired": each(lambda piece: piece.force.tired) > 0,
            "runs": each(lambda piece: [piece.facts.unit.get(counter) for counter in RUNS]).T.astype(np.intp),
            "counted": each(lambda piece: piece.facts.unit.get(counters.COUNTED)) > 0,
        }

    def begin(self) -> None:
        super().begin()
        units, troops = self.units, self._troops
        self.price = self.rows.worth / self.rows.figures * (1 + WORN * troops["divisor"] / 2)
        self.tested, self.tired = units.copied(troops["tested"]), units.copied(troops["tired"])
        self.lapped = units.copied(troops["lapped"])
        self.runs, self.counted = units.copied(troops["runs"]), units.copied(troops["counted"])
        """Its unbroken moves, approach and rounds; and whether this turn's move is among them."""

    def watching(self, side: slice, marches: Marches) -> Array:
        """He shoots at those who come at him; and at others, if that costs him no move."""
        enemies = self.rows.other(side)
        met = marches.target == np.arange(enemies.start, enemies.stop)[:, None, None]
        found: Array = met | self.has_moved[int(enemies == self.rows.enemy)]
        return found

    def suffer(self, damage: Array) -> None:
        self._test_losses(self.wound(damage)[0])

    def _test_losses(self, cells: Array) -> None:
        figures = np.rint(self.units.figures.take(cells)).astype(np.intp)
        row, tested = cells // self.units.rollouts, self.tested.take(cells)
        (stays,) = self._survives(row, figures, tested, self.tired.take(cells))
        self.tested.put(cells, tested | (stays < 1))
        self.break_up(cells, 1 - stays, 1.0)
        self.part()

    def fight(self) -> None:
        units = self.units
        self._lap()
        self._join()
        self._count_moves()
        fought, waiting, self.contacts = (
            self.busy(),
            self.contacts,
            self.contacts.where(self.contacts.arc < 0),
        )
        for turn in range(1 + CONTINUED):
            if len(waiting.arc):
                waiting = self._round(self._stand(waiting, tested=turn > 0))
        self._test_losses(np.flatnonzero(fought))
        moved = units.effort != Effort.NONE
        self.runs[0] *= moved
        self.runs[2] += effort_weight(self.view)
        self.runs[1:] *= fought
        self.tired &= moved | fought
        self._tire(np.flatnonzero(fought))
        self.counted[:] = False
        self.lapped &= fought

    def _lap(self) -> None:
        """After a first round, one of the two gets round the other. Its lapping figures are a new contact."""
        units, contacts = self.units, self.contacts
        fresh = contacts.where((contacts.rounds == 1) & ~self.lapped.take(contacts.cells).any(axis=0))
        if not len(fresh.arc):
            return
        rows, half = fresh.cells // units.rollouts, units.half.take(fresh.cells)
        spare = units.figures.take(fresh.cells) - units.total(contacts.cells, contacts.figures).take(
            fresh.cells
        )
        keen = (spare > 0) & self._troops["laps"].take(rows)
        keen[1] &= fresh.arc == FRONT
        luck = self.luck(self.rows.count).take(fresh.cells[0])
        second = keen[1] & (~keen[0] | (luck < expected_losses.laps_first(2 * half[1], 2 * half[0])))
        cells, going = np.where(second, fresh.cells[::-1], fresh.cells), keen.any(axis=0)
        row, enemy = cells // units.rollouts
        width, rank = 2 * units.half.take(cells[1]), self._troops["depth"].take(enemy)
        depth = rank * np.ceil(units.figures.take(cells[1]) * self.rows.base.take(enemy) / width)
        spare, base, move = np.where(second, *spare[::-1]), self.rows.base.take(row), self.rows.move.take(row)
        figures = np.array(expected_losses.lapping(spare, base, move, width, depth, rank))
        laps = fresh._replace(cells=cells, figures=figures, arc=np.full_like(fresh.arc, LEFT))
        self.lapped.put(fresh.cells, True)
        self.contacts = contacts.plus(laps.where(going))

    def _join(self) -> None:
        for side in self.rows.own, self.rows.enemy:
            keen = (
                self.free()[side]
                & self._troops["joins"][side, None]
                & (self.units.effort[side] < Effort.MORE)
            )
            keen &= self.luck(len(keen)) < JOINS
            if len(self.contacts.arc) and keen.any():
                efforts = self.units.effort[side].copy()
                marches = ScriptedMove(self, side, keen).joining(NUMBERS.join_within + 1, NUMBERS.join_move)
                self.units.places[:, side] = marches.places
                self.units.effort[side] = np.maximum(efforts, marches.effort)
                self.engage(side, marches)

    def _count_moves(self) -> None:
        moved = (self.units.effort != Effort.NONE) & ~self.counted
        self.runs[1] = np.where(moved & self.charged, self.runs[0], self.runs[1])
        self.runs[0] += moved * effort_weight(self.view)
        self._tire(np.flatnonzero(moved))

    def _tire(self, cells: Array) -> None:
        runs = np.minimum(self.runs.reshape(len(self.runs), -1).take(cells, axis=1), MOST_EFFORT)
        self.tired.put(cells[self._tires(cells // self.units.rollouts, *runs)[0] > 0], True)

    def _stand(self, contacts: Contacts, tested: bool) -> Contacts:
        """Those who are charged, or caught in flight, may run. Returns the contacts that are left."""
        units, troops = self.units, self._troops
        (chargers, cells), (charger, row) = contacts.cells, contacts.cells // units.rollouts
        stands = self._stands(charger, row, contacts.arc, self.tired.take(cells))[0]
        runs, at_bay = (1 - stands) * contacts.charge * (not tested), troops["at bay"].take(row)
        flight = NUMBERS.charge_flight * self.rows.move.take(row)
        cost = self._flight_cost(
            cells, units.places[2:4].reshape(2, -1).take(chargers, axis=1), flight, ROOM["rout"]
        )
        mounted, routed = troops["mounted"].take(charger), units.routed.take(cells)
        caught = routed | (mounted & (contacts.spare > flight) & (cost < CAUGHT))
        runs = np.where(routed, 1, runs) * np.where(caught, 1 - at_bay, 1)
        cost = np.where(mounted | routed, np.maximum(cost, CAUGHT * caught), 1)
        spared = np.exp(units.total(cells, np.log(1 - 0.999 * runs)))
        tried = np.flatnonzero(spared < 1)
        price = units.total(cells, runs * cost).take(tried) / units.total(cells, runs).take(tried)
        self.break_up(tried, 1 - spared.take(tried), price)
        units.routed.put(cells, False)
        held = units.present.take(contacts.cells).all(axis=0)
        self._charge_on(contacts.where(~held & contacts.charge), contacts.where(held))
        return contacts.where(held)

    def _flight_cost(self, cells: Array, way: Array, inches: Array, cost: Array | float) -> Array:
        """The share of its worth that a flight costs, which is the whole if it would leave the table."""
        units = self.units
        x, y = units.places[:2].reshape(2, -1).take(cells, axis=1) + way * (inches + units.deep.take(cells))
        found: Array = cost + (1 - cost) * ramp(self.grounds.beyond(x, y), -1.5, 0.5)
        return found

    def _charge_on(self, won: Contacts, held: Contacts) -> None:
        """Chargers that have nobody left to fight use up the rest of their charge."""
        units, chargers = self.units, won.cells[0]
        inches = won.spare * ~units.marked(held.cells).take(chargers)
        places = units.places.reshape(len(units.places), -1)
        for axis, most in enumerate((self.grounds.width, self.grounds.height)):
            places[axis, chargers] = np.clip(
                places[axis, chargers] + places[axis + 2, chargers] * inches, 1, most - 1
            )

    def _round(self, contacts: Contacts) -> Contacts:
        """Fights one round. Returns the contacts that continued charges make, and keeps those that last."""
        units, cells, opening = self.units, contacts.cells, contacts.rounds == 0
        rows, tired = cells // units.rollouts, self.tired.take(cells)
        figures = np.minimum(self.fighting(contacts), MOST_FIGHTING)
        figures[1] *= (contacts.arc != REAR) | ~opening
        standing = (
            opening & (units.effort.take(cells[1]) == Effort.NONE) & self._troops["mounted"].take(rows[1])
        )
        manners = np.array([ATTACKING + contacts.charge, standing * STANDING])
        arcs = np.array([contacts.arc, FRONT * contacts.arc])
        damage = self._blows(rows, rows[::-1], figures, arcs, manners, tired, tired[::-1])
        struck, kills = self.wound(np.array([units.total(cells[::-1], moment) for moment in damage]))
        result = self._verdicts(contacts, units.total(struck, kills))
        back = self._give_way(contacts, result)
        gone, driven = ~units.present.take(cells), back.take(cells) > 0
        lasting = ~(gone | driven).any(axis=0)
        pressing = contacts.charge & ~gone[0] & ~driven[0] & ~units.marked(cells[:, lasting]).take(cells[0])
        again = pressing & driven[1] & ~gone[1] & (contacts.spare >= back.take(cells[1]))
        stride = np.where(again, back.take(cells[1]), contacts.spare)
        self._charge_on(contacts._replace(spare=stride).where(pressing), contacts.where(lasting))
        later = contacts._replace(charge=opening & False, spare=0 * stride, rounds=contacts.rounds + 1)
        self.contacts = self.contacts.plus(later.where(lasting))
        return contacts._replace(spare=contacts.spare - stride).where(again)

    def _verdicts(self, contacts: Contacts, kills: Array) -> Array:
        """For each party to each contact, the row of post-melee morale that it suffers; 0 if none."""
        units, cells = self.units, contacts.cells
        melee = units.cells.ravel().copy()
        for _ in range(3):
            np.minimum.at(melee, cells, melee.take(cells[::-1]))
        members = np.flatnonzero(units.marked(cells))
        row, melees = members // units.rollouts, melee.take(members)
        figures, own = units.figures.take(members), row < self.rows.own.stop
        sign = np.where(own, np.float32(1), -1)
        rating = self._troops["rating"].take(row) + NUMBERS.tired * self.tired.take(members)
        worth, lost, ours, theirs = (
            units.total(melees, values).take(melee.take(cells[0]))
            for values in (sign * figures * rating, sign * kills.take(members), figures * own, figures * ~own)
        )
        die = np.ceil(6 * self.luck(self.rows.count).take(melee.take(cells[0])))
        lead = expected_losses.morale_lead(worth, ours - theirs, -lost, die)
        lead *= (1 + (np.maximum(ours, theirs) < NUMBERS.small_melee)) * (np.minimum(ours, theirs) > 0)
        rows = cells // units.rollouts
        behind = np.where(rows < self.rows.own.stop, -lead, lead) * ~self._troops["fearless"].take(rows)
        found: Array = GAPS.searchsorted(behind, side="right")
        return found

    def _give_way(self, contacts: Contacts, result: Array) -> Array:
        """Each loser goes straight back from one of its enemies. Returns the inches, by cell."""
        units, places = self.units, self.units.places.reshape(len(self.units.places), -1)
        facing = places[2:4].take(contacts.cells[0], axis=1)
        beaten = np.flatnonzero(result)
        cells, first = np.unique(contacts.cells.take(beaten), return_index=True)
        beaten, spare = beaten.take(first), np.array([0 * contacts.spare, contacts.spare * contacts.charge])
        way, result = np.concatenate([-facing, facing], axis=1).take(beaten, axis=1), result.take(beaten)
        inches = MOVES_BACK.take(result) * self.rows.move.take(cells // units.rollouts)
        cost = np.maximum(COSTS.take(result), np.float32(CAUGHT) * (spare.take(beaten) > inches))
        self.break_up(cells, FLEES.take(result), self._flight_cost(cells, way, inches, cost))
        places[:2, cells] += way * inches
        units.effort.put(cells, Effort.MORE)
        return units.total(cells, inches)
