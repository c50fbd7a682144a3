"""Setting up a rollout from a rough position, with one option in each group of its samples."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from board.bot.model.estimator import BANDS
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.model.rollout.army_arrays import ATTACKING, CHARGING, DEFENDING, NUMBERED, Array
from board.bot.model.rollout.combat import ALL, RolloutCombat
from board.bot.moves.options import MoveOption
from board.engine.games import GAMES

FADING = 0.82
"""Each side's move multiplies the weight of later losses by this."""


class RolloutStart(NamedTuple):
    """The position from which some options are played out."""

    own: Sequence[PlacedUnit]
    """The unit whose options they are comes first."""
    enemies: Sequence[PlacedUnit]
    plan: Mapping[str, MoveOption]
    """The orders given so far. The other units move as the rollout would have them."""


class Rollout(RolloutCombat):
    def __init__(
        self, position: RoughPosition, start: RolloutStart, options: Sequence[MoveOption], samples: int
    ) -> None:
        super().__init__(position, start.own, start.enemies, len(options), samples)
        self.weight = 1.0
        """What losses count for at the present step."""
        self.waiting = np.array([False, *(placed.id not in start.plan for placed in start.own[1:])])
        """Our units that have yet to be given their orders."""
        self._copy_melees(position)
        self._set_out(start, options)

    def losses(self) -> tuple[Array, Array]:
        """For each option, the points that we should lose, and that the enemy should."""
        self.play()
        own, enemy = (arrays.lost.reshape(-1, self.samples).mean(axis=1) for arrays in (self.own, self.enemy))
        return own, enemy

    @abstractmethod
    def play(self) -> None: ...

    @abstractmethod
    def present(self, piece: PlacedUnit, enemy: PlacedUnit) -> tuple[int, int, bool]:
        """For a melee that is on the table: the figures that fight, their manner, and whether it is new."""

    def _copy_melees(self, position: RoughPosition) -> None:
        """Copies in the melees that are on the table."""
        for army, enemy in self.other.items():
            for piece in army.pieces:
                for foe in (
                    position.pieces[foe_id]
                    for foe_id in position.foes.get(piece.id, ())
                    if foe_id in enemy.column
                ):
                    pair = ALL, army.column[piece.id], enemy.column[foe.id]
                    army.touching[pair], army.manner[pair], army.fresh[pair] = self.present(piece, foe)
                    army.arc[pair] = NUMBERED[position.link(piece, foe).arc]

    def _set_out(self, start: RolloutStart, options: Sequence[MoveOption]) -> None:
        position, own = self.position, self.own
        chosen = np.zeros(own.touching.shape, dtype=bool)
        arcs, manners = np.zeros_like(own.arc), np.zeros_like(own.arc)
        inches = np.zeros_like(own.touching)
        given = [
            (ALL, start.plan[placed.id]._replace(piece=placed))
            for placed in start.own[1:]
            if placed.id in start.plan
        ]
        tried = [(slice(at * self.samples, (at + 1) * self.samples), move) for at, move in enumerate(options)]
        for rows, option in *given, *tried:
            piece, assault = option.piece, option.assault
            column, engaged = own.column[piece.id], piece.id in position.foes
            if engaged and (column or (assault and assault.force.files == start.own[0].force.files)):
                continue
            if engaged:  # it steps out of the melee, or fights it on a new front
                own.touching[rows, 0], self.enemy.touching[rows, :, 0] = 0, 0
            own.put(rows, piece, option.effort)
            links = [
                position.link(piece, enemy)
                for enemy in start.enemies
                if piece.facts.range or piece.facts.reach
            ]
            if piece.facts.range:
                self.seen[rows, column] = [link.aim > 0 or position.enemy_comes for link in links]
            if option.target and assault and option.target.id in self.enemy.column:
                pair = rows, column, self.enemy.column[option.target.id]
                chosen[pair], arcs[pair] = True, NUMBERED[assault.arc]
                manners[pair] = CHARGING if assault.charge else ATTACKING if assault.fresh else DEFENDING
                inches[pair] = assault.touching * piece.force.kind.width
            elif piece.facts.reach and (best := max(links, key=lambda link: link.standing)).aim:
                pair = rows, column, links.index(best)
                chosen[pair], arcs[pair], manners[pair] = True, NUMBERED[best.arc], ATTACKING
                inches[pair] = 2 * piece.half * best.band / BANDS
        self.engage(own, self.bearings_of(own), chosen, arcs, manners, inches)


@cache
def rollout_for(rules: str) -> type[Rollout] | None:
    """The game's rollout, if it has one."""
    path = GAMES[rules].rollout
    return resolve_name(path) if path else None
