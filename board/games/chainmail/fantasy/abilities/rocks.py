"""The rocks that a giant throws."""

import math
from functools import partial

from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PowerButton
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.area_attacks import BURSTS, AreaAttack, line_toward
from board.games.chainmail.fantasy.abilities.invisibility import act_openly
from board.games.chainmail.fantasy.blasts import (
    Blast,
    unleash,
)
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.powers import PowerTiming, point_of, why_busy
from board.table.geometry import Point, circle
from rules import words
from rules.chainmail import artillery
from rules.procedure import chances_of


class Rock(AreaAttack):
    timing = PowerTiming.MAGIC
    key = noun = "rock"

    def reach(self, state: State, unit: Unit) -> float:
        return creature_traits_of(state, unit).number("rocks")

    def _falling(self, unit: Unit, at: Point, error: float) -> Blast:
        spot = line_toward(unit, at).at(0, math.dist(unit.block.centre, at) + error)
        return Blast(unit, circle(spot, BURSTS["Light Catapult"] / 2), spot, "rock", "stone")

    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        self._check_range(state, unit, at)
        return self._falling(unit, at, 0)

    def falls(self, state: State, unit: Unit, at: Point) -> list[tuple[Blast, float]]:
        errors = chances_of(partial(artillery.scatter, unit.id))
        return [(self._falling(unit, at, error), chance) for error, chance in errors.items()]

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        why_not = why_busy(state, unit)
        if not why_not and unit.get(counters.MOVED):
            why_not = "It can't throw in a turn when it has moved."
        why_not = why_not or hooks.why_no_shot(state, unit) or ""
        return PowerButton(
            self.key,
            "Throw a rock",
            "As a light catapult",
            ("Click where the rock should fall.",),
            why_not=why_not,
        )

    def launch(self, unit: Unit, use: Use, play: Play) -> None:
        act_openly(play, unit)
        error = play.run(artillery.scatter(unit.id))
        flight = f"{words.inches(abs(error))} {'short' if error < 0 else 'long'}" if error else "true"
        unleash(
            play,
            self._falling(unit, point_of(use), error),
            play.state.say(unit, "{name} {throw} a rock"),
            f"it flies {flight}",
        )
