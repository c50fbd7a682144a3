"""Keeping count of a scenario's objectives in rollouts, since the critic knows only of fighting."""

import numpy as np

from board.bot.simulator.compiled import Array
from board.bot.simulator.networks import MARGIN, WIN
from board.bot.simulator.records import RolloutBatch
from board.bot.simulator.simulation import SIDES, Simulation
from board.engine.state import Objective
from board.engine.victory import (
    EXIT_WITHIN,
    is_named_by,
    open_exits,
    owner_of_named,
    places_to_hold,
    points_exited,
    side_that_must_win,
    turns_held,
)
from board.table.edges import TableEdge
from board.table.terrain import Terrain

GAINED = WIN + MARGIN
"""What a battle that is won by an objective is worth, whatever it has cost. No other table is worth more,
lest a side put off its win for a slaughter, or lose at once to be spared one."""
KEPT, UNCHALLENGED = 0.4, 0.9
"""The chance that a place is held for another turn; and to the end, if no enemy can get there in time."""
GETS_ON = 0.7
"""The chance that a unit gets another move nearer its exit. One in melee is taken to be two further off."""


def inches_to_place(pieces: Array, place: Objective) -> Array:
    """From each piece to the circle. It is 0 or less for one that stands on it."""
    east, south = place.at[0] - pieces["x"], place.at[1] - pieces["y"]
    ahead = np.abs(east * pieces["fx"] + south * pieces["fy"]) - pieces["deep"]
    aside = np.abs(east * pieces["fy"] - south * pieces["fx"]) - pieces["half"]
    return np.asarray(np.hypot(ahead.clip(0), aside.clip(0)) - place.radius)


def inches_to_exit(pieces: Array, terrain: Terrain, edge: TableEdge) -> Array:
    """The same for the strip from which it marches off."""
    middle = edge.middle(terrain)
    east, south = middle.forward
    centre = (pieces["x"] - middle.x) * east + (pieces["y"] - middle.y) * south
    ahead = np.abs(pieces["fx"] * east + pieces["fy"] * south) * pieces["deep"]
    aside = np.abs(pieces["fx"] * south - pieces["fy"] * east) * pieces["half"]
    return np.asarray(centre - ahead - aside - EXIT_WITHIN)


def _standing(pieces: Array) -> Array:
    return np.asarray(pieces["present"] & ~pieces["routed"])


class ObjectiveTally:
    """For a batch that begins as the simulation's own table. Its arrays are by rollout."""

    def __init__(self, simulation: Simulation, batch: RolloutBatch) -> None:
        view = self._view = simulation.view
        self._batch = batch
        units, count = [view.units.get(name) for name in simulation.names], len(batch.clocks)
        self._turns = batch.clocks["turn"].copy()
        self._held = {place: np.full(count, turns_held(view, place)) for place in places_to_hold(view)}
        self._exited = {way: np.full(count, float(points_exited(view, way))) for way in open_exits(view)}
        self._named = {
            objective: rows
            for objective in view.setup.objectives
            if objective.unit
            and (rows := [row for row, unit in enumerate(units) if unit and is_named_by(objective, unit)])
        }
        self._prices = np.array([view.troop(unit).price(1) if unit else 0.0 for unit in units])
        self._marched_off = np.zeros(batch.pieces.shape, bool)
        self._won = np.zeros((len(SIDES), count), bool)

    def watch(self) -> None:
        """Before each move: counts any turn that has just ended, and ends the battles that are won."""
        view, pieces, clocks = self._view, self._batch.pieces, self._batch.clocks
        ended, late = clocks["turn"] > self._turns, clocks["turn"] > view.setup.turn_limit
        going = ~self._won.any(axis=0) & (~clocks["over"] | (ended & late))
        for objective, rows in self._named.items():
            slayer = SIDES.index(owner_of_named(objective).other)
            self._won[slayer] |= going & ~(pieces["present"] | self._marched_off)[:, rows].any(axis=1)
        self._march_off(going & ended)
        self._count_places_held(going & ended)
        if seeker := side_that_must_win(view):
            survives = (_standing(pieces) & (pieces["side"] != SIDES.index(seeker))).any(axis=1)
            self._won[SIDES.index(seeker.other)] |= going & late & survives & ~self._won.any(axis=0)
        clocks["over"] |= self._won.any(axis=0)
        self._turns = clocks["turn"].copy()

    def _march_off(self, counted: Array) -> None:
        pieces = self._batch.pieces
        for way, points in self._exited.items():
            side = SIDES.index(way.side)
            free = counted[:, None] & _standing(pieces) & (pieces["side"] == side) & (pieces["foes"] == 0)
            leaving = free & (self._to_exit(way) <= 0)
            points += (pieces["figures"] * leaving) @ self._prices
            pieces["present"] &= ~leaving
            self._marched_off |= leaving
            self._won[side] |= counted & (points >= way.points)

    def _to_exit(self, way: Objective) -> Array:
        assert way.edge
        return inches_to_exit(self._batch.pieces, self._view.setup.terrain, way.edge)

    def _count_places_held(self, counted: Array) -> None:
        pieces = self._batch.pieces
        for place, turns in self._held.items():
            side = SIDES.index(place.side)
            there = _standing(pieces) & ~pieces["aloft"] & (inches_to_place(pieces, place) <= 0)
            own = pieces["side"] == side
            held = (there & own).any(axis=1) & ~(there & ~own).any(axis=1)
            turns[counted] = ((turns + 1) * held)[counted]
            self._won[side] |= counted & (turns >= place.turns)

    def _prospects(self) -> Array:
        """By side and rollout: a guess at the chance that it goes on to win by an objective."""
        pieces, found = self._batch.pieces, np.zeros(self._won.shape)
        turns_left = self._view.setup.turn_limit + 1 - self._batch.clocks["turn"]
        for place, turns in self._held.items():
            side, wanted = SIDES.index(place.side), place.turns - turns
            in_time = inches_to_place(pieces, place) <= pieces["move"] * wanted[:, None]
            challenged = (in_time & _standing(pieces) & (pieces["side"] != side)).any(axis=1)
            chance = np.where(challenged, KEPT**wanted, UNCHALLENGED) * (turns > 0) * (wanted <= turns_left)
            found[side] = np.maximum(found[side], chance)
        for way, points in self._exited.items():
            side, moves = SIDES.index(way.side), self._to_exit(way).clip(0) / pieces["move"]
            runs = _standing(pieces) & (pieces["side"] == side) & (moves <= turns_left[:, None])
            coming = (pieces["figures"] * runs * GETS_ON ** (moves + 2 * (pieces["foes"] > 0))) @ self._prices
            share = (points + coming) / way.points
            found[side] = np.maximum(found[side], UNCHALLENGED * (share / 2).clip(0, 1) ** 2)
        return found

    def worths(self, side: int, by_fighting: Array) -> Array:
        """What each table is worth to a side, given what it would be worth with no objectives."""
        chances = np.where(self._batch.clocks["over"], self._won, self._prospects())
        chances /= np.maximum(1, chances.sum(axis=0))
        otherwise = (1 - chances.sum(axis=0)) * by_fighting.clip(-GAINED, GAINED)
        return np.asarray(GAINED * (chances[side] - chances[1 - side]) + otherwise)
