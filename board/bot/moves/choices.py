"""One unit's candidate moves, as the simulator lists and scores them."""

import math

import numpy as np
from msgspec.structs import astuple

from board.bot.simulator.boxes import FRONT
from board.bot.simulator.compiled import Array
from board.bot.simulator.feature_names import Features
from board.bot.simulator.records import NOBODY, Candidate
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import Simulation
from board.bot.simulator.weighing import FOCUS, LIST, SCORE, Network, weigh
from board.bot.simulator.workspace import MOST_MOVES, PieceFocus
from board.engine.state import Unit
from board.table.block import ARCS

STAND = 0
"""The first is to stand."""
BY_ROUTE = len(ARCS)
"""The `face` of a move that follows the referee's route, and not the simulator's steps."""
THREATENED = 0.5
"""The feature `enemy_turns` at which an enemy can reach it."""
HELD_UP = 0.2
"""A unit is held up if it can make less than this share of a move's progress."""


class Choices:
    """They lie in the scratch space, and so last only until it is next used."""

    def __init__(
        self, simulation: Simulation, scratch: Scratch, unit: Unit, network: Network, weights: Array
    ) -> None:
        self.simulation, self.unit, self._scratch = simulation, unit, scratch
        self._terms = (
            simulation.rows[unit.id],
            scratch.workspace(simulation.gaits.routes),
            scratch.sums,
            network,
            weights,
        )
        self._weights = weights
        self._read: dict[int, Candidate] = {}
        count = self._weigh(FOCUS | LIST | SCORE, 0)
        self.scores: list[float] = scratch.scores[:count].tolist()

    def _weigh(self, parts: int, start: int) -> int:
        return weigh(self.simulation.board, self.simulation.batch, 0, *self._terms, parts, start)

    @property
    def best(self) -> int:
        return self.scores.index(max(self.scores))

    @property
    def is_drilled(self) -> bool:
        """Whether it is a block that pays for each turn and can't step aside, as in Chainmail."""
        rules = np.asarray(self.simulation.board.rules)[0]
        return bool(rules["drill"] and not rules["loose"])

    @property
    def rows(self) -> Array:
        return np.asarray(self._scratch.moves[: len(self.scores)])

    @property
    def focus(self) -> PieceFocus:
        return PieceFocus(*self._scratch.focus[0].item())

    def move(self, number: int) -> Candidate:
        if number not in self._read:
            self._read[number] = Candidate(*self._scratch.moves[number].item())
        return self._read[number]

    def features(self, number: int) -> Features:
        return Features(*self._scratch.sums.features[number].tolist())

    def unit_at(self, row: int) -> Unit | None:
        return None if row == NOBODY else self.simulation.view.units[self.simulation.names[row]]

    def take(self, number: int) -> None:
        """Notes a move's shot, for those who come after."""
        if (move := self.move(number)).mark != NOBODY:
            self.simulation.pieces["aimed"][move.mark] += move.kills

    def drop(self, number: int) -> None:
        self.scores[number] = -math.inf

    def add(self, move: Candidate, bonus: float = 0.0) -> int | None:
        """Scores one more, if there is room, and returns its number."""
        number = len(self.scores)
        if number == MOST_MOVES:
            return None
        self._scratch.moves[number], self._scratch.focus["moves"] = astuple(move), number + 1
        self._weigh(SCORE, number)
        self.scores.append(float(self._scratch.scores[number]) + bonus)
        return number

    def _most(self) -> Features:
        """Of each feature, in any move that has not been dropped."""
        found = self._scratch.sums.features[: len(self.scores)][np.isfinite(self.scores)]
        return Features(*found.max(axis=0, initial=0).tolist())

    def count_as_progress(self, number: int) -> None:
        """Has the army's plan count a move as the best toward its goal, and as a whole move at least."""
        wanted, most = Features(*self._weights.tolist()).progress, max(1.0, self._most().progress)
        self.scores[number] += wanted * (most - self.features(number).progress)

    def bonus(self, number: int) -> float:
        """What has been added to a move's score since it was weighed."""
        return self.scores[number] - float(self._scratch.scores[number])

    def _only_faces_goal(self, number: int) -> bool:
        """Whether a drilled block would spend its move in turning to its goal, and so undo any way round."""
        move = self.move(number)
        on_the_spot = move.face != FRONT and not move.inches
        return on_the_spot and self.is_drilled and self.features(number).progress > 0

    def stays(self, number: int) -> bool:
        """Whether a move leaves the unit on the ground that it has."""
        return number == STAND or self._only_faces_goal(number)

    def is_held_up(self) -> bool:
        """Whether it has nobody to fight or shoot, and no move gets it far toward its goal.

        Bad ground on the straight way holds up a drilled block, whose way round begins with a dear turn.
        """
        most = self._most()
        busy = most.attacks or most.next_shot_points or self.features(STAND).enemy_turns < THREATENED
        slow = max(most.progress, most.errand) < HELD_UP
        may_go_round = (self.is_drilled and self.focus.detour) or self._only_faces_goal(self.best)
        return not busy and (slow or may_go_round)
