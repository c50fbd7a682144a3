"""What Chainmail's two scales share in the bots' simulator: both sides move, and then all shoot and fight."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from board.bot.model.estimator import Force
from board.bot.simulator.records import BotPiece, RolloutBatch
from board.bot.simulator.simulation import Simulation
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.invisibility import is_detected
from board.games.chainmail.queries import as_troops
from rules.chainmail import missiles
from rules.chainmail.numbers import NUMBERS

INDIRECT = 0.6
"""What is left of a volley of arrows that must go over troops."""


def _fearsome_kinds(view: State) -> dict[str, int]:
    """A bit for each, for as many as a number has room."""
    natures = (as_troops(troop).creature_traits for troop in view.setup.troops.values())
    kinds = sorted({nature.fear_kind for nature in natures if nature.has("fear")})
    return {kind: 1 << place for place, kind in enumerate(kinds[:62])}


def _add_fear(view: State, unit: Unit, piece: BotPiece) -> None:
    """One who can vanish is expected to, and frightens nobody."""
    bits, nature = _fearsome_kinds(view), as_troops(view.troop(unit)).creature_traits
    piece.faced = sum(bits.get(kind, 0) for kind in unit.get(counters.FEARED))
    if nature.has("fear") and (not nature.has("invisible") or is_detected(view, unit, False)):
        piece.terror, piece.terror_kind = nature.number("fear"), bits.get(nature.fear_kind, 0)


class ChainmailSimulation(Simulation, ABC):
    plays_out = True

    def add_traits(self, view: State, unit: Unit, force: Force, piece: BotPiece) -> None:
        troops = as_troops(force.kind.troop)
        bow = bool(troops.missile and troops.missile.kind == "bow")
        piece.charge, piece.flight = troops.charge, troops.move * NUMBERS.charge_flight
        level = troops.missile or (troops.engine and troops.engine.rod_width)
        piece.shooting_ranks, piece.overhead = NUMBERS.shooting_ranks, INDIRECT if bow else float(not level)
        piece.overhead_range = missiles.indirect_range(troops) if bow else piece.range
        piece.mounted, piece.charged = troops.mounted, unit.get(counters.CHARGING)
        piece.shots = 2 if unit.get(counters.SPLIT) else unit.get(counters.SHOT_IN_PASSING)
        if unit.get(counters.HALTED):
            piece.left = 0.0
        if piece.charged:
            piece.left = troops.charge - unit.spent
        if view.setup.has_creatures:
            piece.hovers = True
            _add_fear(view, unit, piece)

    def moves_to_make(self, batch: RolloutBatch, leaders: Iterator[int]) -> Iterator[int]:
        yield self.side
        if batch.clocks["first"][0] == self.side:
            self.begin_move(batch, 1 - self.side)
            yield 1 - self.side
        while True:
            self.finish_turn(batch)
            batch.clocks["first"] = first = next(leaders)
            for side in first, 1 - first:
                self.begin_move(batch, side)
                yield side

    def begin_move(self, batch: RolloutBatch, side: int) -> None:
        return

    @abstractmethod
    def finish_turn(self, batch: RolloutBatch) -> None:
        """From the end of the second side's move to the start of the next turn."""
