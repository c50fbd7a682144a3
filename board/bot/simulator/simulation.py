"""Copying a side's view into the simulator, and keeping the copy true as orders are given."""

import math
from collections.abc import Container, Iterator
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple

from board.bot.model.estimator import Force, estimator_of
from board.bot.model.ground_grid import LEVEL, grid_of
from board.bot.moves.errands import errands_of
from board.bot.moves.missions import importance
from board.bot.simulator.compiled import Array, blank
from board.bot.simulator.gaits import gaits_of
from board.bot.simulator.matchups import matchups_of
from board.bot.simulator.records import (
    NOBODY,
    Board,
    BotPiece,
    MeleeContact,
    RolloutBatch,
    RolloutClock,
    Rules,
)
from board.engine.games import GAMES, referee_of
from board.engine.movement.engagements import fighters
from board.engine.state import State, Unit
from board.table.block import ARCS
from board.table.sides import Side

SIDES = tuple(Side)
MOST_UNITS = 100
"""With more on the table, nothing is played out."""
LEAST_PRICE = 0.1
"""A figure that was not bought is still worth something."""


class History(NamedTuple):
    """What the side to move remembers of the battle."""

    strongest: tuple[float, float] = (0.0, 0.0)
    """For each side, the most points that it has been seen to have."""
    enemy_still: int = 0
    lull: int = 0


NO_HISTORY = History()


class SetUpEffort(NamedTuple):
    generations: tuple[int, ...]
    """The line-ups that are bred in each."""
    heats: tuple[tuple[int, int], ...]
    """For each: how many of the best so far are played out, and how many times."""
    turns: int
    """For which they are played."""


