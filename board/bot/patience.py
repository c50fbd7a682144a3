"""What a bot notes of a battle's course, so that it waits when waiting pays, and still finishes."""

import math
from collections.abc import Iterable

from board.bot.model.estimator import estimator_of
from board.bot.moves.missions import places_for
from board.engine.state import State, Unit
from board.engine.victory import stands_on
from board.table.geometry import Point
from board.table.sides import Side

STILL = 0.7
"""An army stands still if this share of its free troops has not moved."""
SET = 2
"""The turns for which it must stand before it is taken to mean it."""
JAMMED = 2
"""The stalled turns after which those who are bound for an objective go straight for it."""
STIR = 0.75
"""The inches that the units must go in a turn, on average, for anything to be happening."""
RASH, HEADLONG = 4, 7
"""The impatience at which it fears nothing, and the stalled turns after which it goes straight on."""
EARLY, LATE = 0.5, 3
"""The share of a battle's turns after which it grows impatient, and the most that comes of that."""
DECIDED = 2.5
"""A battle is not drawn out once one side has so many times the other's share left."""
USUAL_TURNS = 20


def strength_of(view: State, units: Iterable[Unit]) -> float:
    """Those in flight count, since they may rally."""
    estimator = estimator_of(view)
    return sum(estimator.figure_worth(view.troop(unit)) * unit.figures for unit in units)


class Patience:
    def __init__(self) -> None:
        self._turn, self._places = 0, dict[str, Point]()
        self._figures: dict[str, int] = {}
        """The fewest that each unit has been seen with. One that has once gone out of sight has none."""
        self.strongest = 0.0, 0.0
        """The most that each side has been seen to have."""
        self.still = 0
        """The turns running for which the enemy has stood still."""
        self.lull = 0
        """The turns since a figure fell."""
        self.stalled = 0
        """Those of them in which next to nobody moved."""
        self.impatience = 0

    @property
    def enemy_still(self) -> int:
        """The turns for which he has shown that he means to stand."""
        return max(0, self.still + 1 - SET)

    def has_run_out(self, view: State, unit: Unit) -> bool:
        """Whether it is time to go straight ahead. Those who have only to deny an objective can wait."""
        if not (places := places_for(view, unit)):
            return self.stalled >= HEADLONG
        own = [place for place in places if place.side is unit.side]
        return self.stalled >= JAMMED and bool(own) and not any(stands_on(unit, place) for place in own)

    def watch(self, view: State, side: Side) -> None:
        """Takes stock once a turn, at the start of its first phase of moving."""
        if view.clock.turn in (0, self._turn):
            return
        gone = [
            (unit.side, math.dist(unit.block.centre, self._places[unit.id]))
            for unit in view.units.values()
            if unit.id in self._places and not (unit.routed or view.foes(unit))
        ]
        if theirs := [inches < 0.1 for whose, inches in gone if whose is not side]:
            self.still = self.still + 1 if sum(theirs) >= STILL * len(theirs) else 0
        seen = {name: unit.figures for name, unit in view.units.items()}
        figures = seen | {name: min(fewest, seen.get(name, 0)) for name, fewest in self._figures.items()}
        if figures != self._figures:
            self.lull, self.stalled = int(self._turn > 0), 0
        else:
            self.lull += 1
            self.stalled += sum(inches for _, inches in gone) < STIR * len(gone)
        self._turn, self._figures = view.clock.turn, figures
        self._places = {unit.id: unit.block.centre for unit in view.units.values()}
        red, blue = (strength_of(view, view.army(each)) for each in Side)
        self.strongest = max(red, self.strongest[0]), max(blue, self.strongest[1])
        least, most = sorted(now / (best or 1) for now, best in zip((red, blue), self.strongest, strict=True))
        late = (self._turn - round(min(USUAL_TURNS, view.setup.turn_limit) * EARLY)) // 2
        self.impatience = self.stalled + max(0, min(late, LATE), LATE if most > DECIDED * least > 0 else 0)
