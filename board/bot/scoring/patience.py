"""How a bot's patience wears, so that it waits when waiting pays, and still finishes the battle."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from board.bot.scoring.doctrine import Doctrine
from board.engine.games import referee_of
from board.engine.state import Clock, State
from board.table.geometry import Point
from board.table.sides import Side
from board.table.terrain import Ground

LULL = 2
"""Turns in which nobody falls and the armies come no closer, before it takes more risks.

It allows none to an enemy who is only waiting.
"""
CLOSING = 2.0
"""The inches that count as closer."""
RASH, HEADLONG = 4, 6
"""The impatience at which it fears nothing, and at which it goes straight for the nearest enemy."""
LATE = 3
"""The most impatience that comes of a late turn, or of men who stand their ground."""
PULL = 0.6
"""What each degree of impatience adds to the wish to be near the enemy."""
DECIDED = 3.0
"""A battle is not drawn out once one side has so many times the other's share left."""
USUAL_TURNS = 20


def _apart(some: Iterable[Point], others: list[Point]) -> float:
    """How far each is from the nearest of the others, on average."""
    inches = [min((math.dist(point, other) for other in others), default=0) for point in some]
    return sum(inches) / max(1, len(inches))


def _strength(view: State, side: Side) -> float:
    """Those in flight count, since they may rally."""
    return sum(view.troop(unit).price(unit.figures) for unit in view.army(side))


class Patience:
    def __init__(self) -> None:
        self._figures, self._closest, self._quiet_since = -1, math.inf, 0
        self._strongest = dict.fromkeys(Side, 0.0)
        """The most that each side has been seen to have."""
        self._turn, self._enemies = -1, dict[str, Point]()
        self._enemy_waits = self._slow = False
        self.impatience = self._standoff = 0
        self._watched: Clock | None = None

    def watch(self, view: State, side: Side, patience: float) -> None:
        """Takes stock once in each of its phases, at the start."""
        if view.clock == self._watched:
            return
        self._watched = view.clock
        turn, own = view.clock.turn, [unit.block.centre for unit in view.army(side)]
        enemies = {unit.id: unit.block.centre for unit in view.army(side.other)}
        if turn != self._turn:
            both = [name for name in enemies if name in self._enemies]
            then, now = (_apart((places[name] for name in both), own) for places in (self._enemies, enemies))
            self._enemy_waits = turn > 1 and not view.engagements and then - now < CLOSING
            self._standoff = self._standoff + 1 if self._all_stand(view, enemies) else 0
            self._enemy_waits |= bool(self._standoff)
            self._turn, self._enemies = turn, enemies
        self._strongest = {
            each_side: max(most, _strength(view, each_side)) for each_side, most in self._strongest.items()
        }
        figures, apart = (
            sum(unit.figures for unit in view.units.values()),
            _apart(own, list(enemies.values())),
        )
        if figures != self._figures or apart < self._closest - CLOSING or turn < self._quiet_since:
            self._figures, self._closest, self._quiet_since = figures, apart, turn
        self.impatience = self._impatience(view, patience)

    def _all_stand(self, view: State, enemies: dict[str, Point]) -> bool:
        """At 1:1 there is nearly always a duel somewhere, so it is the other men who show what they mean."""
        free = [name for name in enemies if not view.foes(view.units[name])]
        return (
            not referee_of(view).formation.has_ranks
            and len(free) > 2
            and all(self._enemies.get(name) == enemies[name] for name in free)
        )

    def _impatience(self, view: State, patience: float) -> int:
        """Grows through a lull, and after its share of the time allowed, or half that in slow going."""
        turn, unit = view.clock.turn, next(iter(view.units.values()))
        self._slow = referee_of(view).pace(view, unit).price(Ground.OPEN, False) > 1
        late = turn - round(min(USUAL_TURNS, view.setup.turn_limit) * patience / (2 if self._slow else 1))
        lull = turn - self._quiet_since - (0 if self._enemy_waits else LULL)
        least, most = sorted(_strength(view, side) / (self._strongest[side] or 1) for side in Side)
        decided = most > DECIDED * least > 0
        return max(RASH if decided else 0, lull, min(max(late, 2 * self._standoff), LATE))

    def adjusted(self, doctrine: Doctrine) -> Doctrine:
        """The doctrine, made bolder by its present impatience."""
        impatience = self.impatience
        eager = doctrine.eager if self._enemy_waits or self._slow else 1.0
        wariness = max(0.0, 1 - impatience / RASH)
        return replace(
            doctrine,
            zeal=doctrine.zeal + 0.2 * impatience,
            wary=doctrine.wary * wariness,
            flinching=doctrine.flinching * wariness,
            pinned=doctrine.pinned * wariness,
            cohesion=doctrine.cohesion * wariness,
            line=doctrine.line * wariness,
            next_turn=doctrine.next_turn * eager,
            pull=doctrine.pull * (eager + PULL * impatience),
            coming=0.0 if self._enemy_waits else doctrine.coming,
        )