class Simulation:
    """One battle. A game's subclass adds its own traits, and its order of play if it can be played out."""

    plays_out = False
    small_melee = 0.0
    set_up_effort = SetUpEffort((24,), ((6, 1),), 1)
    """The captain's. It is a small part of what a battle costs."""
    seeks_ways_in = True
    """Whether it pays to ask the referee for another way, if an attack can't be made as it was listed."""
    discipline = 1.0
    """What scores are multiplied by in the general's search, so that fewer pieces follow a whim."""

    def __init__(self, view: State, history: History) -> None:
        self.referee, self.estimator, self.history = referee_of(view), estimator_of(view), history
        self.gaits, self._grid = gaits_of(view.setup.terrain, self.estimator), grid_of(view.setup.terrain)
        self.side: int = SIDES.index(self.referee.acting(view))
        self._enemy_has_moved = not (self.estimator.alternates or self.estimator.enemy_comes(view))
        self._kinds: dict[tuple[int, Force], int] = {}
        self._loaded: dict[str, Unit] = {}
        self.rows: dict[str, int] = {}
        self.names: list[str] = []
        self.view = view
        self.update(view)

    def update(self, view: State, moved: Container[str] = ()) -> None:
        """Copies again only what has changed. `moved` are those who have had their orders."""
        afresh = not self.rows or not view.units.keys() <= self.rows.keys()
        if afresh:
            self.names, self._loaded = list(view.units), {}
            self.rows, count = {name: row for row, name in enumerate(self.names)}, len(self.names)
            self.batch = RolloutBatch(
                blank(BotPiece, 1, count), blank(MeleeContact, 1, count, count), blank(RolloutClock, 1)
            )
            self.pieces: Array = self.batch.pieces[0]
            self._moved = self.pieces["moved"]
            self.errands = errands_of(view, Side.RED) | errands_of(view, Side.BLUE)
            self._ours = [unit.side is SIDES[self.side] for unit in view.units.values()]
        changed = [unit for name, unit in view.units.items() if self._loaded.get(name) is not unit]
        for unit in changed:
            self.pieces[self.rows[unit.id]] = astuple(self._piece(view, unit))
        if len(self._loaded) > len(view.units):
            self.pieces["present"] = [name in view.units for name in self.names]
        if afresh or view.engagements != self.view.engagements or any(map(view.foes, changed)):
            self._copy_melees(view)
        self._moved[:] = [
            name in moved if ours else self._enemy_has_moved
            for name, ours in zip(self.names, self._ours, strict=True)
        ]
        if (
            afresh
            or len(self._kinds) > len(self.board.matchups)
            or self.board.ground is not self.gaits.ground
        ):
            matchups = matchups_of(self.estimator, self.kinds)
            self.board: Board = Board(self._rules(view), matchups, self.gaits.ground)
        if afresh:
            self.batch.clocks[0] = astuple(self.clock(view))
        self.view, self._loaded = view, dict(view.units)

    @property
    def kinds(self) -> tuple[tuple[int, Force], ...]:
        """Each is a side and a `typical` force, in the order of the matchups."""
        return tuple(self._kinds)

    @property
    def can_be_played_out(self) -> bool:
        """Whether rollouts can be trusted with the battle. They know nothing of castles."""
        view = self.view
        in_the_field = all(map(view.army, SIDES)) and not view.survey.castle
        return in_the_field and self.plays_out and len(view.units) <= MOST_UNITS

    def begin_battle(self) -> None:
        """Goes from the set-up to the first move."""
        self.side = SIDES.index(self.view.clock.first)
        self.batch.clocks["turn"], self.pieces["moved"] = 1, False

    def copies(self, count: int) -> RolloutBatch:
        return RolloutBatch(*(array.repeat(count, axis=0) for array in self.batch))

    def moves_to_make(self, batch: RolloutBatch, leaders: Iterator[int]) -> Iterator[int]:
        """Plays a batch on for ever, and yields each side that is then to be moved, beginning with ours.

        Where the sides dice for it, `leaders` gives the one that moves first in each later turn.
        """
        raise NotImplementedError

    def barred(self, view: State, unit: Unit) -> frozenset[str]:
        return self.referee.field(view, unit).barred

    def add_traits(self, view: State, unit: Unit, force: Force, piece: BotPiece) -> None:
        """Sets the fields that the game has a use for."""

    def contacts(self, view: State) -> Iterator[tuple[str, str, MeleeContact]]:
        """Each striker, its enemy, and its part in their melee."""
        for fight in view.engagements:
            for one, other in (fight.attacker, fight.defender), (fight.defender, fight.attacker):
                unit = view.units[one]
                touches = fighters(view, unit, view.units[other])
                ranked = [touch for touch in touches if touch.figure < unit.block.in_ranks] or touches
                side, began = ARCS.index(ranked[0].enemy_side), one == fight.attacker
                yield (
                    one,
                    other,
                    MeleeContact(len(ranked), len(touches) - len(ranked), side, began, rounds=fight.rounds),
                )

    def _copy_melees(self, view: State) -> None:
        contacts = self.batch.contacts[0]
        if not (view.engagements or self.view.engagements):
            return
        contacts.view(np.uint8).fill(0)
        for one, other, contact in self.contacts(view):
            contacts[self.rows[one], self.rows[other]] = astuple(contact)
        striking = contacts["figures"] > 0
        self.pieces["foes"] = (striking | striking.T).sum(axis=1)

    def _piece(self, view: State, unit: Unit) -> BotPiece:
        estimator, referee, block, side = self.estimator, self.referee, unit.block, SIDES.index(unit.side)
        force, pace = estimator.force(view, unit), referee.pace(view, unit)
        kind, drill = force.kind, pace.drill
        left = pace.left - (drill.road if drill else 0.0)
        dash = estimator.next_charge(view, unit)
        if dash and side == self.side and not unit.spent:
            dash = charging.left if (charging := referee.charge_pace(view, unit)) else 0.0
        piece = BotPiece(
            *block.centre,
            *block.pose.forward,
            block.width / 2,
            block.depth / 2,
            side=side,
            kind=self._kinds.setdefault((side, estimator.typical(force)), len(self._kinds)),
            gait=self.gaits.number_of(kind, pace, self.barred(view, unit)),
            figures=unit.figures,
            files=block.files,
            base_width=block.base[0],
            base_depth=block.base[1],
            price=max(LEAST_PRICE, estimator.figure_worth(view.troop(unit))) * importance(view, unit),
            move=max(1.0, left + unit.spent),
            left=left,
            spent=unit.spent,
            level=pace.price(*LEVEL),
            facing=pace.facing,
            sidestep=pace.sidestep,
            turn_prices=tuple(price for _, price in drill.turns) if drill else (0.0, 0.0, 0.0),
            dash=dash,
            home_x=self.gaits.homes[unit.side][0],
            home_y=self.gaits.homes[unit.side][1],
            range=kind.range,
            least_range=kind.least_range,
            left_arc=math.radians(kind.left_arc),
            right_arc=math.radians(kind.right_arc),
            reach=kind.reach,
            fights=kind.fights,
            routed=unit.routed,
            moved=False,
            wing=estimator.wing(view, unit),
            aloft=unit.aloft,
        )
        if errand := self.errands.get(unit.id):
            piece.errand, (piece.errand_x, piece.errand_y), piece.errand_radius, _ = errand
        self.add_traits(view, unit, force, piece)
        return piece

    def _rules(self, view: State) -> Array:
        estimator, found = self.estimator, blank(Rules, 1)
        drill = self.referee.pace(view, next(iter(view.units.values()))).drill
        found[0] = astuple(
            Rules(
                width=self._grid.width,
                height=self._grid.height,
                loose=not self.referee.formation.has_ranks,
                drill=bool(drill),
                control=drill.control if drill else 0.0,
                dense_depth=estimator.sight.depth,
                reach=estimator.reach,
                join_within=estimator.join_within,
                withdraws=estimator.withdraws,
                alternates=estimator.alternates,
                routers=estimator.routers,
                small_melee=self.small_melee,
                turn_limit=view.setup.turn_limit,
            )
        )
        return np.asarray(found)

    def clock(self, view: State) -> RolloutClock:
        pieces, still = self.pieces, np.zeros(2, dtype=int)
        still[1 - self.side] = self.history.enemy_still
        worths = np.bincount(pieces["side"], pieces["price"] * pieces["figures"], 2)
        whole = np.maximum(worths, [max(LEAST_PRICE, most) for most in self.history.strongest])
        return RolloutClock(
            view.clock.turn, SIDES.index(view.clock.first), whole, still, self.history.lull, winner=NOBODY
        )


@cache
def _simulation_of(rules: str) -> type[Simulation]:
    path = GAMES[rules].simulation
    return resolve_name(path) if path else Simulation


def simulate(view: State, history: History = NO_HISTORY) -> Simulation:
    return _simulation_of(view.setup.rules)(view, history)
